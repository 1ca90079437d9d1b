// The trackers' recent past, and what the pose prior is told of it. nn/trainer/prior/features.py builds the same.
#pragma once

#include "humanoid/anatomy.h"

#define VRRIGI_TICK 0.05f // seconds between the steps that the network was trained on
#define VRRIGI_PRIOR_ROLES (VRRIG_ROLE_CHEST + 1)
#define VRRIGI_PAST_LENGTH 32

typedef struct vrrigi_moment {
    vrrigi_place at[VRRIGI_PRIOR_ROLES];
    uint32_t flags[VRRIGI_PRIOR_ROLES];
    float heading; // trails the head's yaw; the network sees and answers in this frame
    v3 trail;      // trails the head's position
    double time;
} vrrigi_moment;

// Starts as zeros.
typedef struct vrrigi_past {
    vrrigi_moment moments[VRRIGI_PAST_LENGTH]; // a ring
    uint32_t newest, count;
} vrrigi_past;

// The two kept moments around a time.
typedef struct vrrigi_bracket {
    const vrrigi_moment *older, *newer;
    float share; // of the newer
} vrrigi_bracket;

static inline const vrrigi_moment *vrrigi_past_newest(const vrrigi_past *past)
{
    return &past->moments[past->newest];
}

// Gives the first moment, and a past in which nothing moved.
void vrrigi_past_start(vrrigi_past *past, const vrrigi_sensed *sensed, vrrigi_moment *now);

// Gives the moment that lies `share` of the way from the newest one to the trackers.
void vrrigi_past_advance(const vrrigi_past *past, const vrrigi_sensed *sensed, float share, float delta_time,
                         vrrigi_moment *next);

// Writes the network's inputs for a moment that is not kept yet.
void vrrigi_past_describe(const vrrigi_past *past, const vrrigi_moment *now, const vrrigi_body *player, float *to);

void vrrigi_past_keep(vrrigi_past *past, const vrrigi_moment *now);
vrrigi_bracket vrrigi_past_look_back(const vrrigi_past *past, double time);
