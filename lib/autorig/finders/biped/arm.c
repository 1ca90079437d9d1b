// An arm is traced from its finger tips to the chest. Where its sections open into the trunk is the armpit, above
// which lies the shoulder; the wrist is the neck behind the hand, and the elbow the bend between the two.
#include "autorig/finders/figure/figure.h"

#define WRIST_SHARE 0.275f // of the way from the finger tips to the shoulder
#define ELBOW_SHARE 0.5f   // of the way from the shoulder to the wrist

// The embedding may have stopped at a thumb or at a pinned wrist: go on to the farthest sphere of that hand.
static uint32_t finger_tip(const vrrigi_graph *graph, uint32_t hand, uint32_t chest)
{
    const float arm = vrrigi_graph_length(graph, hand, chest);
    uint32_t tip = hand;
    float farthest = 0;
    for (uint32_t s = 0; s < graph->count; s++) {
        const float out = vrrigi_graph_length(graph, s, chest), aside = vrrigi_graph_length(graph, s, hand);
        if (aside < 0.45f * arm && out + graph->radii[s] > farthest) {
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
    for (int i = 0; i < 40 && vrrigi_clearance(view, point, V3_Y, 0.3f) > 1.3f * radius; i++) {
        point = vrrigi_deepest_along(view, v3_add_scaled(point, V3_Y, step), V3_Z, step);
        point.x += f_clamp(vrrigi_clearance(view, point, V3_X, 0.3f) - 1.15f * radius, -step / 2, step / 2);
    }
    return point;
}

// Follows the upper arm's axis inwards until it is over the armpit or, on a hanging arm, just under the skin.
static v3 find_shoulder(const vrrigi_view *view, const vrrigi_limb_tube *tube, uint32_t armpit)
{
    const float at = (float)armpit * tube->step, radius = vrrigi_tube_radius(tube, 0.8f * at, at);
    const v3 start = vrrigi_tube_point(tube, at - 2 * tube->step);
    const v3 axis = v3_unit_or(v3_sub(start, vrrigi_tube_point(tube, 0.66f * at)), v3_negate(V3_X));
    const float slope = f_max(axis.y, 0), inward = f_max(-axis.x, 0.05f);
    const float over_armpit = 2 * tube->step + radius * (slope / inward - 0.25f);
    const float under_skin = vrrigi_clearance(view, start, axis, 0.3f) - 1.2f * radius;
    const v3 shoulder = v3_add_scaled(start, axis, f_max(f_min(over_armpit, under_skin), 0));
    const v3 chord = v3_sub(tube->sections[0].centre, shoulder);
    const bool hangs = -chord.y > 1.4f * chord.x;
    return hangs && vrrigi_clearance(view, shoulder, V3_Y, 0.3f) > 2 * radius ? climb_flank(view, shoulder, radius)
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
    const uint32_t end = u32_min((uint32_t)(0.47f * arm_length / tube->step), tube->count - 1);
    float breadth = 0, palm = 0, least = INFINITY;
    for (uint32_t i = 0; i < end * 3 / 4; i++)
        breadth = f_max(breadth, tube->sections[i].width);
    const float expected = f_clamp(1.25f * breadth / arm_length, WRIST_SHARE, 0.4f);
    uint32_t neck = 0;
    float swell = 0;
    for (uint32_t i = 1; i < end; i++) {
        const float share = (float)i * tube->step / arm_length;
        palm = f_max(palm, girth(tube, i));
        const float cost = logf(girth(tube, i) / palm) + 14 * f_square(share - expected);
        if (share > 0.15f && cost < least) {
            least = cost;
            neck = i;
            swell = f_lerp(girth(tube, i), palm, 0.17f);
        }
    }
    if (neck == 0)
        return expected * arm_length;
    for (uint32_t i = neck; i > 1 && 4 * i > 3 * neck; i--)
        if (girth(tube, i - 1) > swell)
            return ((float)i - f_ramp(swell, girth(tube, i), girth(tube, i - 1))) * tube->step;
    return (float)neck * tube->step;
}

void vrrigi_place_arm(vrrigi_figure *figure, int side)
{
    const vrrigi_view *view = &figure->views[side];
    vrrigi_limb_tube tube;
    vrrigi_tube_trace(view, finger_tip(&view->shape->graph, figure->hands[side], figure->chest), figure->chest, &tube);
    const uint32_t armpit = vrrigi_tube_root(&tube);
    const float free_length = (float)armpit * tube.step;
    figure->arm_freedom[side] = free_length / (vrrigi_tube_radius(&tube, 0.2f * free_length, free_length) + 1e-6f);

    vrrigi_mark *hand = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_HAND);
    const v3 guess = find_shoulder(view, &tube, armpit);
    const float hidden = v3_distance(guess, tube.sections[armpit].centre), arm_length = free_length + hidden + 1e-6f;
    const float sure = f_ramp(figure->arm_freedom[side], 1.5f, 5);
    const v3 shoulder = vrrigi_mark_place(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_ARM), guess,
                                          sure * f_ramp(hidden / arm_length, 0.55f, 0.2f));
    const float wrist_at = find_wrist(&tube, arm_length);
    const v3 wrist = vrrigi_mark_place(hand, vrrigi_tube_point(&tube, wrist_at),
                                       sure * f_ramp(fabsf(wrist_at / arm_length - WRIST_SHARE), 0.22f, 0.05f));
    vrrigi_mark_end(hand, tube.sections[0].centre);

    const uint32_t first = u32_min((uint32_t)(wrist_at / tube.step), armpit);
    const v3 elbow = vrrigi_find_bend(tube.sections + first, armpit - first, shoulder, wrist, ELBOW_SHARE);
    vrrigi_mark_place(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_LOWER_ARM), elbow, sure);
}
