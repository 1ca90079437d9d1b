// meshoptimizer allocates outside the context.
#include "support/test.h"

#include "weights/lod/guard.h"

#include <meshoptimizer.h>
#include <stdlib.h>

// The system's copy throws. A test can make it, where it knows C++'s name for that.
#if defined(VRRIGI_SHARED_MESHOPT) && defined(__GLIBC__)
#define CAN_THROW
void throw_bad_alloc(void) __asm__("_ZSt17__throw_bad_allocv");

static size_t failing_at;

static void *take_or_throw(size_t size)
{
    if (failing_at-- == 0)
        throw_bad_alloc();
    return malloc(size);
}
#endif

static size_t taken;

static void *take(size_t size)
{
    taken += size;
    return malloc(size);
}

static int32_t check_and_reset(void *mesh, const char *stage, float fraction)
{
    (void)stage, (void)fraction;
    ASSERT_BELOW((double)taken, (double)vrrigi_meshopt_memory(mesh));
    taken = 0;
    return 0;
}

TEST(its_memory_is_counted_and_its_failure_is_an_error)
{
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_lod *lod;
    vrrig_lod_desc desc;
    ASSERT_OK(vrrig_mannequin_create(context, NULL, &mesh, &skeleton, &weights, &error));
    test_keep(mesh), test_keep(skeleton), test_keep(weights);
    vrrig_lod_desc_init(&desc, sizeof desc);
    desc.progress = check_and_reset;
    desc.progress_user = mesh;
    meshopt_setAllocator(take, free);
    ASSERT_OK(vrrig_lod_create(context, mesh, skeleton, weights, &desc, &lod, &error));
    test_keep(lod);

    const vrrig_context_desc small = {sizeof small, 1, .memory_limit = vrrigi_meshopt_memory(mesh)};
    vrrig_context *own;
    ASSERT_OK(vrrig_context_create(&small, &own, &error));
    ASSERT_FAILS(vrrig_lod_create(own, mesh, skeleton, weights, NULL, &lod, &error), VRRIG_ERROR_MEMORY, "limit");
    vrrig_context_destroy(own);

#ifdef CAN_THROW
    meshopt_setAllocator(take_or_throw, free);
    for (size_t i = 0; i < 16; i += 5) {
        failing_at = i;
        ASSERT_FAILS(vrrig_lod_create(context, mesh, skeleton, weights, NULL, &lod, &error), VRRIG_ERROR_MEMORY,
                     "simplifying");
    }
#endif
}

RUN_TESTS(CASE(its_memory_is_counted_and_its_failure_is_an_error))
