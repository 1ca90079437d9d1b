#include "figure.h"

#include <math.h>
#include <string.h>

static mat4s load_matrix(const vrrig_matrix *matrix)
{
    mat4s m;
    memcpy(m.raw, matrix->m, sizeof m.raw);
    return m;
}

static vec3s translation(const vrrig_matrix *matrix)
{
    return (vec3s){{matrix->m[12], matrix->m[13], matrix->m[14]}};
}

vec3s figure_joint_position(const figure *body, int32_t joint)
{
    return translation(&body->posed[joint]);
}

// The nodes above a rig, such as its armature at the origin, are no part of the body.
static bool is_in_body(const figure *body, int32_t joint)
{
    while (joint != VRRIG_NONE && !vrrig_skeleton_joint_deforms(body->skeleton, (uint32_t)joint))
        joint = vrrig_skeleton_joint_parent(body->skeleton, (uint32_t)joint);
    return joint != VRRIG_NONE;
}

static float measure(const figure *body)
{
    vec3s low = glms_vec3_broadcast(FLT_MAX), high = glms_vec3_broadcast(-FLT_MAX);
    if (vrrig_mesh_get_bounds(body->mesh, low.raw, high.raw, NULL) != VRRIG_OK) {
        for (uint32_t joint = 0; joint < body->joint_count; joint++) {
            if (is_in_body(body, (int32_t)joint)) {
                low = glms_vec3_minv(low, translation(&body->rest[joint]));
                high = glms_vec3_maxv(high, translation(&body->rest[joint]));
            }
        }
    }
    const float size = glms_vec3_max(glms_vec3_sub(high, low));
    return size > 0 ? size : 1;
}

static vrrig_result read_mesh(cli *c, figure *body)
{
    const size_t places = (size_t)body->vertex_count * vrrig_weights_influences(body->weights);
    body->vertices = CLI_ARRAY(c, scene_vertex, body->vertex_count);
    body->indices = CLI_ARRAY(c, uint32_t, (size_t)3 * body->triangle_count);
    body->joints = CLI_ARRAY(c, uint16_t, places);
    body->shares = CLI_ARRAY(c, float, places);
    if (body->weights) {
        CLI_TRY(vrrig_weights_get_joints(body->weights, body->joints, body->vertex_count, 0, &c->error));
        CLI_TRY(vrrig_weights_get_weights(body->weights, body->shares, body->vertex_count, 0, &c->error));
    }
    return vrrig_mesh_get_triangles(body->mesh, body->indices, body->triangle_count, &c->error);
}

static vrrig_result read_skeleton(cli *c, figure *body, vrrig_skinning skinning)
{
    body->pose = CLI_ARRAY(c, vrrig_transform, body->joint_count);
    body->rest = CLI_ARRAY(c, vrrig_matrix, body->joint_count);
    body->posed = CLI_ARRAY(c, vrrig_matrix, body->joint_count);
    CLI_TRY(vrrig_palette_create(c->context, body->skeleton, skinning, &body->palette, &c->error));
    CLI_KEEP(c, vrrig_palette_destroy, body->palette);
    return vrrig_skeleton_get_matrices(body->skeleton, NULL, body->rest, body->joint_count, &c->error);
}

vrrig_result figure_init(cli *c, figure *body, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                         const vrrig_weights *weights, vrrig_skinning skinning)
{
    *body = (figure){.mesh = mesh, .skeleton = skeleton, .weights = weights};
    body->vertex_count = vrrig_mesh_vertex_count(body->mesh);
    body->triangle_count = vrrig_mesh_triangle_count(body->mesh);
    body->joint_count = vrrig_skeleton_joint_count(body->skeleton);
    if (body->mesh)
        CLI_TRY(read_mesh(c, body));
    if (body->skeleton)
        CLI_TRY(read_skeleton(c, body, skinning));
    body->size = measure(body);
    return VRRIG_OK;
}

