// Catmull and Clark, "Recursively generated B-spline surfaces on arbitrary topological meshes", for closed meshes.
#include "mannequin/cage.h"

// The edges that start at one vertex form a list. Edge 0 is not used, and ends the lists.
typedef struct edge_table {
    uint32_t *newest; // by the lower vertex
    struct {
        uint32_t higher, older;
    } * edges;
    uint32_t count;
} edge_table;

// Numbers the edges from 0 as they are first met.
static uint32_t edge_between(edge_table *table, uint32_t a, uint32_t b)
{
    const uint32_t lower = u32_min(a, b), higher = u32_max(a, b);
    uint32_t edge = table->newest[lower];
    while (edge && table->edges[edge].higher != higher)
        edge = table->edges[edge].older;
    if (!edge) {
        edge = ++table->count;
        table->edges[edge].higher = higher;
        table->edges[edge].older = table->newest[lower];
        table->newest[lower] = edge;
    }
    return edge - 1;
}

static void accumulate(vrrigi_cage_vertex *restrict sum, const vrrigi_cage_vertex *restrict vertex, float share)
{
    sum->reference = v3_add_scaled(sum->reference, vertex->reference, share);
    sum->position = v3_add_scaled(sum->position, vertex->position, share);
    sum->material += share * vertex->material;
    for (int bone = 0; bone < VRRIGI_HALF_BONES; bone++)
        sum->weights[bone] += share * vertex->weights[bone];
}

// Makes a quad of each corner, and adds the face's part to the points of the face, its edges and its vertices.
static void split_face(const vrrigi_cage *coarse, uint32_t face, const float *valence, edge_table *table,
                       vrrigi_cage *fine)
{
    const uint32_t *corners = coarse->corners + coarse->first[face];
    const uint32_t count = coarse->first[face + 1] - coarse->first[face];
    const uint32_t middle = coarse->vertex_count + face, edge_points = coarse->vertex_count + coarse->face_count;
    for (uint32_t c = 0; c < count; c++)
        accumulate(&fine->vertices[middle], &coarse->vertices[corners[c]], 1 / (float)count);

    for (uint32_t c = 0; c < count; c++) {
        const uint32_t here = corners[c], next = corners[(c + 1) % count], previous = corners[(c + count - 1) % count];
        const uint32_t ahead = edge_points + edge_between(table, here, next);
        accumulate(&fine->vertices[ahead], &coarse->vertices[here], 0.25f);
        accumulate(&fine->vertices[ahead], &fine->vertices[middle], 0.25f);
        accumulate(&fine->vertices[here], &coarse->vertices[next], 1 / f_square(valence[here]));
        accumulate(&fine->vertices[here], &fine->vertices[middle], 1 / f_square(valence[here]));

        // A quad's children start at the same corner as it does, so that their diagonals will all run one way.
        const uint32_t quad[4] = {here, ahead, middle, edge_points + edge_between(table, previous, here)};
        const uint32_t child = coarse->first[face] + c, start = count == 4 ? c : 0;
        for (uint32_t i = 0; i < 4; i++)
            fine->corners[4 * child + (start + i) % 4] = quad[i];
        fine->first[child + 1] = 4 * (child + 1);
    }
}

vrrig_result vrrigi_cage_subdivide(vrrigi_job *job, vrrigi_cage *cage)
{
    const uint32_t corner_count = cage->first[cage->face_count], edge_count = corner_count / 2;
    vrrigi_cage fine = {.vertex_count = cage->vertex_count + cage->face_count + edge_count, .face_count = corner_count};
    VRRIGI_SCRATCH(job, fine.vertices, fine.vertex_count);
    VRRIGI_SCRATCH(job, fine.first, fine.face_count + 1);
    VRRIGI_SCRATCH(job, fine.corners, (size_t)4 * fine.face_count);

    const uint64_t mark = vrrigi_scratch_mark(job);
    edge_table table = {0};
    float *valence;
    VRRIGI_SCRATCH(job, table.newest, cage->vertex_count);
    VRRIGI_SCRATCH(job, table.edges, edge_count + 1);
    VRRIGI_SCRATCH(job, valence, cage->vertex_count);

    for (uint32_t corner = 0; corner < corner_count; corner++)
        valence[cage->corners[corner]]++;
    for (uint32_t vertex = 0; vertex < cage->vertex_count; vertex++)
        accumulate(&fine.vertices[vertex], &cage->vertices[vertex], 1 - 2 / valence[vertex]);
    for (uint32_t face = 0; face < cage->face_count; face++)
        split_face(cage, face, valence, &table, &fine);

    vrrigi_scratch_rewind(job, mark);
    *cage = fine;
    return VRRIG_OK;
}
