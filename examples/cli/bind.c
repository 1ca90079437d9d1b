#include "arguments.h"
#include "commands.h"
#include "load.h"
#include "skinned.h"

#include <stdio.h>

static vrrig_result read_locks(cli *c, const vrrig_model *model, const cli_list *joints, const char *vertices,
                               vrrig_bind_desc *desc)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    uint8_t *locked = CLI_ARRAY(c, uint8_t, vrrig_skeleton_joint_count(skeleton));
    for (uint32_t i = 0; i < joints->count; i++) {
        int32_t joint;
        CLI_TRY(cli_find_joint(c, skeleton, joints->items[i], &joint));
        locked[joint] = 1;
    }
    desc->previous = vrrig_model_weights(model);
    desc->locked_joints = joints->count ? locked : NULL;
    return vertices ? cli_read_vertices(c, vrrig_model_mesh(model), vertices, &desc->locked_vertices) : VRRIG_OK;
}

static vrrig_result print_report(cli *c, const vrrig_bind_report *report, const vrrig_skeleton *skeleton)
{
    static const char *const sources[] = {"follows the surface", "rigid", "nearest bone"};
    const uint32_t count = vrrig_bind_report_piece_count(report);
    vrrig_piece *pieces = CLI_ARRAY(c, vrrig_piece, count + 1);
    CLI_TRY(vrrig_bind_report_get_pieces(report, pieces, count, &c->error));
    printf("pieces that no bone could see: %u\n", count);
    for (const vrrig_piece *piece = pieces; piece < pieces + count; piece++)
        printf("  %u vertices from %u: %s, %.0f%% %s\n", piece->vertex_count, piece->first_vertex,
               sources[piece->source], 100.0 * piece->share, vrrig_skeleton_joint_name(skeleton, piece->joint));
    return VRRIG_OK;
}

vrrig_result cli_bind(cli *c)
{
    const char *input = NULL, *output = NULL, *locked_vertices = NULL, *network = NULL;
    cli_list locked_joints = {0};
    bool reports = false;
    vrrig_bind_desc desc;
    vrrig_bind_desc_init(&desc, sizeof desc);
    const cli_argument arguments[] = {
        {"RIGGED", "a character with a skeleton", .text = &input, .file = CLI_REVISES},
        {"-o OUT.glb", "where to write it", .text = &output, .required = true, .file = CLI_WRITES},
        {"--weights auto|heat|voxel", "how to bind; default auto", .choice = &desc.method},
        {"--influences N", "the most weights a vertex, up to 8; default 4", .count = &desc.max_influences},
        {"--stiffness S", "auto, heat: higher makes narrower blends; default 1", .number = &desc.stiffness},
        {"--resolution CELLS", "voxel: along the longest side; default 160", .count = &desc.resolution},
        {"--alpha A", "voxel: from 0, the softest, to 1; default 0.7", .number = &desc.alpha},
        {"--lock-joint JOINT", "keep this joint's weights; may be repeated", .list = &locked_joints},
        {"--lock-vertices RANGES", "keep these vertices' weights, as in 0-99,250", .text = &locked_vertices},
        {"--network FILE", CLI_NETWORK_HELP, .text = &network, .file = CLI_READS},
        {"--report", "list the pieces that no bone could see", .flag = &reports},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    CLI_TRY(cli_load_network(c, network, &desc.network));
    desc.progress = cli_progress;
    desc.progress_user = c;

    vrrig_model *model;
    vrrig_weights *weights;
    vrrig_bind_report *report = NULL;
    CLI_TRY(cli_load_skinned(c, input, &model));
    CLI_TRY(read_locks(c, model, &locked_joints, locked_vertices, &desc));
    CLI_TRY(vrrig_weights_bind(c->context, vrrig_model_mesh(model), vrrig_model_skeleton(model), &desc, &weights,
                               reports ? &report : NULL, &c->error));
    CLI_KEEP(c, vrrig_weights_destroy, weights);
    CLI_KEEP(c, vrrig_bind_report_destroy, report);
    CLI_TRY(vrrig_model_set_rig(model, vrrig_model_skeleton(model), weights, NULL, &c->error));
    CLI_TRY(vrrig_model_save(model, output, NULL, &c->error));
    return report ? print_report(c, report, vrrig_model_skeleton(model)) : VRRIG_OK;
}
