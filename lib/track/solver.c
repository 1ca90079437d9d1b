// The solver's public calls.
#include "track/solver.h"

#include "clip/clip.h"
#include "core/abi.h"
#include "core/parallel.h"
#include "humanoid/devices.h"

#define LARGEST_OFFSET 0.3f // metres, of a device from where the body expects it
#define LARGEST_STRETCH 0.5f
#define FARTHEST_FLOOR 1.0f

void vrrig_solver_desc_init(vrrig_solver_desc *desc, uint32_t size)
{
    vrrig_solver_desc defaults = {.shoulder_motion = 0.5f, .grip_rotation = {0, 0, 0, 1}, .self_contact = 1};
    v3_store(defaults.grip_offset, VRRIGI_GRIP_OFFSET);
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

void vrrig_calibration_desc_init(vrrig_calibration_desc *desc, uint32_t size)
{
    const vrrig_calibration_desc defaults = {0};
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

void vrrig_frame_desc_init(vrrig_frame_desc *desc, uint32_t size)
{
    const vrrig_frame_desc defaults = {.stage = transform_make(V3_ZERO, QUAT_IDENTITY), .weights = {1, 1, 1, 1, 1, 1}};
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

static vrrig_result read_desc(vrrig_solver_desc *desc, const vrrig_solver_desc *given, vrrig_error *error)
{
    vrrig_solver_desc_init(desc, sizeof *desc);
    VRRIGI_TRY(vrrigi_desc_read(desc, sizeof *desc, given, error));
    if (desc->estimator > VRRIG_ESTIMATOR_PROCEDURAL)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no estimator %u", desc->estimator);
    VRRIGI_TRY(vrrigi_range_check("hips_priority", desc->hips_priority, 0, 1, error));
    VRRIGI_TRY(vrrigi_range_check("shoulder_motion", desc->shoulder_motion, 0, 1, error));
    if (!(v3_length(v3_load(desc->view_offset)) <= LARGEST_OFFSET &&
          v3_length(v3_load(desc->grip_offset)) <= LARGEST_OFFSET))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "view_offset and grip_offset must be within %g m",
                           LARGEST_OFFSET);
    if (!quat_is_usable(quat_load(desc->grip_rotation)))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "grip_rotation is zero or not finite");
    if (desc->ik > VRRIG_SOLVER_IK_FABRIK)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no ik %u", desc->ik);
    if (desc->grip > VRRIG_GRIP_CUSTOM)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no grip %u", desc->grip);
    VRRIGI_TRY(vrrigi_range_check("arm_stretch", desc->arm_stretch, 0, LARGEST_STRETCH, error));
    if (desc->own_size > 1)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "own_size is %u, and must be 0 or 1", desc->own_size);
    const bool is_set = v3_distance(v3_load(desc->grip_offset), VRRIGI_GRIP_OFFSET) > 1e-6f ||
                        v3_length2(quat_vector(quat_load(desc->grip_rotation))) > 0;
    if (is_set && desc->grip != VRRIG_GRIP_AUTO && desc->grip != VRRIG_GRIP_CUSTOM)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "give either a preset grip, or grip_offset and grip_rotation");
    desc->grip = is_set ? VRRIG_GRIP_CUSTOM : desc->grip;
    return VRRIG_OK;
}

// Changes nothing unless it succeeds.
static vrrig_result adopt_calibration(vrrig_solver *solver, const vrrigi_calibration *calibration, vrrig_error *error)
{
    vrrigi_wearer wearer;
    VRRIGI_TRY(vrrigi_calibration_fit(calibration, &solver->avatar, &solver->desc, &wearer, error));
    solver->calibration = *calibration;
    solver->wearer = wearer;
    solver->stature = (vrrigi_stature){0};
    vrrigi_solver_reset(solver);
    return VRRIG_OK;
}

