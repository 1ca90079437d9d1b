// Legs are followed upwards in level slices. A skirt, a coat or thighs that touch hide the crotch, so on a body of
// human proportions the hips' height rests more on the shoulders' than on what is seen.
#include "autorig/finders/figure/figure.h"

#define HIP_SHARE 0.66f // of the shoulders' height
#define KNEE_SHARE 0.5f // of the way from the hip to the ankle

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

// The deepest point of the lower trunk. The embedding's pelvis may have sunk between thighs that touch.
static v3 find_belly(const vrrigi_figure *figure)
{
    const vrrigi_view *view = &figure->views[VRRIGI_LEFT];
    const v3 pelvis = vrrigi_view_sphere(view, figure->pelvis), chest = vrrigi_view_sphere(view, figure->chest);
    v3 belly = v3_make(0, pelvis.y, pelvis.z);
    for (int step = 0; step <= 10; step++) {
        v3 point = v3_lerp(pelvis, chest, (float)step / 20);
        point = vrrigi_deepest_along(view, v3_make(0, point.y, point.z), V3_Z, 0.04f);
        if (vrrigi_view_depth(view, point) > 1.1f * vrrigi_view_depth(view, belly))
            belly = point;
    }
    return belly;
}

// Goes down the middle of the trunk until there is no more of it.
static float find_crotch(const vrrigi_figure *figure, v3 belly)
{
    const vrrigi_view *view = &figure->views[VRRIGI_LEFT];
    const float radius = vrrigi_view_depth(view, belly);
    v3 point = belly;
    float depth = radius;
    while (point.y > 0 && depth > f_max(0.3f * radius, figure->cell)) {
        point = vrrigi_deepest_along(view, v3_add_scaled(point, V3_Y, -figure->cell), V3_Z, 2 * figure->cell);
        point.z = f_max(point.z, belly.z - radius / 2); // and not on down a tail
        depth = vrrigi_view_depth(view, point);
    }
    return f_max(point.y - depth + figure->cell / 2, 0);
}

// A slice of one leg; where the legs have merged, the half of it on this side.
static vrrigi_section slice_leg(const vrrigi_view *view, v3 point)
{
    const v3 beside = v3_make(0.02f, point.y, point.z);
    if (point.x < beside.x && vrrigi_view_depth(view, beside) > 0.02f) // a gown's middle is no leg's
        point = beside;
    vrrigi_section section = vrrigi_section_at(view, point, V3_Y, 0.2f);
    if (point.x > 0 && vrrigi_clearance(view, point, v3_negate(V3_X), 0.2f) > 1.3f * point.x) {
        section.centre.x = (point.x + vrrigi_clearance(view, point, V3_X, 0.2f)) / 2;
        section.radius = f_min(section.radius, section.centre.x);
    }
    return section;
}

// Slices from one height up to another. Each starts from the last, or from the path if that has lost the leg.
static void trace_leg(const vrrigi_figure *figure, int side, float from, float to, vrrigi_limb_tube *tube)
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
static float humanness(const vrrigi_figure *figure, v3 belly)
{
    const float trunk = vrrigi_view_depth(&figure->views[0], belly) / figure->shoulder_height;
    return f_ramp(figure->shoulder_height / figure->crown_height, 0.66f, 0.75f) * f_ramp(trunk, 0.22f, 0.15f);
}

static float find_hip_height(const vrrigi_figure *figure, v3 belly, float crotch, float *confidence)
{
    const float shoulders = figure->shoulder_height, expected = HIP_SHARE * shoulders;
    const float seen = f_min(crotch + 0.12f * f_max(shoulders - crotch, 0) + 0.02f, 0.85f * shoulders);
    const float shortfall = (expected - seen) / shoulders;
    const float hidden = f_max(humanness(figure, belly), f_ramp(crotch / shoulders, 0.12f, 0.06f));
    const float trust = shortfall > 0 ? hidden * f_lerp(0.7f, 1, f_ramp(shortfall, 0.04f, 0.12f))
                                      : 0.6f * f_ramp(shortfall, -0.1f, -0.04f);
    *confidence = f_lerp(1, 0.35f, trust * f_ramp(shortfall, 0.05f, 0.35f));
    return f_lerp(seen, expected, trust);
}

// What is known of both legs before either is traced.
typedef struct stand {
    v3 belly;
    float crotch, hip_height, confidence;
} stand;

// The height of a foot's sole: the floor, unless the foot is lifted.
static float sole_height(const vrrigi_figure *figure, int side)
{
    const vrrigi_view *view = &figure->views[side];
    const vrrigi_graph *graph = &view->shape->graph;
    float lowest = INFINITY;
    for (uint32_t s = 0; s < graph->count; s++)
        if (vrrigi_graph_length(graph, s, figure->feet[side]) < 0.15f)
            lowest = f_min(lowest, vrrigi_view_sphere(view, s).y - graph->radii[s]);
    return lowest > 1.5f * figure->cell ? lowest : 0;
}

