// Loading a model for a command: all that the library reads, and FBX and COLLADA where Assimp is installed.
#pragma once

#include "arguments.h"

// The model is destroyed when the command returns. Warnings go to standard error.
vrrig_result cli_load_model(cli *c, const char *path, vrrig_model **out);

// The same with options, which may be NULL.
vrrig_result cli_load_model_with(cli *c, const char *path, vrrig_load_desc desc, vrrig_model **out);

// Whether a path ends in a lower-case extension such as ".csv", in any letter case.
bool cli_has_extension(const char *path, const char *extension);

// The path may be NULL, which gives NULL: the built-in network.
vrrig_result cli_load_network(cli *c, const char *path, const vrrig_network **out);

// Each goes to the options that its kind is for.
vrrig_result cli_load_rig_networks(cli *c, const cli_list *paths, vrrig_rig_desc *rig, vrrig_bind_desc *bind);

#define CLI_NETWORKS_HELP "a finder or a skin-weight network of your own; may be repeated"
#define CLI_NETWORK_HELP "a network of your own, from lib/nn/trainer"
