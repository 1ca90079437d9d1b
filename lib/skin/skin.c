#include "core/abi.h"
#include "skin/palette.h"
#include "skin/skinner.h"

static const vrrig_skin_desc defaults = {.size = sizeof defaults, .end = UINT32_MAX};

void vrrig_skin_desc_init(vrrig_skin_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

static size_t element_size(uint32_t stream)
{
    return skin_stream_width(stream) * sizeof(float);
}

static vrrig_result read_streams(const vrrig_skin_desc *desc, bool has_inputs, vrrigi_skin_batch *batch,
                                 vrrig_error *error)
{
    struct {
        const char *name;
        const float *in;
        float *out;
        uint32_t in_stride, out_stride;
    } given[VRRIGI_STREAM_COUNT] = {
        {"positions", desc->positions, desc->out_positions, desc->position_stride, desc->out_position_stride},
        {"normals", desc->normals, desc->out_normals, desc->normal_stride, desc->out_normal_stride},
        {"tangents", desc->tangents, desc->out_tangents, desc->tangent_stride, desc->out_tangent_stride},
    };
    batch->stream_count = desc->tangents || desc->out_tangents ? 3 : desc->normals || desc->out_normals ? 2 : 1;
    for (uint32_t s = 0; s < batch->stream_count; s++) {
        if (has_inputs != (given[s].in != NULL))
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "%s %s NULL", given[s].name, has_inputs ? "is" : "must be");
        if (!given[s].out)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "out_%s is NULL", given[s].name);
        VRRIGI_TRY(vrrigi_stride_resolve(&given[s].in_stride, element_size(s), given[s].name, error));
        VRRIGI_TRY(vrrigi_stride_resolve(&given[s].out_stride, element_size(s), given[s].name, error));
        batch->streams[s] = (vrrigi_skin_stream){(const char *)given[s].in, (char *)given[s].out, given[s].in_stride,
                                                 given[s].out_stride};
    }
    return VRRIG_OK;
}

static void skip(vrrigi_skin_batch *batch, size_t count)
{
    batch->joints += count * batch->influences;
    batch->weights += count * batch->influences;
    for (uint32_t s = 0; s < batch->stream_count; s++) {
        batch->streams[s].in += count * batch->streams[s].in_stride;
        batch->streams[s].out += count * batch->streams[s].out_stride;
    }
}

static void run(const vrrig_palette *palette, vrrigi_skin_batch batch)
{
    if (palette->skinning == VRRIG_SKINNING_LINEAR || palette->is_scaled) {
        batch.palette = palette->matrices;
        palette->kernels.linear(&batch);
        for (uint32_t s = 0; s < batch.stream_count; s++) {
            batch.streams[s].in = batch.streams[s].out;
            batch.streams[s].in_stride = batch.streams[s].out_stride;
        }
    }
    if (palette->skinning == VRRIG_SKINNING_DUAL_QUAT) {
        batch.palette = palette->dual_quats;
        palette->kernels.dual_quat(&batch);
    }
}

// Skins up to one block through a padded copy, so that no kernel reads past the caller's arrays.
static void run_padded(const vrrig_palette *palette, const vrrigi_skin_batch *batch, uint32_t count)
{
    uint16_t joints[VRRIGI_SKIN_BLOCK * VRRIG_MAX_INFLUENCES] = {0};
    float weights[VRRIGI_SKIN_BLOCK * VRRIG_MAX_INFLUENCES] = {0};
    float values[VRRIGI_STREAM_COUNT][VRRIGI_SKIN_BLOCK][4] = {0};
    vrrigi_skin_batch padded = *batch;
    padded.vertex_count = VRRIGI_SKIN_BLOCK;
    padded.joints = memcpy(joints, batch->joints, count * batch->influences * sizeof *joints);
    padded.weights = memcpy(weights, batch->weights, count * batch->influences * sizeof *weights);
    for (uint32_t v = count; v < VRRIGI_SKIN_BLOCK; v++)
        weights[v * batch->influences] = 1;

    for (uint32_t s = 0; s < batch->stream_count; s++) {
        padded.streams[s] =
            (vrrigi_skin_stream){(char *)values[s], (char *)values[s], sizeof values[s][0], sizeof values[s][0]};
        for (uint32_t v = 0; v < count; v++)
            memcpy(values[s][v], batch->streams[s].in + v * batch->streams[s].in_stride, element_size(s));
    }
    run(palette, padded);
    for (uint32_t s = 0; s < batch->stream_count; s++)
        for (uint32_t v = 0; v < count; v++)
            memcpy(batch->streams[s].out + v * batch->streams[s].out_stride, values[s][v], element_size(s));
}

