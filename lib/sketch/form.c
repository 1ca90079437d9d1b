#include "sketch/form.h"

#include <vrrig/sketch.h>
#include <vrrig/skin.h>

#define INFLUENCES 4
#define SMALLEST 1e-4f // metres
#define LARGEST 1e5f
#define FARTHEST 1000 // from the origin, in its own sizes
#define LEAST_SCALE 0.01f
#define MOST_SCALE 100.0f
#define SLIGHT 0.03f // a change of pose, in radians or as a share, that leaves weights as they are

vrrig_result vrrigi_extent_check(const char *what, v3 low, v3 high, vrrig_error *error)
{
    const float size = v3_largest(v3_sub(high, low)), distance = v3_largest(v3_max(high, v3_negate(low)));
    if (!(size >= SMALLEST && size <= LARGEST))
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "%s is %g m across, and the limits are %g and %g", what,
                           (double)size, (double)SMALLEST, (double)LARGEST);
    if (!(distance <= FARTHEST * size))
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "%s lies more than %d times its size from the origin", what,
                           FARTHEST);
    return VRRIG_OK;
}

// Leaves out the triangles that are gone, given each vertex's new number.
static vrrig_result pack_triangles(vrrigi_job *job, const vrrigi_shell *shell, const uint32_t *numbers,
                                   vrrigi_surface *packed, vrrigi_form *shape)
{
    uint32_t *places;
    VRRIGI_SCRATCH(job, places, shell->triangle_count);
    for (uint32_t t = 0; t < shell->triangle_count; t++)
        if (shell_has_triangle(shell, t))
            places[t] = 3 * packed->triangle_count++;
    VRRIGI_SCRATCH(job, packed->indices, (size_t)3 * packed->triangle_count);
    VRRIGI_OWNED(job, shape, shape->twins, (size_t)3 * packed->triangle_count);
    for (uint32_t t = 0; t < shell->triangle_count; t++)
        for (uint32_t k = 0; k < 3 && shell_has_triangle(shell, t); k++) {
            const uint32_t twin = shell->twins[3 * t + k];
            packed->indices[places[t] + k] = numbers[shell->corners[3 * t + k]];
            shape->twins[places[t] + k] = places[twin / 3] + twin % 3;
        }
    return VRRIG_OK;
}

// Gives the form its mesh, and each vertex its new number.
static vrrig_result pack_mesh(vrrigi_job *job, const vrrigi_shell *shell, uint32_t *numbers, vrrigi_form *shape)
{
    vrrigi_surface packed = {0};
    VRRIGI_SCRATCH(job, packed.positions, shell->vertex_count);
    VRRIGI_SCRATCH(job, packed.normals, shell->vertex_count);
    VRRIGI_SCRATCH(job, packed.areas, shell->vertex_count);
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        if (shell_has_vertex(shell, v))
            packed.positions[numbers[v] = packed.vertex_count++] = shell->positions[v];
    if (packed.vertex_count > VRRIG_MAX_SHAPE_VERTICES)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the shape would have %u vertices, and the limit is %d",
                           packed.vertex_count, VRRIG_MAX_SHAPE_VERTICES);
    VRRIGI_TRY(pack_triangles(job, shell, numbers, &packed, shape));
    vrrigi_surface_update(&packed);
    VRRIGI_TRY(vrrigi_extent_check("the shape", packed.low, packed.high, job->error));

    vrrig_mesh_desc desc;
    vrrig_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = packed.vertex_count;
    desc.triangle_count = packed.triangle_count;
    desc.indices = packed.indices;
    desc.positions = packed.positions->raw;
    desc.normals = packed.normals->raw;
    vrrig_mesh *mesh;
    VRRIGI_TRY(vrrigi_mesh_create(job, &desc, &mesh));
    shape->mesh = shape->posed_mesh = mesh;
    return VRRIG_OK;
}

