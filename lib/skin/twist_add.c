#include <vrrig/twist.h>

#include "core/abi.h"
#include "skeleton/growth.h"
#include "skeleton/twist_joints.h"
#include "skin/weights.h"

#include <stdio.h>

// A bone's own joint and its new twist joints, evenly spaced along it in the order of their roll.
typedef struct row {
    int32_t start, end;
    uint32_t count;
    uint32_t joints[VRRIG_MAX_TWIST_JOINTS + 1];
    float spacing;
} row;

static const vrrig_twist_desc defaults = {.size = sizeof defaults, .forearm_joints = 1};

void vrrig_twist_desc_init(vrrig_twist_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

// A forearm has no roll at its start, and an upper arm has all of it at its end: there the bone's own joint serves.
static vrrig_result add_row(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrigi_twist_bone *bone,
                            uint32_t added, vrrigi_growth *grown, row *out)
{
    *out = (row){bone->start, bone->end, added + 1, {0}, 1.0f / (float)(added + bone->is_forearm)};
    out->joints[bone->is_forearm ? 0 : added] = (uint32_t)bone->start;
    const v3 end = m4_point(m4_inverse(skeleton->bind[bone->start]), skeleton->positions[bone->end]);
    for (uint32_t i = 0; i < added; i++) {
        const uint32_t place = i + bone->is_forearm;
        char name[32];
        snprintf(name, sizeof name, "%sTwist%.0u", vrrig_bone_name(bone->bone), added > 1 ? i + 1 : 0);
        out->joints[place] = grown->desc.joint_count;
        VRRIGI_TRY(vrrigi_growth_add(job, grown, name, bone->start, v3_scale(end, (float)place * out->spacing), true));
    }
    return VRRIG_OK;
}

// Splits a bone's weight between the two joints of its row on either side of the vertex.
static uint32_t share_out(const row *r, float along, vrrigi_influence *influences, uint32_t count, uint32_t room)
{
    uint32_t own = 0;
    float lightest = 1;
    while (own < count && influences[own].joint != (uint32_t)r->start)
        own++;
    if (own == count)
        return count;
    for (uint32_t k = 0; k < count; k++)
        if (k != own)
            lightest = f_min(lightest, influences[k].weight);

    const float place = f_clamp(along / r->spacing, 0, (float)(r->count - 1));
    const uint32_t before = u32_min((uint32_t)place, r->count - 2);
    const float weight = influences[own].weight;
    // Level at both ends, or a ridge would show round the arm at each joint.
    float onward = f_smoothstep(place - (float)before, 0, 1);
    // Where a place is lacking, the lesser part joins the greater, unless another joint has still less to lose.
    if (count >= room && weight * f_min(onward, 1 - onward) < lightest)
        onward = roundf(onward);
    influences[own] = (vrrigi_influence){r->joints[before], weight * (1 - onward)};
    influences[count] = (vrrigi_influence){r->joints[before + 1], weight * onward};
    if (onward == 1)
        influences[own] = influences[count];
    return count + (onward > 0 && onward < 1);
}

static void share_weights(const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                          const row *rows, uint32_t row_count, vrrig_weights *shared)
{
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        vrrigi_influence influences[VRRIG_MAX_INFLUENCES + VRRIGI_TWIST_BONE_COUNT];
        uint32_t count = vrrigi_weights_get(weights, v, influences);
        for (const row *r = rows; r < rows + row_count; r++) {
            const float along =
                v3_along(mesh->positions[v], skeleton->positions[r->start], skeleton->positions[r->end]);
            count = share_out(r, isfinite(along) ? along : 0, influences, count, shared->influences);
        }
        vrrigi_weights_set(shared, v, influences, count);
    }
}

static vrrig_result add_twist(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                              const vrrig_weights *weights, const vrrig_twist_desc *desc, vrrig_skeleton **out_skeleton,
                              vrrig_weights **out_weights)
{
    if (!vrrigi_has_forearm(skeleton))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the rig has no forearm: no joint was recognised as a lower arm with a hand beyond it");
    vrrigi_twist_bone bones[VRRIGI_TWIST_BONE_COUNT];
    vrrigi_twist_joints_find(skeleton, bones);
    vrrigi_growth grown;
    VRRIGI_TRY(vrrigi_growth_begin(job, skeleton, VRRIGI_TWIST_BONE_COUNT * VRRIG_MAX_TWIST_JOINTS, &grown));
    row rows[VRRIGI_TWIST_BONE_COUNT];
    uint32_t row_count = 0;
    for (const vrrigi_twist_bone *bone = bones; bone < bones + VRRIGI_TWIST_BONE_COUNT; bone++) {
        const uint32_t added = bone->is_forearm ? desc->forearm_joints : desc->upper_arm_joints;
        if (bone->start != VRRIG_NONE && bone->count == 0 && added > 0)
            VRRIGI_TRY(add_row(job, skeleton, bone, added, &grown, &rows[row_count++]));
    }

    vrrig_skeleton *twisted;
    VRRIGI_TRY(vrrigi_skeleton_create(job, &grown.desc, &twisted));

    const uint32_t influences = desc->max_influences ? desc->max_influences : u32_max(weights->influences, 4);
    vrrig_weights *shared;
    VRRIGI_TRY(vrrigi_weights_allocate(job, mesh->vertex_count, twisted->joint_count, influences, &shared));
    share_weights(mesh, skeleton, weights, rows, row_count, shared);
    *out_skeleton = vrrigi_retain(twisted);
    *out_weights = vrrigi_retain(shared);
    return VRRIG_OK;
}

vrrig_result vrrig_twist_add(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton,
                             const vrrig_weights *weights, const vrrig_twist_desc *desc, vrrig_skeleton **out_skeleton,
                             vrrig_weights **out_weights, vrrig_error *error)
{
    VRRIGI_TRY(vrrigi_weights_check(weights, mesh, skeleton, error));
    VRRIGI_REQUIRE(error, out_skeleton);
    VRRIGI_REQUIRE(error, out_weights);
    vrrig_twist_desc options = defaults;
    VRRIGI_TRY(vrrigi_desc_read(&options, sizeof options, desc, error));
    const uint32_t most = u32_max(options.forearm_joints, options.upper_arm_joints);
    if (most > VRRIG_MAX_TWIST_JOINTS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT,
                           "%u twist joints on one bone were asked for, and the most is %d", most,
                           VRRIG_MAX_TWIST_JOINTS);
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, add_twist(&job, mesh, skeleton, weights, &options, out_skeleton, out_weights));
}
