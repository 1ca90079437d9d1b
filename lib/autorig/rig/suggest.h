// Which template a shape should be rigged by.
#pragma once

#include "autorig/finders/finder.h"

// Adds that to the job's error, after a finder has refused the shape.
VRRIGI_CHECKED vrrig_result vrrigi_suggest_in_error(vrrigi_job *job, const vrrigi_surface *surface,
                                                    const vrrig_rig_desc *desc);
