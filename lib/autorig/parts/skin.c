// The assembled rig's weights: from each part's nearest skin, matched in velocity, and diffused into the rest.
#include "autorig/parts/assembly.h"

#include "geometry/laplacian.h"
#include "weights/influence/diffuse.h"
#include "weights/influence/field.h"
#include "weights/transfer/transfer.h"

// Within about this distance of a joint, in the working surface's units, the source's weight is kept as it is.
#define NEAR_JOINT 0.05f

typedef struct skinning {
    const vrrigi_assembly *assembly;
    const vrrig_skeleton *skeleton;
    vrrigi_mix *field; // what the parts have given so far, which need not sum to 1
    float *slack;      // the sum of each share given over its pull
} skinning;

// When a joint spins, a point moves by the weight of the joint's subtree times its lever. This scales that weight so
// that `vertex` moves as nearly as it can like `matched`, the source's point. The topmost joints keep the remainder.
static void match_velocity(const skinning *s, vrrigi_mix *mix, v3 vertex, v3 matched)
{
    vrrigi_influence *items = mix->items;
    float subtree[VRRIGI_MIX_SIZE] = {0}, change[VRRIGI_MIX_SIZE] = {0};
    int above[VRRIGI_MIX_SIZE];
    for (uint32_t i = 0; i < mix->count; i++) {
        above[i] = -1;
        for (uint32_t k = 0; k < mix->count; k++) {
            if (!vrrigi_skeleton_is_under(s->skeleton, (int32_t)items[i].joint, (int32_t)items[k].joint))
                continue;
            subtree[k] += items[i].weight;
            if (k != i && (above[i] < 0 || items[k].joint > items[above[i]].joint))
                above[i] = (int)k;
        }
    }
    for (uint32_t i = 0; i < mix->count; i++) {
        if (above[i] < 0)
            continue;
        const v3 centre = surface_from_model(s->assembly->target.surface, s->skeleton->positions[items[i].joint]);
        const v3 lever = v3_sub(vertex, centre);
        const float gain = v3_dot(lever, v3_sub(matched, vertex)) / (v3_length2(lever) + f_square(NEAR_JOINT));

        // No more passes between two joints than the lighter has, so a weight that fades out still does so smoothly.
        const float most = f_min(items[i].weight, items[above[i]].weight) / 2;
        const float passed = f_clamp(gain * subtree[i], -most, most);
        change[i] += passed;
        change[above[i]] -= passed;
    }
    vrrigi_mix result = {0};
    for (uint32_t i = 0; i < mix->count; i++)
        vrrigi_mix_offer(&result, items[i].joint, items[i].weight + change[i]);
    *mix = result;
}

// The donor's working surface, moved into the target's.
static vrrig_result warp_surface(vrrigi_job *job, const vrrigi_donor *donor, const vrrigi_surface *target,
                                 vrrigi_surface *surface, vrrigi_mix **out_field)
{
    VRRIGI_TRY(vrrigi_surface_create(job, donor->source->mesh, surface));
    VRRIGI_TRY(vrrigi_field_load(job, surface, donor->source->weights, out_field));
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const vrrigi_spot spot =
            vrrigi_spot_make(donor->source, surface->positions[v], surface->normals[v], &(*out_field)[v]);
        surface->positions[v] = vrrigi_warp_point(&donor->warp, &spot);
    }
    vrrigi_surface_update(surface);
    surface->centre = target->centre;
    surface->size = target->size;
    return VRRIG_OK;
}

