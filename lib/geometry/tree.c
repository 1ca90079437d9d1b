// Triangles are sorted along a Morton curve and split where their codes first differ. A tree lives for a few queries a
// triangle, too few to repay a more careful build.
#include "geometry/tree.h"

#include "core/cpu.h"

#ifdef VRRIGI_SSE2
#include <emmintrin.h>
#endif

#define LEAF_SIZE 4
#define CODE_BITS 10 // an axis

// Triangles that a ray through a node must try. Real characters stay below 50.
#define TANGLED 256
#define PATIENCE 64 // triangles that a query of a tangled tree tries

typedef struct coded {
    uint32_t code, triangle;
} coded;

static uint32_t spread_bits(uint32_t x)
{
    x = (x | x << 16) & 0x030000FFu;
    x = (x | x << 8) & 0x0300F00Fu;
    x = (x | x << 4) & 0x030C30C3u;
    return (x | x << 2) & 0x09249249u;
}

static uint32_t morton_code(v3 point)
{
    uint32_t code = 0;
    for (int axis = 0; axis < 3; axis++)
        code |= spread_bits((uint32_t)(f_clamp(point.raw[axis] + 0.5f, 0, 1) * ((1 << CODE_BITS) - 1))) << axis;
    return code;
}

static void sort_by_digit(const coded *from, coded *to, uint32_t count, int shift)
{
    const uint32_t mask = (1 << CODE_BITS) - 1;
    uint32_t starts[(1 << CODE_BITS) + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[(from[i].code >> shift & mask) + 1]++;
    for (uint32_t digit = 0; digit < mask; digit++)
        starts[digit + 1] += starts[digit];
    for (uint32_t i = 0; i < count; i++)
        to[starts[from[i].code >> shift & mask]++] = from[i];
}

// How many of the sorted items go to the first child.
static uint32_t find_split(const coded *items, uint32_t count)
{
    const uint32_t first = items[0].code, last = items[count - 1].code;
    if (first == last)
        return count / 2;
    uint32_t low = 0, high = count - 1;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        if ((items[middle].code ^ first) < (items[middle].code ^ last))
            low = middle;
        else
            high = middle;
    }
    return high;
}

static void split_nodes(vrrigi_tree *tree, const coded *items, uint32_t count)
{
    tree->nodes[tree->node_count++] = (vrrigi_tree_node){.count = count};
    for (uint32_t n = 0; n < tree->node_count; n++) {
        vrrigi_tree_node *node = &tree->nodes[n];
        if (node->count <= LEAF_SIZE)
            continue;
        const uint32_t split = find_split(items + node->first, node->count), child = tree->node_count;
        tree->nodes[child] = (vrrigi_tree_node){.first = node->first, .count = split};
        tree->nodes[child + 1] = (vrrigi_tree_node){.first = node->first + split, .count = node->count - split};
        tree->node_count += 2;
        *node = (vrrigi_tree_node){.first = child};
    }
}

static void fit_boxes(vrrigi_tree *tree)
{
    for (uint32_t n = tree->node_count; n-- > 0;) {
        vrrigi_tree_node *node = &tree->nodes[n];
        if (!node->count) {
            const vrrigi_tree_node *children = &tree->nodes[node->first];
            node->low = v3_min(children[0].low, children[1].low);
            node->high = v3_max(children[0].high, children[1].high);
            continue;
        }
        const vrrigi_triangle *t = tree->triangles + node->first;
        node->low = node->high = t->a;
        for (uint32_t i = 0; i < node->count; i++, t++) {
            node->low = v3_min(v3_min(node->low, t->a), v3_min(t->b, t->c));
            node->high = v3_max(v3_max(node->high, t->a), v3_max(t->b, t->c));
        }
    }
}

// A ray that passes through a box meets one inside it as often as the ratio of their areas.
static vrrig_result look_for_tangles(vrrigi_job *job, vrrigi_tree *tree)
{
    float *loads;
    VRRIGI_SCRATCH(job, loads, tree->node_count);
    for (uint32_t n = tree->node_count; n-- > 0;) {
        const vrrigi_tree_node *node = &tree->nodes[n];
        const v3 sides = v3_sub(node->high, node->low);
        const float area = sides.x * sides.y + sides.y * sides.z + sides.z * sides.x;
        loads[n] = node->count ? (float)node->count * area : loads[node->first] + loads[node->first + 1];
        tree->is_tangled |= loads[n] > TANGLED * area;
    }
    vrrigi_scratch_free(job, loads);
    return VRRIG_OK;
}

static bool accepts(const vrrigi_filter *filter, uint32_t triangle)
{
    return !filter || filter->accepts(filter->user, triangle);
}

