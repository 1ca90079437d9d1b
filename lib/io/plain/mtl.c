// OBJ's materials, as near as glTF's can come.
#include "io/plain/mtl.h"

#include "io/gltf/images.h"
#include "io/text.h"

#define PBR "pbrMetallicRoughness"
#define MAX_LIBRARIES 64
#define MAX_SHININESS 1000.0f

typedef struct mtl_reader {
    vrrigi_source *source;
    vrrigi_gltf *gltf;
    vrrigi_text text;
    const char *library;
    bool with_textures;
    vrrigi_numbering images;
    int32_t *textures; // of each image, or VRRIG_NONE
    json_t *material;  // NULL while in one that no face uses
    float colour[4];
    bool *is_defined, has_library;
} mtl_reader;

static bool read_numbers(vrrigi_text *text, int count, float limit, float *out)
{
    for (int i = 0; i < count; i++) {
        const char *word = vrrigi_text_word(text);
        double value = i > 0 ? out[0] : 0; // one number is a grey
        if (word ? !vrrigi_parse_number(word, &value) : i == 0)
            return false;
        out[i] = (float)fmin(fmax(value, 0), limit);
    }
    return true;
}

static bool is_option_value(const char *word, size_t length)
{
    return strspn(word, "+-.,0123456789") >= length || (length == 2 && vrrigi_word_starts(word, "on")) ||
           (length == 3 && vrrigi_word_starts(word, "off"));
}

// Skips options such as "-s 1 1 1". The last word is always part of the name.
static const char *texture_name(const char *rest)
{
    for (bool in_option = false;;) {
        const size_t length = strcspn(rest, " \t");
        if (rest[length] == '\0' || !(rest[0] == '-' || (in_option && is_option_value(rest, length))))
            return rest;
        in_option = true;
        rest += length + strspn(rest + length, " \t");
    }
}

static vrrig_result add_texture(mtl_reader *r, const char *path, int32_t *out)
{
    vrrigi_gltf *gltf = r->gltf;
    vrrigi_slice content;
    *out = VRRIG_NONE;
    VRRIGI_TRY(vrrigi_source_read_optional(r->source, vrrigi_source_read_image, path, "a texture", &content));
    if (!content.data)
        return VRRIG_OK;
    if (vrrigi_image_is_core(content)) {
        const int32_t image = vrrigi_gltf_add(gltf, "images", json_object());
        VRRIGI_TRY(vrrigi_gltf_embed_image(gltf, vrrigi_gltf_item(gltf, "images", image), content));
        *out = vrrigi_gltf_add(gltf, "textures", json_pack("{si}", "source", image));
    } else {
        vrrigi_warn(r->source->job, "the texture \"%.200s\" was left out: glTF takes PNG and JPEG", path);
    }
    return vrrigi_gltf_result(gltf);
}

static vrrig_result set_texture(mtl_reader *r, json_t *owner, const char *key)
{
    vrrigi_job *job = r->source->job;
    const char *name = texture_name(vrrigi_text_remainder(&r->text));
    if (!r->with_textures && *name)
        vrrigi_warn(job, "the texture \"%.200s\" was left out: the mesh has no UVs", name);
    if (!r->with_textures || !*name)
        return VRRIG_OK;
    vrrigi_bytes path = {.job = job};
    const bool absolute = name[0] == '/' || name[0] == '\\' || name[1] == ':';
    vrrigi_bytes_put(&path, r->library, absolute ? 0 : (size_t)(vrrigi_path_file_name(r->library) - r->library));
    vrrigi_bytes_text(&path, name);
    VRRIGI_TRY(path.result);

    uint32_t image, known = r->images.count;
    VRRIGI_TRY(vrrigi_number_name(job, &r->images, (const char *)path.data, &image));
    VRRIGI_RESERVE(job, r->textures, r->images.count);
    if (image == known)
        VRRIGI_TRY(add_texture(r, (const char *)path.data, &r->textures[image]));
    if (r->textures[image] >= 0)
        vrrigi_gltf_set(r->gltf, owner, key, json_pack("{si}", "index", r->textures[image]));
    return VRRIG_OK;
}

// A texture takes the colour's place in MTL, where glTF would multiply the two.
static void set_colour(const mtl_reader *r, json_t *pbr)
{
    const float white[4] = {1, 1, 1, r->colour[3]};
    const float *colour = json_object_get(pbr, "baseColorTexture") ? white : r->colour;
    vrrigi_gltf_set(r->gltf, pbr, "baseColorFactor", vrrigi_json_floats(colour, 4));
    if (colour[3] < 1)
        vrrigi_gltf_set(r->gltf, r->material, "alphaMode", json_string("BLEND"));
}

