#include "scene.h"

#include <math.h>
#include <stdlib.h>

void scene_free(scene *world)
{
    free(world->vertices);
    free(world->triangles);
    *world = (scene){0};
}

// The array, with room for one more element unless that sets out_of_memory.
static void *make_room(scene *world, void *array, size_t count, size_t *capacity, size_t element_size)
{
    if (world->out_of_memory || count < *capacity)
        return array;
    size_t wanted = count * 2 + 1024;
    void *grown = wanted < UINT32_MAX / element_size ? realloc(array, wanted * element_size) : NULL;
    if (!grown) {
        world->out_of_memory = true;
        return array;
    }
    *capacity = wanted;
    return grown;
}

uint32_t scene_add_vertex(scene *world, scene_vertex vertex)
{
    world->vertices = make_room(world, world->vertices, world->vertex_count, &world->vertex_capacity, sizeof vertex);
    if (world->out_of_memory)
        return 0;
    world->vertices[world->vertex_count] = vertex;
    return world->vertex_count++;
}

void scene_add_triangle(scene *world, uint32_t a, uint32_t b, uint32_t c, uint32_t flags)
{
    world->triangles =
        make_room(world, world->triangles, world->triangle_count, &world->triangle_capacity, sizeof(scene_triangle));
    if (!world->out_of_memory)
        world->triangles[world->triangle_count++] = (scene_triangle){{a, b, c}, flags};
}

void scene_add_bone(scene *world, vec3s from, vec3s to, float radius, vec3s colour, uint32_t flags)
{
    vec3s along = glms_vec3_normalize(glms_vec3_sub(to, from));
    vec3s aside = fabsf(along.z) < 0.8f ? GLMS_ZUP : GLMS_XUP;
    vec3s spoke = glms_vec3_scale(glms_vec3_crossn(along, aside), radius);
    vec3s waist = glms_vec3_lerp(from, to, 0.18f);

    uint32_t start = scene_add_vertex(world, (scene_vertex){.position = from, .colour = colour});
    uint32_t end = scene_add_vertex(world, (scene_vertex){.position = to, .colour = colour});
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t corner = end + 1 + i, next = end + 1 + (i + 1) % 4;
        scene_add_vertex(world, (scene_vertex){.position = glms_vec3_add(waist, spoke), .colour = colour});
        scene_add_triangle(world, start, next, corner, flags);
        scene_add_triangle(world, end, corner, next, flags);
        spoke = glms_vec3_cross(along, spoke);
    }
}

static vec3s signed_power(vec3s v, float exponent)
{
    for (int c = 0; c < 3; c++)
        v.raw[c] = copysignf(powf(fabsf(v.raw[c]), exponent), v.raw[c]);
    return v;
}

void scene_add_ball(scene *world, const mat4s *place, float squareness, vec3s colour, uint32_t flags)
{
    const uint32_t rows = squareness > 0 ? 16 : 6, columns = 2 * rows;
    mat4s normal_map = glms_mat4_transpose(glms_mat4_inv(*place));
    uint32_t first = world->vertex_count;
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            float down = GLM_PIf * (float)row / (float)rows, around = GLM_PIf * (float)column / (float)rows;
            vec3s round = {{sinf(down) * sinf(around), cosf(down), sinf(down) * cosf(around)}};
            vec3s position = glms_mat4_mulv3(*place, signed_power(round, 1 - squareness), 1);
            vec3s normal = glms_mat4_mulv3(normal_map, signed_power(round, 1 + squareness), 0);
            uint32_t here = scene_add_vertex(world, (scene_vertex){position, glms_vec3_normalize(normal), colour});
            uint32_t next = first + row * columns + (column + 1) % columns;
            if (row < rows) {
                scene_add_triangle(world, here, here + columns, next, flags);
                scene_add_triangle(world, next, here + columns, next + columns, flags);
            }
        }
    }
}

scene_bounds scene_measure(const scene *world)
{
    vec3s first = world->vertex_count ? world->vertices[0].position : glms_vec3_zero();
    scene_bounds bounds = {first, first};
    for (uint32_t i = 1; i < world->vertex_count; i++) {
        bounds.low = glms_vec3_minv(bounds.low, world->vertices[i].position);
        bounds.high = glms_vec3_maxv(bounds.high, world->vertices[i].position);
    }
    return bounds;
}

void scene_camera_axes(const scene_camera *camera, vec3s axes[3])
{
    float level = cosf(camera->pitch);
    axes[0] = (vec3s){{cosf(camera->yaw), 0, -sinf(camera->yaw)}};
    axes[2] = (vec3s){{level * sinf(camera->yaw), sinf(camera->pitch), level * cosf(camera->yaw)}};
    axes[1] = glms_vec3_cross(axes[2], axes[0]);
}

// A gamma of 2 stands in for sRGB's curve: scene_draw undoes it with one square root.
vec3s scene_colour(uint32_t srgb)
{
    vec3s colour = {{(float)(srgb >> 16 & 255) / 255, (float)(srgb >> 8 & 255) / 255, (float)(srgb & 255) / 255}};
    return glms_vec3_mul(colour, colour);
}
