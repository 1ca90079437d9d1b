// The canonical T-pose, through which every humanoid rig looks alike.
//
// In it the body stands on y = 0 and faces +Z. Arms and fingers lie exactly along X, palms down, with the thumbs level
// and halfway to +Z; legs hang exactly along -Y. Trunk, clavicles, head and feet keep the shape that the rig gives
// them. A bone's canonical rotation is its turn in model space away from that pose, whatever its joint's own axes are:
// a knee bends about +X, the left elbow about -Y and the right elbow about +Y. Lengths are those of model space.
#pragma once

#include "ik/frame.h"
#include "skeleton/humanoid.h"

// All but the jaw, eyes and fingers; parents first.
#define VRRIGI_BODY_BONE_COUNT 22
extern const uint8_t vrrigi_body_bones[VRRIGI_BODY_BONE_COUNT];

// Holds no pointer, so it can be copied.
typedef struct vrrigi_t_pose {
    int32_t joint[VRRIG_BONE_COUNT];  // VRRIG_NONE where the rig lacks the bone
    int32_t parent[VRRIG_BONE_COUNT]; // the nearest bone above it in a complete humanoid that the rig has
    v3 position[VRRIG_BONE_COUNT];    // a body bone that the rig lacks gets an estimate
    quat axes[VRRIG_BONE_COUNT];      // the joint's rotation in model space is the canonical rotation times this
    quat flip[VRRIG_BONE_COUNT];      // the part of those axes that is the joint's own mirroring
    v3 eyes;                          // midway between them; an estimate where the rig has none
    float leg_length;                 // from hip joint to ankle, the mean of both sides
    float ankle_height;

    // How each joint hangs in the rig: its parent joint's frame, in the canonical frame of the nearest bone that
    // carries it. That bone is `parent`, except in rigs with thighs on the spine, clavicles on the neck or loose feet.
    int32_t carrier[VRRIG_BONE_COUNT];
    vrrigi_frame mount[VRRIG_BONE_COUNT];
} vrrigi_t_pose;

// A pose in canonical terms.
typedef struct vrrigi_body_pose {
    quat rotation[VRRIG_BONE_COUNT];
    v3 position[VRRIG_BONE_COUNT];
} vrrigi_body_pose;

// Finds the T-pose from the rest pose. Refuses, naming the cause, a rig that is no humanoid, has left and right swapped
// or a limb under an uneven scale, or does not rest in a pose that a person could take. Does not allocate.
VRRIGI_CHECKED vrrig_result vrrigi_t_pose_init(vrrigi_t_pose *t, const vrrig_skeleton *skeleton, vrrig_error *error);

// The same from any pose of the rig. One that is not `authored` has no reason to be upright or to have tidy limbs.
VRRIGI_CHECKED vrrig_result vrrigi_t_pose_init_from(vrrigi_t_pose *t, const vrrig_skeleton *skeleton,
                                                    const vrrig_transform *pose, bool authored, vrrig_error *error);

// A solver also needs the head to be well above the feet.
VRRIGI_CHECKED vrrig_result vrrigi_t_pose_check_upright(const vrrigi_t_pose *t, vrrig_error *error);

// `eyes`, in the head joint's space.
v3 vrrigi_t_pose_viewpoint(const vrrigi_t_pose *t, const vrrig_skeleton *skeleton);

// The canonical rotation of a bone that the rig has, at rest.
quat vrrigi_t_pose_rest_turn(const vrrigi_t_pose *t, const vrrig_skeleton *skeleton, vrrig_bone bone);

// The rotation in model space of that bone's parent joint. `rotation` is indexed by bone.
quat vrrigi_t_pose_above(const vrrigi_t_pose *t, const quat *rotation, vrrig_bone bone);

// Forward kinematics: every bone's position from the rotations and the position of the hips.
void vrrigi_t_pose_place(const vrrigi_t_pose *t, vrrigi_body_pose *body);

// Poses the body bones of a rig whose other joints are at rest. `rotation` is indexed by bone, and only the entries of
// body bones that the rig has are read. Writes their rotations, the translation of the hips, and the translation of
// any bone whose carrier is not its parent, which keeps that bone where the canonical hierarchy puts it.
void vrrigi_t_pose_write(const vrrigi_t_pose *t, const quat *rotation, v3 hips, vrrig_transform *pose);

// Writes the rotation of one bone that the rig has, such as a finger's. Reads its entry and its carrier's.
void vrrigi_t_pose_write_bone(const vrrigi_t_pose *t, const quat *rotation, vrrig_bone bone, vrrig_transform *pose);

// The canonical form of any pose of the rig. A bone that the rig lacks moves with its parent.
void vrrigi_t_pose_read(const vrrigi_t_pose *t, const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                        vrrigi_body_pose *body);

// +1 on the left, -1 on the right: the way along X that the side's arm points.
static inline float vrrigi_side_sign(int side)
{
    return side == VRRIGI_LEFT ? 1.0f : -1.0f;
}
