// A humanoid's pose in canonical terms, and the moves that its joints allow.
#pragma once

#include "humanoid/t_pose.h"

typedef struct vrrigi_figure {
    const vrrigi_t_pose *t;
    const vrrig_skeleton *skeleton;
    bool is_limited;
    vrrigi_body_pose body;
} vrrigi_figure;

void vrrigi_figure_read(vrrigi_figure *figure, const vrrig_transform *pose);

// Touches only the joints that have moved on their parents.
void vrrigi_figure_write(const vrrigi_figure *figure, vrrig_transform *pose);

// Turns the whole body about the hips, and shifts it.
void vrrigi_figure_carry(vrrigi_figure *figure, quat turn, v3 shift);

// Brings a limb's end to a place. `rotation` is the one that the end is to have, or NULL to let it turn with the limb.
void vrrigi_figure_reach(vrrigi_figure *figure, int limb, v3 target, const quat *rotation);

// Swings an elbow or a knee about the line to the limb's end, until `from`, a point fixed to it, faces `to`.
void vrrigi_figure_swivel(vrrigi_figure *figure, int limb, v3 from, v3 to);

// Points `from`, which is fixed to a bone, at `to`, and rolls it about that line by the share of `turn` that is a roll.
// The chest shares the work with the spine, and the head with the neck.
void vrrigi_figure_aim(vrrigi_figure *figure, vrrig_bone bone, v3 from, v3 to, quat turn);
