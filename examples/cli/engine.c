#include "engine.h"

enum {
    AXES_KEEP = VRRIG_JOINT_AXES_BONE + 1
};

vrrig_result cli_engine_check(cli *c, const cli_engine *engine)
{
    if (engine->height < 1e-3f || engine->height > 1e4f)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--height takes metres, from 0.001 to 10000, not %g", engine->height);
    return VRRIG_OK;
}

vrrig_result cli_set_edited_rig(cli *c, vrrig_model *model, const vrrig_editor *editor, const vrrig_weights *weights)
{
    const vrrig_skeleton *skeleton = vrrig_editor_skeleton(editor);
    const uint32_t count = vrrig_skeleton_joint_count(skeleton);
    int32_t *sources = CLI_ARRAY(c, int32_t, count);
    CLI_TRY(vrrig_editor_get_sources(editor, sources, count, &c->error));
    if (!weights && vrrig_model_weights(model)) {
        vrrig_weights *carried;
        CLI_TRY(vrrig_editor_carry_weights(editor, vrrig_model_weights(model), &carried, &c->error));
        CLI_KEEP(c, vrrig_weights_destroy, carried);
        weights = carried;
    }
    return vrrig_model_set_rig(model, skeleton, weights, sources, &c->error);
}

// Where each joint is at rest.
static vrrig_result get_matrices(cli *c, const vrrig_skeleton *skeleton, vrrig_matrix **out)
{
    *out = CLI_ARRAY(c, vrrig_matrix, vrrig_skeleton_joint_count(skeleton));
    return vrrig_skeleton_get_matrices(skeleton, NULL, *out, vrrig_skeleton_joint_count(skeleton), &c->error);
}

// Along Y, unless a humanoid stands along another axis.
static vrrig_result measure_height(cli *c, const vrrig_model *model, float *out)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    float low[3], high[3];
    int up = 1;
    if (!vrrig_model_mesh(model))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "--height needs a mesh to measure");
    CLI_TRY(vrrig_mesh_get_bounds(vrrig_model_mesh(model), low, high, &c->error));
    if (vrrig_skeleton_check_humanoid(skeleton, NULL) == VRRIG_OK) {
        vrrig_matrix *joints;
        CLI_TRY(get_matrices(c, skeleton, &joints));
        const float *head = &joints[vrrig_skeleton_find_bone(skeleton, VRRIG_BONE_HEAD)].m[12];
        const float *foot = &joints[vrrig_skeleton_find_bone(skeleton, VRRIG_BONE_LEFT_FOOT)].m[12];
        for (int axis = 0; axis < 3; axis++)
            up = fabsf(head[axis] - foot[axis]) > fabsf(head[up] - foot[up]) ? axis : up;
    }
    *out = high[up] - low[up];
    return *out > 0 ? VRRIG_OK : CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "the mesh is flat, so it has no height to scale");
}

// Moves the whole rest pose, and then gives it half a turn about Y if asked.
static vrrig_result place_rest_pose(cli *c, vrrig_model *model, const float offset[3], bool turn_round)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    const uint32_t count = vrrig_skeleton_joint_count(skeleton);
    vrrig_transform *pose = CLI_ARRAY(c, vrrig_transform, count);
    CLI_TRY(vrrig_skeleton_get_rest(skeleton, pose, count, &c->error));
    for (uint32_t j = 0; j < count; j++) {
        if (vrrig_skeleton_joint_parent(skeleton, j) != VRRIG_NONE)
            continue;
        const float *p = pose[j].position, *q = pose[j].rotation, *s = pose[j].scale;
        for (int axis = 0; axis < 3; axis++)
            pose[j].position[axis] += offset[axis];
        if (turn_round)
            pose[j] = (vrrig_transform){{-p[0], p[1], -p[2]}, {q[2], q[3], -q[0], -q[1]}, {s[0], s[1], s[2]}};
    }
    return vrrig_model_set_rest_pose(model, pose, count, &c->error);
}

