// From a flat ring to a round surface.
#pragma once

#include "sketch/outline.h"
#include "sketch/shell.h"

// A ring's triangulation, with no points added.
typedef struct vrrigi_plan {
    vrrigi_polygon ring;
    vrrigi_triangulation triangles;
} vrrigi_plan;

// Gives a plan only if the ring neither crosses nor touches itself. The second call fails if it does.
VRRIGI_CHECKED vrrig_result vrrigi_plan_try(vrrigi_job *job, vrrigi_polygon ring, vrrigi_plan *out, bool *is_simple);
VRRIGI_CHECKED vrrig_result vrrigi_plan_create(vrrigi_job *job, vrrigi_polygon ring, vrrigi_plan *out);

// The ring's points are evenly spaced, by less than `edge_length`; thin parts get edges down to that spacing. Every
// vertex is left free.
VRRIGI_CHECKED vrrig_result vrrigi_inflate(vrrigi_job *job, const vrrigi_plan *plan, float edge_length,
                                           vrrigi_shell *out);
