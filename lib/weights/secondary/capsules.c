#include "weights/secondary/capsules.h"

#include "core/abi.h"

// Where the trunk's three capsules meet, from the hip joints to the shoulders.
#define BELLY_START 0.25f
#define CHEST_START 0.58f

// Of the size. A limb with no skin, as under a gown, is taken to be slender.
#define BARE_RADIUS 0.025f

#define NO_CAPSULE VRRIG_BODY_CAPSULE_COUNT

// The spread of some skin about a point, or about a bone.
typedef struct spread {
    float area;
    v3 mean, mean_square;
} spread;

static uint32_t region_of_limb(uint32_t capsule)
{
    static const vrrigi_region regions[] = {VRRIGI_UPPER_ARM, VRRIGI_FOREARM, VRRIGI_THIGH, VRRIGI_SHIN};
    return regions[(capsule - VRRIGI_CAPSULE_UPPER_ARM) / 2] + capsule % 2 * VRRIGI_LIMB_REGIONS;
}

static uint32_t capsule_of(const vrrigi_outfit *outfit, const vrrigi_dot *dot)
{
    const uint32_t region = vrrigi_region_of(&outfit->scene.bones.shapes[dot->joint]);
    const float height = dot->place.y / f_max(outfit->form.bones[VRRIGI_UPPER_ARM].start.y, BARE_RADIUS);
    const bool on_hip = height > 0 && (region == VRRIGI_THIGH || region == vrrigi_region_twin(VRRIGI_THIGH));
    if (dot->garb != VRRIG_GARB_BODY)
        return NO_CAPSULE;
    if (region == VRRIGI_HEAD)
        return VRRIGI_CAPSULE_HEAD;
    if (region == VRRIGI_PELVIS || region == VRRIGI_CHEST || on_hip)
        return height > CHEST_START   ? VRRIGI_CAPSULE_CHEST
               : height > BELLY_START ? VRRIGI_CAPSULE_BELLY
                                      : VRRIGI_CAPSULE_HIPS;
    uint32_t capsule = VRRIGI_CAPSULE_UPPER_ARM;
    while (capsule < NO_CAPSULE && region_of_limb(capsule) != region)
        capsule++;
    return capsule;
}

static v3 variance(const spread *s)
{
    return v3_max(v3_sub(s->mean_square, v3_mul(s->mean, s->mean)), V3_ZERO);
}

// Along the bone, but through the middle of its flesh.
static vrrigi_capsule fit_limb(const vrrigi_segment *bone, const spread *s)
{
    const v3 v = variance(s);
    return (vrrigi_capsule){.axis = {v3_add(bone->start, s->mean), v3_add(bone->end, s->mean)},
                            .radius = s->area > 0 ? sqrtf(v.x + v.y + v.z) : BARE_RADIUS};
}

// A ring's variance along each of its axes is half the square of that half axis, and a ball's is a third.
static vrrigi_capsule fit_lump(const spread *s, bool is_ball, v3 fallback)
{
    const v3 v = variance(s), middle = s->area > 0 ? s->mean : fallback;
    const float factor = is_ball ? 3 : 2;
    const v3 half = v3_make(sqrtf(factor * v.x), is_ball ? sqrtf(factor * v.y) : 0, sqrtf(factor * v.z));
    const uint32_t longest = vrrigi_likeliest(half.raw, 3);
    // A head gets its narrowest width, or a hand on the cheek would stand off from it.
    const float radius = is_ball ? f_min(half.x, f_min(half.y, half.z)) : f_min(half.x, half.z);
    v3 reach = V3_ZERO;
    reach.raw[longest] = half.raw[longest] - radius;
    return (vrrigi_capsule){.axis = {v3_sub(middle, reach), v3_add(middle, reach)},
                            .radius = s->area > 0 ? radius : BARE_RADIUS};
}

