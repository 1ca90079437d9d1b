// How a person walks or runs at one speed. A stride goes from a landing of the left foot to its next; the right foot
// does the same half a stride later. Lengths are in solver space, and a pitch is positive with the heel up.
#pragma once

#include "core/math.h"

#define VRRIGI_CURVE_KEYS 9

// All floats, so that styles blend as arrays.
typedef struct vrrigi_style {
    float speed;
    float step_rate;  // steps a second
    float duty;       // the share of a stride for which a foot stands
    float lead;       // the share of the way that the body goes over a standing foot, before it has passed it
    float half_width; // of the track
    float lean, drop; // of the trunk and of the pelvis, on average

    // The pelvis's waves, as a cosine and a sine. It bobs twice in a stride.
    float bob[2], sway[2], yaw[2], roll[2];

    float stance_pitch[VRRIGI_CURVE_KEYS], swing_pitch[VRRIGI_CURVE_KEYS];
    float swing_surge[VRRIGI_CURVE_KEYS]; // how far the ankle is ahead of an even pace, over the stance's length
    float swing_lift[VRRIGI_CURVE_KEYS];  // over the straight line from lifting to landing
} vrrigi_style;

// What a style is chosen by.
typedef struct vrrigi_pace {
    float speed;
    float forwards;  // the part of it along the legs' heading; negative when backing
    float steepness; // from 0 on the level to 1 on a stair, up or down
    float crouch;    // by which the player's own pelvis is down
    float leg, hip_half_width;
} vrrigi_pace;

// Its `lean` and `drop` are what the gait adds to the player's own.
vrrigi_style vrrigi_style_find(const vrrigi_pace *pace);

// The furthest that the body goes over a standing foot.
float vrrigi_longest_stance(const vrrigi_pace *pace);

// `at` is from 0 to 1, and `phase` counts cycles.
float vrrigi_curve(const float keys[VRRIGI_CURVE_KEYS], float at);
float vrrigi_wave(const float parts[2], float phase);
