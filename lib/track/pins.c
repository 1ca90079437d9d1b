#include "track/pins.h"

#include "track/solver.h"

#define FARTHEST_PIN 1e3f // from the body
#define TAUT 0.994f       // of an arm's length
#define EASY_REACH 0.9f   // from here on the chest turns
#define LARGEST_CHEST_TURN RADIANS(35)
#define LARGEST_LEAN RADIANS(35)
#define LEANING_PASSES 4

// Gives the pin in solver space, with `own` for a rotation that it leaves free, and returns its weight.
static float read_pin(const vrrig_solver *solver, const vrrig_pin *pin, quat own, vrrigi_place *out)
{
    if (!(pin->weight > 0))
        return 0;
    const quat given = quat_load(pin->rotation), stage = quat_load(solver->motion.stage.rotation);
    *out = (vrrigi_place){quat_is_usable(given) ? quat_mul(quat_inverse(stage), quat_unit(given)) : own,
                          vrrigi_solver_from_world(solver, v3_load(pin->position))};
    const float distance = v3_distance(out->position, solver->motion.goals.at[VRRIG_ROLE_HEAD].position);
    return distance < FARTHEST_PIN ? f_min(pin->weight, 1) : 0;
}

static float arm_length(const vrrig_solver *solver, int arm)
{
    return solver->wearer.avatar.upper[arm] + solver->wearer.avatar.lower[arm];
}

// The turn about the vertical that brings a shoulder as much nearer to its hand as the arm lacks.
static float find_chest_turn(const vrrig_solver *solver, int arm)
{
    const vrrigi_place *at = solver->motion.goals.at;
    const v3 shoulder = at[vrrigi_limbs[arm].upper].position, lever = v3_sub(shoulder, at[VRRIG_ROLE_CHEST].position);
    const v3 reach = v3_sub(at[vrrigi_limbs[arm].end].position, shoulder);
    const float lack = f_max(v3_length(reach) - EASY_REACH * arm_length(solver, arm), 0);
    return lack * v3_cross(lever, v3_unit(reach)).y / f_max(2 * v3_length2(lever), 1e-4f);
}

void vrrigi_pins_hold_hands(vrrig_solver *solver, const vrrig_frame_desc *frame)
{
    vrrigi_goals *goals = &solver->motion.goals;
    vrrigi_place *at = goals->at;
    float angle = 0;
    for (int arm = VRRIGI_LEFT_ARM; arm <= VRRIGI_RIGHT_ARM; arm++) {
        const vrrig_role hand = vrrigi_limbs[arm].end;
        const vrrigi_mount *mount = &solver->wearer.mounts[hand];
        vrrigi_place grip;
        const float weight = goals->pinned[arm] =
            read_pin(solver, &frame->hand_pins[arm], quat_mul(at[hand].rotation, quat_inverse(mount->to_bone)), &grip);
        if (weight == 0)
            continue;
        at[hand] = place_lerp(at[hand], vrrigi_mount_apply(mount, grip), weight);
        goals->placed[hand] = f_lerp(goals->placed[hand], 1, weight);
        goals->turned[hand] = f_lerp(goals->turned[hand], 1, weight);
        angle += weight * find_chest_turn(solver, arm);
    }
    if (angle == 0)
        return;
    const quat turn = quat_about(V3_Y, f_clamp(angle, -LARGEST_CHEST_TURN, LARGEST_CHEST_TURN));
    const v3 chest = at[VRRIG_ROLE_CHEST].position;
    at[VRRIG_ROLE_CHEST].rotation = quat_mul(turn, at[VRRIG_ROLE_CHEST].rotation);
    goals->spine = quat_mul(quat_nlerp(QUAT_IDENTITY, turn, 0.5f), goals->spine);
    for (vrrig_role shoulder = VRRIG_ROLE_LEFT_UPPER_ARM; shoulder <= VRRIG_ROLE_RIGHT_UPPER_ARM; shoulder++)
        at[shoulder].position = v3_add(chest, quat_rotate(turn, v3_sub(at[shoulder].position, chest)));
}

