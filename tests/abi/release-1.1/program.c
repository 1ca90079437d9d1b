// Written against release 1.1, and frozen: never edit it.
#include <vrrig/vrrig.h>

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                                                               \
    if (!(condition))                                                                                                  \
    return fprintf(stderr, "line %d: %s\n", __LINE__, error.message)

static vrrig_error error;

int main(void)
{
    vrrig_context *context;
    vrrig_mannequin_desc doll;
    vrrig_mesh *mesh;
    vrrig_model *model;
    vrrig_prepare_desc prepare;
    vrrig_springs *springs;
    vrrig_mannequin_desc_init(&doll, sizeof doll);
    vrrig_prepare_desc_init(&prepare, sizeof prepare);
    doll.detail = 0;
    doll.cartoon = doll.feminine = 1;
    doll.arm_angle = 0.65f;
    doll.dressed = 1;
    prepare.flags = VRRIG_PREPARE_SECONDARY;
    CHECK(!vrrig_context_create(NULL, &context, &error));
    CHECK(!vrrig_mannequin_create(context, &doll, &mesh, NULL, NULL, &error));
    CHECK(!vrrig_model_create(context, mesh, &model, &error));
    CHECK(!vrrig_model_rig(model, NULL, &prepare, NULL, &error));
    CHECK(!vrrig_model_extract_springs(model, &springs, &error) && vrrig_springs_count(springs) > 0);

    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    const uint32_t joint_count = vrrig_skeleton_joint_count(skeleton);
    vrrig_capsule capsules[VRRIG_BODY_CAPSULE_COUNT];
    vrrig_solver *solver;
    vrrig_swinger *swinger;
    vrrig_packer *packer;
    vrrig_remote *remote;
    CHECK(!vrrig_capsules_fit(context, vrrig_model_mesh(model), skeleton, vrrig_model_weights(model), NULL, capsules,
                              VRRIG_BODY_CAPSULE_COUNT, &error));
    CHECK(!vrrig_solver_create(context, skeleton, NULL, &solver, &error));
    CHECK(!vrrig_solver_set_capsules(solver, capsules, VRRIG_BODY_CAPSULE_COUNT, &error));
    CHECK(!vrrig_swinger_create(context, springs, NULL, &swinger, &error));
    CHECK(!vrrig_packer_create(context, skeleton, &packer, &error));
    CHECK(!vrrig_remote_create(context, skeleton, NULL, &remote, &error));

    // Two seconds by stick, on a floor that is 1 m up.
    static vrrig_transform pose[256];
    vrrig_tracker trackers[VRRIG_ROLE_COUNT] = {{{0, 2.6f, 0}, {0, 1, 0, 0}, VRRIG_TRACKED_BOTH}};
    vrrig_frame_desc frame;
    vrrig_packet_desc sent;
    vrrig_solver_status status = {0};
    vrrig_frame_desc_init(&frame, sizeof frame);
    vrrig_packet_desc_init(&sent, sizeof sent);
    frame.trackers = trackers;
    frame.delta_time = 0.02f;
    frame.stage.position[1] = 1;
    frame.locomotion = (vrrig_locomotion){VRRIG_SUPPORT_GROUND, {0, 0, 1}, 0};
    int steps = 0;
    for (int i = 0; i < 100; i++) {
        trackers[0].position[2] = frame.stage.position[2] += 0.02f;
        for (int p = 0; p < VRRIG_PROBE_COUNT && i > 0; p++)
            frame.hits[p] = (vrrig_hit){{status.probes[p].origin[0], 1, status.probes[p].origin[2]}, {0, 1, 0}};
        CHECK(!vrrig_solver_step(solver, &frame, pose, 256, &error));
        CHECK(!vrrig_solver_get_status(solver, &status, sizeof status, &error));
        CHECK(!vrrig_swinger_step(swinger, &status.root, frame.delta_time, pose, joint_count, &error));
        steps += ((status.feet[0].flags | status.feet[1].flags) & VRRIG_FOOT_LANDED) != 0;

        uint8_t packet[VRRIG_MAX_PACKET_SIZE];
        uint64_t size;
        sent.time += 0.02;
        sent.root = status.root;
        CHECK(!vrrig_packer_encode(packer, pose, joint_count, &sent, packet, sizeof packet, &size, &error));
        CHECK(!vrrig_remote_receive(remote, packet, size, sent.time + 5, &error));
        CHECK(!vrrig_remote_sample(remote, sent.time + 5, pose, 256, &error));
    }
    vrrig_remote_status seen;
    CHECK(!vrrig_remote_get_status(remote, &seen, sizeof seen, &error) && seen.has_pose && steps >= 2);

    vrrig_remote_destroy(remote);
    vrrig_packer_destroy(packer);
    vrrig_swinger_destroy(swinger);
    vrrig_solver_destroy(solver);
    vrrig_springs_destroy(springs);
    vrrig_model_destroy(model);
    vrrig_mesh_destroy(mesh);
    vrrig_context_destroy(context);
    return EXIT_SUCCESS;
}
