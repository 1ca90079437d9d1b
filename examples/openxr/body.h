// The OpenXR side of a body: the spaces to locate, and a solver frame from them. The game owns the instance and
// session.
#pragma once

#include <openxr/openxr.h>
#include <vrrig/vrrig.h>

typedef struct xr_body {
    XrActionSet actions; // Attach it to the session with your own, and sync it in each frame.
    XrAction grip;
    XrSpace floor;
    XrSpace spaces[VRRIG_ROLE_COUNT]; // Add any strapped-on trackers' own.
    XrTime last_time;
} xr_body;

// Call it before attaching the action sets. Suggest `grip` for both hands' "input/grip/pose" with your own bindings.
XrResult xr_body_create(XrInstance instance, XrSession session, xr_body *out);
void xr_body_destroy(xr_body *body);

// Solves the frame that will be shown at `display_time`, which xrWaitFrame() predicts.
vrrig_result xr_body_step(xr_body *body, XrTime display_time, vrrig_solver *solver, vrrig_transform *pose,
                          uint32_t joint_count, vrrig_error *error);
