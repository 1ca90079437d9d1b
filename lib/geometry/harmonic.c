#include "geometry/harmonic.h"

#include "geometry/cholesky.h"
#include "geometry/laplacian.h"

// Beside conductances of about 1. The least keeps a piece that nothing pulls from making the matrix singular.
#define LEAST_PULL 1e-7f
#define MOST_PULL 1e4f

vrrig_result vrrigi_harmonic_fill(vrrigi_job *job, const vrrigi_surface *surface, const float *pulls, float *field,
                                  size_t width)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    vrrigi_sparse matrix;
    vrrigi_cholesky factor;
    vrrigi_lanes *x;
    VRRIGI_TRY(vrrigi_laplacian_create(job, surface, NULL, 0, &matrix));
    for (uint32_t v = 0; v < matrix.size; v++)
        matrix.diagonal[v] += f_clamp(pulls[v], LEAST_PULL, MOST_PULL);
    VRRIGI_TRY(vrrigi_cholesky_create(job, &matrix, &factor));
    VRRIGI_SCRATCH(job, x, matrix.size);

    const uint32_t *places = factor.pattern.places;
    for (size_t first = 0; first < width; first += VRRIGI_LANES) {
        const size_t count = width - first < VRRIGI_LANES ? width - first : VRRIGI_LANES;
        for (size_t v = 0; v < matrix.size; v++) {
            const float pull = f_clamp(pulls[v], LEAST_PULL, MOST_PULL);
            for (size_t i = 0; i < VRRIGI_LANES; i++)
                x[places[v]].lane[i] = i < count ? pull * field[v * width + first + i] : 0;
        }
        vrrigi_cholesky_solve(&factor, x);
        for (size_t v = 0; v < matrix.size; v++)
            memcpy(field + v * width + first, x[places[v]].lane, count * sizeof *field);
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
