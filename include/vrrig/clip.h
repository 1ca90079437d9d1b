/** A skeleton's motion, as a whole pose at each of a series of times. */
#ifndef VRRIG_CLIP_H
#define VRRIG_CLIP_H

#include <vrrig/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Never changes once made. */
typedef struct vrrig_clip vrrig_clip;

#define VRRIG_MAX_FRAMES 10000000

typedef struct vrrig_clip_desc {
    uint32_t size;
    uint32_t joint_count;
    uint32_t frame_count;
    uint32_t reserved;            /**< 0. */
    const double *times;          /**< Seconds, one a frame, strictly rising. The steps may be uneven. */
    const vrrig_transform *poses; /**< Frame after frame, `joint_count` each. Rotations are normalised. */
} vrrig_clip_desc;

VRRIG_API void vrrig_clip_desc_init(vrrig_clip_desc *desc, uint32_t size);
VRRIG_API vrrig_result vrrig_clip_create(vrrig_context *context, const vrrig_clip_desc *desc, vrrig_clip **out,
                                         vrrig_error *error);
VRRIG_API void vrrig_clip_destroy(vrrig_clip *clip);

VRRIG_API uint32_t vrrig_clip_joint_count(const vrrig_clip *clip);
VRRIG_API uint32_t vrrig_clip_frame_count(const vrrig_clip *clip);

/** A frame's time in seconds; 0 if there is no such frame. */
VRRIG_API double vrrig_clip_frame_time(const vrrig_clip *clip, uint32_t frame);

/** Copies every frame's time. `capacity` counts frames. */
VRRIG_API vrrig_result vrrig_clip_get_times(const vrrig_clip *clip, double *out, uint32_t capacity, vrrig_error *error);

/** Copies every frame, vrrig_clip_joint_count() transforms each. `capacity` counts frames. */
VRRIG_API vrrig_result vrrig_clip_get_poses(const vrrig_clip *clip, vrrig_transform *out, uint32_t capacity,
                                            vrrig_error *error);

/** Copies one frame's pose. `capacity` counts joints. */
VRRIG_API vrrig_result vrrig_clip_get_frame(const vrrig_clip *clip, uint32_t frame, vrrig_transform *out,
                                            uint32_t capacity, vrrig_error *error);

/** Interpolates the pose at `time`, holding the first and last frames outside the clip. Does not allocate. */
VRRIG_API vrrig_result vrrig_clip_sample(const vrrig_clip *clip, double time, vrrig_transform *out, uint32_t capacity,
                                         vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
