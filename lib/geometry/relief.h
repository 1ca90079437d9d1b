// A mesh seen from one side, as an image for a network. It needs no closed surface and no winding.
#pragma once

#include "geometry/thin.h"
#include "nn/layer.h"

// A parallel view along -axes[2], of a square with sides `span` long.
typedef struct vrrigi_camera {
    v3 centre, axes[3];
    float span;
} vrrigi_camera;

// A pixel has four samples. Depths are in spans from the centre, and are 0 where nothing is.
enum {
    VRRIGI_RELIEF_COVERED = 0,     // one channel for each sample
    VRRIGI_RELIEF_DEPTH = 4,       // of the front and of the back, like the next two
    VRRIGI_RELIEF_FIRST_LAYER = 6, // how far it is from there to the next surface
    VRRIGI_RELIEF_SLOPE = 8,       // along x and y
    VRRIGI_RELIEF_THICKNESS = 12,  // from front to back
    VRRIGI_RELIEF_LAYER_COUNT = 13,
    VRRIGI_RELIEF_PLACE = 14, // the pixel's own x and y
    VRRIGI_RELIEF_CHANNELS = 16
};

// The camera with those axes whose span is `margin` times the longest side of the box round the points.
vrrigi_camera vrrigi_camera_frame(const v3 *points, uint32_t count, const v3 axes[3], float margin);

// The image is `side` pixels each way, with its first line at the bottom. The job holds it.
VRRIGI_CHECKED vrrig_result vrrigi_relief_draw(vrrigi_job *job, vrrigi_triangles mesh, const vrrigi_camera *camera,
                                               uint32_t side, vrrigi_image *out);

// From -0.5 to 0.5 within the picture.
static inline v3 vrrigi_camera_see(const vrrigi_camera *camera, v3 point)
{
    const v3 offset = v3_scale(v3_sub(point, camera->centre), 1 / camera->span);
    return v3_make(v3_dot(offset, camera->axes[0]), v3_dot(offset, camera->axes[1]), v3_dot(offset, camera->axes[2]));
}

static inline v3 vrrigi_camera_unsee(const vrrigi_camera *camera, v3 seen)
{
    v3 point = camera->centre;
    for (int axis = 0; axis < 3; axis++)
        point = v3_add_scaled(point, camera->axes[axis], seen.raw[axis] * camera->span);
    return point;
}
