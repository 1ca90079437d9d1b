// Reads a stored part database, and rigs a mannequin from it.
#include "fuzz.h"

void fuzz_one(fuzz_input *input)
{
    vrrig_parts *parts;
    const uint8_t *bytes = take_sealed(input);
    if (!succeeded(vrrig_parts_decode(context, bytes, input->size, &parts, &error)))
        return;
    keep(parts);

    vrrig_mannequin_desc person;
    vrrig_rig_desc desc;
    vrrig_mannequin_desc_init(&person, sizeof person);
    vrrig_rig_desc_init(&desc, sizeof desc);
    person.detail = 0;
    desc.flags = VRRIG_RIG_FORCE | (bytes[input->size - 1] & (VRRIG_RIG_NO_FINGERS | VRRIG_RIG_NO_EYES));
    vrrig_mesh *mesh;
    vrrig_parts_fit *fit;
    vrrig_rig *rig;
    if (MUST_SUCCEED(vrrig_mannequin_create(context, &person, &mesh, NULL, NULL, &error)) &&
        succeeded(vrrig_parts_fit_create(context, parts, keep(mesh), &desc, &fit, &error)) &&
        succeeded(vrrig_parts_fit_assemble(keep(fit), NULL, &rig, &error)))
        check_weights(vrrig_rig_weights(keep(rig)), mesh, vrrig_rig_skeleton(rig));
}
