// Edges are flipped until the triangulation is intrinsically Delaunay, with the lengths mollified first (Sharp and
// Crane 2020). We leave out their tufted cover, which doubles the work: the few border and non-manifold edges that
// would conduct backwards are given next to nothing.
#include "geometry/laplacian.h"

#define MOLLIFICATION 1e-4 // of the mean edge
#define MIN_CONDUCTANCE 1e-5f
#define FLIP_TOLERANCE 1e-5
#define MAX_FLIPS_PER_TRIANGLE 16

// A triangulation that is known by its edges' lengths alone. All arrays go by half-edge.
typedef struct intrinsic {
    uint32_t count;
    uint32_t *origins, *twins;
    double *lengths;
    float *cotangents; // of the opposite angle
} intrinsic;

static void measure_angles(const intrinsic *mesh, uint32_t triangle)
{
    const double *l = mesh->lengths + (size_t)3 * triangle, a = l[0], b = l[1], c = l[2];
    const double heron = (a + b + c) * (b + c - a) * (c + a - b) * (a + b - c);
    const double scale = heron > 0 ? 1 / sqrt(heron) : 0;
    float *cotangents = mesh->cotangents + (size_t)3 * triangle;
    cotangents[0] = (float)((b * b + c * c - a * a) * scale);
    cotangents[1] = (float)((c * c + a * a - b * b) * scale);
    cotangents[2] = (float)((a * a + b * b - c * c) * scale);
}

static vrrig_result intrinsic_create(vrrigi_job *job, const vrrigi_surface *surface, intrinsic *mesh)
{
    mesh->count = 3 * surface->triangle_count;
    VRRIGI_SCRATCH(job, mesh->origins, mesh->count);
    VRRIGI_SCRATCH(job, mesh->twins, mesh->count);
    VRRIGI_SCRATCH(job, mesh->lengths, mesh->count);
    VRRIGI_SCRATCH(job, mesh->cotangents, mesh->count);
    memcpy(mesh->origins, surface->indices, mesh->count * sizeof *mesh->origins);
    memcpy(mesh->twins, surface->twins, mesh->count * sizeof *mesh->twins);

    double total = 0;
    for (uint32_t h = 0; h < mesh->count; h++)
        total += mesh->lengths[h] =
            v3_distance(surface->positions[mesh->origins[h]], surface->positions[mesh->origins[half_edge_next(h)]]);
    // The constant outweighs the rounding of the longest edge.
    const double slack = MOLLIFICATION * total / (mesh->count + 1) + 4e-7;
    for (uint32_t h = 0; h < mesh->count; h++)
        mesh->lengths[h] += slack;
    for (uint32_t t = 0; t < surface->triangle_count; t++)
        measure_angles(mesh, t);
    return VRRIG_OK;
}

static bool wants_flip(const intrinsic *mesh, uint32_t h)
{
    const uint32_t twin = mesh->twins[h];
    if (twin == VRRIGI_NO_INDEX || mesh->cotangents[h] + mesh->cotangents[twin] > -FLIP_TOLERANCE)
        return false;
    // Two triangles that share more than this edge would fold into a loop.
    const uint32_t across = mesh->origins[half_edge_next(half_edge_next(h))];
    return across != mesh->origins[half_edge_next(half_edge_next(twin))];
}

// The distance between the far corners, with the two triangles unfolded along their edge.
static double flipped_length(const intrinsic *mesh, const uint32_t around[4], double base)
{
    double x[2], y = 0;
    for (size_t side = 0; side < 2; side++) {
        const double from_end = mesh->lengths[around[2 * side]], from_start = mesh->lengths[around[2 * side + 1]];
        x[side] = (base * base + from_start * from_start - from_end * from_end) / (2 * base);
        y += sqrt(fmax(0, from_start * from_start - x[side] * x[side]));
    }
    return sqrt((base - x[0] - x[1]) * (base - x[0] - x[1]) + y * y);
}

// Each of the four half-edges round the quadrilateral moves to the place of the one before it.
static void flip(const intrinsic *mesh, uint32_t h, const uint32_t around[4])
{
    const uint32_t twin = mesh->twins[h];
    uint32_t origins[4], twins[4];
    double lengths[4];
    mesh->lengths[h] = mesh->lengths[twin] = flipped_length(mesh, around, mesh->lengths[h]);
    for (int k = 0; k < 4; k++) {
        origins[k] = mesh->origins[around[k]];
        twins[k] = mesh->twins[around[k]];
        lengths[k] = mesh->lengths[around[k]];
    }
    for (int k = 0; k < 4; k++) {
        const int from = (k + 1) % 4;
        mesh->origins[around[k]] = origins[from];
        mesh->twins[around[k]] = twins[from];
        mesh->lengths[around[k]] = lengths[from];
        if (twins[from] != VRRIGI_NO_INDEX)
            mesh->twins[twins[from]] = around[k];
    }
    mesh->origins[h] = origins[3];
    mesh->origins[twin] = origins[1];
    measure_angles(mesh, h / 3);
    measure_angles(mesh, twin / 3);
}

