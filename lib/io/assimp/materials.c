// Assimp's materials, as near as glTF's can come.
#ifdef VRRIGI_ASSIMP

#include "io/assimp/importer.h"
#include "io/assimp/repaint.h"
#include "io/gltf/images.h"

#include <stdlib.h>

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA
};

// What a texture is for. Each tool has its own name for that.
typedef enum slot {
    COLOUR,
    OPACITY,
    NORMALS,
    EMISSION,
    OCCLUSION,
    ROUGHNESS,
    SHININESS, // Blender puts roughness here, and other tools its opposite
    METALNESS,
    SLOT_COUNT
} slot;

static const enum aiTextureType slot_types[SLOT_COUNT][2] = {
    [COLOUR] = {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
    [OPACITY] = {aiTextureType_OPACITY, aiTextureType_OPACITY},
    [NORMALS] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA},
    [EMISSION] = {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE},
    [OCCLUSION] = {aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP},
    [ROUGHNESS] = {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_DIFFUSE_ROUGHNESS},
    [SHININESS] = {aiTextureType_SHININESS, aiTextureType_SHININESS},
    [METALNESS] = {aiTextureType_METALNESS, aiTextureType_METALNESS}};

typedef struct converter {
    const vrrigi_importer *importer;
    bool is_from_blender;
    vrrigi_memo textures;    // by their recipes
    vrrigi_numbering images; // by their addresses
} converter;

static const struct aiMaterialProperty *find_property(const struct aiMaterial *material, const char *key, unsigned type,
                                                      unsigned index)
{
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (strcmp(property->mKey.data, key) == 0 && property->mSemantic == type && property->mIndex == index)
            return property;
    }
    return NULL;
}

// A string is stored after its length.
static const char *text_of(const struct aiMaterialProperty *property)
{
    return property && property->mType == aiPTI_String ? property->mData + sizeof(uint32_t) : NULL;
}

// Leaves the values as they are if the material has none.
static bool read_factors(const struct aiMaterialProperty *property, float *out, size_t count)
{
    if (!property || property->mType != aiPTI_Float || property->mDataLength < count * sizeof *out)
        return false;
    memcpy(out, property->mData, count * sizeof *out);
    for (size_t i = 0; i < count; i++)
        out[i] = isfinite(out[i]) ? f_clamp(out[i], 0, 1) : 1;
    return true;
}

static vrrig_result read_image(const vrrigi_importer *importer, const char *path, vrrigi_slice *out)
{
    *out = (vrrigi_slice){0};
    for (unsigned i = 0; i < importer->scene->mNumTextures && !out->data; i++) {
        const struct aiTexture *texture = importer->scene->mTextures[i];
        const bool is_named =
            path[0] == '*' ? strtoul(path + 1, NULL, 10) == i
                           : strcmp(vrrigi_path_file_name(texture->mFilename.data), vrrigi_path_file_name(path)) == 0;
        // A height of 0 marks the bytes of a file, as opposed to pixels.
        if (is_named && texture->mHeight == 0)
            *out = (vrrigi_slice){(const uint8_t *)texture->pcData, texture->mWidth};
    }
    if (!out->data)
        VRRIGI_TRY(vrrigi_source_read_optional(importer->source, vrrigi_source_read_image, path, "a texture", out));
    importer->gltf->provenance.allowance.real_size = importer->source->allowance.real_size;
    if (out->data && !vrrigi_image_is_core(*out) && !vrrigi_repaint_reads(*out, &(bool){false})) {
        vrrigi_warn(importer->job, "the texture \"%.200s\" was left out: it is no PNG, JPEG, TGA, BMP or PSD",
                    vrrigi_path_file_name(path));
        *out = (vrrigi_slice){0};
    }
    return VRRIG_OK;
}

static bool all_have_uvs(const struct aiScene *scene, unsigned material)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mMaterialIndex == material && !scene->mMeshes[i]->mTextureCoords[0])
            return false;
    return true;
}

