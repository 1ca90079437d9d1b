// What every skeleton finder is. Each lives in a folder of its own, and autorig/rig chooses among them.
#pragma once

#include <vrrig/rig.h>

#include "geometry/surface.h"
#include "skin/weights.h"

#define VRRIGI_MOST_REMARKS 8

// Static clauses about a shape, such as "it stands on a pedestal".
typedef struct vrrigi_remarks {
    uint32_t count;
    const char *clauses[VRRIGI_MOST_REMARKS];
} vrrigi_remarks;

// A rig so far, all of it held by the job and in the mesh's space.
typedef struct vrrigi_findings {
    vrrig_skeleton *skeleton;
    vrrig_weights *weights; // or NULL
    v3 up, forward;
    float confidence;
    const char *doubt;      // a static clause, or NULL
    vrrigi_remarks remarks; // besides that
    float *confidences;     // of the first `found_count` joints; any other is as sure as its parent, or as the whole
    uint32_t found_count;
    const int32_t *piece_joints; // for each piece of the surface, the joint that takes it whole; or NULL
    float penalties[VRRIG_PENALTY_COUNT];
} vrrigi_findings;

// Fills in all of `found`, which starts as zeros, but the weights. `desc` has been checked. A finder fails as
// unsuitable, with the cause, if the shape is unlike what it looks for and the options do not insist.
typedef vrrig_result vrrigi_finder(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_rig_desc *desc,
                                   vrrigi_findings *found);
