#include "sticks.h"

const stick dog[7] = {
    {{0, 0.5f, -0.35f}, {0, 0.5f, 0.35f}, 0.13f},       {{0.08f, 0.5f, 0.3f}, {0.08f, 0, 0.3f}, 0.04f},
    {{-0.08f, 0.5f, 0.3f}, {-0.08f, 0, 0.3f}, 0.04f},   {{0.08f, 0.5f, -0.3f}, {0.08f, 0, -0.3f}, 0.04f},
    {{-0.08f, 0.5f, -0.3f}, {-0.08f, 0, -0.3f}, 0.04f}, {{0, 0.5f, 0.35f}, {0, 0.8f, 0.65f}, 0.06f},
    {{0, 0.5f, -0.35f}, {0, 0.6f, -0.85f}, 0.025f},
};

vrrig_mesh *mesh_of(const v3 *positions, uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count)
{
    vrrig_mesh_desc desc;
    vrrig_mesh_desc_init(&desc, sizeof desc);
    desc.positions = positions->raw;
    desc.vertex_count = vertex_count;
    desc.indices = indices;
    desc.triangle_count = triangle_count;
    vrrig_mesh *mesh;
    ASSERT_OK(vrrig_mesh_create(context, &desc, &mesh, &error));
    return test_keep(mesh);
}

vrrig_mesh *stick_mesh(const stick *sticks, uint32_t count)
{
    v3 *positions = TEST_ARRAY(v3, (size_t)count * STICK_VERTICES);
    uint32_t *indices = TEST_ARRAY(uint32_t, (size_t)count * 3 * STICK_TRIANGLES), *next = indices;
    for (uint32_t v = 0; v < count * STICK_VERTICES; v++) {
        const stick *s = &sticks[v / STICK_VERTICES];
        const uint32_t ring = v / AROUND % RINGS, step = ring < RINGS / 2 ? ring : ring - 1;
        const float polar = VRRIGI_PI * (float)step / (RINGS - 2),
                    around = 2 * VRRIGI_PI * (float)(v % AROUND) / AROUND;
        const v3 outwards = v3_make(sinf(polar) * cosf(around), sinf(polar) * sinf(around), -cosf(polar));
        const quat turn = quat_between(V3_Z, v3_sub(v3_load(s->to), v3_load(s->from)));
        positions[v] =
            v3_add_scaled(v3_load(ring < RINGS / 2 ? s->from : s->to), quat_rotate(turn, outwards), s->radius);
        const uint32_t beside = v - v % AROUND + (v + 1) % AROUND;
        const uint32_t quad[6] = {v, beside, beside + AROUND, v, beside + AROUND, v + AROUND};
        for (int k = 0; k < 6 && ring + 1 < RINGS; k++)
            *next++ = quad[k];
    }
    return mesh_of(positions, count * STICK_VERTICES, indices, count * STICK_TRIANGLES);
}

vrrig_silhouette_desc options(uint32_t resolution)
{
    vrrig_silhouette_desc desc;
    vrrig_silhouette_desc_init(&desc, sizeof desc);
    desc.resolution = resolution;
    return desc;
}

vrrig_curve_point *points_of(const vrrig_silhouette *silhouette)
{
    const uint32_t count = vrrig_silhouette_point_count(silhouette);
    vrrig_curve_point *points = TEST_ARRAY(vrrig_curve_point, count);
    ASSERT_OK(vrrig_silhouette_get_points(silhouette, points, count, &error));
    return points;
}

uint32_t *labels_of(const vrrig_silhouette *silhouette, const vrrig_mesh *mesh)
{
    uint32_t *labels = TEST_ARRAY(uint32_t, mesh->vertex_count);
    ASSERT_OK(vrrig_silhouette_get_labels(silhouette, labels, mesh->vertex_count, 0, &error));
    return labels;
}

vrrig_silhouette *find(const vrrig_mesh *mesh, vrrig_silhouette_desc desc)
{
    vrrig_silhouette *silhouette;
    ASSERT_OK(vrrig_silhouette_create(context, mesh, &desc, &silhouette, &error));
    test_keep(silhouette);
    const vrrig_curve_point *points = points_of(silhouette);
    assert_int_equal(points[0].parent, VRRIG_NONE);
    for (uint32_t i = 1; i < vrrig_silhouette_point_count(silhouette); i++) {
        assert_in_range(points[i].parent, 0, i - 1);
        assert_in_range(points[i].part - points[i - 1].part, 0, 1);
        assert_true(f_all_finite(points[i].position, 3) && points[i].radius > 0);
    }
    const uint32_t *labels = labels_of(silhouette, mesh);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        assert_in_range(labels[v], 0, vrrig_silhouette_part_count(silhouette) - 1);
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(silhouette);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        assert_int_equal(vrrig_skeleton_find_joint(skeleton, skeleton->names[j]), j);
        ASSERT_NEAR(vrrig_silhouette_joint_confidence(silhouette, j), 0.5, 0.5001);
    }
    ASSERT_NEAR(vrrig_silhouette_confidence(silhouette), 0.5, 0.5001);
    return silhouette;
}

uint32_t count_tips(const vrrig_silhouette *silhouette)
{
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(silhouette);
    uint32_t tips = 0;
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        tips += !skeleton->deforms[j];
    return tips;
}

uint32_t nearest_joint(const vrrig_skeleton *skeleton, v3 point)
{
    uint32_t best = 0;
    for (uint32_t j = 1; j < skeleton->joint_count; j++)
        best = v3_distance(skeleton->positions[j], point) < v3_distance(skeleton->positions[best], point) ? j : best;
    return best;
}

float gap_to_joint(const vrrig_silhouette *silhouette, v3 point)
{
    const vrrig_skeleton *skeleton = vrrig_silhouette_skeleton(silhouette);
    return v3_distance(skeleton->positions[nearest_joint(skeleton, point)], point);
}

const vrrig_curve_point *nearest_point(const vrrig_silhouette *silhouette, v3 point)
{
    const vrrig_curve_point *points = points_of(silhouette), *best = points;
    for (uint32_t i = 1; i < vrrig_silhouette_point_count(silhouette); i++)
        best = v3_distance(v3_load(points[i].position), point) < v3_distance(v3_load(best->position), point)
                   ? &points[i]
                   : best;
    return best;
}

void check_limbs(const vrrig_silhouette *silhouette, const stick *sticks, uint32_t count, float tolerance)
{
    assert_int_equal(count_tips(silhouette), count - 1);
    for (uint32_t i = 1; i < count; i++) {
        const v3 middle = v3_lerp(v3_load(sticks[i].from), v3_load(sticks[i].to), 0.7f);
        ASSERT_BELOW(gap_to_joint(silhouette, v3_load(sticks[i].to)), sticks[i].radius + 2 * tolerance);
        ASSERT_V3_NEAR(v3_load(nearest_point(silhouette, middle)->position), middle, tolerance);
        ASSERT_NEAR(nearest_point(silhouette, middle)->radius, sticks[i].radius, tolerance);
    }
}
