#include "stage.h"

#include "core/stored.h"

static vrrig_timeline *timeline_for(const stage *s)
{
    vrrig_timeline *timeline;
    ASSERT_OK(vrrig_timeline_create(context, s->poser, &timeline, &error));
    return test_keep(timeline);
}

// Four keys in which the root sways and sinks over pinned feet.
static vrrig_timeline *sway(stage *s)
{
    const v3 steps[] = {{{0, 0, 0}}, {{0.15f, -0.1f, 0}}, {{-0.1f, -0.15f, -0.1f}}, {{-0.2f, 0.15f, 0.1f}}};
    vrrig_timeline *timeline = timeline_for(s);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(steps); i++) {
        stage_shift(s, vrrig_poser_handle_name(s->poser, 0), steps[i]);
        ASSERT_OK(vrrig_timeline_add(timeline, 0, VRRIG_NEXT_KEY, NULL, &error));
    }
    return timeline;
}

static vrrigi_frame played(stage *s, vrrig_timeline *timeline, double time, const char *handle)
{
    ASSERT_OK(vrrig_timeline_sample(timeline, 0, time, s->pose, s->joint_count, &error));
    return vrrigi_frame_of(s->skeleton, s->pose, (int32_t)s->handles[stage_handle(s, handle)].joint, VRRIG_NONE);
}

TEST(keys_are_saved_replaced_retimed_removed_and_undone)
{
    stage s = stage_person();
    vrrig_timeline *timeline = sway(&s);
    const v3 last = stage_where(&s, "hips");
    uint32_t key;
    ASSERT_NEAR(vrrig_timeline_key_time(timeline, 0, 3), 1.2, 1e-9);
    ASSERT_OK(vrrig_timeline_add(timeline, 5, 2, &key, &error));
    assert_true(key == 0 && vrrig_timeline_key_count(timeline, 5) == 1 && vrrig_timeline_key_count(timeline, 0) == 4);

    ASSERT_OK(vrrig_timeline_retime(timeline, 0, 3, 0.2, &key, &error));
    assert_int_equal(key, 1);
    ASSERT_V3_NEAR(played(&s, timeline, 0.2, "hips").position, last, 1e-5);
    ASSERT_OK(vrrig_timeline_replace(timeline, 0, 0, &error));
    ASSERT_V3_NEAR(played(&s, timeline, 0.1, "hips").position, last, 1e-5);
    ASSERT_OK(vrrig_timeline_remove(timeline, 0, 1, &error));
    ASSERT_NEAR(vrrig_timeline_key_time(timeline, 0, 1), 0.4, 1e-9);

    assert_int_equal(vrrig_timeline_undo_count(timeline), 8);
    assert_true(vrrig_timeline_undo(timeline) && vrrig_timeline_undo(timeline) && vrrig_timeline_undo(timeline));
    ASSERT_NEAR(vrrig_timeline_key_time(timeline, 0, 3), 1.2, 1e-9);
    assert_true(vrrig_timeline_redo(timeline) && vrrig_timeline_redo_count(timeline) == 2);
    ASSERT_OK(vrrig_timeline_recall(timeline, 0, 0, &error));
    ASSERT_V3_NEAR(stage_where(&s, "hips"), s.skeleton->positions[VRRIG_BONE_HIPS], 1e-5);
}

TEST(a_key_saved_in_a_drag_does_not_follow_it)
{
    stage s = stage_person();
    vrrig_timeline *timeline = timeline_for(&s);
    ASSERT_OK(vrrig_poser_move(s.poser, 0, (float[]){0, 0.8f, 0}, NULL, &error));
    ASSERT_OK(vrrig_timeline_add(timeline, 0, 0, NULL, &error));
    ASSERT_OK(vrrig_poser_move(s.poser, 0, (float[]){0, 0.6f, 0}, NULL, &error));
    ASSERT_NEAR(played(&s, timeline, 0, "hips").position.y, 0.8f, 1e-5);
}

