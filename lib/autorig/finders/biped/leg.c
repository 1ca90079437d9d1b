// Legs are followed upwards in level slices. A skirt, a coat or thighs that touch hide the crotch, so on a body of
// human proportions the hips' height rests more on the shoulders' than on what is seen.
#include "autorig/finders/biped/body.h"

#define HIP_SHARE 0.66f // of the shoulders' height
#define KNEE_SHARE 0.5f // of the way from the hip to the ankle

// The belly and the crotch.
#define BELLY_STEPS 10      // over the lower half of the trunk
#define BELLY_SWAY 0.04f    // how far forward or back its deepest point is looked for
#define CLEARLY_DEEPER 1.1f // so that the lowest of equally deep points wins
#define CROTCH_DEPTH 0.3f   // of the belly's, where the trunk has run out

// Slices.
#define ACROSS_LEG 0.2f             // the longest ray in one
#define OFF_MIDLINE 0.02f           // a leg's middle is at least this far to its side
#define MERGED 1.3f                 // a ray that goes this many times the way to the midline has entered the other leg
#define BARE_REACH 0.035f           // a wider slice holds cloth; this grows
#define BARE_REACH_PER_HEIGHT 0.08f // with the height of the shoulders

// The hips' height, mostly in parts of the shoulders'.
#define SMALL_HEAD_RANGE 0.66f, 0.75f // shoulders over crown: from a chibi to a person
#define SLIM_RANGE 0.22f, 0.15f       // the belly's depth: from a barrel to a person
#define HIP_OVER_CROTCH 0.12f         // of the way to the shoulders,
#define HIP_MARGIN 0.02f              // and this much more, for the cells that the solid gains
#define HIGHEST_HIP 0.85f
#define GOWN_RANGE 0.12f, 0.06f          // a crotch this low is a hem, on any body
#define TOO_LOW_RANGE 0.04f, 0.12f       // a crotch that far under the usual one is likely cloth,
#define LEAST_TRUST 0.7f                 // and any that is under it may be
#define TOO_HIGH_RANGE (-0.1f), (-0.04f) // one that far over it is a long leg's, and is believed
#define HIGH_TRUST 0.6f
#define OVERRULED_RANGE 0.05f, 0.35f // confidence falls as what is seen is overruled by this much,
#define GUESSED 0.35f                // to that of a guess

// The joints, in parts of the leg's length unless named otherwise.
#define ANKLE_SHARE 0.04f
#define SOLE 0.029f       // added to that on a leg
#define FULL_LEG 0.25f    // of at least this length, and less on a shorter one
#define ABOVE_INSTEP 1.7f // ankle heights, where slices show the shin alone
#define SHIN_AT 0.02f     // of the slices
#define THIGH_AT 0.8f
#define THIGH_TO_TOP 0.6f     // the topmost slice has begun to merge, so one below it counts too
#define HIP_BEHIND_BELLY 0.4f // at most, in the belly's depths
#define HIP_BEFORE_BELLY 0.2f
#define ANKLE_BELOW_SHIN 0.4f // ankle heights that the leg's line is carried on for
#define HIDDEN_STANCE 1.1f    // ankles that a gown hides are at most this many times as far apart as the hips,
#define HIDDEN_SETBACK 0.03f  // and this far behind them
#define KNEE_SURER 0.2f       // than the hip, which moves it by half as much
#define CLOTHED_KNEE_CONFIDENCE 0.55f

// Feet.
#define FOOT_SPAN 0.15f       // spheres this near to the embedding's foot give its sole,
#define WHOLE_FOOT_SPAN 0.22f // and this near its heel and toes
#define LIFTED 1.5f           // cells
#define TOE_HEIGHT 0.3f       // of the ankle's
#define MOST_TOE_IN (-20)     // degrees
#define MOST_TOE_OUT 50
#define TOE_STEP 5
#define ANY_WAY 3                    // against 1 for pointing straight ahead
#define FOOT_REACH 0.06f             // the longest ray to the toes; this grows
#define FOOT_REACH_PER_HEIGHT 0.14f  // with the height of the shoulders
#define BALL_AT 0.64f                // of the way from the ankle to the tip
#define ACROSS_BALL 0.6f             // of the same
#define FOOT_LENGTH_RANGE 0.6f, 1.4f // in ankle heights: from a stump to a foot
#define STUMP_CONFIDENCE 0.3f
#define SHIN_SHARE 0.3f   // of the pelvis's height, where the shin is sliced,
#define HIGHEST_SHIN 0.1f // unless that is higher than this
#define WIDEST_SHIN 0.11f // a wider slice is a hem
#define ON_FLOOR 0.03f
#define PAST_SPHERE 0.02f
#define LONGEST_FOOT 0.26f // a longer one is a plinth

