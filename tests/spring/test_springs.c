#include "spring/springs.h"
#include "support/test.h"

enum {
    LINKS = 4,
    JOINTS = LINKS + 2, // a trunk, the links, and the last one's tail
    TIP = JOINTS - 1
};
#define LINK 0.1f

typedef struct rope {
    vrrig_skeleton *skeleton;
    vrrig_spring links[LINKS];
    vrrig_capsule ball;
    vrrig_springs_desc desc;
    vrrig_swinger *swinger;
    vrrig_transform pose[JOINTS], placement;
} rope;

// It hangs from 0.5 above its trunk's joint, beside a ball.
static rope *rope_make(void)
{
    static const int32_t parents[JOINTS] = {VRRIG_NONE, 0, 1, 2, 3, 4};
    static const uint32_t contact = 0;
    rope *r = TEST_ARRAY(rope, 1);
    for (int j = 0; j < JOINTS; j++)
        r->pose[j] = transform_make(v3_make(0, j == 0 ? 1 : j == 1 ? 0.5f : -LINK, 0), QUAT_IDENTITY);
    const vrrig_skeleton_desc bones = {sizeof bones, JOINTS, parents, r->pose, NULL, NULL, NULL};
    ASSERT_OK(vrrig_skeleton_create(context, &bones, &r->skeleton, &error));
    test_keep(r->skeleton);
    for (uint32_t i = 0; i < LINKS; i++)
        r->links[i] = (vrrig_spring){i + 1, (int32_t)i + 2, {0}, VRRIG_NONE, 0.5f, 0.3f, {0, -0.2f, 0}, 0.02f, 0, 1};
    r->ball = (vrrig_capsule){0, {0.15f, 0.1f, -0.2f}, {0.15f, 0.1f, 0.2f}, 0.1f};
    r->desc = (vrrig_springs_desc){sizeof r->desc, LINKS, 1, 1, r->links, &r->ball, &contact};
    r->placement = transform_make(V3_ZERO, QUAT_IDENTITY);
    return r;
}

static rope *hang(rope *r)
{
    vrrig_springs *springs;
    ASSERT_OK(vrrig_springs_create(context, r->skeleton, &r->desc, &springs, &error));
    ASSERT_OK(vrrig_swinger_create(context, test_keep(springs), NULL, &r->swinger, &error));
    test_keep(r->swinger);
    return r;
}

// Gives a joint's place in its trunk's space.
static v3 place_of(const rope *r, uint32_t joint)
{
    m4 m = m4_identity();
    for (uint32_t j = 1; j <= joint; j++)
        m = m4_mul(m, m4_from_transform(&r->pose[j]));
    return m4_position(m);
}

static v3 step(rope *r, float seconds)
{
    ASSERT_OK(vrrig_swinger_step(r->swinger, &r->placement, seconds, r->pose, JOINTS, &error));
    return place_of(r, TIP);
}

static v3 sway(rope *r, float time, float seconds)
{
    r->pose[0].position[0] = 0.3f * sinf(4 * time);
    quat_store(r->pose[0].rotation, quat_about(V3_X, 0.4f * sinf(3 * time)));
    return step(r, seconds);
}

TEST(a_tick_is_the_specifications)
{
    rope *r = rope_make();
    r->desc.spring_count = 1;
    (void)step(hang(r), 0);
    v3 tail = v3_make(0, 1.4f, 0), before = tail;
    for (int tick = 1; tick < 30; tick++) {
        r->pose[0].position[2] = 0.01f * (float)tick;
        (void)step(r, 1.0f / 60);
        const v3 head = v3_make(0, 1.5f, r->pose[0].position[2]);
        const v3 free = v3_add_scaled(v3_add_scaled(tail, v3_sub(tail, before), 0.7f), V3_Y, -0.7f / 60);
        before = tail;
        tail = v3_add_scaled(head, v3_unit(v3_sub(free, head)), LINK);
        ASSERT_V3_NEAR(v3_add(place_of(r, 2), v3_load(r->pose[0].position)), tail, 1e-5);
    }
}

TEST(tails_swing_stay_out_of_colliders_and_allocate_nothing)
{
    rope *r = hang(rope_make());
    const uint64_t allocations = test_allocation_count();
    float widest = 0, nearest = 1;
    for (int frame = 0; frame < 600; frame++) {
        const v3 tip = sway(r, (float)frame / 90, 1.0f / 90);
        widest = f_max(widest, -tip.x);
        nearest =
            f_min(nearest, v3_distance(tip, v3_nearest_on_segment(tip, v3_load(r->ball.start), v3_load(r->ball.end))));
    }
    ASSERT_ABOVE(widest, 0.1f);
    ASSERT_NEAR(nearest, 0.12f, 0.01f);
    assert_int_equal(test_allocation_count(), allocations);
}

TEST(the_motion_is_the_same_at_any_frame_rate)
{
    static const int rates[] = {30, 45, 72, 90, 144, 500};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(rates); i++) {
        rope *usual = hang(rope_make()), *other = hang(rope_make());
        v3 tips[2] = {sway(usual, 0, 0), sway(other, 0, 0)};
        for (int second = 0; second < 4; second++) {
            for (int frame = 1; frame <= 60; frame++)
                tips[0] = sway(usual, (float)second + (float)frame / 60, 1.0f / 60);
            for (int frame = 1; frame <= rates[i]; frame++)
                tips[1] = sway(other, (float)second + (float)frame / (float)rates[i], 1 / (float)rates[i]);
            ASSERT_V3_NEAR(tips[0], tips[1], 0.003);
        }
    }
}

