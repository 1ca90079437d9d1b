// The exact Euclidean distance transform of a grid (Felzenszwalb and Huttenlocher 2012), sampled as a smooth field.
#pragma once

#include "core/job.h"
#include "core/math.h"

typedef struct vrrigi_distance {
    uint32_t size[3]; // at least 2 each; x runs fastest
    v3 first;         // the centre of the first cell
    float cell;
    float *depth; // how far inside each cell's centre lies; minus half a cell for all that are outside
} vrrigi_distance;

// Fills `depth`, in the job's scratch, for a field whose grid is set. `inside` is non-zero for the cells within.
VRRIGI_CHECKED vrrig_result vrrigi_distance_fill(vrrigi_job *job, vrrigi_distance *field, const uint8_t *inside);

static inline size_t vrrigi_distance_cell_count(const vrrigi_distance *field)
{
    return (size_t)field->size[0] * field->size[1] * field->size[2];
}

static inline v3 vrrigi_distance_centre(const vrrigi_distance *field, size_t index)
{
    const size_t row = index / field->size[0], layer = row / field->size[1];
    const v3 steps = v3_make((float)(index % field->size[0]), (float)(row % field->size[1]), (float)layer);
    return v3_add_scaled(field->first, steps, field->cell);
}

// Trilinear. Beyond the grid, the value at its nearest edge.
float vrrigi_distance_at(const vrrigi_distance *field, v3 point);
