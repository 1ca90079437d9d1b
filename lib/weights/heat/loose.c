// A piece that houses no bone is where Blender's heat fails. Here the anchored surface heats it as a bone would: by
// area over the gap squared, so that it follows the places where it touches.
#include "weights/heat/heat.h"

#include "geometry/each.h"

#define MIN_GAP 0.005f

// The share of the head and its face at which skin counts as head.
#define HEAD_SKIN 0.6f

typedef struct attaching {
    const vrrigi_heat *heat;
    vrrigi_tree anchored;
    float stiffness;
    float *pulls;
} attaching;

static bool is_anchored_triangle(const void *heat, uint32_t triangle)
{
    const vrrigi_heat *h = heat;
    return h->anchored[surface_triangle_piece(h->scene->surface, triangle)];
}

static void attach_vertex(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const attaching *a = argument;
    const vrrigi_scene *scene = a->heat->scene;
    const vrrigi_sight *sight = &a->heat->sights[v];
    const v3 point = scene->surface->positions[v];
    const float area = surface_mass(scene->surface, v);
    vrrigi_mix *field = a->heat->binding.field;
    vrrigi_hit hit;
    if (heat_is_anchored(a->heat, v)) {
        a->pulls[v] = INFINITY;
    } else if (sight->pull > 0) {
        a->pulls[v] = a->stiffness * sight->pull;
    } else if (vrrigi_tree_nearest(&a->anchored, point, INFINITY, NULL, &hit)) {
        field[v] = vrrigi_mix_at(field, scene->surface, &hit);
        a->pulls[v] = area / f_square(hit.distance + MIN_GAP);
    } else {
        vrrigi_mix_offer(&field[v], vrrigi_nearest_joint(&scene->bones, point), 1);
        a->pulls[v] = a->stiffness * area / f_square(sight->clearance + MIN_GAP);
    }
}

static bool is_head_skin(const vrrigi_bones *bones, const vrrigi_mix *mix)
{
    float share = 0;
    for (uint32_t i = 0; i < mix->count; i++)
        if (vrrigi_bone_is_head(&bones->shapes[mix->items[i].joint]))
            share += mix->items[i].weight;
    return share > HEAD_SKIN;
}

// Hair hangs from the head, whatever else it brushes on its way down: a piece whose top is on the head takes nothing
// from the rest of the body.
static vrrig_result hang_hair(vrrigi_job *job, const attaching *a)
{
    const vrrigi_surface *surface = a->heat->scene->surface;
    const vrrigi_bones *bones = &a->heat->scene->bones;
    const vrrigi_mix *field = a->heat->binding.field;
    if (bones->head == VRRIG_NONE)
        return VRRIG_OK;

    struct top {
        float height;
        bool on_head;
    } * tops;
    VRRIGI_SCRATCH(job, tops, surface->piece_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const float height = v3_dot(v3_sub(surface->positions[v], bones->shapes[bones->head].position), bones->up);
        if (!heat_is_anchored(a->heat, v) && height > tops[surface->pieces[v]].height)
            tops[surface->pieces[v]] = (struct top){height, is_head_skin(bones, &field[v])};
    }
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        if (tops[surface->pieces[v]].on_head && a->heat->sights[v].pull == 0 && !is_head_skin(bones, &field[v]))
            a->pulls[v] = 0;
    return VRRIG_OK;
}

// Returns whether any piece is loose.
static bool note_sources(const vrrigi_heat *heat)
{
    const vrrigi_surface *surface = heat->scene->surface;
    const bool any_anchored = memchr(heat->anchored, true, surface->piece_count) != NULL;
    memset(heat->binding.sources, any_anchored ? VRRIG_PIECE_FOLLOWS_SURFACE : VRRIG_PIECE_NEAREST_BONE,
           surface->piece_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        if (heat->sights[v].pull > 0)
            heat->binding.sources[surface->pieces[v]] = VRRIGI_PIECE_SEEN;
    return memchr(heat->anchored, false, surface->piece_count) != NULL;
}

vrrig_result vrrigi_heat_attach_loose(vrrigi_job *job, const vrrigi_heat *heat, float stiffness, bool guesses_hair)
{
    const vrrigi_scene *scene = heat->scene;
    if (!note_sources(heat))
        return VRRIG_OK;

    const uint64_t mark = vrrigi_scratch_mark(job);
    attaching a = {.heat = heat, .stiffness = stiffness};
    VRRIGI_TRY(vrrigi_tree_create(job, scene->surface, &(vrrigi_filter){is_anchored_triangle, heat}, &a.anchored));
    VRRIGI_SCRATCH(job, a.pulls, scene->surface->vertex_count);
    VRRIGI_TRY(vrrigi_parallel_each(job, scene->surface->vertex_count, attach_vertex, &a));
    if (guesses_hair)
        VRRIGI_TRY(hang_hair(job, &a));
    VRRIGI_TRY(vrrigi_heat_solve(job, heat, a.pulls));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
