#include "sketch/shell.h"

#include <vrrig/sketch.h>

// Vertices that are gone count too, and a merge holds two whole shapes before it drops any.
#define MOST_VERTICES (3 * VRRIG_MAX_SHAPE_VERTICES)

// A vertex's mean edge over its longest, in an even mesh. The mean itself would be misled by a bevel.
#define SIZE_BY_LONGEST 0.85f

static vrrig_result reserve_vertices(vrrigi_job *job, vrrigi_shell *shell, uint32_t more)
{
    if (shell->vertex_count + more > MOST_VERTICES)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the shape would have more than %d vertices",
                           VRRIG_MAX_SHAPE_VERTICES);
    VRRIGI_RESERVE(job, shell->positions, shell->vertex_count + more);
    VRRIGI_RESERVE(job, shell->vertices, shell->vertex_count + more);
    return VRRIG_OK;
}

vrrig_result vrrigi_shell_add_vertex(vrrigi_job *job, vrrigi_shell *shell, v3 position, vrrigi_shell_vertex vertex)
{
    VRRIGI_TRY(reserve_vertices(job, shell, 1));
    shell->positions[shell->vertex_count] = position;
    shell->vertices[shell->vertex_count++] = vertex;
    return VRRIG_OK;
}

vrrig_result vrrigi_shell_add_vertices_of(vrrigi_job *job, vrrigi_shell *shell, const vrrigi_shell *other)
{
    VRRIGI_TRY(reserve_vertices(job, shell, other->vertex_count));
    memcpy(shell->positions + shell->vertex_count, other->positions, other->vertex_count * sizeof *other->positions);
    memcpy(shell->vertices + shell->vertex_count, other->vertices, other->vertex_count * sizeof *other->vertices);
    shell->vertex_count += other->vertex_count;
    return VRRIG_OK;
}

vrrig_result vrrigi_shell_add_triangle(vrrigi_job *job, vrrigi_shell *shell, uint32_t a, uint32_t b, uint32_t c)
{
    VRRIGI_RESERVE(job, shell->corners, 3 * ((size_t)shell->triangle_count + 1));
    uint32_t *corners = shell->corners + (size_t)3 * shell->triangle_count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    return VRRIG_OK;
}

static vrrig_result find_largest_piece(vrrigi_job *job, const vrrigi_surface *surface, uint32_t *out)
{
    double *volumes;
    VRRIGI_SCRATCH(job, volumes, surface->piece_count);
    for (uint32_t t = 0; t < surface->triangle_count; t++)
        volumes[surface_triangle_piece(surface, t)] +=
            v3_dot(surface_area_normal(surface, t), v3_sub(surface_corner(surface, t, 0), surface->low));
    *out = surface_triangle_piece(surface, 0);
    for (uint32_t piece = 0; piece < surface->piece_count; piece++)
        *out = volumes[piece] > fmax(volumes[*out], 0) ? piece : *out;
    return VRRIG_OK;
}

vrrig_result vrrigi_shell_close(vrrigi_job *job, vrrigi_shell *shell)
{
    VRRIGI_SCRATCH(job, shell->twins, (size_t)3 * shell->triangle_count);
    VRRIGI_SCRATCH(job, shell->is_cap, shell->triangle_count);
    const uint64_t mark = vrrigi_scratch_mark(job);
    vrrigi_surface surface = {.vertex_count = shell->vertex_count,
                              .triangle_count = shell->triangle_count,
                              .positions = shell->positions,
                              .indices = shell->corners};
    uint32_t kept;
    VRRIGI_TRY(vrrigi_surface_connect(job, &surface));
    VRRIGI_TRY(find_largest_piece(job, &surface, &kept));

    bool is_closed = surface.triangle_count == shell->triangle_count && surface.area > 0;
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        shell->vertices[v].edge = VRRIGI_NO_INDEX;
    for (uint32_t e = 0; e < 3 * surface.triangle_count; e++) {
        shell->twins[e] = surface.twins[e];
        if (surface.pieces[shell->corners[e]] == kept) {
            shell->vertices[shell->corners[e]].edge = e;
            is_closed &= surface.twins[e] != VRRIGI_NO_INDEX;
        } else {
            shell->corners[e] = VRRIGI_NO_INDEX;
        }
    }
    vrrigi_scratch_rewind(job, mark);
    return is_closed ? VRRIG_OK
                     : VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the surface is too fine to be made watertight");
}

