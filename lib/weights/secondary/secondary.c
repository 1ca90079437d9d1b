#include "weights/secondary/secondary.h"

#include "geometry/harmonic.h"
#include "skeleton/growth.h"
#include "weights/secondary/capsules.h"
#include "weights/secondary/drape.h"

#include <stdio.h>

#define PERSON_SIZE 1.8f // the form's size, in metres, of the person whom the stiffnesses suit
#define SCALP 1.25f      // hair within so many times the head's half length of its middle stays put
#define OWN_SHARE 0.25f  // a garb with this much of its area on joints of its own needs no more

// Of the size.
#define SKIRT_START 0.02f // below the hip joints
#define CAPE_START 0.08f  // below the neck
#define SNUG 0.028f       // a skirt that is nearer to a leg than this moves with it, or the knee would come through
#define SEAM_WIDTH 0.015f // over which what is fused to the body comes free of it

#define ONE(capsule) (1u << VRRIGI_CAPSULE_##capsule)
#define BOTH(capsule) (3u << VRRIGI_CAPSULE_##capsule)
#define TRUNK (ONE(CHEST) | ONE(BELLY) | ONE(HIPS))
#define LEGS (BOTH(THIGH) | BOTH(SHIN))

typedef struct fabric {
    const char *name; // NULL for a garb that does not swing
    vrrig_bone parent;
    float stiffness, drag, weight;
    float ball;         // the most that its tails keep off a collider, of the size
    uint32_t colliders; // a bit for each capsule
} fabric;

static const fabric fabrics[VRRIG_GARB_COUNT] = {
    [VRRIG_GARB_HAIR] = {"hair", VRRIG_BONE_HEAD, 0.7f, 0.4f, 0.35f, 0.015f,
                         ONE(HEAD) | TRUNK | BOTH(UPPER_ARM) | BOTH(FOREARM)},
    [VRRIG_GARB_EAR] = {"ear", VRRIG_BONE_HEAD, 2.5f, 0.5f, 0.2f, 0.015f, ONE(HEAD)},
    [VRRIG_GARB_SKIRT] = {"skirt", VRRIG_BONE_HIPS, 1.5f, 0.15f, 0.2f, 0.045f, LEGS},
    [VRRIG_GARB_CAPE] = {"cape", VRRIG_BONE_UPPER_CHEST, 0.5f, 0.3f, 0.5f, 0.045f, TRUNK | BOTH(UPPER_ARM) | LEGS},
    [VRRIG_GARB_TAIL] = {"tail", VRRIG_BONE_HIPS, 1.2f, 0.35f, 0.1f, 0.02f, LEGS},
};

typedef struct tailor {
    vrrigi_job *job;
    const vrrigi_outfit *outfit;
    vrrigi_dots dots;
    vrrigi_capsule capsules[VRRIG_BODY_CAPSULE_COUNT];
    vrrigi_drape *drapes; // one a garb
    vrrigi_growth growth;
    vrrig_spring *springs;
    uint32_t *contacts, spring_count, contact_count;
} tailor;

static bool has_own_joints(const tailor *t, vrrig_garb garb)
{
    float area = 0, own = 0;
    for (const vrrigi_dot *dot = t->dots.items; dot < t->dots.items + t->dots.count; dot++) {
        const bool is_free =
            dot->garb == garb && vrrigi_drape_depth(&t->drapes[garb], dot->place) > t->drapes[garb].start;
        area += is_free ? dot->area : 0;
        own += is_free && !t->outfit->scene.bones.shapes[dot->joint].is_mapped ? dot->area : 0;
    }
    return own > OWN_SHARE * area;
}

static float clearance_of(const vrrigi_capsule *capsule, v3 point)
{
    return v3_distance(point, v3_nearest_on_segment(point, capsule->axis.start, capsule->axis.end)) - capsule->radius;
}

