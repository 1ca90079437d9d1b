// Names a hand's digits, and puts three joints in each.
#include "autorig/finders/figure/digits.h"
#include "autorig/finders/figure/figure.h"

#define WIDEST_FINGER 0.14f // its radius, over the hand's length; a mitten is wider

// What speaks for a thumb, against 1 for an early web.
#define FORWARD_SAY 0.1f
#define SHORTNESS_SAY 0.5f
#define LONGEST_THUMB 0.82f // of the next digit's reach, on a hand of fewer than five

// A person's joints, as parts of the way from the wrist to the digit's tip.
#define THUMB_KNUCKLE 0.6f
#define THUMB_LAST_JOINT 0.8f
#define THUMB_BASE 0.48f // of the way to its knuckle
#define KNUCKLE_UNDER_WEB 0.1f
#define NEAREST_KNUCKLE 0.49f
#define FARTHEST_KNUCKLE 0.62f
#define MIDDLE_JOINT 0.44f // these two from the knuckle
#define LAST_JOINT 0.73f
#define HOMEWARD 0.25f      // how far a digit's line turns to the wrist under the web
#define LEAST_HOMEWARD 0.7f // a cosine, which keeps a curled digit's knuckle in the hand

#define FINGERS_SURER 0.2f       // than the wrist: digits show that it is a hand
#define ODD_HAND_CONFIDENCE 0.6f // with no thumb or under four digits, their names are a guess

// Sorts the digits across the hand, from one of the two that are farthest apart to the other.
static void sort_across(vrrigi_digits *hand, v3 wrist)
{
    v3 ways[VRRIGI_MAX_DIGITS], across = V3_ZERO;
    for (uint32_t i = 0; i < hand->count; i++) {
        ways[i] = v3_unit(v3_sub(hand->digits[i].rings[1], wrist));
        for (uint32_t k = 0; k < i; k++)
            if (v3_distance2(ways[i], ways[k]) > v3_length2(across))
                across = v3_sub(ways[i], ways[k]);
    }
    for (uint32_t i = 1; i < hand->count; i++) {
        const vrrigi_digit digit = hand->digits[i];
        const v3 way = ways[i];
        uint32_t at = i;
        for (; at > 0 && v3_dot(ways[at - 1], across) > v3_dot(way, across); at--) {
            hand->digits[at] = hand->digits[at - 1];
            ways[at] = ways[at - 1];
        }
        hand->digits[at] = digit;
        ways[at] = way;
    }
}

// A thumb parts from the hand early and is short; in a rest pose it also tends to point forward.
static float thumbness(const vrrigi_digit *digit, v3 wrist, v3 forward)
{
    return FORWARD_SAY * v3_dot(v3_sub(digit->tip, wrist), forward) - digit->web - SHORTNESS_SAY * digit->level;
}

static void reverse(vrrigi_digits *hand)
{
    for (uint32_t i = 0; i < hand->count / 2; i++) {
        const vrrigi_digit digit = hand->digits[i];
        hand->digits[i] = hand->digits[hand->count - 1 - i];
        hand->digits[hand->count - 1 - i] = digit;
    }
}

// The point of a digit's centre line at a level. Under the web, the line bends from its last heading to the wrist.
static v3 digit_at(const vrrigi_digit *digit, v3 wrist, float level)
{
    const v3 *rings = digit->rings;
    const float lowest = v3_distance(rings[0], wrist);
    if (level <= lowest) {
        const v3 heading = v3_unit(v3_sub(rings[0], rings[2])), homeward = v3_unit(v3_sub(wrist, rings[0]));
        const v3 way = v3_unit(v3_lerp(heading, homeward, HOMEWARD));
        return v3_add_scaled(rings[0], way, (lowest - level) / f_max(v3_dot(way, homeward), LEAST_HOMEWARD));
    }
    v3 below = rings[0];
    for (int i = 1; i <= VRRIGI_DIGIT_RINGS; i++) {
        const v3 above = i < VRRIGI_DIGIT_RINGS ? rings[i] : digit->tip;
        if (v3_distance(above, wrist) > level)
            return v3_lerp(below, above, f_ramp(level, v3_distance(below, wrist), v3_distance(above, wrist)));
        below = above;
    }
    return below;
}

static void place_digit(vrrigi_figure *figure, int side, vrrig_bone first, const vrrigi_digit *digit, v3 wrist,
                        float confidence)
{
    v3 joints[3];
    if (first == VRRIG_BONE_LEFT_THUMB_METACARPAL) {
        joints[1] = digit_at(digit, wrist, THUMB_KNUCKLE * digit->level);
        joints[2] = digit_at(digit, wrist, THUMB_LAST_JOINT * digit->level);
        joints[0] = v3_lerp(wrist, joints[1], THUMB_BASE);
    } else {
        const float knuckle = f_clamp(digit->web - KNUCKLE_UNDER_WEB * digit->level, NEAREST_KNUCKLE * digit->level,
                                      FARTHEST_KNUCKLE * digit->level);
        joints[0] = digit_at(digit, wrist, knuckle);
        joints[1] = digit_at(digit, wrist, f_lerp(knuckle, digit->level, MIDDLE_JOINT));
        joints[2] = digit_at(digit, wrist, f_lerp(knuckle, digit->level, LAST_JOINT));
    }
    const vrrigi_view *view = &figure->views[side];
    for (uint32_t i = 0; i < 3; i++)
        vrrigi_mark_place(vrrigi_figure_mark(figure, side, first + i), vrrigi_view_from_shape(view, joints[i]),
                          confidence);
    vrrigi_mark_end(vrrigi_figure_mark(figure, side, first + 2), vrrigi_view_from_shape(view, digit->tip));
}

vrrig_result vrrigi_place_fingers(vrrigi_job *job, vrrigi_figure *figure, int side)
{
    const vrrigi_view *view = &figure->views[side];
    vrrigi_mark *palm = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_HAND);
    const v3 wrist = vrrigi_view_to_shape(view, palm->position);
    vrrigi_digits hand;
    VRRIGI_TRY(vrrigi_digits_find(job, view->shape, wrist, vrrigi_view_to_shape(view, palm->end), &hand));
    if (hand.count < 2 || hand.digits[0].radius > WIDEST_FINGER * hand.digits[0].level)
        return VRRIG_OK;

    sort_across(&hand, wrist);
    if (thumbness(&hand.digits[hand.count - 1], wrist, view->axes[2]) >
        thumbness(&hand.digits[0], wrist, view->axes[2]))
        reverse(&hand);
    const bool has_thumb =
        hand.count == VRRIGI_MAX_DIGITS || hand.digits[0].level < LONGEST_THUMB * hand.digits[1].level;
    const float confidence =
        f_min(palm->confidence + FINGERS_SURER, has_thumb && hand.count >= 4 ? 1 : ODD_HAND_CONFIDENCE);
    const vrrig_bone first = has_thumb ? VRRIG_BONE_LEFT_THUMB_METACARPAL : VRRIG_BONE_LEFT_INDEX_PROXIMAL;
    for (uint32_t i = 0; i < hand.count; i++)
        place_digit(figure, side, first + 3 * i, &hand.digits[i], wrist, confidence);
    palm->has_end = false;
    return VRRIG_OK;
}
