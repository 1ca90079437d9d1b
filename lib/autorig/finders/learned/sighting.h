// Where the network sees a humanoid's joints: the agreement of several looks. All in the surface's space.
#pragma once

#include "autorig/finders/learned/markers.h"

typedef struct vrrigi_sighted {
    v3 position;
    float error;  // that the network expects
    float spread; // of the looks about the position
} vrrigi_sighted;

typedef struct vrrigi_sighting {
    vrrigi_sighted spots[VRRIGI_SPOT_COUNT];
    float traits[VRRIGI_TRAIT_COUNT];
} vrrigi_sighting;

#define VRRIGI_MOST_LOOKS 4

// Looks from the front of a body that is turned so: once at the whole shape if `close_looks` is 0, and else that many
// times at where the sighting has the joints so far.
VRRIGI_CHECKED vrrig_result vrrigi_sight(vrrigi_job *job, const vrrigi_networks *networks,
                                         const vrrigi_surface *surface, quat turn, const vrrigi_markers *markers,
                                         uint32_t close_looks, vrrigi_sighting *sighting);

// The longest side of the box round the spots.
float vrrigi_sighting_size(const vrrigi_sighting *sighting, quat turn);

// Midway between a left spot and its twin.
static inline v3 vrrigi_between_spots(const vrrigi_sighting *sighting, uint32_t left)
{
    return v3_lerp(sighting->spots[left].position, sighting->spots[vrrigi_spot_twin(left)].position, 0.5f);
}
