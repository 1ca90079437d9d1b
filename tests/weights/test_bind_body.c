// What a rigger would check on a person.
#include "wardrobe.h"

#define FOR_SURFACE_METHODS(method)                                                                                    \
    for (vrrig_bind_method method = VRRIG_BIND_AUTO; (method) <= VRRIG_BIND_HEAT; (method)++)

static prop dressed(const person *body)
{
    prop p = {0};
    prop_add_mesh(&p, body->mesh);
    return p;
}

TEST(every_method_is_near_the_true_weights)
{
    const person body = plain_person(0.7f);
    const float bounds[VRRIG_BIND_METHOD_COUNT] = {0.4f, 0.4f, 0.8f};
    for (vrrig_bind_method method = 0; method < VRRIG_BIND_METHOD_COUNT; method++)
        ASSERT_BELOW(mean_difference(bound(body.mesh, body.skeleton, method), body.weights), bounds[method]);
}

TEST(hands_beside_the_thighs_take_no_leg_weight)
{
    const person body = plain_person(1.4f);
    prop p = dressed(&body);
    // Swings the hands in, until they are 5 mm from the thighs.
    float gap = INFINITY;
    for (uint32_t v = 0; v < p.vertex_count; v++)
        for (uint32_t w = 0;
             w < p.vertex_count && weight_under(body.weights, body.skeleton, v, VRRIG_BONE_LEFT_HAND) > 0.9f; w++)
            if (fabsf(p.positions[v].y - p.positions[w].y) < 0.03f &&
                weight_on(body.weights, w, VRRIG_BONE_LEFT_UPPER_LEG) > 0.5f)
                gap = f_min(gap, p.positions[v].x - p.positions[w].x);
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(body.skeleton);
    vrrig_transform *rest =
        memcpy(TEST_ARRAY(vrrig_transform, desc.joint_count), desc.rest, desc.joint_count * sizeof *rest);
    const v3 shift = v3_make(0.005f - gap, 0, 0);
    float *elbow = rest[VRRIG_BONE_LEFT_LOWER_ARM].position;
    v3_store(elbow,
             v3_add(v3_load(elbow), quat_unrotate(m4_rotation(body.skeleton->bind[VRRIG_BONE_LEFT_UPPER_ARM]), shift)));
    for (uint32_t v = 0; v < p.vertex_count; v++)
        p.positions[v] = v3_add_scaled(p.positions[v], shift,
                                       weight_under(body.weights, body.skeleton, v, VRRIG_BONE_LEFT_LOWER_ARM));
    desc.rest = rest;
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));

    FOR_SURFACE_METHODS(method)
    {
        const vrrig_weights *weights = bound(prop_mesh(&p), skeleton, method);
        for (uint32_t v = 0; v < p.vertex_count; v++) {
            if (weight_under(body.weights, skeleton, v, VRRIG_BONE_LEFT_HAND) > 0.5f)
                assert_true(weight_under(weights, skeleton, v, VRRIG_BONE_LEFT_UPPER_LEG) == 0);
            if (weight_on(body.weights, v, VRRIG_BONE_LEFT_UPPER_LEG) > 0.5f)
                assert_true(weight_under(weights, skeleton, v, VRRIG_BONE_LEFT_LOWER_ARM) == 0);
        }
    }
}

