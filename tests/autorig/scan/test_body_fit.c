#include "people.h"

#include "autorig/scan/joints.h"
#include "skeleton/humanoid.h"
#include "weights/influence/mix.h"

// Turns every joint by up to 20 degrees, and the whole body by `turn`.
static person reposed(person p, quat turn, vrrigi_random *random)
{
    const uint32_t count = p.skeleton->joint_count;
    quat *turns = TEST_ARRAY(quat, count);
    v3 *joints = TEST_ARRAY(v3, count), *positions = TEST_ARRAY(v3, p.mesh->vertex_count);
    const v3 *rest = p.skeleton->positions;
    turns[0] = turn;
    for (uint32_t j = 1; j < count; j++) {
        const int32_t parent = p.skeleton->parents[j];
        turns[j] = quat_mul(turns[parent], random_rotation(random, RADIANS(20)));
        joints[j] = v3_add(joints[parent], quat_rotate(turns[parent], v3_sub(rest[j], rest[parent])));
    }
    for (uint32_t v = 0; v < p.mesh->vertex_count; v++) {
        const vrrigi_mix mix = vrrigi_mix_load(p.weights, v);
        positions[v] = v3_scale(random_in_ball(random), 0.003f);
        for (const vrrigi_influence *each = mix.items; each < mix.items + mix.count; each++) {
            const v3 offset = quat_rotate(turns[each->joint], v3_sub(p.mesh->positions[v], rest[each->joint]));
            positions[v] = v3_add_scaled(positions[v], v3_add(joints[each->joint], offset), each->weight);
        }
    }
    vrrig_mesh_desc desc = vrrigi_mesh_describe(p.mesh);
    desc.positions = positions->raw;
    p.mesh = mesh_keep(&desc);
    ASSERT_OK(vrrigi_joints_move(&job, p.skeleton, joints, turns, &p.skeleton));
    return p;
}

static vrrig_mesh *with_hole(const vrrig_mesh *mesh, v3 centre, float radius)
{
    vrrig_mesh_desc desc = vrrigi_mesh_describe(mesh);
    uint32_t *indices = TEST_ARRAY(uint32_t, (size_t)3 * mesh->triangle_count);
    desc.indices = indices;
    desc.triangle_count = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++)
        if (v3_distance(mesh->positions[mesh->indices[3 * t]], centre) > radius)
            memcpy(indices + (size_t)3 * desc.triangle_count++, mesh->indices + 3 * t, 3 * sizeof *indices);
    return mesh_keep(&desc);
}

TEST(a_posed_noisy_scan_with_a_hole_gets_its_true_rig)
{
    const vrrig_body *body = small_model();
    for (uint64_t seed = 0; seed < (test_is_thorough() ? 10 : 1); seed++) {
        vrrig_mannequin_desc shape = person_shape(1.68f, 0.4f);
        shape.detail = 1;
        shape.leg_length = 1.05f;
        const quat z_up = quat_about(V3_X, RADIANS(90));
        const person p = reposed(person_create(&shape), z_up, &(vrrigi_random){seed});
        const vrrig_mesh *scan = with_hole(p.mesh, p.mesh->positions[100], 0.07f);
        vrrig_rig_desc desc;
        vrrig_rig_desc_init(&desc, sizeof desc);
        desc.twist_joints = 0;
        const vrrig_body_fit *fit = fit_keep(body, scan, &desc);
        const vrrig_rig *rig = vrrig_body_fit_rig(fit);
        ASSERT_BELOW(vrrig_body_fit_error(fit), 0.003);
        ASSERT_BELOW(limbs_error(vrrig_rig_skeleton(rig), p.skeleton), 0.008);
        ASSERT_ABOVE(vrrig_rig_confidence(rig), 0.9);
        float difference = 0;
        for (uint32_t v = 0; v < scan->vertex_count; v++) {
            const vrrigi_mix ours = vrrigi_mix_load(vrrig_rig_weights(rig), v), truth = vrrigi_mix_load(p.weights, v);
            difference += vrrigi_mix_difference(&ours, &truth) / (float)scan->vertex_count;
        }
        ASSERT_BELOW(difference, 0.15);
    }
}

TEST(an_arm_that_a_hole_cuts_off_is_found)
{
    const vrrig_mannequin_desc shape = person_shape(1.8f, -0.2f);
    const person p = person_create(&shape);
    const v3 *arm = p.skeleton->positions + VRRIG_BONE_LEFT_UPPER_ARM;
    const vrrig_body_fit *fit = fit_keep(small_model(), with_hole(p.mesh, v3_lerp(arm[0], arm[1], 0.6f), 0.08f), NULL);
    ASSERT_BELOW(limbs_error(vrrig_rig_skeleton(vrrig_body_fit_rig(fit)), p.skeleton), 0.008);
}

