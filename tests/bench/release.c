// This build against an earlier release, whose shared library VRRIG_RELEASE names; tests/bench/release.sh builds one.
#include "bench.h"

#include "core/random.h"
#include "mesh/mesh.h"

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
    X(recording_destroy) X(mesh_destroy) X(skeleton_destroy) X(frame_desc_init) \
    X(model_load) X(mesh_create) X(model_skeleton) X(model_weights) X(model_destroy) \
    X(skeleton_joint_count) X(skeleton_get_rest) X(palette_create) X(palette_set_pose) X(palette_destroy) \
    X(skin) X(skinner_create) X(skinner_apply) X(skinner_destroy)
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
    vrrig_model *model;
    vrrig_palette *palette;
    vrrig_skinner *skinner;
    vrrig_skin_desc streams;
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

static void skin_plain(void *argument)
{
    contender *c = argument;
    bench_check(c->skin(c->palette, c->model_weights(c->model), &c->streams, &c->error), &c->error);
}

static void skin_prepared(void *argument)
{
    contender *c = argument;
    vrrig_skin_desc outputs = c->streams;
    outputs.positions = outputs.normals = NULL;
    bench_check(c->skinner_apply(c->skinner, c->palette, &outputs, &c->error), &c->error);
}

static void set_up(contender *c)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.arm_angle = 0.7f;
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
}

static void load_posed(contender *c, const char *path, const vrrig_mesh_desc *shape)
{
    vrrig_transform pose[MOST_JOINTS];
    vrrigi_random random = {1};
    bench_check(c->model_load(c->context, path, NULL, &c->model, &c->error), &c->error);
    const vrrig_skeleton *skeleton = c->model_skeleton(c->model);
    const uint32_t joint_count = c->skeleton_joint_count(skeleton);
    bench_check(c->skeleton_get_rest(skeleton, pose, MOST_JOINTS, &c->error), &c->error);
    for (uint32_t j = 0; j < joint_count; j++)
        quat_store(pose[j].rotation, quat_mul(quat_load(pose[j].rotation), random_rotation(&random, 0.5f)));
    bench_check(c->palette_create(c->context, skeleton, VRRIG_SKINNING_LINEAR, &c->palette, &c->error), &c->error);
    bench_check(c->palette_set_pose(c->palette, pose, joint_count, &c->error), &c->error);
    vrrig_mesh *mesh;
    bench_check(c->mesh_create(c->context, shape, &mesh, &c->error), &c->error);
    bench_check(c->skinner_create(c->context, mesh, c->model_weights(c->model), &c->skinner, &c->error), &c->error);
    c->mesh_destroy(mesh);
}

static void unload(const contender *c)
{
    c->skinner_destroy(c->skinner);
    c->palette_destroy(c->palette);
    c->model_destroy(c->model);
}

// A shared processor slows down in bursts, so the two take turns and each keeps its best median.
static void compare(const char *name, bench_fn work, uint32_t repeats, contender *ours, contender *theirs)
{
    double now = INFINITY, then = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        now = fmin(now, bench_time(work, ours));
        then = fmin(then, bench_time(work, theirs));
    }
    bench_report_speedup(name, now / repeats, "the release", then / repeats);
}

// Positions and normals. Both libraries work on the same arrays, since where those lie sways the time.
static void compare_skinning(const char *path, contender *ours, contender *theirs)
{
    vrrig_model *model;
    bench_check(vrrig_model_load(ours->context, path, NULL, &model, &ours->error), &ours->error);
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    const uint32_t count = mesh->vertex_count;
    v3 *arrays = malloc((size_t)4 * count * sizeof *arrays), *normals = arrays + count;
    for (uint32_t v = 0; v < count; v++) {
        arrays[v] = mesh->positions[v];
        normals[v] = mesh->normals ? mesh->normals[v] : V3_Y;
    }
    const vrrig_mesh_desc shape = {
        sizeof shape,           count, mesh->triangle_count, 4, .indices = mesh->indices, .positions = arrays->raw,
        .normals = normals->raw};
    load_posed(ours, path, &shape);
    load_posed(theirs, path, &shape);
    vrrig_model_destroy(model);

    vrrig_skin_desc_init(&ours->streams, sizeof ours->streams);
    ours->streams.vertex_count = count;
    ours->streams.positions = arrays->raw;
    ours->streams.normals = normals->raw;
    ours->streams.out_positions = arrays[(size_t)2 * count].raw;
    ours->streams.out_normals = arrays[(size_t)3 * count].raw;
    theirs->streams = ours->streams;

    printf("%s, %u vertices\n", strrchr(path, '/') + 1, count);
    compare("  linear blend skinning", skin_plain, 1, ours, theirs);
    compare("  through a skinner", skin_prepared, 1, ours, theirs);
    free(arrays);
    unload(theirs);
    unload(ours);
}

static bool find_contenders(contender *ours, contender *theirs)
{
    const char *path = getenv("VRRIG_RELEASE");
    void *library = path ? dlopen(path, RTLD_NOW) : NULL;
    if (!library) {
        printf("skipped: %s\n", path ? dlerror() : "VRRIG_RELEASE names no earlier library");
        return false;
    }
#define FIND(name)                                                                                                     \
    ours->name = vrrig_##name;                                                                                         \
    memcpy(&theirs->name, &(void *){dlsym(library, "vrrig_" #name)}, sizeof theirs->name);
    CALLS(FIND)
    bench_check(theirs->context_create(NULL, &theirs->context, &theirs->error), &theirs->error);
    return true;
}

void bench_release_skin(vrrig_context *context)
{
    // The share of the vertices that follow one joint alone sways the time. It is 49, 55, 29 and 8 % in these.
    static const char *const files[] = {"characters/makehuman-male.glb", "avatars/check/100avatars-amazonas.glb",
                                        "avatars/check/3dmaesen-boris.glb", "avatars/check/betoret-ghost.glb"};
    contender ours = {.context = context}, theirs = {0};
    if (!find_contenders(&ours, &theirs))
        return;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        const char *path = bench_data_path(files[i]);
        if (path)
            compare_skinning(path, &ours, &theirs);
    }
    theirs.context_destroy(theirs.context);
}

void bench_release(vrrig_context *context)
{
    contender ours = {.context = context}, theirs = {0};
    if (!find_contenders(&ours, &theirs))
        return;
    set_up(&ours);
    set_up(&theirs);
    compare("whole rig of the mannequin", rig, 1, &ours, &theirs);
    compare("default weights of the mannequin", bind, 1, &ours, &theirs);
    compare("default solver frame, 3 trackers", solve, FRAMES, &ours, &theirs);
    tear_down(&theirs);
    tear_down(&ours);
    theirs.context_destroy(theirs.context);
}
