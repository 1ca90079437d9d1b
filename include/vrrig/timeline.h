/** Keyframe animation: a poser's poses, saved as keys at times in seconds and played back smoothly. */
#ifndef VRRIG_TIMELINE_H
#define VRRIG_TIMELINE_H

#include <vrrig/clip.h>
#include <vrrig/poser.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * VRRIG_TIMELINE_SLOTS animations for one poser; one thread uses the two at a time. A slot's keys are numbered in the
 * order of their times, which go from 0 to a day and lie at least a millisecond apart. Each edit is one step to undo.
 */
typedef struct vrrig_timeline vrrig_timeline;

#define VRRIG_TIMELINE_SLOTS 16
#define VRRIG_MAX_KEYS 4096

/** In place of a time: 0.4 s after the slot's last key, or 0 for its first. */
#define VRRIG_NEXT_KEY (-1)

VRRIG_API vrrig_result vrrig_timeline_create(vrrig_context *context, vrrig_poser *poser, vrrig_timeline **out,
                                             vrrig_error *error);
VRRIG_API void vrrig_timeline_destroy(vrrig_timeline *timeline);

VRRIG_API uint32_t vrrig_timeline_key_count(const vrrig_timeline *timeline, uint32_t slot);

/** 0 if there is no such key. */
VRRIG_API double vrrig_timeline_key_time(const vrrig_timeline *timeline, uint32_t slot, uint32_t key);

/** Saves the poser's pose and pins as a new key. All slots together hold VRRIG_MAX_KEYS. `out_key` may be NULL. */
VRRIG_API vrrig_result vrrig_timeline_add(vrrig_timeline *timeline, uint32_t slot, double time, uint32_t *out_key,
                                          vrrig_error *error);

/** Saves them over a key. */
VRRIG_API vrrig_result vrrig_timeline_replace(vrrig_timeline *timeline, uint32_t slot, uint32_t key,
                                              vrrig_error *error);

/** The other keys keep their times. */
VRRIG_API vrrig_result vrrig_timeline_remove(vrrig_timeline *timeline, uint32_t slot, uint32_t key, vrrig_error *error);

/** Moves a key, past others if need be. `out_key` receives its new number, and may be NULL. */
VRRIG_API vrrig_result vrrig_timeline_retime(vrrig_timeline *timeline, uint32_t slot, uint32_t key, double time,
                                             uint32_t *out_key, vrrig_error *error);

/** Gives the poser a key's pose and pins, as one of the poser's steps to undo. */
VRRIG_API vrrig_result vrrig_timeline_recall(vrrig_timeline *timeline, uint32_t slot, uint32_t key, vrrig_error *error);

/** Each gives 1, or 0 if there was no step to take. The last 128 are kept. They leave the poser as it is. */
VRRIG_API uint32_t vrrig_timeline_undo(vrrig_timeline *timeline);
VRRIG_API uint32_t vrrig_timeline_redo(vrrig_timeline *timeline);

/** How many steps can be taken each way. */
VRRIG_API uint32_t vrrig_timeline_undo_count(const vrrig_timeline *timeline);
VRRIG_API uint32_t vrrig_timeline_redo_count(const vrrig_timeline *timeline);

/**
 * The pose at a time. It passes through the keys without a jerk, eases out of the first and into the last, and holds
 * them outside. An end that is pinned in two keys goes straight from one place to the other, so a planted foot stays
 * put. Does not allocate, and leaves the poser as it is. A slot without keys gives VRRIG_ERROR_UNSUITABLE.
 */
VRRIG_API vrrig_result vrrig_timeline_sample(vrrig_timeline *timeline, uint32_t slot, double time, vrrig_transform *out,
                                             uint32_t capacity, vrrig_error *error);

/** Samples a slot from time 0 until its last key is reached, for a glTF or BVH file. `frame_rate` is from 1 to 1000. */
VRRIG_API vrrig_result vrrig_timeline_bake(vrrig_timeline *timeline, uint32_t slot, float frame_rate, vrrig_clip **out,
                                           vrrig_error *error);

/** Stores every slot, with a version and a checksum, for any later release to read. Works as in files.h. */
VRRIG_API vrrig_result vrrig_timeline_encode(const vrrig_timeline *timeline, void *buffer, uint64_t capacity,
                                             uint64_t *out_size, vrrig_error *error);

/**
 * Reads stored keys for a poser of the same character. Joints are matched by name, and those that it has gained since
 * stay at rest. One that it has lost gives VRRIG_ERROR_UNSUITABLE.
 */
VRRIG_API vrrig_result vrrig_timeline_decode(vrrig_context *context, const void *data, uint64_t size,
                                             vrrig_poser *poser, vrrig_timeline **out, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
