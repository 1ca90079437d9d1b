// The best-first search for the cheapest way to put a template's keys on a graph's spheres.
#pragma once

#include "autorig/finders/embed/penalty.h"

typedef struct vrrigi_embedding {
    float cost; // infinite if there is none
    uint16_t spheres[VRRIGI_MAX_KEYS];
    float key_costs[VRRIGI_MAX_KEYS];
    vrrigi_penalties penalties;
} vrrigi_embedding;

// Looks only for embeddings that cost less than `bound`, which may be infinite. The result is the cheapest, unless
// the search runs out of steps: it then completes its most promising start.
VRRIGI_CHECKED vrrig_result vrrigi_search(vrrigi_job *job, const vrrigi_problem *problem, float bound,
                                          vrrigi_embedding *out);

// Fills in the costs and the penalties, which start as zeros, of an embedding whose first keys have their spheres.
void vrrigi_embedding_weigh(const vrrigi_problem *problem, uint32_t key_count, vrrigi_embedding *embedding);

// The sphere of a joint that is a key.
uint32_t vrrigi_embedding_sphere(const vrrigi_embedding *embedding, const vrrigi_template *model, int32_t joint);

// Places every joint: those between keys go along the paths, as far as they are along their chains.
void vrrigi_embedding_positions(const vrrigi_embedding *embedding, const vrrigi_graph *graph,
                                const vrrigi_template *model, v3 *out);
