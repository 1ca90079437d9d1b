#include "shadow.h"

#include <math.h>
#include <stdlib.h>

enum {
    SOFT_SIDE = 128,
    BLUR_PASSES = 4,
};

// Where the point's shadow falls in the raster, and its height above the floor.
static vec3s press(const shadow *map, vec3s point)
{
    vec3s p = glms_vec3_sub(point, map->corner);
    return (vec3s){{(p.x - p.y * map->slant.x) / map->cell, (p.z - p.y * map->slant.z) / map->cell, p.y}};
}

// Lays the raster over the whole shadow, with a margin for the blur.
static void cover_scene(shadow *map, const scene *world, float size)
{
    vec3s low = glms_vec3_broadcast(FLT_MAX), high = glms_vec3_broadcast(-FLT_MAX);
    map->cell = 1;
    for (uint32_t i = 0; i < world->vertex_count; i++) {
        vec3s pressed = press(map, world->vertices[i].position);
        low = glms_vec3_minv(low, pressed);
        high = glms_vec3_maxv(high, pressed);
    }
    float side = 1.15f * fmaxf(size, fmaxf(high.x - low.x, high.y - low.y));
    map->corner.x = (low.x + high.x - side) / 2;
    map->corner.z = (low.y + high.y - side) / 2;
    map->cell = side / (float)map->heights.width;
}

// One pass of the kernel 1 2 1 along rows or columns.
static void blur(float *cells, size_t along, size_t across)
{
    for (size_t line = 0; line < SOFT_SIDE; line++) {
        float *cell = cells + line * across, before = 0;
        for (int i = 0; i + 1 < SOFT_SIDE; i++, cell += along) {
            float here = *cell;
            *cell = (before + 2 * here + cell[along]) / 4;
            before = here;
        }
    }
}

static void soften(shadow *map, float half_height)
{
    const raster *grid = &map->heights;
    const float share = (float)(SOFT_SIDE * SOFT_SIDE) / (float)(grid->width * grid->height);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            if (grid->triangle[y * grid->width + x] == RASTER_EMPTY)
                continue;
            float height = grid->nearness[y * grid->width + x] / half_height;
            map->soft[y * SOFT_SIDE / grid->height * SOFT_SIDE + x * SOFT_SIDE / grid->width] +=
                share / (1 + height * height);
        }
    }
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        blur(map->soft, 1, SOFT_SIDE);
        blur(map->soft, SOFT_SIDE, 1);
    }
}

bool shadow_cast(shadow *map, const scene *world, float floor, shadow_light light)
{
    *map = (shadow){.slant = glms_vec3_divs(light.direction, light.direction.y), .corner = {{0, floor, 0}}};
    map->soft = calloc((size_t)SOFT_SIDE * SOFT_SIDE, sizeof(float));
    if (!map->soft || !raster_init(&map->heights, light.resolution, light.resolution))
        return false;

    scene_bounds bounds = scene_measure(world);
    float size = fmaxf(glms_vec3_max(glms_vec3_sub(bounds.high, bounds.low)), FLT_MIN);
    cover_scene(map, world, size);
    for (uint32_t i = 0; i < world->triangle_count; i++) {
        const scene_triangle *triangle = &world->triangles[i];
        if (triangle->flags & SCENE_X_RAY)
            continue;
        vec3s corners[3];
        for (int c = 0; c < 3; c++)
            corners[c] = press(map, world->vertices[triangle->corners[c]].position);
        raster_triangle(&map->heights, corners, i);
    }
    soften(map, light.fade * size);
    return true;
}

void shadow_free(shadow *map)
{
    raster_free(&map->heights);
    free(map->soft);
    map->soft = NULL;
}

float shadow_on_floor(const shadow *map, vec3s point)
{
    vec3s at = glms_vec3_subs(glms_vec3_scale(press(map, point), (float)SOFT_SIDE / (float)map->heights.width), 0.5f);
    if (!(at.x >= 0 && at.y >= 0 && at.x < SOFT_SIDE - 1 && at.y < SOFT_SIDE - 1))
        return 0;
    int x = (int)at.x, y = (int)at.y;
    const float *cell = &map->soft[y * SOFT_SIDE + x];
    float u = at.x - (float)x, v = at.y - (float)y;
    return glm_lerp(glm_lerp(cell[0], cell[1], u), glm_lerp(cell[SOFT_SIDE], cell[SOFT_SIDE + 1], u), v);
}

float shadow_on_surface(const shadow *map, vec3s point, vec3s normal)
{
    enum {
        REACH = 3
    };
    const raster *grid = &map->heights;
    // Lifted off its surface by the filter's reach, a point does not shade itself.
    vec3s at = press(map, glms_vec3_add(point, glms_vec3_scale(normal, REACH * map->cell)));
    if (!(at.x >= REACH && at.y >= REACH && at.x < (float)(grid->width - REACH) &&
          at.y < (float)(grid->height - REACH)))
        return 0;

    float dark = 0;
    int left = (int)(at.x + 0.5f) - REACH, top = (int)(at.y + 0.5f) - REACH;
    for (int y = top; y < top + 2 * REACH; y++) {
        for (int x = left; x < left + 2 * REACH; x++) {
            int sample = y * grid->width + x;
            if (grid->triangle[sample] == RASTER_EMPTY)
                continue;
            float tent = (REACH - fabsf((float)x + 0.5f - at.x)) * (REACH - fabsf((float)y + 0.5f - at.y));
            dark += tent * glm_clamp_zo((grid->nearness[sample] - at.z) / (4 * map->cell));
        }
    }
    return dark / (REACH * REACH * REACH * REACH);
}
