#include "autorig/parts/search.h"

#include "autorig/parts/samples.h"
#include "core/parallel.h"
#include "weights/bind/options.h"

#define SEARCH_SPOTS 1200
#define SEARCH_ROUNDS 8
#define TARGET_SAMPLES 1000
#define SOURCES_A_REPORT 4

// About the distance between two spots: a sample that is less far to the side of one is on its skin.
#define SPOT_SPACING 0.015f

// In shares of the height, as gaps are: for a unit of strain, a radian of reposing, and a missing finger.
#define STRAIN_CHARGE 0.02f
#define TURN_CHARGE 0.02f
#define FINGER_CHARGE 0.001f

// A part's error leans this far to its whole source's. Clothes hide which legs are akin, but the rest gives it away.
#define WHOLE_SHARE 0.4f

typedef struct search {
    vrrig_parts_fit *fit;
    vrrigi_target target;
    vrrigi_sample *samples;
    uint32_t sample_count, first_source;
    vrrigi_tether *springs; // SEARCH_SPOTS + VRRIGI_BONE_SPRINGS a worker
} search;

typedef struct tally {
    float gaps, squares, strain, turn, spots, points;
} tally;

// How far a map is from a rotation and a scale.
static float strain_of(m4 map, quat rotation, float scale)
{
    const v3 axes[3] = {V3_X, V3_Y, V3_Z};
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += v3_distance2(v3_scale(quat_unrotate(rotation, m4_column(map, i)), 1 / scale), axes[i]);
    return sqrtf(sum / 3);
}

// The other half of the symmetric distance, which finds a skirt or a rucksack that the source lacks.
static void tally_target(const search *s, const vrrigi_tether *springs, uint32_t count, tally *tallies)
{
    for (const vrrigi_sample *sample = s->samples; sample < s->samples + s->sample_count; sample++) {
        const vrrigi_spot *nearest = &springs[0].spot;
        float least = INFINITY;
        for (const vrrigi_tether *spring = springs; spring < springs + count; spring++) {
            const float distance2 = v3_distance2(spring->spot.position, sample->position);
            nearest = distance2 < least ? &spring->spot : nearest;
            least = f_min(least, distance2);
        }
        const float above = fabsf(v3_dot(v3_sub(sample->position, nearest->position), nearest->normal));
        tally *part = &tallies[vrrigi_part_of(nearest->bones[0])];
        part->squares += f_square(f_max(above, sqrtf(least) - SPOT_SPACING));
        part->points++;
    }
}

// Leaves the springs' spots on the target.
static void tally_source(const vrrigi_warp *warp, const vrrigi_pairing *pairing, vrrigi_tether *springs, uint32_t count,
                         tally *tallies)
{
    float strains[VRRIG_BONE_COUNT], turns[VRRIG_BONE_COUNT];
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const quat rotation = vrrigi_map_rotation(warp->maps[bone]);
        strains[bone] = strain_of(warp->maps[bone], rotation, pairing->scale);
        turns[bone] = quat_angle(quat_mul(quat_inverse(rotation), pairing->turn));
    }
    for (vrrigi_tether *spring = springs; spring < springs + count; spring++) {
        const vrrig_bone bone = spring->spot.bones[0];
        tally *part = &tallies[vrrigi_part_of(bone)];
        part->gaps += spring->gap;
        part->squares += f_square(spring->gap);
        part->strain += strains[bone];
        part->turn += turns[bone];
        part->spots++;
        part->points++;
        spring->spot.normal = vrrigi_warp_normal(warp, &spring->spot);
        spring->spot.position = vrrigi_warp_point(warp, &spring->spot);
    }
}

