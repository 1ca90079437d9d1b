// Hands and feet that the game holds at places in its world.
#pragma once

#include <vrrig/solver.h>

#include "humanoid/anatomy.h"

// A pin in solver space, which stays while it is let go of. Starts as zeros.
typedef struct vrrigi_pinning {
    vrrigi_place place;
    float weight;
} vrrigi_pinning;

// Moves the hands' goals, and turns the chest to help. Before the trunk is solved.
void vrrigi_pins_hold_hands(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time);

// Moves the feet's goals, and raises each `firmness` towards 1 by its pin's weight.
void vrrigi_pins_hold_feet(vrrig_solver *solver, const vrrig_frame_desc *frame, float delta_time, float firmness[2]);
