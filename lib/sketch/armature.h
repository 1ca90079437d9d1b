// A shape's skeleton while it is edited: named points and the links between them.
#pragma once

#include "geometry/surface.h"
#include "skeleton/skeleton.h"

typedef struct vrrigi_knot {
    v3 position;
    int32_t parent;
    float radius;     // of the limb; only on a chordal axis
    const char *name; // may repeat
} vrrigi_knot;

// One tree, parents first. A bone goes by the number of the knot at its far end, so there is no bone 0.
typedef struct vrrigi_armature {
    uint32_t count;
    vrrigi_knot *knots;
} vrrigi_armature;

typedef struct vrrigi_link {
    uint32_t ends[2];
} vrrigi_link;

// Knots in any order, whose parents are ignored, and links that run either way. It starts as zeros.
typedef struct vrrigi_linkage {
    uint32_t knot_count, link_count;
    vrrigi_knot *knots;
    vrrigi_link *links;
} vrrigi_linkage;

VRRIGI_CHECKED vrrig_result vrrigi_linkage_add_knot(vrrigi_job *job, vrrigi_linkage *graph, vrrigi_knot knot);
VRRIGI_CHECKED vrrig_result vrrigi_linkage_add_link(vrrigi_job *job, vrrigi_linkage *graph, uint32_t a, uint32_t b);

// Appends all the knots, and a link for each: its bone, or for the root one that leads nowhere.
VRRIGI_CHECKED vrrig_result vrrigi_linkage_add_armature(vrrigi_job *job, vrrigi_linkage *graph,
                                                        const vrrigi_armature *armature);

// The tree that hangs from `root`, in the knots' order as far as that allows. `bones` may be NULL, and receives for
// each link the bone that it became, or 0. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_linkage_span(vrrigi_job *job, const vrrigi_linkage *graph, uint32_t root,
                                                vrrigi_armature *out, uint32_t **bones);

// A skeleton with no joint turned, and no humanoid's bones. A name that repeats gets a new number. The job holds it.
VRRIGI_CHECKED vrrig_result vrrigi_armature_to_skeleton(vrrigi_job *job, const vrrigi_armature *armature,
                                                        vrrig_skeleton **out);

static inline float bone_distance2(const vrrigi_armature *armature, uint32_t bone, v3 point)
{
    const vrrigi_knot *end = &armature->knots[bone];
    return v3_distance2(point, v3_nearest_on_segment(point, armature->knots[end->parent].position, end->position));
}

uint32_t vrrigi_armature_nearest_bone(const vrrigi_armature *armature, v3 point);
