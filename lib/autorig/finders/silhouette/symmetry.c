// Views, grids and ties treat the two sides of a body a little differently. Where the solid is symmetric, the side with
// more curve is copied to the other, so that both get the same joints.
#include "autorig/finders/silhouette/stages.h"

#define LEAST_OVERLAP 0.9f

static bool solid_is_symmetric(const vrrigi_traced_shape *shape)
{
    uint32_t matched = 0;
    for (uint32_t cell = 0; cell < shape->solid.count; cell++)
        matched += solid_cell_at(&shape->solid, shape_reflect(shape, shape->solid.centres[cell])) != VRRIGI_NO_INDEX;
    return (float)matched >= LEAST_OVERLAP * (float)shape->solid.count;
}

// A sword in one hand has too little bulk to show in the overlap.
static bool curves_are_symmetric(const vrrigi_traced_shape *shape)
{
    for (uint32_t i = 0, strays = 0; i < shape->curves.count; i++) {
        const v3 point = shape->curves.nodes[i].position;
        const bool is_stray = vrrigi_solid_cell_near(&shape->solid, point) != VRRIGI_NO_INDEX &&
                              vrrigi_solid_cell_near(&shape->solid, shape_reflect(shape, point)) == VRRIGI_NO_INDEX;
        strays = is_stray ? strays + 1 : 0;
        if ((float)strays * CURVE_SPACING > shape->shortest_limb)
            return false;
    }
    return true;
}

static float depth_on_plane(const vrrigi_traced_shape *shape, v3 point)
{
    return solid_depth_at(&shape->solid, v3_lerp(point, shape_reflect(shape, point), 0.5f));
}

// Whether the node and its image are in one cross-section, and not in two limbs that touch.
static bool is_near_plane(const vrrigi_traced_shape *shape, const vrrigi_curve_node *node)
{
    const float side = fabsf(shape_side(shape, node->position));
    const float on_plane = depth_on_plane(shape, node->position);
    return side < 1 || (side < 1.2f * on_plane && on_plane > 0.85f * solid_depth_at(&shape->solid, node->position));
}

// A curve that has been far from the plane does not come back to the middle, even if it ends there: a hand on a hip.
static uint32_t last_in_middle(const vrrigi_traced_shape *shape, uint32_t first, uint32_t last)
{
    for (uint32_t i = first; i <= last; i++) {
        const v3 point = shape->curves.nodes[i].position;
        if (fabsf(shape_side(shape, point)) > 2 * depth_on_plane(shape, point) + 2)
            return i - 1;
    }
    return last;
}

// Gives each node -1, 1, or 0 for the middle, and returns the side that has more. A curve that strays from the plane
// and comes back is still in the middle; a limb is on its side all the way from its fork.
static int8_t assign_sides(const vrrigi_traced_shape *shape, int8_t *sides)
{
    const vrrigi_curves *curves = &shape->curves;
    int32_t balance = 0;
    for (uint32_t first = 1, last; first < curves->count; first = last + 1) {
        last = curves_branch_end(curves, first);
        const vrrigi_curve_node *fork = &curves->nodes[curves->nodes[first].parent];
        const int8_t inherited = sides[curves->nodes[first].parent];
        uint32_t parting = last + 1;
        const uint32_t furthest = last_in_middle(shape, first, last);
        while (parting > first &&
               (inherited != 0 || parting > furthest + 1 || !is_near_plane(shape, &curves->nodes[parting - 1]) ||
                (parting <= last && node_distance2(fork, curves->nodes[parting - 1].position) < 1)))
            parting--;
        const bool is_twig = curves->nodes[last].child_count == 0 && parting > first &&
                             (float)(last + 1 - parting) * CURVE_SPACING <
                                 f_max(shape->shortest_limb, 2 * curves->nodes[parting - 1].width);
        const int8_t side = (int8_t)(inherited                                             ? inherited
                                     : shape_side(shape, curves->nodes[last].position) > 0 ? 1
                                                                                           : -1);
        for (uint32_t i = parting; i <= last && !is_twig; i++) {
            sides[i] = side;
            balance += side;
        }
    }
    return balance >= 0 ? 1 : -1;
}

// A loop that was cut off-centre has one curve on both sides, which no copy can make symmetric.
static bool sides_are_apart(const vrrigi_traced_shape *shape, const int8_t *sides)
{
    for (uint32_t i = 0; i < shape->curves.count; i++) {
        const vrrigi_curve_node *node = &shape->curves.nodes[i];
        if ((float)sides[i] * shape_side(shape, node->position) < -node_radius(node) - 2 && !is_near_plane(shape, node))
            return false;
    }
    return true;
}

static vrrig_result copy_side(vrrigi_traced_shape *shape, const int8_t *sides, int8_t kept)
{
    vrrigi_curves *curves = &shape->curves;
    const uint32_t count = curves->count;
    int32_t *images;
    VRRIGI_SCRATCH(shape->job, images, count);

    for (uint32_t i = 0; i < count; i++) {
        vrrigi_curve_node image = curves->nodes[i];
        curves->nodes[i].removed = sides[i] == -kept;
        images[i] = (int32_t)(sides[i] == kept ? curves->count : i);
        if (sides[i] == 0)
            curves->nodes[i].position.raw[shape->mirror_axis] -= shape_side(shape, image.position);
        if (sides[i] != kept)
            continue;
        image.position = shape_reflect(shape, image.position);
        image.view.raw[shape->mirror_axis] *= -1;
        image.parent = images[image.parent];
        VRRIGI_TRY(vrrigi_curves_add(shape->job, curves, image));
    }
    return vrrigi_curves_sort(shape->job, curves);
}

// A flat figure is also symmetric about its own plane, so the first three tries ask for a plane with limbs beside it.
vrrig_result vrrigi_shape_symmetrise(vrrigi_traced_shape *shape)
{
    static const int axes[3] = {0, 2, 1};
    for (int k = 0; k < 6; k++) {
        shape->mirror_axis = axes[k % 3];
        int8_t *sides;
        VRRIGI_SCRATCH(shape->job, sides, shape->curves.count);
        const int8_t kept = assign_sides(shape, sides);
        const bool has_pairs = memchr(sides, kept, shape->curves.count) != NULL;
        if (has_pairs == (k < 3) && is_near_plane(shape, &shape->curves.nodes[0]) && sides_are_apart(shape, sides) &&
            curves_are_symmetric(shape) && solid_is_symmetric(shape))
            return copy_side(shape, sides, kept);
    }
    shape->mirror_axis = VRRIG_NONE;
    return VRRIG_OK;
}
