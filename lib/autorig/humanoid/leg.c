// Legs are followed upwards in level slices. A skirt, a coat or thighs that touch hide the crotch, so on a body of
// human proportions the hips' height rests more on the shoulders' than on what is seen.
#include "autorig/humanoid/figure.h"

#define HIP_SHARE 0.655f // of the shoulders' height
#define KNEE_SHARE 0.5f  // of the way from the hip to the ankle

// Where the shortest path from a foot to the pelvis first reaches a height.
static v3 path_at_height(const vrrigi_figure *figure, int side, float height)
{
    const vrrigi_view *view = &figure->views[side];
    v3 below = vrrigi_view_sphere(view, figure->feet[side]);
    for (uint32_t s = figure->feet[side]; s != figure->pelvis && below.y < height;) {
        s = vrrigi_graph_step(&view->shape->graph, s, figure->pelvis);
        const v3 above = vrrigi_view_sphere(view, s);
        below = above.y > height ? v3_lerp(below, above, f_ramp(height, below.y, above.y)) : above;
    }
    return v3_make(below.x, height, below.z);
}

// Goes down the middle of the trunk until there is no more of it.
static float find_crotch(const vrrigi_figure *figure)
{
    const vrrigi_view *view = &figure->views[VRRIGI_LEFT];
    const float radius = view->shape->graph.radii[figure->pelvis];
    v3 point = vrrigi_view_sphere(view, figure->pelvis);
    point.x = 0;
    float depth = radius;
    while (point.y > 0 && depth > f_max(0.3f * radius, figure->cell)) {
        point = vrrigi_deepest_along(view, v3_add_scaled(point, V3_Y, -figure->cell), V3_Z, 2 * figure->cell);
        depth = vrrigi_view_depth(view, point);
    }
    return f_max(point.y - depth + figure->cell / 2, 0);
}

// A slice of one leg; where the legs have merged, the half of it on this side.
static vrrigi_section slice_leg(const vrrigi_view *view, v3 point)
{
    vrrigi_section section = vrrigi_section_at(view, point, V3_Y, 0.2f);
    if (point.x > 0 && vrrigi_clearance(view, point, v3_negate(V3_X), 0.2f) > 1.3f * point.x) {
        section.centre.x = (point.x + vrrigi_clearance(view, point, V3_X, 0.2f)) / 2;
        section.radius = f_min(section.radius, section.centre.x);
    }
    return section;
}

// Slices from one height up to another. Each starts from the last, or from the path if that has lost the leg.
static void trace_leg(const vrrigi_figure *figure, int side, float from, float to, vrrigi_tube *tube)
{
    const vrrigi_view *view = &figure->views[side];
    tube->step = f_max(figure->cell, (to - from) / (VRRIGI_MAX_SECTIONS - 1));
    tube->count = u32_min(1 + (uint32_t)(f_max(to - from, 0) / tube->step), VRRIGI_MAX_SECTIONS);
    v3 point = slice_leg(view, path_at_height(figure, side, from)).centre;
    for (uint32_t i = 0; i < tube->count; i++) {
        point.y = from + (float)i * tube->step;
        if (vrrigi_view_depth(view, point) <= 0)
            point = path_at_height(figure, side, point.y);
        tube->sections[i] = slice_leg(view, point);
        point = tube->sections[i].centre;
    }
}

// 1 for a person's proportions, 0 for a big head or a barrel of a body.
static float humanness(const vrrigi_figure *figure)
{
    const float trunk = figure->views[0].shape->graph.radii[figure->pelvis] / figure->shoulder_height;
    return f_ramp(figure->shoulder_height / figure->crown_height, 0.62f, 0.74f) * f_ramp(trunk, 0.22f, 0.15f);
}

static float find_hip_height(const vrrigi_figure *figure, float crotch, float *confidence)
{
    const float shoulders = figure->shoulder_height, expected = HIP_SHARE * shoulders;
    const float seen = f_min(crotch + 0.12f * f_max(shoulders - crotch, 0) + 0.02f, 0.85f * shoulders);
    const float shortfall = (expected - seen) / shoulders;
    const float hidden = f_max(humanness(figure), f_ramp(crotch / shoulders, 0.12f, 0.06f));
    const float trust = shortfall > 0 ? hidden * f_lerp(0.6f, 1, f_ramp(shortfall, 0.04f, 0.12f))
                                      : 0.6f * f_ramp(shortfall, -0.1f, -0.04f);
    *confidence = f_lerp(1, 0.35f, trust * f_ramp(shortfall, 0.05f, 0.35f));
    return f_lerp(seen, expected, trust);
}

