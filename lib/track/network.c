#include "track/network.h"

#define INPUT_LIMIT 8    // standard deviations
#define OUTPUT_LIMIT 100 // beyond any sane answer, and small enough to square

extern const uint8_t vrrigi_prior_network[];

vrrig_result vrrigi_prior_layers_open(vrrigi_job *job, vrrigi_handle *owner, const vrrig_network *given,
                                      vrrigi_prior_layers *out)
{
    vrrigi_catalogue file = vrrigi_catalogue_open(job, given, VRRIG_NETWORK_PRIOR, vrrigi_prior_network);
    out->input_means = vrrigi_catalogue_table(&file, "input_mean", VRRIGI_PRIOR_INPUTS);
    out->input_gains = vrrigi_catalogue_table(&file, "input_gain", VRRIGI_PRIOR_INPUTS);
    out->output_means = vrrigi_catalogue_table(&file, "output_mean", VRRIGI_PRIOR_OUTPUTS);
    out->output_spreads = vrrigi_catalogue_table(&file, "output_spread", VRRIGI_PRIOR_OUTPUTS);
    out->embed = vrrigi_catalogue_layer(&file, "embed", 1, VRRIGI_PRIOR_INPUTS, VRRIGI_ANY_WIDTH);
    const uint32_t width = out->embed.outputs;
    out->encode = vrrigi_catalogue_layer(&file, "encode", 1, width, width);
    out->recur = vrrigi_catalogue_gru(&file, "recur", width);
    out->memory_size = out->recur.of_memory.inputs;
    out->decode = vrrigi_catalogue_layer(&file, "decode", 1, width + out->memory_size, width);
    out->answer = vrrigi_catalogue_layer(&file, "answer", 1, width, VRRIGI_PRIOR_OUTPUTS);
    VRRIGI_TRY(file.result);

    const uint32_t longest = u32_max(out->embed.inputs, out->decode.inputs);
    VRRIGI_SET(out->rounded, vrrigi_allocate(job, &owner->arena, longest, sizeof *out->rounded));
    VRRIGI_SET(out->state, vrrigi_allocate(job, &owner->arena, longest, sizeof(float)));
    VRRIGI_SET(out->change, vrrigi_allocate(job, &owner->arena, u32_max(longest, 6 * out->memory_size), sizeof(float)));
    return vrrigi_hold(job, owner, given);
}

// state += SiLU(layer(input))
static void add_layer(const vrrigi_prior_layers *layers, const vrrigi_layer *layer, const float *input)
{
    float *state = layers->state, *change = layers->change;
    vrrigi_dense(layer, input, 1, layers->rounded, change);
    for (uint32_t i = 0; i < layer->outputs; i++)
        state[i] += change[i] * vrrigi_sigmoid(change[i]);
}

void vrrigi_prior_layers_run(const vrrigi_prior_layers *layers, const float inputs[VRRIGI_PRIOR_INPUTS], float *memory,
                             float outputs[VRRIGI_PRIOR_OUTPUTS])
{
    float scaled[VRRIGI_PADDED(VRRIGI_PRIOR_INPUTS)] = {0}, *state = layers->state;
    for (int i = 0; i < VRRIGI_PRIOR_INPUTS; i++)
        scaled[i] = f_clamp((inputs[i] - layers->input_means[i]) * layers->input_gains[i], -INPUT_LIMIT, INPUT_LIMIT);
    memset(state, 0, layers->embed.outputs * sizeof *state);
    add_layer(layers, &layers->embed, scaled);
    add_layer(layers, &layers->encode, state);
    vrrigi_gru_step(&layers->recur, state, 1, layers->rounded, layers->change, memory);
    memcpy(state + layers->embed.outputs, memory, layers->memory_size * sizeof *memory);
    add_layer(layers, &layers->decode, state);
    vrrigi_dense(&layers->answer, state, 1, layers->rounded, layers->change);
    for (int i = 0; i < VRRIGI_PRIOR_OUTPUTS; i++)
        outputs[i] = f_clamp(layers->change[i] * layers->output_spreads[i] + layers->output_means[i], -OUTPUT_LIMIT,
                             OUTPUT_LIMIT);
}
