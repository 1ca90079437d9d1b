// A surface prepared for embedding, and the views of it in which a character stands upright.
#pragma once

#include "autorig/finders/solid/graph.h"
#include "geometry/surface.h"

typedef struct vrrigi_box {
    v3 low, high;
} vrrigi_box;

// In the surface's space. The solid takes in every cell that the surface touches, so it is a little the larger.
typedef struct vrrigi_shape {
    const vrrigi_surface *surface;
    vrrigi_box *pieces;
    vrrigi_distance field;
    vrrigi_graph graph;
    uint32_t sample_count;
    v3 *samples; // spread evenly through the solid
    v3 centroid;
} vrrigi_shape;

// +Y up from the floor, +Z forward, and x = 0 in the middle of the body. A mirrored view shows the right side at +X.
typedef struct vrrigi_view {
    const vrrigi_shape *shape;
    v3 origin, axes[3];
} vrrigi_view;

VRRIGI_CHECKED vrrig_result vrrigi_shape_create(vrrigi_job *job, const vrrigi_surface *surface, vrrigi_shape **out);

// Whether a vertex belongs to a piece so small that it may be a scanner's noise.
bool vrrigi_shape_is_speck(const vrrigi_shape *shape, uint32_t vertex);

// `turn` takes the view's axes to the shape's; `middle` is any point at x = 0.
vrrigi_view vrrigi_view_make(const vrrigi_shape *shape, quat turn, v3 middle);

// The box of each of the surface's pieces, in the view's space and the job's scratch.
VRRIGI_CHECKED vrrig_result vrrigi_view_pieces(vrrigi_job *job, const vrrigi_view *view, vrrigi_box **out);

static inline vrrigi_view vrrigi_view_mirrored(vrrigi_view view)
{
    view.axes[0] = v3_negate(view.axes[0]);
    return view;
}

static inline v3 vrrigi_view_to_shape(const vrrigi_view *view, v3 point)
{
    const v3 across = v3_add_scaled(view->origin, view->axes[0], point.x);
    return v3_add_scaled(v3_add_scaled(across, view->axes[1], point.y), view->axes[2], point.z);
}

static inline v3 vrrigi_view_from_shape(const vrrigi_view *view, v3 point)
{
    const v3 offset = v3_sub(point, view->origin);
    return v3_make(v3_dot(offset, view->axes[0]), v3_dot(offset, view->axes[1]), v3_dot(offset, view->axes[2]));
}

static inline v3 vrrigi_view_sphere(const vrrigi_view *view, uint32_t sphere)
{
    return vrrigi_view_from_shape(view, view->shape->graph.centres[sphere]);
}

static inline float vrrigi_view_depth(const vrrigi_view *view, v3 point)
{
    return vrrigi_distance_at(&view->shape->field, vrrigi_view_to_shape(view, point));
}
