#include "autorig/parts/parts.h"

#include <vrrig/mannequin.h>

#include "autorig/parts/samples.h"
#include "core/abi.h"
#include "weights/influence/field.h"

static const vrrig_parts_desc default_desc = {.size = sizeof default_desc};

static const struct {
    const char *name;
    float build, feminine, leg_length, head_size;
} family[] = {
    {"man", 0, 0, 1, 1},
    {"woman", 0, 1, 1, 1},
    {"thin", -0.8f, 0.4f, 1.06f, 1},
    {"heavy man", 0.9f, 0, 1, 1},
    {"heavy woman", 0.9f, 1, 0.96f, 1},
    {"child", -0.2f, 0.3f, 0.92f, 1.3f},
};

const char *vrrig_part_name(vrrig_part part)
{
    static const char *const names[VRRIG_PART_COUNT] = {"torso", "leftArm", "rightArm", "leftLeg", "rightLeg"};
    return part < VRRIG_PART_COUNT ? names[part] : NULL;
}

vrrig_part vrrigi_part_of(vrrig_bone bone)
{
    const vrrig_bone left = vrrigi_bone_left(bone);
    if (left < VRRIG_BONE_LEFT_UPPER_LEG || left == VRRIG_BONE_LEFT_SHOULDER)
        return VRRIG_PART_TORSO;
    return (left > VRRIG_BONE_LEFT_SHOULDER ? VRRIG_PART_LEFT_ARM : VRRIG_PART_LEFT_LEG) +
           (vrrig_part)vrrigi_bone_side(bone);
}

vrrig_bone vrrigi_part_source_parent(const vrrigi_part_source *source, vrrig_bone bone)
{
    do
        bone = (vrrig_bone)vrrigi_bone_parent(bone);
    while (source->skeleton->humanoid[bone] == VRRIG_NONE);
    return bone;
}

vrrigi_spot vrrigi_spot_make(const vrrigi_part_source *source, v3 position, v3 normal, const vrrigi_mix *mix)
{
    vrrigi_mix bones = {0};
    for (uint32_t i = 0; i < mix->count; i++)
        vrrigi_mix_add(&bones, source->joint_bones[mix->items[i].joint], mix->items[i].weight);
    bones.count = u32_min(bones.count, VRRIGI_SPOT_BONES);
    vrrigi_mix_normalise(&bones);
    vrrigi_spot spot = {position, normal, .weights = {1}};
    for (uint32_t i = 0; i < bones.count; i++) {
        spot.bones[i] = (uint8_t)bones.items[i].joint;
        spot.weights[i] = bones.items[i].weight;
    }
    return spot;
}

static void assign_joints(vrrigi_part_source *source, const vrrigi_surface *surface)
{
    const vrrig_skeleton *skeleton = source->skeleton;
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        const int32_t parent = skeleton->parents[joint];
        source->joints[joint] = surface_from_model(surface, skeleton->positions[joint]);
        source->joint_bones[joint] = parent == VRRIG_NONE ? VRRIG_BONE_HIPS : source->joint_bones[parent];
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
            if (skeleton->humanoid[bone] == (int32_t)joint)
                source->joint_bones[joint] =
                    (uint8_t)(vrrigi_bone_parent(bone) == VRRIG_BONE_HEAD ? VRRIG_BONE_HEAD : bone);
    }
}

static vrrig_result take_spots(vrrigi_job *job, vrrigi_part_source *source, const vrrigi_surface *surface)
{
    vrrigi_tree tree;
    vrrigi_mix *field;
    vrrigi_sample *samples;
    source->spot_count = VRRIGI_SPOTS;
    VRRIGI_SCRATCH(job, samples, VRRIGI_SPOTS);
    VRRIGI_TRY(vrrigi_tree_create(job, surface, NULL, &tree));
    VRRIGI_TRY(vrrigi_samples_take(job, surface, &tree, samples, &source->spot_count));
    if (source->spot_count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the mesh has no surface to see");
    VRRIGI_TRY(vrrigi_field_load(job, surface, source->weights, &field));
    for (uint32_t i = 0; i < source->spot_count; i++) {
        const vrrigi_mix mix = vrrigi_mix_at(field, surface, &samples[i].hit);
        source->spots[i] = vrrigi_spot_make(source, samples[i].position, samples[i].normal, &mix);
    }
    return VRRIG_OK;
}

static vrrig_result cut(vrrigi_job *job, vrrig_parts *parts, vrrigi_part_source *source, const vrrigi_tags *tags)
{
    VRRIGI_TRY(vrrigi_weights_check(source->weights, source->mesh, source->skeleton, job->error));
    VRRIGI_TRY(vrrig_skeleton_check_humanoid(source->skeleton, job->error));
    VRRIGI_TRY(vrrigi_hold(job, parts, source->mesh));
    VRRIGI_TRY(vrrigi_hold(job, parts, source->skeleton));
    VRRIGI_TRY(vrrigi_hold(job, parts, source->weights));
    VRRIGI_OWNED(job, parts, source->joints, source->skeleton->joint_count);
    VRRIGI_OWNED(job, parts, source->joint_bones, source->skeleton->joint_count);
    VRRIGI_OWNED(job, parts, source->spots, VRRIGI_SPOTS);

    const uint64_t mark = vrrigi_scratch_mark(job);
    vrrigi_surface surface;
    VRRIGI_TRY(vrrigi_surface_create(job, source->mesh, &surface));
    assign_joints(source, &surface);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t joint = source->skeleton->humanoid[bone];
        if (joint != VRRIG_NONE && !(v3_length(source->joints[joint]) < 2))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "joint \"%s\" is nowhere near the mesh",
                               source->skeleton->names[joint]);
    }
    VRRIGI_TRY(take_spots(job, source, &surface));
    if (tags)
        source->tags = *tags;
    else
        VRRIGI_TRY(vrrigi_tags_find(job, source->mesh, &surface, source->skeleton, &source->tags));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

