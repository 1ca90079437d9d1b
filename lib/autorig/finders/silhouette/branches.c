// From the tree that the silhouettes give to the one that a rigger would draw: its ends, forks and root.
#include "autorig/finders/silhouette/stages.h"

#define STUBBY 1.2f      // a limb stands out by at least this many of its own radii
#define FAN_COSINE 0.88f // three limbs that lie within this of their mean direction are fingers

static uint32_t neighbour_count(const vrrigi_curve_node *node)
{
    return node->child_count + (node->parent != VRRIG_NONE);
}

static bool is_fork(const vrrigi_curve_node *node)
{
    return neighbour_count(node) >= 3;
}

// The direction in which a branch arrives at one of its nodes, from a girth further down (`step` 1) or up (-1).
static v3 heading_into(const vrrigi_curve_node *nodes, uint32_t to, int step)
{
    uint32_t from = to;
    while (v3_distance(nodes[from].position, nodes[to].position) < 2 * nodes[to].width + 2) {
        if (step > 0 ? nodes[from].child_count != 1 : from == 0 || is_fork(&nodes[from]))
            break;
        from = step > 0 ? from + 1 : (uint32_t)nodes[from].parent;
    }
    return v3_unit(v3_sub(nodes[to].position, nodes[from].position));
}

// Straight on, unless there is far more room towards `bulk`: so a leg ends in its toes, and a neck in the snout.
static vrrig_result extend_tip(vrrigi_traced_shape *shape, uint32_t end, v3 bulk)
{
    vrrigi_curve_node tip = shape->curves.nodes[end];
    const v3 ahead = heading_into(shape->curves.nodes, end, end == 0 ? 1 : -1), aside = v3_unit_or(bulk, V3_Y);
    const bool turns =
        v3_length2(ahead) == 0 ||
        (v3_dot(ahead, aside) > 0 && vrrigi_solid_clearance(&shape->solid, tip.position, aside) >
                                         1.4f * vrrigi_solid_clearance(&shape->solid, tip.position, ahead) + 2);
    const v3 direction = turns ? aside : ahead;
    const float room =
        f_min(vrrigi_solid_clearance(&shape->solid, tip.position, direction), 4 * f_max(tip.width, tip.thickness)) - 1;
    if (tip.is_cut || room < 1)
        return VRRIG_OK;
    tip.position = v3_add_scaled(tip.position, direction, room);
    tip.width = tip.thickness = 1;
    tip.parent = (int32_t)end;
    return vrrigi_curves_add(shape->job, &shape->curves, tip);
}

// The cells that an end owns pull at it, the far ones most.
vrrig_result vrrigi_shape_extend_tips(vrrigi_traced_shape *shape)
{
    vrrigi_curves *curves = &shape->curves;
    const uint32_t count = curves->count;
    v3 *pulls;
    VRRIGI_SCRATCH(shape->job, pulls, count);
    VRRIGI_TRY(vrrigi_parts_find(shape->job, &shape->solid, curves, &shape->parts));
    for (uint32_t cell = 0; cell < shape->solid.count; cell++) {
        const uint32_t owner = shape->parts.owners[cell];
        if (owner == VRRIGI_NO_INDEX || neighbour_count(&curves->nodes[owner]) > 1)
            continue;
        const v3 offset = v3_sub(shape->solid.centres[cell], curves->nodes[owner].position);
        pulls[owner] = v3_add_scaled(pulls[owner], offset, v3_length2(offset));
    }
    for (uint32_t i = 0; i < count; i++)
        if (neighbour_count(&curves->nodes[i]) <= 1)
            VRRIGI_TRY(extend_tip(shape, i, pulls[i]));
    return vrrigi_curves_resample(shape->job, curves);
}

// How far a point is outside the ellipsoids of all nodes but those from `first` to `last`; 0 if it is inside one.
static float gap_to_others(const vrrigi_curves *curves, uint32_t first, uint32_t last, v3 point)
{
    float gap = INFINITY;
    for (uint32_t i = 0; i < curves->count && gap > 0; i++) {
        const vrrigi_curve_node *node = &curves->nodes[i];
        if ((i < first || i > last) && !node->removed)
            gap =
                f_min(gap, v3_distance(point, node->position) * (1 - 1 / sqrtf(f_max(node_distance2(node, point), 1))));
    }
    return gap;
}

static float stoutest_radius(const vrrigi_curves *curves)
{
    float radius = 0;
    for (uint32_t i = 0; i < curves->count; i++)
        radius = f_max(radius, node_radius(&curves->nodes[i]));
    return radius;
}

