// A form is one of a sketch's shapes, in one pose.
#pragma once

#include "sketch/weigh.h"

// Never changes once made, so the steps of a history share it.
typedef struct vrrigi_form {
    vrrigi_handle handle;
    const vrrig_mesh *mesh, *posed_mesh;
    const vrrig_skeleton *skeleton;
    const vrrig_weights *weights;
    const vrrig_weights *bone_weights; // for the next edit to start from
    const struct vrrigi_form *at_rest; // the form that this is a pose of, or itself
    uint32_t *twins;                   // of the mesh's edges
    vrrig_transform *pose;
    vrrigi_armature armature; // as posed
} vrrigi_form;

// Weighs a draft and makes a shape of it, at rest. The job holds the shape, as it does that of the next call.
VRRIGI_CHECKED vrrig_result vrrigi_form_create(vrrigi_job *job, const vrrigi_weighing *draft, vrrigi_form **out);

VRRIGI_CHECKED vrrig_result vrrigi_form_pose(vrrigi_job *job, const vrrigi_form *shape, const vrrig_transform *pose,
                                             uint32_t joint_count, vrrigi_form **out);

// A draft of a shape as posed.
VRRIGI_CHECKED vrrig_result vrrigi_form_to_draft(vrrigi_job *job, const vrrigi_form *shape, vrrigi_weighing *out);

// Refuses a box that is too large, too small, or too far out for its size, for floats to hold a surface in it.
VRRIGI_CHECKED vrrig_result vrrigi_extent_check(const char *what, v3 low, v3 high, vrrig_error *error);
