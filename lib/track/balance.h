// The centre of mass, whether the feet are under it, and what the body as a whole is doing.
#pragma once

#include <vrrig/solver.h>

#include "humanoid/anatomy.h"

// The mean of the segments' centres, weighted by their masses. `at` has a place for each role.
v3 vrrigi_centre_of_mass(const vrrigi_place *at);

// How far inside the support of two feet a point's shadow lies; negative outside it.
float vrrigi_balance(v3 point, vrrigi_place left_ankle, vrrigi_place right_ankle);

// A VRRIG_POSTURE_ value. It sticks to `before` near a boundary.
uint32_t vrrigi_posture(const vrrigi_place *at, uint32_t before);
