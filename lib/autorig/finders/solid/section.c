#include "autorig/finders/solid/section.h"

#define RAYS 16

float vrrigi_clearance(const vrrigi_view *view, v3 from, v3 direction, float limit)
{
    const vrrigi_distance *field = &view->shape->field;
    const v3 start = vrrigi_view_to_shape(view, from);
    const v3 way = v3_sub(vrrigi_view_to_shape(view, direction), view->origin);
    float depth = vrrigi_distance_at(field, start), deepest = depth, shallowest = depth, at = 0, shallowest_at = 0;
    while (depth > 0 && at < limit) {
        const float step = f_max(0.7f * depth, 0.5f * field->cell), before = depth;
        at += step;
        depth = vrrigi_distance_at(field, v3_add_scaled(start, way, at));
        if (depth <= 0)
            return f_min(at - step * depth / (depth - before), limit);
        if (shallowest < 0.45f * deepest && depth > shallowest + field->cell)
            return shallowest_at;
        if (depth < shallowest || depth > deepest) {
            deepest = f_max(deepest, depth);
            shallowest = depth;
            shallowest_at = at;
        }
    }
    return f_min(at, limit);
}

vrrigi_section vrrigi_section_at(const vrrigi_view *view, v3 point, v3 normal, float limit)
{
    const quat turn = quat_about(normal, 2 * VRRIGI_PI / RAYS);
    v3 rim[RAYS], direction = v3_perpendicular(normal);
    for (int i = 0; i < RAYS; i++, direction = quat_rotate(turn, direction))
        rim[i] = v3_scale(direction, vrrigi_clearance(view, point, direction, limit));

    vrrigi_section section = {0};
    float area = 0;
    v3 moment = V3_ZERO;
    for (int i = 0; i < RAYS; i++) {
        const v3 next = rim[(i + 1) % RAYS];
        const float wedge = v3_length(v3_cross(rim[i], next)) / 2;
        area += wedge;
        moment = v3_add_scaled(moment, v3_add(rim[i], next), wedge / 3);
        section.width = f_max(section.width, v3_distance(rim[i], rim[(i + RAYS / 2) % RAYS]));
        section.reach = f_max(section.reach, v3_length(rim[i]));
    }
    section.centre = area > 0 ? v3_add_scaled(point, moment, 1 / area) : point;
    section.radius = sqrtf(area / VRRIGI_PI);
    return section;
}

v3 vrrigi_deepest_along(const vrrigi_view *view, v3 point, v3 direction, float range)
{
    const float step = view->shape->field.cell / 2;
    v3 best = point;
    float deepest = -INFINITY;
    for (int i = -(int)(range / step); i <= (int)(range / step); i++) {
        const v3 trial = v3_add_scaled(point, direction, (float)i * step);
        const float depth = vrrigi_view_depth(view, trial) - 0.02f * fabsf((float)i * step);
        if (depth > deepest) {
            deepest = depth;
            best = trial;
        }
    }
    return best;
}

// Spaces sections evenly along a line of points.
static void resample(vrrigi_limb_tube *tube, const v3 *points, uint32_t count, float step)
{
    float length = 0;
    for (uint32_t i = 1; i < count; i++)
        length += v3_distance(points[i - 1], points[i]);
    tube->step = f_max(step, length / (VRRIGI_MAX_SECTIONS - 2));
    tube->sections[0] = (vrrigi_section){.centre = points[0]};
    tube->count = 1;
    float passed = 0;
    for (uint32_t i = 1; i < count; i++) {
        const float reached = passed + v3_distance(points[i - 1], points[i]);
        for (; (float)tube->count * tube->step < reached && tube->count < VRRIGI_MAX_SECTIONS; tube->count++) {
            const float t = f_ramp((float)tube->count * tube->step, passed, reached);
            tube->sections[tube->count] = (vrrigi_section){.centre = v3_lerp(points[i - 1], points[i], t)};
        }
        passed = reached;
    }
}

static v3 tangent(const vrrigi_limb_tube *tube, uint32_t i)
{
    const float at = (float)i * tube->step, half = 0.035f;
    return v3_unit_or(v3_sub(vrrigi_tube_point(tube, at + half), vrrigi_tube_point(tube, at - half)), V3_X);
}

// A section that runs off into another part says nothing of where the limb's middle is, so it stays where it was.
static void measure(const vrrigi_view *view, vrrigi_limb_tube *tube)
{
    const vrrigi_limb_tube before = *tube;
    for (uint32_t i = 0; i < tube->count; i++) {
        const v3 point = before.sections[i].centre;
        vrrigi_section *section = &tube->sections[i];
        *section = vrrigi_section_at(view, point, tangent(&before, i), 0.25f);
        if (section->reach > 3 * vrrigi_view_depth(view, point) + 0.012f)
            section->centre = point;
    }
}