static vrrig_result read_slots(const vrrigi_importer *importer, unsigned index, vrrigi_slice *images)
{
    const struct aiMaterial *material = importer->scene->mMaterials[index];
    const bool has_uvs = all_have_uvs(importer->scene, index);
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        const char *path = strcmp(property->mKey.data, _AI_MATKEY_TEXTURE_BASE) == 0 ? text_of(property) : NULL;
        slot s = 0;
        while (s < SLOT_COUNT && property->mSemantic != slot_types[s][0] && property->mSemantic != slot_types[s][1])
            s++;
        if (path && (!has_uvs || s == SLOT_COUNT || property->mIndex > 0))
            vrrigi_warn(importer->job, "the texture \"%.200s\" was left out: %s", vrrigi_path_file_name(path),
                        has_uvs ? "glTF has no slot for it" : "its mesh has no UVs");
        else if (path && !images[s].data)
            VRRIGI_TRY(read_image(importer, path, &images[s]));
    }
    return VRRIG_OK;
}

// One recipe makes one texture, however many materials have it.
static vrrig_result find_recipe(converter *c, const vrrigi_paint *paints, int32_t **out)
{
    uint32_t codes[4];
    for (int i = 0; i < 4; i++) {
        VRRIGI_TRY(
            vrrigi_number_key(c->importer->job, &c->images, vrrigi_key_of_address(paints[i].image.data), &codes[i]));
        codes[i] = codes[i] * 8 + paints[i].channel * 2u + paints[i].inverts;
    }
    // Blue comes from red's image, or red is empty.
    const vrrigi_triple key = {{codes[GREEN], codes[BLUE], codes[ALPHA]}};
    return vrrigi_memo_find(c->importer->job, &c->textures, key, out);
}

// An image that already holds the paints goes in as it is.
static vrrig_result set_texture(converter *c, json_t *owner, const char *key, const vrrigi_paint *paints, bool as_it_is)
{
    vrrigi_gltf *gltf = c->importer->gltf;
    int32_t *texture;
    VRRIGI_TRY(find_recipe(c, paints, &texture));
    if (*texture == VRRIG_NONE) {
        vrrigi_slice content = paints[GREEN].image;
        if (!as_it_is || !vrrigi_image_is_core(content))
            VRRIGI_TRY(vrrigi_repaint(gltf, paints, paints[ALPHA].image.data ? 4 : 3, &content));
        if (!content.data) {
            vrrigi_warn(gltf->job, "a damaged texture was left out");
            return VRRIG_OK;
        }
        const int32_t image = vrrigi_gltf_add(gltf, "images", json_object());
        VRRIGI_TRY(vrrigi_gltf_embed_image(gltf, vrrigi_gltf_item(gltf, "images", image), content));
        *texture = vrrigi_gltf_add(gltf, "textures", json_pack("{si}", "source", image));
    }
    vrrigi_gltf_set(gltf, owner, key, json_pack("{si}", "index", *texture));
    return vrrigi_gltf_result(gltf);
}

static bool has_alpha(vrrigi_slice image)
{
    bool has;
    return vrrigi_repaint_reads(image, &has) && has;
}

// `opacity` is an image to take the alpha from, or none.
static vrrig_result set_picture(converter *c, json_t *owner, const char *key, vrrigi_slice image, vrrigi_slice opacity)
{
    if (!image.data && !opacity.data)
        return VRRIG_OK;
    opacity = opacity.data || !has_alpha(image) ? opacity : image;
    const vrrigi_paint alpha = {opacity, has_alpha(opacity) ? ALPHA : RED, false};
    const vrrigi_paint paints[4] = {{image, RED, false}, {image, GREEN, false}, {image, BLUE, false}, alpha};
    return set_texture(c, owner, key, paints, !opacity.data || opacity.data == image.data);
}

