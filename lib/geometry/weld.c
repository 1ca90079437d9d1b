#include "geometry/weld.h"

// In tolerances: wide enough that most points need to look in one cell only.
#define CELL_WIDTH 16

// Hash chains of items numbered from 1, so that zeroed memory is an empty table.
typedef struct chains {
    uint32_t *heads, *next;
    uint32_t mask;
} chains;

static vrrig_result chains_create(vrrigi_job *job, uint32_t count, chains *out)
{
    uint32_t buckets = 16;
    while (buckets < count)
        buckets *= 2;
    out->mask = buckets - 1;
    VRRIGI_SCRATCH(job, out->heads, buckets);
    VRRIGI_SCRATCH(job, out->next, (size_t)count + 1);
    return VRRIG_OK;
}

static uint32_t *chain_of(const chains *table, uint32_t a, uint32_t b, uint32_t c)
{
    const uint64_t hash = a * 0x9E3779B97F4A7C15u + b * 0xC2B2AE3D27D4EB4Fu + c * 0x165667B19E3779F9u;
    return &table->heads[(hash >> 32) & table->mask];
}

static void chain_push(const chains *table, uint32_t *head, uint32_t item)
{
    table->next[item] = *head;
    *head = item;
}

// Offset to stay positive, and to put the planes of symmetry in the middle of a cell.
static uint32_t cell_of(float coordinate, float tolerance)
{
    return (uint32_t)((double)coordinate / (CELL_WIDTH * tolerance) + 1000000.5);
}

// The earliest match, so that equal points always end up together; UINT32_MAX if there is none.
static uint32_t find_point(const chains *table, const v3 *kept, v3 point, float tolerance)
{
    uint32_t low[3], high[3], found = UINT32_MAX;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cell_of(point.raw[axis] - tolerance, tolerance);
        high[axis] = cell_of(point.raw[axis] + tolerance, tolerance);
    }
    for (uint32_t z = low[2]; z <= high[2]; z++)
        for (uint32_t y = low[1]; y <= high[1]; y++)
            for (uint32_t x = low[0]; x <= high[0]; x++)
                for (uint32_t item = *chain_of(table, x, y, z); item; item = table->next[item])
                    if (v3_distance2(kept[item - 1], point) <= tolerance * tolerance)
                        found = u32_min(found, item - 1);
    return found;
}

vrrig_result vrrigi_weld_points(vrrigi_job *job, v3 *points, uint32_t *count, float tolerance, uint32_t *places)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    chains table;
    VRRIGI_TRY(chains_create(job, *count, &table));

    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++) {
        VRRIGI_TRY(vrrigi_progress_pause_at(job, i));
        const v3 p = points[i];
        places[i] = find_point(&table, points, p, tolerance);
        if (places[i] != UINT32_MAX)
            continue;
        places[i] = kept;
        points[kept++] = p;
        chain_push(&table, chain_of(&table, cell_of(p.x, tolerance), cell_of(p.y, tolerance), cell_of(p.z, tolerance)),
                   kept);
    }
    *count = kept;
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

static bool has_corner(const uint32_t *triangle, uint32_t vertex)
{
    return triangle[0] == vertex || triangle[1] == vertex || triangle[2] == vertex;
}

vrrig_result vrrigi_weld_triangles(vrrigi_job *job, uint32_t *indices, uint32_t *triangle_count)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    chains table;
    VRRIGI_TRY(chains_create(job, *triangle_count, &table));

    uint32_t kept = 0;
    for (size_t t = 0; t < *triangle_count; t++) {
        VRRIGI_TRY(vrrigi_progress_pause_at(job, t));
        const uint32_t a = indices[3 * t], b = indices[3 * t + 1], c = indices[3 * t + 2];
        uint32_t *head = chain_of(&table, u32_min(a, u32_min(b, c)), u32_max(a, u32_max(b, c)), a + b + c);
        bool repeats = a == b || b == c || c == a;
        for (size_t item = *head; item && !repeats; item = table.next[item]) {
            const uint32_t *other = indices + 3 * (item - 1);
            repeats = has_corner(other, a) && has_corner(other, b) && has_corner(other, c);
        }
        if (repeats)
            continue;
        memmove(indices + (size_t)3 * kept, indices + 3 * t, 3 * sizeof *indices);
        chain_push(&table, head, ++kept);
    }
    *triangle_count = kept;
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
