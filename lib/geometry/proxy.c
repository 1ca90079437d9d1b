// Vertices merge where edges connect them within one cell of a grid. Unlike a simplifier that goes by curvature, this
// leaves rings along a straight limb, where weights vary although the shape does not.
#include "geometry/proxy.h"

#include "geometry/each.h"
#include "geometry/sets.h"
#include "geometry/thin.h"
#include "geometry/tree.h"

// A surface crosses about this many cells for each cell's face that its area would cover.
#define CELLS_PER_FACE 1.5f

// Vertices that face opposite ways stay apart, so that a thin part keeps its two sides.
#define MIN_FACING 0.0f

// Rounds away from zero, so that a symmetric surface gets a symmetric proxy.
static uint64_t cell_key(v3 point, float cells_per_unit)
{
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float x = point.raw[axis] * cells_per_unit;
        key = key << 20 | (uint32_t)((int32_t)(x + copysignf(0.5f, x)) + (1 << 19));
    }
    return key;
}

static vrrig_result find_clusters(vrrigi_job *job, const vrrigi_surface *dense, uint32_t budget, uint32_t *clusters)
{
    float area;
    VRRIGI_TRY(vrrigi_surface_main_area(job, dense, &area));
    const float cells_per_unit = f_min(sqrtf((float)budget / (CELLS_PER_FACE * area + 1e-12f)), 1e4f);
    uint64_t *keys;
    VRRIGI_SCRATCH(job, keys, dense->vertex_count);
    for (uint32_t v = 0; v < dense->vertex_count; v++)
        keys[v] = cell_key(dense->positions[v], cells_per_unit);
    sets_init(clusters, dense->vertex_count);
    for (uint32_t v = 0; v < dense->vertex_count; v++)
        for (uint32_t k = dense->neighbours.starts[v]; k < dense->neighbours.starts[v + 1]; k++) {
            const uint32_t other = dense->neighbours.members[k];
            if (other < v && keys[other] == keys[v] && v3_dot(dense->normals[v], dense->normals[other]) >= MIN_FACING)
                sets_join(clusters, v, other);
        }
    vrrigi_scratch_free(job, keys);
    return VRRIG_OK;
}

static vrrig_result merge_clusters(vrrigi_job *job, const vrrigi_surface *dense, const uint32_t *clusters,
                                   vrrigi_surface *coarse)
{
    uint32_t *sizes;
    VRRIGI_SCRATCH(job, coarse->positions, coarse->vertex_count);
    VRRIGI_SCRATCH(job, sizes, coarse->vertex_count);
    for (uint32_t v = 0; v < dense->vertex_count; v++) {
        v3 *mean = &coarse->positions[clusters[v]];
        *mean = v3_lerp(*mean, dense->positions[v], 1 / (float)++sizes[clusters[v]]);
    }
    vrrigi_scratch_free(job, sizes);

    for (size_t t = 0; t < dense->triangle_count; t++) {
        const uint32_t *corners = dense->indices + 3 * t;
        const uint32_t merged[3] = {clusters[corners[0]], clusters[corners[1]], clusters[corners[2]]};
        if (merged[0] == merged[1] || merged[1] == merged[2] || merged[2] == merged[0])
            continue;
        VRRIGI_RESERVE(job, coarse->indices, (size_t)3 * coarse->triangle_count + 3);
        memcpy(coarse->indices + (size_t)3 * coarse->triangle_count++, merged, sizeof merged);
    }
    VRRIGI_RESERVE(job, coarse->indices, 1);
    return vrrigi_surface_connect(job, coarse);
}

typedef struct placing {
    const vrrigi_surface *dense;
    const uint32_t *clusters;
    vrrigi_groups corners; // of each coarse vertex
    vrrigi_proxy *proxy;
} placing;

// Looks only at the triangles round a vertex's own cluster, so that it cannot land on the next finger.
static void place_vertex(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const placing *p = argument;
    const vrrigi_surface *coarse = &p->proxy->surface;
    const uint32_t cluster = p->clusters[v];
    const v3 point = p->dense->positions[v];
    vrrigi_stencil *stencil = &p->proxy->stencils[v];
    *stencil = (vrrigi_stencil){{cluster, cluster, cluster}, V3_X};
    float best = v3_distance2(point, coarse->positions[cluster]);
    for (uint32_t k = p->corners.starts[cluster]; k < p->corners.starts[cluster + 1] && best > 0; k++) {
        const uint32_t t = p->corners.members[k] / 3;
        const vrrigi_triangle triangle = surface_triangle(coarse, t);
        const v3 shares = vrrigi_triangle_nearest(&triangle, point);
        const float distance2 = v3_distance2(point, triangle_point(&triangle, shares));
        if (distance2 < best) {
            best = distance2;
            memcpy(stencil->vertices, coarse->indices + (size_t)3 * t, sizeof stencil->vertices);
            stencil->shares = shares;
        }
    }
}

vrrig_result vrrigi_proxy_create(vrrigi_job *job, const vrrigi_surface *dense, uint32_t budget, vrrigi_proxy *out)
{
    *out = (vrrigi_proxy){.surface = *dense};
    if (dense->vertex_count <= budget)
        return VRRIG_OK;

    uint32_t *clusters;
    VRRIGI_SCRATCH(job, clusters, dense->vertex_count);
    VRRIGI_TRY(find_clusters(job, dense, budget, clusters));
    out->surface = (vrrigi_surface){
        .vertex_count = sets_number(clusters, dense->vertex_count), .centre = dense->centre, .size = dense->size};
    vrrigi_surface *coarse = &out->surface;
    VRRIGI_TRY(merge_clusters(job, dense, clusters, coarse));

    placing p = {.dense = dense, .clusters = clusters, .proxy = out};
    VRRIGI_SCRATCH(job, out->stencils, dense->vertex_count);
    VRRIGI_TRY(vrrigi_groups_build(job, coarse->indices, 3 * coarse->triangle_count, coarse->vertex_count, &p.corners));
    VRRIGI_TRY(vrrigi_parallel_each(job, dense->vertex_count, place_vertex, &p));
    vrrigi_groups_free(job, &p.corners);
    vrrigi_scratch_free(job, clusters);
    return VRRIG_OK;
}
