// Loops shared among the context's threads.
#pragma once

#include <vrrig/core.h>

// `worker` is below vrrigi_worker_count() and is never used by two threads at once: it picks a share of scratch.
// Which worker gets which index varies, so a result must depend on the index alone.
typedef void (*vrrigi_loop_fn)(void *argument, uint32_t index, uint32_t worker);

uint32_t vrrigi_worker_count(const vrrig_context *context);

// Runs body for each index below `count`. Indices are handed out one by one: make each worth a few microseconds.
// Does not allocate.
void vrrigi_parallel_for(vrrig_context *context, uint32_t count, vrrigi_loop_fn body, void *argument);
