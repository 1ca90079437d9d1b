// A progress callback may destroy anything, and cannot change what its call is changing.
#include "support/test.h"

typedef struct meddler {
    vrrig_context *context;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_clip *clip;
    vrrig_recording *recording;
    vrrig_model *model;
    vrrig_solver *solver;
    vrrig_sketch *sketch;
    uint32_t calls;
} meddler;

static const float strip[] = {0, 0, 1, 0, 1, 0.3f, 0, 0.3f};

static vrrig_result draw(const meddler *m, vrrig_progress_fn progress)
{
    vrrig_outline_desc desc;
    vrrig_outline_desc_init(&desc, sizeof desc);
    desc.points = strip;
    desc.point_count = VRRIGI_COUNT_OF(strip) / 2;
    desc.progress = progress;
    desc.progress_user = (void *)m;
    return vrrig_sketch_draw(m->sketch, &desc, NULL, &error);
}

// With a context of its own, so that this goes too.
static meddler make_all(void)
{
    meddler m = {0};
    vrrig_mannequin_desc body;
    vrrig_performance_desc performance;
    vrrig_mannequin_desc_init(&body, sizeof body);
    vrrig_performance_desc_init(&performance, sizeof performance);
    body.detail = 0;
    performance.duration = 0.2f;
    ASSERT_OK(vrrig_context_create(NULL, &m.context, &error));
    ASSERT_OK(vrrig_mannequin_create(m.context, &body, &m.mesh, &m.skeleton, &m.weights, &error));
    ASSERT_OK(vrrig_mannequin_perform(m.context, &body, &performance, &m.clip, &m.recording, NULL, &error));
    ASSERT_OK(vrrig_model_create(m.context, m.mesh, &m.model, &error));
    ASSERT_OK(vrrig_model_set_rig(m.model, m.skeleton, m.weights, NULL, &error));
    ASSERT_OK(vrrig_solver_create(m.context, vrrig_model_skeleton(m.model), NULL, &m.solver, &error));
    ASSERT_OK(vrrig_sketch_create(m.context, &m.sketch, &error));
    ASSERT_OK(draw(&m, NULL));
    return m;
}

static int32_t destroy_all(void *user, const char *stage, float fraction)
{
    (void)stage, (void)fraction;
    meddler *m = user;
    vrrig_sketch_destroy(m->sketch);
    vrrig_solver_destroy(m->solver);
    vrrig_model_destroy(m->model);
    vrrig_recording_destroy(m->recording);
    vrrig_clip_destroy(m->clip);
    vrrig_weights_destroy(m->weights);
    vrrig_skeleton_destroy(m->skeleton);
    vrrig_mesh_destroy(m->mesh);
    vrrig_context_destroy(m->context);
    *m = (meddler){.calls = m->calls + 1};
    return 0;
}

// Makes a call with the default options of a kind, and the callback.
#define WITH(kind, callback, call)                                                                                     \
    do {                                                                                                               \
        vrrig_##kind##_desc desc;                                                                                      \
        vrrig_##kind##_desc_init(&desc, sizeof desc);                                                                  \
        desc.progress = callback;                                                                                      \
        desc.progress_user = &m;                                                                                       \
        ASSERT_OK(call);                                                                                               \
        assert_true(m.calls > 0);                                                                                      \
    } while (0)

// The sanitizers are the real judge of this.
#define SURVIVES(kind, call)                                                                                           \
    do {                                                                                                               \
        meddler m = make_all();                                                                                        \
        void *made = NULL;                                                                                             \
        WITH(kind, destroy_all, call);                                                                                 \
        vrrigi_release(made);                                                                                          \
    } while (0)

