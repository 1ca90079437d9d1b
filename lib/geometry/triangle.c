#include "geometry/triangle.h"

static v3 nearest_on_border(const vrrigi_triangle *t, v3 point)
{
    const float ab = f_clamp(v3_along(point, t->a, t->b), 0, 1);
    const float bc = f_clamp(v3_along(point, t->b, t->c), 0, 1);
    const float ca = f_clamp(v3_along(point, t->c, t->a), 0, 1);
    const float to_ab = v3_distance2(point, v3_lerp(t->a, t->b, ab));
    const float to_bc = v3_distance2(point, v3_lerp(t->b, t->c, bc));
    const float to_ca = v3_distance2(point, v3_lerp(t->c, t->a, ca));
    if (to_ab <= to_bc && to_ab <= to_ca)
        return v3_make(1 - ab, ab, 0);
    return to_bc <= to_ca ? v3_make(0, 1 - bc, bc) : v3_make(ca, 0, 1 - ca);
}

v3 vrrigi_triangle_nearest(const vrrigi_triangle *t, v3 point)
{
    const v3 ab = v3_sub(t->b, t->a), ac = v3_sub(t->c, t->a), normal = v3_cross(ab, ac);
    const v3 across = v3_cross(normal, v3_sub(point, t->a));
    const float whole = v3_length2(normal), b = v3_dot(across, ac), c = -v3_dot(across, ab);
    if (b >= 0 && c >= 0 && b + c <= whole && whole > 1e-30f)
        return v3_make((whole - (b + c)) / whole, b / whole, c / whole);
    return nearest_on_border(t, point);
}

// Van Oosterom and Strackee's solid angle.
float vrrigi_triangle_winding(const vrrigi_triangle *t, v3 point)
{
    const v3 a = v3_sub(t->a, point), b = v3_sub(t->b, point), c = v3_sub(t->c, point);
    const float la = v3_length(a), lb = v3_length(b), lc = v3_length(c);
    const float below = la * lb * lc + v3_dot(a, b) * lc + v3_dot(b, c) * la + v3_dot(c, a) * lb;
    return atan2f(v3_dot(a, v3_cross(b, c)), below) / (2 * VRRIGI_PI);
}
