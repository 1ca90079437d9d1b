// What each vertex of a humanoid is: which part of its body, or which kind of thing that hangs from it.
#pragma once

#include "weights/wardrobe/network.h"

typedef struct vrrigi_wardrobe {
    bool is_humanoid; // if not, nothing else is set
    vrrigi_dress_form form;
    vrrigi_flecks flecks;
    float (*regions)[VRRIGI_REGION_COUNT]; // for each fleck, the share of its weight that a rigger would give each
    uint8_t *garbs;                        // for each vertex, the likeliest but the body,
    float *hanging;                        // and how wholly it is that, from 0 to 1
} vrrigi_wardrobe;

// The heat has been begun. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_wardrobe_find(vrrigi_job *job, const vrrigi_wardrobe_layers *layers,
                                                 const vrrigi_heat *heat, vrrigi_wardrobe *out);

static inline const float *wardrobe_regions(const vrrigi_wardrobe *wardrobe, uint32_t vertex)
{
    return wardrobe->regions[wardrobe->flecks.of_vertex[vertex]];
}

static inline vrrig_garb wardrobe_garb(const vrrigi_wardrobe *wardrobe, uint32_t vertex)
{
    return wardrobe->hanging[vertex] > 0.5f ? wardrobe->garbs[vertex] : VRRIG_GARB_BODY;
}

// The place of the largest of some values.
static inline uint32_t vrrigi_likeliest(const float *chances, uint32_t count)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        best = chances[i] > chances[best] ? i : best;
    return best;
}
