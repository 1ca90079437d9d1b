// Reads a stored part database, and rigs a mannequin from it.
#include "fuzz.h"

void fuzz_one(fuzz_input *input)
{
    vrrig_parts *parts;
    const uint8_t *bytes = take_sealed(input);
    if (!succeeded(vrrig_parts_decode(context, bytes, input->size, &parts, &error)))
        return;
    keep(parts);

    vrrig_rig_desc desc;
    const vrrig_mesh *mesh = make_target(bytes[input->size - 1], &desc);
    vrrig_parts_fit *fit;
    vrrig_rig *rig;
    if (mesh && succeeded(vrrig_parts_fit_create(context, parts, mesh, &desc, &fit, &error)) &&
        succeeded(vrrig_parts_fit_assemble(keep(fit), NULL, &rig, &error)))
        check_weights(vrrig_rig_weights(keep(rig)), mesh, vrrig_rig_skeleton(rig));
}
