// Tracker CSV, weights CSV, and the numbers in them.
#include "samples.h"

#include "clip/recording.h"
#include "io/text.h"

static vrrig_result try_recording(vrrigi_slice bytes, vrrig_recording **out)
{
    VRRIGI_TRY(vrrig_recording_decode(context, bytes.data, bytes.size, out, &error));
    test_keep(*out);
    return VRRIG_OK;
}

static void check_wave(vrrigi_slice bytes)
{
    vrrig_recording *wave;
    ASSERT_OK(try_recording(bytes, &wave));
    assert_int_equal(wave->frame_count, 3);
    assert_true(wave->times[1] == 0.0125);
    const vrrig_tracker *second = wave->trackers + VRRIG_ROLE_COUNT, *third = second + VRRIG_ROLE_COUNT;
    ASSERT_V3_NEAR(v3_load(second[VRRIG_ROLE_LEFT_HAND].position), v3_make(0.35f, 1.2f, 0.25f), 1e-9);
    ASSERT_QUAT_NEAR(quat_load(second[VRRIG_ROLE_LEFT_HAND].rotation), quat_make(0, 0.6f, 0, 0.8f), 1e-6);
    assert_int_equal(second[VRRIG_ROLE_RIGHT_HAND].flags, 0);
    assert_true(third[VRRIG_ROLE_HIPS].flags == VRRIG_TRACKED_BOTH && third[VRRIG_ROLE_HIPS].position[2] == -0.125f);
}

TEST(trackers_are_read_as_people_save_them)
{
    const char *text = sample_text("wave.csv");
    for_each_spelling(text, check_wave);
    const char *const spellings[] = {
        all_replaced(all_replaced(text, ",", ";"), ".", ","),
        all_replaced(text, ",", "\t"),
        all_replaced(text, ",", "   "),
        all_replaced(text, ",", " , "),
        all_replaced(text, "\n", ",\n,,,,\n\n"),
        replaced(text, "time,role", "sep=,\nSession 4, left-handed\n\n'Time',ROLE"),
        replaced(all_replaced(text, "leftHand", "'Left Hand'"), "0.025,hips",
                 "# lost\ntime,role,x,y,z,qx,qy,qz,qw\n2.5e-2,HIPS"),
        replaced(text, "qw\n", "qw\n0.025,hips,0.0,0.95,-0.125,0,0,0,1\n"),
        "note,qw,qz,qy,qx,z,y,x,role,time\n\"a, "
        "\"\"b\"\"\",1,0,0,0,0,0,0,head,0\n,0.8,0,0.6,0,0.25,1.2,0.35,left_hand,0.0125\n,1,0,0,0,-0.125,1,0,hips,1\n",
    };
    for (size_t i = 0; i < VRRIGI_COUNT_OF(spellings); i++)
        check_wave(bytes_of(spellings[i]));
}

TEST(what_is_unclear_in_trackers_is_named)
{
    static const char *const cases[][3] = {{"time,role,x,y,z,qx,qy,qz,qw\n", "", "no line is a header"},
                                           {",qw", ",w", "line 1: the header lacks qw"},
                                           {",qw", ",qw,X", "column x twice"},
                                           {"1.62", "1,62", "decimal commas"},
                                           {"1.62", "'1,62'", "one decimal mark"},
                                           {"0.025,hips", "#DIV/0!,hips", "time is \"#DIV/0!\""},
                                           {"1.62", "NaN", "line 2: y is \"NaN\""},
                                           {"1.62", "1.62 m", "not a finite number"},
                                           {"1.62", "", "y is \"\""},
                                           {"rightHand", "tail", "no role \"tail\""},
                                           {"rightHand", "leftHand", "line 4: leftHand already has another pose"},
                                           {"0,0,0.6,0.8", "0,0,45,1", "unit quaternion"},
                                           {"-0.125,0,0,0,1\n", "-0.1", "truncated: qx is missing"}};
    vrrig_recording *recording;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(cases); i++)
        ASSERT_FAILS(try_recording(bytes_of(replaced(sample_text("wave.csv"), cases[i][0], cases[i][1])), &recording),
                     VRRIG_ERROR_DATA, cases[i][2]);
    ASSERT_FAILS(try_recording(bytes_of("time,role,x,y,z,qx,qy,qz,qw\n"), &recording), VRRIG_ERROR_DATA, "no rows");
    ASSERT_FAILS(try_recording(sample_bytes("post.glb"), &recording), VRRIG_ERROR_DATA, "not text");
}

