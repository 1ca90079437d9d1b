#include "bench.h"

typedef struct subject {
    vrrig_context *context;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_rig_desc desc;
} subject;

static void rig(void *argument)
{
    const subject *s = argument;
    vrrig_error error;
    vrrig_rig *made;
    bench_check(vrrig_rig_create(s->context, s->mesh, &s->desc, &made, &error), &error);
    vrrig_rig_destroy(made);
}

static void bind_by_heat(void *argument)
{
    const subject *s = argument;
    vrrig_error error;
    vrrig_weights *weights;
    vrrig_bind_desc desc;
    vrrig_bind_desc_init(&desc, sizeof desc);
    desc.method = VRRIG_BIND_HEAT;
    bench_check(vrrig_weights_bind(s->context, s->mesh, s->skeleton, &desc, &weights, NULL, &error), &error);
    vrrig_weights_destroy(weights);
}

void bench_rig(vrrig_context *context)
{
    subject s = {.context = context};
    vrrig_error error;
    bench_check(vrrig_mannequin_create(context, NULL, &s.mesh, &s.skeleton, NULL, &error), &error);
    vrrig_rig_desc_init(&s.desc, sizeof s.desc);
    const double heat = bench_time(bind_by_heat, &s);
    bench_report("whole rig of the mannequin", bench_time(rig, &s), "bone heat of it", heat);
    s.desc.flags = VRRIG_RIG_NO_WEIGHTS;
    bench_report("humanoid skeleton of the mannequin", bench_time(rig, &s), "bone heat of it", heat);
    vrrig_skeleton_destroy(s.skeleton);
    vrrig_mesh_destroy(s.mesh);
}
