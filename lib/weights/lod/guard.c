#include "weights/lod/guard.h"

#include "core/charge.h"

#include <meshoptimizer.h>
#include <stdlib.h>

uint64_t vrrigi_meshopt_memory(const vrrig_mesh *mesh)
{
    const uint64_t bytes_a_vertex = 160, bytes_a_triangle = 96, rounding = 1024;
    return bytes_a_vertex * mesh->vertex_count + bytes_a_triangle * mesh->triangle_count + rounding;
}

#ifdef VRRIGI_SHARED_MESHOPT

// In catch.cpp. False if the call threw.
bool vrrigi_call_catching(void (*call)(void *), void *argument);

// The system's copy may serve the host too, so its allocator is left alone.
vrrig_result vrrigi_meshopt_run(vrrigi_job *job, const vrrig_mesh *mesh, void (*call)(void *), void *argument)
{
    vrrigi_charge *charge;
    VRRIGI_TRY(vrrigi_charge_create(job, &job->scratch, vrrigi_meshopt_memory(mesh), &charge));
    if (!vrrigi_call_catching(call, argument))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_MEMORY, "out of memory while simplifying");
    vrrigi_charge_clear(charge);
    return VRRIG_OK;
}

#else

// Our own copy has no exceptions, so it is served from memory that is set aside first. Its hooks take no pointer.
typedef struct reserve {
    char *start;
    size_t size, used;
} reserve;

#ifdef _MSC_VER
static __declspec(thread) reserve running;
#else
static _Thread_local reserve running;
#endif

// The heap serves a host that links this copy into itself.
static void *take(size_t size)
{
    const size_t alignment = 16, rounded = (size / alignment + 1) * alignment;
    if (rounded > running.size - running.used)
        return malloc(size);
    running.used += rounded;
    return running.start + running.used - rounded;
}

static void give_back(void *memory)
{
    if ((uintptr_t)memory - (uintptr_t)running.start >= running.size)
        free(memory);
}

vrrig_result vrrigi_meshopt_run(vrrigi_job *job, const vrrig_mesh *mesh, void (*call)(void *), void *argument)
{
    const size_t count = (size_t)(vrrigi_meshopt_memory(mesh) / sizeof(m4));
    m4 *memory;
    VRRIGI_SCRATCH(job, memory, count);
    running = (reserve){(char *)memory, count * sizeof *memory, 0};
    meshopt_setAllocator(take, give_back);
    call(argument);
    running = (reserve){0};
    vrrigi_scratch_free(job, memory);
    return VRRIG_OK;
}

#endif
