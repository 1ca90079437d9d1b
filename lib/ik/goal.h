// What the two solvers ask of a goal.
#pragma once

#include <vrrig/ik.h>

#include "ik/frame.h"

// Checks the goal's numbers and joints, and the transforms in `pose` from its end up to model space.
VRRIGI_CHECKED vrrig_result vrrigi_goal_check(const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                                              const vrrig_ik_goal *goal, vrrig_error *error);

// The frame that the goal's weights ask for, of an end that is now at `end`.
vrrigi_frame vrrigi_goal_target(const vrrig_ik_goal *goal, vrrigi_frame end);
