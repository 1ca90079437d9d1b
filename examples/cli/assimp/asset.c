// The asset's data, nodes and animations.
#ifdef CLI_ASSIMP_LIBRARY

#include "asset.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// What Assimp says to assume where a file states no rate.
#define DEFAULT_TICKS_PER_SECOND 25

void asset_set(asset *a, json_t *object, const char *key, json_t *value)
{
    a->failed |= json_object_set_new(object, key, value) != 0;
}

int asset_append(asset *a, json_t *object, const char *key, json_t *value)
{
    if (!json_object_get(object, key))
        asset_set(a, object, key, json_array());
    a->failed |= json_array_append_new(json_object_get(object, key), value) != 0;
    return (int)json_array_size(json_object_get(object, key)) - 1;
}

// Older files name things in a Windows code page, which is taken for Latin-1.
json_t *asset_name(const struct aiString *name)
{
    json_t *string = json_string(name->data);
    char utf8[2 * sizeof name->data], *to = utf8;
    for (const unsigned char *from = (const unsigned char *)name->data; !string && *from; from++) {
        if (*from >= 0x80)
            *to++ = (char)(0xC0 | *from >> 6);
        *to++ = (char)(*from >= 0x80 ? *from & 0xBF : *from);
    }
    return string ? string : json_stringn(utf8, (size_t)(to - utf8));
}

json_t *asset_floats(const float *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(array, json_real(values[i])) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

int asset_find_node(const asset *a, const struct aiString *name)
{
    const json_t *index = json_object_get(a->nodes_by_name, name->data);
    return index ? (int)json_integer_value(index) : -1;
}

json_t *asset_add_view(asset *a, const void *data, size_t size)
{
    const size_t offset = a->size, padded = (size + 3) / 4 * 4;
    if (offset + padded > a->capacity) {
        uint8_t *grown = realloc(a->data, 2 * (offset + padded));
        if (!grown)
            return NULL;
        a->data = grown;
        a->capacity = 2 * (offset + padded);
    }
    memcpy(a->data + offset, data, size);
    memset(a->data + offset + size, 0, padded - size);
    a->size += padded;
    return json_integer(asset_append(
        a, a->root, "bufferViews",
        json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)offset, "byteLength", (json_int_t)size)));
}

