#include "io/gltf/carry.h"

#include "geometry/groups.h"
#include "io/numbering.h"

#define MEASURED_FRAMES 8
#define MEASURED_VERTICES 256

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

// Both have joints that the other lacks, and no humanoid map says which is which.
static bool are_foreign(const vrrigi_carrier *c)
{
    uint32_t old_count = 0, continued = 0, added = 0;
    for (uint32_t j = 0; j < c->old->joint_count; j++)
        old_count += c->old->deforms[j] != 0;
    for (uint32_t j = 0; j < c->skeleton->joint_count; j++) {
        continued += c->leaders[j] >= 0 && c->old->deforms[c->leaders[j]];
        added += c->leaders[j] < 0 && c->skeleton->deforms[j];
    }
    return continued < old_count && added > 0 &&
           (vrrig_skeleton_check_humanoid(c->old, NULL) != VRRIG_OK ||
            vrrig_skeleton_check_humanoid(c->skeleton, NULL) != VRRIG_OK);
}

// `shares` has a zero for each old joint, and is left so.
static int32_t find_leader(const vrrigi_carrier *c, const uint32_t *slots, uint32_t count, float *shares)
{
    const vrrig_weights *old = c->old_weights;
    int32_t leader = VRRIG_NONE;
    for (uint32_t i = 0; i < count; i++) {
        const size_t first = (size_t)(slots[i] / c->weights->influences) * old->influences;
        for (size_t k = first; k < first + old->influences; k++) {
            shares[old->joints[k]] += old->weights[k] * c->weights->weights[slots[i]];
            if (leader == VRRIG_NONE || shares[old->joints[k]] > shares[leader])
                leader = old->joints[k];
        }
    }
    memset(shares, 0, old->joint_count * sizeof *shares);
    return leader;
}

vrrig_result vrrigi_carrier_find_leaders(vrrigi_job *job, vrrigi_carrier *c)
{
    if (!c->old_weights || !c->weights || !are_foreign(c))
        return VRRIG_OK;
    const uint32_t slot_count = c->weights->vertex_count * c->weights->influences;
    uint32_t *joints;
    int32_t *leaders;
    float *shares;
    vrrigi_groups slots;
    VRRIGI_SCRATCH(job, joints, slot_count);
    VRRIGI_SCRATCH(job, leaders, c->skeleton->joint_count);
    VRRIGI_SCRATCH(job, shares, c->old->joint_count);
    for (uint32_t i = 0; i < slot_count; i++)
        joints[i] = c->weights->weights[i] > 0 ? c->weights->joints[i] : UINT32_MAX;
    VRRIGI_TRY(vrrigi_groups_build(job, joints, slot_count, c->skeleton->joint_count, &slots));
    for (uint32_t j = 0; j < c->skeleton->joint_count; j++)
        leaders[j] = find_leader(c, slots.members + slots.starts[j], slots.starts[j + 1] - slots.starts[j], shares);
    c->leaders = leaders;
    c->is_foreign = true;
    return VRRIG_OK;
}

// A skeleton in a pose.
typedef struct figure {
    const vrrig_skeleton *skeleton;
    m4 *inverse_binds;
    m4 *motions; // how each joint's part of the mesh has moved from rest
} figure;

