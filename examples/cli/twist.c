#include "arguments.h"
#include "commands.h"
#include "load.h"

vrrig_result cli_twist(cli *c)
{
    const char *input = NULL, *output = NULL;
    vrrig_twist_desc desc;
    vrrig_twist_desc_init(&desc, sizeof desc);
    const cli_argument arguments[] = {
        {"RIGGED", "a rigged character", .text = &input, .file = CLI_REVISES},
        {"-o OUT.glb", "where to write it", .text = &output, .required = true, .file = CLI_WRITES},
        {"--joints N", "twist joints on each forearm; default 1", .count = &desc.forearm_joints},
        {"--upper-arm-joints N", "twist joints on each upper arm; default 0", .count = &desc.upper_arm_joints},
        {"--influences N", "the most weights a vertex; default 4", .count = &desc.max_influences},
    };
    desc.max_influences = 4;
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    if (desc.forearm_joints > VRRIG_MAX_TWIST_JOINTS || desc.upper_arm_joints > VRRIG_MAX_TWIST_JOINTS)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "a bone can have up to %d twist joints", VRRIG_MAX_TWIST_JOINTS);

    vrrig_model *model;
    CLI_TRY(cli_load_model(c, input, &model));
    if (!vrrig_model_weights(model))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no skinned mesh; \"vrrig rig\" rigs a bare one", input);

    const vrrig_skeleton *given = vrrig_model_skeleton(model);
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    CLI_TRY(vrrig_twist_add(c->context, vrrig_model_mesh(model), given, vrrig_model_weights(model), &desc, &skeleton,
                            &weights, &c->error));
    CLI_KEEP(c, vrrig_skeleton_destroy, skeleton);
    CLI_KEEP(c, vrrig_weights_destroy, weights);
    const bool added = vrrig_skeleton_joint_count(skeleton) > vrrig_skeleton_joint_count(given);
    CLI_TRY(vrrig_model_set_rig(model, skeleton, weights, NULL, &c->error));
    CLI_TRY(vrrig_model_save(model, output, NULL, &c->error));
    if (!added && desc.forearm_joints + desc.upper_arm_joints > 0)
        cli_warn(c, "%s has twist joints already, so none were added", input);
    return VRRIG_OK;
}
