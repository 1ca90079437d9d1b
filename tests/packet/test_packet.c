// One packet.
#include "support/disguise.h"

#include "packet/format.h"
#include "skin/weights.h"

#include <stdio.h>

static vrrig_packer *make_packer(const vrrig_skeleton *skeleton)
{
    vrrig_packer *packer;
    ASSERT_OK(vrrig_packer_create(context, skeleton, &packer, &error));
    return test_keep(packer);
}

static vrrig_packet_desc default_desc(void)
{
    vrrig_packet_desc desc;
    vrrig_packet_desc_init(&desc, sizeof desc);
    return desc;
}

typedef struct packet {
    uint8_t bytes[VRRIG_MAX_PACKET_SIZE];
    uint64_t size;
} packet;

static packet encode(const vrrig_skeleton *skeleton, const vrrig_transform *pose, const vrrig_packet_desc *desc)
{
    packet made;
    vrrig_packer *packer;
    ASSERT_OK(vrrig_packer_create(context, skeleton, &packer, &error));
    ASSERT_OK(vrrig_packer_encode(packer, pose, skeleton->joint_count, desc, made.bytes, sizeof made.bytes, &made.size,
                                  &error));
    vrrig_packer_destroy(packer);
    return made;
}

static v3 place_of(const vrrig_skeleton *skeleton, const vrrig_transform *pose, const vrrig_transform *root,
                   vrrig_bone bone)
{
    return frame_point(frame_load(root), bone_frame(skeleton, pose, bone).position);
}

// The mean error of the first `count` of a packet's bones, when one rig's pose is sent to another.
static float send(const vrrig_skeleton *from, const vrrig_transform *pose, const vrrig_packet_desc *desc,
                  const vrrig_skeleton *to, int count)
{
    const packet sent = encode(from, pose, desc);
    vrrig_transform *got = rest_pose_of(to), root;
    ASSERT_OK(vrrig_packer_decode(make_packer(to), sent.bytes, sent.size, got, to->joint_count, &root, &error));
    float sum = 0;
    for (int i = 0; i < count; i++) {
        const vrrig_bone bone = vrrigi_packet_bone(i);
        if (from->humanoid[bone] != VRRIG_NONE && to->humanoid[bone] != VRRIG_NONE)
            sum += v3_distance(place_of(to, got, &root, bone), place_of(from, pose, &desc->root, bone));
    }
    return sum / (float)count;
}

TEST(a_body_takes_80_bytes_and_is_within_5_mm_anywhere)
{
    const vrrig_skeleton *skeleton = plain_skeleton(NULL);
    vrrig_clip *clip = plain_performance();
    vrrig_packet_desc desc = default_desc();
    for (uint32_t frame = 0; frame < clip->frame_count; frame += 13) {
        desc.root = transform_make(v3_make((float)frame, -3, 900), quat_exp(v3_make(0.01f * (float)frame, 2, 0)));
        assert_int_equal(encode(skeleton, vrrigi_clip_pose(clip, frame), &desc).size, 80);
        ASSERT_BELOW(send(skeleton, vrrigi_clip_pose(clip, frame), &desc, skeleton, VRRIGI_BODY_BONE_COUNT), 0.005f);
    }
}

TEST(fingers_take_32_more)
{
    const vrrig_skeleton *skeleton = plain_skeleton(NULL);
    vrrig_transform *pose = rest_pose_of(skeleton);
    vrrig_hands *hands;
    ASSERT_OK(vrrig_hands_create(context, skeleton, &hands, &error));
    test_keep(hands);
    vrrig_packet_desc desc = default_desc();
    desc.fingers = 1;
    for (int shape = 0; shape <= 10; shape++) {
        const float t = (float)shape / 10, curls[] = {t, 1 - t, t * t, 0.5f, t}, splays[] = {t, -t, 0, 1, -1};
        for (vrrig_role hand = VRRIG_ROLE_LEFT_HAND; hand <= VRRIG_ROLE_RIGHT_HAND; hand++)
            ASSERT_OK(vrrig_hands_curl(hands, hand, curls, splays, pose, skeleton->joint_count, &error));
        assert_int_equal(encode(skeleton, pose, &desc).size, 112);
        ASSERT_BELOW(send(skeleton, pose, &desc, skeleton, VRRIGI_PACKET_BONES), 0.002f);
    }
}

