// Matching and inpainting, after Abdrashitov et al. 2023. They fix the matches, fill the rest biharmonically and smooth
// afterwards. Here a match pulls less the wider its gap, so one harmonic solve does all three and no weight goes
// negative.
#include "weights/transfer/transfer.h"

#include "core/abi.h"
#include "geometry/each.h"
#include "geometry/laplacian.h"
#include "weights/influence/diffuse.h"
#include "weights/influence/field.h"

// Of the source's longest side: a vertex this near is on the source, whichever way it faces, and is copied exactly.
#define ON_SURFACE 5e-4f

// Of its gap: the length over which a match is smoothed.
#define SMOOTHING 0.7f

// Of a match's pull: what a poor match keeps, so that a piece with no good one still gets weights.
#define POOR_SHARE 1e-3f

static const vrrig_transfer_desc defaults = {.size = sizeof defaults, .max_distance = 0.05f, .max_angle = RADIANS(35)};

void vrrig_transfer_desc_init(vrrig_transfer_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

typedef struct matching {
    const vrrigi_surface *source, *target;
    vrrigi_tree tree;
    vrrigi_hit *hits;
    float *facings; // the cosine between the two normals
} matching;

static void match_vertex(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const matching *m = argument;
    const v3 point = surface_from_model(m->source, surface_to_model(m->target, m->target->positions[v]));
    vrrigi_hit *hit = &m->hits[v];
    if (!vrrigi_tree_nearest(&m->tree, point, INFINITY, NULL, hit))
        *hit = (vrrigi_hit){.shares = V3_X, .distance = 1e6f};
    m->facings[v] = v3_dot(m->target->normals[v], v3_unit(hit_mix(m->source, hit, m->source->normals)));
}

// A sheet of cloth may be wound either way, so each piece is taken the way round in which more of it matches.
static vrrig_result weigh_matches(vrrigi_job *job, const matching *m, const vrrig_transfer_desc *desc,
                                  vrrigi_matches *out)
{
    const vrrigi_surface *target = m->target;
    const float min_facing = cosf(desc->max_angle), scale = m->source->size / target->size;
    float *votes;
    VRRIGI_SCRATCH(job, votes, target->piece_count);
    for (uint32_t v = 0; v < target->vertex_count; v++)
        if (m->hits[v].distance <= desc->max_distance)
            votes[target->pieces[v]] += target->areas[v] * m->facings[v];

    double good_area = 0, area = 0;
    for (uint32_t v = 0; v < target->vertex_count; v++) {
        const float distance = m->hits[v].distance, mass = surface_mass(target, v);
        const float facing = votes[target->pieces[v]] < 0 ? -m->facings[v] : m->facings[v];
        const bool is_on = distance < ON_SURFACE;
        const bool is_good = is_on || (distance <= desc->max_distance && facing >= min_facing);
        const float length = f_clamp(SMOOTHING * distance * scale, 1e-6f, 1);
        out->pulls[v] = is_on ? INFINITY : (is_good ? 1 : POOR_SHARE) * mass / f_square(length);
        good_area += is_good ? mass : 0;
        area += mass;
    }
    out->share = (float)(good_area / area);
    return VRRIG_OK;
}

vrrig_result vrrigi_matches_find(vrrigi_job *job, const vrrigi_surface *source, const vrrigi_surface *target,
                                 const vrrig_transfer_desc *desc, vrrigi_matches *out)
{
    if (!source->triangle_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the source has no triangle with three distinct corners");
    VRRIGI_SCRATCH(job, out->hits, target->vertex_count);
    VRRIGI_SCRATCH(job, out->pulls, target->vertex_count);
    const uint64_t mark = vrrigi_scratch_mark(job);
    matching m = {source, target, .hits = out->hits};
    VRRIGI_TRY(vrrigi_tree_create(job, source, NULL, &m.tree));
    VRRIGI_SCRATCH(job, m.facings, target->vertex_count);
    VRRIGI_TRY(vrrigi_parallel_each(job, target->vertex_count, match_vertex, &m));
    VRRIGI_TRY(weigh_matches(job, &m, desc ? desc : &defaults, out));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

vrrig_result vrrigi_transfer(vrrigi_job *job, const vrrigi_surface *source, const vrrigi_mix *source_field,
                             uint32_t joint_count, const vrrigi_surface *target, const vrrigi_matches *matches,
                             vrrigi_mix **out)
{
    vrrigi_mix *field;
    vrrigi_sparse laplacian;
    VRRIGI_SCRATCH(job, field, target->vertex_count);
    for (uint32_t v = 0; v < target->vertex_count; v++)
        field[v] = vrrigi_mix_at(source_field, source, &matches->hits[v]);
    VRRIGI_TRY(vrrigi_progress_pause_after(job, target->vertex_count));
    VRRIGI_TRY(vrrigi_laplacian_create(job, target, NULL, 0, &laplacian));
    VRRIGI_TRY(vrrigi_diffuse(job, &laplacian, matches->pulls, joint_count, field));
    for (uint32_t v = 0; v < target->vertex_count; v++)
        if (!field[v].count)
            field[v] = vrrigi_mix_at(source_field, source, &matches->hits[v]);
    *out = field;
    return VRRIG_OK;
}

static vrrig_result read_options(vrrigi_job *job, const vrrig_transfer_desc *given, const vrrig_weights *weights,
                                 vrrig_transfer_desc *desc)
{
    *desc = defaults;
    VRRIGI_TRY(vrrigi_desc_read(desc, sizeof *desc, given, job->error));
    if (!(desc->max_distance >= 0))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the distance for a match must not be negative");
    if (!(desc->max_angle >= 0 && desc->max_angle <= RADIANS(180.001f)))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the angle for a match must be from 0 to half a turn");
    VRRIGI_LISTEN(job, desc, weights);
    desc->max_influences = desc->max_influences ? desc->max_influences : weights->influences;
    return vrrigi_influences_check(desc->max_influences, job->error);
}

static vrrig_result transfer_weights(vrrigi_job *job, const vrrig_mesh *source, const vrrig_weights *source_weights,
                                     const vrrig_mesh *target, const vrrig_transfer_desc *given,
                                     vrrig_weights **out_weights, float *out_matched)
{
    vrrig_transfer_desc desc;
    vrrigi_surface from, to;
    VRRIGI_TRY(vrrigi_weights_check_mesh(source_weights, source, job->error));
    VRRIGI_REQUIRE(job->error, target);
    VRRIGI_REQUIRE(job->error, out_weights);
    VRRIGI_TRY(read_options(job, given, source_weights, &desc));
    VRRIGI_KEEP(job, source, target);
    VRRIGI_TRY(vrrigi_surface_create(job, source, &from));
    VRRIGI_TRY(vrrigi_surface_create(job, target, &to));

    const uint32_t joint_count = source_weights->joint_count;
    vrrigi_matches matches;
    vrrigi_mix *source_field, *field;
    VRRIGI_TRY(vrrigi_progress(job, "matching", 0.1f));
    VRRIGI_TRY(vrrigi_matches_find(job, &from, &to, &desc, &matches));
    VRRIGI_TRY(vrrigi_progress(job, "matching", 0.3f));
    VRRIGI_TRY(vrrigi_field_load(job, &from, source_weights, &source_field));
    VRRIGI_TRY(vrrigi_progress(job, "matching", 0.4f));
    VRRIGI_STAGE(job, 0.4f, 1, vrrigi_transfer(job, &from, source_field, joint_count, &to, &matches, &field));
    VRRIGI_TRY(vrrigi_progress(job, "inpainting", 1));

    VRRIGI_TRY(vrrigi_weights_allocate(job, target->vertex_count, joint_count, desc.max_influences, out_weights));
    for (uint32_t vertex = 0; vertex < target->vertex_count; vertex++)
        vrrigi_mix_store(&field[to.welded[vertex]], *out_weights, vertex);
    if (out_matched)
        *out_matched = matches.share;
    return VRRIG_OK;
}

vrrig_result vrrig_weights_transfer(vrrig_context *context, const vrrig_mesh *source,
                                    const vrrig_weights *source_weights, const vrrig_mesh *target,
                                    const vrrig_transfer_desc *desc, vrrig_weights **out_weights, float *out_matched,
                                    vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out_weights,
                          transfer_weights(&job, source, source_weights, target, desc, out_weights, out_matched));
}
