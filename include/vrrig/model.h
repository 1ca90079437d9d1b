/**
 * Models: a character file in memory.
 *
 * A model keeps everything of its input (materials, textures, UVs, morph targets, animations, VRM data, extras and
 * unknown extensions) and shows it as one mesh, one skeleton and one set of weights. Edits change only what they name.
 *
 * Reads glTF, GLB, VRM 0.x and 1.0, OBJ, STL, PLY and BVH, and through Assimp FBX and COLLADA. Writes GLB, glTF, VRM
 * and BVH. Any number of threads may read or save a model at once; an edit needs it alone. A failed edit leaves it as
 * it was.
 */
#ifndef VRRIG_MODEL_H
#define VRRIG_MODEL_H

#include <vrrig/clip.h>
#include <vrrig/mesh.h>
#include <vrrig/skeleton.h>
#include <vrrig/spring.h>
#include <vrrig/view.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/** All that one character file holds. */
typedef struct vrrig_model vrrig_model;

/** Limits, beside those of meshes, skeletons and clips. A file that is past one is refused before it is decoded. */
#define VRRIG_MAX_FILE_SIZE 2000000000
#define VRRIG_MAX_NODES 250000
#define VRRIG_MAX_JSON_DEPTH 64

/**
 * One call may unpack, sample or copy VRRIG_FREE_EXPANSION bytes of a model, and VRRIG_MAX_EXPANSION more for each real
 * byte of its files. Past that it gives VRRIG_ERROR_LIMIT, so a small file cannot cost much.
 */
#define VRRIG_FREE_EXPANSION 64000000
#define VRRIG_MAX_EXPANSION 64

typedef uint32_t vrrig_format;
enum {
    VRRIG_FORMAT_AUTO = 0, /**< Reading: told from the content. Saving: told from the extension, in any letter case. */
    VRRIG_FORMAT_GLB = 1,
    VRRIG_FORMAT_GLTF = 2, /**< Written as one file, with its data embedded. */
    VRRIG_FORMAT_VRM = 3,  /**< Written as VRM 1.0; a VRM 0.x input stays 0.x. Needs a humanoid skeleton. */
    VRRIG_FORMAT_BVH = 4,  /**< Written as the skeleton and its last clip, or its rest pose where there is none. */
    VRRIG_FORMAT_OBJ = 5,  /**< Read only, as are those below. */
    VRRIG_FORMAT_STL = 6,
    VRRIG_FORMAT_PLY = 7,
    /** These two are never told from the content, only from the extension: Assimp is for files that you trust, and for
     * one thread at a time. */
    VRRIG_FORMAT_FBX = 8,
    VRRIG_FORMAT_COLLADA = 9
};

typedef uint32_t vrrig_readers;
enum {
    VRRIG_READER_ASSIMP = 1, /**< FBX and COLLADA. */
    VRRIG_READER_DRACO = 2   /**< Draco-compressed glTF. */
};

/** Those that this build of the library has. */
VRRIG_API vrrig_readers vrrig_optional_readers(void);

typedef uint32_t vrrig_load_flags;
enum {
    /** Lets a model name files outside its folder. The network is never reached. */
    VRRIG_LOAD_OUTSIDE_FOLDER = 1,
    /** Lifts the limit on expansion, for a file of your own. The context's memory limit still holds. */
    VRRIG_LOAD_TRUSTED = 2
};

/** The axis that points up in a file. */
typedef uint32_t vrrig_up_axis;
enum {
    VRRIG_UP_AUTO = 0, /**< +Y, except in a BVH file that clearly stands along +Z. */
    VRRIG_UP_Y = 1,
    VRRIG_UP_Z = 2 /**< The file's +Z becomes +Y, and its -Y becomes +Z. */
};

/** A file in memory. */
typedef struct vrrig_named_file {
    const char *name; /**< Its path from the model's folder, or just its own name. */
    const void *data;
    uint64_t length; /**< In bytes. */
} vrrig_named_file;

/** How to read a file. Every call that takes one also takes NULL for the defaults. */
typedef struct vrrig_load_desc {
    uint32_t size;
    vrrig_format format;    /**< Default AUTO. */
    vrrig_load_flags flags; /**< Default 0. */
    vrrig_up_axis up_axis;  /**< Default AUTO. */
    double metres_per_unit; /**< Default 0: 1, except in a BVH file, whose unit is told from the size of the body. */
    const char *folder;     /**< Where buffers, materials and textures lie. Default NULL: beside the file, or, when
                                 decoding memory, nowhere. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
    const vrrig_named_file
        *files; /**< Buffers, materials and textures, which are tried before the folder. Default NULL. */
    uint32_t file_count;
    uint32_t reserved; /**< 0. */
} vrrig_load_desc;

/** How to write a file. Every call that takes one also takes NULL for the defaults. */
typedef uint32_t vrrig_save_flags;
enum {
    /** A new VRM avatar gets joints and springs for what hangs from it, as from vrrig_secondary_add(), unless this is
     * set. */
    VRRIG_SAVE_NO_SECONDARY = 1
};

