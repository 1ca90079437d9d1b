// Meshes whose inside is known, whole and damaged.
#pragma once

#include "geometry/surface.h"
#include "support/test.h"

// Starts as zeros. No two triangles share a vertex.
typedef struct soup {
    v3 *corners;
    uint32_t count; // of triangles
} soup;

void soup_add(soup *s, v3 a, v3 b, v3 c);

// Wound outwards, with 4 * rings * (rings - 1) triangles that have an area.
void soup_add_ball(soup *s, v3 centre, float radius, uint32_t rings);

// Drops one part of the triangles and turns another over.
void soup_damage(soup *s, float dropped, float turned);

vrrigi_surface soup_surface(const soup *s);
