#include "autorig/parts/assembly.h"

#include "core/abi.h"

#define FINAL_ROUNDS 16

// A source's vote falls by this power of its misfit over the best one's.
#define VOTE_POWER 5

// The skeleton finder has this many votes for a limb's joint and a finger's, unless the best part fits like a glove.
#define LIMB_TAG_VOTES 0.5f
#define FINGER_TAG_VOTES 3
#define GLOVE_GAP 0.001f

// The misses at which confidence starts to fall, and at which it is gone and the part is refused.
#define GOOD_MISS 0.012f
#define POOR_MISS 0.03f

static const vrrig_assembly_desc default_desc = {
    .size = sizeof default_desc, .sources = {VRRIG_NONE, VRRIG_NONE, VRRIG_NONE, VRRIG_NONE, VRRIG_NONE}};

static const char *const doubts[VRRIG_PART_COUNT] = {
    "no torso of the database fits it well", "no left arm of the database fits it well",
    "no right arm of the database fits it well", "no left leg of the database fits it well",
    "no right leg of the database fits it well"};

static vrrig_result choose(const vrrig_parts_fit *fit, vrrig_assembly_desc *desc, vrrig_error *error)
{
    if (desc->flags & ~(uint32_t)VRRIG_ASSEMBLY_KEEP_NAMES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "flags 0x%x are not all known", desc->flags);
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++) {
        if (desc->sources[part] == VRRIG_NONE)
            desc->sources[part] = (int32_t)fit->ranked[part][0];
        const uint32_t source = (uint32_t)desc->sources[part];
        if (source >= fit->parts->source_count)
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the %s is to come from source %d of %u",
                               vrrig_part_name(part), desc->sources[part], fit->parts->source_count);
        if (fit->trials[source].miss[part] > POOR_MISS && !(fit->flags & VRRIG_RIG_FORCE))
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUITABLE,
                               "the %s of \"%s\" misses this shape by %.1f %% of its height; rig it without parts, by "
                               "the humanoid or another template, or add a character like it to the database",
                               vrrig_part_name(part), fit->parts->sources[source].name,
                               100 * (double)fit->trials[source].miss[part]);
    }
    return VRRIG_OK;
}

static float misfit(const vrrigi_trial *trial, vrrig_part part)
{
    return trial->error[part] * (trial->gap[part] + GLOVE_GAP / 100) + 1e-12f;
}

// One part's joints carry the noise of one fit and the whims of one rigger, so all parts that fit about as well vote
// on them. A part that the caller chose over the best has the only vote.
static v3 vote(const vrrig_parts_fit *fit, vrrig_bone bone, vrrig_part part, uint32_t chosen)
{
    const vrrigi_trial *own = &fit->trials[chosen];
    const bool is_open = chosen == fit->ranked[part][0];
    float votes =
        (vrrigi_bone_is_finger(bone) ? FINGER_TAG_VOTES : LIMB_TAG_VOTES) * f_ramp(own->gap[part], 0, GLOVE_GAP) +
        1e-9f;
    v3 sum = v3_scale(fit->tags.at[bone], votes);
    for (uint32_t source = 0; source < fit->parts->source_count; source++) {
        if ((source != chosen && !is_open) || fit->parts->sources[source].skeleton->humanoid[bone] == VRRIG_NONE)
            continue;
        const float share = powf(f_min(misfit(own, part) / misfit(&fit->trials[source], part), 1), VOTE_POWER);
        sum = v3_add_scaled(sum, fit->trials[source].joints[bone], share);
        votes += share;
    }
    return v3_scale(sum, 1 / votes);
}

// Where a limb meets the torso, the two are averaged.
static void settle_joints(const vrrig_parts_fit *fit, const int32_t *sources, vrrigi_tags *tags)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        if (!vrrigi_bone_is_landmark(bone) || !tags->has[bone] || fit->is_hinted[bone])
            continue;
        const vrrig_part own = vrrigi_part_of(bone), above = vrrigi_part_of((vrrig_bone)vrrigi_bone_parent(bone));
        tags->at[bone] = v3_lerp(vote(fit, bone, own, (uint32_t)sources[own]),
                                 vote(fit, bone, above, (uint32_t)sources[above]), 0.5f);
    }
}

// Gives the mean gap at the head, over the height.
static float fit_donor(const vrrigi_target *target, vrrigi_donor *donor, vrrigi_tether *springs)
{
    const vrrigi_part_source *source = donor->source;
    uint8_t all[VRRIG_BONE_COUNT];
    memset(all, 1, sizeof all);
    const vrrigi_pairing pairing = vrrigi_pairing_make(source, &target->tags, all);
    vrrigi_icp(source, source->spot_count, target, &pairing, FINAL_ROUNDS, springs, &donor->warp);
    float gaps = 0, count = 0;
    for (uint32_t i = 0; i < source->spot_count; i++) {
        gaps += source->spots[i].bones[0] == VRRIG_BONE_HEAD ? springs[i].gap : 0;
        count += source->spots[i].bones[0] == VRRIG_BONE_HEAD ? 1 : 0;
    }
    return count > 0 ? gaps / count / target->tags.height : 1;
}

