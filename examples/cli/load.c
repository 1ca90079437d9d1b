#include "load.h"

#include "assimp/import.h"

#include <ctype.h>
#include <string.h>

vrrig_result cli_load_model_with(cli *c, const char *path, vrrig_load_desc desc, vrrig_model **out)
{
    desc.progress = cli_progress;
    desc.progress_user = c;
    CLI_TRY(assimp_is_needed(path) ? assimp_import(c, path, &desc, out)
                                   : vrrig_model_load(c->context, path, &desc, out, &c->error));
    CLI_KEEP(c, vrrig_model_destroy, *out);
    for (const char *line = vrrig_model_warnings(*out); *line; line = strchr(line, '\n') + 1)
        cli_warn(c, "%s: %.*s", path, (int)strcspn(line, "\n"), line);
    return VRRIG_OK;
}

vrrig_result cli_load_model(cli *c, const char *path, vrrig_model **out)
{
    vrrig_load_desc desc;
    vrrig_load_desc_init(&desc, sizeof desc);
    return cli_load_model_with(c, path, desc, out);
}

bool cli_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    for (; dot && *extension && tolower((unsigned char)*dot) == *extension; dot++)
        extension++;
    return dot && !*dot && !*extension;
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
