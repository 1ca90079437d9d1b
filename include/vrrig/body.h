/**
 * Morphable bodies (Feng, Casas and Shapiro 2015): a model of how people's shapes vary, fitted to a scan in order to
 * rig it, measure it and reshape it. It suits people in close clothing.
 */
#ifndef VRRIG_BODY_H
#define VRRIG_BODY_H

#include <vrrig/rig.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A rigged mean shape, its principal components, and how they go with the measures. Never changes once made. */
typedef struct vrrig_body vrrig_body;

/** A model laid over one scan: a shape, a pose, and the rig that they give. Never changes once made. */
typedef struct vrrig_body_fit vrrig_body_fit;

/** A fitted scan, made ready to take other measures. Never changes once made. */
typedef struct vrrig_reshaper vrrig_reshaper;

#define VRRIG_MAX_BODY_EXAMPLES 1000
#define VRRIG_MAX_BODY_COMPONENTS 200

/** In metres, but for the weight. A girth is a taut tape's length; a limb's measure is the mean of both sides. */
typedef uint32_t vrrig_measure;
enum {
    VRRIG_MEASURE_HEIGHT = 0,     /**< From the soles to the crown. */
    VRRIG_MEASURE_WEIGHT = 1,     /**< Kilograms, at one a litre. */
    VRRIG_MEASURE_CHEST = 2,      /**< The girth 72 % of the way up from the hip joints to the shoulder joints. */
    VRRIG_MEASURE_WAIST = 3,      /**< 35 % of that way. */
    VRRIG_MEASURE_HIPS = 4,       /**< At the hip joints. */
    VRRIG_MEASURE_THIGH = 5,      /**< The girth 40 % of the way from the hip joint to the knee. */
    VRRIG_MEASURE_UPPER_ARM = 6,  /**< The girth 60 % of the way from the shoulder joint to the elbow. */
    VRRIG_MEASURE_ARM_LENGTH = 7, /**< From the shoulder joint, by the elbow, to the wrist. */
    VRRIG_MEASURE_LEG_LENGTH = 8, /**< From the hip joint, by the knee, to the ankle. */
    VRRIG_MEASURE_SHOULDERS = 9,  /**< Between the shoulder joints. */
    VRRIG_MEASURE_COUNT = 10
};

/** The measure's name, such as "height" or "upper-arm"; NULL if there is no such measure. The string is static. */
VRRIG_API const char *vrrig_measure_name(vrrig_measure measure);

typedef uint32_t vrrig_body_flags;
enum {
    VRRIG_BODY_KEEP_NAMES = 1 /**< Leaves the skeleton's names as they are, in place of giving it VRM's. */
};

