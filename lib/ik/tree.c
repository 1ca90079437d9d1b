#include "ik/tree.h"

quat vrrigi_ik_node_hang(const vrrigi_ik_tree *tree, vrrigi_ik_node *node)
{
    if (node->parent == VRRIG_NONE) {
        node->position = node->arm;
        return node->mount;
    }
    const vrrigi_ik_node *parent = &tree->nodes[node->parent];
    node->position = v3_add(parent->position, quat_rotate(parent->rotation, node->arm));
    return quat_mul(parent->rotation, node->mount);
}

void vrrigi_ik_node_set(vrrigi_ik_node *node, quat unturned, quat turn)
{
    node->turn = quat_unit(node->limit ? vrrigi_limit_clamp(node->limit, turn) : turn);
    node->rotation = quat_mul(unturned, node->turn);
}

void vrrigi_ik_tree_place(const vrrigi_ik_tree *tree)
{
    for (vrrigi_ik_node *node = tree->nodes; node < tree->end; node++)
        vrrigi_ik_node_set(node, vrrigi_ik_node_hang(tree, node), node->turn);
}

float vrrigi_ik_tree_miss(const vrrigi_ik_tree *tree)
{
    float sum = 0;
    for (const vrrigi_ik_node *node = tree->nodes; node < tree->end; node++) {
        if (node->has_position)
            sum += f_square(v3_distance(node->position, node->target_position) / node->length);
        if (node->has_rotation)
            sum += f_square(quat_angle(quat_mul(quat_inverse(node->rotation), node->target_rotation)));
    }
    return sqrtf(sum);
}
