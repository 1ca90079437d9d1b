// Rigs a file for Unity or Mixamo's animations: what "vrrig rig IN -o OUT --names mixamo --t-pose" does.
#include <vrrig/vrrig.h>

#include <stdio.h>

int main(int count, char **words)
{
    if (count != 3) {
        fputs("usage: rig_file MESH OUT.glb\n", stderr);
        return 2;
    }
    vrrig_prepare_desc prepare;
    vrrig_prepare_desc_init(&prepare, sizeof prepare);
    prepare.flags = VRRIG_PREPARE_T_POSE | VRRIG_PREPARE_SET_NAMES;
    prepare.names = VRRIG_NAMES_MIXAMO;

    vrrig_context *context = NULL;
    vrrig_model *model = NULL;
    vrrig_error error;
    const int failed =
        vrrig_context_create(NULL, &context, &error) || vrrig_model_load(context, words[1], NULL, &model, &error) ||
        vrrig_model_rig(model, NULL, &prepare, NULL, &error) || vrrig_model_save(model, words[2], NULL, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    vrrig_model_destroy(model);
    vrrig_context_destroy(context);
    return failed;
}
