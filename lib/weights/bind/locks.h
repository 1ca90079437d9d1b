// Keeping part of the old weights through a new bind.
#pragma once

#include <vrrig/bind.h>

#include "geometry/surface.h"
#include "skin/weights.h"

// Changes weights that nobody else has seen yet. They have at least as many places a vertex as the previous ones.
VRRIGI_CHECKED vrrig_result vrrigi_locks_apply(vrrigi_job *job, const vrrigi_surface *surface,
                                               const vrrig_bind_desc *desc, vrrig_weights *weights);
