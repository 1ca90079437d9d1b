// Failing with a message, and the argument checks that public calls share.
#pragma once

#include <vrrig/core.h>

#include <stdbool.h>
#include <stddef.h>

#if defined(__GNUC__)
#define VRRIGI_CHECKED __attribute__((warn_unused_result))
#ifdef __clang__
#define VRRIGI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define VRRIGI_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#endif
#ifdef __OPTIMIZE__
#define VRRIGI_INLINE static inline __attribute__((always_inline))
#else // each inlined copy would get stack of its own, and a skinning loop 140 KB
#define VRRIGI_INLINE static inline
#endif
#define VRRIGI_UNROLL _Pragma("GCC unroll 8")
#define VRRIGI_KEEP_LOOP _Pragma("GCC unroll 1") // unrolled, it would have the loop around it vectorised instead
#else
#define VRRIGI_CHECKED
#define VRRIGI_PRINTF(text, first)
#define VRRIGI_INLINE static __forceinline
#define VRRIGI_UNROLL
#define VRRIGI_KEEP_LOOP
#endif

#define VRRIGI_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void vrrigi_error_set(vrrig_error *error, vrrig_result code, const char *format, ...) VRRIGI_PRINTF(3, 4);

// Puts "TEXT: " before a message that is already set, to say which file or part it is about.
void vrrigi_error_prefix(vrrig_error *error, const char *format, ...) VRRIGI_PRINTF(2, 3);

// `return VRRIGI_FAIL(error, code, "format", ...)`. A macro, so that analysers see which code comes back.
#define VRRIGI_FAIL(error, code, ...) (vrrigi_error_set(error, code, __VA_ARGS__), (code))

// Passes a failure up. Nothing needs cleaning on the way: memory belongs to the job.
#define VRRIGI_TRY(call)                                                                                               \
    do {                                                                                                               \
        const vrrig_result tried_ = (call);                                                                            \
        if (tried_ != VRRIG_OK)                                                                                        \
            return tried_;                                                                                             \
    } while (0)

#define VRRIGI_REQUIRE(error, pointer)                                                                                 \
    do {                                                                                                               \
        if (!(pointer))                                                                                                \
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "%s is NULL", #pointer);                                   \
    } while (0)

// Checks a caller's output buffer for room for `needed` of `what`, a plural noun.
#define VRRIGI_REQUIRE_ROOM(error, buffer, capacity, needed, what)                                                     \
    do {                                                                                                               \
        VRRIGI_REQUIRE(error, buffer);                                                                                 \
        if ((capacity) < (needed))                                                                                     \
            return VRRIGI_FAIL(error, VRRIG_ERROR_CAPACITY, "the buffer has room for %u %s, and %u are needed",        \
                               (unsigned)(capacity), what, (unsigned)(needed));                                        \
    } while (0)
