// Binding, for callers that already have the working surface.
#pragma once

#include <vrrig/bind.h>

#include "geometry/surface.h"
#include "skin/weights.h"

// `desc` is this version's, with every field set; progress goes to the job's callback. The job holds the results.
// `out_report` may be NULL.
VRRIGI_CHECKED vrrig_result vrrigi_bind(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_skeleton *skeleton,
                                        const vrrig_bind_desc *desc, vrrig_weights **out_weights,
                                        vrrig_bind_report **out_report);
