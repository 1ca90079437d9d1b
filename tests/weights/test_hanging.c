// What hangs from a humanoid: telling it, weighting it, and giving it joints.
#include "wardrobe.h"

#include "spring/springs.h"

typedef struct outfit {
    person body;
    vrrig_mesh *mesh;
    const vrrig_weights *weights;
    uint32_t first; // of the vertices that were added
} outfit;

typedef void dress_fn(prop *p);

static void add_pigtails(prop *p)
{
    prop_add_pair(p, v3_make(0.08f, 1.68f, -0.03f), 0.035f, v3_make(0.3f, 0.85f, -0.12f), 0.05f);
}

static void add_skirt(prop *p)
{
    prop_add_drape(p, skirt);
}

static void add_cape(prop *p)
{
    prop_add_drape(p, (drape){1.46f, 0.17f, 0.14f, 0.5f, 0.33f, 0.3f, RADIANS(110), RADIANS(250)});
}

static void add_tail(prop *p)
{
    prop_add_limb(p, v3_make(0, 0.95f, -0.09f), 0.03f, v3_make(0.05f, 0.45f, -0.45f), 0.04f);
}

static void add_wings(prop *p)
{
    prop_add_pair(p, v3_make(0.05f, 1.35f, -0.12f), 0.03f, v3_make(0.55f, 1.6f, -0.4f), 0.1f);
}

static void add_staff(prop *p)
{
    const vrrig_skeleton *skeleton = plain_person(0.7f).skeleton;
    const v3 hand = skeleton->positions[skeleton->humanoid[VRRIG_BONE_LEFT_MIDDLE_PROXIMAL]];
    prop_add_limb(p, v3_add(hand, v3_make(0, -0.8f, 0.1f)), 0.015f, v3_add(hand, v3_make(0, 0.6f, -0.03f)), 0.02f);
}

static void add_pedestal(prop *p)
{
    prop_add_box(p, v3_make(-0.45f, -0.1f, -0.4f), v3_make(0.45f, 0.005f, 0.4f));
}

static outfit dressed(dress_fn *dress)
{
    outfit o = {.body = plain_person(0.7f)};
    prop p = {0};
    prop_add_mesh(&p, o.body.mesh);
    o.first = p.vertex_count;
    dress(&p);
    o.mesh = prop_mesh(&p);
    o.weights = bound(o.mesh, o.body.skeleton, VRRIG_BIND_AUTO);
    return o;
}

// The least weight that any added vertex has on the joints of these bones.
static float least_on(const outfit *o, const vrrig_bone *bones, size_t count)
{
    float least = 1;
    for (uint32_t v = o->first; v < o->mesh->vertex_count; v++) {
        float sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += weight_on(o->weights, v, (uint32_t)o->body.skeleton->humanoid[bones[i]]);
        least = f_min(least, sum);
    }
    return least;
}
#define LEAST_ON(o, ...) least_on(&(o), (vrrig_bone[]){__VA_ARGS__}, VRRIGI_COUNT_OF(((vrrig_bone[]){__VA_ARGS__})))

#define BACK VRRIG_BONE_HIPS, VRRIG_BONE_SPINE, VRRIG_BONE_CHEST, VRRIG_BONE_UPPER_CHEST

TEST(each_thing_is_told_from_the_body)
{
    static const struct {
        dress_fn *dress;
        vrrig_garb garb;
    } things[] = {{add_pigtails, VRRIG_GARB_HAIR},    {add_skirt, VRRIG_GARB_SKIRT}, {add_cape, VRRIG_GARB_CAPE},
                  {add_tail, VRRIG_GARB_TAIL},        {add_wings, VRRIG_GARB_WING},  {add_staff, VRRIG_GARB_PROP},
                  {add_pedestal, VRRIG_GARB_PEDESTAL}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(things); i++) {
        const outfit o = dressed(things[i].dress);
        uint8_t *garbs = TEST_ARRAY(uint8_t, o.mesh->vertex_count);
        ASSERT_OK(vrrig_mesh_find_garbs(context, o.mesh, o.body.skeleton, NULL, garbs, o.mesh->vertex_count, &error));
        for (uint32_t v = 0; v < o.mesh->vertex_count; v++)
            ASSERT(garbs[v] == (v < o.first ? VRRIG_GARB_BODY : things[i].garb), "with garb %u, vertex %u of %u is %u",
                   things[i].garb, v, o.first, garbs[v]);
    }
}

