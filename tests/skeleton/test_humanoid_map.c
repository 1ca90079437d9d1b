#include "support/test.h"

#include "skeleton/humanoid.h"

#include <stdio.h>

enum {
    MOST_JOINTS = 100
};

// A rig, one chain a line: ":root,child,..." or "parent>child,grandchild,...". A chain with % stands for both sides,
// whose marks replace it. "=bone" says what the joint must be mapped to, without the side.
typedef struct rig {
    const char *marks[2];
    const char *chains[8];
} rig;

static const rig rigs[] = {
    {{"Left", "Right"},
     {":mixamorig:Hips=hips,mixamorig:Spine=spine,Spine1=chest,Spine2=upperChest,Neck=neck,Head=head,HeadTop_End",
      "mixamorig:Hips>%UpLeg=UpperLeg,%Leg=LowerLeg,%Foot=Foot,%ToeBase=Toes,%Toe_End",
      "Spine2>%Shoulder=Shoulder,%Arm=UpperArm,%ForeArm=LowerArm,%Hand=Hand", "Head>%Eye=Eye",
      "%Hand>%HandPinky1=LittleProximal,%HandPinky2=LittleIntermediate,%HandPinky3=LittleDistal,%HandPinky4",
      "%Hand>%HandThumb1=ThumbMetacarpal,%HandThumb2=ThumbProximal,%HandThumb3=ThumbDistal"}},
    {{"l", "r"},
     {":root,pelvis=hips,spine_01=spine,spine_02,spine_03=chest,spine_04,spine_05=upperChest,neck_01=neck,neck_02,head="
      "head",
      "root>ik_foot_%,ik_hand_%", "pelvis>thigh_%=UpperLeg,calf_%=LowerLeg,foot_%=Foot,ball_%=Toes",
      "spine_05>clavicle_%=Shoulder,upperarm_%=UpperArm,lowerarm_%=LowerArm,hand_%=Hand,ring_01_%=RingProximal",
      "lowerarm_%>lowerarm_twist_01_%"}},
    {{"L", "R"},
     {":Bip01,Bip01 Pelvis=hips,Bip01 Spine,Bip01 Spine1=spine,Bip01 Spine2=chest,Bip01 Neck=neck,Bip01 Head=head",
      "Bip01 Head>Bip01 %EyeBlinkTop", "Bip01 Head>Bip01 %Eye=Eye",
      "Bip01 Spine>Bip01 % Thigh=UpperLeg,Bip01 % Calf=LowerLeg,Bip01 % Foot=Foot,Bip01 % Toe0=Toes",
      "Bip01 Neck>Bip01 % Clavicle=Shoulder,Bip01 % UpperArm=UpperArm,Bip01 % Forearm=LowerArm,Bip01 % Hand=Hand",
      "Bip01 % Hand>Bip01 % Finger0=ThumbMetacarpal,Bip01 % Finger01=ThumbProximal",
      "Bip01 % Hand>Bip01 % Finger2=MiddleProximal,Bip01 % Finger21=MiddleIntermediate"}},
    {{"L", "R"},
     {":DEF-spine=hips,DEF-spine.001=spine,DEF-spine.002=chest,DEF-spine.003=upperChest,DEF-spine.004=neck,DEF-spine."
      "005=head",
      "DEF-spine>DEF-pelvis.%", "DEF-spine>DEF-thigh.%=UpperLeg,DEF-thigh.%.001,DEF-shin.%=LowerLeg,DEF-foot.%=Foot",
      "DEF-spine.003>DEF-upper_arm.%=UpperArm,DEF-upper_arm.%.001,DEF-forearm.%=LowerArm,DEF-forearm.%.001,DEF-hand.%="
      "Hand",
      "DEF-hand.%>DEF-palm.01.%,DEF-f_index.01.%=IndexProximal"}},
    {{"Left", "Right"},
     {":Hips=hips,Chest=spine,Chest2=chest,Neck=neck,Head=head", "Hips>%Hip=UpperLeg,%Knee=LowerLeg,%Ankle=Foot",
      "Chest2>%Collar=Shoulder,%Shoulder=UpperArm,%Elbow=LowerArm,%Wrist=Hand"}},
    {{"l", "r"},
     {":hip=hips,abdomen=spine,chest=chest,neck=neck,head=head,jaw=jaw",
      "hip>%Buttock,%Thigh=UpperLeg,%Shin=LowerLeg,%Foot=Foot",
      "chest>%Collar=Shoulder,%ShldrBend=UpperArm,%ShldrTwist,%ForearmBend=LowerArm,%ForearmTwist,%Hand=Hand"}},
    {{"L", "R"},
     {":torso_1=hips,torso_2=spine,neck_1=neck,neck_2=head", "torso_1>leg_%_1=UpperLeg,leg_%_2=LowerLeg,leg_%_3=Foot",
      "torso_2>arm_%_1=UpperArm,arm_%_2=LowerArm,arm_%_3=Hand"}},
};

typedef struct builder {
    uint32_t count;
    const char *names[MOST_JOINTS];
    int32_t parents[MOST_JOINTS], expected[VRRIG_BONE_COUNT];
    vrrig_transform rest[MOST_JOINTS];
} builder;

static char *with_mark(const char *chain, const char *mark)
{
    char *text = TEST_ARRAY(char, 1000), *end = text;
    for (; *chain; chain++)
        end += *chain == '%' ? sprintf(end, "%s", mark) : sprintf(end, "%c", *chain);
    return text;
}

