// Shapes with a known skeleton, and what the tests ask of a result.
#pragma once

#include "support/test.h"

#include "mesh/mesh.h"
#include "skeleton/skeleton.h"

// Test shapes are overlapping capsules, whose axes are the true skeleton.
typedef struct stick {
    float from[3], to[3], radius;
} stick;

enum {
    AROUND = 12,
    RINGS = 8,
    STICK_VERTICES = AROUND * RINGS,
    STICK_TRIANGLES = 2 * AROUND * (RINGS - 1)
};

#define STICKS(array) array, VRRIGI_COUNT_OF(array)

// From the side, the legs hide each other in pairs; from above, the trunk hides them all.
extern const stick dog[7];

vrrig_mesh *mesh_of(const v3 *positions, uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count);
vrrig_mesh *stick_mesh(const stick *sticks, uint32_t count);
vrrig_silhouette_desc options(uint32_t resolution);
vrrig_curve_point *points_of(const vrrig_silhouette *silhouette);
uint32_t *labels_of(const vrrig_silhouette *silhouette, const vrrig_mesh *mesh);

// Also checks what every result promises.
vrrig_silhouette *find(const vrrig_mesh *mesh, vrrig_silhouette_desc desc);

uint32_t count_tips(const vrrig_silhouette *silhouette);
uint32_t nearest_joint(const vrrig_skeleton *skeleton, v3 point);
float gap_to_joint(const vrrig_silhouette *silhouette, v3 point);
const vrrig_curve_point *nearest_point(const vrrig_silhouette *silhouette, v3 point);

// Each stick after the first must have a tip at its end, and a curve down its middle.
void check_limbs(const vrrig_silhouette *silhouette, const stick *sticks, uint32_t count, float tolerance);
