#include "weights/learned/network.h"

#include "core/parallel.h"

#define LARGEST_GAIN 4

extern const uint8_t vrrigi_blend_network[];

vrrig_result vrrigi_blend_layers_open(vrrigi_job *job, const vrrig_network *given, vrrigi_blend_layers *out)
{
    vrrigi_catalogue file = vrrigi_catalogue_open(job, given, VRRIG_NETWORK_BLEND, vrrigi_blend_network);
    out->first = vrrigi_catalogue_layer(&file, "first", 1, VRRIGI_FEATURES, VRRIGI_ANY_WIDTH);
    out->second = vrrigi_catalogue_layer(&file, "second", 1, out->first.outputs, VRRIGI_ANY_WIDTH);
    out->rivals = vrrigi_catalogue_layer(&file, "rivals", 1, out->first.outputs, out->second.outputs);
    out->last = vrrigi_catalogue_layer(&file, "last", 1, out->second.outputs, 1);
    out->wardrobe = vrrigi_wardrobe_layers_open(&file);
    VRRIGI_TRY(file.result);
    out->work_size = VRRIGI_CANDIDATES * u32_max(out->first.inputs, u32_max(out->second.inputs, out->last.inputs));
    const size_t size = out->work_size * vrrigi_worker_count(job->context);
    VRRIGI_SCRATCH(job, out->hidden[0], size);
    VRRIGI_SCRATCH(job, out->hidden[1], size);
    VRRIGI_SCRATCH(job, out->mean, size);
    VRRIGI_SCRATCH(job, out->rounded, size);
    return VRRIG_OK;
}

static void average_by_heat(const vrrigi_candidates *candidates, const float *rows, uint32_t width, float *out)
{
    float sum = 0;
    for (uint32_t i = 0; i < candidates->count; i++)
        sum += candidates->heats[i].weight;
    memset(out, 0, width * sizeof *out);
    for (uint32_t i = 0; i < candidates->count; i++, rows += width) {
        const float share = candidates->heats[i].weight / sum;
        for (uint32_t k = 0; k < width; k++)
            out[k] += share * rows[k];
    }
}

void vrrigi_blend_layers_run(const vrrigi_blend_layers *layers, uint32_t worker, const vrrigi_candidates *candidates,
                             float gains[VRRIGI_CANDIDATES])
{
    const size_t share = worker * layers->work_size;
    const uint32_t count = candidates->count, width = layers->second.outputs;
    float *a = layers->hidden[0] + share, *b = layers->hidden[1] + share, *mean = layers->mean + share;
    int16_t *rounded = layers->rounded + share;
    vrrigi_dense(&layers->first, (const float *)candidates->features, count, rounded, a);
    vrrigi_rectify(a, (size_t)count * layers->first.outputs);
    vrrigi_dense(&layers->second, a, count, rounded, b);
    average_by_heat(candidates, a, layers->first.outputs, mean);
    vrrigi_dense(&layers->rivals, mean, 1, rounded, a);
    for (size_t row = 0; row < (size_t)count * width; row += width)
        for (uint32_t k = 0; k < width; k++)
            b[row + k] = f_max(b[row + k] + a[k], 0);
    vrrigi_dense(&layers->last, b, count, rounded, a);
    for (uint32_t i = 0; i < count; i++, a += layers->last.outputs)
        gains[i] = LARGEST_GAIN * *a / (LARGEST_GAIN + fabsf(*a));
}
