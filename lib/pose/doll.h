// A humanoid's pose in canonical terms, and the moves that its joints allow.
#pragma once

#include "humanoid/t_pose.h"

typedef struct vrrigi_doll {
    const vrrigi_t_pose *t;
    const vrrig_skeleton *skeleton;
    bool is_limited;
    vrrigi_body_pose body;
} vrrigi_doll;

void vrrigi_doll_read(vrrigi_doll *doll, const vrrig_transform *pose);

// Touches only the joints that have moved on their parents.
void vrrigi_doll_write(const vrrigi_doll *doll, vrrig_transform *pose);

// Turns the whole body about the hips, and shifts it.
void vrrigi_doll_carry(vrrigi_doll *doll, quat turn, v3 shift);

// Brings a limb's end to a place. `rotation` is the one that the end is to have, or NULL to let it turn with the limb.
void vrrigi_doll_reach(vrrigi_doll *doll, int limb, v3 target, const quat *rotation);

// Swings an elbow or a knee about the line to the limb's end, until `from`, a point fixed to it, faces `to`.
void vrrigi_doll_swivel(vrrigi_doll *doll, int limb, v3 from, v3 to);

// Points `from`, which is fixed to a bone, at `to`, and rolls it about that line by the share of `turn` that is a roll.
// The chest shares the work with the spine, and the head with the neck.
void vrrigi_doll_aim(vrrigi_doll *doll, vrrig_bone bone, v3 from, v3 to, quat turn);
