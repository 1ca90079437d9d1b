#include "weights/learned/network.h"

#include "core/parallel.h"

#define LARGEST_GAIN 4

extern const uint8_t vrrigi_blend_network[];

vrrig_result vrrigi_blend_layers_open(vrrigi_job *job, const vrrig_network *given, vrrigi_blend_layers *out)
{
    vrrigi_catalogue file = vrrigi_catalogue_open(job, given, VRRIG_NETWORK_BLEND, vrrigi_blend_network);
    out->first = vrrigi_catalogue_layer(&file, "first", 1, VRRIGI_FEATURES, VRRIGI_ANY_WIDTH);
    out->second = vrrigi_catalogue_layer(&file, "second", 1, out->first.outputs, VRRIGI_ANY_WIDTH);
    out->last = vrrigi_catalogue_layer(&file, "last", 1, out->second.outputs, 1);
    VRRIGI_TRY(file.result);
    out->work_size = VRRIGI_CANDIDATES * u32_max(out->first.inputs, u32_max(out->second.inputs, out->last.inputs));
    const size_t size = out->work_size * vrrigi_worker_count(job->context);
    VRRIGI_SCRATCH(job, out->hidden[0], size);
    VRRIGI_SCRATCH(job, out->hidden[1], size);
    VRRIGI_SCRATCH(job, out->rounded, size);
    return VRRIG_OK;
}

void vrrigi_blend_layers_run(const vrrigi_blend_layers *layers, uint32_t worker, const vrrigi_candidates *candidates,
                             float gains[VRRIGI_CANDIDATES])
{
    const size_t share = worker * layers->work_size;
    const uint32_t count = candidates->count;
    float *a = layers->hidden[0] + share, *b = layers->hidden[1] + share;
    int16_t *rounded = layers->rounded + share;
    vrrigi_dense(&layers->first, (const float *)candidates->features, count, rounded, a);
    vrrigi_rectify(a, (size_t)count * layers->first.outputs);
    vrrigi_dense(&layers->second, a, count, rounded, b);
    vrrigi_rectify(b, (size_t)count * layers->second.outputs);
    vrrigi_dense(&layers->last, b, count, rounded, a);
    for (uint32_t i = 0; i < count; i++, a += layers->last.outputs)
        gains[i] = LARGEST_GAIN * *a / (LARGEST_GAIN + fabsf(*a));
}
