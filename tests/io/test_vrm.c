#include "samples.h"

#include "io/gltf/scene.h"

#include <stdio.h>

static vrrigi_gltf_scene nodes_of(const vrrig_model *model)
{
    vrrigi_gltf *gltf = TEST_ARRAY(vrrigi_gltf, 1);
    *gltf = vrrigi_document_view(&job, model->document);
    vrrigi_gltf_scene scene;
    ASSERT_OK(vrrigi_gltf_scene_read_nodes(gltf, &scene));
    return scene;
}

static int32_t node_of_bone(const vrrig_model *model, vrrig_bone bone)
{
    char path[128];
    snprintf(path, sizeof path, "extensions/VRMC_vrm/humanoid/humanBones/%s/node", vrrig_bone_name(bone));
    assert_non_null(json_at(model, path));
    return vrrigi_json_index(json_at(model, path));
}

TEST(a_rigged_mesh_becomes_an_avatar_in_a_t_pose)
{
    const vrrig_model *model = mannequin_model(false), *avatar = round_trip(model, VRRIG_FORMAT_VRM);
    assert_int_equal(vrrig_model_format(avatar), VRRIG_FORMAT_VRM);
    assert_json(avatar, "extensions/VRMC_vrm/meta",
                "{'name': 'Avatar', 'authors': ['Unknown'], 'licenseUrl': 'https://vrm.dev/licenses/1.0/'}");
    assert_json(avatar, "extensionsUsed", "['VRMC_vrm']");
    assert_null(json_at(model, "extensions"));
    assert_same_mesh(vrrig_model_mesh(avatar), vrrig_model_mesh(model), 0);
    assert_same_points(vrrig_model_skeleton(avatar)->positions, vrrig_model_skeleton(model)->positions,
                       VRRIG_BONE_COUNT, 1e-5f);

    const vrrigi_node *nodes = nodes_of(avatar).nodes;
    const v3 shoulder = m4_position(nodes[node_of_bone(avatar, VRRIG_BONE_LEFT_UPPER_ARM)].world);
    const v3 wrist = m4_position(nodes[node_of_bone(avatar, VRRIG_BONE_LEFT_HAND)].world);
    ASSERT_V3_NEAR(v3_unit(v3_sub(wrist, shoulder)), V3_X, 1e-3);
}

static void assert_rolls_with_the_hand(const vrrig_model *avatar)
{
    const int32_t joint = vrrig_skeleton_find_joint(vrrig_model_skeleton(avatar), "rightLowerArmTwist");
    const vrrigi_node *node = &nodes_of(avatar).nodes[avatar->document->armature.nodes[joint]];
    const json_t *roll = vrrigi_json_at(node->json, "extensions/VRMC_node_constraint/constraint/roll");
    assert_int_equal(vrrigi_json_member_index(roll, "source"), node_of_bone(avatar, VRRIG_BONE_RIGHT_HAND));
    ASSERT_NEAR(json_number_value(json_object_get(roll, "weight")), 0.5, 1e-3);
    assert_json(avatar, "extensionsUsed", "['VRMC_vrm', 'VRMC_node_constraint']");
    ASSERT_ABOVE(fabsf(m4_column(node->world, vrrigi_json_text(roll, "rollAxis")[0] - 'X').x), 0.999);
}

TEST(twist_joints_get_roll_constraints_along_the_forearm)
{
    assert_rolls_with_the_hand(round_trip(mannequin_model(true), VRRIG_FORMAT_VRM));
}

TEST(so_do_those_that_are_added_to_an_avatar)
{
    vrrig_model *avatar = round_trip(mannequin_model(false), VRRIG_FORMAT_VRM);
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    ASSERT_OK(vrrig_twist_add(context, vrrig_model_mesh(avatar), vrrig_model_skeleton(avatar),
                              vrrig_model_weights(avatar), NULL, &skeleton, &weights, &error));
    ASSERT_OK(vrrig_model_set_rig(avatar, test_keep(skeleton), test_keep(weights), NULL, &error));
    assert_rolls_with_the_hand(round_trip(avatar, VRRIG_FORMAT_VRM));
}

