// Triangles that share manifold edges form a patch, which is wound one way throughout. A patch that wraps round a
// volume faces away from it. A flat one cannot tell, and keeps the side that most of its triangles came with.
#include "geometry/orient.h"

// A hemisphere's area normals sum to half of its area, and a closed surface's to nothing.
#define MAX_OPENNESS 0.6f
// Of volume over area to the power 1.5, which is 0.094 for a ball.
#define MIN_FULLNESS 0.002f

typedef struct patch {
    uint32_t first, end; // in the order of discovery
    float agreement;     // the area that kept its winding, less the area that was turned
    int outward;         // 1 or -1 by the volume, 0 if flat
} patch;

enum {
    UNSEEN,
    KEPT,
    TURNED
};

// Appends the triangles of the patch round `seed` to the order, and returns its new length.
static uint32_t grow_patch(const vrrigi_surface *surface, uint32_t seed, uint8_t *states, uint32_t *order, uint32_t end)
{
    uint32_t next = end;
    states[seed] = KEPT;
    order[end++] = seed;
    while (next < end) {
        const uint32_t triangle = order[next++];
        for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            const uint32_t twin = surface->twins[edge];
            if (twin == VRRIGI_NO_INDEX || states[twin / 3] != UNSEEN)
                continue;
            const bool clashes = surface->indices[edge] == surface->indices[twin];
            states[twin / 3] = clashes == (states[triangle] == KEPT) ? TURNED : KEPT;
            order[end++] = twin / 3;
        }
    }
    return end;
}

static void measure_patch(const vrrigi_surface *surface, const uint8_t *states, const uint32_t *order, patch *p)
{
    const v3 origin = surface_centroid(surface, order[p->first]);
    v3 normal_sum = V3_ZERO, moment = V3_ZERO;
    float area = 0, flux = 0;
    for (uint32_t i = p->first; i < p->end; i++) {
        const float sign = states[order[i]] == KEPT ? 1 : -1;
        const v3 normal = v3_scale(surface_area_normal(surface, order[i]), sign);
        const v3 offset = v3_sub(surface_centroid(surface, order[i]), origin);
        const float share = v3_length(normal);
        normal_sum = v3_add(normal_sum, normal);
        moment = v3_add_scaled(moment, offset, share);
        flux += v3_dot(normal, offset);
        area += share;
        p->agreement += sign * share;
    }
    if (!(area > 0) || v3_length(normal_sum) > MAX_OPENNESS * area)
        return;
    const float volume = (flux - v3_dot(normal_sum, moment) / area) / 3;
    if (fabsf(volume) > MIN_FULLNESS * area * sqrtf(area))
        p->outward = volume > 0 ? 1 : -1;
}

// Swapping the last two corners swaps the first and the last half-edge.
static void turn_triangle(vrrigi_surface *surface, uint32_t triangle)
{
    uint32_t *corners = surface->indices + (size_t)3 * triangle, *twins = surface->twins + (size_t)3 * triangle;
    const uint32_t corner = corners[1], twin = twins[0];
    corners[1] = corners[2];
    corners[2] = corner;
    twins[0] = twins[2];
    twins[2] = twin;
    for (uint32_t k = 0; k < 3; k += 2)
        if (twins[k] != VRRIGI_NO_INDEX)
            surface->twins[twins[k]] = 3 * triangle + k;
}

vrrig_result vrrigi_surface_orient(vrrigi_job *job, vrrigi_surface *surface)
{
    const uint64_t mark = vrrigi_scratch_mark(job);
    uint8_t *states;
    uint32_t *order;
    patch *patches = NULL;
    VRRIGI_SCRATCH(job, states, surface->triangle_count);
    VRRIGI_SCRATCH(job, order, surface->triangle_count);

    // Negative if the patches that can tell came inside out, as those of a mirrored model do.
    float trust = 0;
    uint32_t patch_count = 0;
    for (uint32_t seed = 0, end = 0; seed < surface->triangle_count; seed++) {
        if (states[seed] != UNSEEN)
            continue;
        patch p = {.first = end};
        p.end = end = grow_patch(surface, seed, states, order, end);
        VRRIGI_TRY(vrrigi_progress_pause_after(job, p.end - p.first));
        measure_patch(surface, states, order, &p);
        trust += (float)p.outward * p.agreement;
        VRRIGI_RESERVE(job, patches, patch_count + 1);
        patches[patch_count++] = p;
    }

    for (uint32_t k = 0; k < patch_count; k++) {
        const patch *p = &patches[k];
        const bool inside_out = p->outward ? p->outward < 0 : (p->agreement < 0) != (trust < 0);
        for (uint32_t i = p->first; i < p->end; i++)
            if ((states[order[i]] == TURNED) != inside_out)
                turn_triangle(surface, order[i]);
    }
    for (uint32_t edge = 0; edge < 3 * surface->triangle_count; edge++)
        if (surface->twins[edge] != VRRIGI_NO_INDEX && surface->indices[edge] == surface->indices[surface->twins[edge]])
            surface->twins[edge] = VRRIGI_NO_INDEX;
    vrrigi_scratch_rewind(job, mark);
    return VRRIG_OK;
}
