// Checking a calibration pose, fitting the player to it, and storing it.
#pragma once

#include "track/wearer.h"

#define VRRIGI_LOWEST_EYES 0.5f // metres
#define VRRIGI_HIGHEST_EYES 2.6f
#define VRRIGI_DEFAULT_EYE_HEIGHT 1.6f

// Refuses, naming the cause, a pose that is not the one asked for.
VRRIGI_CHECKED vrrig_result vrrigi_calibration_take(vrrigi_calibration *calibration, const vrrig_calibration_desc *desc,
                                                    vrrig_error *error);

// Refuses a strap that is nowhere near its bone.
VRRIGI_CHECKED vrrig_result vrrigi_calibration_fit(const vrrigi_calibration *calibration, const vrrigi_t_pose *avatar,
                                                   const vrrig_solver_desc *desc, vrrigi_wearer *wearer,
                                                   vrrig_error *error);

// Whether a seated player's tracker in this role would contradict the standing avatar.
bool vrrigi_role_is_below_waist(vrrig_role role);

// The stored form, which docs/tracking.md lays out.
VRRIGI_CHECKED vrrig_result vrrigi_calibration_encode(const vrrigi_calibration *calibration, void *buffer,
                                                      uint64_t capacity, uint64_t *out_size, vrrig_error *error);
VRRIGI_CHECKED vrrig_result vrrigi_calibration_decode(vrrigi_calibration *calibration, const uint8_t *bytes,
                                                      uint64_t size, vrrig_error *error);
