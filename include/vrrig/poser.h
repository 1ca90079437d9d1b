/**
 * Posing a character by its handles (Valente, Esteves and Lopes 2021). Positions and rotations are in model space.
 *
 * A humanoid has 15 handles, in this order: hips, chest, head, and for the left side and then the right leftWrist,
 * leftElbow, leftHand, leftAnkle, leftKnee and leftFoot. Any other skeleton has "root". Each further chain has a
 * handle named after its end joint and, if it can bend, one with ".bend" after that name.
 */
#ifndef VRRIG_POSER_H
#define VRRIG_POSER_H

#include <vrrig/ik.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One pose under revision, which starts at rest. One thread uses it at a time. */
typedef struct vrrig_poser vrrig_poser;

#define VRRIG_MAX_POSER_CHAINS 120

typedef uint32_t vrrig_handle_kind;
enum {
    VRRIG_HANDLE_ROOT = 0, /**< Moves and turns the whole body, as far as the pinned ends allow. */
    VRRIG_HANDLE_END = 1,  /**< A wrist, an ankle or a chain's end: the chain follows it. */
    VRRIG_HANDLE_BEND = 2, /**< Swings an elbow, a knee or a chain's bulge round, and leaves the end in place. */
    VRRIG_HANDLE_AIM = 3   /**< Points the chest, the head, a hand or a foot at itself. */
};

typedef struct vrrig_pose_handle {
    float position[3];
    float rotation[4]; /**< Of its joint's own axes. */
    float radius;      /**< A size to draw and to pick it at. */
    vrrig_handle_kind kind;
    uint32_t joint;
    uint32_t pinned; /**< 1 for an end that stays put while other handles move. At first, those on the ground. */
} vrrig_pose_handle;

typedef struct vrrig_chain {
    uint32_t root; /**< The highest joint that turns. */
    uint32_t end;  /**< A joint below it. */
} vrrig_chain;

typedef struct vrrig_poser_desc {
    uint32_t size;
    uint32_t chain_count;      /**< Up to VRRIG_MAX_POSER_CHAINS. */
    const vrrig_chain *chains; /**< Default NULL: none on a humanoid; else each long run between the forks and tips. */
    const vrrig_ik_limit *limits; /**< For the chains' joints. Default NULL: 100 degrees of swing and 45 of twist. */
    uint32_t limit_count;
    uint32_t reserved; /**< 0. */
} vrrig_poser_desc;

VRRIG_API void vrrig_poser_desc_init(vrrig_poser_desc *desc, uint32_t size);
VRRIG_API vrrig_result vrrig_poser_create(vrrig_context *context, const vrrig_skeleton *skeleton,
                                          const vrrig_poser_desc *desc, vrrig_poser **out, vrrig_error *error);
VRRIG_API void vrrig_poser_destroy(vrrig_poser *poser);

VRRIG_API uint32_t vrrig_poser_handle_count(const vrrig_poser *poser);

/** Lasts as long as the poser. NULL if there is no such handle. */
VRRIG_API const char *vrrig_poser_handle_name(const vrrig_poser *poser, uint32_t handle);

/** The first handle with exactly that name, or VRRIG_NONE. */
VRRIG_API int32_t vrrig_poser_find_handle(const vrrig_poser *poser, const char *name);

/** Copies every handle, as the pose has it now. `capacity` counts handles. */
VRRIG_API vrrig_result vrrig_poser_get_handles(const vrrig_poser *poser, vrrig_pose_handle *out, uint32_t capacity,
                                               vrrig_error *error);

/** Copies the pose, with its twist joints driven. `capacity` counts joints. */
VRRIG_API vrrig_result vrrig_poser_get_pose(const vrrig_poser *poser, vrrig_transform *out, uint32_t capacity,
                                            vrrig_error *error);

/** Takes any pose, within the limits or not, as one step to undo. NULL stands for the rest pose. */
VRRIG_API vrrig_result vrrig_poser_set_pose(vrrig_poser *poser, const vrrig_transform *pose, uint32_t joint_count,
                                            vrrig_error *error);

/**
 * Brings a handle as near to a place as the joint limits and the pins allow. Moves of one handle make one drag, each
 * solved from where the drag began, until vrrig_poser_end_drag() or any other change. Only the first allocates.
 *
 * @param position Three floats, or NULL to leave it.
 * @param rotation Four floats, or NULL: an end that is pinned then keeps its rotation, and any other turns with its
 *                 chain. An AIM handle takes only the roll about its aim from it, and a BEND handle nothing.
 */
VRRIG_API vrrig_result vrrig_poser_move(vrrig_poser *poser, uint32_t handle, const float *position,
                                        const float *rotation, vrrig_error *error);

/** Ends the drag, which is one step to undo. */
VRRIG_API void vrrig_poser_end_drag(vrrig_poser *poser);

/** Pins an END handle where it is, or with 0 frees it, as one step to undo. Its own moves still move it. */
VRRIG_API vrrig_result vrrig_poser_pin(vrrig_poser *poser, uint32_t handle, uint32_t pinned, vrrig_error *error);

/** Each gives 1, or 0 if there was no step to take. The last 128 are kept. */
VRRIG_API uint32_t vrrig_poser_undo(vrrig_poser *poser);
VRRIG_API uint32_t vrrig_poser_redo(vrrig_poser *poser);

/** How many steps can be taken each way. */
VRRIG_API uint32_t vrrig_poser_undo_count(const vrrig_poser *poser);
VRRIG_API uint32_t vrrig_poser_redo_count(const vrrig_poser *poser);

#ifdef __cplusplus
}
#endif

#endif
