// Sparse Cholesky factorisation, and solving for many right-hand sides at once.
#pragma once

#include "geometry/supernodes.h"

// Right-hand sides are solved side by side, a cache line of them at a time.
#define VRRIGI_LANES 16

typedef struct vrrigi_lanes {
    float lane[VRRIGI_LANES];
} vrrigi_lanes;

// Found in double precision and kept in single. For a Laplacian with a right-hand side of one sign that loses little,
// because the substitutions then never subtract.
typedef struct vrrigi_cholesky {
    vrrigi_supernodes pattern;
    float *values; // with the diagonal inverted
    bool has_avx2;
} vrrigi_cholesky;

// The job holds the arrays. Fails with VRRIG_ERROR_UNSUITABLE unless the matrix is positive definite.
VRRIGI_CHECKED vrrig_result vrrigi_cholesky_create(vrrigi_job *job, const vrrigi_sparse *matrix, vrrigi_cholesky *out);

// Solves in place; the matrix's row i is x[pattern.places[i]]. Values under 1e-18 become 0. Threads may share a factor.
void vrrigi_cholesky_solve(const vrrigi_cholesky *factor, vrrigi_lanes *x);
