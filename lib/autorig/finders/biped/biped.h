// The humanoid template: embedding finds the limbs, then cross-sections and anatomy put VRM's joints in them.
#pragma once

#include "autorig/finders/solid/layout.h"

// Hints go by VRM's names; one that names no bone is passed over.
VRRIGI_CHECKED vrrig_result vrrigi_humanoid_layout(vrrigi_job *job, const vrrigi_shape *shape,
                                                   const vrrig_rig_desc *desc, vrrigi_layout **out);
