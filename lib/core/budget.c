// A context's memory, counted against its limit.
#include "core/context.h"

#include "core/error.h"

#include <stdatomic.h>

bool vrrigi_context_charge(vrrig_context *context, uint64_t size, vrrig_error *error)
{
    const uint64_t limit = context->desc.memory_limit;
    const uint64_t used = atomic_fetch_add(&context->memory_used, size);
    if (limit == 0 || used + size <= limit)
        return true;
    vrrigi_context_refund(context, size);
    vrrigi_error_set(error, VRRIG_ERROR_MEMORY, "%llu more bytes would pass the context's memory limit of %llu",
                     (unsigned long long)size, (unsigned long long)limit);
    return false;
}

void vrrigi_context_refund(vrrig_context *context, uint64_t size)
{
    atomic_fetch_sub(&context->memory_used, size);
}

void *vrrigi_context_allocate(vrrig_context *context, size_t size, vrrig_error *error)
{
    if (!vrrigi_context_charge(context, size, error))
        return NULL;
    void *memory = context->desc.allocate(context->desc.user, size, VRRIGI_CACHE_LINE);
    if (!memory) {
        vrrigi_context_refund(context, size);
        vrrigi_error_set(error, VRRIG_ERROR_MEMORY, "out of memory for %llu bytes", (unsigned long long)size);
    }
    return memory;
}

void vrrigi_context_free(vrrig_context *context, void *memory, size_t size)
{
    vrrigi_context_refund(context, size);
    context->desc.free(context->desc.user, memory, size);
}
