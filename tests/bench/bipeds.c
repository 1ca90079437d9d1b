// Binding and rigging the real data's bipeds, beside Blender's automatic weights. Times are means over them all.
#include "bench.h"
#include "peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct biped {
    vrrig_context *context;
    char path[1024], output[32];
    vrrig_model *model;
    vrrig_bind_desc bind;
} biped;

static void bind_biped(void *argument)
{
    const biped *b = argument;
    vrrig_error error;
    vrrig_weights *weights;
    bench_check(vrrig_weights_bind(b->context, vrrig_model_mesh(b->model), vrrig_model_skeleton(b->model), &b->bind,
                                   &weights, NULL, &error),
                &error);
    vrrig_weights_destroy(weights);
}

// All that "vrrig rig" does, from file to file.
static void rig_biped(void *argument)
{
    const biped *b = argument;
    vrrig_error error;
    vrrig_model *model;
    vrrig_rig *rig;
    bench_check(vrrig_model_load(b->context, b->path, NULL, &model, &error), &error);
    bench_check(vrrig_rig_create(b->context, vrrig_model_mesh(model), NULL, &rig, &error), &error);
    bench_check(vrrig_model_set_rig(model, vrrig_rig_skeleton(rig), vrrig_rig_weights(rig), NULL, &error), &error);
    bench_check(vrrig_model_save(model, b->output,
                                 &(vrrig_save_desc){sizeof(vrrig_save_desc), .format = VRRIG_FORMAT_GLB}, &error),
                &error);
    vrrig_rig_destroy(rig);
    vrrig_model_destroy(model);
}

void bench_bipeds(vrrig_context *context)
{
    const char *path = bench_data_path("characters/manifest.tsv");
    FILE *manifest = path ? fopen(path, "r") : NULL;
    if (!manifest)
        return;
    double blender = 0, heat = 0, automatic = 0, whole = 0, count = 0;
    for (char line[2048], file[64], kind[16]; fgets(line, sizeof line, manifest);) {
        if (sscanf(line, "%63s %15s", file, kind) != 2 || strcmp(kind, "biped") != 0)
            continue;
        const double theirs = bench_blender_seconds(file);
        snprintf(line, sizeof line, "characters/%s", file);
        if (theirs == 0 || !(path = bench_data_path(line)))
            break;
        biped b = {.context = context, .output = "/tmp/vrrig_bench_XXXXXX"};
        close(mkstemp(b.output));
        vrrig_error error;
        snprintf(b.path, sizeof b.path, "%s", path);
        bench_check(vrrig_model_load(context, b.path, NULL, &b.model, &error), &error);
        vrrig_bind_desc_init(&b.bind, sizeof b.bind);
        automatic += bench_time(bind_biped, &b);
        b.bind.method = VRRIG_BIND_HEAT;
        heat += bench_time(bind_biped, &b);
        whole += bench_time(rig_biped, &b);
        remove(b.output);
        blender += theirs;
        count++;
        vrrig_model_destroy(b.model);
    }
    fclose(manifest);
    if (count == 0)
        return;
    bench_report_speedup("heat weights of a biped", heat / count, "Blender's", blender / count);
    bench_report_speedup("default weights of a biped", automatic / count, "Blender's", blender / count);
    bench_report_speedup("whole rig of a biped, from file to file", whole / count, "Blender's weights",
                         blender / count);
}
