#include "nn/network.h"

#include "core/context.h"
#include "core/stored.h"

#include <stdio.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "networks are used in place, which needs a little-endian processor"
#endif

#define NAME_SIZE 52 // makes an entry's heading one cache line
#define MOST_ENTRIES 1024
#define LARGEST_NUMBER 1e6f

struct vrrig_network {
    vrrigi_handle handle;
    uint8_t *file;
};

typedef struct heading {
    char magic[4];
    uint32_t version, kind, entry_count;
} heading;

// A table has no inputs, and its `outputs` floats follow. After a layer come its steps, its biases and its weights.
typedef struct entry {
    char name[NAME_SIZE];
    uint32_t side, inputs, outputs;
} entry;

static const vrrigi_stored_kind stored_network = {"VRNN", 1, "network"};

static uint64_t float_count(const entry *e)
{
    return e->inputs ? 2 * (uint64_t)e->outputs : e->outputs;
}

static uint64_t entry_size(const entry *e)
{
    return sizeof *e + float_count(e) * sizeof(float) + (uint64_t)e->side * e->side * e->inputs * e->outputs;
}

static const float *floats_of(const entry *e)
{
    return (const float *)(e + 1);
}

static bool is_width(uint32_t count)
{
    return count > 0 && count <= VRRIG_MAX_NETWORK_WIDTH && count % VRRIGI_PANEL == 0;
}

static bool is_sound(const uint8_t *at, const uint8_t *end)
{
    const entry *e = (const entry *)at;
    if ((size_t)(end - at) < sizeof *e || e->name[NAME_SIZE - 1] != '\0')
        return false;
    const bool is_layer = (e->side == 1 || e->side == 3) && is_width(e->inputs) && is_width(e->outputs);
    const bool is_table = e->side == 0 && e->inputs == 0;
    bool sound = (is_layer || is_table) && entry_size(e) <= (size_t)(end - at);
    for (uint64_t i = 0; sound && i < float_count(e); i++)
        sound = fabsf(floats_of(e)[i]) <= LARGEST_NUMBER;
    return sound;
}

static vrrig_result decode(vrrigi_job *job, const void *data, uint64_t size, vrrig_network **out)
{
    vrrigi_reader reader;
    vrrig_network *network;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_stored_open(&stored_network, data, size, &reader, job->error));
    const uint32_t kind = vrrigi_get_u32(&reader), count = vrrigi_get_u32(&reader);
    VRRIGI_TRY(vrrigi_stored_check(&reader, kind != 0 && count <= MOST_ENTRIES));

    VRRIGI_NEW_HANDLE(job, network);
    VRRIGI_OWNED(job, network, network->file, (size_t)size);
    memcpy(network->file, data, (size_t)size);
    const uint8_t *at = network->file + sizeof(heading), *end = at + (reader.end - reader.next);
    for (uint32_t i = 0; i < count; i++, at += entry_size((const entry *)at))
        VRRIGI_TRY(vrrigi_stored_check(&reader, is_sound(at, end)));
    *out = at == end ? network : *out;
    return vrrigi_stored_check(&reader, at == end);
}

vrrig_result vrrig_network_decode(vrrig_context *context, const void *data, uint64_t size, vrrig_network **out,
                                  vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, decode(&job, data, size, out));
}

void vrrig_network_destroy(vrrig_network *network)
{
    vrrigi_release(network);
}

vrrig_network_kind vrrig_network_get_kind(const vrrig_network *network)
{
    return network ? ((const heading *)network->file)->kind : 0;
}

static const char *job_of(vrrig_network_kind kind)
{
    static const char *const jobs[] = {"a job that this library does not know", "the pose prior", "skin weights",
                                       "finding joints"};
    return jobs[kind < VRRIGI_COUNT_OF(jobs) ? kind : 0];
}

vrrigi_catalogue vrrigi_catalogue_open(const vrrigi_job *job, const vrrig_network *given, vrrig_network_kind kind,
                                       const uint8_t *built_in)
{
    vrrigi_catalogue catalogue = {given ? given->file : built_in,
                                  vrrigi_kernel_choose(job->context->has_avx2, job->context->has_avx512),
                                  job->context->has_avx2, job->error, VRRIG_OK};
    if (given && vrrig_network_get_kind(given) != kind)
        catalogue.result =
            VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the network is for %s, and this needs one for %s",
                        job_of(vrrig_network_get_kind(given)), job_of(kind));
    return catalogue;
}

static void refuse(vrrigi_catalogue *catalogue, const char *name)
{
    if (catalogue->result == VRRIG_OK)
        catalogue->result = VRRIGI_FAIL(
            catalogue->error, VRRIG_ERROR_DATA,
            "the network's \"%s\" is missing or of the wrong size; write it with this release's trainer", name);
}

static const entry *find(vrrigi_catalogue *catalogue, const char *name, uint32_t side, uint32_t inputs,
                         uint32_t outputs)
{
    const entry *e = (const entry *)(catalogue->file + sizeof(heading));
    for (uint32_t i = 0; catalogue->result == VRRIG_OK && i < ((const heading *)catalogue->file)->entry_count; i++) {
        if (strcmp(e->name, name) == 0 && e->side == side && e->inputs == inputs &&
            (outputs == VRRIGI_ANY_WIDTH || e->outputs == outputs))
            return e;
        e = (const entry *)((const uint8_t *)e + entry_size(e));
    }
    refuse(catalogue, name);
    return NULL;
}

vrrigi_layer vrrigi_catalogue_layer(vrrigi_catalogue *catalogue, const char *name, uint32_t side, uint32_t inputs,
                                    uint32_t outputs)
{
    const entry *e = find(catalogue, name, side, VRRIGI_PADDED(inputs), VRRIGI_PADDED(outputs));
    if (!e)
        return (vrrigi_layer){0};
    const float *steps = floats_of(e), *biases = steps + e->outputs;
    return (vrrigi_layer){
        e->inputs,         e->outputs,         side, (const int8_t *)(biases + e->outputs), steps, biases,
        catalogue->kernel, catalogue->has_avx2};
}

vrrigi_gru vrrigi_catalogue_gru(vrrigi_catalogue *catalogue, const char *name, uint32_t inputs)
{
    char input_name[NAME_SIZE], memory_name[NAME_SIZE];
    (void)snprintf(input_name, sizeof input_name, "%s.input", name);
    (void)snprintf(memory_name, sizeof memory_name, "%s.memory", name);
    vrrigi_gru gru = {.of_input = vrrigi_catalogue_layer(catalogue, input_name, 1, inputs, VRRIGI_ANY_WIDTH)};
    const uint32_t size = VRRIGI_PADDED(gru.of_input.outputs / 3);
    gru.of_memory = vrrigi_catalogue_layer(catalogue, memory_name, 1, size, 3 * size);
    if (gru.of_input.outputs != 3 * size)
        refuse(catalogue, input_name);
    return gru;
}

const float *vrrigi_catalogue_table(vrrigi_catalogue *catalogue, const char *name, uint32_t length)
{
    const entry *e = find(catalogue, name, 0, 0, length);
    return e ? floats_of(e) : NULL;
}
