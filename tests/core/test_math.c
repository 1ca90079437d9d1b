#include "support/test.h"

TEST(rotations_convert_both_ways)
{
    vrrigi_random random = {1};
    for (int round = 0; round < 500; round++) {
        const quat q = random_rotation(&random, VRRIGI_PI);
        vrrig_transform t = transform_make(random_in_ball(&random), q);
        v3_store(t.scale, v3_make(2, 0.5f, round % 2 ? 3 : -3));
        const m4 m = m4_from_transform(&t);
        const v3 p = random_in_ball(&random);
        ASSERT_V3_NEAR(m4_point(m, p), v3_add(quat_rotate(q, v3_mul(p, v3_load(t.scale))), v3_load(t.position)), 1e-5);
        const vrrig_transform back = m4_to_transform(m);
        ASSERT_QUAT_NEAR(quat_load(back.rotation), q, 1e-5);
        ASSERT_V3_NEAR(v3_load(back.scale), v3_load(t.scale), 1e-5);
        ASSERT_QUAT_NEAR(quat_exp(quat_log(quat_scale(q, -1))), q, 1e-5);
    }
}

TEST(the_turn_between_directions_holds_when_they_are_nearly_opposite)
{
    vrrigi_random random = {2};
    for (int round = 0; round < 500; round++) {
        const v3 a = v3_unit(random_in_ball(&random));
        const float apart = round % 10 == 0 ? 0 : powf(10, random_between(&random, -8, 1));
        const v3 b = v3_unit(v3_add_scaled(v3_negate(a), random_in_ball(&random), apart));
        ASSERT_V3_NEAR(quat_rotate(quat_between(a, b), a), b, 2e-5);
    }
    ASSERT_QUAT_NEAR(quat_between(V3_ZERO, V3_X), QUAT_IDENTITY, 0);
}

TEST(twist_ignores_swing)
{
    const quat swung = quat_mul(quat_about(V3_Y, 1.2f), quat_about(V3_X, -2.5f));
    ASSERT_NEAR(quat_twist(swung, V3_X), -2.5, 1e-5);
    ASSERT_NEAR(quat_twist(quat_scale(swung, -1), V3_X), -2.5, 1e-5);
}

TEST(slerp_goes_the_short_way_at_an_even_pace)
{
    const quat far_side = quat_scale(quat_about(V3_Z, 2), -1);
    ASSERT_QUAT_NEAR(quat_slerp(QUAT_IDENTITY, far_side, 0.25f), quat_about(V3_Z, 0.5f), 1e-6);
}

RUN_TESTS(CASE(rotations_convert_both_ways), CASE(the_turn_between_directions_holds_when_they_are_nearly_opposite),
          CASE(twist_ignores_swing), CASE(slerp_goes_the_short_way_at_an_even_pace))