static void add_chain(builder *b, char *chain, const char *side)
{
    int32_t parent = VRRIG_NONE;
    if (*chain != ':') {
        const char *name = strtok(chain, ">");
        for (uint32_t j = 0; j < b->count; j++)
            if (strcmp(b->names[j], name) == 0)
                parent = (int32_t)j;
        assert_int_not_equal(parent, VRRIG_NONE);
    }
    for (char *name = strtok(*chain == ':' ? chain + 1 : NULL, ","); name; name = strtok(NULL, ",")) {
        char *bone = strchr(name, '='), full[40];
        if (bone) {
            *bone = '\0';
            snprintf(full, sizeof full, "%s%s", side, bone + 1);
            b->expected[vrrig_bone_find(full)] = (int32_t)b->count;
        }
        b->names[b->count] = name;
        b->parents[b->count] = parent;
        b->rest[b->count] = transform_make(V3_Y, QUAT_IDENTITY);
        parent = (int32_t)b->count++;
    }
}

TEST(the_rigs_of_common_tools_are_mapped)
{
    for (const rig *r = rigs; r < rigs + VRRIGI_COUNT_OF(rigs); r++) {
        builder b = {0};
        memset(b.expected, 0xFF, sizeof b.expected);
        for (const char *const *chain = r->chains; *chain; chain++) {
            const bool is_pair = strchr(*chain, '%');
            add_chain(&b, with_mark(*chain, r->marks[0]), is_pair ? "left" : "");
            if (is_pair)
                add_chain(&b, with_mark(*chain, r->marks[1]), "right");
        }
        const vrrig_skeleton_desc desc = {
            .joint_count = b.count, .parents = b.parents, .rest = b.rest, .names = b.names};
        vrrig_skeleton *skeleton;
        ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
            ASSERT(skeleton->humanoid[bone] == b.expected[bone], "under %s, %s is joint %d and not %d", b.names[0],
                   vrrig_bone_name(bone), skeleton->humanoid[bone], b.expected[bone]);
    }
}

TEST(any_names_on_any_tree_give_a_map_that_would_be_accepted)
{
    static const char *const words[] = {"hand_l", "hand_r", "foot_l", "foot_r", "head",    "neck",  "spine",   "hips",
                                        "arm_l",  "arm_r",  "knee_l", "knee_r", "thumb_l", "twist", "Finger9", ""};
    vrrigi_random random = {1};
    for (int round = 0; round < 2000; round++) {
        builder b = {.count = 1 + random_below(&random, 30)};
        for (uint32_t j = 0; j < b.count; j++) {
            b.names[j] = words[random_below(&random, VRRIGI_COUNT_OF(words))];
            b.parents[j] = (int32_t)j - 1 - (int32_t)random_below(&random, u32_min(j + 1, 4));
            b.rest[j] = transform_make(random_below(&random, 8) ? random_in_ball(&random) : V3_ZERO, QUAT_IDENTITY);
        }
        vrrig_skeleton_desc desc = {.joint_count = b.count, .parents = b.parents, .rest = b.rest, .names = b.names};
        vrrig_skeleton *skeleton;
        ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
        desc.humanoid = skeleton->humanoid;
        ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
        vrrigi_scratch_rewind(&job, 0);
    }
}

static const vrrig_skeleton *nameless_copy(const vrrig_skeleton *named, quat turn)
{
    vrrig_transform rest[MOST_JOINTS];
    memcpy(rest, named->rest, named->joint_count * sizeof *rest);
    quat_store(rest[0].rotation, turn);
    const vrrig_skeleton_desc desc = {
        .joint_count = named->joint_count, .parents = named->parents, .rest = rest, .deforms = named->deforms};
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
    return skeleton;
}

TEST(a_nameless_rig_is_mapped_by_its_shape_if_it_stands_upright)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.detail = 0;
    for (int round = 0; round < 4; round++) {
        body.arm_angle = 0.4f * (float)round;
        vrrig_skeleton *named;
        ASSERT_OK(vrrig_mannequin_create(context, &body, NULL, &named, NULL, &error));
        const vrrig_skeleton *found = nameless_copy(test_keep(named), quat_about(V3_Y, (float)round * VRRIGI_PI / 2));
        ASSERT_OK(vrrig_skeleton_check_humanoid(found, &error));
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
            ASSERT(found->humanoid[bone] == VRRIG_NONE || found->humanoid[bone] == named->humanoid[bone],
                   "in round %d, %s is joint %d", round, vrrig_bone_name(bone), found->humanoid[bone]);
        ASSERT_FAILS(vrrig_skeleton_check_humanoid(nameless_copy(named, quat_about(V3_X, 1.2f)), &error),
                     VRRIG_ERROR_UNSUITABLE, "not a humanoid");
    }
}

TEST(bones_come_after_their_parents_and_in_mirrored_halves)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        assert_int_equal(vrrig_bone_find(vrrig_bone_name(bone)), bone);
        assert_true(vrrigi_bone_parent(bone) < (int32_t)bone);
        if (bone >= VRRIG_BONE_RIGHT_EYE)
            assert_string_equal(vrrig_bone_name(bone) + strlen("right"),
                                vrrig_bone_name(bone - VRRIG_BONES_PER_SIDE) + strlen("left"));
    }
}

RUN_TESTS(CASE(the_rigs_of_common_tools_are_mapped), CASE(any_names_on_any_tree_give_a_map_that_would_be_accepted),
          CASE(a_nameless_rig_is_mapped_by_its_shape_if_it_stands_upright),
          CASE(bones_come_after_their_parents_and_in_mirrored_halves))
