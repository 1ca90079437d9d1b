#include "support/test.h"

#include "core/context.h"
#include "track/network.h"

enum {
    ROWS = 12,
    COLUMNS = VRRIGI_LAYER_LIMIT
};

static int8_t weight_at(const int8_t *weights, int row, int column)
{
    const int block =
        row / VRRIGI_LAYER_BLOCK_ROWS * (COLUMNS / VRRIGI_LAYER_BLOCK_COLUMNS) + column / VRRIGI_LAYER_BLOCK_COLUMNS;
    return weights[(block * VRRIGI_LAYER_BLOCK_ROWS + row % VRRIGI_LAYER_BLOCK_ROWS) * VRRIGI_LAYER_BLOCK_COLUMNS +
                   column % VRRIGI_LAYER_BLOCK_COLUMNS];
}

TEST(every_kernel_gives_the_product_of_the_matrix_even_at_the_extremes)
{
    const vrrigi_layer_kernel kernels[] = {vrrigi_layer_sum_scalar, vrrigi_layer_kernel_choose(false),
                                           vrrigi_layer_kernel_choose(context->has_avx2)};
    vrrigi_random random = {1};
    int8_t weights[ROWS * COLUMNS];
    float input[COLUMNS], steps[ROWS], biases[ROWS], output[3][ROWS];
    const vrrigi_layer layer = {ROWS, COLUMNS, weights, steps, biases};
    for (int extreme = 0; extreme < 2; extreme++) {
        for (int i = 0; i < ROWS * COLUMNS; i++)
            weights[i] = (int8_t)(extreme ? -127 : (int)random_below(&random, 255) - 127);
        for (int column = 0; column < COLUMNS; column++)
            input[column] = extreme ? -3 : random_between(&random, -3, 3);
        for (int row = 0; row < ROWS; row++) {
            steps[row] = random_between(&random, 1e-4f, 1e-3f);
            biases[row] = random_between(&random, -1, 1);
        }
        for (int k = 0; k < 3; k++) {
            vrrigi_layer_apply(&layer, kernels[k], input, output[k]);
            assert_memory_equal(output[k], output[0], sizeof output[0]);
        }
        for (int row = 0; row < ROWS; row++) {
            double sum = 0;
            for (int column = 0; column < COLUMNS; column++)
                sum += (double)weight_at(weights, row, column) * input[column];
            ASSERT_NEAR(output[0][row], sum * steps[row] + biases[row], 0.01);
        }
    }
}

TEST(the_network_gives_the_same_bits_with_any_kernel_and_stays_bounded)
{
    vrrigi_random random = {2};
    float inputs[VRRIGI_NETWORK_INPUTS], memory[2][VRRIGI_NETWORK_MEMORY] = {{0}}, outputs[2][VRRIGI_NETWORK_OUTPUTS];
    for (int step = 0; step < 40; step++) {
        for (int i = 0; i < VRRIGI_NETWORK_INPUTS; i++)
            inputs[i] = random_between(&random, -1, 1) * (step < 20 ? 1 : 1e20f);
        vrrigi_network_step(vrrigi_layer_sum_scalar, inputs, memory[0], outputs[0]);
        vrrigi_network_step(vrrigi_layer_kernel_choose(context->has_avx2), inputs, memory[1], outputs[1]);
        assert_memory_equal(outputs[0], outputs[1], sizeof outputs[0]);
        assert_true(f_all_finite(outputs[0], VRRIGI_NETWORK_OUTPUTS));
        for (int i = 0; i < VRRIGI_NETWORK_MEMORY; i++)
            ASSERT_BELOW(fabsf(memory[0][i]), 1.0001f);
    }
}

RUN_TESTS(CASE(every_kernel_gives_the_product_of_the_matrix_even_at_the_extremes),
          CASE(the_network_gives_the_same_bits_with_any_kernel_and_stays_bounded))
