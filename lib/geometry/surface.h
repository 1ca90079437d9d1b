// The working copy of a mesh: welded, centred, scaled to a longest side of 1, and wound outwards.
#pragma once

#include "geometry/groups.h"
#include "mesh/mesh.h"

#define VRRIGI_NO_INDEX UINT32_MAX

// Half-edge h runs from indices[h] to indices[half_edge_next(h)], in triangle h / 3.
typedef struct vrrigi_surface {
    uint32_t vertex_count, triangle_count, piece_count;
    v3 *positions;
    v3 *normals;              // of unit length, or zero where the triangles have no area
    float *areas;             // a third of each triangle at the vertex
    uint32_t *indices;        // no triangle repeats a vertex or another triangle; there may be none left
    uint32_t *twins;          // the opposite half-edge; VRRIGI_NO_INDEX unless just two triangles meet there
    vrrigi_groups neighbours; // of each vertex
    uint32_t *pieces;         // the connected piece of each vertex; one that no triangle uses is a piece
    v3 low, high;
    float area;

    uint32_t mesh_vertex_count;
    uint32_t *welded; // the vertex that each of the mesh's became
    v3 centre;        // in model space, like the longest side
    float size;
} vrrigi_surface;

// A vertex that no triangle uses is brought within the triangles' box. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_surface_create(vrrigi_job *job, const vrrig_mesh *mesh, vrrigi_surface *out);

// Given the two counts, the positions and the indices, drops repeated triangles and derives the rest, down to `area`.
VRRIGI_CHECKED vrrig_result vrrigi_surface_connect(vrrigi_job *job, vrrigi_surface *surface);

// Derives the normals, the areas and the bounds again, after the positions have changed.
void vrrigi_surface_update(vrrigi_surface *surface);

static inline v3 surface_from_model(const vrrigi_surface *surface, v3 point)
{
    return v3_scale(v3_sub(point, surface->centre), 1 / surface->size);
}

static inline v3 surface_to_model(const vrrigi_surface *surface, v3 point)
{
    return v3_add_scaled(surface->centre, point, surface->size);
}

static inline uint32_t half_edge_next(uint32_t half_edge)
{
    return half_edge % 3 == 2 ? half_edge - 2 : half_edge + 1;
}

static inline v3 surface_corner(const vrrigi_surface *surface, uint32_t triangle, uint32_t corner)
{
    return surface->positions[surface->indices[3 * triangle + corner]];
}

// The triangle's normal, as long as its area.
static inline v3 surface_area_normal(const vrrigi_surface *surface, uint32_t triangle)
{
    const v3 a = surface_corner(surface, triangle, 0);
    const v3 b = surface_corner(surface, triangle, 1), c = surface_corner(surface, triangle, 2);
    return v3_scale(v3_cross(v3_sub(b, a), v3_sub(c, a)), 0.5f);
}

static inline v3 surface_centroid(const vrrigi_surface *surface, uint32_t triangle)
{
    const v3 two = v3_add(surface_corner(surface, triangle, 0), surface_corner(surface, triangle, 1));
    return v3_scale(v3_add(two, surface_corner(surface, triangle, 2)), 1.0f / 3);
}

static inline uint32_t surface_triangle_piece(const vrrigi_surface *surface, uint32_t triangle)
{
    return surface->pieces[surface->indices[(size_t)3 * triangle]];
}

// A vertex's area where it weighs something: never quite 0, even where it has no triangle.
static inline float surface_mass(const vrrigi_surface *surface, uint32_t vertex)
{
    return f_max(surface->areas[vertex], 1e-10f);
}
