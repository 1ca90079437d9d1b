// A figure that is being measured from an embedding.
#pragma once

#include "autorig/finders/figure/figure.h"

typedef struct vrrigi_biped {
    vrrigi_figure figure;
    uint32_t chest, pelvis, skull, hands[2], feet[2]; // the spheres that the embedding chose
    float shoulder_height, crown_height;
    float arm_freedom[2]; // the length of each arm that stands clear of the body, in its own radii
    float neck_ratio;     // the neck's depth over the head's
} vrrigi_biped;

// An arm that is much the longer has run on into something that it holds. It takes the other's place if that fits,
// and is doubted if not.
void vrrigi_reconcile_arms(vrrigi_biped *biped);

// The stages, in their order.
void vrrigi_place_arm(vrrigi_biped *biped, int side);
void vrrigi_place_head(vrrigi_biped *biped);
void vrrigi_place_legs(vrrigi_biped *biped);

// Lowers the layout's confidence for whatever about the placed body is unlike a humanoid's.
void vrrigi_weigh_anatomy(const vrrigi_biped *biped, vrrigi_layout *layout);

// How far the feet reach forward of the shins: negative if the figure has been set up back to front.
float vrrigi_toe_lead(const vrrigi_biped *biped);
