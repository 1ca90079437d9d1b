// An arm is traced from its finger tips to the chest. Where its sections open into the trunk is the armpit, above
// which lies the shoulder; the wrist is the neck behind the hand, and the elbow the bend between the two.
#include "autorig/humanoid/figure.h"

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

// The section nearest to the chest that goes round the arm alone.
static uint32_t find_armpit(const vrrigi_tube *tube)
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

// Follows the upper arm's axis inwards until it is over the armpit or, on a hanging arm, just under the skin.
static v3 find_shoulder(const vrrigi_view *view, const vrrigi_tube *tube, uint32_t armpit)
{
    const float at = (float)armpit * tube->step, radius = vrrigi_tube_radius(tube, 0.8f * at, at);
    const v3 start = vrrigi_tube_point(tube, at - 2 * tube->step);
    const v3 axis = v3_unit_or(v3_sub(start, vrrigi_tube_point(tube, 0.66f * at)), v3_negate(V3_X));
    const float slope = f_max(axis.y, 0), inward = f_max(-axis.x, 0.05f);
    const float over_armpit = 2 * tube->step + radius * (slope / inward + 0.1f);
    const float under_skin = vrrigi_clearance(view, start, axis, 0.3f) - 1.2f * radius;
    return v3_add_scaled(start, axis, f_max(f_min(over_armpit, under_skin), 0));
}

static float girth(const vrrigi_tube *tube, uint32_t i)
{
    float sum = 0;
    for (uint32_t k = i - 1; k <= i + 1; k++)
        sum += (k == i ? 2.0f : 1.0f) * (tube->sections[k].width + 2 * tube->sections[k].radius);
    return sum + 1e-6f;
}

// How far from the finger tips the arm is narrowest, within reason.
static float find_wrist(const vrrigi_tube *tube, float arm_length)
{
    float best = WRIST_SHARE * arm_length, least = INFINITY, palm = 0;
    for (uint32_t i = 1; i + 1 < tube->count && (float)i * tube->step < 0.45f * arm_length; i++) {
        const float share = (float)i * tube->step / arm_length;
        palm = f_max(palm, girth(tube, i));
        const float cost = logf(girth(tube, i) / palm) + 14 * f_square(share - WRIST_SHARE);
        if (share > 0.15f && cost < least) {
            least = cost;
            best = (float)i * tube->step;
        }
    }
    return best;
}

void vrrigi_place_arm(vrrigi_figure *figure, int side)
{
    const vrrigi_view *view = &figure->views[side];
    vrrigi_tube tube;
    vrrigi_tube_trace(view, finger_tip(&view->shape->graph, figure->hands[side], figure->chest), figure->chest, &tube);
    const uint32_t armpit = find_armpit(&tube);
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
