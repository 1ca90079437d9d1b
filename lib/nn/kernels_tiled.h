// The body of a vector kernel. The file that includes this defines:
//
//     KERNEL, TARGET          the function's name, and its attribute
//     TILE                    how many items' sums fit in the registers
//     totals, weights         the types that hold a panel's sums, and a pair of its columns
//     zero, load, add, store  what is done with them
#include "core/error.h"

// `count` is a constant wherever this is inlined, so the loops over it unroll and the sums stay in registers.
TARGET VRRIGI_INLINE void sum_tile(const int8_t *panel, const vrrigi_patches *in, uint32_t first, uint32_t count,
                                   int32_t (*sums)[VRRIGI_PANEL])
{
    totals tile[TILE];
    VRRIGI_UNROLL
    for (uint32_t i = 0; i < count; i++)
        tile[i] = zero();
    for (uint32_t run = 0; run < in->run_count; run++) {
        const int16_t *values = in->values + first * in->item_stride + run * in->run_stride;
        const uint32_t pairs = count == 1 ? VRRIGI_PANEL / 2 : 1; // one item alone would spend its time on the loop
        for (const int16_t *end = values + in->run_length; values < end;) {
            VRRIGI_UNROLL
            for (uint32_t pair = 0; pair < pairs; pair++, values += 2, panel += 2 * VRRIGI_PANEL) {
                const weights columns = load(panel);
                VRRIGI_UNROLL
                for (uint32_t i = 0; i < count; i++)
                    tile[i] = add(tile[i], columns, values + i * in->item_stride);
            }
        }
    }
    VRRIGI_UNROLL
    for (uint32_t i = 0; i < count; i++)
        store(sums[first + i], tile[i]);
}

TARGET void KERNEL(const int8_t *panel, const vrrigi_patches *in, int32_t (*sums)[VRRIGI_PANEL])
{
    uint32_t first = 0;
    for (; first + TILE <= in->item_count; first += TILE)
        sum_tile(panel, in, first, TILE, sums);
    for (; TILE > 2 && first + 2 <= in->item_count; first += 2)
        sum_tile(panel, in, first, 2, sums);
    for (; first < in->item_count; first++)
        sum_tile(panel, in, first, 1, sums);
}
