// Five fitted parts on their way to one rig.
#pragma once

#include "autorig/parts/search.h"

// A source that gives at least one part.
typedef struct vrrigi_donor {
    const vrrigi_part_source *source;
    vrrigi_warp warp;
    int32_t *heirs; // the new joint that takes each joint's weight; VRRIG_NONE in a part not given
} vrrigi_donor;

typedef struct vrrigi_assembly {
    const vrrig_parts_fit *fit;
    vrrigi_target target; // its tags are the places that the sources voted for
    uint32_t donor_count;
    vrrigi_donor *donors;
    vrrigi_donor *donor_of[VRRIG_PART_COUNT];
    bool has_own_face; // else the eyes are the target's tags, and all the rest is the head's
} vrrigi_assembly;

// Fills the donors' heirs. The job holds the skeleton, and `out_parts`: the part that each joint came with.
VRRIGI_CHECKED vrrig_result vrrigi_assembly_join(vrrigi_job *job, vrrigi_assembly *assembly, bool keeps_names,
                                                 vrrig_skeleton **out, uint8_t **out_parts);

// The job holds the weights. Reports progress from 0 to 1.
VRRIGI_CHECKED vrrig_result vrrigi_assembly_skin(vrrigi_job *job, const vrrigi_assembly *assembly,
                                                 const vrrig_skeleton *skeleton, vrrig_weights **out);
