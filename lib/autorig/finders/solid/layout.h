// A skeleton as it is being found, in the surface's space, and what it becomes.
#pragma once

#include "autorig/finders/finder.h"
#include "autorig/finders/solid/shape.h"
#include "skeleton/skeleton.h"

#define VRRIGI_MAX_LAYOUT_JOINTS 256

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
    bool has_pedestal;
    quat turn; // from +Y up and facing +Z
    v3 middle; // of a humanoid: a point on the plane between left and right
    float penalties[VRRIG_PENALTY_COUNT];
    float confidence, weakest; // the product of all the evidence, and the least of it
    const char *doubt;         // what that least was about, to follow "the shape is not a humanoid: "
    vrrigi_remarks remarks;
    int32_t *piece_joints; // NULL, or for each of the surface's pieces the joint that carries it whole, if any
} vrrigi_layout;

// The joint of that name, or VRRIG_NONE.
int32_t vrrigi_layout_find(const vrrigi_layout *layout, const char *name);

// Takes in one piece of evidence, from 0 (against) to 1.
void vrrigi_layout_weigh(vrrigi_layout *layout, float evidence, const char *doubt);

// Caps the joints' confidences, doubts those that lie outside the solid, and puts hinted ones on their hints.
void vrrigi_layout_close(vrrigi_layout *layout, const vrrigi_shape *shape, const vrrig_rig_desc *desc, float cap);

// Weighs how well the bones and the solid account for each other, and closes the layout. Fails as unsuitable, naming
// `what` was looked for, if little confidence is left and the user does not insist.
VRRIGI_CHECKED vrrig_result vrrigi_layout_judge(vrrigi_layout *layout, const vrrigi_shape *shape,
                                                const vrrig_rig_desc *desc, const char *what, vrrig_error *error);

// Gives the findings the layout's verdict and axes.
void vrrigi_layout_report(const vrrigi_layout *layout, vrrigi_findings *found);

// Lays a skeleton out in a solid, and judges it.
typedef vrrig_result vrrigi_layout_fn(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                      vrrigi_layout **out);

// Makes a finder of such a function. Every joint of the skeleton has the character's own axes.
VRRIGI_CHECKED vrrig_result vrrigi_find_by_layout(vrrigi_job *job, vrrigi_layout_fn *lay_out,
                                                  const vrrigi_surface *surface, const vrrig_rig_desc *desc,
                                                  vrrigi_findings *found);
