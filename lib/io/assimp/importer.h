// An Assimp scene on its way into an asset.
#pragma once

#include "io/gltf/accessor.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

typedef struct vrrigi_importer {
    vrrigi_job *job;
    vrrigi_source *source;
    vrrigi_gltf *gltf;
    const struct aiScene *scene;

    const struct aiNode **nodes; // as the asset numbers them
    uint32_t node_count;
    vrrigi_numbering names;
    int32_t *named_nodes; // the first of each name
} vrrigi_importer;

static inline int32_t vrrigi_import_find_node(const vrrigi_importer *importer, const char *name)
{
    const int32_t number = vrrigi_number_find(&importer->names, name);
    return number >= 0 ? importer->named_nodes[number] : VRRIG_NONE;
}

VRRIGI_CHECKED vrrig_result vrrigi_import_materials(const vrrigi_importer *importer);

// Gives a node its mesh and its skin.
VRRIGI_CHECKED vrrig_result vrrigi_import_mesh(const vrrigi_importer *importer, int32_t node);

// The part of a node that has the most morph targets, which the others are filled up to; NULL if it has no mesh.
const struct aiMesh *vrrigi_import_most_targets(const vrrigi_importer *importer, int32_t node);

VRRIGI_CHECKED vrrig_result vrrigi_import_animation(const vrrigi_importer *importer, const struct aiAnimation *from);