static vrrig_result make_delaunay(vrrigi_job *job, const intrinsic *mesh)
{
    uint32_t *stack = NULL;
    uint64_t flips_left = (uint64_t)MAX_FLIPS_PER_TRIANGLE * mesh->count / 3;
    VRRIGI_RESERVE(job, stack, 1);
    for (uint32_t first = 0; first < mesh->count; first++) {
        size_t count = 0;
        stack[count++] = first;
        while (count && flips_left) {
            const uint32_t h = stack[--count];
            if (!wants_flip(mesh, h))
                continue;
            const uint32_t next = half_edge_next(h), twin_next = half_edge_next(mesh->twins[h]);
            const uint32_t around[4] = {next, half_edge_next(next), twin_next, half_edge_next(twin_next)};
            flip(mesh, h, around);
            flips_left--;
            VRRIGI_RESERVE(job, stack, count + 4);
            memcpy(stack + count, around, sizeof around);
            count += 4;
        }
    }
    return VRRIG_OK;
}

// `ends` has two entries for each conductor. Those between the same vertices are summed.
static vrrig_result assemble(vrrigi_job *job, const uint32_t *ends, const float *conductances, uint32_t count,
                             vrrigi_sparse *out)
{
    vrrigi_groups by_end;
    uint32_t *places; // one past where the row in hand has each column
    VRRIGI_TRY(vrrigi_groups_build(job, ends, 2 * count, out->size, &by_end));
    VRRIGI_SCRATCH(job, places, out->size);

    uint32_t length = 0;
    for (uint32_t row = 0; row < out->size; row++) {
        for (uint32_t i = by_end.starts[row]; i < by_end.starts[row + 1]; i++) {
            const uint32_t end = by_end.members[i], column = ends[end ^ 1];
            if (places[column] <= out->starts[row]) {
                out->columns[length] = column;
                places[column] = ++length;
            }
            out->values[places[column] - 1] -= conductances[end / 2];
        }
        for (uint32_t k = out->starts[row]; k < length; k++) {
            out->values[k] = out->values[k] < -MIN_CONDUCTANCE ? out->values[k] : -MIN_CONDUCTANCE;
            out->diagonal[row] -= out->values[k];
        }
        out->starts[row + 1] = length;
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_laplacian_create(vrrigi_job *job, const vrrigi_surface *surface, const vrrigi_conductor *links,
                                     uint32_t link_count, vrrigi_sparse *out)
{
    size_t capacity = link_count;
    for (uint32_t h = 0; h < 3 * surface->triangle_count; h++)
        capacity += h < surface->twins[h];
    *out = (vrrigi_sparse){.size = surface->vertex_count};
    VRRIGI_SCRATCH(job, out->starts, (size_t)out->size + 1);
    VRRIGI_SCRATCH(job, out->diagonal, out->size);
    VRRIGI_SCRATCH(job, out->columns, 2 * capacity);
    VRRIGI_SCRATCH(job, out->values, 2 * capacity);

    const uint64_t mark = vrrigi_scratch_mark(job);
    intrinsic mesh;
    uint32_t *ends;
    float *conductances;
    VRRIGI_TRY(intrinsic_create(job, surface, &mesh));
    VRRIGI_TRY(vrrigi_progress_pause_after(job, mesh.count));
    VRRIGI_TRY(make_delaunay(job, &mesh));
    VRRIGI_TRY(vrrigi_progress_pause_after(job, mesh.count));
    VRRIGI_SCRATCH(job, ends, 2 * capacity);
    VRRIGI_SCRATCH(job, conductances, capacity);

    size_t count = 0;
    for (uint32_t h = 0; h < mesh.count; h++) {
        const uint32_t twin = mesh.twins[h];
        if (twin < h)
            continue;
        ends[2 * count] = mesh.origins[h];
        ends[2 * count + 1] = mesh.origins[half_edge_next(h)];
        conductances[count++] = (mesh.cotangents[h] + (twin == VRRIGI_NO_INDEX ? 0 : mesh.cotangents[twin])) / 2;
    }
    for (uint32_t i = 0; i < link_count; i++) {
        memcpy(ends + 2 * count, links[i].ends, sizeof links[i].ends);
        conductances[count++] = links[i].conductance;
    }
    VRRIGI_TRY(assemble(job, ends, conductances, (uint32_t)count, out));
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
