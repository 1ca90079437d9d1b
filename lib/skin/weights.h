#pragma once

#include <vrrig/weights.h>

#include "mesh/mesh.h"
#include "skeleton/skeleton.h"

struct vrrig_weights {
    vrrigi_handle handle;
    uint32_t vertex_count, joint_count, influences;
    uint16_t *joints; // `influences` a vertex, like the weights
    float *weights;
};

typedef struct vrrigi_influence {
    uint32_t joint;
    float weight;
} vrrigi_influence;

// The job holds the new weights. `desc` is this version's, with every field set.
VRRIGI_CHECKED vrrig_result vrrigi_weights_create(vrrigi_job *job, const vrrig_weights_desc *desc, vrrig_weights **out);

// Weights that the job holds, for the caller to fill with vrrigi_weights_set() before anyone else sees them.
VRRIGI_CHECKED vrrig_result vrrigi_weights_allocate(vrrigi_job *job, uint32_t vertex_count, uint32_t joint_count,
                                                    uint32_t influences, vrrig_weights **out);

// Gives a vertex the heaviest of `count` influences, normalised; ties go to the lower joint. Repeated joints are
// summed, and the array is reordered. False if no weight is positive. Threads may set different vertices at once.
bool vrrigi_weights_set(vrrig_weights *weights, uint32_t vertex, vrrigi_influence *influences, uint32_t count);

// Copies a vertex's influences that have weight, heaviest first, and returns their number.
uint32_t vrrigi_weights_get(const vrrig_weights *weights, uint32_t vertex, vrrigi_influence *out);

// Checks that none of the three is NULL, and that the weights are for this mesh and this skeleton.
VRRIGI_CHECKED vrrig_result vrrigi_weights_check(const vrrig_weights *weights, const vrrig_mesh *mesh,
                                                 const vrrig_skeleton *skeleton, vrrig_error *error);
VRRIGI_CHECKED vrrig_result vrrigi_weights_check_counts(const vrrig_weights *weights, uint32_t vertex_count,
                                                        uint32_t joint_count, vrrig_error *error);
