#include "weights/learned/learned.h"

#include "geometry/each.h"
#include "weights/learned/links.h"
#include "weights/learned/network.h"
#include "weights/learned/rigid.h"
#include "weights/wardrobe/hanging.h"
#include "weights/wardrobe/jaw.h"
#include "weights/wardrobe/steer.h"

// The network can sharpen a blend but cannot bring in a joint, so it starts from softer heat than the heat method's.
#define SOFTNESS 0.6f

// It judges each vertex alone; afterwards the weights are smoothed over this part of the limb's radius.
#define SMOOTHING 0.12f

// Heat never quite ends. Taking this much off every weight leaves the skull rigid, and the ribs free of the arm.
#define TAIL 0.03f

typedef struct reshaping {
    const vrrigi_blend_layers *layers;
    vrrigi_anatomy anatomy;
    float *pulls;
} reshaping;

static void reshape_vertex(void *argument, uint32_t v, uint32_t worker)
{
    const reshaping *r = argument;
    const vrrigi_heat *heat = r->anatomy.heat;
    r->pulls[v] = INFINITY;
    if (!heat_is_anchored(heat, v))
        return;
    vrrigi_candidates candidates;
    vrrigi_candidates_describe(&r->anatomy, v, &candidates);
    float gains[VRRIGI_CANDIDATES] = {0};
    if (candidates.count > 1)
        vrrigi_blend_layers_run(r->layers, worker, &candidates, gains);
    vrrigi_mix mix = {0};
    for (uint32_t i = 0; i < candidates.count; i++)
        vrrigi_mix_offer(&mix, candidates.heats[i].joint, candidates.heats[i].weight * expf(gains[i]));
    vrrigi_mix_normalise(&mix);
    heat->binding.field[v] = mix;
    r->pulls[v] = surface_mass(heat->scene->surface, v) / f_square(SMOOTHING * candidates.radius);
}

static void cut_tail(vrrigi_mix *mix)
{
    while (mix->count && mix->items[mix->count - 1].weight <= TAIL)
        mix->count--;
    for (uint32_t i = 0; i < mix->count; i++)
        mix->items[i].weight -= TAIL;
    vrrigi_mix_normalise(mix);
}

static vrrig_result reshape_blends(vrrigi_job *job, const vrrigi_blend_layers *layers, const vrrigi_heat *heat)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    const vrrigi_scene *scene = heat->scene;
    reshaping r = {.layers = layers};
    VRRIGI_TRY(vrrigi_progress(job, "shaping the blends", 0));
    VRRIGI_TRY(vrrigi_anatomy_create(job, heat, &r.anatomy));
    VRRIGI_SCRATCH(job, r.pulls, scene->surface->vertex_count);
    VRRIGI_TRY(vrrigi_parallel_each(job, scene->surface->vertex_count, reshape_vertex, &r));
    VRRIGI_STAGE(job, 0.5f, 1, vrrigi_heat_solve(job, heat, r.pulls));
    for (uint32_t v = 0; v < scene->surface->vertex_count; v++)
        cut_tail(&heat->binding.field[v]);
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

vrrig_result vrrigi_learned_heat(vrrigi_job *job, const vrrigi_scene *scene, const vrrigi_blend_layers *layers,
                                 float stiffness, vrrigi_heat *out, vrrigi_wardrobe *out_wardrobe)
{
    vrrigi_conductor *links;
    uint32_t link_count;
    VRRIGI_STAGE(job, 0, 0.3f, vrrigi_heat_begin(job, scene, out));
    VRRIGI_STAGE(job, 0.3f, 0.4f, vrrigi_wardrobe_find(job, &layers->wardrobe, out, out_wardrobe));
    VRRIGI_TRY(vrrigi_steer(job, out_wardrobe, out));
    VRRIGI_TRY(vrrigi_links_find(job, out, &links, &link_count));
    VRRIGI_TRY(vrrigi_laplacian_create(job, scene->surface, links, link_count, &out->laplacian));
    VRRIGI_STAGE(job, 0.5f, 1, vrrigi_heat_diffuse(job, out, SOFTNESS * stiffness));
    return VRRIG_OK;
}

vrrig_result vrrigi_learned_bind(vrrigi_job *job, const vrrigi_scene *scene, const vrrig_network *network,
                                 float stiffness, vrrigi_binding *out)
{
    vrrigi_blend_layers layers;
    vrrigi_heat heat;
    vrrigi_wardrobe wardrobe;
    VRRIGI_TRY(vrrigi_blend_layers_open(job, network, &layers));
    VRRIGI_STAGE(job, 0, 0.5f, vrrigi_learned_heat(job, scene, &layers, stiffness, &heat, &wardrobe));
    VRRIGI_STAGE(job, 0.5f, 0.9f, reshape_blends(job, &layers, &heat));
    VRRIGI_STAGE(job, 0.9f, 1, vrrigi_heat_attach_loose(job, &heat, stiffness, !wardrobe.is_humanoid));
    *out = heat.binding;
    VRRIGI_TRY(vrrigi_pieces_stiffen(job, &heat));
    VRRIGI_TRY(vrrigi_hang(job, &wardrobe, &heat));
    return vrrigi_jaw_part(job, &wardrobe, &heat);
}
