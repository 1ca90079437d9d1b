#include "weights/wardrobe/jaw.h"

#include "geometry/harmonic.h"

// Of the way from the hinge forwards to the tip of the nose.
#define MIDLINE 0.12f     // to either side: where the profile is read
#define CHIN_FORWARD 0.6f // what lies behind this is throat
#define CHEEK 0.35f       // over which the cheeks come to follow the jaw

// Of the way from the chin up to the tip of the nose. In the band about the mouth, lips and teeth go by what they are
// joined to more than by their height.
#define MOUTH 0.57f
#define MOUTH_BAND 0.2f
#define THROAT (-0.5f) // below the chin, where the jaw lets go

#define MAJORITY 0.65f // a loose piece with this much on one side of the mouth, such as a row of teeth, is all there

typedef struct face {
    const vrrigi_wardrobe *wardrobe;
    const vrrigi_heat *heat;
    v3 hinge; // in the form's space
    float depth, chin, nose;
} face;

static v3 from_hinge(const face *f, uint32_t vertex)
{
    return v3_sub(vrrigi_form_point(&f->wardrobe->form, f->heat->scene->surface->positions[vertex]), f->hinge);
}

static bool is_on_face(const face *f, uint32_t vertex)
{
    const vrrigi_mix *mix = &f->heat->binding.field[vertex];
    return wardrobe_garb(f->wardrobe, vertex) == VRRIG_GARB_BODY &&
           vrrigi_bone_is_head(&f->heat->scene->bones.shapes[mix->items[0].joint]);
}

// The nose is looked for ahead of the hinge, and not above it, where a brow or a brim may stand out further.
static bool read_profile(face *f)
{
    const uint32_t count = f->heat->scene->surface->vertex_count;
    for (uint32_t v = 0; v < count; v++) {
        const v3 at = from_hinge(f, v);
        if (at.z > f->depth && at.y < at.z / 2 && fabsf(at.x) < MIDLINE * at.z && is_on_face(f, v)) {
            f->depth = at.z;
            f->nose = at.y;
        }
    }
    f->chin = f->nose;
    for (uint32_t v = 0; v < count; v++) {
        const v3 at = from_hinge(f, v);
        if (at.z > CHIN_FORWARD * f->depth && fabsf(at.x) < MIDLINE * f->depth && is_on_face(f, v))
            f->chin = f_min(f->chin, at.y);
    }
    return f->depth > 0 && f->chin < f->nose;
}

static vrrig_result keep_pieces_whole(vrrigi_job *job, const vrrigi_heat *heat, float *sides)
{
    const vrrigi_surface *surface = heat->scene->surface;
    float *below;
    VRRIGI_SCRATCH(job, below, surface->piece_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        below[surface->pieces[v]] += sides[v] * surface->areas[v] / (heat->homes[surface->pieces[v]].area + FLT_MIN);
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const uint32_t piece = surface->pieces[v];
        const vrrigi_home *home = &heat->homes[piece];
        const v3 head = heat->scene->bones.shapes[heat->scene->bones.head].position;
        const bool spans_head = v3_distance2(v3_min(v3_max(head, home->low), home->high), head) == 0;
        if (!spans_head && f_max(below[piece], 1 - below[piece]) > MAJORITY && sides[v] > 0 && sides[v] < 1)
            sides[v] = roundf(below[piece]);
    }
    return VRRIG_OK;
}

// 1 for what is below the mouth, and 0 for what is above.
static vrrig_result find_sides(vrrigi_job *job, const face *f, float **out)
{
    const vrrigi_surface *surface = f->heat->scene->surface;
    const float mouth = f_lerp(f->chin, f->nose, MOUTH), band = MOUTH_BAND * (f->nose - f->chin);
    float *pulls;
    VRRIGI_SCRATCH(job, pulls, surface->vertex_count);
    VRRIGI_SCRATCH(job, *out, surface->vertex_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const float above = (from_hinge(f, v).y - mouth) / band;
        (*out)[v] = above < 0;
        pulls[v] = fabsf(above) < 1 && is_on_face(f, v)
                       ? surface_mass(surface, v) / f_square(band * f->wardrobe->form.size)
                       : INFINITY;
    }
    VRRIGI_TRY(vrrigi_harmonic_fill(job, surface, pulls, *out, 1));
    return keep_pieces_whole(job, f->heat, *out);
}

vrrig_result vrrigi_jaw_part(vrrigi_job *job, const vrrigi_wardrobe *wardrobe, const vrrigi_heat *heat)
{
    const vrrigi_bones *bones = &heat->scene->bones;
    const int32_t jaw = wardrobe->is_humanoid ? wardrobe->form.joints[VRRIG_BONE_JAW] : VRRIG_NONE;
    if (jaw == VRRIG_NONE || bones->shapes[jaw].count == 0)
        return VRRIG_OK;
    face f = {wardrobe, heat, .hinge = vrrigi_form_point(&wardrobe->form, bones->shapes[jaw].position)};
    if (!read_profile(&f))
        return VRRIG_OK;
    float *sides;
    VRRIGI_TRY(find_sides(job, &f, &sides));
    for (uint32_t v = 0; v < heat->scene->surface->vertex_count; v++) {
        const float below = f_smoothstep(sides[v], 0.25f, 0.75f) * (1 - wardrobe->hanging[v]);
        const v3 at = from_hinge(&f, v);
        const float taken =
            below * f_smoothstep(at.z, 0, CHEEK * f.depth) * f_ramp(at.y, f_lerp(f.chin, f.nose, THROAT), f.chin);
        const vrrigi_mix had = heat->binding.field[v];
        vrrigi_mix mix = {0};
        for (const vrrigi_influence *i = had.items; i < had.items + had.count; i++) {
            const bool is_skull = (int32_t)i->joint == bones->head;
            const float moved = is_skull ? taken : bones->shapes[i->joint].role == VRRIG_BONE_JAW ? 1 - below : 0;
            vrrigi_mix_add(&mix, i->joint, i->weight * (1 - moved));
            vrrigi_mix_add(&mix, (uint32_t)(is_skull ? jaw : bones->head), i->weight * moved);
        }
        heat->binding.field[v] = mix;
    }
    return VRRIG_OK;
}
