// The few threading calls that the pool needs, over Windows or POSIX.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE thread;
typedef SRWLOCK mutex;
typedef CONDITION_VARIABLE condition;
#define THREAD_FUNCTION(name, argument) DWORD WINAPI name(void *argument)

static inline bool thread_start(thread *t, LPTHREAD_START_ROUTINE run, void *argument)
{
    *t = CreateThread(NULL, 0, run, argument, 0, NULL);
    return *t != NULL;
}

static inline void thread_join(thread t)
{
    WaitForSingleObject(t, INFINITE);
    CloseHandle(t);
}

static inline uint32_t processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

#define mutex_init(m) InitializeSRWLock(m)
#define mutex_destroy(m) ((void)(m))
#define mutex_lock(m) AcquireSRWLockExclusive(m)
#define mutex_unlock(m) ReleaseSRWLockExclusive(m)
#define condition_init(c) InitializeConditionVariable(c)
#define condition_destroy(c) ((void)(c))
#define condition_wait(c, m) SleepConditionVariableSRW(c, m, INFINITE, 0)
#define condition_wake_all(c) WakeAllConditionVariable(c)

#else
#include <pthread.h>
#include <unistd.h>

typedef pthread_t thread;
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
#define THREAD_FUNCTION(name, argument) void *name(void *argument) // NOLINT(bugprone-macro-parentheses)

static inline bool thread_start(thread *t, void *(*run)(void *), void *argument)
{
    return pthread_create(t, NULL, run, argument) == 0;
}

static inline void thread_join(thread t)
{
    pthread_join(t, NULL);
}

static inline uint32_t processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

#define mutex_init(m) pthread_mutex_init(m, NULL)
#define mutex_destroy(m) pthread_mutex_destroy(m)
#define mutex_lock(m) pthread_mutex_lock(m)
#define mutex_unlock(m) pthread_mutex_unlock(m)
#define condition_init(c) pthread_cond_init(c, NULL)
#define condition_destroy(c) pthread_cond_destroy(c)
#define condition_wait(c, m) pthread_cond_wait(c, m)
#define condition_wake_all(c) pthread_cond_broadcast(c)
#endif
