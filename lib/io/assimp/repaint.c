#ifdef VRRIGI_ASSIMP

#include "io/assimp/repaint.h"

#define LONGEST_SIDE 16384

// stb allocates for itself: for each pixel, up to this much while it reads or writes.
#define MEMORY_A_PIXEL 24

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_PSD
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_MAX_DIMENSIONS LONGEST_SIDE
#define STBI_WRITE_NO_STDIO
#define STBI_ASSERT(condition) ((void)0)
#define STBIW_ASSERT(condition) ((void)0)
#pragma GCC diagnostic ignored "-Wunused-function"
#ifdef __clang_analyzer__
#undef STB_IMAGE_STATIC
#undef STB_IMAGE_IMPLEMENTATION
#undef STB_IMAGE_WRITE_STATIC
#undef STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image.h>
#include <stb_image_write.h>

typedef struct picture {
    int width, height;
    uint8_t *pixels; // four channels each
} picture;

static bool measure(vrrigi_slice image, picture *out, int *out_channels)
{
    return image.data && stbi_info_from_memory(image.data, (int)image.size, &out->width, &out->height, out_channels) &&
           out->width > 0 && out->width <= LONGEST_SIDE && out->height > 0 && out->height <= LONGEST_SIDE;
}

bool vrrigi_repaint_reads(vrrigi_slice image, bool *out_has_alpha)
{
    picture size;
    int channels = 1;
    const bool reads = measure(image, &size, &channels);
    *out_has_alpha = reads && channels % 2 == 0;
    return reads;
}

static void copy_channel(const picture *from, vrrigi_paint paint, const picture *to, size_t channel, size_t count)
{
    for (size_t y = 0; y < (size_t)to->height; y++) {
        const uint8_t *row = from->pixels + y * (size_t)from->height / (size_t)to->height * (size_t)from->width * 4;
        for (size_t x = 0; x < (size_t)to->width; x++) {
            const uint8_t value = row[x * (size_t)from->width / (size_t)to->width * 4 + paint.channel];
            to->pixels[(y * (size_t)to->width + x) * count + channel] = paint.inverts ? UINT8_MAX - value : value;
        }
    }
}

// False if an image is damaged.
static bool fill(const vrrigi_paint *paints, uint32_t count, const picture *to)
{
    picture from = {0};
    bool is_sound = true;
    memset(to->pixels, UINT8_MAX, (size_t)to->width * (size_t)to->height * count);
    for (uint32_t i = 0; i < count && is_sound; i++) {
        const vrrigi_slice image = paints[i].image;
        if (image.data && (i == 0 || image.data != paints[i - 1].image.data)) {
            stbi_image_free(from.pixels);
            from.pixels = stbi_load_from_memory(image.data, (int)image.size, &from.width, &from.height, NULL, 4);
            is_sound = from.pixels != NULL;
        }
        if (image.data && from.pixels)
            copy_channel(&from, paints[i], to, i, count);
    }
    stbi_image_free(from.pixels);
    return is_sound;
}

static void put_png(void *bytes, void *data, int size)
{
    vrrigi_bytes_put(bytes, data, (size_t)size);
}

vrrig_result vrrigi_repaint(vrrigi_gltf *gltf, const vrrigi_paint *paints, uint32_t channel_count, vrrigi_slice *out)
{
    vrrigi_job *job = gltf->job;
    picture made = {1, 1, NULL};
    for (uint32_t i = 0; i < channel_count; i++) {
        picture own;
        if (measure(paints[i].image, &own, &(int){0}))
            made = (picture){own.width > made.width ? own.width : made.width,
                             own.height > made.height ? own.height : made.height, NULL};
    }
    const uint64_t pixel_count = (uint64_t)made.width * (uint64_t)made.height;
    vrrigi_charge *charge;
    vrrigi_bytes png = {.job = job};
    VRRIGI_TRY(vrrigi_gltf_spend(gltf, pixel_count * channel_count, "textures"));
    VRRIGI_TRY(vrrigi_progress_pause(job));
    VRRIGI_TRY(vrrigi_charge_create(job, &job->scratch, pixel_count * MEMORY_A_PIXEL, &charge));
    VRRIGI_SCRATCH(job, made.pixels, (size_t)pixel_count * channel_count);
    if (fill(paints, channel_count, &made) &&
        !stbi_write_png_to_func(put_png, &png, made.width, made.height, (int)channel_count, made.pixels, 0))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_MEMORY, "out of memory for a texture");
    vrrigi_scratch_free(job, made.pixels);
    vrrigi_charge_clear(charge);
    *out = (vrrigi_slice){png.data, png.size};
    return png.result;
}

#else
typedef int assimp_is_absent; // a file of C may not be empty
#endif
