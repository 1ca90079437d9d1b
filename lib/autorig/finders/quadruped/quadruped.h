// The quadruped template.
#pragma once

#include "autorig/finders/solid/layout.h"

VRRIGI_CHECKED vrrig_result vrrigi_quadruped_layout(vrrigi_job *job, const vrrigi_shape *shape,
                                                    const vrrig_rig_desc *desc, vrrigi_layout **out);
