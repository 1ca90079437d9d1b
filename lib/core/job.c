#include "core/job.h"

#include "core/context.h"

#include <stdatomic.h>
#include <string.h>

// Stands one cache line before the memory that it describes.
typedef struct vrrigi_block {
    struct vrrigi_block *older, *newer;
    size_t size;
    uint64_t serial;
    void (*clean_up)(void *);
    void *thing;
} block;

#define HEADER VRRIGI_CACHE_LINE
_Static_assert(sizeof(block) <= HEADER, "a block's header must leave its memory aligned");

static void *memory_of(block *b)
{
    return (char *)b + HEADER;
}

static block *block_of(const void *memory)
{
    return (block *)((const char *)memory - HEADER);
}

static block *block_create(vrrigi_job *job, size_t count, size_t size)
{
    if (size != 0 && count > (PTRDIFF_MAX - HEADER) / size) {
        vrrigi_error_set(job->error, VRRIG_ERROR_MEMORY, "%llu elements of %llu bytes do not fit in memory",
                         (unsigned long long)count, (unsigned long long)size);
        return NULL;
    }
    block *b = vrrigi_context_allocate(job->context, HEADER + count * size, job->error);
    if (b) {
        memset(b, 0, HEADER + count * size);
        b->size = count * size;
    }
    return b;
}

// Points a block's neighbours at others: past it to unlink it, or to its replacement.
static void relink(vrrigi_arena *arena, const block *b, block *for_older, block *for_newer)
{
    if (b->older)
        b->older->newer = for_older;
    *(b == arena->newest ? &arena->newest : &b->newer->older) = for_newer;
}

static void block_destroy(vrrig_context *context, vrrigi_arena *arena, block *b)
{
    relink(arena, b, b->newer, b->older);
    if (b->clean_up)
        b->clean_up(b->thing);
    vrrigi_context_free(context, b, HEADER + b->size);
}

static void arena_rewind(vrrig_context *context, vrrigi_arena *arena, uint64_t mark)
{
    while (arena->newest && arena->newest->serial > mark)
        block_destroy(context, arena, arena->newest);
}

void *vrrigi_allocate(vrrigi_job *job, vrrigi_arena *arena, size_t count, size_t size)
{
    block *b = block_create(job, count, size);
    if (!b)
        return NULL;
    b->serial = ++arena->serial;
    b->older = arena->newest;
    if (b->older)
        b->older->newer = b;
    arena->newest = b;
    return memory_of(b);
}

void *vrrigi_scratch_reserve(vrrigi_job *job, void *array, size_t count, size_t size)
{
    if (!array)
        return vrrigi_allocate(job, &job->scratch, count, size);
    block *old = block_of(array);
    const size_t capacity = old->size / size;
    if (count <= capacity)
        return array;

    block *grown = block_create(job, count > 2 * capacity ? count : 2 * capacity, size);
    if (!grown)
        return NULL;
    const size_t grown_size = grown->size;
    memcpy(grown, old, HEADER + old->size);
    grown->size = grown_size;
    relink(&job->scratch, old, grown, grown);
    vrrigi_context_free(job->context, old, HEADER + old->size);
    return memory_of(grown);
}

char *vrrigi_string_copy(vrrigi_job *job, vrrigi_arena *arena, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = vrrigi_allocate(job, arena, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void vrrigi_scratch_free(vrrigi_job *job, const void *array)
{
    if (array)
        block_destroy(job->context, &job->scratch, block_of(array));
}

uint64_t vrrigi_scratch_mark(const vrrigi_job *job)
{
    return job->scratch.serial;
}

void vrrigi_scratch_rewind(vrrigi_job *job, uint64_t mark)
{
    arena_rewind(job->context, &job->scratch, mark);
}

vrrig_result vrrigi_defer(vrrigi_job *job, vrrigi_arena *arena, void (*clean_up)(void *), void *thing)
{
    if (!vrrigi_allocate(job, arena, 0, 0)) {
        clean_up(thing);
        return VRRIG_ERROR_MEMORY;
    }
    arena->newest->clean_up = clean_up;
    arena->newest->thing = thing;
    return VRRIG_OK;
}

void *vrrigi_handle_create(vrrigi_job *job, size_t size)
{
    block *b = block_create(job, 1, size);
    if (!b)
        return NULL;
    vrrigi_handle *handle = memory_of(b);
    handle->context = job->context;
    handle->references = 1;
    vrrigi_context_retain(job->context);
    return vrrigi_adopt(job, handle) == VRRIG_OK ? handle : NULL;
}

void *vrrigi_retain(const void *handle)
{
    vrrigi_handle *counted = (vrrigi_handle *)handle;
    if (counted)
        atomic_fetch_add(&counted->references, 1);
    return counted;
}

void vrrigi_release(void *handle)
{
    vrrigi_handle *counted = handle;
    if (!counted || atomic_fetch_sub(&counted->references, 1) > 1)
        return;
    vrrig_context *context = counted->context;
    arena_rewind(context, &counted->arena, 0);
    block *b = block_of(handle);
    vrrigi_context_free(context, b, HEADER + b->size);
    vrrig_context_destroy(context);
}

vrrig_result vrrigi_hand_over(vrrig_result result, const void *out)
{
    if (result == VRRIG_OK) {
        void *handle;
        memcpy(&handle, out, sizeof handle);
        vrrigi_retain(handle);
    }
    return result;
}

vrrig_result vrrigi_hold(vrrigi_job *job, void *owner, const void *other)
{
    return vrrigi_defer(job, &((vrrigi_handle *)owner)->arena, vrrigi_release, vrrigi_retain(other));
}

vrrig_result vrrigi_adopt(vrrigi_job *job, void *handle)
{
    return vrrigi_defer(job, &job->scratch, vrrigi_release, handle);
}

vrrigi_job vrrigi_job_begin(vrrig_context *context, vrrig_error *error)
{
    return (vrrigi_job){.context = context, .error = error, .span = {0, 1}};
}

vrrig_result vrrigi_job_end(vrrigi_job *job, vrrig_result result)
{
    vrrigi_scratch_rewind(job, 0);
    if (job->occupied) {
        job->occupied->is_busy = false;
        vrrigi_release(job->occupied);
        job->occupied = NULL;
    }
    if (job->holds_context)
        vrrig_context_destroy(job->context);
    job->holds_context = false;
    return result;
}
