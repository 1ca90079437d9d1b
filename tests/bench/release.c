// This build against an earlier release, whose shared library VRRIG_RELEASE names; tests/bench/release.sh builds one.
#include "bench.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 300,
    MOST_JOINTS = 128,
    ROUNDS = 8
};

// clang-format off
#define CALLS(X) \
    X(context_create) X(context_destroy) X(mannequin_create) X(mannequin_perform) X(rig_create) X(rig_destroy) \
    X(weights_bind) X(weights_destroy) X(solver_create) X(solver_step) X(solver_destroy) X(recording_get_frame) \
    X(recording_destroy) X(mesh_destroy) X(skeleton_destroy) X(frame_desc_init)
// clang-format on

// One library, and what it works on. Each uses its own defaults.
typedef struct contender {
#define DECLARE(name) __typeof__(vrrig_##name) *name; // NOLINT(bugprone-macro-parentheses)
    CALLS(DECLARE)
    vrrig_context *context;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_recording *recording;
    vrrig_solver *solver;
    vrrig_error error;
} contender;

static void rig(void *argument)
{
    contender *c = argument;
    vrrig_rig *made;
    bench_check(c->rig_create(c->context, c->mesh, NULL, &made, &c->error), &c->error);
    c->rig_destroy(made);
}

static void bind(void *argument)
{
    contender *c = argument;
    vrrig_weights *weights;
    bench_check(c->weights_bind(c->context, c->mesh, c->skeleton, NULL, &weights, NULL, &c->error), &c->error);
    c->weights_destroy(weights);
}

static void solve(void *argument)
{
    contender *c = argument;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_transform pose[MOST_JOINTS];
    vrrig_frame_desc frame;
    c->frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    frame.delta_time = 1.0f / 60;
    for (uint32_t i = 0; i < FRAMES; i++) {
        bench_check(c->recording_get_frame(c->recording, i, trackers, VRRIG_ROLE_COUNT, &c->error), &c->error);
        bench_check(c->solver_step(c->solver, &frame, pose, MOST_JOINTS, &c->error), &c->error);
    }
}

static void set_up(contender *c)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.arm_angle = 0.7f;
    bench_check(c->context_create(NULL, &c->context, &c->error), &c->error);
    bench_check(c->mannequin_create(c->context, &body, &c->mesh, &c->skeleton, NULL, &c->error), &c->error);
    bench_check(c->mannequin_perform(c->context, NULL, NULL, NULL, &c->recording, NULL, &c->error), &c->error);
    bench_check(c->solver_create(c->context, c->skeleton, NULL, &c->solver, &c->error), &c->error);
}

static void tear_down(const contender *c)
{
    c->solver_destroy(c->solver);
    c->recording_destroy(c->recording);
    c->skeleton_destroy(c->skeleton);
    c->mesh_destroy(c->mesh);
    c->context_destroy(c->context);
}

// A shared processor slows down in bursts, so the two take turns and each keeps its best median.
static void compare(const char *name, bench_fn work, uint32_t repeats, contender *ours, contender *theirs)
{
    double now = INFINITY, then = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        now = fmin(now, bench_time(work, ours));
        then = fmin(then, bench_time(work, theirs));
    }
    bench_report(name, now / repeats, "the release", then / repeats);
}

void bench_release(vrrig_context *context)
{
    (void)context;
    const char *path = getenv("VRRIG_RELEASE");
    void *library = path ? dlopen(path, RTLD_NOW) : NULL;
    if (!library) {
        printf("skipped: %s\n", path ? dlerror() : "VRRIG_RELEASE names no earlier library");
        return;
    }
    contender ours = {0}, theirs = {0};
#define FIND(name)                                                                                                     \
    ours.name = vrrig_##name;                                                                                          \
    memcpy(&theirs.name, &(void *){dlsym(library, "vrrig_" #name)}, sizeof theirs.name);
    CALLS(FIND)
    set_up(&ours);
    set_up(&theirs);
    compare("whole rig of the mannequin", rig, 1, &ours, &theirs);
    compare("default weights of the mannequin", bind, 1, &ours, &theirs);
    compare("default solver frame, 3 trackers", solve, FRAMES, &ours, &theirs);
    tear_down(&theirs);
    tear_down(&ours);
}
