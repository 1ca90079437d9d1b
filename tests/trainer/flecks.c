#include "support.h"

#include "weights/wardrobe/features.h"

static vrrig_result make_skeleton(vrrigi_job *job, const float *joints, uint32_t count, vrrig_skeleton **out)
{
    int32_t *parents, humanoid[VRRIG_BONE_COUNT];
    vrrig_transform *rest;
    uint8_t *deforms;
    VRRIGI_SCRATCH(job, parents, count);
    VRRIGI_SCRATCH(job, rest, count);
    VRRIGI_SCRATCH(job, deforms, count);
    memset(humanoid, VRRIG_NONE, sizeof humanoid);
    for (size_t j = 0; j < count; j++) {
        const float *row = joints + 5 * j;
        parents[j] = (int32_t)row[0];
        rest[j] = transform_make(v3_sub(v3_load(row + 2), j ? v3_load(joints + 5 * (size_t)row[0] + 2) : V3_ZERO),
                                 QUAT_IDENTITY);
        deforms[j] = row[1] >= 0;
        if (deforms[j])
            humanoid[(int)row[1]] = (int32_t)j;
    }
    const vrrig_skeleton_desc desc = {sizeof desc, count, parents, rest, NULL, deforms, humanoid};
    return vrrigi_skeleton_create(job, &desc, out);
}

static vrrig_result describe_flecks(vrrigi_job *job, const vrrig_mesh_desc *mesh, const float *joints,
                                    uint32_t joint_count, uint32_t *out_of_vertex, float *out)
{
    vrrig_skeleton *skeleton;
    vrrigi_surface surface;
    vrrigi_scene scene;
    vrrigi_dress_form form;
    vrrigi_heat heat;
    vrrigi_flecks flecks;
    float *features;
    VRRIGI_TRY(make_skeleton(job, joints, joint_count, &skeleton));
    VRRIGI_TRY(support_surface(job, mesh, &surface));
    VRRIGI_TRY(vrrigi_scene_create(job, &surface, skeleton, &scene));
    memset(out_of_vertex, 0xff, mesh->vertex_count * sizeof *out_of_vertex);
    if (!vrrigi_form_find(&scene.bones, &form))
        return VRRIG_OK;
    VRRIGI_TRY(vrrigi_heat_begin(job, &scene, &heat));
    VRRIGI_TRY(vrrigi_flecks_create(job, &surface, &form, &flecks));
    VRRIGI_TRY(vrrigi_flecks_describe(job, &heat, &form, &flecks, &features));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        out_of_vertex[v] = flecks.of_vertex[surface.welded[v]];
    for (size_t i = 0; i < flecks.count; i++, out += VRRIGI_FLECK_FEATURES) {
        *out++ = flecks.items[i].area;
        *out++ = flecks.items[i].position.x < 0;
        for (int kind = 0; kind < VRRIGI_POOL_COUNT; kind++)
            *out++ = (float)flecks.items[i].pools[kind];
        memcpy(out, features + i * VRRIGI_FLECK_FEATURES, VRRIGI_FLECK_FEATURES * sizeof *out);
    }
    return VRRIG_OK;
}

vrrig_result trainer_flecks(const vrrig_mesh_desc *mesh, const float *joints, uint32_t joint_count,
                            uint32_t *out_of_vertex, float *out_flecks)
{
    vrrig_error error;
    vrrigi_job job = support_begin(&error);
    return support_end(&job,
                       VRRIGI_RUN(&job, describe_flecks(&job, mesh, joints, joint_count, out_of_vertex, out_flecks)));
}
