#include "io/gltf/vrm_humanoid.h"

#include "skeleton/humanoid.h"

#define OLD_BONES "extensions/VRM/humanoid/humanBones"
#define BONES "extensions/VRMC_vrm/humanoid/humanBones"

float vrrigi_vrm_facing(json_t *root)
{
    return vrrigi_json_at(root, "extensions/VRMC_vrm") ? 1.0f : vrrigi_json_at(root, "extensions/VRM") ? -1.0f : 0.0f;
}

bool vrrigi_gltf_is_vrm(const vrrigi_gltf *gltf)
{
    return vrrigi_vrm_facing(gltf->root) != 0;
}

// VRM 0.x names the thumb's bones as it does the fingers'.
static const char *old_bone_name(vrrig_bone bone)
{
    switch (bone) {
    case VRRIG_BONE_LEFT_THUMB_METACARPAL:
    case VRRIG_BONE_RIGHT_THUMB_METACARPAL:
        return vrrig_bone_name(bone + 1);
    case VRRIG_BONE_LEFT_THUMB_PROXIMAL:
        return "leftThumbIntermediate";
    case VRRIG_BONE_RIGHT_THUMB_PROXIMAL:
        return "rightThumbIntermediate";
    default:
        return vrrig_bone_name(bone);
    }
}

static size_t find_old_entry(const json_t *entries, vrrig_bone bone)
{
    size_t i = 0;
    while (i < json_array_size(entries) &&
           strcmp(vrrigi_json_text(json_array_get(entries, i), "bone"), old_bone_name(bone)) != 0)
        i++;
    return i;
}

vrrig_result vrrigi_vrm_read_humanoid(const vrrigi_gltf *gltf, int32_t nodes[VRRIG_BONE_COUNT])
{
    const json_t *bones = vrrigi_json_at(gltf->root, BONES), *old_bones = vrrigi_json_at(gltf->root, OLD_BONES);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const json_t *entry = bones ? json_object_get(bones, vrrig_bone_name(bone))
                                    : json_array_get(old_bones, find_old_entry(old_bones, bone));
        // Older exporters list a bone that is not there with the node -1.
        const json_t *node = json_object_get(entry, "node");
        VRRIGI_TRY(vrrigi_gltf_reference(gltf, json_number_value(node) < 0 ? NULL : node, "nodes", &nodes[bone]));
    }
    return VRRIG_OK;
}

static void write_old_bone(vrrigi_gltf *gltf, json_t *entries, vrrig_bone bone, int32_t node)
{
    const size_t index = find_old_entry(entries, bone);
    if (node < 0) {
        json_array_remove(entries, index);
        return;
    }
    if (index == json_array_size(entries))
        vrrigi_gltf_push(gltf, entries, json_pack("{sssb}", "bone", old_bone_name(bone), "useDefaultValues", 1));
    vrrigi_gltf_set(gltf, json_array_get(entries, index), "node", json_integer(node));
}

void vrrigi_vrm_write_humanoid(vrrigi_gltf *gltf, vrrigi_rigged_nodes armature)
{
    json_t *bones = vrrigi_json_at(gltf->root, BONES), *old_bones = vrrigi_json_at(gltf->root, OLD_BONES);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t joint = armature.skeleton->humanoid[bone], node = joint >= 0 ? armature.nodes[joint] : VRRIG_NONE;
        if (json_is_array(old_bones))
            write_old_bone(gltf, old_bones, bone, node);
        if (node < 0)
            json_object_del(bones, vrrig_bone_name(bone));
        else if (json_is_object(bones))
            vrrigi_gltf_set(gltf, vrrigi_gltf_object(gltf, bones, vrrig_bone_name(bone)), "node", json_integer(node));
    }
}
