// Takes a scene's picture. Triangles are first rasterised at 3 x 3 samples a pixel; each pixel is then shaded once for
// every run of samples that see the same triangle, which smooths edges at little more than the cost of one sample.
#include "raster.h"
#include "scene.h"
#include "shadow.h"

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLES = 3,
    CAST_SIDE = 768, // of the two shadows' maps
    CONTACT_SIDE = 128
};

typedef struct exposure {
    const scene *world;
    const scene_camera *camera;
    vec3s eye, axes[3];
    float focal;      // In samples.
    vec3s key, fill;  // Towards the two lights, which turn with the camera.
    vec3s *projected; // For each vertex, x and y in samples and the inverse of its depth.
    raster seen;
    shadow cast, contact;
} exposure;

static vec3s add_scaled(vec3s sum, vec3s v, float scale)
{
    return glms_vec3_add(sum, glms_vec3_scale(v, scale));
}

// A direction given as seen by a level camera.
static vec3s turn_with_camera(const exposure *shot, float right, float up, float back)
{
    vec3s level_back = glms_vec3_cross(shot->axes[0], GLMS_YUP);
    return glms_vec3_normalize(add_scaled(add_scaled((vec3s){{0, up, 0}}, shot->axes[0], right), level_back, back));
}

static void place_camera(exposure *shot)
{
    const scene_camera *camera = shot->camera;
    scene_bounds bounds = scene_measure(shot->world);
    vec3s farthest =
        glms_vec3_maxv(glms_vec3_sub(bounds.high, camera->target), glms_vec3_sub(camera->target, bounds.low));
    // A long lens from outside the scene: nothing is behind the camera, so nothing needs clipping.
    float distance = fmaxf(SCENE_LENS * camera->reach, 2 * glms_vec3_norm(farthest));
    scene_camera_axes(camera, shot->axes);
    shot->eye = add_scaled(camera->target, shot->axes[2], distance);
    shot->focal = (float)shot->seen.height / 2 * distance / camera->reach;
    shot->key = turn_with_camera(shot, -0.5f, 0.9f, 0.6f);
    shot->fill = turn_with_camera(shot, 0.8f, -0.05f, 0.5f);
}

static void projected_corners(const exposure *shot, uint32_t triangle, vec3s corners[3])
{
    for (int c = 0; c < 3; c++)
        corners[c] = shot->projected[shot->world->triangles[triangle].corners[c]];
}

static void find_visible(exposure *shot)
{
    const scene *world = shot->world;
    for (uint32_t i = 0; i < world->vertex_count; i++) {
        vec3s offset = glms_vec3_sub(world->vertices[i].position, shot->eye);
        float nearness = -1 / glms_vec3_dot(offset, shot->axes[2]), zoom = shot->focal * nearness;
        shot->projected[i] =
            (vec3s){{(float)shot->seen.width / 2 + glms_vec3_dot(offset, shot->axes[0]) * zoom,
                     (float)shot->seen.height / 2 - glms_vec3_dot(offset, shot->axes[1]) * zoom, nearness}};
    }
    for (uint32_t i = 0; i < world->triangle_count; i++) {
        vec3s corners[3];
        projected_corners(shot, i, corners);
        // Depths differ by a factor of three at most, so four puts these before all others.
        if (world->triangles[i].flags & SCENE_X_RAY)
            for (int c = 0; c < 3; c++)
                corners[c].z *= 4;
        raster_triangle(&shot->seen, corners, i);
    }
}

// How much of a grid line covers a pixel of that footprint; both are in tiles.
static float grid_line(float coordinate, float footprint)
{
    float distance = fabsf(coordinate - floorf(coordinate + 0.5f));
    return glm_clamp_zo(1 - distance / footprint) * glm_clamp_zo(1 - 3 * footprint);
}