// The links above it are rigid. The link count if none swings.
static uint32_t first_swinging(const tailor *t, vrrig_garb garb, const vrrigi_strand *chain)
{
    for (uint32_t link = chain->link_count; link > 0 && garb == VRRIG_GARB_SKIRT; link--)
        for (uint32_t leg = VRRIGI_CAPSULE_THIGH; leg < VRRIG_BODY_CAPSULE_COUNT; leg++)
            if (clearance_of(&t->capsules[leg], chain->points[link]) < SNUG)
                return link;
    return 0;
}

static void lay_drape(const tailor *t, vrrig_garb garb)
{
    const vrrigi_capsule *head = &t->capsules[VRRIGI_CAPSULE_HEAD];
    vrrigi_drape *drape = &t->drapes[garb];
    if (fabrics[garb].parent == VRRIG_BONE_HEAD)
        drape->centre = v3_lerp(head->axis.start, head->axis.end, 0.5f);
    else if (garb == VRRIG_GARB_CAPE)
        drape->centre = t->outfit->form.bones[VRRIGI_NECK].start;
    drape->falls = garb == VRRIG_GARB_SKIRT || garb == VRRIG_GARB_CAPE;

    float shallowest = INFINITY;
    for (const vrrigi_dot *dot = t->dots.items; dot < t->dots.items + t->dots.count; dot++)
        shallowest = dot->garb == garb ? f_min(shallowest, vrrigi_drape_depth(drape, dot->place)) : shallowest;
    const float starts[VRRIG_GARB_COUNT] = {[VRRIG_GARB_HAIR] =
                                                SCALP * (head->radius + v3_distance(drape->centre, head->axis.end)),
                                            [VRRIG_GARB_SKIRT] = SKIRT_START,
                                            [VRRIG_GARB_CAPE] = CAPE_START};
    drape->start = f_max(shallowest, starts[garb]);
    if (isfinite(shallowest) && !has_own_joints(t, garb))
        vrrigi_drape_lay(drape, &t->dots, garb);
    bool swings = false;
    for (const vrrigi_strand *chain = drape->chains; chain < drape->chains + drape->chain_count; chain++)
        swings |= first_swinging(t, garb, chain) < chain->link_count;
    drape->chain_count = swings ? drape->chain_count : 0;
}

// A skirt's chains hang from the thigh beneath them, so that it follows the legs even where nothing runs its springs.
static int32_t parent_of(const tailor *t, vrrig_garb garb, const vrrigi_strand *chain)
{
    const vrrigi_dress_form *form = &t->outfit->form;
    const float side = chain->points[chain->link_count].x;
    if (garb == VRRIG_GARB_SKIRT && fabsf(side) > form->bones[VRRIGI_THIGH].start.x / 4)
        return form->joints[side > 0 ? VRRIG_BONE_LEFT_UPPER_LEG : VRRIG_BONE_RIGHT_UPPER_LEG];
    return vrrigi_form_joint(form, fabrics[garb].parent);
}

// It keeps the shape that it was modelled in: only what hangs down has weight, and nothing pushes it at rest.
static void add_spring(tailor *t, const fabric *f, uint32_t joint, v3 from, v3 to)
{
    const float size = outfit_size(t->outfit), pull = f->weight * f_max(-v3_unit(v3_sub(to, from)).y, 0);
    vrrig_spring spring = {.joint = joint,
                           .tail_joint = (int32_t)joint + 1,
                           .center = VRRIG_NONE,
                           .stiffness = f->stiffness * size / PERSON_SIZE,
                           .drag = f->drag,
                           .radius = f->ball * size,
                           .first_contact = t->contact_count};
    v3_store(spring.gravity, v3_scale(quat_rotate(t->outfit->form.turn, V3_Y), -pull * size / PERSON_SIZE));
    for (uint32_t i = 0; i < VRRIG_BODY_CAPSULE_COUNT; i++) {
        const float clearance = clearance_of(&t->capsules[i], to);
        if (!(f->colliders >> i & 1) || clearance < 0)
            continue;
        spring.radius = f_min(spring.radius, clearance * size);
        t->contacts[t->contact_count++] = i;
        spring.contact_count++;
    }
    t->springs[t->spring_count++] = spring;
}

