// Fits a skeleton of the user's, keeping its joints, names, hierarchy and the roll of its axes.
#pragma once

#include "autorig/finders/solid/layout.h"

// `out_confidences` gets one for each joint. The layout holds the joints that were searched for, and the verdict.
VRRIGI_CHECKED vrrig_result vrrigi_custom_fit(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                              vrrigi_layout **out_layout, vrrig_skeleton **out_skeleton,
                                              float **out_confidences);
