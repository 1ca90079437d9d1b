// A part of a shell as a surface of its own, on which to solve.
#pragma once

#include "sketch/shell.h"

typedef struct vrrigi_region {
    vrrigi_surface surface; // one piece, with no `neighbours` and no `welded`
    uint32_t *vertices;     // the shell's number for each of its own
} vrrigi_region;

// Takes the triangles at the chosen vertices, of which there must be some. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_region_create(vrrigi_job *job, const vrrigi_shell *shell, const bool *is_chosen,
                                                 vrrigi_region *out);