TEST(any_recording_reads_back_as_it_was_written)
{
    enum {
        FRAMES = 60
    };
    vrrigi_random random = {3};
    double times[FRAMES];
    vrrig_tracker *trackers = TEST_ARRAY(vrrig_tracker, FRAMES * VRRIG_ROLE_COUNT);
    for (size_t i = 0; i < FRAMES * VRRIG_ROLE_COUNT; i++) {
        const size_t frame = i / VRRIG_ROLE_COUNT;
        times[frame] = (double)frame / 90;
        v3_store(trackers[i].position, v3_scale(random_in_ball(&random), powf(10, random_between(&random, -6, 6))));
        quat_store(trackers[i].rotation, random_rotation(&random, VRRIGI_PI));
        trackers[i].flags = frame == 7 ? 0 : random_below(&random, 4);
    }
    vrrig_recording *recording, *again;
    ASSERT_OK(vrrigi_recording_create(
        &job, &(vrrig_recording_desc){sizeof(vrrig_recording_desc), FRAMES, times, trackers}, &recording));
    uint64_t size = 1 << 18;
    uint8_t *text = TEST_ARRAY(uint8_t, (size_t)size);
    ASSERT_OK(vrrig_recording_encode(context, recording, text, size, &size, &error));
    ASSERT_OK(try_recording((vrrigi_slice){text, (size_t)size}, &again));
    assert_int_equal(again->frame_count, FRAMES);
    for (size_t i = 0; i < FRAMES * VRRIG_ROLE_COUNT; i++) {
        ASSERT_NEAR(again->times[i / VRRIG_ROLE_COUNT], times[i / VRRIG_ROLE_COUNT], 1e-15);
        assert_int_equal(again->trackers[i].flags, trackers[i].flags);
        assert_memory_equal(again->trackers[i].position, recording->trackers[i].position, sizeof(v3));
        ASSERT_QUAT_NEAR(quat_load(again->trackers[i].rotation), quat_load(recording->trackers[i].rotation), 1e-6);
    }
}

static vrrig_result try_weights(vrrigi_slice bytes, const vrrig_skeleton *skeleton, vrrig_weights **out)
{
    const vrrig_model *post = sample_model("post.glb");
    VRRIGI_TRY(vrrig_weights_decode(context, bytes.data, bytes.size, vrrig_model_mesh(post),
                                    skeleton ? skeleton : vrrig_model_skeleton(post), out, &error));
    test_keep(*out);
    return VRRIG_OK;
}

static void check_post_weights(vrrigi_slice bytes)
{
    vrrig_weights *weights;
    ASSERT_OK(try_weights(bytes, NULL, &weights));
    assert_true(weights->joints[4 * 2] == 2 && weights->weights[4 * 2] == 0.75f && weights->joints[4 * 11] == 1);
}

TEST(weights_are_read_by_vertex_and_name)
{
    const char *text = sample_text("post-weights.csv");
    for_each_spelling(text, check_post_weights);
    check_post_weights(bytes_of(all_replaced(text, "upper", "UPPER")));
    check_post_weights(bytes_of(all_replaced(all_replaced(text, ",", ";"), ".", ",")));
    check_post_weights(bytes_of(replaced(replaced(text, "0.25", "25"), "2,upper,0.75", "2.0,upper,75\n2,upper,75")));

    static const char *const cases[][3] = {
        {"11,lower", "12,lower", "vertex 12 is out of range"}, {"11,lower", "'1,000',lower", "whole number"},
        {"11,lower", "11,foot", "no joint \"foot\""},          {"11,lower,1", "11,lower,-1", "negative"},
        {"4,upper,1\n", "", "vertex 4 of 12 has no weight"},   {"2,lower", "2,upper", "another weight"}};
    vrrig_weights *weights;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(cases); i++)
        ASSERT_FAILS(try_weights(bytes_of(replaced(text, cases[i][0], cases[i][1])), NULL, &weights), VRRIG_ERROR_DATA,
                     cases[i][2]);
}

