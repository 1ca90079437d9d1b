/** Which joints move each vertex, and by how much. */
#ifndef VRRIG_WEIGHTS_H
#define VRRIG_WEIGHTS_H

#include <vrrig/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Never changes once made. A vertex's weights sum to 1, heaviest first; unused places hold joint 0 and weight 0. */
typedef struct vrrig_weights vrrig_weights;

#define VRRIG_MAX_INFLUENCES 8

typedef struct vrrig_weights_desc {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t joint_count;   /**< Of the skeleton that the joints belong to. */
    uint32_t influences;    /**< Places a vertex, from 1 to VRRIG_MAX_INFLUENCES. Default 4. */
    const uint16_t *joints; /**< `influences` a vertex. A joint that is named twice gets the sum. */
    const float *weights;   /**< `influences` a vertex, in any order and at any scale; none negative, not all 0. */
    uint32_t joint_stride;  /**< From one vertex to the next, like the weights' stride. */
    uint32_t weight_stride;
} vrrig_weights_desc;

VRRIG_API void vrrig_weights_desc_init(vrrig_weights_desc *desc, uint32_t size);
VRRIG_API vrrig_result vrrig_weights_create(vrrig_context *context, const vrrig_weights_desc *desc, vrrig_weights **out,
                                            vrrig_error *error);
VRRIG_API void vrrig_weights_destroy(vrrig_weights *weights);

/** Returns its argument with one more owner, who destroys it. This makes a lent handle outlast its lender. */
VRRIG_API vrrig_weights *vrrig_weights_retain(const vrrig_weights *weights);

VRRIG_API uint32_t vrrig_weights_vertex_count(const vrrig_weights *weights);
VRRIG_API uint32_t vrrig_weights_joint_count(const vrrig_weights *weights);
VRRIG_API uint32_t vrrig_weights_influences(const vrrig_weights *weights);

/** Copies vrrig_weights_influences() joints a vertex. `capacity` counts vertices. */
VRRIG_API vrrig_result vrrig_weights_get_joints(const vrrig_weights *weights, uint16_t *out, uint32_t capacity,
                                                uint32_t stride, vrrig_error *error);

/** Copies the weights that go with those joints. */
VRRIG_API vrrig_result vrrig_weights_get_weights(const vrrig_weights *weights, float *out, uint32_t capacity,
                                                 uint32_t stride, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