// A palm and three fingers, 16 mm thick: as overlapping pieces, and as one piece joined by webs.
TEST(fingers_two_millimetres_apart_move_alone)
{
    joint_plan plans[10] = {{VRRIG_NONE, {0, -0.07f, 0}, false}};
    prop hand = {0};
    prop_add_box(&hand, v3_make(-0.028f, -0.08f, -0.01f), v3_make(0.028f, 0.002f, 0.01f));
    const uint32_t first = hand.vertex_count;
    for (int32_t finger = 0; finger < 3; finger++) {
        const float x = 0.018f * (float)(finger - 1);
        for (int32_t k = 0; k < 3; k++)
            plans[1 + 3 * finger + k] = (joint_plan){k ? 3 * finger + k : 0, {x, 0.04f * (float)k, 0}, k == 2};
        prop_add_limb(&hand, v3_make(x, 0, 0), 0.008f, v3_make(x, 0.08f, 0), 0.008f);
    }
    const uint32_t each = (hand.vertex_count - first) / 3;
    const vrrig_skeleton *skeleton = SKELETON_OF(plans);
    for (int webbed = 0; webbed < 2; webbed++) {
        for (uint32_t finger = 0; finger < 3 && webbed; finger++) {
            const uint32_t root = nearest_vertex(prop_mesh(&hand), v3_make(0.018f * ((float)finger - 1), -0.008f, 0));
            memcpy(hand.indices + 3 * hand.triangle_count++, (uint32_t[]){0, 1, root}, sizeof(uint32_t[3]));
        }
        FOR_SURFACE_METHODS(method)
        {
            const vrrig_weights *weights = bound(prop_mesh(&hand), skeleton, method);
            for (uint32_t v = first; v < hand.vertex_count; v++)
                if (hand.positions[v].y > 0.025f)
                    ASSERT_ABOVE(weight_under(weights, skeleton, v, 1 + 3 * ((v - first) / each)), 0.995);
        }
    }
}

TEST(the_mannequins_fingers_move_alone)
{
    const person body = plain_person(0);
    const vrrig_weights *weights = bound(body.mesh, body.skeleton, VRRIG_BIND_AUTO);
    for (vrrig_bone root = VRRIG_BONE_LEFT_INDEX_PROXIMAL; root < VRRIG_BONE_RIGHT_EYE; root += 3)
        for (uint32_t v = 0; v < body.mesh->vertex_count; v++)
            if (weight_under(body.weights, body.skeleton, v, root + 1) > 0.5f)
                ASSERT_ABOVE(weight_under(weights, body.skeleton, v, root), 0.99);
}

// How far a vertex moves when the left arm goes up by 150 degrees.
static float drag(const person *body, const vrrig_mesh *mesh, const vrrig_weights *weights, uint32_t vertex)
{
    const v3 offset = v3_sub(mesh->positions[vertex], body->skeleton->positions[VRRIG_BONE_LEFT_UPPER_ARM]);
    return weight_under(weights, body->skeleton, vertex, VRRIG_BONE_LEFT_UPPER_ARM) *
           v3_distance(offset, quat_rotate(quat_about(V3_Z, RADIANS(150)), offset));
}

TEST(raising_an_arm_drags_neither_the_ribs_nor_long_hair)
{
    const person body = plain_person(1.3f);
    prop p = dressed(&body);
    prop_add_drape(&p, (drape){1.74f, 0.05f, 0.07f, 1.2f, 0.3f, 0.19f, RADIANS(80), RADIANS(280)});
    const uint32_t strand = p.vertex_count;
    prop_add_limb(&p, v3_make(0.075f, 1.68f, 0), 0.012f, v3_make(0.19f, 1.36f, 0.05f), 0.012f);
    const vrrig_mesh *mesh = prop_mesh(&p);
    const vrrig_weights *weights = bound(mesh, body.skeleton, VRRIG_BIND_AUTO);
    uint32_t ribs = 0;
    for (uint32_t v = 0; v < body.mesh->vertex_count; v++)
        if (p.positions[v].y < 1.24f &&
            weight_under(body.weights, body.skeleton, v, VRRIG_BONE_LEFT_UPPER_ARM) < 0.01f) {
            ASSERT_BELOW(drag(&body, mesh, weights, v), 0.015);
            ribs += p.positions[v].y > 1.1f;
        }
    ASSERT_ABOVE(ribs, 20);
    for (uint32_t v = body.mesh->vertex_count; v < p.vertex_count; v++) {
        ASSERT_BELOW(drag(&body, mesh, weights, v), 0.005);
        if (v >= strand && p.positions[v].y > 1.5f) // lower down it goes over to the back
            ASSERT_ABOVE(weight_on(weights, v, VRRIG_BONE_HEAD), 0.99);
    }
}

