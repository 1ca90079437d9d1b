// One frame of the body solver, through the mannequin's whole performance.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FRAME_RATE = 90,
    FRAMES = 14 * FRAME_RATE,
    LAPS = 4,
    SAMPLES = FRAMES * LAPS,
    MOST_JOINTS = 128
};

static int compare_seconds(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void calibrate(vrrig_solver *solver, const vrrig_recording *t_pose)
{
    vrrig_error error;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_calibration_desc desc;
    vrrig_calibration_desc_init(&desc, sizeof desc);
    desc.trackers = trackers;
    bench_check(vrrig_recording_get_frame(t_pose, 0, trackers, VRRIG_ROLE_COUNT, &error), &error);
    bench_check(vrrig_solver_calibrate(solver, &desc, &error), &error);
}

// Gives the frames' times in rising order.
static void time_frames(vrrig_solver *solver, const vrrig_recording *recording, double *seconds)
{
    vrrig_error error;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_transform pose[MOST_JOINTS];
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    frame.delta_time = 1.0f / FRAME_RATE;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        bench_check(vrrig_recording_get_frame(recording, i % FRAMES, trackers, VRRIG_ROLE_COUNT, &error), &error);
        const double start = bench_now();
        bench_check(vrrig_solver_step(solver, &frame, pose, MOST_JOINTS, &error), &error);
        seconds[i] = bench_now() - start;
    }
    qsort(seconds, SAMPLES, sizeof *seconds, compare_seconds);
}

static void run_case(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_estimator estimator,
                     uint32_t tracker_count)
{
    vrrig_error error;
    vrrig_recording *recording, *t_pose;
    vrrig_performance_desc performance;
    vrrig_performance_desc_init(&performance, sizeof performance);
    performance.roles = (1u << tracker_count) - 1;
    performance.frame_rate = FRAME_RATE;
    bench_check(vrrig_mannequin_perform(context, NULL, &performance, NULL, &recording, &t_pose, &error), &error);

    vrrig_solver *solver;
    vrrig_solver_desc desc;
    vrrig_solver_desc_init(&desc, sizeof desc);
    desc.estimator = estimator;
    bench_check(vrrig_solver_create(context, skeleton, &desc, &solver, &error), &error);
    calibrate(solver, t_pose);

    double seconds[SAMPLES];
    time_frames(solver, recording, seconds);
    const double baseline = bench_memcpy(1 << 20);
    for (int percentile = 50; percentile < 100; percentile += 49) {
        char name[64];
        snprintf(name, sizeof name, "%s frame, %u trackers, p%d",
                 estimator == VRRIG_ESTIMATOR_LEARNED ? "learned" : "procedural", tracker_count, percentile);
        bench_report(name, seconds[SAMPLES * percentile / 100], "memcpy of 1 MB", baseline);
    }
    vrrig_solver_destroy(solver);
    vrrig_recording_destroy(t_pose);
    vrrig_recording_destroy(recording);
}

void bench_track(vrrig_context *context)
{
    vrrig_error error;
    vrrig_skeleton *skeleton;
    bench_check(vrrig_mannequin_create(context, NULL, NULL, &skeleton, NULL, &error), &error);
    run_case(context, skeleton, VRRIG_ESTIMATOR_LEARNED, 3);
    run_case(context, skeleton, VRRIG_ESTIMATOR_LEARNED, 6);
    run_case(context, skeleton, VRRIG_ESTIMATOR_LEARNED, VRRIG_ROLE_COUNT);
    run_case(context, skeleton, VRRIG_ESTIMATOR_PROCEDURAL, 3);
    vrrig_skeleton_destroy(skeleton);
}
