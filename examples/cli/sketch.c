// vrrig sketch: draws, poses, cuts and merges shapes as a JSON file says, and writes them as one rigged character.
#include "arguments.h"
#include "commands.h"
#include "skinned.h"
#include "steps.h"

#include <stdio.h>
#include <string.h>

// The library numbers shapes; the steps name them.
typedef struct easel {
    vrrig_sketch *sketch;
    const char *names[VRRIG_MAX_SHAPES];
} easel;

static vrrig_sketch *sketch_of(const cli_step *s)
{
    return ((easel *)s->subject)->sketch;
}

static int32_t find_shape(const easel *e, const char *name)
{
    for (uint32_t i = 0; i < vrrig_sketch_shape_count(e->sketch); i++)
        if (strcmp(e->names[i], name) == 0)
            return (int32_t)i;
    return VRRIG_NONE;
}

static vrrig_result read_shape(const cli_step *s, const char *key, uint32_t *out)
{
    const char *name;
    CLI_TRY(cli_step_text(s, key, &name));
    const int32_t shape = find_shape(s->subject, name);
    *out = (uint32_t)shape;
    return shape != VRRIG_NONE ? VRRIG_OK : CLI_FAIL(s->c, VRRIG_ERROR_DATA, "there is no shape \"%s\"", name);
}

static vrrig_result read_new_name(const cli_step *s, const char *key, const char **out)
{
    CLI_TRY(cli_step_text(s, key, out));
    return find_shape(s->subject, *out) == VRRIG_NONE
               ? VRRIG_OK
               : CLI_FAIL(s->c, VRRIG_ERROR_DATA, "there is a shape \"%s\" already", *out);
}

static void name_last_shape(const cli_step *s, const char *name)
{
    ((easel *)s->subject)->names[vrrig_sketch_shape_count(sketch_of(s)) - 1] = name;
}

// After the shape has gone.
static void forget_name(const cli_step *s, uint32_t shape)
{
    easel *e = s->subject;
    for (uint32_t i = shape; i < vrrig_sketch_shape_count(e->sketch); i++)
        e->names[i] = e->names[i + 1];
}

// A name, or a point that stands for the joint nearest to it; the root if the key is not there.
static vrrig_result read_joint(const cli_step *s, const char *key, uint32_t shape, uint32_t *out)
{
    const char *name = json_string_value(json_object_get(s->json, key));
    int32_t joint = 0;
    float point[3];
    if (name) {
        CLI_TRY(cli_find_joint(s->c, vrrig_sketch_skeleton(sketch_of(s), shape), name, &joint));
    } else if (cli_step_has(s, key)) {
        CLI_TRY(cli_step_numbers(s, key, point, 3));
        joint = vrrig_sketch_nearest_joint(sketch_of(s), shape, point);
    }
    *out = (uint32_t)joint;
    return VRRIG_OK;
}

static vrrig_result read_points(const cli_step *s, vrrig_outline_desc *desc)
{
    const json_t *list = json_object_get(s->json, "points");
    float *points = CLI_ARRAY(s->c, float, 2 * json_array_size(list) + 1);
    bool valid = json_is_array(list);
    for (size_t i = 0; i < 2 * json_array_size(list) && valid; i++) {
        const json_t *pair = json_array_get(list, i / 2), *value = json_array_get(pair, i % 2);
        const double number = json_number_value(value);
        valid = json_array_size(pair) == 2 && json_is_number(value) && number > -1e30 && number < 1e30;
        points[i] = valid ? (float)number : 0;
    }
    desc->points = points;
    desc->point_count = (uint32_t)json_array_size(list);
    return valid ? VRRIG_OK : CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"points\" must be a list of [x, y] pairs");
}

static vrrig_result draw_shape(const cli_step *s)
{
    vrrig_outline_desc desc;
    vrrig_outline_repairs repairs;
    vrrig_outline_desc_init(&desc, sizeof desc);
    desc.progress = cli_progress;
    desc.progress_user = s->c;
    CLI_TRY(read_new_name(s, "draw", &desc.name));
    CLI_TRY(read_points(s, &desc));
    CLI_TRY(cli_step_has(s, "at") ? cli_step_numbers(s, "at", desc.position, 3) : VRRIG_OK);
    CLI_TRY(cli_step_turn(s, "turn", desc.rotation));
    CLI_TRY(cli_step_number(s, "depth", &desc.depth));
    CLI_TRY(cli_step_number(s, "smoothing", &desc.smoothing));
    CLI_TRY(cli_step_number(s, "edge_length", &desc.edge_length));
    CLI_TRY(cli_step_number(s, "bone_tolerance", &desc.bone_tolerance));
    CLI_TRY(cli_step_number(s, "max_bone_length", &desc.max_bone_length));
    CLI_TRY(vrrig_sketch_draw(sketch_of(s), &desc, &repairs, &s->c->error));
    name_last_shape(s, desc.name);
    if (repairs & VRRIG_OUTLINE_UNCROSSED)
        cli_warn(s->c, "the outline of \"%s\" crosses itself; all that it surrounds was taken", desc.name);
    if (repairs & VRRIG_OUTLINE_THICKENED)
        cli_warn(s->c, "the outline of \"%s\" pinches into lobes, and was widened to join them", desc.name);
    return VRRIG_OK;
}

