// meshoptimizer allocates outside the context, and throws or crashes if that fails. Its calls run through here.
#pragma once

#include "mesh/mesh.h"

// More than any one of its calls takes for this mesh.
uint64_t vrrigi_meshopt_memory(const vrrig_mesh *mesh);

// Runs one such call within the context's memory limit, and makes a failed allocation an error.
VRRIGI_CHECKED vrrig_result vrrigi_meshopt_run(vrrigi_job *job, const vrrig_mesh *mesh, void (*call)(void *),
                                               void *argument);
