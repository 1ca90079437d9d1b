#include "emulated_avx512.h"
#include "forge.h"

#include "core/context.h"

static uint32_t list_kernels(vrrigi_kernel **out)
{
    uint32_t count = 0;
    out[count++] = vrrigi_kernel_scalar;
    out[count++] = vrrigi_kernel_128;
    out[count++] = vrrigi_kernel_choose(context->has_avx2, false);
    out[count++] = vrrigi_kernel_choose(context->has_avx2, context->has_avx512);
#ifdef EMULATES_AVX512
    out[count++] = emulated_avx512;
#endif
    return count;
}

static vrrigi_layer random_layer(uint32_t side, uint32_t inputs, uint32_t outputs)
{
    const forged_entry entries[] = {{"layer", side, inputs, outputs}, {0}};
    vrrigi_catalogue file = vrrigi_catalogue_open(&job, forge_network(1, entries, 1e-3f), 1, NULL);
    const vrrigi_layer layer = vrrigi_catalogue_layer(&file, "layer", side, inputs, outputs);
    ASSERT_OK(file.result);
    return layer;
}

static float *random_values(size_t count)
{
    vrrigi_random random = {count};
    float *values = TEST_ARRAY(float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = random_between(&random, -3, 3);
    return values;
}

static double weight_at(const vrrigi_layer *layer, uint32_t row, uint32_t column)
{
    const uint32_t columns = layer->side * layer->side * layer->inputs, place = row % VRRIGI_PANEL;
    const int8_t *pair = layer->weights + (row - place) * columns + (column / 2 * VRRIGI_PANEL + place) * 2;
    return pair[column % 2] * (double)layer->steps[row];
}

TEST(every_kernel_gives_a_batch_the_product_of_the_matrix_and_the_same_bits)
{
    enum {
        COUNT = 43, // more than a batch, and no multiple of a tile
        INPUTS = 1040,
        OUTPUTS = 48
    };
    vrrigi_kernel *kernels[5];
    vrrigi_layer layer = random_layer(1, INPUTS, OUTPUTS);
    const float *in = random_values(COUNT * INPUTS);
    int16_t *rounded = TEST_ARRAY(int16_t, COUNT * INPUTS);
    float *batch = TEST_ARRAY(float, COUNT *OUTPUTS), alone[OUTPUTS];
    for (uint32_t k = list_kernels(kernels); k-- > 0;) {
        layer.kernel = kernels[k];
        vrrigi_dense(&layer, in, COUNT, rounded, batch);
        layer.kernel = vrrigi_kernel_scalar;
        for (uint32_t i = 0; i < COUNT; i++) {
            vrrigi_dense(&layer, in + i * INPUTS, 1, rounded, alone);
            assert_memory_equal(alone, batch + i * OUTPUTS, sizeof alone);
        }
    }
    for (uint32_t row = 0; row < OUTPUTS; row++) {
        double sum = layer.biases[row];
        for (uint32_t column = 0; column < INPUTS; column++)
            sum += weight_at(&layer, row, column) * in[column];
        ASSERT_NEAR(batch[row], sum, 0.002);
    }
}

TEST(the_widest_layer_does_not_overflow)
{
    enum {
        INPUTS = VRRIG_MAX_NETWORK_WIDTH
    };
    vrrigi_kernel *kernels[5];
    vrrigi_layer layer = random_layer(1, INPUTS, VRRIGI_PANEL);
    float *in = TEST_ARRAY(float, INPUTS), out[VRRIGI_PANEL];
    layer.weights = memset(TEST_ARRAY(int8_t, INPUTS * VRRIGI_PANEL), INT8_MIN, INPUTS * VRRIGI_PANEL);
    for (uint32_t i = 0; i < INPUTS; i++)
        in[i] = -1;
    for (uint32_t k = list_kernels(kernels); k-- > 0;) {
        layer.kernel = kernels[k];
        vrrigi_dense(&layer, in, 1, TEST_ARRAY(int16_t, INPUTS), out);
        ASSERT_NEAR(out[0], 128.0 * INPUTS * layer.steps[0] + layer.biases[0], 0.2);
    }
}

static double convolved(const vrrigi_layer *layer, vrrigi_image in, uint32_t x, uint32_t y, uint32_t row)
{
    double sum = layer->biases[row];
    for (uint32_t tap = 0; tap < layer->side * layer->side; tap++) {
        const uint32_t u = x + tap % layer->side - layer->side / 2, v = y + tap / layer->side - layer->side / 2;
        for (uint32_t c = 0; c < in.channels && u < in.width && v < in.height; c++)
            sum += weight_at(layer, row, tap * in.channels + c) * vrrigi_pixel(in, u, v)[c];
    }
    return sum;
}

TEST(a_convolution_is_the_sum_over_its_window_with_any_kernel)
{
    vrrigi_kernel *kernels[5];
    const vrrigi_image in = {37, 5, 32, random_values(37 * 5 * 32)};
    for (uint32_t shape = 0; shape < 4; shape++) {
        const uint32_t stride = 1 + shape % 2;
        vrrigi_layer layer = random_layer(shape < 2 ? 3 : 1, in.channels, 32);
        vrrigi_image first, out;
        ASSERT_OK(vrrigi_convolve(&job, &layer, in, stride, &first));
        assert_int_equal(first.width, stride == 1 ? 37 : 19);
        for (uint32_t i = 0; i < first.width * first.height * first.channels; i++) {
            const uint32_t pixel = i / first.channels;
            ASSERT_NEAR(
                first.values[i],
                convolved(&layer, in, pixel % first.width * stride, pixel / first.width * stride, i % first.channels),
                0.002);
        }
        for (uint32_t k = list_kernels(kernels); k-- > 0;) {
            layer.kernel = kernels[k];
            ASSERT_OK(vrrigi_convolve(&job, &layer, in, stride, &out));
            assert_memory_equal(out.values, first.values, vrrigi_image_size(out) * sizeof(float));
        }
    }
}

TEST(a_batch_of_memories_steps_as_each_would_alone)
{
    const vrrigi_gru gru = {random_layer(1, 32, 48), random_layer(1, 16, 48)};
    const float *in = random_values(3 * 32);
    float together[3][16] = {{0}}, alone[3][16] = {{0}}, gates[3 * 6 * 16];
    int16_t rounded[3 * 32];
    for (int step = 0; step < 4; step++) {
        vrrigi_gru_step(&gru, in, 3, rounded, gates, (float *)together);
        for (int i = 0; i < 3; i++)
            vrrigi_gru_step(&gru, in + 32 * i, 1, rounded, gates, alone[i]);
    }
    assert_memory_equal(together, alone, sizeof alone);
    ASSERT_ABOVE(fabsf(alone[0][0] - alone[1][0]), 1e-4);
}

RUN_TESTS(CASE(every_kernel_gives_a_batch_the_product_of_the_matrix_and_the_same_bits),
          CASE(the_widest_layer_does_not_overflow), CASE(a_convolution_is_the_sum_over_its_window_with_any_kernel),
          CASE(a_batch_of_memories_steps_as_each_would_alone))
