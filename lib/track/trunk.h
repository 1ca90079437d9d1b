// Hangs spine and collarbones from the head, and bends them as little as will meet the other goals.
#pragma once

#include "track/goals.h"

// Hips, spine, chest, upper chest and neck.
#define VRRIGI_TRUNK_SEGMENTS 5

// How an avatar's trunk is built. Segment i is the part of `bones[i]` from its joint, or the pelvis, to the next.
typedef struct vrrigi_trunk {
    int count;
    int top;                                     // the segment that carries the arms
    int chest;                                   // the one that a chest tracker is strapped to
    vrrig_bone bones[VRRIGI_TRUNK_SEGMENTS + 1]; // ends with the head
    float heights[VRRIGI_TRUNK_SEGMENTS];        // of each segment's middle: 0 at the pelvis, 1 at the shoulders
    bool has_clavicle[2];
} vrrigi_trunk;

void vrrigi_trunk_init(vrrigi_trunk *trunk, const vrrigi_t_pose *avatar);

// Sets the rotations of the trunk, head and collarbones, and the position of the hips. Unless it `corrects` them, they
// are the estimate's.
void vrrigi_trunk_solve(const vrrigi_trunk *trunk, const vrrigi_body *avatar, const vrrigi_goals *goals,
                        const vrrig_solver_desc *desc, bool corrects, vrrigi_body_pose *pose);
