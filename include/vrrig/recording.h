/** What VR hardware reports: one frame of trackers, and a series of such frames. */
#ifndef VRRIG_RECORDING_H
#define VRRIG_RECORDING_H

#include <vrrig/humanoid.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Where a tracker is worn. A frame is an array of VRRIG_ROLE_COUNT trackers in this order. */
typedef uint32_t vrrig_role;
enum {
    VRRIG_ROLE_HEAD = 0,      /**< OpenXR's view pose: between the eyes, looking along its -Z. */
    VRRIG_ROLE_LEFT_HAND = 1, /**< OpenXR's grip pose, like the right hand. */
    VRRIG_ROLE_RIGHT_HAND = 2,
    VRRIG_ROLE_HIPS = 3, /**< This and all that follow are strapped on at any offset and angle. */
    VRRIG_ROLE_LEFT_FOOT = 4,
    VRRIG_ROLE_RIGHT_FOOT = 5,
    VRRIG_ROLE_CHEST = 6,
    VRRIG_ROLE_LEFT_UPPER_ARM = 7,
    VRRIG_ROLE_RIGHT_UPPER_ARM = 8,
    VRRIG_ROLE_LEFT_UPPER_LEG = 9,
    VRRIG_ROLE_RIGHT_UPPER_LEG = 10,
    VRRIG_ROLE_LEFT_LOWER_ARM = 11,
    VRRIG_ROLE_RIGHT_LOWER_ARM = 12,
    VRRIG_ROLE_LEFT_LOWER_LEG = 13,
    VRRIG_ROLE_RIGHT_LOWER_LEG = 14,
    VRRIG_ROLE_COUNT = 15
};

/** Sets of roles, as a bit 1 << role for each: the headset and controllers, and those with hips and feet. */
#define VRRIG_THREE_TRACKERS 7
#define VRRIG_SIX_TRACKERS 63

/** What a tracker knows in a frame. */
typedef uint32_t vrrig_tracked_flags;
enum {
    VRRIG_TRACKED_ROTATION = 1, /**< The value of OpenXR's XR_SPACE_LOCATION_ORIENTATION_VALID_BIT. */
    VRRIG_TRACKED_POSITION = 2, /**< The value of OpenXR's XR_SPACE_LOCATION_POSITION_VALID_BIT. */
    VRRIG_TRACKED_BOTH = 3
};

/** One device's pose in the trackers' space, whose floor is y = 0. All zeros is a tracker that is not there. */
typedef struct vrrig_tracker {
    float position[3];
    float rotation[4];
    vrrig_tracked_flags flags; /**< Other bits are ignored. */
} vrrig_tracker;

/** The humanoid bone that a role is worn on, or VRRIG_NONE. A role carries that bone's name. */
VRRIG_API int32_t vrrig_role_bone(vrrig_role role);

/** The role's name, such as "leftHand"; NULL if there is no such role. The string is static. */
VRRIG_API const char *vrrig_role_name(vrrig_role role);

/** Never changes once made. A position or rotation that is not finite, or a zero quaternion, is kept as not tracked. */
typedef struct vrrig_recording vrrig_recording;

typedef struct vrrig_recording_desc {
    uint32_t size;
    uint32_t frame_count;
    const double *times;           /**< Seconds, one a frame, strictly rising. The steps may be uneven. */
    const vrrig_tracker *trackers; /**< Frame after frame, VRRIG_ROLE_COUNT each. */
} vrrig_recording_desc;

VRRIG_API void vrrig_recording_desc_init(vrrig_recording_desc *desc, uint32_t size);
VRRIG_API vrrig_result vrrig_recording_create(vrrig_context *context, const vrrig_recording_desc *desc,
                                              vrrig_recording **out, vrrig_error *error);
VRRIG_API void vrrig_recording_destroy(vrrig_recording *recording);

VRRIG_API uint32_t vrrig_recording_frame_count(const vrrig_recording *recording);

/** A frame's time in seconds; 0 if there is no such frame. */
VRRIG_API double vrrig_recording_frame_time(const vrrig_recording *recording, uint32_t frame);

/** Copies every frame's time. `capacity` counts frames. */
VRRIG_API vrrig_result vrrig_recording_get_times(const vrrig_recording *recording, double *out, uint32_t capacity,
                                                 vrrig_error *error);

/** Copies every frame, VRRIG_ROLE_COUNT trackers each. `capacity` counts frames. */
VRRIG_API vrrig_result vrrig_recording_get_trackers(const vrrig_recording *recording, vrrig_tracker *out,
                                                    uint32_t capacity, vrrig_error *error);

/** Copies one frame. `capacity` counts trackers, and must be at least VRRIG_ROLE_COUNT. */
VRRIG_API vrrig_result vrrig_recording_get_frame(const vrrig_recording *recording, uint32_t frame, vrrig_tracker *out,
                                                 uint32_t capacity, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
