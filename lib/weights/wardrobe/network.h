// The wardrobe's network, which mirrors lib/nn/trainer/blend/wardrobe.py.
#pragma once

#include <vrrig/wardrobe.h>

#include "nn/network.h"
#include "weights/wardrobe/features.h"

#define VRRIGI_WARDROBE_ROUNDS 8

// A fleck's scores: one for each vrrig_garb, and from this place on one for each region as it sees them.
#define VRRIGI_REGION_SCORES 16
#define VRRIGI_FLECK_SCORES (VRRIGI_REGION_SCORES + VRRIGI_REGION_COUNT)

typedef struct vrrigi_wardrobe_layers {
    vrrigi_layer first, pooled[VRRIGI_WARDROBE_ROUNDS], own[VRRIGI_WARDROBE_ROUNDS], last;
} vrrigi_wardrobe_layers;

vrrigi_wardrobe_layers vrrigi_wardrobe_layers_open(vrrigi_catalogue *file);

// Of the flecks it reads the areas and the pools. The job holds the scores.
VRRIGI_CHECKED vrrig_result vrrigi_wardrobe_layers_run(vrrigi_job *job, const vrrigi_wardrobe_layers *layers,
                                                       const vrrigi_flecks *flecks, const float *features, float **out);