TEST(separate_eyes_and_teeth_stay_with_the_head)
{
    const person body = plain_person(0);
    prop p = dressed(&body);
    prop_add_pair(&p, v3_make(0.032f, 1.635f, 0.074f), 0.012f, v3_make(0.032f, 1.635f, 0.078f), 0.012f);
    prop_add_box(&p, v3_make(-0.02f, 1.565f, 0.04f), v3_make(0.02f, 1.575f, 0.08f));
    prop_add_box(&p, v3_make(-0.02f, 1.55f, 0.03f), v3_make(0.02f, 1.56f, 0.075f));
    const vrrig_weights *weights = bound(prop_mesh(&p), body.skeleton, VRRIG_BIND_AUTO);
    for (uint32_t v = 0; v < p.vertex_count; v++)
        if (v >= body.mesh->vertex_count)
            assert_true(weight_on(weights, v, VRRIG_BONE_HEAD) == 1);
        else if (p.positions[v].y > 1.64f)
            ASSERT_ABOVE(weight_on(weights, v, VRRIG_BONE_HEAD), 0.99);
}

TEST(an_eye_joint_moves_its_eyeball_and_not_the_face)
{
    const person body = plain_person(0);
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(body.skeleton);
    uint8_t *deforms = memcpy(TEST_ARRAY(uint8_t, desc.joint_count), desc.deforms, desc.joint_count);
    deforms[VRRIG_BONE_LEFT_EYE] = 1;
    desc.deforms = deforms;
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
    prop p = dressed(&body);
    const v3 eye = skeleton->positions[VRRIG_BONE_LEFT_EYE];
    prop_add_limb(&p, eye, 0.012f, v3_add_scaled(eye, V3_Z, 0.001f), 0.012f);
    const vrrig_weights *weights = bound(prop_mesh(&p), skeleton, VRRIG_BIND_AUTO);
    for (uint32_t v = 0; v < p.vertex_count; v++)
        ASSERT_NEAR(weight_on(weights, v, VRRIG_BONE_LEFT_EYE), v >= body.mesh->vertex_count, 1e-6);
}

TEST(an_ik_target_in_the_skin_takes_no_weight)
{
    const person body = plain_person(0);
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(body.skeleton);
    const uint32_t target = desc.joint_count++;
    int32_t *parents = memcpy(TEST_ARRAY(int32_t, target + 1), desc.parents, target * sizeof *parents);
    vrrig_transform *rest = memcpy(TEST_ARRAY(vrrig_transform, target + 1), desc.rest, target * sizeof *rest);
    const char **names = memcpy(TEST_ARRAY(const char *, target + 1), desc.names, target * sizeof *names);
    parents[target] = VRRIG_NONE;
    rest[target] = transform_make(body.skeleton->positions[VRRIG_BONE_LEFT_HAND], QUAT_IDENTITY);
    names[target] = "ik_hand_l";
    desc = (vrrig_skeleton_desc){sizeof desc, target + 1, parents, rest, names, NULL, desc.humanoid};
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
    const vrrig_weights *weights = bound(body.mesh, skeleton, VRRIG_BIND_HEAT);
    for (uint32_t v = 0; v < body.mesh->vertex_count; v++)
        assert_true(weight_on(weights, v, target) == 0);
}

TEST(a_skirt_follows_both_legs_without_splitting)
{
    const person body = plain_person(0);
    prop p = dressed(&body);
    prop_add_drape(&p, skirt);
    const vrrig_mesh *mesh = prop_mesh(&p);
    const vrrig_weights *weights = bound(mesh, body.skeleton, VRRIG_BIND_AUTO);
    const uint32_t front = nearest_vertex(mesh, v3_make(0, 0.55f, 0.2f)),
                   side = nearest_vertex(mesh, v3_make(0.26f, 0.55f, 0));
    ASSERT_NEAR(weight_under(weights, body.skeleton, front, VRRIG_BONE_LEFT_UPPER_LEG), 0.5, 0.1);
    ASSERT_NEAR(weight_under(weights, body.skeleton, front, VRRIG_BONE_RIGHT_UPPER_LEG), 0.5, 0.1);
    ASSERT_ABOVE(weight_under(weights, body.skeleton, side, VRRIG_BONE_LEFT_UPPER_LEG), 0.9);
    ASSERT_BELOW(largest_step(mesh, weights, body.mesh->vertex_count), 0.7);
}

