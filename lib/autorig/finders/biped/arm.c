// An arm is traced from its finger tips to the chest. Where its sections open into the trunk is the armpit, above
// which lies the shoulder; the wrist is the neck behind the hand, and the elbow the bend between the two.
#include "autorig/finders/biped/body.h"

#define WRIST_SHARE 0.275f // of the way from the finger tips to the shoulder
#define ELBOW_SHARE 0.5f   // of the way from the shoulder to the wrist
#define HAND_SPAN 0.45f    // of the arm: spheres this near to the embedding's hand belong to that hand

// The shoulder, mostly in radii of the upper arm.
#define UPPER_ARM_FROM 0.8f       // of the way from the finger tips to the armpit: where its radius is read
#define UPPER_ARM_AXIS_FROM 0.66f // and where its axis starts
#define LEAST_INWARD 0.05f        // keeps the axis of a hanging arm from running for ever
#define SHORT_OF_ARMPIT 0.25f     // on a level arm
#define UNDER_SKIN 1.2f
#define HANGING_SLOPE 1.4f // steeper than 54 degrees, an arm may lie against the trunk
#define BURIED 2           // with this much above it, a hanging arm's shoulder is higher up
#define UNDER_TOP 1.3f     // a climb up the flank stops this far under the skin
#define INSIDE_FLANK 1.15f // and keeps this far inside it
#define MOST_CLIMBING_STEPS 40

// The wrist, mostly in parts of the arm from the finger tips.
#define NEAREST_WRIST 0.15f  // a neck before this is a finger's
#define FARTHEST_WRIST 0.47f // and one past this the elbow's
#define LONGEST_HAND 0.4f
#define HAND_LENGTH_PER_BREADTH 1.25f
#define WRIST_PULL 14     // a tenth of the arm from its usual place, a neck must be 13 % thinner to win
#define WRIST_SWELL 0.17f // of the way from the neck's girth to the palm's

// Confidence.
#define PAST_HAND 0.2f                 // of the free arm, which is left out of its radius
#define FREEDOM_RANGE 1.5f, 5          // radii that stand clear: from a bump to a plain arm
#define HIDDEN_RANGE 0.55f, 0.2f       // the part of the arm that is inside the trunk
#define STRAY_WRIST_RANGE 0.22f, 0.05f // from its usual place

// Arms of unequal length.
#define MUCH_LONGER 1.15f
#define FREE_ENOUGH_TO_COPY 4 // radii
#define COPIED_CONFIDENCE 0.7f
#define OVERLONG_CONFIDENCE 0.4f // doubtful, so that the user is told

// The embedding may have stopped at a thumb or at a pinned wrist: go on to the farthest sphere of that hand.
static uint32_t finger_tip(const vrrigi_graph *graph, uint32_t hand, uint32_t chest)
{
    const float arm = vrrigi_graph_length(graph, hand, chest);
    uint32_t tip = hand;
    float farthest = 0;
    for (uint32_t s = 0; s < graph->count; s++) {
        const float out = vrrigi_graph_length(graph, s, chest), aside = vrrigi_graph_length(graph, s, hand);
        if (aside < HAND_SPAN * arm && out + graph->radii[s] > farthest) {
            farthest = out + graph->radii[s];
            tip = s;
        }
    }
    return tip;
}

// An arm that hangs against the trunk shows no armpit. Its shoulder is up the body's flank, just under the top.
static v3 climb_flank(const vrrigi_view *view, v3 point, float radius)
{
    const float step = view->shape->field.cell;
    for (int i = 0;
         i < MOST_CLIMBING_STEPS && vrrigi_clearance(view, point, V3_Y, VRRIGI_ACROSS_TRUNK) > UNDER_TOP * radius;
         i++) {
        point = vrrigi_deepest_along(view, v3_add_scaled(point, V3_Y, step), V3_Z, step);
        point.x += f_clamp(vrrigi_clearance(view, point, V3_X, VRRIGI_ACROSS_TRUNK) - INSIDE_FLANK * radius, -step / 2,
                           step / 2);
    }
    return point;
}

// Follows the upper arm's axis inwards until it is over the armpit or, on a hanging arm, just under the skin.
static v3 find_shoulder(const vrrigi_view *view, const vrrigi_limb_tube *tube, uint32_t armpit)
{
    const float at = (float)armpit * tube->step, radius = vrrigi_tube_radius(tube, UPPER_ARM_FROM * at, at);
    const v3 start = vrrigi_tube_point(tube, at - 2 * tube->step);
    const v3 axis = v3_unit_or(v3_sub(start, vrrigi_tube_point(tube, UPPER_ARM_AXIS_FROM * at)), v3_negate(V3_X));
    const float slope = f_max(axis.y, 0), inward = f_max(-axis.x, LEAST_INWARD);
    const float over_armpit = 2 * tube->step + radius * (slope / inward - SHORT_OF_ARMPIT);
    const float under_skin = vrrigi_clearance(view, start, axis, VRRIGI_ACROSS_TRUNK) - UNDER_SKIN * radius;
    const v3 shoulder = v3_add_scaled(start, axis, f_max(f_min(over_armpit, under_skin), 0));
    const v3 chord = v3_sub(tube->sections[0].centre, shoulder);
    const bool hangs = -chord.y > HANGING_SLOPE * chord.x;
    return hangs && vrrigi_clearance(view, shoulder, V3_Y, VRRIGI_ACROSS_TRUNK) > BURIED * radius
               ? climb_flank(view, shoulder, radius)
               : shoulder;
}

