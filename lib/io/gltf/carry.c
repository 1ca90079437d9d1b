#include "io/gltf/carry.h"

#include "io/numbering.h"

static vrrig_result check_sources(vrrigi_job *job, uint32_t old_count, const vrrig_skeleton *skeleton,
                                  const int32_t *sources, bool *taken)
{
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        if (sources[j] == VRRIG_NONE)
            continue;
        if (sources[j] < 0 || (uint32_t)sources[j] >= old_count)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "joint \"%.60s\" continues joint %d, and there are %u",
                               skeleton->names[j], sources[j], old_count);
        if (taken[sources[j]])
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "two joints continue joint %d", sources[j]);
        taken[sources[j]] = true;
    }
    return VRRIG_OK;
}

// Joints of the same name pair up in their order.
static vrrig_result match_names(vrrigi_job *job, const vrrig_skeleton *old, const vrrig_skeleton *skeleton,
                                int32_t *sources, bool *taken)
{
    vrrigi_numbering old_names, names;
    VRRIGI_TRY(vrrigi_number_uniquely(job, old->names, old->joint_count, &old_names));
    VRRIGI_TRY(vrrigi_number_uniquely(job, skeleton->names, skeleton->joint_count, &names));
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        sources[j] = vrrigi_number_find(&old_names, names.names[j]);
        if (sources[j] >= 0)
            taken[sources[j]] = true;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_carry_match(vrrigi_job *job, const vrrig_skeleton *old, const vrrig_skeleton *skeleton,
                                const int32_t *given, int32_t **out)
{
    const uint32_t old_count = vrrig_skeleton_joint_count(old);
    int32_t *sources;
    bool *taken;
    VRRIGI_SCRATCH(job, sources, skeleton->joint_count);
    VRRIGI_SCRATCH(job, taken, old_count);
    *out = sources;
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        sources[j] = given ? given[j] : VRRIG_NONE;
    if (given || !old)
        return check_sources(job, old_count, skeleton, sources, taken);

    VRRIGI_TRY(match_names(job, old, skeleton, sources, taken));
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t joint = skeleton->humanoid[bone], source = old->humanoid[bone];
        if (joint >= 0 && source >= 0 && sources[joint] < 0 && !taken[source]) {
            sources[joint] = source;
            taken[source] = true;
        }
    }
    return VRRIG_OK;
}

typedef struct carrier {
    const vrrig_skeleton *old, *skeleton;
    const int32_t *sources;
    m4 *old_inverse_binds, *inverse_binds;
    m4 *old_worlds;
    m4 *motions; // how each new joint's part of the mesh has moved from rest
} carrier;

static vrrig_transform carry_joint(const carrier *c, uint32_t joint)
{
    const vrrig_skeleton *skeleton = c->skeleton;
    const int32_t parent = skeleton->parents[joint], source = c->sources[joint];
    const m4 above = parent >= 0 ? c->motions[parent] : m4_identity();
    c->motions[joint] = source >= 0 ? m4_mul(c->old_worlds[source], c->old_inverse_binds[source]) : above;
    if (source < 0)
        return skeleton->rest[joint];

    // A joint that was moved turns about its new place, and strays from it only as far as its source did.
    const m4 relative = m4_mul(m4_inverse(above), c->motions[joint]);
    const v3 old_place = c->old->positions[source];
    m4 world = m4_mul(relative, skeleton->bind[joint]);
    v3_store(world.raw[3], v3_add(skeleton->positions[joint], v3_sub(m4_point(relative, old_place), old_place)));
    const vrrig_transform local = m4_to_transform(parent >= 0 ? m4_mul(c->inverse_binds[parent], world) : world);

    // Under a parent that is scaled to nothing, any pose is right.
    const bool finite =
        f_all_finite(local.position, 3) && f_all_finite(local.rotation, 4) && f_all_finite(local.scale, 3);
    return finite ? local : skeleton->rest[joint];
}

static vrrig_result invert_binds(vrrigi_job *job, const vrrig_skeleton *skeleton, m4 **out)
{
    VRRIGI_SCRATCH(job, *out, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        (*out)[j] = m4_inverse(skeleton->bind[j]);
    return VRRIG_OK;
}

vrrig_result vrrigi_carry_clip(vrrigi_job *job, const vrrig_skeleton *old, const vrrig_clip *clip,
                               const vrrig_skeleton *skeleton, const int32_t *sources, vrrig_clip **out)
{
    carrier c = {.old = old, .skeleton = skeleton, .sources = sources};
    VRRIGI_TRY(invert_binds(job, old, &c.old_inverse_binds));
    VRRIGI_TRY(invert_binds(job, skeleton, &c.inverse_binds));
    VRRIGI_SCRATCH(job, c.old_worlds, old->joint_count);
    VRRIGI_SCRATCH(job, c.motions, skeleton->joint_count);
    VRRIGI_TRY(vrrigi_clip_allocate(job, skeleton->joint_count, clip->frame_count, out));
    for (uint32_t f = 0; f < clip->frame_count; f++) {
        (*out)->times[f] = clip->times[f];
        for (uint32_t j = 0; j < old->joint_count; j++) {
            const m4 local = m4_from_transform(&vrrigi_clip_pose(clip, f)[j]);
            c.old_worlds[j] = old->parents[j] >= 0 ? m4_mul(c.old_worlds[old->parents[j]], local) : local;
        }
        for (uint32_t j = 0; j < skeleton->joint_count; j++)
            vrrigi_clip_pose(*out, f)[j] = carry_joint(&c, j);
    }
    return vrrigi_clip_finish(*out, job->error);
}
