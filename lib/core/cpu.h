// Which vector instructions a kernel may use.
#pragma once

#include <stdbool.h>

// A function marked VRRIGI_TARGET_AVX2 may use AVX2, FMA and F16C, and be called only if vrrigi_cpu_has_avx2().
#if defined(__x86_64__) && defined(__GNUC__)
#define VRRIGI_AVX2 1
#define VRRIGI_TARGET_AVX2 __attribute__((target("avx2,fma,f16c")))
#define VRRIGI_TARGET_AVX512 __attribute__((target("avx2,avx512f,avx512bw,avx512vnni")))
#else
#define VRRIGI_TARGET_AVX2
#endif

#if defined(__SSE2__) || defined(_M_X64)
#define VRRIGI_SSE2 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define VRRIGI_NEON 1
#endif

// Asks the processor, which takes microseconds under a hypervisor: use the context's copy, `has_avx2`.
bool vrrigi_cpu_has_avx2(void);

// The same for VRRIGI_TARGET_AVX512, on a processor that has AVX2.
bool vrrigi_cpu_has_avx512(void);
