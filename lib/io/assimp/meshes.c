// Assimp's meshes, skins and morph targets.
#ifdef VRRIGI_ASSIMP

#include "io/assimp/importer.h"
#include "io/gltf/offsets.h"
#include "skin/weights.h"

#include <stdio.h>

// The joints of one node's meshes.
typedef struct skin {
    uint32_t count;
    int32_t *nodes;
    m4 *inverse_binds;
    vrrigi_memo places; // by node
} skin;

static vrrig_result find_place(const vrrigi_importer *importer, skin *s, const struct aiBone *bone, int32_t *out)
{
    const int32_t node = vrrigi_import_find_node(importer, bone->mName.data);
    int32_t *place;
    *out = VRRIG_NONE;
    if (node < 0) {
        vrrigi_warn(importer->job, "the weights of \"%.60s\" were left out: there is no such joint", bone->mName.data);
        return VRRIG_OK;
    }
    VRRIGI_TRY(vrrigi_memo_find(importer->job, &s->places, (vrrigi_triple){{(uint32_t)node}}, &place));
    if (*place == VRRIG_NONE) {
        VRRIGI_RESERVE(importer->job, s->nodes, s->count + 1);
        VRRIGI_RESERVE(importer->job, s->inverse_binds, s->count + 1);
        s->nodes[s->count] = node;
        s->inverse_binds[s->count] = glms_mat4_transpose(m4_load(&bone->mOffsetMatrix.a1));
        *place = (int32_t)s->count++;
    }
    *out = *place;
    return VRRIG_OK;
}

static void set_attribute(vrrigi_gltf *gltf, json_t *attributes, const char *stem, uint32_t set, vrrigi_array array)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%u", stem, set);
    vrrigi_gltf_set(gltf, attributes, name, json_integer(vrrigi_accessor_add(gltf, array, VRRIGI_USE_ATTRIBUTE)));
}

// Keeps a vertex's influences heaviest first. Returns whether one was lost.
static bool insert_influence(vrrigi_influence *own, vrrigi_influence added)
{
    for (int k = 0; k < VRRIG_MAX_INFLUENCES; k++) {
        const vrrigi_influence lighter = added.weight > own[k].weight ? own[k] : added;
        own[k] = added.weight > own[k].weight ? added : own[k];
        added = lighter;
    }
    return added.weight > 0;
}

// Setting the rig afterwards normalises them.
static vrrig_result add_influences(const vrrigi_importer *importer, const struct aiMesh *mesh, skin *s,
                                   json_t *attributes)
{
    const size_t count = mesh->mNumVertices;
    vrrigi_influence(*table)[VRRIG_MAX_INFLUENCES];
    bool any_lost = false;
    VRRIGI_SCRATCH(importer->job, table, count);
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        int32_t place;
        VRRIGI_TRY(find_place(importer, s, bone, &place));
        for (unsigned i = 0; i < bone->mNumWeights && place >= 0; i++)
            if (bone->mWeights[i].mVertexId < count)
                any_lost |= insert_influence(table[bone->mWeights[i].mVertexId],
                                             (vrrigi_influence){(uint32_t)place, bone->mWeights[i].mWeight});
    }
    if (any_lost)
        vrrigi_warn(importer->job, "some vertices have more than %d weights, of which the heaviest were kept",
                    VRRIG_MAX_INFLUENCES);

    uint16_t *joints;
    float *weights;
    VRRIGI_SCRATCH(importer->job, joints, 4 * count);
    VRRIGI_SCRATCH(importer->job, weights, 4 * count);
    for (uint32_t set = 0; set < VRRIG_MAX_INFLUENCES / 4; set++) {
        bool is_needed = set == 0;
        for (size_t i = 0; i < 4 * count; i++) {
            const vrrigi_influence influence = table[i / 4][4 * (size_t)set + i % 4];
            joints[i] = (uint16_t)influence.joint;
            weights[i] = influence.weight;
            is_needed |= influence.weight > 0;
        }
        if (!is_needed)
            break;
        set_attribute(importer->gltf, attributes, "JOINTS", set,
                      (vrrigi_array){joints, mesh->mNumVertices, 4, VRRIGI_U16, false});
        set_attribute(importer->gltf, attributes, "WEIGHTS", set,
                      (vrrigi_array){weights, mesh->mNumVertices, 4, VRRIGI_F32, false});
    }
    vrrigi_scratch_free(importer->job, table);
    vrrigi_scratch_free(importer->job, joints);
    vrrigi_scratch_free(importer->job, weights);
    return VRRIG_OK;
}

