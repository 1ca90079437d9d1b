// Loading models and networks for a command.
#pragma once

#include "arguments.h"

// The model is destroyed when the command returns. Its warnings go to standard error then.
vrrig_result cli_load_model(cli *c, const char *path, vrrig_model **out);

// The same with options, which may be NULL.
vrrig_result cli_load_model_with(cli *c, const char *path, vrrig_load_desc desc, vrrig_model **out);

// The path may be NULL, which gives NULL: the built-in network.
vrrig_result cli_load_network(cli *c, const char *path, const vrrig_network **out);

// Each goes to the options that its kind is for.
vrrig_result cli_load_rig_networks(cli *c, const cli_list *paths, vrrig_rig_desc *rig, vrrig_bind_desc *bind);

#define CLI_NETWORKS_HELP "a finder or a skin-weight network of your own; may be repeated"
#define CLI_NETWORK_HELP "a network of your own, from lib/nn/trainer"
