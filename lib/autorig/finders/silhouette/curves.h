// A curve skeleton: a tree of closely spaced nodes, each with the ellipse that the shape has round it.
#pragma once

#include "core/job.h"
#include "core/math.h"

// Cells from one node to the next.
#define CURVE_SPACING 2.0f

typedef struct vrrigi_curve_node {
    v3 position;
    v3 view;         // the direction from which it was seen
    float width;     // half the cross-section across that view
    float thickness; // and along it
    float trust;     // from 0 to 1
    int32_t parent;
    uint32_t child_count;
    bool is_base; // a limb begins here, and what leads to it is only a link from the body's axis
    bool is_cut;  // a loop was cut here, so this end is no tip
    bool removed;
} vrrigi_curve_node;

// Once sorted, nodes are in depth-first order: a node's first child follows it, so a branch is a range of nodes.
typedef struct vrrigi_curves {
    vrrigi_curve_node *nodes;
    uint32_t count;
} vrrigi_curves;

// Appends a node. The array may move.
VRRIGI_CHECKED vrrig_result vrrigi_curves_add(vrrigi_job *job, vrrigi_curves *curves, vrrigi_curve_node node);

// Drops the removed nodes, whose children pass to their parents, sorts the rest and counts their children.
VRRIGI_CHECKED vrrig_result vrrigi_curves_sort(vrrigi_job *job, vrrigi_curves *curves);

// These two leave the curves sorted. Resampling moves no fork, end or base.
VRRIGI_CHECKED vrrig_result vrrigi_curves_set_root(vrrigi_job *job, vrrigi_curves *curves, uint32_t root);
VRRIGI_CHECKED vrrig_result vrrigi_curves_resample(vrrigi_job *job, vrrigi_curves *curves);

// The last node of the branch that holds a node: a fork or an end. The next branch starts after it, the first at 1.
static inline uint32_t curves_branch_end(const vrrigi_curves *curves, uint32_t node)
{
    while (curves->nodes[node].child_count == 1)
        node++;
    return node;
}

// From a node's parent to the node.
static inline v3 curves_step(const vrrigi_curves *curves, uint32_t node)
{
    const int32_t parent = curves->nodes[node].parent;
    return parent == VRRIG_NONE ? V3_ZERO : v3_sub(curves->nodes[node].position, curves->nodes[parent].position);
}

static inline float node_radius(const vrrigi_curve_node *node)
{
    return sqrtf(node->width * node->thickness);
}

// The square of a point's distance from a node, where the node's ellipsoid is at 1. A thin one is fattened, since a
// wing or a fin is never quite flat.
static inline float node_distance2(const vrrigi_curve_node *node, v3 point)
{
    const v3 offset = v3_sub(point, node->position);
    const float along2 = f_square(v3_dot(offset, node->view));
    return (v3_length2(offset) - along2) / f_square(node->width) +
           along2 / f_square(f_max(node->thickness, 0.3f * node->width));
}