vrrig_result vrrigi_shell_load(vrrigi_job *job, const vrrig_mesh *mesh, const uint32_t *twins, vrrigi_shell *out)
{
    *out = (vrrigi_shell){0};
    VRRIGI_TRY(reserve_vertices(job, out, mesh->vertex_count));
    VRRIGI_SCRATCH(job, out->corners, (size_t)3 * mesh->triangle_count);
    out->vertex_count = mesh->vertex_count;
    out->triangle_count = mesh->triangle_count;
    memcpy(out->positions, mesh->positions, mesh->vertex_count * sizeof *out->positions);
    memcpy(out->corners, mesh->indices, (size_t)3 * mesh->triangle_count * sizeof *out->corners);
    VRRIGI_SCRATCH(job, out->twins, (size_t)3 * mesh->triangle_count);
    VRRIGI_SCRATCH(job, out->is_cap, mesh->triangle_count);
    memcpy(out->twins, twins, (size_t)3 * mesh->triangle_count * sizeof *out->twins);
    for (uint32_t e = 0; e < 3 * mesh->triangle_count; e++) {
        vrrigi_shell_vertex *vertex = &out->vertices[out->corners[e]];
        vertex->edge = e;
        vertex->size =
            f_max(vertex->size, v3_distance2(out->positions[out->corners[e]], out->positions[shell_end(out, e)]));
    }
    for (uint32_t v = 0; v < out->vertex_count; v++) {
        out->vertices[v].size = SIZE_BY_LONGEST * sqrtf(out->vertices[v].size);
        out->vertices[v].source = v;
    }
    return VRRIG_OK;
}

static void pair(vrrigi_shell *shell, uint32_t a, uint32_t b)
{
    shell->twins[a] = b;
    shell->twins[b] = a;
}

// The edge now ends at `middle`, and the rest of its triangle becomes a new last one, whose first edge goes on.
static vrrig_result split_triangle(vrrigi_job *job, vrrigi_shell *shell, uint32_t edge, uint32_t middle)
{
    const uint32_t next = edge_next(edge), end = shell->corners[next], added = 3 * shell->triangle_count;
    VRRIGI_TRY(vrrigi_shell_add_triangle(job, shell, middle, end, shell_apex(shell, edge)));
    VRRIGI_RESERVE(job, shell->twins, (size_t)3 * shell->triangle_count);
    VRRIGI_RESERVE(job, shell->is_cap, shell->triangle_count);
    shell->is_cap[added / 3] = shell->is_cap[edge / 3];
    pair(shell, added + 1, shell->twins[next]);
    pair(shell, added + 2, next);
    shell->corners[next] = middle;
    shell->vertices[end].edge = added + 1;
    shell->vertices[middle].edge = added;
    return VRRIG_OK;
}

vrrig_result vrrigi_shell_split(vrrigi_job *job, vrrigi_shell *shell, uint32_t edge)
{
    const uint32_t twin = shell->twins[edge], a = shell->corners[edge], b = shell->corners[twin];
    const uint32_t middle = shell->vertex_count, added = 3 * shell->triangle_count;
    const vrrigi_shell_vertex vertex = {.source = VRRIGI_NO_INDEX,
                                        .size = (shell->vertices[a].size + shell->vertices[b].size) / 2,
                                        .softness = (shell->vertices[a].softness + shell->vertices[b].softness) / 2,
                                        .role = shell->is_cap[edge / 3] != shell->is_cap[twin / 3] ? VRRIGI_CREASE
                                                                                                   : VRRIGI_FREE};
    VRRIGI_TRY(vrrigi_shell_add_vertex(job, shell, v3_lerp(shell->positions[a], shell->positions[b], 0.5f), vertex));
    VRRIGI_TRY(split_triangle(job, shell, edge, middle));
    VRRIGI_TRY(split_triangle(job, shell, twin, middle));
    pair(shell, edge, added + 3);
    pair(shell, twin, added);
    return VRRIG_OK;
}

