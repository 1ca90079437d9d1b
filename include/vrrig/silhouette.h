/**
 * The skeleton of any shape, from its silhouettes (Pan, Yang, Xie, Willis and Zhang 2009): a curve skeleton, the part
 * that each vertex belongs to, and joints. vrrig_rig_create() does this for VRRIG_TEMPLATE_NONE, and binds the mesh.
 */
#ifndef VRRIG_SILHOUETTE_H
#define VRRIG_SILHOUETTE_H

#include <vrrig/mesh.h>
#include <vrrig/skeleton.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Never changes once made. Everything in it is in the mesh's space. */
typedef struct vrrig_silhouette vrrig_silhouette;

/** A point of the curve skeleton, which is a tree. Each part's points are consecutive, from the body outwards. */
typedef struct vrrig_curve_point {
    float position[3];
    float radius;   /**< Of the circle with the area of the cross-section. */
    int32_t parent; /**< An earlier point; VRRIG_NONE for the first. */
    uint32_t part;  /**< A part is a curve between two forks or ends; the root ends parts too. */
} vrrig_curve_point;

/** Lengths are fractions of the mesh's longest side. */
typedef struct vrrig_silhouette_desc {
    uint32_t size;
    uint32_t resolution;   /**< Cells along the longest side, from 32 to 512. Default 0: by bulk, from 112 to 256. */
    float min_limb_length; /**< What stands out by less is no limb. From 0.01 to 1; default 0.03. */
    float bone_tolerance;  /**< How far a bone may stray from the curve. From 0.001 to 1; default 0.012. */
    float max_bone_length; /**< Longer ones are divided. From 0.01 to 10; default 0.16. */
    uint32_t reserved;     /**< 0. */
    /**
     * Lays this skeleton along the curves, keeping its joints, names and proportions along each chain, in place of
     * down-sampling them. It may have any size, and must lie roughly as the mesh does. Default NULL.
     */
    const vrrig_skeleton *joint_template;
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_silhouette_desc;

VRRIG_API void vrrig_silhouette_desc_init(vrrig_silhouette_desc *desc, uint32_t size);

/**
 * Takes a mesh of any size, place and orientation, which may be open, in pieces or a triangle soup.
 * @return VRRIG_ERROR_UNSUITABLE if its triangles have no area, or if it has none of the template's limbs.
 */
VRRIG_API vrrig_result vrrig_silhouette_create(vrrig_context *context, const vrrig_mesh *mesh,
                                               const vrrig_silhouette_desc *desc, vrrig_silhouette **out,
                                               vrrig_error *error);
VRRIG_API void vrrig_silhouette_destroy(vrrig_silhouette *silhouette);

VRRIG_API uint32_t vrrig_silhouette_point_count(const vrrig_silhouette *silhouette);
VRRIG_API uint32_t vrrig_silhouette_part_count(const vrrig_silhouette *silhouette);

/** Copies the curve skeleton. `capacity` counts points. */
VRRIG_API vrrig_result vrrig_silhouette_get_points(const vrrig_silhouette *silhouette, vrrig_curve_point *out,
                                                   uint32_t capacity, vrrig_error *error);

/** Copies the part of each of the mesh's vertices. `capacity` counts vertices. */
VRRIG_API vrrig_result vrrig_silhouette_get_labels(const vrrig_silhouette *silhouette, uint32_t *out, uint32_t capacity,
                                                   uint32_t stride, vrrig_error *error);

/**
 * Lent: it lasts as long as the silhouette. Without a template, the joints are "root", then "limb1_1", "limb1_2" and so
 * on down each part, and "limb1_end" at a tip, which takes no weight. In a symmetric shape, parts that come in pairs
 * are "leftLimb2" and "rightLimb2", the left one lying on the positive side.
 */
VRRIG_API const vrrig_skeleton *vrrig_silhouette_skeleton(const vrrig_silhouette *silhouette);

/** From 0, a guess, to 1: how well the shape bears out the skeleton, and one joint of it. See VRRIG_DOUBTFUL. */
VRRIG_API float vrrig_silhouette_confidence(const vrrig_silhouette *silhouette);
VRRIG_API float vrrig_silhouette_joint_confidence(const vrrig_silhouette *silhouette, uint32_t joint);

#ifdef __cplusplus
}
#endif

#endif
