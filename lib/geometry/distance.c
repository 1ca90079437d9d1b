#include "geometry/distance.h"

#define UNREACHED 1e9f

// The lower envelope of the parabolas that stand on one line of cells.
typedef struct envelope {
    float *apex, *height, *start;
} envelope;

// Replaces each value f[i] by the least f[k] + (i - k)^2.
static void transform_run(float *values, size_t stride, uint32_t count, envelope hull)
{
    uint32_t top = 0;
    hull.apex[0] = 0;
    hull.height[0] = values[0];
    hull.start[0] = -INFINITY;
    for (uint32_t i = 1; i < count; i++) {
        const float x = (float)i, height = values[i * stride];
        float crossing;
        for (;; top--) {
            crossing = ((height - hull.height[top]) / (x - hull.apex[top]) + x + hull.apex[top]) / 2;
            if (top == 0 || crossing > hull.start[top])
                break;
        }
        top++;
        hull.apex[top] = x;
        hull.height[top] = height;
        hull.start[top] = crossing;
    }
    for (uint32_t i = count; i-- > 0;) {
        while (top > 0 && hull.start[top] > (float)i)
            top--;
        values[i * stride] = hull.height[top] + f_square((float)i - hull.apex[top]);
    }
}

// Nothing beyond an outside cell is nearer than that cell, so each run of inside cells is transformed alone.
static void transform_line(float *values, size_t stride, uint32_t count, envelope hull)
{
    for (uint32_t i = 0; i < count; i++) {
        if (values[i * stride] == 0)
            continue;
        const uint32_t first = i > 0 ? i - 1 : 0;
        while (i + 1 < count && values[i * stride] != 0)
            i++;
        transform_run(values + first * stride, stride, i - first + 1, hull);
    }
}

// Most lines are empty, and along a row of them that is seen many at a time.
static void transform_sheet(float *values, const uint8_t *inside, uint32_t width, size_t stride, uint32_t count,
                            uint8_t *is_used, envelope hull)
{
    memset(is_used, 0, width);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t x = 0; x < width; x++)
            is_used[x] |= inside[i * stride + x];
    for (uint32_t x = 0; x < width; x++)
        if (is_used[x])
            transform_line(values + x, stride, count, hull);
}

vrrig_result vrrigi_distance_fill(vrrigi_job *job, vrrigi_distance *field, const uint8_t *inside)
{
    const uint32_t *size = field->size;
    const size_t count = vrrigi_distance_cell_count(field), row = size[0], layer = row * size[1];
    const size_t longest = u32_max(size[0], u32_max(size[1], size[2]));
    float *work;
    VRRIGI_SCRATCH(job, field->depth, count);
    VRRIGI_SCRATCH(job, work, 3 * longest);
    uint8_t *is_used;
    VRRIGI_SCRATCH(job, is_used, row);
    const envelope hull = {work, work + longest, work + 2 * longest};

    float *depth = field->depth;
    for (size_t first = 0; first < count; first += row) {
        uint8_t any = 0;
        for (size_t i = first; i < first + row; i++) {
            depth[i] = inside[i] ? UNREACHED : 0;
            any |= inside[i];
        }
        if (any)
            transform_line(depth + first, 1, size[0], hull);
    }
    for (size_t z = 0; z < size[2]; z++)
        transform_sheet(depth + z * layer, inside + z * layer, size[0], row, size[1], is_used, hull);
    for (size_t y = 0; y < size[1]; y++)
        transform_sheet(depth + y * row, inside + y * row, size[0], layer, size[2], is_used, hull);
    const float cell = field->cell;
    for (size_t i = 0; i < count; i++)
        depth[i] = (sqrtf(depth[i]) - 0.5f) * cell;
    vrrigi_scratch_free(job, is_used);
    vrrigi_scratch_free(job, work);
    return VRRIG_OK;
}

float vrrigi_distance_at(const vrrigi_distance *field, v3 point)
{
    const float per_cell = 1 / field->cell;
    size_t whole[3];
    float part[3];
    for (int axis = 0; axis < 3; axis++) {
        const float last = (float)field->size[axis] - 1.001f;
        const float steps = f_clamp((point.raw[axis] - field->first.raw[axis]) * per_cell, 0, last);
        whole[axis] = (uint32_t)steps;
        part[axis] = steps - (float)(uint32_t)steps;
    }
    const size_t row = field->size[0], layer = row * field->size[1];
    const float *a = field->depth + whole[0] + whole[1] * row + whole[2] * layer, *b = a + layer;
    const float back = f_lerp(f_lerp(a[0], a[1], part[0]), f_lerp(a[row], a[row + 1], part[0]), part[1]);
    const float front = f_lerp(f_lerp(b[0], b[1], part[0]), f_lerp(b[row], b[row + 1], part[0]), part[1]);
    return f_lerp(back, front, part[2]);
}
