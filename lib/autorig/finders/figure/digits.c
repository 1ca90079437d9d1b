// A sphere about the wrist shrinks until the hand lies outside it. Each digit shows first as an island of its own, and
// merges with the rest at its web; the islands that last long are the digits (persistence, Edelsbrunner et al. 2002).
#include "autorig/finders/figure/digits.h"

#include "geometry/sets.h"

#include <stdlib.h>

#define NONE VRRIGI_NO_INDEX
#define LEAST_DIGIT 0.1f // of the hand's length, like the next
#define WIDEST_LINK 0.2f
#define MOST_LINKED_PIECES 128

// Also in lengths of the hand.
#define FARTHEST_TIP 1.5f // the rough end may fall short
#define NEAREST_TIP 0.4f
#define BEHIND_WRIST 0.1f
#define PIECE_END 0.05f // the part of a loose piece that counts as its end
#define AT_WRIST 0.45f  // an island that comes this near is joined to the arm

// Of one digit.
#define FIRST_RING 0.6f       // in spacings from the web, where the section is no longer the palm's
#define RING_SLACK 0.3f       // puts the last ring short of the tip,
#define LAST_RING_TO_TIP 0.7f // by this many spacings
#define ROOT_UNDER_WEB 1.5f   // times the span of its first three rings
#define WIDEST_OVERLAP 0.07f  // of its reach: a thick digit does not swallow its neighbour
#define OUTER_PART 0.62f      // of its reach, beyond which it is surely no palm

// The hand's vertices are ranked from the farthest from the wrist to the nearest.
typedef struct point {
    float level;
    uint32_t vertex;
    uint32_t link;   // a point of another piece that counts as a neighbour, or NONE
    uint32_t peak;   // the first point of the island that it joined
    uint32_t elder;  // of a peak: the peak of the island that swallowed its own, or NONE
    float end_level; // of a peak: where that happened, or else where its island ended
} point;

typedef struct hand {
    const vrrigi_surface *surface;
    v3 wrist;
    float length;
    uint32_t count, triangle_count;
    point *points;
    uint32_t *ranks;     // of each of the surface's vertices, or NONE
    uint32_t *triangles; // those with a ranked corner
} hand;

