// What the commands that take a motion share.
#pragma once

#include "cli.h"

#define CLI_SPRINGS_HELP "put the swinging of the avatar's spring bones in the animation too"
#define CLI_MOTION_HELP "a BVH file, or a character with an animation"
#define CLI_CLIP_HELP "which of its animations (default: the last)"
#define CLI_ROLES_HELP "a count from 1 to 15, or roles with commas between them (default 3)"

// Both last until the command returns.
typedef struct cli_motion {
    const vrrig_skeleton *skeleton;
    const vrrig_clip *clip;
} cli_motion;

// The last animation of that name, or the last of all if `clip_name` is NULL. `path` is for the message.
vrrig_result cli_extract_clip(cli *c, const vrrig_model *model, const char *path, const char *clip_name,
                              const vrrig_clip **out);

// The same from a humanoid's file.
vrrig_result cli_load_motion(cli *c, const char *path, const char *clip_name, cli_motion *out);

// A model that has a humanoid skeleton, and lasts until the command returns.
vrrig_result cli_load_avatar(cli *c, const char *path, vrrig_model **out);

// Gives the bits of vrrig_simulate_desc. A count means the first so many roles, except that five has no hips.
vrrig_result cli_read_roles(cli *c, const char *text, uint32_t *out);

// It lasts until the command returns.
vrrig_result cli_load_recording(cli *c, const char *path, vrrig_recording **out);

// By the first frame of `pose`, or if that is NULL by the eye height, which may be 0.
vrrig_result cli_calibrate(cli *c, vrrig_solver *solver, const vrrig_recording *pose, float eye_height, bool seated);
