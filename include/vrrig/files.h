/**
 * Files that are not models: BVH motion, tracker CSV, weights CSV, timelines and networks.
 *
 * Each format has four calls. load and save take a UTF-8 path, and save writes the file whole or not at all. decode and
 * encode work on memory: encode always sets out_size, takes a NULL buffer to ask for it, and returns
 * VRRIG_ERROR_CAPACITY if the buffer is too small. Text may be UTF-8, UTF-16 or Windows-1252, with any line ends; the
 * host's locale changes nothing. The caller destroys the handles that come out.
 */
#ifndef VRRIG_FILES_H
#define VRRIG_FILES_H

#include <vrrig/clip.h>
#include <vrrig/model.h>
#include <vrrig/network.h>
#include <vrrig/recording.h>
#include <vrrig/timeline.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Writes bytes to a file, whole or not at all: after a full disk or a kill, the old file is still there. */
VRRIG_API vrrig_result vrrig_file_save(vrrig_context *context, const char *path, const void *data, uint64_t size,
                                       vrrig_error *error);

/**
 * Checks, before any long work, that a file can be written: its folder is there, and it is not read-only.
 *
 * @param other A file that must survive, such as an input or another output, or NULL.
 * @return VRRIG_ERROR_ARGUMENT if both paths lead to one file, however they are spelt or linked.
 */
VRRIG_API vrrig_result vrrig_file_check_output(vrrig_context *context, const char *path, const char *other,
                                               vrrig_error *error);

/** Turns the bytes of a text file, as people save it, into UTF-8 without a byte order mark or a final NUL. */
VRRIG_API vrrig_result vrrig_text_decode(vrrig_context *context, const void *data, uint64_t size, void *buffer,
                                         uint64_t capacity, uint64_t *out_size, vrrig_error *error);

/**
 * Reads BVH motion, in metres with +Y up. The skeleton's rest pose is the file's OFFSETs, which need not be a human
 * pose. An End Site becomes a joint that does not deform, named after its parent with "_end".
 */
VRRIG_API vrrig_result vrrig_bvh_load(vrrig_context *context, const char *path, const vrrig_load_desc *desc,
                                      vrrig_skeleton **out_skeleton, vrrig_clip **out_clip, vrrig_error *error);
VRRIG_API vrrig_result vrrig_bvh_decode(vrrig_context *context, const void *data, uint64_t size,
                                        const vrrig_load_desc *desc, vrrig_skeleton **out_skeleton,
                                        vrrig_clip **out_clip, vrrig_error *error);

/**
 * Writes BVH motion in centimetres with +Y up. A NULL clip gives one frame of the rest pose. BVH has one frame time,
 * so uneven frames are resampled to as many even ones.
 */
VRRIG_API vrrig_result vrrig_bvh_save(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_clip *clip,
                                      const char *path, vrrig_error *error);
VRRIG_API vrrig_result vrrig_bvh_encode(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_clip *clip,
                                        void *buffer, uint64_t capacity, uint64_t *out_size, vrrig_error *error);

/** Reads tracker CSV: the columns time, role, x, y, z, qx, qy, qz, qw. Rows with the same time are one frame. */
VRRIG_API vrrig_result vrrig_recording_load(vrrig_context *context, const char *path, vrrig_recording **out,
                                            vrrig_error *error);
VRRIG_API vrrig_result vrrig_recording_decode(vrrig_context *context, const void *data, uint64_t size,
                                              vrrig_recording **out, vrrig_error *error);

/** Writes tracker CSV that reads back to the same values. */
VRRIG_API vrrig_result vrrig_recording_save(vrrig_context *context, const vrrig_recording *recording, const char *path,
                                            vrrig_error *error);
VRRIG_API vrrig_result vrrig_recording_encode(vrrig_context *context, const vrrig_recording *recording, void *buffer,
                                              uint64_t capacity, uint64_t *out_size, vrrig_error *error);

/**
 * Reads weights CSV for a mesh and a skeleton: the columns vertex (from 0), joint (by name) and weight. Every vertex
 * needs a row, and its weights are scaled to sum to 1.
 */
VRRIG_API vrrig_result vrrig_weights_load(vrrig_context *context, const char *path, const vrrig_mesh *mesh,
                                          const vrrig_skeleton *skeleton, vrrig_weights **out, vrrig_error *error);
VRRIG_API vrrig_result vrrig_weights_decode(vrrig_context *context, const void *data, uint64_t size,
                                            const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, vrrig_weights **out,
                                            vrrig_error *error);

/** Writes weights CSV. Each row also has its vertex's x, y and z, for tools that number vertices another way. */
VRRIG_API vrrig_result vrrig_weights_save(vrrig_context *context, const vrrig_weights *weights, const vrrig_mesh *mesh,
                                          const vrrig_skeleton *skeleton, const char *path, vrrig_error *error);
VRRIG_API vrrig_result vrrig_weights_encode(vrrig_context *context, const vrrig_weights *weights,
                                            const vrrig_mesh *mesh, const vrrig_skeleton *skeleton, void *buffer,
                                            uint64_t capacity, uint64_t *out_size, vrrig_error *error);

/** A timeline as a file; timeline.h has the two calls for memory. */
VRRIG_API vrrig_result vrrig_timeline_load(vrrig_context *context, const char *path, vrrig_poser *poser,
                                           vrrig_timeline **out, vrrig_error *error);
VRRIG_API vrrig_result vrrig_timeline_save(const vrrig_timeline *timeline, const char *path, vrrig_error *error);

/** A network file; network.h has the call for memory. */
VRRIG_API vrrig_result vrrig_network_load(vrrig_context *context, const char *path, vrrig_network **out,
                                          vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