vrrig_result vrrig_skin(const vrrig_palette *palette, const vrrig_weights *weights, const vrrig_skin_desc *desc,
                        vrrig_error *error)
{
    VRRIGI_REQUIRE(error, palette);
    VRRIGI_REQUIRE(error, weights);
    VRRIGI_REQUIRE(error, desc);
    vrrig_skin_desc options = defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    VRRIGI_TRY(vrrigi_weights_check_counts(weights, options.vertex_count, palette->skeleton->joint_count, error));
    vrrigi_skin_batch batch = {
        .joints = weights->joints, .weights = weights->weights, .influences = weights->influences};
    VRRIGI_TRY(read_streams(&options, true, &batch, error));
    const uint32_t end = u32_min(options.end, options.vertex_count);
    if (options.first >= end)
        return VRRIG_OK;

    const uint32_t count = end - options.first;
    batch.vertex_count = (count - 1) / VRRIGI_SKIN_BLOCK * VRRIGI_SKIN_BLOCK;
    skip(&batch, options.first);
    run(palette, batch);
    skip(&batch, batch.vertex_count);
    run_padded(palette, &batch, count - batch.vertex_count);
    return VRRIG_OK;
}

// Skins the sorted vertices from `first` up to `end`, which are whole blocks, to where the streams point.
static void run_sorted(const vrrig_skinner *skinner, const vrrig_palette *palette, const vrrigi_skin_batch *streams,
                       size_t first, size_t end)
{
    const bool is_linear = palette->skinning == VRRIG_SKINNING_LINEAR;
    vrrigi_sorted_batch batch = {is_linear || palette->is_scaled ? palette->matrices : NULL,
                                 palette->dual_quats,
                                 skinner->blocks + first / VRRIGI_SKIN_BLOCK,
                                 skinner->joints,
                                 skinner->weights,
                                 (uint32_t)((end - first) / VRRIGI_SKIN_BLOCK),
                                 .stream_count = streams->stream_count};
    for (size_t s = 0; s < batch.stream_count; s++) {
        batch.streams[s] = streams->streams[s];
        batch.streams[s].in = (const char *)(skinner->streams[s] + first / VRRIGI_SKIN_BLOCK * skin_stream_width(s));
    }
    palette->kernels.sorted(&batch);
}

// The same for a part of one block, through a copy.
static void run_sorted_part(const vrrig_skinner *skinner, const vrrig_palette *palette,
                            const vrrigi_skin_batch *streams, size_t first, size_t end)
{
    float values[VRRIGI_STREAM_COUNT][VRRIGI_SKIN_BLOCK][4];
    vrrigi_skin_batch padded = *streams;
    for (uint32_t s = 0; s < streams->stream_count; s++)
        padded.streams[s] = (vrrigi_skin_stream){.out = (char *)values[s], .out_stride = sizeof values[s][0]};
    const size_t start = first - first % VRRIGI_SKIN_BLOCK;
    run_sorted(skinner, palette, &padded, start, start + VRRIGI_SKIN_BLOCK);
    for (uint32_t s = 0; s < streams->stream_count; s++)
        for (size_t v = first; v < end; v++)
            memcpy(streams->streams[s].out + (v - first) * streams->streams[s].out_stride, values[s][v - start],
                   element_size(s));
}

vrrig_result vrrig_skinner_apply(const vrrig_skinner *skinner, const vrrig_palette *palette,
                                 const vrrig_skin_desc *desc, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, skinner);
    VRRIGI_REQUIRE(error, palette);
    VRRIGI_REQUIRE(error, desc);
    vrrig_skin_desc options = defaults;
    vrrigi_skin_batch all = {0};
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    VRRIGI_TRY(
        vrrigi_weights_check_counts(skinner->source, options.vertex_count, palette->skeleton->joint_count, error));
    VRRIGI_TRY(read_streams(&options, false, &all, error));
    if (!skinner->streams[all.stream_count - 1])
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the mesh had no %s",
                           skinner->streams[VRRIGI_NORMALS] ? "tangents" : "normals");

    const uint32_t end = u32_min(options.end, options.vertex_count);
    for (uint32_t first = options.first, next; first < end; first = next) {
        const uint32_t into = first % VRRIGI_SKIN_BLOCK;
        const bool is_whole = into == 0 && end - first >= VRRIGI_SKIN_BLOCK;
        next = is_whole ? end - end % VRRIGI_SKIN_BLOCK : u32_min(first - into + VRRIGI_SKIN_BLOCK, end);
        vrrigi_skin_batch part = all;
        for (uint32_t s = 0; s < part.stream_count; s++)
            part.streams[s].out += first * part.streams[s].out_stride;
        (is_whole ? run_sorted : run_sorted_part)(skinner, palette, &part, first, next);
    }
    return VRRIG_OK;
}
