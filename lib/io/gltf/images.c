#include "io/gltf/images.h"

#include "io/text.h"

const char *vrrigi_image_type(vrrigi_slice content)
{
    static const struct {
        const char *type, *magic;
        size_t offset;
    } kinds[] = {{"image/png", "\x89PNG", 0},
                 {"image/jpeg", "\xFF\xD8\xFF", 0},
                 {"image/webp", "WEBP", 8},
                 {"image/ktx2", "KTX 20", 1},
                 {"image/avif", "ftypavif", 4}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(kinds); i++) {
        const size_t length = strlen(kinds[i].magic);
        if (content.size >= kinds[i].offset + length &&
            memcmp(content.data + kinds[i].offset, kinds[i].magic, length) == 0)
            return kinds[i].type;
    }
    return NULL;
}

bool vrrigi_image_is_core(vrrigi_slice content)
{
    const char *type = vrrigi_image_type(content);
    return vrrigi_word_is(type, "image/png") || vrrigi_word_is(type, "image/jpeg");
}

vrrig_result vrrigi_gltf_embed_image(vrrigi_gltf *gltf, json_t *image, vrrigi_slice content)
{
    int32_t *view;
    VRRIGI_TRY(vrrigi_memo_find(gltf->job, &gltf->image_views, vrrigi_key_of_address(content.data), &view));
    if (*view == VRRIG_NONE) {
        uint8_t *to = vrrigi_gltf_add_view(gltf, content.size, view);
        if (to)
            memcpy(to, content.data, content.size);
    }
    json_object_del(image, "uri");
    vrrigi_gltf_set(gltf, image, "bufferView", json_integer(*view));
    vrrigi_gltf_set(gltf, image, "mimeType", json_string(vrrigi_image_type(content)));
    return vrrigi_gltf_result(gltf);
}
