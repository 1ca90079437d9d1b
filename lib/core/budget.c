// A context's memory, counted against its limit.
#include "core/context.h"

#include "core/error.h"

#include <stdatomic.h>

void *vrrigi_context_allocate(vrrig_context *context, size_t size, vrrig_error *error)
{
    const uint64_t limit = context->desc.memory_limit;
    const uint64_t used = atomic_fetch_add(&context->memory_used, size);
    void *memory = NULL;
    if (limit != 0 && used + size > limit) {
        vrrigi_error_set(error, VRRIG_ERROR_MEMORY, "%llu more bytes would pass the context's memory limit of %llu",
                         (unsigned long long)size, (unsigned long long)limit);
    } else {
        memory = context->desc.allocate(context->desc.user, size, VRRIGI_CACHE_LINE);
        if (!memory)
            vrrigi_error_set(error, VRRIG_ERROR_MEMORY, "out of memory for %llu bytes", (unsigned long long)size);
    }
    if (!memory)
        atomic_fetch_sub(&context->memory_used, size);
    return memory;
}

void vrrigi_context_free(vrrig_context *context, void *memory, size_t size)
{
    atomic_fetch_sub(&context->memory_used, size);
    context->desc.free(context->desc.user, memory, size);
}
