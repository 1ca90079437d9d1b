#include "bench.h"

typedef struct subject {
    vrrig_context *context;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
} subject;

static void find_skeleton(void *argument)
{
    const subject *s = argument;
    vrrig_error error;
    vrrig_silhouette *silhouette;
    bench_check(vrrig_silhouette_create(s->context, s->mesh, NULL, &silhouette, &error), &error);
    vrrig_silhouette_destroy(silhouette);
}

static void bind_by_voxels(void *argument)
{
    const subject *s = argument;
    vrrig_error error;
    vrrig_weights *weights;
    vrrig_bind_desc desc;
    vrrig_bind_desc_init(&desc, sizeof desc);
    desc.method = VRRIG_BIND_VOXEL;
    bench_check(vrrig_weights_bind(s->context, s->mesh, s->skeleton, &desc, &weights, NULL, &error), &error);
    vrrig_weights_destroy(weights);
}

void bench_silhouette(vrrig_context *context)
{
    subject s = {.context = context};
    vrrig_error error;
    bench_check(vrrig_mannequin_create(context, NULL, &s.mesh, &s.skeleton, NULL, &error), &error);
    bench_report("silhouette skeleton of the mannequin", bench_time(find_skeleton, &s), "voxel binding of it",
                 bench_time(bind_by_voxels, &s));
    vrrig_skeleton_destroy(s.skeleton);
    vrrig_mesh_destroy(s.mesh);
}
