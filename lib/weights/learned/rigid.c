#include "weights/learned/rigid.h"

// Diagonals of a piece's box: anything is rigid below the first, and a closed plate below the second.
#define SPECK_SIZE 0.02f
#define PLATE_SIZE 0.25f
#define PLATE_OPENNESS 0.3f

// A piece whose weights stray further than this from their mean, on a scale of 0 to 1, spans a joint and must bend.
#define MAX_STRAY 0.3f

// A rigid piece with this much of one joint takes no other.
#define SNAP_SHARE 0.7f

typedef struct summary {
    vrrigi_mix mean;
    float area, stray;
} summary;

static bool follows_surface(const vrrigi_heat *heat, uint32_t vertex)
{
    return heat->binding.sources[heat->scene->surface->pieces[vertex]] == VRRIG_PIECE_FOLLOWS_SURFACE;
}

static void summarise(const vrrigi_heat *heat, summary *summaries)
{
    const vrrigi_surface *surface = heat->scene->surface;
    const vrrigi_mix *field = heat->binding.field;
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        if (follows_surface(heat, v)) {
            summary *s = &summaries[surface->pieces[v]];
            vrrigi_mix_add_scaled(&s->mean, &field[v], surface_mass(surface, v));
            s->area += surface_mass(surface, v);
        }
    for (uint32_t piece = 0; piece < surface->piece_count; piece++)
        vrrigi_mix_normalise(&summaries[piece].mean);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        if (follows_surface(heat, v)) {
            summary *s = &summaries[surface->pieces[v]];
            s->stray += vrrigi_mix_difference(&field[v], &s->mean) * surface_mass(surface, v) / s->area;
        }
}

// What is mostly on the head is on the head alone, so that teeth do not lag with the throat behind them.
static bool keep_to_head(const vrrigi_bones *bones, vrrigi_mix *mix)
{
    vrrigi_mix head = {0};
    for (uint32_t i = 0; i < mix->count; i++)
        if (vrrigi_bone_is_head(&bones->shapes[mix->items[i].joint]))
            head.items[head.count++] = mix->items[i];
    if (vrrigi_mix_sum(&head) <= 0.5f)
        return false;
    *mix = head;
    vrrigi_mix_normalise(mix);
    return true;
}

static bool stiffen(const vrrigi_heat *heat, const vrrigi_home *home, summary *s)
{
    const float size = v3_distance(home->low, home->high);
    const bool on_head = keep_to_head(&heat->scene->bones, &s->mean);
    const bool is_plate = size < PLATE_SIZE && (home->openness < PLATE_OPENNESS || on_head) && s->stray < MAX_STRAY;
    if (size >= SPECK_SIZE && !is_plate)
        return false;
    if (s->mean.items[0].weight > SNAP_SHARE && (size >= SPECK_SIZE || on_head))
        s->mean = (vrrigi_mix){1, {{s->mean.items[0].joint, 1}}};
    return true;
}

vrrig_result vrrigi_pieces_stiffen(vrrigi_job *job, const vrrigi_heat *heat)
{
    const vrrigi_surface *surface = heat->scene->surface;
    uint8_t *sources = heat->binding.sources;
    summary *summaries;
    VRRIGI_SCRATCH(job, summaries, surface->piece_count);
    summarise(heat, summaries);
    for (uint32_t piece = 0; piece < surface->piece_count; piece++)
        if (sources[piece] == VRRIG_PIECE_FOLLOWS_SURFACE && stiffen(heat, &heat->homes[piece], &summaries[piece]))
            sources[piece] = VRRIG_PIECE_RIGID;
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        if (sources[surface->pieces[v]] == VRRIG_PIECE_RIGID)
            heat->binding.field[v] = summaries[surface->pieces[v]].mean;
    vrrigi_scratch_free(job, summaries);
    return VRRIG_OK;
}