// A joint gets the weights of all the bones that start at it.
static vrrig_result pack_weights(vrrigi_job *job, const vrrigi_weighing *draft, const uint32_t *numbers,
                                 vrrigi_form *shape)
{
    vrrig_weights *by_bone, *by_joint;
    vrrigi_mix *field;
    const uint32_t vertex_count = shape->mesh->vertex_count, joint_count = draft->armature.count;
    VRRIGI_TRY(vrrigi_weigh(job, draft, &field));
    VRRIGI_TRY(vrrigi_weights_allocate(job, vertex_count, joint_count, VRRIG_MAX_INFLUENCES, &by_bone));
    VRRIGI_TRY(vrrigi_weights_allocate(job, vertex_count, joint_count, INFLUENCES, &by_joint));
    for (uint32_t v = 0; v < draft->shell.vertex_count; v++) {
        if (!shell_has_vertex(&draft->shell, v))
            continue;
        vrrigi_mix joints;
        joints.count = 0;
        for (uint32_t i = 0; i < field[v].count; i++)
            vrrigi_mix_add(&joints, (uint32_t)draft->armature.knots[field[v].items[i].joint].parent,
                           field[v].items[i].weight);
        vrrigi_mix_store(&field[v], by_bone, numbers[v]);
        vrrigi_mix_store(&joints, by_joint, numbers[v]);
    }
    shape->bone_weights = by_bone;
    shape->weights = by_joint;
    return VRRIG_OK;
}

// Given the handles, makes the shape hold them and take the pose.
static vrrig_result complete(vrrigi_job *job, vrrigi_form *shape, const vrrig_transform *pose)
{
    const vrrig_skeleton *skeleton = shape->skeleton;
    const void *parts[] = {shape->mesh, shape->posed_mesh, skeleton, shape->weights, shape->bone_weights};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(parts); i++)
        VRRIGI_TRY(vrrigi_hold(job, shape, parts[i]));
    vrrig_matrix *matrices;
    VRRIGI_SCRATCH(job, matrices, skeleton->joint_count);
    VRRIGI_OWNED(job, shape, shape->pose, skeleton->joint_count);
    VRRIGI_OWNED(job, shape, shape->armature.knots, skeleton->joint_count);
    VRRIGI_TRY(vrrig_skeleton_get_matrices(skeleton, pose, matrices, skeleton->joint_count, job->error));
    memcpy(shape->pose, pose, skeleton->joint_count * sizeof *pose);
    shape->armature.count = skeleton->joint_count;
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        shape->armature.knots[j] = (vrrigi_knot){
            .position = v3_load(matrices[j].m + 12), .parent = skeleton->parents[j], .name = skeleton->names[j]};
    return VRRIG_OK;
}

vrrig_result vrrigi_form_create(vrrigi_job *job, const vrrigi_weighing *draft, vrrigi_form **out)
{
    if (draft->armature.count > VRRIG_MAX_SHAPE_JOINTS)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the shape would have %u joints, and the limit is %d",
                           draft->armature.count, VRRIG_MAX_SHAPE_JOINTS);
    vrrig_skeleton *skeleton;
    uint32_t *numbers;
    VRRIGI_NEW_HANDLE(job, *out);
    VRRIGI_SCRATCH(job, numbers, draft->shell.vertex_count);
    VRRIGI_TRY(pack_mesh(job, &draft->shell, numbers, *out));
    VRRIGI_TRY(vrrigi_armature_to_skeleton(job, &draft->armature, &skeleton));
    (*out)->at_rest = *out;
    (*out)->skeleton = skeleton;
    VRRIGI_TRY(pack_weights(job, draft, numbers, *out));
    return complete(job, *out, skeleton->rest);
}

static vrrig_result read_pose(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_transform *pose,
                              vrrig_transform **out)
{
    VRRIGI_SCRATCH(job, *out, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const float scale = pose[j].scale[0];
        const char *fault = vrrigi_transform_fault(&pose[j]);
        if (!fault && !(scale >= LEAST_SCALE && scale <= MOST_SCALE &&
                        v3_distance(v3_load(pose[j].scale), v3_make(scale, scale, scale)) <= 1e-3f * scale))
            fault = "has a scale that is uneven, or outside 0.01 to 100";
        if (fault)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "joint %u (\"%s\") %s", j, skeleton->names[j], fault);
        (*out)[j] = pose[j];
        quat_store((*out)[j].rotation, quat_settle(quat_load(pose[j].rotation)));
    }
    return VRRIG_OK;
}

