// Time and memory together, to show how both grow.
#pragma once

#include "bench.h"

typedef struct bench_cost {
    double seconds, bytes;
} bench_cost;

// A context with one thread, whose allocations are counted. The caller destroys it.
vrrig_context *bench_counted_context(void);

// The median time of work on that context, and the most memory that it holds at once beyond what was held before.
bench_cost bench_cost_of(bench_fn work, void *argument);

void bench_report_growth(const char *work, const char *of_what, bench_cost larger, bench_cost usual);