// Where the shortest path from a foot to the pelvis first reaches a height.
static v3 path_at_height(const vrrigi_biped *biped, int side, float height)
{
    const vrrigi_view *view = &biped->figure.views[side];
    v3 below = vrrigi_view_sphere(view, biped->feet[side]);
    for (uint32_t s = biped->feet[side]; s != biped->pelvis && below.y < height;) {
        s = vrrigi_graph_step(&view->shape->graph, s, biped->pelvis);
        const v3 above = vrrigi_view_sphere(view, s);
        below = above.y > height ? v3_lerp(below, above, f_ramp(height, below.y, above.y)) : above;
    }
    return v3_make(below.x, height, below.z);
}

// The deepest point of the lower trunk. The embedding's pelvis may have sunk between thighs that touch.
static v3 find_belly(const vrrigi_biped *biped)
{
    const vrrigi_view *view = &biped->figure.views[VRRIGI_LEFT];
    const v3 pelvis = vrrigi_view_sphere(view, biped->pelvis), chest = vrrigi_view_sphere(view, biped->chest);
    v3 belly = v3_make(0, pelvis.y, pelvis.z);
    for (int step = 0; step <= BELLY_STEPS; step++) {
        v3 point = v3_lerp(pelvis, chest, (float)step / (2 * BELLY_STEPS));
        point = vrrigi_deepest_along(view, v3_make(0, point.y, point.z), V3_Z, BELLY_SWAY);
        if (vrrigi_view_depth(view, point) > CLEARLY_DEEPER * vrrigi_view_depth(view, belly))
            belly = point;
    }
    return belly;
}

// Goes down the middle of the trunk until there is no more of it.
static float find_crotch(const vrrigi_biped *biped, v3 belly)
{
    const vrrigi_view *view = &biped->figure.views[VRRIGI_LEFT];
    const float radius = vrrigi_view_depth(view, belly);
    v3 point = belly;
    float depth = radius;
    while (point.y > 0 && depth > f_max(CROTCH_DEPTH * radius, biped->figure.cell)) {
        point =
            vrrigi_deepest_along(view, v3_add_scaled(point, V3_Y, -biped->figure.cell), V3_Z, 2 * biped->figure.cell);
        point.z = f_max(point.z, belly.z - radius / 2); // and not on down a tail
        depth = vrrigi_view_depth(view, point);
    }
    return f_max(point.y - depth + biped->figure.cell / 2, 0);
}

// A slice of one leg; where the legs have merged, the half of it on this side.
static vrrigi_section slice_leg(const vrrigi_view *view, v3 point)
{
    const v3 beside = v3_make(OFF_MIDLINE, point.y, point.z);
    if (point.x < beside.x && vrrigi_view_depth(view, beside) > OFF_MIDLINE) // a gown's middle is no leg's
        point = beside;
    vrrigi_section section = vrrigi_section_at(view, point, V3_Y, ACROSS_LEG);
    if (point.x > 0 && vrrigi_clearance(view, point, v3_negate(V3_X), ACROSS_LEG) > MERGED * point.x) {
        section.centre.x = (point.x + vrrigi_clearance(view, point, V3_X, ACROSS_LEG)) / 2;
        section.radius = f_min(section.radius, section.centre.x);
    }
    return section;
}

// Slices from one height up to another. Each starts from the last, or from the path if that has lost the leg.
static void trace_leg(const vrrigi_biped *biped, int side, float from, float to, vrrigi_limb_tube *tube)
{
    const vrrigi_view *view = &biped->figure.views[side];
    tube->step = f_max(biped->figure.cell, (to - from) / (VRRIGI_MAX_SECTIONS - 1));
    tube->count = u32_min(1 + (uint32_t)(f_max(to - from, 0) / tube->step), VRRIGI_MAX_SECTIONS);
    v3 point = slice_leg(view, path_at_height(biped, side, from)).centre;
    for (uint32_t i = 0; i < tube->count; i++) {
        point.y = from + (float)i * tube->step;
        if (vrrigi_view_depth(view, point) <= 0)
            point = path_at_height(biped, side, point.y);
        tube->sections[i] = slice_leg(view, point);
        point = tube->sections[i].centre;
    }
}

