// Springs, colliders and the wearer's view in VRM files.
#include "samples.h"

#include "spring/springs.h"

// A hip, a head with turned axes, and two links of hair. The asset has no mesh, so its bones are its skeleton.
#define NODES                                                                                                          \
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 4]}], 'nodes': ["                                          \
    "{'name': 'hips', 'translation': [0, 1, 0], 'children': [1]},"                                                     \
    "{'name': 'head', 'translation': [0, 0.5, 0], 'rotation': [0, 0, 0.70710678, 0.70710678], 'children': [2]},"       \
    "{'name': 'hair', 'translation': [0, 0, -0.1], 'children': [3]},"                                                  \
    "{'name': 'tip', 'translation': [-0.2, 0, 0]}, {'name': 'secondary', 'translation': [0, 0, 1]}],"

static const char recent[] = NODES
    "'extensionsUsed': ['VRMC_vrm', 'VRMC_springBone'], 'extensions': {"
    "'VRMC_vrm': {'humanoid': {'humanBones': {'hips': {'node': 0}, 'head': {'node': 1}}},"
    "'lookAt': {'type': 'expression', 'offsetFromHeadBone': [0.06, 0, 0.1], 'rangeMapVerticalUp': {'inputMaxValue': "
    "45}}},"
    "'VRMC_springBone': {'colliders': ["
    "{'node': 1, 'shape': {'capsule': {'offset': [0.1, 0, 0], 'tail': [0.3, 0, 0], 'radius': 0.05}}},"
    "{'node': 99, 'shape': {'sphere': {}}}, {'node': 4, 'shape': {'sphere': {'radius': 0.2}}}],"
    "'colliderGroups': [{'colliders': [2, 1, 0, 7]}], 'springs': [{'center': 4, 'colliderGroups': [0, 5], 'joints': ["
    "{'node': 2, 'stiffness': 2, 'gravityPower': 0.5, 'hitRadius': 0.01}, {'node': 3}]}]}}}";

static const char old[] = NODES
    "'extensionsUsed': ['VRM'], 'extensions': {'VRM': {"
    "'humanoid': {'humanBones': [{'bone': 'hips', 'node': 0}, {'bone': 'head', 'node': 1}]},"
    "'firstPerson': {'firstPersonBone': 1, 'firstPersonBoneOffset': {'x': 0.06, 'y': 0, 'z': 0.1}},"
    "'secondaryAnimation': {'colliderGroups': [{'node': 1, 'colliders': [{'offset': {'x': 0.1, 'y': 0, 'z': 0.2}, "
    "'radius': 0.05}]}],"
    "'boneGroups': [{'stiffiness': 2, 'dragForce': 0.2, 'center': -1, 'bones': [2, 50], 'colliderGroups': [0]}]}}}}";

static vrrig_model *sample(bool is_old)
{
    char *text = strcpy(TEST_ARRAY(char, sizeof old + sizeof recent), is_old ? old : recent);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return decoded(bytes_of(text));
}

static const vrrig_springs *springs_of(const vrrig_model *model)
{
    vrrig_springs *springs;
    ASSERT_OK(vrrig_model_extract_springs(model, &springs, &error));
    return test_keep(springs);
}

static v3 in_world(const vrrig_springs *springs, int32_t joint, const float *point)
{
    return joint == VRRIG_NONE ? v3_load(point) : m4_point(springs->skeleton->bind[joint], v3_load(point));
}

static v3 start_of(const vrrig_springs *springs, uint32_t collider)
{
    return in_world(springs, springs->desc.colliders[collider].joint, springs->desc.colliders[collider].start);
}

static v3 viewpoint_of(const vrrig_model *model)
{
    vrrig_gaze_desc gaze;
    vrrig_model_get_gaze(model, &gaze, sizeof gaze);
    return in_world(springs_of(model), vrrig_model_skeleton(model)->humanoid[VRRIG_BONE_HEAD], gaze.origin);
}

static void check_recent(const vrrig_model *model)
{
    const vrrig_springs *springs = springs_of(model);
    const vrrig_spring *hair = springs->desc.springs;
    assert_int_equal(vrrig_springs_count(springs), 1);
    assert_string_equal(springs->skeleton->names[hair->tail_joint], "tip");
    assert_true(hair->center == VRRIG_CENTER_MODEL && hair->stiffness == 2 && hair->drag == 0.4f &&
                hair->gravity[1] == -0.5f);
    assert_int_equal(hair->contact_count, 2);
    const uint32_t *contacts = springs->desc.contacts + hair->first_contact;
    ASSERT_V3_NEAR(start_of(springs, contacts[0]), V3_Z, 1e-6);
    ASSERT_V3_NEAR(start_of(springs, contacts[1]), v3_make(0, 1.6f, 0), 1e-6);
    ASSERT_V3_NEAR(in_world(springs, 1, springs->desc.colliders[contacts[1]].end), v3_make(0, 1.8f, 0), 1e-6);
    ASSERT_V3_NEAR(viewpoint_of(model), v3_make(0, 1.56f, 0.1f), 1e-6);
}

