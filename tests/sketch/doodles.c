#include "doodles.h"

#include "sketch/form.h"

#define TURN (2 * VRRIGI_PI)

static void add_point(stroke *s, v3 point)
{
    s->points[s->count][0] = point.x;
    s->points[s->count++][1] = point.y;
}

static v3 polar(float radius, float angle)
{
    return v3_make(radius * cosf(angle), radius * sinf(angle), 0);
}

stroke ellipse(float half_width, float half_height)
{
    stroke s = {0};
    for (int i = 0; i <= 96; i++)
        add_point(&s, v3_mul(polar(1, TURN * (float)i / 96), v3_make(half_width, half_height, 0)));
    return s;
}

stroke capsule(float reach, float radius)
{
    stroke s = {0};
    for (int i = 0; i <= 64; i++)
        add_point(
            &s, v3_add_scaled(polar(radius, TURN * ((float)i + 0.5f) / 64), V3_X, (i + 16) % 64 < 32 ? reach : -reach));
    return s;
}

// One closed curve of five kinds, set by a few numbers from 0 to 1.
typedef struct curve {
    uint32_t kind, lobes;
    float dials[12];
} curve;

static v3 worm_at(const curve *c, float angle)
{
    const float x = 0.5f * cosf(angle), waves = 3 + 7 * c->dials[0], phase = waves * x + TURN * c->dials[1];
    const float slope = 0.15f * c->dials[2] * waves * cosf(phase);
    const float girth = (0.03f + 0.08f * c->dials[3]) * (1 + c->dials[4] * x) * cbrtf(sinf(angle));
    return v3_add_scaled(v3_make(x, 0.15f * c->dials[2] * sinf(phase), 0), v3_unit(v3_make(-slope, 1, 0)), girth);
}

static v3 polygon_corner(const curve *c, uint32_t corner)
{
    const uint32_t k = corner % (c->lobes + 1);
    return polar(0.15f + 0.4f * c->dials[k], TURN * (float)k / (float)(c->lobes + 1));
}

static v3 curve_at(const curve *c, float turns)
{
    const float angle = TURN * turns, *d = c->dials, way = (turns - floorf(turns)) * (float)(c->lobes + 1);
    float radius = 0.4f;
    v3 point = V3_ZERO;
    switch (c->kind) {
    case 0:
        for (int k = 0; k < 5; k++)
            radius += 0.25f * d[k] / (float)(k + 2) * cosf((float)(k + 2) * angle + TURN * d[k + 5]);
        return v3_mul(polar(radius, angle), v3_make(1, 0.4f + 0.6f * d[10], 1));
    case 1:
        return polar(0.1f + 0.1f * d[0] +
                         (0.1f + 0.3f * d[1]) * powf(fabsf(cosf((float)c->lobes * angle / 2)), 1 + 5 * d[2]),
                     angle);
    case 2:
        return worm_at(c, angle);
    case 3:
        return v3_lerp(polygon_corner(c, (uint32_t)way), polygon_corner(c, (uint32_t)way + 1), way - floorf(way));
    default:
        for (int k = -3; k <= 3; k++)
            point = v3_add(point, polar(0.05f + 0.15f * d[k + 3], (float)k * angle + TURN * d[k + 8]));
        return point;
    }
}

stroke doodle(vrrigi_random *random)
{
    curve c = {.kind = random_below(random, 5)};
    c.lobes = 2 + random_below(random, 6);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(c.dials); i++)
        c.dials[i] = random_between(random, 0, 1);
    const float start = random_between(random, 0, 1), extent = random_between(random, 0.88f, 1.06f);
    const float sense = random_below(random, 2) ? 1 : -1, tremor = random_between(random, 0, 0.012f);
    const uint32_t count = 30 + random_below(random, MOST_POINTS - 30);
    stroke s = {0};
    while (s.count < count)
        add_point(&s, v3_add_scaled(curve_at(&c, start + sense * extent * (float)s.count / (float)count),
                                    random_in_ball(random), tremor));
    return s;
}

vrrig_outline_desc outline_of(const stroke *s)
{
    vrrig_outline_desc desc;
    vrrig_outline_desc_init(&desc, sizeof desc);
    desc.points = s->points[0];
    desc.point_count = s->count;
    return desc;
}

vrrig_sketch *new_sketch(void)
{
    vrrig_sketch *sketch;
    ASSERT_OK(vrrig_sketch_create(context, &sketch, &error));
    return test_keep(sketch);
}

