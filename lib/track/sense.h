// The first pass: from trackers in the world to the player's bones in solver space.
#pragma once

#include "track/fade.h"
#include "track/wearer.h"

// A tracker in solver space. It coasts through a gap of a frame or two, which devices often have.
typedef struct vrrigi_signal {
    vrrigi_course course;
    float unplaced, unturned; // seconds since the device gave each
    uint32_t flags;
} vrrigi_signal;

// Starts as zeros.
typedef struct vrrigi_senses {
    vrrigi_sensed now; // the head is always there: made up, if the headset is not
    vrrigi_signal signals[VRRIG_ROLE_COUNT];
    uint32_t unmeasured; // a bit for each role that is tracked, but whose strap is not yet known
    vrrigi_fade head;
    vrrigi_place head_source; // before its fade
    v3 anchor;                // the point of the stage's floor, in metres, under solver space's origin
    bool started;
} vrrigi_senses;

// Cleans the trackers and brings them onto the stage, in metres.
void vrrigi_trackers_to_stage(const vrrig_frame_desc *frame, vrrig_tracker out[VRRIG_ROLE_COUNT]);

// `goals` are the last frame's, and give the rotations that trackers lack.
void vrrigi_senses_step(vrrigi_senses *senses, const vrrigi_wearer *wearer, const vrrig_tracker *trackers,
                        const vrrigi_place *goals, float delta_time);

// Measures the straps that no calibration has, against this frame's goals.
void vrrigi_senses_adopt_straps(const vrrigi_senses *senses, vrrigi_wearer *wearer, const vrrigi_place *goals);

// Between solver space and metres on the stage.
v3 vrrigi_senses_to_stage(const vrrigi_senses *senses, const vrrigi_wearer *wearer, v3 point);
v3 vrrigi_senses_from_stage(const vrrigi_senses *senses, const vrrigi_wearer *wearer, v3 point);