// The avatar is scaled to the player, which must not overflow either way.
static bool has_a_size_to_scale(const vrrigi_t_pose *avatar)
{
    const float most = 1e9f;
    bool has = avatar->eyes.y > 1 / most && v3_length(avatar->eyes) < most;
    for (int i = 0; i < VRRIGI_BODY_BONE_COUNT; i++)
        has &= v3_length(avatar->position[vrrigi_body_bones[i]]) < most;
    return has;
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_solver_desc *desc,
                           vrrig_solver **out)
{
    vrrig_solver *solver;
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_NEW_HANDLE(job, solver);
    VRRIGI_TRY(read_desc(&solver->desc, desc, job->error));
    VRRIGI_TRY(vrrigi_t_pose_init(&solver->avatar, skeleton, job->error));
    const vrrigi_t_pose *avatar = &solver->avatar;
    vrrigi_zigzags_find(solver->zigzags, &solver->avatar, skeleton);
    VRRIGI_TRY(vrrigi_t_pose_check_upright(avatar, job->error));
    if (!has_a_size_to_scale(avatar))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the avatar is absurdly large or small");
    VRRIGI_TRY(vrrigi_hold(job, solver, skeleton));
    VRRIGI_TRY(vrrig_twister_create(job->context, skeleton, &solver->twister, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, solver->twister));
    VRRIGI_TRY(vrrigi_hold(job, solver, solver->twister));
    VRRIGI_OWNED(job, solver, solver->regions, skeleton->joint_count);
    VRRIGI_OWNED(job, solver, solver->solved, skeleton->joint_count);
    solver->skeleton = skeleton;
    VRRIGI_TRY(vrrigi_mind_open(job, &solver->handle, solver->desc.network, &solver->mind));
    vrrigi_trunk_init(&solver->trunk, avatar);
    vrrigi_output_init(solver);
    VRRIGI_TRY(adopt_calibration(solver, &(vrrigi_calibration){.method = VRRIG_CALIBRATE_HEIGHT}, job->error));
    *out = vrrigi_retain(solver);
    return VRRIG_OK;
}

vrrig_result vrrig_solver_create(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_solver_desc *desc,
                                 vrrig_solver **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, create(&job, skeleton, desc, out));
}

void vrrig_solver_destroy(vrrig_solver *solver)
{
    vrrigi_release(solver);
}

void vrrig_solver_reset(vrrig_solver *solver)
{
    if (vrrigi_may_change(solver))
        vrrigi_solver_reset(solver);
}

// The player's body stays as the first avatar shaped it, so all that the estimators remember still holds.
vrrig_result vrrig_solver_take_over(vrrig_solver *solver, const vrrig_solver *from, vrrig_error *error)
{
    VRRIGI_REQUIRE_IDLE(error, solver);
    VRRIGI_REQUIRE(error, from);
    if (solver == from)
        return VRRIG_OK;
    solver->calibration = from->calibration;
    solver->stature = from->stature;
    solver->floor = from->floor;
    solver->teleports = from->teleports;
    solver->wearer = from->wearer;
    if (solver->desc.grip != from->desc.grip || solver->desc.grip != VRRIG_GRIP_AUTO) {
        solver->wearer.grip = vrrigi_grip_given(&solver->desc);
        solver->wearer.knows_grip = solver->desc.grip != VRRIG_GRIP_AUTO;
    }
    vrrigi_wearer_dress(&solver->wearer, &solver->avatar);
    vrrigi_wearer_resize(&solver->wearer, &solver->desc, from->wearer.eye_height);

    vrrigi_solver_reset(solver);
    if (solver->desc.estimator != from->desc.estimator || solver->desc.network != from->desc.network)
        return VRRIG_OK;
    solver->motion = from->motion;
    solver->motion.stage = vrrigi_solver_fit_stage(solver, from->motion.stage);
    vrrigi_mind_copy(&solver->mind, &from->mind);
    return VRRIG_OK;
}

vrrig_result vrrig_solver_set_capsules(vrrig_solver *solver, const vrrig_capsule *capsules, uint32_t count,
                                       vrrig_error *error)
{
    VRRIGI_REQUIRE_IDLE(error, solver);
    return vrrigi_contact_set(&solver->contact, solver->skeleton, &solver->avatar, capsules, count, error);
}

vrrig_result vrrig_solver_set_floor(vrrig_solver *solver, float height, vrrig_error *error)
{
    VRRIGI_REQUIRE_IDLE(error, solver);
    VRRIGI_TRY(vrrigi_range_check("the floor's height", height, -FARTHEST_FLOOR, FARTHEST_FLOOR, error));
    if (height == solver->floor)
        return VRRIG_OK;
    solver->floor = height;
    solver->stature = (vrrigi_stature){0};
    vrrigi_solver_reset(solver);
    return VRRIG_OK;
}