static void place_foot(vrrigi_figure *figure, int side, v3 ankle)
{
    const vrrigi_view *view = &figure->views[side];
    const v3 sole = v3_make(ankle.x, f_max(0.3f * ankle.y, figure->cell), ankle.z);
    v3 tip = v3_add_scaled(sole, V3_Z, figure->cell);
    for (int degrees = -20; degrees <= 50; degrees += 5) {
        const v3 way = quat_rotate(quat_about(V3_Y, RADIANS((float)degrees)), V3_Z);
        const v3 reached = v3_add_scaled(sole, way, vrrigi_clearance(view, sole, way, 0.3f) - figure->cell / 2);
        if (v3_distance2(reached, sole) > v3_distance2(tip, sole))
            tip = reached;
    }
    const v3 along = v3_unit_or(v3_sub(tip, sole), V3_Z);
    const v3 ball = vrrigi_section_at(view, v3_lerp(sole, tip, 0.64f), along, 0.6f * v3_distance(sole, tip)).centre;
    vrrigi_mark *toes = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_TOES);
    const float sure = f_lerp(0.3f, 1, f_ramp(v3_distance(sole, tip) / (ankle.y + 1e-6f), 0.6f, 1.4f));
    const v3 placed = vrrigi_mark_place(toes, v3_make(ball.x, f_min(ball.y, sole.y), ball.z), sure);
    vrrigi_mark_end(toes, v3_add_scaled(placed, v3_sub(tip, sole), 0.36f));
}

static void place_leg(vrrigi_figure *figure, int side, float hip_height, float crotch, float sure)
{
    const float ankle_height = 0.04f * hip_height + 0.029f * f_min(hip_height / 0.25f, 1);
    const float shin_height = 1.7f * ankle_height, span = hip_height - shin_height;
    vrrigi_tube tube;
    trace_leg(figure, side, shin_height, hip_height, &tube);

    const v3 shin = vrrigi_tube_point(&tube, 0.02f * span), calf = vrrigi_tube_point(&tube, 0.3f * span);
    v3 ankle = v3_add_scaled(shin, v3_sub(shin, calf), 0.2f);
    ankle.y = ankle_height;
    const float parted = f_lerp(0.35f, 1, f_ramp(crotch, ankle_height, shin_height));
    ankle = vrrigi_mark_place(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_FOOT), ankle, parted);

    const v3 thigh = vrrigi_tube_point(&tube, 0.8f * span), pelvis = vrrigi_tube_point(&tube, span);
    v3 hip = v3_lerp(thigh, pelvis, 0.6f);
    hip.y = hip_height;
    hip = vrrigi_mark_place(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_LEG), hip, sure);

    const v3 knee = vrrigi_find_bend(tube.sections, tube.count, hip, ankle, KNEE_SHARE);
    vrrigi_mark_place(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_LOWER_LEG), knee,
                      f_min(sure + 0.2f, crotch < knee.y ? 0.6f : 1));
    place_foot(figure, side, ankle);
}

void vrrigi_place_legs(vrrigi_figure *figure)
{
    const float crotch = find_crotch(figure);
    float sure;
    const float hip_height = find_hip_height(figure, crotch, &sure);
    for (int side = 0; side < 2; side++) {
        const vrrigi_mark *hip = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_LEG);
        place_leg(figure, side, f_max(hip->pinned ? hip->position.y : hip_height, 4 * figure->cell), crotch, sure);
    }
}

float vrrigi_toe_lead(const vrrigi_figure *figure)
{
    const float pelvis_height = vrrigi_view_sphere(&figure->views[0], figure->pelvis).y;
    float lead = 0;
    for (int side = 0; side < 2; side++) {
        const vrrigi_view *view = &figure->views[side];
        v3 point = slice_leg(view, path_at_height(figure, side, 0.2f * pelvis_height)).centre;
        point.y = 2 * figure->cell;
        lead += vrrigi_clearance(view, point, V3_Z, 0.2f) - vrrigi_clearance(view, point, v3_negate(V3_Z), 0.2f);
    }
    return lead / 2;
}
