#include "arguments.h"
#include "commands.h"
#include "skinned.h"

#include <stdio.h>

vrrig_result cli_lod(cli *c)
{
    const char *input = NULL, *output = NULL;
    vrrig_lod_desc desc;
    vrrig_lod_desc_init(&desc, sizeof desc);
    desc.progress = cli_progress;
    desc.progress_user = c;
    const cli_argument arguments[] = {
        {"RIGGED", "a rigged character", .text = &input, .file = CLI_REVISES},
        {"-o OUT.glb", "where to write the simpler one", .text = &output, .required = true, .file = CLI_WRITES},
        {"--ratio PART", "of the triangles to keep; default 0.5", .number = &desc.ratio},
        {"--error PART", "of its size, by which the shape may stray; default 0.02", .number = &desc.max_error},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));

    vrrig_model *model;
    vrrig_lod *lod;
    CLI_TRY(cli_load_skinned(c, input, &model));
    CLI_TRY(vrrig_lod_create(c->context, vrrig_model_mesh(model), vrrig_model_skeleton(model),
                             vrrig_model_weights(model), &desc, &lod, &c->error));
    CLI_KEEP(c, vrrig_lod_destroy, lod);

    const vrrig_mesh *mesh = vrrig_lod_mesh(lod);
    const uint32_t before = vrrig_mesh_triangle_count(vrrig_model_mesh(model));
    uint32_t *sources = CLI_ARRAY(c, uint32_t, vrrig_mesh_vertex_count(mesh));
    CLI_TRY(vrrig_lod_get_sources(lod, sources, vrrig_mesh_vertex_count(mesh), &c->error));
    CLI_TRY(vrrig_model_set_mesh(model, mesh, sources, &c->error));
    CLI_TRY(vrrig_model_save(model, output, NULL, &c->error));
    printf("%u of %u triangles, within %.2f%% of the size\n", vrrig_mesh_triangle_count(mesh), before,
           100.0 * vrrig_lod_error(lod));
    return VRRIG_OK;
}