vrrig_result vrrig_solver_calibrate(vrrig_solver *solver, const vrrig_calibration_desc *desc, vrrig_error *error)
{
    vrrig_calibration_desc options = {0};
    vrrigi_calibration calibration;
    VRRIGI_REQUIRE_IDLE(error, solver);
    VRRIGI_REQUIRE(error, desc);
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    vrrig_tracker over_floor[VRRIG_ROLE_COUNT];
    for (vrrig_role role = 0; options.trackers && options.method != VRRIG_CALIBRATE_HEIGHT && role < VRRIG_ROLE_COUNT;
         role++) {
        over_floor[role] = options.trackers[role];
        over_floor[role].position[1] -= solver->floor;
    }
    options.trackers = options.trackers ? over_floor : NULL;
    VRRIGI_TRY(vrrigi_calibration_take(&calibration, &options, error));
    return adopt_calibration(solver, &calibration, error);
}

vrrig_result vrrig_solver_encode_calibration(const vrrig_solver *solver, void *buffer, uint64_t capacity,
                                             uint64_t *out_size, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, solver);
    vrrigi_calibration calibration = solver->calibration;
    if (calibration.eye_height == 0)
        calibration.eye_height = solver->stature.height;
    return vrrigi_calibration_encode(&calibration, buffer, capacity, out_size, error);
}

vrrig_result vrrig_solver_decode_calibration(vrrig_solver *solver, const void *data, uint64_t size, vrrig_error *error)
{
    vrrigi_calibration calibration;
    VRRIGI_REQUIRE_IDLE(error, solver);
    VRRIGI_TRY(vrrigi_calibration_decode(&calibration, data, size, error));
    return adopt_calibration(solver, &calibration, error);
}

static vrrig_result check_stage(const vrrig_frame_desc *frame, vrrig_error *error)
{
    const char *fault = vrrigi_transform_fault(&frame->stage);
    if (fault)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the stage %s", fault);
    const v3 scale = v3_load(frame->stage.scale);
    if (!(-v3_largest(v3_negate(scale)) > 0.999f * v3_largest(scale) && scale.x > 1e-9f && scale.x < 1e9f))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the stage is mirrored, flattened or unevenly scaled");
    return VRRIG_OK;
}

static vrrig_result read_frame(vrrig_frame_desc *frame, const vrrig_frame_desc *given, vrrig_error *error)
{
    vrrig_frame_desc_init(frame, sizeof *frame);
    return vrrigi_desc_read(frame, sizeof *frame, given, error);
}

static vrrig_result check_step(const vrrig_solver *solver, const vrrig_frame_desc *given, const vrrig_transform *out,
                               uint32_t capacity, vrrig_error *error)
{
    vrrig_frame_desc frame;
    VRRIGI_REQUIRE_IDLE(error, solver);
    if (!given)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "frame is NULL");
    VRRIGI_TRY(read_frame(&frame, given, error));
    VRRIGI_REQUIRE(error, frame.trackers);
    VRRIGI_REQUIRE_ROOM(error, out, capacity, solver->skeleton->joint_count, "joints");
    if (!(frame.delta_time >= 0))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "delta_time is %g, and must be 0 or more", frame.delta_time);
    if (frame.locomotion.support > VRRIG_SUPPORT_SEAT)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no support %u", frame.locomotion.support);
    for (int region = 0; region < VRRIG_REGION_COUNT; region++)
        VRRIGI_TRY(vrrigi_range_check("a region's weight", frame.weights[region], 0, 1, error));
    for (uint32_t joint = 0; frame.animation && joint < solver->skeleton->joint_count; joint++) {
        const char *fault = vrrigi_transform_fault(&frame.animation[joint]);
        if (fault)
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "in the animation, joint \"%s\" %s",
                               solver->skeleton->names[joint], fault);
    }
    return check_stage(&frame, error);
}

static void step_checked(vrrig_solver *solver, const vrrig_frame_desc *given, vrrig_transform *out)
{
    vrrig_frame_desc frame;
    (void)read_frame(&frame, given, NULL);
    quat_store(frame.stage.rotation, quat_settle(quat_load(frame.stage.rotation)));
    vrrigi_solver_solve(solver, &frame, out);
}

vrrig_result vrrig_solver_step(vrrig_solver *solver, const vrrig_frame_desc *frame, vrrig_transform *out,
                               uint32_t capacity, vrrig_error *error)
{
    VRRIGI_TRY(check_step(solver, frame, out, capacity, error));
    step_checked(solver, frame, out);
    return VRRIG_OK;
}

typedef struct crowd {
    vrrig_solver *const *solvers;
    const vrrig_frame_desc *const *frames;
    vrrig_transform *const *out;
} crowd;

static void step_member(void *argument, uint32_t index, uint32_t worker)
{
    const crowd *all = argument;
    (void)worker;
    step_checked(all->solvers[index], all->frames[index], all->out[index]);
}

