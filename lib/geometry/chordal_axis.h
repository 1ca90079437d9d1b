// The chordal axis of a flat outline (Prasad 1997): the midpoints of the inner edges of its triangulation, joined.
#pragma once

#include "geometry/triangulation.h"

typedef enum vrrigi_chordal_kind {
    VRRIGI_CHORDAL_CHORD,    // the middle of an inner edge; two of these cross a sleeve triangle
    VRRIGI_CHORDAL_JUNCTION, // the centre of a triangle with three inner edges, or of the root's
    VRRIGI_CHORDAL_TIP,      // the free corner of a terminal triangle
    VRRIGI_CHORDAL_CUT       // the narrowest chord of a loop round a hole, where the axis stops
} vrrigi_chordal_kind;

typedef struct vrrigi_chordal_node {
    v3 position; // z is interpolated from the outline's; all lengths ignore it
    float radius;
    int32_t parent; // an earlier node; VRRIG_NONE for the first
    vrrigi_chordal_kind kind;
    uint32_t left, right; // the outline points that a chord joins, seen from its parent
} vrrigi_chordal_node;

typedef struct vrrigi_chordal_axis {
    uint32_t count;
    vrrigi_chordal_node *nodes;
} vrrigi_chordal_axis;

// A tree rooted in the triangle nearest to `anchor`, or in the widest if that is NULL. Where the outline encloses
// several regions, it spans only the root's.
VRRIGI_CHECKED vrrig_result vrrigi_chordal_axis_find(vrrigi_job *job, const v3 *points,
                                                     const vrrigi_triangulation *triangulation, const v3 *anchor,
                                                     vrrigi_chordal_axis *out);

// Drops the twigs that only lead into a corner or a bump, and the side branches that stand out by less than
// `shortest`. What is left ends at the centres of the rounded ends; the root always stays.
VRRIGI_CHECKED vrrig_result vrrigi_chordal_axis_prune(vrrigi_job *job, vrrigi_chordal_axis *axis, float shortest);