TEST(pinned_feet_stay_put_in_playback)
{
    stage stages[] = {stage_person(), stage_make(beast_skeleton(), NULL)};
    for (int i = 0; i < 2; i++) {
        const char *foot = i ? "foot2" : "leftAnkle";
        const vrrigi_frame planted = stage_joint(&stages[i], foot);
        vrrig_timeline *timeline = sway(&stages[i]);
        const uint64_t allocations = test_allocation_count();
        for (int frame = 0; frame <= 120; frame++) {
            const vrrigi_frame now = played(&stages[i], timeline, frame / 100.0, foot);
            ASSERT_V3_NEAR(now.position, planted.position, 1e-3);
            ASSERT_QUAT_NEAR(now.rotation, planted.rotation, 0.01);
        }
        assert_int_equal(test_allocation_count(), allocations);
    }
}

TEST(playback_passes_keys_at_speed_and_never_overshoots)
{
    stage s = stage_person();
    vrrig_timeline *timeline = timeline_for(&s);
    const double times[] = {0, 0.3, 1, 1.4};
    for (int i = 0; i < 4; i++) {
        if (i < 3)
            stage_shift(&s, "leftWrist", v3_make(-0.12f, 0.1f, 0.12f));
        ASSERT_OK(vrrig_timeline_add(timeline, 0, times[i], NULL, &error));
    }
    v3 at[4];
    for (int i = 0; i < 4; i++)
        at[i] = played(&s, timeline, 0.298 + 0.002 * i, "leftWrist").position;
    ASSERT_ABOVE(v3_distance(at[1], at[2]) / 0.002f, 0.15f);
    ASSERT_V3_NEAR(v3_sub(at[1], at[0]), v3_sub(at[2], at[1]), 0.05f * v3_distance(at[1], at[2]));
    ASSERT_V3_NEAR(played(&s, timeline, 1.2, "leftWrist").position, stage_where(&s, "leftWrist"), 1e-5);
    ASSERT_V3_NEAR(played(&s, timeline, 0.002, "leftWrist").position, played(&s, timeline, -5, "leftWrist").position,
                   1e-4);
}

TEST(a_baked_clip_has_even_frames_up_to_the_last_key)
{
    stage s = stage_person();
    vrrig_timeline *timeline = sway(&s);
    vrrig_clip *clip;
    ASSERT_OK(vrrig_timeline_bake(timeline, 0, 30, &clip, &error));
    assert_int_equal(vrrig_clip_frame_count(test_keep(clip)), 37);
    ASSERT_V3_NEAR(bone_frame(s.skeleton, vrrigi_clip_pose(clip, 15), VRRIG_BONE_HEAD).position,
                   played(&s, timeline, 0.5, "head").position, 1e-5);
}

TEST(a_stored_timeline_comes_back_whole_or_is_refused_by_name)
{
    stage s = stage_person(), beast = stage_make(beast_skeleton(), NULL);
    vrrig_timeline *timeline = sway(&s), *read;
    uint64_t size;
    ASSERT_OK(vrrig_timeline_add(timeline, 15, 7, NULL, &error));
    ASSERT_OK(vrrig_timeline_encode(timeline, NULL, 0, &size, &error));
    uint8_t *bytes = TEST_ARRAY(uint8_t, size), *again = TEST_ARRAY(uint8_t, size);
    ASSERT_OK(vrrig_timeline_encode(timeline, bytes, size, &size, &error));
    ASSERT_OK(vrrig_timeline_decode(context, bytes, size, s.poser, &read, &error));
    ASSERT_OK(vrrig_timeline_encode(test_keep(read), again, size, &size, &error));
    assert_memory_equal(bytes, again, size);

    ASSERT_FAILS(vrrig_timeline_decode(context, bytes, size, beast.poser, &read, &error), VRRIG_ERROR_UNSUITABLE,
                 "no joint \"hips\"");
    ASSERT_FAILS(vrrig_timeline_decode(context, bytes, size - 1, s.poser, &read, &error), VRRIG_ERROR_DATA, "damaged");
    bytes[4] = 2;
    vrrigi_stored_seal(bytes, size);
    ASSERT_FAILS(vrrig_timeline_decode(context, bytes, size, s.poser, &read, &error), VRRIG_ERROR_UNSUPPORTED,
                 "version 2");
}