typedef struct vrrig_save_desc {
    uint32_t size;
    vrrig_format format;        /**< Default AUTO, which is GLB when encoding to memory. */
    const char *title;          /**< The name of a new VRM avatar. Default NULL: "Avatar". */
    const char *author;         /**< The author of a new VRM avatar. Default NULL: "Unknown". */
    vrrig_save_flags flags;     /**< Default 0. */
    uint32_t reserved;          /**< 0. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_save_desc;

VRRIG_API void vrrig_load_desc_init(vrrig_load_desc *desc, uint32_t size);
VRRIG_API void vrrig_save_desc_init(vrrig_save_desc *desc, uint32_t size);

/** Reads a file. Paths are UTF-8 on every system. A file with neither triangles nor a skeleton is an error. */
VRRIG_API vrrig_result vrrig_model_load(vrrig_context *context, const char *path, const vrrig_load_desc *desc,
                                        vrrig_model **out, vrrig_error *error);

/** Reads a file's bytes from memory, and keeps no pointer to them. */
VRRIG_API vrrig_result vrrig_model_decode(vrrig_context *context, const void *data, uint64_t size,
                                          const vrrig_load_desc *desc, vrrig_model **out, vrrig_error *error);

/** Makes a model of a copy of a mesh. With NULL it is empty, and vrrig_model_set_rig makes it a bare skeleton. */
VRRIG_API vrrig_result vrrig_model_create(vrrig_context *context, const vrrig_mesh *mesh, vrrig_model **out,
                                          vrrig_error *error);

/** Frees a model and the handles that it lent. NULL is ignored. */
VRRIG_API void vrrig_model_destroy(vrrig_model *model);

/**
 * Writes a file whole or not at all, and never over a read-only one. A VRM is written upright and in a T-pose, and a
 * new one at its likely height, unless it was scaled or its unit was given. The model itself only gains warnings.
 */
VRRIG_API vrrig_result vrrig_model_save(const vrrig_model *model, const char *path, const vrrig_save_desc *desc,
                                        vrrig_error *error);

/**
 * Writes a file's bytes to memory. out_size always receives their number: pass a NULL buffer to ask for it.
 * @return VRRIG_ERROR_CAPACITY if the buffer is too small; it is then untouched.
 */
VRRIG_API vrrig_result vrrig_model_encode(const vrrig_model *model, const vrrig_save_desc *desc, void *buffer,
                                          uint64_t capacity, uint64_t *out_size, vrrig_error *error);

/** The format that the model was read from; AUTO if it was created. */
VRRIG_API vrrig_format vrrig_model_format(const vrrig_model *model);

/**
 * What reading, editing and saving the model have dropped or guessed so far, such as a missing texture: a line each, or
 * "". New lines go at the end, and none repeats. The text that is returned never changes, and lives as long as the
 * model: ask again after an edit or a save.
 */
VRRIG_API const char *vrrig_model_warnings(const vrrig_model *model);

/** The path of each other file that was read from the disk with the model, such as a texture; NULL past the last. */
VRRIG_API const char *vrrig_model_linked_file(const vrrig_model *model, uint32_t index);

typedef struct vrrig_stature {
    float height;        /**< From head to foot, whichever way it lies, in the model's units. */
    float likely_height; /**< The same if that is 0.3 to 3.5; else its metres in the likeliest unit, or 1.7. */
    uint32_t is_upright; /**< 1 if it stands along +Y, else 0. */
} vrrig_stature;

/** Measures a rigged humanoid, to tell whether it is ready for an engine. `size` is `sizeof *out`. */
VRRIG_API vrrig_result vrrig_model_get_stature(const vrrig_model *model, vrrig_stature *out, uint32_t size,
                                               vrrig_error *error);

/**
 * Every primitive of the scene, merged in file order, in world space at rest. NULL if there are no triangles.
 *
 * Lent, like the skeleton and the weights. They last until the model is destroyed or a set or scale call on it
 * succeeds, and may be passed to that call. Adding a clip keeps them.
 */
VRRIG_API const vrrig_mesh *vrrig_model_mesh(const vrrig_model *model);

/**
 * Gives the character's up and forward where its format fixes them, and else zeros: three floats each. A VRM has +Y up,
 * and faces +Z, or -Z in version 0.x. Either may be NULL.
 */
VRRIG_API void vrrig_model_get_axes(const vrrig_model *model, float *out_up, float *out_forward);

/**
 * The joints of all skins, which deform, and their ancestors and mesh-less descendants, which do not. The rest pose is
 * the bind pose, whatever pose the file's nodes are in. In a file with neither skin nor mesh the nodes are the joints.
 * NULL if there is no rig.
 */
VRRIG_API const vrrig_skeleton *vrrig_model_skeleton(const vrrig_model *model);

/** The mesh's weights. A part without a skin follows the joint that it hangs on. NULL without mesh or skeleton. */
VRRIG_API const vrrig_weights *vrrig_model_weights(const vrrig_model *model);

/** The number of animations. */
VRRIG_API uint32_t vrrig_model_clip_count(const vrrig_model *model);

/** An animation's name: "" if it has none, NULL past the end. Lasts until the next edit. */
VRRIG_API const char *vrrig_model_clip_name(const vrrig_model *model, uint32_t index);

/** How many frames an animation has, and how long it lasts, without the cost of making its clip. */
VRRIG_API vrrig_result vrrig_model_measure_clip(const vrrig_model *model, uint32_t index, uint32_t *out_frame_count,
                                                double *out_seconds, vrrig_error *error);

/** Makes a clip of an animation, on the model's skeleton, with a frame at each key's time. The caller destroys it. */
VRRIG_API vrrig_result vrrig_model_extract_clip(const vrrig_model *model, uint32_t index, vrrig_clip **out,
                                                vrrig_error *error);

/**
 * Appends an animation; name may be NULL. The clip must be for the model's present skeleton. A rotation, translation
 * or scale gets a key for every frame, or no channel at all if it never leaves its node's value.
 */
VRRIG_API vrrig_result vrrig_model_add_clip(vrrig_model *model, const vrrig_clip *clip, const char *name,
                                            vrrig_error *error);

/** Makes springs of the model's VRMC_springBone or VRM 0.x data, which may be none. The caller destroys them. */
VRRIG_API vrrig_result vrrig_model_extract_springs(const vrrig_model *model, vrrig_springs **out, vrrig_error *error);

/**
 * Replaces the model's springs and colliders. They are written as VRMC_springBone, even in a GLB. In a VRM 0.x file a
 * capsule becomes a row of spheres, and all the joints below a spring swing, with its settings.
 */
VRRIG_API vrrig_result vrrig_model_set_springs(vrrig_model *model, const vrrig_springs *springs, vrrig_error *error);

/** Fills in a gaze's options from a VRM's lookAt, or else with the defaults. `size` is `sizeof *out`. */
VRRIG_API void vrrig_model_get_gaze(const vrrig_model *model, vrrig_gaze_desc *out, uint32_t size);

/** As vrrig_weights_get_first_person(), but a mesh that a VRM marks as seen or not by its wearer is so as a whole. */
VRRIG_API vrrig_result vrrig_model_get_first_person(const vrrig_model *model, uint8_t *out, uint32_t capacity,
                                                    vrrig_error *error);

/**
 * Gives the model a new or an edited skeleton, and weights for it. Vertices stay where they are. Afterwards the
 * model's skeleton has the same joints in the same order.
 *
 * A joint that continues an old one keeps that one's node, with its attachments, extras and VRM data, and its
 * colliders stay where they were in the world. Animations are carried over so that such a joint turns as it did, even
 * if it was moved, re-oriented or given another parent. Where the two rigs have little in common, each new joint moves
 * as the old one under its skin did, and an animation that would still be garbled is dropped. Warnings say which.
 *
 * @param weights One set for each vertex of the model's mesh; NULL if there is no mesh.
 * @param sources For each joint, the index of the old joint that it continues, or VRRIG_NONE. NULL matches by name, and
 * then by humanoid role, which is right unless joints were renamed.
 */
VRRIG_API vrrig_result vrrig_model_set_rig(vrrig_model *model, const vrrig_skeleton *skeleton,
                                           const vrrig_weights *weights, const int32_t *sources, vrrig_error *error);

/**
 * Makes a pose the rest pose: vertices, normals, tangents and morph targets are skinned into it, and animations play
 * as before.
 *
 * @param pose One parent-relative transform for each joint of the model's skeleton.
 */
VRRIG_API vrrig_result vrrig_model_set_rest_pose(vrrig_model *model, const vrrig_transform *pose, uint32_t joint_count,
                                                 vrrig_error *error);

/**
 * Replaces the mesh with an edited or a simplified one, in world space. Each vertex takes its weights, material, UVs,
 * colours and morph targets from an old vertex. Vertices are regrouped by material, so read the mesh back.
 *
 * @param sources For each vertex, the index of the old one. NULL if the mesh has the old vertices and triangles, and
 *                only positions and normals changed; the order then stays.
 */
VRRIG_API vrrig_result vrrig_model_set_mesh(vrrig_model *model, const vrrig_mesh *mesh, const uint32_t *sources,
                                            vrrig_error *error);

/**
 * Scales the whole scene and its animations about the origin, by one uniform scale on the node above the skeleton.
 * Where there is no such node one is added, which is a new joint: so add clips first.
 */
VRRIG_API vrrig_result vrrig_model_scale(vrrig_model *model, float factor, vrrig_error *error);

/** Turns the whole scene in the same way, so that two directions of three floats each become +Y and +Z. */
VRRIG_API vrrig_result vrrig_model_turn(vrrig_model *model, const float *up, const float *forward, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
