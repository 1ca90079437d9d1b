#include "weights/wardrobe/network.h"

#include "core/parallel.h"

#include <stdio.h>

#define SHARE 128 // rows that a worker takes at once

// Out from a fleck to the whole body, and back.
static const vrrigi_pool rounds[VRRIGI_WARDROBE_ROUNDS] = {VRRIGI_POOL_PATCH, VRRIGI_POOL_TRACT, VRRIGI_POOL_PIECE,
                                                           VRRIGI_POOL_SPACE, VRRIGI_POOL_ALL,   VRRIGI_POOL_PIECE,
                                                           VRRIGI_POOL_TRACT, VRRIGI_POOL_PATCH};

vrrigi_wardrobe_layers vrrigi_wardrobe_layers_open(vrrigi_catalogue *file)
{
    vrrigi_wardrobe_layers layers = {
        .first = vrrigi_catalogue_layer(file, "wardrobe.first", 1, VRRIGI_FLECK_FEATURES, VRRIGI_ANY_WIDTH)};
    const uint32_t width = layers.first.outputs;
    for (uint32_t i = 0; i < VRRIGI_WARDROBE_ROUNDS; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "wardrobe.pooled.%u", i);
        layers.pooled[i] = vrrigi_catalogue_layer(file, name, 1, width, width);
        (void)snprintf(name, sizeof name, "wardrobe.own.%u", i);
        layers.own[i] = vrrigi_catalogue_layer(file, name, 1, width, width);
    }
    layers.last = vrrigi_catalogue_layer(file, "wardrobe.last", 1, width, VRRIGI_FLECK_SCORES);
    return layers;
}

typedef struct pass {
    const vrrigi_wardrobe_layers *layers;
    const vrrigi_flecks *flecks;
    const float *features;
    int round; // -1 for the first layer
    float *states, *means, *areas, *scores;
    size_t work_size; // for each worker, in each of these
    float *work;
    int16_t *rounded;
} pass;

static void add_rows(float *restrict to, const float *restrict from, float factor, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] += factor * from[i];
}

static void update_share(void *argument, uint32_t share, uint32_t worker)
{
    const pass *p = argument;
    const uint32_t first = share * SHARE, count = u32_min(p->flecks->count - first, SHARE);
    const size_t width = p->layers->first.outputs;
    float *states = p->states + first * width, *work = p->work + worker * p->work_size;
    int16_t *rounded = p->rounded + worker * p->work_size;
    if (p->round < 0) {
        vrrigi_dense(&p->layers->first, p->features + (size_t)first * VRRIGI_FLECK_FEATURES, count, rounded, states);
    } else {
        memcpy(work, states, count * width * sizeof *work);
        for (uint32_t i = 0; i < count; i++)
            add_rows(work + i * width, p->means + p->flecks->items[first + i].pools[rounds[p->round]] * width, 1,
                     width);
        vrrigi_dense(&p->layers->own[p->round], work, count, rounded, work);
        add_rows(states, work, 1, count * width);
    }
    vrrigi_rectify(states, count * width);
    if (p->round == VRRIGI_WARDROBE_ROUNDS - 1)
        vrrigi_dense(&p->layers->last, states, count, rounded, p->scores + (size_t)first * VRRIGI_FLECK_SCORES);
}

static void pool(const pass *p)
{
    const vrrigi_pool kind = rounds[p->round];
    const size_t width = p->layers->first.outputs;
    const uint32_t count = p->flecks->pool_counts[kind];
    memset(p->means, 0, count * width * sizeof *p->means);
    memset(p->areas, 0, count * sizeof *p->areas);
    for (const vrrigi_fleck *fleck = p->flecks->items; fleck < p->flecks->items + p->flecks->count; fleck++)
        p->areas[fleck->pools[kind]] += fleck->area;
    for (uint32_t i = 0; i < p->flecks->count; i++) {
        const vrrigi_fleck *fleck = &p->flecks->items[i];
        add_rows(p->means + fleck->pools[kind] * width, p->states + i * width,
                 fleck->area / p->areas[fleck->pools[kind]], width);
    }
    vrrigi_dense(&p->layers->pooled[p->round], p->means, count, p->rounded, p->means);
    vrrigi_rectify(p->means, count * width);
}

vrrig_result vrrigi_wardrobe_layers_run(vrrigi_job *job, const vrrigi_wardrobe_layers *layers,
                                        const vrrigi_flecks *flecks, const float *features, float **out)
{
    const size_t width = layers->first.outputs, workers = vrrigi_worker_count(job->context);
    pass p = {layers, flecks, features,
              .work_size = (size_t)SHARE * u32_max(layers->first.outputs, VRRIGI_FLECK_FEATURES)};
    VRRIGI_SCRATCH(job, p.scores, (size_t)flecks->count * VRRIGI_FLECK_SCORES);
    const uint64_t mark = vrrigi_scratch_mark(job);
    VRRIGI_SCRATCH(job, p.states, flecks->count * width);
    VRRIGI_SCRATCH(job, p.means, flecks->count * width);
    VRRIGI_SCRATCH(job, p.areas, flecks->count);
    VRRIGI_SCRATCH(job, p.work, workers * p.work_size);
    VRRIGI_SCRATCH(job, p.rounded, workers * p.work_size);
    for (p.round = -1; p.round < VRRIGI_WARDROBE_ROUNDS; p.round++) {
        if (p.round >= 0)
            pool(&p);
        vrrigi_parallel_for(job->context, (flecks->count + SHARE - 1) / SHARE, update_share, &p);
        VRRIGI_TRY(vrrigi_progress_pause_after(job, flecks->count * width));
    }
    vrrigi_scratch_rewind(job, mark);
    *out = p.scores;
    return VRRIG_OK;
}
