// Carrying motion from a skeleton to one that continues it on the same mesh.
#pragma once

#include "clip/clip.h"
#include "skin/weights.h"

// For each joint, the old joint that it continues, or VRRIG_NONE. `given` is checked; without it, joints are matched
// by name and then by humanoid bone. `old` may be NULL.
VRRIGI_CHECKED vrrig_result vrrigi_carry_match(vrrigi_job *job, const vrrig_skeleton *old,
                                               const vrrig_skeleton *skeleton, const int32_t *given, int32_t **out);

typedef struct vrrigi_carrier {
    const vrrig_mesh *mesh; // this and the weights may be NULL
    const vrrig_skeleton *old, *skeleton;
    const vrrig_weights *old_weights, *weights;
    const int32_t *leaders; // for each joint, the old one that it moves as, or VRRIG_NONE to follow its parent
    bool is_foreign;        // the leaders are not the joints' own earlier selves
} vrrigi_carrier;

// For skeletons that share little but the mesh, such as two rigs of one animal: gives each joint for its leader the old
// joint that moved most of its skin. Others stay as they are.
VRRIGI_CHECKED vrrig_result vrrigi_carrier_find_leaders(vrrigi_job *job, vrrigi_carrier *carrier);

// Every joint turns and scales its part of the mesh as its leader did.
VRRIGI_CHECKED vrrig_result vrrigi_carry_clip(vrrigi_job *job, const vrrigi_carrier *carrier, const vrrig_clip *clip,
                                              vrrig_clip **out);

// How far the skin lies from where it was, as a part of the mesh's size: its mean, in the worst of a few frames.
VRRIGI_CHECKED vrrig_result vrrigi_carry_measure(vrrigi_job *job, const vrrigi_carrier *carrier, const vrrig_clip *clip,
                                                 const vrrig_clip *carried, float *out);
