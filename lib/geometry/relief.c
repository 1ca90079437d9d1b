#include "geometry/relief.h"

#define SLABS 64       // that a span of depth is cut into, to tell surfaces apart
#define SAME_SURFACE 2 // slabs: a sloping surface crosses as many within one pixel

#define LEAST_SPAN 1e-3f

// These bring each channel to about the size of the others.
#define DEPTH_GAIN 4
#define LAYER_GAIN 6
#define COUNT_GAIN 0.25f

// Before a triangle covers it, `slabs` is 0 and the depths mean nothing.
typedef struct sample {
    float front, back;
    uint64_t slabs; // a bit for each that a surface crosses
} sample;

typedef struct grid {
    int side;
    sample *samples;
} grid;

vrrigi_camera vrrigi_camera_frame(const v3 *points, uint32_t count, const v3 axes[3], float margin)
{
    vrrigi_camera camera = {V3_ZERO, {axes[0], axes[1], axes[2]}, 1};
    v3 low = vrrigi_camera_see(&camera, points[0]), high = low;
    for (uint32_t i = 1; i < count; i++) {
        const v3 seen = vrrigi_camera_see(&camera, points[i]);
        low = v3_min(low, seen);
        high = v3_max(high, seen);
    }
    camera.centre = vrrigi_camera_unsee(&camera, v3_lerp(low, high, 0.5f));
    camera.span = f_max(margin * v3_largest(v3_sub(high, low)), LEAST_SPAN);
    return camera;
}

static inline void cover(sample *s, float depth)
{
    s->front = s->slabs ? f_max(s->front, depth) : depth;
    s->back = s->slabs ? f_min(s->back, depth) : depth;
    s->slabs |= (uint64_t)1 << (int)f_clamp((depth + 0.5f) * SLABS, 0, SLABS - 1);
}

// The first sample at or after a coordinate.
static int first_from(const grid *g, float at)
{
    const float within = f_clamp(at, 0, (float)g->side);
    return (int)within + ((float)(int)within < within);
}

static void order_by_y(v3 *low, v3 *high)
{
    const v3 a = *low, b = *high;
    *low = a.y <= b.y ? a : b;
    *high = a.y <= b.y ? b : a;
}

// Line by line, so that a long sliver costs no more than it covers.
static void draw_triangle(const grid *g, v3 a, v3 b, v3 c)
{
    const v3 low = v3_min(v3_min(a, b), c), high = v3_max(v3_max(a, b), c);
    if (first_from(g, low.x) == first_from(g, high.x) || first_from(g, low.y) == first_from(g, high.y))
        return;
    order_by_y(&a, &b);
    order_by_y(&b, &c);
    order_by_y(&a, &b);
    for (int y = first_from(g, a.y), last = first_from(g, c.y); y < last; y++) {
        const float at = (float)y;
        const v3 p = v3_lerp(a, c, (at - a.y) / (c.y - a.y));
        const v3 q = at < b.y ? v3_lerp(a, b, (at - a.y) / (b.y - a.y)) : v3_lerp(b, c, (at - b.y) / (c.y - b.y));
        const int start = first_from(g, f_min(p.x, q.x)), end = first_from(g, f_max(p.x, q.x));
        const float slope = start < end ? (q.z - p.z) / (q.x - p.x) : 0;
        for (int x = start; x < end; x++)
            cover(&g->samples[y * g->side + x], p.z + slope * ((float)x - p.x));
    }
}

// How many slabs lie between the outermost surface, on the front or the back, and the next one; 0 if there is none.
static uint32_t first_layer(uint64_t slabs, bool from_back)
{
    const uint32_t outermost = from_back ? u64_lowest_bit(slabs) : u64_highest_bit(slabs);
    const uint64_t rest =
        from_back ? slabs >> outermost >> (SAME_SURFACE + 1) : slabs << (SLABS - 1 - outermost) << (SAME_SURFACE + 1);
    return rest ? SAME_SURFACE + 1 + (from_back ? u64_lowest_bit(rest) : SLABS - 1 - u64_highest_bit(rest)) : 0;
}

