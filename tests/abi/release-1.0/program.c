// Written against release 1.0, and frozen: never edit it.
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
    vrrig_mesh *mesh;
    vrrig_recording *recording;
    CHECK(!vrrig_context_create(NULL, &context, &error));
    CHECK(!vrrig_mannequin_create(context, NULL, &mesh, NULL, NULL, &error));
    CHECK(!vrrig_mannequin_perform(context, NULL, NULL, NULL, &recording, NULL, &error));

    vrrig_bind_desc bind;
    vrrig_rig_desc wanted;
    vrrig_rig *rig;
    vrrig_bind_desc_init(&bind, sizeof bind);
    vrrig_rig_desc_init(&wanted, sizeof wanted);
    bind.max_influences = 2;
    wanted.bind = &bind;
    wanted.flags = VRRIG_RIG_NO_FINGERS;
    CHECK(!vrrig_rig_create(context, mesh, &wanted, &rig, &error));
    const vrrig_skeleton *skeleton = vrrig_rig_skeleton(rig);
    CHECK(vrrig_weights_influences(vrrig_rig_weights(rig)) == 2 && vrrig_rig_confidence(rig) > VRRIG_DOUBTFUL);
    CHECK(vrrig_skeleton_find_joint(skeleton, "leftIndexProximal") == VRRIG_NONE);

    // The embedding's penalties can be read, and its weights set.
    vrrig_rig *other;
    float total = 0;
    for (vrrig_penalty penalty = 0; penalty < VRRIG_PENALTY_COUNT; penalty++)
        total += vrrig_rig_penalty(rig, penalty);
    CHECK(total > 0);
    wanted.penalty_weights[VRRIG_PENALTY_ASYMMETRY] *= 2;
    CHECK(!vrrig_rig_create(context, mesh, &wanted, &other, &error));
    CHECK(vrrig_rig_penalty(other, VRRIG_PENALTY_SHORT_CHAIN) + vrrig_rig_penalty(other, VRRIG_PENALTY_BONE_DIRECTION) >
          0);

    vrrig_solver_desc options;
    vrrig_solver *solver;
    vrrig_solver_desc_init(&options, sizeof options);
    options.shoulder_motion = 0.3f;
    CHECK(!vrrig_solver_create(context, skeleton, &options, &solver, &error));
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_transform pose[128];
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    frame.delta_time = 1.0f / 60;
    for (uint32_t i = 0; i < 30; i++) {
        CHECK(!vrrig_recording_get_frame(recording, i, trackers, VRRIG_ROLE_COUNT, &error));
        CHECK(!vrrig_solver_step(solver, &frame, pose, 128, &error));
    }
    struct {
        vrrig_solver_status status;
        uint32_t guard;
    } out = {.guard = 7};
    CHECK(!vrrig_solver_get_status(solver, &out.status, sizeof out.status, &error));
    CHECK(out.guard == 7 && out.status.posture == VRRIG_POSTURE_STANDING && out.status.scale > 0.9f &&
          out.status.scale < 1.1f);

    vrrig_model *model;
    vrrig_clip *clip;
    uint64_t size;
    const vrrig_track_desc watched = {sizeof watched, 0, NULL, NULL};
    CHECK(!vrrig_model_create(context, mesh, &model, &error));
    CHECK(!vrrig_model_set_rig(model, skeleton, vrrig_rig_weights(rig), NULL, &error));
    CHECK(!vrrig_solver_track(solver, recording, &watched, &clip, &error));
    CHECK(!vrrig_model_add_clip(model, clip, "tracked", &error));
    CHECK(!vrrig_model_encode(model, NULL, NULL, 0, &size, &error) && size > 100000);

    vrrig_clip_destroy(clip);
    vrrig_model_destroy(model);
    vrrig_solver_destroy(solver);
    vrrig_rig_destroy(other);
    vrrig_rig_destroy(rig);
    vrrig_recording_destroy(recording);
    vrrig_mesh_destroy(mesh);
    CHECK(vrrig_context_memory_used(context) < 100000);
    vrrig_context_destroy(context);
    return EXIT_SUCCESS;
}
