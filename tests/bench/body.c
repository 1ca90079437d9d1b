#include "bench.h"
#include "peer.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct scan_bench {
    vrrig_context *context;
    vrrig_body *body;
    vrrig_mesh *scan;
    vrrig_body_fit *fit;
    vrrig_reshaper *reshaper;
} scan_bench;

static void fit(void *argument)
{
    scan_bench *s = argument;
    vrrig_error error;
    vrrig_body_fit_destroy(s->fit);
    bench_check(vrrig_body_fit_create(s->context, s->body, s->scan, NULL, &s->fit, &error), &error);
}

static void prepare(void *argument)
{
    scan_bench *s = argument;
    vrrig_error error;
    vrrig_reshaper_destroy(s->reshaper);
    bench_check(vrrig_reshaper_create(s->context, s->fit, NULL, &s->reshaper, &error), &error);
}

static void reshape(void *argument)
{
    const scan_bench *s = argument;
    const float wanted[VRRIG_MEASURE_COUNT] = {[VRRIG_MEASURE_HEIGHT] = 1.85f, [VRRIG_MEASURE_WAIST] = 1};
    vrrig_error error;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    bench_check(vrrig_reshaper_apply(s->reshaper, wanted, VRRIG_MEASURE_COUNT, &mesh, &skeleton, NULL, &error), &error);
    vrrig_mesh_destroy(mesh);
    vrrig_skeleton_destroy(skeleton);
}

// A model of 50 of the real bodies, or else of the mannequins.
static void build_model(scan_bench *s)
{
    enum {
        EXAMPLES = 50
    };
    vrrig_error error;
    vrrig_model *first = NULL;
    vrrig_body_desc desc;
    vrrig_body_desc_init(&desc, sizeof desc);
    float *positions = NULL;
    const char *path = bench_data_path("bodies/template.glb");
    if (path) {
        bench_check(vrrig_model_load(s->context, path, NULL, &first, &error), &error);
        desc.mesh = vrrig_model_mesh(first);
        desc.skeleton = vrrig_model_skeleton(first);
        desc.weights = vrrig_model_weights(first);
        const size_t size = sizeof(float[3]) * vrrig_mesh_vertex_count(desc.mesh);
        FILE *file = (path = bench_data_path("bodies/positions.f32")) ? fopen(path, "rb") : NULL;
        desc.positions = positions = malloc(EXAMPLES * size);
        desc.example_count = file && positions ? (uint32_t)fread(positions, size, EXAMPLES, file) : 0;
        if (file)
            fclose(file);
    }
    bench_check(vrrig_body_create(s->context, &desc, &s->body, &error), &error);
    vrrig_model_destroy(first);
    free(positions);
}

void bench_body(vrrig_context *context)
{
    scan_bench s = {.context = context};
    vrrig_error error;
    vrrig_mannequin_desc person;
    vrrig_mannequin_desc_init(&person, sizeof person);
    person.detail = 3;
    person.arm_angle = 0.5f;
    bench_check(vrrig_mannequin_create(context, &person, &s.scan, NULL, NULL, &error), &error);
    build_model(&s);

    char work[64];
    snprintf(work, sizeof work, "body fit and rig of %u vertices", vrrig_mesh_vertex_count(s.scan));
    const double blender = bench_blender_seconds("makehuman-female-dense.glb"), fitting = bench_time(fit, &s);
    if (blender > 0)
        bench_report(work, fitting, "Blender on makehuman-female-dense", blender);
    bench_report("making it ready to reshape", bench_time(prepare, &s), "the fit", fitting);
    bench_report("one reshape of it", bench_time(reshape, &s), "the fit", fitting);
    vrrig_reshaper_destroy(s.reshaper);
    vrrig_body_fit_destroy(s.fit);
    vrrig_mesh_destroy(s.scan);
    vrrig_body_destroy(s.body);
}
