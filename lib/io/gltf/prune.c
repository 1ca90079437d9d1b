#include "io/gltf/prune.h"

#include "io/text.h"

// Where indices stand: keys joined by slashes, with a star for every member of an array or an object.
static const char *const accessor_references[] = {"meshes/*/primitives/*/attributes/*",
                                                  "meshes/*/primitives/*/indices",
                                                  "meshes/*/primitives/*/targets/*/*",
                                                  "skins/*/inverseBindMatrices",
                                                  "animations/*/samplers/*/input",
                                                  "animations/*/samplers/*/output",
                                                  "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*",
                                                  NULL};
static const char *const view_references[] = {"accessors/*/bufferView", "accessors/*/sparse/*/bufferView",
                                              "images/*/bufferView", NULL};
static const char *const skin_references[] = {"nodes/*/skin", NULL};
static const char *const sampler_references[] = {"channels/*/sampler", NULL};
static const char *const node_references[] = {"scenes/*/nodes/*",
                                              "nodes/*/children/*",
                                              "skins/*/joints/*",
                                              "skins/*/skeleton",
                                              "animations/*/channels/*/target/node",
                                              "extensions/VRM/humanoid/humanBones/*/node",
                                              "extensions/VRMC_vrm/humanoid/humanBones/*/node",
                                              NULL};
static const char *const swinging_nodes[] = {"extensions/VRM/secondaryAnimation/boneGroups/*/bones/*",
                                             "extensions/VRMC_springBone/springs/*/joints/*/node", NULL};
static const char *const node_needs[] = {"extensions/VRM/firstPerson/firstPersonBone",
                                         "extensions/VRM/secondaryAnimation/boneGroups/*/center",
                                         "extensions/VRM/secondaryAnimation/colliderGroups/*/node",
                                         "extensions/VRMC_vrm/firstPerson/meshAnnotations/*/node",
                                         "extensions/VRMC_vrm/expressions/*/*/morphTargetBinds/*/node",
                                         "extensions/VRMC_springBone/colliders/*/node",
                                         "extensions/VRMC_springBone/springs/*/center",
                                         "nodes/*/extensions/VRMC_node_constraint/constraint/*/source",
                                         NULL};

// The beginnings of the names of extensions whose indices are all above, or into lists that are never pruned.
static const char *const understood[] = {
    "KHR_materials_",        "KHR_texture_",    "EXT_texture_",        "KHR_lights_",
    "KHR_mesh_quantization", "KHR_xmp",         "FB_ngon_encoding",    "EXT_mesh_gpu_instancing",
    "VRMC_materials_",       "VRMC_springBone", "VRMC_node_constraint"};

// Marks the indices that it meets, or replaces them.
typedef struct visitor {
    vrrigi_gltf *gltf;
    uint32_t count;
    bool *marks;
    const int32_t *new_indices;
} visitor;

// Returns what is to stand in the value's place, or NULL to leave it. It recurses only as deep as the path is long.
static json_t *visit(const visitor *v, json_t *value, const char *path);

static void visit_member(const visitor *v, json_t *object, void *member, const char *rest)
{
    json_t *replacement = member ? visit(v, json_object_iter_value(member), rest) : NULL;
    if (replacement)
        json_object_iter_set_new(object, member, replacement);
}

static json_t *visit_index(const visitor *v, const json_t *value)
{
    const int32_t index = vrrigi_json_index(value);
    if (index < 0 || (uint32_t)index >= v->count)
        return NULL;
    if (v->marks)
        v->marks[index] = true;
    if (!v->new_indices || v->new_indices[index] == index)
        return NULL;
    return vrrigi_gltf_made(v->gltf, json_integer(v->new_indices[index]));
}

static json_t *visit(const visitor *v, json_t *value, const char *path)
{
    if (*path == '\0')
        return visit_index(v, value);
    const size_t length = strcspn(path, "/");
    const char *rest = path + length + (path[length] == '/');
    if (*path != '*') {
        char key[32] = {0};
        memcpy(key, path, length);
        visit_member(v, value, json_object_iter_at(value, key), rest);
        return NULL;
    }
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        visit_member(v, value, member, rest);
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *replacement = visit(v, json_array_get(value, i), rest);
        if (replacement)
            json_array_set_new(value, i, replacement);
    }
    return NULL;
}

static void visit_all(const visitor *v, json_t *owner, const char *const *paths)
{
    for (; *paths; paths++)
        visit(v, owner, *paths);
}

// Whether the asset uses an extension that may hold indices that we cannot see. Nodes, accessors and views then keep
// their places, used or not.
static bool is_opaque(const vrrigi_gltf *gltf)
{
    const json_t *used = json_object_get(gltf->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        bool known = vrrigi_word_is(name, "VRM") || vrrigi_word_is(name, "VRMC_vrm");
        for (size_t k = 0; k < VRRIGI_COUNT_OF(understood); k++)
            known |= vrrigi_word_starts(name, understood[k]);
        if (!known)
            return true;
    }
    return false;
}

