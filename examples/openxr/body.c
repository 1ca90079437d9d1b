#include "body.h"

#define XR_TRY(call)                                                                                                   \
    do {                                                                                                               \
        const XrResult result = (call);                                                                                \
        if (XR_FAILED(result))                                                                                         \
            return result;                                                                                             \
    } while (0)

#define SECONDS_PER_TICK 1e-9

static const XrPosef identity = {.orientation.w = 1};

static XrResult create_reference(XrSession session, XrReferenceSpaceType type, XrSpace *out)
{
    const XrReferenceSpaceCreateInfo info = {XR_TYPE_REFERENCE_SPACE_CREATE_INFO, NULL, type, identity};
    return xrCreateReferenceSpace(session, &info, out);
}

XrResult xr_body_create(XrInstance instance, XrSession session, xr_body *out)
{
    *out = (xr_body){0};
    XrPath hands[2];
    XR_TRY(xrStringToPath(instance, "/user/hand/left", &hands[0]));
    XR_TRY(xrStringToPath(instance, "/user/hand/right", &hands[1]));
    const XrActionSetCreateInfo set = {XR_TYPE_ACTION_SET_CREATE_INFO, NULL, "body", "Body", 0};
    XR_TRY(xrCreateActionSet(instance, &set, &out->actions));
    const XrActionCreateInfo grip = {
        XR_TYPE_ACTION_CREATE_INFO, NULL, "grip", XR_ACTION_TYPE_POSE_INPUT, 2, hands, "Grip"};
    XR_TRY(xrCreateAction(out->actions, &grip, &out->grip));
    for (int side = 0; side < 2; side++) {
        const XrActionSpaceCreateInfo hand = {XR_TYPE_ACTION_SPACE_CREATE_INFO, NULL, out->grip, hands[side], identity};
        XR_TRY(xrCreateActionSpace(session, &hand, &out->spaces[VRRIG_ROLE_LEFT_HAND + side]));
    }
    XR_TRY(create_reference(session, XR_REFERENCE_SPACE_TYPE_VIEW, &out->spaces[VRRIG_ROLE_HEAD]));
    return create_reference(session, XR_REFERENCE_SPACE_TYPE_STAGE, &out->floor);
}

void xr_body_destroy(xr_body *body)
{
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        if (body->spaces[role])
            xrDestroySpace(body->spaces[role]);
    if (body->floor)
        xrDestroySpace(body->floor);
    if (body->actions)
        xrDestroyActionSet(body->actions);
}

// The library's space is OpenXR's, and its two flags have the values of the two valid bits.
static vrrig_tracker locate(XrSpace space, XrSpace floor, XrTime time)
{
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    if (!space || XR_FAILED(xrLocateSpace(space, floor, time, &location)))
        return (vrrig_tracker){0};
    const XrVector3f p = location.pose.position;
    const XrQuaternionf q = location.pose.orientation;
    return (vrrig_tracker){
        {p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}, (uint32_t)location.locationFlags & VRRIG_TRACKED_BOTH};
}

vrrig_result xr_body_step(xr_body *body, XrTime display_time, vrrig_solver *solver, vrrig_transform *pose,
                          uint32_t joint_count, vrrig_error *error)
{
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        trackers[role] = locate(body->spaces[role], body->floor, display_time);

    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    frame.delta_time = body->last_time ? (float)((double)(display_time - body->last_time) * SECONDS_PER_TICK) : 0;
    body->last_time = display_time;
    return vrrig_solver_step(solver, &frame, pose, joint_count, error);
}
