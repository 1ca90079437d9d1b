/**
 * Inverse kinematics on any skeleton: two-bone limbs in closed form, and FABRIK (Aristidou and Lasenby 2011) for
 * chains and trees.
 *
 * Both start from the pose that they are given and change only rotations in it. Neither allocates. A goal out of reach
 * is no error: the chain gets as near as it can. A chain that is mirrored or unevenly scaled is refused with
 * VRRIG_ERROR_UNSUITABLE and the name of the joint.
 */
#ifndef VRRIG_IK_H
#define VRRIG_IK_H

#include <vrrig/skeleton.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Where a joint should be, in model space. Each weight goes from 0, which ignores its field, to 1; between them the
 * target lies that share of the way from where the pose has it.
 */
typedef struct vrrig_ik_goal {
    uint32_t joint; /**< The end effector. */
    uint32_t root;  /**< The highest joint that may turn for this goal: `joint` or one above it. */
    float position[3];
    float position_weight;
    float rotation[4]; /**< Of the joint's own axes. Without one, the end keeps its rotation relative to its parent. */
    float rotation_weight;
    float pole[3]; /**< A point for the elbow or knee, or the bulge of a longer chain, to face. */
    float pole_weight;
} vrrig_ik_goal;

typedef struct vrrig_limb_desc {
    uint32_t size;
    int32_t middle; /**< The elbow or knee. Default VRRIG_NONE: the joint nearest halfway along the chain. */
    float softness; /**< The last share of the limb's length, up to 1, over which it straightens slowly and falls short
                         of the goal instead of snapping straight. 0.02 to 0.05 suits arms and legs. Default 0. */
    float max_bend; /**< The most that the limb folds, measured from straight. Default pi. */
    float hinge[3]; /**< What the middle joint turns about as it bends, in its own axes. Default zero: as it is bent in
                         the pose, or else at rest; a limb that is straight in both bends straight to its pole. */
} vrrig_limb_desc;

VRRIG_API void vrrig_limb_desc_init(vrrig_limb_desc *desc, uint32_t size);

/** Solves an arm or a leg exactly. Turns the goal's root, the middle joint and, for a rotation, the end. */
VRRIG_API vrrig_result vrrig_limb_solve(const vrrig_skeleton *skeleton, const vrrig_limb_desc *desc,
                                        const vrrig_ik_goal *goal, vrrig_transform *pose, uint32_t joint_count,
                                        vrrig_error *error);

/**
 * How far a joint may turn from its rest rotation: `axis` stays within a cone, and the turn about it within a range.
 * For a hinge, give the hinge's axis and no swing. For a ball joint, give the bone's direction. All zeros lock a joint.
 */
typedef struct vrrig_ik_limit {
    uint32_t joint;
    float axis[3];              /**< In the joint's own axes. Zero: towards its first child. */
    float centre[3];            /**< The middle of the cone, in the joint's own axes at rest. Zero: `axis`. */
    float swing;                /**< The cone's half angle, from 0 to pi. */
    float min_twist, max_twist; /**< From -pi to pi. */
} vrrig_ik_limit;

/** A FABRIK solver for one skeleton. It keeps nothing between calls, but only one thread may use it at a time. */
typedef struct vrrig_ik vrrig_ik;

typedef struct vrrig_ik_desc {
    uint32_t size;
    uint32_t max_iterations; /**< Bounds the cost of a goal that is hard or out of reach. Default 48, at most 10000. */
    float tolerance; /**< When to stop: a share of the chain's length, and radians for rotations. Default 0.0005. */
    uint32_t limit_count;
    const vrrig_ik_limit *limits; /**< At most one a joint. Joints without one turn freely. */
} vrrig_ik_desc;

VRRIG_API void vrrig_ik_desc_init(vrrig_ik_desc *desc, uint32_t size);
VRRIG_API vrrig_result vrrig_ik_create(vrrig_context *context, const vrrig_skeleton *skeleton,
                                       const vrrig_ik_desc *desc, vrrig_ik **out, vrrig_error *error);
VRRIG_API void vrrig_ik_destroy(vrrig_ik *ik);

/**
 * Solves for all goals at once, at most one a joint. Where chains share joints, they pull on them together. Limits
 * always hold; goals come next, and poles last.
 *
 * @param out_misses Receives, for each goal, the distance that is left to its position. May be NULL.
 */
VRRIG_API vrrig_result vrrig_ik_solve(vrrig_ik *ik, const vrrig_ik_goal *goals, uint32_t goal_count,
                                      vrrig_transform *pose, uint32_t joint_count, float *out_misses,
                                      vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
