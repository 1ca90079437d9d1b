#include "people.h"

#include "autorig/scan/model.h"
#include "core/stored.h"
#include "geometry/mean_value.h"

static uint8_t *encoded(const vrrig_body *body, uint64_t *size)
{
    ASSERT_OK(vrrig_body_encode(body, NULL, 0, size, &error));
    uint8_t *bytes = TEST_ARRAY(uint8_t, *size);
    ASSERT_OK(vrrig_body_encode(body, bytes, *size, size, &error));
    return bytes;
}

TEST(mean_value_coordinates_reproduce_their_point)
{
    vrrigi_surface surface;
    const vrrig_body *body = small_model();
    const v3 *joints = body->skeleton->positions;
    v3 mixed[VRRIG_BONE_LEFT_HAND + 1];
    ASSERT_OK(vrrigi_body_surface(&job, body, &surface));
    ASSERT_OK(
        vrrigi_mean_value_mix(&job, &surface, surface.positions->raw, 3, joints, VRRIGI_COUNT_OF(mixed), mixed->raw));
    for (size_t j = 0; j < VRRIGI_COUNT_OF(mixed); j++)
        ASSERT_V3_NEAR(mixed[j], joints[j], 1e-4);
    ASSERT_OK(vrrigi_mean_value_mix(&job, &surface, surface.positions->raw, 3, surface.positions + 7, 1, mixed->raw));
    ASSERT_V3_NEAR(mixed[0], surface.positions[7], 1e-6);
}

TEST(components_have_the_variance_of_the_examples)
{
    const vrrig_body *body = small_model();
    assert_int_equal(vrrig_body_component_count(body), 4);
    float variance = 0;
    for (size_t k = 0; k < 4; k++)
        variance += f_square(body->slopes[k * VRRIG_MEASURE_COUNT + VRRIG_MEASURE_HEIGHT]);
    ASSERT_NEAR(sqrtf(variance), 0.0654, 0.002); // of the logarithms of the five heights

    vrrig_body_desc desc = examples_create();
    vrrig_body *fewer;
    desc.max_components = 2;
    ASSERT_OK(vrrig_body_create(context, &desc, &fewer, &error));
    assert_int_equal(vrrig_body_component_count(test_keep(fewer)), 2);
}

TEST(joints_follow_the_skin_and_a_rig_is_found)
{
    const vrrig_body *told = small_model();
    vrrig_body_desc desc = examples_create();
    vrrig_body *body;
    desc.joints = NULL;
    ASSERT_OK(vrrig_body_create(context, &desc, &body, &error));
    ASSERT_BELOW(limbs_error(((vrrig_body *)test_keep(body))->skeleton, told->skeleton), 0.002);
    desc.skeleton = NULL;
    desc.weights = NULL;
    ASSERT_OK(vrrig_body_create(context, &desc, &body, &error));
    ASSERT_BELOW(limbs_error(((vrrig_body *)test_keep(body))->skeleton, told->skeleton), 0.02);
}

TEST(bad_examples_are_named)
{
    vrrig_body_desc desc = examples_create();
    const size_t count = desc.mesh->vertex_count;
    v3 *second = (v3 *)desc.positions, *third = second + count;
    vrrig_body *body = NULL;
    for (size_t v = 0; v < count; v++)
        third[v] = desc.mesh->positions[v * 37 % count];
    ASSERT_FAILS(vrrig_body_create(context, &desc, &body, &error), VRRIG_ERROR_UNSUITABLE, "example 3 does not have");
    for (size_t v = 0; v < count; v++)
        second[v] = v3_scale(second[v], 100);
    ASSERT_FAILS(vrrig_body_create(context, &desc, &body, &error), VRRIG_ERROR_UNSUITABLE, "units");
    second[5].y = NAN;
    ASSERT_FAILS(vrrig_body_create(context, &desc, &body, &error), VRRIG_ERROR_DATA, "example 2");
    desc.weights = NULL;
    ASSERT_FAILS(vrrig_body_create(context, &desc, &body, &error), VRRIG_ERROR_ARGUMENT, "weights");
    desc.example_count = VRRIG_MAX_BODY_EXAMPLES + 1;
    ASSERT_FAILS(vrrig_body_create(context, &desc, &body, &error), VRRIG_ERROR_LIMIT, "examples");
    assert_null(body);
}

TEST(a_stored_model_reads_back_and_damage_is_refused)
{
    const vrrig_body *body = small_model();
    vrrig_body *copy;
    uint64_t size, again;
    uint8_t *bytes = encoded(body, &size);
    ASSERT_OK(vrrig_body_decode(context, bytes, size, &copy, &error));
    assert_memory_equal(encoded(test_keep(copy), &again), bytes, size);
    for (size_t i = 0; i < (size_t)3 * body->point_count * body->mode_count; i += 7)
        ASSERT_NEAR(copy->modes[i], body->modes[i], 5e-6);

    ASSERT_FAILS(vrrig_body_encode(body, bytes, size - 1, &again, &error), VRRIG_ERROR_CAPACITY, "");
    ASSERT_FAILS(vrrig_body_decode(context, bytes, size / 2, &copy, &error), VRRIG_ERROR_DATA, "body model is damaged");
    bytes[size / 2] ^= 1;
    ASSERT_FAILS(vrrig_body_decode(context, bytes, size, &copy, &error), VRRIG_ERROR_DATA, "body model is damaged");
    for (uint64_t cut = 12; cut < size; cut = cut * 3 / 2) {
        uint8_t *start = memcpy(TEST_ARRAY(uint8_t, cut), bytes, cut);
        vrrigi_stored_seal(start, cut);
        ASSERT_FAILS(vrrig_body_decode(context, start, cut, &copy, &error), VRRIG_ERROR_DATA, "body model");
    }
    bytes[4] = 2;
    ASSERT_FAILS(vrrig_body_decode(context, bytes, size, &copy, &error), VRRIG_ERROR_UNSUPPORTED, "version 2");
}

static const char *sample_path;

static vrrig_result build_and_load(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    vrrig_body_desc desc = *(const vrrig_body_desc *)argument;
    desc.progress = progress;
    desc.progress_user = user;
    vrrig_body *body = NULL, *loaded = NULL;
    vrrig_result result = vrrig_body_create(own, &desc, &body, &error);
    if (result == VRRIG_OK)
        result = vrrig_body_load(own, sample_path, &loaded, &error);
    vrrig_body_destroy(body);
    vrrig_body_destroy(loaded);
    return result;
}

TEST(building_survives_failure_and_cancelling)
{
    vrrig_body_desc desc = examples_create();
    sample_path = test_source_path("tests/autorig/scan/version1.body");
    test_fail_allocations(build_and_load, &desc, test_is_thorough() ? 1 : 7);
    test_cancel_everywhere(build_and_load, &desc);
}

RUN_TESTS(CASE(mean_value_coordinates_reproduce_their_point), CASE(components_have_the_variance_of_the_examples),
          CASE(joints_follow_the_skin_and_a_rig_is_found), CASE(bad_examples_are_named),
          CASE(a_stored_model_reads_back_and_damage_is_refused), CASE(building_survives_failure_and_cancelling))
