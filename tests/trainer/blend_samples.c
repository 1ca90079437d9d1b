// Writes what the auto method's network sees on a rigged character, beside the character's own weights, for
// lib/nn/trainer/blend. Everything is a 32-bit float, in the working surface's units:
//
//     joint count, sample count, candidates, features, influences
//     each joint:  parent, deforms, position
//     each sample: position, true (joint, weight) pairs, candidate (joint, heat) pairs, each candidate's features
#include <vrrig/vrrig.h>

#include "weights/learned/features.h"
#include "weights/learned/learned.h"

#include <stdio.h>

#define SAMPLES 1500

static void put(float value)
{
    fwrite(&value, sizeof value, 1, stdout);
}

static void put_point(v3 point)
{
    fwrite(point.raw, sizeof point.raw, 1, stdout);
}

static void put_influences(const vrrigi_influence *influences, uint32_t count, uint32_t places)
{
    for (uint32_t i = 0; i < places; i++) {
        put(i < count ? (float)influences[i].joint : 0);
        put(i < count ? influences[i].weight : 0);
    }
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

// Evenly by area, over the anchored pieces.
static vrrig_result put_samples(vrrigi_job *job, const vrrigi_anatomy *anatomy, const vrrig_weights *weights)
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
        for (; written + 0.5 < SAMPLES * passed / total; written++) {
            const vrrigi_mix truth = vrrigi_mix_load(weights, originals[v]);
            vrrigi_candidates candidates = {0};
            vrrigi_candidates_describe(anatomy, v, &candidates);
            put_point(surface->positions[v]);
            put_influences(truth.items, truth.count, VRRIG_MAX_INFLUENCES);
            put_influences(candidates.heats, candidates.count, VRRIGI_CANDIDATES);
            fwrite(candidates.features, sizeof candidates.features, 1, stdout);
        }
    }
    return VRRIG_OK;
}

static vrrig_result describe_character(vrrigi_job *job, const char *path)
{
    vrrig_model *model;
    VRRIGI_TRY(vrrig_model_load(job->context, path, NULL, &model, job->error));
    VRRIGI_TRY(vrrigi_adopt(job, model));
    if (!vrrig_model_weights(model))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "%s has no weights", path);

    vrrig_skeleton *skeleton;
    vrrigi_surface surface;
    vrrigi_scene scene;
    vrrigi_heat heat;
    vrrigi_anatomy anatomy;
    VRRIGI_TRY(keep_weighted_joints(job, model, &skeleton));
    VRRIGI_TRY(vrrigi_surface_create(job, vrrig_model_mesh(model), &surface));
    VRRIGI_TRY(vrrigi_scene_create(job, &surface, skeleton, &scene));
    VRRIGI_TRY(vrrigi_learned_heat(job, &scene, 1, &heat));
    VRRIGI_TRY(vrrigi_anatomy_create(job, &heat, &anatomy));

    const float header[] = {(float)skeleton->joint_count, SAMPLES, VRRIGI_CANDIDATES, VRRIGI_PADDED(VRRIGI_FEATURES),
                            VRRIG_MAX_INFLUENCES};
    fwrite(header, sizeof header, 1, stdout);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        put((float)skeleton->parents[j]);
        put(skeleton->deforms[j]);
        put_point(scene.bones.shapes[j].position);
    }
    return put_samples(job, &anatomy, vrrig_model_weights(model));
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("usage: blend_samples RIGGED > SAMPLES\n", stderr);
        return 2;
    }
    vrrig_context *context = NULL;
    vrrig_error error;
    vrrig_result result = vrrig_context_create(NULL, &context, &error);
    if (result == VRRIG_OK) {
        vrrigi_job job = vrrigi_job_begin(context, &error);
        result = VRRIGI_RUN(&job, describe_character(&job, words[1]));
    }
    vrrig_context_destroy(context);
    if (result != VRRIG_OK)
        fprintf(stderr, "%s\n", error.message);
    return result != VRRIG_OK;
}
