// Telling the parts of a rig whose names say nothing from how it stands.
#pragma once

#include "skeleton/joint_name.h"
#include "skeleton/skeleton.h"

// If the rest pose is that of a person upright along +Y, labels the head and each limb's three joints in `names`.
VRRIGI_CHECKED vrrig_result vrrigi_humanoid_shape_label(vrrigi_job *job, const vrrig_skeleton *skeleton,
                                                        vrrigi_joint_name *names);
