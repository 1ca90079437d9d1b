#include "io/gltf/vrm_view.h"

#include "humanoid/t_pose.h"
#include "io/gltf/parts.h"
#include "io/gltf/vrm_values.h"
#include "io/text.h"

// In degrees, where a VRM has a lookAt and is silent on a way.
#define USUAL_LIMIT 90
#define USUAL_TURN 10

// In the order of vrrig_gaze_way.
static const char *const new_ways[] = {"rangeMapHorizontalInner", "rangeMapHorizontalOuter", "rangeMapVerticalDown",
                                       "rangeMapVerticalUp"};
static const char *const old_ways[] = {"lookAtHorizontalInner", "lookAtHorizontalOuter", "lookAtVerticalDown",
                                       "lookAtVerticalUp"};

void vrrigi_vrm_read_gaze(const json_t *root, vrrig_gaze_desc *desc)
{
    const json_t *recent = vrrigi_json_at(root, "extensions/VRMC_vrm/lookAt");
    const json_t *look = recent ? recent : vrrigi_json_at(root, "extensions/VRM/firstPerson");
    if (!look)
        return;
    desc->by_expression =
        strcmp(vrrigi_json_text(look, recent ? "type" : "lookAtTypeName"), recent ? "expression" : "BlendShape") == 0;
    v3_store(desc->origin,
             recent ? vrrigi_vrm_vector(look, "offsetFromHeadBone", V3_ZERO)
                    : v3_mul(vrrigi_vrm_vector(look, "firstPersonBoneOffset", V3_ZERO), VRRIGI_OLD_OFFSET_SIGNS));
    for (vrrig_gaze_way way = 0; way < VRRIG_GAZE_WAY_COUNT; way++) {
        const json_t *range = json_object_get(look, (recent ? new_ways : old_ways)[way]);
        const float limit = vrrigi_vrm_number(range, recent ? "inputMaxValue" : "xRange", USUAL_LIMIT);
        const float turn =
            vrrigi_vrm_number(range, recent ? "outputScale" : "yRange", desc->by_expression ? 1 : USUAL_TURN);
        desc->limits[way] = f_clamp(RADIANS(limit), 0, VRRIGI_PI);
        desc->turns[way] = f_clamp(desc->by_expression ? turn : RADIANS(turn), 0, VRRIGI_PI);
    }
}

vrrig_result vrrigi_vrm_write_gaze(vrrigi_gltf *gltf, const vrrig_skeleton *skeleton)
{
    vrrig_gaze_desc desc;
    vrrigi_t_pose *t_pose;
    vrrig_gaze_desc_init(&desc, sizeof desc);
    VRRIGI_SCRATCH(gltf->job, t_pose, 1);
    VRRIGI_TRY(vrrigi_t_pose_init(t_pose, skeleton, gltf->job->error));
    json_t *look = vrrigi_gltf_object(gltf, vrrigi_json_at(gltf->root, "extensions/VRMC_vrm"), "lookAt");
    vrrigi_gltf_set(gltf, look, "type", json_string("bone"));
    vrrigi_gltf_set(gltf, look, "offsetFromHeadBone",
                    vrrigi_vrm_new_vector(vrrigi_t_pose_viewpoint(t_pose, skeleton), false));
    for (vrrig_gaze_way way = 0; way < VRRIG_GAZE_WAY_COUNT; way++)
        vrrigi_gltf_set(gltf, look, new_ways[way],
                        json_pack("{sfsf}", "inputMaxValue", (double)roundf(desc.limits[way] / RADIANS(1)),
                                  "outputScale", (double)roundf(desc.turns[way] / RADIANS(1))));
    return vrrigi_gltf_result(gltf);
}

vrrig_result vrrigi_vrm_annotate(const vrrigi_gltf_scene *scene, uint8_t *shown)
{
    const vrrigi_gltf *gltf = scene->gltf;
    const json_t *by_node = vrrigi_json_at(gltf->root, "extensions/VRMC_vrm/firstPerson/meshAnnotations");
    const json_t *notes = by_node ? by_node : vrrigi_json_at(gltf->root, "extensions/VRM/firstPerson/meshAnnotations");
    const uint32_t count = vrrigi_gltf_count(gltf, by_node ? "nodes" : "meshes");
    const char **types;
    vrrigi_part_list parts;
    VRRIGI_SCRATCH(gltf->job, types, count);
    VRRIGI_TRY(vrrigi_gltf_scene_find_parts(scene, &parts));
    for (size_t i = 0; i < json_array_size(notes); i++) {
        const int32_t index = vrrigi_json_member_index(json_array_get(notes, i), by_node ? "node" : "mesh");
        if (index >= 0 && (uint32_t)index < count)
            types[index] = vrrigi_json_text(json_array_get(notes, i), by_node ? "type" : "firstPersonFlag");
    }
    for (const vrrigi_gltf_part *part = parts.items; part < parts.items + parts.count; part++) {
        const char *type = types[by_node ? part->node : scene->nodes[part->node].mesh];
        if (vrrigi_word_is(type, "thirdPersonOnly") || vrrigi_word_is(type, "firstPersonOnly") ||
            vrrigi_word_is(type, "both"))
            memset(shown + part->first_vertex, !vrrigi_word_is(type, "thirdPersonOnly"), part->vertex_count);
    }
    return VRRIG_OK;
}
