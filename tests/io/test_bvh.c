#include "samples.h"

#include <stdlib.h>

typedef struct motion {
    vrrig_skeleton *skeleton;
    vrrig_clip *clip;
} motion;

static motion read_with(vrrigi_slice bytes, const vrrig_load_desc *desc)
{
    motion m;
    ASSERT_OK(vrrig_bvh_decode(context, bytes.data, bytes.size, desc, &m.skeleton, &m.clip, &error));
    return (motion){test_keep(m.skeleton), test_keep(m.clip)};
}

static vrrigi_slice written(const vrrig_skeleton *skeleton, const vrrig_clip *clip)
{
    uint64_t size;
    ASSERT_OK(vrrig_bvh_encode(context, skeleton, clip, NULL, 0, &size, &error));
    uint8_t *text = TEST_ARRAY(uint8_t, (size_t)size + 1);
    ASSERT_OK(vrrig_bvh_encode(context, skeleton, clip, text, size, &size, &error));
    return (vrrigi_slice){text, (size_t)size};
}

static v3 place_of(motion m, uint32_t frame, const char *name)
{
    vrrig_matrix *worlds = TEST_ARRAY(vrrig_matrix, m.skeleton->joint_count);
    ASSERT_OK(vrrig_skeleton_get_matrices(m.skeleton, vrrigi_clip_pose(m.clip, frame), worlds, m.skeleton->joint_count,
                                          &error));
    ASSERT(vrrig_skeleton_find_joint(m.skeleton, name) >= 0, "there is no %s", name);
    return v3_load(worlds[vrrig_skeleton_find_joint(m.skeleton, name)].m + 12);
}

static void check_kick(vrrigi_slice bytes)
{
    const motion m = read_with(bytes, NULL);
    assert_int_equal(m.skeleton->joint_count, 7);
    assert_int_equal(m.clip->frame_count, 2);
    assert_false(m.skeleton->deforms[4]);
    ASSERT_NEAR(m.clip->times[1], 0.04, 1e-8);
    ASSERT_V3_NEAR(place_of(m, 0, "LeftFoot_end"), v3_make(0.105f, 0, 0.15f), 1e-5);
    ASSERT_V3_NEAR(place_of(m, 1, "LeftFoot"), v3_make(0.105f, 0.95f, 1.025f), 1e-5);
}

TEST(motion_is_read_as_people_save_it)
{
    const char *text = sample_text("kick.bvh");
    for_each_spelling(text, check_kick);
    check_kick(bytes_of(all_replaced(text, ".", ",")));
    check_kick(bytes_of(all_replaced(all_replaced(text, "rotation", "ROTATION"), "OFFSET", "Offset")));
    check_kick(bytes_of(replaced(replaced(text, "HIER", "Take 3\n\nHIER"), "Hips\n{", "Hips {")));
    check_kick(bytes_of(replaced(replaced(text, "Frames: 2", "Frames:2\n"), "-90",
                                 "\xE2\x88\x92"
                                 "90")));
    check_kick(encoded(round_trip(sample_model("kick.bvh"), VRRIG_FORMAT_GLB), VRRIG_FORMAT_BVH));
    assert_string_equal(read_with(bytes_of(replaced(text, "Spine", "Dos \xE9tir\xE9")), NULL).skeleton->names[5],
                        "Dos \xC3\xA9tir\xC3\xA9");
}

TEST(position_channels_replace_the_offset_or_add_to_it)
{
    const char *raised = replaced(sample_text("kick.bvh"), "OFFSET 0 0 0", "OFFSET 0 95 0");
    check_kick(bytes_of(raised));
    check_kick(bytes_of(all_replaced(raised, "\n0 95 ", "\n0 0 ")));

    const char *sliding = replaced(sample_text("kick.bvh"), "CHANNELS 3 Xrotation", "CHANNELS 4 Xposition Xrotation");
    check_kick(bytes_of(replaced(replaced(sliding, "95 0 0 0 0 ", "95 0 0 0 0 10.5 "), "-90", "10.5 -90")));
    check_kick(bytes_of(replaced(replaced(sliding, "95 0 0 0 0 ", "95 0 0 0 0 0 "), "-90", "0 -90")));
}

TEST(the_unit_and_the_up_axis_are_told_from_the_body)
{
    const char *text = "HIERARCHY\nROOT a { OFFSET 0 0 0 CHANNELS 1 Zposition JOINT b { OFFSET 0 -2 66 } "
                       "}\nMOTION\nFrames: 1\nFrame Time: 0\n2\n";
    ASSERT_V3_NEAR(place_of(read_with(bytes_of(text), NULL), 0, "b"), v3_make(0, 68 * 0.0254f, 2 * 0.0254f), 1e-5);
    const vrrig_load_desc desc = {.size = sizeof desc, .up_axis = VRRIG_UP_Y, .metres_per_unit = 2};
    ASSERT_V3_NEAR(place_of(read_with(bytes_of(text), &desc), 0, "b"), v3_make(0, -4, 136), 1e-5);
}

