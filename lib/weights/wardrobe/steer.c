#include "weights/wardrobe/steer.h"

#include "geometry/each.h"

// The wardrobe overrules the bone in sight by degrees, as the share that it gives that bone's region falls through
// this range. Above it, heat blends a joint better than the wardrobe does.
#define DOUBT_RANGE 0.025f, 0.1f
#define LEAST_SHARE 0.05f // a region with less gets no heat
#define BLIND_PULL 1.5f   // on skin that saw no bone: less than a bone in sight has

typedef struct steering {
    const vrrigi_wardrobe *wardrobe;
    const vrrigi_heat *heat;
} steering;

// Along a limb, the bone in sight is never far wrong, so the whole limb supports it.
static float support_of(const float *chances, uint32_t region)
{
    if (region < VRRIGI_UPPER_ARM)
        return chances[region];
    const float *limb = chances + region - (region - VRRIGI_UPPER_ARM) % 3;
    return limb[0] + limb[1] + limb[2];
}

static void steer_vertex(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const steering *s = argument;
    const vrrigi_scene *scene = s->heat->scene;
    const float *chances = wardrobe_regions(s->wardrobe, v);
    vrrigi_mix *seen = &s->heat->binding.field[v], advised = {0};
    if (!heat_is_anchored(s->heat, v))
        return;
    const vrrigi_bone_shape *shape = seen->count ? &scene->bones.shapes[seen->items[0].joint] : NULL;
    const uint32_t in_sight = shape ? vrrigi_region_of(shape) : VRRIGI_REGION_COUNT;
    if (shape && (in_sight == VRRIGI_REGION_COUNT || (!shape->is_mapped && s->wardrobe->hanging[v] > 0)))
        return;
    const float say = shape ? 1 - f_ramp(support_of(chances, in_sight), DOUBT_RANGE) : 1;
    if (say == 0)
        return;
    for (uint32_t region = 0; region < VRRIGI_REGION_COUNT; region++) {
        const float share = f_square(f_max(chances[region] - LEAST_SHARE, 0));
        const int32_t joint = share == 0 || region == in_sight
                                  ? VRRIG_NONE
                                  : vrrigi_nearest_in_region(&scene->bones, region, scene->surface->positions[v]);
        if (joint != VRRIG_NONE)
            vrrigi_mix_add(&advised, (uint32_t)joint, share);
        else
            vrrigi_mix_add_scaled(&advised, seen, share);
    }
    if (!advised.count)
        return;
    vrrigi_mix_normalise(&advised);
    if (!shape)
        s->heat->sights[v].pull =
            BLIND_PULL * surface_mass(scene->surface, v) / f_square(s->heat->sights[v].clearance + 1e-3f);
    vrrigi_mix result = {0};
    vrrigi_mix_add_scaled(&result, seen, 1 - say);
    vrrigi_mix_add_scaled(&result, &advised, say);
    vrrigi_mix_normalise(&result);
    *seen = result;
}

vrrig_result vrrigi_steer(vrrigi_job *job, const vrrigi_wardrobe *wardrobe, const vrrigi_heat *heat)
{
    if (wardrobe->is_humanoid)
        return vrrigi_parallel_each(job, heat->scene->surface->vertex_count, steer_vertex, &(steering){wardrobe, heat});
    return VRRIG_OK;
}
