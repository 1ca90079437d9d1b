// The stages from a solid to its joints, in the order in which they run. Each leaves the curves sorted.
#pragma once

#include "autorig/finders/silhouette/parts.h"
#include "skeleton/skeleton.h"

// What the stages work on.
typedef struct vrrigi_traced_shape {
    vrrigi_job *job;
    const vrrigi_surface *surface;
    vrrigi_solid solid;
    vrrigi_curves curves;
    vrrigi_parts parts;
    float shortest_limb; // in cells
    int mirror_axis;     // square to the plane of symmetry, which halves the grid; VRRIG_NONE if there is none
} vrrigi_traced_shape;

// The chordal axis of the primary silhouette, and then those of the pieces that it left unexplained.
VRRIGI_CHECKED vrrig_result vrrigi_shape_trace(vrrigi_traced_shape *shape);

// Moves each branch to the middle of its second silhouette, and smooths it.
VRRIGI_CHECKED vrrig_result vrrigi_shape_centre(vrrigi_traced_shape *shape);

// Runs each end on to the surface.
VRRIGI_CHECKED vrrig_result vrrigi_shape_extend_tips(vrrigi_traced_shape *shape);

// Removes the branches that hardly stand out from the others.
VRRIGI_CHECKED vrrig_result vrrigi_shape_prune(vrrigi_traced_shape *shape);

// Makes one fork of those that lie within each other's girth, and roots the tree at the most central.
VRRIGI_CHECKED vrrig_result vrrigi_shape_merge_forks(vrrigi_traced_shape *shape);

// Where the solid is symmetric, replaces one side of the tree by the image of the other.
VRRIGI_CHECKED vrrig_result vrrigi_shape_symmetrise(vrrigi_traced_shape *shape);

// Finds where each limb begins, and links that point straight to its fork.
VRRIGI_CHECKED vrrig_result vrrigi_shape_seat_limbs(vrrigi_traced_shape *shape);

// A skeleton in model space, which the job holds, and a confidence for each joint.
typedef struct vrrigi_found_joints {
    vrrig_skeleton *skeleton;
    float *confidences;
} vrrigi_found_joints;

// Joints by down-sampling; the two lengths are in cells.
VRRIGI_CHECKED vrrig_result vrrigi_shape_sample_joints(const vrrigi_traced_shape *shape, float tolerance,
                                                       float longest_bone, vrrigi_found_joints *out);

// Joints by a template.
VRRIGI_CHECKED vrrig_result vrrigi_shape_fit_joints(const vrrigi_traced_shape *shape, const vrrig_skeleton *pattern,
                                                    vrrigi_found_joints *out);

static inline v3 shape_to_model(const vrrigi_traced_shape *shape, v3 point)
{
    return surface_to_model(shape->surface, solid_to_surface(&shape->solid, point));
}

// How far a point is from the plane of symmetry, towards the positive side, and its image in that plane.
static inline float shape_side(const vrrigi_traced_shape *shape, v3 point)
{
    return point.raw[shape->mirror_axis] - (float)(shape->solid.field.size[shape->mirror_axis] - 1) / 2;
}

static inline v3 shape_reflect(const vrrigi_traced_shape *shape, v3 point)
{
    point.raw[shape->mirror_axis] -= 2 * shape_side(shape, point);
    return point;
}
