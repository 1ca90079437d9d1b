// Reads a stored body model, fits it to a mannequin, and reshapes that.
#include "fuzz.h"

void fuzz_one(fuzz_input *input)
{
    const uint8_t *bytes = take_sealed(input);
    vrrig_body *body;
    if (!succeeded(vrrig_body_decode(context, bytes, input->size, &body, &error)))
        return;
    keep(body);

    vrrig_rig_desc desc;
    vrrig_mesh *scan = make_target(bytes[input->size - 1], &desc), *mesh;
    vrrig_skeleton *skeleton;
    vrrig_body_fit *fit;
    vrrig_reshaper *reshaper;
    if (!scan || !succeeded(vrrig_body_fit_create(context, body, scan, &desc, &fit, &error)))
        return;
    const vrrig_rig *rig = vrrig_body_fit_rig(keep(fit));
    check_weights(vrrig_rig_weights(rig), scan, vrrig_rig_skeleton(rig));
    if (succeeded(vrrig_reshaper_create(context, fit, NULL, &reshaper, &error)) &&
        succeeded(vrrig_reshaper_apply(keep(reshaper), (const float[]){1.8f, 80}, 2, &mesh, &skeleton, NULL, &error)))
        check_weights(vrrig_rig_weights(rig), keep(mesh), keep(skeleton));
}
