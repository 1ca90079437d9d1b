// Finding the shape and pose in which a model lies on a scan.
#pragma once

#include "autorig/rig/rig.h"
#include "autorig/scan/pairs.h"
#include "autorig/scan/posture.h"

// A model and a scan, both in the space of the scan's surface.
typedef struct vrrigi_alignment {
    const vrrig_body *body;
    vrrigi_posture posture;
    vrrigi_sampled model, scan;
    vrrigi_pair *pairs; // in the end, of each sample with its nearest point, however far and whichever way it faces
    float height;       // about the scan's
} vrrigi_alignment;

// Starts from the skeleton that was `found` in the scan. Reports progress from 0 to 1. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_align(vrrigi_job *job, const vrrig_body *body, const vrrigi_surface *scan,
                                         const vrrigi_findings *found, const vrrig_rig_desc *desc,
                                         vrrigi_alignment *out);

// The mean distance between the two.
float vrrigi_alignment_error(const vrrigi_alignment *alignment);
