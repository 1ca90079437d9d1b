#include "core/context.h"

#include "core/abi.h"
#include "core/cpu.h"
#include "core/pool.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#endif

static void *heap_allocate(void *user, uint64_t size, uint32_t alignment)
{
    (void)user;
#ifdef _WIN32
    return _aligned_malloc((size_t)size, alignment);
#else
    void *memory;
    return posix_memalign(&memory, alignment, (size_t)size) == 0 ? memory : NULL;
#endif
}

static void heap_free(void *user, void *memory, uint64_t size)
{
    (void)user;
    (void)size;
#ifdef _WIN32
    _aligned_free(memory);
#else
    free(memory);
#endif
}

void vrrigi_context_retain(vrrig_context *context)
{
    atomic_fetch_add(&context->references, 1);
}

uint32_t vrrig_version(void)
{
    return VRRIG_VERSION;
}

static const vrrig_context_desc defaults = {.size = sizeof defaults};

void vrrig_context_desc_init(vrrig_context_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

static vrrig_result read_desc(vrrig_context_desc *desc, const vrrig_context_desc *given, vrrig_error *error)
{
    *desc = defaults;
    VRRIGI_TRY(vrrigi_desc_read(desc, sizeof *desc, given, error));
    if (!desc->allocate != !desc->free)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "give both the allocate and the free hook, or neither");
    if (desc->thread_count > VRRIG_MAX_THREADS)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "thread_count is %u, and the most is %d", desc->thread_count,
                           VRRIG_MAX_THREADS);
    if (!desc->allocate) {
        desc->allocate = heap_allocate;
        desc->free = heap_free;
    }
    if (desc->thread_count == 0)
        desc->thread_count = vrrigi_pool_default_thread_count();
    return VRRIG_OK;
}

vrrig_result vrrig_context_create(const vrrig_context_desc *desc, vrrig_context **out, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, out);
    vrrig_context_desc options;
    VRRIGI_TRY(read_desc(&options, desc, error));
    vrrig_context *context = options.allocate(options.user, sizeof *context, VRRIGI_CACHE_LINE);
    if (!context)
        return VRRIGI_FAIL(error, VRRIG_ERROR_MEMORY, "out of memory for the context");
    *context = (vrrig_context){.desc = options, .references = 1, .has_avx2 = vrrigi_cpu_has_avx2()};
    context->has_avx512 = context->has_avx2 && vrrigi_cpu_has_avx512();

    if (options.thread_count > 1 && !options.parallel_for && vrrigi_pool_create(context, error) != VRRIG_OK) {
        vrrig_context_destroy(context);
        return VRRIG_ERROR_MEMORY;
    }
    *out = context;
    return VRRIG_OK;
}

void vrrig_context_destroy(vrrig_context *context)
{
    if (!context || atomic_fetch_sub(&context->references, 1) > 1)
        return;
    vrrigi_pool_destroy(context);
    context->desc.free(context->desc.user, context, sizeof *context);
}

uint64_t vrrig_context_memory_used(const vrrig_context *context)
{
    return context ? context->memory_used : 0;
}
