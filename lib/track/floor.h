// Notices that the real floor is not where the stage has it, as after a careless room set-up.
#pragma once

#include "track/sense.h"
#include "track/stature.h"

// Starts as zeros.
typedef struct vrrigi_floor_watch {
    float height;  // at which the floor seems to lie, in metres over the one in use
    float seconds; // for which it has seemed wrong
} vrrigi_floor_watch;

// `trackers` are in metres over the floor in use. `eye_height` is the calibrated one, or 0.
void vrrigi_floor_watch_step(vrrigi_floor_watch *watch, const vrrig_tracker *trackers, const vrrigi_sensed *sensed,
                             const vrrigi_wearer *wearer, const vrrigi_stature *stature, float eye_height,
                             float delta_time);

// That height, or 0 unless it has been clearly wrong for a while.
float vrrigi_floor_error(const vrrigi_floor_watch *watch);
