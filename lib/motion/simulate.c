// Trackers strapped to an animated body, as in Strong's "Inverse Kinematics and Full-body Tracking for Virtual
// Reality": the clip is then the truth that a solver can be scored against.
#include <vrrig/motion.h>

#include "clip/recording.h"
#include "core/abi.h"
#include "core/random.h"
#include "humanoid/devices.h"
#include "motion/performer.h"

#define ALL_ROLES ((1u << VRRIG_ROLE_COUNT) - 1)

// Makes a point in the unit ball vary by 1 along each axis.
#define BALL_TO_DEVIATION 2.236f

static const vrrig_simulate_desc default_desc = {
    .size = sizeof default_desc, .roles = VRRIG_THREE_TRACKERS, .find_floor = 1};

typedef struct simulation {
    vrrig_simulate_desc desc;
    vrrigi_performer performer;
    float scale;
    vrrigi_frame mounts[VRRIG_ROLE_COUNT]; // in the canonical axes of the role's bone, in metres
    vrrigi_random random;
} simulation;

// On the front of the trunk, on the instep, and above and below elbows and knees, for a grown person.
static v3 strap_place(const simulation *s, vrrig_role role)
{
    // Rigs put the trunk's joints anywhere, so belt and breastbone are found from the limbs.
    const v3 *position = s->performer.t.position, *joint = &position[vrrig_role_bone(role)];
    if (role == VRRIG_ROLE_HIPS)
        return v3_make(0, (position[VRRIG_BONE_LEFT_UPPER_LEG].y - joint->y) * s->scale + 0.08f, 0.12f);
    if (role == VRRIG_ROLE_CHEST)
        return v3_make(0, (position[VRRIG_BONE_LEFT_UPPER_ARM].y - joint->y) * s->scale - 0.12f, 0.12f);
    if (role == VRRIG_ROLE_LEFT_FOOT || role == VRRIG_ROLE_RIGHT_FOOT)
        return v3_make(0, 0.03f, 0.08f);
    const float along = role <= VRRIG_ROLE_RIGHT_UPPER_LEG ? 0.8f : 0.25f;
    return v3_add_scaled(v3_make(0, 0, 0.055f), v3_sub(joint[1], joint[0]), along * s->scale);
}

static vrrigi_frame find_mount(simulation *s, vrrig_role role)
{
    const vrrigi_t_pose *t = &s->performer.t;
    if (role == VRRIG_ROLE_HEAD)
        return (vrrigi_frame){vrrigi_view_rotation(), v3_scale(v3_sub(t->eyes, t->position[VRRIG_BONE_HEAD]), s->scale),
                              1};
    if (role == VRRIG_ROLE_LEFT_HAND || role == VRRIG_ROLE_RIGHT_HAND) {
        const int side = role == VRRIG_ROLE_LEFT_HAND ? VRRIGI_LEFT : VRRIGI_RIGHT;
        return (vrrigi_frame){vrrigi_grip_rotation(side),
                              v3_mul(VRRIGI_GRIP_OFFSET, v3_make(vrrigi_side_sign(side), 1, 1)), 1};
    }
    const quat angle = random_rotation(&s->random, VRRIGI_PI);
    return (vrrigi_frame){angle, v3_add_scaled(strap_place(s, role), random_in_ball(&s->random), 0.02f), 1};
}

static void record(simulation *s, const vrrigi_body_pose *body, float noise, vrrig_tracker *trackers)
{
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        // Drawn for absent roles too, so that adding a tracker does not change the others.
        const v3 shake = v3_scale(random_in_ball(&s->random), noise * 0.001f * BALL_TO_DEVIATION);
        const quat wobble = random_rotation(&s->random, noise * RADIANS(0.2f) * BALL_TO_DEVIATION);
        if (!(s->desc.roles >> role & 1))
            continue;
        const int32_t bone = vrrig_role_bone(role);
        const vrrigi_frame worn = frame_mul(
            (vrrigi_frame){body->rotation[bone], v3_scale(body->position[bone], s->scale), 1}, s->mounts[role]);
        v3_store(trackers[role].position, v3_add(worn.position, shake));
        quat_store(trackers[role].rotation, quat_mul(wobble, worn.rotation));
        trackers[role].flags = VRRIG_TRACKED_BOTH;
    }
}

