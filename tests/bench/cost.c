#include "cost.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t held, peak;

static void *allocate(void *user, uint64_t size, uint32_t alignment)
{
    (void)user;
    held += size;
    peak = held > peak ? held : peak;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *user, void *memory, uint64_t size)
{
    (void)user;
    held -= size;
    free(memory);
}

vrrig_context *bench_counted_context(void)
{
    const vrrig_context_desc desc = {sizeof desc, 1, .allocate = allocate, .free = release};
    vrrig_context *context;
    vrrig_error error;
    bench_check(vrrig_context_create(&desc, &context, &error), &error);
    return context;
}

bench_cost bench_cost_of(bench_fn work, void *argument)
{
    const uint64_t before = peak = held;
    const double seconds = bench_time(work, argument);
    return (bench_cost){seconds, (double)(peak - before)};
}

void bench_report_growth(const char *work, const char *of_what, bench_cost larger, bench_cost usual)
{
    char label[80];
    snprintf(label, sizeof label, "%s: ten times the %s", work, of_what);
    printf("%-58s %11.1f us  %6.2f x the time, %.2f x the memory (%.1f MB) of the usual size\n", label,
           1e6 * larger.seconds, larger.seconds / usual.seconds, larger.bytes / usual.bytes, usual.bytes / 1e6);
}
