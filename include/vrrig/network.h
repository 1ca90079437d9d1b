/**
 * Networks of your own. The library has a trained network built in for each job that needs one. To use another, train
 * it with lib/nn/trainer, load the file, and put it in the `network` field of that job's options.
 */
#ifndef VRRIG_NETWORK_H
#define VRRIG_NETWORK_H

#include <vrrig/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A trained network's weights. Never changes once made, and any context can use it. */
typedef struct vrrig_network vrrig_network;

/** The most values that a layer may take or give. */
#define VRRIG_MAX_NETWORK_WIDTH 4096

/** The job that a network was trained for. */
typedef uint32_t vrrig_network_kind;
enum {
    VRRIG_NETWORK_PRIOR = 1, /**< Proposes the untracked parts of a body: for vrrig_solver_desc. */
    VRRIG_NETWORK_BLEND = 2, /**< Shapes skin weights: for vrrig_bind_desc. */
    VRRIG_NETWORK_FINDER = 3 /**< Recognises a shape, and finds a humanoid's joints: for vrrig_rig_desc. */
};

/** Reads a network file's bytes, and keeps no pointer to them. vrrig_network_load() in files.h takes a path. */
VRRIG_API vrrig_result vrrig_network_decode(vrrig_context *context, const void *data, uint64_t size,
                                            vrrig_network **out, vrrig_error *error);
VRRIG_API void vrrig_network_destroy(vrrig_network *network);
VRRIG_API vrrig_network_kind vrrig_network_get_kind(const vrrig_network *network);

#ifdef __cplusplus
}
#endif

#endif
