// Small dense systems of equations.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Solves in place, and spoils the matrix, which is stored by rows. False if it is singular or anything is not finite.
bool vrrigi_dense_solve(double *matrix, double *x, size_t size);
