#include "wardrobe.h"

enum {
    ROWS = 16,
    COLUMNS = 40
};

const drape skirt = {1.02f, 0.17f, 0.125f, 0.55f, 0.26f, 0.2f, -VRRIGI_PI, VRRIGI_PI};

void prop_add_drape(prop *p, drape d)
{
    prop sheet = {TEST_ARRAY(v3, (ROWS + 1) * (COLUMNS + 1)), TEST_ARRAY(uint32_t, 6 * ROWS * COLUMNS), 0, 0};
    for (uint32_t row = 0; row <= ROWS; row++)
        for (uint32_t column = 0; column <= COLUMNS; column++) {
            const float t = (float)row / ROWS, angle = f_lerp(d.from, d.to, (float)column / COLUMNS);
            const uint32_t v = sheet.vertex_count++, below = v + COLUMNS + 1;
            sheet.positions[v] = v3_make(f_lerp(d.top_x, d.bottom_x, t) * sinf(angle), f_lerp(d.top, d.bottom, t),
                                         f_lerp(d.top_z, d.bottom_z, t) * cosf(angle));
            if (row == ROWS || column == COLUMNS)
                continue;
            memcpy(sheet.indices + 3 * sheet.triangle_count, (uint32_t[]){v, below, below + 1, v, below + 1, v + 1},
                   sizeof(uint32_t[6]));
            sheet.triangle_count += 2;
        }
    prop_add_mesh(p, prop_mesh(&sheet));
}

vrrig_mesh *tube(void)
{
    prop p = {0};
    prop_add_drape(&p, (drape){1, 0.1f, 0.1f, 0, 0.1f, 0.1f, -VRRIGI_PI, VRRIGI_PI});
    return prop_mesh(&p);
}

person plain_person(float arm_angle)
{
    vrrig_mannequin_desc desc = person_desc();
    desc.detail = 0;
    desc.arm_angle = arm_angle;
    return person_make(&desc);
}

vrrig_skeleton *skeleton_of(const joint_plan *plans, uint32_t count)
{
    int32_t *parents = TEST_ARRAY(int32_t, count);
    uint8_t *deforms = TEST_ARRAY(uint8_t, count);
    vrrig_transform *rest = TEST_ARRAY(vrrig_transform, count);
    for (uint32_t j = 0; j < count; j++) {
        const v3 origin = plans[j].parent == VRRIG_NONE ? V3_ZERO : v3_load(plans[plans[j].parent].position);
        parents[j] = plans[j].parent;
        deforms[j] = !plans[j].is_end;
        rest[j] = transform_make(v3_sub(v3_load(plans[j].position), origin), QUAT_IDENTITY);
    }
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, NULL, deforms, NULL};
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
    return skeleton;
}

vrrig_bind_desc bind_desc(vrrig_bind_method method)
{
    vrrig_bind_desc desc;
    vrrig_bind_desc_init(&desc, sizeof desc);
    desc.method = method;
    desc.resolution = 64;
    return desc;
}

const vrrig_weights *bound_with(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, vrrig_bind_desc desc)
{
    vrrig_weights *weights;
    ASSERT_OK(vrrig_weights_bind(context, mesh, skeleton, &desc, &weights, NULL, &error));
    assert_int_equal(weights->vertex_count, mesh->vertex_count);
    assert_int_equal(weights->influences, desc.max_influences);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const vrrigi_mix mix = vrrigi_mix_load(weights, v);
        ASSERT_NEAR(vrrigi_mix_sum(&mix), 1, 1e-5);
        for (uint32_t i = 0; i < mix.count; i++)
            assert_true(skeleton->deforms[mix.items[i].joint]);
    }
    return test_keep(weights);
}

const vrrig_weights *bound(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, vrrig_bind_method method)
{
    return bound_with(mesh, skeleton, bind_desc(method));
}

float weight_on(const vrrig_weights *weights, uint32_t vertex, uint32_t joint)
{
    const vrrigi_mix mix = vrrigi_mix_load(weights, vertex);
    return vrrigi_mix_weight(&mix, joint);
}

float weight_under(const vrrig_weights *weights, const vrrig_skeleton *skeleton, uint32_t vertex, uint32_t joint)
{
    const vrrigi_mix mix = vrrigi_mix_load(weights, vertex);
    float sum = 0;
    for (uint32_t i = 0; i < mix.count; i++)
        sum +=
            vrrigi_skeleton_is_under(skeleton, (int32_t)mix.items[i].joint, (int32_t)joint) ? mix.items[i].weight : 0;
    return sum;
}

float difference_at(const vrrig_weights *a, uint32_t vertex_a, const vrrig_weights *b, uint32_t vertex_b)
{
    const vrrigi_mix first = vrrigi_mix_load(a, vertex_a), second = vrrigi_mix_load(b, vertex_b);
    return 2 * vrrigi_mix_difference(&first, &second);
}

float mean_difference(const vrrig_weights *a, const vrrig_weights *b)
{
    const uint32_t count = u32_min(a->vertex_count, b->vertex_count);
    float sum = 0;
    for (uint32_t v = 0; v < count; v++)
        sum += difference_at(a, v, b, v);
    return sum / (float)count;
}

float largest_step(const vrrig_mesh *mesh, const vrrig_weights *weights, uint32_t first)
{
    float largest = 0;
    for (uint32_t h = 0; h < 3 * mesh->triangle_count; h++)
        if (mesh->indices[h] >= first)
            largest =
                f_max(largest, difference_at(weights, mesh->indices[h], weights, mesh->indices[half_edge_next(h)]));
    return largest;
}

uint32_t nearest_vertex(const vrrig_mesh *mesh, v3 point)
{
    uint32_t nearest = 0;
    for (uint32_t v = 1; v < mesh->vertex_count; v++)
        nearest = v3_distance2(mesh->positions[v], point) < v3_distance2(mesh->positions[nearest], point) ? v : nearest;
    return nearest;
}

float asymmetry(const vrrig_mesh *mesh, const vrrig_weights *weights)
{
    float largest = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v += 3) {
        const vrrigi_mix own = vrrigi_mix_load(weights, v);
        vrrigi_mix twin = vrrigi_mix_load(weights, nearest_vertex(mesh, v3_mul(mesh->positions[v], v3_make(-1, 1, 1))));
        for (vrrigi_influence *each = twin.items; each < twin.items + twin.count; each++)
            if (each->joint >= VRRIG_BONE_RIGHT_EYE)
                each->joint -= VRRIG_BONES_PER_SIDE;
            else if (each->joint >= VRRIG_BONE_LEFT_EYE)
                each->joint += VRRIG_BONES_PER_SIDE;
        largest = f_max(largest, 2 * vrrigi_mix_difference(&own, &twin));
    }
    return largest;
}

bool same_weights(const vrrig_weights *a, const vrrig_weights *b)
{
    for (size_t i = 0; i < (size_t)a->vertex_count * a->influences; i++)
        if (a->joints[i] != b->joints[i] || a->weights[i] != b->weights[i])
            return false;
    return true;
}
