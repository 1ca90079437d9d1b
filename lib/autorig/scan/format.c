// The stored model: the mean rig, then each mode as its slopes, a step, and 16-bit multiples of that step.
#include "autorig/scan/model.h"
#include "skin/stored_rig.h"

static const vrrigi_stored_kind kind = {"VRBM", 1, "body model"};

// A power of two, so that a model that was read is written to the same bytes.
static float step_of(const vrrig_body *body, uint32_t mode)
{
    float largest = 1e-9f;
    for (size_t i = 0; i < (size_t)3 * body->point_count; i++)
        largest = f_max(largest, fabsf(body->modes[i * body->mode_count + mode]));
    return ldexpf(1, ilogbf(largest * 1.0001f) - 14);
}

static void put_body(vrrigi_writer *writer, const void *thing)
{
    const vrrig_body *body = thing;
    vrrigi_put_mesh(writer, body->mesh);
    vrrigi_put_skeleton(writer, body->skeleton);
    vrrigi_put_weights(writer, body->weights);
    vrrigi_put_u32(writer, body->component_count);
    for (uint32_t mode = 0; mode < body->component_count + VRRIGI_REGION_MODES; mode++) {
        const float step = step_of(body, mode);
        vrrigi_put_array(writer, body->slopes + (size_t)mode * VRRIG_MEASURE_COUNT, VRRIG_MEASURE_COUNT, 4);
        vrrigi_put_array(writer, &step, 1, 4);
        for (size_t i = 0; i < (size_t)3 * body->point_count; i++)
            vrrigi_put_array(writer, &(int16_t){(int16_t)lrintf(body->modes[i * body->mode_count + mode] / step)}, 1,
                             2);
    }
}

vrrig_result vrrig_body_encode(const vrrig_body *body, void *buffer, uint64_t capacity, uint64_t *out_size,
                               vrrig_error *error)
{
    VRRIGI_REQUIRE(error, body);
    return vrrigi_stored_encode(&kind, put_body, body, buffer, capacity, out_size, error);
}

static vrrig_result get_modes(vrrigi_job *job, vrrigi_reader *reader, const vrrig_body *body)
{
    const size_t count = (size_t)3 * body->point_count;
    int16_t *multiples;
    VRRIGI_SCRATCH(job, multiples, count);
    for (uint32_t mode = 0; mode < body->component_count + VRRIGI_REGION_MODES; mode++) {
        float step;
        vrrigi_get_floats(reader, body->slopes + (size_t)mode * VRRIG_MEASURE_COUNT, VRRIG_MEASURE_COUNT);
        vrrigi_get_floats(reader, &step, 1);
        vrrigi_get_array(reader, multiples, count, sizeof *multiples);
        for (size_t i = 0; i < count; i++)
            body->modes[i * body->mode_count + mode] = step * (float)multiples[i];
    }
    return vrrigi_stored_check(reader, vrrigi_body_is_tame(body));
}

static vrrig_result get_body(vrrigi_job *job, const void *data, uint64_t size, vrrig_body **out)
{
    vrrigi_reader reader;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_body *body;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_stored_open(&kind, data, size, &reader, job->error));
    VRRIGI_TRY(vrrigi_get_mesh(job, &reader, &mesh));
    VRRIGI_TRY(vrrigi_get_skeleton(job, &reader, &skeleton));
    VRRIGI_TRY(vrrigi_get_weights(job, &reader, mesh->vertex_count, skeleton->joint_count, &weights));
    const uint64_t mode_size = 3 * sizeof(int16_t) * (mesh->vertex_count + skeleton->joint_count);
    const uint32_t count = vrrigi_get_count(&reader, mode_size);
    VRRIGI_TRY(
        vrrigi_stored_check(&reader, count <= VRRIG_MAX_BODY_COMPONENTS && VRRIGI_REGION_MODES * mode_size < size));
    VRRIGI_TRY(vrrigi_stored_blame(&reader, vrrigi_body_allocate(job, mesh, skeleton, weights, count, &body)));
    VRRIGI_TRY(get_modes(job, &reader, body));
    VRRIGI_TRY(vrrigi_stored_close(&reader));
    *out = body;
    return VRRIG_OK;
}

vrrig_result vrrig_body_decode(vrrig_context *context, const void *data, uint64_t size, vrrig_body **out,
                               vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, get_body(&job, data, size, out));
}
