#include "fuzz.h"

#include "core/stored.h"
#include <stdio.h>
#include <stdlib.h>

#define MEMORY_LIMIT (400u << 20)
#define MAX_JOINTS 64
#define MAX_BOXES 12
#define MAX_LOOSE 16

vrrig_context *context;
vrrig_error error;
static vrrigi_job job;

void fuzz_fail(const char *what, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not so: %s\nthe last message was: %s\n", file, line, what, error.message);
    abort();
}

bool succeeded(vrrig_result result)
{
    CHECK(result == VRRIG_OK || (error.code == result && error.message[0] != '\0'));
    return result == VRRIG_OK;
}

void *keep(void *handle)
{
    CHECK(vrrigi_adopt(&job, handle) == VRRIG_OK);
    return handle;
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    CHECK(memory && vrrigi_defer(&job, &job.scratch, free, memory) == VRRIG_OK);
    return memory;
}

static uint8_t take_byte(fuzz_input *input)
{
    if (input->size == 0)
        return 0;
    input->size--;
    return *input->data++;
}

const uint8_t *take_sealed(const fuzz_input *input)
{
    uint8_t *bytes = allocate(input->size, 1);
    memcpy(bytes, input->data, input->size);
    vrrigi_stored_seal(bytes, input->size);
    return bytes;
}

uint32_t take_below(fuzz_input *input, uint32_t bound)
{
    return take_byte(input) % bound;
}

float take_float(fuzz_input *input, float range)
{
    const int8_t step = (int8_t)take_byte(input);
    if (step != INT8_MIN)
        return range * (float)step / INT8_MAX;
    uint8_t bytes[sizeof(float)];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = take_byte(input);
    float any;
    memcpy(&any, bytes, sizeof any);
    return any;
}

void take_floats(fuzz_input *input, float range, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = take_float(input, range);
}

static const vrrig_skeleton *mannequin_skeleton(void)
{
    static vrrig_skeleton *skeleton;
    if (!skeleton) {
        vrrig_context *own;
        CHECK(vrrig_context_create(NULL, &own, &error) == VRRIG_OK);
        CHECK(vrrig_mannequin_create(own, NULL, NULL, &skeleton, NULL, &error) == VRRIG_OK);
        vrrig_context_destroy(own);
    }
    return skeleton;
}

vrrig_skeleton *take_skeleton(fuzz_input *input)
{
    const vrrig_skeleton *human = mannequin_skeleton();
    const bool own_tree = take_below(input, 4) == 3;
    const uint32_t count = own_tree ? 1 + take_below(input, MAX_JOINTS / 4) : u32_min(human->joint_count, MAX_JOINTS);
    int32_t parents[MAX_JOINTS];
    vrrig_transform rest[MAX_JOINTS];
    uint8_t deforms[MAX_JOINTS];
    memcpy(parents, human->parents, count * sizeof *parents);
    memcpy(rest, human->rest, count * sizeof *rest);
    memset(deforms, 1, sizeof deforms);
    for (uint32_t i = 0, changes = own_tree ? 4 * count : take_below(input, 8); i < changes; i++) {
        const uint32_t j = own_tree ? i / 4 : take_below(input, count), kind = take_below(input, 8);
        if (kind == 0)
            parents[j] = (int32_t)take_below(input, j + 1) - 1;
        else if (kind == 1)
            take_floats(input, 1, rest[j].rotation, 4);
        else if (kind == 2)
            rest[j].scale[0] = rest[j].scale[1] = rest[j].scale[2] = take_float(input, 3);
        else if (kind == 3)
            deforms[j] = 0;
        else
            take_floats(input, 1, rest[j].position, 3);
    }
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, own_tree ? NULL : human->names, deforms, NULL};
    vrrig_skeleton *skeleton;
    return succeeded(vrrig_skeleton_create(context, &desc, &skeleton, &error)) ? keep(skeleton) : NULL;
}

// The centres and half sizes of a figure's trunk, head, arms, legs and feet, so that few bytes make a humanoid.
static const float figure[MAX_BOXES][2][3] = {
    {{0, 1.15f, 0}, {0.17f, 0.3f, 0.1f}},           {{0, 1.56f, 0}, {0.08f, 0.13f, 0.09f}},
    {{0.48f, 1.38f, 0}, {0.34f, 0.04f, 0.04f}},     {{-0.48f, 1.38f, 0}, {0.34f, 0.04f, 0.04f}},
    {{0.11f, 0.45f, 0}, {0.06f, 0.45f, 0.06f}},     {{-0.11f, 0.45f, 0}, {0.06f, 0.45f, 0.06f}},
    {{0.11f, 0.04f, 0.08f}, {0.05f, 0.04f, 0.11f}}, {{-0.11f, 0.04f, 0.08f}, {0.05f, 0.04f, 0.11f}}};

