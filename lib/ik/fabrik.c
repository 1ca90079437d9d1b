// FABRIK: Aristidou and Lasenby 2011, with the joint limits of Aristidou, Chrysanthou and Lasenby 2016.
//
// The papers move points and find rotations afterwards. Here each joint is a rigid body that keeps its rotation through
// both passes, so a branch keeps its shape, and a hinge can roll the bone above it into the plane that it needs.
#include "ik/tree.h"

// Turns a body about its pivot to point its children at where they are wanted. For one child that is exact.
static quat aim_at_children(const vrrigi_ik_tree *tree, const vrrigi_ik_node *node, quat rotation)
{
    const vrrigi_ik_node *nodes = tree->nodes;
    if (node->first_child == VRRIG_NONE)
        return rotation;
    v3 torque = V3_ZERO;
    for (int32_t c = node->first_child; c != VRRIG_NONE; c = nodes[c].next_child)
        torque = v3_add(torque, v3_cross(quat_rotate(rotation, nodes[c].arm), v3_sub(nodes[c].wanted, node->position)));

    // With no torque the body points either at its children or right away from them.
    const v3 axis = v3_unit_or(torque, v3_perpendicular(quat_rotate(rotation, nodes[node->first_child].arm)));
    float agreement = 0;
    for (int32_t c = node->first_child; c != VRRIG_NONE; c = nodes[c].next_child)
        agreement +=
            v3_dot(v3_reject(quat_rotate(rotation, nodes[c].arm), axis), v3_sub(nodes[c].wanted, node->position));
    return quat_unit(quat_mul(quat_about(axis, atan2f(v3_length(torque), agreement)), rotation));
}

// Going backwards it is the parent that gives way to a limit.
static quat yield_to_children(const vrrigi_ik_tree *tree, const vrrigi_ik_node *node, quat rotation)
{
    quat mean = rotation;
    float count = 0;
    for (int32_t c = node->first_child; c != VRRIG_NONE; c = tree->nodes[c].next_child) {
        const vrrigi_ik_node *child = &tree->nodes[c];
        quat yielded = rotation;
        if (child->limit && vrrigi_ik_node_turns(child)) {
            const quat turn = quat_mul(quat_inverse(quat_mul(rotation, child->mount)), child->rotation);
            const quat allowed = quat_mul(child->mount, vrrigi_limit_clamp(child->limit, turn));
            yielded = quat_mul(child->rotation, quat_inverse(allowed));
        }
        mean = quat_nlerp(mean, yielded, 1 / ++count);
    }
    return mean;
}

// From the targets to the roots: each body is carried to where its children, and its own target, want it.
static void reach_backward(const vrrigi_ik_tree *tree, vrrigi_ik_node *node)
{
    node->rotation = node->has_rotation ? node->target_rotation
                                        : yield_to_children(tree, node, aim_at_children(tree, node, node->rotation));
    if (node->has_position) {
        node->wanted = node->target_position;
        return;
    }
    float count = 0;
    node->wanted = node->position;
    for (int32_t c = node->first_child; c != VRRIG_NONE; c = tree->nodes[c].next_child) {
        const v3 pivot = v3_sub(tree->nodes[c].wanted, quat_rotate(node->rotation, tree->nodes[c].arm));
        node->wanted = v3_lerp(node->wanted, pivot, 1 / ++count);
    }
}

// From the roots to the targets: each body goes back on its parent, and aims at what the backward pass left.
static void reach_forward(const vrrigi_ik_tree *tree, vrrigi_ik_node *node)
{
    const quat unturned = vrrigi_ik_node_hang(tree, node);
    const quat aimed = node->has_rotation ? node->rotation : aim_at_children(tree, node, node->rotation);
    vrrigi_ik_node_set(node, unturned,
                       vrrigi_ik_node_turns(node) ? quat_mul(quat_inverse(unturned), aimed) : node->turn);
}

void vrrigi_fabrik_iterate(const vrrigi_ik_tree *tree)
{
    for (vrrigi_ik_node *next = tree->end; next > tree->nodes; next--)
        reach_backward(tree, next - 1);
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
        reach_forward(tree, node);
}