TEST(it_suits_a_rig_of_other_axes_units_and_joints)
{
    vrrig_mesh *mesh;
    vrrig_skeleton *plain, *fewer;
    vrrig_weights *weights, *folded;
    ASSERT_OK(vrrig_mannequin_create(context, NULL, &mesh, &plain, &weights, &error));
    ASSERT_OK(vrrig_lod_reduce_joints(context, test_keep(mesh), test_keep(plain), test_keep(weights), 0, &fewer,
                                      &folded, &error));
    test_keep(folded);
    const vrrig_skeleton *others[] = {
        disguise_make(plain, (disguise_options){.random_axes = true, .scale = 100, .biped = true}).skeleton,
        test_keep(fewer)};
    const vrrig_packet_desc desc = default_desc();
    for (size_t i = 0; i < VRRIGI_COUNT_OF(others); i++)
        ASSERT_BELOW(send(plain, vrrigi_clip_pose(plain_performance(), 220), &desc, others[i], VRRIGI_BODY_BONE_COUNT),
                     0.005f);
}

TEST(a_leg_that_stands_on_its_toes_keeps_its_place)
{
    const vrrig_skeleton *plain = plain_skeleton(NULL);
    vrrig_transform *rest = rest_pose_of(plain);
    for (int side = 0; side < 2; side++) {
        vrrig_transform *leg = rest + vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG);
        v3_store(leg[1].position, v3_make(0, -0.32f, 0.15f));
        v3_store(leg[2].position, v3_make(0, -0.28f, -0.25f));
        v3_store(leg[3].position, v3_make(0, -0.3f, 0.1f));
    }
    vrrig_skeleton_desc shape = vrrigi_skeleton_describe(plain);
    vrrig_skeleton *dog;
    vrrig_solver *solver;
    shape.rest = rest;
    ASSERT_OK(vrrigi_skeleton_create(&job, &shape, &dog));
    ASSERT_OK(vrrig_solver_create(context, dog, NULL, &solver, &error));
    vrrig_recording *recording;
    vrrig_clip *clip;
    ASSERT_OK(vrrig_mannequin_perform(context, NULL, NULL, NULL, &recording, NULL, &error));
    ASSERT_OK(vrrig_solver_track(test_keep(solver), test_keep(recording), NULL, &clip, &error));
    test_keep(clip);
    const vrrig_packet_desc desc = default_desc();
    for (uint32_t frame = 250; frame < 500; frame += 50)
        ASSERT_BELOW(send(dog, vrrigi_clip_pose(clip, frame), &desc, dog, VRRIGI_BODY_BONE_COUNT), 0.005f);
}

// Every operation on the way is exact or correctly rounded, so this holds on any processor.
TEST(version_1_has_the_same_bytes_and_meaning_everywhere)
{
    vrrigi_snapshot made = {.pelvis = {{12.5f, 0.9f, -300}},
                            .leg_length = 0.84f,
                            .milliseconds = 123456,
                            .teleports = 5,
                            .has_fingers = true};
    for (int i = 0; i < VRRIGI_PACKET_BONES; i++) {
        const float sine = (i % 3 == 0 ? 7.0f : i % 3 == 1 ? -7.0f : 0.0f) / 25, cosine = i % 3 == 2 ? 1 : 24.0f / 25;
        made.rotations[i] = i < VRRIGI_BODY_BONE_COUNT ? quat_make(sine, 0, 0, cosine) : quat_make(0, 0, sine, cosine);
        if (i >= VRRIGI_BODY_BONE_COUNT && (i - VRRIGI_BODY_BONE_COUNT) % 15 < 3) // a thumb does not bend that way
            made.rotations[i] = quat_make(0, sine, 0, cosine);
    }
    uint8_t written[VRRIG_MAX_PACKET_SIZE], stored[VRRIG_MAX_PACKET_SIZE];
    ASSERT_OK(vrrigi_packet_write(&made, written, &error));
    FILE *file = fopen(test_source_path("tests/packet/version1.packet"), "rb");
    assert_non_null(file);
    assert_int_equal(fread(stored, 1, sizeof stored, file), sizeof stored);
    fclose(file);
    assert_memory_equal(written, stored, sizeof stored);

    vrrigi_snapshot read;
    ASSERT_OK(vrrigi_packet_read(stored, sizeof stored, &read, &error));
    ASSERT_V3_NEAR(read.pelvis, made.pelvis, 0.0005f);
    ASSERT_NEAR(read.leg_length, made.leg_length, 0.0003f);
    assert_int_equal(read.milliseconds, made.milliseconds);
    assert_int_equal(read.teleports, made.teleports);
    for (int i = 0; i < VRRIGI_PACKET_BONES; i++)
        ASSERT_QUAT_NEAR(read.rotations[i], made.rotations[i], 0.06f);
}

