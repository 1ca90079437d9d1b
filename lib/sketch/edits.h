// The edits that make shapes. Options are this version's, with every field set; the job holds what comes out.
#pragma once

#include <vrrig/sketch.h>

#include "sketch/form.h"

VRRIGI_CHECKED vrrig_result vrrigi_draw(vrrigi_job *job, const vrrig_outline_desc *desc, vrrigi_weighing *out,
                                        vrrig_outline_repairs *repairs);

// Gives the part behind the plane, and then the one before it.
VRRIGI_CHECKED vrrig_result vrrigi_cut(vrrigi_job *job, const vrrigi_form *shape, const vrrig_cut_desc *desc,
                                       vrrigi_weighing out[2]);

VRRIGI_CHECKED vrrig_result vrrigi_merge(vrrigi_job *job, const vrrigi_form *shape, const vrrigi_form *target,
                                         const vrrig_merge_desc *desc, vrrigi_weighing *out);

// `mirror` is a plane of four floats, or NULL.
VRRIGI_CHECKED vrrig_result vrrigi_copy(vrrigi_job *job, const vrrigi_form *shape, const float *mirror,
                                        vrrigi_weighing *out);

// All shapes as one character.
VRRIGI_CHECKED vrrig_result vrrigi_extract(vrrigi_job *job, const vrrigi_form *const *shapes, uint32_t count,
                                           vrrig_mesh **mesh, vrrig_skeleton **skeleton, vrrig_weights **weights);
