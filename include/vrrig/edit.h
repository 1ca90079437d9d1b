/**
 * Editing a skeleton, and giving it the names and joint axes that an engine expects.
 *
 * Positions are in model space, at rest. An edit moves no joint but those that it names. After joints are added, moved
 * or removed, bind the mesh again; names and axes do not affect the weights.
 */
#ifndef VRRIG_EDIT_H
#define VRRIG_EDIT_H

#include <vrrig/skeleton.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A skeleton under revision; one thread uses it at a time. Joints are given by their index in
 * vrrig_editor_skeleton(), which removing and reparenting can change. They keep their humanoid roles, whatever
 * their names become. A failed edit changes nothing.
 */
typedef struct vrrig_editor vrrig_editor;

typedef uint32_t vrrig_edit_flags;
enum {
    VRRIG_EDIT_SUBTREE = 1,  /**< Moving or removing: also all that hangs from the joint. */
    VRRIG_EDIT_RELATIVE = 2, /**< The position is an offset: from the parent when adding, else from the old place. */
    VRRIG_EDIT_NO_WEIGHT = 4 /**< Adding: the joint only shows where its parent's bone points. */
};

/** Names for a humanoid's joints. */
typedef uint32_t vrrig_names;
enum {
    VRRIG_NAMES_VRM = 0,    /**< hips, leftUpperArm, leftIndexProximal, leftLowerArmTwist */
    VRRIG_NAMES_MIXAMO = 1, /**< mixamorig:Hips, mixamorig:LeftArm, mixamorig:LeftHandIndex1 */
    VRRIG_NAMES_UNITY = 2,  /**< Hips, LeftUpperArm, LeftIndexProximal: those of HumanBodyBones */
    VRRIG_NAMES_UNREAL = 3, /**< pelvis, upperarm_l, index_01_l, lowerarm_twist_01_l */
    VRRIG_NAMES_BVH = 4     /**< Hips, LeftArm, LeftHandIndex1: Mixamo's without the prefix, as in most BVH files */
};

typedef uint32_t vrrig_joint_axes;
enum {
    /** Those of model space: no joint is turned at rest, as in a BVH file or a normalised VRM. */
    VRRIG_JOINT_AXES_MODEL = 0,
    /**
     * +Y along the bone, and +Z to the front, or upwards where the bone itself points to the front or back. A
     * humanoid's are set as if it stood in a T-pose, so they do not depend on its rest pose.
     */
    VRRIG_JOINT_AXES_BONE = 1
};

VRRIG_API vrrig_result vrrig_editor_create(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_editor **out,
                                           vrrig_error *error);
VRRIG_API void vrrig_editor_destroy(vrrig_editor *editor);

/** The skeleton so far. Lent: it lasts until the next edit succeeds, or the editor is destroyed. */
VRRIG_API const vrrig_skeleton *vrrig_editor_skeleton(const vrrig_editor *editor);

/** Gives each joint's index in the skeleton that editing began with, or VRRIG_NONE: what vrrig_model_set_rig takes. */
VRRIG_API vrrig_result vrrig_editor_get_sources(const vrrig_editor *editor, int32_t *out, uint32_t capacity,
                                                vrrig_error *error);

/**
 * Carries weights over from the skeleton that editing began with, in place of binding again. A removed joint's weight
 * goes to the nearest joint above it that deforms or, lacking one, to the nearest in space. Added joints get none.
 */
VRRIG_API vrrig_result vrrig_editor_carry_weights(const vrrig_editor *editor, const vrrig_weights *weights,
                                                  vrrig_weights **out, vrrig_error *error);

/** Adds a last joint, with its parent's axes. `parent` may be VRRIG_NONE. `position` is three floats. */
VRRIG_API vrrig_result vrrig_editor_add(vrrig_editor *editor, const char *name, int32_t parent, const float *position,
                                        vrrig_edit_flags flags, vrrig_error *error);

/** Moves a joint, which keeps its axes. */
VRRIG_API vrrig_result vrrig_editor_move(vrrig_editor *editor, uint32_t joint, const float *position,
                                         vrrig_edit_flags flags, vrrig_error *error);

/** Removes a joint; its children pass to its parent. At least one joint must remain. */
VRRIG_API vrrig_result vrrig_editor_remove(vrrig_editor *editor, uint32_t joint, vrrig_edit_flags flags,
                                           vrrig_error *error);

/** The name must be free and not empty. As when adding, a VRM bone's name brings that role, unless a joint has it. */
VRRIG_API vrrig_result vrrig_editor_rename(vrrig_editor *editor, uint32_t joint, const char *name, vrrig_error *error);

/** Hangs a joint from another, which must not hang from it, or from VRRIG_NONE. */
VRRIG_API vrrig_result vrrig_editor_reparent(vrrig_editor *editor, uint32_t joint, int32_t parent, vrrig_error *error);

/**
 * Makes the twins of a joint, and of those that hang from it, into their mirror images; missing twins are added.
 * A twin has the other side in its name: "left" for "right" in any case, or "L" for "R" as in "arm.L", "l_arm" and
 * "lArm". A joint below whose name has no side is passed over, with its children.
 *
 * @param plane Four floats a, b, c, d: the mirror is ax + by + cz = d. NULL: square to the axis along which twins
 *              differ most (X if there are none), and halfway between the other twins or, lacking those, through the
 *              nearest joint above that has no side.
 */
VRRIG_API vrrig_result vrrig_editor_mirror(vrrig_editor *editor, uint32_t joint, const float *plane,
                                           vrrig_error *error);

/**
 * Renames a humanoid's bones, twist joints and end nodes by a convention. Other joints keep their names,
 * with a number added where the convention needs that name.
 *
 * @return VRRIG_ERROR_UNSUITABLE if the skeleton is no humanoid.
 */
VRRIG_API vrrig_result vrrig_editor_set_names(vrrig_editor *editor, vrrig_names names, vrrig_error *error);

/** Gives every joint those axes, and a scale of 1. */
VRRIG_API vrrig_result vrrig_editor_set_axes(vrrig_editor *editor, vrrig_joint_axes axes, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