vrrig_result vrrigi_database_add(vrrigi_job *job, vrrig_parts *parts, const vrrig_part_source *given,
                                 const vrrigi_tags *tags)
{
    if (!given->name || !*given->name)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "source %u has no name", parts->source_count);
    for (uint32_t i = 0; i < parts->source_count; i++)
        if (strcmp(parts->sources[i].name, given->name) == 0)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "two sources are named \"%s\"", given->name);
    vrrigi_part_source *source = &parts->sources[parts->source_count++];
    *source = (vrrigi_part_source){.mesh = given->mesh, .skeleton = given->skeleton, .weights = given->weights};
    VRRIGI_SET(source->name, vrrigi_string_copy(job, &parts->handle.arena, given->name));
    const vrrig_result result = cut(job, parts, source, tags);
    if (result != VRRIG_OK)
        vrrigi_error_prefix(job->error, "%s", given->name);
    return result;
}

vrrig_result vrrigi_database_allocate(vrrigi_job *job, uint32_t capacity, vrrig_parts **out)
{
    if (capacity > VRRIG_MAX_PART_SOURCES)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "there are %u sources, and the limit is %d", capacity,
                           VRRIG_MAX_PART_SOURCES);
    VRRIGI_NEW_HANDLE(job, *out);
    VRRIGI_OWNED(job, *out, (*out)->sources, capacity);
    return VRRIG_OK;
}

static vrrig_result add_mannequin(vrrigi_job *job, vrrig_parts *parts, uint32_t index)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.build = family[index].build;
    body.feminine = family[index].feminine;
    body.leg_length = family[index].leg_length;
    body.head_size = family[index].head_size;
    body.arm_angle = RADIANS(25);
    body.leg_angle = RADIANS(4);

    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    VRRIGI_TRY(vrrig_mannequin_create(job->context, &body, &mesh, &skeleton, &weights, job->error));
    const vrrig_result result =
        vrrigi_database_add(job, parts, &(vrrig_part_source){family[index].name, mesh, skeleton, weights}, NULL);
    vrrig_mesh_destroy(mesh);
    vrrig_skeleton_destroy(skeleton);
    vrrig_weights_destroy(weights);
    return result;
}

static vrrig_result create(vrrigi_job *job, const vrrig_parts_desc *given, vrrig_parts **out)
{
    vrrig_parts_desc desc = default_desc;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    if (desc.source_count > 0)
        VRRIGI_REQUIRE(job->error, desc.sources);
    vrrigi_job_listen(job, desc.progress, desc.progress_user);
    for (uint32_t i = 0; i < desc.source_count; i++)
        VRRIGI_KEEP(job, desc.sources[i].mesh, desc.sources[i].skeleton, desc.sources[i].weights);

    vrrig_parts *parts;
    const uint32_t count = desc.source_count ? desc.source_count : VRRIGI_COUNT_OF(family);
    VRRIGI_TRY(vrrigi_database_allocate(job, count, &parts));
    for (uint32_t i = 0; i < count; i++)
        VRRIGI_STAGE(job, (float)i / (float)count, (float)(i + 1) / (float)count,
                     desc.source_count ? vrrigi_database_add(job, parts, &desc.sources[i], NULL)
                                       : add_mannequin(job, parts, i));
    VRRIGI_TRY(vrrigi_progress(job, "cutting", 1));
    *out = parts;
    return VRRIG_OK;
}

void vrrig_parts_desc_init(vrrig_parts_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

vrrig_result vrrig_parts_create(vrrig_context *context, const vrrig_parts_desc *desc, vrrig_parts **out,
                                vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, desc, out));
}

void vrrig_parts_destroy(vrrig_parts *parts)
{
    vrrigi_release(parts);
}

uint32_t vrrig_parts_source_count(const vrrig_parts *parts)
{
    return parts ? parts->source_count : 0;
}

const char *vrrig_parts_source_name(const vrrig_parts *parts, uint32_t source)
{
    return source < vrrig_parts_source_count(parts) ? parts->sources[source].name : NULL;
}
