#include "geometry/each.h"

#include "core/math.h"

#define CHUNK 256
#define CHUNKS_A_PAUSE 16 // for each worker

typedef struct loop {
    uint32_t first, end;
    vrrigi_loop_fn body;
    void *argument;
} loop;

static void run_chunk(void *argument, uint32_t chunk, uint32_t worker)
{
    const loop *l = argument;
    const uint32_t first = l->first + chunk * CHUNK, end = first + u32_min(CHUNK, l->end - first);
    for (uint32_t i = first; i < end; i++)
        l->body(l->argument, i, worker);
}

vrrig_result vrrigi_parallel_each(vrrigi_job *job, uint32_t count, vrrigi_loop_fn body, void *argument)
{
    const uint32_t wave = job->progress ? CHUNK * CHUNKS_A_PAUSE * vrrigi_worker_count(job->context) : count;
    for (loop l = {0, 0, body, argument}; l.end < count; l.first = l.end) {
        if (l.first > 0)
            VRRIGI_TRY(vrrigi_progress_pause(job));
        l.end += u32_min(wave, count - l.first);
        vrrigi_parallel_for(job->context, (l.end - l.first + CHUNK - 1) / CHUNK, run_chunk, &l);
    }
    return VRRIG_OK;
}
