// Binds any mesh to any skeleton, and adds twist joints and secondary ones.
#include "fuzz.h"

void fuzz_one(fuzz_input *input)
{
    vrrig_bind_desc desc;
    vrrig_bind_desc_init(&desc, sizeof desc);
    desc.method = take_below(input, VRRIG_BIND_METHOD_COUNT);
    desc.max_influences = 1 + take_below(input, VRRIG_MAX_INFLUENCES);
    desc.resolution = 16 + take_below(input, 24);
    const vrrig_mesh *mesh = take_mesh(input);
    const vrrig_skeleton *skeleton = take_skeleton(input);
    vrrig_weights *weights, *shared;
    if (!mesh || !skeleton || !succeeded(vrrig_weights_bind(context, mesh, skeleton, &desc, &weights, NULL, &error)))
        return;
    check_weights(keep(weights), mesh, skeleton);

    vrrig_skeleton *twisting;
    if (succeeded(vrrig_twist_add(context, mesh, skeleton, weights, NULL, &twisting, &shared, &error)))
        check_weights(keep(shared), mesh, keep(twisting));

    uint8_t *garbs = allocate(mesh->vertex_count, 1);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        garbs[v] = (uint8_t)take_below(input, VRRIG_GARB_COUNT);
    vrrig_skeleton *chained;
    vrrig_springs *springs;
    if (succeeded(vrrig_secondary_add(context, mesh, skeleton, weights, garbs, &chained, &shared, &springs, &error))) {
        keep(springs);
        check_weights(keep(shared), mesh, keep(chained));
    }
}
