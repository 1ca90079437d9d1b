/**
 * Twist joints, which spread a wrist's roll along the forearm so that the skin keeps its girth (Sierra Picon, Rocha
 * and Sarmiento 2021). Upper arms can have them too.
 */
#ifndef VRRIG_TWIST_H
#define VRRIG_TWIST_H

#include <vrrig/mesh.h>
#include <vrrig/skeleton.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VRRIG_MAX_TWIST_JOINTS 8

typedef struct vrrig_twist_desc {
    uint32_t size;
    uint32_t forearm_joints;   /**< Evenly spaced on each forearm. Default 1: halfway to the wrist. */
    uint32_t upper_arm_joints; /**< Evenly spaced on each upper arm, from the shoulder. Default 0. */
    uint32_t max_influences;   /**< Weights a vertex. Default 0: as many as it may have now, and at least 4. */
} vrrig_twist_desc;

VRRIG_API void vrrig_twist_desc_init(vrrig_twist_desc *desc, uint32_t size);

/**
 * Makes a copy of a rig with twist joints, named "leftLowerArmTwist" and so on, and numbered from 1 where an arm's
 * bone has several. They follow the old joints, which keep their indices, and take weight from their own bone alone.
 * A bone that already has twist joints is left as it is. The humanoid map must hold at least one arm.
 */
VRRIG_API vrrig_result vrrig_twist_add(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                                       const vrrig_weights *weights, const vrrig_twist_desc *desc,
                                       vrrig_skeleton **out_skeleton, vrrig_weights **out_weights, vrrig_error *error);

/** Drives the twist joints of a rig, its own or ours. It remembers the last roll, so each avatar needs its own. */
typedef struct vrrig_twister vrrig_twister;

/** A rig without twist joints is no error: its twister does nothing. */
VRRIG_API vrrig_result vrrig_twister_create(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_twister **out,
                                            vrrig_error *error);
VRRIG_API void vrrig_twister_destroy(vrrig_twister *twister);

/** How many twist joints were found, and the skeleton's index of each (VRRIG_NONE past the last). */
VRRIG_API uint32_t vrrig_twister_joint_count(const vrrig_twister *twister);
VRRIG_API int32_t vrrig_twister_joint(const vrrig_twister *twister, uint32_t index);

/**
 * Turns each twist joint of a pose by its share of the roll: its place along the bone. The arm itself does not move.
 * Called once a frame, it follows a roll through half a turn and on to 300 degrees; from there to a whole turn, which
 * no arm makes, the joints unwind. Does not allocate.
 */
VRRIG_API vrrig_result vrrig_twister_apply(vrrig_twister *twister, vrrig_transform *pose, uint32_t joint_count,
                                           vrrig_error *error);

/** Forgets the last roll, as after a cut: the next is taken the short way round. */
VRRIG_API void vrrig_twister_reset(vrrig_twister *twister);

#ifdef __cplusplus
}
#endif

#endif