static vec3s shade_backdrop(const exposure *shot, float x, float y)
{
    const scene_camera *camera = shot->camera;
    vec3s colour = glms_vec3_lerp(scene_colour(0xdfe5ec), scene_colour(0xf6f7f9), y / (float)shot->seen.height);
    vec3s ray = glms_vec3_negate(shot->axes[2]);
    ray = add_scaled(ray, shot->axes[0], (x - (float)shot->seen.width / 2) / shot->focal);
    ray = add_scaled(ray, shot->axes[1], ((float)shot->seen.height / 2 - y) / shot->focal);
    if (!(ray.y < 0 && shot->eye.y > camera->floor))
        return colour;

    float depth = (camera->floor - shot->eye.y) / ray.y;
    vec3s point = add_scaled(shot->eye, ray, depth);
    float across = SAMPLES * depth / shot->focal / camera->tile, away = across / -ray.y;
    float sine = fabsf(shot->axes[0].z), cosine = fabsf(shot->axes[0].x);
    float line = fmaxf(grid_line(point.x / camera->tile, across * cosine + away * sine),
                       grid_line(point.z / camera->tile, across * sine + away * cosine));
    vec2s out = {{point.x - camera->target.x, point.z - camera->target.z}};
    float presence = 1 - glm_smoothstep(1, 5, glms_vec2_norm(out) / camera->tile);
    float light = (1 - 0.24f * line * presence) * (1 - 0.42f * shadow_on_floor(&shot->cast, point)) *
                  (1 - 0.6f * shadow_on_floor(&shot->contact, point));
    return glms_vec3_mul(colour, glms_vec3_lerp((vec3s){{0, 0.03f, 0.1f}}, GLMS_VEC3_ONE, light));
}

// The point of a triangle that a sample sees, with a unit normal on the camera's side.
static scene_vertex surface_at(const exposure *shot, uint32_t triangle, float x, float y)
{
    vec3s corners[3], positions[3];
    projected_corners(shot, triangle, corners);
    vec3s shares = glms_vec3_mul(raster_areas(corners, x, y), (vec3s){{corners[0].z, corners[1].z, corners[2].z}});
    shares = glms_vec3_divs(shares, shares.x + shares.y + shares.z);

    scene_vertex point = {0};
    for (int c = 0; c < 3; c++) {
        const scene_vertex *vertex = &shot->world->vertices[shot->world->triangles[triangle].corners[c]];
        positions[c] = vertex->position;
        point.position = add_scaled(point.position, vertex->position, shares.raw[c]);
        point.normal = add_scaled(point.normal, vertex->normal, shares.raw[c]);
        point.colour = add_scaled(point.colour, vertex->colour, shares.raw[c]);
    }
    vec3s flat = glms_vec3_crossn(glms_vec3_sub(positions[1], positions[0]), glms_vec3_sub(positions[2], positions[0]));
    if (glms_vec3_dot(flat, glms_vec3_sub(shot->eye, point.position)) < 0)
        flat = glms_vec3_negate(flat);
    float agreement = glms_vec3_dot(flat, point.normal);
    point.normal = agreement == 0 ? flat : glms_vec3_scale_as(point.normal, copysignf(1, agreement));
    return point;
}

static vec3s shade_surface(const exposure *shot, uint32_t triangle, float x, float y)
{
    scene_vertex point = surface_at(shot, triangle, x, y);
    bool x_ray = shot->world->triangles[triangle].flags & SCENE_X_RAY;
    float lit = x_ray ? 1 : 1 - 0.75f * shadow_on_surface(&shot->cast, point.position, point.normal);
    float key = lit * glm_clamp_zo((glms_vec3_dot(point.normal, shot->key) + 0.15f) / 1.15f);
    float fill = glm_clamp_zo(glms_vec3_dot(point.normal, shot->fill));
    float facing = glm_clamp_zo(glms_vec3_dot(point.normal, shot->axes[2]));

    vec3s light =
        glms_vec3_lerp((vec3s){{0.13f, 0.11f, 0.1f}}, (vec3s){{0.21f, 0.22f, 0.25f}}, point.normal.y / 2 + 0.5f);
    light = add_scaled(light, (vec3s){{0.8f, 0.77f, 0.72f}}, key);
    light = add_scaled(light, (vec3s){{0.16f, 0.18f, 0.22f}}, fill);
    light = glms_vec3_adds(light, (0.1f + 0.5f * glm_max(-shot->axes[2].y, 0)) * facing); // more from underneath

    vec3s halfway = glms_vec3_normalize(glms_vec3_add(shot->key, shot->axes[2]));
    float gloss = 0.09f * lit * powf(glm_clamp_zo(glms_vec3_dot(point.normal, halfway)), 36);
    vec3s colour = glms_vec3_adds(glms_vec3_mul(point.colour, light), gloss);
    // The floor hides nothing, but what sinks into it is pale.
    if (point.position.y < shot->camera->floor - 0.01f * shot->camera->tile)
        colour = glms_vec3_lerp(colour, scene_colour(0xb4c8e6), 0.6f);
    return colour;
}

