// Carrying the model's rig over to the scan that it lies on.
#pragma once

#include "autorig/scan/align.h"

// Draws the model's surface onto the scan, smoothly, and gives the model's skeleton with its joints at the same mean
// value coordinates as before. `found` has the scan's axes. Reports progress from 0 to 1.
VRRIGI_CHECKED vrrig_result vrrigi_carry_skeleton(vrrigi_job *job, vrrigi_alignment *alignment,
                                                  const vrrig_rig_desc *desc, vrrigi_findings *found);

// Gives the scan the weights of the `solid` that lies on it, by harmonic interpolation; and gives the bone of each of
// its surface's vertices. Reports progress from 0 to 1.
VRRIGI_CHECKED vrrig_result vrrigi_carry_weights(vrrigi_job *job, const vrrig_body *body, const vrrigi_surface *solid,
                                                 const vrrigi_surface *scan, uint32_t influences,
                                                 vrrig_weights **out_weights, uint8_t *out_owners);
