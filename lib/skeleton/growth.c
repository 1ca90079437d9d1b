#include "skeleton/growth.h"

vrrig_result vrrigi_growth_begin(vrrigi_job *job, const vrrig_skeleton *skeleton, uint32_t room, vrrigi_growth *out)
{
    const uint32_t count = skeleton->joint_count;
    VRRIGI_SCRATCH(job, out->parents, count + room);
    VRRIGI_SCRATCH(job, out->rest, count + room);
    VRRIGI_SCRATCH(job, out->names, count + room);
    VRRIGI_SCRATCH(job, out->deforms, count + room);
    for (uint32_t j = 0; j < count; j++) {
        out->parents[j] = skeleton->parents[j];
        out->rest[j] = skeleton->rest[j];
        out->names[j] = skeleton->names[j];
        out->deforms[j] = skeleton->deforms[j];
    }
    out->desc = (vrrig_skeleton_desc){sizeof out->desc, count,        out->parents,      out->rest,
                                      out->names,       out->deforms, skeleton->humanoid};
    return VRRIG_OK;
}

vrrig_result vrrigi_growth_add(vrrigi_job *job, vrrigi_growth *growth, const char *name, int32_t parent, v3 offset,
                               bool deforms)
{
    const uint32_t joint = growth->desc.joint_count++;
    VRRIGI_SET(growth->names[joint], vrrigi_string_copy(job, &job->scratch, name));
    growth->parents[joint] = parent;
    growth->rest[joint] = transform_make(offset, QUAT_IDENTITY);
    growth->deforms[joint] = deforms;
    return VRRIG_OK;
}
