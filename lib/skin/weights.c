#include "skin/weights.h"

#include "core/abi.h"

static const vrrig_weights_desc defaults = {.size = sizeof defaults, .influences = 4};

vrrig_result vrrigi_weights_allocate(vrrigi_job *job, uint32_t vertex_count, uint32_t joint_count, uint32_t influences,
                                     vrrig_weights **out)
{
    if (vertex_count == 0 || joint_count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "the weights are empty: they have %u vertices and %u joints",
                           vertex_count, joint_count);
    if (vertex_count > VRRIG_MAX_VERTICES || joint_count > VRRIG_MAX_JOINTS)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT,
                           "the weights have %u vertices and %u joints, and the limits are %d and %d", vertex_count,
                           joint_count, VRRIG_MAX_VERTICES, VRRIG_MAX_JOINTS);
    if (influences < 1 || influences > VRRIG_MAX_INFLUENCES)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "%u influences a vertex were asked for; give 1 to %d",
                           influences, VRRIG_MAX_INFLUENCES);
    vrrig_weights *weights;
    VRRIGI_NEW_HANDLE(job, weights);
    weights->vertex_count = vertex_count;
    weights->joint_count = joint_count;
    weights->influences = influences;
    VRRIGI_OWNED(job, weights, weights->joints, (size_t)vertex_count * influences);
    VRRIGI_OWNED(job, weights, weights->weights, (size_t)vertex_count * influences);
    *out = weights;
    return VRRIG_OK;
}

// Drops what has no weight, sums repeated joints, and returns how many are left.
static uint32_t merge_repeats(vrrigi_influence *influences, uint32_t count)
{
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!(influences[i].weight > 0))
            continue;
        uint32_t same = 0;
        while (same < distinct && influences[same].joint != influences[i].joint)
            same++;
        if (same < distinct)
            influences[same].weight += influences[i].weight;
        else
            influences[distinct++] = influences[i];
    }
    return distinct;
}

static bool is_heavier(vrrigi_influence a, vrrigi_influence b)
{
    return a.weight > b.weight || (a.weight == b.weight && a.joint < b.joint);
}

bool vrrigi_weights_set(vrrig_weights *weights, uint32_t vertex, vrrigi_influence *influences, uint32_t count)
{
    count = merge_repeats(influences, count);
    const uint32_t kept = u32_min(count, weights->influences);
    double sum = 0;
    for (uint32_t k = 0; k < kept; k++) {
        for (uint32_t i = k + 1; i < count; i++) {
            if (is_heavier(influences[i], influences[k])) {
                const vrrigi_influence lighter = influences[k];
                influences[k] = influences[i];
                influences[i] = lighter;
            }
        }
        sum += influences[k].weight;
    }
    if (!(sum > 0 && isfinite(sum)))
        return false;
    // Weights that already sum to 1 keep their bits, so that writing and reading a file changes nothing.
    if (fabs(sum - 1) < 2e-7)
        sum = 1;

    const size_t first = (size_t)vertex * weights->influences;
    for (uint32_t k = 0; k < weights->influences; k++) {
        weights->joints[first + k] = k < kept ? (uint16_t)influences[k].joint : 0;
        weights->weights[first + k] = k < kept ? (float)(influences[k].weight / sum) : 0;
    }
    return true;
}

uint32_t vrrigi_weights_get(const vrrig_weights *weights, uint32_t vertex, vrrigi_influence *out)
{
    const size_t first = (size_t)vertex * weights->influences;
    uint32_t count = 0;
    for (; count < weights->influences && weights->weights[first + count] > 0; count++)
        out[count] = (vrrigi_influence){weights->joints[first + count], weights->weights[first + count]};
    return count;
}

