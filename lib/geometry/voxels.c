// Voting voxelisation, after Dionne and de Lasa 2013. Each cell looks along the six axis directions and decides for
// itself; nothing is flooded, from the border or from anywhere else.
#include "geometry/voxels.h"

#include "geometry/thin.h"
#include "geometry/winding.h"

#include <stdlib.h>

// Corners snap to this fraction of a cell, so that a column meets exactly one of two triangles that share an edge.
#define SUBCELLS 4096

#define MIN_WINDING 0.35f

#define NARROW 4 // cells: a box no wider than this is tried whole

// At their worst, in simple steps.
#define WINDING_COST 256
#define MARKING_COST 64

#define FEW_CROSSINGS 16 // are sorted faster by hand

typedef struct crossing {
    float depth;
    int32_t outward; // 1 where a ray up the axis leaves the solid, -1 where it enters
} crossing;

// The places where the columns of cells along one axis cross the surface.
typedef struct columns {
    int axis, u, v;
    uint32_t width; // along u
    uint32_t count;
    uint32_t *column_of;
    crossing *crossings;
} columns;

static void set_cell(const vrrigi_voxels *voxels, uint64_t *bits, const uint32_t at[3])
{
    bits[voxel_brick(voxels, at[0], at[1], at[2])] |= (uint64_t)1 << voxel_bit(at[0], at[1], at[2]);
}

// A row of cells along `u`, both ends included.
typedef struct row {
    uint32_t first, last;
} row;

// The part of a row of its box that a triangle can touch, so that a long sliver costs no more than its length.
static row narrow_row(const v3 corners[3], int u, int v, uint32_t line, row whole)
{
    if (whole.last - whole.first < NARROW)
        return whole;
    const float below = (float)line - 0.6f, above = (float)line + 0.6f;
    float low = (float)whole.last, high = (float)whole.first;
    for (int k = 0; k < 3; k++) {
        const float *a = corners[k].raw, *b = corners[(k + 1) % 3].raw;
        if (f_max(a[v], b[v]) < below || f_min(a[v], b[v]) > above)
            continue;
        const bool is_level = fabsf(b[v] - a[v]) < 0.01f;
        const float p = is_level ? a[u] : f_lerp(a[u], b[u], f_clamp((below - a[v]) / (b[v] - a[v]), 0, 1));
        const float q = is_level ? b[u] : f_lerp(a[u], b[u], f_clamp((above - a[v]) / (b[v] - a[v]), 0, 1));
        low = f_min(low, f_min(p, q));
        high = f_max(high, f_max(p, q));
    }
    return (row){u32_max(whole.first, (uint32_t)low), u32_min(whole.last, (uint32_t)high + 1)};
}

static uint32_t first_column(float coordinate)
{
    return ((uint32_t)(coordinate * SUBCELLS) + SUBCELLS - 1) / SUBCELLS;
}

static vrrig_result cross_triangle(vrrigi_job *job, columns *c, const v3 corners[3])
{
    const v3 low = v3_min(v3_min(corners[0], corners[1]), corners[2]);
    const v3 high = v3_max(v3_max(corners[0], corners[1]), corners[2]);
    const row along = {first_column(low.raw[c->u]), (uint32_t)high.raw[c->u]};
    const row across = {first_column(low.raw[c->v]), (uint32_t)high.raw[c->v]};
    if ((along.first > along.last) | (across.first > across.last))
        return VRRIG_OK;
    int64_t u[3], v[3];
    for (int k = 0; k < 3; k++) {
        u[k] = (int64_t)(corners[k].raw[c->u] * SUBCELLS);
        v[k] = (int64_t)(corners[k].raw[c->v] * SUBCELLS);
    }
    const int64_t area = (u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0]), sign = area > 0 ? 1 : -1;
    for (int64_t j = across.first; j <= across.last && area; j++) {
        const row touched = narrow_row(corners, c->u, c->v, (uint32_t)j, along);
        for (int64_t i = touched.first; i <= touched.last; i++) {
            bool covered = true;
            float depth = 0;
            for (int k = 0; k < 3; k++) {
                const int from = (k + 1) % 3, to = (k + 2) % 3;
                const int64_t du = sign * (u[to] - u[from]), dv = sign * (v[to] - v[from]);
                const int64_t share = du * (j * SUBCELLS - v[from]) - dv * (i * SUBCELLS - u[from]);
                const bool owns_edge = (dv > 0) | ((dv == 0) & (du > 0));
                covered &= share + owns_edge > 0;
                depth += (float)share * corners[k].raw[c->axis];
            }
            if (!covered)
                continue;
            if (c->count == INT32_MAX)
                return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the mesh has too many layers to voxelise");
            VRRIGI_RESERVE(job, c->crossings, c->count + 1);
            VRRIGI_RESERVE(job, c->column_of, c->count + 1);
            c->crossings[c->count] = (crossing){depth / (float)(sign * area), (int32_t)sign};
            c->column_of[c->count++] = (uint32_t)(j * c->width + i);
        }
    }
    return VRRIG_OK;
}

