/** Copying weights from a rigged body to a garment, or to another level of detail. */
#ifndef VRRIG_TRANSFER_H
#define VRRIG_TRANSFER_H

#include <vrrig/mesh.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A vertex matches the nearest point of the source if it is within both limits. */
typedef struct vrrig_transfer_desc {
    uint32_t size;
    uint32_t max_influences;    /**< Weights a vertex. Default 0: as many as the source's. */
    float max_distance;         /**< As a part of the source's longest side. Default 0.05. */
    float max_angle;            /**< Between the two normals, in radians up to pi. Default 35 degrees. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_transfer_desc;

VRRIG_API void vrrig_transfer_desc_init(vrrig_transfer_desc *desc, uint32_t size);

/**
 * Makes weights for `target`, which lies in the same space and pose as `source`, on the source's skeleton. Vertices
 * that match take the source's weights, and the others are filled in smoothly from those along the target's surface.
 *
 * @param out_matched Receives the part of the target's area that matched, from 0 to 1. May be NULL.
 */
VRRIG_API vrrig_result vrrig_weights_transfer(vrrig_context *context, const vrrig_mesh *source,
                                              const vrrig_weights *source_weights, const vrrig_mesh *target,
                                              const vrrig_transfer_desc *desc, vrrig_weights **out_weights,
                                              float *out_matched, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