static uint32_t find_edge(const vrrigi_shell *shell, uint32_t from, uint32_t to)
{
    FOR_EDGES_FROM (shell, from, e)
        if (shell_end(shell, e) == to)
            return e;
    return VRRIGI_NO_INDEX;
}

// Three edges in a loop, from a given one on, that are not a triangle's.
static bool find_girdle(const vrrigi_shell *shell, uint32_t edge, uint32_t girdle[3])
{
    const uint32_t start = shell->corners[edge], end = shell_end(shell, edge);
    const uint32_t left = shell_apex(shell, edge), right = shell_apex(shell, shell->twins[edge]);
    girdle[0] = edge;
    FOR_EDGES_FROM (shell, start, e) {
        const uint32_t other = shell_end(shell, e);
        girdle[1] = other == left || other == right ? VRRIGI_NO_INDEX : find_edge(shell, end, other);
        girdle[2] = shell->twins[e];
        if (girdle[1] != VRRIGI_NO_INDEX)
            return true;
    }
    return false;
}

// The edge may lie on no girdle, nor on a tetrahedron.
bool vrrigi_shell_can_collapse(const vrrigi_shell *shell, uint32_t edge)
{
    const uint32_t right = shell_apex(shell, shell->twins[edge]);
    uint32_t girdle[3];
    return !find_girdle(shell, edge, girdle) && (shell_apex(shell, shell->twins[edge_next(edge)]) != right ||
                                                 shell_apex(shell, shell->twins[edge_previous(edge)]) != right);
}

// Closes the gap that an edge's triangle leaves.
static void remove_triangle(vrrigi_shell *shell, uint32_t edge)
{
    const uint32_t from_apex = shell->twins[edge_next(edge)], to_apex = shell->twins[edge_previous(edge)];
    pair(shell, from_apex, to_apex);
    shell->vertices[shell->corners[from_apex]].edge = from_apex;
    shell->vertices[shell->corners[to_apex]].edge = to_apex;
    shell->corners[edge - edge % 3] = VRRIGI_NO_INDEX;
}

void vrrigi_shell_collapse(vrrigi_shell *shell, uint32_t edge)
{
    const uint32_t twin = shell->twins[edge], start = shell->corners[edge], end = shell->corners[twin];
    FOR_EDGES_FROM (shell, start, e)
        shell->corners[e] = end;
    shell->vertices[start].edge = VRRIGI_NO_INDEX;
    remove_triangle(shell, edge);
    remove_triangle(shell, twin);
}

bool vrrigi_shell_can_flip(const vrrigi_shell *shell, uint32_t edge)
{
    return find_edge(shell, shell_apex(shell, edge), shell_apex(shell, shell->twins[edge])) == VRRIGI_NO_INDEX;
}

void vrrigi_shell_flip(vrrigi_shell *shell, uint32_t edge)
{
    const uint32_t sides[2] = {edge, shell->twins[edge]};
    uint32_t apexes[2], outer[2];
    for (int k = 0; k < 2; k++) {
        apexes[k] = shell_apex(shell, sides[k]);
        outer[k] = shell->twins[edge_previous(sides[k])];
        shell->vertices[shell_end(shell, sides[k])].edge = edge_next(sides[k]);
    }
    for (int k = 0; k < 2; k++) {
        shell->corners[sides[k]] = apexes[1 - k];
        pair(shell, sides[k], outer[1 - k]);
    }
    pair(shell, edge_previous(sides[0]), edge_previous(sides[1]));
}

