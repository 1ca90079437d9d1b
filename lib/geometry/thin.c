#include "geometry/thin.h"

// Areas, where the longest side is 1 and a cube has 6. Scraps go whole, and long before a piece that may be the body is
// given holes.
#define PERSON_AREA 0.6f
#define SCRAPS_AREA 4.0f
#define BODY_AREA 24.0f
#define SCRAP_VERTICES 256

// Multiples of the golden ratio spread evenly, whatever the order of the items.
static bool is_kept(uint32_t item, float area, float most)
{
    return (float)(item * 0x9E3779B9u >> 8) * area <= most * (1 << 24);
}

static bool is_layered(const vrrigi_surface *surface)
{
    return surface->area > 2 * SCRAPS_AREA;
}

// Gives each piece's number of vertices, and the area of the small pieces.
static vrrig_result find_scraps(vrrigi_job *job, const vrrigi_surface *surface, uint32_t **out_sizes, float *out_area)
{
    uint32_t *sizes;
    VRRIGI_SCRATCH(job, sizes, surface->piece_count);
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        sizes[surface->pieces[v]]++;
    double area = 0;
    for (uint32_t v = 0; v < surface->vertex_count; v++)
        area += sizes[surface->pieces[v]] < SCRAP_VERTICES ? surface->areas[v] : 0;
    *out_sizes = sizes;
    *out_area = (float)area;
    return VRRIG_OK;
}

vrrig_result vrrigi_surface_main_area(vrrigi_job *job, const vrrigi_surface *surface, float *out)
{
    *out = surface->area;
    if (!is_layered(surface))
        return VRRIG_OK;
    uint32_t *sizes;
    float scraps_area;
    VRRIGI_TRY(find_scraps(job, surface, &sizes, &scraps_area));
    *out = f_max(surface->area - scraps_area, PERSON_AREA);
    vrrigi_scratch_free(job, sizes);
    return VRRIG_OK;
}

vrrig_result vrrigi_surface_thin(vrrigi_job *job, const vrrigi_surface *surface, vrrigi_triangles *out)
{
    *out = vrrigi_triangles_of(surface);
    if (!is_layered(surface))
        return VRRIG_OK;
    uint32_t *indices, *sizes;
    float scraps_area;
    VRRIGI_SCRATCH(job, indices, (size_t)3 * surface->triangle_count);
    VRRIGI_TRY(find_scraps(job, surface, &sizes, &scraps_area));
    out->indices = indices;
    out->triangle_count = 0;
    for (uint32_t t = 0; t < surface->triangle_count; t++) {
        const uint32_t piece = surface_triangle_piece(surface, t);
        if (sizes[piece] < SCRAP_VERTICES ? is_kept(piece, scraps_area, SCRAPS_AREA)
                                          : is_kept(t, surface->area - scraps_area, BODY_AREA))
            memcpy(indices + (size_t)3 * out->triangle_count++, surface->indices + (size_t)3 * t, 3 * sizeof *indices);
    }
    vrrigi_scratch_free(job, sizes);
    return VRRIG_OK;
}