// VRM 0.x faces -Z, and such a file is written as 0.x again.
static bool must_face_backwards(const vrrig_model *model, const vrrig_matrix *joints)
{
    const int32_t left = vrrig_skeleton_find_bone(vrrig_model_skeleton(model), VRRIG_BONE_LEFT_UPPER_ARM);
    const int32_t right = vrrig_skeleton_find_bone(vrrig_model_skeleton(model), VRRIG_BONE_RIGHT_UPPER_ARM);
    return vrrig_model_format(model) == VRRIG_FORMAT_VRM && joints[left].m[12] < joints[right].m[12];
}

// The hips end above the origin, and the soles on the floor.
static vrrig_result stand_in_t_pose(cli *c, vrrig_model *model)
{
    const uint32_t count = vrrig_skeleton_joint_count(vrrig_model_skeleton(model));
    vrrig_transform *pose = CLI_ARRAY(c, vrrig_transform, count);
    CLI_TRY(vrrig_skeleton_get_t_pose(vrrig_model_skeleton(model), pose, count, &c->error));
    vrrig_matrix *joints;
    CLI_TRY(get_matrices(c, vrrig_model_skeleton(model), &joints));
    const bool turn_round = must_face_backwards(model, joints);
    CLI_TRY(vrrig_model_set_rest_pose(model, pose, count, &c->error));

    float low[3] = {0}, high[3];
    CLI_TRY(get_matrices(c, vrrig_model_skeleton(model), &joints));
    if (vrrig_model_mesh(model))
        CLI_TRY(vrrig_mesh_get_bounds(vrrig_model_mesh(model), low, high, &c->error));
    const float *hips = &joints[vrrig_skeleton_find_bone(vrrig_model_skeleton(model), VRRIG_BONE_HIPS)].m[12];
    return place_rest_pose(c, model, (float[]){-hips[0], -low[1], -hips[2]}, turn_round);
}

static vrrig_result scale_to_height(cli *c, vrrig_model *model, float height)
{
    float now;
    CLI_TRY(measure_height(c, model, &now));
    return vrrig_model_scale(model, height / now, &c->error);
}

// A clip gives the position of the hips from the origin, so the nodes above them go there.
static vrrig_result ground_roots(cli *c, vrrig_editor *editor)
{
    int32_t joint = vrrig_skeleton_find_bone(vrrig_editor_skeleton(editor), VRRIG_BONE_HIPS);
    while ((joint = vrrig_skeleton_joint_parent(vrrig_editor_skeleton(editor), (uint32_t)joint)) != VRRIG_NONE)
        CLI_TRY(vrrig_editor_move(editor, (uint32_t)joint, (float[]){0, 0, 0}, 0, &c->error));
    return VRRIG_OK;
}

vrrig_result cli_engine_apply(cli *c, const cli_engine *engine, vrrig_model *model)
{
    const uint32_t usual_axes = engine->t_pose ? VRRIG_JOINT_AXES_MODEL : AXES_KEEP;
    const uint32_t axes = engine->axes == CLI_ENGINE_UNSET ? usual_axes : engine->axes;
    if (engine->t_pose)
        CLI_TRY(stand_in_t_pose(c, model));
    if (!isnan(engine->height))
        CLI_TRY(scale_to_height(c, model, engine->height));
    if (engine->names == CLI_ENGINE_UNSET && axes == AXES_KEEP)
        return VRRIG_OK;

    vrrig_editor *editor;
    CLI_TRY(vrrig_editor_create(c->context, vrrig_model_skeleton(model), &editor, &c->error));
    CLI_KEEP(c, vrrig_editor_destroy, editor);
    if (engine->names != CLI_ENGINE_UNSET)
        CLI_TRY(vrrig_editor_set_names(editor, engine->names, &c->error));
    if (engine->t_pose && axes != AXES_KEEP)
        CLI_TRY(ground_roots(c, editor));
    if (axes != AXES_KEEP)
        CLI_TRY(vrrig_editor_set_axes(editor, axes, &c->error));
    return cli_set_edited_rig(c, model, editor, NULL);
}
