// The avatar's own body as something that its hands and elbows stay out of.
#pragma once

#include <vrrig/solver.h>

#include "track/wearer.h"

typedef struct vrrigi_bolster {
    vrrig_bone bone;
    v3 start, end; // from the bone's joint in the T-pose, in the model's units
    float radius;
    v3 placed[2]; // in solver space, like the next
    float girth;
} vrrigi_bolster;

// The capsules of the trunk, the head and the thighs. Starts as zeros.
typedef struct vrrigi_contact {
    uint32_t count;
    vrrigi_bolster bolsters[VRRIG_MAX_SOLVER_CAPSULES];
} vrrigi_contact;

// Changes nothing unless it succeeds.
VRRIGI_CHECKED vrrig_result vrrigi_contact_set(vrrigi_contact *contact, const vrrig_skeleton *skeleton,
                                               const vrrigi_t_pose *avatar, const vrrig_capsule *capsules,
                                               uint32_t count, vrrig_error *error);

// `pose` has the trunk and the legs. `scale` is from the model's units to solver space.
void vrrigi_contact_place(vrrigi_contact *contact, const vrrigi_body_pose *pose, float scale);

// The shortest way out of the body for a ball, or zero.
v3 vrrigi_contact_way_out(const vrrigi_contact *contact, v3 centre, float radius);
