#include "core/pool.h"

#include "core/context.h"
#include "core/thread.h"

// The algorithms stop gaining long before this, and each worker costs scratch memory.
#define MOST_DEFAULT_THREADS 16

typedef struct vrrigi_pool {
    mutex lock;
    condition offered, finished;
    vrrig_task_fn task; // NULL while the pool is free
    void *argument;
    uint32_t open_places; // threads that may still join the task
    uint32_t working;
    bool closing;
    uint32_t thread_count;
    thread threads[VRRIG_MAX_THREADS];
} vrrigi_pool;

uint32_t vrrigi_pool_default_thread_count(void)
{
    const uint32_t count = processor_count();
    return count < MOST_DEFAULT_THREADS ? count : MOST_DEFAULT_THREADS;
}

static THREAD_FUNCTION(serve, argument)
{
    vrrigi_pool *pool = argument;
    mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->open_places == 0) {
            condition_wait(&pool->offered, &pool->lock);
            continue;
        }
        const uint32_t index = pool->open_places--;
        pool->working++;
        mutex_unlock(&pool->lock);
        pool->task(pool->argument, index);
        mutex_lock(&pool->lock);
        if (--pool->working == 0)
            condition_wake_all(&pool->finished);
    }
    mutex_unlock(&pool->lock);
    return 0;
}

vrrig_result vrrigi_pool_create(vrrig_context *context, vrrig_error *error)
{
    vrrigi_pool *pool = vrrigi_context_allocate(context, sizeof *pool, error);
    if (!pool)
        return VRRIG_ERROR_MEMORY;
    *pool = (vrrigi_pool){0};
    mutex_init(&pool->lock);
    condition_init(&pool->offered);
    condition_init(&pool->finished);
    while (pool->thread_count + 1 < context->desc.thread_count &&
           thread_start(&pool->threads[pool->thread_count], serve, pool))
        pool->thread_count++;
    context->pool = pool;
    return VRRIG_OK;
}

void vrrigi_pool_destroy(vrrig_context *context)
{
    vrrigi_pool *pool = context->pool;
    if (!pool)
        return;
    mutex_lock(&pool->lock);
    pool->closing = true;
    condition_wake_all(&pool->offered);
    mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->thread_count; i++)
        thread_join(pool->threads[i]);
    condition_destroy(&pool->finished);
    condition_destroy(&pool->offered);
    mutex_destroy(&pool->lock);
    vrrigi_context_free(context, pool, sizeof *pool);
}

void vrrigi_pool_run(vrrigi_pool *pool, vrrig_task_fn task, void *argument, uint32_t count)
{
    mutex_lock(&pool->lock);
    const bool is_ours = !pool->task;
    if (is_ours) {
        pool->task = task;
        pool->argument = argument;
        pool->open_places = count - 1;
        condition_wake_all(&pool->offered);
    }
    mutex_unlock(&pool->lock);

    task(argument, 0);
    if (!is_ours)
        return;

    mutex_lock(&pool->lock);
    pool->open_places = 0;
    while (pool->working > 0)
        condition_wait(&pool->finished, &pool->lock);
    pool->task = NULL;
    mutex_unlock(&pool->lock);
}
