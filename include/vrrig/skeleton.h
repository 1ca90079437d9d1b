/** A tree of named joints with a rest pose. */
#ifndef VRRIG_SKELETON_H
#define VRRIG_SKELETON_H

#include <vrrig/humanoid.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Never changes once made. Joints are listed parents first, and there may be several roots. The rest pose is the
 * pose in which the mesh is bound; the space of the roots' parent, which is the mesh's, is called model space.
 */
typedef struct vrrig_skeleton vrrig_skeleton;

#define VRRIG_MAX_JOINTS 16384

typedef struct vrrig_skeleton_desc {
    uint32_t size;
    uint32_t joint_count;
    const int32_t *parents;      /**< An earlier joint, or VRRIG_NONE for a root. */
    const vrrig_transform *rest; /**< Relative to the parent. Rotations are normalised. */
    const char *const *names;    /**< UTF-8; they may repeat. A NULL name, or NULL for all, gives "joint0", ... */
    const uint8_t *deforms;  /**< 0 for a joint that takes no weight and only shows where bones point. NULL: all 1. */
    const int32_t *humanoid; /**< A joint or VRRIG_NONE for each vrrig_bone. NULL: found from names or shape. */
} vrrig_skeleton_desc;

VRRIG_API void vrrig_skeleton_desc_init(vrrig_skeleton_desc *desc, uint32_t size);
VRRIG_API vrrig_result vrrig_skeleton_create(vrrig_context *context, const vrrig_skeleton_desc *desc,
                                             vrrig_skeleton **out, vrrig_error *error);
VRRIG_API void vrrig_skeleton_destroy(vrrig_skeleton *skeleton);

/** Returns its argument with one more owner, who destroys it. This makes a lent handle outlast its lender. */
VRRIG_API vrrig_skeleton *vrrig_skeleton_retain(const vrrig_skeleton *skeleton);

VRRIG_API uint32_t vrrig_skeleton_joint_count(const vrrig_skeleton *skeleton);

/** Lasts as long as the skeleton. NULL if there is no such joint. */
VRRIG_API const char *vrrig_skeleton_joint_name(const vrrig_skeleton *skeleton, uint32_t joint);

/** VRRIG_NONE for a root, and if there is no such joint. */
VRRIG_API int32_t vrrig_skeleton_joint_parent(const vrrig_skeleton *skeleton, uint32_t joint);

/** 1 if the joint may take skin weight, else 0. */
VRRIG_API uint32_t vrrig_skeleton_joint_deforms(const vrrig_skeleton *skeleton, uint32_t joint);

/** The first joint with exactly that name, or VRRIG_NONE. */
VRRIG_API int32_t vrrig_skeleton_find_joint(const vrrig_skeleton *skeleton, const char *name);

/**
 * Finds a joint by a name that a person typed: its own, or that of its humanoid bone.
 * @return VRRIG_ERROR_ARGUMENT if there is none, with a message that suggests the nearest name.
 */
VRRIG_API vrrig_result vrrig_skeleton_lookup_joint(const vrrig_skeleton *skeleton, const char *name, uint32_t *out,
                                                   vrrig_error *error);

/** The joint that serves as a humanoid bone, or VRRIG_NONE. */
VRRIG_API int32_t vrrig_skeleton_find_bone(const vrrig_skeleton *skeleton, vrrig_bone bone);

/** VRRIG_OK if the hips, spine, head and all three bones of each limb are mapped; else names the first that is not. */
VRRIG_API vrrig_result vrrig_skeleton_check_humanoid(const vrrig_skeleton *skeleton, vrrig_error *error);

/** Copies the rest pose. `capacity` counts joints. */
VRRIG_API vrrig_result vrrig_skeleton_get_rest(const vrrig_skeleton *skeleton, vrrig_transform *out, uint32_t capacity,
                                               vrrig_error *error);

/** Gives each joint's matrix in model space, for `pose` or, if that is NULL, at rest. Does not allocate. */
VRRIG_API vrrig_result vrrig_skeleton_get_matrices(const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                                                   vrrig_matrix *out, uint32_t joint_count, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
