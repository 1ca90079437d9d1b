#include <vrrig/paint.h>

#include "core/abi.h"
#include "geometry/each.h"
#include "weights/influence/field.h"

// As parts of the longest side: how far a joint and a vertex may be from their twins' mirror images, and how far
// from the mirror the two sides blend.
#define JOINT_REACH 0.05f
#define VERTEX_REACH 0.02f
#define SEAM_WIDTH 0.01f

// Settles ties between joints at one place, for the same joint and for one that deforms alike.
#define PREFERENCE 1e-4f

static const vrrig_mirror_desc defaults = {.size = sizeof defaults, .normal = {1, 0, 0}, .share = 1};

void vrrig_mirror_desc_init(vrrig_mirror_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

typedef struct mirror {
    v3 point, normal; // in the surface's units
    float share;
    vrrigi_surface surface;
    vrrigi_tree tree;
    vrrigi_mix *field;
    uint32_t *images; // the joint that takes each one's weight on the other side
    vrrig_weights *weights;
} mirror;

static float height_over(const mirror *m, v3 point)
{
    return v3_dot(v3_sub(point, m->point), m->normal);
}

static v3 reflect(const mirror *m, v3 point)
{
    return v3_add_scaled(point, m->normal, -2 * height_over(m, point));
}

typedef struct place {
    v3 joint, subtree; // the latter is the mean of the joint and all below it
    float count;
} place;

static vrrig_result find_places(vrrigi_job *job, const mirror *m, const vrrig_skeleton *skeleton, place **out)
{
    VRRIGI_SCRATCH(job, *out, skeleton->joint_count);
    for (uint32_t j = skeleton->joint_count; j-- > 0;) {
        place *own = &(*out)[j];
        own->joint = surface_from_model(&m->surface, skeleton->positions[j]);
        own->subtree = v3_lerp(own->subtree, own->joint, 1 / ++own->count);
        if (skeleton->parents[j] != VRRIG_NONE) {
            place *parent = &(*out)[skeleton->parents[j]];
            parent->count += own->count;
            parent->subtree = v3_lerp(parent->subtree, own->subtree, own->count / parent->count);
        }
    }
    return VRRIG_OK;
}

// A joint's twin is among the children of its parent's twin. One that has none, such as a holster's, hands its weight
// to that parent's twin.
static vrrig_result pair_joints(vrrigi_job *job, mirror *m, const vrrig_skeleton *skeleton)
{
    place *places;
    VRRIGI_TRY(find_places(job, m, skeleton, &places));
    VRRIGI_SCRATCH(job, m->images, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const int32_t parent = skeleton->parents[j],
                      other_parent = parent == VRRIG_NONE ? parent : (int32_t)m->images[parent];
        const v3 joint = reflect(m, places[j].joint), subtree = reflect(m, places[j].subtree);
        float best = INFINITY;
        m->images[j] = other_parent == VRRIG_NONE ? j : (uint32_t)other_parent;
        for (uint32_t k = 0; k < skeleton->joint_count; k++) {
            if (skeleton->parents[k] != other_parent || v3_distance(joint, places[k].joint) > JOINT_REACH)
                continue;
            const float cost = v3_distance(joint, places[k].joint) + v3_distance(subtree, places[k].subtree) +
                               PREFERENCE * (float)((k != j) + (skeleton->deforms[k] != skeleton->deforms[j]));
            if (cost < best) {
                best = cost;
                m->images[j] = k;
            }
        }
    }
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        if (!skeleton->deforms[m->images[j]])
            m->images[j] = j;
    return VRRIG_OK;
}

static void mirror_vertex(void *argument, uint32_t vertex, uint32_t worker)
{
    (void)worker;
    const mirror *m = argument;
    const v3 point = m->surface.positions[m->surface.welded[vertex]];
    const float own_share = f_lerp(1 - m->share, m->share, f_ramp(height_over(m, point), -SEAM_WIDTH, SEAM_WIDTH));
    vrrigi_hit hit;
    if (own_share == 1 || !vrrigi_tree_nearest(&m->tree, reflect(m, point), VERTEX_REACH, NULL, &hit))
        return;
    const vrrigi_mix own = vrrigi_mix_load(m->weights, vertex), other = vrrigi_mix_at(m->field, &m->surface, &hit);
    vrrigi_mix mix = {0};
    vrrigi_mix_add_scaled(&mix, &own, own_share);
    for (uint32_t i = 0; i < other.count; i++)
        vrrigi_mix_add(&mix, m->images[other.items[i].joint], other.items[i].weight * (1 - own_share));
    vrrigi_mix_store(&mix, m->weights, vertex);
}

static vrrig_result mirror_weights(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                   const vrrig_weights *weights, const vrrig_mirror_desc *given, vrrig_weights **out)
{
    vrrig_mirror_desc desc = defaults;
    VRRIGI_TRY(vrrigi_weights_check(weights, mesh, skeleton, job->error));
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    mirror m = {.normal = v3_unit(v3_load(desc.normal)), .share = desc.share};
    if (!f_all_finite(desc.point, 3) || !(v3_length2(m.normal) > 0))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT,
                           "the mirror needs a finite point and a normal with a length");
    if (!(desc.share >= 0.5f && desc.share <= 1))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the copied side's share must be from 0.5 to 1");

    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &m.surface));
    m.point = surface_from_model(&m.surface, v3_load(desc.point));
    if (!(fabsf(height_over(&m, V3_ZERO)) < v3_length(m.surface.high)))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the mirror does not pass through the mesh");
    VRRIGI_TRY(vrrigi_tree_create(job, &m.surface, NULL, &m.tree));
    VRRIGI_TRY(vrrigi_field_load(job, &m.surface, weights, &m.field));
    VRRIGI_TRY(pair_joints(job, &m, skeleton));
    VRRIGI_TRY(vrrigi_weights_copy(job, weights, &m.weights));
    VRRIGI_TRY(vrrigi_parallel_each(job, mesh->vertex_count, mirror_vertex, &m));
    *out = m.weights;
    return VRRIG_OK;
}

vrrig_result vrrig_weights_mirror(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                  const vrrig_weights *weights, const vrrig_mirror_desc *desc, vrrig_weights **out,
                                  vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, mirror_weights(&job, mesh, skeleton, weights, desc, out));
}