TEST(the_options_of_a_rig_are_obeyed)
{
    const vrrig_mannequin_desc shape = person_shape(1.75f, 0);
    const person p = person_create(&shape);
    const v3 knee = v3_add(p.skeleton->positions[VRRIG_BONE_LEFT_LOWER_LEG], v3_make(0, 0.02f, 0));
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.flags = VRRIG_RIG_NO_FINGERS | VRRIG_RIG_NO_EYES;
    desc.hints = &(vrrig_hint){"leftLowerLeg", {knee.x, knee.y, knee.z}, 0};
    desc.hint_count = 1;
    const vrrig_skeleton *skeleton = vrrig_rig_skeleton(vrrig_body_fit_rig(fit_keep(sample_model(), p.mesh, &desc)));
    ASSERT_V3_NEAR(skeleton->positions[skeleton->humanoid[VRRIG_BONE_LEFT_LOWER_LEG]], knee, 1e-5);
    ASSERT_BELOW(limbs_error(skeleton, p.skeleton), 0.02);
    assert_int_equal(skeleton->humanoid[VRRIG_BONE_RIGHT_THUMB_DISTAL], VRRIG_NONE);
    assert_int_equal(skeleton->humanoid[VRRIG_BONE_LEFT_EYE], VRRIG_NONE);
    assert_int_not_equal(vrrig_skeleton_find_joint(skeleton, "leftLowerArmTwist"), VRRIG_NONE);

    vrrig_body_fit *fit;
    desc.template_kind = VRRIG_TEMPLATE_QUADRUPED;
    ASSERT_FAILS(vrrig_body_fit_create(context, sample_model(), p.mesh, &desc, &fit, &error), VRRIG_ERROR_ARGUMENT,
                 "humanoid");
}

// A cone from the chest to the ankles.
static vrrig_mesh *in_a_coat(const vrrig_mesh *mesh)
{
    enum {
        ROUND = 24,
        RINGS = 12
    };
    vrrig_mesh_desc desc = {sizeof desc, mesh->vertex_count, mesh->triangle_count, .index_size = 4};
    v3 *positions = TEST_ARRAY(v3, desc.vertex_count + ROUND * RINGS);
    uint32_t *indices = TEST_ARRAY(uint32_t, (size_t)3 * (desc.triangle_count + 2 * ROUND * RINGS));
    desc.positions = memcpy(positions, mesh->positions, desc.vertex_count * sizeof *positions);
    desc.indices = memcpy(indices, mesh->indices, sizeof(uint32_t[3]) * desc.triangle_count);
    for (uint32_t ring = 0; ring < RINGS; ring++)
        for (uint32_t i = 0; i < ROUND; i++) {
            const float down = (float)ring / RINGS;
            const uint32_t here = desc.vertex_count++, next = here - i + (i + 1) % ROUND;
            const v3 hem = v3_make(0.19f + 0.15f * down, 1.25f - 1.1f * down, 0);
            const uint32_t quad[6] = {here, next, here - ROUND, next, next - ROUND, here - ROUND};
            positions[here] = quat_rotate(quat_about(V3_Y, 2 * VRRIGI_PI * (float)i / ROUND), hem);
            memcpy(indices + (size_t)3 * desc.triangle_count, quad, sizeof quad);
            desc.triangle_count += ring ? 2 : 0;
        }
    return mesh_keep(&desc);
}

TEST(a_poor_fit_is_refused_unless_forced)
{
    const vrrig_body *body = sample_model();
    const vrrig_mannequin_desc shape = person_shape(1.75f, 0);
    const vrrig_mesh *coat = in_a_coat(person_create(&shape).mesh);
    vrrig_body_fit *fit = NULL;
    ASSERT_FAILS(vrrig_body_fit_create(context, body, coat, NULL, &fit, &error), VRRIG_ERROR_UNSUITABLE,
                 "a template or a database of parts may suit it better");
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.flags = VRRIG_RIG_FORCE;
    const vrrig_rig *rig = vrrig_body_fit_rig(fit_keep(body, coat, &desc));
    ASSERT_BELOW(vrrig_rig_confidence(rig), VRRIG_DOUBTFUL);
    assert_non_null(vrrig_rig_doubt(rig));

    const vrrig_mesh *sliver = mesh_keep(
        &(vrrig_mesh_desc){sizeof(vrrig_mesh_desc), 3, 1, 4, .positions = (const float[9]){0, 0, 0, 1, 0, 0, 0, 1, 0}});
    ASSERT_FAILS(vrrig_body_fit_create(context, body, sliver, NULL, &fit, &error), VRRIG_ERROR_UNSUITABLE, "");
    assert_null(fit);
}

typedef struct scan_work {
    const vrrig_body *body;
    const vrrig_mesh *scan;
    float error;
} scan_work;

static vrrig_result fit_scan(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    scan_work *work = argument;
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.flags = VRRIG_RIG_NO_EYES;
    desc.up[1] = desc.forward[2] = 1;
    desc.progress = progress;
    desc.progress_user = user;
    vrrig_body_fit *fit = NULL;
    const vrrig_result result = vrrig_body_fit_create(own, work->body, work->scan, &desc, &fit, &error);
    work->error = vrrig_body_fit_error(fit);
    vrrig_body_fit_destroy(fit);
    return result;
}

TEST(fitting_survives_failure_and_cancelling_on_any_threads)
{
    const vrrig_mannequin_desc shape = person_shape(1.75f, 0);
    scan_work work = {sample_model(), .scan = person_create(&shape).mesh};
    test_fail_allocations(fit_scan, &work, test_is_thorough() ? 1 : 61);
    test_cancel_everywhere(fit_scan, &work);

    vrrig_context *alone;
    ASSERT_OK(
        vrrig_context_create(&(vrrig_context_desc){sizeof(vrrig_context_desc), .thread_count = 1}, &alone, &error));
    ASSERT_OK(fit_scan(alone, NULL, NULL, &work));
    vrrig_context_destroy(alone);
    const float first = work.error;
    ASSERT_OK(fit_scan(context, NULL, NULL, &work));
    ASSERT(work.error == first, "the fit depends on the threads");
}

RUN_TESTS(CASE(a_posed_noisy_scan_with_a_hole_gets_its_true_rig), CASE(an_arm_that_a_hole_cuts_off_is_found),
          CASE(the_options_of_a_rig_are_obeyed), CASE(a_poor_fit_is_refused_unless_forced),
          CASE(fitting_survives_failure_and_cancelling_on_any_threads))
