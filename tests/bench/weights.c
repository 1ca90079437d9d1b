#include "bench.h"

#include <stdio.h>

typedef struct binding {
    vrrig_context *context;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_bind_desc desc;
} binding;

static void bind_once(void *argument)
{
    const binding *b = argument;
    vrrig_error error;
    vrrig_weights *weights;
    bench_check(vrrig_weights_bind(b->context, b->mesh, b->skeleton, &b->desc, &weights, NULL, &error), &error);
    vrrig_weights_destroy(weights);
}

// Each method on the mannequin, against heat on the same mesh; and heat against itself on a quarter of the triangles.
void bench_weights(vrrig_context *context)
{
    binding b = {.context = context};
    vrrig_error error;
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    vrrig_bind_desc_init(&b.desc, sizeof b.desc);
    double coarser = 0;
    for (body.detail = 0; body.detail <= 3; body.detail++) {
        bench_check(vrrig_mannequin_create(context, &body, &b.mesh, &b.skeleton, NULL, &error), &error);
        char name[64];
        b.desc.method = VRRIG_BIND_HEAT;
        const double heat = bench_time(bind_once, &b);
        snprintf(name, sizeof name, "bind heat, %u triangles", vrrig_mesh_triangle_count(b.mesh));
        if (body.detail)
            bench_report(name, heat, "a quarter as many", coarser);
        coarser = heat;
        for (b.desc.method = VRRIG_BIND_AUTO; b.desc.method <= VRRIG_BIND_VOXEL && body.detail % 2;
             b.desc.method += 2) {
            snprintf(name, sizeof name, "bind %s, %u triangles", b.desc.method == VRRIG_BIND_AUTO ? "auto" : "voxel",
                     vrrig_mesh_triangle_count(b.mesh));
            bench_report(name, bench_time(bind_once, &b), "heat", heat);
        }
        vrrig_skeleton_destroy(b.skeleton);
        vrrig_mesh_destroy(b.mesh);
    }
}