static vrrig_result cut_shape(const cli_step *s)
{
    vrrig_sketch *sketch = sketch_of(s);
    const char *name = NULL;
    bool is_sharp = false;
    vrrig_cut_desc desc;
    vrrig_cut_desc_init(&desc, sizeof desc);
    desc.progress = cli_progress;
    desc.progress_user = s->c;
    CLI_TRY(read_shape(s, "cut", &desc.shape));
    CLI_TRY(cli_step_numbers(s, "at", desc.point, 3));
    CLI_TRY(cli_step_numbers(s, "normal", desc.normal, 3));
    CLI_TRY(cli_step_flag(s, "sharp", &is_sharp));
    CLI_TRY(cli_step_has(s, "as") ? read_new_name(s, "as", &name) : VRRIG_OK);
    desc.style = is_sharp ? VRRIG_CUT_SHARP : VRRIG_CUT_SMOOTH;
    CLI_TRY(vrrig_sketch_cut(sketch, &desc, &s->c->error));
    name_last_shape(s, name);
    return name ? VRRIG_OK : vrrig_sketch_remove(sketch, vrrig_sketch_shape_count(sketch) - 1, &s->c->error);
}

static vrrig_result merge_shapes(const cli_step *s)
{
    static const char *const kinds[] = {"snap", "split", "connect"};
    easel *e = s->subject;
    vrrig_merge_desc desc;
    vrrig_merge_desc_init(&desc, sizeof desc);
    desc.progress = cli_progress;
    desc.progress_user = s->c;
    while (desc.kind < VRRIG_MERGE_CONNECT && !cli_step_has(s, kinds[desc.kind]))
        desc.kind++;
    CLI_TRY(read_shape(s, kinds[desc.kind], &desc.shape));
    CLI_TRY(read_shape(s, "to", &desc.target));
    CLI_TRY(read_joint(s, "joint", desc.shape, &desc.joint));
    CLI_TRY(read_joint(s, "at", desc.target, &desc.target_joint));
    CLI_TRY(cli_step_number(s, "along", &desc.along));
    CLI_TRY(cli_step_number(s, "blend", &desc.blend));
    CLI_TRY(vrrig_sketch_merge(e->sketch, &desc, &s->c->error));
    e->names[desc.shape] = e->names[desc.target];
    forget_name(s, desc.shape > desc.target ? desc.shape : desc.target);
    return VRRIG_OK;
}

static vrrig_result copy_shape(const cli_step *s)
{
    const bool mirrors = cli_step_has(s, "mirror");
    const char *name;
    uint32_t shape;
    float plane[4];
    CLI_TRY(read_shape(s, "copy", &shape));
    CLI_TRY(read_new_name(s, "as", &name));
    CLI_TRY(mirrors ? cli_step_numbers(s, "mirror", plane, 4) : VRRIG_OK);
    CLI_TRY(vrrig_sketch_copy(sketch_of(s), shape, mirrors ? plane : NULL, &s->c->error));
    name_last_shape(s, name);
    return VRRIG_OK;
}

static vrrig_result remove_shape(const cli_step *s)
{
    uint32_t shape;
    CLI_TRY(read_shape(s, "remove", &shape));
    CLI_TRY(vrrig_sketch_remove(sketch_of(s), shape, &s->c->error));
    forget_name(s, shape);
    return VRRIG_OK;
}