vrrig_result vrrigi_tree_create_of(vrrigi_job *job, const vrrigi_surface *surface, const uint32_t *triangles,
                                   uint32_t count, vrrigi_tree *out)
{
    *out = (vrrigi_tree){0};
    coded *items;
    VRRIGI_SCRATCH(job, items, (size_t)2 * count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (coded){morton_code(surface_centroid(surface, triangles[i])), triangles[i]};
    coded *sorted = items + count;
    sort_by_digit(items, sorted, count, 0);
    sort_by_digit(sorted, items, count, CODE_BITS);
    sort_by_digit(items, sorted, count, 2 * CODE_BITS);

    VRRIGI_TRY(vrrigi_progress_pause_after(job, count));
    VRRIGI_SCRATCH(job, out->nodes, (size_t)2 * count);
    VRRIGI_SCRATCH(job, out->triangles, count);
    VRRIGI_SCRATCH(job, out->sources, count);
    for (uint32_t i = 0; i < count; i++) {
        out->sources[i] = sorted[i].triangle;
        out->triangles[i] = surface_triangle(surface, sorted[i].triangle);
    }
    VRRIGI_TRY(vrrigi_progress_pause_after(job, count));
    if (count)
        split_nodes(out, sorted, count);
    fit_boxes(out);
    vrrigi_scratch_free(job, items);
    return look_for_tangles(job, out);
}

vrrig_result vrrigi_tree_create(vrrigi_job *job, const vrrigi_surface *surface, const vrrigi_filter *filter,
                                vrrigi_tree *out)
{
    uint32_t *triangles, count = 0;
    VRRIGI_SCRATCH(job, triangles, surface->triangle_count);
    for (uint32_t t = 0; t < surface->triangle_count; t++)
        if (accepts(filter, t))
            triangles[count++] = t;
    VRRIGI_TRY(vrrigi_tree_create_of(job, surface, triangles, count, out));
    vrrigi_scratch_free(job, triangles);
    return VRRIG_OK;
}

// Nodes still to visit, each with a lower bound on what can be found in it.
typedef struct pending {
    uint32_t count;
    uint32_t nodes[VRRIGI_TREE_DEPTH];
    float bounds[VRRIGI_TREE_DEPTH];
} pending;

static inline void push(pending *stack, uint32_t node, float bound, float best)
{
    stack->nodes[stack->count] = node;
    stack->bounds[stack->count] = bound;
    stack->count += bound < best;
}

// Leaves the nearer child on top.
static inline void push_children(pending *stack, uint32_t first, float bound0, float bound1, float best)
{
    const uint32_t farther = bound1 > bound0;
    push(stack, first + farther, f_max(bound0, bound1), best);
    push(stack, first + 1 - farther, f_min(bound0, bound1), best);
}

#ifdef VRRIGI_SSE2
// The three axes at once. The fourth lane holds a node's integers, which are cleared first: as floats they are
// denormal.
static inline float ray_enters(const vrrigi_tree_node *node, v3 origin, v3 slowness)
{
    const __m128 axes = _mm_castsi128_ps(_mm_setr_epi32(-1, -1, -1, 0));
    const __m128 from = _mm_setr_ps(origin.x, origin.y, origin.z, 0);
    const __m128 pace = _mm_setr_ps(slowness.x, slowness.y, slowness.z, 0);
    __m128 corners[2];
    memcpy(corners, node, sizeof corners);
    const __m128 a = _mm_mul_ps(_mm_sub_ps(_mm_and_ps(corners[0], axes), from), pace);
    const __m128 b = _mm_mul_ps(_mm_sub_ps(_mm_and_ps(corners[1], axes), from), pace);
    const __m128 ins = _mm_min_ps(a, b), outs = _mm_max_ps(a, b);
    const __m128 pairs = _mm_max_ps(ins, _mm_movehl_ps(ins, ins));
    const float enter = _mm_cvtss_f32(_mm_max_ss(pairs, _mm_shuffle_ps(pairs, pairs, 1)));
    const float leave =
        _mm_cvtss_f32(_mm_min_ss(_mm_min_ss(outs, _mm_movehl_ps(outs, outs)), _mm_shuffle_ps(outs, outs, 1)));
    return enter <= leave + 1e-6f ? enter : INFINITY;
}
#else
static inline float ray_enters(const vrrigi_tree_node *node, v3 origin, v3 slowness)
{
    float enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float a = (node->low.raw[axis] - origin.raw[axis]) * slowness.raw[axis];
        const float b = (node->high.raw[axis] - origin.raw[axis]) * slowness.raw[axis];
        enter = f_max(enter, f_min(a, b));
        leave = f_min(leave, f_max(a, b));
    }
    return enter <= leave + 1e-6f ? enter : INFINITY;
}
#endif

