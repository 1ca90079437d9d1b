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

// Digits that the mesh does not show, in parts of the hand's length and of its half breadth.
#define GUESSED_CONFIDENCE 0.4f
#define BREADTH_TRIALS 8
#define GUESSED_SPREAD 0.7f
#define GUESSED_THUMB_REACH 0.6f
#define GUESSED_THUMB_OUT 1.1f

// Its three joints and its tip.
typedef struct chain {
    v3 points[4];
} chain;

// In the surface's space. The fingers go from the thumb's side to the other.
typedef struct fist {
    bool has_thumb;
    chain thumb, fingers[VRRIGI_MAX_DIGITS - 1];
    uint32_t finger_count;
    float confidence;
} fist;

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

static chain joint_thumb(const vrrigi_digit *digit, v3 wrist)
{
    const v3 knuckle = digit_at(digit, wrist, THUMB_KNUCKLE * digit->level);
    return (chain){{v3_lerp(wrist, knuckle, THUMB_BASE), knuckle,
                    digit_at(digit, wrist, THUMB_LAST_JOINT * digit->level), digit->tip}};
}

static chain joint_finger(const vrrigi_digit *digit, v3 wrist)
{
    const float knuckle = f_clamp(digit->web - KNUCKLE_UNDER_WEB * digit->level, NEAREST_KNUCKLE * digit->level,
                                  FARTHEST_KNUCKLE * digit->level);
    return (chain){{digit_at(digit, wrist, knuckle),
                    digit_at(digit, wrist, f_lerp(knuckle, digit->level, MIDDLE_JOINT)),
                    digit_at(digit, wrist, f_lerp(knuckle, digit->level, LAST_JOINT)), digit->tip}};
}

// A mitten gives no fingers.
static fist name_digits(vrrigi_digits *hand, v3 wrist, v3 forward)
{
    if (hand->count < 2 || hand->digits[0].radius > WIDEST_FINGER * hand->digits[0].level)
        return (fist){0};
    sort_across(hand, wrist);
    if (thumbness(&hand->digits[hand->count - 1], wrist, forward) > thumbness(&hand->digits[0], wrist, forward))
        reverse(hand);
    fist named = {.has_thumb =
                      hand->count == VRRIGI_MAX_DIGITS || hand->digits[0].level < LONGEST_THUMB * hand->digits[1].level,
                  .thumb = joint_thumb(&hand->digits[0], wrist)};
    for (uint32_t i = named.has_thumb; i < hand->count; i++)
        named.fingers[named.finger_count++] = joint_finger(&hand->digits[i], wrist);
    named.confidence = named.has_thumb && hand->count >= 4 ? 1 : ODD_HAND_CONFIDENCE;
    return named;
}

// From the middle of a hand to the forward end of the longest line across it, in the shape's space.
static v3 half_breadth(const vrrigi_view *view, const vrrigi_mark *palm)
{
    const v3 middle = v3_lerp(palm->position, palm->end, 0.5f), along = v3_unit_or(v3_sub(palm->end, middle), V3_X);
    const float limit = v3_distance(middle, palm->end);
    v3 widest = V3_ZERO, way = v3_unit_or(v3_reject(V3_Z, along), V3_Y);
    for (int i = 0; i < BREADTH_TRIALS; i++, way = quat_rotate(quat_about(along, VRRIGI_PI / BREADTH_TRIALS), way)) {
        const float half =
            (vrrigi_clearance(view, middle, way, limit) + vrrigi_clearance(view, middle, v3_negate(way), limit)) / 2;
        if (i == 0 || half > v3_length(widest) + view->shape->field.cell / 2)
            widest = v3_scale(way, copysignf(f_max(half, limit / 2), way.z));
    }
    return v3_sub(vrrigi_view_to_shape(view, widest), view->origin);
}

static chain straight_finger(v3 wrist, v3 tip, v3 aside)
{
    const v3 knuckle = v3_add(v3_lerp(wrist, tip, NEAREST_KNUCKLE), aside), end = v3_add(tip, aside);
    return (chain){{knuckle, v3_lerp(knuckle, end, MIDDLE_JOINT), v3_lerp(knuckle, end, LAST_JOINT), end}};
}

