#include "support/test.h"

#include "skin/weights.h"

enum {
    RINGS = 61,
    AROUND = 8,
    VERTICES = RINGS * AROUND,
    MOST_JOINTS = 24
};
enum {
    CHEST,
    UPPER,
    LOWER,
    HAND,
    ARM_JOINTS
};

// One slanted arm with random joint axes, inside a tube that reaches from the shoulder to beyond the wrist.
typedef struct arm {
    uint32_t count;
    const char *names[MOST_JOINTS];
    int32_t parents[MOST_JOINTS];
    m4 world[MOST_JOINTS];
    vrrigi_random random;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
} arm;

#define AXIS v3_make(0.8f, -0.6f, 0)
#define RADIUS 0.1f

// `along` counts bones from the shoulder.
static int32_t add_joint(arm *a, const char *name, int32_t parent, float along)
{
    const vrrig_transform place = transform_make(v3_scale(AXIS, along), random_rotation(&a->random, 3));
    a->names[a->count] = name;
    a->parents[a->count] = parent;
    a->world[a->count] = m4_from_transform(&place);
    return (int32_t)a->count++;
}

static void make_skeleton(arm *a)
{
    vrrig_transform rest[MOST_JOINTS];
    for (uint32_t j = 0; j < a->count; j++)
        rest[j] = m4_to_transform(j ? m4_mul(m4_inverse(a->world[a->parents[j]]), a->world[j]) : a->world[j]);
    const vrrig_skeleton_desc desc = {.joint_count = a->count, .parents = a->parents, .rest = rest, .names = a->names};
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &a->skeleton));
}

static arm classic_arm(void)
{
    arm a = {.random = {1}};
    add_joint(&a, "chest", VRRIG_NONE, -1);
    add_joint(&a, "upperarm_l", CHEST, 0);
    add_joint(&a, "lowerarm_l", UPPER, 1);
    add_joint(&a, "hand_l", LOWER, 2);
    make_skeleton(&a);

    v3 positions[VERTICES];
    ASSERT_OK(vrrigi_weights_allocate(&job, VERTICES, a.count, 4, &a.weights));
    for (uint32_t v = 0; v < VERTICES; v++) {
        const uint32_t ring = v / AROUND;
        const float along = (float)ring / 25;
        const v3 out = quat_rotate(quat_about(AXIS, 2 * VRRIGI_PI * (float)(v % AROUND) / AROUND), V3_Z);
        positions[v] = v3_add_scaled(v3_scale(AXIS, along), out, RADIUS);
        const float elbow = f_ramp(along, 0.88f, 1.12f), wrist = f_ramp(along, 1.88f, 2.12f);
        vrrigi_weights_set(a.weights, v,
                           (vrrigi_influence[]){{UPPER, 1 - elbow}, {LOWER, elbow - wrist}, {HAND, wrist}}, 3);
    }
    const vrrig_mesh_desc desc = {.vertex_count = VERTICES, .triangle_count = 1, .positions = positions->raw};
    ASSERT_OK(vrrigi_mesh_create(&job, &desc, &a.mesh));
    return a;
}

static arm with_twist(arm a, uint32_t forearm_joints, uint32_t upper_arm_joints)
{
    const vrrig_twist_desc desc = {sizeof desc, forearm_joints, upper_arm_joints, 0};
    ASSERT_OK(vrrig_twist_add(context, a.mesh, a.skeleton, a.weights, &desc, &a.skeleton, &a.weights, &error));
    test_keep(a.skeleton);
    test_keep(a.weights);
    a.count = a.skeleton->joint_count;
    return a;
}

static vrrig_twister *twister_of(const arm *a)
{
    vrrig_twister *twister;
    ASSERT_OK(vrrig_twister_create(context, a->skeleton, &twister, &error));
    return test_keep(twister);
}

