// With L the cotangent Laplacian, M the areas and s the softness, the moves d minimise the area's integral of
// |L (x + d) / M|^2 + |d|^2 / s^4. Solving for moves rather than places keeps single precision enough.
#include "sketch/fair.h"

#include "geometry/cholesky.h"
#include "geometry/laplacian.h"
#include "geometry/tree.h"
#include "sketch/region.h"
#include "sketch/remesh.h"

#define LEAST_AREA 0.1f     // in squared sizes: a speck's own would make it rigid
#define LEAST_SOFTNESS 0.1f // in sizes
#define MOST_SOFTNESS 0.25f // of the thickness

typedef struct problem {
    vrrigi_region region;
    vrrigi_sparse laplacian, matrix;
    uint32_t *rows;   // for each of the region's vertices; VRRIGI_NO_INDEX unless it is free
    uint32_t *places; // one past where the row in hand has each column
    double *masses;
    v3 *bends; // L x / M
} problem;

static bool is_free(const vrrigi_shell *shell, uint32_t vertex)
{
    return shell->vertices[vertex].role == VRRIGI_FREE && shell_has_vertex(shell, vertex);
}

// The free vertices and two rings round them, so that every bend that a move changes is whole.
static vrrig_result choose_vertices(vrrigi_job *job, const vrrigi_shell *shell, bool **out, bool *has_any)
{
    VRRIGI_SCRATCH(job, *out, shell->vertex_count);
    *has_any = false;
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        if (!is_free(shell, v))
            continue;
        *has_any = (*out)[v] = true;
        FOR_EDGES_FROM (shell, v, e) {
            const uint32_t other = shell_end(shell, e);
            if (is_free(shell, other))
                continue;
            (*out)[other] = true;
            FOR_EDGES_FROM (shell, other, beyond)
                (*out)[shell_end(shell, beyond)] = true;
        }
    }
    return VRRIG_OK;
}

// Smoothing over more than its thickness would wither a thin part.
static vrrig_result limit_softness(vrrigi_job *job, vrrigi_shell *shell, const vrrigi_region *region)
{
    const vrrigi_surface *surface = &region->surface;
    vrrigi_tree tree;
    VRRIGI_TRY(vrrigi_tree_create(job, surface, NULL, &tree));
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        vrrigi_shell_vertex *vertex = &shell->vertices[region->vertices[v]];
        const v3 inward = v3_negate(surface->normals[v]);
        const v3 start = v3_add_scaled(surface->positions[v], inward, 0.01f * vertex->size / surface->size);
        vrrigi_hit hit;
        if (vertex->role == VRRIGI_FREE &&
            vrrigi_tree_raycast(&tree, start, inward, vertex->softness / surface->size / MOST_SOFTNESS, NULL, &hit) &&
            hit.from_behind)
            vertex->softness = MOST_SOFTNESS * hit.distance * surface->size;
    }
    return VRRIG_OK;
}

static vrrig_result measure_bends(vrrigi_job *job, const vrrigi_shell *shell, problem *p)
{
    const vrrigi_surface *surface = &p->region.surface;
    const vrrigi_sparse *l = &p->laplacian;
    VRRIGI_SCRATCH(job, p->rows, l->size);
    VRRIGI_SCRATCH(job, p->masses, l->size);
    VRRIGI_SCRATCH(job, p->bends, l->size);
    for (uint32_t v = 0; v < l->size; v++) {
        const float size = shell->vertices[p->region.vertices[v]].size / surface->size;
        p->rows[v] = is_free(shell, p->region.vertices[v]) ? p->matrix.size++ : VRRIGI_NO_INDEX;
        p->masses[v] = f_max(surface_mass(surface, v), LEAST_AREA * size * size);
        for (uint32_t k = l->starts[v]; k < l->starts[v + 1]; k++)
            p->bends[v] = v3_add_scaled(p->bends[v], v3_sub(surface->positions[l->columns[k]], surface->positions[v]),
                                        (float)(l->values[k] / p->masses[v]));
    }
    return VRRIG_OK;
}

static void add_entry(problem *p, uint32_t row, uint32_t column, double value)
{
    vrrigi_sparse *m = &p->matrix;
    if (column == row) {
        m->diagonal[row] += value;
    } else if (column != VRRIGI_NO_INDEX) {
        if (p->places[column] <= m->starts[row]) {
            m->columns[m->starts[row + 1]] = column;
            m->values[m->starts[row + 1]] = 0;
            p->places[column] = ++m->starts[row + 1];
        }
        m->values[p->places[column] - 1] += value;
    }
}

