#include "autorig/finders/solid/shape.h"

#include "geometry/voxels.h"

#define RESOLUTION 144
#define WIDEST_VOID 10 // in cells
#define SAMPLES 3000
#define SPECK_SIZE 0.008f

vrrig_result vrrigi_view_pieces(vrrigi_job *job, const vrrigi_view *view, vrrigi_box **out)
{
    const vrrigi_surface *surface = view->shape->surface;
    const v3 far = v3_make(INFINITY, INFINITY, INFINITY);
    vrrigi_box *boxes;
    VRRIGI_SCRATCH(job, boxes, surface->piece_count);
    for (uint32_t piece = 0; piece < surface->piece_count; piece++)
        boxes[piece] = (vrrigi_box){far, v3_negate(far)};
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const v3 position = vrrigi_view_from_shape(view, surface->positions[v]);
        vrrigi_box *box = &boxes[surface->pieces[v]];
        *box = (vrrigi_box){v3_min(box->low, position), v3_max(box->high, position)};
    }
    *out = boxes;
    return VRRIG_OK;
}

// The stride is odd and the grid's sides even, so the samples do not line up.
static vrrig_result sample_solid(vrrigi_job *job, vrrigi_shape *shape, const uint8_t *solid, size_t solid_count)
{
    const size_t stride = solid_count / SAMPLES | 1;
    VRRIGI_SCRATCH(job, shape->samples, solid_count / stride + 1);
    v3 sum = V3_ZERO;
    for (size_t cell = 0, wait = 1, cells = vrrigi_distance_cell_count(&shape->field); cell < cells; cell++) {
        wait -= solid[cell];
        if (wait > 0)
            continue;
        wait = stride;
        shape->samples[shape->sample_count] = vrrigi_distance_centre(&shape->field, cell);
        sum = v3_add(sum, shape->samples[shape->sample_count++]);
    }
    shape->centroid = v3_scale(sum, 1 / (float)u32_max(shape->sample_count, 1));
    return VRRIG_OK;
}

static bool is_walled_in(const uint8_t *cell, ptrdiff_t stride, uint32_t at, uint32_t size)
{
    uint32_t before = 1, after = 1;
    while (before < u32_min(at, WIDEST_VOID) && !cell[-stride * (ptrdiff_t)before])
        before++;
    while (after < u32_min(size - 1 - at, WIDEST_VOID) && !cell[stride * (ptrdiff_t)after])
        after++;
    return cell[-stride * (ptrdiff_t)before] && cell[stride * (ptrdiff_t)after];
}

// One empty cell, left by a missing triangle or a mouth, would spoil the depths far around it. Each looks for itself
// whether the solid walls it in closely along all three axes. Returns how many are filled.
static size_t fill_voids(uint8_t *solid, const uint32_t *dims)
{
    const ptrdiff_t width = dims[0], layer = width * (ptrdiff_t)dims[1];
    size_t filled = 0;
    for (uint32_t z = 1; z + 1 < dims[2]; z++)
        for (uint32_t y = 1; y + 1 < dims[1]; y++) {
            uint8_t *row = solid + layer * (ptrdiff_t)z + width * (ptrdiff_t)y;
            for (uint32_t x = 1, wall = 0; x + 1 < dims[0]; x++) {
                if (!row[x])
                    continue;
                for (uint32_t gap = wall + 1; wall > 0 && gap < x && x - wall <= WIDEST_VOID; gap++) {
                    row[gap] = is_walled_in(row + gap, width, y, dims[1]) && is_walled_in(row + gap, layer, z, dims[2]);
                    filled += row[gap];
                }
                wall = x;
            }
        }
    return filled;
}

static vrrig_result fill_solid(vrrigi_job *job, vrrigi_shape *shape)
{
    vrrigi_voxels voxels;
    VRRIGI_TRY(vrrigi_voxels_create(job, shape->surface, RESOLUTION, &voxels));
    const uint32_t *dims = voxels.dims;
    shape->field = (vrrigi_distance){{dims[0], dims[1], dims[2]}, voxels.origin, voxels.cell, NULL};
    uint8_t *solid;
    VRRIGI_SCRATCH(job, solid, vrrigi_distance_cell_count(&shape->field));
    size_t solid_count = 0;
    for (uint32_t z = 1; z + 1 < dims[2]; z++)
        for (uint32_t y = 1; y + 1 < dims[1]; y++) {
            uint8_t *row = solid + ((size_t)z * dims[1] + y) * dims[0];
            const uint64_t *bricks = voxels.solid + voxel_brick(&voxels, 0, y, z);
            for (uint32_t first = 0; first < dims[0]; first += 4) {
                const uint64_t four = bricks[first / 4] >> voxel_bit(0, y, z) & 0xF;
                for (uint32_t x = u32_max(first, 1); four && x < u32_min(first + 4, dims[0] - 1); x++) {
                    row[x] = four >> (x - first) & 1;
                    solid_count += row[x];
                }
            }
        }
    solid_count += fill_voids(solid, dims);
    VRRIGI_TRY(vrrigi_distance_fill(job, &shape->field, solid));
    VRRIGI_TRY(sample_solid(job, shape, solid, solid_count));
    vrrigi_scratch_free(job, solid);
    return VRRIG_OK;
}

vrrig_result vrrigi_shape_create(vrrigi_job *job, const vrrigi_surface *surface, vrrigi_shape **out)
{
    vrrigi_shape *shape;
    VRRIGI_SCRATCH(job, shape, 1);
    shape->surface = surface;
    VRRIGI_TRY(vrrigi_view_pieces(job, &(vrrigi_view){shape, V3_ZERO, {V3_X, V3_Y, V3_Z}}, &shape->pieces));
    VRRIGI_TRY(vrrigi_progress(job, "filling the shape", 0));
    VRRIGI_TRY(fill_solid(job, shape));
    VRRIGI_TRY(vrrigi_progress(job, "packing spheres", 0.8f));
    VRRIGI_TRY(vrrigi_graph_build(job, &shape->field, &shape->graph));
    *out = shape;
    return VRRIG_OK;
}

bool vrrigi_shape_is_speck(const vrrigi_shape *shape, uint32_t vertex)
{
    const vrrigi_box *box = &shape->pieces[shape->surface->pieces[vertex]];
    return v3_largest(v3_sub(box->high, box->low)) < SPECK_SIZE;
}

vrrigi_view vrrigi_view_make(const vrrigi_shape *shape, quat turn, v3 middle)
{
    vrrigi_view view = {shape, middle, {quat_rotate(turn, V3_X), quat_rotate(turn, V3_Y), quat_rotate(turn, V3_Z)}};
    float floor = INFINITY;
    for (uint32_t s = 0; s < shape->graph.count; s++)
        floor = f_min(floor, vrrigi_view_sphere(&view, s).y);
    for (uint32_t v = 0; v < shape->surface->vertex_count; v++) {
        const float height = v3_dot(v3_sub(shape->surface->positions[v], middle), view.axes[1]);
        if (height < floor && !vrrigi_shape_is_speck(shape, v))
            floor = height;
    }
    view.origin = v3_add_scaled(middle, view.axes[1], floor);
    return view;
}
