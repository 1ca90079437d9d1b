// The paper gives each vertex to the branch whose tube lies nearest. Here the tubes are elliptic, and nearness is
// measured through the solid, so that a thick limb cannot claim a thin one beside it.
#include "autorig/finders/silhouette/parts.h"

// A node explains the cells up to this many times its ellipsoid, and one cell more.
#define REACH 1.25f

typedef struct flood {
    const vrrigi_solid *solid;
    vrrigi_parts *parts;
    uint32_t *queue;
    uint32_t *marks; // the last node that came by, from 1; later the explained cell that the flood came from
} flood;

// Uses `excess` for the distance to the owner.
static void claim_cells(flood *f, vrrigi_curve_node node, uint32_t index)
{
    node.width = REACH * node.width + 1;
    node.thickness = REACH * node.thickness + 1;
    uint32_t end = 0;
    f->queue[0] = vrrigi_solid_cell_near(f->solid, node.position);
    if (f->queue[0] != VRRIGI_NO_INDEX)
        f->marks[f->queue[end++]] = index + 1;
    for (uint32_t next = 0; next < end; next++) {
        const uint32_t cell = f->queue[next];
        const float distance2 = node_distance2(&node, f->solid->centres[cell]);
        if (distance2 > 1 && next > 0)
            continue;
        if (distance2 < f->parts->excess[cell]) {
            f->parts->excess[cell] = distance2;
            f->parts->owners[cell] = index;
        }
        for (int face = 0; face < SOLID_NEIGHBOURS; face++) {
            const uint32_t other = solid_neighbour(f->solid, cell, face);
            if (other != VRRIGI_NO_INDEX && f->marks[other] != index + 1) {
                f->marks[other] = index + 1;
                f->queue[end++] = other;
            }
        }
    }
}

// Neighbouring nodes have nearly the same ellipsoid, so in a thick part a few of them do for all.
static vrrig_result claim_explained_cells(vrrigi_job *job, flood *f, const vrrigi_curves *curves)
{
    float since_last = 0;
    for (uint32_t i = 0; i < curves->count; i++) {
        const vrrigi_curve_node *node = &curves->nodes[i];
        since_last += v3_length(curves_step(curves, i));
        if (i == 0 || node->child_count != 1 || since_last >= 0.5f * node->width) {
            claim_cells(f, *node, i);
            since_last = 0;
            VRRIGI_TRY(vrrigi_progress_pause_after(job, (uint64_t)(4 * node->width * f_square(node->thickness))));
        }
    }
    return VRRIG_OK;
}

static void spread_to_the_rest(flood *f)
{
    uint32_t end = 0, *owners = f->parts->owners;
    for (uint32_t cell = 0; cell < f->solid->count; cell++)
        if (owners[cell] != VRRIGI_NO_INDEX)
            f->parts->excess[cell] = 0;
    for (uint32_t cell = 0; cell < f->solid->count; cell++)
        for (int face = 0; face < SOLID_NEIGHBOURS && owners[cell] == VRRIGI_NO_INDEX; face++) {
            const uint32_t other = solid_neighbour(f->solid, cell, face);
            if (other != VRRIGI_NO_INDEX && f->parts->excess[other] == 0) {
                owners[cell] = owners[other];
                f->parts->excess[cell] = 1;
                f->marks[cell] = other;
                f->queue[end++] = cell;
            }
        }
    for (uint32_t next = 0; next < end; next++)
        for (int face = 0; face < SOLID_NEIGHBOURS; face++) {
            const uint32_t cell = f->queue[next], other = solid_neighbour(f->solid, cell, face);
            if (other == VRRIGI_NO_INDEX || owners[other] != VRRIGI_NO_INDEX)
                continue;
            owners[other] = owners[cell];
            f->marks[other] = f->marks[cell];
            // Straight from where the flood set out, but never less than a diagonal path gains, so it rises round
            // bends.
            const float straight = v3_distance(f->solid->centres[other], f->solid->centres[f->marks[cell]]);
            f->parts->excess[other] = f_max(straight, f->parts->excess[cell] + 0.55f);
            f->queue[end++] = other;
        }
}

// Slides along a branch to the node that is abreast of a point.
static uint32_t nearest_in_branch(const vrrigi_curves *curves, uint32_t i, v3 point)
{
    const vrrigi_curve_node *nodes = curves->nodes;
    while (nodes[i].child_count == 1 &&
           v3_distance2(nodes[i + 1].position, point) < v3_distance2(nodes[i].position, point))
        i++;
    while (i > 0 && nodes[i - 1].child_count == 1 &&
           v3_distance2(nodes[i - 1].position, point) < v3_distance2(nodes[i].position, point))
        i--;
    return i;
}

vrrig_result vrrigi_parts_allocate(vrrigi_job *job, const vrrigi_solid *solid, vrrigi_parts *out)
{
    VRRIGI_SCRATCH(job, out->owners, solid->count);
    VRRIGI_SCRATCH(job, out->excess, solid->count);
    return VRRIG_OK;
}

vrrig_result vrrigi_parts_find(vrrigi_job *job, const vrrigi_solid *solid, const vrrigi_curves *curves,
                               vrrigi_parts *parts)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    flood f = {.solid = solid, .parts = parts};
    VRRIGI_SCRATCH(job, f.queue, solid->count);
    VRRIGI_SCRATCH(job, f.marks, solid->count);
    for (uint32_t cell = 0; cell < solid->count; cell++) {
        parts->owners[cell] = VRRIGI_NO_INDEX;
        parts->excess[cell] = INFINITY;
    }
    VRRIGI_TRY(claim_explained_cells(job, &f, curves));
    spread_to_the_rest(&f);
    for (uint32_t cell = 0; cell < solid->count; cell++)
        if (parts->owners[cell] != VRRIGI_NO_INDEX)
            parts->owners[cell] = nearest_in_branch(curves, parts->owners[cell], solid->centres[cell]);
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

uint32_t vrrigi_parts_owner_at(const vrrigi_solid *solid, const vrrigi_curves *curves, const vrrigi_parts *parts,
                               v3 point)
{
    const uint32_t cell = vrrigi_solid_cell_near(solid, point);
    if (cell != VRRIGI_NO_INDEX && parts->owners[cell] != VRRIGI_NO_INDEX)
        return parts->owners[cell];
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < curves->count; i++) {
        const float gap = fabsf(v3_distance(point, curves->nodes[i].position) - node_radius(&curves->nodes[i]));
        if (gap < least) {
            least = gap;
            best = i;
        }
    }
    return best;
}
