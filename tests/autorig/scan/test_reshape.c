#include "people.h"

static vrrig_reshaper *reshaper_keep(const vrrig_body_fit *fit, const vrrig_skeleton *skeleton)
{
    vrrig_reshaper_desc desc;
    vrrig_reshaper_desc_init(&desc, sizeof desc);
    desc.skeleton = skeleton;
    vrrig_reshaper *reshaper;
    ASSERT_OK(vrrig_reshaper_create(context, fit, &desc, &reshaper, &error));
    return test_keep(reshaper);
}

static person reshaped(const vrrig_reshaper *reshaper, const float *wanted, float *measures)
{
    person p;
    ASSERT_OK(vrrig_reshaper_apply(reshaper, wanted, VRRIG_MEASURE_COUNT, &p.mesh, &p.skeleton, measures, &error));
    return (person){test_keep(p.mesh), test_keep(p.skeleton), NULL};
}

TEST(a_reshaped_scan_measures_as_wanted_when_fitted_anew)
{
    const vrrig_body *body = small_model();
    const vrrig_mannequin_desc shape = person_shape(1.7f, 0.2f);
    const person before = person_create(&shape);
    vrrig_mesh_desc desc = vrrigi_mesh_describe(before.mesh);
    desc.uvs = before.mesh->positions->raw;
    const vrrig_mesh *scan = mesh_keep(&desc);
    const vrrig_body_fit *fit = fit_keep(body, scan, NULL);
    ASSERT_NEAR(vrrig_body_fit_measure(fit, VRRIG_MEASURE_HEIGHT), 1.7, 0.005);
    ASSERT_NEAR(vrrig_body_fit_measure(fit, VRRIG_MEASURE_WEIGHT), 70, 12);
    ASSERT_NEAR(vrrig_body_fit_measure(fit, VRRIG_MEASURE_WAIST), 0.85, 0.1);

    const float wanted[VRRIG_MEASURE_COUNT] = {[VRRIG_MEASURE_HEIGHT] = 1.9f, [VRRIG_MEASURE_WAIST] = 1.05f};
    float measures[VRRIG_MEASURE_COUNT];
    const person after = reshaped(reshaper_keep(fit, before.skeleton), wanted, measures);
    ASSERT_NEAR(after.mesh->high.y, 1.9, 0.005);
    ASSERT_NEAR(after.mesh->low.y, scan->low.y, 1e-5);
    assert_memory_equal(after.mesh->uvs, scan->uvs, sizeof(float[2]) * scan->vertex_count);
    assert_memory_equal(after.mesh->indices, scan->indices, sizeof(uint32_t[3]) * scan->triangle_count);
    for (uint32_t v = 0; v < scan->vertex_count; v++)
        ASSERT_BELOW(v3_angle(after.mesh->normals[v], scan->normals[v]), RADIANS(35));

    const vrrig_body_fit *again = fit_keep(body, after.mesh, NULL);
    ASSERT_NEAR(vrrig_body_fit_measure(again, VRRIG_MEASURE_WAIST), 1.05, 0.02);
    for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++)
        ASSERT_NEAR(vrrig_body_fit_measure(again, m) / measures[m], 1, 0.03);
    ASSERT_BELOW(limbs_error(after.skeleton, vrrig_rig_skeleton(vrrig_body_fit_rig(again))), 0.008);
}

TEST(each_measure_can_be_set_and_the_absurd_is_refused)
{
    const vrrig_mannequin_desc shape = person_shape(1.75f, 0);
    const vrrig_mesh *scan = person_create(&shape).mesh;
    const vrrig_body_fit *fit = fit_keep(small_model(), scan, NULL);
    const vrrig_reshaper *reshaper = reshaper_keep(fit, NULL);
    float all[VRRIG_MEASURE_COUNT] = {0}, measures[VRRIG_MEASURE_COUNT];
    assert_memory_equal(reshaped(reshaper, all, NULL).mesh->positions, scan->positions,
                        sizeof(v3) * scan->vertex_count);
    for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++) {
        float wanted[VRRIG_MEASURE_COUNT] = {0};
        wanted[m] = 1.08f * vrrig_body_fit_measure(fit, m);
        all[m] = (m == VRRIG_MEASURE_WEIGHT ? 1.15f : 1.05f) * vrrig_body_fit_measure(fit, m);
        reshaped(reshaper, wanted, measures);
        ASSERT_NEAR(measures[m] / wanted[m], 1, 0.002);
        ASSERT_NEAR(measures[VRRIG_MEASURE_HEIGHT], m == VRRIG_MEASURE_HEIGHT ? 1.89 : 1.75, 0.005);
    }
    reshaped(reshaper, all, measures);
    for (vrrig_measure m = 0; m < VRRIG_MEASURE_COUNT; m++)
        ASSERT_NEAR(measures[m] / all[m], 1, 0.002);

    ASSERT_FAILS(vrrig_reshaper_apply(reshaper, (const float[]){180}, 1, NULL, NULL, NULL, &error),
                 VRRIG_ERROR_UNSUITABLE, "height");
    ASSERT_FAILS(vrrig_reshaper_apply(reshaper, (const float[]){0, 0, 0, 0.1f}, 4, NULL, NULL, NULL, &error),
                 VRRIG_ERROR_UNSUITABLE, "waist");
    ASSERT_FAILS(vrrig_reshaper_apply(reshaper, (const float[]){0, NAN}, 2, NULL, NULL, NULL, &error),
                 VRRIG_ERROR_ARGUMENT, "weight");
}

static vrrig_result prepare_and_apply(vrrig_context *own, vrrig_progress_fn progress, void *user, void *fit)
{
    const vrrig_reshaper_desc desc = {sizeof desc, .progress = progress, .progress_user = user};
    vrrig_reshaper *reshaper = NULL;
    vrrig_mesh *mesh = NULL;
    vrrig_skeleton *skeleton = NULL;
    vrrig_result result = vrrig_reshaper_create(own, fit, &desc, &reshaper, &error);
    if (result == VRRIG_OK)
        result = vrrig_reshaper_apply(reshaper, (const float[]){1.8f}, 1, &mesh, &skeleton, NULL, &error);
    vrrig_mesh_destroy(mesh);
    vrrig_skeleton_destroy(skeleton);
    vrrig_reshaper_destroy(reshaper);
    return result;
}

TEST(reshaping_survives_failure_and_cancelling)
{
    const vrrig_mannequin_desc shape = person_shape(1.75f, 0);
    vrrig_body_fit *fit = fit_keep(sample_model(), person_create(&shape).mesh, NULL);
    test_fail_allocations(prepare_and_apply, fit, test_is_thorough() ? 1 : 7);
    test_cancel_everywhere(prepare_and_apply, fit);
}

RUN_TESTS(CASE(a_reshaped_scan_measures_as_wanted_when_fitted_anew),
          CASE(each_measure_can_be_set_and_the_absurd_is_refused), CASE(reshaping_survives_failure_and_cancelling))