// Floods from both sides by turns, so that it ends soon unless both are large and apart.
static vrrig_result joins_round_the_back(vrrigi_job *job, const vrrigi_shell *shell, const uint32_t girdle[3],
                                         bool *out)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    uint32_t *queue, count = 0, waiting[2] = {0};
    uint8_t *sides; // from 1
    VRRIGI_SCRATCH(job, queue, shell->triangle_count + 6);
    VRRIGI_SCRATCH(job, sides, shell->triangle_count);
    for (uint32_t k = 0; k < 2; k++) {
        sides[queue[count++] = (k ? shell->twins[girdle[0]] : girdle[0]) / 3] = (uint8_t)(k + 1);
        waiting[k]++;
    }
    *out = false;
    for (uint32_t i = 0; waiting[0] && waiting[1] && !*out; i++) {
        const uint8_t side = sides[queue[i]];
        for (uint32_t e = 3 * queue[i]; e < 3 * queue[i] + 3; e++) {
            const uint32_t twin = shell->twins[e];
            bool is_barred = sides[twin / 3] == side;
            for (int k = 0; k < 3; k++)
                is_barred |= e == girdle[k] || twin == girdle[k];
            if (is_barred)
                continue;
            *out |= sides[twin / 3] != 0;
            sides[queue[count++] = twin / 3] = side;
            waiting[side - 1]++;
        }
        waiting[side - 1]--;
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}

// The triangles to the left of the girdle get vertices of their own, and both openings a lid.
static vrrig_result part_at(vrrigi_job *job, vrrigi_shell *shell, const uint32_t girdle[3])
{
    const uint32_t first = shell->vertex_count, lid = 3 * shell->triangle_count;
    uint32_t old[3], twins[3];
    for (uint32_t k = 0; k < 3; k++) {
        old[k] = shell->corners[girdle[k]];
        twins[k] = shell->twins[girdle[k]];
        VRRIGI_TRY(vrrigi_shell_add_vertex(job, shell, shell->positions[old[k]], shell->vertices[old[k]]));
    }
    VRRIGI_TRY(vrrigi_shell_add_triangle(job, shell, old[0], old[1], old[2]));
    VRRIGI_TRY(vrrigi_shell_add_triangle(job, shell, first, first + 2, first + 1));
    VRRIGI_RESERVE(job, shell->twins, (size_t)3 * shell->triangle_count);
    VRRIGI_RESERVE(job, shell->is_cap, shell->triangle_count);
    for (uint32_t k = 0; k < 3; k++) {
        pair(shell, lid + k, twins[k]);
        pair(shell, lid + 5 - k, girdle[k]);
    }
    for (uint32_t k = 0; k < 3; k++) {
        shell->vertices[old[k]].edge = lid + k;
        shell->vertices[first + k].edge = girdle[k];
        FOR_EDGES_FROM (shell, first + k, e)
            shell->corners[e] = first + k;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_shell_pinch_off(vrrigi_job *job, vrrigi_shell *shell, uint32_t edge)
{
    uint32_t girdle[3];
    bool is_handle = false;
    if (find_girdle(shell, edge, girdle))
        VRRIGI_TRY(joins_round_the_back(job, shell, girdle, &is_handle));
    return is_handle ? part_at(job, shell, girdle) : VRRIG_OK;
}

v3 vrrigi_shell_normal(const vrrigi_shell *shell, uint32_t vertex)
{
    const v3 at = shell->positions[vertex];
    v3 sum = V3_ZERO;
    FOR_EDGES_FROM (shell, vertex, e)
        sum = v3_add(sum, v3_cross(v3_sub(shell->positions[shell_end(shell, e)], at),
                                   v3_sub(shell->positions[shell_apex(shell, e)], at)));
    return v3_unit(sum);
}

vrrig_result vrrigi_shell_spread(vrrigi_job *job, const vrrigi_shell *shell, float *reach)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    const uint32_t room = shell->vertex_count;
    uint32_t *queue, first = 0, count = 0;
    bool *is_queued;
    VRRIGI_SCRATCH(job, queue, room);
    VRRIGI_SCRATCH(job, is_queued, room);
    for (uint32_t v = 0; v < room; v++)
        if (reach[v] > 0)
            is_queued[queue[count++] = v] = true;
    for (; count; count--, first = (first + 1) % room) {
        const uint32_t v = queue[first];
        FOR_EDGES_FROM (shell, v, e) {
            const uint32_t other = shell_end(shell, e);
            const float left = reach[v] - v3_distance(shell->positions[v], shell->positions[other]);
            if (!(left > reach[other]))
                continue;
            reach[other] = left;
            if (!is_queued[other])
                is_queued[queue[(first + count++) % room] = other] = true;
        }
        is_queued[v] = false;
    }
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
