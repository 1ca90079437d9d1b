// Giving a model's hair and clothes joints that swing.
#include "weights/secondary/secondary.h"
#include "io/gltf/carry.h"
#include "io/gltf/prune.h"
#include "io/gltf/vrm_springs.h"
#include "io/model/model.h"

vrrig_result vrrigi_document_add_secondary(vrrigi_job *job, bool insists, vrrigi_document **document)
{
    const vrrig_mesh *mesh = (*document)->mesh;
    const vrrig_skeleton *skeleton = (*document)->armature.skeleton;
    const vrrig_weights *weights = (*document)->weights;
    if (!insists && (!weights || vrrig_skeleton_check_humanoid(skeleton, NULL) != VRRIG_OK))
        return VRRIG_OK;
    if (!weights)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "secondary joints need a mesh, and the model has none");

    vrrigi_outfit outfit;
    vrrigi_secondary added;
    VRRIGI_TRY(vrrigi_outfit_create(job, mesh, skeleton, NULL, NULL, &outfit));
    if (!outfit.is_humanoid)
        return insists ? vrrigi_outfit_require_humanoid(&outfit, job->error) : VRRIG_OK;
    VRRIGI_TRY(vrrigi_secondary_add(job, &outfit, mesh, weights, &added));
    if (added.springs->desc.spring_count == 0)
        return VRRIG_OK;

    int32_t *sources;
    VRRIGI_SCRATCH(job, sources, added.skeleton->joint_count);
    for (uint32_t j = 0; j < added.skeleton->joint_count; j++)
        sources[j] = j < skeleton->joint_count ? (int32_t)j : VRRIG_NONE;
    VRRIGI_TRY(vrrigi_document_set_rig(job, *document, added.skeleton, added.weights, sources, document));
    return vrrigi_document_add_springs(job, *document, added.springs, false, document);
}

vrrig_result vrrigi_document_drop_idle_springs(vrrigi_job *job, const vrrig_skeleton *skeleton, bool keeps,
                                               vrrigi_document **document)
{
    const vrrigi_rigged_nodes old = (*document)->armature;
    if (!old.skeleton)
        return VRRIG_OK;
    vrrigi_gltf gltf = vrrigi_document_view(job, *document);
    bool *swings, had_springs = false;
    VRRIGI_SCRATCH(job, swings, vrrigi_gltf_count(&gltf, "nodes"));
    vrrigi_gltf_mark_swinging_nodes(&gltf, swings);
    for (uint32_t j = 0; j < old.skeleton->joint_count; j++) {
        const int32_t parent = old.skeleton->parents[j];
        swings[old.nodes[j]] |= parent != VRRIG_NONE && swings[old.nodes[parent]];
        had_springs |= swings[old.nodes[j]];
    }
    if (!had_springs)
        return VRRIG_OK;

    int32_t *sources;
    VRRIGI_TRY(vrrigi_carry_match(job, old.skeleton, skeleton, NULL, &sources));
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        if (sources[j] != VRRIG_NONE && swings[old.nodes[sources[j]]])
            return VRRIG_OK;
    vrrigi_warn(job, "its own springs swung joints that the new rig lacks, and %s",
                keeps ? "now move nothing" : "were dropped with their colliders");
    return keeps ? VRRIG_OK : vrrigi_document_add_springs(job, *document, &(vrrig_springs){0}, true, document);
}
