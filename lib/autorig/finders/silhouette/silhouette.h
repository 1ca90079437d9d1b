#pragma once

#include <vrrig/silhouette.h>

#include "geometry/surface.h"

// The skeleton of a surface with the default options, in model space. `joint_template` may be NULL. The job holds the
// skeleton and its joints' confidences.
VRRIGI_CHECKED vrrig_result vrrigi_silhouette_find(vrrigi_job *job, const vrrigi_surface *surface,
                                                   const vrrig_skeleton *joint_template, vrrig_skeleton **out_skeleton,
                                                   float **out_joint_confidences, float *out_confidence);
