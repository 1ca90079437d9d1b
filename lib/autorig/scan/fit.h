// A finished fit. What has no unit named is in the space of the scan's surface.
#pragma once

#include "autorig/scan/measure.h"
#include "autorig/scan/posture.h"

struct vrrig_body_fit {
    vrrigi_handle handle;
    const vrrig_body *body;
    const vrrig_mesh *scan;
    vrrig_mesh *mesh;
    vrrig_rig *rig;
    vrrigi_posture posture;
    v3 *solid;       // the model's vertices, drawn onto the scan
    uint8_t *owners; // the bone of each vertex of the scan's surface
    v3 up;
    float error, measures[VRRIG_MEASURE_COUNT]; // in the scan's units
};

// Lays the tapes on the scan's surface, and gives the build that they were laid for.
VRRIGI_CHECKED vrrig_result vrrigi_fit_tapes(vrrigi_job *job, vrrigi_arena *arena, const vrrig_body_fit *fit,
                                             const vrrigi_surface *scan, vrrigi_tapes *tapes, vrrigi_build *build);
