// A simplifier that sees only the rest shape takes the rings off a straight limb, elbow and all. So it is shown a
// sheared copy, in which each joint has moved its skin sideways and every blend has become a bend.
#include <vrrig/lod.h>

#include "core/abi.h"
#include "weights/influence/mix.h"
#include "weights/lod/guard.h"

#include <meshoptimizer.h>

// Of the distance from a joint's parent, which counts up to this part of the mesh.
#define SHEAR 0.25f
#define LONGEST_BONE 0.25f

// A result with this many times the triangles that were asked for has been held up by hard edges.
#define STUCK 1.25f

struct vrrig_lod {
    vrrigi_handle handle;
    vrrig_mesh *mesh;
    vrrig_weights *weights;
    uint32_t *sources;
    float error;
};

static const vrrig_lod_desc defaults = {.size = sizeof defaults, .ratio = 0.5f, .max_error = 0.02f};

void vrrig_lod_desc_init(vrrig_lod_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

typedef struct simplifying {
    const vrrig_mesh *mesh;
    vrrig_lod_desc desc;
    v3 *sheared;
    uint32_t *indices, index_count;
    float error;
} simplifying;

static vrrig_result shear(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_weights *weights, simplifying *s)
{
    const float longest = LONGEST_BONE * v3_largest(v3_sub(s->mesh->high, s->mesh->low));
    v3 *shifts;
    VRRIGI_SCRATCH(job, shifts, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j];
        if (parent == VRRIG_NONE)
            continue;
        // Back towards the rest shape, so that the shifts do not pile up along a chain.
        const v3 bone = v3_sub(skeleton->positions[j], skeleton->positions[parent]), side = v3_perpendicular(bone);
        const float shift = SHEAR * f_min(v3_length(bone), longest);
        shifts[j] = v3_add_scaled(shifts[parent], side, v3_dot(side, shifts[parent]) > 0 ? -shift : shift);
    }
    VRRIGI_SCRATCH(job, s->sheared, s->mesh->vertex_count);
    for (uint32_t v = 0; v < s->mesh->vertex_count; v++) {
        const vrrigi_mix mix = vrrigi_mix_load(weights, v);
        s->sheared[v] = s->mesh->positions[v];
        for (uint32_t i = 0; i < mix.count; i++)
            s->sheared[v] = v3_add_scaled(s->sheared[v], shifts[mix.items[i].joint], mix.items[i].weight);
    }
    return VRRIG_OK;
}

static uint32_t wanted_indices(const simplifying *s)
{
    return 3 * u32_max(1, (uint32_t)((double)s->desc.ratio * s->mesh->triangle_count));
}

// The shape that the simplifier is shown.
typedef struct shown {
    simplifying *s;
    const uint32_t *indices;
    const v3 *points;
    uint32_t point_count;
    uint32_t *groups; // for each vertex its point, where they are merged
} shown;

static void simplify(void *argument)
{
    const shown *shape = argument;
    simplifying *s = shape->s;
    s->index_count =
        (uint32_t)meshopt_simplify(s->indices, shape->indices, (size_t)3 * s->mesh->triangle_count, shape->points->raw,
                                   shape->point_count, sizeof(v3), wanted_indices(s), s->desc.max_error, 0, &s->error);
}

static void find_groups(void *argument)
{
    shown *shape = argument;
    const vrrig_mesh *mesh = shape->s->mesh;
    const struct meshopt_Stream streams[] = {{shape->s->sheared, sizeof(v3), sizeof(v3)},
                                             {mesh->uvs, 2 * sizeof(float), 2 * sizeof(float)}};
    shape->point_count = (uint32_t)meshopt_generateVertexRemapMulti(
        shape->groups, mesh->indices, (size_t)3 * mesh->triangle_count, mesh->vertex_count, streams, mesh->uvs ? 2 : 1);
}

static void order_triangles(void *argument)
{
    const simplifying *s = argument;
    meshopt_optimizeVertexCache(s->indices, s->indices, s->index_count, s->mesh->vertex_count);
}