static vrrig_result fit_donors(vrrigi_job *job, vrrigi_assembly *assembly, const int32_t *sources)
{
    vrrigi_tether *springs;
    VRRIGI_SCRATCH(job, springs, VRRIGI_SPOTS + VRRIGI_BONE_SPRINGS);
    VRRIGI_SCRATCH(job, assembly->donors, VRRIG_PART_COUNT);
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++) {
        vrrig_part earlier = 0;
        while (sources[earlier] != sources[part])
            earlier++;
        assembly->donor_of[part] =
            earlier < part ? assembly->donor_of[earlier] : &assembly->donors[assembly->donor_count++];
        assembly->donor_of[part]->source = &assembly->fit->parts->sources[sources[part]];
    }
    for (uint32_t i = 0; i < assembly->donor_count; i++) {
        VRRIGI_TRY(vrrigi_progress(job, "fitting parts", (float)i / (float)assembly->donor_count));
        const float head_gap = fit_donor(&assembly->target, &assembly->donors[i], springs);
        if (&assembly->donors[i] == assembly->donor_of[VRRIG_PART_TORSO])
            assembly->has_own_face = head_gap < GLOVE_GAP;
    }
    return VRRIG_OK;
}

static vrrig_result judge(vrrigi_job *job, const vrrig_parts_fit *fit, const int32_t *sources,
                          const uint8_t *joint_parts, vrrigi_findings *found)
{
    float confidences[VRRIG_PART_COUNT];
    found->confidence = fit->confidence;
    found->doubt = fit->doubt;
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++) {
        confidences[part] = f_ramp(fit->trials[sources[part]].miss[part], POOR_MISS, GOOD_MISS);
        if (confidences[part] < found->confidence) {
            found->confidence = confidences[part];
            found->doubt = confidences[part] < 0.8f ? doubts[part] : fit->doubt;
        }
    }
    found->found_count = found->skeleton->joint_count;
    VRRIGI_SCRATCH(job, found->confidences, found->found_count);
    for (uint32_t joint = 0; joint < found->found_count; joint++)
        found->confidences[joint] = confidences[joint_parts[joint]];
    return VRRIG_OK;
}

static vrrig_result assemble(vrrigi_job *job, const vrrig_parts_fit *fit, const vrrig_assembly_desc *given,
                             vrrig_rig **out)
{
    vrrig_assembly_desc desc = default_desc;
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    VRRIGI_TRY(choose(fit, &desc, job->error));
    VRRIGI_LISTEN(job, &desc, fit);

    vrrigi_surface surface;
    uint8_t *joint_parts;
    vrrigi_assembly assembly = {fit, .target = {&surface, .tags = fit->tags}};
    vrrigi_findings found = {.up = fit->tags.up, .forward = fit->tags.forward};
    VRRIGI_TRY(vrrigi_surface_create(job, fit->mesh, &surface));
    VRRIGI_TRY(vrrigi_tree_create(job, &surface, NULL, &assembly.target.tree));
    settle_joints(fit, desc.sources, &assembly.target.tags);
    VRRIGI_STAGE(job, 0, 0.5f, fit_donors(job, &assembly, desc.sources));
    VRRIGI_TRY(
        vrrigi_assembly_join(job, &assembly, desc.flags & VRRIG_ASSEMBLY_KEEP_NAMES, &found.skeleton, &joint_parts));
    VRRIGI_TRY(judge(job, fit, desc.sources, joint_parts, &found));
    if (!(fit->flags & VRRIG_RIG_NO_WEIGHTS)) {
        VRRIGI_STAGE(job, 0.5f, 1, vrrigi_assembly_skin(job, &assembly, found.skeleton, &found.weights));
        VRRIGI_TRY(vrrigi_rig_add_twist(job, fit->mesh, fit->twist_joints, &found));
    }
    VRRIGI_TRY(vrrigi_progress(job, "rigging", 1));
    return vrrigi_rig_create(job, &found, out);
}

void vrrig_assembly_desc_init(vrrig_assembly_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

vrrig_result vrrig_parts_fit_assemble(const vrrig_parts_fit *fit, const vrrig_assembly_desc *desc, vrrig_rig **out,
                                      vrrig_error *error)
{
    VRRIGI_REQUIRE(error, fit);
    vrrigi_job job = vrrigi_job_begin(fit->handle.context, error);
    return VRRIGI_RUN_FOR(&job, out, assemble(&job, fit, desc, out));
}