TEST(frames_between_ticks_move_smoothly)
{
    rope *r = rope_make();
    r->links[0].contact_count = r->links[1].contact_count = r->links[2].contact_count = r->links[3].contact_count = 0;
    v3 tip = sway(hang(r), 0, 0), velocity = V3_ZERO;
    for (int frame = 1; frame < 500; frame++) {
        const v3 next = sway(r, (float)frame / 144, 1.0f / 144);
        if (frame > 144)
            ASSERT_V3_NEAR(v3_sub(next, tip), velocity, 0.002);
        velocity = v3_sub(next, tip);
        tip = next;
    }
}

TEST(a_teleport_a_snap_turn_and_a_hitch_fling_nothing)
{
    rope *r = hang(rope_make());
    const v3 rest = step(r, 0);
    v3_store(r->placement.position, v3_make(3000, 20, -7));
    ASSERT_V3_NEAR(step(r, 1.0f / 90), rest, 1e-4);
    r->pose[0].position[0] = 4;
    ASSERT_V3_NEAR(step(r, 1.0f / 90), rest, 1e-4);
    quat_store(r->placement.rotation, quat_about(V3_Y, RADIANS(30)));
    ASSERT_V3_NEAR(step(r, 1.0f / 90), rest, 1e-4);
    r->placement.position[2] += 0.4f;
    ASSERT_V3_NEAR(step(r, 3600), rest, 1e-4);
    for (int frame = 0; frame < 10; frame++, r->placement.position[2] += 0.03f)
        (void)step(r, 1.0f / 90);
    ASSERT_ABOVE(v3_distance(place_of(r, TIP), rest), 0.05f);
    vrrig_swinger_reset(r->swinger);
    ASSERT_V3_NEAR(step(r, 0), rest, 1e-5);
}

TEST(any_scale_swings_alike_and_none_is_survived)
{
    static const float scales[] = {1e-3f, 200};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(scales); i++) {
        rope *usual = hang(rope_make()), *scaled = hang(rope_make());
        v3_store(scaled->placement.scale, v3_make(scales[i], scales[i], scales[i]));
        for (int frame = 0; frame < 200; frame++)
            ASSERT_V3_NEAR(sway(scaled, (float)frame / 72, 1.0f / 72), sway(usual, (float)frame / 72, 1.0f / 72), 1e-3);
        v3_store(scaled->pose[0].scale, V3_ZERO);
        ASSERT_V3_NEAR(step(scaled, 0.02f), v3_make(0, 0.1f, 0), 1e-5);
        v3_store(scaled->pose[0].scale, v3_make(1, 1, 1));
        ASSERT_BELOW(v3_distance(step(scaled, 0.02f), v3_make(0, 0.1f, 0)), 0.05f);
    }
}

TEST(motion_of_the_center_swings_nothing)
{
    static const int32_t centers[] = {0, VRRIG_CENTER_MODEL};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(centers); i++) {
        rope *r = rope_make();
        for (int link = 0; link < LINKS; link++)
            r->links[link].center = centers[i];
        const v3 rest = step(hang(r), 0);
        for (int frame = 0; frame < 50; frame++) {
            (i == 0 ? &r->pose[0] : &r->placement)->position[2] = 0.3f * sinf((float)frame / 5);
            ASSERT_V3_NEAR(step(r, 1.0f / 90), rest, 1e-4);
        }
    }
}

TEST(mistakes_are_named)
{
    rope *r = rope_make();
    vrrig_springs *springs;
    r->links[1].drag = 2;
    ASSERT_FAILS(vrrig_springs_create(context, r->skeleton, &r->desc, &springs, &error), VRRIG_ERROR_ARGUMENT,
                 "\"joint2\" has a drag");
    r->links[1] = r->links[0];
    ASSERT_FAILS(vrrig_springs_create(context, r->skeleton, &r->desc, &springs, &error), VRRIG_ERROR_ARGUMENT, "twice");
    r->links[0].tail_joint = 0;
    ASSERT_FAILS(vrrig_springs_create(context, r->skeleton, &r->desc, &springs, &error), VRRIG_ERROR_ARGUMENT,
                 "not below");
    r = hang(rope_make());
    ASSERT_FAILS(vrrig_swinger_step(r->swinger, NULL, NAN, r->pose, JOINTS, &error), VRRIG_ERROR_ARGUMENT,
                 "delta_time");
    r->pose[0].position[1] = NAN;
    ASSERT_FAILS(vrrig_swinger_step(r->swinger, NULL, 0, r->pose, JOINTS, &error), VRRIG_ERROR_ARGUMENT, "joint0");
}

RUN_TESTS(CASE(a_tick_is_the_specifications), CASE(tails_swing_stay_out_of_colliders_and_allocate_nothing),
          CASE(the_motion_is_the_same_at_any_frame_rate), CASE(frames_between_ticks_move_smoothly),
          CASE(a_teleport_a_snap_turn_and_a_hitch_fling_nothing), CASE(any_scale_swings_alike_and_none_is_survived),
          CASE(motion_of_the_center_swings_nothing), CASE(mistakes_are_named))
