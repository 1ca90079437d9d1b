#include "weights/learned/links.h"

#include "geometry/each.h"

// As parts of the distance to the bone: how far a link reaches, and how closely it ties.
#define REACH 0.35f
#define SLACK 0.2f

// Skin that is this many times as far from its own bone as from another, as long hair is, only passes by.
#define PASSING_RATIO 1.5f

// Surfaces that face each other, as an arm and the ribs do, are not layers.
#define MIN_FACING (-0.3f)

typedef struct linking {
    const vrrigi_heat *heat;
    vrrigi_conductor *links; // one a vertex, with no conductance where it has none
} linking;

typedef struct probe {
    const vrrigi_heat *heat;
    uint32_t piece;
} probe;

static bool is_on_other_piece(const void *argument, uint32_t triangle)
{
    const probe *p = argument;
    const uint32_t piece = surface_triangle_piece(p->heat->scene->surface, triangle);
    return piece != p->piece && p->heat->anchored[piece];
}

static bool is_at_home(const vrrigi_heat *heat, uint32_t v)
{
    return heat_is_anchored(heat, v) && heat->sights[v].distance <= PASSING_RATIO * heat->sights[v].clearance;
}

static bool are_related(const vrrigi_bones *bones, uint32_t a, uint32_t b)
{
    return a == b || bones->shapes[a].parent == (int32_t)b || bones->shapes[b].parent == (int32_t)a;
}

// An eyeball turns freely in its socket.
static bool may_link(const vrrigi_heat *heat, uint32_t a, uint32_t b)
{
    const vrrigi_bones *bones = &heat->scene->bones;
    const uint32_t joint_a = heat->sights[a].joint, joint_b = heat->sights[b].joint;
    const v3 *normals = heat->scene->surface->normals;
    return is_at_home(heat, b) && are_related(bones, joint_a, joint_b) && !bones->shapes[joint_a].is_face &&
           !bones->shapes[joint_b].is_face && v3_dot(normals[a], normals[b]) > MIN_FACING;
}

static void link_vertex(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const linking *l = argument;
    const vrrigi_surface *surface = l->heat->scene->surface;
    const float radius = l->heat->sights[v].clearance;
    const probe from = {l->heat, surface->pieces[v]};
    vrrigi_hit hit;
    if (!is_at_home(l->heat, v) || !vrrigi_tree_nearest(&l->heat->scene->tree, surface->positions[v], REACH * radius,
                                                        &(vrrigi_filter){is_on_other_piece, &from}, &hit))
        return;
    const uint32_t corner = hit.shares.x == v3_largest(hit.shares) ? 0 : hit.shares.y >= hit.shares.z ? 1 : 2;
    const uint32_t other = surface->indices[3 * hit.triangle + corner];
    if (!may_link(l->heat, v, other))
        return;
    const float length2 = v3_distance2(surface->positions[v], surface->positions[other]) + f_square(SLACK * radius);
    const float fade = 1 - f_square(hit.distance / (REACH * radius));
    l->links[v] = (vrrigi_conductor){{v, other}, fade * surface->areas[v] / length2};
}

vrrig_result vrrigi_links_find(vrrigi_job *job, const vrrigi_heat *heat, vrrigi_conductor **out, uint32_t *out_count)
{
    const vrrigi_surface *surface = heat->scene->surface;
    uint32_t anchored = 0;
    for (uint32_t piece = 0; piece < surface->piece_count; piece++)
        anchored += heat->anchored[piece];
    *out = NULL;
    *out_count = 0;
    if (anchored < 2)
        return VRRIG_OK;

    VRRIGI_SCRATCH(job, *out, surface->vertex_count);
    VRRIGI_TRY(vrrigi_parallel_each(job, surface->vertex_count, link_vertex, &(linking){heat, *out}));
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        if ((*out)[v].conductance > 0)
            (*out)[(*out_count)++] = (*out)[v];
    return VRRIG_OK;
}
