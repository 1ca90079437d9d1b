// A skeleton as it is being found, in the surface's space, and what it becomes.
#pragma once

#include "autorig/finders/embed/embed.h"
#include "skeleton/skeleton.h"

#define VRRIGI_MAX_LAYOUT_JOINTS VRRIGI_MAX_TEMPLATE_JOINTS

typedef struct vrrigi_layout_joint {
    const char *name;
    int32_t parent;
    v3 position;
    float confidence;
    bool deforms;
} vrrigi_layout_joint;

typedef struct vrrigi_layout {
    uint32_t count;
    vrrigi_layout_joint joints[VRRIGI_MAX_LAYOUT_JOINTS];
    bool sparse; // its bones need not fill the shape: a user's may have one to a wing
    quat turn;   // from +Y up and facing +Z
    vrrigi_penalties penalties;
    float confidence, weakest; // the product of all the evidence, and the least of it
    const char *doubt;         // what that least was about, to follow "the shape is not a humanoid: "
    int32_t *piece_joints;     // NULL, or for each of the surface's pieces the joint that carries it whole, if any
} vrrigi_layout;

// Starts a layout with what an embedding tells.
VRRIGI_CHECKED vrrig_result vrrigi_layout_create(vrrigi_job *job, const vrrigi_match *match, vrrigi_layout **out);

// The joint of that name, or VRRIG_NONE.
int32_t vrrigi_layout_find(const vrrigi_layout *layout, const char *name);

// Takes in one piece of evidence, from 0 (against) to 1.
void vrrigi_layout_weigh(vrrigi_layout *layout, float evidence, const char *doubt);

// Weighs how well the bones and the solid account for each other, and doubts the joints that lie outside it. Fails
// as unsuitable, naming `what` was looked for, if little confidence is left and the user does not insist.
VRRIGI_CHECKED vrrig_result vrrigi_layout_judge(vrrigi_layout *layout, const vrrigi_shape *shape,
                                                const vrrig_rig_desc *desc, const char *what, vrrig_error *error);

// The skeleton in model space, every joint with the character's own axes. The job holds it.
VRRIGI_CHECKED vrrig_result vrrigi_layout_skeleton(vrrigi_job *job, const vrrigi_layout *layout,
                                                   const vrrigi_surface *surface, vrrig_skeleton **out);
