#include "shapes.h"

#include "geometry/cholesky.h"
#include "geometry/laplacian.h"

enum {
    SIDE = 40
};

// A flat grid, so sheared that every triangle is a sliver with an obtuse angle.
static vrrigi_surface sheared_grid(float shear)
{
    soup s = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const v3 a = v3_make((float)x + shear * (float)y, (float)y, 0), b = v3_add(a, v3_make(shear, 1, 0));
            soup_add(&s, a, v3_add(a, V3_X), v3_add(b, V3_X));
            soup_add(&s, a, v3_add(b, V3_X), b);
        }
    return soup_surface(&s);
}

static vrrigi_sparse laplacian_of(const vrrigi_surface *surface)
{
    vrrigi_sparse matrix;
    ASSERT_OK(vrrigi_laplacian_create(&job, surface, NULL, 0, &matrix));
    for (uint32_t row = 0; row < matrix.size; row++) {
        double sum = matrix.diagonal[row];
        for (uint32_t k = matrix.starts[row]; k < matrix.starts[row + 1]; k++) {
            ASSERT_BELOW(matrix.values[k], 0);
            sum += matrix.values[k];
        }
        ASSERT_NEAR(sum, 0, 1e-6);
    }
    return matrix;
}

TEST(flipping_gives_slivers_the_conductances_of_good_triangles)
{
    const vrrigi_surface surface = sheared_grid(2);
    const vrrigi_sparse matrix = laplacian_of(&surface);
    uint32_t checked = 0;
    for (uint32_t row = 0; row < matrix.size; row++) {
        if (v3_length(surface.positions[row]) > 0.04f)
            continue;
        ASSERT_NEAR(matrix.diagonal[row], 4, 0.05);
        checked++;
    }
    ASSERT_ABOVE(checked, 10);
}

static void check_solve(vrrigi_sparse *matrix, vrrigi_random *random, vrrigi_cholesky *factor)
{
    for (uint32_t row = 0; row < matrix->size; row++)
        matrix->diagonal[row] += random_between(random, 0.01f, 0.1f);
    ASSERT_OK(vrrigi_cholesky_create(&job, matrix, factor));

    vrrigi_lanes *truth = TEST_ARRAY(vrrigi_lanes, matrix->size), *x = TEST_ARRAY(vrrigi_lanes, matrix->size);
    for (uint32_t i = 0; i < matrix->size * VRRIGI_LANES; i++)
        truth[i / VRRIGI_LANES].lane[i % VRRIGI_LANES] = random_between(random, -1, 1);
    for (uint32_t row = 0; row < matrix->size; row++)
        for (int lane = 0; lane < VRRIGI_LANES; lane++) {
            double sum = matrix->diagonal[row] * truth[row].lane[lane];
            for (uint32_t k = matrix->starts[row]; k < matrix->starts[row + 1]; k++)
                sum += matrix->values[k] * truth[matrix->columns[k]].lane[lane];
            x[factor->pattern.places[row]].lane[lane] = (float)sum;
        }
    vrrigi_cholesky_solve(factor, x);
    for (uint32_t row = 0; row < matrix->size; row++)
        for (int lane = 0; lane < VRRIGI_LANES; lane++)
            ASSERT_NEAR(x[factor->pattern.places[row]].lane[lane], truth[row].lane[lane], 1e-3);
}

TEST(a_grid_is_solved_with_far_less_fill_than_its_band)
{
    const vrrigi_surface surface = sheared_grid(0.5f);
    vrrigi_sparse matrix = laplacian_of(&surface);
    vrrigi_cholesky factor;
    check_solve(&matrix, &(vrrigi_random){3}, &factor);
    ASSERT_BELOW((double)factor.pattern.value_count, 0.7 * SIDE * matrix.size);
}

// From scattered islands to one dense block, with non-manifold edges throughout.
TEST(tangles_of_triangles_are_solved)
{
    vrrigi_random random = {4};
    for (uint32_t count = 1; count < 2000; count *= 3) {
        v3 points[150];
        soup s = {0};
        for (size_t i = 0; i < VRRIGI_COUNT_OF(points); i++)
            points[i] = random_in_ball(&random);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t a = random_below(&random, 150), b = random_below(&random, 150),
                           c = random_below(&random, 150);
            soup_add(&s, points[a], points[b], points[c]);
        }
        const vrrigi_surface surface = soup_surface(&s);
        vrrigi_sparse matrix = laplacian_of(&surface);
        vrrigi_cholesky factor;
        check_solve(&matrix, &random, &factor);
    }
}

TEST(a_matrix_that_is_not_positive_definite_is_refused)
{
    const vrrigi_sparse matrix = {2, (uint32_t[]){0, 1, 2}, (uint32_t[]){1, 0}, (double[]){2, 2}, (double[]){1, 1}};
    vrrigi_cholesky factor;
    ASSERT_FAILS(vrrigi_cholesky_create(&job, &matrix, &factor), VRRIG_ERROR_UNSUITABLE, "positive definite");
}

RUN_TESTS(CASE(flipping_gives_slivers_the_conductances_of_good_triangles),
          CASE(a_grid_is_solved_with_far_less_fill_than_its_band), CASE(tangles_of_triangles_are_solved),
          CASE(a_matrix_that_is_not_positive_definite_is_refused))
