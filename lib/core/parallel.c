#include "core/parallel.h"

#include "core/context.h"
#include "core/pool.h"

#include <stdatomic.h>

typedef struct loop {
    vrrigi_loop_fn body;
    void *argument;
    uint32_t count;
    _Atomic uint64_t next;
} loop;

static void work(void *argument, uint32_t worker)
{
    loop *shared = argument;
    for (;;) {
        const uint64_t index = atomic_fetch_add_explicit(&shared->next, 1, memory_order_relaxed);
        if (index >= shared->count)
            return;
        shared->body(shared->argument, (uint32_t)index, worker);
    }
}

uint32_t vrrigi_worker_count(const vrrig_context *context)
{
    return context->desc.thread_count;
}

void vrrigi_parallel_for(vrrig_context *context, uint32_t count, vrrigi_loop_fn body, void *argument)
{
    const uint32_t workers = count < context->desc.thread_count ? count : context->desc.thread_count;
    loop shared = {body, argument, count, 0};
    if (workers <= 1) {
        for (uint32_t index = 0; index < count; index++)
            body(argument, index, 0);
    } else if (context->desc.parallel_for) {
        context->desc.parallel_for(context->desc.user, work, &shared, workers);
    } else {
        vrrigi_pool_run(context->pool, work, &shared, workers);
    }
}
