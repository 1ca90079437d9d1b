// Dial's algorithm over 26 neighbours, with steps of 7, 10 and 12 for 1, root 2 and root 3.
#include "weights/voxel/paths.h"

#define BRICK_CELLS 64

static const uint8_t step_lengths[4] = {0, VRRIGI_CELL_LENGTH, 10, 12};

static uint32_t pack(const vrrigi_cells *cells, uint32_t x, uint32_t y, uint32_t z)
{
    return (z * cells->voxels.dims[1] + y) * cells->voxels.dims[0] + x;
}

vrrig_result vrrigi_cells_create(vrrigi_job *job, const vrrigi_surface *surface, uint32_t resolution, vrrigi_cells *out)
{
    VRRIGI_TRY(vrrigi_voxels_create(job, surface, resolution, &out->voxels));
    VRRIGI_SCRATCH(job, out->firsts, out->voxels.brick_count);
    out->count = BRICK_CELLS;
    for (uint32_t brick = 0; brick < out->voxels.brick_count; brick++)
        if (out->voxels.solid[brick]) {
            out->firsts[brick] = out->count;
            out->count += BRICK_CELLS;
        }
    return VRRIG_OK;
}

vrrig_result vrrigi_paths_grow(vrrigi_job *job, const vrrigi_cells *cells, vrrigi_paths *paths)
{
    if (!paths->lengths)
        VRRIGI_SCRATCH(job, paths->lengths, cells->count);
    vrrigi_scratch_free(job, paths->buckets);
    paths->capacity = paths->capacity ? 2 * paths->capacity : 1024 + cells->count / 128;
    VRRIGI_SCRATCH(job, paths->buckets, (size_t)VRRIGI_PATH_BUCKETS * paths->capacity);
    paths->overflowed = false;
    return VRRIG_OK;
}

void vrrigi_paths_reset(vrrigi_paths *paths, const vrrigi_cells *cells)
{
    for (uint32_t brick = 0; brick < cells->voxels.brick_count; brick++)
        for (uint32_t bit = 0; bit < BRICK_CELLS && cells->firsts[brick]; bit++)
            paths->lengths[cells->firsts[brick] + bit] = cells->voxels.solid[brick] >> bit & 1 ? UINT16_MAX : 0;
}

static inline void reach(vrrigi_paths *paths, uint32_t number, uint32_t packed, uint32_t length)
{
    if (length >= paths->lengths[number])
        return;
    const uint32_t bucket = length % VRRIGI_PATH_BUCKETS;
    paths->lengths[number] = (uint16_t)length;
    if (paths->counts[bucket] < paths->capacity)
        paths->buckets[(size_t)bucket * paths->capacity + paths->counts[bucket]++] = packed;
    else
        paths->overflowed = true;
}

static void expand(vrrigi_paths *paths, const vrrigi_cells *cells, uint32_t packed, uint32_t length)
{
    const uint32_t *dims = cells->voxels.dims;
    const uint32_t x = packed % dims[0], y = packed / dims[0] % dims[1], z = packed / dims[0] / dims[1];
    if (paths->lengths[cell_number(cells, x, y, z)] != length)
        return;
    for (uint32_t k = 0; k < 3; k++)
        for (uint32_t j = 0; j < 3; j++) {
            const uint32_t *firsts = cells->firsts + voxel_brick(&cells->voxels, 0, y + j - 1, z + k - 1);
            const uint32_t bit = voxel_bit(0, y + j - 1, z + k - 1), row = pack(cells, 0, y + j - 1, z + k - 1);
            const uint32_t turns = (j != 1) + (k != 1);
            reach(paths, firsts[(x - 1) / 4] + bit + (x - 1) % 4, row + x - 1, length + step_lengths[turns + 1]);
            reach(paths, firsts[x / 4] + bit + x % 4, row + x, length + step_lengths[turns]);
            reach(paths, firsts[(x + 1) / 4] + bit + (x + 1) % 4, row + x + 1, length + step_lengths[turns + 1]);
        }
}

static void spread(vrrigi_paths *paths, const vrrigi_cells *cells, uint32_t length)
{
    for (uint32_t idle = 0; idle < VRRIGI_PATH_BUCKETS; length++) {
        const uint32_t bucket = length % VRRIGI_PATH_BUCKETS, count = paths->counts[bucket];
        for (uint32_t i = 0; i < count; i++)
            expand(paths, cells, paths->buckets[(size_t)bucket * paths->capacity + i], length);
        paths->counts[bucket] = 0;
        idle = count ? 0 : idle + 1;
    }
}

static bool find_solid_cell(const vrrigi_cells *cells, v3 point, uint32_t at[3])
{
    const v3 place = voxel_coordinates(&cells->voxels, point);
    for (int axis = 0; axis < 3; axis++) {
        if (!(place.raw[axis] > 0 && place.raw[axis] < (float)cells->voxels.dims[axis] - 1))
            return false;
        at[axis] = (uint32_t)(place.raw[axis] + 0.5f);
    }
    return voxel_is_solid(&cells->voxels, at[0], at[1], at[2]);
}

// Seeds the solid cells round a point of a segment with their true distances from it, which keeps the lengths from
// depending on which side of a cell's face the bone runs.
static void seed_around(vrrigi_paths *paths, const vrrigi_cells *cells, v3 point, const vrrigi_segment *segment)
{
    const v3 place = voxel_coordinates(&cells->voxels, point);
    for (uint32_t corner = 0; corner < 8; corner++) {
        const uint32_t x = (uint32_t)place.x + (corner & 1), y = (uint32_t)place.y + (corner >> 1 & 1);
        const uint32_t z = (uint32_t)place.z + (corner >> 2);
        const v3 centre = voxel_centre(&cells->voxels, x, y, z);
        const float gap = v3_distance(centre, v3_nearest_on_segment(centre, segment->start, segment->end));
        reach(paths, cell_number(cells, x, y, z), pack(cells, x, y, z),
              (uint32_t)(gap / cells->voxels.cell * VRRIGI_CELL_LENGTH + 0.5f));
    }
}

bool vrrigi_paths_search(vrrigi_paths *paths, const vrrigi_cells *cells, const vrrigi_segment *segments, uint32_t count)
{
    bool seeded = false;
    for (const vrrigi_segment *s = segments; s < segments + count; s++) {
        const uint32_t steps = (uint32_t)(2 * v3_distance(s->start, s->end) / cells->voxels.cell) + 1;
        for (uint32_t i = 0, at[3]; i <= steps; i++) {
            const v3 point = v3_lerp(s->start, s->end, (float)i / (float)steps);
            if (find_solid_cell(cells, point, at)) {
                seed_around(paths, cells, point, s);
                seeded = true;
            }
        }
    }
    spread(paths, cells, 0);
    return seeded;
}

void vrrigi_paths_search_from(vrrigi_paths *paths, const vrrigi_cells *cells, v3 point, float length)
{
    const uint32_t start = (uint32_t)f_min(length / cells->voxels.cell * VRRIGI_CELL_LENGTH, UINT16_MAX);
    uint32_t at[3];
    if (!find_solid_cell(cells, point, at))
        return;
    reach(paths, cell_number(cells, at[0], at[1], at[2]), pack(cells, at[0], at[1], at[2]), start);
    spread(paths, cells, start);
}
