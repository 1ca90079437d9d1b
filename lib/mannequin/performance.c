// A short act, written as key poses and footsteps and met by two-bone IK, so that planted feet stay where they are.
// Lengths are in arm or leg lengths, which lets any mannequin perform it.
#include <vrrig/mannequin.h>
#include <vrrig/motion.h>

#include "clip/clip.h"
#include "core/abi.h"
#include "ik/two_bone.h"
#include "skeleton/humanoid.h"

#define PERIOD 14.0f
#define STEP_TIME 0.52f

// A left arm, as seen from the chest. The right arm is its mirror.
typedef struct arm_pose {
    float reach[3]; // from shoulder to wrist
    float elbow[3]; // the way that it points
    float roll;     // from the thumb's side of the forearm being the elbow's inside; positive turns the palm down
    float grip;     // 0 is a flat hand and 1 a fist
} arm_pose;

// clang-format off
static const arm_pose hanging  = {{0.17f, -0.95f, 0.13f}, {0.3f, 0, -1},     0.15f, 0.35f};
static const arm_pose raising  = {{0.42f, -0.25f, 0.55f}, {0.35f, -1, -0.4f}, 0.5f,  0.2f};
static const arm_pose waving   = {{0.5f, 0.22f, 0.34f},   {0.6f, -1, 0.1f},  0.75f, 0};
static const arm_pose reaching = {{0.05f, 0.27f, 0.88f},  {0.7f, -1, 0},     0.7f,  0.25f};
static const arm_pose showing  = {{0.1f, -0.3f, 0.76f},   {0.35f, -1, -0.2f}, 0,    0.12f};

static const struct {
    float time;
    const arm_pose *arms[2];
} keys[] = {
    {0.3f, {&hanging, &hanging}},   {0.8f, {&hanging, &raising}},   {1.2f, {&hanging, &waving}},
    {2.7f, {&hanging, &waving}},    {3.1f, {&hanging, &raising}},   {3.6f, {&hanging, &hanging}},
    {6.4f, {&hanging, &hanging}},   {7.4f, {&reaching, &reaching}}, {8.0f, {&reaching, &reaching}},
    {9.1f, {&showing, &showing}},   {11.5f, {&showing, &showing}},  {12.3f, {&hanging, &hanging}},
};

static const struct {
    int side;
    float time, forwards;
} steps[] = {
    {VRRIGI_LEFT, 3.6f, 0.45f},   {VRRIGI_RIGHT, 4.2f, 0.95f},  {VRRIGI_LEFT, 4.8f, 0.95f},   {VRRIGI_RIGHT, 5.4f, 0.45f},
    {VRRIGI_RIGHT, 11.5f, -0.45f}, {VRRIGI_LEFT, 12.05f, -0.95f}, {VRRIGI_RIGHT, 12.6f, -0.95f}, {VRRIGI_LEFT, 13.15f, -0.45f},
};
// clang-format on

static const vrrig_performance_desc defaults = {sizeof defaults, VRRIG_THREE_TRACKERS, 60, PERIOD};

void vrrig_performance_desc_init(vrrig_performance_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

// Rises from 0 to 1 over `ease` seconds after `from`, and falls again before `to`.
static float during(float time, float from, float to, float ease)
{
    return f_smoothstep(time, from, from + ease) * f_smoothstep(time, to, to - ease);
}

static float oscillate(float time, float period)
{
    return sinf(2 * VRRIGI_PI * time / period);
}

typedef struct stride {
    float forwards[2], lift[2];
    float heel[2], toe[2]; // raised, in radians
} stride;

static stride stride_at(float time)
{
    stride feet = {0};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(steps); i++) {
        const float phase = VRRIGI_PI * f_ramp(time, steps[i].time, steps[i].time + STEP_TIME);
        const float air = f_square(sinf(phase));
        feet.forwards[steps[i].side] += steps[i].forwards * (phase - sinf(2 * phase) / 2) / VRRIGI_PI;
        feet.lift[steps[i].side] += 0.07f * air;

        // Going forwards the heel leaves first and lands first; going backwards is that, reversed.
        const float since = steps[i].forwards > 0 ? time - steps[i].time : steps[i].time + STEP_TIME - time;
        feet.heel[steps[i].side] += 0.55f * fabsf(steps[i].forwards) * during(since, -0.2f, 0.36f, 0.28f);
        feet.toe[steps[i].side] += 0.2f * during(since, 0.2f, STEP_TIME, 0.16f);
    }
    return feet;
}