json_t *asset_add_accessor(asset *a, const void *data, size_t count, size_t width, int component, bool with_bounds)
{
    static const char *const types[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    json_t *accessor =
        json_pack("{sisIss}", "componentType", component, "count", (json_int_t)count, "type", types[width]);
    asset_set(a, accessor, "bufferView", asset_add_view(a, data, count * width * (component == GLTF_U16 ? 2 : 4)));
    if (with_bounds) {
        float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
        for (size_t i = 0; i < count * width; i++) {
            low[i % width] = fminf(low[i % width], ((const float *)data)[i]);
            high[i % width] = fmaxf(high[i % width], ((const float *)data)[i]);
        }
        asset_set(a, accessor, "min", asset_floats(low, width));
        asset_set(a, accessor, "max", asset_floats(high, width));
    }
    return json_integer(asset_append(a, a->root, "accessors", accessor));
}

static void store_rotation(struct aiQuaternion q, float out[4])
{
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    const float unit[4] = {q.x / length, q.y / length, q.z / length, q.w / length}, identity[4] = {0, 0, 0, 1};
    memcpy(out, length > 0 && isfinite(length) ? unit : identity, sizeof unit);
}

static json_t *make_node(asset *a, const struct aiNode *node)
{
    struct aiVector3D scale, position;
    struct aiQuaternion turn;
    float rotation[4];
    a->calls.decompose(&node->mTransformation, &scale, &turn, &position);
    store_rotation(turn, rotation);
    json_t *json = json_object();
    asset_set(a, json, "name", asset_name(&node->mName));
    asset_set(a, json, "translation", asset_floats((const float[]){position.x, position.y, position.z}, 3));
    asset_set(a, json, "rotation", asset_floats(rotation, 4));
    asset_set(a, json, "scale", asset_floats((const float[]){scale.x, scale.y, scale.z}, 3));
    return json;
}

static size_t count_nodes(const struct aiNode *node)
{
    size_t count = 1;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count += count_nodes(node->mChildren[i]);
    return count;
}

static int add_tree(asset *a, const struct aiNode *node, const struct aiNode **nodes)
{
    const int index = asset_append(a, a->root, "nodes", make_node(a, node));
    if (a->failed)
        return -1;
    nodes[index] = node;
    if (asset_find_node(a, &node->mName) < 0)
        a->failed |= json_object_set_new_nocheck(a->nodes_by_name, node->mName.data, json_integer(index)) != 0;
    json_t *json = json_array_get(json_object_get(a->root, "nodes"), (size_t)index);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        asset_append(a, json, "children", json_integer(add_tree(a, node->mChildren[i], nodes)));
    return index;
}

// One of `vectors` and `turns` is set. Keys that do not advance in time are left out.
static void add_channel(asset *a, json_t *animation, int node, const char *path, double ticks_per_second,
                        const struct aiVectorKey *vectors, const struct aiQuatKey *turns, unsigned key_count)
{
    const size_t width = turns ? 4 : 3;
    float *times = CLI_ARRAY(a->c, float, key_count), *values = CLI_ARRAY(a->c, float, width *key_count);
    size_t count = 0;
    for (unsigned k = 0; k < key_count; k++) {
        times[count] = (float)fmax((turns ? turns[k].mTime : vectors[k].mTime) / ticks_per_second, 0);
        if (count > 0 && times[count] <= times[count - 1])
            continue;
        if (turns)
            store_rotation(turns[k].mValue, values + width * count++);
        else
            memcpy(values + width * count++, &vectors[k].mValue, width * sizeof *values);
    }
    if (count == 0)
        return;
    json_t *sampler = json_object();
    asset_set(a, sampler, "input", asset_add_accessor(a, times, count, 1, GLTF_FLOAT, true));
    asset_set(a, sampler, "output", asset_add_accessor(a, values, count, width, GLTF_FLOAT, false));
    const int index = asset_append(a, animation, "samplers", sampler);
    asset_append(a, animation, "channels",
                 json_pack("{sis{siss}}", "sampler", index, "target", "node", node, "path", path));
}

static void add_animation(asset *a, const struct aiAnimation *from, size_t node_count)
{
    const double rate = from->mTicksPerSecond > 0 ? from->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND;
    bool *animated = CLI_ARRAY(a->c, bool, node_count);
    json_t *animation = json_object();
    asset_set(a, animation, "name", asset_name(&from->mName));
    for (unsigned i = 0; i < from->mNumChannels; i++) {
        const struct aiNodeAnim *keys = from->mChannels[i];
        const int node = asset_find_node(a, &keys->mNodeName);
        if (node < 0 || animated[node])
            continue;
        animated[node] = true;
        add_channel(a, animation, node, "translation", rate, keys->mPositionKeys, NULL, keys->mNumPositionKeys);
        add_channel(a, animation, node, "rotation", rate, NULL, keys->mRotationKeys, keys->mNumRotationKeys);
        add_channel(a, animation, node, "scale", rate, keys->mScalingKeys, NULL, keys->mNumScalingKeys);
    }
    if (json_object_get(animation, "channels"))
        asset_append(a, a->root, "animations", animation);
    else
        json_decref(animation);
}

static void add_scene(asset *a)
{
    const size_t count = count_nodes(a->scene->mRootNode);
    const struct aiNode **nodes = CLI_ARRAY(a->c, const struct aiNode *, count);
    asset_add_materials(a);
    add_tree(a, a->scene->mRootNode, nodes);
    for (size_t n = 0; n < count && !a->failed; n++)
        asset_add_mesh(a, nodes[n], json_array_get(json_object_get(a->root, "nodes"), n));
    for (unsigned i = 0; i < a->scene->mNumAnimations && !a->failed; i++)
        add_animation(a, a->scene->mAnimations[i], count);
    asset_append(a, a->root, "buffers", json_pack("{sI}", "byteLength", (json_int_t)a->size));
}

static uint8_t *put_chunk(uint8_t *to, const char *kind, const void *data, size_t size, size_t padded)
{
    memcpy(to, &(uint32_t){(uint32_t)padded}, 4);
    memcpy(to + 4, kind, 4);
    if (size > 0)
        memcpy(to + 8, data, size);
    memset(to + 8 + size, ' ', padded - size);
    return to + 8 + padded;
}

vrrig_result asset_build(asset *a, const void **out_glb, size_t *out_size)
{
    a->root = json_pack("{s{ssss}sis[{s[i]}]}", "asset", "version", "2.0", "generator", "vrrig, through Assimp",
                        "scene", 0, "scenes", "nodes", 0);
    a->nodes_by_name = json_object();
    a->textures_by_name = json_object();
    add_scene(a);
    char *text = a->failed ? NULL : json_dumps(a->root, JSON_COMPACT);
    json_decref(a->root);
    json_decref(a->nodes_by_name);
    json_decref(a->textures_by_name);
    cli_keep(a->c, free, text);
    cli_keep(a->c, free, a->data);
    if (!text)
        return CLI_FAIL(a->c, VRRIG_ERROR_DATA, "%s: it holds a number that is NaN or infinite", a->path);

    const size_t length = strlen(text), padded = (length + 3) / 4 * 4;
    *out_size = 12 + 8 + padded + 8 + a->size;
    uint8_t *glb = CLI_ARRAY(a->c, uint8_t, *out_size);
    memcpy(glb, (const uint32_t[]){0x46546C67 /* "glTF" */, 2, (uint32_t)*out_size}, 12);
    put_chunk(put_chunk(glb + 12, "JSON", text, length, padded), "BIN", a->data, a->size, a->size);
    *out_glb = glb;
    return VRRIG_OK;
}

#else
typedef int assimp_is_absent; // a file of C may not be empty
#endif