// The plane first, which turns most triangles away; then the corners' shares, a little generous so that no ray slips
// between two triangles.
static inline bool ray_meets(const vrrigi_triangle *t, v3 origin, v3 direction, float reach, vrrigi_hit *hit)
{
    const float slack = 5e-4f;
    const v3 ab = v3_sub(t->b, t->a), ac = v3_sub(t->c, t->a), offset = v3_sub(origin, t->a);
    const v3 normal = v3_cross(ab, ac);
    const float determinant = -v3_dot(direction, normal), inverse = 1 / determinant;
    const float distance = v3_dot(offset, normal) * inverse;
    if (!(f_min(distance, reach - distance) > 0))
        return false;
    const v3 turn = v3_cross(offset, direction);
    const float b = v3_dot(ac, turn) * inverse, c = -v3_dot(ab, turn) * inverse;
    if (!(f_min(f_min(b, c), 1 - b - c) >= -slack))
        return false;
    *hit = (vrrigi_hit){0, v3_max(v3_make(1 - b - c, b, c), V3_ZERO), distance, determinant < 0};
    return true;
}

bool vrrigi_tree_raycast(const vrrigi_tree *tree, v3 origin, v3 direction, float reach, const vrrigi_filter *filter,
                         vrrigi_hit *hit)
{
    // A ray that runs in the face of a box must still enter it, so such rays start a hair to one side.
    v3 slowness, start = origin;
    for (int axis = 0; axis < 3; axis++) {
        const bool level = fabsf(direction.raw[axis]) < 1e-12f;
        slowness.raw[axis] = level ? 1e12f : 1 / direction.raw[axis];
        start.raw[axis] += level ? 1e-7f : 0;
    }

    bool found = false;
    pending stack;
    stack.count = 0;
    if (tree->node_count)
        push(&stack, 0, 0, reach);
    for (uint32_t tried = 0; stack.count && !(tree->is_tangled && tried >= PATIENCE);) {
        if (stack.bounds[--stack.count] >= reach)
            continue;
        const vrrigi_tree_node *node = &tree->nodes[stack.nodes[stack.count]];
        // A short ray mostly enters one child alone, and then goes down without the stack.
        while (!node->count) {
            const vrrigi_tree_node *children = &tree->nodes[node->first];
            const float first = ray_enters(children, start, slowness),
                        second = ray_enters(children + 1, start, slowness);
            if (first < reach && second >= reach) {
                node = children;
            } else if (second < reach && first >= reach) {
                node = children + 1;
            } else {
                push_children(&stack, node->first, first, second, reach);
                break;
            }
        }
        tried += node->count;
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            vrrigi_hit met;
            if (!ray_meets(&tree->triangles[i], start, direction, reach, &met) || !accepts(filter, tree->sources[i]))
                continue;
            *hit = met;
            hit->triangle = tree->sources[i];
            reach = met.distance;
            found = true;
        }
    }
    return found;
}

static inline float box_distance2(const vrrigi_tree_node *node, v3 point)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += f_square(point.raw[axis] - f_clamp(point.raw[axis], node->low.raw[axis], node->high.raw[axis]));
    return sum;
}

bool vrrigi_tree_nearest(const vrrigi_tree *tree, v3 point, float reach, const vrrigi_filter *filter, vrrigi_hit *hit)
{
    const vrrigi_triangle *nearest = NULL;
    float best = reach * reach;
    pending stack;
    stack.count = 0;
    if (tree->node_count)
        push(&stack, 0, 0, best);
    const bool must_find = isinf(reach);
    for (uint32_t tried = 0; stack.count && !(tree->is_tangled && tried >= PATIENCE && (nearest || !must_find));) {
        if (stack.bounds[--stack.count] >= best)
            continue;
        const vrrigi_tree_node *node = &tree->nodes[stack.nodes[stack.count]];
        if (!node->count)
            push_children(&stack, node->first, box_distance2(&tree->nodes[node->first], point),
                          box_distance2(&tree->nodes[node->first + 1], point), best);
        tried += node->count;
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            if (!accepts(filter, tree->sources[i]))
                continue;
            const v3 shares = vrrigi_triangle_nearest(&tree->triangles[i], point);
            const float distance2 = v3_distance2(point, triangle_point(&tree->triangles[i], shares));
            if (distance2 < best) {
                best = distance2;
                nearest = &tree->triangles[i];
                *hit = (vrrigi_hit){.triangle = tree->sources[i], .shares = shares};
            }
        }
    }
    if (!nearest)
        return false;
    const v3 normal = v3_cross(v3_sub(nearest->b, nearest->a), v3_sub(nearest->c, nearest->a));
    hit->distance = sqrtf(best);
    hit->from_behind = v3_dot(normal, v3_sub(point, nearest->a)) < 0;
    return true;
}
