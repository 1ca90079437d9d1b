#pragma once

#include <vrrig/core.h>

#include <stdbool.h>
#include <stddef.h>

#define VRRIGI_CACHE_LINE 64

struct vrrig_context {
    vrrig_context_desc desc; // with the thread count and the allocator filled in
    struct vrrigi_pool *pool;
    _Atomic uint64_t memory_used;
    _Atomic uint32_t references;
    bool has_avx2, has_avx512;
};

// Counts bytes against the limit. False, with the error set, if they would pass it.
bool vrrigi_context_charge(vrrig_context *context, uint64_t size, vrrig_error *error);
void vrrigi_context_refund(vrrig_context *context, uint64_t size);

// Aligned to a cache line, not zeroed, and counted against the limit. NULL, with the error set, on failure.
void *vrrigi_context_allocate(vrrig_context *context, size_t size, vrrig_error *error);
void vrrigi_context_free(vrrig_context *context, void *memory, size_t size);

// Undone by vrrig_context_destroy().
void vrrigi_context_retain(vrrig_context *context);
