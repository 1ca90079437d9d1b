#include "import.h"

#include "load.h"

#include <string.h>

#define WAY_OUT "convert it to glTF in Blender, or install libassimp-dev and build vrrig again"

bool assimp_is_needed(const char *path)
{
    return cli_has_extension(path, ".fbx") || cli_has_extension(path, ".dae");
}

#ifdef CLI_ASSIMP_LIBRARY

#include "asset.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <dlfcn.h>
#include <unistd.h>

typedef struct aiPropertyStore properties;

typedef struct importer {
    properties *(*create_properties)(void);
    void (*set_property)(properties *store, const char *name, int value);
    void (*release_properties)(properties *store);
    const struct aiScene *(*import)(const char *path, unsigned steps, struct aiFileIO *files, const properties *store);
    void (*release_scene)(const struct aiScene *scene);
    const char *(*last_error)(void);
} importer;

static bool open_assimp(importer *calls, assimp_calls *more)
{
    const struct {
        const char *name;
        void *pointer;
    } wanted[] = {{"aiCreatePropertyStore", &calls->create_properties},
                  {"aiSetImportPropertyInteger", &calls->set_property},
                  {"aiReleasePropertyStore", &calls->release_properties},
                  {"aiImportFileExWithProperties", &calls->import},
                  {"aiReleaseImport", &calls->release_scene},
                  {"aiGetErrorString", &calls->last_error},
                  {"aiDecomposeMatrix", &more->decompose},
                  {"aiGetMaterialColor", &more->get_colour},
                  {"aiGetMaterialString", &more->get_string}};
    void *library = dlopen(CLI_ASSIMP_LIBRARY, RTLD_LAZY);
    for (size_t i = 0; i < CLI_COUNT_OF(wanted); i++) {
        void *symbol = library ? dlsym(library, wanted[i].name) : NULL;
        if (!symbol)
            return false;
        memcpy(wanted[i].pointer, &symbol, sizeof symbol);
    }
    return true;
}

static const struct aiScene *read_scene(const importer *calls, const char *path)
{
    properties *store = calls->create_properties();
    calls->set_property(store, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0); // else each joint becomes several nodes
    calls->set_property(store, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    calls->set_property(store, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    calls->set_property(store, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    const unsigned steps = aiProcess_Triangulate | aiProcess_JoinIdenticalVertices | aiProcess_GlobalScale;
    const struct aiScene *scene = calls->import(path, steps, NULL, store);
    calls->release_properties(store);
    return scene;
}

static vrrig_result decode(cli *c, const char *path, const void *glb, size_t size, const vrrig_load_desc *given,
                           vrrig_model **out)
{
    vrrig_load_desc desc = *given;
    const char *slash = strrchr(path, '/');
    const size_t length = slash ? (size_t)(slash - path) + 1 : 0;
    desc.folder = memcpy(CLI_ARRAY(c, char, length + 1), path, length);

    vrrig_error error;
    vrrig_model *model = NULL;
    vrrig_result result = vrrig_model_decode(c->context, glb, size, &desc, &model, &error);
    // Setting the rig that it has merges its skins, and makes its weights what glTF asks for.
    if (result == VRRIG_OK && vrrig_model_skeleton(model))
        result = vrrig_model_set_rig(model, vrrig_model_skeleton(model), vrrig_model_weights(model), NULL, &error);
    if (result != VRRIG_OK) {
        vrrig_model_destroy(model);
        return CLI_FAIL(c, result, "%s: %s", path, error.message);
    }
    *out = model;
    return VRRIG_OK;
}

vrrig_result assimp_import(cli *c, const char *path, const vrrig_load_desc *desc, vrrig_model **out)
{
    importer calls;
    asset a = {.c = c, .path = path};
    if (access(path, F_OK) != 0)
        return CLI_FAIL(c, VRRIG_ERROR_FILE, "%s: cannot read it: no such file or folder", path);
    if (!open_assimp(&calls, &a.calls))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUPPORTED, "%s: reading it needs " CLI_ASSIMP_LIBRARY "; " WAY_OUT, path);
    a.scene = read_scene(&calls, path);
    if (!a.scene)
        return CLI_FAIL(c, VRRIG_ERROR_DATA, "%s: Assimp cannot read it: %.*s", path,
                        (int)strcspn(calls.last_error(), "\r\n"), calls.last_error());
    const void *glb = NULL;
    size_t size = 0;
    const vrrig_result result =
        a.scene->mRootNode ? asset_build(&a, &glb, &size) : CLI_FAIL(c, VRRIG_ERROR_DATA, "%s: it is empty", path);
    calls.release_scene(a.scene);
    return result == VRRIG_OK ? decode(c, path, glb, size, desc, out) : result;
}

#else

vrrig_result assimp_import(cli *c, const char *path, const vrrig_load_desc *desc, vrrig_model **out)
{
    (void)desc;
    (void)out;
    return CLI_FAIL(c, VRRIG_ERROR_UNSUPPORTED, "%s: FBX and COLLADA need Assimp, which this build lacks; " WAY_OUT,
                    path);
}

#endif
