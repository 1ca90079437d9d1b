#include "autorig/finders/silhouette/curves.h"

#include "geometry/groups.h"

vrrig_result vrrigi_curves_add(vrrigi_job *job, vrrigi_curves *curves, vrrigi_curve_node node)
{
    VRRIGI_RESERVE(job, curves->nodes, curves->count + 1);
    curves->nodes[curves->count++] = node;
    return VRRIG_OK;
}

// Groups the nodes that stay under their nearest ancestor that stays. Group `count` is the root.
static vrrig_result group_children(vrrigi_job *job, const vrrigi_curves *curves, uint32_t *parents, vrrigi_groups *out)
{
    for (uint32_t i = 0; i < curves->count; i++) {
        int32_t parent = curves->nodes[i].parent;
        while (!curves->nodes[i].removed && parent != VRRIG_NONE && curves->nodes[parent].removed)
            parent = curves->nodes[parent].parent;
        parents[i] = curves->nodes[i].removed ? UINT32_MAX : parent == VRRIG_NONE ? curves->count : (uint32_t)parent;
    }
    return vrrigi_groups_build(job, parents, curves->count, curves->count + 1, out);
}

vrrig_result vrrigi_curves_sort(vrrigi_job *job, vrrigi_curves *curves)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    uint32_t *parents, *stack;
    int32_t *numbers;
    vrrigi_curve_node *sorted;
    vrrigi_groups children;
    VRRIGI_SCRATCH(job, parents, curves->count);
    VRRIGI_SCRATCH(job, stack, curves->count);
    VRRIGI_SCRATCH(job, numbers, curves->count + 1);
    VRRIGI_SCRATCH(job, sorted, curves->count);
    VRRIGI_TRY(group_children(job, curves, parents, &children));

    uint32_t count = 0, pending = 0;
    numbers[curves->count] = VRRIG_NONE;
    stack[pending++] = children.members[children.starts[curves->count]];
    while (pending > 0) {
        const uint32_t node = stack[--pending];
        numbers[node] = (int32_t)count;
        sorted[count] = curves->nodes[node];
        sorted[count].parent = numbers[parents[node]];
        sorted[count++].child_count = children.starts[node + 1] - children.starts[node];
        for (uint32_t k = children.starts[node + 1]; k-- > children.starts[node];)
            stack[pending++] = children.members[k];
    }
    memcpy(curves->nodes, sorted, count * sizeof *sorted);
    curves->count = count;
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

vrrig_result vrrigi_curves_set_root(vrrigi_job *job, vrrigi_curves *curves, uint32_t root)
{
    for (int32_t node = (int32_t)root, below = VRRIG_NONE; node != VRRIG_NONE;) {
        const int32_t above = curves->nodes[node].parent;
        curves->nodes[node].parent = below;
        below = node;
        node = above;
    }
    return vrrigi_curves_sort(job, curves);
}

static vrrigi_curve_node node_between(const vrrigi_curve_node *a, const vrrigi_curve_node *b, float t)
{
    return (vrrigi_curve_node){
        .position = v3_lerp(a->position, b->position, t),
        .view = b->view,
        .width = f_lerp(v3_dot(a->view, b->view) > 0.99f ? a->width : b->width, b->width, t),
        .thickness = f_lerp(v3_dot(a->view, b->view) > 0.99f ? a->thickness : b->thickness, b->thickness, t),
        .trust = b->trust};
}

// Replaces the nodes from `first` up to `last`, which stays.
static vrrig_result resample_range(vrrigi_job *job, vrrigi_curves *curves, uint32_t first, uint32_t last)
{
    float length = 0, walked = 0;
    for (uint32_t i = first; i <= last; i++)
        length += v3_length(curves_step(curves, i));
    const uint32_t steps = u32_max((uint32_t)(length / CURVE_SPACING + 0.5f), 1);
    int32_t previous = curves->nodes[first].parent;
    for (uint32_t i = first, step = 1; i <= last; i++) {
        const float stride = v3_length(curves_step(curves, i));
        for (; step < steps && length * (float)step / (float)steps < walked + stride; step++) {
            const float t = (length * (float)step / (float)steps - walked) / stride;
            vrrigi_curve_node node = node_between(&curves->nodes[curves->nodes[i].parent], &curves->nodes[i], t);
            node.parent = previous;
            previous = (int32_t)curves->count;
            VRRIGI_TRY(vrrigi_curves_add(job, curves, node));
        }
        walked += stride;
        curves->nodes[i].removed = i < last;
    }
    curves->nodes[last].parent = previous;
    return VRRIG_OK;
}

vrrig_result vrrigi_curves_resample(vrrigi_job *job, vrrigi_curves *curves)
{
    VRRIGI_TRY(vrrigi_curves_sort(job, curves));
    for (uint32_t first = 1, last = 1, count = curves->count; last < count; last++)
        if (curves->nodes[last].child_count != 1 || curves->nodes[last].is_base) {
            VRRIGI_TRY(resample_range(job, curves, first, last));
            first = last + 1;
        }
    return vrrigi_curves_sort(job, curves);
}
