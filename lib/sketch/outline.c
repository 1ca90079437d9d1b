// The stroke is filled into a picture, which is blurred and traced again. That one treatment serves for jitter,
// direction, overshoot, loops and slivers, and a contour can never cross itself.
#include "sketch/outline.h"

#include "geometry/contour.h"

#define PIXELS 256        // along the stroke's longer side
#define LEAST_BLUR 1.0f   // pixels
#define MOST_TAPS 81      // three blurs to each side, at the greatest smoothing
#define WIDEST_GAP 0.8f   // between the ends, over the stroke's length
#define SLIGHT_GAP 0.05f  // of its size: ends that are nearer count as meeting
#define LEAST_AREA 0.004f // of its size squared
#define NECK_LEVEL 0.68f  // a neck that blurs to less would hardly hold
#define LEAST_LOBE 0.03f  // of the largest; a smaller one is a slip of the hand
#define PEN_GAIN 3.0f     // makes a blurred line of single pixels about two and a half blurs wide

typedef struct picture {
    uint32_t width, height;
    v3 origin; // of pixel (0, 0)
    float blur;
    float *values;
} picture;

float vrrigi_outline_grain(float smoothing)
{
    return f_max(smoothing, LEAST_BLUR / PIXELS);
}

static v3 point_after(const vrrigi_polygon *ring, uint32_t i)
{
    return ring->points[i + 1 < ring->count ? i + 1 : 0];
}

float vrrigi_polygon_area(const vrrigi_polygon *ring)
{
    float twice = 0;
    for (uint32_t i = 0; i < ring->count; i++)
        twice += v3_cross(v3_sub(ring->points[i], ring->points[0]), v3_sub(point_after(ring, i), ring->points[0])).z;
    return twice / 2;
}

float vrrigi_polygon_length(const vrrigi_polygon *ring)
{
    float length = 0;
    for (uint32_t i = 0; i < ring->count; i++)
        length += v3_distance(ring->points[i], point_after(ring, i));
    return length;
}

vrrig_result vrrigi_polygon_resample(vrrigi_job *job, vrrigi_polygon *ring, float spacing)
{
    const float length = vrrigi_polygon_length(ring);
    vrrigi_polygon even = {.count = u32_max((uint32_t)ceilf(length / spacing), 8)};
    VRRIGI_SCRATCH(job, even.points, even.count);
    float passed = 0, step = v3_distance(ring->points[0], point_after(ring, 0));
    for (uint32_t k = 0, i = 0; k < even.count; k++) {
        const float way = length * (float)k / (float)even.count;
        while (passed + step <= way && i + 1 < ring->count) {
            passed += step;
            i++;
            step = v3_distance(ring->points[i], point_after(ring, i));
        }
        even.points[k] = v3_lerp(ring->points[i], point_after(ring, i), step > 0 ? (way - passed) / step : 0);
    }
    *ring = even;
    return VRRIG_OK;
}

static vrrig_result picture_create(vrrigi_job *job, const vrrigi_polygon *stroke, float smoothing, picture *out)
{
    v3 low = stroke->points[0], high = low;
    for (uint32_t i = 0; i < stroke->count; i++) {
        low = v3_min(low, stroke->points[i]);
        high = v3_max(high, stroke->points[i]);
    }
    out->blur = PIXELS * vrrigi_outline_grain(smoothing);
    const float margin = 4 * out->blur + 2;
    out->origin = v3_make(low.x - margin / PIXELS, low.y - margin / PIXELS, 0);
    out->width = (uint32_t)((high.x - low.x) * PIXELS + 2 * margin) + 2;
    out->height = (uint32_t)((high.y - low.y) * PIXELS + 2 * margin) + 2;
    VRRIGI_SCRATCH(job, out->values, (size_t)out->width * out->height);
    return VRRIG_OK;
}

// Pixel (x, y) covers the square from there to (x + 1, y + 1).
static v3 in_pixels(const picture *p, v3 point)
{
    return v3_scale(v3_sub(point, p->origin), PIXELS);
}

// Notes in each row by how much the winding number changes at the line.
static void add_line(picture *p, v3 from, v3 to)
{
    const float low = f_min(from.y, to.y), high = f_max(from.y, to.y);
    for (uint32_t row = (uint32_t)low; low < high && (float)row < high; row++) {
        const float bottom = f_max(low, (float)row), top = f_min(high, (float)row + 1);
        const float x = f_lerp(from.x, to.x, f_ramp((bottom + top) / 2, from.y, to.y));
        const float rise = copysignf(top - bottom, from.y - to.y), share = x - floorf(x);
        float *pixel = p->values + (size_t)row * p->width + (uint32_t)x;
        pixel[0] += rise * (1 - share);
        pixel[1] += rise * share;
    }
}

// Covers all that the stroke winds round, and tells whether it wound round anything twice or in both senses.
static bool fill(picture *p, const vrrigi_polygon *stroke)
{
    for (uint32_t i = 0; i < stroke->count; i++)
        add_line(p, in_pixels(p, stroke->points[i]), in_pixels(p, point_after(stroke, i)));
    uint32_t left = 0, right = 0, twice = 0;
    for (uint32_t y = 0; y < p->height; y++) {
        float winding = 0, *row = p->values + (size_t)y * p->width;
        for (uint32_t x = 0; x < p->width; x++) {
            winding += row[x];
            left += winding > 0.9f;
            right += winding < -0.9f;
            twice += fabsf(winding) > 1.9f;
            row[x] = f_min(fabsf(winding), 1);
        }
    }
    return (float)(u32_min(left, right) + twice) > 4 * f_square(p->blur);
}