static vrrig_result read_property(mtl_reader *r, const char *keyword)
{
    json_t *pbr = json_object_get(r->material, PBR);
    float value[3];
    if (vrrigi_word_is(keyword, "norm"))
        return set_texture(r, r->material, "normalTexture");
    if (vrrigi_word_is(keyword, "map_Kd"))
        VRRIGI_TRY(set_texture(r, pbr, "baseColorTexture"));
    else if (vrrigi_word_starts(keyword, "map_") || vrrigi_word_is(keyword, "bump"))
        vrrigi_warn(r->source->job, "the materials' %.20s textures were left out", keyword);
    else if (vrrigi_word_is(keyword, "Kd") && read_numbers(&r->text, 3, 1, value))
        memcpy(r->colour, value, sizeof value);
    else if (vrrigi_word_is(keyword, "d") && read_numbers(&r->text, 1, 1, value))
        r->colour[3] = value[0];
    else if (vrrigi_word_is(keyword, "Ke") && read_numbers(&r->text, 3, 1, value))
        vrrigi_gltf_set(r->gltf, r->material, "emissiveFactor", vrrigi_json_floats(value, 3));
    else if (vrrigi_word_is(keyword, "Ns") && read_numbers(&r->text, 1, MAX_SHININESS, value))
        vrrigi_gltf_set(r->gltf, pbr, "roughnessFactor", json_real(1 - sqrtf(value[0] / MAX_SHININESS)));
    else if (vrrigi_word_is(keyword, "Pr") && read_numbers(&r->text, 1, 1, value))
        vrrigi_gltf_set(r->gltf, pbr, "roughnessFactor", json_real(value[0]));
    else if (vrrigi_word_is(keyword, "Pm") && read_numbers(&r->text, 1, 1, value))
        vrrigi_gltf_set(r->gltf, pbr, "metallicFactor", json_real(value[0]));
    set_colour(r, pbr);
    return vrrigi_gltf_result(r->gltf);
}

static vrrig_result read_library(mtl_reader *r, const vrrigi_numbering *materials)
{
    vrrigi_slice content;
    VRRIGI_TRY(
        vrrigi_source_read_optional(r->source, vrrigi_source_read_path, r->library, "a material library", &content));
    if (content.data && !vrrigi_text_is_whole(content))
        vrrigi_warn(r->source->job, "the material library \"%.200s\" is not text", r->library);
    if (!content.data || !vrrigi_text_is_whole(content))
        return VRRIG_OK;
    r->has_library = true;
    VRRIGI_TRY(vrrigi_text_open(r->source->job, content, &r->text));
    for (r->material = NULL; vrrigi_text_next_line(&r->text);) {
        const char *keyword = vrrigi_text_word(&r->text);
        VRRIGI_TRY(vrrigi_text_progress(r->source->job, &r->text));
        if (vrrigi_word_is(keyword, "newmtl")) {
            const int32_t index = vrrigi_number_find(materials, vrrigi_text_remainder(&r->text));
            r->material = vrrigi_gltf_item(r->gltf, "materials", index);
            if (r->material)
                r->is_defined[index] = true;
            r->colour[0] = r->colour[1] = r->colour[2] = r->colour[3] = 1;
        } else if (r->material) {
            VRRIGI_TRY(read_property(r, keyword));
        }
    }
    vrrigi_scratch_free(r->source->job, r->text.start);
    return VRRIG_OK;
}

vrrig_result vrrigi_mtl_read(vrrigi_source *source, vrrigi_gltf *gltf, const vrrigi_numbering *libraries,
                             const vrrigi_numbering *materials, bool with_textures)
{
    for (uint32_t m = 0; m < materials->count; m++)
        vrrigi_gltf_add(gltf, "materials",
                        json_pack("{sss{si}}", "name", materials->names[m], PBR, "metallicFactor", 0));
    VRRIGI_TRY(vrrigi_gltf_result(gltf));
    mtl_reader r = {.source = source, .gltf = gltf, .with_textures = with_textures};
    VRRIGI_SCRATCH(source->job, r.is_defined, materials->count);
    if (libraries->count > MAX_LIBRARIES)
        vrrigi_warn(source->job, "only the first %d material libraries were read", MAX_LIBRARIES);
    for (uint32_t i = 0; i < u32_min(libraries->count, MAX_LIBRARIES) && materials->count > 0; i++) {
        r.library = libraries->names[i];
        VRRIGI_TRY(read_library(&r, materials));
    }
    for (uint32_t m = 0; m < materials->count && r.has_library; m++)
        if (!r.is_defined[m])
            vrrigi_warn(source->job, "the material \"%.60s\" is in no library, and was left white",
                        materials->names[m]);
    return VRRIG_OK;
}
