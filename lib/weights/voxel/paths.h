// Shortest paths from a bone through the solid cells of a grid. Every cell costs the same to cross, boundary or not.
#pragma once

#include "geometry/voxels.h"
#include "weights/influence/scene.h"

// Lengths are whole numbers of which a step along an axis is this many.
#define VRRIGI_CELL_LENGTH 7

#define VRRIGI_PATH_BUCKETS 16 // more than the longest step

// Numbers the cells of only those bricks that hold something solid; all other bricks share the first, empty one.
typedef struct vrrigi_cells {
    vrrigi_voxels voxels;
    uint32_t count;
    uint32_t *firsts; // the number of each brick's first cell
} vrrigi_cells;

// One thread's search.
typedef struct vrrigi_paths {
    uint16_t *lengths; // for each cell: a bound beforehand, 0 where there is no way through; then the shortest path
    uint32_t capacity; // of each bucket of the queue
    uint32_t *buckets, counts[VRRIGI_PATH_BUCKETS];
    bool overflowed; // the lengths are unfinished, and the search must be run again with larger buckets
} vrrigi_paths;

// The job holds the arrays, here and below.
VRRIGI_CHECKED vrrig_result vrrigi_cells_create(vrrigi_job *job, const vrrigi_surface *surface, uint32_t resolution,
                                                vrrigi_cells *out);

// Makes zeroed paths ready, or gives those that overflowed more room.
VRRIGI_CHECKED vrrig_result vrrigi_paths_grow(vrrigi_job *job, const vrrigi_cells *cells, vrrigi_paths *paths);

// Bounds each solid cell by the longest length there is.
void vrrigi_paths_reset(vrrigi_paths *paths, const vrrigi_cells *cells);

// Starts from the cells that the segments cross. Returns false, having done nothing, if none of those is solid.
bool vrrigi_paths_search(vrrigi_paths *paths, const vrrigi_cells *cells, const vrrigi_segment *segments,
                         uint32_t count);

// Starts from the solid cell that holds a point of the surface, with a length already gone.
void vrrigi_paths_search_from(vrrigi_paths *paths, const vrrigi_cells *cells, v3 point, float length);

static inline uint32_t cell_number(const vrrigi_cells *cells, uint32_t x, uint32_t y, uint32_t z)
{
    return cells->firsts[voxel_brick(&cells->voxels, x, y, z)] + voxel_bit(x, y, z);
}
