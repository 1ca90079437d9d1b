// Numbers and vectors as VRM writes them. A value that is missing or malformed gives the fallback.
#pragma once

#include "io/gltf/gltf.h"

// VRM 0.x keeps offsets in Unity's axes, whose Z is the other way.
#define VRRIGI_OLD_OFFSET_SIGNS v3_make(1, 1, -1)

float vrrigi_vrm_number(const json_t *object, const char *key, float fallback);

// An array of three numbers, or in 0.x an object with x, y and z.
v3 vrrigi_vrm_vector(const json_t *object, const char *key, v3 fallback);
json_t *vrrigi_vrm_new_vector(v3 value, bool is_old);