static vrrig_model *post_with(const char *extensions)
{
    return decoded(bytes_of(replaced(sample_text("post.gltf"), "'scene': 0,", extensions)));
}

TEST(the_map_of_version_0_is_read_and_kept_up_to_date)
{
    vrrig_model *model = post_with("'extensions': {'VRM': {'humanoid': {'humanBones': ["
                                   "{'bone': 'leftThumbProximal', 'node': 2, 'min': 1}, {'bone': "
                                   "'leftThumbIntermediate', 'node': 3}, {'bone': 'jaw', 'node': -1}]}, "
                                   "'secondaryAnimation': {'boneGroups': [{'bones': [1]}]}}},");
    const vrrig_skeleton *old = vrrig_model_skeleton(model);
    assert_int_equal(old->humanoid[VRRIG_BONE_LEFT_THUMB_METACARPAL], 2);
    assert_int_equal(old->humanoid[VRRIG_BONE_LEFT_THUMB_PROXIMAL], 3);

    // The thumb's first joint is matched by its role. Node 1 is no joint any more, but a spring needs it.
    int32_t humanoid[VRRIG_BONE_COUNT];
    memset(humanoid, 0xFF, sizeof humanoid);
    humanoid[VRRIG_BONE_LEFT_THUMB_METACARPAL] = 1;
    humanoid[VRRIG_BONE_HIPS] = 0;
    const vrrig_skeleton_desc desc = {sizeof desc, 2, old->parents, old->rest + 1, NULL, NULL, humanoid};
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
    ASSERT_OK(vrrig_model_set_rig(
        model, skeleton, moved_weights(vrrig_model_weights(model), (uint16_t[]){0, 0, 1, 1}, 2), NULL, &error));

    const vrrig_model *again = round_trip(model, VRRIG_FORMAT_GLB);
    assert_null(json_at(again, "extensions/VRMC_vrm"));
    assert_json(
        again, "extensions/VRM/humanoid/humanBones",
        "[{'bone': 'leftThumbProximal', 'node': 1, 'min': 1}, {'bone': 'hips', 'useDefaultValues': true, 'node': 5}]");
    assert_json(again, "extensions/VRM/secondaryAnimation/boneGroups/0/bones", "[0]");
    assert_json(again, "nodes/0/name", "'lower'");
}

TEST(rigid_parts_on_bones_need_no_skin)
{
    const char *text = replaced(replaced(sample_text("post.gltf"), ", 'skin': 0", ""), "'skins'", "'none'");
    const vrrig_model *model = decoded(bytes_of(replaced(
        text, "'scene': 0,",
        "'extensions': {'VRMC_vrm': {'humanoid': {'humanBones': {'hips': {'node': 1}, 'spine': {'node': 2}}}}},")));
    assert_memory_equal(vrrig_model_skeleton(model)->deforms, ((uint8_t[]){0, 1, 1, 0}), 4);
    ASSERT_V3_NEAR(vertices_at(model, 0, 1)[6], v3_make(0.5f, 1, 0), 1e-5);
}

TEST(only_a_humanoid_can_be_an_avatar)
{
    const vrrig_save_desc desc = {.size = sizeof desc, .format = VRRIG_FORMAT_VRM};
    ASSERT_FAILS(vrrig_model_encode(sample_model("post.gltf"), &desc, NULL, 0, &(uint64_t){0}, &error),
                 VRRIG_ERROR_UNSUITABLE, "not a humanoid");
}

RUN_TESTS(CASE(a_rigged_mesh_becomes_an_avatar_in_a_t_pose), CASE(twist_joints_get_roll_constraints_along_the_forearm),
          CASE(so_do_those_that_are_added_to_an_avatar), CASE(the_map_of_version_0_is_read_and_kept_up_to_date),
          CASE(rigid_parts_on_bones_need_no_skin), CASE(only_a_humanoid_can_be_an_avatar))
