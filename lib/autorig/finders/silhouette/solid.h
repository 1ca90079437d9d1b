// The cells that a shape fills. Throughout this folder, lengths are in cells and a cell's centre has whole coordinates.
#pragma once

#include "geometry/distance.h"
#include "geometry/surface.h"

#define SOLID_NEIGHBOURS 6

typedef struct vrrigi_solid {
    vrrigi_distance field;
    uint32_t count;    // of the filled cells, which are known by their numbers below it
    uint32_t *numbers; // for each place in the grid; VRRIGI_NO_INDEX where it is empty
    uint32_t *places;  // for each cell
    v3 *centres;
    v3 origin;  // where cell (0, 0, 0) is in the surface's space
    float span; // cells along the longest side
} vrrigi_solid;

// A resolution of 0 is chosen so that the work is about the same for any shape.
VRRIGI_CHECKED vrrig_result vrrigi_solid_create(vrrigi_job *job, const vrrigi_surface *surface, uint32_t resolution,
                                                vrrigi_solid *out);

// The cell that holds a point, or VRRIGI_NO_INDEX.
static inline uint32_t solid_cell_at(const vrrigi_solid *solid, v3 point)
{
    size_t place = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const float step = point.raw[axis] + 0.5f;
        if (!(step >= 0 && step < (float)solid->field.size[axis]))
            return VRRIGI_NO_INDEX;
        place = place * solid->field.size[axis] + (uint32_t)step;
    }
    return solid->numbers[place];
}

// The same, or else the deepest cell among the 26 round the point.
uint32_t vrrigi_solid_cell_near(const vrrigi_solid *solid, v3 point);

// The cell across a face, or VRRIGI_NO_INDEX. The grid's border is empty, so this never leaves it.
static inline uint32_t solid_neighbour(const vrrigi_solid *solid, uint32_t cell, int face)
{
    const uint32_t stride = face < 2   ? 1
                            : face < 4 ? solid->field.size[0]
                                       : solid->field.size[0] * solid->field.size[1];
    return solid->numbers[face % 2 ? solid->places[cell] - stride : solid->places[cell] + stride];
}

// How far a cell's centre is from the surface.
static inline float solid_depth(const vrrigi_solid *solid, uint32_t cell)
{
    return solid->field.depth[solid->places[cell]];
}

// The same for the cell at a point; 0 outside.
static inline float solid_depth_at(const vrrigi_solid *solid, v3 point)
{
    const uint32_t cell = solid_cell_at(solid, point);
    return cell == VRRIGI_NO_INDEX ? 0 : solid_depth(solid, cell);
}

// How far a ray from a point stays inside.
float vrrigi_solid_clearance(const vrrigi_solid *solid, v3 from, v3 direction);

static inline v3 solid_from_surface(const vrrigi_solid *solid, v3 point)
{
    return v3_scale(v3_sub(point, solid->origin), solid->span);
}

static inline v3 solid_to_surface(const vrrigi_solid *solid, v3 point)
{
    return v3_add_scaled(solid->origin, point, 1 / solid->span);
}