TEST(damage_is_named)
{
    static const char *const cases[][3] = {{"Frames: 2", "Frames: 3", "truncated: it has 2 of its 3 frames"},
                                           {"Frames: 2", "Frames: 1", "18 numbers more"},
                                           {"Frames: 2", "Frames: two", "whole number"},
                                           {"0.04", "0", "Frame Time"},
                                           {"-90", "nan", "line 39"},
                                           {"10.5 0 0", "10.5 0", "OFFSET"},
                                           {"Yposition", "Wposition", "\"Wposition\" is not a channel"},
                                           {"CHANNELS 6", "CHANNELS 60", "at most 9"},
                                           {"}\nMOTION", "MOTION", "the } of \"Hips\" is missing"},
                                           {"}\nMOTION", "}}\nMOTION", "does not belong"},
                                           {"ROOT Hips", "End Site", "End Site"}};
    const char *text = sample_text("kick.bvh");
    for (size_t i = 0; i < VRRIGI_COUNT_OF(cases); i++)
        ASSERT_FAILS(try_decode(bytes_of(replaced(text, cases[i][0], cases[i][1])), 0), VRRIG_ERROR_DATA, cases[i][2]);
    for (size_t size = 1; size < strlen(text) - 2; size++)
        assert_int_equal(try_decode((vrrigi_slice){(const uint8_t *)text, size}, VRRIG_FORMAT_BVH), VRRIG_ERROR_DATA);
}

static motion random_motion(vrrigi_random *random)
{
    draft *d = TEST_ARRAY(draft, 1);
    d->count = 1 + random_below(random, 30);
    for (uint32_t j = 0; j < d->count; j++) {
        vrrig_transform t = transform_make(random_in_ball(random), random_rotation(random, VRRIGI_PI));
        t.scale[0] = t.scale[1] = t.scale[2] = 0.01f;
        d->binds[j] = m4_from_transform(&t);
        d->parents[j] = (int32_t)random_below(random, j + 1) - 1;
        d->names[j] = vrrig_bone_name(j);
        d->deforms[j] = 1;
    }
    motion m = {skeleton_of(d), NULL};
    ASSERT_OK(vrrigi_clip_allocate(&job, d->count, 4, &m.clip));
    for (uint32_t i = 0; i < 4 * d->count; i++) {
        const uint32_t frame = i / d->count;
        m.clip->times[frame] = 0.1 * frame;
        m.clip->poses[i] = m.skeleton->rest[i % d->count];
        // One frame is at the pole of the Euler angles.
        const quat turn = frame == 1 ? quat_about(V3_X, RADIANS(90)) : random_rotation(random, VRRIGI_PI);
        quat_store(m.clip->poses[i].rotation, quat_mul(turn, quat_load(m.clip->poses[i].rotation)));
        m.clip->poses[i].position[0] += i % 7 == 0 ? 0.5f : 0;
    }
    return m;
}

TEST(any_motion_reads_back_where_it_was)
{
    vrrigi_random random = {5};
    const vrrig_load_desc centimetres = {.size = sizeof centimetres, .up_axis = VRRIG_UP_Y, .metres_per_unit = 0.01};
    for (int round = 0; round < 30; round++) {
        const motion m = random_motion(&random), again = read_with(written(m.skeleton, m.clip), &centimetres);
        for (uint32_t f = 0; f < m.clip->frame_count; f++)
            for (uint32_t j = 0; j < m.skeleton->joint_count; j++)
                ASSERT_V3_NEAR(place_of(again, f, m.skeleton->names[j]), place_of(m, f, m.skeleton->names[j]), 5e-5);
    }
}

TEST(uneven_frames_are_resampled_and_angles_stay_smooth)
{
    const draft d = {1, {VRRIG_NONE}, {m4_identity()}, {"two words {here}"}, {1}};
    vrrig_clip *clip;
    ASSERT_OK(vrrigi_clip_allocate(&job, 1, 3, &clip));
    for (uint32_t f = 0; f < 3; f++) {
        clip->times[f] = (double[]){1, 1.9, 2}[f];
        clip->poses[f] = transform_make(v3_make((float)clip->times[f], 0, 0),
                                        quat_about(V3_Y, RADIANS(100 * (float)clip->times[f])));
    }
    const char *text = (const char *)written(skeleton_of(&d), clip).data;
    assert_non_null(strstr(text, "ROOT two_words__here_\n"));
    double values[6];
    const char *last = strstr(text, "Frame Time: 0.5\n100 0 0 ");
    assert_non_null(last);
    char *at = strstr(last, "\n150 ");
    for (int frame = 1; frame < 3; frame++) {
        for (int i = 0; i < 6; i++)
            values[i] = strtod(at, &at);
        ASSERT_NEAR(values[5], 100 + 50 * frame, 1e-3);
    }
}

RUN_TESTS(CASE(motion_is_read_as_people_save_it), CASE(position_channels_replace_the_offset_or_add_to_it),
          CASE(the_unit_and_the_up_axis_are_told_from_the_body), CASE(damage_is_named),
          CASE(any_motion_reads_back_where_it_was), CASE(uneven_frames_are_resampled_and_angles_stay_smooth))
