// The mannequin's joints: where they are on the reference body, and where a shape takes them.
//
// The reference body is a man in a T-pose, 175 cm tall and measured in centimetres. Only its middle and its left side
// are described.
#pragma once

#include <vrrig/mannequin.h>

#include "skeleton/humanoid.h"

#define VRRIGI_HALF_BONES VRRIG_BONE_RIGHT_EYE // the bones of the middle and of the left side
#define VRRIGI_MAX_ARM_ANGLE 1.4f

typedef struct vrrigi_physique {
    vrrig_mannequin_desc shape;
    float unit;                      // metres for a reference centimetre, before any part is stretched
    v3 scales[VRRIGI_HALF_BONES];    // from reference centimetres to metres, along the T-pose's axes
    quat turns[VRRIGI_HALF_BONES];   // from the T-pose to the rest pose, in model space
    v3 positions[VRRIGI_HALF_BONES]; // at rest
} vrrigi_physique;

// Reads and checks a caller's options, which may be NULL.
VRRIGI_CHECKED vrrig_result vrrigi_physique_init(vrrigi_physique *physique, const vrrig_mannequin_desc *given,
                                                 vrrig_error *error);

// Where a bone of the reference body starts, and where one without a child ends.
v3 vrrigi_physique_joint(vrrig_bone bone);
v3 vrrigi_physique_tip(vrrig_bone bone);

// Where a point of the reference body goes if it follows that bone.
v3 vrrigi_physique_carry(const vrrigi_physique *physique, vrrig_bone bone, v3 point);

// The job holds the new skeleton.
VRRIGI_CHECKED vrrig_result vrrigi_physique_skeleton(vrrigi_job *job, const vrrigi_physique *physique,
                                                     vrrig_skeleton **out);
