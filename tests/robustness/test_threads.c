// Many solvers on shared data, each on a small stack. CI also runs this under ThreadSanitizer.
#include "support/test.h"

#include "core/thread.h"
#include "skin/weights.h"

enum {
    THREADS = 4,
    STACK_BYTES = 128 << 10,
    MOST_JOINTS = 80
};

typedef struct shared {
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_recording *recording;
} shared;

typedef struct player {
    const shared *data;
    v3 *skinned;
    vrrig_solver *solver;
    vrrig_palette *palette;
    vrrig_weights *rebound;
    vrrig_result result;
    vrrig_error error;
} player;

static vrrig_result play(player *p)
{
    const shared *data = p->data;
    const uint32_t joint_count = data->skeleton->joint_count, vertex_count = data->mesh->vertex_count;
    VRRIGI_TRY(vrrig_solver_create(context, data->skeleton, NULL, &p->solver, &p->error));
    VRRIGI_TRY(vrrig_palette_create(context, data->skeleton, VRRIG_SKINNING_DUAL_QUAT, &p->palette, &p->error));
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_transform pose[MOST_JOINTS];
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    frame.delta_time = 1.0f / 60;
    for (uint32_t f = 0; f < vrrig_recording_frame_count(data->recording); f++) {
        VRRIGI_TRY(vrrig_recording_get_frame(data->recording, f, trackers, VRRIG_ROLE_COUNT, &p->error));
        VRRIGI_TRY(vrrig_solver_step(p->solver, &frame, pose, MOST_JOINTS, &p->error));
    }
    VRRIGI_TRY(vrrig_palette_set_pose(p->palette, pose, joint_count, &p->error));
    const vrrig_skin_desc skin = {
        sizeof skin, vertex_count, 0, vertex_count, data->mesh->positions->raw, .out_positions = p->skinned->raw};
    VRRIGI_TRY(vrrig_skin(p->palette, data->weights, &skin, &p->error));

    // A long call too, so that several callers meet in the context's threads.
    return vrrig_weights_bind(context, data->mesh, data->skeleton, NULL, &p->rebound, NULL, &p->error);
}

static THREAD_FUNCTION(run_player, argument)
{
    player *p = argument;
    p->result = play(p);
    vrrig_solver_destroy(p->solver);
    vrrig_palette_destroy(p->palette);
    return 0;
}

static thread start_on_small_stack(player *p)
{
#ifdef _WIN32
    const thread started = CreateThread(NULL, STACK_BYTES, run_player, p, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    assert_non_null(started);
#else
    thread started;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&started, &attributes, run_player, p), 0);
    pthread_attr_destroy(&attributes);
#endif
    return started;
}

TEST(threads_with_small_stacks_share_data_and_agree)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.detail = 0;
    vrrig_performance_desc performance;
    vrrig_performance_desc_init(&performance, sizeof performance);
    performance.duration = 5;
    shared data;
    ASSERT_OK(vrrig_mannequin_create(context, &body, &data.mesh, &data.skeleton, &data.weights, &error));
    ASSERT_OK(vrrig_mannequin_perform(context, &body, &performance, NULL, &data.recording, NULL, &error));
    test_keep(data.mesh), test_keep(data.skeleton), test_keep(data.weights), test_keep(data.recording);

    const size_t vertex_count = data.mesh->vertex_count;
    player *players = TEST_ARRAY(player, THREADS);
    thread threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        players[i] = (player){.data = &data, .skinned = TEST_ARRAY(v3, vertex_count)};
        threads[i] = start_on_small_stack(&players[i]);
    }
    for (int i = 0; i < THREADS; i++)
        thread_join(threads[i]);

    for (int i = 0; i < THREADS; i++) {
        ASSERT(players[i].result == VRRIG_OK, "%s", players[i].error.message);
        test_keep(players[i].rebound);
        assert_memory_equal(players[i].skinned, players[0].skinned, vertex_count * sizeof(v3));
        assert_memory_equal(players[i].rebound->weights, players[0].rebound->weights, 4 * vertex_count * sizeof(float));
    }
    assert_memory_not_equal(players[0].skinned, data.mesh->positions, vertex_count * sizeof(v3));
}

RUN_TESTS(CASE(threads_with_small_stacks_share_data_and_agree))
