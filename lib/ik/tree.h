// The joints that one solve may turn, as rigid bodies that hang from one another.
#pragma once

#include "ik/frame.h"
#include "ik/limit.h"

typedef struct vrrigi_ik_node {
    // Fixed during a solve.
    quat mount;           // its rest rotation, in its parent's axes
    quat target_rotation; // in model space, like the next
    v3 target_position;
    v3 arm;                    // its pivot, in its parent's axes and the lengths of model space
    const vrrigi_limit *limit; // NULL for a free joint
    int32_t joint;
    int32_t parent;                  // an earlier node, or VRRIG_NONE for model space
    int32_t first_child, next_child; // lists the nodes that pull on it: those that share a goal's chain with it
    bool pulls;                      // whether it is on its parent's list
    bool has_position, has_rotation; // which targets count
    float scale;                     // in model space
    float length;                    // of its goal's chain

    quat turn;     // from rest; the state, from which the next two follow
    quat rotation; // in model space
    v3 position;
    quat best_turn; // of the best pose so far
    quat kept_turn; // of a pose to fall back on
    v3 wanted;      // where FABRIK's backward pass puts its pivot

    // Least squares: the axes that it is free to turn about, and its share of the conjugate gradients' vectors.
    v3 freedom[3];
    v3 step, residual, search;
    v3 linear, angular; // motion on the way down the tree, and then force and torque on the way up
} vrrigi_ik_node;

typedef struct vrrigi_ik_tree {
    vrrigi_ik_node *nodes, *end; // parents first
} vrrigi_ik_tree;

// Whether turning the node can bring any target nearer. The end of a chain, with only a position to reach, cannot.
static inline bool vrrigi_ik_node_turns(const vrrigi_ik_node *node)
{
    return node->has_rotation || node->first_child != VRRIG_NONE;
}

// Puts the node's pivot where its parent holds it, and gives the rotation that it would have at rest there.
quat vrrigi_ik_node_hang(const vrrigi_ik_tree *tree, vrrigi_ik_node *node);

// Sets the node's turn, as far as its limit allows. `unturned` is what vrrigi_ik_node_hang gave.
void vrrigi_ik_node_set(vrrigi_ik_node *node, quat unturned, quat turn);

// Forward kinematics, within the limits.
void vrrigi_ik_tree_place(const vrrigi_ik_tree *tree);

// The root of the summed squares of all misses: positions as shares of their chains' lengths, rotations in radians.
float vrrigi_ik_tree_miss(const vrrigi_ik_tree *tree);

// One backward and one forward pass.
void vrrigi_fabrik_iterate(const vrrigi_ik_tree *tree);

// One step of damped least squares, which slides along the limits where FABRIK sticks.
void vrrigi_least_squares_iterate(const vrrigi_ik_tree *tree);

typedef enum vrrigi_ik_search {
    VRRIGI_IK_ANYWHERE,    // may restart from other poses
    VRRIGI_IK_NEARBY,      // stays with the present one
    VRRIGI_IK_OUT_OF_REACH // the same, where some of the miss will never go
} vrrigi_ik_search;

// Iterates until the miss is within `tolerance`, and leaves the tree in the best pose found.
void vrrigi_ik_tree_solve(const vrrigi_ik_tree *tree, uint32_t iterations, float tolerance, vrrigi_ik_search kind);
