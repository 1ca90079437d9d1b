// The tools that need no mesh: limiting, pruning and quantising.
#include <vrrig/paint.h>

#include "core/abi.h"
#include "weights/influence/mix.h"

static vrrig_result limit(vrrigi_job *job, const vrrig_weights *weights, uint32_t max_influences, vrrig_weights **out)
{
    VRRIGI_REQUIRE(job->error, weights);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_influences_check(max_influences, job->error));
    VRRIGI_TRY(vrrigi_weights_allocate(job, weights->vertex_count, weights->joint_count, max_influences, out));
    for (uint32_t v = 0; v < weights->vertex_count; v++) {
        const vrrigi_mix mix = vrrigi_mix_load(weights, v);
        vrrigi_mix_store(&mix, *out, v);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_weights_limit(vrrig_context *context, const vrrig_weights *weights, uint32_t max_influences,
                                 vrrig_weights **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, limit(&job, weights, max_influences, out));
}

static vrrig_result prune(vrrigi_job *job, const vrrig_weights *weights, float threshold, vrrig_weights **out)
{
    VRRIGI_REQUIRE(job->error, weights);
    VRRIGI_REQUIRE(job->error, out);
    if (!(threshold >= 0 && threshold <= 1))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the threshold for pruning must be from 0 to 1");
    VRRIGI_TRY(vrrigi_weights_allocate(job, weights->vertex_count, weights->joint_count, weights->influences, out));
    for (uint32_t v = 0; v < weights->vertex_count; v++) {
        vrrigi_mix mix = vrrigi_mix_load(weights, v);
        while (mix.count > 1 && mix.items[mix.count - 1].weight < threshold)
            mix.count--;
        vrrigi_weights_set(*out, v, mix.items, mix.count);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_weights_prune(vrrig_context *context, const vrrig_weights *weights, float threshold,
                                 vrrig_weights **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, prune(&job, weights, threshold, out));
}

// Rounds all down, then gives the steps that are left to the weights that lost most.
static void quantise_vertex(const float *weights, uint32_t count, uint32_t whole, uint16_t *out)
{
    double lost[VRRIG_MAX_INFLUENCES] = {0}, sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += weights[i];
    uint32_t left = whole;
    for (uint32_t i = 0; i < count; i++) {
        const double exact = weights[i] / sum * whole;
        out[i] = (uint16_t)exact;
        lost[i] = exact - out[i];
        left -= out[i];
    }
    for (; left; left--) {
        uint32_t most = 0;
        for (uint32_t i = 1; i < count; i++)
            most = lost[i] > lost[most] ? i : most;
        out[most]++;
        lost[most] = -1;
    }
}

static vrrig_result quantise(const vrrig_weights *weights, size_t width, void *out, uint32_t capacity, uint32_t stride,
                             vrrig_error *error)
{
    VRRIGI_REQUIRE(error, weights);
    VRRIGI_REQUIRE_ROOM(error, out, capacity, weights->vertex_count, "vertices");
    const uint32_t count = weights->influences;
    VRRIGI_TRY(vrrigi_stride_resolve(&stride, count * width, "weights", error));
    for (size_t v = 0; v < weights->vertex_count; v++) {
        uint16_t steps[VRRIG_MAX_INFLUENCES] = {0};
        uint8_t *place = (uint8_t *)out + v * stride;
        quantise_vertex(weights->weights + v * count, count, width == 1 ? UINT8_MAX : UINT16_MAX, steps);
        if (width == 1)
            for (uint32_t i = 0; i < count; i++)
                place[i] = (uint8_t)steps[i];
        else
            memcpy(place, steps, count * sizeof *steps);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_weights_get_unorm8(const vrrig_weights *weights, uint8_t *out, uint32_t capacity, uint32_t stride,
                                      vrrig_error *error)
{
    return quantise(weights, sizeof *out, out, capacity, stride, error);
}

vrrig_result vrrig_weights_get_unorm16(const vrrig_weights *weights, uint16_t *out, uint32_t capacity, uint32_t stride,
                                       vrrig_error *error)
{
    return quantise(weights, sizeof *out, out, capacity, stride, error);
}

static vrrig_result round_to_bits(vrrigi_job *job, const vrrig_weights *weights, uint32_t bits, vrrig_weights **out)
{
    VRRIGI_REQUIRE(job->error, weights);
    VRRIGI_REQUIRE(job->error, out);
    if (bits != 8 && bits != 16)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "weights are rounded to 8 or 16 bits, not %u", bits);
    const uint32_t count = weights->influences;
    VRRIGI_TRY(vrrigi_weights_allocate(job, weights->vertex_count, weights->joint_count, count, out));
    for (size_t v = 0; v < weights->vertex_count; v++) {
        uint16_t steps[VRRIG_MAX_INFLUENCES] = {0};
        vrrigi_influence rounded[VRRIG_MAX_INFLUENCES];
        quantise_vertex(weights->weights + v * count, count, (1u << bits) - 1, steps);
        for (uint32_t i = 0; i < count; i++)
            rounded[i] = (vrrigi_influence){weights->joints[v * count + i], steps[i]};
        vrrigi_weights_set(*out, (uint32_t)v, rounded, count);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_weights_round(vrrig_context *context, const vrrig_weights *weights, uint32_t bits,
                                 vrrig_weights **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, round_to_bits(&job, weights, bits, out));
}
