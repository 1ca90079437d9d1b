// Gaussian elimination with partial pivoting.
#include "geometry/dense.h"

#include <math.h>

static void swap_values(double *a, double *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

bool vrrigi_dense_solve(double *matrix, double *x, size_t size)
{
    for (size_t j = 0; j < size; j++) {
        size_t largest = j;
        for (size_t i = j + 1; i < size; i++)
            largest = fabs(matrix[i * size + j]) > fabs(matrix[largest * size + j]) ? i : largest;
        double *pivot = matrix + j * size;
        swap_values(pivot, matrix + largest * size, size);
        swap_values(x + j, x + largest, 1);
        if (!(fabs(pivot[j]) > 0))
            return false;
        for (size_t i = j + 1; i < size; i++) {
            double *row = matrix + i * size;
            const double factor = row[j] / pivot[j];
            for (size_t k = j + 1; k < size; k++)
                row[k] -= factor * pivot[k];
            x[i] -= factor * x[j];
        }
    }
    for (size_t j = size; j-- > 0;) {
        for (size_t k = j + 1; k < size; k++)
            x[j] -= matrix[j * size + k] * x[k];
        x[j] /= matrix[j * size + j];
        if (!isfinite(x[j]))
            return false;
    }
    return true;
}
