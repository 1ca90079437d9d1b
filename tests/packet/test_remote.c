// A stream of packets through a bad network.
#include "support/disguise.h"

#define FRAME_SECONDS (1 / 90.0)
#define PACKET_SECONDS 0.05
#define RECEIVER_CLOCK 7777.0 // at the sender's 0

typedef struct letter {
    uint8_t bytes[VRRIG_MAX_PACKET_SIZE];
    uint64_t size;
    double arrival;
} letter;

typedef struct line {
    const vrrig_skeleton *skeleton;
    vrrig_packer *packer;
    vrrig_remote *remote;
    vrrig_packet_desc desc;
    vrrig_transform *pose;
    vrrig_remote_status status;
} line;

static line make_line(float delay)
{
    line l = {.skeleton = plain_skeleton(NULL)};
    const vrrig_remote_desc desc = {sizeof desc, delay};
    ASSERT_OK(vrrig_packer_create(context, l.skeleton, &l.packer, &error));
    ASSERT_OK(vrrig_remote_create(context, l.skeleton, &desc, &l.remote, &error));
    test_keep(l.packer);
    test_keep(l.remote);
    vrrig_packet_desc_init(&l.desc, sizeof l.desc);
    l.pose = rest_pose_of(l.skeleton);
    return l;
}

static letter write_letter(line *l, const vrrig_transform *pose, double time)
{
    letter made = {0};
    l->desc.time = time;
    ASSERT_OK(vrrig_packer_encode(l->packer, pose, l->skeleton->joint_count, &l->desc, made.bytes, sizeof made.bytes,
                                  &made.size, &error));
    return made;
}

static void send_at(line *l, float x, double time, double now)
{
    l->desc.root.position[0] = x;
    const letter sent = write_letter(l, l->skeleton->rest, time);
    ASSERT_OK(vrrig_remote_receive(l->remote, sent.bytes, sent.size, now, &error));
}

static float sample(line *l, double now)
{
    ASSERT_OK(vrrig_remote_sample(l->remote, now, l->pose, l->skeleton->joint_count, &error));
    ASSERT_OK(vrrig_remote_get_status(l->remote, &l->status, sizeof l->status, &error));
    return l->status.root.position[0];
}

TEST(loss_jitter_and_reordering_cost_under_2_cm_and_no_pop)
{
    const vrrig_clip *clip = plain_performance();
    line l = make_line(0);
    vrrigi_random random = {3};
    const uint32_t count = (uint32_t)(13 / PACKET_SECONDS), joints = l.skeleton->joint_count;
    letter *letters = TEST_ARRAY(letter, count);
    vrrig_transform *truth = rest_pose_of(l.skeleton);
    for (uint32_t i = 0; i < count; i++) {
        ASSERT_OK(vrrig_clip_sample(clip, i * PACKET_SECONDS, truth, joints, &error));
        letters[i] = write_letter(&l, truth, i * PACKET_SECONDS);
        const double lag = 0.03 + 0.1 * random_between(&random, 0, 1); // 50 ms either way
        letters[i].arrival =
            random_between(&random, 0, 1) < 0.1f ? INFINITY : RECEIVER_CLOCK + i * PACKET_SECONDS + lag;
    }
    const uint64_t allocations = test_allocation_count();
    v3 misses[3][VRRIGI_BODY_BONE_COUNT] = {0};
    double sum = 0, samples = 0;
    for (int frame = 0; frame * FRAME_SECONDS < 13; frame++) {
        const double now = RECEIVER_CLOCK + frame * FRAME_SECONDS;
        for (letter *next = letters; next < letters + count; next++)
            for (int copy = 0; copy < 2 && next->arrival <= now && next->arrival > now - FRAME_SECONDS; copy++)
                ASSERT_OK(vrrig_remote_receive(l.remote, next->bytes, next->size, now, &error));
        sample(&l, now);
        ASSERT_OK(vrrig_clip_sample(clip, l.status.time, truth, joints, &error));
        for (int i = 0; i < VRRIGI_BODY_BONE_COUNT && l.status.has_pose; i++) {
            const v3 shown =
                frame_point(frame_load(&l.status.root), bone_frame(l.skeleton, l.pose, vrrigi_body_bones[i]).position);
            const v3 miss = misses[frame % 3][i] =
                v3_sub(shown, bone_frame(l.skeleton, truth, vrrigi_body_bones[i]).position);
            ASSERT_V3_NEAR(miss, v3_lerp(misses[(frame + 1) % 3][i], misses[(frame + 2) % 3][i], 2), 0.02f);
            sum += v3_length(miss);
            samples++;
        }
    }
    ASSERT_BELOW(sum / samples, 0.02);
    ASSERT_NEAR(l.status.delay, 0.2, 0.05);
    assert_int_equal(test_allocation_count(), allocations);
}

