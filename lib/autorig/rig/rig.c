// The whole job: a skeleton by the chosen template, then weights and twist joints.
#include "autorig/rig/rig.h"

#include <vrrig/twist.h>

#include "autorig/finders/custom/custom.h"
#include "autorig/finders/embed/penalty.h"
#include "autorig/finders/humanoid/humanoid.h"
#include "autorig/finders/quadruped/quadruped.h"
#include "autorig/finders/silhouette/silhouette.h"
#include "autorig/rig/suggest.h"
#include "core/abi.h"
#include "skeleton/twist_joints.h"
#include "weights/bind/bind.h"
#include "weights/bind/options.h"

#define ALL_FLAGS                                                                                                      \
    (VRRIG_RIG_NO_WEIGHTS | VRRIG_RIG_NO_FINGERS | VRRIG_RIG_NO_EYES | VRRIG_RIG_FORCE | VRRIG_RIG_MIRROR_HINTS)

struct vrrig_rig {
    vrrigi_handle handle;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    float confidence, *joint_confidences;
    const char *doubt;
    vrrigi_remarks remarks;
    v3 up, forward;
    float penalties[VRRIG_PENALTY_COUNT];
};

static vrrig_rig_desc default_desc(void)
{
    vrrig_rig_desc desc = {.size = sizeof desc, .twist_joints = 1};
    memcpy(desc.penalty_weights, vrrigi_default_penalty_weights, sizeof desc.penalty_weights);
    return desc;
}

void vrrig_rig_desc_init(vrrig_rig_desc *desc, uint32_t size)
{
    const vrrig_rig_desc defaults = default_desc();
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

static vrrig_result check_hints(const vrrig_rig_desc *desc, const vrrig_mesh *mesh, vrrig_error *error)
{
    if (desc->hint_count > 0)
        VRRIGI_REQUIRE(error, desc->hints);
    if (desc->hint_count > 0 && desc->template_kind == VRRIG_TEMPLATE_NONE)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "hints need a template, whose joints they name");
    const bool is_humanoid = desc->template_kind == VRRIG_TEMPLATE_HUMANOID ||
                             (desc->template_kind == VRRIG_TEMPLATE_CUSTOM && vrrigi_is_upright_humanoid(desc->custom));
    if (desc->flags & VRRIG_RIG_MIRROR_HINTS && !is_humanoid)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "only a humanoid's hints can be mirrored; give both sides");
    const float size = v3_largest(v3_sub(mesh->high, mesh->low));
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const vrrig_hint *hint = &desc->hints[i];
        const v3 position = v3_load(hint->position), nearest = v3_min(v3_max(position, mesh->low), mesh->high);
        if (!hint->joint)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "hint %u names no joint", i);
        if (!f_all_finite(hint->position, 3) || v3_distance(position, nearest) > size)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the hint for %s is nowhere near the mesh", hint->joint);
        for (uint32_t k = 0; k < i; k++)
            if (strcmp(desc->hints[k].joint, hint->joint) == 0)
                return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "%s has two hints", hint->joint);
    }
    return VRRIG_OK;
}

static vrrig_result check_desc(const vrrig_rig_desc *desc, vrrig_error *error)
{
    if (desc->template_kind > VRRIG_TEMPLATE_CUSTOM)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no template %u", desc->template_kind);
    if (desc->template_kind == VRRIG_TEMPLATE_CUSTOM)
        VRRIGI_REQUIRE(error, desc->custom);
    if (desc->custom && desc->template_kind != VRRIG_TEMPLATE_CUSTOM && desc->template_kind != VRRIG_TEMPLATE_NONE)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "custom is set, but template_kind names a built-in skeleton");
    if (desc->flags & ~(uint32_t)ALL_FLAGS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "flags 0x%x are not all known", desc->flags);
    if (desc->twist_joints > VRRIG_MAX_TWIST_JOINTS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "twist_joints is %u, and at most %d are allowed",
                           desc->twist_joints, VRRIG_MAX_TWIST_JOINTS);
    if (desc->finder > VRRIG_FINDER_EMBEDDING)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no finder %u", desc->finder);
    if (desc->finger_count > VRRIG_MAX_FINGERS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "finger_count is %u, and at most %d are allowed",
                           desc->finger_count, VRRIG_MAX_FINGERS);
    const v3 up = v3_load(desc->up), forward = v3_load(desc->forward);
    if (!isfinite(v3_length2(up)) || !isfinite(v3_length2(forward)))
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "up and forward must be finite");
    if (fabsf(v3_dot(v3_unit(up), v3_unit(forward))) > 0.99f)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "up and forward are parallel");
    float largest = 0;
    for (int i = 0; i < VRRIG_PENALTY_COUNT; i++) {
        if (!(desc->penalty_weights[i] >= 0) || isinf(desc->penalty_weights[i]))
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "penalty weight %d is negative or not finite", i);
        largest = f_max(largest, desc->penalty_weights[i]);
    }
    return largest > 0 ? VRRIG_OK : VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the penalty weights are all 0");
}