static vrrig_result figure_init(vrrigi_job *job, const vrrig_skeleton *skeleton, figure *out)
{
    out->skeleton = skeleton;
    VRRIGI_SCRATCH(job, out->inverse_binds, skeleton->joint_count);
    VRRIGI_SCRATCH(job, out->motions, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        out->inverse_binds[j] = m4_inverse(skeleton->bind[j]);
    return VRRIG_OK;
}

static void figure_pose(const figure *f, const vrrig_transform *pose)
{
    for (uint32_t j = 0; j < f->skeleton->joint_count; j++) {
        const int32_t parent = f->skeleton->parents[j];
        const m4 local = m4_from_transform(&pose[j]);
        f->motions[j] = parent >= 0 ? m4_mul(f->motions[parent], local) : local;
    }
    for (uint32_t j = 0; j < f->skeleton->joint_count; j++)
        f->motions[j] = m4_mul(f->motions[j], f->inverse_binds[j]);
}

static vrrig_transform carry_joint(const vrrigi_carrier *c, const figure *old, const figure *now, uint32_t joint)
{
    const vrrig_skeleton *skeleton = c->skeleton;
    const int32_t parent = skeleton->parents[joint], leader = c->leaders[joint];
    const m4 above = parent >= 0 ? now->motions[parent] : m4_identity();
    now->motions[joint] = leader >= 0 ? old->motions[leader] : above;
    if (leader < 0)
        return skeleton->rest[joint];

    // A joint that was moved turns about its new place, and strays from it only as far as it did before. One with a
    // foreign leader goes wherever that takes its skin.
    const m4 relative = m4_mul(m4_inverse(above), now->motions[joint]);
    const v3 pivot = c->is_foreign ? skeleton->positions[joint] : c->old->positions[leader];
    m4 world = m4_mul(relative, skeleton->bind[joint]);
    v3_store(world.raw[3], v3_add(skeleton->positions[joint], v3_sub(m4_point(relative, pivot), pivot)));
    const vrrig_transform local = m4_to_transform(parent >= 0 ? m4_mul(now->inverse_binds[parent], world) : world);

    // Under a parent that is scaled to nothing, any pose is right.
    const bool finite =
        f_all_finite(local.position, 3) && f_all_finite(local.rotation, 4) && f_all_finite(local.scale, 3);
    return finite ? local : skeleton->rest[joint];
}

vrrig_result vrrigi_carry_clip(vrrigi_job *job, const vrrigi_carrier *c, const vrrig_clip *clip, vrrig_clip **out)
{
    figure old, now;
    VRRIGI_TRY(figure_init(job, c->old, &old));
    VRRIGI_TRY(figure_init(job, c->skeleton, &now));
    VRRIGI_TRY(vrrigi_clip_allocate(job, c->skeleton->joint_count, clip->frame_count, out));
    for (uint32_t f = 0; f < clip->frame_count; f++) {
        (*out)->times[f] = clip->times[f];
        figure_pose(&old, vrrigi_clip_pose(clip, f));
        for (uint32_t j = 0; j < c->skeleton->joint_count; j++) {
            VRRIGI_TRY(vrrigi_progress_pause_at(job, (uint64_t)f * c->skeleton->joint_count + j));
            vrrigi_clip_pose(*out, f)[j] = carry_joint(c, &old, &now, j);
        }
    }
    return vrrigi_clip_finish(*out, job->error);
}

static v3 skin_vertex(const figure *f, const vrrig_mesh *mesh, const vrrig_weights *weights, size_t vertex)
{
    v3 place = V3_ZERO;
    for (size_t i = vertex * weights->influences; i < (vertex + 1) * weights->influences; i++)
        place = v3_add_scaled(place, m4_point(f->motions[weights->joints[i]], mesh->positions[vertex]),
                              weights->weights[i]);
    return place;
}

vrrig_result vrrigi_carry_measure(vrrigi_job *job, const vrrigi_carrier *c, const vrrig_clip *clip,
                                  const vrrig_clip *carried, float *out)
{
    figure old, now;
    VRRIGI_TRY(figure_init(job, c->old, &old));
    VRRIGI_TRY(figure_init(job, c->skeleton, &now));
    const uint32_t frames = u32_min(clip->frame_count, MEASURED_FRAMES);
    const float size = v3_largest(v3_sub(c->mesh->high, c->mesh->low));
    *out = 0;
    for (uint32_t i = 0; i < frames; i++) {
        const uint32_t frame = (uint32_t)((2 * (uint64_t)i + 1) * clip->frame_count / (2 * (uint64_t)frames));
        figure_pose(&old, vrrigi_clip_pose(clip, frame));
        figure_pose(&now, vrrigi_clip_pose(carried, frame));
        float sum = 0;
        for (uint64_t k = 0; k < MEASURED_VERTICES; k++) {
            const size_t v = (size_t)(k * c->mesh->vertex_count / MEASURED_VERTICES);
            sum +=
                v3_distance(skin_vertex(&old, c->mesh, c->old_weights, v), skin_vertex(&now, c->mesh, c->weights, v));
        }
        *out = f_max(*out, size > 0 ? sum / MEASURED_VERTICES / size : 0);
    }
    return VRRIG_OK;
}