static void place_toes(vrrigi_figure *figure, int side, v3 ankle, float ground, float longest)
{
    const vrrigi_view *view = &figure->views[side];
    const v3 sole = v3_make(ankle.x, ground + f_max(0.3f * (ankle.y - ground), figure->cell), ankle.z);
    v3 tip = v3_add_scaled(sole, V3_Z, figure->cell);
    float best = 0;
    for (int degrees = -20; degrees <= 50; degrees += 5) {
        const v3 way = quat_rotate(quat_about(V3_Y, RADIANS((float)degrees)), V3_Z);
        const float length = vrrigi_clearance(view, sole, way, longest) - figure->cell / 2;
        if (length * (3 + way.z) > best) {
            best = length * (3 + way.z);
            tip = v3_add_scaled(sole, way, length);
        }
    }
    const v3 along = v3_unit_or(v3_sub(tip, sole), V3_Z);
    const float length = v3_distance(sole, tip);
    const v3 ball = vrrigi_section_at(view, v3_lerp(sole, tip, 0.64f), along, 0.6f * length).centre;
    vrrigi_mark *toes = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_TOES);
    const float sure =
        f_min(toes[-1].confidence, f_lerp(0.3f, 1, f_ramp(length / (ankle.y - ground + 1e-6f), 0.6f, 1.4f)));
    const v3 placed = vrrigi_mark_place(toes, v3_make(ball.x, f_min(ball.y, sole.y), ball.z), sure);
    vrrigi_mark_end(toes, v3_add_scaled(placed, along, 0.36f * length));
}

// Drops the slices that take in a skirt or a cape as well as the leg.
static void keep_bare_slices(vrrigi_limb_tube *tube, float widest)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tube->count; i++)
        if (tube->sections[i].reach < widest)
            tube->sections[kept++] = tube->sections[i];
    tube->count = kept;
}

static void place_leg(vrrigi_figure *figure, int side, const stand *known)
{
    vrrigi_mark *leg = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_LEG);
    const float ground = sole_height(figure, side);
    const float length = f_max((leg->pinned ? leg->position.y : known->hip_height) - ground, 4 * figure->cell);
    const float ankle_height = 0.04f * length + 0.029f * f_min(length / 0.25f, 1), span = length - 1.7f * ankle_height;
    vrrigi_limb_tube tube;
    trace_leg(figure, side, ground + 1.7f * ankle_height, ground + length, &tube);

    // Slices that have wandered off into cloth are overruled by the trunk above them.
    v3 hip = v3_lerp(vrrigi_tube_point(&tube, 0.8f * span), vrrigi_tube_point(&tube, span), 0.6f);
    const float depth = vrrigi_view_depth(&figure->views[0], known->belly);
    hip = v3_make(hip.x, ground + length, f_clamp(hip.z, known->belly.z - 0.4f * depth, known->belly.z + 0.2f * depth));
    hip = vrrigi_mark_place(&leg[0], hip, known->confidence);

    const v3 shin = vrrigi_tube_point(&tube, 0.02f * span);
    const float parted = f_ramp(known->crotch - ground, ankle_height, 1.7f * ankle_height);
    v3 ankle = v3_lerp(shin, hip, -0.4f * ankle_height / span);
    ankle = v3_lerp(v3_make(f_min(ankle.x, 1.1f * hip.x), 0, hip.z - 0.03f * length), ankle, parted);
    ankle.y = ground + ankle_height;
    ankle = vrrigi_mark_place(&leg[2], ankle, f_lerp(0.35f, 1, parted));

    const uint32_t traced = tube.count;
    keep_bare_slices(&tube, parted * (0.035f + 0.08f * figure->shoulder_height));
    vrrigi_mark_place(&leg[1], vrrigi_find_bend(tube.sections, tube.count, hip, ankle, KNEE_SHARE),
                      f_min(known->confidence + 0.2f, 3 * tube.count < traced ? 0.55f : 1));
    place_toes(figure, side, ankle, ground, 0.06f + 0.14f * figure->shoulder_height);
}

void vrrigi_place_legs(vrrigi_figure *figure)
{
    stand known = {.belly = find_belly(figure)};
    known.crotch = find_crotch(figure, known.belly);
    known.hip_height = find_hip_height(figure, known.belly, known.crotch, &known.confidence);
    for (int side = 0; side < 2; side++)
        place_leg(figure, side, &known);
}

// How much farther a foot reaches in front of its shin than behind it. The hem of a gown, or a plinth, tells nothing.
static float foot_lead(const vrrigi_figure *figure, int side)
{
    const vrrigi_view *view = &figure->views[side];
    const vrrigi_graph *graph = &view->shape->graph;
    const float ground = sole_height(figure, side), height = vrrigi_view_sphere(view, figure->pelvis).y - ground;
    const vrrigi_section shin = slice_leg(view, path_at_height(figure, side, ground + f_min(0.3f * height, 0.1f)));
    float front = 0, back = 0;
    for (uint32_t s = 0; s < graph->count && shin.reach < 0.11f; s++) {
        const v3 centre = vrrigi_view_sphere(view, s);
        if (centre.y - graph->radii[s] < ground + 0.03f && vrrigi_graph_length(graph, s, figure->feet[side]) < 0.22f) {
            front = f_max(front,
                          centre.z - shin.centre.z + vrrigi_clearance(view, centre, V3_Z, 2 * graph->radii[s] + 0.02f));
            back = f_max(back, shin.centre.z - centre.z +
                                   vrrigi_clearance(view, centre, v3_negate(V3_Z), 2 * graph->radii[s] + 0.02f));
        }
    }
    return front + back < 0.26f ? front - back : 0;
}

float vrrigi_toe_lead(const vrrigi_figure *figure)
{
    return (foot_lead(figure, VRRIGI_LEFT) + foot_lead(figure, VRRIGI_RIGHT)) / 2;
}
