// Moves a puppet: by a handle, or to bring the ends of its chains to their places.
#pragma once

#include <vrrig/twist.h>

#include "pose/puppet.h"

typedef struct vrrigi_mover {
    const vrrigi_puppet *puppet;
    vrrig_ik *ik;
    vrrig_twister *twister;
    bool is_limited;
    vrrigi_frame *anchors; // one a chain: where its end belongs, if it is held
    uint8_t *held;
} vrrigi_mover;

// `owner` is the handle that the mover lies in. Without `desc`, which gives the limits, joints turn freely.
VRRIGI_CHECKED vrrig_result vrrigi_mover_init(vrrigi_job *job, vrrigi_handle *owner, vrrigi_mover *mover,
                                              const vrrigi_puppet *puppet, const vrrig_poser_desc *desc);

// Makes `pose` from `start` by moving one handle. `pinned` has an entry a chain, and `rotation` may be NULL.
void vrrigi_mover_drag(vrrigi_mover *mover, const vrrig_transform *start, const uint8_t *pinned,
                       const vrrigi_grip *grip, v3 position, const quat *rotation, vrrig_transform *pose);

// Brings each held end to its anchor, and first the root within reach of them.
void vrrigi_mover_settle(vrrigi_mover *mover, vrrig_transform *pose);

void vrrigi_mover_drive_twist(vrrigi_mover *mover, vrrig_transform *pose);