TEST(a_silence_eases_to_a_stop_and_the_return_does_not_pop)
{
    line l = make_line(0.1f);
    float last = 0;
    for (int frame = 0; frame < 400; frame++) {
        const double now = frame * 0.01;
        if (frame % 5 == 0 && (frame < 100 || frame > 150))
            send_at(&l, (float)now, now, now);
        const float x = sample(&l, now);
        ASSERT_NEAR(x, last, frame == 150 ? 0.001f : 0.06f);
        ASSERT(frame != 150 || l.status.starved > 0.4f, "it should starve");
        last = x;
    }
    ASSERT_NEAR(last, 3.89f, 0.002f);
}

TEST(a_teleport_is_not_blended)
{
    line l = make_line(0.1f);
    for (int frame = 0; frame < 200; frame++) {
        l.desc.teleports = frame >= 100 ? 256 + 8 : 7;
        if (frame % 5 == 0)
            send_at(&l, frame >= 100 ? 2.0f : 0.0f, frame * 0.01, frame * 0.01);
        const float x = sample(&l, frame * 0.01 + 0.005);
        ASSERT_NEAR(x, frame >= 110 ? 2 : 0, 0.001f);
    }
}

TEST(the_clock_may_wrap_drift_or_start_again)
{
    line l = make_line(0.1f);
    for (int i = 0; i < 400; i++) {
        const double now = i * PACKET_SECONDS, sent = i < 200 ? 16772 + now * 0.999 : now - 50;
        send_at(&l, (float)now, sent, now);
        if (i == 100)
            send_at(&l, -99, sent - 3, now);
        const float x = sample(&l, now);
        if (i > 5 && (i < 200 || i > 240))
            ASSERT_NEAR(x, now - 0.1, 0.01);
    }
}

TEST(fingers_may_be_sent_less_often)
{
    line l = make_line(0.1f);
    vrrig_transform *fist = rest_pose_of(l.skeleton);
    turn_both_sides(fist, VRRIG_BONE_LEFT_INDEX_PROXIMAL, V3_Z, -70);
    sample(&l, 0);
    assert_false(l.status.has_pose);
    for (int i = 0; i < 100; i++) {
        l.desc.fingers = i % 4 == 3;
        const letter sent = write_letter(&l, fist, i * PACKET_SECONDS);
        ASSERT_OK(vrrig_remote_receive(l.remote, sent.bytes, sent.size, i * PACKET_SECONDS, &error));
        sample(&l, i * PACKET_SECONDS);
        if (i >= 3)
            ASSERT_V3_NEAR(quat_rotate(quat_load(l.pose[VRRIG_BONE_LEFT_INDEX_PROXIMAL].rotation), V3_X),
                           quat_rotate(quat_load(fist[VRRIG_BONE_LEFT_INDEX_PROXIMAL].rotation), V3_X), 0.1f);
    }
}

static vrrig_result make_remote(vrrig_context *own, vrrig_progress_fn progress, void *user, void *skeleton)
{
    vrrig_remote *remote = NULL;
    (void)progress;
    (void)user;
    const vrrig_result result = vrrig_remote_create(own, skeleton, NULL, &remote, &error);
    vrrig_remote_destroy(remote);
    return result;
}

TEST(failed_allocations_are_survived)
{
    test_fail_allocations(make_remote, plain_skeleton(NULL), 1);
}

RUN_TESTS(CASE(loss_jitter_and_reordering_cost_under_2_cm_and_no_pop),
          CASE(a_silence_eases_to_a_stop_and_the_return_does_not_pop), CASE(a_teleport_is_not_blended),
          CASE(the_clock_may_wrap_drift_or_start_again), CASE(fingers_may_be_sent_less_often),
          CASE(failed_allocations_are_survived))
