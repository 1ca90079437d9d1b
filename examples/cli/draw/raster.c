#include "raster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILE = 16
};

bool raster_init(raster *grid, int width, int height)
{
    size_t count = (size_t)width * (size_t)height;
    size_t tile_count = (size_t)(width / TILE + 1) * (size_t)(height / TILE + 1);
    *grid = (raster){width, height, calloc(count, sizeof(float)), malloc(count * sizeof(uint32_t)),
                     malloc(tile_count * sizeof(float))};
    if (!grid->nearness || !grid->triangle || !grid->farthest)
        return false;
    for (size_t i = 0; i < tile_count; i++)
        grid->farthest[i] = -FLT_MAX;
    memset(grid->triangle, 0xff, count * sizeof(uint32_t));
    return true;
}

void raster_free(raster *grid)
{
    free(grid->nearness);
    free(grid->triangle);
    free(grid->farthest);
    *grid = (raster){0};
}

// The first sample whose centre is not below the coordinate, from 0 to the count; 0 for NaN.
static int sample_from(float coordinate, int count)
{
    float index = coordinate + 0.5f;
    return index >= (float)count ? count : index > 0 ? (int)index : 0;
}

typedef struct span {
    int from, to;
} span;

static span clip_span(span s, int from, int to)
{
    return (span){s.from > from ? s.from : from, s.to < to ? s.to : to};
}

// Returns whether any sample changed.
static bool fill_row(raster *grid, const vec3s corners[3], uint32_t id, int y, span columns)
{
    vec3s nearness = {{corners[0].z, corners[1].z, corners[2].z}};
    bool changed = false;
    for (int x = columns.from; x < columns.to; x++) {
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
            changed = true;
        }
    }
    return changed;
}

// The columns that a triangle may cover between two heights, with one to spare on each side.
static span columns_between(const raster *grid, const vec3s corners[3], float top, float bottom)
{
    float left = FLT_MAX, right = -FLT_MAX;
    for (int c = 0; c < 3; c++) {
        vec3s a = corners[c], b = corners[(c + 1) % 3];
        if (glm_max(a.y, b.y) < top || glm_min(a.y, b.y) > bottom)
            continue;
        float pace = a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y);
        float first = a.x + (glm_clamp(a.y, top, bottom) - a.y) * pace;
        float last = b.x + (glm_clamp(b.y, top, bottom) - b.y) * pace;
        left = glm_min(left, glm_min(first, last));
        right = glm_max(right, glm_max(first, last));
    }
    return (span){sample_from(left - 1, grid->width), sample_from(right + 1, grid->width)};
}

static float farthest_in(const raster *grid, span columns, span rows)
{
    float farthest = FLT_MAX;
    for (int y = rows.from; y < rows.to; y++) {
        for (size_t sample = (size_t)y * (size_t)grid->width + (size_t)columns.from,
                    end = sample + (size_t)(columns.to - columns.from);
             sample < end; sample++) {
            if (grid->triangle[sample] == RASTER_EMPTY)
                return -FLT_MAX;
            farthest = glm_min(farthest, grid->nearness[sample]);
        }
    }
    return farthest;
}

// One row of tiles. A tile in which the triangle is behind all that is there costs no samples.
static void fill_band(raster *grid, const vec3s corners[3], uint32_t id, span rows)
{
    vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
    float along_x = -normal.x / normal.z, along_y = -normal.y / normal.z;
    float nearest = glm_max(corners[0].z, glm_max(corners[1].z, corners[2].z));
    span columns = columns_between(grid, corners, (float)rows.from, (float)rows.to), covered[TILE];
    int top = rows.from / TILE * TILE;
    bool knows_rows = false;
    for (int left = columns.from / TILE * TILE; left < columns.to; left += TILE) {
        float *farthest = &grid->farthest[top / TILE * (grid->width / TILE + 1) + left / TILE];
        float at_best = corners[0].z + along_x * ((float)(left + (along_x > 0 ? TILE : 0)) - corners[0].x) +
                        along_y * ((float)(top + (along_y > 0 ? TILE : 0)) - corners[0].y);
        if (at_best < *farthest || nearest < *farthest)
            continue;
        bool changed = false;
        for (int y = rows.from; y < rows.to; y++) {
            if (!knows_rows)
                covered[y - top] = columns_between(grid, corners, (float)y + 0.5f, (float)y + 0.5f);
            changed |= fill_row(grid, corners, id, y, clip_span(covered[y - top], left, left + TILE));
        }
        knows_rows = true;
        if (changed)
            *farthest = farthest_in(grid, clip_span((span){0, grid->width}, left, left + TILE),
                                    clip_span((span){0, grid->height}, top, top + TILE));
    }
}

void raster_triangle(raster *grid, const vec3s corners[3], uint32_t id)
{
    vec3s low = glms_vec3_minv(corners[0], glms_vec3_minv(corners[1], corners[2]));
    vec3s high = glms_vec3_maxv(corners[0], glms_vec3_maxv(corners[1], corners[2]));
    span columns = {sample_from(low.x, grid->width), sample_from(high.x, grid->width)};
    span rows = {sample_from(low.y, grid->height), sample_from(high.y, grid->height)};
    if (columns.to - columns.from <= TILE) {
        for (int y = rows.from; y < rows.to; y++)
            fill_row(grid, corners, id, y, columns);
        return;
    }
    for (int top = rows.from / TILE * TILE; top < rows.to; top += TILE)
        fill_band(grid, corners, id, clip_span(rows, top, top + TILE));
}
