// Template embedding (Baran and Popovic 2007), tried for each way that the character might stand.
#pragma once

#include "autorig/embed/search.h"
#include "autorig/embed/stance.h"

typedef struct vrrigi_match {
    const vrrigi_template *model;
    vrrigi_stance stance;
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

// From 1 for an embedding, or a key of it, that cost little, to 0.
float vrrigi_match_confidence(const vrrigi_match *match);
float vrrigi_match_key_confidence(const vrrigi_match *match, uint32_t key);