static vrrig_result set_colour(converter *c, const struct aiMaterial *from, const vrrigi_slice *images,
                               json_t *material)
{
    vrrigi_gltf *gltf = c->importer->gltf;
    json_t *pbr = vrrigi_gltf_object(gltf, material, "pbrMetallicRoughness");
    float colour[4] = {1, 1, 1, 1}, glow[3] = {0};
    // A texture takes the colour's place, where glTF would multiply the two.
    if (!images[COLOUR].data && read_factors(find_property(from, AI_MATKEY_COLOR_DIFFUSE), colour, 3))
        vrrigi_gltf_set(gltf, pbr, "baseColorFactor", vrrigi_json_floats(colour, 4));
    VRRIGI_TRY(set_picture(c, pbr, "baseColorTexture", images[COLOUR], images[OPACITY]));
    if (images[OPACITY].data)
        vrrigi_gltf_set(gltf, material, "alphaMode", json_string("BLEND"));
    read_factors(find_property(from, AI_MATKEY_COLOR_EMISSIVE), glow, 3);
    if (images[EMISSION].data)
        glow[0] = glow[1] = glow[2] = 1;
    if (glow[0] + glow[1] + glow[2] > 0)
        vrrigi_gltf_set(gltf, material, "emissiveFactor", vrrigi_json_floats(glow, 3));
    return set_picture(c, material, "emissiveTexture", images[EMISSION], (vrrigi_slice){0});
}

// glTF has roughness in the green of one image, and metalness in its blue.
static vrrig_result set_surface(converter *c, const struct aiMaterial *from, const vrrigi_slice *images,
                                json_t *material)
{
    vrrigi_gltf *gltf = c->importer->gltf;
    json_t *pbr = vrrigi_gltf_object(gltf, material, "pbrMetallicRoughness");
    const bool is_gloss = !images[ROUGHNESS].data && !c->is_from_blender;
    const vrrigi_slice rough = images[ROUGHNESS].data ? images[ROUGHNESS] : images[SHININESS],
                       metal = images[METALNESS];
    float metalness = metal.data ? 1 : 0, roughness = 1;
    if (!metal.data)
        read_factors(find_property(from, AI_MATKEY_METALLIC_FACTOR), &metalness, 1);
    vrrigi_gltf_set(gltf, pbr, "metallicFactor", json_real(metalness));
    if (!rough.data && read_factors(find_property(from, AI_MATKEY_ROUGHNESS_FACTOR), &roughness, 1))
        vrrigi_gltf_set(gltf, pbr, "roughnessFactor", json_real(roughness));
    if (!rough.data && !metal.data)
        return VRRIG_OK;
    const vrrigi_paint paints[4] = {[GREEN] = {rough, GREEN, is_gloss}, [BLUE] = {metal, BLUE, false}};
    return set_texture(c, pbr, "metallicRoughnessTexture", paints, rough.data == metal.data && !is_gloss);
}

static bool is_from_blender(const struct aiMetadata *about)
{
    for (unsigned i = 0; about && i < about->mNumProperties; i++)
        if (strcmp(about->mKeys[i].data, "SourceAsset_Generator") == 0 && about->mValues[i].mType == AI_AISTRING)
            return strstr(((const struct aiString *)about->mValues[i].mData)->data, "Blender") != NULL;
    return false;
}

vrrig_result vrrigi_import_materials(const vrrigi_importer *importer)
{
    vrrigi_gltf *gltf = importer->gltf;
    converter c = {.importer = importer, .is_from_blender = is_from_blender(importer->scene->mMetaData)};
    for (unsigned i = 0; i < importer->scene->mNumMaterials; i++) {
        const struct aiMaterial *from = importer->scene->mMaterials[i];
        json_t *material = vrrigi_gltf_item(gltf, "materials", vrrigi_gltf_add(gltf, "materials", json_object()));
        const char *name = text_of(find_property(from, AI_MATKEY_NAME));
        vrrigi_slice images[SLOT_COUNT] = {{0}};
        if (name)
            vrrigi_gltf_set(gltf, material, "name", vrrigi_gltf_name(gltf, name));
        VRRIGI_TRY(read_slots(importer, i, images));
        VRRIGI_TRY(set_colour(&c, from, images, material));
        VRRIGI_TRY(set_surface(&c, from, images, material));
        VRRIGI_TRY(set_picture(&c, material, "normalTexture", images[NORMALS], (vrrigi_slice){0}));
        VRRIGI_TRY(set_picture(&c, material, "occlusionTexture", images[OCCLUSION], (vrrigi_slice){0}));
    }
    return vrrigi_gltf_result(gltf);
}

#else
typedef int assimp_is_absent; // a file of C may not be empty
#endif
