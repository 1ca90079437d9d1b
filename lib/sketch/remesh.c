#include "sketch/remesh.h"

// In sizes. The gap between them keeps a split from being collapsed again.
#define LONGEST 1.45f
#define SHORTEST 0.62f

#define SPECK 0.1f // of a size: an edge this short goes, whatever that does to its triangles
#define MOST_ROUNDS 24
#define MOST_FLIPS 12 // at a vertex in one round

static bool is_loose(const vrrigi_shell *shell, uint32_t vertex)
{
    return shell->vertices[vertex].role != VRRIGI_FIXED && shell_has_vertex(shell, vertex);
}

static bool is_crease(const vrrigi_shell *shell, uint32_t edge)
{
    return shell->is_cap[edge / 3] != shell->is_cap[shell->twins[edge] / 3];
}

// The square of an edge's length in sizes.
static float stretch2(const vrrigi_shell *shell, uint32_t edge)
{
    const uint32_t a = shell->corners[edge], b = shell_end(shell, edge);
    return 4 * v3_distance2(shell->positions[a], shell->positions[b]) /
           f_square(shell->vertices[a].size + shell->vertices[b].size);
}

static v3 normal_of(v3 a, v3 b, v3 c)
{
    return v3_cross(v3_sub(b, a), v3_sub(c, a));
}

// Counts in `overlong` the edges that one split does not mend.
static vrrig_result split_long_edges(vrrigi_job *job, vrrigi_shell *shell, uint32_t *overlong)
{
    *overlong = 0;
    for (uint32_t v = 0, count = shell->vertex_count; v < count; v++) {
        if (!is_loose(shell, v))
            continue;
        uint32_t longest = VRRIGI_NO_INDEX;
        float most = f_square(LONGEST);
        FOR_EDGES_FROM (shell, v, e) {
            const float length2 = stretch2(shell, e);
            if (length2 > most) {
                most = length2;
                longest = e;
            }
        }
        *overlong += most > f_square(1.4f * LONGEST);
        if (longest != VRRIGI_NO_INDEX)
            VRRIGI_TRY(vrrigi_shell_split(job, shell, longest));
    }
    return VRRIG_OK;
}

// Whether a vertex can go to a place, next to `other`, with no edge grown too long and no triangle turned over.
static bool can_move(const vrrigi_shell *shell, uint32_t vertex, uint32_t other, v3 place)
{
    const v3 at = shell->positions[vertex];
    FOR_EDGES_FROM (shell, vertex, e) {
        const uint32_t b = shell_end(shell, e), c = shell_apex(shell, e);
        if (b == other || c == other)
            continue;
        const v3 pb = shell->positions[b], pc = shell->positions[c];
        const float longest = LONGEST * (shell->vertices[vertex].size + shell->vertices[b].size) / 2;
        if (v3_distance2(place, pb) > f_max(f_square(longest), 1.2f * v3_distance2(at, pb)))
            return false;
        if (v3_dot(normal_of(at, pb, pc), normal_of(place, pb, pc)) < 0)
            return false;
    }
    return true;
}

static bool try_collapse(vrrigi_shell *shell, uint32_t edge, bool is_speck)
{
    const uint32_t start = shell->corners[edge], end = shell_end(shell, edge);
    const vrrigi_role role = shell->vertices[start].role;
    if (role == VRRIGI_CREASE && !is_crease(shell, edge))
        return false;
    const v3 place =
        v3_lerp(shell->positions[end], shell->positions[start], shell->vertices[end].role == role ? 0.5f : 0);
    if (!is_speck && !(can_move(shell, start, end, place) && can_move(shell, end, start, place)))
        return false;
    if (!vrrigi_shell_can_collapse(shell, edge))
        return false;
    vrrigi_shell_collapse(shell, edge);
    shell->positions[end] = place;
    return true;
}