// Both shoulders turn about the pelvis, each in turn by what its arm lacks.
static v3 find_lean(const vrrig_solver *solver, v3 pelvis)
{
    const vrrigi_motion *motion = &solver->motion;
    const float *pinned = motion->goals.pinned;
    v3 lean = V3_ZERO;
    for (int pass = 0; pass < 2 * LEANING_PASSES; pass++) {
        const int arm = pass % 2;
        const v3 lever = quat_rotate(quat_exp(lean), v3_sub(motion->pose.position[vrrigi_limbs[arm].bone], pelvis));
        const v3 reach = v3_sub(motion->goals.at[vrrigi_limbs[arm].end].position, v3_add(pelvis, lever));
        const float lack = f_max(v3_length(reach) - TAUT * (1 + solver->desc.arm_stretch) * arm_length(solver, arm), 0);
        const v3 axis = v3_cross(lever, v3_unit(reach));
        if (pinned[arm] > 0)
            lean = v3_add_scaled(lean, axis, lack / (v3_length2(axis) + 0.1f * v3_length2(lever) + 1e-6f));
        lean = v3_scale(v3_unit(lean), f_min(v3_length(lean), LARGEST_LEAN * f_max(pinned[0], pinned[1])));
    }
    return lean;
}

void vrrigi_pins_lean(vrrig_solver *solver)
{
    static const vrrig_bone leaning[] = {VRRIG_BONE_HIPS,          VRRIG_BONE_SPINE, VRRIG_BONE_CHEST,
                                         VRRIG_BONE_UPPER_CHEST,   VRRIG_BONE_NECK,  VRRIG_BONE_LEFT_SHOULDER,
                                         VRRIG_BONE_RIGHT_SHOULDER};
    vrrigi_body_pose *pose = &solver->motion.pose;
    if (solver->motion.goals.pinned[0] + solver->motion.goals.pinned[1] == 0)
        return;
    const v3 pelvis =
        v3_lerp(pose->position[VRRIG_BONE_LEFT_UPPER_LEG], pose->position[VRRIG_BONE_RIGHT_UPPER_LEG], 0.5f);
    const quat lean = quat_exp(find_lean(solver, pelvis));
    for (size_t i = 0; i < VRRIGI_COUNT_OF(leaning); i++)
        pose->rotation[leaning[i]] = quat_mul(lean, pose->rotation[leaning[i]]);
    pose->position[VRRIG_BONE_HIPS] =
        v3_add(pelvis, quat_rotate(lean, v3_sub(pose->position[VRRIG_BONE_HIPS], pelvis)));
    vrrigi_output_place_trunk(solver);
}

void vrrigi_pins_hold_feet(vrrig_solver *solver, const vrrig_frame_desc *frame, float firmness[2])
{
    vrrigi_motion *motion = &solver->motion;
    for (int side = 0; side < 2; side++) {
        const vrrig_role foot = VRRIG_ROLE_LEFT_FOOT + side;
        vrrigi_place *ankle = &motion->goals.at[foot], sole;
        const float weight = motion->goals.pinned[VRRIGI_LEFT_LEG + side] =
            read_pin(solver, &frame->foot_pins[side], ankle->rotation, &sole);
        if (weight == 0)
            continue;
        const v3 up = quat_rotate(sole.rotation, V3_Y);
        const float height = solver->wearer.avatar.point[foot].y - solver->wearer.floor;
        *ankle = place_lerp(*ankle, (vrrigi_place){sole.rotation, v3_add_scaled(sole.position, up, height)}, weight);
        motion->terrain[side].height =
            f_lerp(motion->terrain[side].height, sole.position.y - solver->wearer.floor, weight);
        motion->sink.loads[side] = f_lerp(motion->sink.loads[side], 1, weight);
        motion->gait_has_foot[side] &= weight < 0.5f;
        firmness[side] = f_lerp(firmness[side], 1, weight);
    }
}