// Along the rows with a step of 1, and along the columns with one of the width. The margins are empty, so running on
// from one row into the next does no harm.
static void convolve(const float *from, float *restrict to, size_t count, size_t step, const float *taps, size_t reach)
{
    for (size_t i = 0; i < count; i++)
        to[i] = taps[0] * from[i];
    for (size_t k = 1; k <= reach; k++) {
        const size_t shift = k * step;
        for (size_t i = shift; i < count; i++)
            to[i] += taps[k] * from[i - shift];
        for (size_t i = shift; i < count; i++)
            to[i - shift] += taps[k] * from[i];
    }
}

static vrrig_result blur(vrrigi_job *job, picture *p)
{
    const size_t count = (size_t)p->width * p->height, reach = (size_t)ceilf(2.7f * p->blur);
    float taps[MOST_TAPS], total = 0, *across;
    for (size_t k = 0; k <= reach; k++) {
        taps[k] = expf(-f_square((float)k / p->blur) / 2);
        total += k ? 2 * taps[k] : taps[k];
    }
    for (size_t k = 0; k <= reach; k++)
        taps[k] /= total;
    VRRIGI_SCRATCH(job, across, count);
    convolve(p->values, across, count, 1, taps, reach);
    convolve(across, p->values, count, p->width, taps, reach);
    vrrigi_scratch_free(job, across);
    return VRRIG_OK;
}

// Goes over the stroke again with a broad pen, which joins whatever it surrounds.
static vrrig_result thicken(vrrigi_job *job, picture *p, const vrrigi_polygon *stroke)
{
    picture ink = *p;
    VRRIGI_SCRATCH(job, ink.values, (size_t)p->width * p->height);
    for (uint32_t i = 0; i < stroke->count; i++) {
        const v3 from = in_pixels(p, stroke->points[i]), to = in_pixels(p, point_after(stroke, i));
        for (uint32_t k = 0, steps = (uint32_t)v3_distance(from, to) + 1; k < steps; k++) {
            const v3 at = v3_lerp(from, to, (float)k / (float)steps);
            ink.values[(size_t)at.y * p->width + (size_t)at.x] = PEN_GAIN * p->blur;
        }
    }
    VRRIGI_TRY(blur(job, &ink));
    for (uint32_t i = 0; i < p->width * p->height; i++)
        p->values[i] = f_min(p->values[i] + ink.values[i], 1);
    return blur(job, p);
}

static v3 pixel_centre(const picture *p, uint32_t pixel)
{
    const uint32_t row = pixel / p->width;
    return v3_add_scaled(p->origin, v3_make((float)(pixel % p->width) + 0.5f, (float)row + 0.5f, 0), 1.0f / PIXELS);
}

// Gives the ring at a level that encloses most, and the areas of that and of the next.
static vrrig_result trace(vrrigi_job *job, const picture *p, float level, vrrigi_polygon *out, float areas[2])
{
    bool *marked;
    vrrigi_contours contours;
    VRRIGI_SCRATCH(job, marked, (size_t)p->width * p->height);
    for (uint32_t y = 1; y + 1 < p->height; y++)
        for (uint32_t i = y * p->width + 1; i + 1 < (y + 1) * p->width; i++)
            marked[i] = p->values[i] > level;
    VRRIGI_TRY(vrrigi_contours_trace(job, marked, p->width, p->height, &contours));

    v3 *points;
    const uint32_t count = contours_ring_start(&contours, contours.ring_count);
    VRRIGI_SCRATCH(job, points, count);
    for (uint32_t i = 0; i < count; i++) {
        const vrrigi_border b = contours.borders[i];
        const float share = f_clamp((p->values[b.inside] - level) / (p->values[b.inside] - p->values[b.outside]), 0, 1);
        points[i] = v3_lerp(pixel_centre(p, b.inside), pixel_centre(p, b.outside), share);
    }
    areas[0] = areas[1] = 0;
    for (uint32_t k = 0; k < contours.ring_count; k++) {
        const uint32_t start = contours_ring_start(&contours, k);
        const vrrigi_polygon ring = {contours.ring_ends[k] - start, points + start};
        const float area = vrrigi_polygon_area(&ring);
        areas[1] = f_max(areas[1], f_min(area, areas[0]));
        if (area > areas[0]) {
            areas[0] = area;
            *out = ring;
        }
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_outline_repair(vrrigi_job *job, const vrrigi_polygon *stroke, float smoothing, vrrigi_polygon *out,
                                   vrrig_outline_repairs *repairs)
{
    const float gap = v3_distance(stroke->points[0], stroke->points[stroke->count - 1]);
    if (gap > WIDEST_GAP * (vrrigi_polygon_length(stroke) - gap))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the outline is a line: it does not come back towards its start");
    picture p;
    VRRIGI_TRY(picture_create(job, stroke, smoothing, &p));
    *repairs = (gap > SLIGHT_GAP ? VRRIG_OUTLINE_CLOSED : 0) | (fill(&p, stroke) ? VRRIG_OUTLINE_UNCROSSED : 0);
    VRRIGI_TRY(blur(job, &p));

    float areas[2], cores[2];
    vrrigi_polygon core;
    VRRIGI_TRY(trace(job, &p, 0.5f, out, areas));
    if (areas[0] < LEAST_AREA)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the outline is too thin: it encloses next to nothing once it is smoothed");
    VRRIGI_TRY(trace(job, &p, NECK_LEVEL, &core, cores));
    if (cores[1] <= LEAST_LOBE * cores[0])
        return VRRIG_OK;
    *repairs |= VRRIG_OUTLINE_THICKENED;
    VRRIGI_TRY(thicken(job, &p, stroke));
    return trace(job, &p, 0.5f, out, areas);
}