static float girth(const vrrigi_limb_tube *tube, uint32_t i)
{
    float sum = 0;
    for (uint32_t k = i - 1; k <= i + 1; k++)
        sum += (k == i ? 2.0f : 1.0f) * (tube->sections[k].width + 2 * tube->sections[k].radius);
    return sum + 1e-6f;
}

// How far from the finger tips the wrist is: where the hand starts to swell from the neck behind it. The neck is looked
// for at the usual share of the arm, or farther back behind a broad hand.
static float find_wrist(const vrrigi_limb_tube *tube, float arm_length)
{
    const uint32_t end = u32_min((uint32_t)(FARTHEST_WRIST * arm_length / tube->step), tube->count - 1);
    float breadth = 0, palm = 0, least = INFINITY;
    for (uint32_t i = 0; i < end * 3 / 4; i++)
        breadth = f_max(breadth, tube->sections[i].width);
    const float expected = f_clamp(HAND_LENGTH_PER_BREADTH * breadth / arm_length, WRIST_SHARE, LONGEST_HAND);
    uint32_t neck = 0;
    float swell = 0;
    for (uint32_t i = 1; i < end; i++) {
        const float share = (float)i * tube->step / arm_length;
        palm = f_max(palm, girth(tube, i));
        const float cost = logf(girth(tube, i) / palm) + WRIST_PULL * f_square(share - expected);
        if (share > NEAREST_WRIST && cost < least) {
            least = cost;
            neck = i;
            swell = f_lerp(girth(tube, i), palm, WRIST_SWELL);
        }
    }
    if (neck == 0)
        return expected * arm_length;
    for (uint32_t i = neck; i > 1 && 4 * i > 3 * neck; i--)
        if (girth(tube, i - 1) > swell)
            return ((float)i - f_ramp(swell, girth(tube, i), girth(tube, i - 1))) * tube->step;
    return (float)neck * tube->step;
}

void vrrigi_place_arm(vrrigi_biped *biped, int side)
{
    const vrrigi_view *view = &biped->figure.views[side];
    vrrigi_limb_tube tube;
    vrrigi_tube_trace(view, finger_tip(&view->shape->graph, biped->hands[side], biped->chest), biped->chest, &tube);
    const uint32_t armpit = vrrigi_tube_root(&tube);
    const float free_length = (float)armpit * tube.step;
    biped->arm_freedom[side] = free_length / (vrrigi_tube_radius(&tube, PAST_HAND * free_length, free_length) + 1e-6f);

    vrrigi_mark *hand = vrrigi_figure_mark(&biped->figure, side, VRRIG_BONE_LEFT_HAND);
    const v3 guess = find_shoulder(view, &tube, armpit);
    const float hidden = v3_distance(guess, tube.sections[armpit].centre), arm_length = free_length + hidden + 1e-6f;
    const float sure = f_ramp(biped->arm_freedom[side], FREEDOM_RANGE);
    const v3 shoulder = vrrigi_mark_place(vrrigi_figure_mark(&biped->figure, side, VRRIG_BONE_LEFT_UPPER_ARM), guess,
                                          sure * f_ramp(hidden / arm_length, HIDDEN_RANGE));
    const float wrist_at = find_wrist(&tube, arm_length);
    const v3 wrist = vrrigi_mark_place(hand, vrrigi_tube_point(&tube, wrist_at),
                                       sure * f_ramp(fabsf(wrist_at / arm_length - WRIST_SHARE), STRAY_WRIST_RANGE));
    vrrigi_mark_end(hand, tube.sections[0].centre);

    const uint32_t first = u32_min((uint32_t)(wrist_at / tube.step), armpit);
    const v3 elbow = vrrigi_find_bend(tube.sections + first, armpit - first, shoulder, wrist, ELBOW_SHARE);
    vrrigi_mark_place(vrrigi_figure_mark(&biped->figure, side, VRRIG_BONE_LEFT_LOWER_ARM), elbow, sure);
}

void vrrigi_reconcile_arms(vrrigi_biped *biped)
{
    vrrigi_mark *arms[2];
    float lengths[2];
    for (int side = 0; side < 2; side++) {
        arms[side] = vrrigi_figure_mark(&biped->figure, side, VRRIG_BONE_LEFT_UPPER_ARM);
        lengths[side] = vrrigi_limb_length(arms[side]) + v3_distance(arms[side][2].position, arms[side][2].end);
    }
    const int shorter = lengths[VRRIGI_RIGHT] < lengths[VRRIGI_LEFT], longer = !shorter;
    if (lengths[longer] < MUCH_LONGER * lengths[shorter] || arms[longer][2].pinned)
        return;
    bool mirrored = biped->arm_freedom[shorter] > FREE_ENOUGH_TO_COPY;
    for (uint32_t i = 0; i < 3; i++)
        mirrored &= vrrigi_mark_has_image(&biped->figure, shorter, VRRIG_BONE_LEFT_UPPER_ARM + i);
    for (uint32_t i = 0; i < 3; i++) {
        const vrrigi_mark *best = &arms[mirrored ? shorter : longer][i];
        vrrigi_mark_place(&arms[longer][i], best->position,
                          f_min(best->confidence, mirrored || i == 0 ? COPIED_CONFIDENCE : OVERLONG_CONFIDENCE));
        arms[longer][i].end = best->end;
    }
    if (mirrored)
        biped->arm_freedom[longer] = biped->arm_freedom[shorter];
}
