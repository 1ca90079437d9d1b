#include "skinned.h"

#include "load.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

vrrig_result cli_load_skinned(cli *c, const char *path, vrrig_model **out)
{
    CLI_TRY(cli_load_model(c, path, out));
    if (!vrrig_model_weights(*out))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no skinned mesh; \"vrrig rig\" rigs a bare one", path);
    return VRRIG_OK;
}

static bool read_index(const char **text, unsigned long *out)
{
    char *end;
    if (!isdigit((unsigned char)**text))
        return false;
    *out = strtoul(*text, &end, 10);
    *text = end;
    return true;
}

vrrig_result cli_read_vertices(cli *c, const vrrig_mesh *mesh, const char *ranges, const uint8_t **out)
{
    const uint32_t count = vrrig_mesh_vertex_count(mesh);
    uint8_t *marks = CLI_ARRAY(c, uint8_t, count);
    const char *at = ranges;
    do {
        unsigned long first = 0;
        bool is_range = read_index(&at, &first);
        unsigned long last = first;
        if (is_range && *at == '-') {
            at++;
            is_range = read_index(&at, &last) && last >= first;
        }
        if (!is_range || (*at && *at != ','))
            return CLI_FAIL(c, CLI_WRONG_USAGE, "\"%s\" is not a list of vertices such as 0-99,250", ranges);
        if (last >= count)
            return CLI_FAIL(c, VRRIG_ERROR_ARGUMENT, "there is no vertex %lu of %u", last, count);
        memset(marks + first, 1, last - first + 1);
    } while (*at++);
    *out = marks;
    return VRRIG_OK;
}

vrrig_result cli_find_joint(cli *c, const vrrig_skeleton *skeleton, const char *name, int32_t *out)
{
    return vrrig_skeleton_lookup_joint(skeleton, name, (uint32_t *)out, &c->error);
}
