// Coloured triangles on a floor, and a camera that takes their picture.
#pragma once

#include "canvas.h"

#include <cglm/struct.h>
#include <stddef.h>

typedef struct scene_vertex {
    vec3s position;
    vec3s normal; // Zero gives flat shading.
    vec3s colour; // Linear.
} scene_vertex;

enum {
    SCENE_WIRE = 1,  // Shows its edges.
    SCENE_X_RAY = 2, // Shows through the triangles that are not.
};

typedef struct scene_triangle {
    uint32_t corners[3];
    uint32_t flags;
} scene_triangle;

// Starts out zeroed. Adding to it cannot fail: a lack of memory is remembered, and reported by scene_draw.
typedef struct scene {
    scene_vertex *vertices;
    scene_triangle *triangles;
    uint32_t vertex_count, triangle_count;
    size_t vertex_capacity, triangle_capacity;
    bool out_of_memory;
} scene;

typedef struct scene_bounds {
    vec3s low, high;
} scene_bounds;

#define SCENE_LENS 7 // the camera stands at least so many reaches away

typedef struct scene_camera {
    vec3s target;
    float yaw, pitch; // Radians. At 0 it looks from +Z; yaw takes it towards +X and pitch upwards.
    float reach;      // Half of the height that the picture spans at the target.
    float floor;      // The floor's y, or NaN for none.
    float tile;       // The side of the floor's tiles.
} scene_camera;

void scene_free(scene *world);

// Returns the vertex's index.
uint32_t scene_add_vertex(scene *world, scene_vertex vertex);
void scene_add_triangle(scene *world, uint32_t a, uint32_t b, uint32_t c, uint32_t flags);

// An eight-faced bone, thickest near its start.
void scene_add_bone(scene *world, vec3s from, vec3s to, float radius, vec3s colour, uint32_t flags);

// The unit ball under an affine map: round at squareness 0, a box with soft edges towards 1.
void scene_add_ball(scene *world, const mat4s *place, float squareness, vec3s colour, uint32_t flags);

// The box around the vertices; a point at the origin if there are none.
scene_bounds scene_measure(const scene *world);

// The directions to the picture's right, to its top, and back to the camera.
void scene_camera_axes(const scene_camera *camera, vec3s axes[3]);

// The colour 0xRRGGBB, made linear.
vec3s scene_colour(uint32_t srgb);

// The bytes that the scene has, and that drawing it takes.
uint64_t scene_draw_memory(const scene *world, canvas_area area);

// Fills the area, which must lie inside the canvas. False when memory runs out, now or while the scene was built.
bool scene_draw(const scene *world, const scene_camera *camera, canvas *picture, canvas_area area);
