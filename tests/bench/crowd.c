// A frame of a crowd: every avatar is solved, and then skinned into a buffer of its own.
#include "bench.h"

#include "core/parallel.h"

#include <stdlib.h>

enum {
    AVATARS = 200,
    TURNS = 6,
    FRAMES = 14 * 60,
    MOST_JOINTS = 128
};

typedef struct avatar {
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_frame_desc frame;
    vrrig_transform pose[MOST_JOINTS];
    vrrig_solver *solver;
    vrrig_palette *palette;
    float *vertices;
} avatar;

typedef struct throng {
    vrrig_context *context; // whose threads do the work
    vrrig_recording *recording;
    vrrig_skinner *skinner;
    uint32_t joint_count, frame;
    avatar avatars[AVATARS];
} throng;

static void play_avatar(void *argument, uint32_t index, uint32_t worker)
{
    (void)worker;
    throng *t = argument;
    avatar *a = &t->avatars[index];
    vrrig_error error;
    const uint32_t frame = (t->frame + 4 * index) % FRAMES;
    bench_check(vrrig_recording_get_frame(t->recording, frame, a->trackers, VRRIG_ROLE_COUNT, &error), &error);
    bench_check(vrrig_solver_step(a->solver, &a->frame, a->pose, MOST_JOINTS, &error), &error);

    vrrig_skin_desc desc;
    vrrig_skin_desc_init(&desc, sizeof desc);
    desc.vertex_count = vrrig_skinner_vertex_count(t->skinner);
    desc.out_positions = a->vertices;
    desc.out_normals = a->vertices + (size_t)3 * desc.vertex_count;
    bench_check(vrrig_palette_set_pose(a->palette, a->pose, t->joint_count, &error), &error);
    bench_check(vrrig_skinner_apply(t->skinner, a->palette, &desc, &error), &error);
}

// The library's own parallel loop stands in for an engine's job system, with a job an avatar.
static void play_frame(void *argument)
{
    throng *t = argument;
    t->frame++;
    vrrigi_parallel_for(t->context, AVATARS, play_avatar, t);
}

static void gather(vrrig_context *context, throng *t)
{
    vrrig_error error;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    bench_check(vrrig_mannequin_create(context, NULL, &mesh, &skeleton, &weights, &error), &error);
    bench_check(vrrig_mannequin_perform(context, NULL, NULL, NULL, &t->recording, NULL, &error), &error);
    bench_check(vrrig_skinner_create(context, mesh, weights, &t->skinner, &error), &error);
    t->joint_count = vrrig_skeleton_joint_count(skeleton);
    for (uint32_t i = 0; i < AVATARS; i++) {
        avatar *a = &t->avatars[i];
        vrrig_frame_desc_init(&a->frame, sizeof a->frame);
        a->frame.trackers = a->trackers;
        a->frame.delta_time = 1.0f / 60;
        a->vertices = malloc(sizeof(float[6]) * vrrig_mesh_vertex_count(mesh));
        bench_check(vrrig_palette_create(context, skeleton, VRRIG_SKINNING_LINEAR, &a->palette, &error), &error);
        bench_check(vrrig_solver_create(context, skeleton, NULL, &a->solver, &error), &error);
    }
    vrrig_weights_destroy(weights);
    vrrig_skeleton_destroy(skeleton);
    vrrig_mesh_destroy(mesh);
}

static double time_on(throng *t, uint32_t thread_count)
{
    vrrig_error error;
    vrrig_context_desc desc;
    vrrig_context_desc_init(&desc, sizeof desc);
    desc.thread_count = thread_count;
    bench_check(vrrig_context_create(&desc, &t->context, &error), &error);
    const double seconds = bench_time(play_frame, t);
    vrrig_context_destroy(t->context);
    return seconds;
}

void bench_crowd(vrrig_context *context)
{
    static throng t;
    gather(context, &t);
    time_on(&t, 2); // past the solvers' first frames, and the first touch of each page

    // In turns, since a shared machine's speed drifts by more than what is to be seen.
    double alone = 0, together = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        alone += time_on(&t, 1) / TURNS;
        together += time_on(&t, 2) / TURNS;
    }
    bench_report_speedup("200 avatars solved and skinned on two threads", together, "one thread", alone);
    for (uint32_t i = 0; i < AVATARS; i++) {
        vrrig_solver_destroy(t.avatars[i].solver);
        vrrig_palette_destroy(t.avatars[i].palette);
        free(t.avatars[i].vertices);
    }
    vrrig_skinner_destroy(t.skinner);
    vrrig_recording_destroy(t.recording);
}