// Gives a hand a thumb and two outer fingers, where it shows none.
static void guess_digits(fist *hand, const vrrigi_view *view, const vrrigi_mark *palm)
{
    const v3 wrist = vrrigi_view_to_shape(view, palm->position), tip = vrrigi_view_to_shape(view, palm->end);
    const v3 across = half_breadth(view, palm);
    if (!hand->has_thumb) {
        const v3 end = v3_add_scaled(v3_lerp(wrist, tip, GUESSED_THUMB_REACH), across, GUESSED_THUMB_OUT);
        hand->thumb = (chain){{v3_lerp(wrist, end, THUMB_BASE * THUMB_KNUCKLE), v3_lerp(wrist, end, THUMB_KNUCKLE),
                               v3_lerp(wrist, end, THUMB_LAST_JOINT), end}};
    }
    if (hand->finger_count < 2) {
        hand->fingers[0] = straight_finger(wrist, tip, v3_scale(across, GUESSED_SPREAD));
        hand->fingers[1] = straight_finger(wrist, tip, v3_scale(across, -GUESSED_SPREAD));
        hand->finger_count = 2;
    }
}

// Spaces so many digits evenly over those that the hand has. One digit is a finger; more have a thumb among them.
static fist recount(fist shown, const vrrigi_view *view, const vrrigi_mark *palm, uint32_t count)
{
    fist hand = {.has_thumb = count > 1, .finger_count = u32_max(count - 1, 1)};
    if (hand.has_thumb == shown.has_thumb && hand.finger_count == shown.finger_count)
        return shown;
    hand.confidence = count < shown.has_thumb + shown.finger_count ? shown.confidence : GUESSED_CONFIDENCE;
    guess_digits(&shown, view, palm);
    hand.thumb = shown.thumb;
    const float last = (float)shown.finger_count - 1, wanted = (float)hand.finger_count;
    for (uint32_t i = 0; i < hand.finger_count; i++) {
        // Fewer fingers each take the middle of a group; more reach from one edge to the other.
        const float at =
            wanted > last ? (float)i * last / (wanted - 1) : ((float)i + 0.5f) * (last + 1) / wanted - 0.5f;
        const uint32_t before = u32_min((uint32_t)at, shown.finger_count - 2);
        for (int k = 0; k < 4; k++)
            hand.fingers[i].points[k] =
                v3_lerp(shown.fingers[before].points[k], shown.fingers[before + 1].points[k], at - (float)before);
    }
    return hand;
}

static void place_chain(vrrigi_figure *figure, int side, vrrig_bone first, const chain *digit, float confidence)
{
    const vrrigi_view *view = &figure->views[side];
    vrrigi_mark *marks = vrrigi_figure_mark(figure, side, first);
    for (uint32_t i = 0; i < 3; i++)
        vrrigi_mark_place(&marks[i], vrrigi_view_from_shape(view, digit->points[i]), confidence);
    vrrigi_mark_end(&marks[2], vrrigi_view_from_shape(view, digit->points[3]));
}

vrrig_result vrrigi_place_fingers(vrrigi_job *job, vrrigi_figure *figure, int side, uint32_t count)
{
    const vrrigi_view *view = &figure->views[side];
    vrrigi_mark *palm = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_HAND);
    const v3 wrist = vrrigi_view_to_shape(view, palm->position);
    vrrigi_digits digits;
    VRRIGI_TRY(vrrigi_digits_find(job, view->shape, wrist, vrrigi_view_to_shape(view, palm->end), &digits));
    const fist shown = name_digits(&digits, wrist, view->axes[2]),
               hand = count ? recount(shown, view, palm, count) : shown;
    const float confidence = f_min(palm->confidence + FINGERS_SURER, hand.confidence);
    if (hand.has_thumb)
        place_chain(figure, side, VRRIG_BONE_LEFT_THUMB_METACARPAL, &hand.thumb, confidence);
    for (uint32_t i = 0; i < hand.finger_count; i++)
        place_chain(figure, side, VRRIG_BONE_LEFT_INDEX_PROXIMAL + 3 * i, &hand.fingers[i], confidence);
    palm->has_end = hand.finger_count == 0;
    return VRRIG_OK;
}