static vrrig_transform *pose_of(const vrrig_sketch *sketch, uint32_t shape)
{
    const uint32_t count = vrrig_sketch_skeleton(sketch, shape)->joint_count;
    vrrig_transform *pose = TEST_ARRAY(vrrig_transform, count);
    ASSERT_OK(vrrig_sketch_get_pose(sketch, shape, pose, count, &error));
    return pose;
}

v3 joint_place(const vrrig_sketch *sketch, uint32_t shape, uint32_t joint)
{
    const vrrig_skeleton *skeleton = vrrig_sketch_skeleton(sketch, shape);
    vrrig_matrix *matrices = TEST_ARRAY(vrrig_matrix, skeleton->joint_count);
    ASSERT_OK(vrrig_skeleton_get_matrices(skeleton, pose_of(sketch, shape), matrices, skeleton->joint_count, &error));
    return v3_load(matrices[joint].m + 12);
}

void pose_shape(vrrig_sketch *sketch, uint32_t shape, uint32_t joint, quat turn, v3 shift)
{
    vrrig_transform *pose = pose_of(sketch, shape);
    quat_store(pose[joint].rotation, quat_mul(turn, quat_load(pose[joint].rotation)));
    v3_store(pose[0].position, v3_add(v3_load(pose[0].position), shift));
    ASSERT_OK(vrrig_sketch_set_pose(sketch, shape, pose, vrrig_sketch_skeleton(sketch, shape)->joint_count, 0, &error));
}

// Found without the library's help: each edge occurs once in each direction, and each vertex has one fan.
static uint32_t *check_manifold(const vrrig_mesh *mesh)
{
    const uint32_t edge_count = 3 * mesh->triangle_count, *corners = mesh->indices;
    uint32_t *last = TEST_ARRAY(uint32_t, mesh->vertex_count), *before = TEST_ARRAY(uint32_t, edge_count);
    uint32_t *twins = TEST_ARRAY(uint32_t, edge_count), fanned = 0;
    for (uint32_t e = 0; e < edge_count; e++) {
        before[e] = last[corners[e]];
        last[corners[e]] = e + 1;
    }
    for (uint32_t e = 0; e < edge_count; e++) {
        uint32_t found = 0;
        for (uint32_t other = last[corners[half_edge_next(e)]]; other; other = before[other - 1])
            if (corners[half_edge_next(other - 1)] == corners[e]) {
                twins[e] = other - 1;
                found++;
            }
        ASSERT(found == 1 && twins[e] != e, "edge %u has %u twins", e, found);
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        ASSERT(last[v], "vertex %u has no triangle", v);
        uint32_t e = last[v] - 1;
        do {
            e = half_edge_next(twins[e]);
            fanned++;
        } while (e != last[v] - 1);
    }
    ASSERT(fanned == edge_count, "a vertex has two fans");
    return twins;
}

static void check_one_piece(const vrrig_mesh *mesh, const uint32_t *twins)
{
    uint32_t *queue = TEST_ARRAY(uint32_t, mesh->triangle_count), count = 1;
    bool *is_reached = TEST_ARRAY(bool, mesh->triangle_count);
    is_reached[0] = true;
    for (uint32_t i = 0; i < 3 * count; i++) {
        const uint32_t other = twins[3 * queue[i / 3] + i % 3] / 3;
        if (!is_reached[other])
            is_reached[queue[count++] = other] = true;
    }
    ASSERT(count == mesh->triangle_count, "the surface is in pieces");
}

static void check_rig(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, const vrrig_weights *weights)
{
    ASSERT_OK(vrrigi_weights_check(weights, mesh, skeleton, &error));
    ASSERT(skeleton->joint_count > 1, "there is no bone");
    for (uint32_t j = 1; j < skeleton->joint_count; j++)
        ASSERT(skeleton->parents[j] != VRRIG_NONE &&
                   vrrig_skeleton_find_joint(skeleton, skeleton->names[j]) == (int32_t)j,
               "joint %u is a second root, or repeats a name", j);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const vrrigi_mix mix = vrrigi_mix_load(weights, v);
        ASSERT_NEAR(vrrigi_mix_sum(&mix), 1, 1e-5);
        ASSERT_NEAR(v3_length(mesh->normals[v]), 1, 1e-3);
        for (uint32_t i = 0; i < mix.count; i++)
            ASSERT(vrrig_skeleton_joint_deforms(skeleton, mix.items[i].joint), "vertex %u follows a tip", v);
    }
}

