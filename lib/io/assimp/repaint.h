// Making a PNG of other images' channels, where glTF cannot take them as they are.
#pragma once

#include "io/gltf/gltf.h"

// Where one channel of the new image comes from.
typedef struct vrrigi_paint {
    vrrigi_slice image; // PNG, JPEG, TGA, BMP or PSD; none gives 255
    uint8_t channel;    // red, green, blue or alpha
    bool inverts;
} vrrigi_paint;

// Whether an image can be read, and whether it has an alpha channel.
bool vrrigi_repaint_reads(vrrigi_slice image, bool *out_has_alpha);

// The PNG has the size of the largest image, and 3 or 4 channels. It is scratch memory, and empty if an image is
// damaged.
VRRIGI_CHECKED vrrig_result vrrigi_repaint(vrrigi_gltf *gltf, const vrrigi_paint *paints, uint32_t channel_count,
                                           vrrigi_slice *out);
