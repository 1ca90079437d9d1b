// A closed triangle surface under revision. Each operation leaves it a manifold with no edge twice.
#pragma once

#include "geometry/surface.h"
#include "geometry/triangulation.h"

typedef enum vrrigi_role {
    VRRIGI_FIXED, // the edit in hand leaves it alone
    VRRIGI_FREE,
    VRRIGI_CREASE // on the rim of a flat cap
} vrrigi_role;

typedef struct vrrigi_shell_vertex {
    uint32_t edge;   // one that leaves it; VRRIGI_NO_INDEX once it is gone
    uint32_t source; // the old vertex whose weights it has, or VRRIGI_NO_INDEX
    float size;      // the length that its edges should have
    float softness;  // the width of the features that fairing rounds off here
    vrrigi_role role;
} vrrigi_shell_vertex;

// Edge e belongs to triangle e / 3, and runs anticlockwise from corners[e] to corners[edge_next(e)].
typedef struct vrrigi_shell {
    uint32_t vertex_count, triangle_count; // with those that are gone
    v3 *positions;
    vrrigi_shell_vertex *vertices;
    uint32_t *corners; // the first is VRRIGI_NO_INDEX once a triangle is gone
    uint32_t *twins;
    bool *is_cap; // for each triangle; a crease parts the caps from the rest
} vrrigi_shell;

// A shell starts as zeros, gets its vertices and triangles, and is then closed. The job holds the arrays.
VRRIGI_CHECKED vrrig_result vrrigi_shell_add_vertex(vrrigi_job *job, vrrigi_shell *shell, v3 position,
                                                    vrrigi_shell_vertex vertex);
VRRIGI_CHECKED vrrig_result vrrigi_shell_add_vertices_of(vrrigi_job *job, vrrigi_shell *shell,
                                                         const vrrigi_shell *other);
VRRIGI_CHECKED vrrig_result vrrigi_shell_add_triangle(vrrigi_job *job, vrrigi_shell *shell, uint32_t a, uint32_t b,
                                                      uint32_t c);

// Pairs the edges, and drops all but the largest piece. Fails with VRRIG_ERROR_UNSUITABLE unless that is watertight.
VRRIGI_CHECKED vrrig_result vrrigi_shell_close(vrrigi_job *job, vrrigi_shell *shell);

// A shell of a watertight mesh, with every vertex fixed. Each is its own source.
VRRIGI_CHECKED vrrig_result vrrigi_shell_load(vrrigi_job *job, const vrrig_mesh *mesh, const uint32_t *twins,
                                              vrrigi_shell *out);

// Puts a new last vertex in the middle of an edge.
VRRIGI_CHECKED vrrig_result vrrigi_shell_split(vrrigi_job *job, vrrigi_shell *shell, uint32_t edge);

// Removes the vertex where an edge starts, whose edges pass to the one where it ends.
bool vrrigi_shell_can_collapse(const vrrigi_shell *shell, uint32_t edge);
void vrrigi_shell_collapse(vrrigi_shell *shell, uint32_t edge);

// Swaps the diagonal of the two triangles that share an edge.
bool vrrigi_shell_can_flip(const vrrigi_shell *shell, uint32_t edge);
void vrrigi_shell_flip(vrrigi_shell *shell, uint32_t edge);

// If the edge is one of three that go round a tunnel or a bridge, parts the surface there. It stays in one piece.
VRRIGI_CHECKED vrrig_result vrrigi_shell_pinch_off(vrrigi_job *job, vrrigi_shell *shell, uint32_t edge);

// Of unit length, or zero where the triangles have no area.
v3 vrrigi_shell_normal(const vrrigi_shell *shell, uint32_t vertex);

// Each vertex with a positive `reach` passes it on over the surface, less the way travelled.
VRRIGI_CHECKED vrrig_result vrrigi_shell_spread(vrrigi_job *job, const vrrigi_shell *shell, float *reach);

static inline bool shell_has_vertex(const vrrigi_shell *shell, uint32_t vertex)
{
    return shell->vertices[vertex].edge != VRRIGI_NO_INDEX;
}

static inline bool shell_has_triangle(const vrrigi_shell *shell, uint32_t triangle)
{
    return shell->corners[(size_t)3 * triangle] != VRRIGI_NO_INDEX;
}

static inline uint32_t shell_end(const vrrigi_shell *shell, uint32_t edge)
{
    return shell->corners[edge_next(edge)];
}

static inline uint32_t shell_apex(const vrrigi_shell *shell, uint32_t edge)
{
    return shell->corners[edge_previous(edge)];
}

// The next edge anticlockwise out of a vertex, or VRRIGI_NO_INDEX after a full turn.
static inline uint32_t shell_pivot(const vrrigi_shell *shell, uint32_t vertex, uint32_t edge)
{
    const uint32_t next = shell->twins[edge_previous(edge)];
    return next == shell->vertices[vertex].edge ? VRRIGI_NO_INDEX : next;
}

#define FOR_EDGES_FROM(shell, vertex, e)                                                                               \
    for (uint32_t e = (shell)->vertices[vertex].edge; (e) != VRRIGI_NO_INDEX; (e) = shell_pivot(shell, vertex, e))
