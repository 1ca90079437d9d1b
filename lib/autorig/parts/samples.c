#include "autorig/parts/samples.h"

#include "core/random.h"

#define GOLDEN 0.6180339887498949
#define TRIES_A_SAMPLE 4

// Skin with more skin this close above it is under clothes, or in the mouth.
#define COVERED 0.02f

vrrig_result vrrigi_samples_take(vrrigi_job *job, const vrrigi_surface *surface, const vrrigi_tree *tree,
                                 vrrigi_sample *samples, uint32_t *count)
{
    double *areas, total = 0;
    VRRIGI_SCRATCH(job, areas, surface->triangle_count);
    for (uint32_t t = 0; t < surface->triangle_count; t++)
        areas[t] = total += v3_length(surface_area_normal(surface, t));

    vrrigi_random random = {1};
    const uint32_t wanted = total > 0 ? *count : 0;
    *count = 0;
    for (uint32_t try = 0; *count < wanted && try < TRIES_A_SAMPLE * wanted; try++) {
        const double area = fmod(0.5 + try * GOLDEN, 1) * total;
        uint32_t triangle = 0;
        for (uint32_t last = surface->triangle_count - 1; triangle < last;) {
            const uint32_t middle = (triangle + last) / 2;
            if (areas[middle] > area)
                last = middle;
            else
                triangle = middle + 1;
        }
        const float across = sqrtf(random_between(&random, 0, 1)), along = random_between(&random, 0, 1);
        vrrigi_sample sample = {.hit = {triangle, .shares = v3_make(1 - across, across * (1 - along), across * along)}};
        sample.position = hit_mix(surface, &sample.hit, surface->positions);
        sample.normal = v3_unit(surface_area_normal(surface, triangle));
        const v3 above = v3_add_scaled(sample.position, sample.normal, COVERED / 100);
        if (!vrrigi_tree_raycast(tree, above, sample.normal, COVERED, NULL, &(vrrigi_hit){0}))
            samples[(*count)++] = sample;
    }
    vrrigi_scratch_free(job, areas);
    return VRRIG_OK;
}
