// Carrying a field from one surface to another that lies near it.
#pragma once

#include <vrrig/transfer.h>

#include "weights/influence/mix.h"

// For each vertex of the target, its nearest point of the source.
typedef struct vrrigi_matches {
    vrrigi_hit *hits;
    float *pulls; // how firmly it is held to the value there, as vrrigi_diffuse() takes them
    float share;  // of the target's area that is matched well
} vrrigi_matches;

// `desc` may be NULL. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_matches_find(vrrigi_job *job, const vrrigi_surface *source,
                                                const vrrigi_surface *target, const vrrig_transfer_desc *desc,
                                                vrrigi_matches *out);

// Gives each vertex of the target a mix that is not empty. Reports progress from 0 to 1. The job holds the array.
VRRIGI_CHECKED vrrig_result vrrigi_transfer(vrrigi_job *job, const vrrigi_surface *source,
                                            const vrrigi_mix *source_field, uint32_t joint_count,
                                            const vrrigi_surface *target, const vrrigi_matches *matches,
                                            vrrigi_mix **out);