vrrig_mesh *take_mesh(fuzz_input *input)
{
    static const uint8_t box[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                    2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    float positions[8 * MAX_BOXES + MAX_LOOSE][3];
    uint32_t indices[36 * MAX_BOXES + 3 * MAX_LOOSE], vertex_count = 0, index_count = 0;
    const uint32_t boxes = MAX_BOXES - take_below(input, MAX_BOXES + 1);
    const float range = 1.0f / (float)(1u << 2 * take_below(input, 4));
    for (uint32_t b = 0; b < boxes; b++) {
        float centre[3], half[3];
        for (int axis = 0; axis < 3; axis++) {
            centre[axis] = figure[b][0][axis] + take_float(input, range);
            half[axis] = figure[b][1][axis] + take_float(input, range / 2);
        }
        for (uint32_t i = 0; i < 36; i++)
            indices[index_count++] = vertex_count + box[i];
        for (uint32_t corner = 0; corner < 8; corner++, vertex_count++)
            for (uint32_t axis = 0; axis < 3; axis++)
                positions[vertex_count][axis] = centre[axis] + (corner >> axis & 1 ? half[axis] : -half[axis]);
    }
    for (uint32_t loose = take_below(input, MAX_LOOSE + 1); loose > 0; loose--) {
        take_floats(input, 1, positions[vertex_count++], 3);
        for (int k = 0; k < 3; k++)
            indices[index_count++] = take_below(input, vertex_count);
    }
    vrrig_mesh_desc desc;
    vrrig_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = vertex_count;
    desc.triangle_count = index_count / 3;
    desc.positions = positions[0];
    desc.indices = indices;
    vrrig_mesh *mesh;
    return succeeded(vrrig_mesh_create(context, &desc, &mesh, &error)) ? keep(mesh) : NULL;
}

vrrig_mesh *make_target(uint8_t choice, vrrig_rig_desc *out_desc)
{
    vrrig_rig_desc_init(out_desc, sizeof *out_desc);
    out_desc->flags = VRRIG_RIG_FORCE | (choice & (VRRIG_RIG_NO_FINGERS | VRRIG_RIG_NO_EYES));
    vrrig_mannequin_desc person;
    vrrig_mannequin_desc_init(&person, sizeof person);
    person.detail = 0;
    vrrig_mesh *mesh;
    return MUST_SUCCEED(vrrig_mannequin_create(context, &person, &mesh, NULL, NULL, &error)) ? keep(mesh) : NULL;
}

void check_weights(const vrrig_weights *weights, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton)
{
    CHECK(vrrigi_weights_check(weights, mesh, skeleton, &error) == VRRIG_OK);
    for (size_t v = 0; v < weights->vertex_count; v++) {
        float sum = 0;
        for (size_t i = v * weights->influences; i < (v + 1) * weights->influences; i++) {
            CHECK(weights->weights[i] >= 0 && weights->joints[i] < skeleton->joint_count);
            sum += weights->weights[i];
        }
        CHECK(fabsf(sum - 1) < 1e-4f);
    }
}

void check_pose(const vrrig_transform *pose, size_t count)
{
    for (const vrrig_transform *t = pose; t < pose + count; t++) {
        CHECK(f_all_finite(t->position, 3) && f_all_finite(t->scale, 3));
        CHECK(fabsf(quat_dot(quat_load(t->rotation), quat_load(t->rotation)) - 1) < 1e-3f);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    vrrig_context_desc desc;
    vrrig_context_desc_init(&desc, sizeof desc);
    desc.thread_count = 1;
    desc.memory_limit = MEMORY_LIMIT;
    vrrig_context *own;
    CHECK(vrrig_context_create(&desc, &context, &error) == VRRIG_OK);
    desc.memory_limit = 0;
    CHECK(vrrig_context_create(&desc, &own, &error) == VRRIG_OK);
    const uint64_t before = vrrig_context_memory_used(context);

    job = vrrigi_job_begin(own, &error);
    fuzz_one(&(fuzz_input){data, size});
    vrrigi_job_end(&job, VRRIG_OK);
    CHECK(vrrig_context_memory_used(context) == before);
    vrrig_context_destroy(context);
    vrrig_context_destroy(own);
    return 0;
}
