#include "gait/style.h"

#include "core/error.h"
#include "gait/fitted.h"

#define FITTED_HIP_HALF_WIDTH 0.09f
#define NARROWEST_TRACK 0.7f // of the hips' width; the performers' feet were thinner than most avatars' are
#define STANDING_DROP 0.035f // the performers' knees were never quite straight
#define STANDING_LEAN 0.03f

#define SPRINT_EXPONENT 0.3f // past the data, speed comes more from longer steps than from quicker ones
#define SHUFFLE 1.65f        // how much quicker steps on the spot are than those of the slowest walk
#define SHUFFLING_SPEED 0.4f
#define QUICKEST 1.1f            // of an adult's step rate; a short leg that needs more breaks into a run instead
#define LONGEST_STANCE 0.92f     // of the leg's length
#define LONGEST_LEAD 0.55f       // a real walker who backs up brings the head down to reach further
#define WALKING_DUTY 0.54f       // the least that still has both feet down between steps
#define HEEL_SECONDS 0.25f, 0.5f // of a stance; a shorter one is on the forefoot, as in a sprint or on a stair
#define STAIR_DROP 0.09f         // of the leg's length; straight knees would snap at each landing
#define STAIR_STANCE 0.55f       // of the level stance's length
#define STAIR_QUICKEST 1.8f
#define STAIR_LIFT 0.5f // of the level swing's; the climb itself gives the rest

// Stepping on the spot, which every gait fades to.
static const vrrigi_style still = {
    .step_rate = 1.1f,
    .duty = 0.66f,
    .lead = 0.5f,
    .half_width = FITTED_HIP_HALF_WIDTH,
    .lean = STANDING_LEAN,
    .drop = STANDING_DROP,
    .swing_pitch = {0, 0.08f, 0.18f, 0.2f, 0.14f, 0.06f, 0, -0.02f, 0},
    .swing_surge = {0, -0.12f, -0.14f, -0.09f, 0, 0.09f, 0.14f, 0.12f, 0},
    .swing_lift = {0, 0.008f, 0.025f, 0.04f, 0.045f, 0.038f, 0.022f, 0.007f, 0},
};

static vrrigi_style blend(const vrrigi_style *a, const vrrigi_style *b, float share)
{
    float mixed[sizeof *a / sizeof(float)], other[VRRIGI_COUNT_OF(mixed)];
    memcpy(mixed, a, sizeof mixed);
    memcpy(other, b, sizeof other);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(mixed); i++)
        mixed[i] = f_lerp(mixed[i], other[i], share);
    vrrigi_style style;
    memcpy(&style, mixed, sizeof style);
    return style;
}

static vrrigi_style look_up(const vrrigi_style *table, size_t count, float speed)
{
    size_t next = 0;
    while (next + 1 < count && table[next].speed < speed)
        next++;
    const vrrigi_style *last = next > 0 ? &table[next - 1] : &still;
    vrrigi_style style = blend(last, &table[next], f_ramp(speed, last->speed, table[next].speed));
    if (speed > table[next].speed)
        style.step_rate *= powf(speed / table[next].speed, SPRINT_EXPONENT);
    return style;
}

static vrrigi_style upright(float forwards)
{
    return forwards >= 0 ? look_up(vrrigi_styles_forwards, VRRIGI_COUNT_OF(vrrigi_styles_forwards), forwards)
                         : look_up(vrrigi_styles_backwards, VRRIGI_COUNT_OF(vrrigi_styles_backwards), -forwards);
}

float vrrigi_longest_stance(const vrrigi_pace *pace)
{
    return LONGEST_STANCE * pace->leg * f_lerp(1, STAIR_STANCE, pace->steepness);
}

