// Reads a model of FUZZ_FORMAT, puts it through an edit, and reads back what that writes.
#include "fuzz.h"

#include "core/random.h"

// Larger models only make the edits slow.
#define MAX_EDITED_VERTICES 4096
#define MAX_EDITED_POSES 65536

static void check_model(const vrrig_model *model)
{
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    CHECK(mesh || skeleton);
    if (mesh && skeleton)
        check_weights(vrrig_model_weights(model), mesh, skeleton);
}

static void swing_and_look(const vrrig_model *model)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    vrrig_springs *springs;
    vrrig_swinger *swinger;
    if (!succeeded(vrrig_model_extract_springs(model, &springs, &error)) ||
        !succeeded(vrrig_swinger_create(context, keep(springs), NULL, &swinger, &error)))
        return;
    vrrig_transform *pose = allocate(skeleton->joint_count, sizeof *pose);
    memcpy(pose, skeleton->rest, skeleton->joint_count * sizeof *pose);
    keep(swinger);
    for (int frame = 0; frame < 2; frame++)
        if (succeeded(vrrig_swinger_step(swinger, NULL, 0.02f, pose, skeleton->joint_count, &error)))
            check_pose(pose, skeleton->joint_count);

    const uint32_t vertex_count = vrrig_mesh_vertex_count(vrrig_model_mesh(model));
    vrrig_gaze_desc gaze;
    vrrig_model_get_gaze(model, &gaze, sizeof gaze);
    succeeded(vrrig_model_get_first_person(model, allocate(vertex_count, 1), vertex_count, &error));
}

// Edits can make numbers overflow, so only a model that had none must read back.
static void write_and_read(const vrrig_model *model, vrrig_format format, bool is_unedited)
{
    vrrig_save_desc desc;
    vrrig_save_desc_init(&desc, sizeof desc);
    desc.format = format;
    uint64_t size;
    if (!succeeded(vrrig_model_encode(model, &desc, NULL, 0, &size, &error)))
        return;
    void *bytes = allocate((size_t)size, 1);
    if (!MUST_SUCCEED(vrrig_model_encode(model, &desc, bytes, size, &size, &error)))
        return;
    vrrig_model *again;
    const vrrig_result result = vrrig_model_decode(context, bytes, size, NULL, &again, &error);
    if (!(is_unedited ? MUST_SUCCEED(result) : succeeded(result)))
        return;
    check_model(keep(again));
    if (format != VRRIG_FORMAT_BVH)
        CHECK(vrrig_mesh_vertex_count(vrrig_model_mesh(again)) == vrrig_mesh_vertex_count(vrrig_model_mesh(model)));
}

static vrrig_result set_other_rig(vrrig_model *model, fuzz_input *choices, bool keeps_joints)
{
    const vrrig_skeleton *old = vrrig_model_skeleton(model);
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    const vrrig_skeleton *skeleton = keeps_joints && old ? old : take_skeleton(choices);
    if (!skeleton || skeleton->joint_count == 0)
        return VRRIG_OK;
    int32_t *sources = allocate(skeleton->joint_count, sizeof *sources);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        sources[j] = j < vrrig_skeleton_joint_count(old) && take_below(choices, 4) > 0 ? (int32_t)j : VRRIG_NONE;
    vrrig_weights *weights = NULL;
    if (mesh) {
        uint16_t *joints = allocate(mesh->vertex_count, sizeof *joints);
        float *ones = allocate(mesh->vertex_count, sizeof *ones);
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            joints[v] = (uint16_t)u32_min(v, skeleton->joint_count - 1);
            ones[v] = 1;
        }
        const vrrig_weights_desc desc = {sizeof desc, mesh->vertex_count, skeleton->joint_count, 1, joints, ones, 0, 0};
        VRRIGI_TRY(vrrig_weights_create(context, &desc, &weights, &error));
    }
    return vrrig_model_set_rig(model, skeleton, keep(weights), take_below(choices, 2) ? sources : NULL, &error);
}

static vrrig_result halve_mesh(vrrig_model *model, const vrrig_mesh *mesh, bool keeps_triangles)
{
    vrrig_mesh_desc desc = vrrigi_mesh_describe(mesh);
    uint32_t *sources = allocate(mesh->vertex_count, sizeof *sources);
    v3 *positions = allocate(mesh->vertex_count, sizeof *positions);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        sources[v] = v / 2 * 2;
        positions[v] = v3_scale(mesh->positions[v], 0.5f);
    }
    desc.positions = positions->raw;
    desc.triangle_count = keeps_triangles ? desc.triangle_count : (desc.triangle_count + 1) / 2;
    vrrig_mesh *half;
    VRRIGI_TRY(vrrig_mesh_create(context, &desc, &half, &error));
    return vrrig_model_set_mesh(model, keep(half), keeps_triangles ? NULL : sources, &error);
}

static vrrig_result edit(vrrig_model *model, const vrrig_clip *clip, fuzz_input *choices)
{
    const uint32_t kind = take_below(choices, 7);
    if (kind == 0 && clip)
        return vrrig_model_add_clip(model, clip, "again", &error);
    if (kind == 1 && clip)
        return vrrig_model_set_rest_pose(model, vrrigi_clip_pose(clip, clip->frame_count - 1), clip->joint_count,
                                         &error);
    if (kind == 2)
        return vrrig_model_scale(model, 1.5f, &error);
    if ((kind == 3 || kind == 4) && vrrig_model_mesh(model))
        return halve_mesh(model, vrrig_model_mesh(model), kind == 3);
    return set_other_rig(model, choices, kind == 5);
}

void fuzz_one(fuzz_input *input)
{
    vrrig_load_desc desc;
    vrrig_load_desc_init(&desc, sizeof desc);
    desc.format = FUZZ_FORMAT;
    vrrig_model *model;
    if (!succeeded(vrrig_model_decode(context, input->data, input->size, &desc, &model, &error)))
        return;
    check_model(keep(model));
    vrrig_clip *clip = NULL;
    if (succeeded(vrrig_model_extract_clip(model, 0, &clip, &error)))
        keep(clip);
    const size_t poses = clip ? (size_t)clip->frame_count * clip->joint_count : 0;
    if (vrrig_mesh_vertex_count(vrrig_model_mesh(model)) > MAX_EDITED_VERTICES || poses > MAX_EDITED_POSES)
        return;
    if (clip)
        check_pose(clip->poses, poses);
    swing_and_look(model);

    // The file is all of the input, so what to do with it comes from its hash.
    uint8_t bytes[64];
    vrrigi_random random = {0};
    for (size_t i = 0; i < input->size; i++)
        random.state = random.state * 31 + input->data[i];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)random_bits(&random);
    fuzz_input choices = {bytes, sizeof bytes};

    const vrrig_format format = VRRIG_FORMAT_GLB + take_below(&choices, 4);
    const uint32_t edits = take_below(&choices, 3);
    for (uint32_t i = 0; i < edits; i++)
        succeeded(edit(model, clip, &choices));
    check_model(model);
    write_and_read(model, format, edits == 0 && format <= VRRIG_FORMAT_GLTF);
}
