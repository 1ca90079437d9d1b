/**
 * Rigging from examples (Miller, Arikan and Fussell 2010): a new biped takes its torso, arms and legs, with their
 * joints and weights, from whichever rigs in a database fit it best.
 */
#ifndef VRRIG_PARTS_H
#define VRRIG_PARTS_H

#include <vrrig/rig.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A database of rigged bipeds, each cut at its shoulder and hip joints. Never changes once made. */
typedef struct vrrig_parts vrrig_parts;

/** Every part of a database, fitted to one mesh and ranked. Never changes once made. */
typedef struct vrrig_parts_fit vrrig_parts_fit;

#define VRRIG_MAX_PART_SOURCES 1000

typedef uint32_t vrrig_part;
enum {
    VRRIG_PART_TORSO = 0, /**< With the head and the clavicles. */
    VRRIG_PART_LEFT_ARM = 1,
    VRRIG_PART_RIGHT_ARM = 2,
    VRRIG_PART_LEFT_LEG = 3,
    VRRIG_PART_RIGHT_LEG = 4,
    VRRIG_PART_COUNT = 5
};

/** The part's name, such as "torso" or "leftArm"; NULL if there is no such part. The string is static. */
VRRIG_API const char *vrrig_part_name(vrrig_part part);

/** A rigged biped of any size and pose. Its skeleton's humanoid map tells where the seams are. */
typedef struct vrrig_part_source {
    const char *name; /**< Unlike every other's. */
    const vrrig_mesh *mesh;
    const vrrig_skeleton *skeleton;
    const vrrig_weights *weights;
} vrrig_part_source;

typedef struct vrrig_parts_desc {
    uint32_t size;
    uint32_t source_count; /**< Up to VRRIG_MAX_PART_SOURCES. Default 0: a family of generated mannequins. */
    const vrrig_part_source *sources;
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_parts_desc;

VRRIG_API void vrrig_parts_desc_init(vrrig_parts_desc *desc, uint32_t size);

/** @return VRRIG_ERROR_UNSUITABLE, naming the source, if one is no humanoid. */
VRRIG_API vrrig_result vrrig_parts_create(vrrig_context *context, const vrrig_parts_desc *desc, vrrig_parts **out,
                                          vrrig_error *error);
VRRIG_API void vrrig_parts_destroy(vrrig_parts *parts);

/** The stored form has a version and a checksum. These four work as those of files.h do. */
VRRIG_API vrrig_result vrrig_parts_load(vrrig_context *context, const char *path, vrrig_parts **out,
                                        vrrig_error *error);
VRRIG_API vrrig_result vrrig_parts_decode(vrrig_context *context, const void *data, uint64_t size, vrrig_parts **out,
                                          vrrig_error *error);
VRRIG_API vrrig_result vrrig_parts_save(const vrrig_parts *parts, const char *path, vrrig_error *error);
VRRIG_API vrrig_result vrrig_parts_encode(const vrrig_parts *parts, void *buffer, uint64_t capacity, uint64_t *out_size,
                                          vrrig_error *error);

VRRIG_API uint32_t vrrig_parts_source_count(const vrrig_parts *parts);

/** Lasts as long as the database. NULL if there is no such source. */
VRRIG_API const char *vrrig_parts_source_name(const vrrig_parts *parts, uint32_t source);

/**
 * Tags a mesh's joints, then fits and ranks every part. The options are those of vrrig_rig_create(), for the humanoid
 * template: hints stand in for the tags that they name. Of their `bind`, only `max_influences` counts.
 */
VRRIG_API vrrig_result vrrig_parts_fit_create(vrrig_context *context, const vrrig_parts *parts, const vrrig_mesh *mesh,
                                              const vrrig_rig_desc *desc, vrrig_parts_fit **out, vrrig_error *error);
VRRIG_API void vrrig_parts_fit_destroy(vrrig_parts_fit *fit);

/**
 * The source whose part takes that rank, from 0 for the best; VRRIG_NONE past the last. Left and right are ranked
 * together, so that the first choices make a symmetric rig.
 */
VRRIG_API int32_t vrrig_parts_fit_source(const vrrig_parts_fit *fit, vrrig_part part, uint32_t rank);

/** The gap left between a source's part and the mesh, plus charges for stretching and reposing it, over the height. */
VRRIG_API float vrrig_parts_fit_error(const vrrig_parts_fit *fit, vrrig_part part, uint32_t source);

typedef uint32_t vrrig_assembly_flags;
enum {
    VRRIG_ASSEMBLY_KEEP_NAMES = 1 /**< Leaves the sources' names for the humanoid's bones, in place of VRM's. */
};

typedef struct vrrig_assembly_desc {
    uint32_t size;
    int32_t sources[VRRIG_PART_COUNT]; /**< For each part. Default VRRIG_NONE: the best. */
    vrrig_assembly_flags flags;        /**< Default 0. */
    uint32_t reserved;                 /**< 0. */
    vrrig_progress_fn progress;        /**< Default NULL. */
    void *progress_user;
} vrrig_assembly_desc;

VRRIG_API void vrrig_assembly_desc_init(vrrig_assembly_desc *desc, uint32_t size);

/**
 * Joins five parts into one skeleton, and carries their weights over to the mesh.
 *
 * @return VRRIG_ERROR_UNSUITABLE, naming the part, if one fits poorly and VRRIG_RIG_FORCE was not set.
 */
VRRIG_API vrrig_result vrrig_parts_fit_assemble(const vrrig_parts_fit *fit, const vrrig_assembly_desc *desc,
                                                vrrig_rig **out, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