// Turns a joint of a pose by a rotation that is given in model space at rest.
static void turn(const arm *a, vrrig_transform *pose, int32_t joint, quat rotation)
{
    const quat axes = m4_rotation(a->skeleton->bind[joint]);
    const quat own = quat_mul(quat_inverse(axes), quat_mul(rotation, axes));
    quat_store(pose[joint].rotation, quat_mul(quat_load(a->skeleton->rest[joint].rotation), own));
}

static vrrig_transform *rest_pose(const arm *a)
{
    return memcpy(TEST_ARRAY(vrrig_transform, a->count), a->skeleton->rest, a->count * sizeof(vrrig_transform));
}

// How far a joint has turned from rest, in model space.
static quat motion(const arm *a, const vrrig_transform *pose, int32_t joint)
{
    vrrig_matrix posed[MOST_JOINTS];
    ASSERT_OK(vrrig_skeleton_get_matrices(a->skeleton, pose, posed, a->count, &error));
    return quat_mul(m4_rotation(m4_load(posed[joint].m)), quat_inverse(m4_rotation(a->skeleton->bind[joint])));
}

static void assert_roll(const arm *a, const vrrig_transform *pose, int32_t joint, int32_t carrier, float angle)
{
    ASSERT_QUAT_NEAR(motion(a, pose, joint), quat_mul(motion(a, pose, carrier), quat_about(AXIS, angle)), 1e-4);
}

static float girth_kept(const arm *a, float roll)
{
    vrrig_transform *pose = rest_pose(a);
    turn(a, pose, HAND, quat_about(AXIS, roll));
    ASSERT_OK(vrrig_twister_apply(twister_of(a), pose, a->count, &error));
    vrrig_palette *palette;
    ASSERT_OK(vrrig_palette_create(context, a->skeleton, VRRIG_SKINNING_LINEAR, &palette, &error));
    ASSERT_OK(vrrig_palette_set_pose(test_keep(palette), pose, a->count, &error));
    v3 skinned[VERTICES];
    const vrrig_skin_desc desc = {
        sizeof desc, VERTICES, 0, VERTICES, a->mesh->positions->raw, .out_positions = skinned->raw};
    ASSERT_OK(vrrig_skin(palette, a->weights, &desc, &error));
    float least = INFINITY;
    for (int v = 0; v < VERTICES; v++)
        least = f_min(least, v3_length(v3_reject(skinned[v], AXIS)) / RADIUS);
    return least;
}

TEST(each_added_joint_keeps_more_of_the_forearms_girth)
{
    const arm classic = classic_arm();
    ASSERT_BELOW(girth_kept(&classic, RADIANS(170)), 0.1);
    for (uint32_t joints = 1; joints <= 3; joints++) {
        const arm a = with_twist(classic, joints, 0);
        ASSERT_ABOVE(girth_kept(&a, RADIANS(170)), cosf(RADIANS(85) / (float)(joints + 1)) - 1e-3);
    }
}

TEST(one_joint_sits_halfway_under_the_elbow_and_takes_only_the_forearms_weight)
{
    const arm classic = classic_arm(), a = with_twist(classic, 1, 0);
    assert_int_equal(a.count, ARM_JOINTS + 1);
    assert_string_equal(a.skeleton->names[ARM_JOINTS], "leftLowerArmTwist");
    assert_int_equal(a.skeleton->parents[ARM_JOINTS], LOWER);
    ASSERT_V3_NEAR(a.skeleton->positions[ARM_JOINTS], v3_scale(AXIS, 1.5f), 1e-5);
    for (uint32_t v = 0; v < VERTICES; v++) {
        float change[ARM_JOINTS] = {0};
        for (uint32_t i = 4 * v; i < 4 * v + 4; i++) {
            change[a.weights->joints[i] == ARM_JOINTS ? LOWER : a.weights->joints[i]] += a.weights->weights[i];
            change[classic.weights->joints[i]] -= classic.weights->weights[i];
        }
        for (int j = 0; j < ARM_JOINTS; j++)
            ASSERT_NEAR(change[j], 0, 1e-6);
    }
    assert_int_equal(with_twist(a, 3, 0).count, a.count);
}

