/**
 * Spring bones: hair, skirts and tails that swing, as VRM's VRMC_springBone gives them.
 *
 * Lengths are those of the skeleton at rest. Where a pose or a placement scales the avatar, they scale with it.
 */
#ifndef VRRIG_SPRING_H
#define VRRIG_SPRING_H

#include <vrrig/clip.h>
#include <vrrig/skeleton.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most colliders, and the most entries in all the springs' lists of them. */
#define VRRIG_MAX_COLLIDERS 4096
#define VRRIG_MAX_SPRING_CONTACTS 1000000

/** In place of a spring's `center` joint: the model's own space. */
#define VRRIG_CENTER_MODEL (-2)

/** A capsule that moves with a joint. It is a sphere if its two ends are the same. */
typedef struct vrrig_capsule {
    int32_t joint;  /**< VRRIG_NONE for one that is fixed in model space. */
    float start[3]; /**< In the joint's space, like `end`. */
    float end[3];
    float radius;
} vrrig_capsule;

/** A joint that turns to follow its tail, which is a ball with inertia. */
typedef struct vrrig_spring {
    uint32_t joint;
    int32_t tail_joint; /**< A joint below it, at which the tail lies; or VRRIG_NONE, and then `tail` says where. */
    float tail[3];      /**< In the joint's space. */
    /** The joint in whose space the tail has inertia, so that its motion swings nothing. VRRIG_NONE is the world. */
    int32_t center;
    float stiffness;  /**< How hard the tail returns to its rest direction: 0 or more. 1 suits hair. */
    float drag;       /**< The share of its speed that it loses in each tick, from 0 to 1. */
    float gravity[3]; /**< A pull in the world, in the units of the stiffness. */
    float radius;     /**< Of the ball. */
    /** Its part of the list `contacts`: the colliders that push it, in their order. */
    uint32_t first_contact;
    uint32_t contact_count;
} vrrig_spring;

/** The springs and colliders of one skeleton. Never changes once made. */
typedef struct vrrig_springs vrrig_springs;

typedef struct vrrig_springs_desc {
    uint32_t size;
    uint32_t spring_count;
    uint32_t collider_count;
    uint32_t contact_count;
    const vrrig_spring *springs; /**< In any order, and at most one to a joint. */
    const vrrig_capsule *colliders;
    const uint32_t *contacts; /**< Indices of colliders. Springs may share a part of it. */
} vrrig_springs_desc;

VRRIG_API void vrrig_springs_desc_init(vrrig_springs_desc *desc, uint32_t size);

/** Copies the arrays. There may be no springs at all. vrrig_model_extract_springs() reads a VRM's. */
VRRIG_API vrrig_result vrrig_springs_create(vrrig_context *context, const vrrig_skeleton *skeleton,
                                            const vrrig_springs_desc *desc, vrrig_springs **out, vrrig_error *error);
VRRIG_API void vrrig_springs_destroy(vrrig_springs *springs);

VRRIG_API uint32_t vrrig_springs_count(const vrrig_springs *springs);
VRRIG_API uint32_t vrrig_springs_collider_count(const vrrig_springs *springs);
VRRIG_API uint32_t vrrig_springs_contact_count(const vrrig_springs *springs);

/** These copy the three arrays as they were given, but with every `tail` filled in. */
VRRIG_API vrrig_result vrrig_springs_get(const vrrig_springs *springs, vrrig_spring *out, uint32_t capacity,
                                         vrrig_error *error);
VRRIG_API vrrig_result vrrig_springs_get_colliders(const vrrig_springs *springs, vrrig_capsule *out, uint32_t capacity,
                                                   vrrig_error *error);
VRRIG_API vrrig_result vrrig_springs_get_contacts(const vrrig_springs *springs, uint32_t *out, uint32_t capacity,
                                                  vrrig_error *error);

/** One avatar's springs in motion. One thread uses it at a time. */
typedef struct vrrig_swinger vrrig_swinger;

typedef struct vrrig_swinger_desc {
    uint32_t size;
    /** Ticks a second, from 10 to 1000. VRM's numbers swing differently at each rate. Default 60, as authors tune. */
    float rate;
} vrrig_swinger_desc;

VRRIG_API void vrrig_swinger_desc_init(vrrig_swinger_desc *desc, uint32_t size);
VRRIG_API vrrig_result vrrig_swinger_create(vrrig_context *context, const vrrig_springs *springs,
                                            const vrrig_swinger_desc *desc, vrrig_swinger **out, vrrig_error *error);
VRRIG_API void vrrig_swinger_destroy(vrrig_swinger *swinger);

/**
 * Advances time, and sets the rotations of the springs' joints in a pose. Call it last in each frame. The motion is the
 * same at any frame rate. A teleport, a snap turn or a long pause carries the tails along, and flings nothing. Does not
 * allocate.
 *
 * @param placement  The model in the world, whose motion swings the tails too. NULL if it stays at the origin.
 * @param delta_time Seconds since the last call: 0 or more.
 */
VRRIG_API vrrig_result vrrig_swinger_step(vrrig_swinger *swinger, const vrrig_transform *placement, float delta_time,
                                          vrrig_transform *pose, uint32_t joint_count, vrrig_error *error);

/** Forgets all motion: the next step starts from rest. */
VRRIG_API void vrrig_swinger_reset(vrrig_swinger *swinger);

/** Makes a copy of a clip in which the springs swing. They have settled into its first frame before it starts. */
VRRIG_API vrrig_result vrrig_clip_swing(vrrig_context *context, const vrrig_springs *springs, const vrrig_clip *clip,
                                        vrrig_clip **out, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