static void check_old(const vrrig_model *model)
{
    const vrrig_springs *springs = springs_of(model);
    const vrrig_spring *tip = &springs->desc.springs[1];
    assert_int_equal(vrrig_springs_count(springs), 2);
    assert_true(tip->center == VRRIG_NONE && tip->stiffness == 2 && tip->drag == 0.2f && tip->contact_count == 1);
    ASSERT_V3_NEAR(in_world(springs, (int32_t)tip->joint, tip->tail), v3_make(0, 1.23f, -0.1f), 1e-6);
    ASSERT_V3_NEAR(start_of(springs, 0), v3_make(0, 1.6f, -0.2f), 1e-6);
    ASSERT_V3_NEAR(viewpoint_of(model), v3_make(0, 1.56f, -0.1f), 1e-6);
}

TEST(both_versions_are_read_written_and_keep_their_place_when_axes_change)
{
    for (int is_old = 0; is_old < 2; is_old++) {
        void (*check)(const vrrig_model *) = is_old ? check_old : check_recent;
        vrrig_model *model = sample(is_old);
        check(model);
        ASSERT_OK(vrrig_model_set_springs(model, springs_of(model), &error));
        check(round_trip(model, VRRIG_FORMAT_GLB));
        const vrrig_prepare_desc plain_axes = {sizeof plain_axes, VRRIG_PREPARE_SET_AXES,
                                               .axes = VRRIG_JOINT_AXES_MODEL};
        ASSERT_OK(vrrig_model_prepare(model, &plain_axes, &error));
        assert_null(json_at(model, "nodes/1/rotation"));
        check(round_trip(model, VRRIG_FORMAT_GLB));
    }
}

TEST(scaling_a_model_scales_its_springs)
{
    for (int is_old = 0; is_old < 2; is_old++) {
        vrrig_model *model = sample(is_old);
        ASSERT_OK(vrrig_model_scale(model, 3, &error));
        const vrrig_springs *springs = springs_of(model);
        ASSERT_NEAR(springs->desc.springs[0].stiffness, 6, 1e-6);
        ASSERT_NEAR(springs->desc.colliders[0].radius, 0.15, 1e-6);
        ASSERT_NEAR(start_of(springs, 0).y, 4.8, 1e-5);
    }
}

TEST(the_gaze_comes_from_the_file_and_a_new_avatar_gets_one)
{
    vrrig_gaze_desc gaze;
    vrrig_model_get_gaze(sample(false), &gaze, sizeof gaze);
    assert_true(gaze.by_expression && gaze.turns[VRRIG_GAZE_UP] == 1);
    ASSERT_NEAR(gaze.limits[VRRIG_GAZE_UP], RADIANS(45), 1e-6);
    const vrrig_model *avatar = round_trip(mannequin_model(false), VRRIG_FORMAT_VRM);
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(avatar);
    ASSERT_V3_NEAR(viewpoint_of(avatar),
                   v3_mul(skeleton->positions[skeleton->humanoid[VRRIG_BONE_LEFT_EYE]], v3_make(0, 1, 1)), 1e-4);
}

TEST(a_mesh_that_the_file_marks_is_shown_or_hidden_whole)
{
    const vrrig_model *avatar = round_trip(mannequin_model(false), VRRIG_FORMAT_VRM);
    const uint32_t count = vrrig_model_mesh(avatar)->vertex_count;
    json_t *vrm = (json_t *)json_at(avatar, "extensions/VRMC_vrm");
    assert_non_null(json_at(avatar, "nodes/0/mesh"));
    static const char *const types[] = {"auto", "both", "thirdPersonOnly"};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(types); i++) {
        uint8_t *shown = TEST_ARRAY(uint8_t, count);
        json_object_set_new(vrm, "firstPerson",
                            json_pack("{s[{siss}]}", "meshAnnotations", "node", 0, "type", types[i]));
        ASSERT_OK(vrrig_model_get_first_person(avatar, shown, count, &error));
        assert_true((memchr(shown, 0, count) != NULL) == (i != 1) && (memchr(shown, 1, count) != NULL) == (i != 2));
    }
}

RUN_TESTS(CASE(both_versions_are_read_written_and_keep_their_place_when_axes_change),
          CASE(scaling_a_model_scales_its_springs), CASE(the_gaze_comes_from_the_file_and_a_new_avatar_gets_one),
          CASE(a_mesh_that_the_file_marks_is_shown_or_hidden_whole))
