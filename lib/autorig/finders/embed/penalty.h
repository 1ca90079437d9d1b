// The nine penalties of Baran and Popovic 2007, which say how badly a template's keys sit on a graph's spheres.
#pragma once

#include <vrrig/rig.h>

#include "autorig/finders/embed/template.h"
#include "autorig/finders/solid/graph.h"

// One template, turned one way, to go in one graph.
typedef struct vrrigi_problem {
    const vrrigi_graph *graph;
    const vrrigi_template *model;
    const float *weights;
    v3 up;
    float floor;
    v3 bones[VRRIGI_MAX_TEMPLATE_JOINTS];    // unit, in the shape's space
    float spans[VRRIGI_MAX_TEMPLATE_JOINTS]; // their squared lengths
    v3 keys[VRRIGI_MAX_KEYS];                // turned likewise
    v3 homes[VRRIGI_MAX_KEYS]; // where a lifelike template's keys are when its box is stretched to the graph's
} vrrigi_problem;

// What the paper rejects outright is a fault here, and costs 1, so that even a hopeless shape has a best embedding.
typedef struct vrrigi_penalties {
    float terms[VRRIG_PENALTY_COUNT];
    uint32_t faults;
} vrrigi_penalties;

// The first `count` keys on their spheres, and the spheres that their chains pass through.
typedef struct vrrigi_placement {
    uint32_t count;
    uint16_t spheres[VRRIGI_MAX_KEYS];
    bool used[VRRIGI_MAX_SPHERES];
} vrrigi_placement;

extern const float vrrigi_default_penalty_weights[VRRIG_PENALTY_COUNT];

void vrrigi_problem_init(vrrigi_problem *problem, const vrrigi_graph *graph, const vrrigi_template *model, quat turn,
                         const float *weights);

// What a key costs for lying far from its home. This is no part of the paper, and 0 unless the template is lifelike.
float vrrigi_homesickness(const vrrigi_problem *problem, uint32_t key, uint32_t sphere);

// Adds what a key's chain costs by itself, from its parent's sphere to its own. With `whole` false it may stop at the
// first fault.
void vrrigi_penalise_chain(const vrrigi_problem *problem, uint32_t key, uint32_t from, uint32_t to, bool whole,
                           vrrigi_penalties *sum);

// Adds what the next key costs on a sphere, for how it lies with the keys already placed.
void vrrigi_penalise_company(const vrrigi_problem *problem, const vrrigi_placement *placed, uint32_t sphere,
                             vrrigi_penalties *sum);

void vrrigi_placement_push(const vrrigi_problem *problem, vrrigi_placement *placed, uint32_t sphere);

float vrrigi_penalties_cost(const vrrigi_penalties *penalties, const float *weights);