// What the body follows: the feet, averaged over one step.
typedef struct gait {
    float forwards;
    float lead; // of the left foot over the right
    float sway; // towards the foot that stands
} gait;

static gait gait_at(float time)
{
    enum {
        TAPS = 16
    };
    gait mean = {0};
    for (int tap = 0; tap < TAPS; tap++) {
        const stride feet = stride_at(time + 0.6f * (((float)tap + 0.5f) / TAPS - 0.5f));
        mean.forwards += (feet.forwards[0] + feet.forwards[1]) / (2 * TAPS);
        mean.lead += (feet.forwards[0] - feet.forwards[1]) / TAPS;
        mean.sway += (feet.lift[1] - feet.lift[0]) / TAPS;
    }
    return mean;
}

// Each key eases in over a little more than the time since the last, so that the arm does not stop at every one.
static arm_pose arm_at(float time, int side)
{
    arm_pose arm = hanging;
    for (size_t i = 1; i < VRRIGI_COUNT_OF(keys); i++) {
        const arm_pose *from = keys[i - 1].arms[side], *to = keys[i].arms[side];
        const float t = f_smoothstep(time, keys[i - 1].time - 0.15f, keys[i].time + 0.15f);
        for (int c = 0; c < 3; c++) {
            arm.reach[c] += t * (to->reach[c] - from->reach[c]);
            arm.elbow[c] += t * (to->elbow[c] - from->elbow[c]);
        }
        arm.roll += t * (to->roll - from->roll);
        arm.grip += t * (to->grip - from->grip);
    }
    return arm;
}

// Turns a bone of one side as `left` would turn the left one.
static void turn(vrrig_transform *pose, int side, vrrig_bone bone, quat left)
{
    const float sign = side == VRRIGI_LEFT ? 1 : -1;
    quat_store(pose[vrrigi_bone_on(side, bone)].rotation, quat_make(left.x, sign * left.y, sign * left.z, left.w));
}

static void curl_fingers(vrrig_transform *pose, int side, float grip)
{
    for (vrrig_bone bone = VRRIG_BONE_LEFT_INDEX_PROXIMAL; bone <= VRRIG_BONE_LEFT_LITTLE_DISTAL; bone++) {
        const uint32_t finger = (bone - VRRIG_BONE_LEFT_INDEX_PROXIMAL) / 3;
        turn(pose, side, bone, quat_about(V3_Z, -grip * (0.9f + 0.12f * (float)finger)));
    }
    for (vrrig_bone bone = VRRIG_BONE_LEFT_THUMB_METACARPAL; bone <= VRRIG_BONE_LEFT_THUMB_DISTAL; bone++)
        turn(pose, side, bone, quat_exp(v3_scale(v3_make(0.3f, 0.4f, -0.3f), grip)));
}

static void pose_arm(vrrig_transform *pose, int side, float time, gait walk)
{
    arm_pose arm = arm_at(time, side);
    const float wave = side == VRRIGI_RIGHT ? during(time, 0.9f, 3.0f, 0.4f) : 0;
    const float swing = side == VRRIGI_LEFT ? -walk.lead : walk.lead;
    arm.reach[0] += 0.13f * wave * oscillate(time, 0.55f);
    arm.reach[1] += 0.35f * swing * swing;
    arm.reach[2] += 0.6f * swing;
    arm.roll += 1.5f * during(time, 8.9f, 11.7f, 0.3f) * oscillate(time - 8.9f, 1.4f);

    const v3 upper = v3_load(pose[VRRIG_BONE_LEFT_LOWER_ARM].position),
             lower = v3_load(pose[VRRIG_BONE_LEFT_HAND].position);
    const v3 reach = v3_scale(v3_load(arm.reach), upper.x + lower.x);
    const vrrigi_limb limb = vrrigi_limb_solve(upper.x, lower.x, reach, v3_load(arm.elbow), 0.03f);
    const quat collar = quat_about(V3_Z, 0.2f * f_smoothstep(arm.reach[1], -0.6f, 0.6f));
    const quat upper_arm = vrrigi_limb_turn(V3_X, v3_negate(V3_Y), limb.middle, limb.hinge);
    const float bend = v3_angle(limb.middle, v3_sub(limb.end, limb.middle));
    const quat trailing = quat_about(V3_Y, -0.3f * wave * oscillate(time - 0.07f, 0.55f));

    turn(pose, side, VRRIG_BONE_LEFT_SHOULDER, collar);
    turn(pose, side, VRRIG_BONE_LEFT_UPPER_ARM, quat_mul(quat_inverse(collar), upper_arm));
    turn(pose, side, VRRIG_BONE_LEFT_LOWER_ARM, quat_about(V3_Y, -bend));
    turn(pose, side, VRRIG_BONE_LEFT_HAND, quat_mul(quat_about(V3_X, arm.roll), trailing));
    curl_fingers(pose, side, arm.grip);
}

