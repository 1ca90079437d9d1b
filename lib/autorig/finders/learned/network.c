#include "autorig/finders/learned/network.h"

#include <stdio.h>

#define MARKED_STAGE 1 // whose scale is the map's

extern const uint8_t vrrigi_finder_network[];

// A stage that shrinks has a window of 3. A width is VRRIGI_ANY_WIDTH, unless another image is added to that one.
static vrrigi_stage open_stage(vrrigi_catalogue *catalogue, const char *list, uint32_t index, uint32_t side,
                               uint32_t inputs, uint32_t outputs, uint32_t depth)
{
    char name[64];
    (void)snprintf(name, sizeof name, "%s.%u.enter", list, index);
    vrrigi_stage stage = {vrrigi_catalogue_layer(catalogue, name, side, inputs, outputs), .depth = depth};
    for (uint32_t i = 0; i < depth; i++) {
        (void)snprintf(name, sizeof name, "%s.%u.refine.%u", list, index, i);
        stage.refine[i] = vrrigi_catalogue_layer(catalogue, name, 3, stage.enter.outputs, stage.enter.outputs);
    }
    return stage;
}

// Returns the last one's width.
static uint32_t open_descent(vrrigi_catalogue *catalogue, const char *list, const uint32_t *depths, uint32_t count,
                             vrrigi_stage *out)
{
    uint32_t width = VRRIGI_RELIEF_CHANNELS;
    for (uint32_t i = 0; i < count; i++) {
        out[i] = open_stage(catalogue, list, i, 3, width, VRRIGI_ANY_WIDTH, depths[i]);
        width = out[i].enter.outputs;
    }
    return width;
}

vrrig_result vrrigi_networks_open(const vrrigi_job *job, const vrrig_network *given, vrrigi_networks *out)
{
    static const uint32_t glance_depths[] = {0, 1, 1, 2}, down_depths[] = {0, 1, 2, 2, 2}, up_depths[] = {1, 2, 2};
    vrrigi_catalogue file = vrrigi_catalogue_open(job, given, VRRIG_NETWORK_FINDER, vrrigi_finder_network);
    uint32_t width = open_descent(&file, "glance.down", glance_depths, VRRIGI_COUNT_OF(out->glance), out->glance);
    out->verdict = vrrigi_catalogue_layer(&file, "glance.verdict", 1, width, VRRIGI_TURN_COUNT + VRRIGI_KIND_COUNT);
    width = open_descent(&file, "look.down", down_depths, VRRIGI_COUNT_OF(out->down), out->down);
    out->traits = vrrigi_catalogue_layer(&file, "look.traits", 1, width, VRRIGI_TRAIT_COUNT);
    for (uint32_t i = 0; i < VRRIGI_COUNT_OF(out->up); i++) {
        const uint32_t beside = out->down[VRRIGI_COUNT_OF(out->up) - i].enter.outputs;
        out->up[i] = open_stage(&file, "look.up", i, 1, width, beside, up_depths[i]);
        width = beside;
    }
    out->markers = vrrigi_catalogue_layer(&file, "look.markers", 1, VRRIGI_MARKER_CHANNELS, width);
    out->maps = vrrigi_catalogue_layer(&file, "look.maps", 1, width, VRRIGI_SPOT_COUNT * VRRIGI_MAP_CHANNELS);
    out->evidence_weights = vrrigi_catalogue_table(&file, "confidence", VRRIGI_EVIDENCE_COUNT);
    return file.result;
}

// `from` is as large as `to`, or is stretched to it.
static void add_image(vrrigi_image to, vrrigi_image from)
{
    const uint32_t scale = to.width / from.width;
    for (uint32_t y = 0; y < to.height; y++)
        for (uint32_t x = 0; x < to.width; x++) {
            float *sum = vrrigi_pixel(to, x, y);
            const float *term = vrrigi_pixel(from, x / scale, y / scale);
            for (uint32_t c = 0; c < to.channels; c++)
                sum[c] += term[c];
        }
}

// If there is an image `beside`, the entering one is added to it, and it is used up.
static vrrig_result run_stage(vrrigi_job *job, const vrrigi_stage *stage, vrrigi_image in, const vrrigi_image *beside,
                              vrrigi_image *out)
{
    VRRIGI_TRY(vrrigi_convolve(job, &stage->enter, in, stage->enter.side == 3 ? 2 : 1, out));
    if (beside) {
        add_image(*beside, *out);
        *out = *beside;
    }
    vrrigi_rectify(out->values, vrrigi_image_size(*out));
    for (uint32_t i = 0; i < stage->depth; i++) {
        vrrigi_image change;
        VRRIGI_TRY(vrrigi_convolve(job, &stage->refine[i], *out, 1, &change));
        add_image(*out, change);
        vrrigi_rectify(out->values, vrrigi_image_size(*out));
    }
    return VRRIG_OK;
}

// Applies a layer to the mean of all the pixels.
static vrrig_result sum_up(vrrigi_job *job, const vrrigi_layer *layer, vrrigi_image image, const float **out)
{
    vrrigi_image mean = {1, 1, image.channels, NULL}, scores;
    VRRIGI_SCRATCH(job, mean.values, image.channels);
    for (size_t i = 0; i < vrrigi_image_size(image); i++)
        mean.values[i % image.channels] += image.values[i] / (float)(image.width * image.height);
    VRRIGI_TRY(vrrigi_convolve(job, layer, mean, 1, &scores));
    *out = scores.values;
    return VRRIG_OK;
}

vrrig_result vrrigi_glance(vrrigi_job *job, const vrrigi_networks *networks, vrrigi_image relief,
                           const float **out_scores)
{
    vrrigi_image image = relief;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(networks->glance); i++)
        VRRIGI_TRY(run_stage(job, &networks->glance[i], image, NULL, &image));
    return sum_up(job, &networks->verdict, image, out_scores);
}

vrrig_result vrrigi_look(vrrigi_job *job, const vrrigi_networks *networks, vrrigi_image relief, vrrigi_image markers,
                         vrrigi_image *out_maps, const float **out_traits)
{
    vrrigi_image levels[VRRIGI_COUNT_OF(networks->down)], marked, image = relief;
    VRRIGI_TRY(vrrigi_convolve(job, &networks->markers, markers, 1, &marked));
    for (size_t i = 0; i < VRRIGI_COUNT_OF(levels); i++) {
        VRRIGI_TRY(run_stage(job, &networks->down[i], image, i == MARKED_STAGE ? &marked : NULL, &image));
        levels[i] = image;
    }
    VRRIGI_TRY(sum_up(job, &networks->traits, image, out_traits));
    for (size_t i = 0; i < VRRIGI_COUNT_OF(networks->up); i++)
        VRRIGI_TRY(run_stage(job, &networks->up[i], image, &levels[VRRIGI_COUNT_OF(networks->up) - i], &image));
    return vrrigi_convolve(job, &networks->maps, image, 1, out_maps);
}
