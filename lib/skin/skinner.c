// Sorts a mesh's vertices by their sets of joints, and lays them out in blocks.
#include "skin/skinner.h"

#include "core/abi.h"

#include <stdlib.h>

#define NO_JOINT UINT16_MAX

// Its joints rise, so alike sets end up side by side, and a block that spans two has few more joints than either.
typedef struct keyed_vertex {
    uint16_t joints[VRRIG_MAX_INFLUENCES];
    uint32_t vertex;
} keyed_vertex;

static int compare_keys(const void *first, const void *second)
{
    const keyed_vertex *a = first, *b = second;
    for (size_t i = 0; i < VRRIG_MAX_INFLUENCES; i++)
        if (a->joints[i] != b->joints[i])
            return a->joints[i] - b->joints[i];
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static keyed_vertex key_of(const vrrig_weights *weights, uint32_t vertex)
{
    vrrigi_influence influences[VRRIG_MAX_INFLUENCES];
    const uint32_t count = vrrigi_weights_get(weights, vertex, influences);
    keyed_vertex key = {.vertex = vertex};
    for (uint32_t i = 0; i < VRRIG_MAX_INFLUENCES; i++) {
        const uint16_t joint = i < count ? (uint16_t)influences[i].joint : NO_JOINT;
        uint32_t at = i;
        for (; at > 0 && key.joints[at - 1] > joint; at--)
            key.joints[at] = key.joints[at - 1];
        key.joints[at] = joint;
    }
    return key;
}

// Lists the block's joints, and their weights unless those are NULL.
static void fill_block(const vrrig_weights *source, const keyed_vertex *keys, vrrigi_skin_block *block,
                       uint16_t *joints, vrrigi_skin_lanes *weights)
{
    block->count = 0;
    for (size_t lane = 0; lane < VRRIGI_SKIN_BLOCK; lane++) {
        vrrigi_influence influences[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(source, keys[lane].vertex, influences);
        block->heaviest[lane] = (uint16_t)influences[0].joint;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t k = 0;
            while (k < block->count && joints[k] != influences[i].joint)
                k++;
            joints[k] = (uint16_t)influences[i].joint;
            block->count += k == block->count;
            if (weights)
                weights[k].lane[lane] = influences[i].weight;
        }
    }
}

static vrrig_result lay_out_joints(vrrigi_job *job, vrrig_skinner *skinner, const keyed_vertex *keys,
                                   size_t block_count)
{
    uint32_t total = 0;
    VRRIGI_OWNED(job, skinner, skinner->blocks, block_count);
    for (size_t b = 0; b < block_count; b++) {
        uint16_t joints[VRRIGI_SKIN_BLOCK * VRRIG_MAX_INFLUENCES];
        fill_block(skinner->source, keys + b * VRRIGI_SKIN_BLOCK, &skinner->blocks[b], joints, NULL);
        skinner->blocks[b].first = total;
        total += skinner->blocks[b].count;
    }
    VRRIGI_OWNED(job, skinner, skinner->joints, total);
    VRRIGI_OWNED(job, skinner, skinner->weights, total);
    for (size_t b = 0; b < block_count; b++) {
        vrrigi_skin_block *block = &skinner->blocks[b];
        fill_block(skinner->source, keys + b * VRRIGI_SKIN_BLOCK, block, skinner->joints + block->first,
                   skinner->weights + block->first);
    }
    return VRRIG_OK;
}

static vrrig_result lay_out_streams(vrrigi_job *job, vrrig_skinner *skinner, const vrrig_mesh *mesh,
                                    const keyed_vertex *keys, size_t block_count)
{
    const float *given[VRRIGI_STREAM_COUNT] = {(const float *)mesh->positions, (const float *)mesh->normals,
                                               mesh->tangents};
    for (size_t s = 0; s < VRRIGI_STREAM_COUNT && given[s]; s++) {
        const size_t width = skin_stream_width(s);
        VRRIGI_OWNED(job, skinner, skinner->streams[s], block_count * width);
        for (size_t v = 0; v < block_count * VRRIGI_SKIN_BLOCK; v++)
            for (size_t i = 0; i < width; i++)
                skinner->streams[s][v / VRRIGI_SKIN_BLOCK * width + i].lane[v % VRRIGI_SKIN_BLOCK] =
                    given[s][keys[v].vertex * width + i];
    }
    return VRRIG_OK;
}

static vrrig_result create(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_weights *weights, vrrig_skinner **out)
{
    VRRIGI_REQUIRE(job->error, mesh);
    VRRIGI_REQUIRE(job->error, weights);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_weights_check_counts(weights, mesh->vertex_count, weights->joint_count, job->error));
    const uint32_t count = mesh->vertex_count;
    const size_t block_count = (count + VRRIGI_SKIN_BLOCK - 1) / VRRIGI_SKIN_BLOCK;
    vrrig_skinner *skinner;
    keyed_vertex *keys;
    VRRIGI_NEW_HANDLE(job, skinner);
    VRRIGI_TRY(vrrigi_hold(job, skinner, skinner->source = weights));
    VRRIGI_OWNED(job, skinner, skinner->remap, count);
    VRRIGI_SCRATCH(job, keys, block_count * VRRIGI_SKIN_BLOCK);
    for (uint32_t v = 0; v < count; v++)
        keys[v] = key_of(weights, v);
    qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t place = 0; place < count; place++)
        skinner->remap[keys[place].vertex] = place;
    for (size_t place = count; place < block_count * VRRIGI_SKIN_BLOCK; place++)
        keys[place] = keys[count - 1];
    VRRIGI_TRY(lay_out_joints(job, skinner, keys, block_count));
    VRRIGI_TRY(lay_out_streams(job, skinner, mesh, keys, block_count));
    *out = skinner;
    return VRRIG_OK;
}

vrrig_result vrrig_skinner_create(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_weights *weights,
                                  vrrig_skinner **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, mesh, weights, out));
}

void vrrig_skinner_destroy(vrrig_skinner *skinner)
{
    vrrigi_release(skinner);
}

uint32_t vrrig_skinner_vertex_count(const vrrig_skinner *skinner)
{
    return skinner ? skinner->source->vertex_count : 0;
}

vrrig_result vrrig_skinner_get_remap(const vrrig_skinner *skinner, uint32_t *out, uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, skinner);
    return vrrigi_array_write(out, capacity, 0, skinner->remap, skinner->source->vertex_count, sizeof *out, "vertices",
                              error);
}