TEST(a_callback_may_destroy_everything)
{
    uint64_t size;
    vrrig_rig_errors errors;
    SURVIVES(bind, vrrig_weights_bind(m.context, m.mesh, m.skeleton, &desc, (void *)&made, NULL, &error));
    SURVIVES(smooth, vrrig_weights_smooth(m.context, m.mesh, m.weights, &desc, (void *)&made, &error));
    SURVIVES(transfer,
             vrrig_weights_transfer(m.context, m.mesh, m.weights, m.mesh, &desc, (void *)&made, NULL, &error));
    SURVIVES(lod, vrrig_lod_create(m.context, m.mesh, m.skeleton, m.weights, &desc, (void *)&made, &error));
    SURVIVES(rig, vrrig_rig_create(m.context, vrrig_model_mesh(m.model), &desc, (void *)&made, &error));
    SURVIVES(rig, vrrig_model_rig(m.model, &desc, NULL, NULL, &error));
    SURVIVES(rig, vrrig_model_evaluate_rig(m.model, &desc, &errors, sizeof errors, NULL, &error));
    SURVIVES(prepare, vrrig_model_prepare(m.model, &desc, &error));
    SURVIVES(save, vrrig_model_encode(m.model, &desc, NULL, 0, &size, &error));
    SURVIVES(track, vrrig_model_track(m.model, m.solver, m.recording, &desc, NULL, &error));
    SURVIVES(track, vrrig_solver_track(m.solver, m.recording, &desc, (void *)&made, &error));
    SURVIVES(retarget, vrrig_clip_retarget(m.context, m.skeleton, m.clip, m.skeleton, &desc, (void *)&made, &error));
    SURVIVES(simulate, vrrig_clip_simulate(m.context, m.skeleton, m.clip, &desc, (void *)&made, NULL, &error));
    meddler m = make_all();
    ASSERT_OK(draw(&m, destroy_all));
}

static int32_t scale_model(void *user, const char *stage, float fraction)
{
    (void)stage, (void)fraction;
    meddler *m = user;
    m->calls++;
    ASSERT_FAILS(vrrig_model_scale(m->model, 2, &error), VRRIG_ERROR_ARGUMENT, "busy");
    ASSERT_FAILS(vrrig_model_fit_player(m->model, 1, &error), VRRIG_ERROR_ARGUMENT, "busy");
    assert_non_null(vrrig_model_mesh(m->model));
    return 0;
}

static int32_t calibrate_solver(void *user, const char *stage, float fraction)
{
    (void)stage, (void)fraction;
    meddler *m = user;
    const vrrig_calibration_desc desc = {.size = sizeof desc, .method = VRRIG_CALIBRATE_HEIGHT, .eye_height = 1};
    m->calls++;
    ASSERT_FAILS(vrrig_solver_calibrate(m->solver, &desc, &error), VRRIG_ERROR_ARGUMENT, "busy");
    return 0;
}

static int32_t remove_shape(void *user, const char *stage, float fraction)
{
    (void)stage, (void)fraction;
    ASSERT_FAILS(vrrig_sketch_remove(((meddler *)user)->sketch, 0, &error), VRRIG_ERROR_ARGUMENT, "busy");
    return 0;
}

static int32_t undo(void *user, const char *stage, float fraction)
{
    (void)stage, (void)fraction;
    assert_false(vrrig_sketch_undo(((meddler *)user)->sketch));
    return 0;
}

TEST(but_not_change_what_its_call_is_changing)
{
    meddler m = make_all();
    WITH(track, calibrate_solver, vrrig_model_track(m.model, m.solver, m.recording, &desc, NULL, &error));
    m.calls = 0;
    WITH(rig, scale_model, vrrig_model_rig(m.model, &desc, NULL, NULL, &error));
    ASSERT_OK(vrrig_model_scale(m.model, 2, &error));

    const vrrig_cut_desc cut = {sizeof cut, .point = {0.5f}, .normal = {1}, .progress = undo, .progress_user = &m};
    ASSERT_FAILS(vrrig_sketch_cut(m.sketch, &cut, &error), VRRIG_ERROR_ARGUMENT, "busy");
    assert_int_equal(vrrig_sketch_shape_count(m.sketch), 1);
    ASSERT_OK(draw(&m, remove_shape));
    assert_true(vrrig_sketch_undo(m.sketch));
    destroy_all(&m, "", 0);
}

RUN_TESTS(CASE(a_callback_may_destroy_everything), CASE(but_not_change_what_its_call_is_changing))