static void turn_joint(figure *body, const figure_turn *turn, float fraction)
{
    const int32_t parent = vrrig_skeleton_joint_parent(body->skeleton, (uint32_t)turn->joint);
    vec3s axis = {{turn->axis == TURN_X, turn->axis == TURN_Y || turn->axis == TURN_ROLL, turn->axis == TURN_Z}};
    if (turn->axis == TURN_ROLL && parent != VRRIG_NONE)
        axis = glms_vec3_sub(translation(&body->rest[turn->joint]), translation(&body->rest[parent]));
    axis = glms_mat4_mulv3(glms_mat4_inv(load_matrix(&body->rest[turn->joint])), axis, 0);

    float *stored = body->pose[turn->joint].rotation;
    versors rotation = glms_quat_init(stored[0], stored[1], stored[2], stored[3]);
    rotation = glms_quat_normalize(glms_quat_mul(rotation, glms_quatv(glm_rad(turn->degrees) * fraction, axis)));
    memcpy(stored, rotation.raw, sizeof rotation.raw);
}

static vrrig_result start_pose(cli *c, figure *body, const figure_pose *pose)
{
    return pose->clip ? vrrig_clip_sample(pose->clip, pose->time, body->pose, body->joint_count, &c->error)
                      : vrrig_skeleton_get_rest(body->skeleton, body->pose, body->joint_count, &c->error);
}

// Turns by degrees, so that the twist joints can follow a roll past half a turn.
static vrrig_result turn_pose(cli *c, figure *body, const figure_pose *pose)
{
    enum {
        STEPS = 8
    };
    if (!body->twister) {
        CLI_TRY(vrrig_twister_create(c->context, body->skeleton, &body->twister, &c->error));
        CLI_KEEP(c, vrrig_twister_destroy, body->twister);
    }
    vrrig_twister_reset(body->twister);
    for (int step = 1; step <= STEPS; step++) {
        CLI_TRY(start_pose(c, body, pose));
        for (uint32_t i = 0; i < pose->turn_count; i++)
            turn_joint(body, &pose->turns[i], (float)step / STEPS);
        CLI_TRY(vrrig_twister_apply(body->twister, body->pose, body->joint_count, &c->error));
    }
    return VRRIG_OK;
}

vrrig_result figure_set_pose(cli *c, figure *body, const figure_pose *pose)
{
    if (!body->skeleton)
        return VRRIG_OK;
    CLI_TRY(pose->turn_count ? turn_pose(c, body, pose) : start_pose(c, body, pose));
    CLI_TRY(vrrig_palette_set_pose(body->palette, body->pose, body->joint_count, &c->error));
    return vrrig_skeleton_get_matrices(body->skeleton, body->pose, body->posed, body->joint_count, &c->error);
}

static vrrig_result skin_vertices(cli *c, figure *body)
{
    scene_vertex *first = body->vertices;
    const bool smooth = vrrig_mesh_has_attribute(body->mesh, VRRIG_ATTRIBUTE_NORMAL);
    CLI_TRY(vrrig_mesh_get_attribute(body->mesh, VRRIG_ATTRIBUTE_POSITION, first->position.raw, body->vertex_count,
                                     sizeof *first, &c->error));
    if (smooth)
        CLI_TRY(vrrig_mesh_get_attribute(body->mesh, VRRIG_ATTRIBUTE_NORMAL, first->normal.raw, body->vertex_count,
                                         sizeof *first, &c->error));
    if (!body->weights)
        return VRRIG_OK;

    vrrig_skin_desc desc;
    vrrig_skin_desc_init(&desc, sizeof desc);
    desc.vertex_count = body->vertex_count;
    desc.positions = desc.out_positions = first->position.raw;
    desc.normals = desc.out_normals = smooth ? first->normal.raw : NULL;
    desc.position_stride = desc.out_position_stride = desc.normal_stride = desc.out_normal_stride = sizeof *first;
    return vrrig_skin(body->palette, body->weights, &desc, &c->error);
}

// A linear colour on the wheel: 0 is red, a third green and two thirds blue.
static vec3s hue(float turn)
{
    vec3s colour;
    for (int c = 0; c < 3; c++) {
        const float level = 0.6f + 0.38f * glm_clamp(1.4f * cosf(2 * GLM_PIf * (turn - (float)c / 3)), -1, 1);
        colour.raw[c] = level * level;
    }
    return colour;
}

