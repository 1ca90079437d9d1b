#include "autorig/finders/learned/learned.h"

#include "autorig/finders/learned/impression.h"
#include "autorig/finders/learned/stages.h"

// What decides the stance, against 1 for the logarithm of the network's chance.
#define HANDICAP_SAY 25     // asymmetry, and an unusual up
#define BACKWARDS_COST 2.5f // a body that looks alike from both sides faces as most do
#define MARKER_SAY 8

#define MOST_LEAN RADIANS(22)       // a body may stoop or bend this much without being taken for tilted,
#define MOST_SLANT RADIANS(4)       // unless it is known to lie along none of the mesh's axes
#define MOST_ABOUT_TURN RADIANS(15) // between the hips and shoulders of an asymmetric body and the mesh's axes
#define MOST_CLOSE_SIGHTINGS 3
#define SURE_ERROR 0.025f
#define STEADY_SIZE 0.1f // a body whose size changes by less was framed well enough

#define MOST_LOOK_SAY 3    // on the logarithm of those odds, since a look sees one side only
#define LEAST_CHANCE 0.03f // that a shape is a humanoid, or it is refused

typedef struct search {
    const vrrigi_shape *shape;
    const vrrig_rig_desc *desc;
    vrrigi_networks networks;
    vrrigi_markers markers;
    vrrigi_impression impression;
    vrrigi_shape_stance stance;
    vrrigi_sighting sighting;
    float chance; // that it is a humanoid at all
} search;

static bool faces_unusually(quat turn)
{
    const v3 up = quat_rotate(turn, V3_Y), forward = quat_rotate(turn, V3_Z);
    return (up.z > up.y ? -forward.y : forward.z) < 0.5f;
}

static vrrig_result choose_stance(vrrigi_job *job, search *s)
{
    vrrigi_shape_stance stances[VRRIGI_MAX_STANCES];
    const uint32_t count =
        vrrigi_stances_list(s->shape, v3_load(s->desc->up), v3_load(s->desc->forward), true, stances);
    s->stance = stances[0];
    VRRIGI_TRY(vrrigi_impression_take(job, &s->networks, s->shape->surface, s->stance.turn, &s->impression));
    float best = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const float merit = vrrigi_impression_of_turn(&s->impression, stances[i].turn) +
                            MARKER_SAY * vrrigi_markers_support(&s->markers, &stances[i]) -
                            HANDICAP_SAY * stances[i].handicap -
                            (faces_unusually(stances[i].turn) ? BACKWARDS_COST : 0);
        if (merit > best) {
            best = merit;
            s->stance = stances[i];
        }
    }
    return VRRIG_OK;
}

static v3 leftwards(const vrrigi_sighting *sighting, uint32_t spot)
{
    return v3_unit(v3_sub(sighting->spots[spot].position, sighting->spots[vrrigi_spot_twin(spot)].position));
}

static bool turn_if_past(quat *turn, v3 axis, float angle, float tolerance)
{
    if (fabsf(angle) > tolerance)
        *turn = quat_mul(*turn, quat_about(axis, angle));
    return fabsf(angle) > tolerance;
}

// Symmetry tells nothing of a lean forwards, and nothing at all of an asymmetric body. Returns whether it has turned.
static bool straighten(search *s)
{
    quat *turn = &s->stance.turn;
    const bool up_is_free = v3_length2(v3_load(s->desc->up)) == 0;
    if (v3_length2(v3_load(s->desc->forward)) > 0)
        return false;
    const v3 left = v3_add(leftwards(&s->sighting, VRRIGI_SPOT_SHOULDER), leftwards(&s->sighting, VRRIGI_SPOT_HIP));
    const v3 up = v3_sub(vrrigi_between_spots(&s->sighting, VRRIGI_SPOT_SHOULDER),
                         vrrigi_between_spots(&s->sighting, VRRIGI_SPOT_ANKLE));
    bool turned = false;
    if (s->stance.symmetry < VRRIGI_SYMMETRIC) {
        turned |= turn_if_past(turn, V3_Y, v3_angle_about(V3_X, quat_unrotate(*turn, left), V3_Y), MOST_ABOUT_TURN);
        turned |=
            up_is_free && turn_if_past(turn, V3_Z, v3_angle_about(V3_Y, quat_unrotate(*turn, up), V3_Z), MOST_LEAN);
    }
    const float lean = v3_angle_about(V3_Y, quat_unrotate(*turn, up), V3_X);
    turned |= up_is_free && turn_if_past(turn, V3_X, lean, s->stance.slanted ? MOST_SLANT : MOST_LEAN);
    s->stance.slanted |= turned && fabsf(lean) > MOST_LEAN;
    return turned;
}

// The two networks are taken as independent witnesses. Whoever gives hints has said that it is a humanoid.
static float chance_of_humanoid(const search *s)
{
    const float glanced = f_clamp(s->impression.kinds[VRRIGI_KIND_HUMANOID], 1e-4f, 1 - 1e-4f);
    const float looked = f_clamp(s->sighting.traits[VRRIGI_TRAIT_IS_HUMANOID], -MOST_LOOK_SAY, MOST_LOOK_SAY);
    return s->desc->hint_count > 0 ? 1 : glanced / (glanced + (1 - glanced) * expf(-looked));
}

