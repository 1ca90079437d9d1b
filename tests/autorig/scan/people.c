#include "people.h"

#include "skeleton/humanoid.h"

vrrig_mannequin_desc person_shape(float height, float build)
{
    vrrig_mannequin_desc desc;
    vrrig_mannequin_desc_init(&desc, sizeof desc);
    desc.detail = 0;
    desc.height = height;
    desc.build = build;
    desc.arm_angle = 0.6f;
    return desc;
}

person person_create(const vrrig_mannequin_desc *desc)
{
    person made;
    ASSERT_OK(vrrig_mannequin_create(context, desc, &made.mesh, &made.skeleton, &made.weights, &error));
    return (person){test_keep(made.mesh), test_keep(made.skeleton), test_keep(made.weights)};
}

vrrig_body_desc examples_create(void)
{
    static const float others[4][3] = {{1.6f, -0.8f, 1}, {1.9f, 0.9f, 0}, {1.65f, 0.7f, 0.8f}, {1.85f, -0.6f, 0.1f}};
    vrrig_mannequin_desc shape = person_shape(1.75f, 0);
    const person first = person_create(&shape);
    const size_t vertex_count = first.mesh->vertex_count, joint_count = first.skeleton->joint_count;
    v3 *positions = TEST_ARRAY(v3, 4 * vertex_count), *joints = TEST_ARRAY(v3, 4 * joint_count);
    for (size_t i = 0; i < 4; i++) {
        shape = person_shape(others[i][0], others[i][1]);
        shape.feminine = others[i][2];
        const person other = person_create(&shape);
        memcpy(positions + i * vertex_count, other.mesh->positions, vertex_count * sizeof(v3));
        memcpy(joints + i * joint_count, other.skeleton->positions, joint_count * sizeof(v3));
    }
    return (vrrig_body_desc){sizeof(vrrig_body_desc), 4,           first.mesh,          first.skeleton, first.weights,
                             positions->raw,          joints->raw, .max_components = 64};
}

vrrig_body *small_model(void)
{
    const vrrig_body_desc desc = examples_create();
    vrrig_body *body;
    ASSERT_OK(vrrig_body_create(context, &desc, &body, &error));
    return test_keep(body);
}

vrrig_body *sample_model(void)
{
    vrrig_body *body;
    ASSERT_OK(vrrig_body_load(context, test_source_path("tests/autorig/scan/version1.body"), &body, &error));
    return test_keep(body);
}

vrrig_mesh *mesh_keep(const vrrig_mesh_desc *desc)
{
    vrrig_mesh *mesh;
    ASSERT_OK(vrrig_mesh_create(context, desc, &mesh, &error));
    return test_keep(mesh);
}

vrrig_body_fit *fit_keep(const vrrig_body *body, const vrrig_mesh *scan, const vrrig_rig_desc *desc)
{
    vrrig_body_fit *fit;
    ASSERT_OK(vrrig_body_fit_create(context, body, scan, desc, &fit, &error));
    return test_keep(fit);
}

float limbs_error(const vrrig_skeleton *a, const vrrig_skeleton *b)
{
    float sum = 0;
    for (uint32_t i = 0; i < 12; i++) {
        const vrrig_bone limb = i % 6 < 3 ? VRRIG_BONE_LEFT_UPPER_ARM : VRRIG_BONE_LEFT_UPPER_LEG;
        const vrrig_bone bone = vrrigi_bone_on(i >= 6, limb + i % 3);
        sum += v3_distance(a->positions[a->humanoid[bone]], b->positions[b->humanoid[bone]]);
    }
    return sum / 12;
}