TEST(joints_follow_a_bent_wrist_past_half_a_turn_each_by_its_place)
{
    const arm a = with_twist(classic_arm(), 3, 0);
    assert_string_equal(a.skeleton->names[ARM_JOINTS + 2], "leftLowerArmTwist3");
    vrrig_twister *twister = twister_of(&a);
    vrrig_transform *pose = rest_pose(&a);
    turn(&a, pose, LOWER, quat_about(V3_Z, 1.5f));
    const uint64_t allocations = test_allocation_count();
    for (int frame = 0; frame < 200; frame++) {
        const float roll = RADIANS(295) * sinf((float)frame / 20);
        turn(&a, pose, HAND, quat_mul(quat_about(V3_Z, 0.7f), quat_about(AXIS, roll)));
        ASSERT_OK(vrrig_twister_apply(twister, pose, a.count, &error));
        for (int k = 0; k < 3; k++)
            assert_roll(&a, pose, ARM_JOINTS + k, LOWER, roll * (float)(k + 1) / 4);
    }
    assert_int_equal(test_allocation_count(), allocations);
}

TEST(a_hand_that_spins_on_never_jolts_the_joint_or_leaves_it_wound)
{
    const arm a = with_twist(classic_arm(), 1, 0);
    vrrig_twister *twister = twister_of(&a);
    vrrig_transform *pose = rest_pose(&a);
    for (int degrees = 0; degrees <= 730; degrees++) {
        const quat before = motion(&a, pose, ARM_JOINTS);
        turn(&a, pose, HAND, quat_about(AXIS, RADIANS((float)degrees)));
        ASSERT_OK(vrrig_twister_apply(twister, pose, a.count, &error));
        ASSERT_QUAT_NEAR(motion(&a, pose, ARM_JOINTS), before, RADIANS(3.1f));
    }
    assert_roll(&a, pose, ARM_JOINTS, LOWER, RADIANS(5));
}

TEST(a_reset_takes_the_short_way_round)
{
    const arm a = with_twist(classic_arm(), 1, 0);
    vrrig_twister *twister = twister_of(&a);
    vrrig_transform *pose = rest_pose(&a);
    for (int degrees = 0; degrees <= 200; degrees += 50) {
        turn(&a, pose, HAND, quat_about(AXIS, RADIANS((float)degrees)));
        ASSERT_OK(vrrig_twister_apply(twister, pose, a.count, &error));
    }
    assert_roll(&a, pose, ARM_JOINTS, LOWER, RADIANS(100));
    vrrig_twister_reset(twister);
    ASSERT_OK(vrrig_twister_apply(twister, pose, a.count, &error));
    assert_roll(&a, pose, ARM_JOINTS, LOWER, RADIANS(-80));
}

TEST(an_upper_arms_joints_turn_back_towards_the_shoulder)
{
    const arm a = with_twist(classic_arm(), 0, 2);
    assert_string_equal(a.skeleton->names[ARM_JOINTS], "leftUpperArmTwist1");
    vrrig_transform *pose = rest_pose(&a);
    turn(&a, pose, UPPER, quat_mul(quat_about(V3_Z, 1), quat_about(AXIS, 1.2f)));
    ASSERT_OK(vrrig_twister_apply(twister_of(&a), pose, a.count, &error));
    assert_roll(&a, pose, ARM_JOINTS, UPPER, -1.2f);
    assert_roll(&a, pose, ARM_JOINTS + 1, UPPER, -0.6f);
}

