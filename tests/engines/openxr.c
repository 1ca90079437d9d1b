// Runs the OpenXR sample's frame on the real headers, with a recording in the place of a runtime's xrLocateSpace().
#include "../../examples/openxr/body.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                                               \
    if (!(condition))                                                                                                  \
    return fprintf(stderr, "line %d: %s\n", __LINE__, error.message), EXIT_FAILURE

enum {
    MOST_JOINTS = 128,
    FRAME_TICKS = 20000000 // 50 frames a second
};

static vrrig_error error;

// A space is the address of its tracker.
XrResult xrLocateSpace(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation *location)
{
    (void)base, (void)time;
    const vrrig_tracker *t = (const vrrig_tracker *)space;
    const float *p = t->position, *q = t->rotation;
    location->pose = (XrPosef){.position = {p[0], p[1], p[2]}, .orientation = {q[0], q[1], q[2], q[3]}};
    location->locationFlags = XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;
    if (t->flags & VRRIG_TRACKED_POSITION)
        location->locationFlags |= XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
    return location->type == XR_TYPE_SPACE_LOCATION ? XR_SUCCESS : XR_ERROR_VALIDATION_FAILURE;
}

int main(void)
{
    vrrig_context *context;
    vrrig_skeleton *skeleton;
    vrrig_recording *recording;
    vrrig_solver *direct, *through_openxr;
    CHECK(!vrrig_context_create(NULL, &context, &error));
    CHECK(!vrrig_mannequin_create(context, NULL, NULL, &skeleton, NULL, &error));
    CHECK(!vrrig_mannequin_perform(context, NULL, NULL, NULL, &recording, NULL, &error));
    CHECK(!vrrig_solver_create(context, skeleton, NULL, &direct, &error));
    CHECK(!vrrig_solver_create(context, skeleton, NULL, &through_openxr, &error));

    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    xr_body body = {0};
    for (vrrig_role role = VRRIG_ROLE_HEAD; role <= VRRIG_ROLE_RIGHT_HAND; role++)
        body.spaces[role] = (XrSpace)&trackers[role];
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    for (uint32_t i = 0; i < 300; i++) {
        vrrig_transform expected[MOST_JOINTS], pose[MOST_JOINTS];
        CHECK(!vrrig_recording_get_frame(recording, i, trackers, VRRIG_ROLE_COUNT, &error));
        if (i > 200)
            trackers[VRRIG_ROLE_LEFT_HAND].flags = VRRIG_TRACKED_ROTATION;
        frame.delta_time = i ? 0.02f : 0;
        CHECK(!vrrig_solver_step(direct, &frame, expected, MOST_JOINTS, &error));
        CHECK(!xr_body_step(&body, (XrTime)(i + 1) * FRAME_TICKS, through_openxr, pose, MOST_JOINTS, &error));
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are wanted
        CHECK(memcmp(pose, expected, vrrig_skeleton_joint_count(skeleton) * sizeof *pose) == 0);
    }
    return EXIT_SUCCESS;
}