// Where two pieces touch, entering the second comes before leaving the first.
static int compare_crossings(const void *first, const void *second)
{
    const crossing *a = first, *b = second;
    return a->depth != b->depth ? (a->depth > b->depth) - (a->depth < b->depth) : a->outward - b->outward;
}

static void sort_crossings(crossing *crossings, uint32_t count)
{
    if (count > FEW_CROSSINGS) {
        qsort(crossings, count, sizeof *crossings, compare_crossings);
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        const crossing moved = crossings[i];
        uint32_t k = i;
        for (; k > 0 && compare_crossings(&moved, &crossings[k - 1]) < 0; k--)
            crossings[k] = crossings[k - 1];
        crossings[k] = moved;
    }
}

// Sets the cells from `from` up to `end` along an axis, a brick at a time.
static void set_run(const vrrigi_voxels *voxels, uint64_t *bits, int axis, uint32_t at[3], uint32_t from, uint32_t end)
{
    static const uint64_t lines[3][5] = {
        {0, 0x1, 0x3, 0x7, 0xF}, {0, 0x1, 0x11, 0x111, 0x1111}, {0, 0x1, 0x10001, 0x100010001, 0x1000100010001}};
    for (at[axis] = from; at[axis] < end; at[axis] = (at[axis] | 3) + 1)
        bits[voxel_brick(voxels, at[0], at[1], at[2])] |= lines[axis][u32_min(4 - at[axis] % 4, end - at[axis])]
                                                          << voxel_bit(at[0], at[1], at[2]);
}

// A direction says "inside" if the first face it meets is a back face, as in the paper, or if it meets more back
// faces than front faces, which sees past a piece that is sunk in another.
static void vote_along(const vrrigi_voxels *voxels, int axis, uint32_t at[3], const crossing *crossings, uint32_t count,
                       uint64_t *up, uint64_t *down)
{
    int32_t exits_up = 0, exits_down = 0;
    for (uint32_t i = 0; i < count; i++)
        exits_up += crossings[i].outward;
    uint32_t from = 1;
    for (uint32_t i = 0; i <= count; i++) {
        const uint32_t end = u32_min(i < count ? (uint32_t)crossings[i].depth + 1 : UINT32_MAX, voxels->dims[axis] - 1);
        if (exits_up > 0 || (i < count && crossings[i].outward > 0))
            set_run(voxels, up, axis, at, from, end);
        if (exits_down > 0 || (i > 0 && crossings[i - 1].outward < 0))
            set_run(voxels, down, axis, at, from, end);
        from = end;
        exits_up -= i < count ? crossings[i].outward : 0;
        exits_down -= i < count ? crossings[i].outward : 0;
    }
}

static void load_corners(const vrrigi_triangles *mesh, size_t triangle, v3 corners[3])
{
    for (size_t k = 0; k < 3; k++)
        corners[k] = mesh->positions[mesh->indices[3 * triangle + k]];
}

