/**
 * Fingers, from hand tracking or from the curl values of a controller, on the pose of any humanoid.
 *
 * `hand` is VRRIG_ROLE_LEFT_HAND or VRRIG_ROLE_RIGHT_HAND. Posing changes only the rotations of that hand's finger
 * bones, so it can follow the body solver or any animation. It does not allocate.
 */
#ifndef VRRIG_HANDS_H
#define VRRIG_HANDS_H

#include <vrrig/recording.h>
#include <vrrig/skeleton.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The joints of OpenXR's XR_EXT_hand_tracking, in its order: palm, wrist, four for the thumb from metacarpal to tip,
 * and five for each finger from index to little. A joint's -Z points along its bone and its +Y out of the nail.
 */
#define VRRIG_HAND_JOINT_COUNT 26

/** Thumb, index, middle, ring and little. */
#define VRRIG_FINGER_COUNT 5

/** Never changes once made. */
typedef struct vrrig_hands vrrig_hands;

/** Fingers may have fewer than three bones, or be missing. The skeleton must suit vrrig_skeleton_get_t_pose. */
VRRIG_API vrrig_result vrrig_hands_create(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_hands **out,
                                          vrrig_error *error);
VRRIG_API void vrrig_hands_destroy(vrrig_hands *hands);

/**
 * Points each finger bone as the tracked one points relative to its wrist. Positions or rotations alone are enough. A
 * finger that is not tracked keeps its pose, as all do if the wrist is not.
 *
 * @param joints VRRIG_HAND_JOINT_COUNT of them, in any one right-handed space and unit.
 */
VRRIG_API vrrig_result vrrig_hands_follow(const vrrig_hands *hands, vrrig_role hand, const vrrig_tracker *joints,
                                          vrrig_transform *pose, uint32_t joint_count, vrrig_error *error);

/**
 * @param curls  VRRIG_FINGER_COUNT values from 0, straight, to 1, a fist. A finger with NaN keeps its pose.
 * @param splays As many, from -1 to 1: up to 20 degrees away from or towards the thumb's side. May be NULL.
 */
VRRIG_API vrrig_result vrrig_hands_curl(const vrrig_hands *hands, vrrig_role hand, const float *curls,
                                        const float *splays, vrrig_transform *pose, uint32_t joint_count,
                                        vrrig_error *error);

/**
 * Gives the grip pose that a controller in a tracked hand would have, which is what the body solver takes for that
 * hand with its default offsets. It is not tracked if the wrist is not. `joints` are in metres.
 */
VRRIG_API vrrig_result vrrig_hands_find_grip(vrrig_role hand, const vrrig_tracker *joints, vrrig_tracker *out,
                                             vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