// Keeps the items of a list that are flagged or referred to, and renumbers the references.
static vrrig_result prune_flagged(vrrigi_gltf *gltf, json_t *owner, const char *list, const char *const *paths,
                                  bool *kept, int32_t *new_indices)
{
    json_t *old = json_object_get(owner, list), *pruned = json_array();
    const uint32_t count = (uint32_t)json_array_size(old);
    visit_all(&(visitor){gltf, count, kept, NULL}, owner, paths);
    for (uint32_t i = 0; i < count; i++) {
        new_indices[i] = kept[i] ? (int32_t)json_array_size(pruned) : VRRIG_NONE;
        if (kept[i])
            vrrigi_gltf_push(gltf, pruned, json_incref(json_array_get(old, i)));
    }
    if (vrrigi_gltf_result(gltf) != VRRIG_OK) {
        json_decref(pruned);
        return vrrigi_gltf_result(gltf);
    }
    vrrigi_gltf_set_array(gltf, owner, list, pruned);
    visit_all(&(visitor){gltf, count, NULL, new_indices}, owner, paths);
    return vrrigi_gltf_result(gltf);
}

static vrrig_result prune(vrrigi_gltf *gltf, json_t *owner, const char *list, const char *const *paths, int32_t *spared)
{
    const size_t count = json_array_size(json_object_get(owner, list));
    bool *kept;
    int32_t *new_indices;
    VRRIGI_TRY(vrrigi_gltf_result(gltf));
    VRRIGI_TRY(vrrigi_progress_pause(gltf->job));
    VRRIGI_SCRATCH(gltf->job, kept, count);
    VRRIGI_SCRATCH(gltf->job, new_indices, count);
    if (spared)
        kept[*spared] = true;
    VRRIGI_TRY(prune_flagged(gltf, owner, list, paths, kept, new_indices));
    if (spared)
        *spared = new_indices[*spared];
    vrrigi_scratch_free(gltf->job, kept);
    vrrigi_scratch_free(gltf->job, new_indices);
    return VRRIG_OK;
}

void vrrigi_gltf_mark_swinging_nodes(vrrigi_gltf *gltf, bool *swings)
{
    visit_all(&(visitor){gltf, vrrigi_gltf_count(gltf, "nodes"), swings, NULL}, gltf->root, swinging_nodes);
}

void vrrigi_gltf_mark_needed_nodes(vrrigi_gltf *gltf, bool *needed)
{
    vrrigi_gltf_mark_swinging_nodes(gltf, needed);
    const visitor marker = {gltf, vrrigi_gltf_count(gltf, "nodes"), needed, NULL};
    visit_all(&marker, gltf->root, node_needs);
    visit(&marker, gltf->root, "skins/*/joints/*");
}

vrrig_result vrrigi_gltf_prune_nodes(vrrigi_gltf *gltf, bool *kept, int32_t *new_indices)
{
    const uint32_t count = vrrigi_gltf_count(gltf, "nodes");
    const bool opaque = is_opaque(gltf);
    for (uint32_t i = 0; i < count; i++)
        kept[i] |= opaque;
    vrrigi_gltf_mark_needed_nodes(gltf, kept);
    VRRIGI_TRY(prune_flagged(gltf, gltf->root, "nodes", node_references, kept, new_indices));
    const visitor renumberer = {gltf, count, NULL, new_indices};
    visit_all(&renumberer, gltf->root, swinging_nodes);
    visit_all(&renumberer, gltf->root, node_needs);
    return vrrigi_gltf_result(gltf);
}

vrrig_result vrrigi_gltf_prune_skins(vrrigi_gltf *gltf, int32_t *spared)
{
    return prune(gltf, gltf->root, "skins", skin_references, spared);
}

vrrig_result vrrigi_gltf_prune_data(vrrigi_gltf *gltf)
{
    json_t *animations = json_object_get(gltf->root, "animations");
    for (size_t i = json_array_size(animations); i-- > 0;) {
        json_t *animation = json_array_get(animations, i);
        if (json_array_size(json_object_get(animation, "channels")) == 0)
            json_array_remove(animations, i);
        else
            VRRIGI_TRY(prune(gltf, animation, "samplers", sampler_references, NULL));
    }
    if (json_array_size(animations) == 0)
        json_object_del(gltf->root, "animations");
    if (is_opaque(gltf))
        return vrrigi_gltf_result(gltf);
    VRRIGI_TRY(prune(gltf, gltf->root, "accessors", accessor_references, NULL));
    return prune(gltf, gltf->root, "bufferViews", view_references, NULL);
}

vrrig_result vrrigi_gltf_repack(vrrigi_gltf *gltf)
{
    VRRIGI_TRY(vrrigi_gltf_result(gltf));
    const int32_t count = (int32_t)vrrigi_gltf_count(gltf, "bufferViews");
    uint64_t needed = 0;
    for (int32_t i = 0; i < count; i++)
        needed +=
            ((uint64_t)vrrigi_json_member_index(vrrigi_gltf_item(gltf, "bufferViews", i), "byteLength") + 3) & ~3u;
    // Views may overlap, and would then grow by being given bytes of their own.
    if (needed >= gltf->binary.size)
        return VRRIG_OK;

    vrrigi_bytes packed = {.job = gltf->job};
    VRRIGI_RESERVE(gltf->job, packed.data, (size_t)needed + 1);
    for (int32_t i = 0; i < count; i++) {
        json_t *view = vrrigi_gltf_item(gltf, "bufferViews", i);
        const uint8_t *from = gltf->binary.data + vrrigi_json_member_index(view, "byteOffset");
        vrrigi_bytes_pad(&packed, 4, 0);
        json_integer_set(json_object_get(view, "byteOffset"), (json_int_t)packed.size);
        vrrigi_bytes_put(&packed, from, (size_t)vrrigi_json_member_index(view, "byteLength"));
    }
    vrrigi_scratch_free(gltf->job, gltf->binary.data);
    gltf->binary = packed;
    return packed.result;
}