static vrrig_result find_skeleton(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_rig_desc *desc,
                                  vrrigi_findings *found)
{
    static vrrigi_finder *const finders[] = {[VRRIG_TEMPLATE_HUMANOID] = vrrigi_humanoid_finder,
                                             [VRRIG_TEMPLATE_QUADRUPED] = vrrigi_quadruped_find,
                                             [VRRIG_TEMPLATE_NONE] = vrrigi_silhouette_find,
                                             [VRRIG_TEMPLATE_CUSTOM] = vrrigi_custom_find};
    const vrrig_result outcome = finders[desc->template_kind](job, surface, desc, found);
    if (outcome == VRRIG_ERROR_UNSUITABLE && desc->hint_count == 0)
        VRRIGI_TRY(vrrigi_suggest_in_error(job, surface, desc));
    VRRIGI_TRY(outcome);
    for (uint32_t i = 0; i < desc->hint_count; i++)
        if (vrrig_skeleton_find_joint(found->skeleton, desc->hints[i].joint) == VRRIG_NONE) {
            const vrrig_result result = vrrigi_skeleton_refuse_name(found->skeleton, desc->hints[i].joint, job->error);
            vrrigi_error_prefix(job->error, "a hint names %s", desc->hints[i].joint);
            return result;
        }
    return VRRIG_OK;
}

// Hands whole pieces, such as eyeballs, to joints that took no part in binding.
static vrrig_result attach_pieces(vrrigi_job *job, const vrrigi_surface *surface, vrrigi_findings *found)
{
    uint8_t *deforms;
    VRRIGI_SCRATCH(job, deforms, found->skeleton->joint_count);
    memcpy(deforms, found->skeleton->deforms, found->skeleton->joint_count);
    for (uint32_t v = 0; v < surface->mesh_vertex_count; v++) {
        const int32_t joint = found->piece_joints[surface->pieces[surface->welded[v]]];
        if (joint != VRRIG_NONE)
            deforms[joint] = vrrigi_weights_set(found->weights, v, &(vrrigi_influence){(uint32_t)joint, 1}, 1);
    }
    vrrig_skeleton_desc desc = vrrigi_skeleton_describe(found->skeleton);
    desc.deforms = deforms;
    return vrrigi_skeleton_create(job, &desc, &found->skeleton);
}

vrrig_result vrrigi_rig_add_twist(vrrigi_job *job, const vrrig_mesh *mesh, uint32_t count, vrrigi_findings *found)
{
    if (count == 0 || !vrrigi_has_forearm(found->skeleton))
        return VRRIG_OK;
    vrrig_twist_desc desc;
    vrrig_twist_desc_init(&desc, sizeof desc);
    desc.forearm_joints = count;
    desc.max_influences = found->weights->influences;
    VRRIGI_TRY(vrrig_twist_add(job->context, mesh, found->skeleton, found->weights, &desc, &found->skeleton,
                               &found->weights, job->error));
    const vrrig_result first = vrrigi_adopt(job, found->skeleton), second = vrrigi_adopt(job, found->weights);
    return first != VRRIG_OK ? first : second;
}

static vrrig_result find_weights(vrrigi_job *job, const vrrig_mesh *mesh, const vrrigi_surface *surface,
                                 const vrrig_rig_desc *desc, const vrrig_bind_desc *bind, vrrigi_findings *found)
{
    VRRIGI_TRY(vrrigi_bind(job, surface, found->skeleton, bind, &found->weights, NULL));
    if (found->piece_joints)
        VRRIGI_TRY(attach_pieces(job, surface, found));
    if (desc->template_kind == VRRIG_TEMPLATE_HUMANOID)
        VRRIGI_TRY(vrrigi_rig_add_twist(job, mesh, desc->twist_joints, found));
    return VRRIG_OK;
}

vrrig_result vrrigi_rig_create(vrrigi_job *job, const vrrigi_findings *found, vrrig_rig **out)
{
    vrrig_rig *rig;
    VRRIGI_NEW_HANDLE(job, rig);
    VRRIGI_OWNED(job, rig, rig->joint_confidences, found->skeleton->joint_count);
    for (uint32_t j = 0; j < found->skeleton->joint_count; j++) {
        const int32_t parent = found->skeleton->parents[j];
        const float inherited = parent == VRRIG_NONE ? found->confidence : rig->joint_confidences[parent];
        rig->joint_confidences[j] = j < found->found_count ? found->confidences[j] : inherited;
    }
    rig->skeleton = found->skeleton;
    rig->weights = found->weights;
    rig->confidence = found->confidence;
    rig->doubt = found->doubt;
    rig->remarks = found->remarks;
    rig->up = found->up;
    rig->forward = found->forward;
    memcpy(rig->penalties, found->penalties, sizeof rig->penalties);
    VRRIGI_TRY(vrrigi_hold(job, rig, rig->skeleton));
    if (rig->weights)
        VRRIGI_TRY(vrrigi_hold(job, rig, rig->weights));
    *out = rig;
    return VRRIG_OK;
}

