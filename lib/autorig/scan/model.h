// The morphable model: a rigged mean shape, one unit tall, and the modes in which it varies.
#pragma once

#include <vrrig/body.h>

#include "autorig/scan/anatomy.h"
#include "geometry/surface.h"

#define VRRIGI_MODE_LANES 8
#define VRRIGI_MAX_MODES (VRRIG_MAX_BODY_COMPONENTS + VRRIGI_REGION_MODES)

// A "point" is one of the mesh's vertices or, after those, one of the skeleton's joints.
struct vrrig_body {
    vrrigi_handle handle;
    vrrig_mesh *mesh; // welded, and wound outwards
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    uint8_t *bones; // that each joint moves with
    uint32_t point_count;
    uint32_t component_count; // the first modes; the regions' follow
    uint32_t mode_count;      // a multiple of VRRIGI_MODE_LANES; the last few may be zero
    float *modes;             // by point, then axis, then mode: the move for one standard deviation
    float *slopes;            // by mode, then measure: the change of its logarithm for the same
};

// A model without modes or slopes yet, which the job holds. Refuses a rig that is no humanoid.
VRRIGI_CHECKED vrrig_result vrrigi_body_allocate(vrrigi_job *job, vrrig_mesh *mesh, vrrig_skeleton *skeleton,
                                                 vrrig_weights *weights, uint32_t component_count, vrrig_body **out);

// Whether all its numbers are of a size that a body one unit tall can have, so that no sum of them overflows.
bool vrrigi_body_is_tame(const vrrig_body *body);

static inline uint32_t body_mode_count(uint32_t component_count)
{
    return (component_count + VRRIGI_REGION_MODES + VRRIGI_MODE_LANES - 1) / VRRIGI_MODE_LANES * VRRIGI_MODE_LANES;
}

static inline float *body_modes(const vrrig_body *body, uint32_t point, int axis)
{
    return body->modes + ((size_t)3 * point + (size_t)axis) * body->mode_count;
}

static inline bool body_has(const vrrig_body *body, vrrig_bone bone)
{
    return body->skeleton->humanoid[bone] != VRRIG_NONE;
}

static inline uint32_t body_bone_point(const vrrig_body *body, vrrig_bone bone)
{
    return body->mesh->vertex_count + (uint32_t)body->skeleton->humanoid[bone];
}

// Where a point lies in the model's pose, given an amount of each mode.
v3 vrrigi_body_point(const vrrig_body *body, const float *shape, uint32_t point);

// The mean shape as a surface in the model's own space, with positions that may be changed. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_body_surface(vrrigi_job *job, const vrrig_body *body, vrrigi_surface *out);