TEST(a_shirt_follows_the_body_beneath)
{
    const person body = plain_person(0.7f);
    prop p = dressed(&body), shirt = dressed(&body);
    const uint32_t count = body.mesh->vertex_count;
    shirt.triangle_count = 0;
    for (const uint32_t *t = body.mesh->indices; t < body.mesh->indices + 3 * body.mesh->triangle_count; t += 3)
        if (p.positions[t[0]].y > 1 && p.positions[t[0]].y < 1.47f && fabsf(p.positions[t[0]].x) < 0.33f)
            memcpy(shirt.indices + 3 * shirt.triangle_count++, t, sizeof(uint32_t[3]));
    for (uint32_t v = 0; v < count; v++)
        shirt.positions[v] = v3_add_scaled(shirt.positions[v], body.mesh->normals[v], 0.006f);
    prop_add_mesh(&p, prop_mesh(&shirt));

    const vrrig_weights *weights = bound(prop_mesh(&p), body.skeleton, VRRIG_BIND_AUTO);
    float sum = 0;
    for (uint32_t i = 0; i < 3 * shirt.triangle_count; i++)
        sum += difference_at(weights, shirt.indices[i], weights, count + shirt.indices[i]);
    ASSERT_BELOW(sum / (float)(3 * shirt.triangle_count), 0.08);
}

TEST(an_armour_plate_moves_whole_and_is_reported)
{
    const person body = plain_person(0);
    prop p = dressed(&body);
    prop_add_box(&p, v3_make(0.05f, 0.52f, 0.08f), v3_make(0.15f, 0.75f, 0.1f));
    vrrig_weights *weights;
    vrrig_bind_report *report;
    ASSERT_OK(vrrig_weights_bind(context, prop_mesh(&p), body.skeleton, NULL, &weights, &report, &error));
    test_keep(weights);
    assert_int_equal(vrrig_bind_report_piece_count(test_keep(report)), 1);
    for (uint32_t v = body.mesh->vertex_count; v < p.vertex_count; v++)
        assert_true(weight_on(weights, v, VRRIG_BONE_LEFT_UPPER_LEG) == 1);

    vrrig_piece piece;
    ASSERT_FAILS(vrrig_bind_report_get_pieces(report, &piece, 0, &error), VRRIG_ERROR_CAPACITY, "pieces");
    ASSERT_OK(vrrig_bind_report_get_pieces(report, &piece, 1, &error));
    assert_int_equal(piece.first_vertex, body.mesh->vertex_count);
    assert_int_equal(piece.vertex_count, p.vertex_count - body.mesh->vertex_count);
    assert_int_equal(piece.source, VRRIG_PIECE_RIGID);
    assert_int_equal(piece.joint, VRRIG_BONE_LEFT_UPPER_LEG);
    assert_true(piece.share == 1);
}

TEST(a_symmetric_character_gets_symmetric_weights)
{
    const person body = plain_person(0.7f);
    for (vrrig_bind_method method = 0; method < VRRIG_BIND_METHOD_COUNT; method++)
        ASSERT_BELOW(asymmetry(body.mesh, bound(body.mesh, body.skeleton, method)), 0.02);
}

RUN_TESTS(CASE(every_method_is_near_the_true_weights), CASE(hands_beside_the_thighs_take_no_leg_weight),
          CASE(fingers_two_millimetres_apart_move_alone), CASE(the_mannequins_fingers_move_alone),
          CASE(raising_an_arm_drags_neither_the_ribs_nor_long_hair), CASE(separate_eyes_and_teeth_stay_with_the_head),
          CASE(an_eye_joint_moves_its_eyeball_and_not_the_face), CASE(an_ik_target_in_the_skin_takes_no_weight),
          CASE(a_skirt_follows_both_legs_without_splitting), CASE(a_shirt_follows_the_body_beneath),
          CASE(an_armour_plate_moves_whole_and_is_reported), CASE(a_symmetric_character_gets_symmetric_weights))
