#include "io/gltf/vrm_values.h"

#define LARGEST_NUMBER 1e9

static float number_or(const json_t *value, float fallback)
{
    return json_is_number(value) && fabs(json_number_value(value)) <= LARGEST_NUMBER ? (float)json_number_value(value)
                                                                                     : fallback;
}

float vrrigi_vrm_number(const json_t *object, const char *key, float fallback)
{
    return number_or(json_object_get(object, key), fallback);
}

v3 vrrigi_vrm_vector(const json_t *object, const char *key, v3 fallback)
{
    const json_t *value = json_object_get(object, key);
    if (json_is_object(value))
        return v3_make(vrrigi_vrm_number(value, "x", 0), vrrigi_vrm_number(value, "y", 0),
                       vrrigi_vrm_number(value, "z", 0));
    for (size_t axis = 0; axis < 3; axis++)
        fallback.raw[axis] = number_or(json_array_get(value, axis), fallback.raw[axis]);
    return fallback;
}

json_t *vrrigi_vrm_new_vector(v3 value, bool is_old)
{
    return is_old ? json_pack("{sfsfsf}", "x", (double)value.x, "y", (double)value.y, "z", (double)value.z)
                  : vrrigi_json_floats(value.raw, 3);
}
