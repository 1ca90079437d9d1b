// From the spots that the network saw to a figure's marks: markers pull their neighbours, and the solid centres them.
#include "autorig/finders/learned/stages.h"

#include "autorig/finders/learned/measure.h"

#define EVEN_ODDS_ERROR 0.03f // a joint that is expected to be this far off, of the body's size, is doubtful
#define MISSING_CONFIDENCE 0.2f

// A marker on the hips or the head may be put on the navel or the chin, so only a greater miss counts.
#define LOOSE_MARKER_SLACK 0.03f

// Over the forearm's length. No character that the network learnt from has a longer one.
#define LONGEST_UPPER_ARM 1.7f

// How far measurements are followed. Riggers put an elbow or a knee off centre on purpose, and an ankle anywhere.
#define BEND_CENTRING 0.5f
#define WRIST_CENTRING 0.9f
#define WRIST_SLIDING 0.55f

#define BALL_AT 0.64f    // of the way from the ankle to the toes' tip
#define TOE_HEIGHT 0.15f // of the ankle's over that tip

// In the view of the spot's own side.
typedef struct sketch {
    vrrigi_figure *figure;
    v3 places[VRRIGI_SPOT_COUNT];
    float errors[VRRIGI_SPOT_COUNT];
} sketch;

static int side_of(uint32_t spot)
{
    return spot > VRRIGI_SPOT_TOE_TIP ? VRRIGI_RIGHT : VRRIGI_LEFT;
}

void vrrigi_mirror_missing_limbs(const vrrigi_figure *figure, vrrigi_sighting *sighting)
{
    for (uint32_t limb = 0; limb < 4; limb++) {
        const int side = (int)(limb % 2);
        const float *lacks = sighting->traits + VRRIGI_TRAIT_LACKS_ARM;
        const uint32_t root = vrrigi_spot_on(side, limb < 2 ? VRRIGI_SPOT_SHOULDER : VRRIGI_SPOT_HIP);
        for (uint32_t spot = root; spot < root + 4 && lacks[limb] > 0 && lacks[limb ^ 1] <= 0; spot++) {
            vrrigi_sighted image = sighting->spots[vrrigi_spot_twin(spot)];
            image.position = vrrigi_view_to_shape(&figure->views[side],
                                                  vrrigi_view_from_shape(&figure->views[!side], image.position));
            sighting->spots[spot] = image;
        }
    }
}

// From where the network saw a joint to its hint, if it has one.
static v3 miss_at(const sketch *s, uint32_t spot)
{
    const vrrigi_mark *mark = &s->figure->marks[vrrigi_spot_bone(spot)];
    return mark->pinned ? v3_sub(mark->position, s->places[spot]) : V3_ZERO;
}

static v3 beyond_slack(v3 miss)
{
    return v3_scale(v3_unit(miss), f_max(v3_length(miss) - LOOSE_MARKER_SLACK, 0));
}

static void pull(sketch *s, uint32_t spot, v3 miss, float share)
{
    s->places[spot] = v3_add_scaled(s->places[spot], miss, share);
}

// The network heeds markers, but need not obey them. What is left of each miss moves the joints next to it.
static void follow_limb_markers(sketch *s, uint32_t root)
{
    const v3 misses[3] = {miss_at(s, root), miss_at(s, root + 1), miss_at(s, root + 2)};
    const vrrigi_mark *limb = &s->figure->marks[vrrigi_spot_bone(root)];
    const v3 at_end = limb[2].pinned ? misses[2] : beyond_slack(misses[1]);
    pull(s, root, beyond_slack(misses[1]), 0.5f);
    pull(s, root + 1, v3_add(misses[0], misses[2]), 0.5f);
    pull(s, root + 2, at_end, 1);
    pull(s, root + 3, limb[2].pinned ? beyond_slack(at_end) : at_end, 1);
    for (uint32_t i = 0; i < 3; i++)
        s->places[root + i] = limb[i].pinned ? limb[i].position : s->places[root + i];
}

// A marked elbow and wrist give the scale of an arm whose shoulder is lost in a round body.
static void bound_upper_arm(sketch *s, uint32_t shoulder)
{
    const vrrigi_mark *arm = &s->figure->marks[vrrigi_spot_bone(shoulder)];
    const v3 *at = s->places + shoulder, upper = v3_sub(at[1], at[0]);
    if (!arm[0].pinned && arm[1].pinned && arm[2].pinned)
        pull(s, shoulder, v3_unit(upper), f_max(v3_length(upper) - LONGEST_UPPER_ARM * v3_distance(at[1], at[2]), 0));
}