// Steps of the golden ratio keep neighbours in the list far apart on the wheel. Joints 5, 8 or 13 apart come close
// again, and are told apart by their shade.
static vec3s paint_joint(uint32_t joint)
{
    const vec3s pure = hue(0.618034f * (float)joint);
    return joint % 3 == 0   ? pure
           : joint % 3 == 1 ? glms_vec3_scale(pure, 0.55f)
                            : glms_vec3_lerp(pure, GLMS_VEC3_ONE, 0.25f);
}

static vec3s paint_vertex(const figure *body, const figure_style *style, uint32_t vertex)
{
    if (style->paint == PAINT_CLAY && body->colours)
        return body->colours[vertex];
    if (style->paint == PAINT_CLAY || !body->weights)
        return scene_colour(style->wire ? 0xe9ddd0 : 0xe2bda0);
    const uint32_t influences = vrrig_weights_influences(body->weights);
    vec3s blend = glms_vec3_zero();
    float chosen = 0;
    for (size_t i = (size_t)vertex * influences; i < ((size_t)vertex + 1) * influences; i++) {
        blend = glms_vec3_add(blend, glms_vec3_scale(paint_joint(body->joints[i]), body->shares[i]));
        chosen += body->joints[i] == style->joint ? body->shares[i] : 0;
    }
    if (style->paint == PAINT_WEIGHTS)
        return blend;
    return chosen > 0 ? hue((1 - chosen) * 2 / 3) : scene_colour(0xb9bec7);
}

// Blue on the left, red on the right and yellow in the middle, by the nearest humanoid bone at or above the joint.
static vec3s paint_bone(const figure *body, int32_t joint)
{
    for (; joint != VRRIG_NONE; joint = vrrig_skeleton_joint_parent(body->skeleton, (uint32_t)joint))
        for (vrrig_bone bone = VRRIG_BONE_LEFT_EYE; bone < VRRIG_BONE_COUNT; bone++)
            if (vrrig_skeleton_find_bone(body->skeleton, bone) == joint)
                return scene_colour(bone < VRRIG_BONE_RIGHT_EYE ? 0x3f8cf0 : 0xf05a48);
    return scene_colour(0xf7c531);
}

static void add_skeleton(const figure *body, uint32_t flags, scene *world)
{
    for (uint32_t joint = 0; joint < body->joint_count; joint++) {
        const int32_t parent = vrrig_skeleton_joint_parent(body->skeleton, joint);
        const vec3s here = translation(&body->posed[joint]);
        float radius = 0.013f * body->size;
        if (is_in_body(body, parent)) {
            const vec3s from = translation(&body->posed[parent]);
            radius = glm_clamp(0.1f * glms_vec3_distance(from, here), 0.0022f * body->size, radius);
            scene_add_bone(world, from, here, radius, paint_bone(body, (int32_t)joint), flags);
        }
        if (vrrig_skeleton_joint_deforms(body->skeleton, joint)) {
            const mat4s place = glms_scale_uni(glms_translate_make(here), 0.7f * radius);
            scene_add_ball(world, &place, 0, scene_colour(0x4a5260), flags);
        }
    }
}

vrrig_result figure_add_to_scene(cli *c, figure *body, const figure_style *style, scene *world)
{
    const bool skin = body->mesh && style->paint != PAINT_NOTHING;
    if (skin) {
        CLI_TRY(skin_vertices(c, body));
        const uint32_t first = world->vertex_count;
        for (uint32_t i = 0; i < body->vertex_count; i++) {
            body->vertices[i].colour = paint_vertex(body, style, i);
            scene_add_vertex(world, body->vertices[i]);
        }
        for (const uint32_t *v = body->indices; v < body->indices + (size_t)3 * body->triangle_count; v += 3)
            scene_add_triangle(world, first + v[0], first + v[1], first + v[2], style->wire ? SCENE_WIRE : 0);
    }
    if (style->skeleton || !skin)
        add_skeleton(body, skin ? SCENE_X_RAY : 0, world);
    return VRRIG_OK;
}

