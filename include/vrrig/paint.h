/** Tools that change skin weights. Each makes new weights and leaves the old as they were. Locks are in bind.h. */
#ifndef VRRIG_PAINT_H
#define VRRIG_PAINT_H

#include <vrrig/mesh.h>
#include <vrrig/skeleton.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Keeps from 1 to VRRIG_MAX_INFLUENCES weights a vertex. The heaviest that is dropped is taken off the rest, so a joint
 * fades out before another comes in and the skin gets no step.
 */
VRRIG_API vrrig_result vrrig_weights_limit(vrrig_context *context, const vrrig_weights *weights,
                                           uint32_t max_influences, vrrig_weights **out, vrrig_error *error);

/** Drops weights below `threshold`, from 0 to 1, but never a vertex's heaviest. */
VRRIG_API vrrig_result vrrig_weights_prune(vrrig_context *context, const vrrig_weights *weights, float threshold,
                                           vrrig_weights **out, vrrig_error *error);

typedef struct vrrig_smooth_desc {
    uint32_t size;
    float radius;               /**< Metres along the surface over which a step is spread each way. Default 0.02. */
    const uint8_t *selected;    /**< A byte a vertex; those with 0 stay as they are. Default NULL: all are smoothed. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_smooth_desc;

VRRIG_API void vrrig_smooth_desc_init(vrrig_smooth_desc *desc, uint32_t size);

/** Blurs along the surface, across seams but not across gaps, by the same amount however dense the mesh is. */
VRRIG_API vrrig_result vrrig_weights_smooth(vrrig_context *context, const vrrig_mesh *mesh,
                                            const vrrig_weights *weights, const vrrig_smooth_desc *desc,
                                            vrrig_weights **out, vrrig_error *error);

typedef struct vrrig_mirror_desc {
    uint32_t size;
    float normal[3]; /**< Of the mirror, towards the side that is copied. Default +X: left to right. */
    float point[3];  /**< Any on the mirror. Default the origin. */
    float share;     /**< Of the copied side in the result, from 0.5, which averages the two, to 1. Default 1. */
} vrrig_mirror_desc;

VRRIG_API void vrrig_mirror_desc_init(vrrig_mirror_desc *desc, uint32_t size);

/**
 * Makes the two sides alike. Joints are paired by place and hierarchy, not by name, and the two sides need not have the
 * same vertices. A vertex with no surface near its mirror image keeps its weights.
 */
VRRIG_API vrrig_result vrrig_weights_mirror(vrrig_context *context, const vrrig_mesh *mesh,
                                            const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                                            const vrrig_mirror_desc *desc, vrrig_weights **out, vrrig_error *error);

/**
 * Binds the connected piece that holds `vertex` rigidly to `joint`. With VRRIG_NONE that is the joint which has most of
 * the piece now. Vertices at the same place count as connected.
 */
VRRIG_API vrrig_result vrrig_weights_bind_piece(vrrig_context *context, const vrrig_mesh *mesh,
                                                const vrrig_weights *weights, uint32_t vertex, int32_t joint,
                                                vrrig_weights **out, vrrig_error *error);

/** Rounds each weight to a step of 8 or 16 bits, so that an engine can later pack them that small without loss. */
VRRIG_API vrrig_result vrrig_weights_round(vrrig_context *context, const vrrig_weights *weights, uint32_t bits,
                                           vrrig_weights **out, vrrig_error *error);

/** As vrrig_weights_get_weights(), in whole numbers that sum to exactly 255 a vertex. None is off by 1 or more. */
VRRIG_API vrrig_result vrrig_weights_get_unorm8(const vrrig_weights *weights, uint8_t *out, uint32_t capacity,
                                                uint32_t stride, vrrig_error *error);

/** The same, summing to 65535. */
VRRIG_API vrrig_result vrrig_weights_get_unorm16(const vrrig_weights *weights, uint16_t *out, uint32_t capacity,
                                                 uint32_t stride, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
