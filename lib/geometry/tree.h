// A bounding-box tree over a surface's triangles, for rays and nearest points. Threads may query it at once.
#pragma once

#include "geometry/surface.h"
#include "geometry/triangle.h"

// 30 bits of Morton code, then halving.
#define VRRIGI_TREE_DEPTH 64

typedef struct vrrigi_tree_node {
    v3 low;
    uint32_t first; // a leaf's first triangle, else the first of two adjacent children, which follow their parent
    v3 high;
    uint32_t count; // of a leaf's triangles; 0 for any other node
} vrrigi_tree_node;

typedef struct vrrigi_tree {
    uint32_t node_count; // 0 if there are no triangles
    vrrigi_tree_node *nodes;
    vrrigi_triangle *triangles; // in the order of the leaves
    uint32_t *sources;          // the surface's number for each of them
    // Somewhere, hundreds of triangles cross, and no boxes can part them. A query of such a tree looks only at the
    // likeliest few, and may miss a nearer one.
    bool is_tangled;
} vrrigi_tree;

typedef struct vrrigi_hit {
    uint32_t triangle;
    v3 shares; // of its three corners
    float distance;
    bool from_behind; // the query's origin is on the inner side of the triangle
} vrrigi_hit;

// Makes a query pass over the triangles for which `accepts` is false.
typedef struct vrrigi_filter {
    bool (*accepts)(const void *user, uint32_t triangle);
    const void *user;
} vrrigi_filter;

// Takes every triangle that the filter accepts. Here and below it may be NULL. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_tree_create(vrrigi_job *job, const vrrigi_surface *surface,
                                               const vrrigi_filter *filter, vrrigi_tree *out);

// Takes the listed triangles.
VRRIGI_CHECKED vrrig_result vrrigi_tree_create_of(vrrigi_job *job, const vrrigi_surface *surface,
                                                  const uint32_t *triangles, uint32_t count, vrrigi_tree *out);

// Finds the first triangle, met from either side, within `reach` along a unit direction.
bool vrrigi_tree_raycast(const vrrigi_tree *tree, v3 origin, v3 direction, float reach, const vrrigi_filter *filter,
                         vrrigi_hit *hit);

// Finds the nearest point of any triangle within `reach`, which may be INFINITY.
bool vrrigi_tree_nearest(const vrrigi_tree *tree, v3 point, float reach, const vrrigi_filter *filter, vrrigi_hit *hit);

// Mixes a quantity that has a value at each vertex, such as the positions or the normals.
static inline v3 hit_mix(const vrrigi_surface *surface, const vrrigi_hit *hit, const v3 *values)
{
    const uint32_t *corners = surface->indices + (size_t)3 * hit->triangle;
    return triangle_point(&(vrrigi_triangle){values[corners[0]], values[corners[1]], values[corners[2]]}, hit->shares);
}

static inline vrrigi_triangle surface_triangle(const vrrigi_surface *surface, uint32_t t)
{
    return (vrrigi_triangle){surface_corner(surface, t, 0), surface_corner(surface, t, 1),
                             surface_corner(surface, t, 2)};
}
