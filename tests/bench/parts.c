#include "bench.h"
#include "peer.h"

#include <stdio.h>

#define TARGET "makehuman-female-dense.glb"

static const char *const files[] = {"rocketbox-female-01",
                                    "rocketbox-female-09",
                                    "rocketbox-male-01",
                                    "rocketbox-male-09",
                                    "valid-male",
                                    "valid-female",
                                    "mannequin-male",
                                    "mannequin-female",
                                    "sintel",
                                    "arnaud",
                                    "ubiq-robot",
                                    "mannequiny",
                                    "male-base-mesh",
                                    "quaternius-beach-man"};

enum {
    SOURCES = sizeof files / sizeof *files
};

typedef struct parts_bench {
    vrrig_context *context;
    vrrig_parts *parts;
    vrrig_model *target;
    vrrig_parts_fit *fit;
} parts_bench;

static void search(void *argument)
{
    parts_bench *b = argument;
    vrrig_error error;
    vrrig_parts_fit_destroy(b->fit);
    bench_check(vrrig_parts_fit_create(b->context, b->parts, vrrig_model_mesh(b->target), NULL, &b->fit, &error),
                &error);
}

static void assemble(void *argument)
{
    vrrig_error error;
    vrrig_rig *rig;
    bench_check(vrrig_parts_fit_assemble(((parts_bench *)argument)->fit, NULL, &rig, &error), &error);
    vrrig_rig_destroy(rig);
}

void bench_parts(vrrig_context *context)
{
    const double blender = bench_blender_seconds(TARGET);
    if (blender <= 0)
        return;
    vrrig_error error;
    vrrig_model *models[SOURCES];
    vrrig_part_source sources[SOURCES];
    for (int i = 0; i < SOURCES; i++) {
        char name[64];
        snprintf(name, sizeof name, "characters/%s.glb", files[i]);
        bench_check(vrrig_model_load(context, bench_data_path(name), NULL, &models[i], &error), &error);
        sources[i] = (vrrig_part_source){files[i], vrrig_model_mesh(models[i]), vrrig_model_skeleton(models[i]),
                                         vrrig_model_weights(models[i])};
    }
    parts_bench b = {.context = context};
    const vrrig_parts_desc desc = {sizeof desc, SOURCES, .sources = sources};
    bench_check(vrrig_parts_create(context, &desc, &b.parts, &error), &error);
    bench_check(vrrig_model_load(context, bench_data_path("characters/" TARGET), NULL, &b.target, &error), &error);
    bench_report("tags and a search of 70 parts, makehuman-female-dense", bench_time(search, &b), "Blender", blender);
    bench_report("joining and skinning the best five", bench_time(assemble, &b), "Blender", blender);

    vrrig_parts_fit_destroy(b.fit);
    vrrig_parts_destroy(b.parts);
    vrrig_model_destroy(b.target);
    for (int i = 0; i < SOURCES; i++)
        vrrig_model_destroy(models[i]);
}