static vrrig_result skin(vrrigi_job *job, const vrrigi_form *shape, const vrrig_transform *pose, vrrig_mesh **out)
{
    vrrig_palette *palette;
    VRRIGI_TRY(vrrig_palette_create(job->context, shape->skeleton, VRRIG_SKINNING_DUAL_QUAT, &palette, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, palette));
    VRRIGI_TRY(vrrig_palette_set_pose(palette, pose, shape->skeleton->joint_count, job->error));

    vrrig_mesh_desc mesh = vrrigi_mesh_describe(shape->mesh);
    vrrig_skin_desc desc;
    vrrig_skin_desc_init(&desc, sizeof desc);
    desc.vertex_count = mesh.vertex_count;
    desc.positions = mesh.positions;
    desc.normals = mesh.normals;
    VRRIGI_SCRATCH(job, desc.out_positions, (size_t)3 * mesh.vertex_count);
    VRRIGI_SCRATCH(job, desc.out_normals, (size_t)3 * mesh.vertex_count);
    VRRIGI_TRY(vrrig_skin(palette, shape->weights, &desc, job->error));
    mesh.positions = desc.out_positions;
    mesh.normals = desc.out_normals;
    VRRIGI_TRY(vrrigi_mesh_create(job, &mesh, out));
    return vrrigi_extent_check("the posed shape", (*out)->low, (*out)->high, job->error);
}

vrrig_result vrrigi_form_pose(vrrigi_job *job, const vrrigi_form *shape, const vrrig_transform *pose,
                              uint32_t joint_count, vrrigi_form **out)
{
    vrrig_transform *checked;
    vrrig_mesh *posed;
    VRRIGI_TRY(vrrigi_skeleton_check_pose(shape->skeleton, pose, joint_count, job->error));
    VRRIGI_TRY(read_pose(job, shape->skeleton, pose, &checked));
    VRRIGI_TRY(skin(job, shape, checked, &posed));
    VRRIGI_NEW_HANDLE(job, *out);
    (*out)->mesh = shape->mesh;
    (*out)->posed_mesh = posed;
    (*out)->skeleton = shape->skeleton;
    (*out)->weights = shape->weights;
    (*out)->bone_weights = shape->bone_weights;
    (*out)->at_rest = shape->at_rest;
    (*out)->twins = shape->twins;
    VRRIGI_TRY(vrrigi_hold(job, *out, shape->at_rest));
    return complete(job, *out, checked);
}

static bool is_bent(const vrrigi_form *shape, uint32_t joint)
{
    const vrrig_transform *pose = &shape->pose[joint];
    const v3 offset = v3_load(shape->skeleton->rest[joint].position);
    return quat_angle(quat_load(pose->rotation)) > SLIGHT || fabsf(pose->scale[0] - 1) > SLIGHT ||
           v3_distance(v3_load(pose->position), offset) > SLIGHT * v3_length(offset);
}

vrrig_result vrrigi_form_to_draft(vrrigi_job *job, const vrrigi_form *shape, vrrigi_weighing *out)
{
    const uint32_t count = shape->armature.count;
    uint32_t *bones, *blocks;
    *out = (vrrigi_weighing){.armature.count = count, .legacy_count = 1};
    VRRIGI_SCRATCH(job, out->armature.knots, count);
    VRRIGI_SCRATCH(job, bones, count);
    VRRIGI_SCRATCH(job, blocks, count);
    for (uint32_t k = 0; k < count; k++) {
        out->armature.knots[k] = shape->armature.knots[k];
        bones[k] = k;
        if (k) {
            const uint32_t start = (uint32_t)shape->skeleton->parents[k];
            blocks[k] = is_bent(shape, start) ? start : blocks[start];
        }
    }
    out->legacies[0] = (vrrigi_legacy){.weights = shape->bone_weights, .bones = bones, .blocks = blocks};
    return vrrigi_shell_load(job, shape->posed_mesh, shape->twins, &out->shell);
}
