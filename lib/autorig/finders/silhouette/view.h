// The 3D silhouette of a piece of a solid: its outline from the best side, and the depth of what lies within.
#pragma once

#include "autorig/finders/silhouette/solid.h"
#include "geometry/triangulation.h"

// Some of a solid's cells: those whose tag is `tag`.
typedef struct vrrigi_piece {
    const uint32_t *cells;
    uint32_t count;
    const uint32_t *tags; // one for each cell of the solid
    uint32_t tag;
    const v3 *anchor; // where it joins the rest, or NULL
} vrrigi_piece;

// The longest stretch of the piece behind a pixel.
typedef struct vrrigi_pixel {
    float front, back; // depths; back is below front where there is none
    float core;        // the depth at which it is thickest
    bool contested;    // another stretch is nearly as long: one limb hides another here
    bool shown;
} vrrigi_pixel;

// Pixels are as wide as cells, and those on the border are empty.
typedef struct vrrigi_flat_view {
    quat turn; // from the view's axes to the solid's; depth runs along +Z
    v3 origin;
    uint32_t width, height;
    vrrigi_pixel *pixels;
} vrrigi_flat_view;

// Looks from the side that shows most, and shows only one sheet of the piece, joined up in depth. So limbs that
// overlap in the view never merge: they are left out, for a view of their own.
VRRIGI_CHECKED vrrig_result vrrigi_flat_view_create(vrrigi_job *job, const vrrigi_solid *solid,
                                                    const vrrigi_piece *piece, vrrigi_flat_view *out);

// The rings round the pixels that are shown, of which there is always at least one.
VRRIGI_CHECKED vrrig_result vrrigi_flat_view_outline(vrrigi_job *job, const vrrigi_flat_view *view,
                                                     vrrigi_outline *out);

static inline v3 view_from_solid(const vrrigi_flat_view *view, v3 point)
{
    return quat_unrotate(view->turn, v3_sub(point, view->origin));
}

static inline v3 view_to_solid(const vrrigi_flat_view *view, v3 point)
{
    return v3_add(view->origin, quat_rotate(view->turn, point));
}
