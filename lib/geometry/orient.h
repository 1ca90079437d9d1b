// Winding a surface's triangles outwards.
#pragma once

#include "geometry/surface.h"

// Takes twins that may run either way along their edge. Afterwards all run against each other: where that cannot be,
// as round a Moebius strip, they are parted.
VRRIGI_CHECKED vrrig_result vrrigi_surface_orient(vrrigi_job *job, vrrigi_surface *surface);
