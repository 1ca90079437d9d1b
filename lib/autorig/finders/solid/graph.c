#include "autorig/finders/solid/graph.h"

#include <stdlib.h>

#define LEAST_SPACING 0.016f // keeps fingers, hair and cloth from using up the spheres
#define WIDEST_GAP 0.12f     // a part that floats farther off is no part of the body
#define SPECK_RADIUS 0.014f

typedef struct sample {
    float depth;
    uint32_t cell;
} sample;

// The graph while it is being joined up.
typedef struct wiring {
    vrrigi_graph *graph;
    const vrrigi_distance *field;
    uint8_t *joined; // VRRIGI_MAX_SPHERES squared
    uint16_t parts[VRRIGI_MAX_SPHERES];
} wiring;

static bool is_peak(const vrrigi_distance *field, size_t cell)
{
    const size_t row = field->size[0], layer = row * field->size[1];
    const float *corner = field->depth + cell - 1 - row - layer;
    for (size_t i = 0; i < 27; i++)
        if (corner[i % 3 + i / 3 % 3 * row + i / 9 * layer] > field->depth[cell])
            return false;
    return true;
}

// Where gradients meet at an angle, their mean is shorter than 1. Near the skin that is mostly the voxels' stairs,
// so there only peaks count. They also catch a ridge that runs between the cells' centres.
bool vrrigi_is_medial(const vrrigi_distance *field, size_t cell)
{
    const float *depth = field->depth + cell;
    if (*depth <= 0)
        return false;
    const ptrdiff_t row = field->size[0], layer = row * (ptrdiff_t)field->size[1];
    const v3 rise = v3_make(depth[1] - depth[-1], depth[row] - depth[-row], depth[layer] - depth[-layer]);
    if (*depth > 2 * field->cell && v3_length2(rise) < f_square(0.63f * 2 * field->cell))
        return true;
    return v3_length2(rise) < f_square(0.9f * 2 * field->cell) && is_peak(field, cell);
}

static int deepest_first(const void *first, const void *second)
{
    const sample *a = first, *b = second;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return (a->cell > b->cell) - (a->cell < b->cell);
}

// False if the spheres run out.
static bool pack(vrrigi_graph *graph, const vrrigi_distance *field, const sample *samples, size_t count, float spacing)
{
    graph->count = 0;
    for (size_t i = 0; i < count; i++) {
        const v3 centre = vrrigi_distance_centre(field, samples[i].cell);
        uint32_t s = 0;
        while (s < graph->count && v3_distance2(centre, graph->centres[s]) >= f_square(f_max(graph->radii[s], spacing)))
            s++;
        if (s < graph->count)
            continue;
        if (graph->count == VRRIGI_MAX_SPHERES)
            return false;
        graph->centres[graph->count] = centre;
        graph->radii[graph->count++] = samples[i].depth;
    }
    return true;
}

static vrrig_result pack_spheres(vrrigi_job *job, const vrrigi_distance *field, vrrigi_graph *graph)
{
    sample *samples = NULL;
    size_t count = 0;
    for (size_t cell = 0, cells = vrrigi_distance_cell_count(field); cell < cells; cell++) {
        if (!vrrigi_is_medial(field, cell))
            continue;
        VRRIGI_RESERVE(job, samples, count + 1);
        samples[count++] = (sample){field->depth[cell], (uint32_t)cell};
    }
    if (count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUITABLE, "the mesh has no inside to put a skeleton in");
    qsort(samples, count, sizeof *samples, deepest_first);
    float spacing = LEAST_SPACING;
    while (!pack(graph, field, samples, count, spacing))
        spacing *= 1.3f;
    vrrigi_scratch_free(job, samples);
    return VRRIG_OK;
}

static float least_depth(const vrrigi_distance *field, v3 from, v3 to)
{
    const uint32_t steps = 1 + (uint32_t)(2 * v3_distance(from, to) / field->cell);
    float least = INFINITY;
    for (uint32_t i = 0; i <= steps; i++)
        least = f_min(least, vrrigi_distance_at(field, v3_lerp(from, to, (float)i / (float)steps)));
    return least;
}