// How much ink the triangle's edges put on a sample. Small triangles get less, or a dense mesh would be black.
static float wire_ink(const exposure *shot, uint32_t triangle, float x, float y)
{
    vec3s corners[3];
    projected_corners(shot, triangle, corners);
    vec3s areas = glms_vec3_abs(raster_areas(corners, x, y));
    float nearest = FLT_MAX, perimeter = 0;
    for (int c = 0; c < 3; c++) {
        vec3s edge = glms_vec3_sub(corners[(c + 1) % 3], corners[(c + 2) % 3]);
        float length = sqrtf(edge.x * edge.x + edge.y * edge.y);
        nearest = glm_min(nearest, areas.raw[c] / length);
        perimeter += length;
    }
    float inradius = (areas.x + areas.y + areas.z) / perimeter;
    return glm_clamp_zo(0.55f * SAMPLES - nearest) * glm_clamp(0.3f + 0.3f * inradius / SAMPLES, 0, 0.88f);
}

static vec3s shade_pixel(const exposure *shot, int column, int row)
{
    const vec3s ink = scene_colour(0x1c2a3c);
    vec3s sum = glms_vec3_zero(), colour = sum;
    uint32_t shaded = RASTER_EMPTY;
    int uncovered = 0;
    for (int y = row * SAMPLES; y < (row + 1) * SAMPLES; y++) {
        for (int x = column * SAMPLES; x < (column + 1) * SAMPLES; x++) {
            uint32_t triangle = shot->seen.triangle[(size_t)y * (size_t)shot->seen.width + (size_t)x];
            if (triangle == RASTER_EMPTY) {
                uncovered++;
                continue;
            }
            if (triangle != shaded)
                colour = shade_surface(shot, triangle, (float)x + 0.5f, (float)y + 0.5f);
            shaded = triangle;
            bool wire = shot->world->triangles[triangle].flags & SCENE_WIRE;
            float inked = wire ? wire_ink(shot, triangle, (float)x + 0.5f, (float)y + 0.5f) : 0;
            sum = glms_vec3_add(sum, glms_vec3_lerp(colour, ink, inked));
        }
    }
    if (uncovered) {
        colour = shade_backdrop(shot, ((float)column + 0.5f) * SAMPLES, ((float)row + 0.5f) * SAMPLES);
        sum = add_scaled(sum, colour, (float)uncovered);
    }
    return glms_vec3_divs(sum, SAMPLES * SAMPLES);
}

static void develop(const exposure *shot, canvas *picture, canvas_area area)
{
    for (int row = 0; row < area.height; row++) {
        uint8_t *out = picture->pixels + ((size_t)(area.y + row) * (size_t)picture->width + (size_t)area.x) * 3;
        for (int column = 0; column < area.width; column++) {
            vec3s colour = shade_pixel(shot, column, row);
            for (int c = 0; c < 3; c++)
                *out++ = (uint8_t)(colour.raw[c] > 0 ? 255 * sqrtf(glm_min(colour.raw[c], 1)) + 0.5f : 0);
        }
    }
}

uint64_t scene_draw_memory(const scene *world, canvas_area area)
{
    const uint64_t bytes_a_sample = 9, samples = (uint64_t)area.width * (uint64_t)area.height * SAMPLES * SAMPLES;
    return bytes_a_sample * (samples + (uint64_t)CAST_SIDE * CAST_SIDE + (uint64_t)CONTACT_SIDE * CONTACT_SIDE) +
           world->vertex_capacity * (sizeof(scene_vertex) + sizeof(vec3s)) +
           world->triangle_capacity * sizeof(scene_triangle);
}

bool scene_draw(const scene *world, const scene_camera *camera, canvas *picture, canvas_area area)
{
    exposure shot = {.world = world, .camera = camera, .projected = calloc(world->vertex_count + 1, sizeof(vec3s))};
    bool ready =
        !world->out_of_memory && shot.projected && raster_init(&shot.seen, area.width * SAMPLES, area.height * SAMPLES);
    if (ready) {
        place_camera(&shot);
        float floor = isnan(camera->floor) ? scene_measure(world).low.y : camera->floor;
        ready = shadow_cast(&shot.cast, world, floor, (shadow_light){shot.key, 0.6f, CAST_SIDE}) &&
                shadow_cast(&shot.contact, world, floor, (shadow_light){GLMS_YUP, 0.25f, CONTACT_SIDE});
    }
    if (ready) {
        find_visible(&shot);
        develop(&shot, picture, area);
    }
    shadow_free(&shot.contact);
    shadow_free(&shot.cast);
    raster_free(&shot.seen);
    free(shot.projected);
    return ready;
}
