#include "weights/wardrobe/hanging.h"

#include "geometry/each.h"
#include "skeleton/humanoid.h"

// Hair goes over to the back on its way down, in parts of the size below the neck. It keeps some of the head to its
// tips, by which a first-person view knows to hide it.
#define HAIR_RANGE 0.02f, 0.3f
#define MOST_ON_BACK 0.95f

// A hem, in parts of the thigh's length but for the last.
#define HEM_RANGE 0.03f, 0.33f     // below the hip joints: from lying on the hips to following the legs
#define KNEE_RANGE (-0.12f), 0.12f // below the knees
#define HEM_BLEND 0.65f            // of the way from the midline to each leg: where it follows both
#define FULLNESS 0.7f              // or of how far the hem stands before or behind the legs, if that is more

// A loose piece whose weights have less than this of the network's support has been attached to the wrong part.
#define LEAST_SUPPORT 0.15f
#define OWN_SHARE 0.05f // what has this much on joints of its own keeps them

typedef struct piece {
    float regions[VRRIGI_REGION_COUNT]; // summed by area
    float prop_lean;                    // of its prop, towards the left hand
    float support, on_face, area;
} piece;

typedef struct hanger {
    const vrrigi_wardrobe *wardrobe;
    const vrrigi_heat *heat;
    const vrrigi_bones *bones;
    piece *pieces;
    uint32_t root, chest;
} hanger;

static v3 place_of(const hanger *h, uint32_t vertex)
{
    return vrrigi_form_point(&h->wardrobe->form, h->heat->scene->surface->positions[vertex]);
}

// A humanoid bone's joint if that takes weight, and else the nearest above it that does.
static uint32_t joint_for(const hanger *h, vrrig_bone bone)
{
    const int32_t joint = vrrigi_form_joint(&h->wardrobe->form, bone);
    const vrrigi_bone_shape *shape = &h->bones->shapes[joint];
    if (shape->count > 0)
        return (uint32_t)joint;
    return shape->parent != VRRIG_NONE ? (uint32_t)shape->parent : vrrigi_nearest_joint(h->bones, shape->position);
}

// Shared between the two bones of the trunk whose middles are next above and below.
static vrrigi_mix on_back(const hanger *h, float height)
{
    const vrrigi_dress_form *form = &h->wardrobe->form;
    vrrigi_mix mix = {0};
    float left = 1, above = form->bones[VRRIGI_NECK].start.y;
    for (vrrig_bone bone = VRRIG_BONE_UPPER_CHEST; bone > VRRIG_BONE_HIPS; bone--) {
        if (form->joints[bone] == VRRIG_NONE)
            continue;
        const float at = vrrigi_form_point(form, h->bones->shapes[form->joints[bone]].position).y;
        const float half = f_max(above - at, 0.01f) / 2, share = left * f_ramp(height, at - half, at + half);
        vrrigi_mix_add(&mix, joint_for(h, bone), share);
        left -= share;
        above = at;
    }
    vrrigi_mix_add(&mix, joint_for(h, VRRIG_BONE_HIPS), left);
    return mix;
}

static vrrigi_mix as_hair(const hanger *h, v3 place)
{
    const float back = MOST_ON_BACK * f_smoothstep(h->wardrobe->form.bones[VRRIGI_NECK].start.y - place.y, HAIR_RANGE);
    vrrigi_mix mix = {1, {{(uint32_t)h->bones->head, 1 - back}}};
    const vrrigi_mix trunk = on_back(h, place.y);
    vrrigi_mix_add_scaled(&mix, &trunk, back);
    return mix;
}

static v3 leg_at(const vrrigi_segment *thigh, float height)
{
    const vrrigi_segment *bone = height > thigh->end.y ? thigh : thigh + 1;
    return v3_lerp(bone->start, bone->end,
                   f_ramp(bone->start.y - height, 0, f_max(bone->start.y - bone->end.y, 1e-3f)));
}

