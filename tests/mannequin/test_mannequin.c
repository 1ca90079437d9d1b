#include "support/test.h"

#include "geometry/winding.h"
#include "skeleton/humanoid.h"
#include "skin/weights.h"

typedef struct body {
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
} body;

static vrrig_mannequin_desc average(uint32_t detail)
{
    vrrig_mannequin_desc desc;
    vrrig_mannequin_desc_init(&desc, sizeof desc);
    desc.detail = detail;
    return desc;
}

static vrrig_mannequin_desc anyone(vrrigi_random *random, uint32_t detail)
{
    vrrig_mannequin_desc desc = average(detail);
    desc.height = random_between(random, 1, 2.2f);
    desc.build = random_between(random, -1, 1);
    desc.feminine = random_between(random, 0, 1);
    desc.leg_length = random_between(random, 0.75f, 1.3f);
    desc.arm_length = random_between(random, 0.75f, 1.3f);
    desc.shoulder_width = random_between(random, 0.75f, 1.3f);
    desc.hip_width = random_between(random, 0.75f, 1.3f);
    desc.head_size = random_between(random, 0.75f, 1.3f);
    desc.arm_angle = random_between(random, 0, 0.8f);
    desc.leg_angle = random_between(random, 0, 0.4f);
    return desc;
}

static body make(vrrig_mannequin_desc desc)
{
    body made;
    ASSERT_OK(vrrig_mannequin_create(context, &desc, &made.mesh, &made.skeleton, &made.weights, &error));
    return (body){test_keep(made.mesh), test_keep(made.skeleton), test_keep(made.weights)};
}

typedef struct solid {
    vrrigi_surface surface;
    vrrigi_tree tree;
} solid;

static solid solid_of(const vrrig_mesh *mesh)
{
    solid s;
    ASSERT_OK(vrrigi_surface_create(&job, mesh, &s.surface));
    ASSERT_OK(vrrigi_tree_create(&job, &s.surface, NULL, &s.tree));
    return s;
}

static float volume_of(const vrrig_mesh *mesh)
{
    double sum = 0;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3)
        sum += v3_dot(mesh->positions[t[0]], v3_cross(mesh->positions[t[1]], mesh->positions[t[2]]));
    return (float)sum / 6;
}

TEST(is_one_closed_surface_without_handles)
{
    for (uint32_t detail = 0; detail <= 2; detail++) {
        const vrrig_mesh *mesh = make(average(detail)).mesh;
        const vrrigi_surface surface = solid_of(mesh).surface;
        assert_int_equal(surface.vertex_count, mesh->vertex_count);
        assert_int_equal(surface.piece_count, 1);
        assert_int_equal(mesh->vertex_count - mesh->triangle_count / 2, 2);
        for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; edge++)
            assert_int_not_equal(surface.twins[edge], VRRIGI_NO_INDEX);
        // A man of 175 cm displaces about 70 litres; a triangle that is wound inwards would subtract its part.
        ASSERT_NEAR(volume_of(mesh), 0.068, 0.008);
    }
}

TEST(normals_agree_with_the_triangles)
{
    const vrrig_mesh *mesh = make(average(2)).mesh;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3) {
        const v3 a = mesh->positions[t[0]];
        const v3 flat = v3_unit(v3_cross(v3_sub(mesh->positions[t[1]], a), v3_sub(mesh->positions[t[2]], a)));
        ASSERT_NEAR(v3_length(mesh->normals[t[0]]), 1, 1e-5);
        ASSERT(v3_dot(flat, mesh->normals[t[0]]) > 0, "the skin folds at %g %g %g", a.x, a.y, a.z);
    }
}

typedef struct edge {
    const vrrigi_surface *surface;
    uint32_t from, to;
} edge;

static bool is_apart(const void *user, uint32_t triangle)
{
    const edge *e = user;
    for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++)
        if (e->surface->indices[corner] == e->from || e->surface->indices[corner] == e->to)
            return false;
    return true;
}

static void assert_no_edge_pierces(const vrrig_mesh *mesh)
{
    const solid s = solid_of(mesh);
    for (uint32_t i = 0; i < 3 * s.surface.triangle_count; i++) {
        const edge e = {&s.surface, s.surface.indices[i], s.surface.indices[half_edge_next(i)]};
        const v3 from = s.surface.positions[e.from], along = v3_sub(s.surface.positions[e.to], from);
        const v3 place = surface_to_model(&s.surface, from);
        vrrigi_hit hit;
        // The soles lie in one plane, where a ray along an edge grazes every triangle.
        if (e.from < e.to && place.y > 1e-4f)
            ASSERT(!vrrigi_tree_raycast(&s.tree, from, v3_unit(along), v3_length(along), &(vrrigi_filter){is_apart, &e},
                                        &hit),
                   "the skin crosses itself at %g %g %g", place.x, place.y, place.z);
    }
}

