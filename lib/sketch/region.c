#include "sketch/region.h"

// Numbers what is taken from 1, so that 0 means left out.
static void number_parts(const vrrigi_shell *shell, const bool *is_chosen, uint32_t *vertex_numbers,
                         uint32_t *triangle_numbers, vrrigi_surface *surface)
{
    for (uint32_t v = 0; v < shell->vertex_count; v++) {
        if (!is_chosen[v])
            continue;
        FOR_EDGES_FROM (shell, v, e) {
            if (!triangle_numbers[e / 3])
                triangle_numbers[e / 3] = ++surface->triangle_count;
            if (!vertex_numbers[shell_end(shell, e)])
                vertex_numbers[shell_end(shell, e)] = ++surface->vertex_count;
        }
        if (!vertex_numbers[v] && shell_has_vertex(shell, v))
            vertex_numbers[v] = ++surface->vertex_count;
    }
}

static void place_vertices(const vrrigi_shell *shell, vrrigi_region *region)
{
    vrrigi_surface *surface = &region->surface;
    v3 low = shell->positions[region->vertices[0]], high = low;
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        low = v3_min(low, shell->positions[region->vertices[v]]);
        high = v3_max(high, shell->positions[region->vertices[v]]);
    }
    surface->centre = v3_lerp(low, high, 0.5f);
    surface->size = f_max(v3_largest(v3_sub(high, low)), 1e-12f);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        surface->positions[v] = surface_from_model(surface, shell->positions[region->vertices[v]]);
}

vrrig_result vrrigi_region_create(vrrigi_job *job, const vrrigi_shell *shell, const bool *is_chosen, vrrigi_region *out)
{
    uint32_t *vertex_numbers, *triangle_numbers;
    vrrigi_surface *surface = &out->surface;
    *surface = (vrrigi_surface){.piece_count = 1};
    VRRIGI_SCRATCH(job, vertex_numbers, shell->vertex_count);
    VRRIGI_SCRATCH(job, triangle_numbers, shell->triangle_count);
    number_parts(shell, is_chosen, vertex_numbers, triangle_numbers, surface);

    VRRIGI_SCRATCH(job, out->vertices, surface->vertex_count);
    VRRIGI_SCRATCH(job, surface->positions, surface->vertex_count);
    VRRIGI_SCRATCH(job, surface->normals, surface->vertex_count);
    VRRIGI_SCRATCH(job, surface->areas, surface->vertex_count);
    VRRIGI_SCRATCH(job, surface->pieces, surface->vertex_count);
    VRRIGI_SCRATCH(job, surface->indices, (size_t)3 * surface->triangle_count);
    VRRIGI_SCRATCH(job, surface->twins, (size_t)3 * surface->triangle_count);
    for (uint32_t v = 0; v < shell->vertex_count; v++)
        if (vertex_numbers[v])
            out->vertices[vertex_numbers[v] - 1] = v;
    for (uint32_t t = 0; t < shell->triangle_count; t++)
        for (uint32_t k = 0; k < 3 && triangle_numbers[t]; k++) {
            const uint32_t own = 3 * (triangle_numbers[t] - 1) + k, twin = shell->twins[3 * t + k];
            surface->indices[own] = vertex_numbers[shell->corners[3 * t + k]] - 1;
            surface->twins[own] =
                triangle_numbers[twin / 3] ? 3 * (triangle_numbers[twin / 3] - 1) + twin % 3 : VRRIGI_NO_INDEX;
        }
    vrrigi_scratch_free(job, vertex_numbers);
    vrrigi_scratch_free(job, triangle_numbers);
    place_vertices(shell, out);
    vrrigi_surface_update(surface);
    return VRRIG_OK;
}