static vrrigi_mix as_hem(const hanger *h, v3 place)
{
    const vrrigi_segment *left = &h->wardrobe->form.bones[VRRIGI_THIGH], *right = left + VRRIGI_LIMB_REGIONS;
    const v3 left_leg = leg_at(left, place.y), right_leg = leg_at(right, place.y);
    const v3 offset = v3_sub(place, v3_lerp(left_leg, right_leg, 0.5f));
    const float width = f_max(HEM_BLEND * fabsf(left_leg.x - right_leg.x) / 2, FULLNESS * fabsf(offset.z)) + 1e-3f;
    const float on_left = f_smoothstep(offset.x, -width, width);
    vrrigi_mix mix = {0};
    for (int side = 0; side < 2; side++) {
        const vrrigi_segment *thigh = side == VRRIGI_LEFT ? left : right;
        const float share = side == VRRIGI_LEFT ? on_left : 1 - on_left;
        const float on_shin =
            f_smoothstep((thigh->end.y - place.y) / (v3_distance(thigh->start, thigh->end) + 1e-3f), KNEE_RANGE);
        vrrigi_mix_add(&mix, joint_for(h, vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG)), share * (1 - on_shin));
        vrrigi_mix_add(&mix, joint_for(h, vrrigi_bone_on(side, VRRIG_BONE_LEFT_LOWER_LEG)), share * on_shin);
    }
    return mix;
}

static vrrigi_mix whole(uint32_t joint)
{
    return (vrrigi_mix){1, {{joint, 1}}};
}

// What is left of a mix on the joints that pass, which sums to less than 1.
static vrrigi_mix only_on(const hanger *h, const vrrigi_mix *mix, uint32_t regions, bool unmapped)
{
    vrrigi_mix kept = {0};
    for (uint32_t i = 0; i < mix->count; i++) {
        const vrrigi_bone_shape *shape = &h->bones->shapes[mix->items[i].joint];
        if (regions >> vrrigi_region_of(shape) & 1 && !(unmapped && (shape->is_mapped || shape->is_face)))
            kept.items[kept.count++] = mix->items[i];
    }
    return kept;
}

#define BIT(region) (1u << VRRIGI_##region)
#define BOTH(region) (BIT(region) | BIT(region) << VRRIGI_LIMB_REGIONS)
#define TRUNK (BIT(PELVIS) | BIT(CHEST))
#define NO_REGION BIT(REGION_COUNT)

// Above the hem, cloth lies on the hips as their skin does. It only drops what a hand beside it gave it.
static vrrigi_mix as_skirt(const hanger *h, v3 place, const vrrigi_mix *had)
{
    const vrrigi_segment *thigh = &h->wardrobe->form.bones[VRRIGI_THIGH];
    const float down = f_smoothstep(-place.y / (v3_distance(thigh->start, thigh->end) + 1e-3f), HEM_RANGE);
    const vrrigi_mix hem = as_hem(h, place), kept = only_on(h, had, TRUNK | BOTH(THIGH), false);
    vrrigi_mix mix = {0};
    vrrigi_mix_add_scaled(&mix, &hem, down);
    vrrigi_mix_add_scaled(&mix, &kept, 1 - down);
    vrrigi_mix_add(&mix, joint_for(h, VRRIG_BONE_HIPS), (1 - down) * (1 - vrrigi_mix_sum(&kept)));
    return mix;
}

static vrrigi_mix by_rule(const hanger *h, uint32_t vertex, const vrrigi_mix *had)
{
    const v3 place = place_of(h, vertex);
    switch (h->wardrobe->garbs[vertex]) {
    case VRRIG_GARB_HAIR:
        return as_hair(h, place);
    case VRRIG_GARB_SKIRT:
        return as_skirt(h, place, had);
    case VRRIG_GARB_CAPE:
        return on_back(h, place.y);
    case VRRIG_GARB_TAIL:
        return whole(joint_for(h, VRRIG_BONE_HIPS));
    case VRRIG_GARB_WING:
        return whole(h->chest);
    case VRRIG_GARB_PROP:
        return whole(joint_for(
            h, vrrigi_bone_on(h->pieces[h->heat->scene->surface->pieces[vertex]].prop_lean < 0, VRRIG_BONE_LEFT_HAND)));
    case VRRIG_GARB_PEDESTAL:
        return whole(h->root);
    default:
        return whole((uint32_t)h->bones->head);
    }
}

