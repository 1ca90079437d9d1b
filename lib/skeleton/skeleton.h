#pragma once

#include <vrrig/skeleton.h>

#include "core/job.h"
#include "core/math.h"

struct vrrig_skeleton {
    vrrigi_handle handle;
    uint32_t joint_count;
    int32_t *parents;
    const char **names;
    uint8_t *deforms;
    vrrig_transform *rest;
    m4 *bind;      // each joint's matrix in model space at rest; never singular
    v3 *positions; // the translations of those matrices
    int32_t humanoid[VRRIG_BONE_COUNT];
};

// The job holds the new skeleton. `desc` is this version's, with every field set.
VRRIGI_CHECKED vrrig_result vrrigi_skeleton_create(vrrigi_job *job, const vrrig_skeleton_desc *desc,
                                                   vrrig_skeleton **out);

// Describes an existing skeleton, so that a changed copy can be made of it.
vrrig_skeleton_desc vrrigi_skeleton_describe(const vrrig_skeleton *skeleton);

// Whether `joint` is `ancestor` or hangs from it. Either may be VRRIG_NONE, which gives false.
bool vrrigi_skeleton_is_under(const vrrig_skeleton *skeleton, int32_t joint, int32_t ancestor);

// The lowest joint that both are under, or VRRIG_NONE.
int32_t vrrigi_skeleton_common_ancestor(const vrrig_skeleton *skeleton, int32_t a, int32_t b);

// Checks that a caller's pose is there and has a transform for each joint.
VRRIGI_CHECKED vrrig_result vrrigi_skeleton_check_pose(const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                                                       uint32_t joint_count, vrrig_error *error);

// What is wrong with a transform, to follow a joint's name in a message; NULL if nothing is.
const char *vrrigi_transform_fault(const vrrig_transform *transform);

// Fails because no joint has that name, and suggests the nearest one that does.
VRRIGI_CHECKED vrrig_result vrrigi_skeleton_refuse_name(const vrrig_skeleton *skeleton, const char *name,
                                                        vrrig_error *error);