static void follow_markers(sketch *s)
{
    const vrrigi_mark *hips = &s->figure->marks[VRRIG_BONE_HIPS];
    const v3 mirror = v3_make(-1, 1, 1), *hip = &s->places[VRRIGI_SPOT_HIP];
    const v3 pelvis = v3_lerp(hip[0], v3_mul(hip[VRRIGI_SPOTS_PER_SIDE], mirror), 0.5f);
    const v3 at_hips = hips->pinned ? beyond_slack(v3_sub(hips->position, pelvis)) : V3_ZERO;
    const v3 at_head = miss_at(s, VRRIGI_SPOT_HEAD);
    pull(s, VRRIGI_SPOT_NECK, beyond_slack(at_head), 1);
    pull(s, VRRIGI_SPOT_CROWN, beyond_slack(at_head), 1);
    for (int side = 0; side < 2; side++) {
        pull(s, vrrigi_spot_on(side, VRRIGI_SPOT_HIP), side == VRRIGI_LEFT ? at_hips : v3_mul(at_hips, mirror), 1);
        follow_limb_markers(s, vrrigi_spot_on(side, VRRIGI_SPOT_SHOULDER));
        bound_upper_arm(s, vrrigi_spot_on(side, VRRIGI_SPOT_SHOULDER));
        follow_limb_markers(s, vrrigi_spot_on(side, VRRIGI_SPOT_HIP));
    }
}

static void measure_limbs(sketch *s, int side)
{
    const vrrigi_view *view = &s->figure->views[side];
    const uint32_t elbow = vrrigi_spot_on(side, VRRIGI_SPOT_ELBOW), wrist = elbow + 1;
    const uint32_t knee = vrrigi_spot_on(side, VRRIGI_SPOT_KNEE);
    const v3 *at = s->places;
    pull(s, elbow, vrrigi_way_to_middle(view, at[elbow], v3_sub(at[wrist], at[elbow - 1]), s->errors[elbow]),
         BEND_CENTRING);
    pull(s, wrist, vrrigi_way_to_middle(view, at[wrist], v3_sub(at[wrist], at[elbow]), s->errors[wrist]),
         WRIST_CENTRING);
    pull(s, wrist, vrrigi_way_to_wrist(view, at[elbow], at[wrist], at[wrist + 1]), WRIST_SLIDING);
    pull(s, knee, vrrigi_way_to_middle(view, at[knee], v3_sub(at[knee + 1], at[knee - 1]), s->errors[knee]),
         BEND_CENTRING);
}

static void place_toes(sketch *s, int side)
{
    vrrigi_mark *toes = vrrigi_figure_mark(s->figure, side, VRRIG_BONE_LEFT_TOES);
    const v3 ankle = toes[-1].position;
    v3 tip = s->places[vrrigi_spot_on(side, VRRIGI_SPOT_TOE_TIP)];
    tip.y = f_lerp(tip.y, ankle.y, TOE_HEIGHT);
    const v3 ball = v3_lerp(ankle, tip, BALL_AT);
    vrrigi_mark_place(toes, v3_make(ball.x, tip.y, ball.z), toes[-1].confidence);
    vrrigi_mark_end(toes, tip);
}

static void place(sketch *s, uint32_t spot, float size, bool missing)
{
    const float chance = exp2f(-f_square(s->errors[spot] / (EVEN_ODDS_ERROR * size)));
    const v3 position = spot <= VRRIGI_SPOT_CROWN ? vrrigi_on_midline(s->figure, s->places[spot]) : s->places[spot];
    vrrigi_mark_place(&s->figure->marks[vrrigi_spot_bone(spot)], position,
                      f_min(chance, missing ? MISSING_CONFIDENCE : 1));
}

void vrrigi_place_sighted(vrrigi_figure *figure, const vrrigi_sighting *sighting)
{
    sketch s = {.figure = figure};
    for (uint32_t spot = 0; spot < VRRIGI_SPOT_COUNT; spot++) {
        s.places[spot] = vrrigi_view_from_shape(&figure->views[side_of(spot)], sighting->spots[spot].position);
        s.errors[spot] = sighting->spots[spot].error;
    }
    follow_markers(&s);
    const v3 *axes = figure->views[VRRIGI_LEFT].axes;
    const float size = vrrigi_sighting_size(sighting, quat_from_axes(axes[0], axes[1], axes[2]));
    place(&s, VRRIGI_SPOT_NECK, size, false);
    place(&s, VRRIGI_SPOT_HEAD, size, false);
    vrrigi_mark_end(&figure->marks[VRRIG_BONE_HEAD], vrrigi_on_midline(figure, s.places[VRRIGI_SPOT_CROWN]));
    for (int side = 0; side < 2; side++) {
        measure_limbs(&s, side);
        for (uint32_t i = 0; i < 3; i++) {
            place(&s, vrrigi_spot_on(side, VRRIGI_SPOT_SHOULDER) + i, size,
                  i > 0 && sighting->traits[VRRIGI_TRAIT_LACKS_ARM + side] > 0);
            place(&s, vrrigi_spot_on(side, VRRIGI_SPOT_HIP) + i, size,
                  i > 0 && sighting->traits[VRRIGI_TRAIT_LACKS_LEG + side] > 0);
        }
        vrrigi_mark_end(vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_HAND),
                        s.places[vrrigi_spot_on(side, VRRIGI_SPOT_FINGER_TIP)]);
        place_toes(&s, side);
    }
    vrrigi_symmetrise(figure, VRRIG_BONE_LEFT_UPPER_ARM, 3);
    vrrigi_symmetrise(figure, VRRIG_BONE_LEFT_UPPER_LEG, 4);
}
