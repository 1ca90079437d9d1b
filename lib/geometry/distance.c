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

vrrig_result vrrigi_distance_fill(vrrigi_job *job, vrrigi_distance *field, const uint8_t *inside)
{
    const uint32_t *size = field->size;
    const size_t count = vrrigi_distance_cell_count(field), strides[3] = {1, size[0], (size_t)size[0] * size[1]};
    const size_t longest = u32_max(size[0], u32_max(size[1], size[2]));
    float *work;
    VRRIGI_SCRATCH(job, field->depth, count);
    VRRIGI_SCRATCH(job, work, 3 * longest);
    const envelope hull = {work, work + longest, work + 2 * longest};

    float *depth = field->depth;
    for (size_t i = 0; i < count; i++)
        depth[i] = inside[i] ? UNREACHED : 0;
    for (int axis = 0; axis < 3; axis++) {
        const int inner = axis == 0 ? 1 : 0, outer = axis == 2 ? 1 : 2;
        for (uint32_t b = 0; b < size[outer]; b++)
            for (uint32_t a = 0; a < size[inner]; a++)
                transform_line(depth + a * strides[inner] + b * strides[outer], strides[axis], size[axis], hull);
    }
    for (size_t i = 0; i < count; i++)
        depth[i] = ((inside[i] ? sqrtf(depth[i]) : 0) - 0.5f) * field->cell;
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
