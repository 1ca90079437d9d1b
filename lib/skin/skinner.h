#pragma once

#include <vrrig/skin.h>

#include "skin/kernels.h"
#include "skin/weights.h"

// The last block is filled up with copies of its last vertex.
struct vrrig_skinner {
    vrrigi_handle handle;
    const vrrig_weights *source;
    uint32_t *remap;
    vrrigi_skin_block *blocks;
    uint16_t *joints;
    vrrigi_skin_lanes *weights;
    vrrigi_skin_lanes *streams[VRRIGI_STREAM_COUNT]; // NULL from the first that the mesh lacks
};