static vrrig_result add_chain(tailor *t, vrrig_garb garb, uint32_t index)
{
    vrrigi_strand *chain = &t->drapes[garb].chains[index];
    int32_t parent = parent_of(t, garb, chain);
    const m4 to_parent = m4_inverse(t->outfit->skeleton->bind[parent]);
    v3 before = V3_ZERO;
    chain->first_joint = t->growth.desc.joint_count;
    for (uint32_t i = 0; i <= chain->link_count; i++) {
        const v3 point = m4_point(to_parent, outfit_to_model(t->outfit, chain->points[i]));
        char name[32];
        snprintf(name, sizeof name, "%s%u_%u", fabrics[garb].name, index + 1, i + 1);
        VRRIGI_TRY(vrrigi_growth_add(t->job, &t->growth, name, parent, v3_sub(point, before), i < chain->link_count));
        if (i >= first_swinging(t, garb, chain) && i < chain->link_count)
            add_spring(t, &fabrics[garb], chain->first_joint + i, chain->points[i], chain->points[i + 1]);
        parent = (int32_t)(chain->first_joint + i);
        before = point;
    }
    return VRRIG_OK;
}

// From 0 on the body, and on any seam between two garbs, to 1 on what hangs clear.
static vrrig_result find_freedoms(const tailor *t, float **out)
{
    const vrrigi_surface *surface = &t->outfit->proxy.surface;
    const uint8_t *garbs = t->outfit->garbs;
    float *pulls;
    VRRIGI_SCRATCH(t->job, pulls, surface->vertex_count);
    VRRIGI_SCRATCH(t->job, *out, surface->vertex_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        bool is_free = t->drapes[garbs[v]].chain_count > 0;
        for (uint32_t i = surface->neighbours.starts[v]; i < surface->neighbours.starts[v + 1]; i++) {
            const uint8_t other = garbs[surface->neighbours.members[i]];
            is_free &= other == garbs[v] || t->drapes[other].chain_count == 0;
        }
        (*out)[v] = is_free;
        pulls[v] = is_free ? surface_mass(surface, v) / f_square(SEAM_WIDTH * t->outfit->form.size) : INFINITY;
    }
    return vrrigi_harmonic_fill(t->job, surface, pulls, *out, 1);
}

static vrrig_result share_weights(const tailor *t, const vrrig_mesh *mesh, const vrrig_weights *old,
                                  vrrig_weights **out)
{
    float *freedoms;
    VRRIGI_TRY(find_freedoms(t, &freedoms));
    VRRIGI_TRY(vrrigi_weights_allocate(t->job, mesh->vertex_count, t->growth.desc.joint_count, old->influences, out));
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const vrrigi_drape *drape = &t->drapes[t->outfit->garbs[vrrigi_outfit_vertex(t->outfit, v)]];
        vrrigi_mix had = vrrigi_mix_load(old, v), mix = {0};
        if (drape->chain_count == 0) {
            vrrigi_weights_set(*out, v, had.items, had.count);
            continue;
        }
        const vrrigi_stencil at = vrrigi_outfit_stencil(t->outfit, v);
        const v3 around = v3_make(freedoms[at.vertices[0]], freedoms[at.vertices[1]], freedoms[at.vertices[2]]);
        const vrrigi_mix chained = vrrigi_drape_weigh(drape, outfit_from_model(t->outfit, mesh->positions[v]));
        vrrigi_mix_add_scaled(&mix, &chained, f_clamp(v3_dot(around, at.shares), 0, 1));
        vrrigi_mix_add_scaled(&mix, &had, 1 - vrrigi_mix_sum(&mix));
        vrrigi_mix_store(&mix, *out, v);
    }
    return VRRIG_OK;
}

