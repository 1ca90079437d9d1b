// Smoothing and filling in a field of either sign, such as a displacement.
#pragma once

#include "geometry/surface.h"

// Solves (L + P) x = P t. `field` has `width` floats for each vertex: it holds the targets t, and receives x. `pulls`
// is the diagonal P: 0 leaves a vertex to its neighbours, and INFINITY holds it.
VRRIGI_CHECKED vrrig_result vrrigi_harmonic_fill(vrrigi_job *job, const vrrigi_surface *surface, const float *pulls,
                                                 float *field, size_t width);
