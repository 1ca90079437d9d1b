#include "nn/kernels.h"

#include "core/cpu.h"

#ifdef VRRIGI_AVX2
// With fewer items than this, each VNNI sum waits for the one before, and AVX2 is faster.
#define FEWEST_FOR_VNNI 8

static void by_batch_size(const int8_t *panel, const vrrigi_patches *in, int32_t (*sums)[VRRIGI_PANEL])
{
    (in->item_count < FEWEST_FOR_VNNI ? vrrigi_kernel_avx2 : vrrigi_kernel_avx512)(panel, in, sums);
}
#endif

vrrigi_kernel *vrrigi_kernel_choose(bool has_avx2, bool has_avx512)
{
#ifdef VRRIGI_AVX2
    if (has_avx2)
        return has_avx512 ? by_batch_size : vrrigi_kernel_avx2;
#endif
    (void)has_avx2;
    (void)has_avx512;
    return vrrigi_kernel_128;
}