static vrrigi_triangle triangle_of(const vrrig_mesh *mesh, uint32_t t)
{
    const uint32_t *c = mesh->indices + (size_t)3 * t;
    return (vrrigi_triangle){mesh->positions[c[0]], mesh->positions[c[1]], mesh->positions[c[2]]};
}

static v3 normal_of(vrrigi_triangle t)
{
    return v3_cross(v3_sub(t.b, t.a), v3_sub(t.c, t.a));
}

// By the parity of a ray.
static bool is_inside(const vrrig_mesh *mesh, v3 point)
{
    bool inside = false;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const vrrigi_triangle t = triangle_of(mesh, i);
        const v3 a = v3_sub(t.a, point), b = v3_sub(t.b, point), c = v3_sub(t.c, point);
        const bool turn = v3_cross(a, b).z > 0;
        if (turn == (v3_cross(b, c).z > 0) && turn == (v3_cross(c, a).z > 0))
            inside ^= turn == (v3_dot(normal_of(t), a) > 0);
    }
    return inside;
}

survey check_shape(const vrrig_sketch *sketch, uint32_t shape)
{
    const uint64_t mark = vrrigi_scratch_mark(&job);
    const vrrig_mesh *mesh = vrrig_sketch_mesh(sketch, shape);
    const vrrig_skeleton *skeleton = vrrig_sketch_skeleton(sketch, shape);
    const uint32_t *twins = check_manifold(mesh);
    check_one_piece(mesh, twins);
    check_rig(mesh, skeleton, vrrig_sketch_weights(sketch, shape));

    survey s = {.genus = 1 - ((int32_t)mesh->vertex_count - (int32_t)mesh->triangle_count / 2) / 2};
    float least_cosine = 1;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const vrrigi_triangle t = triangle_of(mesh, i);
        const v3 normal = normal_of(t);
        const v3 sides = v3_make(v3_distance(t.a, t.b), v3_distance(t.b, t.c), v3_distance(t.c, t.a));
        const float two_longest = v3_largest(v3_make(sides.x * sides.y, sides.y * sides.z, sides.z * sides.x));
        s.volume += v3_dot(normal, v3_sub(t.a, mesh->low)) / 6;
        s.thin_share += (float)(v3_length(normal) < sinf(RADIANS(15)) * two_longest) / (float)mesh->triangle_count;
        for (uint32_t e = 3 * i; e < 3 * i + 3; e++)
            least_cosine =
                f_min(least_cosine, v3_dot(v3_unit(normal), v3_unit(normal_of(triangle_of(mesh, twins[e] / 3)))));
    }
    s.sharpest_fold = acosf(f_max(least_cosine, -1));
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        s.stray_joints += !is_inside(mesh, skeleton->positions[j]);
    ASSERT_ABOVE(s.volume, 0);
    vrrigi_scratch_rewind(&job, mark);
    return s;
}

static const vrrig_weights *solve_globally(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton)
{
    vrrigi_weighing draft = {.armature = {skeleton->joint_count, TEST_ARRAY(vrrigi_knot, skeleton->joint_count)}};
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        draft.armature.knots[j] = (vrrigi_knot){
            .position = skeleton->positions[j], .parent = skeleton->parents[j], .name = skeleton->names[j]};
    vrrigi_form *form;
    ASSERT_OK(vrrigi_shell_load(&job, mesh, check_manifold(mesh), &draft.shell));
    ASSERT_OK(vrrigi_form_create(&job, &draft, &form));
    return form->weights;
}

float distance_from_global(const vrrig_sketch *sketch, uint32_t shape)
{
    const uint64_t mark = vrrigi_scratch_mark(&job);
    const vrrig_weights *local = vrrig_sketch_weights(sketch, shape);
    const vrrig_weights *global =
        solve_globally(vrrig_sketch_mesh(sketch, shape), vrrig_sketch_skeleton(sketch, shape));
    float sum = 0;
    for (uint32_t v = 0; v < local->vertex_count; v++) {
        const vrrigi_mix own = vrrigi_mix_load(local, v), other = vrrigi_mix_load(global, v);
        sum += 2 * vrrigi_mix_difference(&own, &other) / (float)local->vertex_count;
    }
    vrrigi_scratch_rewind(&job, mark);
    return sum;
}
