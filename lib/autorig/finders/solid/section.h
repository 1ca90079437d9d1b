// Measuring a solid from the inside: rays, cross-sections, and the centre line of a limb. All in a view's space.
#pragma once

#include "autorig/finders/solid/shape.h"

#define VRRIGI_MAX_SECTIONS 160

typedef struct vrrigi_section {
    v3 centre;
    float radius; // of a circle with its area
    float width;  // the longest chord through the point that it was measured from
    float reach;  // from that point to the farthest part of its rim
} vrrigi_section;

// Evenly spaced sections.
typedef struct vrrigi_limb_tube {
    uint32_t count;
    float step;
    vrrigi_section sections[VRRIGI_MAX_SECTIONS];
} vrrigi_limb_tube;

// How far a ray goes, in a unit direction and up to `limit`, before it leaves the solid or squeezes through a mere
// contact into another part.
float vrrigi_clearance(const vrrigi_view *view, v3 from, v3 direction, float limit);

// The section through a point, as far as it is seen from there within `limit`.
vrrigi_section vrrigi_section_at(const vrrigi_view *view, v3 point, v3 normal, float limit);

// The deepest point within `range` of `point`, either way along a unit direction.
v3 vrrigi_deepest_along(const vrrigi_view *view, v3 point, v3 direction, float range);

// The tube along the shortest path between two spheres, which starts on the skin beyond the first.
void vrrigi_tube_trace(const vrrigi_view *view, uint32_t tip, uint32_t base, vrrigi_limb_tube *tube);

// The centre line at a distance from its start.
v3 vrrigi_tube_point(const vrrigi_limb_tube *tube, float distance);

// The median radius between two distances from its start.
float vrrigi_tube_radius(const vrrigi_limb_tube *tube, float from, float to);

// The section nearest to the tube's end that goes round the limb alone, and not into the trunk.
uint32_t vrrigi_tube_root(const vrrigi_limb_tube *tube);

// The corner of the two bones from `start` to `end` that best follow some sections, given that it is expected at
// `share` of the way: a straight limb gets just that, a bent one its bend.
v3 vrrigi_find_bend(const vrrigi_section *sections, uint32_t count, v3 start, v3 end, float share);
