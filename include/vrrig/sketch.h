/**
 * Modelling by sketching (RigMesh, Borosan et al. 2012): outlines become rigged shapes, which are posed, cut and
 * merged.
 *
 * Every shape is at all times one watertight surface with one tree of joints and its weights. Shapes are numbered
 * from 0. A cut or a merge works on the shapes as posed, and makes that pose their rest pose. Each edit is a step that
 * can be undone, and a failed edit changes nothing.
 */
#ifndef VRRIG_SKETCH_H
#define VRRIG_SKETCH_H

#include <vrrig/mesh.h>
#include <vrrig/skeleton.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Shapes and their history; one thread uses it at a time. */
typedef struct vrrig_sketch vrrig_sketch;

#define VRRIG_MAX_OUTLINE_POINTS 100000
#define VRRIG_MAX_SHAPES 1024
#define VRRIG_MAX_SHAPE_VERTICES 500000
#define VRRIG_MAX_SHAPE_JOINTS 1024

/** What had to be mended in an outline. Its direction does not matter, and jitter is always smoothed. */
typedef uint32_t vrrig_outline_repairs;
enum {
    VRRIG_OUTLINE_CLOSED = 1,    /**< Its ends lay apart, and were joined by a straight line. */
    VRRIG_OUTLINE_UNCROSSED = 2, /**< It crossed itself; all that it surrounds was taken. */
    VRRIG_OUTLINE_THICKENED = 4  /**< It pinched into lobes, as an 8 does, and was widened until they held together. */
};

/** One stroke, in the XY plane of a frame that `position` and `rotation` place. */
typedef struct vrrig_outline_desc {
    uint32_t size;
    uint32_t point_count;
    const float *points; /**< x and y in metres, joined by straight lines. */
    const char *name;    /**< Joints are called this, up to 48 bytes, and a number. Default NULL: "joint". */
    uint32_t point_stride;
    float position[3];          /**< Default 0. */
    float rotation[4];          /**< Default none: the outline is seen from +Z. */
    float depth;                /**< Thickness across the plane over width in it, from 0.1 to 2. Default 1: round. */
    float smoothing;            /**< Wobbles under this part of the outline's size go, up to 0.05. Default 0.01. */
    float edge_length;          /**< Of the triangles in metres, less in thin parts. Default 0: about 1,500 vertices. */
    float bone_tolerance;       /**< How far a limb may bend or taper along one bone, in its own radii. Default 0.4. */
    float max_bone_length;      /**< Longer bones are divided evenly; metres. Default 0: no limit. */
    uint32_t reserved;          /**< 0. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_outline_desc;

typedef uint32_t vrrig_cut_style;
enum {
    VRRIG_CUT_SMOOTH = 0, /**< Both ends are rounded. */
    VRRIG_CUT_SHARP = 1   /**< Both ends are flat. */
};

/**
 * A plane cuts the one limb whose surface it crosses nearest to `point`. For a stroke on a screen, give the place on
 * the shape under its middle, and the cross product of the stroke and the view's direction.
 */
typedef struct vrrig_cut_desc {
    uint32_t size;
    uint32_t shape;
    vrrig_cut_style style;      /**< Default SMOOTH. */
    float point[3];             /**< On the plane, in metres. Default 0. */
    float normal[3];            /**< Of any length; it points to the side that becomes a new shape. Default +Y. */
    uint32_t reserved;          /**< 0. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_cut_desc;

typedef uint32_t vrrig_merge_kind;
enum {
    VRRIG_MERGE_SNAP = 0,   /**< The shape moves until its joint lies on the target's, and the two become one. */
    VRRIG_MERGE_SPLIT = 1,  /**< The same, onto a new joint in the bone from `target_joint`'s parent to it. */
    VRRIG_MERGE_CONNECT = 2 /**< Nothing moves. A new bone joins the two joints, and gets flesh where it has none. */
};

/** Hangs `shape`, by its `joint`, from the shape `target`, which keeps its root. */
typedef struct vrrig_merge_desc {
    uint32_t size;
    vrrig_merge_kind kind; /**< Default SNAP. */
    uint32_t shape;
    uint32_t joint;
    uint32_t target;
    uint32_t target_joint;
    float along; /**< SPLIT: where in the bone, from 0.01 near the parent to 0.99. Default 0.5. */
    float blend; /**< How far the seam is rounded to each side, in radii of the thinner part, up to 2. Default 0.6. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_merge_desc;

typedef uint32_t vrrig_sketch_pose_flags;
enum {
    /** Joins the last step if that posed the same shape, so that a whole drag is undone at once. */
    VRRIG_SKETCH_POSE_CONTINUE = 1
};

VRRIG_API void vrrig_outline_desc_init(vrrig_outline_desc *desc, uint32_t size);
VRRIG_API void vrrig_cut_desc_init(vrrig_cut_desc *desc, uint32_t size);
VRRIG_API void vrrig_merge_desc_init(vrrig_merge_desc *desc, uint32_t size);