// Spheres that overlap are joined, and so are Gabriel neighbours with a clear way between them.
static bool should_join(const wiring *wires, uint32_t a, uint32_t b)
{
    const vrrigi_graph *graph = wires->graph;
    const v3 from = graph->centres[a], to = graph->centres[b], middle = v3_lerp(from, to, 0.5f);
    const float length2 = v3_distance2(from, to);
    if (length2 < f_square(graph->radii[a] + graph->radii[b]))
        return true;
    if (vrrigi_distance_at(wires->field, middle) <= 0)
        return false;
    for (uint32_t s = 0; s < graph->count; s++)
        if (s != a && s != b && v3_distance2(graph->centres[s], middle) < length2 / 4)
            return false;
    return least_depth(wires->field, from, to) > f_min(graph->radii[a], graph->radii[b]) / 2;
}

// A part is named after its largest sphere, so the body is part 0.
static void join(wiring *wires, uint32_t a, uint32_t b)
{
    wires->joined[a * VRRIGI_MAX_SPHERES + b] = wires->joined[b * VRRIGI_MAX_SPHERES + a] = 1;
    const uint32_t kept = u32_min(wires->parts[a], wires->parts[b]), gone = u32_max(wires->parts[a], wires->parts[b]);
    for (uint32_t s = 0; s < wires->graph->count && kept != gone; s++)
        if (wires->parts[s] == gone)
            wires->parts[s] = (uint16_t)kept;
}

static bool is_speck(const wiring *wires, uint32_t sphere)
{
    uint32_t members = 0;
    for (uint32_t s = 0; s < wires->graph->count; s++)
        members += wires->parts[s] == wires->parts[sphere];
    return members <= 2 && wires->graph->radii[wires->parts[sphere]] < SPECK_RADIUS;
}

// Joins the loose parts of a body in pieces across their narrowest gaps, as in Kruskal's spanning tree.
static void bridge_parts(wiring *wires)
{
    const vrrigi_graph *graph = wires->graph;
    bool speck[VRRIGI_MAX_SPHERES];
    for (uint32_t s = 0; s < graph->count; s++)
        speck[s] = is_speck(wires, s);
    for (;;) {
        float narrowest = WIDEST_GAP;
        uint32_t from = 0, to = 0;
        for (uint32_t a = 0; a < graph->count; a++)
            for (uint32_t b = 0; b < a && !speck[a]; b++) {
                if (wires->parts[a] == wires->parts[b] || speck[b])
                    continue;
                const float gap = v3_distance(graph->centres[a], graph->centres[b]) - graph->radii[a] - graph->radii[b];
                if (gap < narrowest) {
                    narrowest = gap;
                    from = a;
                    to = b;
                }
            }
        if (from == to)
            return;
        join(wires, from, to);
    }
}

// Keeps the spheres of the body, and lists their neighbours.
static vrrig_result keep_body(vrrigi_job *job, const wiring *wires)
{
    vrrigi_graph *graph = wires->graph;
    uint16_t old[VRRIGI_MAX_SPHERES];
    uint32_t count = 0, links = 0;
    for (uint32_t s = 0; s < graph->count; s++)
        if (wires->parts[s] == 0)
            old[count++] = (uint16_t)s;
    graph->count = count;
    graph->neighbours = NULL;
    for (uint32_t a = 0; a < count; a++) {
        graph->centres[a] = graph->centres[old[a]];
        graph->radii[a] = graph->radii[old[a]];
        graph->first_neighbour[a] = links;
        VRRIGI_RESERVE(job, graph->neighbours, links + count);
        for (uint32_t b = 0; b < count; b++)
            if (wires->joined[old[a] * VRRIGI_MAX_SPHERES + old[b]])
                graph->neighbours[links++] = (uint16_t)b;
    }
    graph->first_neighbour[count] = links;
    return VRRIG_OK;
}

