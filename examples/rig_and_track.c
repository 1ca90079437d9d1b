// The main job: rigs a bare mesh, then poses and skins it from VR trackers, frame by frame as a game would.
// A generated mannequin stands in for the character and for the player.
//
//     cc rig_and_track.c $(pkg-config --cflags --libs vrrig)
#include <vrrig/vrrig.h>

#include <stdio.h>
#include <stdlib.h>

static vrrig_error error;

static void check(vrrig_result result)
{
    if (result != VRRIG_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        abort();
    return memory;
}

// The player stands in a T-pose once, which gives their size.
static void calibrate(vrrig_solver *solver, const vrrig_recording *t_pose)
{
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    check(vrrig_recording_get_frame(t_pose, 0, trackers, VRRIG_ROLE_COUNT, &error));
    vrrig_calibration_desc calibration;
    vrrig_calibration_desc_init(&calibration, sizeof calibration);
    calibration.trackers = trackers;
    check(vrrig_solver_calibrate(solver, &calibration, &error));
}

static void play(const vrrig_mesh *mesh, const vrrig_rig *rig, vrrig_solver *solver, vrrig_palette *palette,
                 const vrrig_recording *motion)
{
    const uint32_t joint_count = vrrig_skeleton_joint_count(vrrig_rig_skeleton(rig));
    const uint32_t vertex_count = vrrig_mesh_vertex_count(mesh);
    vrrig_transform *pose = allocate(joint_count, sizeof *pose);
    float *rest = allocate(vertex_count, sizeof(float[3])), *posed = allocate(vertex_count, sizeof(float[3]));
    check(vrrig_mesh_get_attribute(mesh, VRRIG_ATTRIBUTE_POSITION, rest, vertex_count, 0, &error));

    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.delta_time = 1.0f / 60;
    frame.trackers = trackers;

    vrrig_skin_desc skin;
    vrrig_skin_desc_init(&skin, sizeof skin);
    skin.vertex_count = vertex_count;
    skin.positions = rest;
    skin.out_positions = posed;

    // Nothing in this loop allocates.
    for (uint32_t i = 0; i < vrrig_recording_frame_count(motion); i++) {
        check(vrrig_recording_get_frame(motion, i, trackers, VRRIG_ROLE_COUNT, &error));
        check(vrrig_solver_step(solver, &frame, pose, joint_count, &error));
        check(vrrig_palette_set_pose(palette, pose, joint_count, &error));
        check(vrrig_skin(palette, vrrig_rig_weights(rig), &skin, &error));
        if (i % 120 == 0)
            printf("%2u s: vertex 0 is at %5.2f %5.2f %5.2f\n", i / 60, posed[0], posed[1], posed[2]);
    }
    free(posed);
    free(rest);
    free(pose);
}

int main(void)
{
    vrrig_context *context;
    vrrig_mesh *mesh;
    vrrig_recording *motion, *t_pose;
    check(vrrig_context_create(NULL, &context, &error));
    check(vrrig_mannequin_create(context, NULL, &mesh, NULL, NULL, &error));
    check(vrrig_mannequin_perform(context, NULL, NULL, NULL, &motion, &t_pose, &error));

    vrrig_rig *rig;
    check(vrrig_rig_create(context, mesh, NULL, &rig, &error));
    printf("found %u joints\n", vrrig_skeleton_joint_count(vrrig_rig_skeleton(rig)));

    vrrig_solver *solver;
    vrrig_palette *palette;
    check(vrrig_solver_create(context, vrrig_rig_skeleton(rig), NULL, &solver, &error));
    check(vrrig_palette_create(context, vrrig_rig_skeleton(rig), VRRIG_SKINNING_LINEAR, &palette, &error));
    calibrate(solver, t_pose);
    play(mesh, rig, solver, palette, motion);

    vrrig_palette_destroy(palette);
    vrrig_solver_destroy(solver);
    vrrig_rig_destroy(rig);
    vrrig_recording_destroy(t_pose);
    vrrig_recording_destroy(motion);
    vrrig_mesh_destroy(mesh);
    vrrig_context_destroy(context);
    return EXIT_SUCCESS;
}
