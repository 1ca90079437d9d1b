// What a game may want to know of a frame: feet, posture and balance.
#include "core/smoothing.h"
#include "track/balance.h"
#include "track/solver.h"

// A foot lands when it is low and slow, and lifts only when it is clearly neither.
#define LANDING_HEIGHT 0.05f
#define LANDING_SPEED 0.2f
#define LIFTING_HEIGHT 0.12f
#define LIFTING_SPEED 0.35f

// A game's walk cycle never quite keeps pace with its travel. A swinging foot goes at twice that speed.
#define ANIMATED_SLIP 0.6f

#define SHORTEST_TELEPORT 0.3f // metres; more than a stair's step
#define SLIGHTEST_SNAP RADIANS(12)

#define PROBE_REACH 1.2f // above and below; a running stride climbs nearly a metre of stair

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
    const v3 travel = v3_level(motion->travel.velocity);
    const float speed = v3_length(v3_add(v3_level(motion->ankle_velocities[side]), travel)) -
                        (motion->grounds_animation[side] ? ANIMATED_SLIP * v3_length(travel) : 0);
    const bool was = motion->foot_flags[side] & VRRIG_FOOT_PLANTED;
    const bool rests =
        was ? height < LIFTING_HEIGHT && speed < LIFTING_SPEED : height < LANDING_HEIGHT && speed < LANDING_SPEED;
    const bool is = motion->gait_has_foot[side] ? motion->gait.feet[side].planted : rests;
    motion->foot_flags[side] = is ? VRRIG_FOOT_PLANTED : 0;
    if (motion->started && is != was)
        motion->foot_flags[side] |= is ? VRRIG_FOOT_LANDED : VRRIG_FOOT_LIFTED;
}

// A vehicle goes far in every frame, and a teleport in one alone.
static bool has_teleported(vrrig_solver *solver, const vrrig_transform *last_stage, float delta_time)
{
    vrrigi_motion *motion = &solver->motion;
    const v3 view = vrrigi_solver_to_world(solver, vrrigi_solver_view(solver).position);
    const v3 step = motion->started ? v3_sub(view, motion->view) : V3_ZERO;
    const float jump = f_min(v3_length(step), v3_distance(step, motion->view_step)) / motion->stage.scale[0];
    motion->view = view;
    motion->view_step = delta_time > 0 ? step : motion->view_step;
    const quat turn = quat_mul(quat_load(motion->stage.rotation), quat_inverse(quat_load(last_stage->rotation)));
    return !motion->started || jump > SHORTEST_TELEPORT + v3_length(motion->travel.velocity) * delta_time ||
           quat_angle(turn) > SLIGHTEST_SNAP + fabsf(motion->travel.turn) * delta_time;
}

void vrrigi_status_update(vrrig_solver *solver, const vrrig_transform *last_stage, float delta_time)
{
    solver->teleports += has_teleported(solver, last_stage, delta_time);
    for (int side = 0; side < 2; side++)
        follow_foot(solver, side, delta_time);
    vrrigi_motion *motion = &solver->motion;
    motion->posture = motion->travel.support == VRRIG_SUPPORT_SEAT
                          ? VRRIG_POSTURE_SITTING
                          : vrrigi_posture(motion->goals.player, motion->posture);
}

// From a point whose height is over the floor.
static void store_over_floor(const vrrig_solver *solver, float *to, v3 point)
{
    v3_store(to, vrrigi_solver_to_world(solver, v3_add_scaled(point, V3_Y, solver->wearer.floor)));
}

static void describe_world(const vrrig_solver *solver, vrrig_solver_status *status)
{
    const vrrigi_motion *motion = &solver->motion;
    const vrrigi_frame stage = frame_load(&motion->stage);
    status->locomotion = (vrrig_locomotion){.support = motion->travel.support, .turn = motion->travel.turn};
    v3_store(status->locomotion.velocity,
             v3_scale(quat_rotate(stage.rotation, motion->travel.velocity), stage.scale * solver->wearer.unit));
    for (int probe = 0; probe < VRRIG_PROBE_COUNT; probe++) {
        vrrig_probe *ray = &status->probes[probe];
        store_over_floor(solver, ray->origin,
                         v3_add_scaled(vrrigi_ground_probe(&motion->ground, probe), V3_Y, PROBE_REACH));
        v3_store(ray->direction, quat_rotate(stage.rotation, v3_make(0, -1, 0)));
        ray->length = 2 * PROBE_REACH * stage.scale * solver->wearer.unit;
    }

    const vrrigi_place view = vrrigi_solver_view(solver);
    status->camera = motion->stage;
    v3_store(status->camera.position, vrrigi_solver_to_world(solver, view.position));
    quat_store(status->camera.rotation, quat_mul(stage.rotation, view.rotation));
}

static void describe_pose(const vrrig_solver *solver, vrrig_solver_status *status)
{
    const vrrigi_motion *motion = &solver->motion;
    const vrrigi_wearer *wearer = &solver->wearer;
    vrrigi_place at[VRRIG_ROLE_COUNT];
    read_places(&motion->pose, at);
    const v3 mass = vrrigi_centre_of_mass(at);
    v3_store(status->centre_of_mass, vrrigi_solver_to_world(solver, mass));
    status->balance = wearer->unit * vrrigi_balance(mass, at[VRRIG_ROLE_LEFT_FOOT], at[VRRIG_ROLE_RIGHT_FOOT]);
    status->posture = motion->posture;
    for (int side = 0; side < 2; side++) {
        const vrrig_role foot = VRRIG_ROLE_LEFT_FOOT + side;
        const vrrigi_gait_foot *walking = &motion->gait.feet[side];
        const bool rolls = motion->gait_has_foot[side] && walking->planted && walking->load > 0;
        const v3 sole = v3_add_scaled(at[foot].position, V3_Y, -wearer->avatar.point[foot].y);
        store_over_floor(solver, status->feet[side].position, rolls ? walking->spot.position : sole);
        status->feet[side].flags = motion->foot_flags[side];
    }
}

vrrig_result vrrig_solver_get_status(const vrrig_solver *solver, vrrig_solver_status *out, uint32_t size,
                                     vrrig_error *error)
{
    VRRIGI_REQUIRE(error, solver);
    VRRIGI_REQUIRE(error, out);
    const vrrig_transform unmoved = vrrigi_solver_fit_stage(solver, transform_make(V3_ZERO, QUAT_IDENTITY));
    vrrig_solver_status status = {.root = solver->motion.started ? solver->motion.stage : unmoved,
                                  .teleports = solver->teleports,
                                  .scale = solver->wearer.scale,
                                  .eye_height = solver->wearer.eye_height,
                                  .floor = solver->floor + vrrigi_floor_error(&solver->motion.floor),
                                  .grip_tilt = -quat_twist(solver->wearer.grip.rotation, V3_X)};
    if (solver->motion.started) {
        describe_pose(solver, &status);
        describe_world(solver, &status);
    }
    const vrrigi_frame stage = frame_load(&status.root);
    status.world_scale = stage.scale;
    status.origin = status.root;
    v3_store(status.origin.position, frame_point(stage, v3_make(0, solver->wearer.lift, 0)));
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
        v3_store(out[role].position, vrrigi_solver_to_world(solver, at[role].position));
        quat_store(out[role].rotation, quat_mul(quat_load(motion->stage.rotation), at[role].rotation));
        out[role].flags = VRRIG_TRACKED_BOTH;
    }
    return VRRIG_OK;
}