/** Makes a sketch with no shapes. */
VRRIG_API vrrig_result vrrig_sketch_create(vrrig_context *context, vrrig_sketch **out, vrrig_error *error);
VRRIG_API void vrrig_sketch_destroy(vrrig_sketch *sketch);

/**
 * Inflates an outline into a new last shape. `out_repairs` may be NULL.
 * @return VRRIG_ERROR_UNSUITABLE if the stroke is a dot or a line, or too thin all along.
 */
VRRIG_API vrrig_result vrrig_sketch_draw(vrrig_sketch *sketch, const vrrig_outline_desc *desc,
                                         vrrig_outline_repairs *out_repairs, vrrig_error *error);

/**
 * Cuts a shape in two. The part behind the plane keeps its number, and the other becomes a new last shape.
 * @return VRRIG_ERROR_UNSUITABLE if the plane misses the shape or only grazes it.
 */
VRRIG_API vrrig_result vrrig_sketch_cut(vrrig_sketch *sketch, const vrrig_cut_desc *desc, vrrig_error *error);

/**
 * Makes two shapes one, which takes the lower of their numbers; those after the higher move down by one. The target's
 * joints come first. Weights are solved again only round the seam.
 */
VRRIG_API vrrig_result vrrig_sketch_merge(vrrig_sketch *sketch, const vrrig_merge_desc *desc, vrrig_error *error);

/**
 * Adds a copy of a shape, as posed, as a new last shape.
 * @param mirror Four floats a, b, c, d: the copy is mirrored in the plane ax + by + cz = d. NULL: it is not.
 */
VRRIG_API vrrig_result vrrig_sketch_copy(vrrig_sketch *sketch, uint32_t shape, const float *mirror, vrrig_error *error);

/** Removes a shape; those after it move down by one. */
VRRIG_API vrrig_result vrrig_sketch_remove(vrrig_sketch *sketch, uint32_t shape, vrrig_error *error);

/**
 * Poses a shape by dual quaternions. The root, joint 0, moves and turns the whole shape. A scale is the same along
 * all three axes, from 0.01 to 100.
 * @param pose One parent-relative transform for each joint of the shape's skeleton.
 */
VRRIG_API vrrig_result vrrig_sketch_set_pose(vrrig_sketch *sketch, uint32_t shape, const vrrig_transform *pose,
                                             uint32_t joint_count, vrrig_sketch_pose_flags flags, vrrig_error *error);

/** Copies a shape's pose. `capacity` counts joints. */
VRRIG_API vrrig_result vrrig_sketch_get_pose(const vrrig_sketch *sketch, uint32_t shape, vrrig_transform *out,
                                             uint32_t capacity, vrrig_error *error);

/** Takes back the last step, or does it again. 1 if there was one, else 0. A new edit drops what could be redone. */
VRRIG_API uint32_t vrrig_sketch_undo(vrrig_sketch *sketch);
VRRIG_API uint32_t vrrig_sketch_redo(vrrig_sketch *sketch);

/** How many steps can be taken each way. The last 128 are kept. */
VRRIG_API uint32_t vrrig_sketch_undo_count(const vrrig_sketch *sketch);
VRRIG_API uint32_t vrrig_sketch_redo_count(const vrrig_sketch *sketch);

VRRIG_API uint32_t vrrig_sketch_shape_count(const vrrig_sketch *sketch);

/** The joint of a shape, as posed, that is nearest to a point of three floats. VRRIG_NONE if there is no such shape. */
VRRIG_API int32_t vrrig_sketch_nearest_joint(const vrrig_sketch *sketch, uint32_t shape, const float *point);

/**
 * A shape's surface at rest, with normals and without seams. NULL if there is no such shape. Lent, like the next three:
 * they last until an edit, undo or redo succeeds.
 */
VRRIG_API const vrrig_mesh *vrrig_sketch_mesh(const vrrig_sketch *sketch, uint32_t shape);

/** The same surface in the shape's pose: what to show. */
VRRIG_API const vrrig_mesh *vrrig_sketch_posed_mesh(const vrrig_sketch *sketch, uint32_t shape);

/** A shape's joints, with unique names, none of them turned at rest. A joint moves the bones to all its children. */
VRRIG_API const vrrig_skeleton *vrrig_sketch_skeleton(const vrrig_sketch *sketch, uint32_t shape);

/** A shape's weights, four a vertex. */
VRRIG_API const vrrig_weights *vrrig_sketch_weights(const vrrig_sketch *sketch, uint32_t shape);

/**
 * Gives all shapes as one character, at rest in their poses, for vrrig_model_create and vrrig_model_set_rig. Where
 * there are several, they hang from a new first joint, "root". The caller destroys the three handles.
 */
VRRIG_API vrrig_result vrrig_sketch_extract(const vrrig_sketch *sketch, vrrig_mesh **out_mesh,
                                            vrrig_skeleton **out_skeleton, vrrig_weights **out_weights,
                                            vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