// Puts in order what was copied from the caller.
static vrrig_result settle_vertex(vrrig_weights *weights, uint32_t vertex, vrrig_error *error)
{
    vrrigi_influence given[VRRIG_MAX_INFLUENCES];
    const size_t first = (size_t)vertex * weights->influences;
    for (uint32_t k = 0; k < weights->influences; k++) {
        given[k] = (vrrigi_influence){weights->joints[first + k], weights->weights[first + k]};
        if (!isfinite(given[k].weight) || given[k].weight < 0)
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "a weight of vertex %u is %s", vertex,
                               isfinite(given[k].weight) ? "negative" : "NaN or infinite");
        if (given[k].weight > 0 && given[k].joint >= weights->joint_count)
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "an index is out of range: vertex %u uses joint %u of %u",
                               vertex, given[k].joint, weights->joint_count);
    }
    if (!vrrigi_weights_set(weights, vertex, given, weights->influences))
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "vertex %u has no weight", vertex);
    return VRRIG_OK;
}

vrrig_result vrrigi_weights_create(vrrigi_job *job, const vrrig_weights_desc *desc, vrrig_weights **out)
{
    vrrig_weights *weights;
    VRRIGI_TRY(vrrigi_weights_allocate(job, desc->vertex_count, desc->joint_count, desc->influences, &weights));
    VRRIGI_TRY(vrrigi_array_read(weights->joints, desc->joints, desc->joint_stride, desc->vertex_count,
                                 desc->influences * sizeof *desc->joints, "joints", job->error));
    VRRIGI_TRY(vrrigi_array_read(weights->weights, desc->weights, desc->weight_stride, desc->vertex_count,
                                 desc->influences * sizeof *desc->weights, "weights", job->error));
    for (uint32_t v = 0; v < weights->vertex_count; v++)
        VRRIGI_TRY(settle_vertex(weights, v, job->error));
    *out = weights;
    return VRRIG_OK;
}

vrrig_result vrrigi_weights_check(const vrrig_weights *weights, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                  vrrig_error *error)
{
    VRRIGI_REQUIRE(error, mesh);
    VRRIGI_REQUIRE(error, skeleton);
    VRRIGI_REQUIRE(error, weights);
    return vrrigi_weights_check_counts(weights, mesh->vertex_count, skeleton->joint_count, error);
}

vrrig_result vrrigi_weights_check_counts(const vrrig_weights *weights, uint32_t vertex_count, uint32_t joint_count,
                                         vrrig_error *error)
{
    if (weights->vertex_count != vertex_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the weights are for %u vertices, and the mesh has %u",
                           weights->vertex_count, vertex_count);
    if (weights->joint_count != joint_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the weights are for %u joints, and the skeleton has %u",
                           weights->joint_count, joint_count);
    return VRRIG_OK;
}

void vrrig_weights_desc_init(vrrig_weights_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

vrrig_result vrrig_weights_create(vrrig_context *context, const vrrig_weights_desc *desc, vrrig_weights **out,
                                  vrrig_error *error)
{
    VRRIGI_REQUIRE(error, out);
    vrrig_weights_desc options = defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, vrrigi_weights_create(&job, &options, out));
}

void vrrig_weights_destroy(vrrig_weights *weights)
{
    vrrigi_release(weights);
}

vrrig_weights *vrrig_weights_retain(const vrrig_weights *weights)
{
    return vrrigi_retain(weights);
}

uint32_t vrrig_weights_vertex_count(const vrrig_weights *weights)
{
    return weights ? weights->vertex_count : 0;
}

uint32_t vrrig_weights_joint_count(const vrrig_weights *weights)
{
    return weights ? weights->joint_count : 0;
}

uint32_t vrrig_weights_influences(const vrrig_weights *weights)
{
    return weights ? weights->influences : 0;
}

vrrig_result vrrig_weights_get_joints(const vrrig_weights *weights, uint16_t *out, uint32_t capacity, uint32_t stride,
                                      vrrig_error *error)
{
    VRRIGI_REQUIRE(error, weights);
    return vrrigi_array_write(out, capacity, stride, weights->joints, weights->vertex_count,
                              weights->influences * sizeof *out, "vertices", error);
}

vrrig_result vrrig_weights_get_weights(const vrrig_weights *weights, float *out, uint32_t capacity, uint32_t stride,
                                       vrrig_error *error)
{
    VRRIGI_REQUIRE(error, weights);
    return vrrigi_array_write(out, capacity, stride, weights->weights, weights->vertex_count,
                              weights->influences * sizeof *out, "vertices", error);
}
