// Sorts a mesh's vertices by their sets of joints, and lays them out in blocks.
#include "skin/skinner.h"

#include "core/abi.h"

#include <stdlib.h>

#define NO_JOINT UINT16_MAX
#define FILLERS_TRIED 32 // groups; trying all of them gains under 1 %
#define SHORTEST_RUN 4   // blocks; fewer do not repay setting a run up

// Its joints rise, so alike sets end up side by side, and a block that spans two has few more joints than either.
typedef struct keyed_vertex {
    uint16_t joints[VRRIG_MAX_INFLUENCES];
    uint32_t vertex;
} keyed_vertex;

// Sorted vertices with the same joints, that no block has taken yet.
typedef struct vertex_group {
    const keyed_vertex *next, *end;
} vertex_group;

static int compare_keys(const void *first, const void *second)
{
    const keyed_vertex *a = first, *b = second;
    // Vertices with one joint go first, where no others spoil their blocks.
    if ((a->joints[1] == NO_JOINT) != (b->joints[1] == NO_JOINT))
        return a->joints[1] == NO_JOINT ? -1 : 1;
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

// Adds a vertex's joints to a rising list that holds each once, and returns its new length.
static uint32_t add_joints(uint16_t *joints, uint32_t count, const keyed_vertex *key)
{
    for (size_t i = 0; i < VRRIG_MAX_INFLUENCES && key->joints[i] != NO_JOINT; i++) {
        uint32_t k = 0;
        while (k < count && joints[k] < key->joints[i])
            k++;
        if (k < count && joints[k] == key->joints[i])
            continue;
        memmove(joints + k + 1, joints + k, (count++ - k) * sizeof *joints);
        joints[k] = key->joints[i];
    }
    return count;
}

static uint32_t list_joints(const keyed_vertex *keys, size_t key_count, uint16_t *joints)
{
    uint32_t count = 0;
    for (size_t i = 0; i < key_count; i++)
        count = add_joints(joints, count, &keys[i]);
    return count;
}

// The group that adds the fewest joints to a block that has been begun. The first group is not empty.
static vertex_group *best_filler(vertex_group *groups, size_t group_count, const keyed_vertex *begun, size_t filled)
{
    uint16_t joints[VRRIGI_MOST_BLOCK_JOINTS], tried[VRRIGI_MOST_BLOCK_JOINTS];
    const uint32_t count = list_joints(begun, filled, joints);
    vertex_group *best = groups;
    uint32_t fewest = UINT32_MAX;
    for (size_t g = 0; g < group_count && g < FILLERS_TRIED && fewest > count; g++) {
        if (groups[g].next == groups[g].end)
            continue;
        const uint32_t total = add_joints(memcpy(tried, joints, count * sizeof *joints), count, groups[g].next);
        best = total < fewest ? &groups[g] : best;
        fewest = u32_min(fewest, total);
    }
    return best;
}

// Deals sorted vertices into blocks. Where a group ends within a block, the most alike of the next groups fills it.
static void deal(const keyed_vertex *sorted, size_t count, vertex_group *groups, keyed_vertex *out)
{
    vertex_group *end = groups;
    for (size_t v = 0; v < count; v++) {
        if (v == 0 || memcmp(sorted[v].joints, sorted[v - 1].joints, sizeof sorted->joints) != 0)
            (end++)->next = &sorted[v];
        end[-1].end = &sorted[v + 1];
    }
    for (size_t place = 0; place < count;) {
        while (groups->next == groups->end)
            groups++;
        const size_t filled = place % VRRIGI_SKIN_BLOCK;
        vertex_group *from =
            filled ? best_filler(groups, (size_t)(end - groups), out + place - filled, filled) : groups;
        do
            out[place++] = *from->next++;
        while (place % VRRIGI_SKIN_BLOCK != 0 && from->next < from->end);
    }
}

static void fill_block(const vrrig_weights *source, const keyed_vertex *keys, vrrigi_skin_block *block,
                       uint16_t *joints, vrrigi_skin_lanes *weights)
{
    list_joints(keys, VRRIGI_SKIN_BLOCK, joints);
    for (size_t lane = 0; lane < VRRIGI_SKIN_BLOCK; lane++) {
        vrrigi_influence influences[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(source, keys[lane].vertex, influences);
        block->heaviest[lane] = (uint16_t)influences[0].joint;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t k = 0;
            while (joints[k] != influences[i].joint)
                k++;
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
        uint16_t joints[VRRIGI_MOST_BLOCK_JOINTS];
        skinner->blocks[b].first = total;
        skinner->blocks[b].count = list_joints(keys + b * VRRIGI_SKIN_BLOCK, VRRIGI_SKIN_BLOCK, joints);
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

static bool have_same_joints(const vrrig_skinner *skinner, const vrrigi_skin_block *a, const vrrigi_skin_block *b)
{
    return a->count == b->count &&
           memcmp(skinner->joints + a->first, skinner->joints + b->first, a->count * sizeof *skinner->joints) == 0;
}

static void find_runs(vrrig_skinner *skinner, size_t block_count)
{
    vrrigi_skin_block *blocks = skinner->blocks;
    for (size_t first = 0, end; first < block_count; first = end) {
        for (end = first + 1; end < block_count && have_same_joints(skinner, blocks + first, blocks + end);)
            end++;
        if (blocks[first].count == 1 || (blocks[first].count <= VRRIGI_MOST_RUN_JOINTS && end - first >= SHORTEST_RUN))
            for (size_t b = first; b < end; b++)
                blocks[b].run = (uint32_t)(end - b);
    }
}

static vrrig_result lay_out_streams(vrrigi_job *job, vrrig_skinner *skinner, const vrrig_mesh *mesh,
                                    const keyed_vertex *keys, size_t block_count)
{
    const float *given[VRRIGI_STREAM_COUNT] = {(const float *)mesh->positions, (const float *)mesh->normals,
                                               mesh->tangents};
    for (size_t s = 0; s < VRRIGI_STREAM_COUNT && given[s]; s++) {
        const size_t width = skin_stream_width(s);
        VRRIGI_OWNED(job, skinner, skinner->streams[s], block_count * width);
        for (size_t v = 0; v < block_count * VRRIGI_SKIN_BLOCK; v++) {
            float value[4];
            memcpy(value, given[s] + keys[v].vertex * width, width * sizeof *value);
            if (s != VRRIGI_POSITIONS)
                v3_store(value, v3_unit(v3_load(value)));
            for (size_t i = 0; i < width; i++)
                skinner->streams[s][v / VRRIGI_SKIN_BLOCK * width + i].lane[v % VRRIGI_SKIN_BLOCK] = value[i];
        }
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
    keyed_vertex *sorted, *keys;
    vertex_group *groups;
    VRRIGI_NEW_HANDLE(job, skinner);
    VRRIGI_TRY(vrrigi_hold(job, skinner, skinner->source = weights));
    VRRIGI_OWNED(job, skinner, skinner->remap, count);
    VRRIGI_SCRATCH(job, keys, block_count * VRRIGI_SKIN_BLOCK);
    VRRIGI_SCRATCH(job, sorted, count);
    VRRIGI_SCRATCH(job, groups, count);
    for (uint32_t v = 0; v < count; v++)
        sorted[v] = key_of(weights, v);
    qsort(sorted, count, sizeof *sorted, compare_keys);
    deal(sorted, count, groups, keys);
    for (uint32_t place = 0; place < count; place++)
        skinner->remap[keys[place].vertex] = place;
    for (size_t place = count; place < block_count * VRRIGI_SKIN_BLOCK; place++)
        keys[place] = keys[count - 1];
    VRRIGI_TRY(lay_out_joints(job, skinner, keys, block_count));
    find_runs(skinner, block_count);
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
