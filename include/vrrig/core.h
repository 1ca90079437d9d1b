/**
 * Results, contexts and the conventions that every other header shares.
 *
 * Space: metres, right-handed, +Y up; a character faces +Z with its left at +X. Angles are radians.
 *
 * Errors: a call that can fail returns a vrrig_result and takes a vrrig_error last, which may be NULL.
 * A failed call changes nothing but that error.
 *
 * Options: a `_desc` struct is set up by its `_desc_init` call, given `sizeof` the struct, and then changed field
 * by field. Where every field has a default, NULL may stand for the struct.
 *
 * Arrays: a stride is the number of bytes from one element to the next, and 0 means tightly packed. Calls copy
 * what they keep. Results are copied to the caller's buffer, whose capacity is counted in elements.
 *
 * Handles: whoever receives one through an `out` argument destroys it. Handles keep alive what they need, so they
 * and their context can be destroyed in any order; destroying NULL does nothing. Calls that take a handle as
 * `const` can run on it from many threads at once. A query that cannot fail answers 0, NULL or VRRIG_NONE for a
 * NULL handle. A query that returns a `const` handle lends it: do not destroy that one, and retain it to keep it
 * longer. Meshes, skeletons, weights, clips and recordings are plain data that any context can use, so a call that
 * works on them alone, and allocates, takes a context first. Every other handle uses the context that made it.
 */
#ifndef VRRIG_CORE_H
#define VRRIG_CORE_H

#include <stdint.h>

#define VRRIG_VERSION_MAJOR 1
#define VRRIG_VERSION_MINOR 1
#define VRRIG_VERSION_PATCH 0

/** The version of these headers, in the form that vrrig_version() returns. */
#define VRRIG_VERSION (VRRIG_VERSION_MAJOR * 10000 + VRRIG_VERSION_MINOR * 100 + VRRIG_VERSION_PATCH)

#if defined(__GNUC__) && !defined(_WIN32)
#define VRRIG_API __attribute__((visibility("default")))
#else
#define VRRIG_API
#endif

/** In place of an index: no such joint, parent or entry. */
#define VRRIG_NONE (-1)

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t vrrig_result;
enum {
    VRRIG_OK = 0,
    VRRIG_ERROR_ARGUMENT = 1,    /**< A NULL, an option out of range, or handles that do not belong together. */
    VRRIG_ERROR_DATA = 2,        /**< Malformed input: NaN, an index out of range, a cycle, a damaged file. */
    VRRIG_ERROR_CAPACITY = 3,    /**< The caller's buffer is too small. */
    VRRIG_ERROR_MEMORY = 4,      /**< The allocator failed, or the context's memory limit was reached. */
    VRRIG_ERROR_LIMIT = 5,       /**< The input is larger than a stated limit. */
    VRRIG_ERROR_FILE = 6,        /**< The system could not read or write a file. */
    VRRIG_ERROR_UNSUPPORTED = 7, /**< Well-formed input that uses a feature or version that the library lacks. */
    VRRIG_ERROR_UNSUITABLE = 8,  /**< Well-formed input that does not suit the job: a chair as a humanoid. */
    VRRIG_ERROR_CANCELLED = 9    /**< The progress callback asked to stop. */
};

typedef struct vrrig_error {
    vrrig_result code;
    char message[508]; /**< One line of UTF-8 that names the culprit. */
} vrrig_error;

/** Scales, then rotates, then translates. A pose is one of these a joint, each relative to the joint's parent. */
typedef struct vrrig_transform {
    float position[3];
    float rotation[4]; /**< A unit quaternion, x y z w. */
    float scale[3];
} vrrig_transform;

/** A 4x4 matrix stored by columns, as in glTF, Unity and OpenGL: the translation is m[12] to m[14]. */
typedef struct vrrig_matrix {
    float m[16];
} vrrig_matrix;

/**
 * Hears from a long call, always on the thread that made the call. `stage` is a few lower-case words, and
 * `fraction` rises from 0 to 1 over the whole call. Return 0 to go on, anything else to cancel.
 *
 * It may read and destroy any handle, but not change the one that the call is changing. An attempt does nothing and
 * gives VRRIG_ERROR_ARGUMENT: from the attempt, or from the long call if the attempt returns no result.
 */
typedef int32_t (*vrrig_progress_fn)(void *user, const char *stage, float fraction);

/** Returns `size` bytes at a multiple of `alignment`, a power of two, or NULL. May be called from any thread. */
typedef void *(*vrrig_allocate_fn)(void *user, uint64_t size, uint32_t alignment);
typedef void (*vrrig_free_fn)(void *user, void *memory, uint64_t size);

typedef void (*vrrig_task_fn)(void *argument, uint32_t index);

/** Runs task(argument, i) once for each i below `count`, on any threads in any order, and returns when all end. */
typedef void (*vrrig_parallel_for_fn)(void *user, vrrig_task_fn task, void *argument, uint32_t count);

/** Owns the allocator, the memory limit and the threads. Any number of threads can use one context at once. */
typedef struct vrrig_context vrrig_context;

#define VRRIG_MAX_THREADS 64

typedef struct vrrig_context_desc {
    uint32_t size;
    uint32_t thread_count; /**< The caller's included. Default 0: one a processor, up to 16. No result depends on it. */
    uint64_t memory_limit; /**< Bytes that the context's handles and calls may hold at once. Default 0: no limit. */
    vrrig_allocate_fn allocate; /**< Give both hooks or neither. Default: the C library's heap. */
    vrrig_free_fn free;
    vrrig_parallel_for_fn parallel_for; /**< The host's job system. Default: threads that the context starts. */
    void *user;                         /**< Passed to the hooks, which must last as long as any handle. */
} vrrig_context_desc;

/** The library's version, as major * 10000 + minor * 100 + patch. */
VRRIG_API uint32_t vrrig_version(void);

VRRIG_API void vrrig_context_desc_init(vrrig_context_desc *desc, uint32_t size);
VRRIG_API vrrig_result vrrig_context_create(const vrrig_context_desc *desc, vrrig_context **out, vrrig_error *error);
VRRIG_API void vrrig_context_destroy(vrrig_context *context);

/** Bytes held now by the context's handles and running calls. */
VRRIG_API uint64_t vrrig_context_memory_used(const vrrig_context *context);

#ifdef __cplusplus
}
#endif

#endif
