// What the commands that work on weights share.
#pragma once

#include "cli.h"

// Fails unless the file has a mesh and a skeleton. The model is destroyed when the command returns.
vrrig_result cli_load_skinned(cli *c, const char *path, vrrig_model **out);

// Finds a joint by its own name or, on a humanoid, by VRM's.
vrrig_result cli_find_joint(cli *c, const vrrig_skeleton *skeleton, const char *name, int32_t *out);

// Marks the vertices in ranges such as "0-99,250": a byte for each of the mesh's.
vrrig_result cli_read_vertices(cli *c, const vrrig_mesh *mesh, const char *ranges, const uint8_t **out);
