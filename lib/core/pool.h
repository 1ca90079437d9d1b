// The context's own threads, for hosts without a job system.
#pragma once

#include "core/context.h"
#include "core/error.h"

uint32_t vrrigi_pool_default_thread_count(void);

// Starts one thread fewer than the context's count, or as many as the system allows.
VRRIGI_CHECKED vrrig_result vrrigi_pool_create(vrrig_context *context, vrrig_error *error);
void vrrigi_pool_destroy(vrrig_context *context);

// Runs task(argument, 0) on the caller, and task(argument, i) on each thread i below `count` that wakes before that
// returns. So the task must share its work out itself. While the pool is busy, the caller runs alone.
void vrrigi_pool_run(struct vrrigi_pool *pool, vrrig_task_fn task, void *argument, uint32_t count);