static vrrig_result record_calibration(vrrigi_job *job, simulation *s, vrrig_recording **out)
{
    vrrigi_body_pose body;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        body.rotation[bone] = QUAT_IDENTITY;
        body.position[bone] = s->performer.t.position[bone];
    }
    const double time = 0;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT] = {0};
    record(s, &body, 0, trackers);
    return vrrigi_recording_create(job, &(vrrig_recording_desc){sizeof(vrrig_recording_desc), 1, &time, trackers}, out);
}

static vrrig_result record_clip(vrrigi_job *job, simulation *s, const vrrig_clip *clip, vrrig_recording **out)
{
    const double rate = s->desc.frame_rate, duration = clip->times[clip->frame_count - 1] - clip->times[0];
    const double wanted = rate > 0 ? floor(duration * rate + 1e-3) + 1 : clip->frame_count;
    if (!(wanted <= VRRIG_MAX_FRAMES))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "that would be %g frames; the limit is %d", wanted,
                           VRRIG_MAX_FRAMES);

    const uint32_t count = (uint32_t)wanted;
    double *times;
    vrrig_tracker *trackers;
    vrrig_transform *pose;
    VRRIGI_SCRATCH(job, times, count);
    VRRIGI_SCRATCH(job, trackers, (size_t)count * VRRIG_ROLE_COUNT);
    VRRIGI_SCRATCH(job, pose, clip->joint_count);
    for (uint32_t frame = 0; frame < count; frame++) {
        VRRIGI_TRY(vrrigi_progress_step(job, "simulating", frame, count));
        vrrigi_body_pose body;
        times[frame] = rate > 0 ? clip->times[0] + frame / rate : clip->times[frame];
        VRRIGI_TRY(vrrig_clip_sample(clip, times[frame], pose, clip->joint_count, job->error));
        vrrigi_performer_read(&s->performer, pose, &body);
        record(s, &body, s->desc.noise, trackers + (size_t)frame * VRRIG_ROLE_COUNT);
    }
    return vrrigi_recording_create(job, &(vrrig_recording_desc){sizeof(vrrig_recording_desc), count, times, trackers},
                                   out);
}

static vrrig_result simulate(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_clip *clip,
                             const vrrig_simulate_desc *desc, vrrig_recording **out_recording,
                             vrrig_recording **out_calibration)
{
    simulation s = {.desc = default_desc};
    VRRIGI_REQUIRE(job->error, out_recording);
    VRRIGI_TRY(vrrigi_desc_read(&s.desc, sizeof s.desc, desc, job->error));
    if (s.desc.roles == 0 || s.desc.roles > ALL_ROLES)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "roles is 0x%x, not from 1 to 0x%x", s.desc.roles,
                           ALL_ROLES);
    VRRIGI_TRY(vrrigi_range_check("frame_rate", s.desc.frame_rate, 0, 10000, job->error));
    VRRIGI_TRY(vrrigi_range_check("eye_height", s.desc.eye_height, 0, 1000, job->error));
    VRRIGI_TRY(vrrigi_range_check("noise", s.desc.noise, 0, 1000, job->error));
    VRRIGI_LISTEN(job, &s.desc, skeleton, clip);
    VRRIGI_TRY(vrrigi_performer_init(job, &s.performer, skeleton, clip, s.desc.find_floor));

    s.scale = s.desc.eye_height > 0 ? s.desc.eye_height / s.performer.t.eyes.y : 1;
    s.random.state = s.desc.seed;
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        s.mounts[role] = find_mount(&s, role);

    vrrig_recording *recording, *calibration;
    VRRIGI_TRY(record_calibration(job, &s, &calibration));
    VRRIGI_TRY(record_clip(job, &s, clip, &recording));
    VRRIGI_TRY(vrrigi_progress(job, "simulating", 1));
    *out_recording = vrrigi_retain(recording);
    if (out_calibration)
        *out_calibration = vrrigi_retain(calibration);
    return VRRIG_OK;
}

void vrrig_simulate_desc_init(vrrig_simulate_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

vrrig_result vrrig_clip_simulate(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_clip *clip,
                                 const vrrig_simulate_desc *desc, vrrig_recording **out_recording,
                                 vrrig_recording **out_calibration, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, simulate(&job, skeleton, clip, desc, out_recording, out_calibration));
}
