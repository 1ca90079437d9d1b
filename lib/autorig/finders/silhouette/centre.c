// The second silhouettes. A branch's cells are projected on the plane that holds the branch and the first view's
// direction, and each node moves midway between the two sides of that picture.
#include "autorig/finders/silhouette/stages.h"

#define SIDE_SHARE 0.5f // a side is where the picture falls to this share of its densest, so a spike does not move it
#define SMOOTHING_PASSES 24

typedef struct slice {
    const vrrigi_solid *solid;
    const uint32_t *cells;
    uint32_t count;
    float *bins; // `2 * reach + 2` of them, a cell apart
    uint32_t reach;
} slice;

// Gives the middle and the half-width of the slice's cells along a direction.
static void measure(const slice *s, v3 origin, v3 direction, float *middle, float *half)
{
    const uint32_t bin_count = 2 * s->reach + 2;
    memset(s->bins, 0, bin_count * sizeof *s->bins);
    float densest = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        const float offset = v3_dot(v3_sub(s->solid->centres[s->cells[i]], origin), direction);
        const float at = f_clamp(offset + (float)s->reach, 0, (float)(2 * s->reach));
        const uint32_t bin = (uint32_t)at;
        s->bins[bin] += 1 - (at - (float)bin);
        s->bins[bin + 1] += at - (float)bin;
        densest = f_max(densest, f_max(s->bins[bin], s->bins[bin + 1]));
    }
    uint32_t low = 0, high = bin_count - 1;
    while (s->bins[low] < SIDE_SHARE * densest)
        low++;
    while (s->bins[high] < SIDE_SHARE * densest)
        high--;
    *middle = (float)(low + high) / 2 - (float)s->reach;
    *half = (float)(high - low + 1) / 2;
}

static vrrigi_curve_node centre_node(const slice *s, vrrigi_curve_node node, v3 tangent)
{
    const v3 depth = v3_unit_or(v3_reject(node.view, tangent), v3_perpendicular(tangent));
    const v3 across = v3_cross(tangent, depth);
    float deeper, aside, thickness, width;
    measure(s, node.position, depth, &deeper, &thickness);
    measure(s, node.position, across, &aside, &width);
    const v3 position = v3_add_scaled(v3_add_scaled(node.position, depth, deeper), across, aside);
    if (vrrigi_solid_cell_near(s->solid, position) != VRRIGI_NO_INDEX) {
        node.position = position;
        node.view = depth;
        node.thickness = thickness;
        node.width = width;
    }
    return node;
}

// Near a fork or an end, a node's cells are a wedge or a cap, and no cross-section.
static bool has_clean_slice(const vrrigi_curves *curves, uint32_t first, uint32_t last, uint32_t i)
{
    const vrrigi_curve_node *nodes = curves->nodes, *start = &nodes[nodes[first].parent];
    return i < last && node_distance2(start, nodes[i].position) > 1 &&
           (nodes[last].child_count == 0 || node_distance2(&nodes[last], nodes[i].position) > 1);
}

static vrrig_result centre_branches(vrrigi_traced_shape *shape)
{
    vrrigi_curves *curves = &shape->curves;
    const uint64_t mark = vrrigi_scratch_mark(shape->job);
    slice s = {.solid = &shape->solid, .reach = (uint32_t)shape->solid.span};
    vrrigi_groups cells;
    vrrigi_curve_node *moved;
    VRRIGI_SCRATCH(shape->job, s.bins, 2 * s.reach + 2);
    VRRIGI_SCRATCH(shape->job, moved, curves->count);
    VRRIGI_TRY(vrrigi_parts_find(shape->job, &shape->solid, curves, &shape->parts));
    VRRIGI_TRY(vrrigi_groups_build(shape->job, shape->parts.owners, shape->solid.count, curves->count, &cells));
    memcpy(moved, curves->nodes, curves->count * sizeof *moved);
    for (uint32_t first = 1, last; first < curves->count; first = last + 1) {
        last = curves_branch_end(curves, first);
        for (uint32_t i = first; i <= last; i++) {
            // With its neighbours' cells too: on the inside of a bend, a node may have none of its own.
            const uint32_t before = i > first ? i - 1 : i;
            if (!has_clean_slice(curves, first, last, i))
                continue;
            const uint32_t after = i + 1 < last ? i + 1 : i;
            s.cells = &cells.members[cells.starts[before]];
            s.count = cells.starts[after + 1] - cells.starts[before];
            const v3 tangent =
                v3_sub(curves->nodes[i + 1].position, curves->nodes[curves->nodes[before].parent].position);
            if (s.count > 0)
                moved[i] = centre_node(&s, curves->nodes[i], v3_unit_or(tangent, V3_X));
        }
    }
    memcpy(curves->nodes, moved, curves->count * sizeof *moved);
    vrrigi_scratch_rewind(shape->job, mark);
    return VRRIG_OK;
}

// Over about a node's width, so that a thin leg keeps its knee while a trunk loses the kinks of the chordal axis.
static void smooth(vrrigi_curves *curves)
{
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
        for (uint32_t i = 1 + (uint32_t)pass % 2; i < curves->count; i += 2) {
            vrrigi_curve_node *node = &curves->nodes[i];
            if (node->child_count != 1)
                continue;
            const v3 middle = v3_lerp(curves->nodes[node->parent].position, node[1].position, 0.5f);
            node->position = v3_lerp(node->position, middle,
                                     f_min(f_square(node->width / CURVE_SPACING) / SMOOTHING_PASSES + 0.05f, 1));
        }
}

vrrig_result vrrigi_shape_centre(vrrigi_traced_shape *shape)
{
    smooth(&shape->curves);
    VRRIGI_TRY(vrrigi_curves_resample(shape->job, &shape->curves));
    VRRIGI_TRY(centre_branches(shape));
    smooth(&shape->curves);
    return vrrigi_curves_resample(shape->job, &shape->curves);
}
