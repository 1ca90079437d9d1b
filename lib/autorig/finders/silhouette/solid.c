#include "autorig/finders/silhouette/solid.h"

#include "geometry/voxels.h"

#define GRID_BUDGET 2.0e6f
#define FILLED_BUDGET 2.5e5f
#define LEAST_RESOLUTION 112
#define MOST_RESOLUTION 256

// The surface's area bounds the volume: a ball holds the most, and creatures about a third of that.
static uint32_t choose_resolution(const vrrigi_surface *surface)
{
    const v3 box = v3_sub(surface->high, surface->low);
    const float box_volume = f_max(box.x * box.y * box.z, 1e-6f);
    const float volume = f_clamp(0.03f * powf(surface->area, 1.5f), 1e-6f, box_volume);
    const float affordable = cbrtf(f_min(GRID_BUDGET / box_volume, FILLED_BUDGET / volume));
    return (uint32_t)f_clamp(affordable, LEAST_RESOLUTION, MOST_RESOLUTION) / 16 * 16;
}

static vrrig_result number_cells(vrrigi_job *job, vrrigi_solid *solid, const uint8_t *filled)
{
    const uint32_t place_count = (uint32_t)vrrigi_distance_cell_count(&solid->field);
    VRRIGI_SCRATCH(job, solid->numbers, place_count);
    for (uint32_t place = 0; place < place_count; place++)
        solid->numbers[place] = filled[place] ? solid->count++ : VRRIGI_NO_INDEX;
    VRRIGI_SCRATCH(job, solid->places, solid->count);
    VRRIGI_SCRATCH(job, solid->centres, solid->count);
    for (uint32_t place = 0; place < place_count; place++)
        if (filled[place]) {
            solid->places[solid->numbers[place]] = place;
            solid->centres[solid->numbers[place]] = vrrigi_distance_centre(&solid->field, place);
        }
    return VRRIG_OK;
}

vrrig_result vrrigi_solid_create(vrrigi_job *job, const vrrigi_surface *surface, uint32_t resolution, vrrigi_solid *out)
{
    if (!(surface->area > 0))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE,
                           "the mesh has no silhouette: its triangles have no area");
    resolution = resolution ? resolution : choose_resolution(surface);
    vrrigi_voxels voxels;
    VRRIGI_TRY(vrrigi_voxels_create(job, surface, resolution, &voxels));
    const uint32_t *dims = voxels.dims;
    *out = (vrrigi_solid){
        .field = {.size = {dims[0], dims[1], dims[2]}, .cell = 1}, .origin = voxels.origin, .span = (float)resolution};

    uint8_t *filled;
    VRRIGI_SCRATCH(job, filled, vrrigi_distance_cell_count(&out->field));
    for (uint32_t z = 1; z + 1 < dims[2]; z++)
        for (uint32_t y = 1; y + 1 < dims[1]; y++)
            for (uint32_t x = 1; x + 1 < dims[0]; x++)
                filled[(z * dims[1] + y) * dims[0] + x] = voxel_is_solid(&voxels, x, y, z);
    VRRIGI_TRY(vrrigi_distance_fill(job, &out->field, filled));
    VRRIGI_TRY(number_cells(job, out, filled));
    vrrigi_scratch_free(job, filled);
    return VRRIG_OK;
}

uint32_t vrrigi_solid_cell_near(const vrrigi_solid *solid, v3 point)
{
    uint32_t best = solid_cell_at(solid, point);
    if (best != VRRIGI_NO_INDEX)
        return best;
    for (int z = -1; z <= 1; z++)
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++) {
                const uint32_t cell = solid_cell_at(solid, v3_add(point, v3_make((float)x, (float)y, (float)z)));
                if (cell != VRRIGI_NO_INDEX &&
                    (best == VRRIGI_NO_INDEX || solid_depth(solid, cell) > solid_depth(solid, best)))
                    best = cell;
            }
    return best;
}

float vrrigi_solid_clearance(const vrrigi_solid *solid, v3 from, v3 direction)
{
    uint32_t steps = 0;
    while ((float)steps < 4 * solid->span &&
           solid_cell_at(solid, v3_add_scaled(from, direction, (float)(steps + 1) / 2)) != VRRIGI_NO_INDEX)
        steps++;
    return (float)steps / 2;
}