/** The examples have the same vertices and triangles, and stand in one pose, +Y up and facing +Z. */
typedef struct vrrig_body_desc {
    uint32_t size;
    uint32_t example_count;         /**< Beside the first, up to VRRIG_MAX_BODY_EXAMPLES. May be 0. */
    const vrrig_mesh *mesh;         /**< The first example. Default NULL: a family of generated mannequins. */
    const vrrig_skeleton *skeleton; /**< Its humanoid rig, which every scan gets. Default NULL: one is found. */
    const vrrig_weights *weights;   /**< Goes with the skeleton. */
    const float *positions;     /**< For each other example in turn, three floats for each of the mesh's vertices. */
    const float *joints;        /**< Likewise for the skeleton's joints. Default NULL: the first's follow the skin. */
    uint32_t max_components;    /**< From 1 to VRRIG_MAX_BODY_COMPONENTS. Default 64. */
    vrrig_body_flags flags;     /**< Default 0. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_body_desc;

VRRIG_API void vrrig_body_desc_init(vrrig_body_desc *desc, uint32_t size);

/**
 * Builds a model. Beside what the examples show, it learns to stretch and to thicken each part of the body, so even
 * one example makes a model.
 *
 * @return VRRIG_ERROR_UNSUITABLE if the rig is no humanoid, or an example is too unlike the first to share its
 * vertices.
 */
VRRIG_API vrrig_result vrrig_body_create(vrrig_context *context, const vrrig_body_desc *desc, vrrig_body **out,
                                         vrrig_error *error);
VRRIG_API void vrrig_body_destroy(vrrig_body *body);

/** The stored form has a version and a checksum. These four work as those of files.h do. */
VRRIG_API vrrig_result vrrig_body_load(vrrig_context *context, const char *path, vrrig_body **out, vrrig_error *error);
VRRIG_API vrrig_result vrrig_body_decode(vrrig_context *context, const void *data, uint64_t size, vrrig_body **out,
                                         vrrig_error *error);
VRRIG_API vrrig_result vrrig_body_save(const vrrig_body *body, const char *path, vrrig_error *error);
VRRIG_API vrrig_result vrrig_body_encode(const vrrig_body *body, void *buffer, uint64_t capacity, uint64_t *out_size,
                                         vrrig_error *error);

/** How many ways of varying the examples showed. */
VRRIG_API uint32_t vrrig_body_component_count(const vrrig_body *body);

/**
 * Fits shape and pose to a scan of any size and place, which may be noisy, open or in pieces, and rigs it. The options
 * are those of vrrig_rig_create(), for the humanoid template; of their `bind`, only `max_influences` counts.
 *
 * @return VRRIG_ERROR_UNSUITABLE, with the cause, if the fit is poor and VRRIG_RIG_FORCE is not set.
 */
VRRIG_API vrrig_result vrrig_body_fit_create(vrrig_context *context, const vrrig_body *body, const vrrig_mesh *scan,
                                             const vrrig_rig_desc *desc, vrrig_body_fit **out, vrrig_error *error);
VRRIG_API void vrrig_body_fit_destroy(vrrig_body_fit *fit);

/** The scan's rig, whose confidence and doubt are the fit's. Lent, like the mesh: both last as long as the fit. */
VRRIG_API const vrrig_rig *vrrig_body_fit_rig(const vrrig_body_fit *fit);

/** The model in the shape and pose that were found, in the scan's space. */
VRRIG_API const vrrig_mesh *vrrig_body_fit_mesh(const vrrig_body_fit *fit);

/** The mean distance between that mesh and the scan, in the scan's units, leaving out the scan's holes and its insides.
 */
VRRIG_API float vrrig_body_fit_error(const vrrig_body_fit *fit);

/** A measure of the scan, clothes and all, as it stands. 0 if there is no such measure. */
VRRIG_API float vrrig_body_fit_measure(const vrrig_body_fit *fit, vrrig_measure measure);

typedef struct vrrig_reshaper_desc {
    uint32_t size;
    uint32_t reserved;              /**< 0. */
    const vrrig_skeleton *skeleton; /**< The joints to move, such as the scan's own. Default NULL: the fit's. */
    vrrig_progress_fn progress;     /**< Default NULL. */
    void *progress_user;
} vrrig_reshaper_desc;

VRRIG_API void vrrig_reshaper_desc_init(vrrig_reshaper_desc *desc, uint32_t size);
VRRIG_API vrrig_result vrrig_reshaper_create(vrrig_context *context, const vrrig_body_fit *fit,
                                             const vrrig_reshaper_desc *desc, vrrig_reshaper **out, vrrig_error *error);
VRRIG_API void vrrig_reshaper_destroy(vrrig_reshaper *reshaper);

/**
 * Makes a copy of the scan with other measures, fast enough to follow a slider. The feet stay on the floor. Vertices,
 * triangles and UVs stay in their order, so the scan's weights still serve. Any of the three outputs may be NULL.
 *
 * @param wanted       `count` values, one for each vrrig_measure from the first. A measure that is 0 or left out
 *                     follows the others as it does among the examples; but the height then stays.
 * @param out_skeleton The same joints, moved with the body.
 * @param out_measures Receives `count` measures of the result.
 * @return VRRIG_ERROR_UNSUITABLE, naming the measure, if no body of the model is near what is wanted.
 */
VRRIG_API vrrig_result vrrig_reshaper_apply(const vrrig_reshaper *reshaper, const float *wanted, uint32_t count,
                                            vrrig_mesh **out_mesh, vrrig_skeleton **out_skeleton, float *out_measures,
                                            vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
