#include "arguments.h"
#include "commands.h"
#include "motion.h"

vrrig_result cli_retarget(cli *c)
{
    const char *avatar_path = NULL, *motion_path = NULL, *output = NULL, *clip_name = NULL, *name = "retargeted";
    bool free_feet = false, keep_height = false, in_place = false, springs = false;
    const cli_argument arguments[] = {
        {"AVATAR", "a rigged humanoid", .text = &avatar_path, .file = CLI_REVISES},
        {"MOTION", CLI_MOTION_HELP, .text = &motion_path, .file = CLI_REVISES},
        {"-o OUT.glb|OUT.bvh", "where to write the avatar with its new animation", .text = &output, .required = true,
         .file = CLI_WRITES},
        {"--clip NAME", CLI_CLIP_HELP, .text = &clip_name},
        {"--name NAME", "what to call the new animation (default: retargeted)", .text = &name},
        {"--in-place", "take out the travel over the ground", .flag = &in_place},
        {"--springs", CLI_SPRINGS_HELP, .flag = &springs},
        {"--free-feet", "copy the legs' rotations as they are, even if the feet slide", .flag = &free_feet},
        {"--keep-height", "take y = 0 for the motion's floor instead of finding it", .flag = &keep_height},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));

    vrrig_model *avatar;
    cli_motion motion;
    CLI_TRY(cli_load_avatar(c, avatar_path, &avatar));
    CLI_TRY(cli_load_motion(c, motion_path, clip_name, &motion));

    vrrig_clip *clip;
    vrrig_retarget_desc desc;
    vrrig_retarget_desc_init(&desc, sizeof desc);
    desc.progress = cli_progress;
    desc.progress_user = c;
    desc.pin_feet = !free_feet;
    desc.find_floor = !keep_height;
    desc.in_place = in_place;
    CLI_TRY(vrrig_clip_retarget(c->context, motion.skeleton, motion.clip, vrrig_model_skeleton(avatar), &desc, &clip,
                                &c->error));
    CLI_KEEP(c, vrrig_clip_destroy, clip);
    CLI_TRY(vrrig_model_add_clip(avatar, clip, name, &c->error));
    if (springs)
        CLI_TRY(vrrig_model_bake_springs(avatar, vrrig_model_clip_count(avatar) - 1, &c->error));
    return vrrig_model_save(avatar, output, NULL, &c->error);
}
