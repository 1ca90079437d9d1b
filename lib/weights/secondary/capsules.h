// Capsules that stand for a humanoid's body, where things collide with it.
#pragma once

#include "weights/secondary/outfit.h"

// In the order of VRRIG_BODY_CAPSULE_COUNT. A limb's left one is named, and its right one follows.
enum {
    VRRIGI_CAPSULE_HEAD,
    VRRIGI_CAPSULE_CHEST,
    VRRIGI_CAPSULE_BELLY,
    VRRIGI_CAPSULE_HIPS,
    VRRIGI_CAPSULE_UPPER_ARM,
    VRRIGI_CAPSULE_FOREARM = VRRIGI_CAPSULE_UPPER_ARM + 2,
    VRRIGI_CAPSULE_THIGH = VRRIGI_CAPSULE_FOREARM + 2,
    VRRIGI_CAPSULE_SHIN = VRRIGI_CAPSULE_THIGH + 2
};

// In the form's space.
typedef struct vrrigi_capsule {
    int32_t joint;
    vrrigi_segment axis;
    float radius;
} vrrigi_capsule;

void vrrigi_capsules_fit(const vrrigi_outfit *outfit, const vrrigi_dots *dots,
                         vrrigi_capsule out[VRRIG_BODY_CAPSULE_COUNT]);

// In its joint's space.
vrrig_capsule vrrigi_capsule_on_joint(const vrrigi_outfit *outfit, const vrrigi_capsule *capsule);
