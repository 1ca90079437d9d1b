// Items sorted into numbered groups, in linear time.
#pragma once

#include "core/job.h"

// Group g is members[starts[g]] up to members[starts[g + 1]].
typedef struct vrrigi_groups {
    uint32_t *starts, *members;
} vrrigi_groups;

// Puts each i below `count` in group keys[i], in rising order. A key of `group_count` or more leaves the item out.
VRRIGI_CHECKED vrrig_result vrrigi_groups_build(vrrigi_job *job, const uint32_t *keys, uint32_t count,
                                                uint32_t group_count, vrrigi_groups *out);

void vrrigi_groups_free(vrrigi_job *job, const vrrigi_groups *groups);
