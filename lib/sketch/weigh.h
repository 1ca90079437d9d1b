// Bone heat, solved again only where an edit has changed it.
#pragma once

#include "sketch/armature.h"
#include "sketch/shell.h"
#include "weights/influence/mix.h"

// What an old shape leaves to a new one. Weights go by bone, so that they hold wherever the root goes.
typedef struct vrrigi_legacy {
    const vrrig_weights *weights;
    uint32_t first_source;  // of its vertices
    const uint32_t *bones;  // the new bone for each old one, or 0
    const uint32_t *blocks; // for each old bone, a number that it shares with those that the pose moved as one
    uint32_t split_bone;    // a new bone that shares its old one with its parent's, or 0
} vrrigi_legacy;

// A shape in the making.
typedef struct vrrigi_weighing {
    vrrigi_shell shell;
    vrrigi_armature armature;
    uint32_t legacy_count; // with none, all weights are solved
    vrrigi_legacy legacies[2];
} vrrigi_weighing;

// Gives a mix of bones for each of the shell's vertices that is not gone. The job holds them.
VRRIGI_CHECKED vrrig_result vrrigi_weigh(vrrigi_job *job, const vrrigi_weighing *draft, vrrigi_mix **out);
