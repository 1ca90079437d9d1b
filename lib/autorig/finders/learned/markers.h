// The hints that the network can be shown: those on the head, the hips and the limbs.
#pragma once

#include <vrrig/rig.h>

#include "autorig/finders/learned/network.h"
#include "autorig/finders/solid/stance.h"

#define VRRIGI_MOST_MARKERS 14

// In the surface's space.
typedef struct vrrigi_markers {
    uint32_t count;
    vrrig_bone bones[VRRIGI_MOST_MARKERS];
    v3 positions[VRRIGI_MOST_MARKERS];
} vrrigi_markers;

vrrigi_markers vrrigi_markers_read(const vrrig_rig_desc *desc, const vrrigi_surface *surface);

// Each is a bump in its bone's first channel, and that times its depth in the second. The job holds the image.
VRRIGI_CHECKED vrrig_result vrrigi_markers_draw(vrrigi_job *job, const vrrigi_markers *markers,
                                                const vrrigi_camera *camera, vrrigi_image *out);

// How well the markers' places suit a stance, from -1 for each that speaks against it to 1 for each that speaks for it.
float vrrigi_markers_support(const vrrigi_markers *markers, const vrrigi_shape_stance *stance);

// The middle of a pixel of the map, as its camera sees it.
static inline float vrrigi_map_centre(int pixel)
{
    return ((float)pixel + 0.5f) / VRRIGI_MAP_SIDE - 0.5f;
}
