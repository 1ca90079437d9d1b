#include "io/format.h"

#include "io/text.h"

// How much of a file is looked at.
#define SAMPLE_SIZE 65536

vrrig_format vrrigi_format_of_path(const char *path)
{
    static const char *const extensions[] = {
        [VRRIG_FORMAT_GLB] = ".glb", [VRRIG_FORMAT_GLTF] = ".gltf", [VRRIG_FORMAT_VRM] = ".vrm",
        [VRRIG_FORMAT_BVH] = ".bvh", [VRRIG_FORMAT_OBJ] = ".obj",   [VRRIG_FORMAT_STL] = ".stl",
        [VRRIG_FORMAT_PLY] = ".ply", [VRRIG_FORMAT_FBX] = ".fbx",   [VRRIG_FORMAT_COLLADA] = ".dae"};
    const char *extension = path ? strrchr(path, '.') : NULL;
    for (vrrig_format format = VRRIG_FORMAT_GLB; format < VRRIGI_COUNT_OF(extensions); format++)
        if (vrrigi_word_is(extension, extensions[format]))
            return format;
    return VRRIG_FORMAT_AUTO;
}

bool vrrigi_is_binary_stl(vrrigi_slice content)
{
    return content.size >= VRRIGI_STL_HEADER_SIZE &&
           content.size - VRRIGI_STL_HEADER_SIZE ==
               (uint64_t)read_u32(content.data + VRRIGI_STL_HEADER_SIZE - 4) * VRRIGI_STL_FACET_SIZE;
}

static bool starts_with(vrrigi_slice content, const char *magic)
{
    return content.size >= strlen(magic) && memcmp(content.data, magic, strlen(magic)) == 0;
}

static const char *describe_foreign(vrrigi_slice content)
{
    static const char *const kinds[][2] = {
        {"Kaydara FBX", "FBX, which is read only from a file named .fbx, or when its format is given"},
        {"; FBX", "FBX, which is read only from a file named .fbx, or when its format is given"},
        {"<?xml", "XML; COLLADA is read only from a file named .dae, or when its format is given"},
        {"BLENDER", "a Blender file; export glTF from Blender"},
        {"PK\3\4", "a zip archive; unpack it first"},
        {"\x1F\x8B", "compressed with gzip; unpack it first"},
        {"version https://git-lfs", "a Git LFS pointer; fetch the real file with git lfs pull"}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(kinds); i++)
        if (starts_with(content, kinds[i][0]))
            return kinds[i][1];
    return NULL;
}

// The first line that starts with a telling word decides; what is above it may be a title or comments.
static vrrig_format format_of_text(vrrigi_text *text)
{
    static const struct {
        const char *word;
        vrrig_format format;
    } telling[] = {{"ply", VRRIG_FORMAT_PLY},
                   {"facet", VRRIG_FORMAT_STL},
                   {"HIERARCHY", VRRIG_FORMAT_BVH},
                   {"v", VRRIG_FORMAT_OBJ},
                   {"mtllib", VRRIG_FORMAT_OBJ}};
    for (bool first = true; vrrigi_text_next_line(text); first = false) {
        const char *word = vrrigi_text_word(text);
        if (first && word[0] == '{')
            return VRRIG_FORMAT_GLTF;
        for (size_t i = 0; i < VRRIGI_COUNT_OF(telling); i++)
            if (vrrigi_word_is(word, telling[i].word))
                return telling[i].format;
    }
    return VRRIG_FORMAT_AUTO;
}

static vrrig_result sample_text(vrrigi_job *job, vrrigi_slice content, vrrig_format *out)
{
    vrrigi_text text;
    content.size = content.size < SAMPLE_SIZE ? content.size : SAMPLE_SIZE;
    const bool is_text = vrrigi_text_is_whole(content);
    if (is_text)
        VRRIGI_TRY(vrrigi_text_open(job, content, &text));
    *out = is_text ? format_of_text(&text) : VRRIG_FORMAT_AUTO;
    return VRRIG_OK;
}

vrrig_result vrrigi_format_of_content(vrrigi_job *job, vrrigi_slice content, const char *path, vrrig_format *out)
{
    if (starts_with(content, "glTF"))
        *out = VRRIG_FORMAT_GLB;
    else if (vrrigi_format_of_path(path) >= VRRIG_FORMAT_FBX)
        *out = vrrigi_format_of_path(path);
    else if (vrrigi_is_binary_stl(content))
        *out = VRRIG_FORMAT_STL;
    else if (content.size > 3 && vrrigi_word_starts((const char *)content.data, "ply") && content.data[3] <= ' ')
        *out = VRRIG_FORMAT_PLY;
    else if (describe_foreign(content))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUPPORTED, "this is %s", describe_foreign(content));
    else
        VRRIGI_TRY(sample_text(job, content, out));

    if (*out == VRRIG_FORMAT_AUTO)
        *out = vrrigi_format_of_path(path);
    if (*out == VRRIG_FORMAT_AUTO)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUPPORTED,
                           "this is not glTF, GLB, VRM, OBJ, STL, PLY or BVH, nor named .fbx or .dae");
    if (*out <= VRRIG_FORMAT_VRM && *out != VRRIG_FORMAT_GLTF && !starts_with(content, "glTF"))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "this is not GLB: its header is damaged or truncated");
    return VRRIG_OK;
}