TEST(fingers_thighs_and_arms_stay_apart)
{
    vrrig_mannequin_desc hanging = average(1);
    hanging.arm_angle = 1.25f;
    assert_no_edge_pierces(make(hanging).mesh);
    vrrigi_random random = {1};
    for (uint32_t i = 0; i < 8; i++)
        assert_no_edge_pierces(make(anyone(&random, i % 2)).mesh);
}

TEST(every_shape_has_its_height_and_the_same_triangles)
{
    const vrrig_mesh *usual = make(average(1)).mesh;
    vrrigi_random random = {2};
    for (int i = 0; i < 8; i++) {
        const vrrig_mannequin_desc desc = anyone(&random, 1);
        const vrrig_mesh *mesh = make(desc).mesh;
        assert_int_equal(mesh->triangle_count, usual->triangle_count);
        assert_memory_equal(mesh->indices, usual->indices, 3 * sizeof(uint32_t) * usual->triangle_count);
        ASSERT_NEAR(mesh->low.y, 0, 1e-3);
        ASSERT_NEAR(mesh->high.y, desc.height, 2e-3);
        ASSERT_NEAR(mesh->low.x, -mesh->high.x, 1e-5);
    }
}

TEST(joints_lie_inside_and_carry_their_vrm_names)
{
    vrrigi_random random = {3};
    for (int i = 0; i < 4; i++) {
        const body made = make(i ? anyone(&random, 1) : average(1));
        const solid s = solid_of(made.mesh);
        vrrigi_winding winding;
        ASSERT_OK(vrrigi_winding_create(&job, &s.tree, &winding));
        ASSERT_OK(vrrig_skeleton_check_humanoid(made.skeleton, &error));
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
            assert_string_equal(made.skeleton->names[bone], vrrig_bone_name(bone));
            assert_int_equal(vrrig_skeleton_find_bone(made.skeleton, bone), bone);
            const v3 joint = surface_from_model(&s.surface, made.skeleton->positions[bone]);
            ASSERT(vrrigi_winding_at(&winding, joint) > 0.8f, "%s is outside", vrrig_bone_name(bone));
        }
    }
}