TEST(each_thing_follows_what_it_hangs_from)
{
    const outfit hair = dressed(add_pigtails), tail = dressed(add_tail), wings = dressed(add_wings);
    const outfit staff = dressed(add_staff), cape = dressed(add_cape), hem = dressed(add_skirt);
    ASSERT_ABOVE(LEAST_ON(hair, VRRIG_BONE_HEAD, BACK), 0.999);
    ASSERT_ABOVE(LEAST_ON(hair, VRRIG_BONE_HEAD), 0.01);
    ASSERT_ABOVE(weight_on(hair.weights, hair.first, (uint32_t)hair.body.skeleton->humanoid[VRRIG_BONE_HEAD]), 0.999);
    ASSERT_ABOVE(LEAST_ON(tail, VRRIG_BONE_HIPS), 0.999);
    ASSERT_ABOVE(LEAST_ON(wings, VRRIG_BONE_UPPER_CHEST), 0.999);
    ASSERT_ABOVE(LEAST_ON(staff, VRRIG_BONE_LEFT_HAND), 0.999);
    ASSERT_ABOVE(LEAST_ON(cape, BACK), 0.999);
    const uint32_t thigh = (uint32_t)hem.body.skeleton->humanoid[VRRIG_BONE_LEFT_UPPER_LEG];
    ASSERT_ABOVE(
        weight_under(hem.weights, hem.body.skeleton, nearest_vertex(hem.mesh, v3_make(0.12f, 0.55f, 0.2f)), thigh),
        0.95);
}

TEST(a_pedestal_gets_a_root_of_its_own)
{
    const outfit o = dressed(add_pedestal);
    const vrrig_rig *rig = rig_of(o.mesh, NULL);
    assert_int_equal(joint_named(rig, "root"), 0);
    assert_int_equal(vrrig_rig_skeleton(rig)->humanoid[VRRIG_BONE_HIPS], 1);
    for (uint32_t v = 0; v < o.mesh->vertex_count; v++)
        ASSERT_NEAR(weight_on(vrrig_rig_weights(rig), v, 0), v >= o.first, 1e-3);
}

TEST(a_jaw_moves_the_chin_and_leaves_the_nose_and_the_brow)
{
    vrrig_model *model;
    vrrig_weights *weights;
    ASSERT_OK(vrrig_model_load(context, test_data_path("characters/rocketbox-female-09.glb"), NULL, &model, &error));
    const vrrig_mesh *mesh = vrrig_model_mesh(test_keep(model));
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    ASSERT_OK(vrrig_weights_bind(context, mesh, skeleton, NULL, &weights, NULL, &error));
    test_keep(weights);
    const uint32_t jaw = (uint32_t)skeleton->humanoid[VRRIG_BONE_JAW];
    float theirs = 0, ours = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const float share = weight_under(vrrig_model_weights(model), skeleton, v, jaw);
        if (mesh->positions[v].y > skeleton->positions[jaw].y + 0.01f)
            ASSERT_BELOW(weight_under(weights, skeleton, v, jaw), 0.01);
        theirs += share;
        ours += f_min(share, weight_under(weights, skeleton, v, jaw));
    }
    ASSERT_ABOVE(ours / theirs, 0.7);
}

TEST(capsules_lie_along_the_skin_and_ignore_what_hangs)
{
    const outfit o = dressed(add_skirt);
    const person *p = &o.body;
    vrrig_capsule bare[VRRIG_BODY_CAPSULE_COUNT], clothed[VRRIG_BODY_CAPSULE_COUNT];
    ASSERT_OK(
        vrrig_capsules_fit(context, p->mesh, p->skeleton, p->weights, NULL, bare, VRRIG_BODY_CAPSULE_COUNT, &error));
    ASSERT_OK(
        vrrig_capsules_fit(context, o.mesh, p->skeleton, o.weights, NULL, clothed, VRRIG_BODY_CAPSULE_COUNT, &error));
    for (uint32_t i = 0; i < VRRIG_BODY_CAPSULE_COUNT; i++) {
        ASSERT_NEAR(bare[i].radius, clothed[i].radius, 0.01);
        const m4 bind = p->skeleton->bind[bare[i].joint];
        const v3 middle = m4_point(bind, v3_lerp(v3_load(bare[i].start), v3_load(bare[i].end), 0.5f));
        ASSERT_NEAR(v3_distance(p->mesh->positions[nearest_vertex(p->mesh, middle)], middle) / bare[i].radius, 1, 0.3);
    }
    ASSERT_FAILS(vrrig_capsules_fit(context, p->mesh, p->skeleton, p->weights, NULL, bare, 11, &error),
                 VRRIG_ERROR_CAPACITY, "capsules");
}

