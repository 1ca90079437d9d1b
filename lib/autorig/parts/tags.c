#include "autorig/parts/tags.h"

#include "humanoid/t_pose.h"

// Of the height: no convention puts a limb's joint this far from where another does.
#define LOST 0.09f

vrrigi_tags vrrigi_tags_of(const vrrig_skeleton *skeleton, const vrrigi_surface *surface, v3 up, v3 forward)
{
    vrrigi_tags tags = {.up = up, .forward = forward};
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        tags.has[bone] = skeleton->humanoid[bone] != VRRIG_NONE;
        if (tags.has[bone])
            tags.at[bone] = surface_from_model(surface, skeleton->positions[skeleton->humanoid[bone]]);
    }
    float low = INFINITY, high = -INFINITY;
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        low = f_min(low, v3_dot(surface->positions[v], up));
        high = f_max(high, v3_dot(surface->positions[v], up));
    }
    tags.height = f_max(high - low, 0.1f);
    return tags;
}

static bool agree(const vrrigi_tags *own, const vrrigi_tags *found)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (vrrigi_bone_is_limb(bone) && v3_distance(own->at[bone], found->at[bone]) > LOST * own->height)
            return false;
    return true;
}

vrrig_result vrrigi_tags_find(vrrigi_job *job, const vrrig_mesh *mesh, const vrrigi_surface *surface,
                              const vrrig_skeleton *skeleton, vrrigi_tags *out)
{
    vrrigi_t_pose t;
    vrrigi_body_pose rest;
    VRRIGI_TRY(vrrigi_t_pose_init(&t, skeleton, job->error));
    vrrigi_t_pose_read(&t, skeleton, skeleton->rest, &rest);
    const quat facing = rest.rotation[VRRIG_BONE_HIPS];
    *out = vrrigi_tags_of(skeleton, surface, quat_rotate(facing, V3_Y), quat_rotate(facing, V3_Z));

    vrrig_rig_desc desc;
    vrrigi_findings found;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.flags = VRRIG_RIG_FORCE;
    const vrrig_result result = vrrigi_rig_find_skeleton(job, mesh, surface, &desc, &found);
    if (result != VRRIG_OK)
        return result == VRRIG_ERROR_UNSUITABLE ? VRRIG_OK : result;
    const vrrigi_tags tags = vrrigi_tags_of(found.skeleton, surface, found.up, found.forward);
    if (agree(out, &tags))
        *out = tags;
    return VRRIG_OK;
}
