// The eye height of a player who was not calibrated.
#pragma once

#include "clip/recording.h"

// The running estimate. Starts as zeros.
typedef struct vrrigi_stature {
    float height;  // metres; 0 until the headset has been seen
    float seconds; // for which it has been borne out
    float last;    // the headset's height
    float bounce;  // its mean speed up and down of late
    bool is_upright;
} vrrigi_stature;

// `head` is the headset, cleaned, in metres over the floor.
void vrrigi_stature_update(vrrigi_stature *stature, const vrrig_tracker *head, float delta_time);

// Whether the last frame's headset was level and steady, as it is not in a jump or while the player gets up.
bool vrrigi_stature_is_shown(const vrrigi_stature *stature);

// From all of a recording's upright frames.
VRRIGI_CHECKED vrrig_result vrrigi_stature_of_recording(vrrigi_job *job, const vrrig_recording *recording,
                                                        float *height);
