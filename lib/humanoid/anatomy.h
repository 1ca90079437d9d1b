// The terms that the solver's passes share.
//
// They work in solver space: +Y is up, and the player is scaled and lifted so that, standing, the head joint is at
// VRRIGI_HEAD_HEIGHT and the ankles at VRRIGI_ANKLE_HEIGHT. A constant in "metres" therefore suits a player of any
// size. Rotations are canonical (t_pose.h), so every elbow and knee bends about its limb's `hinge`.
#pragma once

#include <vrrig/recording.h>

#include "humanoid/t_pose.h"

#define VRRIGI_HEAD_HEIGHT 1.5f
#define VRRIGI_ANKLE_HEIGHT 0.07f

// With the arms out and the palms down, the elbows of the motion capture bend forwards and this much upwards: the
// arms are rolled about X.
#define VRRIGI_ARM_ROLL RADIANS(-28)

// A role's bone and the point that stands for it: the bone's joint, except that the hips have the point between the
// hip sockets and the chest the point between the shoulders. Rigs put those two joints anywhere.
typedef struct vrrigi_place {
    quat rotation;
    v3 position;
} vrrigi_place;

// What the trackers say of the player's body.
typedef struct vrrigi_sensed {
    vrrigi_place at[VRRIG_ROLE_COUNT];
    uint32_t flags[VRRIG_ROLE_COUNT]; // VRRIG_TRACKED_ bits
} vrrigi_sensed;

enum {
    VRRIGI_LEFT_ARM,
    VRRIGI_RIGHT_ARM,
    VRRIGI_LEFT_LEG,
    VRRIGI_RIGHT_LEG,
    VRRIGI_LIMB_COUNT
};

// A whole pose of the player. Its parts need not fit together.
typedef struct vrrigi_estimate {
    vrrigi_place at[VRRIG_ROLE_COUNT];
    quat spine, neck;
} vrrigi_estimate;

// A T-pose in solver space, with the eyes over the origin.
typedef struct vrrigi_body {
    v3 bone[VRRIG_BONE_COUNT];
    v3 point[VRRIG_ROLE_COUNT];
    v3 eyes;
    float upper[VRRIGI_LIMB_COUNT], lower[VRRIGI_LIMB_COUNT]; // bone lengths
} vrrigi_body;

typedef struct vrrigi_limb_parts {
    vrrig_role upper, lower, end;
    vrrig_bone bone; // the upper one; the lower and the end follow it
    v3 along, hinge; // in the T-pose
} vrrigi_limb_parts;

extern const vrrigi_limb_parts vrrigi_limbs[VRRIGI_LIMB_COUNT];

// Derives the points and the lengths from the bones.
void vrrigi_body_measure(vrrigi_body *body);

// The rotation of a limb's bone that points along `direction`, with its hinge as near to `hinge` as that allows.
quat vrrigi_limb_rotation(int limb, v3 direction, v3 hinge);

// The way that a relaxed elbow points, for a unit `reach` from shoulder to wrist; both in the chest's axes. It is
// carried from a hand held in front to wherever the hand is, which leaves one singularity, behind the other shoulder:
// `certainty` falls from 1 to 0 there.
v3 vrrigi_relaxed_elbow(int side, v3 reach, float *certainty);

// Keeps a turn within `swing` of an axis and `twist` about it. Near half a turn neither end of a range is the nearer,
// so the limit lets go there rather than flip.
quat vrrigi_restrain(quat turn, v3 axis, float swing, float twist);

// Sets a limb's two bones from its three points and its hinge.
void vrrigi_estimate_aim_limb(vrrigi_estimate *estimate, int limb, v3 hinge);

static inline bool is_leg(int limb)
{
    return limb >= VRRIGI_LEFT_LEG;
}

static inline bool is_placed(const vrrigi_sensed *sensed, vrrig_role role)
{
    return sensed->flags[role] & VRRIG_TRACKED_POSITION;
}

static inline bool is_turned(const vrrigi_sensed *sensed, vrrig_role role)
{
    return sensed->flags[role] & VRRIG_TRACKED_ROTATION;
}

static inline vrrigi_place place_lerp(vrrigi_place a, vrrigi_place b, float share)
{
    return (vrrigi_place){quat_nlerp(a.rotation, b.rotation, share), v3_lerp(a.position, b.position, share)};
}

// Where a point of the T-pose is, if it is fixed to a role's bone.
static inline v3 place_carry(vrrigi_place place, const vrrigi_body *body, vrrig_role role, v3 point)
{
    return v3_add(place.position, quat_rotate(place.rotation, v3_sub(point, body->point[role])));
}

static inline v3 v3_level(v3 a)
{
    return v3_make(a.x, 0, a.z);
}

// The turn about +Y that faces along `direction`.
static inline float v3_yaw(v3 direction)
{
    return atan2f(direction.x, direction.z);
}
