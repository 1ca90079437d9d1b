#include "arguments.h"
#include "commands.h"
#include "load.h"
#include "skinned.h"

#define RADIANS_PER_DEGREE 0.017453292f

// With less of its area matched, a garment is probably in another pose or at another scale.
#define FEW_MATCHES 0.2f

vrrig_result cli_transfer(cli *c)
{
    const char *source_path = NULL, *target_path = NULL, *output = NULL;
    vrrig_transfer_desc desc;
    vrrig_transfer_desc_init(&desc, sizeof desc);
    float degrees = desc.max_angle / RADIANS_PER_DEGREE;
    desc.max_influences = 4;
    const cli_argument arguments[] = {
        {"RIGGED", "the body whose skeleton and weights are copied", .text = &source_path, .file = CLI_READS},
        {"MESH", "a garment or another level of detail, in the same place and pose", .text = &target_path,
         .file = CLI_REVISES},
        {"-o OUT.glb", "where to write that mesh, rigged", .text = &output, .required = true, .file = CLI_WRITES},
        {"--distance PART", "of the body's size, within which a vertex matches; default 0.05",
         .number = &desc.max_distance},
        {"--angle DEGREES", "between normals, within which it matches; default 35", .number = &degrees},
        {"--influences N", "the most weights a vertex; default 4", .count = &desc.max_influences},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    desc.max_angle = degrees * RADIANS_PER_DEGREE;
    desc.progress = cli_progress;
    desc.progress_user = c;

    vrrig_model *source, *target;
    CLI_TRY(cli_load_skinned(c, source_path, &source));
    CLI_TRY(cli_load_model(c, target_path, &target));
    if (!vrrig_model_mesh(target))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no mesh", target_path);

    vrrig_weights *weights;
    float matched;
    CLI_TRY(vrrig_weights_transfer(c->context, vrrig_model_mesh(source), vrrig_model_weights(source),
                                   vrrig_model_mesh(target), &desc, &weights, &matched, &c->error));
    CLI_KEEP(c, vrrig_weights_destroy, weights);
    CLI_TRY(vrrig_model_set_rig(target, vrrig_model_skeleton(source), weights, NULL, &c->error));
    CLI_TRY(vrrig_model_save(target, output, NULL, &c->error));
    if (matched < FEW_MATCHES)
        cli_warn(c, "only %.0f%% of %s lies on %s; are they in the same place and pose?", 100.0 * matched, target_path,
                 source_path);
    return VRRIG_OK;
}
