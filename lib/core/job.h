// A job is one public call at work. It owns everything that the call allocates and frees it at the end, so the code
// beneath returns as soon as anything fails:
//
//     static vrrig_result make_thing(vrrigi_job *job, uint32_t count, vrrig_thing **out)
//     {
//         vrrig_thing *thing;
//         float *work;
//         VRRIGI_NEW_HANDLE(job, thing);
//         VRRIGI_OWNED(job, thing, thing->values, count);
//         VRRIGI_SCRATCH(job, work, count);
//         VRRIGI_TRY(fill(job, thing, work));
//         *out = vrrigi_retain(thing);
//         return VRRIG_OK;
//     }
//
//     vrrigi_job job = vrrigi_job_begin(context, error);
//     return VRRIGI_RUN(&job, make_thing(&job, count, out));
//
// A job belongs to one thread: allocate before a parallel loop, one share a worker.
#pragma once

#include "core/error.h"

// Zeroed, cache-line-aligned blocks and deferred clean-ups, released together from the newest to the oldest.
typedef struct vrrigi_arena {
    struct vrrigi_block *newest;
    uint64_t serial;
} vrrigi_arena;

// The first member, named `handle`, of every public handle. The last release frees the handle and its arena.
typedef struct vrrigi_handle {
    vrrig_context *context;
    vrrigi_arena arena;
    _Atomic uint32_t references;
    bool is_busy, was_disturbed; // see vrrigi_job_occupy()
} vrrigi_handle;

// The part of the whole call's progress that the running stage reports into.
typedef struct vrrigi_span {
    float from, to;
} vrrigi_span;

typedef struct vrrigi_job {
    vrrig_context *context;
    vrrig_error *error;
    vrrigi_arena scratch;
    vrrig_progress_fn progress; // see VRRIGI_LISTEN
    void *progress_user;
    vrrigi_span span;
    const char *stage;
    float reported;
    uint64_t unreported; // see vrrigi_progress_pause_after()
    bool holds_context;
    vrrigi_handle *occupied;
    struct vrrigi_warnings *warnings; // NULL if nobody hears them
} vrrigi_job;

vrrigi_job vrrigi_job_begin(vrrig_context *context, vrrig_error *error);
vrrig_result vrrigi_job_end(vrrigi_job *job, vrrig_result result);

// Makes the call if the job has a context, ends the job, and gives the result.
#define VRRIGI_RUN(job, call)                                                                                          \
    vrrigi_job_end(job, (job)->context ? (call) : VRRIGI_FAIL((job)->error, VRRIG_ERROR_ARGUMENT, "context is NULL"))

// The same for a call that leaves in *out a handle that the job holds: on success the caller gets it.
#define VRRIGI_RUN_FOR(job, out, call) VRRIGI_RUN(job, vrrigi_hand_over(call, out))

vrrig_result vrrigi_hand_over(vrrig_result result, const void *out);

// Gives a long call the progress callback of its options. That may destroy anything, so the job keeps its context and
// the handles that follow, which may be NULL: VRRIGI_LISTEN(job, &desc, mesh, skeleton).
#define VRRIGI_LISTEN(job, desc, ...)                                                                                  \
    do {                                                                                                               \
        vrrigi_job_listen(job, (desc)->progress, (desc)->progress_user);                                               \
        VRRIGI_KEEP(job, __VA_ARGS__);                                                                                 \
    } while (0)
#define VRRIGI_KEEP(job, ...)                                                                                          \
    do {                                                                                                               \
        const void *const kept_[] = {__VA_ARGS__};                                                                     \
        VRRIGI_TRY(vrrigi_job_keep(job, kept_, VRRIGI_COUNT_OF(kept_)));                                               \
    } while (0)

void vrrigi_job_listen(vrrigi_job *job, vrrig_progress_fn progress, void *user);
VRRIGI_CHECKED vrrig_result vrrigi_job_keep(vrrigi_job *job, const void *const *handles, size_t count);

// Keeps the one handle that the job changes, and marks it busy until the job ends. Every call that changes such a
// handle first asks: by VRRIGI_REQUIRE_IDLE or, if it has no error to give, by vrrigi_may_change(), whose refusal fails
// the busy job instead. That is false for NULL too.
VRRIGI_CHECKED vrrig_result vrrigi_job_occupy(vrrigi_job *job, void *handle);
bool vrrigi_may_change(void *handle);

#define VRRIGI_BUSY_MESSAGE "the handle is busy: a progress callback may not change what its call is working on"
#define VRRIGI_REQUIRE_IDLE(error, pointer)                                                                            \
    do {                                                                                                               \
        VRRIGI_REQUIRE(error, pointer);                                                                                \
        if (((const vrrigi_handle *)(pointer))->is_busy)                                                               \
            return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, VRRIGI_BUSY_MESSAGE);                                      \
    } while (0)

