// Which bones lie inside which piece of a surface. A piece takes heat from the bones that it houses, which keeps hair
// off the arms and lets a coat see through the shirt beneath it.
#pragma once

#include "weights/influence/scene.h"

enum {
    VRRIGI_ELSEWHERE, // in another piece only
    VRRIGI_HOUSED,
    VRRIGI_BESIDE // in no piece, and this one may take it
};

typedef struct vrrigi_home {
    const uint8_t *bones; // one of the above for each joint
    vrrigi_tree tree;     // of its own triangles; only if it houses a bone
    bool houses_bone;
    v3 low, high;
    float area;
    float openness; // the length of its area normals' sum over its area: 0 if closed, 1 if flat
} vrrigi_home;

// Gives a home for each piece. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_homes_find(vrrigi_job *job, const vrrigi_scene *scene, vrrigi_home **out);
