#include "geometry/winding.h"

// A node stands in for its triangles beyond this many of its radii.
#define FAR_RATIO 2.0f

typedef struct vrrigi_dipole {
    v3 centre, normal; // the mean by area, and the sum of area normals
    float area, far2;
} dipole;

static void absorb(dipole *sum, v3 centre, v3 normal, float area)
{
    sum->area += area;
    sum->normal = v3_add(sum->normal, normal);
    sum->centre = v3_lerp(sum->centre, centre, sum->area > 0 ? area / sum->area : 1);
}

vrrig_result vrrigi_winding_create(vrrigi_job *job, const vrrigi_tree *tree, vrrigi_winding *out)
{
    out->tree = tree;
    VRRIGI_SCRATCH(job, out->dipoles, tree->node_count);
    for (uint32_t n = tree->node_count; n-- > 0;) {
        const vrrigi_tree_node *node = &tree->nodes[n];
        dipole *sum = &out->dipoles[n];
        for (uint32_t i = 0; i < node->count; i++) {
            const vrrigi_triangle *t = &tree->triangles[node->first + i];
            const v3 normal = v3_scale(v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)), 0.5f);
            absorb(sum, v3_scale(v3_add(v3_add(t->a, t->b), t->c), 1.0f / 3), normal, v3_length(normal));
        }
        for (uint32_t i = 0; i < 2 && !node->count; i++) {
            const dipole *child = &out->dipoles[node->first + i];
            absorb(sum, child->centre, child->normal, child->area);
        }
        const v3 farthest_corner = v3_max(v3_sub(node->high, sum->centre), v3_sub(sum->centre, node->low));
        sum->far2 = FAR_RATIO * FAR_RATIO * v3_length2(farthest_corner) + 1e-20f;
    }
    return VRRIG_OK;
}

float vrrigi_winding_at(const vrrigi_winding *winding, v3 point)
{
    const vrrigi_tree *tree = winding->tree;
    uint32_t stack[VRRIGI_TREE_DEPTH] = {0}, count = tree->node_count > 0;
    float sum = 0;
    while (count) {
        const uint32_t n = stack[--count];
        const vrrigi_tree_node *node = &tree->nodes[n];
        const dipole *lump = &winding->dipoles[n];
        const v3 offset = v3_sub(lump->centre, point);
        const float distance2 = v3_length2(offset);
        if (distance2 > lump->far2) {
            sum += v3_dot(lump->normal, offset) / (4 * VRRIGI_PI * distance2 * sqrtf(distance2));
        } else if (node->count) {
            for (uint32_t i = 0; i < node->count; i++)
                sum += vrrigi_triangle_winding(&tree->triangles[node->first + i], point);
        } else {
            stack[count++] = node->first;
            stack[count++] = node->first + 1;
        }
    }
    return sum;
}
