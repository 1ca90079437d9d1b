#include "arguments.h"
#include "commands.h"
#include "load.h"

vrrig_result cli_convert(cli *c)
{
    const char *input = NULL, *output = NULL;
    float unit = 0;
    bool outside = false, no_secondary = false;
    vrrig_load_desc load;
    vrrig_save_desc save;
    vrrig_load_desc_init(&load, sizeof load);
    vrrig_save_desc_init(&save, sizeof save);
    const cli_argument arguments[] = {
        {"FILE", "glTF, GLB, VRM, OBJ, STL, PLY, BVH, FBX or DAE", .text = &input, .file = CLI_REVISES},
        {"-o OUT", "where to write it: .glb, .gltf, .vrm or .bvh", .text = &output, .required = true,
         .file = CLI_WRITES},
        {"--unit METRES", "the length of the file's unit, such as 0.01 for centimetres", .number = &unit},
        {"--up auto|y|z", "the file's axis that points up", .choice = &load.up_axis},
        {"--outside-folder", "also read buffers and textures that lie outside the file's folder", .flag = &outside},
        {"--title TEXT", "the name of a new VRM avatar", .text = &save.title},
        {"--author TEXT", "the author of a new VRM avatar", .text = &save.author},
        {"--no-secondary", "add no swinging joints to a new VRM avatar", .flag = &no_secondary},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    if (unit < 0)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--unit must be positive");
    load.metres_per_unit = unit;
    save.flags = no_secondary ? VRRIG_SAVE_NO_SECONDARY : 0;
    load.flags = outside ? VRRIG_LOAD_OUTSIDE_FOLDER : 0;

    vrrig_model *model;
    CLI_TRY(cli_load_model_with(c, input, load, &model));
    return vrrig_model_save(model, output, &save, &c->error);
}