static int farthest_first(const void *first, const void *second)
{
    const point *a = first, *b = second;
    if (a->level != b->level)
        return a->level > b->level ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static v3 position_of(const hand *work, uint32_t rank)
{
    return work->surface->positions[work->points[rank].vertex];
}

static vrrig_result gather(vrrigi_job *job, const vrrigi_shape *shape, v3 reach, hand *work)
{
    const vrrigi_surface *surface = shape->surface;
    VRRIGI_SCRATCH(job, work->ranks, surface->vertex_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        work->ranks[v] = NONE;
        const float level = v3_distance(surface->positions[v], work->wrist);
        if (level > FARTHEST_TIP * work->length ||
            v3_along(surface->positions[v], work->wrist, reach) < -BEHIND_WRIST || vrrigi_shape_is_speck(shape, v))
            continue;
        VRRIGI_RESERVE(job, work->points, work->count + 1);
        work->points[work->count++] = (point){level, v, NONE, NONE, NONE, 0};
    }
    if (work->count > 0)
        qsort(work->points, work->count, sizeof *work->points, farthest_first);
    for (uint32_t rank = 0; rank < work->count; rank++)
        work->ranks[work->points[rank].vertex] = rank;
    for (uint32_t t = 0; t < surface->triangle_count; t++) {
        const uint32_t *corners = surface->indices + (size_t)3 * t;
        if ((work->ranks[corners[0]] & work->ranks[corners[1]] & work->ranks[corners[2]]) == NONE)
            continue;
        VRRIGI_RESERVE(job, work->triangles, work->triangle_count + 1);
        work->triangles[work->triangle_count++] = t;
    }
    return VRRIG_OK;
}

// The middle of the end of a piece that faces the wrist, given the rank of its last point.
static v3 near_end(const hand *work, uint32_t last)
{
    const uint32_t *pieces = work->surface->pieces;
    const float limit = work->points[last].level + PIECE_END * work->length;
    v3 low = position_of(work, last), high = low;
    for (uint32_t rank = last; rank-- > 0 && work->points[rank].level < limit;)
        if (pieces[work->points[rank].vertex] == pieces[work->points[last].vertex]) {
            low = v3_min(low, position_of(work, rank));
            high = v3_max(high, position_of(work, rank));
        }
    return v3_lerp(low, high, 0.5f);
}

// A puppet's finger is a row of loose pieces. Each is tied to the closest piece that reaches nearer to the wrist.
static vrrig_result link_pieces(vrrigi_job *job, hand *work)
{
    const uint32_t *pieces = work->surface->pieces;
    uint32_t *lasts, linked = 0;
    VRRIGI_SCRATCH(job, lasts, work->surface->piece_count);
    for (uint32_t rank = 0; rank < work->count; rank++)
        lasts[pieces[work->points[rank].vertex]] = rank;
    for (uint32_t last = 0; last < work->count && linked < MOST_LINKED_PIECES; last++) {
        if (lasts[pieces[work->points[last].vertex]] != last)
            continue;
        linked++;
        const v3 end = near_end(work, last);
        float nearest2 = f_square(WIDEST_LINK * work->length);
        for (uint32_t rank = 0; rank < work->count; rank++) {
            const float distance2 = v3_distance2(position_of(work, rank), end);
            if (distance2 < nearest2 && lasts[pieces[work->points[rank].vertex]] > last) {
                nearest2 = distance2;
                work->points[last].link = rank;
            }
        }
    }
    return VRRIG_OK;
}

static void merge(hand *work, uint32_t *islands, uint32_t a, uint32_t b, float level)
{
    a = sets_find(islands, a);
    b = sets_find(islands, b);
    if (a == b)
        return;
    work->points[u32_max(a, b)].elder = u32_min(a, b);
    work->points[u32_max(a, b)].end_level = level;
    sets_join(islands, a, b);
}

static vrrig_result sweep(vrrigi_job *job, hand *work)
{
    const vrrigi_groups *neighbours = &work->surface->neighbours;
    uint32_t *islands;
    VRRIGI_SCRATCH(job, islands, work->count);
    sets_init(islands, work->count);
    for (uint32_t rank = 0; rank < work->count; rank++)
        work->points[rank].elder = NONE;
    for (uint32_t rank = 0; rank < work->count; rank++) {
        point *here = &work->points[rank];
        for (uint32_t i = neighbours->starts[here->vertex]; i < neighbours->starts[here->vertex + 1]; i++)
            if (work->ranks[neighbours->members[i]] < rank)
                merge(work, islands, rank, work->ranks[neighbours->members[i]], here->level);
        if (here->link != NONE)
            merge(work, islands, rank, here->link, here->level);
        here->peak = sets_find(islands, rank);
        work->points[here->peak].end_level = here->level;
    }
    return VRRIG_OK;
}

static bool lasts_long(const hand *work, uint32_t peak)
{
    return work->points[peak].level - work->points[peak].end_level > LEAST_DIGIT * work->length;
}

// The island that a point is in when the sphere has shrunk to a level, by its peak.
static uint32_t island_at(const hand *work, uint32_t rank, float level)
{
    uint32_t peak = work->points[rank].peak;
    while (work->points[peak].elder != NONE && (work->points[peak].end_level > level || !lasts_long(work, peak)))
        peak = work->points[peak].elder;
    return peak;
}

// The centre of the curve in which the sphere cuts an island, and its mean radius; false if there is no such curve.
static bool cut_ring(const hand *work, uint32_t peak, float level, v3 *centre, float *radius)
{
    v3 moment = V3_ZERO;
    float length = 0, spread = 0;
    for (uint32_t i = 0; i < work->triangle_count; i++) {
        const uint32_t *corners = work->surface->indices + (size_t)3 * work->triangles[i];
        const uint32_t top =
            u32_min(work->ranks[corners[0]], u32_min(work->ranks[corners[1]], work->ranks[corners[2]]));
        if (work->points[top].level <= level || island_at(work, top, level) != peak)
            continue;
        v3 ends[3];
        uint32_t count = 0;
        for (int k = 0; k < 3; k++) {
            const v3 a = v3_sub(work->surface->positions[corners[k]], work->wrist);
            const v3 b = v3_sub(work->surface->positions[corners[(k + 1) % 3]], work->wrist);
            if ((v3_length(a) > level) != (v3_length(b) > level))
                ends[count++] = v3_lerp(a, b, f_ramp(level, v3_length(a), v3_length(b)));
        }
        if (count != 2)
            continue;
        const v3 middle = v3_lerp(ends[0], ends[1], 0.5f);
        length += v3_distance(ends[0], ends[1]);
        moment = v3_add_scaled(moment, middle, v3_distance(ends[0], ends[1]));
        spread += v3_length2(middle) * v3_distance(ends[0], ends[1]);
    }
    if (!(length > 0))
        return false;
    moment = v3_scale(moment, 1 / length);
    *centre = v3_add(work->wrist, moment);
    *radius = sqrtf(f_max(spread / length - v3_length2(moment), 0));
    return true;
}

static void trace_digit(const hand *work, uint32_t peak, float web, vrrigi_digit *digit)
{
    *digit = (vrrigi_digit){.tip = position_of(work, peak), .level = work->points[peak].level, .web = web};
    v3 centre = digit->tip;
    float radius = 0;
    for (int i = VRRIGI_DIGIT_RINGS; i-- > 0;) {
        const float level = f_lerp(web, digit->level, ((float)i + FIRST_RING) / (VRRIGI_DIGIT_RINGS + RING_SLACK));
        if (!cut_ring(work, peak, level, &centre, &radius)) // a gap between two pieces
            centre = v3_add_scaled(work->wrist, v3_unit(v3_sub(centre, work->wrist)), level);
        digit->rings[i] = centre;
        digit->radius += radius / VRRIGI_DIGIT_RINGS;
    }
    const v3 *last = &digit->rings[VRRIGI_DIGIT_RINGS - 1];
    digit->tip = v3_add_scaled(last[0], v3_sub(last[0], last[-1]), LAST_RING_TO_TIP);
}

// A ball joint, a ring or a glove's finger lies along a digit that reaches farther.
static bool lies_on(const vrrigi_digit *part, const vrrigi_digit *digit)
{
    const v3 middle = part->rings[VRRIGI_DIGIT_RINGS / 2];
    const v3 root = v3_add_scaled(digit->rings[0], v3_sub(digit->rings[0], digit->rings[2]), ROOT_UNDER_WEB);
    float nearest = v3_distance(middle, v3_nearest_on_segment(middle, root, digit->rings[0]));
    for (int i = 1; i < VRRIGI_DIGIT_RINGS; i++)
        nearest =
            f_min(nearest, v3_distance(middle, v3_nearest_on_segment(middle, digit->rings[i - 1], digit->rings[i])));
    return nearest < f_min(digit->radius, WIDEST_OVERLAP * digit->level);
}

// A digit's web is where its island first meets another that lasts long.
static float find_web(const hand *work, const uint32_t *peaks, uint32_t count, uint32_t peak)
{
    float web = work->points[peak].end_level;
    for (uint32_t i = 0; i < count; i++) {
        const point *other = &work->points[peaks[i]];
        if (other->elder != NONE && island_at(work, other->elder, other->end_level) == peak)
            web = f_max(web, other->end_level);
    }
    return web;
}

static uint32_t root_of(const hand *work, uint32_t peak)
{
    while (work->points[peak].elder != NONE)
        peak = work->points[peak].elder;
    return peak;
}

// Of the islands that reach the wrist, the hand is the one nearest to `reach`; another may be a thigh beside it.
static uint32_t find_hand(const hand *work, v3 reach)
{
    uint32_t best = NONE;
    float nearest2 = INFINITY;
    for (uint32_t rank = 0; rank < work->count; rank++) {
        const uint32_t root = root_of(work, work->points[rank].peak);
        if (work->points[root].end_level < AT_WRIST * work->length &&
            v3_distance2(position_of(work, rank), reach) < nearest2) {
            nearest2 = v3_distance2(position_of(work, rank), reach);
            best = root;
        }
    }
    return best;
}

static void choose_digits(const hand *work, uint32_t root, vrrigi_digits *out)
{
    enum {
        MOST_PEAKS = 24
    };
    uint32_t peaks[MOST_PEAKS], count = 0, kept = 0;
    for (uint32_t rank = 0; rank < work->count && count < MOST_PEAKS; rank++)
        if (work->points[rank].peak == rank && work->points[rank].level > NEAREST_TIP * work->length &&
            lasts_long(work, rank) && root_of(work, rank) == root)
            peaks[count++] = rank;
    uint32_t digits[VRRIGI_MAX_DIGITS];
    for (uint32_t i = 0; i < count && kept < VRRIGI_MAX_DIGITS; i++) {
        const float web = f_max(work->points[peaks[i]].end_level, OUTER_PART * work->points[peaks[i]].level);
        trace_digit(work, peaks[i], web, &out->digits[kept]);
        uint32_t under = 0;
        while (under < kept && !lies_on(&out->digits[kept], &out->digits[under]))
            under++;
        if (under == kept && out->digits[kept].radius <= 2 * out->digits[0].radius) // else it is a loose palm
            digits[kept++] = peaks[i];
    }
    out->count = kept;
    for (uint32_t i = 0; i < kept; i++)
        trace_digit(work, digits[i], find_web(work, digits, kept, digits[i]), &out->digits[i]);
}

vrrig_result vrrigi_digits_find(vrrigi_job *job, const vrrigi_shape *shape, v3 wrist, v3 reach, vrrigi_digits *out)
{
    VRRIGI_TRY(vrrigi_progress_pause_after(job, shape->surface->vertex_count));
    const uint64_t mark = vrrigi_scratch_mark(job);
    hand work = {.surface = shape->surface, .wrist = wrist, .length = v3_distance(wrist, reach)};
    VRRIGI_TRY(gather(job, shape, reach, &work));
    // Nails and armour plates pass for digits of their own, so loose pieces count only if the hand has too few.
    *out = (vrrigi_digits){0};
    for (int linked = 0; linked < 2 && out->count < VRRIGI_MAX_DIGITS; linked++) {
        if (linked)
            VRRIGI_TRY(link_pieces(job, &work));
        VRRIGI_TRY(sweep(job, &work));
        choose_digits(&work, find_hand(&work, reach), out);
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
