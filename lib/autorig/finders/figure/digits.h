// The digits of a hand, read from its surface: voxels would fuse fingers that touch.
#pragma once

#include "autorig/finders/solid/shape.h"

#define VRRIGI_MAX_DIGITS 5
#define VRRIGI_DIGIT_RINGS 6

// In the surface's space. A level is a distance from the wrist.
typedef struct vrrigi_digit {
    v3 tip;
    float level, web;             // of the tip, and of the place where it joins a neighbour
    v3 rings[VRRIGI_DIGIT_RINGS]; // its centre line, from the web out
    float radius;
} vrrigi_digit;

typedef struct vrrigi_digits {
    uint32_t count;
    vrrigi_digit digits[VRRIGI_MAX_DIGITS]; // the farthest-reaching first
} vrrigi_digits;

// `reach` is a rough position for the end of the hand.
VRRIGI_CHECKED vrrig_result vrrigi_digits_find(vrrigi_job *job, const vrrigi_shape *shape, v3 wrist, v3 reach,
                                               vrrigi_digits *out);