// 1 for a person's proportions, 0 for a big head or a barrel of a body.
static float humanness(const vrrigi_biped *biped, v3 belly)
{
    const float trunk = vrrigi_view_depth(&biped->figure.views[0], belly) / biped->shoulder_height;
    return f_ramp(biped->shoulder_height / biped->crown_height, SMALL_HEAD_RANGE) * f_ramp(trunk, SLIM_RANGE);
}

static float find_hip_height(const vrrigi_biped *biped, v3 belly, float crotch, float *confidence)
{
    const float shoulders = biped->shoulder_height, expected = HIP_SHARE * shoulders;
    const float seen =
        f_min(crotch + HIP_OVER_CROTCH * f_max(shoulders - crotch, 0) + HIP_MARGIN, HIGHEST_HIP * shoulders);
    const float shortfall = (expected - seen) / shoulders;
    const float hidden = f_max(humanness(biped, belly), f_ramp(crotch / shoulders, GOWN_RANGE));
    const float trust = shortfall > 0 ? hidden * f_lerp(LEAST_TRUST, 1, f_ramp(shortfall, TOO_LOW_RANGE))
                                      : HIGH_TRUST * f_ramp(shortfall, TOO_HIGH_RANGE);
    *confidence = f_lerp(1, GUESSED, trust * f_ramp(shortfall, OVERRULED_RANGE));
    return f_lerp(seen, expected, trust);
}

// What is known of both legs before either is traced.
typedef struct stand {
    v3 belly;
    float crotch, hip_height, confidence;
} stand;

// The height of a foot's sole: the floor, unless the foot is lifted.
static float sole_height(const vrrigi_biped *biped, int side)
{
    const vrrigi_view *view = &biped->figure.views[side];
    const vrrigi_graph *graph = &view->shape->graph;
    float lowest = INFINITY;
    for (uint32_t s = 0; s < graph->count; s++)
        if (vrrigi_graph_length(graph, s, biped->feet[side]) < FOOT_SPAN)
            lowest = f_min(lowest, vrrigi_view_sphere(view, s).y - graph->radii[s]);
    return lowest > LIFTED * biped->figure.cell ? lowest : 0;
}

