// Hides the switch between a tracker and its estimate. The jump becomes an offset that dies away, so whichever source
// is in use is followed without lag.
#pragma once

#include "humanoid/anatomy.h"

// A place's last two frames.
typedef struct vrrigi_course {
    vrrigi_place last, before_last;
    float seconds; // between them
} vrrigi_course;

void vrrigi_course_add(vrrigi_course *course, vrrigi_place place, float delta_time);

// Where the place will be if it keeps its speed.
vrrigi_place vrrigi_course_extend(const vrrigi_course *course, float delta_time);

typedef struct vrrigi_offset {
    v3 value, velocity;
} vrrigi_offset;

// Starts as zeros.
typedef struct vrrigi_fade {
    vrrigi_course course;
    vrrigi_offset shift, turn;
    float placed, turned; // how far the tracker is trusted: eases between 0 and 1
    uint32_t flags, just_changed;
    bool started;
} vrrigi_fade;

// `flags` say which parts of `tracked` are valid; the others come from `estimated`.
vrrigi_place vrrigi_fade_step(vrrigi_fade *fade, vrrigi_place tracked, uint32_t flags, vrrigi_place estimated,
                              float delta_time);