typedef struct chained {
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_springs *springs;
    uint32_t chain_count;
} chained;

static chained add_chains(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, const vrrig_weights *weights)
{
    chained c = {0};
    ASSERT_OK(vrrig_secondary_add(context, mesh, skeleton, weights, NULL, &c.skeleton, &c.weights, &c.springs, &error));
    test_keep(c.skeleton);
    test_keep(c.weights);
    c.chain_count = c.skeleton->joint_count - skeleton->joint_count;
    for (uint32_t j = skeleton->joint_count; j < c.skeleton->joint_count; j++)
        c.chain_count -= c.skeleton->deforms[j];
    test_keep(c.springs);
    return c;
}

TEST(chains_suit_what_hangs_and_keep_its_shape_at_rest)
{
    static const struct {
        dress_fn *dress;
        uint32_t fewest, most;
    } things[] = {{add_pigtails, 2, 2}, {add_skirt, 8, 8}, {add_cape, 2, 4}, {add_tail, 1, 1}, {add_wings, 0, 0}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(things); i++) {
        const outfit o = dressed(things[i].dress);
        const chained c = add_chains(o.mesh, o.body.skeleton, o.weights);
        assert_in_range(c.chain_count, things[i].fewest, things[i].most);
        assert_int_equal(add_chains(o.mesh, c.skeleton, c.weights).chain_count, 0);
        for (uint32_t v = 0; v < o.first; v++)
            ASSERT_BELOW(difference_at(o.weights, v, c.weights, v), 1e-5);
        const uint32_t count = c.skeleton->joint_count, tip = nearest_vertex(o.mesh, c.skeleton->positions[count - 1]);
        if (c.chain_count > 0)
            ASSERT_ABOVE(weight_on(c.weights, tip, count - 2), 0.5);

        vrrig_swinger *swinger;
        vrrig_transform *pose = memcpy(TEST_ARRAY(vrrig_transform, count), c.skeleton->rest, count * sizeof *pose);
        ASSERT_OK(vrrig_swinger_create(context, c.springs, NULL, &swinger, &error));
        test_keep(swinger);
        for (int frame = 0; frame < 120; frame++)
            ASSERT_OK(vrrig_swinger_step(swinger, NULL, 1.0f / 60, pose, count, &error));
        for (uint32_t j = 0; j < count; j++)
            ASSERT_QUAT_NEAR(quat_load(pose[j].rotation), quat_load(c.skeleton->rest[j].rotation), RADIANS(10));
    }
}

static vrrig_result chain_a_tail(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    (void)progress, (void)user;
    const outfit *o = argument;
    chained c;
    VRRIGI_TRY(vrrig_secondary_add(own, o->mesh, o->body.skeleton, o->weights, NULL, &c.skeleton, &c.weights,
                                   &c.springs, &error));
    vrrig_springs_destroy(c.springs);
    vrrig_weights_destroy(c.weights);
    vrrig_skeleton_destroy(c.skeleton);
    return VRRIG_OK;
}

TEST(bad_input_and_lack_of_memory_are_reported)
{
    static const joint_plan post[] = {{VRRIG_NONE, {0, 0, 0}, false}, {0, {0, 1, 0}, true}};
    outfit o = dressed(add_tail);
    uint8_t *garbs = TEST_ARRAY(uint8_t, o.mesh->vertex_count);
    vrrig_capsule capsules[VRRIG_BODY_CAPSULE_COUNT];
    ASSERT_FAILS(vrrig_mesh_find_garbs(context, o.mesh, SKELETON_OF(post), NULL, garbs, o.mesh->vertex_count, &error),
                 VRRIG_ERROR_UNSUITABLE, "no upright humanoid");
    garbs[7] = VRRIG_GARB_COUNT;
    ASSERT_FAILS(vrrig_capsules_fit(context, o.mesh, o.body.skeleton, o.weights, garbs, capsules,
                                    VRRIG_BODY_CAPSULE_COUNT, &error),
                 VRRIG_ERROR_ARGUMENT, "vertex 7");
    test_fail_allocations(chain_a_tail, &o, 7);
}

RUN_TESTS(CASE(each_thing_is_told_from_the_body), CASE(each_thing_follows_what_it_hangs_from),
          CASE(a_pedestal_gets_a_root_of_its_own), CASE(a_jaw_moves_the_chin_and_leaves_the_nose_and_the_brow),
          CASE(capsules_lie_along_the_skin_and_ignore_what_hangs),
          CASE(chains_suit_what_hangs_and_keep_its_shape_at_rest), CASE(bad_input_and_lack_of_memory_are_reported))
