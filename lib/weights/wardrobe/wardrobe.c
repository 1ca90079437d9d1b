#include "weights/wardrobe/wardrobe.h"

// A piece is all of one kind if so much of it is. Of one that houses bones, the body's part may be small and yet real.
#define LOOSE_MAJORITY 0.55f
#define HOUSING_MAJORITY 0.93f

#define HANGING_RANGE 0.4f, 0.75f // the chance that a fleck is no body: from body to wholly hanging
#define PATCH_SAY 0.4f            // against 1 for a fleck itself
#define SMOOTHING_ROUNDS 2

typedef struct tally {
    float chances[VRRIG_GARB_COUNT], area;
} tally;

static void soften(const float *scores, uint32_t count, float *out)
{
    const float highest = scores[vrrigi_likeliest(scores, count)];
    float sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += out[i] = expf(scores[i] - highest);
    for (uint32_t i = 0; i < count; i++)
        out[i] /= sum;
}

static void count_in(tally *sum, const tally *one, float area)
{
    sum->area += area;
    for (vrrig_garb garb = 0; garb < VRRIG_GARB_COUNT; garb++)
        sum->chances[garb] = f_lerp(sum->chances[garb], one->chances[garb], area / sum->area);
}

// Each fleck's chances become its piece's where that is of one kind, and else lean to its patch's.
static vrrig_result vote(vrrigi_job *job, const vrrigi_heat *heat, const vrrigi_flecks *flecks, tally *own)
{
    tally *pieces, *patches;
    VRRIGI_SCRATCH(job, pieces, flecks->pool_counts[VRRIGI_POOL_PIECE]);
    VRRIGI_SCRATCH(job, patches, flecks->pool_counts[VRRIGI_POOL_PATCH]);
    for (uint32_t i = 0; i < flecks->count; i++) {
        count_in(&pieces[flecks->items[i].pools[VRRIGI_POOL_PIECE]], &own[i], flecks->items[i].area);
        count_in(&patches[flecks->items[i].pools[VRRIGI_POOL_PATCH]], &own[i], flecks->items[i].area);
    }
    for (uint32_t i = 0; i < flecks->count; i++) {
        const uint32_t piece = flecks->items[i].pools[VRRIGI_POOL_PIECE];
        const vrrig_garb most = vrrigi_likeliest(pieces[piece].chances, VRRIG_GARB_COUNT);
        const float needed = !heat->anchored[piece]    ? LOOSE_MAJORITY
                             : most == VRRIG_GARB_BODY ? INFINITY
                                                       : HOUSING_MAJORITY;
        own[i].area = 1;
        count_in(&own[i], &patches[flecks->items[i].pools[VRRIGI_POOL_PATCH]], PATCH_SAY);
        for (vrrig_garb garb = 0; garb < VRRIG_GARB_COUNT && pieces[piece].chances[most] > needed; garb++)
            own[i].chances[garb] = garb == most;
    }
    return VRRIG_OK;
}

// Takes the flecks' steps out of the border between a body and what is fused to it.
static vrrig_result smooth(vrrigi_job *job, const vrrigi_surface *surface, float *values)
{
    const vrrigi_groups *neighbours = &surface->neighbours;
    float *before;
    VRRIGI_SCRATCH(job, before, surface->vertex_count);
    for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
        memcpy(before, values, surface->vertex_count * sizeof *values);
        for (uint32_t v = 0; v < surface->vertex_count; v++) {
            for (uint32_t i = neighbours->starts[v]; i < neighbours->starts[v + 1]; i++)
                values[v] += before[neighbours->members[i]];
            values[v] /= (float)(neighbours->starts[v + 1] - neighbours->starts[v] + 1);
        }
    }
    return VRRIG_OK;
}

static vrrig_result judge(vrrigi_job *job, const vrrigi_wardrobe_layers *layers, const vrrigi_heat *heat,
                          vrrigi_wardrobe *w)
{
    const vrrigi_surface *surface = heat->scene->surface;
    float *features, *scores;
    tally *tallies;
    VRRIGI_TRY(vrrigi_flecks_describe(job, heat, &w->form, &w->flecks, &features));
    VRRIGI_TRY(vrrigi_wardrobe_layers_run(job, layers, &w->flecks, features, &scores));
    VRRIGI_SCRATCH(job, tallies, w->flecks.count);
    for (uint32_t i = 0; i < w->flecks.count; i++, scores += VRRIGI_FLECK_SCORES) {
        float seen[VRRIGI_REGION_COUNT];
        soften(scores, VRRIG_GARB_COUNT, tallies[i].chances);
        soften(scores + VRRIGI_REGION_SCORES, VRRIGI_REGION_COUNT, seen);
        for (uint32_t region = 0; region < VRRIGI_REGION_COUNT; region++)
            w->regions[i][vrrigi_region_seen(&w->flecks.items[i], region)] = seen[region];
    }
    VRRIGI_TRY(vote(job, heat, &w->flecks, tallies));
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const float *chances = tallies[w->flecks.of_vertex[v]].chances;
        w->garbs[v] = (uint8_t)(1 + vrrigi_likeliest(chances + 1, VRRIG_GARB_COUNT - 1));
        w->hanging[v] = 1 - chances[VRRIG_GARB_BODY];
    }
    VRRIGI_TRY(smooth(job, surface, w->hanging));
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        w->hanging[v] = f_ramp(w->hanging[v], HANGING_RANGE);
    return VRRIG_OK;
}

vrrig_result vrrigi_wardrobe_find(vrrigi_job *job, const vrrigi_wardrobe_layers *layers, const vrrigi_heat *heat,
                                  vrrigi_wardrobe *out)
{
    const vrrigi_surface *surface = heat->scene->surface;
    *out = (vrrigi_wardrobe){0};
    out->is_humanoid = vrrigi_form_find(&heat->scene->bones, &out->form);
    if (!out->is_humanoid)
        return VRRIG_OK;
    VRRIGI_TRY(vrrigi_progress(job, "telling body from clothes", 0));
    VRRIGI_TRY(vrrigi_flecks_create(job, surface, &out->form, &out->flecks));
    VRRIGI_SCRATCH(job, out->regions, out->flecks.count);
    VRRIGI_SCRATCH(job, out->garbs, surface->vertex_count);
    VRRIGI_SCRATCH(job, out->hanging, surface->vertex_count);
    const uint64_t mark = vrrigi_scratch_mark(job);
    VRRIGI_TRY(judge(job, layers, heat, out));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
