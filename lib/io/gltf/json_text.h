// JSON to and from text. jansson recurses, and reads the locale; neither may reach it from outside.
#pragma once

#include "io/gltf/gltf.h"

VRRIGI_CHECKED vrrig_result vrrigi_json_parse(vrrigi_job *job, vrrigi_slice bytes, json_t **out);

// Appends the text, on one line or indented.
VRRIGI_CHECKED vrrig_result vrrigi_json_print(const json_t *json, bool indented, vrrigi_bytes *out);
