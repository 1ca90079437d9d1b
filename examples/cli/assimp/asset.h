// A glTF asset that is being made of an Assimp scene.
#pragma once

#include "cli.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <jansson.h>

// The calls that are looked up once Assimp is open.
typedef struct assimp_calls {
    void (*decompose)(const struct aiMatrix4x4 *matrix, struct aiVector3D *scale, struct aiQuaternion *rotation,
                      struct aiVector3D *position);
    enum aiReturn (*get_colour)(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                                struct aiColor4D *out);
    enum aiReturn (*get_string)(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                                struct aiString *out);
} assimp_calls;

typedef struct asset {
    cli *c;
    const char *path;
    const struct aiScene *scene;
    assimp_calls calls;
    json_t *root;
    json_t *nodes_by_name, *textures_by_name;
    uint8_t *data;
    size_t size, capacity;
    bool failed; // memory ran out, or a number was not finite
} asset;

enum {
    GLTF_U16 = 5123,
    GLTF_U32 = 5125,
    GLTF_FLOAT = 5126
};

// These take over `value`. The second makes the array if it is missing, and returns the index.
void asset_set(asset *a, json_t *object, const char *key, json_t *value);
int asset_append(asset *a, json_t *object, const char *key, json_t *value);

json_t *asset_name(const struct aiString *name);
json_t *asset_floats(const float *values, size_t count);

// The first node of that name, or -1.
int asset_find_node(const asset *a, const struct aiString *name);

// These return the new view's or accessor's index as JSON. Only floats can state their bounds.
json_t *asset_add_view(asset *a, const void *data, size_t size);
json_t *asset_add_accessor(asset *a, const void *data, size_t count, size_t width, int component, bool with_bounds);

void asset_add_materials(asset *a);

// Gives a node its mesh and its skin.
void asset_add_mesh(asset *a, const struct aiNode *node, json_t *json);

// Makes the whole asset, and returns it as a GLB that lasts until the command returns.
vrrig_result asset_build(asset *a, const void **out_glb, size_t *out_size);