// `ankle` is in model space, and `foot` is the foot's rotation there.
static void pose_leg(vrrig_transform *pose, int side, v3 ankle, quat foot)
{
    vrrig_transform *leg = &pose[vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG)];
    const quat hips = quat_load(pose[VRRIG_BONE_HIPS].rotation);
    const v3 hip = v3_add(v3_load(pose[VRRIG_BONE_HIPS].position), quat_rotate(hips, v3_load(leg[0].position)));
    const v3 upper = v3_load(leg[1].position), lower = v3_load(leg[2].position);
    const vrrigi_limb limb =
        vrrigi_limb_solve(v3_length(upper), v3_length(lower), v3_sub(ankle, hip), quat_rotate(foot, V3_Z), 0);
    const quat thigh = vrrigi_limb_turn(upper, V3_X, limb.middle, limb.hinge);
    const quat shin = vrrigi_limb_turn(lower, V3_X, v3_sub(limb.end, limb.middle), limb.hinge);
    quat_store(leg[0].rotation, quat_mul(quat_inverse(hips), thigh));
    quat_store(leg[1].rotation, quat_mul(quat_inverse(thigh), shin));
    quat_store(leg[2].rotation, quat_mul(quat_inverse(shin), foot));
}

static void pose_trunk(vrrig_transform *pose, float time, gait walk, float leg_length)
{
    const float crouch = during(time, 6.5f, 8.9f, 1.05f), wave = during(time, 0.3f, 3.5f, 0.9f);
    const float watch = during(time, 8.6f, 11.9f, 0.7f), idle = oscillate(time, PERIOD / 3);
    const v3 shift = v3_make(0.7f * walk.sway + 0.025f * wave + 0.008f * idle,
                             -0.01f - 0.28f * f_square(walk.lead) - 0.42f * crouch, walk.forwards - 0.2f * crouch);
    v3_store(pose[VRRIG_BONE_HIPS].position, v3_add_scaled(v3_load(pose[VRRIG_BONE_HIPS].position), shift, leg_length));
    quat_store(pose[VRRIG_BONE_HIPS].rotation,
               quat_exp(v3_make(0.42f * crouch, -0.25f * walk.lead, 0.6f * walk.sway + 0.03f * wave)));

    const float breath = 0.006f * oscillate(time, PERIOD / 4);
    const v3 spine =
        v3_make(0.07f * crouch + breath, 0.14f * walk.lead - 0.03f * wave, -0.22f * walk.sway - 0.02f * wave);
    for (vrrig_bone bone = VRRIG_BONE_SPINE; bone <= VRRIG_BONE_UPPER_CHEST; bone++)
        quat_store(pose[bone].rotation, quat_exp(spine));

    const float glance = 0.14f * watch * oscillate(time - 8.9f, 2.8f);
    const v3 neck = v3_make(0.17f * watch - 0.2f * crouch, glance - 0.08f * walk.lead + 0.02f * idle, 0.05f * wave);
    quat_store(pose[VRRIG_BONE_NECK].rotation, quat_exp(neck));
    quat_store(pose[VRRIG_BONE_HEAD].rotation, quat_exp(neck));
}