static vrrig_result make_springs(const tailor *t, const vrrig_skeleton *skeleton, vrrig_springs **out)
{
    vrrig_capsule colliders[VRRIG_BODY_CAPSULE_COUNT];
    for (uint32_t i = 0; i < VRRIG_BODY_CAPSULE_COUNT; i++)
        colliders[i] = vrrigi_capsule_on_joint(t->outfit, &t->capsules[i]);
    const vrrig_springs_desc desc = {
        sizeof desc, t->spring_count, VRRIG_BODY_CAPSULE_COUNT, t->contact_count, t->springs, colliders, t->contacts};
    return vrrigi_springs_create(t->job, skeleton, &desc, out);
}

vrrig_result vrrigi_secondary_add(vrrigi_job *job, const vrrigi_outfit *outfit, const vrrig_mesh *mesh,
                                  const vrrig_weights *weights, vrrigi_secondary *out)
{
    tailor t = {.job = job, .outfit = outfit};
    VRRIGI_TRY(vrrigi_outfit_dots(job, outfit, weights, &t.dots));
    vrrigi_capsules_fit(outfit, &t.dots, t.capsules);
    VRRIGI_SCRATCH(job, t.drapes, VRRIG_GARB_COUNT);
    uint32_t room = 0;
    for (vrrig_garb garb = 0; garb < VRRIG_GARB_COUNT; garb++) {
        if (fabrics[garb].name)
            lay_drape(&t, garb);
        room += t.drapes[garb].chain_count * (VRRIGI_MOST_LINKS + 1);
    }
    VRRIGI_TRY(vrrigi_growth_begin(job, outfit->skeleton, room, &t.growth));
    VRRIGI_SCRATCH(job, t.springs, room);
    VRRIGI_SCRATCH(job, t.contacts, (size_t)room * VRRIG_BODY_CAPSULE_COUNT);
    for (vrrig_garb garb = 0; garb < VRRIG_GARB_COUNT; garb++)
        for (uint32_t c = 0; c < t.drapes[garb].chain_count; c++)
            VRRIGI_TRY(add_chain(&t, garb, c));
    VRRIGI_TRY(vrrigi_skeleton_create(job, &t.growth.desc, &out->skeleton));
    VRRIGI_TRY(share_weights(&t, mesh, weights, &out->weights));
    return make_springs(&t, out->skeleton, &out->springs);
}

static vrrig_result add_to_rig(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                               const vrrig_weights *weights, const uint8_t *garbs, vrrig_skeleton **out_skeleton,
                               vrrig_weights **out_weights, vrrig_springs **out_springs)
{
    vrrigi_outfit outfit;
    vrrigi_secondary added;
    VRRIGI_TRY(vrrigi_weights_check(weights, mesh, skeleton, job->error));
    VRRIGI_REQUIRE(job->error, out_skeleton);
    VRRIGI_REQUIRE(job->error, out_weights);
    VRRIGI_REQUIRE(job->error, out_springs);
    VRRIGI_TRY(vrrigi_outfit_create(job, mesh, skeleton, garbs, NULL, &outfit));
    VRRIGI_TRY(vrrigi_outfit_require_humanoid(&outfit, job->error));
    VRRIGI_TRY(vrrigi_secondary_add(job, &outfit, mesh, weights, &added));
    *out_skeleton = vrrigi_retain(added.skeleton);
    *out_weights = vrrigi_retain(added.weights);
    *out_springs = vrrigi_retain(added.springs);
    return VRRIG_OK;
}

vrrig_result vrrig_secondary_add(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                 const vrrig_weights *weights, const uint8_t *garbs, vrrig_skeleton **out_skeleton,
                                 vrrig_weights **out_weights, vrrig_springs **out_springs, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, add_to_rig(&job, mesh, skeleton, weights, garbs, out_skeleton, out_weights, out_springs));
}