// Of the vertices that were merged for a corner, the one whose normal suits the new triangle.
static uint32_t choose_vertex(const vrrig_mesh *mesh, const vrrigi_groups *merged, uint32_t group, v3 normal)
{
    uint32_t best = merged->members[merged->starts[group]];
    for (uint32_t k = merged->starts[group] + 1; k < merged->starts[group + 1] && mesh->normals; k++)
        if (v3_dot(mesh->normals[merged->members[k]], normal) > v3_dot(mesh->normals[best], normal))
            best = merged->members[k];
    return best;
}

// The simplifier cannot move a corner where three or more vertices meet, and a flat-shaded or unindexed mesh has no
// others. This merges those that differ in their normals alone.
static vrrig_result simplify_merged(vrrigi_job *job, simplifying *s)
{
    const vrrig_mesh *mesh = s->mesh;
    const size_t index_count = (size_t)3 * mesh->triangle_count;
    shown shape = {.s = s};
    uint32_t *indices;
    v3 *points;
    vrrigi_groups merged;
    VRRIGI_SCRATCH(job, shape.groups, mesh->vertex_count);
    VRRIGI_SCRATCH(job, indices, index_count);
    VRRIGI_TRY(vrrigi_meshopt_run(job, mesh, find_groups, &shape));
    VRRIGI_SCRATCH(job, points, shape.point_count);
    VRRIGI_TRY(vrrigi_groups_build(job, shape.groups, mesh->vertex_count, shape.point_count, &merged));
    meshopt_remapVertexBuffer(points, s->sheared, mesh->vertex_count, sizeof *points, shape.groups);
    meshopt_remapIndexBuffer(indices, mesh->indices, index_count, shape.groups);
    shape.indices = indices;
    shape.points = points;
    VRRIGI_TRY(vrrigi_progress(job, "simplifying", 0.6f));
    VRRIGI_TRY(vrrigi_meshopt_run(job, mesh, simplify, &shape));

    for (uint32_t *corners = s->indices; corners < s->indices + s->index_count; corners += 3) {
        v3 at[3];
        for (int k = 0; k < 3; k++)
            at[k] = mesh->positions[merged.members[merged.starts[corners[k]]]];
        const v3 normal = v3_cross(v3_sub(at[1], at[0]), v3_sub(at[2], at[0]));
        for (int k = 0; k < 3; k++)
            corners[k] = choose_vertex(mesh, &merged, corners[k], normal);
    }
    return VRRIG_OK;
}

static vrrig_result gather(vrrigi_job *job, const float **values, size_t width, const uint32_t *sources, uint32_t count)
{
    if (!*values)
        return VRRIG_OK;
    float *gathered;
    VRRIGI_SCRATCH(job, gathered, count * width);
    for (size_t v = 0; v < count; v++)
        memcpy(gathered + v * width, *values + sources[v] * width, width * sizeof *gathered);
    *values = gathered;
    return VRRIG_OK;
}

static vrrig_result make_mesh(vrrigi_job *job, simplifying *s, vrrig_lod *lod)
{
    vrrig_mesh_desc desc = vrrigi_mesh_describe(s->mesh);
    uint32_t *places;
    VRRIGI_SCRATCH(job, places, s->mesh->vertex_count);
    VRRIGI_TRY(vrrigi_meshopt_run(job, s->mesh, order_triangles, s));
    desc.vertex_count =
        (uint32_t)meshopt_optimizeVertexFetchRemap(places, s->indices, s->index_count, s->mesh->vertex_count);
    meshopt_remapIndexBuffer(s->indices, s->indices, s->index_count, places);
    desc.triangle_count = s->index_count / 3;
    desc.indices = s->indices;

    VRRIGI_OWNED(job, lod, lod->sources, desc.vertex_count);
    for (uint32_t v = 0; v < s->mesh->vertex_count; v++)
        if (places[v] != VRRIGI_NO_INDEX)
            lod->sources[places[v]] = v;
    VRRIGI_TRY(gather(job, &desc.positions, 3, lod->sources, desc.vertex_count));
    VRRIGI_TRY(gather(job, &desc.normals, 3, lod->sources, desc.vertex_count));
    VRRIGI_TRY(gather(job, &desc.tangents, 4, lod->sources, desc.vertex_count));
    VRRIGI_TRY(gather(job, &desc.uvs, 2, lod->sources, desc.vertex_count));
    VRRIGI_TRY(vrrigi_mesh_create(job, &desc, &lod->mesh));
    return vrrigi_hold(job, lod, lod->mesh);
}

