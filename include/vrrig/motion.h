/**
 * Motion between humanoids: the T-pose that they share, retargeting, simulated trackers and error figures.
 *
 * A rig may have any names, joint axes, rest pose, extra joints and uniform scale. One whose bones are mirrored or
 * unevenly scaled is refused with VRRIG_ERROR_UNSUITABLE and the name of the joint. Clips move in a model space with +Y
 * up, even where the rest pose lies another way.
 */
#ifndef VRRIG_MOTION_H
#define VRRIG_MOTION_H

#include <vrrig/clip.h>
#include <vrrig/recording.h>
#include <vrrig/skeleton.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Gives a humanoid's T-pose: standing on y = 0 and facing +Z, with straight legs, arms and fingers along X, palms down,
 * and thumbs level and halfway to +Z. Joints that are no humanoid bones stay at rest. The rest pose must be one that a
 * person could take. `capacity` counts joints. Does not allocate.
 */
VRRIG_API vrrig_result vrrig_skeleton_get_t_pose(const vrrig_skeleton *skeleton, vrrig_transform *out,
                                                 uint32_t capacity, vrrig_error *error);

typedef struct vrrig_retarget_desc {
    uint32_t size;
    uint32_t pin_feet;          /**< Default 1: the legs bend so that the feet follow the clip's and do not slide. */
    uint32_t find_floor;        /**< Default 1: the motion is lifted or lowered until its planted feet are on y = 0. */
    uint32_t in_place;          /**< Default 0. With 1 the hips stay over their place in the T-pose. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_retarget_desc;

VRRIG_API void vrrig_retarget_desc_init(vrrig_retarget_desc *desc, uint32_t size);

/**
 * Makes a clip for `target` of one for `source`, frame for frame. Bones keep their rotations in model space, travel
 * scales with the length of the legs, and twist joints are driven. Fingers, eyes and jaw move where both rigs have
 * them. The source's rest pose need not be a human pose: its T-pose is then read from the motion.
 */
VRRIG_API vrrig_result vrrig_clip_retarget(vrrig_context *context, const vrrig_skeleton *source, const vrrig_clip *clip,
                                           const vrrig_skeleton *target, const vrrig_retarget_desc *desc,
                                           vrrig_clip **out, vrrig_error *error);

typedef struct vrrig_simulate_desc {
    uint32_t size;
    uint32_t roles;      /**< The bit 1 << role for each tracker that is worn. Default VRRIG_THREE_TRACKERS. */
    float frame_rate;    /**< Frames a second. Default 0: the clip's own frames. */
    float eye_height;    /**< Scales the performer to this eye height in metres. Default 0: as the rig is. */
    float noise;         /**< Multiplies a shake of 1 mm and 0.2 degrees, at one standard deviation. Default 0. */
    uint32_t seed;       /**< Chooses the straps' angles, their misplacement and the noise. Default 0. */
    uint32_t find_floor; /**< As in vrrig_retarget_desc. Default 1. */
    uint32_t reserved;   /**< 0. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_simulate_desc;

VRRIG_API void vrrig_simulate_desc_init(vrrig_simulate_desc *desc, uint32_t size);

/**
 * Straps trackers to a humanoid and records them as it moves through a clip. The headset and controllers have OpenXR's
 * view and grip poses; the others sit on the skin at random angles.
 *
 * @param out_calibration Receives one frame of the same trackers in a T-pose. May be NULL.
 */
VRRIG_API vrrig_result vrrig_clip_simulate(vrrig_context *context, const vrrig_skeleton *skeleton,
                                           const vrrig_clip *clip, const vrrig_simulate_desc *desc,
                                           vrrig_recording **out_recording, vrrig_recording **out_calibration,
                                           vrrig_error *error);

/**
 * How far one motion is from the true one, as means over the frames and over the rig's body bones: all but the upper
 * chest, jaw, eyes and fingers. Nothing is aligned first. A figure with no frame to count is 0.
 */
typedef struct vrrig_motion_errors {
    float joints;   /**< Distance, in metres. */
    float upper;    /**< The same above the hips, */
    float lower;    /**< over the hips and legs, */
    float elbows;   /**< at the elbows, */
    float hands;    /**< and at the wrists. */
    float rotation; /**< The angle between the rotations in model space, in radians. */
    float aim;      /**< The same for the head and hands alone. */
    float velocity; /**< The difference in velocity, in metres a second. */
    float jitter;   /**< Jerk over that of the true motion; 1 is lifelike. */
    float pops;     /**< Frames a minute in which a joint's step changes by 5 cm more than the true one's. */
    float slide;    /**< A foot's speed over the ground while the true one is planted, in metres a second. */
} vrrig_motion_errors;

/** Compares two clips of one skeleton at the times of `clip`. `size` is `sizeof *out`. */
VRRIG_API vrrig_result vrrig_clip_compare(vrrig_context *context, const vrrig_skeleton *skeleton,
                                          const vrrig_clip *truth, const vrrig_clip *clip, vrrig_motion_errors *out,
                                          uint32_t size, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
