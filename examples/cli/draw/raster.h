// Triangles to a grid of samples. The camera and the lights share it.
#pragma once

#include <cglm/struct.h>
#include <stdbool.h>
#include <stdint.h>

#define RASTER_EMPTY UINT32_MAX

typedef struct raster {
    int width, height;
    float *nearness;    // Of what covers each sample; the greatest wins.
    uint32_t *triangle; // What covers each sample, or RASTER_EMPTY.
    float *farthest;    // For each tile of samples, a nearness that all of them have reached.
} raster;

// Makes an empty raster; false when memory runs out. Free it either way.
bool raster_init(raster *grid, int width, int height);
void raster_free(raster *grid);

// Draws either side of a triangle. A corner is x and y in samples, and nearness. Sample centres are at halves.
void raster_triangle(raster *grid, const vec3s corners[3], uint32_t id);

// For each corner, twice the signed area between the point and the opposite edge.
static inline vec3s raster_areas(const vec3s corners[3], float x, float y)
{
    float ax = corners[0].x - x, ay = corners[0].y - y;
    float bx = corners[1].x - x, by = corners[1].y - y;
    float cx = corners[2].x - x, cy = corners[2].y - y;
    return (vec3s){{bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx}};
}
