#include "io/gltf/document.h"

#include "io/gltf/animation.h"
#include "io/gltf/json_weight.h"
#include "io/gltf/prune.h"

vrrigi_gltf vrrigi_document_view(vrrigi_job *job, const vrrigi_document *document)
{
    return (vrrigi_gltf){.job = job,
                         .root = document->root,
                         .binary = {job, document->binary, document->binary_size, VRRIG_OK},
                         .provenance = document->provenance};
}

vrrig_result vrrigi_document_edit(vrrigi_job *job, const vrrigi_document *document, vrrigi_gltf *gltf,
                                  vrrigi_gltf_scene *scene)
{
    const vrrigi_gltf view = vrrigi_document_view(job, document);
    VRRIGI_TRY(vrrigi_gltf_begin_copy(&view, gltf));
    vrrigi_bytes_put(&gltf->binary, document->binary, document->binary_size);
    return vrrigi_gltf_scene_read(gltf, document->armature, scene);
}

static vrrig_result freeze(vrrigi_gltf *gltf, const vrrig_mesh *mesh, const vrrig_weights *weights,
                           vrrigi_rigged_nodes armature, vrrigi_document **out)
{
    vrrigi_job *job = gltf->job;
    vrrigi_document *document;
    VRRIGI_TRY(vrrigi_gltf_repack(gltf));
    VRRIGI_NEW_HANDLE(job, document);
    document->root = json_incref(gltf->root);
    VRRIGI_TRY(vrrigi_defer(job, &document->handle.arena, vrrigi_json_release, document->root));
    vrrigi_charge *json_memory;
    vrrigi_charge_clear(gltf->json_memory);
    VRRIGI_TRY(vrrigi_charge_create(job, &document->handle.arena, vrrigi_json_weight(gltf->root), &json_memory));
    document->provenance = gltf->provenance;
    document->provenance.allowance.spent = 0;
    VRRIGI_OWNED(job, document, document->binary, gltf->binary.size);
    memcpy(document->binary, gltf->binary.data, gltf->binary.size);
    document->binary_size = gltf->binary.size;
    vrrigi_scratch_free(job, gltf->binary.data);
    gltf->binary = (vrrigi_bytes){.job = job};

    const uint32_t joint_count = vrrig_skeleton_joint_count(armature.skeleton);
    int32_t *nodes;
    VRRIGI_OWNED(job, document, nodes, joint_count);
    for (uint32_t j = 0; j < joint_count; j++)
        nodes[j] = armature.nodes[j];
    document->mesh = mesh;
    document->weights = weights;
    document->armature = (vrrigi_rigged_nodes){armature.skeleton, nodes};
    VRRIGI_TRY(vrrigi_hold(job, document, mesh));
    VRRIGI_TRY(vrrigi_hold(job, document, weights));
    VRRIGI_TRY(vrrigi_hold(job, document, armature.skeleton));
    *out = document;
    return VRRIG_OK;
}

vrrig_result vrrigi_document_create(vrrigi_gltf *gltf, vrrigi_rigged_nodes known, vrrigi_document **out)
{
    vrrigi_gltf_scene scene;
    vrrigi_part_list parts;
    vrrig_mesh *mesh = NULL;
    vrrig_weights *weights = NULL;
    VRRIGI_TRY(vrrigi_gltf_scene_read(gltf, known, &scene));
    VRRIGI_TRY(vrrigi_gltf_scene_find_parts(&scene, &parts));
    if (parts.count > 0 && parts.triangle_count == 0 && !scene.armature.skeleton)
        return VRRIGI_FAIL(gltf->job->error, VRRIG_ERROR_UNSUITABLE,
                           "it holds only points or lines: there are no triangles to rig");
    if (parts.triangle_count > 0)
        VRRIGI_TRY(vrrigi_gltf_scene_read_mesh(&scene, &parts, &mesh));
    if (mesh && scene.armature.skeleton)
        VRRIGI_TRY(vrrigi_gltf_scene_read_weights(&scene, &parts, &weights));
    return freeze(gltf, mesh, weights, scene.armature, out);
}

vrrig_result vrrigi_document_commit(vrrigi_gltf *gltf, vrrigi_rigged_nodes known, vrrigi_document **out)
{
    VRRIGI_TRY(vrrigi_gltf_prune_data(gltf));
    gltf->provenance.allowance.spent = 0;
    return vrrigi_document_create(gltf, known, out);
}

vrrig_result vrrigi_document_add_clip(vrrigi_job *job, const vrrigi_document *old, const vrrig_clip *clip,
                                      const char *name, vrrigi_document **out)
{
    vrrigi_gltf gltf;
    vrrigi_gltf_scene scene;
    VRRIGI_TRY(vrrigi_document_edit(job, old, &gltf, &scene));
    gltf.provenance.allowance.real_size += vrrigi_clip_real_size(clip);
    json_t *animation = vrrigi_gltf_item(&gltf, "animations", vrrigi_gltf_add(&gltf, "animations", json_object()));
    if (name && *name)
        vrrigi_gltf_set(&gltf, animation, "name", vrrigi_gltf_name(&gltf, name));
    VRRIGI_TRY(vrrigi_animation_write(&gltf, animation, old->armature, clip, NULL));
    return freeze(&gltf, old->mesh, old->weights, old->armature, out);
}

vrrig_result vrrigi_document_rekey(vrrigi_job *job, const vrrigi_document *old, uint32_t animation,
                                   const vrrig_clip *clip, const bool *joints, vrrigi_document **out)
{
    vrrigi_gltf gltf;
    vrrigi_gltf_scene scene;
    bool *nodes;
    VRRIGI_TRY(vrrigi_document_edit(job, old, &gltf, &scene));
    VRRIGI_SCRATCH(job, nodes, scene.node_count);
    for (uint32_t j = 0; j < clip->joint_count; j++)
        nodes[old->armature.nodes[j]] = joints[j];
    json_t *json = vrrigi_gltf_item(&gltf, "animations", (int32_t)animation);
    vrrigi_animation_release(&gltf, json, scene.node_count, nodes);
    gltf.provenance.allowance.real_size += vrrigi_clip_real_size(clip);
    VRRIGI_TRY(vrrigi_animation_write(&gltf, json, old->armature, clip, joints));
    return vrrigi_document_commit(&gltf, old->armature, out);
}
