#include "bench.h"

#include "core/random.h"
#include "skeleton/skeleton.h"

#include <stdlib.h>

typedef struct skinning {
    vrrig_palette *palette;
    const vrrig_weights *weights;
    vrrig_skinner *skinner; // or NULL, for the file's order
    vrrig_skin_desc desc;
} skinning;

static void skin_once(void *argument)
{
    const skinning *s = argument;
    vrrig_error error;
    bench_check(s->skinner ? vrrig_skinner_apply(s->skinner, s->palette, &s->desc, &error)
                           : vrrig_skin(s->palette, s->weights, &s->desc, &error),
                &error);
}

static double time_method(vrrig_context *context, const vrrig_skeleton *skeleton, vrrig_skinning method, skinning *s)
{
    vrrig_error error;
    vrrigi_random random = {1};
    vrrig_transform *pose = malloc(skeleton->joint_count * sizeof *pose);
    bench_check(vrrig_skeleton_get_rest(skeleton, pose, skeleton->joint_count, &error), &error);
    for (uint32_t j = 0; j < skeleton->joint_count; j++)
        quat_store(pose[j].rotation, quat_mul(quat_load(pose[j].rotation), random_rotation(&random, 0.5f)));
    bench_check(vrrig_palette_create(context, skeleton, method, &s->palette, &error), &error);
    bench_check(vrrig_palette_set_pose(s->palette, pose, skeleton->joint_count, &error), &error);
    const double seconds = bench_time(skin_once, s);
    vrrig_palette_destroy(s->palette);
    free(pose);
    return seconds;
}

// Positions and normals, in the file's vertex order and then sorted, on one thread.
void bench_skin(vrrig_context *context)
{
    const char *path = bench_data_path("characters/makehuman-male.glb");
    if (!path)
        return;
    vrrig_error error;
    vrrig_model *model;
    bench_check(vrrig_model_load(context, path, NULL, &model, &error), &error);
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    const uint32_t count = vrrig_mesh_vertex_count(mesh);
    const size_t floats = (size_t)3 * count;
    float *arrays = malloc(4 * floats * sizeof *arrays);
    bench_check(vrrig_mesh_get_attribute(mesh, VRRIG_ATTRIBUTE_POSITION, arrays, count, 0, &error), &error);
    bench_check(vrrig_mesh_get_attribute(mesh, VRRIG_ATTRIBUTE_NORMAL, arrays + floats, count, 0, &error), &error);

    skinning s = {.weights = vrrig_model_weights(model)};
    vrrig_skin_desc_init(&s.desc, sizeof s.desc);
    s.desc.vertex_count = count;
    s.desc.positions = arrays;
    s.desc.normals = arrays + floats;
    s.desc.out_positions = arrays + 2 * floats;
    s.desc.out_normals = arrays + 3 * floats;
    skinning sorted = s;
    bench_check(vrrig_skinner_create(context, mesh, s.weights, &sorted.skinner, &error), &error);
    sorted.desc.positions = sorted.desc.normals = NULL;

    // A shared processor slows down in bursts. So all take turns, the baseline too, and each keeps its best median.
    double copy = INFINITY, plain[2] = {INFINITY, INFINITY}, fast[2] = {INFINITY, INFINITY};
    for (int round = 0; round < 4; round++) {
        copy = fmin(copy, bench_memcpy(2 * floats * sizeof *arrays));
        for (vrrig_skinning method = 0; method < 2; method++) {
            plain[method] = fmin(plain[method], time_method(context, vrrig_model_skeleton(model), method, &s));
            fast[method] = fmin(fast[method], time_method(context, vrrig_model_skeleton(model), method, &sorted));
        }
    }
    bench_report("linear blend skinning of makehuman-male.glb", plain[0], "memcpy of its output", copy);
    bench_report("dual quaternion skinning of the same", plain[1], "linear blend", plain[0]);
    bench_report("linear blend through a skinner", fast[0], "memcpy of its output", copy);
    bench_report("dual quaternions through a skinner", fast[1], "linear blend", fast[0]);
    vrrig_skinner_destroy(sorted.skinner);
    free(arrays);
    vrrig_model_destroy(model);
}
