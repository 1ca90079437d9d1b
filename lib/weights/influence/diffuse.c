#include "weights/influence/diffuse.h"

#include "geometry/cholesky.h"
#include "geometry/each.h"

// Of the diagonal: keeps a piece that nothing pulls from making the matrix singular.
#define LEAK 1e-12
#define SMALLEST_WEIGHT 1e-7f

#define STAGE "diffusing weights"

// A term of the right-hand side.
typedef struct source {
    uint32_t row;
    float amount;
} source;

typedef struct problem {
    vrrigi_sparse matrix; // over the vertices that are not fixed
    uint32_t *vertices;   // of its rows
    vrrigi_cholesky factor;

    uint32_t source_count;
    source *sources;
    uint32_t *source_joints;
    vrrigi_groups by_joint;
    uint32_t active_count;
    uint32_t *active; // the joints that have a source

    uint32_t first, panel_count; // the active joints in hand, VRRIGI_LANES to a panel
    vrrigi_lanes *panels;
    vrrigi_mix *field;
} problem;

static vrrig_result add_sources(vrrigi_job *job, problem *p, uint32_t row, const vrrigi_mix *mix, float pull)
{
    if (!(pull > 0) || !mix->count)
        return VRRIG_OK;
    VRRIGI_RESERVE(job, p->sources, (size_t)p->source_count + mix->count);
    VRRIGI_RESERVE(job, p->source_joints, (size_t)p->source_count + mix->count);
    for (uint32_t i = 0; i < mix->count; i++) {
        p->sources[p->source_count] = (source){row, pull * mix->items[i].weight};
        p->source_joints[p->source_count++] = mix->items[i].joint;
    }
    return VRRIG_OK;
}

// A fixed neighbour moves to the right-hand side.
static vrrig_result build_system(vrrigi_job *job, const vrrigi_sparse *laplacian, const float *pulls, problem *p)
{
    vrrigi_sparse *m = &p->matrix;
    uint32_t *rows, length = 0;
    VRRIGI_SCRATCH(job, rows, laplacian->size);
    VRRIGI_SCRATCH(job, p->vertices, laplacian->size);
    for (uint32_t v = 0; v < laplacian->size; v++)
        if (isfinite(pulls[v])) {
            p->vertices[rows[v] = m->size++] = v;
            length += laplacian->starts[v + 1] - laplacian->starts[v];
        }
    VRRIGI_SCRATCH(job, m->starts, (size_t)m->size + 1);
    VRRIGI_SCRATCH(job, m->diagonal, m->size);
    VRRIGI_SCRATCH(job, m->columns, length);
    VRRIGI_SCRATCH(job, m->values, length);

    length = 0;
    for (uint32_t row = 0; row < m->size; row++) {
        const uint32_t v = p->vertices[row];
        m->diagonal[row] = (laplacian->diagonal[v] + pulls[v]) * (1 + LEAK) + LEAK * LEAK;
        VRRIGI_TRY(add_sources(job, p, row, &p->field[v], pulls[v]));
        for (uint32_t k = laplacian->starts[v]; k < laplacian->starts[v + 1]; k++) {
            const uint32_t other = laplacian->columns[k];
            if (isfinite(pulls[other])) {
                m->columns[length] = rows[other];
                m->values[length++] = laplacian->values[k];
            } else {
                VRRIGI_TRY(add_sources(job, p, row, &p->field[other], (float)-laplacian->values[k]));
            }
        }
        m->starts[row + 1] = length;
    }
    return VRRIG_OK;
}

static void solve_panel(void *argument, uint32_t panel, uint32_t worker)
{
    (void)worker;
    const problem *p = argument;
    const uint32_t first = p->first + panel * VRRIGI_LANES;
    vrrigi_lanes *x = p->panels + (size_t)panel * p->matrix.size;
    memset(x, 0, p->matrix.size * sizeof *x);
    for (uint32_t lane = 0; lane < u32_min(VRRIGI_LANES, p->active_count - first); lane++) {
        const uint32_t joint = p->active[first + lane];
        for (uint32_t k = p->by_joint.starts[joint]; k < p->by_joint.starts[joint + 1]; k++) {
            const source *s = &p->sources[p->by_joint.members[k]];
            x[p->factor.pattern.places[s->row]].lane[lane] += s->amount;
        }
    }
    vrrigi_cholesky_solve(&p->factor, x);
}

static void collect_row(void *argument, uint32_t row, uint32_t worker)
{
    (void)worker;
    const problem *p = argument;
    vrrigi_mix *mix = &p->field[p->vertices[row]];
    for (uint32_t panel = 0; panel < p->panel_count; panel++) {
        const vrrigi_lanes *x = &p->panels[(size_t)panel * p->matrix.size + p->factor.pattern.places[row]];
        for (uint32_t lane = 0; lane < VRRIGI_LANES; lane++)
            if (x->lane[lane] > SMALLEST_WEIGHT)
                vrrigi_mix_offer(mix, p->active[p->first + panel * VRRIGI_LANES + lane], x->lane[lane]);
    }
    if (p->first + p->panel_count * VRRIGI_LANES >= p->active_count)
        vrrigi_mix_normalise(mix);
}

static vrrig_result solve_joints(vrrigi_job *job, problem *p)
{
    const uint32_t all_panels = (p->active_count + VRRIGI_LANES - 1) / VRRIGI_LANES;
    const uint32_t at_once = u32_min(all_panels, vrrigi_worker_count(job->context));
    VRRIGI_SCRATCH(job, p->panels, (size_t)at_once * p->matrix.size);
    for (uint32_t done = 0; done < all_panels; done += at_once) {
        VRRIGI_TRY(vrrigi_progress(job, STAGE, 0.5f + 0.5f * (float)done / (float)all_panels));
        p->first = done * VRRIGI_LANES;
        p->panel_count = u32_min(at_once, all_panels - done);
        vrrigi_parallel_for(job->context, p->panel_count, solve_panel, p);
        VRRIGI_TRY(vrrigi_parallel_each(job, p->matrix.size, collect_row, p));
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_diffuse(vrrigi_job *job, const vrrigi_sparse *laplacian, const float *pulls, uint32_t joint_count,
                            vrrigi_mix *field)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    problem p = {.field = field};
    VRRIGI_TRY(vrrigi_progress(job, STAGE, 0));
    VRRIGI_TRY(build_system(job, laplacian, pulls, &p));
    for (uint32_t row = 0; row < p.matrix.size; row++)
        field[p.vertices[row]].count = 0;

    VRRIGI_TRY(vrrigi_groups_build(job, p.source_joints, p.source_count, joint_count, &p.by_joint));
    VRRIGI_SCRATCH(job, p.active, joint_count);
    for (uint32_t joint = 0; joint < joint_count; joint++)
        if (p.by_joint.starts[joint + 1] > p.by_joint.starts[joint])
            p.active[p.active_count++] = joint;
    if (p.active_count) {
        VRRIGI_TRY(vrrigi_cholesky_create(job, &p.matrix, &p.factor));
        VRRIGI_TRY(solve_joints(job, &p));
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
