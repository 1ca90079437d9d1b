// The inside of a shape as a graph: spheres packed along its medial surface, joined where a bone could run.
#pragma once

#include "geometry/distance.h"

#define VRRIGI_MAX_SPHERES 320

// Connected, and ordered from the largest sphere to the smallest.
typedef struct vrrigi_graph {
    uint32_t count;
    v3 centres[VRRIGI_MAX_SPHERES];
    float radii[VRRIGI_MAX_SPHERES];
    bool extreme[VRRIGI_MAX_SPHERES]; // could end a limb
    uint32_t first_neighbour[VRRIGI_MAX_SPHERES + 1];
    uint16_t *neighbours;
    float *lengths; // count x count: of the shortest paths
    uint16_t *next; // count x count: the first step of each
} vrrigi_graph;

// Whether a cell lies on the medial surface: the ridge of the field.
bool vrrigi_is_medial(const vrrigi_distance *field, size_t cell);

// The field's outermost cells must be outside, and the shape about 1 long.
VRRIGI_CHECKED vrrig_result vrrigi_graph_build(vrrigi_job *job, const vrrigi_distance *field, vrrigi_graph *graph);

static inline float vrrigi_graph_length(const vrrigi_graph *graph, uint32_t from, uint32_t to)
{
    return graph->lengths[to * graph->count + from];
}

static inline uint32_t vrrigi_graph_step(const vrrigi_graph *graph, uint32_t from, uint32_t to)
{
    return graph->next[to * graph->count + from];
}

// The points of the path between two spheres that lie at rising fractions of its length.
void vrrigi_graph_split(const vrrigi_graph *graph, uint32_t from, uint32_t to, const float *fractions, uint32_t count,
                        v3 *out);

uint32_t vrrigi_graph_nearest(const vrrigi_graph *graph, v3 point);