TEST(names_stay_text_in_a_table)
{
    static const char *const names[][2] = {
        {"=SUM(A1)", "\"quoted\", with; marks"}, {"same", "same"}, {"'=x", " two\nlines "}};
    const vrrig_model *post = sample_model("post.glb");
    const vrrig_weights *weights = vrrig_model_weights(post);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(names); i++) {
        draft *d = draft_of(vrrig_model_skeleton(post));
        memcpy(d->names + 1, names[i], sizeof names[i]);
        char text[2048] = {0};
        uint64_t size;
        ASSERT_OK(vrrig_weights_encode(context, weights, vrrig_model_mesh(post), skeleton_of(d), text, sizeof text,
                                       &size, &error));
        assert_null(strstr(text, ",="));
        vrrig_weights *again;
        ASSERT_OK(try_weights(bytes_of(text), skeleton_of(d), &again));
        assert_memory_equal(again->joints, weights->joints, 12 * 4 * sizeof *weights->joints);
        assert_memory_equal(again->weights, weights->weights, 12 * 4 * sizeof *weights->weights);
    }
}

TEST(numbers_are_whole_words)
{
    static const struct {
        const char *word;
        double value;
    } good[] = {{"0.1", 0.1},
                {"+2.", 2},
                {"-.5", -0.5},
                {"1,5", 1.5},
                {"1E+3", 1000},
                {"25e-1", 2.5},
                {"1e-4000", 0},
                {"1700000000.125", 1700000000.125},
                {"0.000000000000000000000000000000000000000000000000000000005e57", 5},
                {"2.50000000000000000000000000", 2.5}};
    static const char *const bad[] = {"", "-", ".", "e5", "1e", "1.2.3", "1,234.5", "0x10", "inf", "1 ", "3.1+e2"};
    double value;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(good); i++)
        ASSERT(vrrigi_parse_number(good[i].word, &value) && value == good[i].value, "%s is misread", good[i].word);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(bad); i++)
        ASSERT(!vrrigi_parse_number(bad[i], &value), "%s is taken for a number", bad[i]);
}

TEST(characters_outside_ascii_survive_each_encoding)
{
    static const uint8_t wide[] = {0xFF, 0xFE, 0xE9, 0x00, 0xAC, 0x20, 0x3D, 0xD8, 0x00, 0xDE, 0x3D, 0xD8};
    char *text;
    ASSERT_OK(vrrigi_text_decode(&job, (vrrigi_slice){wide, sizeof wide}, &text));
    assert_string_equal(text, "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80\xEF\xBF\xBD");
    ASSERT_OK(vrrigi_text_decode(&job, bytes_of("\xE9 \x80 \xF0\x9F\x98\x80"), &text));
    assert_string_equal(text, "\xC3\xA9 \xE2\x82\xAC \xF0\x9F\x98\x80");
}

static vrrig_result read_and_write_tables(vrrig_context *own, vrrig_progress_fn progress, void *user, void *post)
{
    (void)progress;
    (void)user;
    const vrrig_mesh *mesh = vrrig_model_mesh(post);
    vrrig_recording *recording = NULL;
    vrrig_weights *weights = NULL;
    uint64_t size;
    vrrig_result result = vrrig_recording_load(own, test_source_path("tests/io/samples/wave.csv"), &recording, &error);
    if (result == VRRIG_OK)
        result = vrrig_recording_encode(own, recording, NULL, 0, &size, &error);
    if (result == VRRIG_OK)
        result = vrrig_weights_load(own, test_source_path("tests/io/samples/post-weights.csv"), mesh,
                                    vrrig_model_skeleton(post), &weights, &error);
    if (result == VRRIG_OK)
        result = vrrig_weights_encode(own, weights, mesh, vrrig_model_skeleton(post), NULL, 0, &size, &error);
    vrrig_recording_destroy(recording);
    vrrig_weights_destroy(weights);
    return result;
}

TEST(any_allocation_may_fail)
{
    test_fail_allocations(read_and_write_tables, sample_model("post.glb"), 1);
}

RUN_TESTS(CASE(trackers_are_read_as_people_save_them), CASE(what_is_unclear_in_trackers_is_named),
          CASE(any_recording_reads_back_as_it_was_written), CASE(weights_are_read_by_vertex_and_name),
          CASE(names_stay_text_in_a_table), CASE(numbers_are_whole_words),
          CASE(characters_outside_ascii_survive_each_encoding), CASE(any_allocation_may_fail))
