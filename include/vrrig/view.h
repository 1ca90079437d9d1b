/** The wearer's own view: eyes that look at a target, and a body without its head. */
#ifndef VRRIG_VIEW_H
#define VRRIG_VIEW_H

#include <vrrig/mesh.h>
#include <vrrig/skeleton.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The ways that eyes turn. An eye turns inwards when it turns towards the nose. */
typedef uint32_t vrrig_gaze_way;
enum {
    VRRIG_GAZE_INWARDS = 0,
    VRRIG_GAZE_OUTWARDS = 1,
    VRRIG_GAZE_DOWN = 2,
    VRRIG_GAZE_UP = 3,
    VRRIG_GAZE_WAY_COUNT = 4
};

/** VRM's expressions for the eyes: lookLeft, lookRight, lookDown and lookUp. */
#define VRRIG_GAZE_EXPRESSION_COUNT 4

/** VRM's lookAt. By default the eyes point at the target, as far as a person's can. */
typedef struct vrrig_gaze_desc {
    uint32_t size;
    uint32_t by_expression; /**< 1 if morphs or textures move the eyes, and no joints do. Default 0. */
    float origin[3];        /**< The wearer's viewpoint, in the head joint's space. Default zero: between the eyes. */
    /** For each way: the target's angle, in radians, past which the eyes turn no farther. */
    float limits[VRRIG_GAZE_WAY_COUNT];
    /** For each way: how far they have turned by then, in radians; or the expression's weight. */
    float turns[VRRIG_GAZE_WAY_COUNT];
} vrrig_gaze_desc;

/** Never changes once made. */
typedef struct vrrig_gaze vrrig_gaze;

/** vrrig_model_get_gaze() then fills in a VRM's own. */
VRRIG_API void vrrig_gaze_desc_init(vrrig_gaze_desc *desc, uint32_t size);

/** The skeleton must suit vrrig_skeleton_get_t_pose. It need not have eyes. */
VRRIG_API vrrig_result vrrig_gaze_create(vrrig_context *context, const vrrig_skeleton *skeleton,
                                         const vrrig_gaze_desc *desc, vrrig_gaze **out, vrrig_error *error);
VRRIG_API void vrrig_gaze_destroy(vrrig_gaze *gaze);

/**
 * Turns the eye joints of a pose towards a target. Both look the same way, as VRM asks. Does not allocate.
 *
 * @param target          Three floats, in model space.
 * @param out_expressions Receives VRRIG_GAZE_EXPRESSION_COUNT weights, which are 0 unless `by_expression`. May be NULL.
 */
VRRIG_API vrrig_result vrrig_gaze_apply(const vrrig_gaze *gaze, const float *target, vrrig_transform *pose,
                                        uint32_t joint_count, float *out_expressions, vrrig_error *error);

/**
 * Gives a byte for each vertex: 1 if the wearer should see it, and 0 if it has any weight on the head or on a joint
 * that hangs from the head, as hair does. vrrig_model_get_first_person() also heeds what a VRM says of each of its
 * meshes.
 */
VRRIG_API vrrig_result vrrig_weights_get_first_person(const vrrig_weights *weights, const vrrig_skeleton *skeleton,
                                                      uint8_t *out, uint32_t capacity, vrrig_error *error);

/**
 * Copies the triangles whose three vertices all have a byte other than 0 in `mask`: three indices each.
 *
 * @param capacity  Counts triangles, and must be at least the mesh's number.
 * @param out_count Receives the number that were copied.
 */
VRRIG_API vrrig_result vrrig_mesh_select_triangles(const vrrig_mesh *mesh, const uint8_t *mask, uint32_t vertex_count,
                                                   uint32_t *out, uint32_t capacity, uint32_t *out_count,
                                                   vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
