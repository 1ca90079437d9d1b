// Where a joint is: a rigid transform with one uniform scale, which is all that a bone may inherit.
#pragma once

#include "skeleton/skeleton.h"

typedef struct vrrigi_frame {
    quat rotation;
    v3 position;
    float scale;
} vrrigi_frame;

#define FRAME_IDENTITY ((vrrigi_frame){QUAT_IDENTITY, V3_ZERO, 1})

static inline vrrigi_frame frame_load(const vrrig_transform *t)
{
    return (vrrigi_frame){quat_load(t->rotation), v3_load(t->position), (t->scale[0] + t->scale[1] + t->scale[2]) / 3};
}

static inline v3 frame_point(vrrigi_frame frame, v3 point)
{
    return v3_add_scaled(frame.position, quat_rotate(frame.rotation, point), frame.scale);
}

// The inverse of frame_point.
static inline v3 frame_local_point(vrrigi_frame frame, v3 point)
{
    return v3_scale(quat_unrotate(frame.rotation, v3_sub(point, frame.position)), 1 / frame.scale);
}

static inline vrrigi_frame frame_mul(vrrigi_frame parent, vrrigi_frame child)
{
    return (vrrigi_frame){quat_mul(parent.rotation, child.rotation), frame_point(parent, child.position),
                          parent.scale * child.scale};
}

// A joint's frame in the space of one of its ancestors. VRRIG_NONE stands for model space, as either argument.
vrrigi_frame vrrigi_frame_of(const vrrig_skeleton *skeleton, const vrrig_transform *pose, int32_t joint,
                             int32_t ancestor);

enum {
    VRRIGI_MAY_MIRROR = 1,
    VRRIGI_MAY_SHEAR = 2
};

// Refuses, by name, a faulty transform from `joint` upwards, and an ancestor that mirrors or shears it unless `allowed`
// has that bit.
VRRIGI_CHECKED vrrig_result vrrigi_frame_check(const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                                               int32_t joint, uint32_t allowed, vrrig_error *error);
