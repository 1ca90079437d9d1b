#include "geometry/groups.h"

vrrig_result vrrigi_groups_build(vrrigi_job *job, const uint32_t *keys, uint32_t count, uint32_t group_count,
                                 vrrigi_groups *out)
{
    VRRIGI_TRY(vrrigi_progress_pause_after(job, count));

    // Counting two places up lets the cursors of the second pass end as the starts.
    VRRIGI_SCRATCH(job, out->starts, (size_t)group_count + 2);
    uint32_t *starts = out->starts;
    for (uint32_t i = 0; i < count; i++)
        if (keys[i] < group_count)
            starts[keys[i] + 2]++;
    for (uint32_t group = 0; group < group_count; group++)
        starts[group + 2] += starts[group + 1];

    VRRIGI_SCRATCH(job, out->members, starts[group_count + 1]);
    for (uint32_t i = 0; i < count; i++)
        if (keys[i] < group_count)
            out->members[starts[keys[i] + 1]++] = i;
    return VRRIG_OK;
}

void vrrigi_groups_free(vrrigi_job *job, const vrrigi_groups *groups)
{
    vrrigi_scratch_free(job, groups->members);
    vrrigi_scratch_free(job, groups->starts);
}
