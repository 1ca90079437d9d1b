// Ordering, factorising and solving bone heat's system, beside CHOLMOD doing the same. Both are on one thread.
#include "bench.h"

#include <stdio.h>

#ifdef BENCH_CHOLMOD
#include "geometry/cholesky.h"
#include "geometry/laplacian.h"

#include <cholmod.h>
#include <stdlib.h>

// A right-hand side for each joint of a humanoid.
#define SIDES (4 * VRRIGI_LANES)

typedef struct heat_system {
    vrrig_context *context;
    vrrigi_sparse matrix;
    vrrigi_cholesky factor;
    vrrigi_lanes *x;
    cholmod_common common;
    cholmod_sparse *their_matrix;
    cholmod_factor *their_factor;
    cholmod_dense *sides, *solution, *work[2];
} heat_system;

static void factor_ours(void *argument)
{
    const heat_system *s = argument;
    vrrig_error error;
    vrrigi_cholesky factor;
    vrrigi_job job = vrrigi_job_begin(s->context, &error);
    bench_check(vrrigi_job_end(&job, vrrigi_cholesky_create(&job, &s->matrix, &factor)), &error);
}

static void solve_ours(void *argument)
{
    const heat_system *s = argument;
    const double *sides = s->sides->x;
    const size_t size = s->matrix.size;
    for (size_t first = 0; first < SIDES; first += VRRIGI_LANES) {
        for (size_t row = 0; row < size; row++)
            for (size_t lane = 0; lane < VRRIGI_LANES; lane++)
                s->x[s->factor.pattern.places[row]].lane[lane] = (float)sides[(first + lane) * size + row];
        vrrigi_cholesky_solve(&s->factor, s->x);
    }
}

static void factor_theirs(void *argument)
{
    heat_system *s = argument;
    cholmod_free_factor(&s->their_factor, &s->common);
    s->their_factor = cholmod_analyze(s->their_matrix, &s->common);
    cholmod_factorize(s->their_matrix, s->their_factor, &s->common);
}

static void solve_theirs(void *argument)
{
    heat_system *s = argument;
    cholmod_solve2(CHOLMOD_A, s->their_factor, s->sides, NULL, &s->solution, NULL, &s->work[0], &s->work[1],
                   &s->common);
}

static void copy_matrix(heat_system *s)
{
    const vrrigi_sparse *m = &s->matrix;
    cholmod_triplet *entries =
        cholmod_allocate_triplet(m->size, m->size, m->size + m->starts[m->size], 1, CHOLMOD_REAL, &s->common);
    for (uint32_t row = 0; row < m->size; row++)
        for (uint32_t k = m->starts[row]; k <= m->starts[row + 1]; k++) {
            const bool is_diagonal = k == m->starts[row + 1];
            if (!is_diagonal && m->columns[k] < row)
                continue;
            ((int *)entries->i)[entries->nnz] = (int)row;
            ((int *)entries->j)[entries->nnz] = (int)(is_diagonal ? row : m->columns[k]);
            ((double *)entries->x)[entries->nnz++] = is_diagonal ? m->diagonal[row] : m->values[k];
        }
    s->their_matrix = cholmod_triplet_to_sparse(entries, 0, &s->common);
    cholmod_free_triplet(&entries, &s->common);
}

// Every vertex is pulled to one of the sides, as if by a bone 7 cm away.
static vrrig_result set_up(vrrigi_job *job, const vrrig_mesh *mesh, heat_system *s)
{
    vrrigi_surface surface;
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &surface));
    VRRIGI_TRY(vrrigi_laplacian_create(job, &surface, NULL, 0, &s->matrix));
    const size_t size = surface.vertex_count;
    s->sides = cholmod_zeros(size, SIDES, CHOLMOD_REAL, &s->common);
    for (uint32_t v = 0; v < size; v++) {
        const double pull = 3000 * surface_mass(&surface, v);
        s->matrix.diagonal[v] += pull;
        ((double *)s->sides->x)[v % SIDES * size + v] = pull;
    }
    copy_matrix(s);
    VRRIGI_SCRATCH(job, s->x, size);
    return vrrigi_cholesky_create(job, &s->matrix, &s->factor);
}

static void check_agreement(const heat_system *s)
{
    const double *last = (const double *)s->solution->x + (size_t)(SIDES - 1) * s->matrix.size;
    for (uint32_t row = 0; row < s->matrix.size; row++)
        if (!(fabs(s->x[s->factor.pattern.places[row]].lane[VRRIGI_LANES - 1] - last[row]) < 1e-5))
            bench_check(VRRIG_ERROR_DATA, &(vrrig_error){.message = "our solution is not CHOLMOD's"});
}

// CHOLMOD has a plain and a supernodal method, and is given the faster.
static void compare(vrrig_context *context, const vrrig_mesh *mesh)
{
    vrrig_error error;
    vrrigi_job job = vrrigi_job_begin(context, &error);
    heat_system s = {.context = context};
    cholmod_start(&s.common);
    bench_check(set_up(&job, mesh, &s), &error);
    const double factoring = bench_time(factor_ours, &s), solving = bench_time(solve_ours, &s);
    double their_factoring = INFINITY, their_solving = INFINITY;
    for (int i = 0; i < 2; i++) {
        s.common.supernodal = i ? CHOLMOD_SUPERNODAL : CHOLMOD_SIMPLICIAL;
        their_factoring = fmin(their_factoring, bench_time(factor_theirs, &s));
        their_solving = fmin(their_solving, bench_time(solve_theirs, &s));
        check_agreement(&s);
    }
    char work[64];
    snprintf(work, sizeof work, "sparse ordering and factorisation, %u rows", s.matrix.size);
    bench_report(work, factoring, "CHOLMOD", their_factoring);
    bench_report("64 solves with it", solving, "CHOLMOD", their_solving);

    cholmod_dense *dense[] = {s.sides, s.solution, s.work[0], s.work[1]};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(dense); i++)
        cholmod_free_dense(&dense[i], &s.common);
    cholmod_free_factor(&s.their_factor, &s.common);
    cholmod_free_sparse(&s.their_matrix, &s.common);
    cholmod_finish(&s.common);
    vrrigi_job_end(&job, VRRIG_OK);
}

void bench_sparse(vrrig_context *context)
{
    static const char *const files[] = {"characters/makehuman-male.glb", "characters/makehuman-female-dense.glb"};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(files); i++) {
        const char *path = bench_data_path(files[i]);
        if (!path)
            return;
        vrrig_error error;
        vrrig_model *model;
        bench_check(vrrig_model_load(context, path, NULL, &model, &error), &error);
        compare(context, vrrig_model_mesh(model));
        vrrig_model_destroy(model);
    }
}
#else
void bench_sparse(vrrig_context *context)
{
    (void)context;
    puts("skipped: the benchmark was built without CHOLMOD");
}
#endif
