/** Telling where unlabelled trackers are worn from where they are. */
#ifndef VRRIG_ROLES_H
#define VRRIG_ROLES_H

#include <vrrig/recording.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Gives each strapped tracker a role. The player stands upright on y = 0, anywhere and facing any way, with the feet
 * a little apart and the arms straight and away from the body; the T-pose of a calibration suits. Does not allocate.
 *
 * @param known     VRRIG_ROLE_COUNT trackers whose roles are known, and so not given out. The headset is needed.
 *                  Without both controllers the player must look ahead and hold the arms level.
 * @param trackers  The `count` unlabelled ones, at most 12. Only their positions are used.
 * @param out       Receives a role for each, from VRRIG_ROLE_HIPS up, and no role twice.
 * @return VRRIG_ERROR_UNSUITABLE, with a message fit to show the player, if a tracker is not tracked, is not on the
 *         body, or could be either of two roles. It numbers the trackers from 0.
 */
VRRIG_API vrrig_result vrrig_roles_assign(const vrrig_tracker *known, const vrrig_tracker *trackers, uint32_t count,
                                          vrrig_role *out, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
