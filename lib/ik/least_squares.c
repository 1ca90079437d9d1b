// Levenberg-Marquardt, damped by the miss itself (Sugihara 2011). The Jacobian is never formed: conjugate gradients
// need only its products, and each of those is one walk over the tree.
#include "ik/tree.h"

#define GRADIENT_STEPS 10
#define LEAST_DAMPING 1e-5f
#define AT_LIMIT 1e-3f // radians

// Sums the forces on the ends into the torque about every pivot above them.
static void gather_torques(const vrrigi_ik_tree *tree)
{
    for (const vrrigi_ik_node *next = tree->end; next > tree->nodes; next--) {
        const vrrigi_ik_node *node = next - 1;
        if (!node->pulls)
            continue;
        vrrigi_ik_node *parent = &tree->nodes[node->parent];
        const v3 lever = v3_sub(node->position, parent->position);
        parent->linear = v3_add(parent->linear, node->linear);
        parent->angular = v3_add(parent->angular, v3_add(node->angular, v3_cross(lever, node->linear)));
    }
}

// Turns a miss or a motion of the node into the pull of its own targets.
static void load(vrrigi_ik_node *node, v3 linear, v3 angular)
{
    node->linear = node->has_position ? v3_scale(linear, 1 / f_square(node->length)) : V3_ZERO;
    node->angular = node->has_rotation ? angular : V3_ZERO;
}

// A joint at a limit loses the axis about which `torque` would push it further.
static void find_freedom(vrrigi_ik_node *node, v3 torque)
{
    const vrrigi_limit *limit = node->limit;
    if (!limit) {
        node->freedom[0] = V3_X;
        node->freedom[1] = V3_Y;
        node->freedom[2] = V3_Z;
        return;
    }
    const v3 axis = quat_rotate(node->rotation, limit->axis);
    const v3 centre = quat_rotate(node->rotation, quat_unrotate(node->turn, limit->centre));
    const v3 outwards = v3_unit_or(v3_reject(v3_cross(centre, axis), axis), v3_perpendicular(axis));
    const float twist = f_wrap_angle(quat_twist(node->turn, limit->axis) - (limit->min_twist + limit->max_twist) / 2);
    const float half = (limit->max_twist - limit->min_twist) / 2;

    const bool hinged = limit->swing < AT_LIMIT;
    const bool at_rim = v3_angle(axis, centre) > limit->swing - AT_LIMIT && v3_dot(torque, outwards) > 0;
    const bool at_end = half < VRRIGI_PI && fabsf(twist) > half - AT_LIMIT && v3_dot(torque, axis) * twist > 0;
    node->freedom[0] = at_end || half < AT_LIMIT ? V3_ZERO : axis;
    node->freedom[1] = hinged || at_rim ? V3_ZERO : outwards;
    node->freedom[2] = hinged ? V3_ZERO : v3_cross(axis, outwards);
}

static v3 free_part(const vrrigi_ik_node *node, v3 spin)
{
    v3 part = V3_ZERO;
    for (int i = 0; i < 3; i++)
        part = v3_add_scaled(part, node->freedom[i], v3_dot(node->freedom[i], spin));
    return part;
}

// Leaves (J'J + damping) * search in each node's `angular`, and gives its dot product with `search`.
static float multiply(const vrrigi_ik_tree *tree, float damping)
{
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++) {
        node->linear = V3_ZERO;
        node->angular = node->search;
        if (node->pulls) {
            const vrrigi_ik_node *parent = &tree->nodes[node->parent];
            node->linear = v3_add(parent->linear, v3_cross(parent->angular, v3_sub(node->position, parent->position)));
            node->angular = v3_add(node->angular, parent->angular);
        }
    }
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
        load(node, node->linear, node->angular);
    gather_torques(tree);

    float curvature = 0;
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++) {
        node->angular = v3_add_scaled(free_part(node, node->angular), node->search, damping);
        curvature += v3_dot(node->search, node->angular);
    }
    return curvature;
}

// Starts from the steepest descent, and gives its squared length.
static float find_gradient(const vrrigi_ik_tree *tree)
{
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
        load(node, v3_sub(node->target_position, node->position),
             node->has_rotation ? quat_log(quat_mul(node->target_rotation, quat_inverse(node->rotation))) : V3_ZERO);
    gather_torques(tree);

    float length2 = 0;
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++) {
        find_freedom(node, node->angular);
        node->step = V3_ZERO;
        node->residual = node->search = free_part(node, node->angular);
        length2 += v3_length2(node->residual);
    }
    return length2;
}

void vrrigi_least_squares_iterate(const vrrigi_ik_tree *tree)
{
    const float miss = vrrigi_ik_tree_miss(tree);
    const float damping = 0.3f * f_square(miss) + 0.02f * miss + LEAST_DAMPING;
    float length2 = find_gradient(tree);
    const float enough = 1e-5f * length2;
    for (int i = 0; i < GRADIENT_STEPS && length2 > enough; i++) {
        const float curvature = multiply(tree, damping), before = length2;
        if (!(curvature > 0))
            break;
        length2 = 0;
        for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++) {
            node->step = v3_add_scaled(node->step, node->search, before / curvature);
            node->residual = v3_add_scaled(node->residual, node->angular, -before / curvature);
            length2 += v3_length2(node->residual);
        }
        for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
            node->search = v3_add_scaled(node->residual, node->search, length2 / before);
    }
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
        node->turn = quat_mul(node->turn, quat_exp(quat_unrotate(node->rotation, node->step)));
    vrrigi_ik_tree_place(tree);
}
