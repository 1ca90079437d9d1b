// What a distant light cannot reach, on the floor and on the scene itself.
#pragma once

#include "raster.h"
#include "scene.h"

typedef struct shadow {
    raster heights; // The scene pressed onto the floor along the light; nearness is height above the floor.
    float *soft;    // Its blurred outline, coarser.
    vec3s slant;    // Towards the light, with a y of 1.
    vec3s corner;   // Where on the floor the raster starts.
    float cell;     // The side of one sample.
} shadow;

typedef struct shadow_light {
    vec3s direction; // Towards the light, which is above the horizon.
    float fade;      // The height, as a share of the scene's size, at which a thing's shadow is half as dark.
    int resolution;  // A multiple of 128.
} shadow_light;

// False when memory runs out. Free it either way.
bool shadow_cast(shadow *map, const scene *world, float floor, shadow_light light);
void shadow_free(shadow *map);

// Darkness from 0 to 1, at a point of the floor and at a point of the scene with its unit normal.
float shadow_on_floor(const shadow *map, vec3s point);
float shadow_on_surface(const shadow *map, vec3s point, vec3s normal);