void vrrigi_capsules_fit(const vrrigi_outfit *outfit, const vrrigi_dots *dots,
                         vrrigi_capsule out[VRRIG_BODY_CAPSULE_COUNT])
{
    static const vrrig_bone bones[VRRIG_BODY_CAPSULE_COUNT] = {
        VRRIG_BONE_HEAD,           VRRIG_BONE_UPPER_CHEST,     VRRIG_BONE_SPINE,          VRRIG_BONE_HIPS,
        VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_RIGHT_UPPER_ARM, VRRIG_BONE_LEFT_LOWER_ARM, VRRIG_BONE_RIGHT_LOWER_ARM,
        VRRIG_BONE_LEFT_UPPER_LEG, VRRIG_BONE_RIGHT_UPPER_LEG, VRRIG_BONE_LEFT_LOWER_LEG, VRRIG_BONE_RIGHT_LOWER_LEG};
    const vrrigi_dress_form *form = &outfit->form;
    spread spreads[VRRIG_BODY_CAPSULE_COUNT] = {0};
    for (const vrrigi_dot *dot = dots->items; dot < dots->items + dots->count; dot++) {
        const uint32_t capsule = capsule_of(outfit, dot);
        if (capsule == NO_CAPSULE)
            continue;
        v3 offset = dot->place;
        if (capsule >= VRRIGI_CAPSULE_UPPER_ARM) {
            const vrrigi_segment *bone = &form->bones[region_of_limb(capsule)];
            offset = v3_reject(v3_sub(offset, bone->start), v3_unit(v3_sub(bone->end, bone->start)));
        }
        spread *s = &spreads[capsule];
        s->area += dot->area;
        s->mean = v3_lerp(s->mean, offset, dot->area / s->area);
        s->mean_square = v3_lerp(s->mean_square, v3_mul(offset, offset), dot->area / s->area);
    }
    for (uint32_t i = 0; i < VRRIG_BODY_CAPSULE_COUNT; i++) {
        const int32_t joint = vrrigi_form_joint(form, bones[i]);
        const v3 at_joint = vrrigi_form_point(form, outfit->scene.bones.shapes[joint].position);
        out[i] = i < VRRIGI_CAPSULE_UPPER_ARM ? fit_lump(&spreads[i], i == VRRIGI_CAPSULE_HEAD, at_joint)
                                              : fit_limb(&form->bones[region_of_limb(i)], &spreads[i]);
        out[i].joint = joint;
    }
}

vrrig_capsule vrrigi_capsule_on_joint(const vrrigi_outfit *outfit, const vrrigi_capsule *capsule)
{
    const m4 to_joint = m4_inverse(outfit->skeleton->bind[capsule->joint]);
    vrrig_capsule result = {.joint = capsule->joint, .radius = capsule->radius * outfit_size(outfit)};
    v3_store(result.start, m4_point(to_joint, outfit_to_model(outfit, capsule->axis.start)));
    v3_store(result.end, m4_point(to_joint, outfit_to_model(outfit, capsule->axis.end)));
    return result;
}

static vrrig_result write_capsules(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                   const vrrig_weights *weights, const uint8_t *garbs, vrrig_capsule *out,
                                   uint32_t capacity)
{
    vrrigi_outfit outfit;
    vrrigi_dots dots;
    vrrigi_capsule capsules[VRRIG_BODY_CAPSULE_COUNT];
    VRRIGI_TRY(vrrigi_weights_check(weights, mesh, skeleton, job->error));
    VRRIGI_REQUIRE_ROOM(job->error, out, capacity, VRRIG_BODY_CAPSULE_COUNT, "capsules");
    VRRIGI_TRY(vrrigi_outfit_create(job, mesh, skeleton, garbs, NULL, &outfit));
    VRRIGI_TRY(vrrigi_outfit_require_humanoid(&outfit, job->error));
    VRRIGI_TRY(vrrigi_outfit_dots(job, &outfit, weights, &dots));
    vrrigi_capsules_fit(&outfit, &dots, capsules);
    for (uint32_t i = 0; i < VRRIG_BODY_CAPSULE_COUNT; i++)
        out[i] = vrrigi_capsule_on_joint(&outfit, &capsules[i]);
    return VRRIG_OK;
}

vrrig_result vrrig_capsules_fit(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                const vrrig_weights *weights, const uint8_t *garbs, vrrig_capsule *out,
                                uint32_t capacity, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, write_capsules(&job, mesh, skeleton, weights, garbs, out, capacity));
}
