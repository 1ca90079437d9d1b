#include "geometry/surface.h"

#include "geometry/orient.h"
#include "geometry/sets.h"
#include "geometry/weld.h"

#include <float.h>

// Of the longest side.
#define WELD_TOLERANCE 1e-5f

// What is known of the edge from the vertex in hand to another.
typedef struct edge_visit {
    uint32_t from; // that vertex plus one; anything else means no visit yet
    uint32_t half_edge, count;
} edge_visit;

static void visit_edge(vrrigi_surface *surface, uint32_t from, uint32_t half_edge, edge_visit *visit)
{
    uint32_t *twins = surface->twins;
    if (visit->from != from + 1) {
        *visit = (edge_visit){from + 1, half_edge, 1};
    } else if (++visit->count == 2) {
        twins[half_edge] = visit->half_edge;
        twins[visit->half_edge] = half_edge;
    } else if (visit->count == 3) {
        twins[twins[visit->half_edge]] = VRRIGI_NO_INDEX;
        twins[visit->half_edge] = VRRIGI_NO_INDEX;
    }
}

// Pairs half-edges whichever way they run, and lists the two ends of every edge once, by rising first end.
static vrrig_result find_edges(vrrigi_job *job, vrrigi_surface *surface, uint32_t *ends, uint32_t *end_count)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    const uint32_t *indices = surface->indices, half_edge_count = 3 * surface->triangle_count;
    edge_visit *visits;
    vrrigi_groups by_lower_end;
    for (uint32_t h = 0; h < half_edge_count; h++) {
        ends[h] = u32_min(indices[h], indices[half_edge_next(h)]);
        surface->twins[h] = VRRIGI_NO_INDEX;
    }
    VRRIGI_TRY(vrrigi_groups_build(job, ends, half_edge_count, surface->vertex_count, &by_lower_end));
    VRRIGI_SCRATCH(job, visits, surface->vertex_count);

    *end_count = 0;
    for (uint32_t from = 0; from < surface->vertex_count; from++)
        for (uint32_t i = by_lower_end.starts[from]; i < by_lower_end.starts[from + 1]; i++) {
            const uint32_t h = by_lower_end.members[i], to = u32_max(indices[h], indices[half_edge_next(h)]);
            visit_edge(surface, from, h, &visits[to]);
            if (visits[to].count == 1) {
                ends[(*end_count)++] = from;
                ends[(*end_count)++] = to;
            }
        }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

static vrrig_result link_vertices(vrrigi_job *job, vrrigi_surface *surface)
{
    uint32_t *ends, end_count;
    VRRIGI_SCRATCH(job, surface->twins, (size_t)3 * surface->triangle_count);
    VRRIGI_SCRATCH(job, surface->pieces, surface->vertex_count);
    VRRIGI_SCRATCH(job, ends, (size_t)6 * surface->triangle_count);
    VRRIGI_TRY(find_edges(job, surface, ends, &end_count));

    VRRIGI_TRY(vrrigi_groups_build(job, ends, end_count, surface->vertex_count, &surface->neighbours));
    for (uint32_t i = 0; i < end_count; i++)
        surface->neighbours.members[i] = ends[surface->neighbours.members[i] ^ 1];

    sets_init(surface->pieces, surface->vertex_count);
    for (uint32_t i = 0; i < end_count; i += 2)
        sets_join(surface->pieces, ends[i], ends[i + 1]);
    surface->piece_count = sets_number(surface->pieces, surface->vertex_count);
    vrrigi_scratch_free(job, ends);
    return VRRIG_OK;
}

void vrrigi_surface_update(vrrigi_surface *surface)
{
    memset(surface->normals, 0, surface->vertex_count * sizeof *surface->normals);
    memset(surface->areas, 0, surface->vertex_count * sizeof *surface->areas);
    double total = 0;
    for (uint32_t t = 0; t < surface->triangle_count; t++) {
        const v3 normal = surface_area_normal(surface, t);
        const float area = v3_length(normal);
        for (uint32_t h = 3 * t; h < 3 * t + 3; h++) {
            const uint32_t v = surface->indices[h];
            surface->normals[v] = v3_add(surface->normals[v], normal);
            surface->areas[v] += area / 3;
        }
        total += area;
    }
    surface->area = (float)total;

    surface->low = surface->high = surface->positions[0];
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        surface->normals[v] = v3_unit(surface->normals[v]);
        surface->low = v3_min(surface->low, surface->positions[v]);
        surface->high = v3_max(surface->high, surface->positions[v]);
    }
}

vrrig_result vrrigi_surface_connect(vrrigi_job *job, vrrigi_surface *surface)
{
    VRRIGI_TRY(vrrigi_weld_triangles(job, surface->indices, &surface->triangle_count));
    VRRIGI_TRY(link_vertices(job, surface));
    VRRIGI_TRY(vrrigi_surface_orient(job, surface));
    VRRIGI_TRY(vrrigi_progress_pause_after(job, surface->triangle_count));
    VRRIGI_SCRATCH(job, surface->normals, surface->vertex_count);
    VRRIGI_SCRATCH(job, surface->areas, surface->vertex_count);
    vrrigi_surface_update(surface);
    return VRRIG_OK;
}

vrrig_result vrrigi_surface_create(vrrigi_job *job, const vrrig_mesh *mesh, vrrigi_surface *out)
{
    const v3 extent = v3_sub(mesh->high, mesh->low);
    const float size = v3_largest(extent);
    if (!isfinite(size))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the mesh is wider than a float can measure");
    *out = (vrrigi_surface){.vertex_count = mesh->vertex_count,
                            .triangle_count = mesh->triangle_count,
                            .mesh_vertex_count = mesh->vertex_count,
                            .centre = v3_add_scaled(mesh->low, extent, 0.5f),
                            .size = size >= FLT_MIN ? size : 1};
    VRRIGI_SCRATCH(job, out->positions, mesh->vertex_count);
    VRRIGI_SCRATCH(job, out->welded, mesh->vertex_count);
    VRRIGI_SCRATCH(job, out->indices, (size_t)3 * mesh->triangle_count);

    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        out->positions[v] = surface_from_model(out, v3_min(v3_max(mesh->positions[v], mesh->low), mesh->high));
    VRRIGI_TRY(vrrigi_weld_points(job, out->positions, &out->vertex_count, WELD_TOLERANCE, out->welded));
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        out->indices[i] = out->welded[mesh->indices[i]];
    return vrrigi_surface_connect(job, out);
}