static bool is_sure(const vrrigi_sighting *sighting)
{
    for (uint32_t spot = VRRIGI_SPOT_SHOULDER; spot < VRRIGI_SPOT_COUNT; spot++)
        if (sighting->spots[spot].error > SURE_ERROR)
            return false;
    return true;
}

// Wings or a staff make the body small in the first picture, so the next ones close in on it. A hard case gets more.
static vrrig_result sight(vrrigi_job *job, search *s)
{
    const vrrigi_surface *surface = s->shape->surface;
    VRRIGI_TRY(vrrigi_sight(job, &s->networks, surface, s->stance.turn, &s->markers, 0, &s->sighting));
    s->chance = chance_of_humanoid(s);
    (void)straighten(s);
    for (int round = 1; round <= MOST_CLOSE_SIGHTINGS; round++) {
        VRRIGI_TRY(vrrigi_progress(job, "finding the joints", (float)round / (MOST_CLOSE_SIGHTINGS + 1)));
        const float size = vrrigi_sighting_size(&s->sighting, s->stance.turn);
        const uint32_t looks = round == 1 ? VRRIGI_MOST_LOOKS / 2 : VRRIGI_MOST_LOOKS;
        VRRIGI_TRY(vrrigi_sight(job, &s->networks, surface, s->stance.turn, &s->markers, looks, &s->sighting));
        const bool steady = fabsf(vrrigi_sighting_size(&s->sighting, s->stance.turn) / size - 1) < STEADY_SIZE;
        if (!straighten(s) && steady && (round > 1 || is_sure(&s->sighting)))
            break;
    }
    return VRRIG_OK;
}

static const char *find_objection(const search *s)
{
    const float *kinds = s->impression.kinds;
    if (s->chance > LEAST_CHANCE)
        return NULL;
    if (vrrigi_impression_template(&s->impression) == VRRIG_TEMPLATE_QUADRUPED)
        return "it stands on four legs";
    return kinds[VRRIGI_KIND_CREATURE] > kinds[VRRIGI_KIND_THING] ? "it is a creature of another build"
                                                                  : "it shows no head, arms and legs";
}

static vrrigi_figure set_up(const search *s)
{
    vrrigi_view view = vrrigi_view_make(s->shape, s->stance.turn, s->stance.middle);
    const float pelvis = vrrigi_view_from_shape(&view, vrrigi_between_spots(&s->sighting, VRRIGI_SPOT_HIP)).x;
    const bool symmetric = s->stance.symmetry > VRRIGI_SYMMETRIC && fabsf(pelvis) < 2 * s->shape->field.cell;
    if (!symmetric)
        view.origin = v3_add_scaled(view.origin, view.axes[0], pelvis);
    return (vrrigi_figure){
        .views = {view, vrrigi_view_mirrored(view)}, .cell = s->shape->field.cell, .symmetric = symmetric};
}

vrrig_result vrrigi_learned_examine(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                    float evidence[VRRIGI_EVIDENCE_COUNT], vrrigi_layout **out)
{
    search s = {.shape = shape, .desc = desc, .markers = vrrigi_markers_read(desc, shape->surface)};
    VRRIGI_TRY(vrrigi_networks_open(job, desc->network, &s.networks));
    VRRIGI_TRY(choose_stance(job, &s));
    VRRIGI_STAGE(job, 0.1f, 0.8f, sight(job, &s));
    const char *objection = find_objection(&s);
    if (objection && !(desc->flags & VRRIG_RIG_FORCE))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the shape is not a humanoid: %s", objection);

    vrrigi_figure figure = set_up(&s);
    vrrigi_mirror_missing_limbs(&figure, &s.sighting);
    vrrigi_pin_hints(&figure, desc);
    vrrigi_place_sighted(&figure, &s.sighting);
    vrrigi_figure_complete(&figure);
    const bool has_fused_legs = vrrigi_doubt_fused_legs(&figure);
    vrrigi_gather_evidence(&figure, &s.sighting, evidence);
    float log_odds = 0;
    for (int i = 0; i < VRRIGI_EVIDENCE_COUNT; i++)
        log_odds += s.networks.evidence_weights[i] * evidence[i];

    VRRIGI_SCRATCH(job, *out, 1);
    VRRIGI_TRY(vrrigi_progress(job, "finding fingers and eyes", 0.8f));
    VRRIGI_TRY(vrrigi_figure_finish(job, &figure, desc, *out));
    (*out)->confidence = s.chance / (1 + expf(-log_odds));
    (*out)->doubt = objection;
    if (!objection)
        vrrigi_name_causes(&figure, &s.sighting, desc, has_fused_legs, *out);
    vrrigi_layout_close(*out, shape, desc, s.chance);
    return VRRIG_OK;
}

vrrig_result vrrigi_learned_layout(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                   vrrigi_layout **out)
{
    float evidence[VRRIGI_EVIDENCE_COUNT];
    return vrrigi_learned_examine(job, shape, desc, evidence, out);
}
