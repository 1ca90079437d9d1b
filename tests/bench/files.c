// Reading and writing at a usual size, against a memcpy of the file; then at ten times that, against the usual size.
#include "cost.h"

#include "core/random.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct sizes {
    const char *name;
    uint32_t vertices, joints, frames;
} sizes;

typedef struct work {
    vrrig_context *context;
    vrrig_model *model;
    vrrig_save_desc desc;
    void *file;
    uint64_t size;
    vrrig_error error;
} work;

static void *zeros(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        exit(EXIT_FAILURE);
    return memory;
}

static void add_rig(work *w, sizes s, vrrigi_random *random)
{
    int32_t *parents = zeros(s.joints, sizeof *parents);
    vrrig_transform *poses = zeros((size_t)s.joints * s.frames, sizeof *poses);
    double *times = zeros(s.frames, sizeof *times);
    uint16_t *joints = zeros(4 * (size_t)s.vertices, sizeof *joints);
    float *shares = zeros(4 * (size_t)s.vertices, sizeof *shares);
    for (uint32_t f = 0; f < s.frames; f++) {
        times[f] = f / 60.0;
        for (uint32_t j = 0; j < s.joints; j++) {
            parents[j] = j == 0 ? VRRIG_NONE : (int32_t)(j - 1) / 2;
            poses[(size_t)f * s.joints + j] = transform_make(v3_make(0, 0.1f, 0), random_rotation(random, 1));
        }
    }
    for (size_t i = 0; i < 4 * (size_t)s.vertices; i++) {
        joints[i] = (uint16_t)random_below(random, s.joints);
        shares[i] = random_between(random, 0.1f, 1);
    }
    const vrrig_skeleton_desc skeleton_desc = {sizeof skeleton_desc, s.joints, parents, poses, NULL, NULL, NULL};
    const vrrig_weights_desc weights_desc = {sizeof weights_desc, s.vertices, s.joints, 4, joints, shares, 0, 0};
    const vrrig_clip_desc clip_desc = {sizeof clip_desc, s.joints, s.frames, 0, times, poses};
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_clip *clip;
    bench_check(vrrig_skeleton_create(w->context, &skeleton_desc, &skeleton, &w->error), &w->error);
    bench_check(vrrig_weights_create(w->context, &weights_desc, &weights, &w->error), &w->error);
    bench_check(vrrig_clip_create(w->context, &clip_desc, &clip, &w->error), &w->error);
    bench_check(vrrig_model_set_rig(w->model, skeleton, weights, NULL, &w->error), &w->error);
    bench_check(vrrig_model_add_clip(w->model, clip, NULL, &w->error), &w->error);
    vrrig_skeleton_destroy(skeleton);
    vrrig_weights_destroy(weights);
    vrrig_clip_destroy(clip);
    free(parents);
    free(poses);
    free(times);
    free(joints);
    free(shares);
}

static void make_model(work *w, sizes s)
{
    vrrigi_random random = {1};
    v3 *positions = zeros(s.vertices, sizeof *positions);
    for (uint32_t v = 0; v < s.vertices; v++)
        positions[v] = random_in_ball(&random);
    vrrig_mesh_desc desc;
    vrrig_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = s.vertices;
    desc.triangle_count = s.vertices / 3;
    desc.positions = positions->raw;
    vrrig_mesh *mesh;
    bench_check(vrrig_mesh_create(w->context, &desc, &mesh, &w->error), &w->error);
    bench_check(vrrig_model_create(w->context, mesh, &w->model, &w->error), &w->error);
    vrrig_mesh_destroy(mesh);
    free(positions);
    add_rig(w, s, &random);
}

// Reads the file, sets its rig again, and writes it.
static void pass_through(void *argument)
{
    work *w = argument;
    vrrig_model *model;
    uint64_t size;
    bench_check(vrrig_model_decode(w->context, w->file, w->size, NULL, &model, &w->error), &w->error);
    bench_check(vrrig_model_set_rig(model, vrrig_model_skeleton(model), vrrig_model_weights(model), NULL, &w->error),
                &w->error);
    bench_check(vrrig_model_encode(model, &w->desc, NULL, 0, &size, &w->error), &w->error);
    vrrig_model_destroy(model);
}

static bench_cost cost_of_pass(vrrig_context *context, vrrig_format format, sizes s, uint64_t *out_size)
{
    work w = {.context = context, .desc = {.size = sizeof w.desc, .format = format}};
    make_model(&w, s);
    bench_check(vrrig_model_encode(w.model, &w.desc, NULL, 0, &w.size, &w.error), &w.error);
    w.file = zeros((size_t)w.size, 1);
    bench_check(vrrig_model_encode(w.model, &w.desc, w.file, w.size, out_size, &w.error), &w.error);
    const bench_cost cost = bench_cost_of(pass_through, &w);
    vrrig_model_destroy(w.model);
    free(w.file);
    return cost;
}

void bench_files(vrrig_context *context)
{
    context = bench_counted_context();
    const sizes usual = {"usual", 15000, 60, 300};
    const sizes larger[] = {{"vertices", 150000, 60, 300}, {"joints", 15000, 600, 300}, {"frames", 15000, 60, 3000}};
    for (int is_motion = 0; is_motion < 2; is_motion++) {
        const vrrig_format format = is_motion ? VRRIG_FORMAT_BVH : VRRIG_FORMAT_GLB;
        const char *kind = is_motion ? "BVH" : "GLB";
        char label[64];
        uint64_t size;
        const bench_cost cost = cost_of_pass(context, format, usual, &size);
        snprintf(label, sizeof label, "%s: read, set the rig, write", kind);
        bench_report(label, cost.seconds, "memcpy of the file", bench_memcpy((size_t)size));
        for (size_t i = (size_t)is_motion; i < sizeof larger / sizeof *larger; i++)
            bench_report_growth(kind, larger[i].name, cost_of_pass(context, format, larger[i], &size), cost);
    }
    vrrig_context_destroy(context);
}
