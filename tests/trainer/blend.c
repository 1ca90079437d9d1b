#include "support.h"

#include "weights/learned/learned.h"

static float *put_influences(float *out, const vrrigi_influence *influences, uint32_t count, uint32_t places)
{
    for (uint32_t i = 0; i < places; i++) {
        *out++ = i < count ? (float)influences[i].joint : 0;
        *out++ = i < count ? influences[i].weight : 0;
    }
    return out;
}

// A joint that the rigger gave no weight is not held against the network.
static vrrig_result keep_weighted_joints(vrrigi_job *job, const vrrig_model *model, vrrig_skeleton **out)
{
    const vrrig_weights *weights = vrrig_model_weights(model);
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(vrrig_model_skeleton(model));
    uint8_t *deforms;
    VRRIGI_SCRATCH(job, deforms, desc.joint_count);
    for (size_t i = 0; i < (size_t)weights->vertex_count * weights->influences; i++)
        deforms[weights->joints[i]] |= weights->weights[i] > 1e-3f;
    desc.deforms = deforms;
    return vrrigi_skeleton_create(job, &desc, out);
}

static vrrig_result put_samples(vrrigi_job *job, const vrrigi_anatomy *anatomy, const vrrig_weights *weights,
                                uint32_t count, float *out)
{
    const vrrigi_surface *surface = anatomy->heat->scene->surface;
    uint32_t *originals, written = 0;
    double total = 0, passed = 0;
    VRRIGI_SCRATCH(job, originals, surface->vertex_count);
    for (uint32_t v = 0; v < surface->mesh_vertex_count; v++)
        originals[surface->welded[v]] = v;
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        total += heat_is_anchored(anatomy->heat, v) ? surface->areas[v] : 0;
    if (!(total > 0))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "no piece of the mesh houses a bone");

    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        passed += heat_is_anchored(anatomy->heat, v) ? surface->areas[v] : 0;
        for (; written + 0.5 < count * passed / total; written++) {
            const vrrigi_mix truth = vrrigi_mix_load(weights, originals[v]);
            vrrigi_candidates candidates = {0};
            vrrigi_candidates_describe(anatomy, v, &candidates);
            v3_store(out, surface->positions[v]);
            out = put_influences(out + 3, truth.items, truth.count, VRRIG_MAX_INFLUENCES);
            out = put_influences(out, candidates.heats, candidates.count, VRRIGI_CANDIDATES);
            memcpy(out, candidates.features, sizeof candidates.features);
            out += sizeof candidates.features / sizeof *out;
        }
    }
    return VRRIG_OK;
}

static vrrig_result describe_character(vrrigi_job *job, const char *path, const void *file, uint32_t file_size,
                                       uint32_t count, float *out_joints, float *out_samples)
{
    vrrig_network *network;
    vrrig_model *model;
    VRRIGI_TRY(vrrig_network_decode(job->context, file, file_size, &network, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, network));
    VRRIGI_TRY(vrrig_model_load(job->context, path, NULL, &model, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, model));
    if (!vrrig_model_weights(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "%s has no weights", path);

    vrrig_skeleton *skeleton;
    vrrigi_surface surface;
    vrrigi_scene scene;
    vrrigi_heat heat;
    vrrigi_anatomy anatomy;
    vrrigi_wardrobe wardrobe;
    vrrigi_blend_layers layers;
    VRRIGI_TRY(keep_weighted_joints(job, model, &skeleton));
    VRRIGI_TRY(vrrigi_surface_create(job, vrrig_model_mesh(model), &surface));
    VRRIGI_TRY(vrrigi_scene_create(job, &surface, skeleton, &scene));
    VRRIGI_TRY(vrrigi_blend_layers_open(job, network, &layers));
    VRRIGI_TRY(vrrigi_learned_heat(job, &scene, &layers, 1, &heat, &wardrobe));
    VRRIGI_TRY(vrrigi_anatomy_create(job, &heat, &anatomy));
    for (uint32_t j = 0; j < skeleton->joint_count; j++, out_joints += 5) {
        out_joints[0] = (float)skeleton->parents[j];
        out_joints[1] = skeleton->deforms[j];
        v3_store(out_joints + 2, scene.bones.shapes[j].position);
    }
    return put_samples(job, &anatomy, vrrig_model_weights(model), count, out_samples);
}

vrrig_result trainer_blends(const char *path, const void *file, uint32_t file_size, uint32_t count, float *out_joints,
                            float *out_samples)
{
    vrrig_error error;
    vrrigi_job job = support_begin(&error);
    return support_end(
        &job, VRRIGI_RUN(&job, describe_character(&job, path, file, file_size, count, out_joints, out_samples)));
}
