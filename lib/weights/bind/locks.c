#include "weights/bind/locks.h"

#include "geometry/laplacian.h"
#include "weights/influence/diffuse.h"

// The difference between old and new weights dies away over this length, and is dropped once it is this small.
#define BLEND_LENGTH 0.015f
#define SMALLEST_CHANGE 1e-3f

// Diffuses two stand-in joints, one fixed on the locked vertices: its weight is how far the old weights reach.
static vrrig_result find_reach(vrrigi_job *job, const vrrigi_surface *surface, const uint8_t *locked, vrrigi_mix **out)
{
    vrrigi_sparse laplacian;
    float *pulls;
    VRRIGI_TRY(vrrigi_laplacian_create(job, surface, NULL, 0, &laplacian));
    VRRIGI_SCRATCH(job, pulls, surface->vertex_count);
    VRRIGI_SCRATCH(job, *out, surface->vertex_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        pulls[v] = surface_mass(surface, v) / f_square(BLEND_LENGTH);
        (*out)[v] = (vrrigi_mix){1, {{0, 1}}};
    }
    for (uint32_t v = 0; v < surface->mesh_vertex_count; v++)
        if (locked[v]) {
            pulls[surface->welded[v]] = INFINITY;
            (*out)[surface->welded[v]] = (vrrigi_mix){1, {{1, 1}}};
        }
    return vrrigi_diffuse(job, &laplacian, pulls, 2, *out);
}

static vrrig_result lock_vertices(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_bind_desc *desc,
                                  vrrig_weights *weights)
{
    vrrigi_mix *reach;
    uint32_t *twins; // the mesh vertex whose old weights stand for all at a place: a locked one, if there is one
    VRRIGI_TRY(find_reach(job, surface, desc->locked_vertices, &reach));
    VRRIGI_SCRATCH(job, twins, surface->vertex_count);
    for (uint32_t v = 0; v < surface->mesh_vertex_count; v++)
        twins[surface->welded[v]] = v;
    for (uint32_t v = 0; v < surface->mesh_vertex_count; v++)
        if (desc->locked_vertices[v])
            twins[surface->welded[v]] = v;

    for (uint32_t v = 0; v < surface->mesh_vertex_count; v++) {
        const float share = vrrigi_mix_weight(&reach[surface->welded[v]], 1);
        vrrigi_mix old = vrrigi_mix_load(desc->previous, desc->locked_vertices[v] ? v : twins[surface->welded[v]]);
        if (share == 1) {
            vrrigi_weights_set(weights, v, old.items, old.count);
        } else if (share > SMALLEST_CHANGE) {
            const vrrigi_mix fresh = vrrigi_mix_load(weights, v);
            vrrigi_mix blend = {0};
            vrrigi_mix_add_scaled(&blend, &old, share);
            vrrigi_mix_add_scaled(&blend, &fresh, 1 - share);
            vrrigi_mix_store(&blend, weights, v);
        }
    }
    return VRRIG_OK;
}

static vrrigi_mix select_joints(const vrrig_weights *weights, uint32_t vertex, const uint8_t *locked, bool wanted)
{
    const vrrigi_mix all = vrrigi_mix_load(weights, vertex);
    vrrigi_mix some = {0};
    for (uint32_t i = 0; i < all.count; i++)
        if ((locked[all.items[i].joint] != 0) == wanted)
            some.items[some.count++] = all.items[i];
    return some;
}

// Where the new weights are all on locked joints, the old ones say who gets the rest.
static void lock_joints(const vrrig_bind_desc *desc, vrrig_weights *weights, uint32_t vertex)
{
    vrrigi_mix kept = select_joints(desc->previous, vertex, desc->locked_joints, true);
    const vrrigi_mix old_rest = select_joints(desc->previous, vertex, desc->locked_joints, false);
    vrrigi_mix rest = select_joints(weights, vertex, desc->locked_joints, false);
    vrrigi_mix_add_scaled(&rest, &old_rest, f_max(0, SMALLEST_CHANGE - vrrigi_mix_sum(&rest)));
    rest.count = u32_min(rest.count, weights->influences - kept.count);
    vrrigi_mix_normalise(&rest);
    vrrigi_mix_add_scaled(&kept, &rest, vrrigi_mix_sum(&old_rest));
    vrrigi_weights_set(weights, vertex, kept.items, kept.count);
}

vrrig_result vrrigi_locks_apply(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_bind_desc *desc,
                                vrrig_weights *weights)
{
    if (desc->locked_vertices)
        VRRIGI_TRY(lock_vertices(job, surface, desc, weights));
    for (uint32_t v = 0; v < weights->vertex_count && desc->locked_joints; v++)
        if (!desc->locked_vertices || !desc->locked_vertices[v])
            lock_joints(desc, weights, v);
    return VRRIG_OK;
}
