// Template embedding (Baran and Popovic 2007), tried for each way that the character might stand.
#pragma once

#include "autorig/finders/embed/search.h"
#include "autorig/finders/solid/layout.h"
#include "autorig/finders/solid/stance.h"

typedef struct vrrigi_match {
    const vrrigi_template *model;
    vrrigi_shape_stance stance;
    vrrigi_embedding embedding;
} vrrigi_match;

// Pins the joints that the hints name, and passes over other hints.
void vrrigi_template_pin(vrrigi_template *model, const vrrigi_shape *shape, const vrrig_rig_desc *desc);

// Finds the best place for any of some finished templates, which are one skeleton in several poses. Of `desc` it
// reads the axes, the weights, the flags and whether there are hints. `both_ways` is as for vrrigi_stances_list().
// Fails as unsuitable, naming `what` was looked for, if every embedding has a fault and the user does not insist.
VRRIGI_CHECKED vrrig_result vrrigi_embed(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                         const vrrigi_template *models, uint32_t model_count, bool both_ways,
                                         const char *what, vrrigi_match *out);

// Leaning forward or back changes neither a shape's symmetry nor, much, its embedding. Unless the user has given an
// axis, this tips the stance until a line in the shape lies along `wanted`, if it is more than `tolerance` off;
// a stance that is slanted already gets no such benefit of the doubt.
void vrrigi_match_level(vrrigi_match *match, const vrrig_rig_desc *desc, v3 line, v3 wanted, float tolerance);

// The point midway between the spheres of two keys.
v3 vrrigi_match_between(const vrrigi_match *match, const vrrigi_graph *graph, int32_t joint, int32_t other);

// From 1 for an embedding, or a key of it, that cost little, to 0.
float vrrigi_match_confidence(const vrrigi_match *match);
float vrrigi_match_key_confidence(const vrrigi_match *match, uint32_t key);

// Starts a layout with what an embedding tells.
VRRIGI_CHECKED vrrig_result vrrigi_match_layout(vrrigi_job *job, const vrrigi_match *match, vrrigi_layout **out);