// How far a leaf branch stands out from the rest of the tree, where 1 is just enough. It must be long, longer than it
// is thick, and either get clear of the rest or be very long, like an arm that hangs by the side.
static float prominence(const vrrigi_traced_shape *shape, uint32_t first, uint32_t last)
{
    const vrrigi_curves *curves = &shape->curves;
    float length = 0, girth = 0, clearest = 0;
    for (uint32_t i = first; i <= last; i++) {
        const vrrigi_curve_node *node = &curves->nodes[i];
        const float gap = gap_to_others(curves, first, last, node->position);
        const float step = gap > 0 ? v3_length(curves_step(curves, i)) : 0;
        length += step;
        girth += step * f_max(node->width, node->thickness);
        clearest = f_max(clearest, gap);
    }
    // A twig on a thin limb must be longer than a limb on the trunk, or a hand would get only some of its fingers.
    const float stoutness = node_radius(&curves->nodes[curves->nodes[first].parent]) / stoutest_radius(curves);
    const float shortest = shape->shortest_limb * (1 + f_ramp(stoutness, 0.6f, 0.3f));
    const float reach = f_min(length, f_max(1.5f * clearest, 0.2f * length));
    return length > 0 ? f_min(reach / shortest, length * length / (STUBBY * girth)) : 0;
}

// One at a time, the least first: of two twigs on one end, the better then continues the branch.
vrrig_result vrrigi_shape_prune(vrrigi_traced_shape *shape)
{
    vrrigi_curves *curves = &shape->curves;
    for (int quarter = 1; quarter <= 4;) {
        bool pruned = false;
        for (uint32_t first = 1, last; first < curves->count; first = last + 1) {
            last = curves_branch_end(curves, first);
            vrrigi_curve_node *fork = &curves->nodes[curves->nodes[first].parent];
            if (curves->nodes[last].child_count > 0 || !is_fork(fork))
                continue;
            const float merit = prominence(shape, first, last);
            const bool goes = merit < (float)quarter / 4;
            for (uint32_t i = first; i <= last; i++) {
                curves->nodes[i].removed = goes;
                if (quarter == 4)
                    curves->nodes[i].trust = f_min(curves->nodes[i].trust, f_lerp(0.35f, 1, f_ramp(merit, 1, 2)));
            }
            fork->child_count -= goes;
            pruned |= goes;
        }
        VRRIGI_TRY(vrrigi_curves_sort(shape->job, curves));
        quarter += !pruned;
    }
    return VRRIG_OK;
}

// Returns false if no two forks are close enough.
static bool merge_closest_forks(vrrigi_curves *curves)
{
    vrrigi_curve_node *nodes = curves->nodes;
    uint32_t best = 0;
    float least = 1;
    for (uint32_t first = 1, last; first < curves->count; first = last + 1) {
        last = curves_branch_end(curves, first);
        const vrrigi_curve_node *a = &nodes[nodes[first].parent], *b = &nodes[last];
        const float distance2 = f_min(node_distance2(a, b->position), node_distance2(b, a->position));
        if (is_fork(a) && is_fork(b) && distance2 < least) {
            least = distance2;
            best = first;
        }
    }
    if (best == 0)
        return false;
    const uint32_t last = curves_branch_end(curves, best);
    vrrigi_curve_node *a = &nodes[nodes[best].parent], *b = &nodes[last];
    const float share = f_ramp(node_radius(b) / (node_radius(a) + node_radius(b)), 0.42f, 0.58f);
    const v3 position = v3_lerp(a->position, b->position, share);
    const int32_t parent = a->parent;
    *a = share > 0.5f ? *b : *a;
    a->position = position;
    a->parent = parent;
    for (uint32_t i = best; i <= last; i++)
        nodes[i].removed = true;
    return true;
}

