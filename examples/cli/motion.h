// What the commands that take a motion share.
#pragma once

#include "cli.h"

#define CLI_MOTION_HELP "a BVH file, or a character with an animation"
#define CLI_CLIP_HELP "which of its animations (default: the last)"
#define CLI_ROLES_HELP "a count from 1 to 15, or roles with commas between them (default 3)"

// Both last until the command returns.
typedef struct cli_motion {
    const vrrig_skeleton *skeleton;
    vrrig_clip *clip;
} cli_motion;

// `clip_name` may be NULL.
vrrig_result cli_load_motion(cli *c, const char *path, const char *clip_name, cli_motion *out);

// A model that has a humanoid skeleton, and lasts until the command returns.
vrrig_result cli_load_avatar(cli *c, const char *path, vrrig_model **out);

// Gives the bits of vrrig_simulate_desc. A count means the first so many roles, except that five has no hips.
vrrig_result cli_read_roles(cli *c, const char *text, uint32_t *out);
