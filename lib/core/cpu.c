#include "core/cpu.h"

#ifdef VRRIGI_AVX2
#include <cpuid.h>

bool vrrigi_cpu_has_avx2(void)
{
    const unsigned needed = bit_AVX | bit_FMA | bit_F16C | bit_OSXSAVE;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & needed) != needed)
        return false;

    // The system must also save the upper halves of the registers when it switches threads.
    const unsigned sse_and_avx_state = 6;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & sse_and_avx_state) == sse_and_avx_state && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}
#else
bool vrrigi_cpu_has_avx2(void)
{
    return false;
}
#endif
