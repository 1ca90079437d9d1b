#include "io/plain/ears.h"

// Clipping takes up to the cube of the corners, so a larger polygon, most likely a disc, becomes a fan.
#define MAX_CORNERS 256

typedef struct outline {
    const v3 *positions;
    v3 normal;
    uint32_t corners[MAX_CORNERS];
    uint32_t count;
} outline;

static float turn(const outline *o, v3 a, v3 b, v3 c)
{
    return v3_dot(v3_cross(v3_sub(b, a), v3_sub(c, a)), o->normal);
}

static bool is_ear(const outline *o, uint32_t tip)
{
    const v3 a = o->positions[o->corners[(tip + o->count - 1) % o->count]], b = o->positions[o->corners[tip]];
    const v3 c = o->positions[o->corners[(tip + 1) % o->count]];
    if (!(turn(o, a, b, c) > 0))
        return false;
    for (uint32_t i = 0; i < o->count; i++) {
        // A polygon that reaches a hole by a bridge passes through the same points twice.
        const v3 p = o->positions[o->corners[i]];
        if (turn(o, a, b, p) >= 0 && turn(o, b, c, p) >= 0 && turn(o, c, a, p) >= 0 && v3_distance2(p, a) > 0 &&
            v3_distance2(p, b) > 0 && v3_distance2(p, c) > 0)
            return false;
    }
    return true;
}

static uint32_t *put_triangle(uint32_t *out, uint32_t a, uint32_t b, uint32_t c)
{
    out[0] = a;
    out[1] = b;
    out[2] = c;
    return out + 3;
}

void vrrigi_clip_ears(const v3 *positions, const uint32_t *corners, uint32_t count, uint32_t *out)
{
    outline o;
    if (count > 3 && count <= MAX_CORNERS) {
        o.positions = positions;
        o.normal = V3_ZERO;
        o.count = count;
        memcpy(o.corners, corners, count * sizeof *corners);
        for (uint32_t i = 2; i < count; i++)
            o.normal = v3_add(o.normal, v3_cross(v3_sub(positions[corners[i - 1]], positions[corners[0]]),
                                                 v3_sub(positions[corners[i]], positions[corners[0]])));
        o.normal = v3_unit(o.normal);
        for (uint32_t tip = 1, misses = 0; o.count > 3 && misses < o.count; tip %= o.count) {
            if (!is_ear(&o, tip)) {
                tip++;
                misses++;
                continue;
            }
            out = put_triangle(out, o.corners[(tip + o.count - 1) % o.count], o.corners[tip],
                               o.corners[(tip + 1) % o.count]);
            memmove(o.corners + tip, o.corners + tip + 1, (--o.count - tip) * sizeof *corners);
            misses = 0;
        }
        corners = o.corners;
        count = o.count;
    }
    // The last triangle, or what has no ears because it is flat or crosses itself.
    for (uint32_t i = 2; i < count; i++)
        out = put_triangle(out, corners[0], corners[i - 1], corners[i]);
}
