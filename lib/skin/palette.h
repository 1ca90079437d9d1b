#pragma once

#include <vrrig/skin.h>

#include "skeleton/skeleton.h"
#include "skin/kernels.h"

struct vrrig_palette {
    vrrigi_handle handle;
    const vrrig_skeleton *skeleton;
    vrrig_skinning skinning;
    vrrigi_skin_kernels kernels;
    m4 *inverse_bind;
    m4 *posed; // each joint in model space
    // For linear blending, the whole motion. For dual quaternions, the scaling that comes before them.
    float *matrices;
    float *dual_quats;
    bool is_scaled;
};
