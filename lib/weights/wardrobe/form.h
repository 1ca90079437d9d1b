// Any upright humanoid rig as the same sixteen bones, which is how the wardrobe's network knows a body.
#pragma once

#include "weights/influence/bones.h"

// The limbs' are the left ones, and the right ones follow them.
typedef enum vrrigi_region {
    VRRIGI_PELVIS,
    VRRIGI_CHEST,
    VRRIGI_NECK,
    VRRIGI_HEAD,
    VRRIGI_UPPER_ARM,
    VRRIGI_FOREARM,
    VRRIGI_HAND,
    VRRIGI_THIGH,
    VRRIGI_SHIN,
    VRRIGI_FOOT,
    VRRIGI_LIMB_REGIONS = 6,
    VRRIGI_REGION_COUNT = VRRIGI_UPPER_ARM + 2 * VRRIGI_LIMB_REGIONS
} vrrigi_region;

typedef struct vrrigi_dress_form {
    v3 origin; // between the hip joints, in the surface's space
    quat turn; // from +Y up and facing +Z
    float size;
    int32_t joints[VRRIG_BONE_COUNT];
    vrrigi_segment bones[VRRIGI_REGION_COUNT]; // in the form's own space
} vrrigi_dress_form;

// False if the bones are not those of an upright humanoid.
bool vrrigi_form_find(const vrrigi_bones *bones, vrrigi_dress_form *out);

// A humanoid bone's joint, or that of the nearest bone above it that the rig has.
int32_t vrrigi_form_joint(const vrrigi_dress_form *form, vrrig_bone bone);

// VRRIGI_REGION_COUNT for a joint that hangs from no humanoid bone.
uint32_t vrrigi_region_of(const vrrigi_bone_shape *shape);

// The joint of a region whose bone is nearest to a point; VRRIG_NONE if none there takes weight.
int32_t vrrigi_nearest_in_region(const vrrigi_bones *bones, uint32_t region, v3 point);

static inline uint32_t vrrigi_region_twin(uint32_t region)
{
    return region < VRRIGI_UPPER_ARM || region >= VRRIGI_REGION_COUNT ? region
           : region <= VRRIGI_FOOT                                    ? region + VRRIGI_LIMB_REGIONS
                                                                      : region - VRRIGI_LIMB_REGIONS;
}

// The form's space has its axes, its origin, and its size for a unit.
static inline v3 vrrigi_form_point(const vrrigi_dress_form *form, v3 point)
{
    return v3_scale(quat_unrotate(form->turn, v3_sub(point, form->origin)), 1 / form->size);
}
