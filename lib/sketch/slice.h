// Parting a closed surface along a plane.
#pragma once

#include "sketch/shell.h"

typedef struct vrrigi_plane {
    v3 point, normal; // of unit length
} vrrigi_plane;

typedef struct vrrigi_slicing {
    vrrigi_shell parts[2]; // behind the plane and before it; their flat caps have creases, and are left for remeshing
    uint8_t *sides;        // the part that each old vertex went to
    v3 centre;             // of the widest circle in the cap nearest to the plane's point
    float radius;
} vrrigi_slicing;

// Cuts the loop that is nearest to the plane's point and, round a ring, as many more as it takes to part the shell.
VRRIGI_CHECKED vrrig_result vrrigi_shell_slice(vrrigi_job *job, const vrrigi_shell *shell, const vrrigi_plane *plane,
                                               vrrigi_slicing *out);

static inline float plane_height(const vrrigi_plane *plane, v3 point)
{
    return v3_dot(v3_sub(point, plane->point), plane->normal);
}
