// Reads a network file, and runs it in whichever job it says that it is for.
#include "fuzz.h"

static void solve_with(const vrrig_network *network, const vrrig_skeleton *skeleton)
{
    vrrig_solver_desc desc;
    vrrig_solver *solver;
    vrrig_solver_desc_init(&desc, sizeof desc);
    desc.network = network;
    if (!succeeded(vrrig_solver_create(context, skeleton, &desc, &solver, &error)))
        return;
    keep(solver);
    const vrrig_tracker trackers[VRRIG_ROLE_COUNT] = {{{0, 1.6f, 0}, {0, 1, 0, 0}, VRRIG_TRACKED_BOTH}};
    vrrig_transform *pose = allocate(skeleton->joint_count, sizeof *pose);
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    frame.delta_time = 0.03f;
    for (int i = 0; i < 4; i++) {
        CHECK(succeeded(vrrig_solver_step(solver, &frame, pose, skeleton->joint_count, &error)));
        check_pose(pose, skeleton->joint_count);
    }
}

void fuzz_one(fuzz_input *input)
{
    vrrig_network *network;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.detail = 0;
    if (!succeeded(vrrig_network_decode(context, take_sealed(input), input->size, &network, &error)))
        return;
    keep(network);
    if (!MUST_SUCCEED(vrrig_mannequin_create(context, &body, &mesh, &skeleton, NULL, &error)))
        return;
    keep(mesh);
    solve_with(network, keep(skeleton));

    vrrig_bind_desc bind;
    vrrig_bind_desc_init(&bind, sizeof bind);
    bind.network = network;
    if (succeeded(vrrig_weights_bind(context, mesh, skeleton, &bind, &weights, NULL, &error)))
        check_weights(keep(weights), mesh, skeleton);

    vrrig_rig *rig;
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.network = network;
    desc.flags = VRRIG_RIG_FORCE | VRRIG_RIG_NO_WEIGHTS;
    if (vrrig_network_get_kind(network) == VRRIG_NETWORK_FINDER &&
        succeeded(vrrig_rig_create(context, mesh, &desc, &rig, &error)))
        check_pose(vrrig_rig_skeleton(keep(rig))->rest, vrrig_rig_skeleton(rig)->joint_count);
}
