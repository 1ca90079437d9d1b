#include "raster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool raster_init(raster *grid, int width, int height)
{
    size_t count = (size_t)width * (size_t)height;
    *grid = (raster){width, height, calloc(count, sizeof(float)), malloc(count * sizeof(uint32_t))};
    if (!grid->nearness || !grid->triangle)
        return false;
    memset(grid->triangle, 0xff, count * sizeof(uint32_t));
    return true;
}

void raster_free(raster *grid)
{
    free(grid->nearness);
    free(grid->triangle);
    *grid = (raster){0};
}

// The first sample whose centre is not below the coordinate, from 0 to the count; 0 for NaN.
static int sample_from(float coordinate, int count)
{
    float index = coordinate + 0.5f;
    return index >= (float)count ? count : index > 0 ? (int)index : 0;
}

void raster_triangle(raster *grid, const vec3s corners[3], uint32_t id)
{
    vec3s low = glms_vec3_minv(corners[0], glms_vec3_minv(corners[1], corners[2]));
    vec3s high = glms_vec3_maxv(corners[0], glms_vec3_maxv(corners[1], corners[2]));
    int left = sample_from(low.x, grid->width), right = sample_from(high.x, grid->width);
    int top = sample_from(low.y, grid->height), bottom = sample_from(high.y, grid->height);
    vec3s nearness = {{corners[0].z, corners[1].z, corners[2].z}};

    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            // Neighbours compute a shared edge's area from the same products, so no sample falls between them.
            vec3s areas = raster_areas(corners, (float)x + 0.5f, (float)y + 0.5f);
            float total = areas.x + areas.y + areas.z;
            if (!(glms_vec3_min(areas) >= 0 || glms_vec3_max(areas) <= 0) || total == 0)
                continue;
            float here = glms_vec3_dot(areas, nearness) / total;
            size_t sample = (size_t)y * (size_t)grid->width + (size_t)x;
            if (grid->triangle[sample] == RASTER_EMPTY || here > grid->nearness[sample]) {
                grid->nearness[sample] = here;
                grid->triangle[sample] = id;
            }
        }
    }
}