static void describe_pixel(const grid *g, int x, int y, float *out)
{
    float front = 0, back = 0, covered = 0, surfaces = 0;
    uint64_t slabs = 0;
    for (int i = 0; i < 4; i++) {
        const sample *s = &g->samples[(2 * y + i / 2) * g->side + 2 * x + i % 2];
        if (!s->slabs)
            continue;
        out[VRRIGI_RELIEF_COVERED + i] = 1;
        front += f_clamp(s->front, -1, 1);
        back += f_clamp(s->back, -1, 1);
        slabs |= s->slabs;
        covered++;
    }
    if (!slabs)
        return;
    for (uint64_t starts = slabs & ~(slabs << 1); starts; starts &= starts - 1)
        surfaces++;
    out[VRRIGI_RELIEF_DEPTH] = DEPTH_GAIN * front / covered;
    out[VRRIGI_RELIEF_DEPTH + 1] = DEPTH_GAIN * back / covered;
    for (int face = 0; face < 2; face++)
        out[VRRIGI_RELIEF_FIRST_LAYER + face] = LAYER_GAIN * (float)first_layer(slabs, face) / SLABS;
    out[VRRIGI_RELIEF_THICKNESS] = DEPTH_GAIN * (front - back) / covered;
    out[VRRIGI_RELIEF_LAYER_COUNT] = COUNT_GAIN * surfaces;
}

static bool is_covered(const float *pixel)
{
    return pixel[VRRIGI_RELIEF_LAYER_COUNT] > 0;
}

// Squashed to between -1 and 1, since the edge of an arm in front of the trunk is as steep as can be.
static void find_slopes(vrrigi_image image, uint32_t x, uint32_t y)
{
    float *here = vrrigi_pixel(image, x, y);
    for (int axis = 0; axis < 2 && is_covered(here); axis++) {
        const float *before = vrrigi_pixel(image, x - (axis == 0 && x > 0), y - (axis == 1 && y > 0));
        const float *after =
            vrrigi_pixel(image, x + (axis == 0 && x + 1 < image.width), y + (axis == 1 && y + 1 < image.height));
        for (int face = 0; face < 2; face++) {
            const int depth = VRRIGI_RELIEF_DEPTH + face;
            const float rise = (is_covered(after) ? after : here)[depth] - (is_covered(before) ? before : here)[depth];
            const float slope = rise * (float)image.width / (2 * DEPTH_GAIN);
            here[VRRIGI_RELIEF_SLOPE + 2 * face + axis] = slope / (1 + fabsf(slope));
        }
    }
}

vrrig_result vrrigi_relief_draw(vrrigi_job *job, vrrigi_triangles mesh, const vrrigi_camera *camera, uint32_t side,
                                vrrigi_image *out)
{
    *out = (vrrigi_image){side, side, VRRIGI_RELIEF_CHANNELS, NULL};
    VRRIGI_SCRATCH(job, out->values, vrrigi_image_size(*out));
    const uint64_t mark = vrrigi_scratch_mark(job);
    grid g = {2 * (int)side, NULL};
    v3 *seen;
    VRRIGI_SCRATCH(job, g.samples, (size_t)g.side * (size_t)g.side);
    VRRIGI_SCRATCH(job, seen, mesh.vertex_count);
    for (uint32_t v = 0; v < mesh.vertex_count; v++) {
        const v3 p = vrrigi_camera_see(camera, mesh.positions[v]);
        seen[v] = v3_make((p.x + 0.5f) * (float)g.side - 0.5f, (p.y + 0.5f) * (float)g.side - 0.5f, p.z);
    }
    for (size_t t = 0; t < mesh.triangle_count; t++) {
        const uint32_t *corners = mesh.indices + 3 * t;
        VRRIGI_TRY(vrrigi_progress_pause_at(job, t));
        draw_triangle(&g, seen[corners[0]], seen[corners[1]], seen[corners[2]]);
    }

    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++) {
            float *pixel = vrrigi_pixel(*out, x, y);
            describe_pixel(&g, (int)x, (int)y, pixel);
            pixel[VRRIGI_RELIEF_PLACE] = (float)(2 * x + 1) / (float)side - 1;
            pixel[VRRIGI_RELIEF_PLACE + 1] = (float)(2 * y + 1) / (float)side - 1;
        }
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++)
            find_slopes(*out, x, y);
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
