// Matching and inpainting, after Abdrashitov et al. 2023. They fix the matches, fill the rest biharmonically and smooth
// afterwards. Here a match pulls less the wider its gap, so one harmonic solve does all three and no weight goes
// negative.
#include <vrrig/transfer.h>

#include "autorig/influence/diffuse.h"
#include "autorig/influence/field.h"
#include "core/abi.h"
#include "geometry/each.h"
#include "geometry/laplacian.h"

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

typedef struct match {
    vrrigi_hit hit;
    float facing; // the cosine between the two normals
} match;

typedef struct transfer {
    vrrig_transfer_desc desc;
    vrrigi_surface source, target;
    vrrigi_tree tree;
    vrrigi_mix *source_field, *field;
    match *matches;
    float *pulls;
} transfer;

static void match_vertex(void *argument, uint32_t v, uint32_t worker)
{
    (void)worker;
    const transfer *t = argument;
    const v3 point = surface_from_model(&t->source, surface_to_model(&t->target, t->target.positions[v]));
    match *m = &t->matches[v];
    if (!vrrigi_tree_nearest(&t->tree, point, INFINITY, NULL, &m->hit))
        m->hit = (vrrigi_hit){.shares = V3_X, .distance = 1e6f};
    m->facing = v3_dot(t->target.normals[v], v3_unit(hit_mix(&t->source, &m->hit, t->source.normals)));
    t->field[v] = vrrigi_mix_at(t->source_field, &t->source, &m->hit);
}

// A sheet of cloth may be wound either way, so each piece is taken the way round in which more of it matches.
static vrrig_result weigh_matches(vrrigi_job *job, const transfer *t, float *matched)
{
    const vrrigi_surface *target = &t->target;
    const float min_facing = cosf(t->desc.max_angle), scale = t->source.size / target->size;
    float *votes;
    VRRIGI_SCRATCH(job, votes, target->piece_count);
    for (uint32_t v = 0; v < target->vertex_count; v++)
        if (t->matches[v].hit.distance <= t->desc.max_distance)
            votes[target->pieces[v]] += target->areas[v] * t->matches[v].facing;

    double good_area = 0, area = 0;
    for (uint32_t v = 0; v < target->vertex_count; v++) {
        const match *m = &t->matches[v];
        const float facing = votes[target->pieces[v]] < 0 ? -m->facing : m->facing, mass = surface_mass(target, v);
        const bool is_on = m->hit.distance < ON_SURFACE;
        const bool is_good = is_on || (m->hit.distance <= t->desc.max_distance && facing >= min_facing);
        const float length = f_clamp(SMOOTHING * m->hit.distance * scale, 1e-6f, 1);
        t->pulls[v] = is_on ? INFINITY : (is_good ? 1 : POOR_SHARE) * mass / f_square(length);
        good_area += is_good ? mass : 0;
        area += mass;
    }
    *matched = (float)(good_area / area);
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
    job->progress = desc->progress;
    job->progress_user = desc->progress_user;
    desc->max_influences = desc->max_influences ? desc->max_influences : weights->influences;
    return vrrigi_influences_check(desc->max_influences, job->error);
}

static vrrig_result find_matches(vrrigi_job *job, transfer *t, const vrrig_weights *source_weights)
{
    VRRIGI_TRY(vrrigi_progress(job, "matching", 0.1f));
    if (!t->source.triangle_count)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the source has no triangle with three distinct corners");
    VRRIGI_TRY(vrrigi_tree_create(job, &t->source, NULL, &t->tree));
    VRRIGI_TRY(vrrigi_field_load(job, &t->source, source_weights, &t->source_field));
    VRRIGI_SCRATCH(job, t->matches, t->target.vertex_count);
    VRRIGI_SCRATCH(job, t->field, t->target.vertex_count);
    VRRIGI_SCRATCH(job, t->pulls, t->target.vertex_count);
    vrrigi_parallel_each(job->context, t->target.vertex_count, match_vertex, t);
    return VRRIG_OK;
}

static vrrig_result transfer_weights(vrrigi_job *job, const vrrig_mesh *source, const vrrig_weights *source_weights,
                                     const vrrig_mesh *target, const vrrig_transfer_desc *given,
                                     vrrig_weights **out_weights, float *out_matched)
{
    transfer t;
    VRRIGI_TRY(vrrigi_weights_check_mesh(source_weights, source, job->error));
    VRRIGI_REQUIRE(job->error, target);
    VRRIGI_REQUIRE(job->error, out_weights);
    VRRIGI_TRY(read_options(job, given, source_weights, &t.desc));
    VRRIGI_TRY(vrrigi_surface_create(job, source, &t.source));
    VRRIGI_TRY(vrrigi_surface_create(job, target, &t.target));

    vrrigi_sparse laplacian;
    float matched;
    VRRIGI_TRY(find_matches(job, &t, source_weights));
    VRRIGI_TRY(weigh_matches(job, &t, &matched));
    VRRIGI_TRY(vrrigi_laplacian_create(job, &t.target, NULL, 0, &laplacian));
    VRRIGI_STAGE(job, 0.4f, 1, vrrigi_diffuse(job, &laplacian, t.pulls, source_weights->joint_count, t.field));
    VRRIGI_TRY(vrrigi_progress(job, "inpainting", 1));

    VRRIGI_TRY(vrrigi_weights_allocate(job, target->vertex_count, source_weights->joint_count, t.desc.max_influences,
                                       out_weights));
    for (uint32_t vertex = 0; vertex < target->vertex_count; vertex++) {
        const uint32_t v = t.target.welded[vertex];
        if (!t.field[v].count)
            t.field[v] = vrrigi_mix_at(t.source_field, &t.source, &t.matches[v].hit);
        vrrigi_mix_store(&t.field[v], *out_weights, vertex);
    }
    if (out_matched)
        *out_matched = matched;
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
