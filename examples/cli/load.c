#include "load.h"

vrrig_result cli_load_model_with(cli *c, const char *path, vrrig_load_desc desc, vrrig_model **out)
{
    desc.progress = cli_progress;
    desc.progress_user = c;
    desc.flags |= c->load_flags;
    CLI_TRY(vrrig_model_load(c->context, path, &desc, out, &c->error));
    CLI_KEEP(c, vrrig_model_destroy, *out);
    cli_watch(c, *out, path);
    for (uint32_t i = 0; vrrig_model_linked_file(*out, i); i++)
        for (const char **output = c->outputs; *output; output++)
            CLI_TRY(vrrig_file_check_output(c->context, *output, vrrig_model_linked_file(*out, i), &c->error));
    return VRRIG_OK;
}

vrrig_result cli_load_model(cli *c, const char *path, vrrig_model **out)
{
    vrrig_load_desc desc;
    vrrig_load_desc_init(&desc, sizeof desc);
    return cli_load_model_with(c, path, desc, out);
}

vrrig_result cli_load_network(cli *c, const char *path, const vrrig_network **out)
{
    vrrig_network *network = NULL;
    if (path)
        CLI_TRY(vrrig_network_load(c->context, path, &network, &c->error));
    CLI_KEEP(c, vrrig_network_destroy, network);
    *out = network;
    return VRRIG_OK;
}

vrrig_result cli_load_rig_networks(cli *c, const cli_list *paths, vrrig_rig_desc *rig, vrrig_bind_desc *bind)
{
    for (uint32_t i = 0; i < paths->count; i++) {
        const vrrig_network *network;
        CLI_TRY(cli_load_network(c, paths->items[i], &network));
        *(vrrig_network_get_kind(network) == VRRIG_NETWORK_FINDER ? &rig->network : &bind->network) = network;
    }
    return VRRIG_OK;
}
