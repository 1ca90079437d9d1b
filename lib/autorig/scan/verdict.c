// Lengths are parts of the height. Each ramp is at 1 for a person in close clothing.
#include "autorig/scan/verdict.h"

#define CLOTHED_ERROR 0.0043f
#define ASTRAY 0.025f

static float share_astray(const vrrigi_pair *pairs, uint32_t count, float height)
{
    float share = 0;
    for (uint32_t i = 0; i < count; i++)
        share += pairs[i].distance > ASTRAY * height ? pairs[i].share : 0;
    return count ? share : 1;
}

static void weigh_doubt(vrrigi_findings *found, float confidence, const char *doubt)
{
    if (confidence < found->confidence) {
        found->confidence = confidence;
        found->doubt = confidence < 0.9f ? doubt : NULL;
    }
}

// The mean distance of each bone's skin from the scan.
static void measure_bones(const vrrigi_alignment *a, float *out)
{
    float shares[VRRIG_BONE_COUNT] = {0};
    for (const vrrigi_pair *pair = a->pairs; pair < a->pairs + a->model.count + a->scan.count; pair++) {
        vrrigi_influence holders[VRRIG_MAX_INFLUENCES];
        vrrigi_body_holders(a->body, pair->vertex, holders);
        out[holders[0].joint] += pair->share * f_min(pair->distance / a->height, 1);
        shares[holders[0].joint] += pair->share;
    }
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        out[bone] /= shares[bone] + 1e-9f;
}

vrrig_result vrrigi_alignment_judge(vrrigi_job *job, const vrrigi_alignment *alignment, vrrigi_findings *found)
{
    const vrrigi_alignment *a = alignment;
    const float error = vrrigi_alignment_error(a) / a->height;
    const float model_astray = share_astray(a->pairs, a->model.count, a->height);
    const float scan_astray = share_astray(a->pairs + a->model.count, a->scan.count, a->height);
    found->confidence = 1;
    found->doubt = NULL;
    weigh_doubt(found, f_square(CLOTHED_ERROR / f_max(error, CLOTHED_ERROR)),
                "its shape is not that of a person in close clothing");
    weigh_doubt(found, f_ramp(scan_astray, 0.2f, 0.04f), "much of it stands clear of the body, as a long coat does");
    weigh_doubt(found, f_ramp(model_astray, 0.2f, 0.04f), "much of the body is missing or hidden");

    float distances[VRRIG_BONE_COUNT] = {0};
    measure_bones(a, distances);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (vrrigi_bone_region(bone) & (VRRIGI_THIGH | VRRIGI_SHIN | VRRIGI_UPPER_ARM | VRRIGI_FOREARM))
            weigh_doubt(found, f_lerp(0.3f, 1, f_ramp(distances[bone], 0.025f, 0.012f)),
                        "a limb is hidden, or lies elsewhere than the model's");
    found->found_count = a->body->skeleton->joint_count;
    VRRIGI_SCRATCH(job, found->confidences, found->found_count);
    for (uint32_t j = 0; j < found->found_count; j++)
        found->confidences[j] = f_min(f_ramp(distances[a->body->bones[j]], 0.035f, 0.01f), 2 * found->confidence);
    return VRRIG_OK;
}