// The first entry whose solver an earlier one has too, or `count`.
static uint32_t find_repeat(vrrig_solver *const *solvers, uint32_t count)
{
    uint32_t marked = 0;
    for (; marked < count && !solvers[marked]->listed; marked++)
        solvers[marked]->listed = true;
    for (uint32_t i = 0; i < marked; i++)
        solvers[i]->listed = false;
    return marked;
}

vrrig_result vrrig_solver_step_many(vrrig_context *context, vrrig_solver *const *solvers,
                                    const vrrig_frame_desc *const *frames, vrrig_transform *const *out,
                                    const uint32_t *capacities, uint32_t count, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, context);
    if (count == 0)
        return VRRIG_OK;
    VRRIGI_REQUIRE(error, solvers);
    VRRIGI_REQUIRE(error, frames);
    VRRIGI_REQUIRE(error, out);
    VRRIGI_REQUIRE(error, capacities);
    for (uint32_t i = 0; i < count; i++) {
        const vrrig_result result = check_step(solvers[i], frames[i], out[i], capacities[i], error);
        if (result != VRRIG_OK) {
            vrrigi_error_prefix(error, "entry %u", i);
            return result;
        }
    }
    const uint32_t repeat = find_repeat(solvers, count);
    if (repeat < count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "entry %u: its solver is listed twice", repeat);
    vrrigi_parallel_for(context, count, step_member, &(crowd){solvers, frames, out});
    return VRRIG_OK;
}

static vrrig_result solve_frames(vrrigi_job *job, vrrig_solver *solver, const vrrig_recording *recording,
                                 vrrig_support support, vrrig_clip *clip)
{
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.locomotion.support = support;
    vrrigi_solver_reset(solver);
    for (uint32_t i = 0; i < recording->frame_count; i++) {
        VRRIGI_TRY(vrrigi_progress_step(job, "solving", i, recording->frame_count));
        frame.delta_time = i > 0 ? (float)fmin(recording->times[i] - recording->times[i - 1], 1e3) : 0;
        frame.trackers = recording->trackers + (size_t)i * VRRIG_ROLE_COUNT;
        vrrigi_solver_solve(solver, &frame, vrrigi_clip_pose(clip, i));
        clip->times[i] = recording->times[i];
    }
    VRRIGI_TRY(vrrigi_progress(job, "solving", 1));
    return vrrigi_clip_finish(clip, job->error);
}

static vrrig_result track(vrrigi_job *job, vrrig_solver *solver, const vrrig_recording *recording,
                          const vrrig_track_desc *desc, vrrig_support support, vrrig_clip **out)
{
    VRRIGI_LISTEN(job, desc, recording);
    VRRIGI_TRY(vrrigi_job_occupy(job, solver));
    vrrig_clip *clip;
    vrrigi_calibration calibration = solver->calibration;
    VRRIGI_TRY(vrrigi_clip_allocate(job, solver->skeleton->joint_count, recording->frame_count, &clip));
    if (calibration.eye_height == 0) {
        VRRIGI_TRY(vrrigi_stature_of_recording(job, recording, &calibration.eye_height));
        calibration.eye_height =
            f_clamp(calibration.eye_height - solver->floor, VRRIGI_LOWEST_EYES, VRRIGI_HIGHEST_EYES);
        VRRIGI_TRY(adopt_calibration(solver, &calibration, job->error));
    }
    VRRIGI_TRY(solve_frames(job, solver, recording, support, clip));
    *out = vrrigi_retain(clip);
    return VRRIG_OK;
}

static const vrrig_track_desc default_track_desc = {.size = sizeof default_track_desc};

void vrrig_track_desc_init(vrrig_track_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_track_desc, sizeof default_track_desc);
}

vrrig_result vrrigi_solver_track(vrrig_solver *solver, const vrrig_recording *recording, const vrrig_track_desc *desc,
                                 vrrig_support support, vrrig_clip **out, vrrig_error *error)
{
    vrrig_track_desc options = default_track_desc;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    VRRIGI_REQUIRE(error, solver);
    VRRIGI_REQUIRE(error, recording);
    VRRIGI_REQUIRE(error, out);
    vrrigi_job job = vrrigi_job_begin(solver->handle.context, error);
    return VRRIGI_RUN(&job, track(&job, solver, recording, &options, support, out));
}

vrrig_result vrrig_solver_track(vrrig_solver *solver, const vrrig_recording *recording, const vrrig_track_desc *desc,
                                vrrig_clip **out, vrrig_error *error)
{
    return vrrigi_solver_track(solver, recording, desc, VRRIG_SUPPORT_UNKNOWN, out, error);
}
