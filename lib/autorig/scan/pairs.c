#include "autorig/scan/pairs.h"

#include "geometry/each.h"

// Of the surface's size: where a ray starts, clear of the noise round its own vertex.
#define RAY_START 2e-3f

static bool is_shut_in(const vrrigi_sampled *side, uint32_t v)
{
    const v3 normal = v3_unit_or(side->surface.normals[v], V3_Y), aside = v3_perpendicular(normal);
    const v3 start = v3_add_scaled(side->surface.positions[v], normal, RAY_START);
    for (int ray = 0; ray < 7; ray++) {
        const v3 lean = quat_rotate(quat_about(normal, (float)ray * VRRIGI_PI / 3), aside);
        vrrigi_hit hit;
        if (!vrrigi_tree_raycast(&side->tree, start, v3_unit(v3_add_scaled(normal, lean, ray ? 1.5f : 0)), 0.1f, NULL,
                                 &hit))
            return false;
    }
    return true;
}

vrrig_result vrrigi_samples_pick(vrrigi_job *job, vrrigi_sampled *side, const float *masses, uint32_t most)
{
    const vrrigi_surface *surface = &side->surface;
    double total = 0, passed = 0, area = 0;
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        total += masses[v];
    VRRIGI_SCRATCH(job, side->vertices, most);
    VRRIGI_SCRATCH(job, side->shares, most);
    side->count = 0;
    for (uint32_t v = 0, marks = 0; v < surface->vertex_count && total > 0; v++) {
        const uint32_t before = marks;
        passed += masses[v];
        marks = u32_min((uint32_t)(passed / total * most + 0.5), most);
        if (marks == before || is_shut_in(side, v))
            continue;
        side->vertices[side->count] = v;
        area += side->shares[side->count++] = (float)(marks - before) * surface_mass(surface, v) / masses[v];
    }
    for (uint32_t i = 0; i < side->count; i++)
        side->shares[i] /= (float)area;
    return VRRIG_OK;
}

typedef struct pairing {
    const vrrigi_sampled *model, *scan;
    float reach, facing;
    vrrigi_pair *out;
} pairing;

typedef struct facing_test {
    const vrrigi_surface *surface;
    v3 normal;
    float least;
} facing_test;

static bool faces_alike(const void *user, uint32_t triangle)
{
    const facing_test *test = user;
    return v3_dot(test->normal, test->surface->normals[test->surface->indices[(size_t)3 * triangle]]) > test->least;
}

// Whether a hit is on an open edge, or on a corner that has one.
static bool is_on_rim(const vrrigi_surface *surface, const vrrigi_hit *hit)
{
    for (uint32_t corner = 0; corner < 3; corner++) {
        const uint32_t first = 3 * hit->triangle + corner;
        if (hit->shares.raw[corner] < 1e-5f && surface->twins[half_edge_next(first)] == VRRIGI_NO_INDEX)
            return true;
        for (uint32_t h = first; hit->shares.raw[corner] > 0.9999f;) {
            if (surface->twins[h] == VRRIGI_NO_INDEX)
                return true;
            if ((h = half_edge_next(surface->twins[h])) == first)
                break;
        }
    }
    return false;
}

static void find_pair(void *argument, uint32_t index, uint32_t worker)
{
    (void)worker;
    const pairing *p = argument;
    const bool from_model = index < p->model->count;
    const vrrigi_sampled *from = from_model ? p->model : p->scan, *to = from_model ? p->scan : p->model;
    const uint32_t sample = from_model ? index : index - p->model->count, v = from->vertices[sample];
    const v3 point = from->surface.positions[v];
    const facing_test test = {&to->surface, from->surface.normals[v], p->facing};
    vrrigi_pair *pair = &p->out[index];
    vrrigi_hit hit;
    *pair = (vrrigi_pair){.distance = INFINITY, .share = from->shares[sample]};
    if (!vrrigi_tree_nearest(&to->tree, point, p->reach, &(vrrigi_filter){faces_alike, &test}, &hit))
        return;
    const v3 partner = hit_mix(&to->surface, &hit, to->surface.positions);
    const uint32_t corner = hit.shares.x == v3_largest(hit.shares) ? 0 : hit.shares.y > hit.shares.z ? 1 : 2;
    pair->vertex = from_model ? v : to->surface.indices[3 * hit.triangle + corner];
    pair->normal = from_model ? test.normal : v3_unit(hit_mix(&to->surface, &hit, to->surface.normals));
    pair->gap = v3_dot(pair->normal, from_model ? v3_sub(partner, point) : v3_sub(point, partner));
    pair->distance = hit.distance;
    if (is_on_rim(&to->surface, &hit))
        pair->share = 0;
}

vrrig_result vrrigi_pairs_find(vrrigi_job *job, const vrrigi_sampled *model, const vrrigi_sampled *scan, float reach,
                               float facing, vrrigi_pair *out)
{
    return vrrigi_parallel_each(job, model->count + scan->count, find_pair,
                                &(pairing){model, scan, reach, facing, out});
}
