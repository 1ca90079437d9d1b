// Power iteration on the examples' Gram matrix. Two components of nearly equal variance may come out mixed, which
// changes neither the space that they span nor the distribution that they describe.
#include "autorig/scan/components.h"

#include "core/parallel.h"
#include "core/random.h"

#define POWER_STEPS 60

// Of the whole variance: a component with less is rounding.
#define LEAST_VARIANCE 1e-8

#define STAGE "finding components"

typedef struct gram {
    const v3 *offsets;
    const float *masses;
    size_t size, point_count, mass_count;
    size_t row; // in hand
    double *products;
} gram;

static void multiply_examples(void *argument, uint32_t column, uint32_t worker)
{
    (void)worker;
    const gram *g = argument;
    const v3 *a = g->offsets + g->row * g->point_count, *b = g->offsets + column * g->point_count;
    double sum = 0;
    for (size_t i = 0; i < g->mass_count; i++)
        sum += g->masses[i] * v3_dot(a[i], b[i]);
    g->products[g->row * g->size + column] = g->products[column * g->size + g->row] = sum;
}

static double inner_product(const double *a, const double *b, size_t size)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

// Leaves the next unit eigenvector after the `found` that are in `vectors`, and gives its eigenvalue.
static double next_vector(const gram *g, double *vectors, size_t found, vrrigi_random *random)
{
    double *vector = vectors + found * g->size, *product = vector + g->size, length = 0;
    for (size_t i = 0; i < g->size; i++)
        vector[i] = random_between(random, -1, 1);
    for (int step = 0; step < POWER_STEPS; step++) {
        for (size_t i = 0; i < g->size; i++)
            product[i] = inner_product(g->products + i * g->size, vector, g->size);
        for (const double *earlier = vectors; earlier < vector; earlier += g->size) {
            const double shared = inner_product(earlier, product, g->size);
            for (size_t i = 0; i < g->size; i++)
                product[i] -= shared * earlier[i];
        }
        length = sqrt(inner_product(product, product, g->size));
        for (size_t i = 0; i < g->size; i++)
            vector[i] = length > 0 ? product[i] / length : 0;
    }
    return length;
}

vrrig_result vrrigi_components_find(vrrigi_job *job, const v3 *offsets, uint32_t example_count, uint32_t point_count,
                                    const float *masses, uint32_t mass_count, uint32_t most, vrrigi_components *out)
{
    gram g = {offsets, masses, example_count, point_count, .mass_count = mass_count};
    double *vectors, variance = 0;
    most = u32_min(most, example_count - 1);
    VRRIGI_SCRATCH(job, g.products, g.size * g.size);
    VRRIGI_SCRATCH(job, vectors, (most + 1) * g.size);
    VRRIGI_SCRATCH(job, out->scores, most * g.size);
    for (g.row = 0; g.row < g.size; g.row++) {
        VRRIGI_TRY(vrrigi_progress(job, STAGE, 0.7f * f_square((float)g.row / (float)g.size)));
        vrrigi_parallel_for(job->context, (uint32_t)g.row + 1, multiply_examples, &g);
        variance += g.products[g.row * (g.size + 1)];
    }
    vrrigi_random random = {1};
    for (out->count = 0; out->count < most; out->count++) {
        VRRIGI_TRY(vrrigi_progress(job, STAGE, 0.7f + 0.3f * (float)out->count / (float)most));
        if (!(next_vector(&g, vectors, out->count, &random) > LEAST_VARIANCE * variance + 1e-12))
            break;
    }
    for (size_t i = 0; i < out->count * g.size; i++)
        out->scores[i] = (float)(vectors[i] * sqrt((double)g.size));
    return VRRIG_OK;
}