// Reports `fraction` of the current span, and fails if the caller cancels.
VRRIGI_CHECKED vrrig_result vrrigi_progress(vrrigi_job *job, const char *stage, float fraction);

// Only gives the caller a chance to cancel, from work that does not know its place in the whole.
VRRIGI_CHECKED vrrig_result vrrigi_progress_pause(vrrigi_job *job);

// The same from a loop whose steps take up to a few microseconds.
VRRIGI_CHECKED static inline vrrig_result vrrigi_progress_pause_at(vrrigi_job *job, uint64_t step)
{
    return (step + 1) % 16384 ? VRRIG_OK : vrrigi_progress_pause(job);
}

// The same after a pass over `count` items. Only some tens of thousands in all are worth a pause.
VRRIGI_CHECKED vrrig_result vrrigi_progress_pause_after(vrrigi_job *job, uint64_t count);

// A callback for a public call inside a job, which is its `user`.
int32_t vrrigi_progress_relay(void *job, const char *stage, float fraction);

// The same from within a loop of quick steps, of which only a few report.
VRRIGI_CHECKED static inline vrrig_result vrrigi_progress_step(vrrigi_job *job, const char *stage, uint64_t step,
                                                               uint64_t step_count)
{
    return step % 256 ? VRRIG_OK : vrrigi_progress(job, stage, (float)step / (float)step_count);
}

// Runs a stage that reports from 0 to 1 as the part `from` to `to` of the current span.
#define VRRIGI_STAGE(job, from, to, call)                                                                              \
    do {                                                                                                               \
        const vrrigi_span outer_ = vrrigi_span_narrow(job, from, to);                                                  \
        VRRIGI_TRY(call);                                                                                              \
        (job)->span = outer_;                                                                                          \
    } while (0)

vrrigi_span vrrigi_span_narrow(vrrigi_job *job, float from, float to);

// These return NULL, with the job's error set, when memory runs out. A count of 0 is no failure.
void *vrrigi_allocate(vrrigi_job *job, vrrigi_arena *arena, size_t count, size_t size);
void *vrrigi_scratch_reserve(vrrigi_job *job, void *array, size_t count, size_t size);
void *vrrigi_handle_create(vrrigi_job *job, size_t size);
char *vrrigi_string_copy(vrrigi_job *job, vrrigi_arena *arena, const char *text);

#define VRRIGI_SET(pointer, allocation)                                                                                \
    do {                                                                                                               \
        (pointer) = (allocation);                                                                                      \
        if (!(pointer))                                                                                                \
            return VRRIG_ERROR_MEMORY;                                                                                 \
    } while (0)

// `count` zeroed elements that last until the job ends.
#define VRRIGI_SCRATCH(job, pointer, count)                                                                            \
    VRRIGI_SET(pointer, vrrigi_allocate(job, &(job)->scratch, count, sizeof *(pointer)))

// Grows a scratch array, which starts as NULL, to at least `count` elements. It doubles, so call it before each push.
#define VRRIGI_RESERVE(job, pointer, count)                                                                            \
    VRRIGI_SET(pointer, vrrigi_scratch_reserve(job, pointer, count, sizeof *(pointer)))

// A zeroed handle that the job holds until it ends; retain it to hand it out.
#define VRRIGI_NEW_HANDLE(job, pointer) VRRIGI_SET(pointer, vrrigi_handle_create(job, sizeof *(pointer)))

// `count` zeroed elements that last as long as `owner`, a handle.
#define VRRIGI_OWNED(job, owner, pointer, count)                                                                       \
    VRRIGI_SET(pointer, vrrigi_allocate(job, &(owner)->handle.arena, count, sizeof *(pointer)))

// Frees one scratch array early. NULL is allowed.
void vrrigi_scratch_free(vrrigi_job *job, const void *array);

// Frees all that the job has gained since the mark. An array that has grown counts from its first allocation.
uint64_t vrrigi_scratch_mark(const vrrigi_job *job);
void vrrigi_scratch_rewind(vrrigi_job *job, uint64_t mark);

// Calls clean_up(thing) when the arena is released, or at once if this fails.
VRRIGI_CHECKED vrrig_result vrrigi_defer(vrrigi_job *job, vrrigi_arena *arena, void (*clean_up)(void *), void *thing);

void *vrrigi_retain(const void *handle);
void vrrigi_release(void *handle);

// Keeps `other` alive for as long as `owner` lives.
VRRIGI_CHECKED vrrig_result vrrigi_hold(vrrigi_job *job, void *owner, const void *other);

// Gives the job a handle that a public call returned, to release when it ends.
VRRIGI_CHECKED vrrig_result vrrigi_adopt(vrrigi_job *job, void *handle);