static void pose_body(const vrrig_skeleton *skeleton, float time, vrrig_transform *pose)
{
    const v3 *rest = skeleton->positions;
    const float leg_length = rest[VRRIG_BONE_LEFT_UPPER_LEG].y - rest[VRRIG_BONE_LEFT_FOOT].y;
    const gait walk = gait_at(time);
    const stride feet = stride_at(time);
    memcpy(pose, skeleton->rest, skeleton->joint_count * sizeof *pose);
    pose_trunk(pose, time, walk, leg_length);
    for (int side = VRRIGI_LEFT; side <= VRRIGI_RIGHT; side++) {
        const vrrig_bone foot = vrrigi_bone_on(side, VRRIG_BONE_LEFT_FOOT), toes = foot + 1;
        const quat outwards = quat_about(V3_Y, side == VRRIGI_LEFT ? 0.16f : -0.16f);
        const quat on_ball = quat_mul(outwards, quat_about(V3_X, feet.heel[side]));
        const v3 instep = v3_sub(rest[foot], rest[toes]), step = v3_make(0, feet.lift[side], feet.forwards[side]);
        const v3 ball = v3_sub(v3_add_scaled(rest[foot], step, leg_length), quat_rotate(outwards, instep));
        pose_leg(pose, side, v3_add(ball, quat_rotate(on_ball, instep)),
                 quat_mul(on_ball, quat_about(V3_X, -feet.toe[side])));
        quat_store(pose[toes].rotation, quat_about(V3_X, -feet.heel[side]));
        pose_arm(pose, side, time, walk);
    }
}

static vrrig_result read_options(vrrig_performance_desc *desc, const vrrig_performance_desc *given, vrrig_error *error)
{
    *desc = defaults;
    VRRIGI_TRY(vrrigi_desc_read(desc, sizeof *desc, given, error));
    if (!(desc->frame_rate >= 1 && desc->frame_rate <= 1000))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "frame_rate is %g, and must be from 1 to 1000",
                           desc->frame_rate);
    if (!(desc->duration >= 0 && desc->duration <= 3600))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "duration is %g, and must be from 0 to 3600", desc->duration);
    return VRRIG_OK;
}

static vrrig_result make_clip(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_performance_desc *desc,
                              vrrig_clip **out)
{
    const uint32_t frame_count = (uint32_t)lroundf(desc->duration * desc->frame_rate) + 1;
    VRRIGI_TRY(vrrigi_clip_allocate(job, skeleton->joint_count, frame_count, out));
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        const double time = frame / (double)desc->frame_rate;
        (*out)->times[frame] = time;
        pose_body(skeleton, (float)fmod(time, PERIOD), vrrigi_clip_pose(*out, frame));
    }
    return vrrigi_clip_finish(*out, job->error);
}

static vrrig_result perform(vrrigi_job *job, const vrrig_mannequin_desc *body, const vrrig_performance_desc *given,
                            vrrig_clip **out_clip, vrrig_recording **out_recording, vrrig_recording **out_calibration)
{
    vrrig_performance_desc desc;
    vrrig_skeleton *skeleton;
    vrrig_clip *clip;
    VRRIGI_TRY(read_options(&desc, given, job->error));
    VRRIGI_TRY(vrrig_mannequin_create(job->context, body, NULL, &skeleton, NULL, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, skeleton));
    VRRIGI_TRY(make_clip(job, skeleton, &desc, &clip));

    if (out_recording || out_calibration) {
        vrrig_simulate_desc trackers;
        vrrig_simulate_desc_init(&trackers, sizeof trackers);
        trackers.roles = desc.roles;
        trackers.find_floor = 0;
        vrrig_recording *recording;
        VRRIGI_TRY(
            vrrig_clip_simulate(job->context, skeleton, clip, &trackers, &recording, out_calibration, job->error));
        if (out_recording)
            *out_recording = recording;
        else
            vrrig_recording_destroy(recording);
    }
    if (out_clip)
        *out_clip = vrrigi_retain(clip);
    return VRRIG_OK;
}

vrrig_result vrrig_mannequin_perform(vrrig_context *context, const vrrig_mannequin_desc *body,
                                     const vrrig_performance_desc *desc, vrrig_clip **out_clip,
                                     vrrig_recording **out_recording, vrrig_recording **out_calibration,
                                     vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, perform(&job, body, desc, out_clip, out_recording, out_calibration));
}