static vrrig_result pose_shape(const cli_step *s)
{
    uint32_t shape, joint;
    float shift[3] = {0}, scale = 1;
    CLI_TRY(read_shape(s, "pose", &shape));
    CLI_TRY(read_joint(s, "joint", shape, &joint));
    CLI_TRY(cli_step_has(s, "by") ? cli_step_numbers(s, "by", shift, 3) : VRRIG_OK);
    CLI_TRY(cli_step_number(s, "scale", &scale));

    const uint32_t count = vrrig_skeleton_joint_count(vrrig_sketch_skeleton(sketch_of(s), shape));
    vrrig_transform *pose = CLI_ARRAY(s->c, vrrig_transform, count);
    CLI_TRY(vrrig_sketch_get_pose(sketch_of(s), shape, pose, count, &s->c->error));
    CLI_TRY(cli_step_turn(s, "turn", pose[joint].rotation));
    for (int axis = 0; axis < 3; axis++) {
        pose[joint].position[axis] += shift[axis];
        pose[joint].scale[axis] *= scale;
    }
    return vrrig_sketch_set_pose(sketch_of(s), shape, pose, count, 0, &s->c->error);
}

static const cli_action actions[] = {
    {draw_shape,
     {"draw", "points", "at", "turn", "depth", "smoothing", "edge_length", "bone_tolerance", "max_bone_length"}},
    {cut_shape, {"cut", "at", "normal", "sharp", "as"}},
    {merge_shapes, {"snap", "joint", "to", "at", "blend"}},
    {merge_shapes, {"split", "joint", "to", "at", "along", "blend"}},
    {merge_shapes, {"connect", "joint", "to", "at", "blend"}},
    {copy_shape, {"copy", "as", "mirror"}},
    {remove_shape, {"remove"}},
    {pose_shape, {"pose", "joint", "turn", "by", "scale"}},
};

static vrrig_result list_shape(cli *c, const easel *e, uint32_t shape)
{
    const vrrig_skeleton *skeleton = vrrig_sketch_skeleton(e->sketch, shape);
    const uint32_t count = vrrig_skeleton_joint_count(skeleton);
    vrrig_transform *pose = CLI_ARRAY(c, vrrig_transform, count);
    vrrig_matrix *matrices = CLI_ARRAY(c, vrrig_matrix, count);
    CLI_TRY(vrrig_sketch_get_pose(e->sketch, shape, pose, count, &c->error));
    CLI_TRY(vrrig_skeleton_get_matrices(skeleton, pose, matrices, count, &c->error));
    printf("%s: %u vertices, %u joints\n", e->names[shape],
           vrrig_mesh_vertex_count(vrrig_sketch_mesh(e->sketch, shape)), count);
    for (uint32_t j = 0; j < count; j++) {
        const float *p = matrices[j].m + 12;
        printf("  %-20s %8.3f %8.3f %8.3f", vrrig_skeleton_joint_name(skeleton, j), (double)p[0], (double)p[1],
               (double)p[2]);
        if (j)
            printf("  on %s", vrrig_skeleton_joint_name(skeleton, (uint32_t)vrrig_skeleton_joint_parent(skeleton, j)));
        putchar('\n');
    }
    return VRRIG_OK;
}

static vrrig_result save(cli *c, const vrrig_sketch *sketch, const char *path)
{
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_model *model;
    CLI_TRY(vrrig_sketch_extract(sketch, &mesh, &skeleton, &weights, &c->error));
    CLI_KEEP(c, vrrig_mesh_destroy, mesh);
    CLI_KEEP(c, vrrig_skeleton_destroy, skeleton);
    CLI_KEEP(c, vrrig_weights_destroy, weights);
    CLI_TRY(vrrig_model_create(c->context, mesh, &model, &c->error));
    CLI_KEEP(c, vrrig_model_destroy, model);
    cli_watch(c, model, NULL);
    CLI_TRY(vrrig_model_set_rig(model, skeleton, weights, NULL, &c->error));
    return vrrig_model_save(model, path, NULL, &c->error);
}

vrrig_result cli_sketch(cli *c)
{
    const char *steps = NULL, *output = NULL;
    const cli_argument arguments[] = {
        {"STEPS.json", "such as [{\"draw\": \"fin\", \"points\": [[0, 0], [1, 0], [0, 1]]}]", .text = &steps,
         .file = CLI_READS},
        {"-o OUT.glb", "where to write it; without this, the shapes and their joints are listed", .text = &output,
         .file = CLI_WRITES},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));

    easel *e = CLI_ARRAY(c, easel, 1);
    CLI_TRY(vrrig_sketch_create(c->context, &e->sketch, &c->error));
    CLI_KEEP(c, vrrig_sketch_destroy, e->sketch);
    CLI_TRY(cli_take_steps(c, steps, actions, CLI_COUNT_OF(actions), e));
    for (uint32_t shape = 0; !output && shape < vrrig_sketch_shape_count(e->sketch); shape++)
        CLI_TRY(list_shape(c, e, shape));
    return output ? save(c, e->sketch, output) : VRRIG_OK;
}
