#include "io/assimp/import.h"

#define WAY_OUT "convert it to glTF in Blender, or install Assimp and build libvrrig again"

#ifdef VRRIGI_ASSIMP

#include "io/assimp/importer.h"
#include "io/gltf/scene.h"

#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <dlfcn.h>

// Assimp allocates for itself, and about this much for each byte of a file.
#define MEMORY_A_BYTE 40

typedef struct aiPropertyStore properties;

typedef struct assimp {
    properties *(*create_properties)(void);
    void (*set_property)(properties *store, const char *name, int value);
    void (*release_properties)(properties *store);
    const struct aiScene *(*import)(const char *data, unsigned size, unsigned steps, const char *extension,
                                    const properties *store);
    void (*release_scene)(void *scene);
    const char *(*last_error)(void);
} assimp;

// It takes longer to load than most models do, so it is opened only for a file that needs it, and then stays.
static bool open_assimp(assimp *calls)
{
    const struct {
        const char *name;
        void *pointer;
    } wanted[] = {{"aiCreatePropertyStore", &calls->create_properties},
                  {"aiSetImportPropertyInteger", &calls->set_property},
                  {"aiReleasePropertyStore", &calls->release_properties},
                  {"aiImportFileFromMemoryWithProperties", &calls->import},
                  {"aiReleaseImport", &calls->release_scene},
                  {"aiGetErrorString", &calls->last_error}};
    void *library = dlopen(VRRIGI_ASSIMP, RTLD_LAZY);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(wanted); i++) {
        void *symbol = library ? dlsym(library, wanted[i].name) : NULL;
        if (!symbol)
            return false;
        memcpy(wanted[i].pointer, &symbol, sizeof symbol);
    }
    return true;
}

static vrrig_result read_scene(vrrigi_importer *importer, vrrig_format format)
{
    vrrigi_job *job = importer->job;
    const vrrigi_slice content = importer->source->content;
    assimp calls;
    vrrigi_charge *charge;
    if (!open_assimp(&calls))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_UNSUPPORTED, "reading it needs " VRRIGI_ASSIMP "; " WAY_OUT);
    VRRIGI_TRY(vrrigi_charge_create(job, &job->scratch, (uint64_t)content.size * MEMORY_A_BYTE, &charge));

    properties *store = calls.create_properties();
    calls.set_property(store, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0); // else each joint becomes several nodes
    calls.set_property(store, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    calls.set_property(store, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    calls.set_property(store, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    const unsigned steps = aiProcess_Triangulate | aiProcess_JoinIdenticalVertices | aiProcess_GlobalScale;
    importer->scene = calls.import((const char *)content.data, (unsigned)content.size, steps,
                                   format == VRRIG_FORMAT_FBX ? "fbx" : "dae", store);
    calls.release_properties(store);
    if (!importer->scene)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "Assimp cannot read it: %.*s",
                           (int)strcspn(calls.last_error(), "\r\n"), calls.last_error());
    VRRIGI_TRY(vrrigi_defer(job, &job->scratch, calls.release_scene, (void *)importer->scene));
    return importer->scene->mRootNode ? VRRIG_OK : VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "it is empty");
}

// Each node is followed by all that hang from it.
static vrrig_result add_nodes(vrrigi_importer *importer)
{
    vrrigi_job *job = importer->job;
    struct waiting {
        const struct aiNode *node;
        int32_t parent;
    } *stack = NULL;
    size_t depth = 1;
    VRRIGI_RESERVE(job, stack, depth);
    stack[0] = (struct waiting){importer->scene->mRootNode, VRRIG_NONE};
    while (depth > 0) {
        const struct waiting next = stack[--depth];
        const int32_t node = vrrigi_node_add(importer->gltf, next.node->mName.data);
        const vrrig_transform local = m4_to_transform(glms_mat4_transpose(m4_load(&next.node->mTransformation.a1)));
        vrrigi_node_move(importer->gltf, node, VRRIGI_DETACHED, next.parent);
        vrrigi_node_write_local(importer->gltf, node, &local);
        VRRIGI_TRY(vrrigi_gltf_result(importer->gltf));
        VRRIGI_RESERVE(job, importer->nodes, importer->node_count + 1);
        importer->nodes[importer->node_count++] = next.node;

        uint32_t number, known = importer->names.count;
        VRRIGI_TRY(vrrigi_number_name(job, &importer->names, next.node->mName.data, &number));
        VRRIGI_RESERVE(job, importer->named_nodes, importer->names.count);
        if (number == known)
            importer->named_nodes[number] = node;
        VRRIGI_RESERVE(job, stack, depth + next.node->mNumChildren);
        for (unsigned i = next.node->mNumChildren; i-- > 0;)
            stack[depth++] = (struct waiting){next.node->mChildren[i], node};
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_assimp_read(vrrigi_source *source, vrrig_format format, vrrigi_gltf *gltf)
{
    vrrigi_importer importer = {.job = source->job, .source = source, .gltf = gltf};
    VRRIGI_TRY(read_scene(&importer, format));
    VRRIGI_TRY(vrrigi_progress(source->job, "converting", 0.7f));
    VRRIGI_TRY(vrrigi_import_materials(&importer));
    VRRIGI_TRY(add_nodes(&importer));
    for (int32_t node = 0; node < (int32_t)importer.node_count; node++)
        VRRIGI_TRY(vrrigi_import_mesh(&importer, node));
    for (unsigned i = 0; i < importer.scene->mNumAnimations; i++)
        VRRIGI_TRY(vrrigi_import_animation(&importer, importer.scene->mAnimations[i]));
    if (importer.scene->mNumCameras + importer.scene->mNumLights > 0)
        vrrigi_warn(source->job, "its cameras and lights were left out");
    return vrrigi_gltf_result(gltf);
}

#else

vrrig_result vrrigi_assimp_read(vrrigi_source *source, vrrig_format format, vrrigi_gltf *gltf)
{
    (void)format;
    (void)gltf;
    return VRRIGI_FAIL(source->job->error, VRRIG_ERROR_UNSUPPORTED,
                       "FBX and COLLADA need Assimp, which this build lacks; " WAY_OUT);
}

#endif
