// The database. A source is kept whole, and a part is the joints between its seams with the weight that they have.
#pragma once

#include <vrrig/parts.h>

#include "autorig/parts/tags.h"
#include "weights/influence/mix.h"

#define VRRIGI_SPOTS 4000 // at most, a source
#define VRRIGI_SPOT_BONES 4

// A point of a source that moves with its humanoid bones.
typedef struct vrrigi_spot {
    v3 position, normal;
    float weights[VRRIGI_SPOT_BONES];
    uint8_t bones[VRRIGI_SPOT_BONES]; // the heaviest first
} vrrigi_spot;

// Positions are in the space of the mesh's working surface.
typedef struct vrrigi_part_source {
    const char *name;
    const vrrig_mesh *mesh;
    const vrrig_skeleton *skeleton;
    const vrrig_weights *weights;
    vrrigi_tags tags;

    v3 *joints;
    uint8_t *joint_bones; // the bone that each joint is or moves with; never one of the face
    vrrigi_spot *spots;
    uint32_t spot_count;
} vrrigi_part_source;

struct vrrig_parts {
    vrrigi_handle handle;
    uint32_t source_count;
    vrrigi_part_source *sources;
};

// The job holds the new database, which has room for `capacity` sources.
VRRIGI_CHECKED vrrig_result vrrigi_database_allocate(vrrigi_job *job, uint32_t capacity, vrrig_parts **out);

// Finds the tags unless they are given.
VRRIGI_CHECKED vrrig_result vrrigi_database_add(vrrigi_job *job, vrrig_parts *parts, const vrrig_part_source *given,
                                                const vrrigi_tags *tags);

VRRIGI_CHECKED vrrig_result vrrigi_database_decode(vrrigi_job *job, const void *data, uint64_t size, vrrig_parts **out);

vrrig_part vrrigi_part_of(vrrig_bone bone);

// The nearest bone above that the source has. The hips have none.
vrrig_bone vrrigi_part_source_parent(const vrrigi_part_source *source, vrrig_bone bone);

// `mix` is of the source's joints.
vrrigi_spot vrrigi_spot_make(const vrrigi_part_source *source, v3 position, v3 normal, const vrrigi_mix *mix);
