#pragma once

#include <vrrig/mesh.h>

#include "core/job.h"
#include "core/math.h"

struct vrrig_mesh {
    vrrigi_handle handle;
    uint32_t vertex_count, triangle_count;
    uint32_t *indices; // three a triangle
    v3 *positions;
    v3 *normals;     // NULL if absent, like the next two
    float *tangents; // four a vertex
    float *uvs;      // two a vertex
    v3 low, high;    // of the triangles: a vertex that is in none counts for nothing
};

// The job holds the new mesh. `desc` is this version's, with every field set.
VRRIGI_CHECKED vrrig_result vrrigi_mesh_create(vrrigi_job *job, const vrrig_mesh_desc *desc, vrrig_mesh **out);

// Describes an existing mesh, so that a changed copy can be made of it.
vrrig_mesh_desc vrrigi_mesh_describe(const vrrig_mesh *mesh);