void vrrigi_tube_trace(const vrrigi_view *view, uint32_t tip, uint32_t base, vrrigi_limb_tube *tube)
{
    const vrrigi_graph *graph = &view->shape->graph;
    const float step = view->shape->field.cell;
    v3 points[VRRIGI_MAX_SPHERES + 1];
    uint32_t count = 1;
    for (uint32_t s = tip; s != base; s = vrrigi_graph_step(graph, s, base))
        points[count++] = vrrigi_view_sphere(view, s);
    points[count++] = vrrigi_view_sphere(view, base);
    resample(tube, points + 1, count - 1, step);
    const v3 outward = v3_unit_or(v3_sub(points[1], vrrigi_tube_point(tube, 0.06f)), V3_X);
    points[0] =
        v3_add_scaled(points[1], outward, f_max(vrrigi_clearance(view, points[1], outward, 0.2f) - step / 2, 0));
    resample(tube, points, count, step);
    measure(view, tube);

    // The path zigzags, which tilts its sections: measure again along their smoothed centres.
    count = tube->count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t half = u32_min(2, u32_min(i, count - 1 - i));
        points[i] = V3_ZERO;
        for (uint32_t k = i - half; k <= i + half; k++)
            points[i] = v3_add_scaled(points[i], tube->sections[k].centre, 1 / (float)(2 * half + 1));
    }
    resample(tube, points, count, step);
    measure(view, tube);
}

v3 vrrigi_tube_point(const vrrigi_limb_tube *tube, float distance)
{
    const float at = f_clamp(distance / tube->step, 0, (float)(tube->count - 1));
    const uint32_t i = (uint32_t)at;
    return v3_lerp(tube->sections[i].centre, tube->sections[u32_min(i + 1, tube->count - 1)].centre, at - (float)i);
}

float vrrigi_tube_radius(const vrrigi_limb_tube *tube, float from, float to)
{
    const uint32_t last = u32_min((uint32_t)(f_max(to, 0) / tube->step), tube->count - 1);
    const uint32_t first = u32_min((uint32_t)(f_max(from, 0) / tube->step), last);
    float sorted[VRRIGI_MAX_SECTIONS] = {0};
    for (uint32_t i = first; i <= last; i++) {
        uint32_t at = i - first;
        for (; at > 0 && sorted[at - 1] > tube->sections[i].radius; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = tube->sections[i].radius;
    }
    return sorted[(last - first) / 2];
}

uint32_t vrrigi_tube_root(const vrrigi_limb_tube *tube)
{
    const float length = (float)tube->count * tube->step;
    const float widest = 1.9f * vrrigi_tube_radius(tube, 0.35f * length, 0.65f * length) + tube->step;
    uint32_t closed = 0;
    for (uint32_t i = tube->count; i-- > 0;) {
        closed = tube->sections[i].reach < widest ? closed + 1 : 0;
        if (closed == 3)
            return i + 2;
    }
    return tube->count / 2;
}

// How far the sections stray from two bones, and how far their corner is from where it was expected.
static float bend_cost(const vrrigi_section *sections, uint32_t count, v3 start, v3 corner, v3 end, float share)
{
    float stray = 0;
    for (uint32_t k = 0; k < count; k++) {
        const v3 centre = sections[k].centre;
        stray += f_min(v3_distance2(centre, v3_nearest_on_segment(centre, start, corner)),
                       v3_distance2(centre, v3_nearest_on_segment(centre, corner, end)));
    }
    const float first = v3_distance(start, corner), length = first + v3_distance(corner, end) + 1e-6f;
    return stray / ((float)u32_max(count, 1) * f_square(0.012f * length)) + f_square((first / length - share) / 0.04f);
}

v3 vrrigi_find_bend(const vrrigi_section *sections, uint32_t count, v3 start, v3 end, float share)
{
    v3 best = v3_lerp(start, end, share);
    float least = bend_cost(sections, count, start, best, end, share);
    for (uint32_t i = 1; i + 1 < count; i++) {
        const v3 corner =
            v3_lerp(v3_lerp(sections[i - 1].centre, sections[i + 1].centre, 0.5f), sections[i].centre, 0.33f);
        const float cost = bend_cost(sections, count, start, corner, end, share);
        if (cost < least) {
            least = cost;
            best = corner;
        }
    }
    return best;
}