static vrrig_result read_desc(const vrrig_rig_desc *given, const vrrig_mesh *mesh, vrrig_rig_desc *desc,
                              vrrig_error *error)
{
    *desc = default_desc();
    VRRIGI_TRY(vrrigi_desc_read(desc, sizeof *desc, given, error));
    VRRIGI_TRY(check_desc(desc, error));
    return check_hints(desc, mesh, error);
}

vrrig_result vrrigi_rig_options_read(vrrigi_job *job, const vrrig_rig_desc *given, const vrrig_mesh *mesh,
                                     vrrig_rig_desc *desc, vrrig_bind_desc *bind)
{
    VRRIGI_TRY(read_desc(given, mesh, desc, job->error));
    VRRIGI_TRY(vrrigi_bind_options_read(job, desc->bind, bind));
    VRRIGI_LISTEN(job, desc, mesh, desc->custom, desc->network, bind->previous, bind->network);
    return vrrigi_bind_options_check(bind, job->error);
}

vrrig_result vrrigi_rig_find_skeleton(vrrigi_job *job, const vrrig_mesh *mesh, const vrrigi_surface *surface,
                                      const vrrig_rig_desc *given, vrrigi_findings *out)
{
    vrrig_rig_desc desc;
    VRRIGI_TRY(read_desc(given, mesh, &desc, job->error));
    *out = (vrrigi_findings){0};
    return find_skeleton(job, surface, &desc, out);
}

static vrrig_result create(vrrigi_job *job, const vrrig_mesh *mesh, const vrrig_rig_desc *given, vrrig_rig **out)
{
    VRRIGI_REQUIRE(job->error, mesh);
    VRRIGI_REQUIRE(job->error, out);
    vrrig_rig_desc desc;
    vrrig_bind_desc bind;
    VRRIGI_TRY(vrrigi_rig_options_read(job, given, mesh, &desc, &bind));

    vrrigi_surface surface;
    vrrigi_findings found = {0};
    const float halfway = desc.flags & VRRIG_RIG_NO_WEIGHTS ? 1 : 0.5f;
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &surface));
    VRRIGI_STAGE(job, 0, halfway, find_skeleton(job, &surface, &desc, &found));
    if (halfway < 1)
        VRRIGI_STAGE(job, halfway, 1, find_weights(job, mesh, &surface, &desc, &bind, &found));
    VRRIGI_TRY(vrrigi_progress(job, "rigging", 1));
    return vrrigi_rig_create(job, &found, out);
}

vrrig_result vrrig_rig_create(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_rig_desc *desc,
                              vrrig_rig **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, mesh, desc, out));
}

void vrrig_rig_destroy(vrrig_rig *rig)
{
    vrrigi_release(rig);
}

vrrig_rig *vrrig_rig_retain(const vrrig_rig *rig)
{
    return vrrigi_retain(rig);
}

const vrrig_skeleton *vrrig_rig_skeleton(const vrrig_rig *rig)
{
    return rig ? rig->skeleton : NULL;
}

const vrrig_weights *vrrig_rig_weights(const vrrig_rig *rig)
{
    return rig ? rig->weights : NULL;
}

float vrrig_rig_confidence(const vrrig_rig *rig)
{
    return rig ? rig->confidence : 0;
}

float vrrig_rig_joint_confidence(const vrrig_rig *rig, uint32_t joint)
{
    return rig && joint < rig->skeleton->joint_count ? rig->joint_confidences[joint] : 0;
}

const char *vrrig_rig_doubt(const vrrig_rig *rig)
{
    return rig ? rig->doubt : NULL;
}

const char *vrrig_rig_remark(const vrrig_rig *rig, uint32_t index)
{
    if (rig && rig->doubt && index-- == 0)
        return rig->doubt;
    return rig && index < rig->remarks.count ? rig->remarks.clauses[index] : NULL;
}

void vrrig_rig_get_axes(const vrrig_rig *rig, float *out_up, float *out_forward)
{
    if (out_up)
        v3_store(out_up, rig ? rig->up : V3_ZERO);
    if (out_forward)
        v3_store(out_forward, rig ? rig->forward : V3_ZERO);
}

float vrrig_rig_penalty(const vrrig_rig *rig, vrrig_penalty penalty)
{
    return rig && penalty < VRRIG_PENALTY_COUNT ? rig->penalties[penalty] : 0;
}
