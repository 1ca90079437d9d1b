// Giving a model's hair and clothes joints that swing.
#include "weights/secondary/secondary.h"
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