// A walk quickens to keep a foot on the ground. Where that is not enough, the stance is cut short, and it is a run.
static void fit_timing(vrrigi_style *style, const vrrigi_pace *pace)
{
    const vrrigi_style adult = upright(pace->speed);
    const float stance = vrrigi_longest_stance(pace);
    const float to_walk = 2 * pace->speed * WALKING_DUTY / stance * f_ramp(adult.duty, 0.45f, WALKING_DUTY);
    const float quickest = adult.step_rate * f_lerp(QUICKEST, STAIR_QUICKEST, pace->steepness);
    style->step_rate = f_min(f_max(f_max(style->step_rate, adult.step_rate), to_walk), quickest) *
                       f_lerp(SHUFFLE, 1, f_ramp(pace->speed, 0, SHUFFLING_SPEED));
    style->duty = f_min(style->duty, stance * style->step_rate / f_max(2 * pace->speed, 1e-3f));
}

// Legs of any length move alike at the same Froude number, speed squared over length.
vrrigi_style vrrigi_style_find(const vrrigi_pace *pace)
{
    const float size = pace->leg / VRRIGI_FITTED_LEG, haste = 1 / sqrtf(size), forwards = pace->forwards * haste;
    vrrigi_style style = upright(forwards);
    const vrrigi_style *crouched = vrrigi_styles_crouching;
    if (pace->crouch > STANDING_DROP && forwards > 0) {
        const vrrigi_style low = look_up(crouched, 1, forwards);
        const float is_walk = f_ramp(forwards, 3 * crouched->speed, 1.5f * crouched->speed);
        const float lean = style.lean, drop = style.drop;
        style = blend(&style, &low, is_walk * f_ramp(pace->crouch, STANDING_DROP, size * crouched->drop));
        style.lean = lean;
        style.drop = drop;
    }
    style.step_rate *= haste;
    fit_timing(&style, pace);

    style.half_width = pace->hip_half_width * f_max(style.half_width / FITTED_HIP_HALF_WIDTH, NARROWEST_TRACK);
    style.lead = f_min(style.lead, LONGEST_LEAD);
    style.lean -= STANDING_LEAN;
    style.drop =
        f_max(size * (style.drop - STANDING_DROP) + STAIR_DROP * pace->leg * pace->steepness - pace->crouch, 0);
    const float headroom = f_max(pace->leg - pace->crouch, 0.3f * pace->leg) / VRRIGI_FITTED_LEG;
    const float heel = f_ramp(2 * style.duty / style.step_rate, HEEL_SECONDS) * f_ramp(pace->steepness, 0.5f, 0);
    for (int i = 0; i < VRRIGI_CURVE_KEYS; i++) {
        style.swing_lift[i] *= headroom * f_lerp(1, STAIR_LIFT, pace->steepness);
        style.swing_pitch[i] *= style.swing_pitch[i] < 0 ? heel : 1;
        style.stance_pitch[i] *= style.stance_pitch[i] < 0 ? heel : 1;
    }
    for (int i = 0; i < 2; i++) {
        style.bob[i] *= size;
        style.sway[i] *= size;
    }
    return style;
}

// Catmull-Rom, going straight on at the ends.
float vrrigi_curve(const float keys[VRRIGI_CURVE_KEYS], float at)
{
    const int last = VRRIGI_CURVE_KEYS - 1;
    const float place = f_clamp(at, 0, 1) * (float)last;
    const int i = (int)f_min(place, (float)last - 1);
    const float t = place - (float)i, rise = keys[i + 1] - keys[i];
    const float in = i > 0 ? (keys[i + 1] - keys[i - 1]) / 2 : rise;
    const float out = i + 1 < last ? (keys[i + 2] - keys[i]) / 2 : rise;
    return keys[i] + t * (in + t * (3 * rise - 2 * in - out + t * (in + out - 2 * rise)));
}

float vrrigi_wave(const float parts[2], float phase)
{
    return parts[0] * cosf(2 * VRRIGI_PI * phase) + parts[1] * sinf(2 * VRRIGI_PI * phase);
}