static void grade(vrrigi_trial *trial, const tally *tallies, float height)
{
    float whole = 0;
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++) {
        const tally *t = &tallies[part];
        const float miss = sqrtf(t->squares / t->points) / height + STRAIN_CHARGE * t->strain / t->spots;
        const bool has_skin = t->spots > 0 && isfinite(miss);
        trial->gap[part] = has_skin ? t->gaps / t->spots / height : 1;
        trial->miss[part] = has_skin ? miss : 1;
        trial->error[part] += has_skin ? miss + TURN_CHARGE * t->turn / t->spots : 1;
        whole += trial->error[part] / VRRIG_PART_COUNT;
    }
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++)
        trial->error[part] = f_lerp(trial->error[part], whole, WHOLE_SHARE);
}

static void try_source(void *argument, uint32_t index, uint32_t worker)
{
    const search *s = argument;
    const vrrigi_part_source *source = &s->fit->parts->sources[s->first_source + index];
    vrrigi_trial *trial = &s->fit->trials[s->first_source + index];
    vrrigi_tether *springs = s->springs + (size_t)worker * (SEARCH_SPOTS + VRRIGI_BONE_SPRINGS);
    const uint32_t count = u32_min(source->spot_count, SEARCH_SPOTS);
    const vrrigi_pairing pairing = vrrigi_pairing_make(source, &s->target.tags, s->fit->is_hinted);
    vrrigi_warp warp;
    vrrigi_icp(source, count, &s->target, &pairing, SEARCH_ROUNDS, springs, &warp);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t joint = source->skeleton->humanoid[bone];
        if (joint != VRRIG_NONE)
            trial->joints[bone] = vrrigi_warp_joint(&warp, source, (uint32_t)joint);
        else if (vrrigi_bone_is_finger(bone) && s->target.tags.has[bone])
            trial->error[vrrigi_part_of(bone)] += FINGER_CHARGE / 3;
    }
    tally tallies[VRRIG_PART_COUNT] = {0};
    tally_source(&warp, &pairing, springs, count, tallies);
    tally_target(s, springs, count, tallies);
    grade(trial, tallies, s->target.tags.height);
}

static float pair_error(const vrrig_parts_fit *fit, vrrig_part part, uint32_t source)
{
    const vrrig_part twin = part == VRRIG_PART_TORSO ? part : part % 2 ? part + 1 : part - 1;
    return fit->trials[source].error[part] + fit->trials[source].error[twin];
}

static void rank(vrrig_parts_fit *fit, vrrig_part part)
{
    uint32_t *ranked = fit->ranked[part];
    for (uint32_t source = 0; source < fit->parts->source_count; source++) {
        uint32_t place = source;
        for (; place > 0 && pair_error(fit, part, ranked[place - 1]) > pair_error(fit, part, source); place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = source;
    }
}

static vrrig_result try_all(vrrigi_job *job, vrrig_parts_fit *fit, const vrrigi_surface *surface)
{
    const uint32_t count = fit->parts->source_count, workers = vrrigi_worker_count(job->context);
    search s = {fit, {surface, .tags = fit->tags}, .sample_count = TARGET_SAMPLES};
    VRRIGI_OWNED(job, fit, fit->trials, count);
    VRRIGI_SCRATCH(job, s.samples, TARGET_SAMPLES);
    VRRIGI_SCRATCH(job, s.springs, (size_t)workers * (SEARCH_SPOTS + VRRIGI_BONE_SPRINGS));
    VRRIGI_TRY(vrrigi_tree_create(job, surface, NULL, &s.target.tree));
    VRRIGI_TRY(vrrigi_samples_take(job, surface, &s.target.tree, s.samples, &s.sample_count));
    for (; s.first_source < count; s.first_source += SOURCES_A_REPORT * workers) {
        VRRIGI_TRY(vrrigi_progress(job, "fitting parts", (float)s.first_source / (float)count));
        vrrigi_parallel_for(job->context, u32_min(count - s.first_source, SOURCES_A_REPORT * workers), try_source, &s);
    }
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++) {
        VRRIGI_OWNED(job, fit, fit->ranked[part], count);
        rank(fit, part);
    }
    return vrrigi_progress(job, "fitting parts", 1);
}

