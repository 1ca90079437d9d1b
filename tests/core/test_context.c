#include "support/test.h"

#include "core/abi.h"
#include "core/parallel.h"

#include <stdatomic.h>

static vrrig_context_desc default_desc(void)
{
    vrrig_context_desc desc;
    vrrig_context_desc_init(&desc, sizeof desc);
    return desc;
}

static vrrig_result make_triangle(vrrig_context *own, vrrig_mesh **out)
{
    static const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const vrrig_mesh_desc desc = {.size = sizeof desc, .vertex_count = 3, .triangle_count = 1, .positions = corners};
    return vrrig_mesh_create(own, &desc, out, &error);
}

TEST(a_handle_outlives_its_context)
{
    vrrig_context *own;
    vrrig_mesh *mesh;
    ASSERT_OK(vrrig_context_create(NULL, &own, &error));
    ASSERT_OK(make_triangle(own, &mesh));
    vrrig_context_destroy(own);
    assert_int_equal(vrrig_mesh_vertex_count(mesh), 3);
    vrrig_mesh_destroy(mesh);
}

TEST(the_memory_limit_holds_and_a_failed_call_changes_nothing)
{
    vrrig_context_desc desc = default_desc();
    desc.thread_count = 1;
    desc.memory_limit = 300;
    vrrig_context *own;
    ASSERT_OK(vrrig_context_create(&desc, &own, &error));
    vrrig_mesh *mesh = NULL;
    ASSERT_FAILS(make_triangle(own, &mesh), VRRIG_ERROR_MEMORY, "memory limit of 300");
    assert_null(mesh);
    assert_int_equal(vrrig_context_memory_used(own), 0);
    vrrig_context_destroy(own);
}

TEST(bad_options_are_named)
{
    vrrig_context *own;
    vrrig_mesh *mesh;
    vrrig_context_desc desc = default_desc();
    desc.thread_count = VRRIG_MAX_THREADS + 1;
    ASSERT_FAILS(vrrig_context_create(&desc, &own, &error), VRRIG_ERROR_ARGUMENT, "thread_count");
    desc.size = 0;
    ASSERT_FAILS(vrrig_context_create(&desc, &own, &error), VRRIG_ERROR_ARGUMENT, "_desc_init");
    assert_int_equal(vrrig_context_create(&desc, &own, NULL), VRRIG_ERROR_ARGUMENT);
    ASSERT_FAILS(make_triangle(NULL, &mesh), VRRIG_ERROR_ARGUMENT, "context is NULL");
}

TEST(options_of_an_older_or_newer_caller_are_read)
{
    struct {
        vrrig_context_desc desc;
        uint64_t future;
    } newer;
    vrrig_context *own;
    memset(&newer, 0xFF, sizeof newer);
    vrrig_context_desc_init(&newer.desc, 2 * sizeof(uint32_t));
    assert_true(newer.desc.memory_limit == UINT64_MAX);
    ASSERT_OK(vrrig_context_create(&newer.desc, &own, &error));
    vrrig_context_destroy(own);

    vrrig_context_desc_init(&newer.desc, sizeof newer);
    ASSERT_OK(vrrig_context_create(&newer.desc, &own, &error));
    vrrig_context_destroy(own);
    newer.future = 1;
    ASSERT_FAILS(vrrig_context_create(&newer.desc, &own, &error), VRRIG_ERROR_UNSUPPORTED, "newer libvrrig");
}

TEST(a_message_is_one_line_of_whole_characters)
{
    char name[700] = "a\nb";
    for (size_t at = 3; at + 3 < sizeof name; at += 3)
        memcpy(name + at, "\xE9\xAA\xA8", 4);
    vrrigi_error_set(&error, VRRIG_ERROR_DATA, "x%s", name);
    vrrigi_error_prefix(&error, "file %d", 7);
    assert_memory_equal(error.message, "file 7: xa b", 12);
    assert_int_equal((strlen(error.message) - 12) % 3, 0);
}

enum {
    LOOP = 500
};

typedef struct tally {
    vrrig_context *own;
    _Atomic uint32_t visits[LOOP], busy[VRRIG_MAX_THREADS], clashes;
} tally;

static void visit(void *argument, uint32_t index, uint32_t worker)
{
    tally *t = argument;
    t->clashes += t->busy[worker]++ != 0 || worker >= vrrigi_worker_count(t->own);
    t->visits[index]++;
    t->busy[worker]--;
}

static void loop_within(void *argument, uint32_t index, uint32_t worker)
{
    (void)worker;
    tally *t = (tally *)argument + index;
    vrrigi_parallel_for(t->own, LOOP, visit, t);
}

static void backwards_host(void *user, vrrig_task_fn task, void *argument, uint32_t count)
{
    ++*(uint32_t *)user;
    while (count-- > 0)
        task(argument, count);
}

TEST(a_loop_visits_each_index_once_on_our_threads_and_the_hosts)
{
    enum {
        OUTER = 40
    };
    uint32_t host_calls = 0;
    for (uint32_t round = 0; round < 8; round++) {
        vrrig_context_desc desc = default_desc();
        desc.thread_count = 1 + round / 2;
        desc.parallel_for = round % 2 ? backwards_host : NULL;
        desc.user = &host_calls;
        vrrig_context *own;
        ASSERT_OK(vrrig_context_create(&desc, &own, &error));
        tally *tallies = TEST_ARRAY(tally, OUTER);
        for (int i = 0; i < OUTER; i++)
            tallies[i].own = own;
        vrrigi_parallel_for(own, OUTER, loop_within, tallies);
        vrrig_context_destroy(own);
        for (int i = 0; i < OUTER * LOOP; i++)
            assert_true(tallies[i / LOOP].visits[i % LOOP] == 1 && tallies[i / LOOP].clashes == 0);
    }
    assert_int_equal(host_calls, 3 * (1 + OUTER));
}

RUN_TESTS(CASE(a_handle_outlives_its_context), CASE(the_memory_limit_holds_and_a_failed_call_changes_nothing),
          CASE(bad_options_are_named), CASE(options_of_an_older_or_newer_caller_are_read),
          CASE(a_message_is_one_line_of_whole_characters),
          CASE(a_loop_visits_each_index_once_on_our_threads_and_the_hosts))
