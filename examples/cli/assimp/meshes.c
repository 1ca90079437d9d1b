// The asset's materials, meshes and skins.
#ifdef CLI_ASSIMP_LIBRARY

#include "asset.h"
#include "load.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define INFLUENCES 4

static const char *base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

// Told from the bytes, since Blender embeds an image without an extension.
static const char *image_type(const struct aiTexture *texture)
{
    // A height of 0 marks the bytes of a file, as opposed to pixels.
    if (texture->mHeight != 0 || texture->mWidth < 4)
        return NULL;
    if (memcmp(texture->pcData, "\x89PNG", 4) == 0)
        return "image/png";
    return memcmp(texture->pcData, "\xFF\xD8\xFF", 3) == 0 ? "image/jpeg" : NULL;
}

static json_t *embedded_image(asset *a, const char *path)
{
    for (unsigned i = 0; i < a->scene->mNumTextures; i++) {
        const struct aiTexture *texture = a->scene->mTextures[i];
        const bool named = path[0] == '*' ? strtoul(path + 1, NULL, 10) == i
                                          : strcmp(base_name(texture->mFilename.data), base_name(path)) == 0;
        if (named && image_type(texture))
            return json_pack("{ssso}", "mimeType", image_type(texture), "bufferView",
                             asset_add_view(a, texture->pcData, texture->mWidth));
    }
    return NULL;
}

// Only names the file: the library reads it, and keeps to the model's folder.
static json_t *image_beside(asset *a, const char *name)
{
    const bool suits =
        cli_has_extension(name, ".png") || cli_has_extension(name, ".jpg") || cli_has_extension(name, ".jpeg");
    if (!suits || name[0] == '/' || strchr(name, ':') || strstr(name, ".."))
        return NULL;
    const size_t folder = (size_t)(base_name(a->path) - a->path), length = strlen(name);
    char *path = CLI_ARRAY(a->c, char, folder + length + 1), *uri = CLI_ARRAY(a->c, char, 3 * length + 1);
    memcpy(path, a->path, folder);
    for (size_t i = 0; i < length; i++) {
        path[folder + i] = (char)(name[i] == '\\' ? '/' : name[i]);
        snprintf(uri + 3 * i, 4, "%%%02X", (unsigned char)path[folder + i]);
    }
    return access(path, R_OK) == 0 ? json_pack("{ss}", "uri", uri) : NULL;
}

// Returns a reference to the texture, or NULL.
static json_t *find_texture(asset *a, const struct aiMaterial *material, enum aiTextureType type)
{
    struct aiString path;
    if (a->calls.get_string(material, AI_MATKEY_TEXTURE(type, 0), &path) != aiReturn_SUCCESS)
        return NULL;
    if (!json_object_get(a->textures_by_name, path.data)) {
        json_t *image = embedded_image(a, path.data);
        image = image ? image : image_beside(a, path.data);
        image = image ? image : image_beside(a, base_name(path.data));
        int texture = -1;
        if (image)
            texture = asset_append(a, a->root, "textures",
                                   json_pack("{si}", "source", asset_append(a, a->root, "images", image)));
        else
            cli_warn(a->c, "%s: the texture \"%s\" was left out: it is no PNG or JPEG in or beside the file", a->path,
                     base_name(path.data));
        a->failed |= json_object_set_new_nocheck(a->textures_by_name, path.data, json_integer(texture)) != 0;
    }
    const json_int_t texture = json_integer_value(json_object_get(a->textures_by_name, path.data));
    return texture >= 0 ? json_pack("{sI}", "index", texture) : NULL;
}

static bool all_have_uvs(const struct aiScene *scene, unsigned material)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mMaterialIndex == material && !scene->mMeshes[i]->mTextureCoords[0])
            return false;
    return true;
}