TEST(a_rigs_own_joints_are_driven_in_the_chain_under_it_or_beside_it)
{
    arm a = {.random = {2}};
    add_joint(&a, "chest", VRRIG_NONE, -1);
    add_joint(&a, "L UpperArm", CHEST, 0);
    add_joint(&a, "L Forearm", UPPER, 1);
    const int32_t in_chain = add_joint(&a, "L Forearm.001", LOWER, 1.5f);
    const int32_t hand = add_joint(&a, "L Hand", in_chain, 2);
    const int32_t under = add_joint(&a, "L Forearm_roll", LOWER, 1.8f);
    const int32_t beside = add_joint(&a, "L ForeTwist", UPPER, 1);
    const int32_t beyond = add_joint(&a, "L ForeTwist1", beside, 1.3f);
    add_joint(&a, "L Sleeve", LOWER, 1.6f);
    make_skeleton(&a);
    vrrig_twister *twister = twister_of(&a);
    assert_int_equal(vrrig_twister_joint_count(twister), 4);
    assert_int_equal(vrrig_twister_joint(twister, 0), in_chain);

    vrrig_transform *pose = rest_pose(&a);
    turn(&a, pose, LOWER, quat_about(V3_Z, 1));
    turn(&a, pose, hand, quat_mul(quat_about(V3_Z, 0.5f), quat_about(AXIS, 2)));
    const quat hand_motion = motion(&a, pose, hand);
    for (int again = 0; again < 2; again++) {
        ASSERT_OK(vrrig_twister_apply(twister, pose, a.count, &error));
        assert_roll(&a, pose, in_chain, LOWER, 1);
        assert_roll(&a, pose, under, LOWER, 1.6f);
        assert_roll(&a, pose, beside, LOWER, 0);
        assert_roll(&a, pose, beyond, LOWER, 0.6f);
        ASSERT_QUAT_NEAR(motion(&a, pose, hand), hand_motion, 1e-4);
    }
}

TEST(what_cannot_be_twisted_is_named)
{
    arm a = classic_arm();
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    const vrrig_twist_desc too_many = {sizeof too_many, VRRIG_MAX_TWIST_JOINTS + 1, 0, 0};
    ASSERT_FAILS(vrrig_twist_add(context, a.mesh, a.skeleton, a.weights, &too_many, &skeleton, &weights, &error),
                 VRRIG_ERROR_ARGUMENT, "the most is 8");
    const arm twisted = with_twist(a, 1, 0);
    vrrig_transform *pose = rest_pose(&twisted);
    pose[HAND].rotation[0] = NAN;
    ASSERT_FAILS(vrrig_twister_apply(twister_of(&twisted), pose, twisted.count, &error), VRRIG_ERROR_DATA, "hand_l");

    memset(a.names, 0, sizeof a.names);
    make_skeleton(&a);
    ASSERT_FAILS(vrrig_twist_add(context, a.mesh, a.skeleton, a.weights, NULL, &skeleton, &weights, &error),
                 VRRIG_ERROR_UNSUITABLE, "no forearm");
}

static vrrig_result add_and_destroy(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    (void)progress, (void)user;
    const arm *a = argument;
    vrrig_skeleton *skeleton = NULL;
    vrrig_weights *weights = NULL;
    const vrrig_result result =
        vrrig_twist_add(own, a->mesh, a->skeleton, a->weights, NULL, &skeleton, &weights, &error);
    vrrig_skeleton_destroy(skeleton);
    vrrig_weights_destroy(weights);
    return result;
}

TEST(adding_survives_any_failed_allocation)
{
    arm a = classic_arm();
    test_fail_allocations(add_and_destroy, &a, 1);
}

RUN_TESTS(CASE(each_added_joint_keeps_more_of_the_forearms_girth),
          CASE(one_joint_sits_halfway_under_the_elbow_and_takes_only_the_forearms_weight),
          CASE(joints_follow_a_bent_wrist_past_half_a_turn_each_by_its_place),
          CASE(a_hand_that_spins_on_never_jolts_the_joint_or_leaves_it_wound), CASE(a_reset_takes_the_short_way_round),
          CASE(an_upper_arms_joints_turn_back_towards_the_shoulder),
          CASE(a_rigs_own_joints_are_driven_in_the_chain_under_it_or_beside_it), CASE(what_cannot_be_twisted_is_named),
          CASE(adding_survives_any_failed_allocation))