// A rounded box, in metres along a tracker's own axes.
static void add_device(const vrrig_tracker *tracker, vec3s centre, vec3s half_size, uint32_t colour, scene *world)
{
    const float *p = tracker->position, *q = tracker->rotation;
    mat4s place =
        glms_quat_rotate(glms_translate_make((vec3s){{p[0], p[1], p[2]}}), glms_quat_init(q[0], q[1], q[2], q[3]));
    place = glms_scale(glms_translate(place, centre), half_size);
    scene_add_ball(world, &place, 0.5f, scene_colour(colour), 0);
}

void figure_add_trackers(const vrrig_tracker *trackers, scene *world)
{
    const uint32_t dark = 0x3a4354, bright = 0x2fc4b2;
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        const vrrig_tracker *tracker = &trackers[role];
        if (!(tracker->flags & VRRIG_TRACKED_POSITION))
            continue;
        if (role == VRRIG_ROLE_HEAD) {
            add_device(tracker, (vec3s){{0, 0.004f, -0.025f}}, (vec3s){{0.086f, 0.04f, 0.046f}}, dark, world);
        } else if (role == VRRIG_ROLE_LEFT_HAND || role == VRRIG_ROLE_RIGHT_HAND) {
            add_device(tracker, glms_vec3_zero(), (vec3s){{0.015f, 0.017f, 0.06f}}, dark, world);
            add_device(tracker, (vec3s){{0, -0.01f, -0.066f}}, (vec3s){{0.026f, 0.03f, 0.012f}}, bright, world);
        } else {
            add_device(tracker, glms_vec3_zero(), glms_vec3_broadcast(0.028f), bright, world);
        }
    }
}

void figure_add_guide(const vrrig_tracker *points, float size, scene *world)
{
    static const vrrig_role above[VRRIG_ROLE_COUNT] = {
        [VRRIG_ROLE_HEAD] = VRRIG_ROLE_CHEST,
        [VRRIG_ROLE_CHEST] = VRRIG_ROLE_HIPS,
        [VRRIG_ROLE_HIPS] = VRRIG_ROLE_HIPS,
        [VRRIG_ROLE_LEFT_UPPER_ARM] = VRRIG_ROLE_CHEST,
        [VRRIG_ROLE_RIGHT_UPPER_ARM] = VRRIG_ROLE_CHEST,
        [VRRIG_ROLE_LEFT_LOWER_ARM] = VRRIG_ROLE_LEFT_UPPER_ARM,
        [VRRIG_ROLE_RIGHT_LOWER_ARM] = VRRIG_ROLE_RIGHT_UPPER_ARM,
        [VRRIG_ROLE_LEFT_HAND] = VRRIG_ROLE_LEFT_LOWER_ARM,
        [VRRIG_ROLE_RIGHT_HAND] = VRRIG_ROLE_RIGHT_LOWER_ARM,
        [VRRIG_ROLE_LEFT_UPPER_LEG] = VRRIG_ROLE_HIPS,
        [VRRIG_ROLE_RIGHT_UPPER_LEG] = VRRIG_ROLE_HIPS,
        [VRRIG_ROLE_LEFT_LOWER_LEG] = VRRIG_ROLE_LEFT_UPPER_LEG,
        [VRRIG_ROLE_RIGHT_LOWER_LEG] = VRRIG_ROLE_RIGHT_UPPER_LEG,
        [VRRIG_ROLE_LEFT_FOOT] = VRRIG_ROLE_LEFT_LOWER_LEG,
        [VRRIG_ROLE_RIGHT_FOOT] = VRRIG_ROLE_RIGHT_LOWER_LEG,
    };
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        const float *p = points[role].position, *q = points[above[role]].position;
        const vec3s here = {{p[0], p[1], p[2]}};
        const mat4s place = glms_scale_uni(glms_translate_make(here), 0.014f * size);
        scene_add_ball(world, &place, 0, scene_colour(0x4a5260), SCENE_X_RAY);
        if (role != above[role])
            scene_add_bone(world, (vec3s){{q[0], q[1], q[2]}}, here, 0.012f * size, scene_colour(0xb04fe0),
                           SCENE_X_RAY);
    }
}
