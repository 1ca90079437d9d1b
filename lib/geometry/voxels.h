// The solid that a surface stands for, as one bit a cell. The surface may be open, layered or in overlapping pieces.
#pragma once

#include "geometry/surface.h"

#define VRRIGI_MAX_RESOLUTION 1024

// Cells are kept in bricks of 4 x 4 x 4, one word each.
typedef struct vrrigi_voxels {
    uint32_t dims[3]; // multiples of 4, centred on the surface's box, with at least one empty cell on every side
    uint32_t brick_count;
    float cell;         // the width of one, in the surface's units
    v3 origin;          // the centre of cell (0, 0, 0)
    uint64_t *interior; // cells whose centre is inside
    uint64_t *solid;    // those, and the cells that a triangle touches
} vrrigi_voxels;

// `resolution` is the number of cells along the surface's longest side. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_voxels_create(vrrigi_job *job, const vrrigi_surface *surface, uint32_t resolution,
                                                 vrrigi_voxels *out);

static inline uint32_t voxel_brick(const vrrigi_voxels *voxels, uint32_t x, uint32_t y, uint32_t z)
{
    return (z / 4 * (voxels->dims[1] / 4) + y / 4) * (voxels->dims[0] / 4) + x / 4;
}

static inline uint32_t voxel_bit(uint32_t x, uint32_t y, uint32_t z)
{
    return z % 4 * 16 + y % 4 * 4 + x % 4;
}

static inline bool voxel_is_solid(const vrrigi_voxels *voxels, uint32_t x, uint32_t y, uint32_t z)
{
    return voxels->solid[voxel_brick(voxels, x, y, z)] >> voxel_bit(x, y, z) & 1;
}

static inline v3 voxel_centre(const vrrigi_voxels *voxels, uint32_t x, uint32_t y, uint32_t z)
{
    return v3_add_scaled(voxels->origin, v3_make((float)x, (float)y, (float)z), voxels->cell);
}

// A point in cells, such that their centres have whole coordinates.
static inline v3 voxel_coordinates(const vrrigi_voxels *voxels, v3 point)
{
    return v3_scale(v3_sub(point, voxels->origin), 1 / voxels->cell);
}