static vrrig_result add_attributes(const vrrigi_importer *importer, const struct aiMesh *mesh, json_t *attributes)
{
    vrrigi_gltf *gltf = importer->gltf;
    const uint32_t count = mesh->mNumVertices;
    float *values;
    VRRIGI_SCRATCH(importer->job, values, 4 * (size_t)count);
    vrrigi_gltf_set(gltf, attributes, "POSITION",
                    json_integer(vrrigi_accessor_add_floats(gltf, mesh->mVertices, count, 3, VRRIGI_USE_POSITIONS)));
    for (size_t v = 0; v < count && mesh->mNormals; v++) {
        const v3 normal = v3_load(&mesh->mNormals[v].x);
        v3_store(values + 3 * v, f_all_finite(normal.raw, 3) ? v3_unit_or(normal, V3_Y) : V3_Y);
    }
    if (mesh->mNormals)
        vrrigi_gltf_set(gltf, attributes, "NORMAL",
                        json_integer(vrrigi_accessor_add_floats(gltf, values, count, 3, VRRIGI_USE_ATTRIBUTE)));
    for (uint32_t set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set]; set++) {
        for (size_t v = 0; v < count; v++) {
            values[2 * v] = mesh->mTextureCoords[set][v].x;
            values[2 * v + 1] = 1 - mesh->mTextureCoords[set][v].y;
        }
        set_attribute(gltf, attributes, "TEXCOORD", set, (vrrigi_array){values, count, 2, VRRIGI_F32, false});
    }
    for (uint32_t set = 0; set < AI_MAX_NUMBER_OF_COLOR_SETS && mesh->mColors[set]; set++) {
        memcpy(values, mesh->mColors[set], 4 * (size_t)count * sizeof *values);
        for (size_t i = 0; i < 4 * (size_t)count; i++)
            values[i] = f_clamp(values[i], 0, 1);
        set_attribute(gltf, attributes, "COLOR", set, (vrrigi_array){values, count, 4, VRRIGI_F32, false});
    }
    vrrigi_scratch_free(importer->job, values);
    return vrrigi_gltf_result(gltf);
}

// Assimp gives a target's positions, and glTF wants how far they move.
static vrrig_result add_target(const vrrigi_importer *importer, const struct aiMesh *mesh, unsigned index,
                               json_t *primitive)
{
    const struct aiAnimMesh *target = index < mesh->mNumAnimMeshes ? mesh->mAnimMeshes[index] : NULL;
    const uint32_t count =
        target && target->mVertices && target->mNumVertices == mesh->mNumVertices ? mesh->mNumVertices : 0;
    vrrigi_offsets offsets = {.vertex_count = mesh->mNumVertices};
    VRRIGI_SCRATCH(importer->job, offsets.vertices, count);
    VRRIGI_SCRATCH(importer->job, offsets.values, count);
    for (uint32_t v = 0; v < count; v++) {
        offsets.vertices[offsets.count] = v;
        offsets.values[offsets.count] = v3_sub(v3_load(&target->mVertices[v].x), v3_load(&mesh->mVertices[v].x));
        offsets.count += v3_length2(offsets.values[offsets.count]) != 0;
    }
    VRRIGI_TRY(vrrigi_gltf_spend(importer->gltf, (uint64_t)offsets.count * sizeof(v3), "morph targets"));
    vrrigi_gltf_append(importer->gltf, primitive, "targets",
                       json_pack("{si}", "POSITION", vrrigi_offsets_add(importer->gltf, &offsets)));
    return vrrigi_progress_pause(importer->job);
}

