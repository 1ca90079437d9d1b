// Measuring a body as a tailor would. The same tapes serve again after its vertices have moved a little.
#pragma once

#include <vrrig/body.h>

#include "autorig/scan/anatomy.h"

// The chest, the waist, the hips, both thighs and both upper arms.
#define VRRIGI_TAPE_COUNT 7

// A body in one shape.
typedef struct vrrigi_build {
    const v3 *skin;             // what the tapes go round: a scan, which may be open
    const v3 *solid;            // what is weighed: the vertices of a closed mesh
    v3 bones[VRRIG_BONE_COUNT]; // the joints of the limbs
} vrrigi_build;

typedef struct vrrigi_tapes {
    v3 up;
    float metres; // a unit
    uint32_t vertex_count;
    uint8_t *owners;                   // the bone of each vertex of the skin
    uint32_t *ends[VRRIGI_TAPE_COUNT]; // of the edges near each tape, two an edge
    uint32_t edge_counts[VRRIGI_TAPE_COUNT];
    const vrrig_mesh *solid; // lends its triangles
} vrrigi_tapes;

// `skin` has the build's positions. The arrays are put in the arena.
VRRIGI_CHECKED vrrig_result vrrigi_tapes_lay(vrrigi_job *job, vrrigi_arena *arena, const vrrigi_surface *skin,
                                             const uint8_t *owners, const vrrig_mesh *solid, const vrrigi_build *build,
                                             v3 up, vrrigi_tapes *out);

// Gives every vrrig_measure; none is 0.
void vrrigi_tapes_read(const vrrigi_tapes *tapes, const vrrigi_build *build, float *out);

// How far along `up` the soles are.
float vrrigi_tapes_floor(const vrrigi_tapes *tapes, const v3 *skin);

// Takes a build's bones from the places of a humanoid's joints.
void vrrigi_build_set_bones(vrrigi_build *build, const vrrig_skeleton *skeleton, const v3 *joints);
