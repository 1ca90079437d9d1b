// Hands and feet that the game holds at places in its world.
#pragma once

#include <vrrig/solver.h>

// Moves the hands' goals, and turns the chest to help. Before the trunk is solved.
void vrrigi_pins_hold_hands(vrrig_solver *solver, const vrrig_frame_desc *frame);

// After it: leans the trunk, head and all, as far as the arms still need.
void vrrigi_pins_lean(vrrig_solver *solver);

// Moves the feet's goals, and raises each `firmness` towards 1 by its pin's weight.
void vrrigi_pins_hold_feet(vrrig_solver *solver, const vrrig_frame_desc *frame, float firmness[2]);
