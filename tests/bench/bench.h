// Each figure is a ratio to a baseline that is timed in the same run.
#pragma once

#include <vrrig/vrrig.h>

#include <stddef.h>

typedef void (*bench_fn)(void *argument);

double bench_now(void);

// The median seconds of one call, over as many calls as fit in about a quarter of a second, and at least three.
double bench_time(bench_fn work, void *argument);

// The same for a memcpy of that many bytes.
double bench_memcpy(size_t size);

void bench_report(const char *work, double seconds, const char *baseline, double baseline_seconds);

// The same, as how many times as fast as the baseline the work is.
void bench_report_speedup(const char *work, double seconds, const char *baseline, double baseline_seconds);

// Ends the program with the error's message unless the result is VRRIG_OK.
void bench_check(vrrig_result result, const vrrig_error *error);

// The path of a file of the real data, good until the next call; NULL, after saying so, if it is not there.
const char *bench_data_path(const char *name);

// The groups. Each gets a context with the default threads.
void bench_bipeds(vrrig_context *context);
void bench_body(vrrig_context *context);
void bench_crowd(vrrig_context *context);
void bench_files(vrrig_context *context);
void bench_game(vrrig_context *context);
void bench_growth(vrrig_context *context);
void bench_ik(vrrig_context *context);
void bench_mannequin(vrrig_context *context);
void bench_parts(vrrig_context *context);
void bench_pose(vrrig_context *context);
void bench_release(vrrig_context *context);
void bench_release_skin(vrrig_context *context);
void bench_rig(vrrig_context *context);
void bench_silhouette(vrrig_context *context);
void bench_sketch(vrrig_context *context);
void bench_skin(vrrig_context *context);
void bench_sparse(vrrig_context *context);
void bench_springs(vrrig_context *context);
void bench_track(vrrig_context *context);
void bench_weights(vrrig_context *context);
