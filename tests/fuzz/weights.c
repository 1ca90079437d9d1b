// Reads weights CSV for the sample post.
#include "fuzz.h"

static const vrrig_model *post(void)
{
    static vrrig_model *model;
    if (!model) {
        vrrig_context *own;
        CHECK(vrrig_context_create(NULL, &own, &error) == VRRIG_OK);
        CHECK(vrrig_model_load(own, FUZZ_SAMPLES "/post.gltf", NULL, &model, &error) == VRRIG_OK);
        vrrig_context_destroy(own);
    }
    return model;
}

void fuzz_one(fuzz_input *input)
{
    const vrrig_mesh *mesh = vrrig_model_mesh(post());
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(post());
    vrrig_weights *weights;
    if (succeeded(vrrig_weights_decode(context, input->data, input->size, mesh, skeleton, &weights, &error)))
        check_weights(keep(weights), mesh, skeleton);
}