TEST(each_deforming_joint_rules_some_skin_on_its_own_side)
{
    const body made = make(average(1));
    bool *rules = TEST_ARRAY(bool, made.skeleton->joint_count);
    for (uint32_t vertex = 0; vertex < made.mesh->vertex_count; vertex++) {
        vrrigi_influence influences[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(made.weights, vertex, influences);
        assert_true(count > 0);
        rules[influences[0].joint] = true;
        for (uint32_t i = 0; i < count; i++) {
            assert_true(made.skeleton->deforms[influences[i].joint]);
            const float joint_x = made.skeleton->positions[influences[i].joint].x;
            ASSERT_ABOVE(joint_x * made.mesh->positions[vertex].x, -0.025 * fabsf(joint_x) - 1e-9);
        }
    }
    for (uint32_t joint = 0; joint < made.skeleton->joint_count; joint++)
        ASSERT(rules[joint] == made.skeleton->deforms[joint], "%s", made.skeleton->names[joint]);
}

static v3 between(vrrig_mannequin_desc desc, vrrig_bone from, vrrig_bone to)
{
    const vrrig_skeleton *skeleton = make(desc).skeleton;
    return v3_sub(skeleton->positions[to], skeleton->positions[from]);
}

TEST(options_change_what_they_name)
{
    const vrrig_mannequin_desc usual = average(0);
    vrrig_mannequin_desc desc = usual;
    desc.arm_angle = 0.9f;
    desc.arm_length = 1.2f;
    const v3 arm = between(desc, VRRIG_BONE_RIGHT_UPPER_ARM, VRRIG_BONE_RIGHT_HAND);
    const float usual_arm = between(usual, VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_LEFT_HAND).x;
    ASSERT_V3_NEAR(arm, v3_scale(v3_make(-cosf(0.9f), -sinf(0.9f), 0), 1.2f * usual_arm), 1e-5);

    desc = usual;
    desc.leg_length = 1.2f;
    desc.hip_width = 0.8f;
    ASSERT_ABOVE(between(desc, VRRIG_BONE_LEFT_FOOT, VRRIG_BONE_HIPS).y,
                 1.08 * between(usual, VRRIG_BONE_LEFT_FOOT, VRRIG_BONE_HIPS).y);
    ASSERT_BELOW(between(desc, VRRIG_BONE_HIPS, VRRIG_BONE_LEFT_UPPER_LEG).x,
                 0.8 * between(usual, VRRIG_BONE_HIPS, VRRIG_BONE_LEFT_UPPER_LEG).x);

    desc = usual;
    desc.build = 1;
    ASSERT_ABOVE(volume_of(make(desc).mesh), 1.4 * volume_of(make(usual).mesh));
}

TEST(refuses_options_out_of_range)
{
    vrrig_mesh *mesh = NULL;
    vrrig_mannequin_desc desc = average(4);
    ASSERT_FAILS(vrrig_mannequin_create(context, &desc, &mesh, NULL, NULL, &error), VRRIG_ERROR_ARGUMENT,
                 "detail is 4");
    desc = average(0);
    desc.height = NAN;
    ASSERT_FAILS(vrrig_mannequin_create(context, &desc, &mesh, NULL, NULL, &error), VRRIG_ERROR_ARGUMENT, "height");
    ASSERT_FAILS(vrrig_mannequin_create(NULL, NULL, &mesh, NULL, NULL, &error), VRRIG_ERROR_ARGUMENT, "context");
    assert_null(mesh);
}

static vrrig_result make_and_destroy(vrrig_context *own, vrrig_progress_fn progress, void *user, void *desc)
{
    (void)progress, (void)user;
    body made = {0};
    const vrrig_result result = vrrig_mannequin_create(own, desc, &made.mesh, &made.skeleton, &made.weights, &error);
    vrrig_mesh_destroy(made.mesh);
    vrrig_skeleton_destroy(made.skeleton);
    vrrig_weights_destroy(made.weights);
    return result;
}

TEST(a_costume_is_closed_shells_of_every_material_round_the_same_body)
{
    for (uint32_t detail = 0; detail <= 1; detail++) {
        vrrig_mannequin_desc desc = average(detail);
        desc.cartoon = 1;
        const body bare = make(desc);
        desc.dressed = 1;
        const body dressed = make(desc);
        const vrrig_mesh *mesh = dressed.mesh;
        const vrrigi_surface surface = solid_of(mesh).surface;
        assert_null(bare.mesh->uvs);
        assert_memory_equal(mesh->positions, bare.mesh->positions, 2000 * sizeof *mesh->positions);
        assert_int_equal(mesh->vertex_count - mesh->triangle_count / 2, 2 * surface.piece_count);

        // A shell that was wound inwards would have a negative volume.
        float *volumes = TEST_ARRAY(float, surface.piece_count);
        for (size_t t = 0; t < mesh->triangle_count; t++) {
            const uint32_t *v = mesh->indices + 3 * t;
            const v3 *p = mesh->positions;
            volumes[surface.pieces[surface.indices[3 * t]]] += v3_dot(p[v[0]], v3_cross(p[v[1]], p[v[2]]));
        }
        for (uint32_t piece = 0; piece < surface.piece_count; piece++)
            assert_true(volumes[piece] > 0);

        uint32_t materials = 0;
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            const uint32_t material = (uint32_t)(mesh->uvs[2 * v] * VRRIG_MANNEQUIN_MATERIAL_COUNT);
            materials |= 1u << material;
            if (material == VRRIG_MANNEQUIN_HAIR)
                assert_int_equal(dressed.weights->joints[4 * v], VRRIG_BONE_HEAD);
        }
        assert_int_equal(materials, (1u << VRRIG_MANNEQUIN_MATERIAL_COUNT) - 1);
    }
}

TEST(a_cartoon_has_a_larger_head_at_the_same_height)
{
    vrrig_mannequin_desc desc = average(0);
    const body person = make(desc);
    desc.cartoon = 1;
    const body doll = make(desc);
    v3 low, high;
    ASSERT_OK(vrrig_mesh_get_bounds(doll.mesh, low.raw, high.raw, &error));
    ASSERT_NEAR(high.y, desc.height, 0.02);
    assert_true(desc.height - doll.skeleton->positions[VRRIG_BONE_HEAD].y >
                1.5f * (desc.height - person.skeleton->positions[VRRIG_BONE_HEAD].y));
}

TEST(survives_any_failed_allocation)
{
    vrrig_mannequin_desc desc = average(0);
    desc.dressed = 1;
    test_fail_allocations(make_and_destroy, &desc, 1);
}

RUN_TESTS(CASE(is_one_closed_surface_without_handles), CASE(normals_agree_with_the_triangles),
          CASE(fingers_thighs_and_arms_stay_apart), CASE(every_shape_has_its_height_and_the_same_triangles),
          CASE(joints_lie_inside_and_carry_their_vrm_names), CASE(each_deforming_joint_rules_some_skin_on_its_own_side),
          CASE(options_change_what_they_name), CASE(refuses_options_out_of_range),
          CASE(a_costume_is_closed_shells_of_every_material_round_the_same_body),
          CASE(a_cartoon_has_a_larger_head_at_the_same_height), CASE(survives_any_failed_allocation))