static vrrig_result vote_on_axis(vrrigi_job *job, const vrrigi_triangles *voters, const vrrigi_voxels *voxels, int axis,
                                 uint64_t *up, uint64_t *down)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    columns c = {.axis = axis, .u = (axis + 1) % 3, .v = (axis + 2) % 3, .width = voxels->dims[(axis + 1) % 3]};
    for (uint32_t t = 0; t < voters->triangle_count; t++) {
        v3 corners[3];
        load_corners(voters, t, corners);
        VRRIGI_TRY(vrrigi_progress_pause_at(job, t));
        VRRIGI_TRY(cross_triangle(job, &c, corners));
    }

    const uint32_t column_count = c.width * voxels->dims[c.v];
    vrrigi_groups by_column;
    crossing *sorted;
    VRRIGI_TRY(vrrigi_groups_build(job, c.column_of, c.count, column_count, &by_column));
    VRRIGI_SCRATCH(job, sorted, c.count);
    for (uint32_t i = 0; i < c.count; i++)
        sorted[i] = c.crossings[by_column.members[i]];
    for (uint32_t column = 0; column < column_count; column++) {
        const uint32_t first = by_column.starts[column], count = by_column.starts[column + 1] - first;
        VRRIGI_TRY(vrrigi_progress_pause_at(job, column));
        if (!count)
            continue;
        uint32_t at[3];
        at[c.u] = column % c.width;
        at[c.v] = column / c.width;
        sort_crossings(sorted + first, count);
        vote_along(voxels, axis, at, sorted + first, count, up, down);
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

// The paper asks for two axes. Asking too that one axis agree in both directions keeps the space behind a lone
// sheet, such as a cape, empty. Returns the cells that pass, and gives those on which all six directions agree.
static uint64_t count_votes(uint64_t *const up[3], uint64_t *const down[3], uint32_t brick, uint64_t *unanimous)
{
    uint64_t either[3], both[3];
    for (int axis = 0; axis < 3; axis++) {
        either[axis] = up[axis][brick] | down[axis][brick];
        both[axis] = up[axis][brick] & down[axis][brick];
    }
    *unanimous = both[0] & both[1] & both[2];
    return (both[0] | both[1] | both[2]) &
           ((either[0] & either[1]) | (either[1] & either[2]) | (either[2] & either[0]));
}

// Rays through holes can cross in mid-air and carry a vote there. So the cells that won narrowly stay only if the
// winding number agrees at one of them in each eighth of the brick.
static uint64_t confirm_cells(const vrrigi_voxels *voxels, const vrrigi_winding *winding, uint32_t brick,
                              uint64_t cells)
{
    const uint32_t wide = voxels->dims[0] / 4, high = voxels->dims[1] / 4;
    const uint64_t first_eighth = 0x330033;
    uint64_t confirmed = 0;
    for (uint32_t bit = 0; bit < 64 && cells; bit++) {
        if (!(cells >> bit & 1))
            continue;
        const uint64_t eighth = cells & first_eighth << (bit & voxel_bit(2, 2, 2));
        const v3 centre = voxel_centre(voxels, brick % wide * 4 + bit % 4, brick / wide % high * 4 + bit / 4 % 4,
                                       brick / wide / high * 4 + bit / 16);
        confirmed |= vrrigi_winding_at(winding, centre) > MIN_WINDING ? eighth : 0;
        cells &= ~eighth;
    }
    return confirmed;
}

// Needs the boundary cells, where a narrow win is left standing because the winding number jumps there.
static vrrig_result mark_interior(vrrigi_job *job, const vrrigi_surface *surface, const v3 *points,
                                  vrrigi_voxels *voxels)
{
    uint64_t *up[3], *down[3];
    vrrigi_triangles voters;
    VRRIGI_TRY(vrrigi_surface_thin(job, surface, &voters));
    voters.positions = points;
    for (int axis = 0; axis < 3; axis++) {
        VRRIGI_SCRATCH(job, up[axis], voxels->brick_count);
        VRRIGI_SCRATCH(job, down[axis], voxels->brick_count);
        VRRIGI_TRY(vote_on_axis(job, &voters, voxels, axis, up[axis], down[axis]));
    }
    vrrigi_tree tree = {0};
    vrrigi_winding winding = {0};
    for (uint32_t brick = 0; brick < voxels->brick_count; brick++) {
        uint64_t unanimous;
        const uint64_t passed = count_votes(up, down, brick, &unanimous);
        const uint64_t doubtful = passed & ~unanimous & ~voxels->solid[brick];
        if (doubtful && !winding.tree) {
            VRRIGI_TRY(vrrigi_tree_create(job, surface, NULL, &tree));
            VRRIGI_TRY(vrrigi_winding_create(job, &tree, &winding));
        }
        voxels->interior[brick] = passed & ~doubtful;
        if (doubtful && !tree.is_tangled) { // a winding number would cost all the triangles of the tangle
            VRRIGI_TRY(vrrigi_progress_pause_after(job, WINDING_COST));
            voxels->interior[brick] |= confirm_cells(voxels, &winding, brick, doubtful);
        }
        voxels->solid[brick] |= voxels->interior[brick];
    }
    return VRRIG_OK;
}

// An axis of the separating-axis test, and the range along it of the centres of cells that the triangle touches.
typedef struct slab {
    v3 normal;
    float low, high;
} slab;

static slab slab_along(v3 normal, const v3 corners[3])
{
    const float a = v3_dot(normal, corners[0]), b = v3_dot(normal, corners[1]), c = v3_dot(normal, corners[2]);
    const float reach = 0.5005f * (fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z));
    return (slab){normal, f_min(a, f_min(b, c)) - reach, f_max(a, f_max(b, c)) + reach};
}

static bool within_slabs(const slab *slabs, int count, const uint32_t at[3])
{
    const v3 centre = v3_make((float)at[0], (float)at[1], (float)at[2]);
    for (int i = 0; i < count; i++) {
        const float along = v3_dot(slabs[i].normal, centre);
        if (along < slabs[i].low || along > slabs[i].high)
            return false;
    }
    return true;
}

