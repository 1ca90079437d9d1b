#include "core/cpu.h"

#ifdef VRRIGI_AVX2
#include <cpuid.h>

// The system must save the wider registers when it switches threads. These are its bits for them.
#define AVX_STATE 0x06u
#define AVX512_STATE 0xE6u

static bool system_saves(unsigned state)
{
    unsigned low, high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (low & state) == state;
}

bool vrrigi_cpu_has_avx2(void)
{
    const unsigned needed = bit_AVX | bit_FMA | bit_F16C | bit_OSXSAVE;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & needed) != needed)
        return false;
    return system_saves(AVX_STATE) && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}

bool vrrigi_cpu_has_avx512(void)
{
    unsigned a, b, c, d;
    return system_saves(AVX512_STATE) && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX512F) &&
           (b & bit_AVX512BW) && (c & bit_AVX512VNNI);
}
#else
bool vrrigi_cpu_has_avx2(void)
{
    return false;
}

bool vrrigi_cpu_has_avx512(void)
{
    return false;
}
#endif
