// FBX and COLLADA. Assimp reads them, and what it finds is handed to the library as a GLB in memory.
#pragma once

#include "cli.h"

// Told from the extension, in any letter case.
bool assimp_is_needed(const char *path);

// The caller destroys the model.
vrrig_result assimp_import(cli *c, const char *path, const vrrig_load_desc *desc, vrrig_model **out);
