// The stored database: for each source its name, mesh, skeleton, weights and tags.
#include "autorig/parts/parts.h"

#include "skin/stored_rig.h"

static const vrrigi_stored_kind stored_kind = {"VRPT", 1, "part database"};

static void put_parts(vrrigi_writer *writer, const void *thing)
{
    const vrrig_parts *parts = thing;
    vrrigi_put_u32(writer, parts->source_count);
    for (const vrrigi_part_source *source = parts->sources; source < parts->sources + parts->source_count; source++) {
        vrrigi_put_text(writer, source->name);
        vrrigi_put_mesh(writer, source->mesh);
        vrrigi_put_skeleton(writer, source->skeleton);
        vrrigi_put_weights(writer, source->weights);
        vrrigi_put_array(writer, source->tags.at, (size_t)3 * VRRIG_BONE_COUNT, 4);
        vrrigi_put_array(writer, source->tags.has, VRRIG_BONE_COUNT, 1);
        vrrigi_put_array(writer, &source->tags.up, 3, 4);
        vrrigi_put_array(writer, &source->tags.forward, 3, 4);
        vrrigi_put_array(writer, &source->tags.height, 1, 4);
    }
}

vrrig_result vrrig_parts_encode(const vrrig_parts *parts, void *buffer, uint64_t capacity, uint64_t *out_size,
                                vrrig_error *error)
{
    VRRIGI_REQUIRE(error, parts);
    return vrrigi_stored_encode(&stored_kind, put_parts, parts, buffer, capacity, out_size, error);
}

static vrrig_result get_tags(vrrigi_reader *reader, vrrigi_tags *tags)
{
    vrrigi_get_floats(reader, tags->at, (size_t)3 * VRRIG_BONE_COUNT);
    vrrigi_get_array(reader, tags->has, VRRIG_BONE_COUNT, 1);
    vrrigi_get_floats(reader, &tags->up, 3);
    vrrigi_get_floats(reader, &tags->forward, 3);
    vrrigi_get_floats(reader, &tags->height, 1);
    bool sound =
        tags->height >= 0.1f && tags->height < 2 && fabsf(v3_length(v3_cross(tags->up, tags->forward)) - 1) < 0.1f;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        sound &= v3_length(tags->at[bone]) < 4 && (tags->has[bone] || !vrrigi_bone_is_limb(bone));
    return vrrigi_stored_check(reader, sound);
}

static vrrig_result get_source(vrrigi_job *job, vrrigi_reader *reader, vrrig_parts *parts)
{
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrigi_tags tags;
    const char *name = vrrigi_get_text(reader);
    VRRIGI_TRY(vrrigi_get_mesh(job, reader, &mesh));
    VRRIGI_TRY(vrrigi_get_skeleton(job, reader, &skeleton));
    VRRIGI_TRY(vrrigi_get_weights(job, reader, mesh->vertex_count, skeleton->joint_count, &weights));
    VRRIGI_TRY(get_tags(reader, &tags));
    const vrrig_part_source source = {name, mesh, skeleton, weights};
    return vrrigi_stored_blame(reader, vrrigi_database_add(job, parts, &source, &tags));
}

vrrig_result vrrigi_database_decode(vrrigi_job *job, const void *data, uint64_t size, vrrig_parts **out)
{
    vrrigi_reader reader;
    vrrig_parts *parts;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_stored_open(&stored_kind, data, size, &reader, job->error));
    const uint32_t count = vrrigi_get_count(&reader, sizeof(v3) * VRRIG_BONE_COUNT);
    VRRIGI_TRY(vrrigi_stored_check(&reader, count > 0));
    VRRIGI_TRY(vrrigi_database_allocate(job, count, &parts));
    for (uint32_t i = 0; i < count; i++)
        VRRIGI_TRY(get_source(job, &reader, parts));
    VRRIGI_TRY(vrrigi_stored_close(&reader));
    *out = parts;
    return VRRIG_OK;
}

vrrig_result vrrig_parts_decode(vrrig_context *context, const void *data, uint64_t size, vrrig_parts **out,
                                vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, vrrigi_database_decode(&job, data, size, out));
}
