#include "support/test.h"

static vrrig_result push(uint32_t **array, uint32_t index)
{
    VRRIGI_RESERVE(&job, *array, index + 1);
    (*array)[index] = index;
    return VRRIG_OK;
}

TEST(an_array_that_grows_survives_a_later_rewind)
{
    uint32_t *array = NULL;
    ASSERT_OK(push(&array, 0));
    const uint64_t mark = vrrigi_scratch_mark(&job), allocations = test_allocation_count();
    TEST_ARRAY(char, 1 << 20);
    for (uint32_t i = 1; i < 1000; i++)
        ASSERT_OK(push(&array, i));
    assert_int_equal(test_allocation_count() - allocations, 1 + 10);
    vrrigi_scratch_rewind(&job, mark);
    ASSERT_BELOW(vrrig_context_memory_used(context), 1 << 16);
    for (uint32_t i = 0; i < 1000; i++)
        assert_int_equal(array[i], i);
    assert_int_equal((uintptr_t)array % 64, 0);
}

TEST(a_count_that_overflows_is_refused)
{
    assert_null(vrrigi_allocate(&job, &job.scratch, SIZE_MAX / 2, 4));
    assert_int_equal(error.code, VRRIG_ERROR_MEMORY);
}

static void count_down(void *counter)
{
    --*(int *)counter;
}

TEST(a_deferred_clean_up_runs_once_at_the_end)
{
    int counter = 1;
    vrrigi_job inner = vrrigi_job_begin(context, &error);
    ASSERT_OK(vrrigi_defer(&inner, &inner.scratch, count_down, &counter));
    assert_int_equal(counter, 1);
    vrrigi_job_end(&inner, VRRIG_OK);
    assert_int_equal(counter, 0);
}

static int32_t remember(void *user, const char *stage, float fraction)
{
    *(float *)user = fraction;
    return strcmp(stage, "last") == 0;
}

static vrrig_result report_in_second_half(const char *stage, float fraction)
{
    VRRIGI_STAGE(&job, 0.5f, 1, vrrigi_progress(&job, stage, fraction));
    return VRRIG_OK;
}

TEST(progress_nests_never_falls_and_cancels)
{
    float heard = 0;
    job.progress = remember;
    job.progress_user = &heard;
    ASSERT_OK(report_in_second_half("first", 0.5f));
    ASSERT_NEAR(heard, 0.75, 0);
    ASSERT_OK(vrrigi_progress(&job, "again", 0.1f));
    ASSERT_NEAR(heard, 0.75, 0);
    ASSERT_FAILS(report_in_second_half("last", 1), VRRIG_ERROR_CANCELLED, "last");
}

RUN_TESTS(CASE(an_array_that_grows_survives_a_later_rewind), CASE(a_count_that_overflows_is_refused),
          CASE(a_deferred_clean_up_runs_once_at_the_end), CASE(progress_nests_never_falls_and_cancels))