// The node from which the bulk of the shape is nearest along the tree; a fork, unless every one is far worse.
static vrrig_result find_centre(vrrigi_job *job, const vrrigi_curves *curves, uint32_t *out)
{
    float *below, *cost;
    VRRIGI_SCRATCH(job, below, curves->count);
    VRRIGI_SCRATCH(job, cost, curves->count);
    for (uint32_t i = curves->count; i-- > 0;) {
        below[i] += node_radius(&curves->nodes[i]);
        if (i > 0)
            below[curves->nodes[i].parent] += below[i];
        cost[0] += below[i] * v3_length(curves_step(curves, i));
    }
    float least = INFINITY;
    for (uint32_t i = 0; i < curves->count; i++) {
        if (i > 0)
            cost[i] = cost[curves->nodes[i].parent] + (below[0] - 2 * below[i]) * v3_length(curves_step(curves, i));
        const float handicapped = cost[i] * (is_fork(&curves->nodes[i]) ? 1.0f : 1.6f);
        if (handicapped < least) {
            least = handicapped;
            *out = i;
        }
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_shape_merge_forks(vrrigi_traced_shape *shape)
{
    vrrigi_curves *curves = &shape->curves;
    uint32_t root = 0;
    VRRIGI_TRY(find_centre(shape->job, curves, &root));
    VRRIGI_TRY(vrrigi_curves_set_root(shape->job, curves, root));
    while (merge_closest_forks(curves))
        VRRIGI_TRY(vrrigi_curves_sort(shape->job, curves));
    return VRRIG_OK;
}

// Inside a fork the chordal axis curls in towards the centre, while the limb really runs straight on into the body.
static void seat_limb(vrrigi_traced_shape *shape, uint32_t first, uint32_t last)
{
    vrrigi_curve_node *nodes = shape->curves.nodes;
    const vrrigi_curve_node *fork = &nodes[nodes[first].parent];
    uint32_t outside = first;
    while (outside < last && node_distance2(fork, nodes[outside].position) < f_square(1.15f))
        outside++;
    for (uint32_t i = first; i < outside; i++)
        nodes[i].removed = true;
    if (outside == first || outside + 2 > last)
        return;

    const v3 inwards = heading_into(nodes, outside, 1);
    v3 base = nodes[outside].position;
    const float shallowest = 0.7f * solid_depth_at(&shape->solid, base);
    while (solid_depth_at(&shape->solid, v3_add(base, inwards)) > shallowest) {
        const float distance2 = node_distance2(fork, v3_add(base, inwards));
        if (distance2 < f_square(0.7f) || distance2 >= node_distance2(fork, base))
            break;
        base = v3_add(base, inwards);
    }
    const int32_t parent = nodes[first].parent;
    nodes[first] = nodes[outside];
    nodes[first].position = base;
    nodes[first].parent = parent;
    nodes[first].is_base = true;
}

// The mean direction of the largest bundle of leaf branches on a fork; zero unless it has three.
static v3 fan_direction(const vrrigi_curves *curves, uint32_t fork)
{
    v3 directions[16], best = V3_ZERO;
    uint32_t count = 0, most = 2;
    for (uint32_t first = fork + 1; first < curves->count && count < VRRIGI_COUNT_OF(directions); first++) {
        const vrrigi_curve_node *tip = &curves->nodes[curves_branch_end(curves, first)];
        if (curves->nodes[first].parent == (int32_t)fork && tip->child_count == 0)
            directions[count++] = v3_unit(v3_sub(tip->position, curves->nodes[first].position));
    }
    for (uint32_t i = 0; i < count; i++) {
        v3 sum = V3_ZERO;
        uint32_t members = 0;
        for (uint32_t k = 0; k < count; k++)
            if (v3_dot(directions[i], directions[k]) > FAN_COSINE) {
                sum = v3_add(sum, directions[k]);
                members++;
            }
        best = members > most ? v3_unit(sum) : best;
        most = u32_max(most, members);
    }
    return best;
}

// Fingers spread from the wrist, not from the middle of the palm: their fork slides back along the arm.
static void draw_back_fan(vrrigi_curves *curves, uint32_t fork, v3 direction)
{
    vrrigi_curve_node *nodes = curves->nodes;
    const v3 wrist = v3_add_scaled(nodes[fork].position, direction, -1.4f * nodes[fork].width);
    uint32_t best = fork, best_first = 0;
    for (uint32_t first = 1, last; first < curves->count; first = last + 1) {
        last = curves_branch_end(curves, first);
        for (uint32_t i = first; i < last && (last == fork || nodes[first].parent == (int32_t)fork); i++)
            if (!nodes[i].removed && v3_distance(nodes[i].position, wrist) < v3_distance(nodes[best].position, wrist)) {
                best = i;
                best_first = first;
            }
    }
    if (best == fork || nodes[best].width < 0.4f * nodes[fork].width)
        return;
    nodes[fork].position = nodes[best].position;
    for (uint32_t i = best < fork ? best : best_first; i < (best < fork ? fork : best + 1); i++)
        nodes[i].removed = true;
}

vrrig_result vrrigi_shape_seat_limbs(vrrigi_traced_shape *shape)
{
    vrrigi_curves *curves = &shape->curves;
    VRRIGI_TRY(vrrigi_curves_resample(shape->job, curves));
    for (uint32_t first = 1, last; first < curves->count; first = last + 1) {
        last = curves_branch_end(curves, first);
        if (is_fork(&curves->nodes[curves->nodes[first].parent]))
            seat_limb(shape, first, last);
    }
    VRRIGI_TRY(vrrigi_curves_sort(shape->job, curves));
    for (uint32_t i = 0; i < curves->count; i++) {
        const v3 direction = is_fork(&curves->nodes[i]) ? fan_direction(curves, i) : V3_ZERO;
        if (v3_length2(direction) > 0)
            draw_back_fan(curves, i, direction);
    }
    return vrrigi_curves_resample(shape->job, curves);
}
