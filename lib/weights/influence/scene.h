// What every binding method starts from, and what it gives back.
#pragma once

#include <vrrig/bind.h>

#include "weights/influence/bones.h"
#include "weights/influence/mix.h"

// Points into itself, so it is not copied.
typedef struct vrrigi_scene {
    const vrrigi_surface *surface;
    vrrigi_tree tree;
    vrrigi_winding winding;
    vrrigi_bones bones;
} vrrigi_scene;

// In place of a vrrig_piece_source, for a piece that a bone could see.
#define VRRIGI_PIECE_SEEN 255

typedef struct vrrigi_binding {
    vrrigi_mix *field; // a mix for each vertex, none of them empty
    uint8_t *sources;  // a vrrig_piece_source for each piece
} vrrigi_binding;

// The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_scene_create(vrrigi_job *job, const vrrigi_surface *surface,
                                                const vrrig_skeleton *skeleton, vrrigi_scene *out);

// An empty field, with every piece seen.
VRRIGI_CHECKED vrrig_result vrrigi_binding_create(vrrigi_job *job, const vrrigi_surface *surface, vrrigi_binding *out);

// The last resort: the joint with the nearest bone, seen or not.
uint32_t vrrigi_nearest_joint(const vrrigi_bones *bones, v3 point);