static void place_toes(vrrigi_biped *biped, int side, v3 ankle, float ground, float longest)
{
    const vrrigi_view *view = &biped->figure.views[side];
    const v3 sole = v3_make(ankle.x, ground + f_max(TOE_HEIGHT * (ankle.y - ground), biped->figure.cell), ankle.z);
    v3 tip = v3_add_scaled(sole, V3_Z, biped->figure.cell);
    float best = 0;
    for (int degrees = MOST_TOE_IN; degrees <= MOST_TOE_OUT; degrees += TOE_STEP) {
        const v3 way = quat_rotate(quat_about(V3_Y, RADIANS((float)degrees)), V3_Z);
        const float length = vrrigi_clearance(view, sole, way, longest) - biped->figure.cell / 2;
        if (length * (ANY_WAY + way.z) > best) {
            best = length * (ANY_WAY + way.z);
            tip = v3_add_scaled(sole, way, length);
        }
    }
    const v3 along = v3_unit_or(v3_sub(tip, sole), V3_Z);
    const float length = v3_distance(sole, tip);
    const v3 ball = vrrigi_section_at(view, v3_lerp(sole, tip, BALL_AT), along, ACROSS_BALL * length).centre;
    vrrigi_mark *toes = vrrigi_figure_mark(&biped->figure, side, VRRIG_BONE_LEFT_TOES);
    const float sure =
        f_min(toes[-1].confidence,
              f_lerp(STUMP_CONFIDENCE, 1, f_ramp(length / (ankle.y - ground + 1e-6f), FOOT_LENGTH_RANGE)));
    const v3 placed = vrrigi_mark_place(toes, v3_make(ball.x, f_min(ball.y, sole.y), ball.z), sure);
    vrrigi_mark_end(toes, v3_add_scaled(placed, along, (1 - BALL_AT) * length));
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

static void place_leg(vrrigi_biped *biped, int side, const stand *known)
{
    vrrigi_mark *leg = vrrigi_figure_mark(&biped->figure, side, VRRIG_BONE_LEFT_UPPER_LEG);
    const float ground = sole_height(biped, side);
    const float length = f_max((leg->pinned ? leg->position.y : known->hip_height) - ground, 4 * biped->figure.cell);
    const float ankle_height = ANKLE_SHARE * length + SOLE * f_min(length / FULL_LEG, 1),
                span = length - ABOVE_INSTEP * ankle_height;
    vrrigi_limb_tube tube;
    trace_leg(biped, side, ground + ABOVE_INSTEP * ankle_height, ground + length, &tube);

    // Slices that have wandered off into cloth are overruled by the trunk above them.
    v3 hip = v3_lerp(vrrigi_tube_point(&tube, THIGH_AT * span), vrrigi_tube_point(&tube, span), THIGH_TO_TOP);
    const float depth = vrrigi_view_depth(&biped->figure.views[0], known->belly);
    hip = v3_make(hip.x, ground + length,
                  f_clamp(hip.z, known->belly.z - HIP_BEHIND_BELLY * depth, known->belly.z + HIP_BEFORE_BELLY * depth));
    hip = vrrigi_mark_place(&leg[0], hip, known->confidence);

    const v3 shin = vrrigi_tube_point(&tube, SHIN_AT * span);
    const float parted = f_ramp(known->crotch - ground, ankle_height, ABOVE_INSTEP * ankle_height);
    v3 ankle = v3_lerp(shin, hip, -ANKLE_BELOW_SHIN * ankle_height / span);
    ankle = v3_lerp(v3_make(f_min(ankle.x, HIDDEN_STANCE * hip.x), 0, hip.z - HIDDEN_SETBACK * length), ankle, parted);
    ankle.y = ground + ankle_height;
    ankle = vrrigi_mark_place(&leg[2], ankle, f_lerp(GUESSED, 1, parted));

    const uint32_t traced = tube.count;
    keep_bare_slices(&tube, parted * (BARE_REACH + BARE_REACH_PER_HEIGHT * biped->shoulder_height));
    vrrigi_mark_place(&leg[1], vrrigi_find_bend(tube.sections, tube.count, hip, ankle, KNEE_SHARE),
                      f_min(known->confidence + KNEE_SURER, 3 * tube.count < traced ? CLOTHED_KNEE_CONFIDENCE : 1));
    place_toes(biped, side, ankle, ground, FOOT_REACH + FOOT_REACH_PER_HEIGHT * biped->shoulder_height);
}

void vrrigi_place_legs(vrrigi_biped *biped)
{
    stand known = {.belly = find_belly(biped)};
    known.crotch = find_crotch(biped, known.belly);
    known.hip_height = find_hip_height(biped, known.belly, known.crotch, &known.confidence);
    for (int side = 0; side < 2; side++)
        place_leg(biped, side, &known);
}

// How much farther a foot reaches in front of its shin than behind it. The hem of a gown, or a plinth, tells nothing.
static float foot_lead(const vrrigi_biped *biped, int side)
{
    const vrrigi_view *view = &biped->figure.views[side];
    const vrrigi_graph *graph = &view->shape->graph;
    const float ground = sole_height(biped, side), height = vrrigi_view_sphere(view, biped->pelvis).y - ground;
    const vrrigi_section shin =
        slice_leg(view, path_at_height(biped, side, ground + f_min(SHIN_SHARE * height, HIGHEST_SHIN)));
    float front = 0, back = 0;
    for (uint32_t s = 0; s < graph->count && shin.reach < WIDEST_SHIN; s++) {
        const v3 centre = vrrigi_view_sphere(view, s);
        if (centre.y - graph->radii[s] < ground + ON_FLOOR &&
            vrrigi_graph_length(graph, s, biped->feet[side]) < WHOLE_FOOT_SPAN) {
            front = f_max(front, centre.z - shin.centre.z +
                                     vrrigi_clearance(view, centre, V3_Z, 2 * graph->radii[s] + PAST_SPHERE));
            back = f_max(back, shin.centre.z - centre.z +
                                   vrrigi_clearance(view, centre, v3_negate(V3_Z), 2 * graph->radii[s] + PAST_SPHERE));
        }
    }
    return front + back < LONGEST_FOOT ? front - back : 0;
}

float vrrigi_toe_lead(const vrrigi_biped *biped)
{
    return (foot_lead(biped, VRRIGI_LEFT) + foot_lead(biped, VRRIGI_RIGHT)) / 2;
}
