// A vertex's weights while they are worked on: more of them than it will keep.
#pragma once

#include "geometry/tree.h"
#include "skin/weights.h"

#define VRRIGI_MIX_SIZE 12

// Heaviest first, with ties in joint order; each joint once, and each weight above 0. Zeroed memory is an empty mix.
typedef struct vrrigi_mix {
    uint32_t count;
    vrrigi_influence items[VRRIGI_MIX_SIZE];
} vrrigi_mix;

// Takes a joint that the mix does not have, if it is among the heaviest.
void vrrigi_mix_offer(vrrigi_mix *mix, uint32_t joint, float weight);

// Adds to a joint's weight, and a multiple of another mix.
void vrrigi_mix_add(vrrigi_mix *mix, uint32_t joint, float weight);
void vrrigi_mix_add_scaled(vrrigi_mix *mix, const vrrigi_mix *other, float scale);

float vrrigi_mix_weight(const vrrigi_mix *mix, uint32_t joint);
float vrrigi_mix_sum(const vrrigi_mix *mix);

// The part of their weight that two normalised mixes do not share, from 0 to 1.
float vrrigi_mix_difference(const vrrigi_mix *a, const vrrigi_mix *b);

// Makes the weights sum to 1, unless there are none.
void vrrigi_mix_normalise(vrrigi_mix *mix);

// Interpolates a field, which has a mix for each vertex, between three of them.
vrrigi_mix vrrigi_mix_between(const vrrigi_mix *field, const uint32_t vertices[3], v3 shares);

static inline vrrigi_mix vrrigi_mix_at(const vrrigi_mix *field, const vrrigi_surface *surface, const vrrigi_hit *hit)
{
    return vrrigi_mix_between(field, surface->indices + (size_t)3 * hit->triangle, hit->shares);
}

vrrigi_mix vrrigi_mix_load(const vrrig_weights *weights, uint32_t vertex);

// Gives a vertex as many as it has room for, from a mix that is not empty. The heaviest weight that is left out is
// taken off the others, so that a joint fades to nothing before another takes its place.
void vrrigi_mix_store(const vrrigi_mix *mix, vrrig_weights *weights, uint32_t vertex);

// Checks a caller's number of weights a vertex.
VRRIGI_CHECKED vrrig_result vrrigi_influences_check(uint32_t max_influences, vrrig_error *error);
