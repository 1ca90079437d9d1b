// A hundred spring joints that each meet twelve capsules, against a frame of the solver that moves their avatar.
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum {
    CHAINS = 20,
    LINKS = 5,
    SPRINGS = CHAINS * LINKS,
    COLLIDERS = 12,
    FRAMES = 600,
    MOST_JOINTS = 256
};

typedef struct subject {
    vrrig_skeleton *skeleton;
    vrrig_recording *recording;
    vrrig_solver *solver;
    vrrig_swinger *swinger;
    vrrig_transform poses[FRAMES][MOST_JOINTS];
    uint32_t joint_count;
    float seconds;
    vrrig_error error;
} subject;

// Half of the chains hang round the head, and half round the hips.
static void add_chains(vrrig_context *context, subject *s, const vrrig_skeleton *body, vrrig_spring *springs)
{
    int32_t parents[MOST_JOINTS];
    const char *names[MOST_JOINTS] = {0};
    vrrig_transform rest[MOST_JOINTS];
    uint32_t count = vrrig_skeleton_joint_count(body);
    bench_check(vrrig_skeleton_get_rest(body, rest, count, &s->error), &s->error);
    for (uint32_t j = 0; j < count; j++) {
        parents[j] = vrrig_skeleton_joint_parent(body, j);
        names[j] = vrrig_skeleton_joint_name(body, j);
    }
    for (int i = 0; i < SPRINGS; i++, count++) {
        const int chain = i / LINKS;
        const float angle = 0.314f * (float)chain, out = i % LINKS ? 0.01f : chain % 2 ? 0.12f : 0.18f;
        parents[count] = i % LINKS ? (int32_t)count - 1
                                   : vrrig_skeleton_find_bone(body, chain % 2 ? VRRIG_BONE_HEAD : VRRIG_BONE_HIPS);
        rest[count] = (vrrig_transform){{out * sinf(angle), -0.1f, out * cosf(angle)}, {0, 0, 0, 1}, {1, 1, 1}};
        springs[i] =
            (vrrig_spring){count, VRRIG_NONE, {0, -0.1f, 0}, VRRIG_NONE, 1, 0.4f, {0, -0.1f, 0}, 0.02f, 0, COLLIDERS};
    }
    s->joint_count = count;
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, names, NULL, NULL};
    bench_check(vrrig_skeleton_create(context, &desc, &s->skeleton, &s->error), &s->error);
}

static void make_swinger(vrrig_context *context, subject *s, const vrrig_skeleton *body)
{
    static const char *const bones[COLLIDERS] = {"head",         "chest",         "spine",        "hips",
                                                 "leftUpperArm", "rightUpperArm", "leftLowerArm", "rightLowerArm",
                                                 "leftUpperLeg", "rightUpperLeg", "leftLowerLeg", "rightLowerLeg"};
    vrrig_spring chains[SPRINGS];
    vrrig_capsule capsules[COLLIDERS];
    uint32_t contacts[COLLIDERS];
    add_chains(context, s, body, chains);
    for (uint32_t i = 0; i < COLLIDERS; i++) {
        const float side = i % 2 ? -1.0f : 1.0f;
        capsules[i] = (vrrig_capsule){vrrig_skeleton_find_joint(body, bones[i]),
                                      {0},
                                      {i / 4 == 1 ? 0.25f * side : 0,
                                       i < 4   ? 0.1f
                                       : i < 8 ? 0
                                               : -0.4f,
                                       0},
                                      i < 4 ? 0.1f : 0.06f};
        contacts[i] = i;
    }
    vrrig_springs *springs;
    const vrrig_springs_desc desc = {sizeof desc, SPRINGS, COLLIDERS, COLLIDERS, chains, capsules, contacts};
    bench_check(vrrig_springs_create(context, s->skeleton, &desc, &springs, &s->error), &s->error);
    bench_check(vrrig_swinger_create(context, springs, NULL, &s->swinger, &s->error), &s->error);
    vrrig_springs_destroy(springs);
}

static void solve(void *argument)
{
    subject *s = argument;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    frame.delta_time = s->seconds;
    for (uint32_t i = 0; i < FRAMES; i++) {
        bench_check(vrrig_recording_get_frame(s->recording, i, trackers, VRRIG_ROLE_COUNT, &s->error), &s->error);
        bench_check(vrrig_solver_step(s->solver, &frame, s->poses[i], s->joint_count - SPRINGS, &s->error), &s->error);
    }
}

static void swing(void *argument)
{
    subject *s = argument;
    for (uint32_t i = 0; i < FRAMES; i++)
        bench_check(vrrig_swinger_step(s->swinger, NULL, s->seconds, s->poses[i], s->joint_count, &s->error),
                    &s->error);
}

void bench_springs(vrrig_context *context)
{
    static subject s;
    vrrig_skeleton *body;
    vrrig_mannequin_desc shape;
    vrrig_mannequin_desc_init(&shape, sizeof shape);
    shape.arm_angle = 0;
    bench_check(vrrig_mannequin_create(context, &shape, NULL, &body, NULL, &s.error), &s.error);
    make_swinger(context, &s, body);
    // The solver gets the body alone, so that the chains add nothing to the baseline.
    bench_check(vrrig_solver_create(context, body, NULL, &s.solver, &s.error), &s.error);
    for (uint32_t i = 0; i < FRAMES; i++)
        bench_check(vrrig_skeleton_get_rest(s.skeleton, s.poses[i], MOST_JOINTS, &s.error), &s.error);
    for (int rate = 60; rate <= 90; rate += 30) {
        vrrig_performance_desc performance;
        vrrig_performance_desc_init(&performance, sizeof performance);
        performance.frame_rate = (float)rate;
        s.seconds = 1 / performance.frame_rate;
        bench_check(vrrig_mannequin_perform(context, NULL, &performance, NULL, &s.recording, NULL, &s.error), &s.error);
        char name[64];
        snprintf(name, sizeof name, "%d springs with %d colliders, at %d Hz", SPRINGS, COLLIDERS, rate);
        const double frame = bench_time(solve, &s) / FRAMES;
        bench_report(name, bench_time(swing, &s) / FRAMES, "a solver frame", frame);
        vrrig_recording_destroy(s.recording);
    }
    vrrig_swinger_destroy(s.swinger);
    vrrig_solver_destroy(s.solver);
    vrrig_skeleton_destroy(s.skeleton);
    vrrig_skeleton_destroy(body);
}