static float unit_clamp(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

void asset_add_materials(asset *a)
{
    for (unsigned i = 0; i < a->scene->mNumMaterials; i++) {
        const struct aiMaterial *from = a->scene->mMaterials[i];
        json_t *material = json_object(), *pbr = json_pack("{si}", "metallicFactor", 0);
        json_t *colours = all_have_uvs(a->scene, i) ? find_texture(a, from, aiTextureType_DIFFUSE) : NULL;
        json_t *normals = all_have_uvs(a->scene, i) ? find_texture(a, from, aiTextureType_NORMALS) : NULL;
        struct aiString name;
        struct aiColor4D c;
        if (a->calls.get_string(from, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS)
            asset_set(a, material, "name", asset_name(&name));
        if (colours)
            asset_set(a, pbr, "baseColorTexture", colours);
        else if (a->calls.get_colour(from, AI_MATKEY_COLOR_DIFFUSE, &c) == aiReturn_SUCCESS)
            asset_set(a, pbr, "baseColorFactor",
                      asset_floats((const float[]){unit_clamp(c.r), unit_clamp(c.g), unit_clamp(c.b), 1}, 4));
        if (normals)
            asset_set(a, material, "normalTexture", normals);
        asset_set(a, material, "pbrMetallicRoughness", pbr);
        asset_append(a, a->root, "materials", material);
    }
}

// The joints of one node's meshes.
typedef struct skin {
    json_t *json;
    float *inverse_binds;
    int *places; // of each node in the skin, plus 1
} skin;

static int place_of(asset *a, skin *s, const struct aiBone *bone)
{
    const int node = asset_find_node(a, &bone->mName);
    if (node >= 0 && s->places[node] == 0) {
        const int place = asset_append(a, s->json, "joints", json_integer(node));
        float rows[16];
        memcpy(rows, &bone->mOffsetMatrix, sizeof rows);
        for (int i = 0; i < 16 && place >= 0; i++)
            s->inverse_binds[16 * place + i] = rows[i % 4 * 4 + i / 4];
        s->places[node] = place + 1;
    }
    return node >= 0 ? s->places[node] - 1 : -1;
}

// The library sorts and normalises them afterwards.
static void add_influences(asset *a, const struct aiMesh *mesh, skin *s, json_t *attributes)
{
    uint16_t *joints = CLI_ARRAY(a->c, uint16_t, (size_t)INFLUENCES * mesh->mNumVertices);
    float *weights = CLI_ARRAY(a->c, float, (size_t)INFLUENCES * mesh->mNumVertices);
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const int place = place_of(a, s, bone);
        for (unsigned i = 0; i < bone->mNumWeights && place >= 0; i++) {
            const size_t first = (size_t)INFLUENCES * bone->mWeights[i].mVertexId;
            if (bone->mWeights[i].mVertexId >= mesh->mNumVertices)
                continue;
            size_t lightest = first;
            for (size_t k = first; k < first + INFLUENCES; k++)
                lightest = weights[k] < weights[lightest] ? k : lightest;
            if (bone->mWeights[i].mWeight > weights[lightest]) {
                weights[lightest] = bone->mWeights[i].mWeight;
                joints[lightest] = (uint16_t)place;
            }
        }
    }
    asset_set(a, attributes, "JOINTS_0", asset_add_accessor(a, joints, mesh->mNumVertices, 4, GLTF_U16, false));
    asset_set(a, attributes, "WEIGHTS_0", asset_add_accessor(a, weights, mesh->mNumVertices, 4, GLTF_FLOAT, false));
}

static json_t *add_normals(asset *a, const struct aiMesh *mesh)
{
    struct aiVector3D *normals = CLI_ARRAY(a->c, struct aiVector3D, mesh->mNumVertices);
    for (unsigned v = 0; v < mesh->mNumVertices; v++) {
        const struct aiVector3D n = mesh->mNormals[v];
        const float length = sqrtf(n.x * n.x + n.y * n.y + n.z * n.z);
        normals[v] = length > 1e-12f && isfinite(length) ? (struct aiVector3D){n.x / length, n.y / length, n.z / length}
                                                         : (struct aiVector3D){0, 1, 0};
    }
    return asset_add_accessor(a, normals, mesh->mNumVertices, 3, GLTF_FLOAT, false);
}

static json_t *make_attributes(asset *a, const struct aiMesh *mesh)
{
    const size_t count = mesh->mNumVertices;
    json_t *attributes = json_object();
    asset_set(a, attributes, "POSITION", asset_add_accessor(a, mesh->mVertices, count, 3, GLTF_FLOAT, true));
    if (mesh->mNormals)
        asset_set(a, attributes, "NORMAL", add_normals(a, mesh));
    for (int set = 0; set < 2 && mesh->mTextureCoords[set]; set++) {
        float *uvs = CLI_ARRAY(a->c, float, 2 * count);
        for (size_t v = 0; v < count; v++) {
            uvs[2 * v] = mesh->mTextureCoords[set][v].x;
            uvs[2 * v + 1] = 1 - mesh->mTextureCoords[set][v].y;
        }
        asset_set(a, attributes, set == 0 ? "TEXCOORD_0" : "TEXCOORD_1",
                  asset_add_accessor(a, uvs, count, 2, GLTF_FLOAT, false));
    }
    if (mesh->mColors[0]) {
        float *colours = memcpy(CLI_ARRAY(a->c, float, 4 * count), mesh->mColors[0], 4 * count * sizeof(float));
        for (size_t i = 0; i < 4 * count; i++)
            colours[i] = unit_clamp(colours[i]);
        asset_set(a, attributes, "COLOR_0", asset_add_accessor(a, colours, count, 4, GLTF_FLOAT, false));
    }
    return attributes;
}

// Assimp gives a target's positions, and glTF wants how far they move. Each primitive of a mesh has as many targets.
static void add_targets(asset *a, const struct aiMesh *mesh, unsigned target_count, json_t *primitive)
{
    struct aiVector3D *offsets = CLI_ARRAY(a->c, struct aiVector3D, mesh->mNumVertices);
    for (unsigned t = 0; t < target_count; t++) {
        const struct aiAnimMesh *target = t < mesh->mNumAnimMeshes ? mesh->mAnimMeshes[t] : NULL;
        const bool usable = target && target->mVertices && target->mNumVertices == mesh->mNumVertices;
        for (unsigned v = 0; v < mesh->mNumVertices; v++) {
            const struct aiVector3D from = mesh->mVertices[v], to = usable ? target->mVertices[v] : from;
            offsets[v] = (struct aiVector3D){to.x - from.x, to.y - from.y, to.z - from.z};
        }
        asset_append(
            a, primitive, "targets",
            json_pack("{so}", "POSITION", asset_add_accessor(a, offsets, mesh->mNumVertices, 3, GLTF_FLOAT, true)));
    }
}

static void add_primitive(asset *a, const struct aiMesh *mesh, unsigned target_count, skin *s, json_t *json)
{
    uint32_t *indices = CLI_ARRAY(a->c, uint32_t, 3 * (size_t)mesh->mNumFaces);
    size_t count = 0;
    for (unsigned f = 0; f < mesh->mNumFaces; f++)
        for (unsigned k = 0; k < 3 && mesh->mFaces[f].mNumIndices == 3; k++)
            indices[count++] = mesh->mFaces[f].mIndices[k];
    if (count == 0)
        return;
    json_t *primitive = json_pack("{si}", "material", (int)mesh->mMaterialIndex),
           *attributes = make_attributes(a, mesh);
    if (mesh->mNumBones > 0)
        add_influences(a, mesh, s, attributes);
    asset_set(a, primitive, "attributes", attributes);
    asset_set(a, primitive, "indices", asset_add_accessor(a, indices, count, 1, GLTF_U32, false));
    add_targets(a, mesh, target_count, primitive);
    asset_append(a, json, "primitives", primitive);
}

static void name_targets(asset *a, const struct aiMesh *mesh, json_t *json)
{
    json_t *extras = json_object();
    for (unsigned t = 0; t < mesh->mNumAnimMeshes; t++)
        asset_append(a, extras, "targetNames", asset_name(&mesh->mAnimMeshes[t]->mName));
    asset_set(a, json, "extras", extras);
}

void asset_add_mesh(asset *a, const struct aiNode *node, json_t *json)
{
    if (node->mNumMeshes == 0)
        return;
    const size_t node_count = json_array_size(json_object_get(a->root, "nodes"));
    const struct aiMesh *most_targets = a->scene->mMeshes[node->mMeshes[0]];
    size_t bone_count = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *part = a->scene->mMeshes[node->mMeshes[i]];
        most_targets = part->mNumAnimMeshes > most_targets->mNumAnimMeshes ? part : most_targets;
        bone_count += part->mNumBones;
    }
    skin s = {json_object(), CLI_ARRAY(a->c, float, 16 * bone_count),
              CLI_ARRAY(a->c, int, bone_count ? node_count : 0)};
    json_t *mesh = json_object();
    asset_set(a, mesh, "name", asset_name(&node->mName));
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        add_primitive(a, a->scene->mMeshes[node->mMeshes[i]], most_targets->mNumAnimMeshes, &s, mesh);
    if (most_targets->mNumAnimMeshes > 0)
        name_targets(a, most_targets, mesh);

    const size_t joint_count = json_array_size(json_object_get(s.json, "joints"));
    if (joint_count > 0) {
        asset_set(a, s.json, "inverseBindMatrices",
                  asset_add_accessor(a, s.inverse_binds, joint_count, 16, GLTF_FLOAT, false));
        asset_set(a, json, "skin", json_integer(asset_append(a, a->root, "skins", json_incref(s.json))));
    }
    if (json_object_get(mesh, "primitives"))
        asset_set(a, json, "mesh", json_integer(asset_append(a, a->root, "meshes", json_incref(mesh))));
    json_decref(s.json);
    json_decref(mesh);
}

#else
typedef int assimp_is_absent; // a file of C may not be empty
#endif
