#include "clip/recording.h"
#include "support/disguise.h"

typedef struct fitting {
    vrrig_tracker worn[VRRIG_ROLE_COUNT], known[VRRIG_ROLE_COUNT];
    vrrig_role roles[VRRIG_ROLE_COUNT];
} fitting;

// All trackers on a body that stands at rest, of which the headset and the controllers are known.
static fitting stand(const vrrig_mannequin_desc *body, uint32_t seed)
{
    const vrrig_skeleton *skeleton = plain_skeleton(body);
    const double time = 0;
    const vrrig_clip_desc still = {sizeof still, skeleton->joint_count, 1, 0, &time, skeleton->rest};
    const vrrig_simulate_desc desc = {sizeof desc, (1 << VRRIG_ROLE_COUNT) - 1, .seed = seed};
    vrrig_clip *clip;
    vrrig_recording *recording;
    ASSERT_OK(vrrigi_clip_create(&job, &still, &clip));
    ASSERT_OK(vrrig_clip_simulate(context, skeleton, clip, &desc, &recording, NULL, &error));
    test_keep(recording);

    fitting f = {0};
    vrrigi_random random = {seed};
    const vrrigi_frame spot = {quat_about(V3_Y, random_between(&random, -3, 3)), v3_make(3, 0, -2), 1};
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        f.worn[role] = recording->trackers[role];
        v3_store(f.worn[role].position, frame_point(spot, v3_load(f.worn[role].position)));
        quat_store(f.worn[role].rotation, quat_mul(spot.rotation, quat_load(f.worn[role].rotation)));
    }
    memcpy(f.known, f.worn, VRRIG_ROLE_HIPS * sizeof *f.known);
    return f;
}

static vrrig_result assign(fitting *f, vrrig_role first, uint32_t count)
{
    return vrrig_roles_assign(f->known, &f->worn[first], count, f->roles, &error);
}

TEST(any_set_in_any_order_on_any_body_gets_its_roles)
{
    vrrigi_random random = {9};
    for (uint32_t trial = 0; trial < 150; trial++) {
        vrrig_mannequin_desc body;
        vrrig_mannequin_desc_init(&body, sizeof body);
        body.height = random_between(&random, 1.2f, 2.1f);
        body.leg_length = random_between(&random, 0.92f, 1.08f);
        body.arm_length = random_between(&random, 0.9f, 1.1f);
        body.arm_angle = random_between(&random, 0, 0.8f);
        body.leg_angle = random_between(&random, 0, 0.15f);
        fitting f = stand(&body, trial);

        vrrig_role expected[VRRIG_ROLE_COUNT] = {0};
        vrrig_tracker shuffled[VRRIG_ROLE_COUNT];
        uint32_t count = 0;
        for (vrrig_role role = VRRIG_ROLE_HIPS; role < VRRIG_ROLE_COUNT; role++) {
            if (random_below(&random, 4) > trial % 4)
                continue;
            const uint32_t place = random_below(&random, ++count);
            expected[count - 1] = expected[place];
            expected[place] = role;
        }
        for (uint32_t i = 0; i < count; i++)
            shuffled[i] = f.worn[expected[i]];
        ASSERT_OK(vrrig_roles_assign(f.known, shuffled, count, f.roles, &error));
        assert_memory_equal(f.roles, expected, count * sizeof *expected);
    }
}

TEST(the_headset_alone_is_enough_in_a_t_pose)
{
    fitting f = stand(NULL, 1);
    f.known[VRRIG_ROLE_LEFT_HAND].flags = f.known[VRRIG_ROLE_RIGHT_HAND].flags = 0;
    const uint64_t allocations = test_allocation_count();
    ASSERT_OK(assign(&f, VRRIG_ROLE_HIPS, 12));
    assert_int_equal(test_allocation_count(), allocations);
    for (uint32_t i = 0; i < 12; i++)
        assert_int_equal(f.roles[i], VRRIG_ROLE_HIPS + i);
}

TEST(each_failure_names_its_cause)
{
    const fitting good = stand(NULL, 2);
    fitting f = good;
    f.known[VRRIG_ROLE_HEAD].position[0] = NAN;
    ASSERT_FAILS(assign(&f, VRRIG_ROLE_HIPS, 3), VRRIG_ERROR_UNSUITABLE, "the headset is not tracked");
    f = good;
    f.known[VRRIG_ROLE_HEAD].position[1] = 0.1f;
    ASSERT_FAILS(assign(&f, VRRIG_ROLE_HIPS, 3), VRRIG_ERROR_UNSUITABLE, "above the floor");
    f = good;
    f.known[VRRIG_ROLE_LEFT_HAND] = good.known[VRRIG_ROLE_RIGHT_HAND];
    ASSERT_FAILS(assign(&f, VRRIG_ROLE_HIPS, 3), VRRIG_ERROR_UNSUITABLE, "hold the arms out");
    f.known[VRRIG_ROLE_RIGHT_HAND] = good.known[VRRIG_ROLE_LEFT_HAND];
    ASSERT_FAILS(assign(&f, VRRIG_ROLE_HIPS, 3), VRRIG_ERROR_UNSUITABLE, "wrong hands");

    f = good;
    f.worn[VRRIG_ROLE_LEFT_FOOT].flags = VRRIG_TRACKED_ROTATION;
    ASSERT_FAILS(assign(&f, VRRIG_ROLE_HIPS, 3), VRRIG_ERROR_UNSUITABLE, "tracker 1 is not tracked");
    f = good;
    f.worn[VRRIG_ROLE_RIGHT_FOOT].position[0] += 1;
    ASSERT_FAILS(assign(&f, VRRIG_ROLE_HIPS, 3), VRRIG_ERROR_UNSUITABLE, "tracker 2 is not on the body");
    f = good;
    v3_store(f.worn[VRRIG_ROLE_LEFT_FOOT].position, v3_lerp(v3_load(good.worn[VRRIG_ROLE_LEFT_FOOT].position),
                                                            v3_load(good.worn[VRRIG_ROLE_RIGHT_FOOT].position), 0.5f));
    f.worn[VRRIG_ROLE_RIGHT_FOOT] = f.worn[VRRIG_ROLE_LEFT_FOOT];
    ASSERT_FAILS(assign(&f, VRRIG_ROLE_HIPS, 3), VRRIG_ERROR_UNSUITABLE, "Foot or ");
    f = good;
    f.known[VRRIG_ROLE_CHEST] = good.worn[VRRIG_ROLE_CHEST];
    f.known[VRRIG_ROLE_HIPS] = good.worn[VRRIG_ROLE_HIPS];
    ASSERT_FAILS(assign(&f, VRRIG_ROLE_HIPS, 1), VRRIG_ERROR_UNSUITABLE, "another one already is");
    ASSERT_FAILS(assign(&f, VRRIG_ROLE_HIPS, 12), VRRIG_ERROR_UNSUITABLE, "12 trackers for 10 roles");
    assert_memory_equal(f.roles, good.roles, sizeof f.roles);
}

RUN_TESTS(CASE(any_set_in_any_order_on_any_body_gets_its_roles), CASE(the_headset_alone_is_enough_in_a_t_pose),
          CASE(each_failure_names_its_cause))