static vrrig_result tag(vrrigi_job *job, vrrig_parts_fit *fit, const vrrigi_surface *surface,
                        const vrrig_rig_desc *desc)
{
    vrrigi_findings found;
    const vrrig_result result = vrrigi_rig_find_skeleton(job, fit->mesh, surface, desc, &found);
    if (result == VRRIG_ERROR_UNSUITABLE)
        vrrigi_error_prefix(job->error, "rig this without parts, by another template");
    VRRIGI_TRY(result);
    const int32_t *joints = found.skeleton->humanoid;
    fit->tags = vrrigi_tags_of(found.skeleton, surface, found.up, found.forward);
    fit->confidence = found.confidence;
    fit->doubt = found.doubt;
    for (uint32_t i = 0; i < desc->hint_count; i++)
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
            fit->is_hinted[bone] |= strcmp(desc->hints[i].joint, vrrig_bone_name(bone)) == 0;

    VRRIGI_OWNED(job, fit, fit->piece_eyes, surface->piece_count);
    for (uint32_t piece = 0; found.piece_joints && piece < surface->piece_count; piece++)
        for (int side = 0; side < 2 && found.piece_joints[piece] != VRRIG_NONE; side++)
            if (found.piece_joints[piece] == joints[vrrigi_bone_on(side, VRRIG_BONE_LEFT_EYE)])
                fit->piece_eyes[piece] = (uint8_t)vrrigi_bone_on(side, VRRIG_BONE_LEFT_EYE);
    return VRRIG_OK;
}

static vrrig_result create(vrrigi_job *job, const vrrig_parts *parts, const vrrig_mesh *mesh,
                           const vrrig_rig_desc *given, vrrig_parts_fit **out)
{
    vrrig_rig_desc desc;
    vrrig_bind_desc bind;
    VRRIGI_REQUIRE(job->error, parts);
    VRRIGI_REQUIRE(job->error, mesh);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_rig_options_read(job, given, mesh, &desc, &bind));
    VRRIGI_KEEP(job, parts);
    if (desc.template_kind != VRRIG_TEMPLATE_HUMANOID)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "parts make humanoids only; rig this shape without them");

    vrrig_parts_fit *fit;
    vrrigi_surface surface;
    VRRIGI_NEW_HANDLE(job, fit);
    VRRIGI_TRY(vrrigi_hold(job, fit, parts));
    VRRIGI_TRY(vrrigi_hold(job, fit, mesh));
    fit->parts = parts;
    fit->mesh = mesh;
    fit->flags = desc.flags;
    fit->twist_joints = desc.twist_joints;
    fit->max_influences = bind.max_influences;
    VRRIGI_TRY(vrrigi_surface_create(job, mesh, &surface));
    VRRIGI_STAGE(job, 0, 0.4f, tag(job, fit, &surface, &desc));
    VRRIGI_STAGE(job, 0.4f, 1, try_all(job, fit, &surface));
    *out = fit;
    return VRRIG_OK;
}

vrrig_result vrrig_parts_fit_create(vrrig_context *context, const vrrig_parts *parts, const vrrig_mesh *mesh,
                                    const vrrig_rig_desc *desc, vrrig_parts_fit **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, parts, mesh, desc, out));
}

void vrrig_parts_fit_destroy(vrrig_parts_fit *fit)
{
    vrrigi_release(fit);
}

int32_t vrrig_parts_fit_source(const vrrig_parts_fit *fit, vrrig_part part, uint32_t rank)
{
    return fit && part < VRRIG_PART_COUNT && rank < fit->parts->source_count ? (int32_t)fit->ranked[part][rank]
                                                                             : VRRIG_NONE;
}

float vrrig_parts_fit_error(const vrrig_parts_fit *fit, vrrig_part part, uint32_t source)
{
    return fit && part < VRRIG_PART_COUNT && source < fit->parts->source_count ? fit->trials[source].error[part] : 0;
}