static void hang_vertex(void *argument, uint32_t v, uint32_t worker)
{
    // Where the rig's own joints for each garb would hang from.
    static const uint32_t homes[VRRIG_GARB_COUNT] = {[VRRIG_GARB_HAIR] = BIT(HEAD) | BIT(NECK),
                                                     [VRRIG_GARB_HEADGEAR] = BIT(HEAD),
                                                     [VRRIG_GARB_EAR] = BIT(HEAD),
                                                     [VRRIG_GARB_SKIRT] = TRUNK,
                                                     [VRRIG_GARB_TAIL] = TRUNK,
                                                     [VRRIG_GARB_CAPE] = TRUNK | BIT(NECK),
                                                     [VRRIG_GARB_WING] = TRUNK | BIT(NECK),
                                                     [VRRIG_GARB_PROP] = BOTH(HAND) | NO_REGION};
    (void)worker;
    const hanger *h = argument;
    const vrrigi_surface *surface = h->heat->scene->surface;
    const piece *p = &h->pieces[surface->pieces[v]];
    vrrigi_mix *mix = &h->heat->binding.field[v];
    const float hanging = h->wardrobe->hanging[v];
    if (p->on_face > p->area / 2) // an eyeball or a brow, whatever it looks like
        return;
    if (hanging == 0 && h->heat->binding.sources[surface->pieces[v]] != VRRIGI_PIECE_SEEN &&
        p->support < LEAST_SUPPORT * p->area) {
        const int32_t joint = vrrigi_nearest_in_region(h->bones, vrrigi_likeliest(p->regions, VRRIGI_REGION_COUNT),
                                                       surface->positions[v]);
        *mix = joint == VRRIG_NONE ? *mix : whole((uint32_t)joint);
    }
    if (hanging == 0)
        return;
    const vrrigi_mix ruled = by_rule(h, v, mix);
    vrrigi_mix result = only_on(h, mix, homes[h->wardrobe->garbs[v]], true), blended = {0};
    const float own = f_ramp(vrrigi_mix_sum(&result), OWN_SHARE, 1);
    vrrigi_mix_normalise(&result);
    vrrigi_mix_add_scaled(&blended, mix, 1 - hanging);
    vrrigi_mix_add_scaled(&blended, &result, hanging * own);
    vrrigi_mix_add_scaled(&blended, &ruled, hanging * (1 - own));
    vrrigi_mix_normalise(&blended);
    *mix = blended;
}

static void survey(const hanger *h)
{
    const vrrigi_flecks *flecks = &h->wardrobe->flecks;
    for (uint32_t i = 0; i < flecks->count; i++) {
        const vrrigi_fleck *fleck = &flecks->items[i];
        const vrrigi_mix *mix = &h->heat->binding.field[fleck->vertex];
        const float *regions = h->wardrobe->regions[i];
        piece *p = &h->pieces[fleck->pools[VRRIGI_POOL_PIECE]];
        p->area += fleck->area;
        for (uint32_t region = 0; region < VRRIGI_REGION_COUNT; region++)
            p->regions[region] += fleck->area * regions[region];
        for (uint32_t k = 0; k < mix->count; k++) {
            const vrrigi_bone_shape *shape = &h->bones->shapes[mix->items[k].joint];
            const uint32_t region = vrrigi_region_of(shape);
            p->on_face += shape->is_face ? fleck->area * mix->items[k].weight : 0;
            p->support += fleck->area * mix->items[k].weight * (region < VRRIGI_REGION_COUNT ? regions[region] : 1);
        }
        if (wardrobe_garb(h->wardrobe, fleck->vertex) == VRRIG_GARB_PROP)
            p->prop_lean += fleck->area * (regions[VRRIGI_HAND] - regions[vrrigi_region_twin(VRRIGI_HAND)]);
    }
}

vrrig_result vrrigi_hang(vrrigi_job *job, const vrrigi_wardrobe *wardrobe, const vrrigi_heat *heat)
{
    if (!wardrobe->is_humanoid)
        return VRRIG_OK;
    hanger h = {wardrobe, heat, &heat->scene->bones, NULL, 0, 0};
    h.root = h.bones->root == VRRIG_NONE ? joint_for(&h, VRRIG_BONE_HIPS) : (uint32_t)h.bones->root;
    h.chest = joint_for(&h, VRRIG_BONE_UPPER_CHEST);
    VRRIGI_SCRATCH(job, h.pieces, heat->scene->surface->piece_count);
    survey(&h);
    VRRIGI_TRY(vrrigi_parallel_each(job, heat->scene->surface->vertex_count, hang_vertex, &h));
    vrrigi_scratch_free(job, h.pieces);
    return VRRIG_OK;
}
