#include "track/lean.h"

#include "track/solver.h"

#define TAUT 0.994f // of an arm's length
#define LARGEST_LEAN RADIANS(35)
#define PASSES 4

// The chest is taken as a ball a little under the shoulders. The camera stays out of a near plane's way of it.
#define CAMERA_GAP 0.11f  // metres
#define CHEST_RADIUS 0.6f // of half the shoulders' width, like the next
#define CHEST_DEPTH 0.25f
#define LOOKS_AHEAD RADIANS(15) // down from the chest's way, like the next
#define LOOKS_DOWN RADIANS(30)
#define FURTHEST_RETREAT 0.12f

// Both shoulders turn about the pelvis, each in turn by what its arm lacks.
static v3 lean_to_pins(const vrrig_solver *solver, v3 pelvis, v3 lean)
{
    const vrrigi_motion *motion = &solver->motion;
    const vrrigi_body *avatar = &solver->wearer.avatar;
    const float *pinned = motion->goals.pinned, firmest = f_max(pinned[0], pinned[1]);
    for (int pass = 0; pass < 2 * PASSES; pass++) {
        const int arm = pass % 2;
        if (pinned[arm] == 0)
            continue;
        const v3 lever = quat_rotate(quat_exp(lean), v3_sub(motion->pose.position[vrrigi_limbs[arm].bone], pelvis));
        const v3 reach = v3_sub(motion->goals.at[vrrigi_limbs[arm].end].position, v3_add(pelvis, lever));
        const float longest = TAUT * (1 + solver->desc.arm_stretch) * (avatar->upper[arm] + avatar->lower[arm]);
        const v3 axis = v3_cross(lever, v3_unit(reach));
        const float gain = v3_length2(axis) + 0.1f * v3_length2(lever) + 1e-6f;
        const v3 more = v3_add_scaled(lean, axis, f_max(v3_length(reach) - longest, 0) / gain);
        lean = v3_scale(v3_unit(more), f_min(v3_length(more), f_max(LARGEST_LEAN * firmest, v3_length(lean))));
    }
    return lean;
}

// A tracker on the chest knows better where it is.
static v3 lean_from_camera(const vrrig_solver *solver, v3 pelvis)
{
    const vrrigi_body_pose *pose = &solver->motion.pose;
    const quat chest = pose->rotation[VRRIG_BONE_UPPER_CHEST];
    const v3 gaze = quat_unrotate(chest, quat_rotate(pose->rotation[VRRIG_BONE_HEAD], V3_Z));
    const float share = f_smoothstep(-gaze.y, sinf(LOOKS_AHEAD), sinf(LOOKS_DOWN)) *
                        (1 - solver->motion.goals.placed[VRRIG_ROLE_CHEST]);
    if (share == 0)
        return V3_ZERO;
    const v3 left = pose->position[VRRIG_BONE_LEFT_UPPER_ARM], right = pose->position[VRRIG_BONE_RIGHT_UPPER_ARM];
    const v3 *point = solver->wearer.avatar.point;
    const float half_width = point[VRRIG_ROLE_LEFT_UPPER_ARM].x - point[VRRIG_ROLE_CHEST].x;
    const v3 centre = v3_add_scaled(v3_lerp(left, right, 0.5f), quat_rotate(chest, V3_Y), -CHEST_DEPTH * half_width);
    const v3 camera = quat_unrotate(chest, v3_sub(vrrigi_solver_view(solver).position, centre));
    const float wanted = CHEST_RADIUS * half_width + CAMERA_GAP / solver->wearer.unit;
    const float ahead = sqrtf(f_max(f_square(wanted) - f_square(camera.x) - f_square(camera.y), 0));
    const float retreat = share * f_clamp(ahead - f_max(camera.z, 0), 0, FURTHEST_RETREAT);
    return v3_scale(quat_rotate(chest, V3_X), -retreat / f_max(v3_distance(centre, pelvis), 0.2f));
}

void vrrigi_lean_trunk(vrrig_solver *solver)
{
    static const vrrig_bone leaning[] = {VRRIG_BONE_HIPS,          VRRIG_BONE_SPINE, VRRIG_BONE_CHEST,
                                         VRRIG_BONE_UPPER_CHEST,   VRRIG_BONE_NECK,  VRRIG_BONE_LEFT_SHOULDER,
                                         VRRIG_BONE_RIGHT_SHOULDER};
    vrrigi_body_pose *pose = &solver->motion.pose;
    const v3 pelvis =
        v3_lerp(pose->position[VRRIG_BONE_LEFT_UPPER_LEG], pose->position[VRRIG_BONE_RIGHT_UPPER_LEG], 0.5f);
    const v3 turn = lean_to_pins(solver, pelvis, lean_from_camera(solver, pelvis));
    if (v3_length2(turn) == 0)
        return;
    const quat lean = quat_exp(turn);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(leaning); i++)
        pose->rotation[leaning[i]] = quat_mul(lean, pose->rotation[leaning[i]]);
    pose->position[VRRIG_BONE_HIPS] =
        v3_add(pelvis, quat_rotate(lean, v3_sub(pose->position[VRRIG_BONE_HIPS], pelvis)));
    vrrigi_output_place_trunk(solver);
}