TEST(any_flipped_bit_or_cut_is_refused_and_changes_nothing)
{
    const vrrig_skeleton *skeleton = plain_skeleton(NULL);
    vrrig_packer *packer = make_packer(skeleton);
    const packet good = encode(skeleton, vrrigi_clip_pose(plain_performance(), 100), NULL);
    vrrig_transform *pose = rest_pose_of(skeleton), root;
    for (uint32_t bit = 0; bit < 8 * good.size; bit++) {
        packet bad = good;
        bad.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        ASSERT_FAILS(vrrig_packer_decode(packer, bad.bytes, bad.size, pose, skeleton->joint_count, &root, &error),
                     VRRIG_ERROR_DATA, "damaged");
        ASSERT_FAILS(vrrig_packer_decode(packer, good.bytes, bit / 8, pose, skeleton->joint_count, &root, &error),
                     VRRIG_ERROR_DATA, "cut short");
    }
    assert_memory_equal(pose, skeleton->rest, skeleton->joint_count * sizeof *pose);

    packet newer = good;
    newer.bytes[0]++;
    vrrigi_packet_seal(newer.bytes, newer.size);
    ASSERT_FAILS(vrrig_packer_decode(packer, newer.bytes, newer.size, pose, skeleton->joint_count, &root, &error),
                 VRRIG_ERROR_UNSUPPORTED, "version 2");
}

TEST(what_a_packet_cannot_say_is_refused_by_name)
{
    const vrrig_skeleton *skeleton = plain_skeleton(NULL);
    const vrrig_packer *packer = make_packer(skeleton);
    vrrig_packet_desc bad[4] = {default_desc(), default_desc(), default_desc(), default_desc()};
    bad[0].time = NAN;
    bad[1].root.scale[1] = -1;
    bad[2].root.position[0] = 20000;
    bad[3].fingers = 1;
    const vrrig_result codes[] = {VRRIG_ERROR_ARGUMENT, VRRIG_ERROR_ARGUMENT, VRRIG_ERROR_LIMIT, VRRIG_ERROR_CAPACITY};
    const char *words[] = {"time", "root", "origin", "112"};
    packet made;
    for (int i = 0; i < 4; i++)
        ASSERT_FAILS(vrrig_packer_encode(packer, skeleton->rest, skeleton->joint_count, &bad[i], made.bytes, 80,
                                         &made.size, &error),
                     codes[i], words[i]);
}

TEST(a_far_rig_loses_fingers_before_toes_and_keeps_all_its_weight)
{
    vrrig_mesh *mesh;
    vrrig_skeleton *plain, *fewer;
    vrrig_weights *weights, *folded;
    ASSERT_OK(vrrig_mannequin_create(context, NULL, &mesh, &plain, &weights, &error));
    ASSERT_OK(vrrig_lod_reduce_joints(context, test_keep(mesh), test_keep(plain), test_keep(weights), 26, &fewer,
                                      &folded, &error));
    test_keep(fewer);
    ASSERT_OK(vrrigi_weights_check(test_keep(folded), mesh, fewer, &error));
    assert_int_equal(fewer->joint_count, 26);
    assert_int_not_equal(fewer->humanoid[VRRIG_BONE_LEFT_TOES], VRRIG_NONE);
    assert_int_equal(fewer->humanoid[VRRIG_BONE_LEFT_LITTLE_DISTAL], VRRIG_NONE);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const size_t first = (size_t)vertex * weights->influences;
        if (weights->weights[first] > 0.5f)
            assert_true(vrrigi_skeleton_is_under(
                plain, weights->joints[first], vrrig_skeleton_find_joint(plain, fewer->names[folded->joints[first]])));
    }
}

RUN_TESTS(CASE(a_body_takes_80_bytes_and_is_within_5_mm_anywhere), CASE(fingers_take_32_more),
          CASE(it_suits_a_rig_of_other_axes_units_and_joints), CASE(a_leg_that_stands_on_its_toes_keeps_its_place),
          CASE(version_1_has_the_same_bytes_and_meaning_everywhere),
          CASE(any_flipped_bit_or_cut_is_refused_and_changes_nothing),
          CASE(what_a_packet_cannot_say_is_refused_by_name),
          CASE(a_far_rig_loses_fingers_before_toes_and_keeps_all_its_weight))
