// Questions about one triangle.
#pragma once

#include "core/math.h"

typedef struct vrrigi_triangle {
    v3 a, b, c;
} vrrigi_triangle;

// `shares` are barycentric coordinates, one for each corner.
static inline v3 triangle_point(const vrrigi_triangle *t, v3 shares)
{
    return v3_add_scaled(v3_add_scaled(t->a, v3_sub(t->b, t->a), shares.y), v3_sub(t->c, t->a), shares.z);
}

// The shares of the triangle's point nearest to `point`. The triangle may have no area.
v3 vrrigi_triangle_nearest(const vrrigi_triangle *t, v3 point);

// The part of the whole sphere round `point` that the triangle covers; negative from in front.
float vrrigi_triangle_winding(const vrrigi_triangle *t, v3 point);
