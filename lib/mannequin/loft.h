// Box modelling on the left half of a cage: rings of vertices, the tubes between them, and holes to grow limbs from.
#pragma once

#include "mannequin/cage.h"

enum {
    VRRIGI_MAX_LOOP = 17,
    VRRIGI_MAX_ROWS = 24,
};

// Vertices in order, counter-clockwise when seen from where the tube is going. An open loop runs from the front of the
// body's middle plane to its back.
typedef struct vrrigi_loop {
    uint32_t count;
    bool open;
    uint32_t vertices[VRRIGI_MAX_LOOP];
} vrrigi_loop;

typedef struct vrrigi_tube {
    uint32_t count;
    vrrigi_loop rows[VRRIGI_MAX_ROWS];
} vrrigi_tube;

// A block of a tube's faces.
typedef struct vrrigi_patch {
    uint32_t row, column, rows, columns;
} vrrigi_patch;

// A cross-section of the reference body. Angles run from `u` towards `v`, which are its half axes.
typedef struct vrrigi_ring {
    v3 centre, u, v;
    float squareness; // 0 is an ellipse, and 1 a rectangle
    float taper;      // how much narrower it is at the end of `u`, and wider at the other
    vrrig_bone bone;
    float share; // of the weight that goes to that bone; its parent has the rest
} vrrigi_ring;

// A ring's point at an angle, pushed out by as much as subdivision will shrink a ring of `count` vertices.
v3 vrrigi_ring_point(const vrrigi_ring *ring, float angle, uint32_t count);

uint32_t vrrigi_loft_vertex(vrrigi_cage *cage, v3 reference, vrrig_bone bone, float share);

// Gives a bone that share of a vertex's weight, at the others' cost.
void vrrigi_loft_lend(vrrigi_cage_vertex *vertex, vrrig_bone bone, float share);

// Adds a row like the tube's first, evenly spaced round the ring from an angle.
const vrrigi_loop *vrrigi_loft_ring(vrrigi_cage *cage, vrrigi_tube *tube, const vrrigi_ring *ring, float start);

// Joins the rows with quads, but for a hole, which may be NULL. Where a row has twice the edges of the one before,
// pentagons join them.
void vrrigi_loft_skin(vrrigi_cage *cage, const vrrigi_tube *tube, const vrrigi_patch *hole);

// Closes the tube's far end with one face.
void vrrigi_loft_cap(vrrigi_cage *cage, const vrrigi_tube *tube);

// A new tube that starts at the rim of a hole, from the hole's first row and column.
vrrigi_tube vrrigi_loft_branch(const vrrigi_tube *tube, const vrrigi_patch *hole);
