// Carrying motion from a skeleton to one that continues it on the same mesh.
#pragma once

#include "clip/clip.h"
#include "skeleton/skeleton.h"

// For each joint, the old joint that it continues, or VRRIG_NONE. `given` is checked; without it, joints are matched
// by name and then by humanoid bone. `old` may be NULL.
VRRIGI_CHECKED vrrig_result vrrigi_carry_match(vrrigi_job *job, const vrrig_skeleton *old,
                                               const vrrig_skeleton *skeleton, const int32_t *given, int32_t **out);

// Every joint turns and scales its part of the mesh as its source did, and a new one follows its parent.
VRRIGI_CHECKED vrrig_result vrrigi_carry_clip(vrrigi_job *job, const vrrig_skeleton *old, const vrrig_clip *clip,
                                              const vrrig_skeleton *skeleton, const int32_t *sources, vrrig_clip **out);
