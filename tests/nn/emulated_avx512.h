// The AVX-512 kernel over SIMDe's portable instructions, so that it is tested on processors that lack the real ones.
#pragma once

#include "core/cpu.h"
#include "nn/kernels.h"

#if defined(VRRIGI_AVX2) && defined(HAS_SIMDE)
#define EMULATES_AVX512
vrrigi_kernel emulated_avx512;
#endif
