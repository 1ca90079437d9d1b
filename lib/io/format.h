// Telling the formats apart.
#pragma once

#include "core/math.h"
#include "io/source.h"

// By the extension, in any letter case; AUTO if that tells nothing. The path may be NULL.
vrrig_format vrrigi_format_of_path(const char *path);

// By the content, and where that is unclear by the path. GLB and GLTF stand for VRM too.
VRRIGI_CHECKED vrrig_result vrrigi_format_of_content(vrrigi_job *job, vrrigi_slice content, const char *path,
                                                     vrrig_format *out);

// Whether the size is the one that a binary STL header states.
bool vrrigi_is_binary_stl(vrrigi_slice content);

#define VRRIGI_Z_UP_TO_Y_UP quat_about(V3_X, -VRRIGI_PI / 2)

#define VRRIGI_STL_HEADER_SIZE 84
#define VRRIGI_STL_FACET_SIZE 50