// One that cannot go may lie round a tunnel too fine for the mesh, which is then closed.
static vrrig_result collapse_short_edges(vrrigi_job *job, vrrigi_shell *shell)
{
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        if (!is_loose(shell, v))
            continue;
        uint32_t shortest = VRRIGI_NO_INDEX;
        float least = f_square(SHORTEST);
        FOR_EDGES_FROM (shell, v, e) {
            const float length2 = stretch2(shell, e);
            if (length2 < least) {
                least = length2;
                shortest = e;
            }
        }
        if (shortest == VRRIGI_NO_INDEX || try_collapse(shell, shortest, least < f_square(SPECK)))
            continue;
        VRRIGI_TRY(shell->vertices[v].role == VRRIGI_FREE ? vrrigi_shell_pinch_off(job, shell, shortest) : VRRIG_OK);
        FOR_EDGES_FROM (shell, v, e)
            if (stretch2(shell, e) < f_square(SHORTEST) && try_collapse(shell, e, false))
                break;
    }
    return VRRIG_OK;
}

// Delaunay's rule, unless the flip would fold the surface more than it is.
static bool wants_flip(const vrrigi_shell *shell, uint32_t edge)
{
    const uint32_t twin = shell->twins[edge];
    const v3 a = shell->positions[shell->corners[edge]], b = shell->positions[shell->corners[twin]];
    const v3 c = shell->positions[shell_apex(shell, edge)], d = shell->positions[shell_apex(shell, twin)];
    const float cos_c = v3_dot(v3_sub(a, c), v3_sub(b, c)), cos_d = v3_dot(v3_sub(a, d), v3_sub(b, d));
    if ((cos_c >= 0 && cos_d >= 0) || is_crease(shell, edge))
        return false;
    const v3 left = normal_of(a, b, c), right = normal_of(b, a, d);
    if (!(1.01f * f_max(cos_c * v3_length(right), cos_d * v3_length(left)) +
              f_min(cos_c * v3_length(right), cos_d * v3_length(left)) <
          0))
        return false;
    const float bend = v3_dot(v3_unit(normal_of(d, b, c)), v3_unit(normal_of(c, a, d)));
    return bend > f_min(0.5f, v3_dot(v3_unit(left), v3_unit(right)));
}

static bool flip_one_at(vrrigi_shell *shell, uint32_t vertex)
{
    FOR_EDGES_FROM (shell, vertex, e)
        if (wants_flip(shell, e) && vrrigi_shell_can_flip(shell, e)) {
            vrrigi_shell_flip(shell, e);
            return true;
        }
    return false;
}

static void flip_edges(vrrigi_shell *shell)
{
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        for (int flips = 0; flips < MOST_FLIPS && is_loose(shell, v) && flip_one_at(shell, v);)
            flips++;
}

// Towards the middle of its neighbours, of which the finer count for more, but only along the surface.
static void slide_vertices(vrrigi_shell *shell)
{
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        if (shell->vertices[v].role != VRRIGI_FREE || !shell_has_vertex(shell, v))
            continue;
        v3 pull = V3_ZERO;
        float total = 0;
        FOR_EDGES_FROM (shell, v, e) {
            const uint32_t other = shell_end(shell, e);
            const float weight = 1 / (shell->vertices[v].size + shell->vertices[other].size);
            pull = v3_add_scaled(pull, v3_sub(shell->positions[other], shell->positions[v]), weight);
            total += weight;
        }
        shell->positions[v] =
            v3_add_scaled(shell->positions[v], v3_reject(pull, vrrigi_shell_normal(shell, v)), 0.8f / total);
    }
}

vrrig_result vrrigi_remesh(vrrigi_job *job, vrrigi_shell *shell, uint32_t rounds)
{
    for (uint32_t round = 0, overlong = 0; round < rounds || (overlong > 4 && round < MOST_ROUNDS); round++) {
        VRRIGI_TRY(vrrigi_progress(job, "evening the triangles", (float)round / (float)(round + rounds)));
        VRRIGI_TRY(collapse_short_edges(job, shell));
        flip_edges(shell);
        VRRIGI_TRY(split_long_edges(job, shell, &overlong));
        VRRIGI_TRY(collapse_short_edges(job, shell));
        flip_edges(shell);
        slide_vertices(shell);
    }
    return VRRIG_OK;
}
