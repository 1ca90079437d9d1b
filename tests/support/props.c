#include "support/props.h"

#define MOST_VERTICES 40000
#define SIDES 12
#define CAP_RINGS 4

static uint32_t add_vertex(prop *p, v3 position)
{
    if (!p->positions) {
        p->positions = TEST_ARRAY(v3, MOST_VERTICES);
        p->indices = TEST_ARRAY(uint32_t, 6 * MOST_VERTICES);
    }
    ASSERT(p->vertex_count < MOST_VERTICES, "the prop is too large");
    p->positions[p->vertex_count] = position;
    return p->vertex_count++;
}

static void add_triangle(prop *p, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *corners = p->indices + 3 * p->triangle_count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

static void add_quad(prop *p, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    add_triangle(p, a, b, c);
    add_triangle(p, a, c, d);
}

void prop_add_mesh(prop *p, const vrrig_mesh *mesh)
{
    const uint32_t first = p->vertex_count;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        add_vertex(p, mesh->positions[v]);
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3)
        add_triangle(p, first + t[0], first + t[1], first + t[2]);
}

void prop_add_box(prop *p, v3 low, v3 high)
{
    static const uint32_t faces[6][4] = {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1},
                                         {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}};
    const uint32_t first = p->vertex_count;
    for (int i = 0; i < 8; i++)
        add_vertex(p, v3_make(i & 4 ? high.x : low.x, i & 2 ? high.y : low.y, i & 1 ? high.z : low.z));
    for (int i = 0; i < 6; i++)
        add_quad(p, first + faces[i][0], first + faces[i][1], first + faces[i][2], first + faces[i][3]);
}

void prop_add_limb(prop *p, v3 from, float from_radius, v3 to, float to_radius)
{
    const v3 axis = v3_unit_or(v3_sub(to, from), V3_Y), aside = v3_perpendicular(axis);
    for (int ring = 0; ring < 2 * CAP_RINGS; ring++) {
        const bool first_cap = ring < CAP_RINGS;
        const float latitude = (float)(ring - CAP_RINGS + first_cap) / (CAP_RINGS - 1) * VRRIGI_PI / 2;
        const uint32_t start = p->vertex_count;
        for (uint32_t i = 0; i < SIDES; i++) {
            const v3 out = quat_rotate(quat_about(axis, 2 * VRRIGI_PI * (float)i / SIDES), aside);
            const v3 way = v3_add_scaled(v3_scale(out, cosf(latitude)), axis, sinf(latitude));
            add_vertex(p, v3_add_scaled(first_cap ? from : to, way, first_cap ? from_radius : to_radius));
        }
        for (uint32_t i = 0; i < SIDES && ring > 0; i++)
            add_quad(p, start - SIDES + i, start - SIDES + (i + 1) % SIDES, start + (i + 1) % SIDES, start + i);
    }
}

void prop_add_pair(prop *p, v3 from, float from_radius, v3 to, float to_radius)
{
    const v3 flip = v3_make(-1, 1, 1);
    prop_add_limb(p, from, from_radius, to, to_radius);
    prop_add_limb(p, v3_mul(from, flip), from_radius, v3_mul(to, flip), to_radius);
}

void prop_move(prop *p, quat turn, float scale, v3 shift)
{
    for (uint32_t v = 0; v < p->vertex_count; v++)
        p->positions[v] = v3_add_scaled(shift, quat_rotate(turn, p->positions[v]), scale);
}

vrrig_mesh *prop_mesh(const prop *p)
{
    vrrig_mesh_desc desc;
    vrrig_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = p->vertex_count;
    desc.triangle_count = p->triangle_count;
    desc.positions = p->positions->raw;
    desc.indices = p->indices;
    vrrig_mesh *mesh;
    ASSERT_OK(vrrig_mesh_create(context, &desc, &mesh, &error));
    return test_keep(mesh);
}

prop prop_dog(bool with_tail)
{
    prop p = {0};
    prop_add_limb(&p, v3_make(0, 0.55f, -0.3f), 0.14f, v3_make(0, 0.55f, 0.3f), 0.16f);
    prop_add_limb(&p, v3_make(0, 0.58f, 0.32f), 0.1f, v3_make(0, 0.78f, 0.52f), 0.07f);
    prop_add_limb(&p, v3_make(0, 0.8f, 0.54f), 0.09f, v3_make(0, 0.76f, 0.72f), 0.04f);
    prop_add_pair(&p, v3_make(0.05f, 0.85f, 0.52f), 0.025f, v3_make(0.08f, 0.98f, 0.5f), 0.012f);
    prop_add_pair(&p, v3_make(0.1f, 0.52f, 0.3f), 0.06f, v3_make(0.1f, 0.03f, 0.31f), 0.03f);
    prop_add_pair(&p, v3_make(0.1f, 0.52f, -0.28f), 0.07f, v3_make(0.1f, 0.2f, -0.4f), 0.035f);
    prop_add_pair(&p, v3_make(0.1f, 0.2f, -0.4f), 0.035f, v3_make(0.1f, 0.03f, -0.35f), 0.03f);
    if (with_tail)
        prop_add_limb(&p, v3_make(0, 0.6f, -0.4f), 0.03f, v3_make(0, 0.72f, -0.72f), 0.02f);
    return p;
}

prop prop_chair(void)
{
    prop p = {0};
    prop_add_box(&p, v3_make(-0.23f, 0.43f, -0.23f), v3_make(0.23f, 0.47f, 0.23f));
    prop_add_box(&p, v3_make(-0.23f, 0.45f, -0.23f), v3_make(0.23f, 0.95f, -0.19f));
    prop_add_pair(&p, v3_make(0.2f, 0.02f, 0.2f), 0.02f, v3_make(0.2f, 0.44f, 0.2f), 0.02f);
    prop_add_pair(&p, v3_make(0.2f, 0.02f, -0.2f), 0.02f, v3_make(0.2f, 0.44f, -0.2f), 0.02f);
    return p;
}

vrrig_mannequin_desc person_desc(void)
{
    vrrig_mannequin_desc desc;
    vrrig_mannequin_desc_init(&desc, sizeof desc);
    desc.detail = 0;
    desc.arm_angle = RADIANS(40);
    return desc;
}

person person_make(const vrrig_mannequin_desc *desc)
{
    person made = {.height = desc->height};
    ASSERT_OK(vrrig_mannequin_create(context, desc, &made.mesh, &made.skeleton, &made.weights, &error));
    test_keep(made.mesh);
    test_keep(made.skeleton);
    test_keep(made.weights);
    return made;
}

vrrig_rig_desc skeleton_only(vrrig_template kind)
{
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.template_kind = kind;
    desc.flags = VRRIG_RIG_NO_WEIGHTS;
    return desc;
}

const vrrig_rig *rig_of(const vrrig_mesh *mesh, const vrrig_rig_desc *desc)
{
    vrrig_rig *rig;
    ASSERT_OK(vrrig_rig_create(context, mesh, desc, &rig, &error));
    return test_keep(rig);
}

uint32_t joint_named(const vrrig_rig *rig, const char *name)
{
    const int32_t joint = vrrig_skeleton_find_joint(vrrig_rig_skeleton(rig), name);
    ASSERT(joint != VRRIG_NONE, "there is no joint named %s", name);
    return (uint32_t)joint;
}

v3 position_of(const vrrig_rig *rig, const char *name)
{
    return vrrig_rig_skeleton(rig)->positions[joint_named(rig, name)];
}
