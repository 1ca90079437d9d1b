#include "support.h"

#include "autorig/finders/learned/learned.h"
#include "geometry/voxels.h"

static vrrig_result relief(vrrigi_job *job, const vrrig_mesh_desc *mesh, const vrrigi_camera *camera, uint32_t side,
                           float *out)
{
    const vrrigi_triangles triangles = {(const v3 *)mesh->positions, mesh->indices, mesh->vertex_count,
                                        mesh->triangle_count};
    vrrigi_image image;
    VRRIGI_TRY(vrrigi_relief_draw(job, triangles, camera, side, &image));
    memcpy(out, image.values, vrrigi_image_size(image) * sizeof *out);
    return VRRIG_OK;
}

vrrig_result trainer_relief(const vrrig_mesh_desc *mesh, const vrrigi_camera *camera, uint32_t side, float *out)
{
    vrrig_error error;
    vrrigi_job job = support_begin(&error);
    return support_end(&job, VRRIGI_RUN(&job, relief(&job, mesh, camera, side, out)));
}

static vrrig_result solid(vrrigi_job *job, const vrrig_mesh_desc *mesh, uint32_t resolution, uint8_t *out,
                          float grid[7])
{
    vrrigi_surface surface;
    vrrigi_voxels voxels;
    VRRIGI_TRY(support_surface(job, mesh, &surface));
    VRRIGI_TRY(vrrigi_voxels_create(job, &surface, resolution, &voxels));
    for (uint32_t z = 0; z < voxels.dims[2]; z++)
        for (uint32_t y = 0; y < voxels.dims[1]; y++)
            for (uint32_t x = 0; x < voxels.dims[0]; x++)
                *out++ = voxel_is_solid(&voxels, x, y, z);
    for (int axis = 0; axis < 3; axis++)
        grid[axis] = (float)voxels.dims[axis];
    v3_store(grid + 3, surface_to_model(&surface, voxels.origin));
    grid[6] = voxels.cell * surface.size;
    return VRRIG_OK;
}

vrrig_result trainer_solid(const vrrig_mesh_desc *mesh, uint32_t resolution, uint8_t *out, float grid[7])
{
    vrrig_error error;
    vrrigi_job job = support_begin(&error);
    return support_end(&job, VRRIGI_RUN(&job, solid(&job, mesh, resolution, out, grid)));
}

static vrrig_result find(vrrigi_job *job, const vrrig_mesh_desc *mesh, const void *file, uint32_t file_size,
                         const float *places, float *out_evidence, float *out_joints)
{
    vrrig_network *network;
    VRRIGI_TRY(vrrig_network_decode(job->context, file, file_size, &network, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, network));
    vrrig_hint hints[VRRIG_BONE_COUNT];
    vrrig_rig_desc desc = {
        .flags = VRRIG_RIG_FORCE | VRRIG_RIG_NO_EYES | VRRIG_RIG_NO_FINGERS, .network = network, .hints = hints};
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++, places += 3)
        if (!isnan(*places))
            hints[desc.hint_count++] = (vrrig_hint){vrrig_bone_name(bone), {places[0], places[1], places[2]}, 0};

    vrrigi_surface surface;
    vrrigi_shape *shape;
    vrrigi_layout *layout;
    VRRIGI_TRY(support_surface(job, mesh, &surface));
    VRRIGI_TRY(vrrigi_shape_create(job, &surface, &shape));
    VRRIGI_TRY(vrrigi_learned_examine(job, shape, &desc, out_evidence, &layout));
    for (uint32_t j = 0; j < layout->count; j++) {
        const int32_t bone = vrrig_bone_find(layout->joints[j].name);
        if (bone != VRRIG_NONE)
            v3_store(out_joints + 3 * (size_t)bone, surface_to_model(&surface, layout->joints[j].position));
    }
    return VRRIG_OK;
}

vrrig_result trainer_find(const vrrig_mesh_desc *mesh, const void *file, uint32_t file_size, const float *hints,
                          float *out_evidence, float *out_joints)
{
    vrrig_error error;
    vrrigi_job job = support_begin(&error);
    return support_end(&job, VRRIGI_RUN(&job, find(&job, mesh, file, file_size, hints, out_evidence, out_joints)));
}
