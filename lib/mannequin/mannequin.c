#include "mannequin/cage.h"
#include "skin/weights.h"

static vrrig_result make_surface(vrrigi_job *job, const vrrigi_physique *physique, vrrigi_cage *surface)
{
    vrrigi_cage control;
    VRRIGI_TRY(vrrigi_cage_model(job, physique, &control));
    if (physique->shape.dressed)
        VRRIGI_TRY(vrrigi_cage_dress(job, physique, &control));
    *surface = control;
    for (uint32_t level = 0; level < u32_max(physique->shape.detail, 1); level++)
        VRRIGI_TRY(vrrigi_cage_subdivide(job, surface));
    // The cage itself is too fat: the least detail is its faces on the vertices that one step has drawn in.
    if (physique->shape.detail == 0) {
        control.vertices = surface->vertices;
        *surface = control;
    }
    vrrigi_cage_sculpt(surface, physique);
    return VRRIG_OK;
}

static vrrig_result make_uvs(vrrigi_job *job, const vrrigi_cage *surface, const float **out)
{
    float *uvs;
    VRRIGI_SCRATCH(job, uvs, (size_t)2 * surface->vertex_count);
    for (size_t i = 0; i < surface->vertex_count; i++) {
        uvs[2 * i] = ((float)vrrigi_cage_material(&surface->vertices[i]) + 0.5f) / VRRIG_MANNEQUIN_MATERIAL_COUNT;
        uvs[2 * i + 1] = 0.5f;
    }
    *out = uvs;
    return VRRIG_OK;
}

static vrrig_result make_mesh(vrrigi_job *job, const vrrigi_cage *surface, bool is_dressed, vrrig_mesh **out)
{
    const uint32_t triangle_count = surface->first[surface->face_count] - 2 * surface->face_count;
    uint32_t *indices;
    v3 *normals;
    VRRIGI_SCRATCH(job, indices, (size_t)3 * triangle_count);
    VRRIGI_SCRATCH(job, normals, surface->vertex_count);

    uint32_t *triangle = indices;
    for (uint32_t face = 0; face < surface->face_count; face++) {
        const uint32_t *corners = surface->corners + surface->first[face];
        const uint32_t count = surface->first[face + 1] - surface->first[face];
        const v3 apex = surface->vertices[corners[0]].position;
        v3 area = V3_ZERO;
        for (uint32_t c = 1; c + 1 < count; c++) {
            *triangle++ = corners[0];
            *triangle++ = corners[c];
            *triangle++ = corners[c + 1];
            area = v3_add(area, v3_cross(v3_sub(surface->vertices[corners[c]].position, apex),
                                         v3_sub(surface->vertices[corners[c + 1]].position, apex)));
        }
        for (uint32_t c = 0; c < count; c++)
            normals[corners[c]] = v3_add(normals[corners[c]], v3_unit(area));
    }
    for (uint32_t i = 0; i < surface->vertex_count; i++)
        normals[i] = v3_unit_or(normals[i], V3_Y);

    vrrig_mesh_desc desc;
    vrrig_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = surface->vertex_count;
    desc.triangle_count = triangle_count;
    desc.indices = indices;
    desc.positions = surface->vertices[0].position.raw;
    desc.position_stride = sizeof(vrrigi_cage_vertex);
    desc.normals = normals[0].raw;
    if (is_dressed)
        VRRIGI_TRY(make_uvs(job, surface, &desc.uvs));
    return vrrigi_mesh_create(job, &desc, out);
}

static vrrig_result make_weights(vrrigi_job *job, const vrrigi_cage *surface, uint32_t joint_count, vrrig_weights **out)
{
    VRRIGI_TRY(vrrigi_weights_allocate(job, surface->vertex_count, joint_count, 4, out));
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        const vrrigi_cage_vertex *vertex = &surface->vertices[i];
        const float left = f_smoothstep(vertex->reference.x, -2, 2);
        vrrigi_influence influences[VRRIG_BONE_COUNT];
        uint32_t count = 0;
        for (vrrig_bone bone = 0; bone < VRRIGI_HALF_BONES; bone++) {
            const float weight = vertex->weights[bone], own = bone < VRRIG_BONE_LEFT_EYE ? 1 : left;
            if (weight * own > 1e-3f)
                influences[count++] = (vrrigi_influence){bone, weight * own};
            if (weight * (1 - own) > 1e-3f)
                influences[count++] = (vrrigi_influence){vrrigi_bone_on(VRRIGI_RIGHT, bone), weight * (1 - own)};
        }
        vrrigi_weights_set(*out, i, influences, count);
    }
    return VRRIG_OK;
}

static vrrig_result make_mannequin(vrrigi_job *job, const vrrig_mannequin_desc *desc, vrrig_mesh **out_mesh,
                                   vrrig_skeleton **out_skeleton, vrrig_weights **out_weights)
{
    vrrigi_physique physique;
    vrrigi_cage surface = {0};
    vrrig_mesh *mesh = NULL;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights = NULL;
    VRRIGI_TRY(vrrigi_physique_init(&physique, desc, job->error));
    VRRIGI_TRY(vrrigi_physique_skeleton(job, &physique, &skeleton));
    if (out_mesh || out_weights)
        VRRIGI_TRY(make_surface(job, &physique, &surface));
    if (out_mesh)
        VRRIGI_TRY(make_mesh(job, &surface, physique.shape.dressed, &mesh));
    if (out_weights)
        VRRIGI_TRY(make_weights(job, &surface, skeleton->joint_count, &weights));

    if (out_mesh)
        *out_mesh = vrrigi_retain(mesh);
    if (out_skeleton)
        *out_skeleton = vrrigi_retain(skeleton);
    if (out_weights)
        *out_weights = vrrigi_retain(weights);
    return VRRIG_OK;
}

vrrig_result vrrig_mannequin_create(vrrig_context *context, const vrrig_mannequin_desc *desc, vrrig_mesh **out_mesh,
                                    vrrig_skeleton **out_skeleton, vrrig_weights **out_weights, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, make_mannequin(&job, desc, out_mesh, out_skeleton, out_weights));
}
