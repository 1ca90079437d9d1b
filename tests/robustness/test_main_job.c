// The whole job, from a bare mesh to the bytes of an animated file, under every kind of trouble that a host can cause.
#include "support/test.h"

#include "clip/clip.h"
#include "skin/weights.h"

typedef struct input {
    vrrig_mesh *mesh;
    vrrig_recording *recording;
    void *file;
    uint64_t file_size;
    uint64_t hash; // of the last output
} input;

typedef struct products {
    vrrig_model *model;
    vrrig_rig *rig;
    vrrig_solver *solver;
} products;

static input make_input(void)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.detail = 0;
    body.arm_angle = 0.6f;
    vrrig_performance_desc performance;
    vrrig_performance_desc_init(&performance, sizeof performance);
    performance.duration = 3;
    performance.frame_rate = 20;

    input in = {0};
    ASSERT_OK(vrrig_mannequin_create(context, &body, &in.mesh, NULL, NULL, &error));
    ASSERT_OK(vrrig_mannequin_perform(context, &body, &performance, NULL, &in.recording, NULL, &error));
    test_keep(in.recording);
    vrrig_model *model;
    ASSERT_OK(vrrig_model_create(context, test_keep(in.mesh), &model, &error));
    ASSERT_OK(vrrig_model_encode(test_keep(model), NULL, NULL, 0, &in.file_size, &error));
    in.file = TEST_ARRAY(char, in.file_size);
    ASSERT_OK(vrrig_model_encode(model, NULL, in.file, in.file_size, &in.file_size, &error));
    return in;
}

static vrrig_result produce(vrrig_context *own, vrrig_progress_fn progress, void *user, input *in, products *p)
{
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.progress = progress;
    desc.progress_user = user;
    VRRIGI_TRY(vrrig_model_decode(own, in->file, in->file_size, NULL, &p->model, &error));
    const vrrig_prepare_desc prepare = {.size = sizeof prepare, .flags = VRRIG_PREPARE_T_POSE};
    VRRIGI_TRY(vrrig_model_rig(p->model, &desc, &prepare, &p->rig, &error));
    VRRIGI_TRY(vrrig_solver_create(own, vrrig_model_skeleton(p->model), NULL, &p->solver, &error));
    const vrrig_track_desc watched = {sizeof watched, 0, progress, user};
    VRRIGI_TRY(vrrig_model_track(p->model, p->solver, in->recording, &watched, "tracked", &error));

    static unsigned char bytes[1 << 20];
    uint64_t size;
    VRRIGI_TRY(vrrig_model_encode(p->model, NULL, bytes, sizeof bytes, &size, &error));
    in->hash = 0;
    for (uint64_t i = 0; i < size; i++)
        in->hash = (in->hash ^ bytes[i]) * 0x100000001B3u;
    return VRRIG_OK;
}

static vrrig_result main_job(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    products p = {0};
    const vrrig_result result = produce(own, progress, user, argument, &p);

    // Whatever failed, the model must still be whole.
    const vrrig_error cause = error;
    uint64_t size;
    if (result != VRRIG_OK && p.model)
        ASSERT_OK(vrrig_model_encode(p.model, NULL, NULL, 0, &size, &error));
    error = cause;

    vrrig_model_destroy(p.model);
    vrrig_rig_destroy(p.rig);
    vrrig_solver_destroy(p.solver);
    return result;
}

TEST(the_job_survives_a_failed_allocation_anywhere)
{
    input in = make_input();
    test_fail_allocations(main_job, &in, test_is_thorough() ? 1 : 29);
}

TEST(the_job_can_be_cancelled_at_each_progress_call)
{
    input in = make_input();
    test_cancel_everywhere(main_job, &in);
}

TEST(the_file_is_the_same_on_any_number_of_threads)
{
    input in = make_input();
    uint64_t first = 0;
    for (uint32_t threads = 1; threads <= 5; threads += 2) {
        const vrrig_context_desc desc = {.size = sizeof desc, .thread_count = threads};
        vrrig_context *own;
        ASSERT_OK(vrrig_context_create(&desc, &own, &error));
        ASSERT_OK(main_job(own, NULL, NULL, &in));
        vrrig_context_destroy(own);
        if (threads == 1)
            first = in.hash;
        assert_true(in.hash == first);
    }
}

TEST(no_bone_changes_its_length)
{
    input in = make_input();
    products p = {0};
    ASSERT_OK(produce(context, NULL, NULL, &in, &p));
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(test_keep(p.model));
    test_keep(p.rig), test_keep(p.solver);
    vrrig_clip *clip;
    ASSERT_OK(vrrig_model_extract_clip(p.model, 0, &clip, &error));
    test_keep(clip);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        const vrrig_transform *pose = vrrigi_clip_pose(clip, frame);
        for (int32_t j = 0; j < (int32_t)skeleton->joint_count; j++) {
            ASSERT_V3_NEAR(v3_load(pose[j].scale), v3_load(skeleton->rest[j].scale), 0);
            if (j != skeleton->humanoid[VRRIG_BONE_HIPS])
                ASSERT_NEAR(v3_length(v3_load(pose[j].position)), v3_length(v3_load(skeleton->rest[j].position)), 1e-6);
        }
    }
}

static const vrrig_rig *rig_of(const vrrig_mesh *mesh)
{
    vrrig_rig *rig;
    ASSERT_OK(vrrig_rig_create(context, mesh, NULL, &rig, &error));
    return test_keep(rig);
}

// The finders sample the shape on a grid, so the rigs agree to about a cell and not to the bit.
TEST(moving_turning_and_scaling_a_mesh_changes_no_rig)
{
    const input in = make_input();
    const vrrig_skeleton *expected = vrrig_rig_skeleton(rig_of(in.mesh));
    vrrigi_random random = {1};
    for (int round = 0; round < 4; round++) {
        const float scale = powf(10, random_between(&random, -3, 3));
        vrrig_transform place =
            transform_make(v3_scale(random_in_ball(&random), 20 * scale), random_rotation(&random, VRRIGI_PI));
        v3_store(place.scale, v3_make(scale, scale, scale));
        const m4 motion = m4_from_transform(&place);
        v3 *positions = TEST_ARRAY(v3, in.mesh->vertex_count);
        for (uint32_t v = 0; v < in.mesh->vertex_count; v++)
            positions[v] = m4_point(motion, in.mesh->positions[v]);
        vrrig_mesh_desc desc = vrrigi_mesh_describe(in.mesh);
        desc.positions = positions->raw;
        vrrig_mesh *moved;
        ASSERT_OK(vrrigi_mesh_create(&job, &desc, &moved));

        const vrrig_skeleton *found = vrrig_rig_skeleton(rig_of(moved));
        assert_int_equal(found->joint_count, expected->joint_count);
        for (uint32_t j = 0; j < found->joint_count; j++) {
            const float miss = v3_distance(found->positions[j], m4_point(motion, expected->positions[j])) / scale;
            ASSERT(miss < 0.03f, "in round %d, %s is %g m off", round, found->names[j], miss);
        }
    }
}

RUN_TESTS(CASE(the_job_survives_a_failed_allocation_anywhere), CASE(the_job_can_be_cancelled_at_each_progress_call),
          CASE(the_file_is_the_same_on_any_number_of_threads), CASE(no_bone_changes_its_length),
          CASE(moving_turning_and_scaling_a_mesh_changes_no_rig))