// Dijkstra's algorithm without a heap, which a graph this small does not repay.
static void find_paths_to(vrrigi_graph *graph, uint32_t goal)
{
    float *lengths = graph->lengths + (size_t)goal * graph->count;
    uint16_t *next = graph->next + (size_t)goal * graph->count;
    uint16_t open[VRRIGI_MAX_SPHERES] = {(uint16_t)goal};
    for (uint32_t s = 0; s < graph->count; s++)
        lengths[s] = INFINITY;
    lengths[goal] = 0;
    next[goal] = (uint16_t)goal;
    for (uint32_t open_count = 1; open_count > 0;) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < open_count; i++)
            if (lengths[open[i]] < lengths[open[nearest]])
                nearest = i;
        const uint16_t a = open[nearest];
        open[nearest] = open[--open_count];
        for (uint32_t i = graph->first_neighbour[a]; i < graph->first_neighbour[a + 1]; i++) {
            const uint16_t b = graph->neighbours[i];
            const float length = lengths[a] + v3_distance(graph->centres[a], graph->centres[b]);
            if (length >= lengths[b])
                continue;
            if (isinf(lengths[b]))
                open[open_count++] = b;
            lengths[b] = length;
            next[b] = a;
        }
    }
}

// Whether a neighbour of at least half the sphere's radius lies roughly in a unit direction from it.
static bool leads_on(const vrrigi_graph *graph, uint32_t sphere, v3 direction)
{
    for (uint32_t i = graph->first_neighbour[sphere]; i < graph->first_neighbour[sphere + 1]; i++) {
        const uint32_t beyond = graph->neighbours[i];
        const v3 onward = v3_unit(v3_sub(graph->centres[beyond], graph->centres[sphere]));
        if (graph->radii[beyond] >= graph->radii[sphere] / 2 && v3_dot(onward, direction) > 0.8f)
            return true;
    }
    return false;
}

static bool is_extreme(const vrrigi_graph *graph, uint32_t sphere)
{
    for (uint32_t i = graph->first_neighbour[sphere]; i < graph->first_neighbour[sphere + 1]; i++) {
        const v3 arrival = v3_unit(v3_sub(graph->centres[sphere], graph->centres[graph->neighbours[i]]));
        if (!leads_on(graph, sphere, arrival))
            return true;
    }
    return graph->count == 1;
}

vrrig_result vrrigi_graph_build(vrrigi_job *job, const vrrigi_distance *field, vrrigi_graph *graph)
{
    VRRIGI_TRY(pack_spheres(job, field, graph));
    wiring wires = {.graph = graph, .field = field};
    VRRIGI_SCRATCH(job, wires.joined, (size_t)VRRIGI_MAX_SPHERES * VRRIGI_MAX_SPHERES);
    for (uint32_t s = 0; s < graph->count; s++)
        wires.parts[s] = (uint16_t)s;
    for (uint32_t a = 0; a < graph->count; a++)
        for (uint32_t b = 0; b < a; b++)
            if (should_join(&wires, a, b))
                join(&wires, a, b);
    bridge_parts(&wires);
    VRRIGI_TRY(keep_body(job, &wires));
    vrrigi_scratch_free(job, wires.joined);

    VRRIGI_SCRATCH(job, graph->lengths, (size_t)graph->count * graph->count);
    VRRIGI_SCRATCH(job, graph->next, (size_t)graph->count * graph->count);
    for (uint32_t s = 0; s < graph->count; s++) {
        find_paths_to(graph, s);
        graph->extreme[s] = is_extreme(graph, s);
    }
    return VRRIG_OK;
}

void vrrigi_graph_split(const vrrigi_graph *graph, uint32_t from, uint32_t to, const float *fractions, uint32_t count,
                        v3 *out)
{
    const float whole = vrrigi_graph_length(graph, from, to);
    uint32_t a = from, b = vrrigi_graph_step(graph, from, to);
    for (uint32_t i = 0; i < count; i++) {
        const float left = whole * (1 - fractions[i]);
        while (b != to && vrrigi_graph_length(graph, b, to) > left) {
            a = b;
            b = vrrigi_graph_step(graph, b, to);
        }
        const float t = a == b ? 0 : f_ramp(left, vrrigi_graph_length(graph, a, to), vrrigi_graph_length(graph, b, to));
        out[i] = v3_lerp(graph->centres[a], graph->centres[b], t);
    }
}

uint32_t vrrigi_graph_nearest(const vrrigi_graph *graph, v3 point)
{
    uint32_t nearest = 0;
    for (uint32_t s = 1; s < graph->count; s++)
        if (v3_distance2(point, graph->centres[s]) < v3_distance2(point, graph->centres[nearest]))
            nearest = s;
    return nearest;
}
