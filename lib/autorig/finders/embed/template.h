// A skeleton to embed, and its reduction to the key joints that the search places.
#pragma once

#include "autorig/finders/solid/layout.h"

#define VRRIGI_MAX_TEMPLATE_JOINTS VRRIGI_MAX_LAYOUT_JOINTS
#define VRRIGI_MAX_KEYS 32

enum {
    VRRIGI_JOINT_FAT = 1,   // lies in a thick part
    VRRIGI_JOINT_FOOT = 2,  // lies near the floor
    VRRIGI_JOINT_END = 4,   // takes no weight, and lies on the skin
    VRRIGI_JOINT_PINNED = 8 // the user has placed it
};

typedef struct vrrigi_template_joint {
    const char *name;
    int32_t parent; // an earlier joint; only the first has none
    v3 position;    // +Y up, facing +Z, symmetric about x = 0
    uint32_t flags;
    int32_t mirror; // its twin across the body, or VRRIG_NONE
    v3 pin;         // in the shape's space
} vrrigi_template_joint;

// A root, fork, tip or pinned joint, with the unbranched chain of bones that leads to it.
typedef struct vrrigi_key {
    uint32_t joint;
    int32_t parent, mirror; // earlier keys, or VRRIG_NONE
    bool tip;
    uint32_t first, bone_count; // its part of the template's `chain_joints` and `fractions`
    float length;
} vrrigi_key;

typedef struct vrrigi_template {
    uint32_t joint_count, key_count;
    bool lifelike; // it is laid out in its box much as the character is in its own
    v3 low, high;  // that box, which grows to hold the joints; it may start with more
    vrrigi_template_joint joints[VRRIGI_MAX_TEMPLATE_JOINTS];
    vrrigi_key keys[VRRIGI_MAX_KEYS];
    uint32_t chain_joints[VRRIGI_MAX_TEMPLATE_JOINTS]; // the far end of each bone
    float fractions[VRRIGI_MAX_TEMPLATE_JOINTS];       // how far along its chain that is
} vrrigi_template;

// Appends a joint and returns its index. The template must have room.
int32_t vrrigi_template_add(vrrigi_template *model, const char *name, int32_t parent, v3 position, uint32_t flags);

// The joint of that name, or VRRIG_NONE.
int32_t vrrigi_template_find(const vrrigi_template *model, const char *name);

// Once the joints are added and pinned: scales them to suit a shape 1 long, pairs the twins and finds the keys.
VRRIGI_CHECKED vrrig_result vrrigi_template_finish(vrrigi_template *model, vrrig_error *error);

// The bone that ends at a joint other than the root.
static inline v3 vrrigi_template_bone(const vrrigi_template *model, uint32_t joint)
{
    return v3_sub(model->joints[joint].position, model->joints[model->joints[joint].parent].position);
}
