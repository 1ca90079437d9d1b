// vrrig_bench [GROUP...] times every group, or those named. VRRIG_DATA_DIR says where the real data is.
#include "bench.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct {
    const char *name;
    void (*run)(vrrig_context *context);
} groups[] = {
    {"skin", bench_skin},       {"ik", bench_ik},
    {"springs", bench_springs}, {"game", bench_game},
    {"track", bench_track},     {"mannequin", bench_mannequin},
    {"rig", bench_rig},         {"silhouette", bench_silhouette},
    {"weights", bench_weights}, {"files", bench_files},
    {"growth", bench_growth},   {"parts", bench_parts},
    {"pose", bench_pose},       {"sketch", bench_sketch},
    {"body", bench_body},       {"crowd", bench_crowd},
    {"sparse", bench_sparse},   {"bipeds", bench_bipeds},
    {"release", bench_release}, {"release-skin", bench_release_skin},
};

double bench_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int compare_seconds(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double bench_time(bench_fn work, void *argument)
{
    enum {
        MOST_CALLS = 10000
    };
    static double seconds[MOST_CALLS];
    const double end = bench_now() + 0.25;
    size_t count = 0;
    while (count < 3 || (count < MOST_CALLS && bench_now() < end)) {
        const double start = bench_now();
        work(argument);
        seconds[count++] = bench_now() - start;
    }
    qsort(seconds, count, sizeof *seconds, compare_seconds);
    return seconds[count / 2];
}

typedef struct copy {
    char *from, *to;
    size_t size;
} copy;

static void copy_once(void *argument)
{
    const copy *c = argument;
    memcpy(c->to, c->from, c->size);
    __asm__ volatile("" ::: "memory");
}

double bench_memcpy(size_t size)
{
    // Aligned buffers give the fastest copy, which is the hardest baseline.
    const size_t rounded = (size + 63) / 64 * 64;
    char *buffer = aligned_alloc(64, 2 * rounded);
    if (!buffer)
        exit(EXIT_FAILURE);
    memset(buffer, 1, 2 * rounded);
    const double seconds = bench_time(copy_once, &(copy){buffer, buffer + rounded, size});
    free(buffer);
    return seconds;
}

void bench_report(const char *work, double seconds, const char *baseline, double baseline_seconds)
{
    printf("%-58s %11.1f us  %6.2f x %s (%.1f us)\n", work, 1e6 * seconds, seconds / baseline_seconds, baseline,
           1e6 * baseline_seconds);
}

void bench_report_speedup(const char *work, double seconds, const char *baseline, double baseline_seconds)
{
    printf("%-58s %11.1f us  %6.2f times as fast as %s (%.1f us)\n", work, 1e6 * seconds, baseline_seconds / seconds,
           baseline, 1e6 * baseline_seconds);
}

void bench_check(vrrig_result result, const vrrig_error *error)
{
    if (result != VRRIG_OK) {
        fprintf(stderr, "vrrig_bench: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

const char *bench_data_path(const char *name)
{
    static char path[1024];
    const char *folder = getenv("VRRIG_DATA_DIR");
    snprintf(path, sizeof path, "%s/%s", folder ? folder : "../shared", name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        printf("skipped: the real data is not here (%s)\n", path);
        return NULL;
    }
    fclose(file);
    return path;
}

static bool is_wanted(const char *group, int count, char **words)
{
    for (int i = 1; i < count; i++)
        if (strcmp(words[i], group) == 0)
            return true;
    return count == 1;
}

int main(int count, char **words)
{
    vrrig_error error;
    vrrig_context *context;
    bench_check(vrrig_context_create(NULL, &context, &error), &error);
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
        if (is_wanted(groups[i].name, count, words))
            groups[i].run(context);
    vrrig_context_destroy(context);
    return EXIT_SUCCESS;
}
