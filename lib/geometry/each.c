#include "geometry/each.h"

#include "core/math.h"

#define CHUNK 256

typedef struct loop {
    uint32_t count;
    vrrigi_loop_fn body;
    void *argument;
} loop;

static void run_chunk(void *argument, uint32_t chunk, uint32_t worker)
{
    const loop *l = argument;
    for (uint32_t i = chunk * CHUNK; i < u32_min((chunk + 1) * CHUNK, l->count); i++)
        l->body(l->argument, i, worker);
}

void vrrigi_parallel_each(vrrig_context *context, uint32_t count, vrrigi_loop_fn body, void *argument)
{
    vrrigi_parallel_for(context, (count + CHUNK - 1) / CHUNK, run_chunk, &(loop){count, body, argument});
}
