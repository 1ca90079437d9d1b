// cmocka, and what most tests need beside it.
#pragma once

#include <vrrig/vrrig.h>

#include "core/job.h"
#include "core/math.h"
#include "core/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

// Every test gets a fresh context with two threads, an error, and a job for internal calls and for what the test
// allocates. A test fails if the context still holds memory when that job has ended.
extern vrrig_context *context;
extern vrrig_error error;
extern vrrigi_job job;

int test_set_up(void **state);
int test_tear_down(void **state);

// TEST(name) { ... } defines a test; main is RUN_TESTS(CASE(name), ...). Given a word, the program runs only the cases
// that have it in their names.
#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test_setup_teardown(name, test_set_up, test_tear_down)
#define RUN_TESTS(...)                                                                                                 \
    int main(int count, char **words)                                                                                  \
    {                                                                                                                  \
        struct CMUnitTest tests[] = {__VA_ARGS__};                                                                     \
        return test_run(tests, VRRIGI_COUNT_OF(tests), count > 1 ? words[1] : "");                                     \
    }
int test_run(struct CMUnitTest *tests, size_t count, const char *word);

_Noreturn void test_fail(const char *file, int line, const char *format, ...) VRRIGI_PRINTF(3, 4);
#define ASSERT(condition, ...) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, __VA_ARGS__))

#define ASSERT_OK(call) ASSERT((call) == VRRIG_OK, "%s failed: %s", #call, error.message)

// The call must fail with that code, and with `words` in its message.
#define ASSERT_FAILS(call, code, words) test_check_failure(call, code, words, __FILE__, __LINE__)
void test_check_failure(vrrig_result result, vrrig_result code, const char *words, const char *file, int line);

#define ASSERT_BELOW(value, bound) test_check_below(value, bound, #value, __FILE__, __LINE__)
#define ASSERT_ABOVE(value, bound) test_check_below(bound, value, #bound, __FILE__, __LINE__)
#define ASSERT_NEAR(a, b, tolerance) ASSERT_BELOW(fabs((double)(a) - (double)(b)), tolerance)
#define ASSERT_V3_NEAR(a, b, tolerance) ASSERT_BELOW(v3_distance(a, b), tolerance)
#define ASSERT_QUAT_NEAR(a, b, radians) ASSERT_BELOW(quat_angle(quat_mul(quat_inverse(a), b)), radians)
void test_check_below(double value, double bound, const char *text, const char *file, int line);

// Zeroed memory, and a handle from a public call, that are released when the test ends.
#define TEST_ARRAY(type, count) ((type *)test_allocate(count, sizeof(type)))
void *test_allocate(size_t count, size_t size);
void *test_keep(void *handle);

// The path of a file of the real data, such as "characters/fox.glb". Skips the test, saying so, if it is not there.
const char *test_data_path(const char *name);

// The path of a file of the source tree, such as "tests/io/samples/box.obj".
const char *test_source_path(const char *name);

// A piece of work on the given context, which destroys all that it creates. `progress` may be NULL.
typedef vrrig_result (*test_work_fn)(vrrig_context *own, vrrig_progress_fn progress, void *progress_user,
                                     void *argument);

// Runs the work again and again, failing every `step`th allocation in turn: it must report that and leak nothing.
void test_fail_allocations(test_work_fn work, void *argument, uint32_t step);

// The same, cancelling at each progress call in turn. Also checks that progress never goes backwards.
void test_cancel_everywhere(test_work_fn work, void *argument);

// Whether VRRIG_THOROUGH is set, which asks tests that sample many cases to try them all.
bool test_is_thorough(void);

// How many allocations `context` has made so far, to show that a call makes none.
uint64_t test_allocation_count(void);
