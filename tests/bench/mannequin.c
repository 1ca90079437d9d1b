#include "bench.h"

#include <stdio.h>

typedef struct order {
    vrrig_context *context;
    vrrig_mannequin_desc desc;
    size_t bytes; // of the mesh that it gave
} order;

static void make_body(void *argument)
{
    order *o = argument;
    vrrig_error error;
    vrrig_mesh *mesh;
    bench_check(vrrig_mannequin_create(o->context, &o->desc, &mesh, NULL, NULL, &error), &error);
    o->bytes = vrrig_mesh_vertex_count(mesh) * sizeof(float[6]) + vrrig_mesh_triangle_count(mesh) * sizeof(uint32_t[3]);
    vrrig_mesh_destroy(mesh);
}

void bench_mannequin(vrrig_context *context)
{
    order o = {.context = context};
    vrrig_mannequin_desc_init(&o.desc, sizeof o.desc);
    for (o.desc.detail = 1; o.desc.detail <= 2; o.desc.detail++) {
        char name[64];
        snprintf(name, sizeof name, "mannequin mesh, detail %u", o.desc.detail);
        const double seconds = bench_time(make_body, &o);
        bench_report(name, seconds, "memcpy of the mesh", bench_memcpy(o.bytes));
    }
}