static vrrig_result add_primitive(const vrrigi_importer *importer, const struct aiMesh *mesh, unsigned target_count,
                                  skin *s, json_t *json)
{
    vrrigi_gltf *gltf = importer->gltf;
    uint32_t *indices, count = 0;
    VRRIGI_TRY(vrrigi_gltf_spend(gltf, ((uint64_t)mesh->mNumVertices + mesh->mNumFaces) * sizeof(m4), "meshes"));
    VRRIGI_SCRATCH(importer->job, indices, 3 * (size_t)mesh->mNumFaces);
    for (unsigned f = 0; f < mesh->mNumFaces; f++)
        for (unsigned k = 0; k < 3 && mesh->mFaces[f].mNumIndices == 3; k++)
            indices[count++] = mesh->mFaces[f].mIndices[k];
    if (count / 3 < mesh->mNumFaces)
        vrrigi_warn(importer->job, "its points and lines were left out");
    if (count == 0)
        return VRRIG_OK;

    const int32_t index = vrrigi_gltf_append(gltf, json, "primitives", json_object());
    json_t *primitive = json_array_get(json_object_get(json, "primitives"), (size_t)index);
    vrrigi_gltf_set(gltf, primitive, "material", json_integer(mesh->mMaterialIndex));
    vrrigi_gltf_set(gltf, primitive, "indices", json_integer(vrrigi_accessor_add_indices(gltf, indices, count)));
    vrrigi_scratch_free(importer->job, indices);
    json_t *attributes = vrrigi_gltf_object(gltf, primitive, "attributes");
    VRRIGI_TRY(add_attributes(importer, mesh, attributes));
    if (mesh->mNumBones > 0)
        VRRIGI_TRY(add_influences(importer, mesh, s, attributes));
    for (unsigned t = 0; t < target_count; t++)
        VRRIGI_TRY(add_target(importer, mesh, t, primitive));
    return vrrigi_progress_pause(importer->job);
}

static void add_skin(vrrigi_gltf *gltf, const skin *s, json_t *node)
{
    const int32_t index = vrrigi_gltf_add(gltf, "skins", json_object());
    json_t *json = vrrigi_gltf_item(gltf, "skins", index);
    for (uint32_t i = 0; i < s->count; i++)
        vrrigi_gltf_append(gltf, json, "joints", json_integer(s->nodes[i]));
    vrrigi_gltf_set(gltf, json, "inverseBindMatrices",
                    json_integer(vrrigi_accessor_add_floats(gltf, s->inverse_binds, s->count, 16, VRRIGI_USE_DATA)));
    vrrigi_gltf_set(gltf, node, "skin", json_integer(index));
}

const struct aiMesh *vrrigi_import_most_targets(const vrrigi_importer *importer, int32_t node)
{
    const struct aiMesh *most = NULL;
    for (unsigned i = 0; i < importer->nodes[node]->mNumMeshes; i++) {
        const struct aiMesh *part = importer->scene->mMeshes[importer->nodes[node]->mMeshes[i]];
        most = !most || part->mNumAnimMeshes > most->mNumAnimMeshes ? part : most;
    }
    return most;
}

vrrig_result vrrigi_import_mesh(const vrrigi_importer *importer, int32_t node)
{
    vrrigi_gltf *gltf = importer->gltf;
    const struct aiNode *from = importer->nodes[node];
    const struct aiMesh *most = vrrigi_import_most_targets(importer, node);
    if (!most)
        return VRRIG_OK;
    skin s = {0};
    const int32_t index = vrrigi_gltf_add(gltf, "meshes", json_object());
    json_t *mesh = vrrigi_gltf_item(gltf, "meshes", index), *json = vrrigi_gltf_item(gltf, "nodes", node);
    vrrigi_gltf_set(gltf, mesh, "name", vrrigi_gltf_name(gltf, from->mName.data));
    for (unsigned i = 0; i < from->mNumMeshes; i++)
        VRRIGI_TRY(add_primitive(importer, importer->scene->mMeshes[from->mMeshes[i]], most->mNumAnimMeshes, &s, mesh));
    if (!json_object_get(mesh, "primitives")) {
        json_array_remove(json_object_get(gltf->root, "meshes"), (size_t)index);
        if (index == 0)
            json_object_del(gltf->root, "meshes");
        return vrrigi_gltf_result(gltf);
    }
    for (unsigned t = 0; t < most->mNumAnimMeshes; t++)
        vrrigi_gltf_append(gltf, vrrigi_gltf_object(gltf, mesh, "extras"), "targetNames",
                           vrrigi_gltf_name(gltf, most->mAnimMeshes[t]->mName.data));
    vrrigi_gltf_set(gltf, json, "mesh", json_integer(index));
    if (s.count > 0)
        add_skin(gltf, &s, json);
    return vrrigi_gltf_result(gltf);
}

#else
typedef int assimp_is_absent; // a file of C may not be empty
#endif