// Adds a multiple of the bend at a vertex, as it depends on the moves.
static vrrig_result add_bend(vrrigi_job *job, problem *p, uint32_t row, uint32_t vertex, double factor)
{
    const vrrigi_sparse *l = &p->laplacian;
    const size_t room = (size_t)p->matrix.starts[row + 1] + l->starts[vertex + 1] - l->starts[vertex] + 1;
    VRRIGI_RESERVE(job, p->matrix.columns, room);
    VRRIGI_RESERVE(job, p->matrix.values, room);
    factor /= p->masses[vertex];
    add_entry(p, row, p->rows[vertex], factor * l->diagonal[vertex]);
    for (uint32_t k = l->starts[vertex]; k < l->starts[vertex + 1]; k++)
        add_entry(p, row, p->rows[l->columns[k]], factor * l->values[k]);
    return VRRIG_OK;
}

static vrrig_result assemble(vrrigi_job *job, const vrrigi_shell *shell, problem *p)
{
    const vrrigi_sparse *l = &p->laplacian;
    vrrigi_sparse *m = &p->matrix;
    VRRIGI_SCRATCH(job, m->starts, (size_t)m->size + 1);
    VRRIGI_SCRATCH(job, m->diagonal, m->size);
    VRRIGI_SCRATCH(job, p->places, m->size);
    for (uint32_t v = 0; v < l->size; v++) {
        const uint32_t row = p->rows[v];
        if (row == VRRIGI_NO_INDEX)
            continue;
        const vrrigi_shell_vertex *vertex = &shell->vertices[p->region.vertices[v]];
        const double softness = f_max(vertex->softness, LEAST_SOFTNESS * vertex->size) / p->region.surface.size;
        m->starts[row + 1] = m->starts[row];
        m->diagonal[row] = p->masses[v] / (softness * softness * softness * softness);
        VRRIGI_TRY(add_bend(job, p, row, v, l->diagonal[v]));
        for (uint32_t k = l->starts[v]; k < l->starts[v + 1]; k++)
            VRRIGI_TRY(add_bend(job, p, row, l->columns[k], l->values[k]));
    }
    return VRRIG_OK;
}

static vrrig_result move_vertices(vrrigi_job *job, vrrigi_shell *shell, const problem *p)
{
    const vrrigi_sparse *l = &p->laplacian;
    vrrigi_cholesky factor;
    vrrigi_lanes *moves;
    VRRIGI_TRY(vrrigi_cholesky_create(job, &p->matrix, &factor));
    VRRIGI_SCRATCH(job, moves, p->matrix.size);
    for (uint32_t v = 0; v < l->size; v++) {
        if (p->rows[v] == VRRIGI_NO_INDEX)
            continue;
        v3 force = V3_ZERO;
        for (uint32_t k = l->starts[v]; k < l->starts[v + 1]; k++)
            force = v3_add_scaled(force, v3_sub(p->bends[v], p->bends[l->columns[k]]), (float)l->values[k]);
        v3_store(moves[factor.pattern.places[p->rows[v]]].lane, force);
    }
    vrrigi_cholesky_solve(&factor, moves);
    for (uint32_t v = 0; v < l->size; v++)
        if (p->rows[v] != VRRIGI_NO_INDEX) {
            v3 *position = &shell->positions[p->region.vertices[v]];
            *position = v3_add_scaled(*position, v3_load(moves[factor.pattern.places[p->rows[v]]].lane),
                                      p->region.surface.size);
        }
    return VRRIG_OK;
}

vrrig_result vrrigi_fair(vrrigi_job *job, vrrigi_shell *shell)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    problem p = {0};
    bool *is_chosen, has_any;
    VRRIGI_TRY(vrrigi_progress(job, "smoothing", 0));
    VRRIGI_TRY(choose_vertices(job, shell, &is_chosen, &has_any));
    if (has_any) {
        VRRIGI_TRY(vrrigi_region_create(job, shell, is_chosen, &p.region));
        VRRIGI_TRY(limit_softness(job, shell, &p.region));
        VRRIGI_TRY(vrrigi_laplacian_create(job, &p.region.surface, NULL, 0, &p.laplacian));
        VRRIGI_TRY(measure_bends(job, shell, &p));
        VRRIGI_TRY(assemble(job, shell, &p));
        VRRIGI_TRY(move_vertices(job, shell, &p));
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

vrrig_result vrrigi_fair_and_remesh(vrrigi_job *job, vrrigi_shell *shell, uint32_t turns)
{
    for (uint32_t turn = 0; turn < turns; turn++) {
        const float from = (float)turn / (float)turns, middle = from + 0.5f / (float)turns;
        VRRIGI_STAGE(job, from, middle, vrrigi_remesh(job, shell, turn ? 2 : 3));
        VRRIGI_STAGE(job, middle, 2 * middle - from, vrrigi_fair(job, shell));
    }
    return VRRIG_OK;
}