// The sample is of a rig that has fewer joints than the mannequin, and never changes.
TEST(version_1_opens)
{
    stage s = stage_make(plain_skeleton(NULL), NULL);
    vrrig_timeline *timeline;
    ASSERT_OK(
        vrrig_timeline_load(context, test_source_path("tests/pose/squat_v1.timeline"), s.poser, &timeline, &error));
    assert_int_equal(vrrig_timeline_key_count(test_keep(timeline), 2), 2);
    ASSERT_NEAR(vrrig_timeline_key_time(timeline, 2, 1), 0.75, 1e-12);
    ASSERT_OK(vrrig_timeline_recall(timeline, 2, 1, &error));
    ASSERT_V3_NEAR(stage_where(&s, "hips"), v3_make(0, 0.6f, -0.1f), 1e-5);
    ASSERT_V3_NEAR(stage_where(&s, "leftWrist"), v3_make(0.2f, 1, 0.3f), 1e-4);
    assert_true(s.handles[stage_handle(&s, "leftWrist")].pinned && !s.handles[stage_handle(&s, "rightWrist")].pinned);
}

TEST(bad_edits_are_named_and_change_nothing)
{
    stage s = stage_person();
    vrrig_timeline *timeline = sway(&s);
    ASSERT_FAILS(vrrig_timeline_add(timeline, 0, 0.4, NULL, &error), VRRIG_ERROR_ARGUMENT, "key 1 is at 0.4 s");
    ASSERT_FAILS(vrrig_timeline_add(timeline, 16, 0, NULL, &error), VRRIG_ERROR_ARGUMENT, "no slot 16");
    ASSERT_FAILS(vrrig_timeline_retime(timeline, 0, 1, NAN, NULL, &error), VRRIG_ERROR_ARGUMENT, "the time");
    ASSERT_FAILS(vrrig_timeline_remove(timeline, 0, 4, &error), VRRIG_ERROR_ARGUMENT, "no key 4");
    ASSERT_FAILS(vrrig_timeline_sample(timeline, 1, 0, s.pose, s.joint_count, &error), VRRIG_ERROR_UNSUITABLE,
                 "no keys");
    assert_int_equal(vrrig_timeline_undo_count(timeline), 4);
}

static vrrig_result animate(vrrig_context *own, vrrig_progress_fn progress, void *user, void *skeleton)
{
    (void)progress, (void)user;
    vrrig_poser *poser = NULL;
    vrrig_cursor *cursor = NULL;
    vrrig_timeline *timeline = NULL, *read = NULL;
    vrrig_clip *clip = NULL;
    uint8_t bytes[4096];
    uint64_t size = 0;
    vrrig_result result = vrrig_poser_create(own, skeleton, NULL, &poser, &error);
    result = result ? result : vrrig_cursor_create(own, poser, &cursor, &error);
    result = result ? result : vrrig_timeline_create(own, poser, &timeline, &error);
    result = result ? result : vrrig_poser_move(poser, 0, (float[]){0, 0.5f, -0.4f}, NULL, &error);
    result = result ? result : vrrig_timeline_add(timeline, 0, 1, NULL, &error);
    result = result ? result : vrrig_timeline_encode(timeline, bytes, sizeof bytes, &size, &error);
    result = result ? result : vrrig_timeline_decode(own, bytes, size, poser, &read, &error);
    result = result ? result : vrrig_timeline_bake(read, 0, 5, &clip, &error);
    vrrig_poser_destroy(poser);
    vrrig_cursor_destroy(cursor);
    vrrig_timeline_destroy(timeline);
    vrrig_timeline_destroy(read);
    vrrig_clip_destroy(clip);
    return result;
}

TEST(every_allocation_may_fail)
{
    test_fail_allocations(animate, beast_skeleton(), 1);
}

RUN_TESTS(CASE(keys_are_saved_replaced_retimed_removed_and_undone), CASE(a_key_saved_in_a_drag_does_not_follow_it),
          CASE(pinned_feet_stay_put_in_playback), CASE(playback_passes_keys_at_speed_and_never_overshoots),
          CASE(a_baked_clip_has_even_frames_up_to_the_last_key),
          CASE(a_stored_timeline_comes_back_whole_or_is_refused_by_name), CASE(version_1_opens),
          CASE(bad_edits_are_named_and_change_nothing), CASE(every_allocation_may_fail))
