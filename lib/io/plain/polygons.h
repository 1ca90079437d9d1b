// What OBJ, STL and PLY have in common: polygons whose corners pick a position, a UV and a normal.
#pragma once

#include "io/gltf/gltf.h"
#include "io/numbering.h"

#define VRRIGI_NO_INDEX UINT32_MAX

// The parts of a corner's triple.
enum {
    VRRIGI_CORNER_POSITION,
    VRRIGI_CORNER_UV,
    VRRIGI_CORNER_NORMAL
};

typedef struct vrrigi_face {
    uint32_t first_corner, corner_count;
    int32_t material;
} vrrigi_face;

// Starts as `{.job = job}`.
typedef struct vrrigi_polygons {
    vrrigi_job *job;
    v3 *values[3]; // positions, UVs from the lower left, and normals
    uint32_t counts[3];
    float *colours; // NULL, or sRGB and alpha for the first `colour_count` positions
    uint32_t colour_count;
    vrrigi_triple *corners;
    vrrigi_face *faces;
    uint32_t corner_count, face_count, triangle_count;
} vrrigi_polygons;

VRRIGI_CHECKED vrrig_result vrrigi_polygons_add_value(vrrigi_polygons *polygons, int part, v3 value);

// Colours the last position.
VRRIGI_CHECKED vrrig_result vrrigi_polygons_add_colour(vrrigi_polygons *polygons, const float colour[4]);

// Indices are checked at the end, since a file may list faces first. A UV or a normal may be VRRIGI_NO_INDEX.
VRRIGI_CHECKED vrrig_result vrrigi_polygons_add_corner(vrrigi_polygons *polygons, vrrigi_triple corner);

// Makes a face of the corners since the last one, or drops them if they are fewer than three.
VRRIGI_CHECKED vrrig_result vrrigi_polygons_close_face(vrrigi_polygons *polygons, int32_t material);

bool vrrigi_polygons_have_uvs(const vrrigi_polygons *polygons);

// Cuts the faces into triangles and adds them to the asset. Vertex i is position i; where a position has several UVs
// or normals, its further vertices come after all those.
VRRIGI_CHECKED vrrig_result vrrigi_polygons_finish(vrrigi_polygons *polygons, vrrigi_gltf *gltf);
