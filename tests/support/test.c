#include "support/test.h"

#include "core/context.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

vrrig_context *context;
vrrig_error error;
vrrigi_job job;

// Counts allocations on their way to the library's own heap, and fails one of them.
typedef struct watched_heap {
    vrrig_context_desc inner;
    _Atomic uint64_t count;
    _Atomic int64_t bytes;
    uint64_t failing; // counted from 1; 0 for none
} watched_heap;

static watched_heap test_heap;
static uint64_t bytes_at_start;

static void *watched_allocate(void *user, uint64_t size, uint32_t alignment)
{
    watched_heap *heap = user;
    if (++heap->count == heap->failing)
        return NULL;
    void *memory = heap->inner.allocate(NULL, size, alignment);
    if (memory)
        heap->bytes += (int64_t)size;
    return memory;
}

static void watched_free(void *user, void *memory, uint64_t size)
{
    watched_heap *heap = user;
    heap->bytes -= (int64_t)size;
    heap->inner.free(NULL, memory, size);
}

static vrrig_result watched_context(watched_heap *heap, uint64_t failing, vrrig_context **out)
{
    vrrig_context_desc desc;
    vrrig_context_desc_init(&desc, sizeof desc);
    desc.thread_count = 1;
    vrrig_context *plain;
    ASSERT_OK(vrrig_context_create(&desc, &plain, &error));
    *heap = (watched_heap){.inner = plain->desc, .failing = failing};
    vrrig_context_destroy(plain);

    desc.thread_count = 2;
    desc.allocate = watched_allocate;
    desc.free = watched_free;
    desc.user = heap;
    return vrrig_context_create(&desc, out, &error);
}

int test_set_up(void **state)
{
    (void)state;
    error = (vrrig_error){0};
    ASSERT_OK(watched_context(&test_heap, 0, &context));
    bytes_at_start = vrrig_context_memory_used(context);
    job = vrrigi_job_begin(context, &error);
    return 0;
}

int test_tear_down(void **state)
{
    (void)state;
    vrrigi_job_end(&job, VRRIG_OK);
    const uint64_t leaked = vrrig_context_memory_used(context) - bytes_at_start;
    vrrig_context_destroy(context);
    if (leaked != 0)
        print_error("the test leaked %llu bytes\n", (unsigned long long)leaked);
    return leaked != 0;
}

int test_run(struct CMUnitTest *tests, size_t count, const char *word)
{
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++)
        if (strstr(tests[i].name, word))
            tests[chosen++] = tests[i];
    if (chosen > 0)
        return _cmocka_run_group_tests("tests", tests, chosen, NULL, NULL);
    print_error("no case has \"%s\" in its name. These are the cases:\n", word);
    for (size_t i = 0; i < count; i++)
        print_error("  %s\n", tests[i].name);
    return 1;
}

void test_fail(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void test_check_failure(vrrig_result result, vrrig_result code, const char *words, const char *file, int line)
{
    if (result != code || error.code != code || !strstr(error.message, words))
        test_fail(file, line, "expected error %d with \"%s\", got %d: \"%s\"", code, words, result, error.message);
}

void test_check_below(double value, double bound, const char *text, const char *file, int line)
{
    if (!(value <= bound))
        test_fail(file, line, "%s is %g, which is not within %g", text, value, bound);
}

void *test_allocate(size_t count, size_t size)
{
    void *memory = vrrigi_allocate(&job, &job.scratch, count, size);
    ASSERT(memory, "%s", error.message);
    return memory;
}

void *test_keep(void *handle)
{
    ASSERT_OK(vrrigi_adopt(&job, handle));
    return handle;
}

static const char *path_under(const char *variable, const char *fallback, const char *name)
{
    const char *folder = getenv(variable);
    if (!folder)
        folder = fallback;
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = TEST_ARRAY(char, size);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

const char *test_data_path(const char *name)
{
    const char *path = path_under("VRRIG_DATA_DIR", "../shared", name);
    FILE *file = fopen(path, "rb");
    if (file) {
        fclose(file);
    } else {
        print_message("skipped: the real data is not here (%s)\n", path);
        skip();
    }
    return path;
}

const char *test_source_path(const char *name)
{
    return path_under("VRRIG_SOURCE_DIR", ".", name);
}

bool test_is_thorough(void)
{
    return getenv("VRRIG_THOROUGH") != NULL;
}

uint64_t test_allocation_count(void)
{
    return test_heap.count;
}

void test_fail_allocations(test_work_fn work, void *argument, uint32_t step)
{
    for (uint64_t failing = 1;; failing += step) {
        watched_heap heap;
        vrrig_context *own = NULL;
        vrrig_result result = watched_context(&heap, failing, &own);
        if (result == VRRIG_OK)
            result = work(own, NULL, NULL, argument);
        vrrig_context_destroy(own);
        ASSERT(heap.bytes == 0, "failing allocation %u leaked %d bytes", (unsigned)failing, (int)heap.bytes);
        if (heap.count < failing) {
            ASSERT_OK(result);
            return;
        }
        ASSERT(result == VRRIG_ERROR_MEMORY, "failing allocation %u gave result %d: %s", (unsigned)failing, result,
               error.message);
    }
}

typedef struct canceller {
    uint32_t calls, cancelling;
    float fraction;
} canceller;

static int32_t cancel_in_turn(void *user, const char *stage, float fraction)
{
    canceller *c = user;
    // Work of several calls starts again from 0.
    ASSERT(*stage && fraction >= 0 && fraction <= 1 && (fraction >= c->fraction || c->fraction == 1),
           "progress went from %g to %g in \"%s\"", c->fraction, fraction, stage);
    c->fraction = fraction;
    return ++c->calls == c->cancelling;
}

void test_cancel_everywhere(test_work_fn work, void *argument)
{
    const uint64_t used = vrrig_context_memory_used(context);
    for (uint32_t cancelling = 1;; cancelling++) {
        canceller c = {.cancelling = cancelling};
        const vrrig_result result = work(context, cancel_in_turn, &c, argument);
        ASSERT(vrrig_context_memory_used(context) == used, "cancelling at call %u leaked", cancelling);
        if (c.calls < cancelling) {
            ASSERT_OK(result);
            ASSERT(c.calls > 0, "the work reported no progress");
            return;
        }
        ASSERT(result == VRRIG_ERROR_CANCELLED, "cancelling at call %u gave result %d", cancelling, result);
    }
}