// At a seam each side gives the weight of its own joints, so where two donors disagree the result is their average.
static vrrig_result take_from(vrrigi_job *job, const skinning *s, const vrrigi_donor *donor)
{
    const vrrigi_surface *target = s->assembly->target.surface;
    const uint64_t mark = vrrigi_scratch_mark(job);
    vrrigi_surface surface;
    vrrigi_mix *field;
    vrrigi_matches matches;
    VRRIGI_TRY(warp_surface(job, donor, target, &surface, &field));
    VRRIGI_TRY(vrrigi_matches_find(job, &surface, target, NULL, &matches));
    for (uint32_t v = 0; v < target->vertex_count; v++) {
        const vrrigi_mix found = vrrigi_mix_at(field, &surface, &matches.hits[v]);
        vrrigi_mix given = {0};
        for (uint32_t i = 0; i < found.count; i++)
            if (donor->heirs[found.items[i].joint] != VRRIG_NONE)
                vrrigi_mix_add(&given, (uint32_t)donor->heirs[found.items[i].joint], found.items[i].weight);
        match_velocity(s, &given, target->positions[v], hit_mix(&surface, &matches.hits[v], surface.positions));
        vrrigi_mix_add_scaled(&s->field[v], &given, 1);
        s->slack[v] += vrrigi_mix_sum(&given) / matches.pulls[v];
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

// A vertex that every donor leaves to another is filled from its neighbours; the hips stand by for a loose one.
static void weigh(const skinning *s, uint32_t v, float *pull)
{
    const float sum = vrrigi_mix_sum(&s->field[v]);
    const vrrig_bone eye = s->assembly->fit->piece_eyes[s->assembly->target.surface->pieces[v]];
    if (eye && !s->assembly->has_own_face) {
        s->field[v] = (vrrigi_mix){1, {{(uint32_t)s->skeleton->humanoid[eye], 1}}};
        *pull = INFINITY;
    } else if (sum > 0.01f) {
        vrrigi_mix_normalise(&s->field[v]);
        *pull = s->slack[v] > 0 ? f_square(f_min(sum, 1)) * sum / s->slack[v] : INFINITY;
    } else {
        s->field[v] = (vrrigi_mix){1, {{(uint32_t)s->skeleton->humanoid[VRRIG_BONE_HIPS], 1}}};
        *pull = 1e-3f * surface_mass(s->assembly->target.surface, v);
    }
}

vrrig_result vrrigi_assembly_skin(vrrigi_job *job, const vrrigi_assembly *assembly, const vrrig_skeleton *skeleton,
                                  vrrig_weights **out)
{
    const vrrigi_surface *target = assembly->target.surface;
    skinning s = {assembly, .skeleton = skeleton};
    VRRIGI_SCRATCH(job, s.field, target->vertex_count);
    VRRIGI_SCRATCH(job, s.slack, target->vertex_count);
    for (uint32_t i = 0; i < assembly->donor_count; i++) {
        VRRIGI_TRY(vrrigi_progress(job, "matching", 0.5f * (float)i / (float)assembly->donor_count));
        VRRIGI_TRY(take_from(job, &s, &assembly->donors[i]));
    }

    float *pulls;
    vrrigi_mix *field;
    vrrigi_sparse laplacian;
    VRRIGI_SCRATCH(job, pulls, target->vertex_count);
    VRRIGI_SCRATCH(job, field, target->vertex_count);
    for (uint32_t v = 0; v < target->vertex_count; v++)
        weigh(&s, v, &pulls[v]);
    memcpy(field, s.field, target->vertex_count * sizeof *field);
    VRRIGI_TRY(vrrigi_laplacian_create(job, target, NULL, 0, &laplacian));
    VRRIGI_STAGE(job, 0.5f, 1, vrrigi_diffuse(job, &laplacian, pulls, skeleton->joint_count, field));

    VRRIGI_TRY(vrrigi_weights_allocate(job, target->mesh_vertex_count, skeleton->joint_count,
                                       assembly->fit->max_influences, out));
    for (uint32_t vertex = 0; vertex < target->mesh_vertex_count; vertex++) {
        const uint32_t v = target->welded[vertex];
        vrrigi_mix_store(field[v].count ? &field[v] : &s.field[v], *out, vertex);
    }
    return VRRIG_OK;
}
