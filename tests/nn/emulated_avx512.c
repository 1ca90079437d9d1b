#include "emulated_avx512.h"

#ifdef EMULATES_AVX512
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define KERNEL emulated_avx512
#define TARGET
#include "nn/kernels_avx512.c" // NOLINT(bugprone-suspicious-include)
#endif
