// Spreading weights over a surface: bone heat, harmonic filling and smoothing are all this one solve.
#pragma once

#include "geometry/sparse.h"
#include "weights/influence/mix.h"

// Solves (L + P) w = P t for every joint with one factorisation. `field` holds the targets t and receives the weights
// w, normalised. `pulls` is the diagonal P: 0 leaves a vertex to its neighbours, and INFINITY fixes it. A vertex that
// no pull reaches comes back empty. Reports progress from 0 to 1.
VRRIGI_CHECKED vrrig_result vrrigi_diffuse(vrrigi_job *job, const vrrigi_sparse *laplacian, const float *pulls,
                                           uint32_t joint_count, vrrigi_mix *field);
