#include "weights/wardrobe/flecks.h"

#include "geometry/sets.h"

#define FLECK_WIDTH 0.03f // of the form's size
#define FLECKS_ACROSS 3   // a patch, and patches across a tract
#define HALF_GRID 108     // flecks from the middle of the grid to its edge; a whole number of tracts
#define SPACE_SIDE (2 * HALF_GRID / FLECKS_ACROSS)

typedef struct cell {
    uint8_t at[3];
} cell;

static cell cell_of(v3 point)
{
    cell c;
    for (int axis = 0; axis < 3; axis++)
        c.at[axis] = (uint8_t)f_clamp(point.raw[axis] / FLECK_WIDTH + HALF_GRID, 0, 2 * HALF_GRID - 1);
    return c;
}

static inline bool share_cell(cell a, cell b, int width)
{
    return a.at[0] / width == b.at[0] / width && a.at[1] / width == b.at[1] / width &&
           a.at[2] / width == b.at[2] / width;
}

static void cut(const vrrigi_surface *surface, const cell *cells, vrrigi_flecks *flecks)
{
    const vrrigi_groups *neighbours = &surface->neighbours;
    sets_init(flecks->of_vertex, surface->vertex_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        for (uint32_t i = neighbours->starts[v]; i < neighbours->starts[v + 1]; i++)
            if (neighbours->members[i] < v && share_cell(cells[v], cells[neighbours->members[i]], 1))
                sets_join(flecks->of_vertex, v, neighbours->members[i]);
    flecks->count = sets_number(flecks->of_vertex, surface->vertex_count);
}

static void measure(const vrrigi_surface *surface, const vrrigi_dress_form *form, vrrigi_flecks *flecks)
{
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        vrrigi_fleck *fleck = &flecks->items[flecks->of_vertex[v]];
        const float mass = surface_mass(surface, v);
        fleck->area += mass;
        fleck->position = v3_lerp(fleck->position, surface->positions[v], mass / fleck->area);
        fleck->normal = v3_lerp(fleck->normal, surface->normals[v], mass / fleck->area);
        fleck->vertex = v;
    }
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        vrrigi_fleck *fleck = &flecks->items[flecks->of_vertex[v]];
        if (v3_distance2(surface->positions[v], fleck->position) <
            v3_distance2(surface->positions[fleck->vertex], fleck->position))
            fleck->vertex = v;
    }
    for (vrrigi_fleck *fleck = flecks->items; fleck < flecks->items + flecks->count; fleck++) {
        fleck->position = vrrigi_form_point(form, fleck->position);
        fleck->normal = quat_unrotate(form->turn, fleck->normal);
        fleck->area /= f_square(form->size);
        fleck->pools[VRRIGI_POOL_PIECE] = surface->pieces[fleck->vertex];
    }
    flecks->pool_counts[VRRIGI_POOL_PIECE] = surface->piece_count;
    flecks->pool_counts[VRRIGI_POOL_ALL] = 1;
}

static vrrig_result pool_on_surface(vrrigi_job *job, const vrrigi_surface *surface, const cell *cells,
                                    vrrigi_flecks *flecks)
{
    const vrrigi_groups *neighbours = &surface->neighbours;
    uint32_t *patches, *tracts;
    VRRIGI_SCRATCH(job, patches, flecks->count);
    VRRIGI_SCRATCH(job, tracts, flecks->count);
    sets_init(patches, flecks->count);
    sets_init(tracts, flecks->count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        for (uint32_t i = neighbours->starts[v]; i < neighbours->starts[v + 1]; i++) {
            const uint32_t other = neighbours->members[i], a = flecks->of_vertex[v], b = flecks->of_vertex[other];
            if (a <= b || !share_cell(cells[v], cells[other], FLECKS_ACROSS * FLECKS_ACROSS))
                continue;
            sets_join(tracts, a, b);
            if (share_cell(cells[v], cells[other], FLECKS_ACROSS))
                sets_join(patches, a, b);
        }
    flecks->pool_counts[VRRIGI_POOL_PATCH] = sets_number(patches, flecks->count);
    flecks->pool_counts[VRRIGI_POOL_TRACT] = sets_number(tracts, flecks->count);
    for (uint32_t i = 0; i < flecks->count; i++) {
        flecks->items[i].pools[VRRIGI_POOL_PATCH] = patches[i];
        flecks->items[i].pools[VRRIGI_POOL_TRACT] = tracts[i];
    }
    return VRRIG_OK;
}

static vrrig_result pool_in_space(vrrigi_job *job, const cell *cells, vrrigi_flecks *flecks)
{
    uint32_t *keys, *count = &flecks->pool_counts[VRRIGI_POOL_SPACE];
    vrrigi_groups columns;
    VRRIGI_SCRATCH(job, keys, flecks->count);
    for (uint32_t i = 0; i < flecks->count; i++) {
        const uint8_t *at = cells[flecks->items[i].vertex].at;
        keys[i] = (uint32_t)(at[0] / FLECKS_ACROSS * SPACE_SIDE + at[1] / FLECKS_ACROSS);
    }
    VRRIGI_TRY(vrrigi_groups_build(job, keys, flecks->count, SPACE_SIDE * SPACE_SIDE, &columns));
    for (uint32_t column = 0; column < SPACE_SIDE * SPACE_SIDE; column++) {
        if (columns.starts[column] == columns.starts[column + 1])
            continue;
        uint32_t numbers[SPACE_SIDE] = {0}; // of each of its pools, plus 1
        for (uint32_t i = columns.starts[column]; i < columns.starts[column + 1]; i++) {
            vrrigi_fleck *fleck = &flecks->items[columns.members[i]];
            uint32_t *number = &numbers[cells[fleck->vertex].at[2] / FLECKS_ACROSS];
            *number = *number ? *number : ++*count;
            fleck->pools[VRRIGI_POOL_SPACE] = *number - 1;
        }
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_flecks_create(vrrigi_job *job, const vrrigi_surface *surface, const vrrigi_dress_form *form,
                                  vrrigi_flecks *out)
{
    cell *cells;
    *out = (vrrigi_flecks){0};
    VRRIGI_SCRATCH(job, cells, surface->vertex_count);
    VRRIGI_SCRATCH(job, out->of_vertex, surface->vertex_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        cells[v] = cell_of(vrrigi_form_point(form, surface->positions[v]));
    cut(surface, cells, out);
    VRRIGI_SCRATCH(job, out->items, out->count);
    measure(surface, form, out);
    VRRIGI_TRY(pool_on_surface(job, surface, cells, out));
    return pool_in_space(job, cells, out);
}
