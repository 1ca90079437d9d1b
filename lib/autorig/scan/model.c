#include "autorig/scan/model.h"

vrrig_result vrrigi_body_allocate(vrrigi_job *job, vrrig_mesh *mesh, vrrig_skeleton *skeleton, vrrig_weights *weights,
                                  uint32_t component_count, vrrig_body **out)
{
    vrrig_body *body;
    VRRIGI_TRY(vrrig_skeleton_check_humanoid(skeleton, job->error));
    VRRIGI_NEW_HANDLE(job, body);
    VRRIGI_TRY(vrrigi_hold(job, body, body->mesh = mesh));
    VRRIGI_TRY(vrrigi_hold(job, body, body->skeleton = skeleton));
    VRRIGI_TRY(vrrigi_hold(job, body, body->weights = weights));
    VRRIGI_OWNED(job, body, body->bones, skeleton->joint_count);
    vrrigi_joint_bones(skeleton, body->bones);
    body->point_count = mesh->vertex_count + skeleton->joint_count;
    body->component_count = component_count;
    body->mode_count = body_mode_count(component_count);
    VRRIGI_OWNED(job, body, body->modes, (size_t)3 * body->point_count * body->mode_count);
    VRRIGI_OWNED(job, body, body->slopes, (size_t)body->mode_count * VRRIG_MEASURE_COUNT);
    *out = body;
    return VRRIG_OK;
}

static bool all_tame(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(values[i]) < 100))
            return false;
    return true;
}

bool vrrigi_body_is_tame(const vrrig_body *body)
{
    return all_tame(body->mesh->positions->raw, (size_t)3 * body->mesh->vertex_count) &&
           all_tame(body->skeleton->positions->raw, (size_t)3 * body->skeleton->joint_count) &&
           all_tame(body->modes, (size_t)3 * body->point_count * body->mode_count) &&
           all_tame(body->slopes, (size_t)body->mode_count * VRRIG_MEASURE_COUNT);
}

v3 vrrigi_body_point(const vrrig_body *body, const float *shape, uint32_t point)
{
    const uint32_t vertex_count = body->mesh->vertex_count;
    v3 place = point < vertex_count ? body->mesh->positions[point] : body->skeleton->positions[point - vertex_count];
    for (int axis = 0; axis < 3; axis++) {
        const float *modes = body_modes(body, point, axis);
        float sums[VRRIGI_MODE_LANES] = {0};
        for (size_t k = 0; k < body->mode_count; k += VRRIGI_MODE_LANES)
            for (size_t lane = 0; lane < VRRIGI_MODE_LANES; lane++)
                sums[lane] += modes[k + lane] * shape[k + lane];
        for (size_t lane = 0; lane < VRRIGI_MODE_LANES; lane++)
            place.raw[axis] += sums[lane];
    }
    return place;
}

vrrig_result vrrigi_body_surface(vrrigi_job *job, const vrrig_body *body, vrrigi_surface *out)
{
    const vrrig_mesh *mesh = body->mesh;
    *out = (vrrigi_surface){.vertex_count = mesh->vertex_count, .triangle_count = mesh->triangle_count, .size = 1};
    VRRIGI_SCRATCH(job, out->positions, mesh->vertex_count);
    VRRIGI_SCRATCH(job, out->indices, (size_t)3 * mesh->triangle_count);
    memcpy(out->positions, mesh->positions, mesh->vertex_count * sizeof *out->positions);
    memcpy(out->indices, mesh->indices, (size_t)3 * mesh->triangle_count * sizeof *out->indices);
    return vrrigi_surface_connect(job, out);
}

void vrrig_body_destroy(vrrig_body *body)
{
    vrrigi_release(body);
}

uint32_t vrrig_body_component_count(const vrrig_body *body)
{
    return body ? body->component_count : 0;
}
