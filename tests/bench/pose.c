#include "bench.h"

#include <stdlib.h>

typedef struct pose_bench {
    vrrig_poser *poser;
    vrrig_timeline *timeline;
    vrrig_transform *pose;
    uint32_t joint_count;
} pose_bench;

static void crouch(void *argument)
{
    vrrig_error error;
    bench_check(vrrig_poser_move(((pose_bench *)argument)->poser, 0, (float[]){0.1f, 0.6f, -0.1f}, NULL, &error),
                &error);
}

static void play(void *argument)
{
    const pose_bench *b = argument;
    vrrig_error error;
    bench_check(vrrig_timeline_sample(b->timeline, 0, 0.2, b->pose, b->joint_count, &error), &error);
}

void bench_pose(vrrig_context *context)
{
    vrrig_error error;
    vrrig_skeleton *skeleton;
    pose_bench b;
    bench_check(vrrig_mannequin_create(context, NULL, NULL, &skeleton, NULL, &error), &error);
    bench_check(vrrig_poser_create(context, skeleton, NULL, &b.poser, &error), &error);
    bench_check(vrrig_timeline_create(context, b.poser, &b.timeline, &error), &error);
    b.joint_count = vrrig_skeleton_joint_count(skeleton);
    b.pose = malloc(b.joint_count * sizeof *b.pose);

    const double copy = bench_memcpy(1 << 20);
    bench_check(vrrig_timeline_add(b.timeline, 0, VRRIG_NEXT_KEY, NULL, &error), &error);
    bench_report("a move of the hips over pinned feet", bench_time(crouch, &b), "memcpy of 1 MB", copy);
    bench_check(vrrig_timeline_add(b.timeline, 0, VRRIG_NEXT_KEY, NULL, &error), &error);
    bench_report("a frame of playback over pinned feet", bench_time(play, &b), "memcpy of 1 MB", copy);

    free(b.pose);
    vrrig_timeline_destroy(b.timeline);
    vrrig_poser_destroy(b.poser);
    vrrig_skeleton_destroy(skeleton);
}
