// The skeleton of a drawn shape.
#pragma once

#include "sketch/armature.h"
#include "sketch/inflate.h"

// Gives at least one bone, with no names. The root is the widest fork or, lacking one, the thicker end. `tolerance` is
// in radii of the limb, and `longest_bone` may be INFINITY.
VRRIGI_CHECKED vrrig_result vrrigi_limbs_find(vrrigi_job *job, const vrrigi_plan *plan, float tolerance,
                                              float longest_bone, vrrigi_armature *out);
