#include <vrrig/axes.h>

#include "core/abi.h"
#include "core/math.h"

#define HALF_ROOT_2 0.70710678f

// The system's coordinate i is sign[i] times our coordinate axis[i].
typedef struct preset {
    int axis[3];
    float sign[3];
    float handedness;
    float units_per_metre;
    float device_turn[4]; // from a device's axes in OpenXR to what the mapping makes of its axes in the system
    bool reverses_triangles;
} preset;

// Mirroring alone turns cross(b - a, c - a) to the back of a triangle. Unreal wants it there, and Unity in front.
static const preset presets[VRRIG_AXES_COUNT] = {
    [VRRIG_AXES_GLTF] = {{0, 1, 2}, {1, 1, 1}, 1, 1, {0, 0, 0, 1}, false},
    [VRRIG_AXES_OPENXR] = {{0, 1, 2}, {1, 1, 1}, 1, 1, {0, 0, 0, 1}, false},
    [VRRIG_AXES_UNITY] = {{0, 1, 2}, {-1, 1, 1}, -1, 1, {0, 1, 0, 0}, true},
    [VRRIG_AXES_UNREAL] = {{0, 2, 1}, {1, 1, 1}, -1, 100, {0, -HALF_ROOT_2, 0, HALF_ROOT_2}, false},
};

typedef void (*convert_fn)(const preset *from, const preset *to, void *element);

static void map_vector(const preset *from, const preset *to, float *vector, float factor)
{
    float ours[3];
    for (int i = 0; i < 3; i++)
        ours[from->axis[i]] = from->sign[i] * vector[i];
    for (int i = 0; i < 3; i++)
        vector[i] = to->sign[i] * ours[to->axis[i]] * factor;
}

static void convert_position(const preset *from, const preset *to, void *position)
{
    map_vector(from, to, position, to->units_per_metre / from->units_per_metre);
}

static void convert_direction(const preset *from, const preset *to, void *direction)
{
    map_vector(from, to, direction, 1);
}

// In a mirror a turn goes the other way round its axis.
static void convert_rotation(const preset *from, const preset *to, void *rotation)
{
    map_vector(from, to, rotation, from->handedness * to->handedness);
}

static void convert_transform(const preset *from, const preset *to, void *element)
{
    vrrig_transform *transform = element;
    convert_position(from, to, transform->position);
    convert_rotation(from, to, transform->rotation);
    float ours[3];
    for (int i = 0; i < 3; i++)
        ours[from->axis[i]] = transform->scale[i];
    for (int i = 0; i < 3; i++)
        transform->scale[i] = ours[to->axis[i]];
}

static void convert_tracker(const preset *from, const preset *to, void *element)
{
    vrrig_tracker *tracker = element;
    const quat turn = quat_mul(quat_load(from->device_turn), quat_inverse(quat_load(to->device_turn)));
    convert_position(from, to, tracker->position);
    convert_rotation(from, &presets[VRRIG_AXES_GLTF], tracker->rotation);
    quat_store(tracker->rotation, quat_mul(quat_load(tracker->rotation), turn));
    convert_rotation(&presets[VRRIG_AXES_GLTF], to, tracker->rotation);
}

static void convert_triangle(const preset *from, const preset *to, void *element)
{
    uint32_t *corners = element;
    if (from->reverses_triangles != to->reverses_triangles) {
        const uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

static vrrig_result convert_each(vrrig_axes from, vrrig_axes to, convert_fn convert, void *array, uint32_t count,
                                 uint32_t stride, size_t size, vrrig_error *error)
{
    if (from >= VRRIG_AXES_COUNT || to >= VRRIG_AXES_COUNT)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there are no axes number %u", u32_max(from, to));
    if (count > 0)
        VRRIGI_REQUIRE(error, array);
    VRRIGI_TRY(vrrigi_stride_resolve(&stride, size, "the array", error));
    for (uint32_t i = 0; i < count; i++) {
        // A stride need not keep elements aligned.
        union {
            vrrig_transform transform;
            vrrig_tracker tracker;
            uint32_t corners[3];
            float numbers[4];
        } element;
        char *place = (char *)array + (size_t)i * stride;
        memcpy(&element, place, size);
        convert(&presets[from], &presets[to], &element);
        memcpy(place, &element, size);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_axes_convert_positions(vrrig_axes from, vrrig_axes to, float *positions, uint32_t count,
                                          uint32_t stride, vrrig_error *error)
{
    return convert_each(from, to, convert_position, positions, count, stride, 3 * sizeof *positions, error);
}

vrrig_result vrrig_axes_convert_directions(vrrig_axes from, vrrig_axes to, float *directions, uint32_t count,
                                           uint32_t stride, vrrig_error *error)
{
    return convert_each(from, to, convert_direction, directions, count, stride, 3 * sizeof *directions, error);
}

vrrig_result vrrig_axes_convert_rotations(vrrig_axes from, vrrig_axes to, float *rotations, uint32_t count,
                                          uint32_t stride, vrrig_error *error)
{
    return convert_each(from, to, convert_rotation, rotations, count, stride, 4 * sizeof *rotations, error);
}

vrrig_result vrrig_axes_convert_transforms(vrrig_axes from, vrrig_axes to, vrrig_transform *transforms, uint32_t count,
                                           vrrig_error *error)
{
    return convert_each(from, to, convert_transform, transforms, count, 0, sizeof *transforms, error);
}

vrrig_result vrrig_axes_convert_trackers(vrrig_axes from, vrrig_axes to, vrrig_tracker *trackers, uint32_t count,
                                         vrrig_error *error)
{
    return convert_each(from, to, convert_tracker, trackers, count, 0, sizeof *trackers, error);
}

vrrig_result vrrig_axes_convert_triangles(vrrig_axes from, vrrig_axes to, uint32_t *indices, uint32_t triangle_count,
                                          vrrig_error *error)
{
    return convert_each(from, to, convert_triangle, indices, triangle_count, 0, 3 * sizeof *indices, error);
}
