#include "weights/secondary/drape.h"

#define SECTORS VRRIGI_DRAPE_SECTORS

// Of the size.
#define SHORTEST_CHAIN 0.05f
#define LINK_LENGTH 0.06f
#define SHORTEST_LINK 0.005f
#define CHAIN_SPACING 0.08f

#define NARROWEST_PART 6 // sectors to a chain, where an arc has several: eight round a skirt
#define FADE 2.0f        // sectors past the end of an arc, over which its chain lets go

// A joint lies amid the dots at its depth. Those this many links away count an eighth, and none counts for nothing, so
// that a gap is bridged.
#define LEVEL_WIDTH 0.3f

typedef struct sector {
    float area, radius; // of what hangs well free there, and its mean distance from the axis
    float depth;        // the greatest
} sector;

float vrrigi_drape_depth(const vrrigi_drape *drape, v3 place)
{
    return drape->falls ? drape->centre.y - place.y : v3_distance(drape->centre, place);
}

// From 0 up to SECTORS.
static float wrap(float angle)
{
    return fmodf(angle + 2 * SECTORS, SECTORS);
}

static float angle_of(const vrrigi_drape *drape, v3 place)
{
    return wrap(atan2f(place.x - drape->centre.x, place.z - drape->centre.z) / RADIANS(360) * SECTORS);
}

static float sectors_from(const vrrigi_strand *chain, float angle)
{
    return fabsf(wrap(angle - chain->angle + SECTORS / 2.0f) - SECTORS / 2.0f);
}

static void fill_arc(vrrigi_drape *drape, const sector *sectors, uint32_t first, uint32_t length)
{
    float width = 0;
    for (uint32_t i = first; i < first + length; i++)
        width += sectors[i % SECTORS].radius * RADIANS(360) / SECTORS;
    const uint32_t most = u32_max(length / NARROWEST_PART, 1);
    uint32_t count = (uint32_t)f_clamp(roundf(width / CHAIN_SPACING), 1, (float)most);
    count += length == SECTORS && count > 1 && count % 2; // so that a ring's two sides are alike
    const float part = (float)length / (float)count;
    for (uint32_t c = 0; c < count; c++) {
        float depth = 0;
        for (uint32_t i = c * length / count; i < (c + 1) * length / count; i++)
            depth = f_max(depth, sectors[(first + i) % SECTORS].depth);
        const float links = f_clamp(roundf(depth / LINK_LENGTH), 2, VRRIGI_MOST_LINKS);
        drape->chains[drape->chain_count++] = (vrrigi_strand){.link_count = (uint32_t)links,
                                                              .link_length = depth / links,
                                                              .angle = wrap((float)first + part * ((float)c + 0.5f)),
                                                              .joins_next = c + 1 < count || length == SECTORS,
                                                              .half_width = part / 2};
    }
}

static void find_arcs(vrrigi_drape *drape, const sector *sectors)
{
    uint32_t gap = 0;
    while (gap < SECTORS && sectors[gap].area > 0)
        gap++;
    if (gap == SECTORS)
        fill_arc(drape, sectors, 0, SECTORS);
    for (uint32_t first = gap; gap < SECTORS && first < gap + SECTORS; first++) {
        uint32_t length = 0;
        float depth = 0;
        for (; sectors[(first + length) % SECTORS].area > 0; length++)
            depth = f_max(depth, sectors[(first + length) % SECTORS].depth);
        if (depth >= SHORTEST_CHAIN)
            fill_arc(drape, sectors, first, length);
        first += length;
    }
}

static void trace(const vrrigi_drape *drape, const vrrigi_dots *dots, vrrig_garb garb, vrrigi_strand *chain)
{
    float sums[VRRIGI_MOST_LINKS + 1] = {0};
    for (const vrrigi_dot *dot = dots->items; dot < dots->items + dots->count; dot++) {
        if (dot->garb != garb || sectors_from(chain, angle_of(drape, dot->place)) > chain->half_width + 0.5f)
            continue;
        const float level = (vrrigi_drape_depth(drape, dot->place) - drape->start) / chain->link_length;
        for (uint32_t i = 0; i <= chain->link_count; i++) {
            const float nearness = 1 / (1 + f_square((level - (float)i) / LEVEL_WIDTH));
            const float say = dot->area * nearness * nearness * nearness + FLT_MIN;
            sums[i] += say;
            chain->points[i] = v3_lerp(chain->points[i], dot->place, say / sums[i]);
        }
    }
    for (uint32_t i = 1; i <= chain->link_count; i++)
        if (v3_distance(chain->points[i - 1], chain->points[i]) < SHORTEST_LINK)
            chain->points[i] = v3_add_scaled(chain->points[i - 1], V3_Y, -SHORTEST_LINK);
}

void vrrigi_drape_lay(vrrigi_drape *drape, const vrrigi_dots *dots, vrrig_garb garb)
{
    sector sectors[SECTORS] = {0};
    float deepest = 0;
    for (const vrrigi_dot *dot = dots->items; dot < dots->items + dots->count; dot++) {
        const float depth = vrrigi_drape_depth(drape, dot->place) - drape->start;
        if (dot->garb != garb || depth < SHORTEST_CHAIN / 2)
            continue;
        sector *s = &sectors[(uint32_t)angle_of(drape, dot->place)];
        s->area += dot->area;
        s->radius =
            f_lerp(s->radius, v3_length(v3_reject(v3_sub(dot->place, drape->centre), V3_Y)), dot->area / s->area);
        s->depth = f_max(s->depth, depth);
        deepest = f_max(deepest, depth);
    }
    drape->chain_count = 0;
    if (deepest >= SHORTEST_CHAIN)
        find_arcs(drape, sectors);
    for (uint32_t c = 0; c < drape->chain_count; c++)
        trace(drape, dots, garb, &drape->chains[c]);
}

// Each joint has all the weight at the middle of its link.
static void add_chain(const vrrigi_strand *chain, float depth, float share, vrrigi_mix *mix)
{
    const float level = depth / chain->link_length, along = f_clamp(level - 0.5f, 0, (float)chain->link_count - 1);
    const float free = share * f_smoothstep(level, 0, 0.5f), onward = along - floorf(along);
    vrrigi_mix_add(mix, chain->first_joint + (uint32_t)along, free * (1 - onward));
    vrrigi_mix_add(mix, chain->first_joint + (uint32_t)along + 1, free * onward);
}

vrrigi_mix vrrigi_drape_weigh(const vrrigi_drape *drape, v3 place)
{
    const float angle = angle_of(drape, place), depth = vrrigi_drape_depth(drape, place) - drape->start;
    uint32_t last = 0;
    for (uint32_t c = 1; c < drape->chain_count; c++)
        last = wrap(angle - drape->chains[c].angle) < wrap(angle - drape->chains[last].angle) ? c : last;
    const vrrigi_strand *before = &drape->chains[last], *after = &drape->chains[(last + 1) % drape->chain_count];
    const float past = wrap(angle - before->angle), short_of = wrap(after->angle - angle);
    vrrigi_mix mix = {0};
    if (before->joins_next) {
        const float onward = past / (past + short_of + FLT_MIN);
        add_chain(before, depth, 1 - onward, &mix);
        add_chain(after, depth, onward, &mix);
    } else {
        const float outside = f_min(past - before->half_width, short_of - after->half_width);
        add_chain(outside == past - before->half_width ? before : after, depth, 1 - f_ramp(outside, 0, FADE), &mix);
    }
    return mix;
}