static vrrig_result make_weights(vrrigi_job *job, const vrrig_weights *weights, uint32_t influences, vrrig_lod *lod)
{
    VRRIGI_TRY(vrrigi_weights_allocate(job, lod->mesh->vertex_count, weights->joint_count, influences, &lod->weights));
    for (uint32_t v = 0; v < lod->mesh->vertex_count; v++) {
        const vrrigi_mix mix = vrrigi_mix_load(weights, lod->sources[v]);
        vrrigi_mix_store(&mix, lod->weights, v);
    }
    return vrrigi_hold(job, lod, lod->weights);
}

static vrrig_result read_options(const vrrig_lod_desc *given, const vrrig_weights *weights, vrrig_lod_desc *desc,
                                 vrrig_error *error)
{
    *desc = defaults;
    VRRIGI_TRY(vrrigi_desc_read(desc, sizeof *desc, given, error));
    if (!(desc->ratio > 0 && desc->ratio <= 1))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the ratio of triangles must be above 0 and at most 1");
    if (!(desc->max_error >= 0 && desc->max_error <= 1))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the largest error must be from 0 to 1");
    desc->max_influences = desc->max_influences ? desc->max_influences : weights->influences;
    return vrrigi_influences_check(desc->max_influences, error);
}

static vrrig_result create(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                           const vrrig_weights *weights, const vrrig_lod_desc *given, vrrig_lod **out)
{
    simplifying s = {.mesh = mesh};
    VRRIGI_TRY(vrrigi_weights_check(weights, mesh, skeleton, job->error));
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(read_options(given, weights, &s.desc, job->error));
    VRRIGI_LISTEN(job, &s.desc, mesh, skeleton, weights);
    VRRIGI_TRY(vrrigi_progress(job, "simplifying", 0));
    VRRIGI_TRY(shear(job, skeleton, weights, &s));
    VRRIGI_SCRATCH(job, s.indices, (size_t)3 * mesh->triangle_count);
    VRRIGI_TRY(
        vrrigi_meshopt_run(job, mesh, simplify, &(shown){&s, mesh->indices, s.sheared, mesh->vertex_count, NULL}));
    VRRIGI_TRY(vrrigi_progress(job, "simplifying", 0.5f));
    if ((float)s.index_count > STUCK * (float)wanted_indices(&s))
        VRRIGI_TRY(simplify_merged(job, &s));
    if (!s.index_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "no triangle is left: raise the ratio or lower the error");

    vrrig_lod *lod;
    VRRIGI_TRY(vrrigi_progress(job, "ordering", 0.8f));
    VRRIGI_NEW_HANDLE(job, lod);
    lod->error = s.error;
    VRRIGI_TRY(make_mesh(job, &s, lod));
    VRRIGI_TRY(make_weights(job, weights, s.desc.max_influences, lod));
    VRRIGI_TRY(vrrigi_progress(job, "ordering", 1));
    *out = lod;
    return VRRIG_OK;
}

vrrig_result vrrig_lod_create(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                              const vrrig_weights *weights, const vrrig_lod_desc *desc, vrrig_lod **out,
                              vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, mesh, skeleton, weights, desc, out));
}

void vrrig_lod_destroy(vrrig_lod *lod)
{
    vrrigi_release(lod);
}

const vrrig_mesh *vrrig_lod_mesh(const vrrig_lod *lod)
{
    return lod ? lod->mesh : NULL;
}

const vrrig_weights *vrrig_lod_weights(const vrrig_lod *lod)
{
    return lod ? lod->weights : NULL;
}

float vrrig_lod_error(const vrrig_lod *lod)
{
    return lod ? lod->error : 0;
}

vrrig_result vrrig_lod_get_sources(const vrrig_lod *lod, uint32_t *out, uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, lod);
    return vrrigi_array_write(out, capacity, 0, lod->sources, lod->mesh->vertex_count, sizeof *out, "vertices", error);
}
