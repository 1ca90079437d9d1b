// What a game may want to know of a frame: feet, posture and balance.
#include "track/balance.h"
#include "track/solver.h"
#include "track/spring.h"

// A foot lands when it is low and slow, and lifts only when it is clearly neither.
#define LANDING_HEIGHT 0.05f
#define LANDING_SPEED 0.2f
#define LIFTING_HEIGHT 0.12f
#define LIFTING_SPEED 0.35f

static void read_places(const vrrigi_body_pose *pose, vrrigi_place *at)
{
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        const int32_t bone = vrrig_role_bone(role);
        at[role] = (vrrigi_place){pose->rotation[bone], pose->position[bone]};
    }
    at[VRRIG_ROLE_HIPS].position =
        v3_lerp(at[VRRIG_ROLE_LEFT_UPPER_LEG].position, at[VRRIG_ROLE_RIGHT_UPPER_LEG].position, 0.5f);
    at[VRRIG_ROLE_CHEST].position =
        v3_lerp(at[VRRIG_ROLE_LEFT_UPPER_ARM].position, at[VRRIG_ROLE_RIGHT_UPPER_ARM].position, 0.5f);
}

static void follow_foot(vrrig_solver *solver, int side, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT);
    const v3 ankle = motion->pose.position[foot];
    if (!motion->started)
        motion->ankles[side] = ankle;
    vrrigi_spring_pull_v3(vrrigi_spring_make(60, delta_time), &motion->ankles[side], &motion->ankle_velocities[side],
                          ankle);

    const float height = ankle.y - solver->wearer.avatar.bone[foot].y - motion->terrain[side].height;
    const float speed = v3_length(v3_level(motion->ankle_velocities[side]));
    const bool was = motion->foot_flags[side] & VRRIG_FOOT_PLANTED;
    const bool is =
        was ? height < LIFTING_HEIGHT && speed < LIFTING_SPEED : height < LANDING_HEIGHT && speed < LANDING_SPEED;
    motion->foot_flags[side] = is ? VRRIG_FOOT_PLANTED : 0;
    if (motion->started && is != was)
        motion->foot_flags[side] |= is ? VRRIG_FOOT_LANDED : VRRIG_FOOT_LIFTED;
}

void vrrigi_status_update(vrrig_solver *solver, float delta_time)
{
    for (int side = 0; side < 2; side++)
        follow_foot(solver, side, delta_time);
    solver->motion.posture = vrrigi_posture(solver->motion.goals.player, solver->motion.posture);
}

static void describe_pose(const vrrig_solver *solver, vrrig_solver_status *status)
{
    const vrrigi_motion *motion = &solver->motion;
    const vrrigi_wearer *wearer = &solver->wearer;
    const vrrigi_frame stage = frame_load(&motion->stage);
    vrrigi_place at[VRRIG_ROLE_COUNT];
    read_places(&motion->pose, at);
    const v3 mass = vrrigi_centre_of_mass(at);
    v3_store(status->centre_of_mass, frame_point(stage, vrrigi_senses_to_stage(&motion->senses, wearer, mass)));
    status->balance = wearer->unit * vrrigi_balance(mass, at[VRRIG_ROLE_LEFT_FOOT], at[VRRIG_ROLE_RIGHT_FOOT]);
    status->posture = motion->posture;
    for (int side = 0; side < 2; side++) {
        const vrrig_role foot = VRRIG_ROLE_LEFT_FOOT + side;
        const v3 sole = v3_add_scaled(at[foot].position, V3_Y, wearer->floor - wearer->avatar.point[foot].y);
        v3_store(status->feet[side].position,
                 frame_point(stage, vrrigi_senses_to_stage(&motion->senses, wearer, sole)));
        status->feet[side].flags = motion->foot_flags[side];
    }
}

vrrig_result vrrig_solver_get_status(const vrrig_solver *solver, vrrig_solver_status *out, uint32_t size,
                                     vrrig_error *error)
{
    VRRIGI_REQUIRE(error, solver);
    VRRIGI_REQUIRE(error, out);
    vrrig_solver_status status = {.root = transform_make(V3_ZERO, QUAT_IDENTITY),
                                  .scale = solver->wearer.scale,
                                  .eye_height = solver->wearer.eye_height,
                                  .floor = solver->floor + vrrigi_floor_error(&solver->motion.floor),
                                  .grip_tilt = -quat_twist(solver->wearer.grip.rotation, V3_X)};
    if (solver->motion.started) {
        status.root = solver->motion.stage;
        describe_pose(solver, &status);
    }
    v3_store(status.root.scale, v3_scale(v3_load(status.root.scale), status.scale));
    memset(out, 0, size);
    memcpy(out, &status, size < sizeof status ? size : sizeof status);
    return VRRIG_OK;
}

vrrig_result vrrig_solver_get_guide(const vrrig_solver *solver, vrrig_guide guide, vrrig_tracker *out,
                                    uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, solver);
    VRRIGI_REQUIRE_ROOM(error, out, capacity, VRRIG_ROLE_COUNT, "roles");
    if (guide > VRRIG_GUIDE_GOALS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no guide %u", guide);
    const vrrigi_motion *motion = &solver->motion;
    const vrrigi_place *at = guide == VRRIG_GUIDE_ESTIMATE ? motion->estimate.at : motion->goals.at;
    memset(out, 0, VRRIG_ROLE_COUNT * sizeof *out);
    for (vrrig_role role = 0; motion->started && role < VRRIG_ROLE_COUNT; role++) {
        const v3 on_stage = vrrigi_senses_to_stage(&motion->senses, &solver->wearer, at[role].position);
        v3_store(out[role].position, frame_point(frame_load(&motion->stage), on_stage));
        quat_store(out[role].rotation, quat_mul(quat_load(motion->stage.rotation), at[role].rotation));
        out[role].flags = VRRIG_TRACKED_BOTH;
    }
    return VRRIG_OK;
}