// Of the thirteen axes, the grid's three bound the loops, the triangle's normal bounds the innermost one, and the
// nine products of an edge and a grid axis are tested cell by cell.
static void mark_triangle(vrrigi_voxels *voxels, const v3 corners[3])
{
    uint32_t low[3], high[3], at[3];
    int long_axes = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float a = corners[0].raw[axis], b = corners[1].raw[axis], c = corners[2].raw[axis];
        low[axis] = (uint32_t)(f_min(a, f_min(b, c)) + 0.4995f);
        high[axis] = (uint32_t)(f_max(a, f_max(b, c)) + 0.5005f);
        long_axes += low[axis] != high[axis];
    }
    // Most triangles are small: within one line of cells they touch them all, and others' cells need no test.
    bool is_new = false;
    const bool is_small = high[0] - low[0] < NARROW && high[1] - low[1] < NARROW && high[2] - low[2] < NARROW;
    for (at[2] = low[2]; at[2] <= high[2] && is_small; at[2]++)
        for (at[1] = low[1]; at[1] <= high[1]; at[1]++)
            for (at[0] = low[0]; at[0] <= high[0]; at[0]++)
                is_new |= !voxel_is_solid(voxels, at[0], at[1], at[2]);
    if (is_small && !is_new)
        return;
    const int slab_count = long_axes > 1 ? 9 : 0;
    const v3 grid_axes[3] = {V3_X, V3_Y, V3_Z};
    slab slabs[9];
    for (int i = 0; i < slab_count; i++)
        slabs[i] = slab_along(v3_cross(v3_sub(corners[(i + 1) % 3], corners[i % 3]), grid_axes[i / 3]), corners);

    const v3 normal = v3_unit(v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0])));
    const v3 steepness = v3_mul(normal, normal);
    const int w = steepness.x == v3_largest(steepness) ? 0 : steepness.y >= steepness.z ? 1 : 2;
    const int u = (w + 1) % 3, v = (w + 2) % 3;
    const slab plane = slab_along(normal.raw[w] < 0 ? v3_negate(normal) : normal, corners);
    for (at[v] = low[v]; at[v] <= high[v]; at[v]++) {
        const row touched = narrow_row(corners, u, v, at[v], (row){low[u], high[u]});
        for (at[u] = touched.first; at[u] <= touched.last; at[u]++) {
            float from = (float)low[w], to = (float)high[w];
            if (plane.normal.raw[w] > 0) {
                const float rest = plane.normal.raw[u] * (float)at[u] + plane.normal.raw[v] * (float)at[v];
                from = f_max(from, (plane.low - rest) / plane.normal.raw[w] + 0.9999f);
                to = f_min(to, (plane.high - rest) / plane.normal.raw[w]);
            }
            for (at[w] = (uint32_t)from; (float)at[w] <= to; at[w]++)
                if (!voxel_is_solid(voxels, at[0], at[1], at[2]) && within_slabs(slabs, slab_count, at))
                    set_cell(voxels, voxels->solid, at);
        }
    }
}

vrrig_result vrrigi_voxels_create(vrrigi_job *job, const vrrigi_surface *surface, uint32_t resolution,
                                  vrrigi_voxels *out)
{
    if (resolution < 1 || resolution > VRRIGI_MAX_RESOLUTION)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the voxel resolution is %u, and must be from 1 to %d",
                           resolution, VRRIGI_MAX_RESOLUTION);
    *out = (vrrigi_voxels){.cell = 1 / (float)resolution, .brick_count = 1};
    for (int axis = 0; axis < 3; axis++) {
        const float low = surface->low.raw[axis], high = surface->high.raw[axis];
        out->dims[axis] = ((uint32_t)((high - low) / out->cell + 0.01f) + 6) / 4 * 4;
        out->origin.raw[axis] = (low + high - (float)(out->dims[axis] - 1) * out->cell) / 2;
        out->brick_count *= out->dims[axis] / 4;
    }
    VRRIGI_SCRATCH(job, out->interior, out->brick_count);
    VRRIGI_SCRATCH(job, out->solid, out->brick_count);

    const uint64_t mark = vrrigi_scratch_mark(job);
    v3 *points;
    VRRIGI_SCRATCH(job, points, surface->vertex_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        points[v] = voxel_coordinates(out, surface->positions[v]);
    const vrrigi_triangles all = {points, surface->indices, surface->vertex_count, surface->triangle_count};
    for (uint32_t t = 0; t < all.triangle_count; t++) {
        v3 corners[3];
        load_corners(&all, t, corners);
        VRRIGI_TRY(vrrigi_progress_pause_after(job, MARKING_COST));
        mark_triangle(out, corners);
    }
    VRRIGI_TRY(mark_interior(job, surface, points, out));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
