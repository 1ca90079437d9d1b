// Frames of a humanoid's joints. Unlike those of ik/frame.h they may be mirrored: a negative scale and half a turn.
#pragma once

#include "ik/frame.h"

// The half turn that goes with a scale's signs, or none.
quat vrrigi_scale_flip(const float scale[3]);

// As vrrigi_frame_of(). Under an uneven scale the position is still exact.
vrrigi_frame vrrigi_bone_frame(const vrrig_skeleton *skeleton, const vrrig_transform *pose, int32_t joint,
                               int32_t ancestor);
