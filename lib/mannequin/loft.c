#include "mannequin/loft.h"

v3 vrrigi_ring_point(const vrrigi_ring *ring, float angle, uint32_t count)
{
    const float cosine = cosf(angle), sine = sinf(angle);
    const float to_square = 1 / sqrtf(1 - ring->squareness * f_square(sinf(2 * angle)) / 2);
    const float radius = to_square * 3 / (2 + cosf(2 * VRRIGI_PI / (float)count));
    const v3 along_u = v3_add_scaled(ring->centre, ring->u, radius * cosine);
    return v3_add_scaled(along_u, ring->v, radius * sine * (1 - ring->taper * cosine));
}

uint32_t vrrigi_loft_vertex(vrrigi_cage *cage, v3 reference, vrrig_bone bone, float share)
{
    vrrigi_cage_vertex *vertex = &cage->vertices[cage->vertex_count];
    vertex->reference = reference;
    vertex->weights[bone] = share;
    if (share < 1)
        vertex->weights[vrrigi_bone_parent(bone)] = 1 - share;
    return cage->vertex_count++;
}

void vrrigi_loft_lend(vrrigi_cage_vertex *vertex, vrrig_bone bone, float share)
{
    for (int other = 0; other < VRRIGI_HALF_BONES; other++)
        vertex->weights[other] *= 1 - share;
    vertex->weights[bone] += share;
}

const vrrigi_loop *vrrigi_loft_ring(vrrigi_cage *cage, vrrigi_tube *tube, const vrrigi_ring *ring, float start)
{
    vrrigi_loop *loop = &tube->rows[tube->count++];
    *loop = (vrrigi_loop){.count = tube->rows[0].count};
    for (uint32_t i = 0; i < loop->count; i++) {
        const v3 point = vrrigi_ring_point(ring, start + 2 * VRRIGI_PI * (float)i / (float)loop->count, loop->count);
        loop->vertices[i] = vrrigi_loft_vertex(cage, point, ring->bone, ring->share);
    }
    return loop;
}

static uint32_t vertex_at(const vrrigi_tube *tube, uint32_t row, uint32_t column)
{
    return tube->rows[row].vertices[column % tube->rows[row].count];
}

static void add_face(vrrigi_cage *cage, const uint32_t *corners, uint32_t count)
{
    const uint32_t first = cage->first[cage->face_count];
    memcpy(cage->corners + first, corners, count * sizeof *corners);
    cage->first[++cage->face_count] = first + count;
}

void vrrigi_loft_skin(vrrigi_cage *cage, const vrrigi_tube *tube, const vrrigi_patch *hole)
{
    for (uint32_t row = 0; row + 1 < tube->count; row++) {
        const vrrigi_loop *loop = &tube->rows[row];
        const uint32_t split = tube->rows[row + 1].count > loop->count ? 2 : 1;
        for (uint32_t column = 0; column + loop->open < loop->count; column++) {
            if (hole && row >= hole->row && row < hole->row + hole->rows && column >= hole->column &&
                column < hole->column + hole->columns)
                continue;
            uint32_t corners[5] = {vertex_at(tube, row, column), vertex_at(tube, row, column + 1)};
            for (uint32_t i = 0; i <= split; i++)
                corners[2 + i] = vertex_at(tube, row + 1, (column + 1) * split - i);
            add_face(cage, corners, 3 + split);
        }
    }
}

void vrrigi_loft_cap(vrrigi_cage *cage, const vrrigi_tube *tube)
{
    const vrrigi_loop *last = &tube->rows[tube->count - 1];
    add_face(cage, last->vertices, last->count);
}

vrrigi_tube vrrigi_loft_branch(const vrrigi_tube *tube, const vrrigi_patch *hole)
{
    vrrigi_tube branch = {.count = 1};
    vrrigi_loop *rim = &branch.rows[0];
    const uint32_t last_row = hole->row + hole->rows, last_column = hole->column + hole->columns;
    for (uint32_t column = hole->column; column < last_column; column++)
        rim->vertices[rim->count++] = vertex_at(tube, hole->row, column);
    for (uint32_t row = hole->row; row < last_row; row++)
        rim->vertices[rim->count++] = vertex_at(tube, row, last_column);
    for (uint32_t column = last_column; column > hole->column; column--)
        rim->vertices[rim->count++] = vertex_at(tube, last_row, column);
    for (uint32_t row = last_row; row > hole->row; row--)
        rim->vertices[rim->count++] = vertex_at(tube, row, hole->column);
    return branch;
}
