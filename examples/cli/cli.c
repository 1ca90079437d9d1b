#include "cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

struct cli_clean_up {
    struct cli_clean_up *older;
    void (*destroy)(void *);
    void *thing;
};

struct cli_watched {
    struct cli_watched *next;
    const vrrig_model *model;
    const char *name;
};

static void clear_progress(cli *c)
{
    if (c->shows_progress)
        fputs(CLEAR_LINE, stderr);
    c->shows_progress = false;
}

int32_t cli_progress(void *user, const char *stage, float fraction)
{
    enum {
        WIDTH = 24
    };
    cli *c = user;
    c->shows_progress = isatty(STDERR_FILENO);
    if (c->shows_progress)
        fprintf(stderr, CLEAR_LINE "[%-*.*s] %3.0f %%  %s", WIDTH, (int)(fraction * WIDTH), "########################",
                100 * fraction, stage);
    if (fraction >= 1)
        clear_progress(c);
    return 0;
}

void cli_set_error(cli *c, vrrig_result code, const char *format, ...)
{
    // Through a copy, so that the old message can be part of the new.
    vrrig_error error = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    c->error = error;
}

void cli_warn(cli *c, const char *format, ...)
{
    clear_progress(c);
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "vrrig %s: ", c->name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void cli_watch(cli *c, const vrrig_model *model, const char *name)
{
    struct cli_watched **last = &c->watched;
    while (*last)
        last = &(*last)->next;
    *last = CLI_ARRAY(c, struct cli_watched, 1);
    **last = (struct cli_watched){NULL, model, name};
}

void cli_print_warnings(cli *c)
{
    for (const struct cli_watched *each = c->watched; each; each = each->next)
        for (const char *line = vrrig_model_warnings(each->model); *line; line = strchr(line, '\n') + 1)
            cli_warn(c, "%s%s%.*s", each->name ? each->name : "", each->name ? ": " : "", (int)strcspn(line, "\n"),
                     line);
}

static void *allocate_or_exit(cli *c, size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        cli_warn(c, "out of memory");
        exit(EXIT_FAILURE);
    }
    return memory;
}

void cli_keep(cli *c, void (*destroy)(void *), void *thing)
{
    struct cli_clean_up *clean_up = allocate_or_exit(c, 1, sizeof *clean_up);
    *clean_up = (struct cli_clean_up){c->clean_ups, destroy, thing};
    c->clean_ups = clean_up;
}

void cli_require_memory(cli *c, uint64_t size)
{
    if (c->memory_limit > 0 && size + c->memory_used + vrrig_context_memory_used(c->context) > c->memory_limit) {
        cli_warn(c, "%llu more bytes would pass the memory limit of %llu", (unsigned long long)size,
                 (unsigned long long)c->memory_limit);
        exit(EXIT_FAILURE);
    }
}

void *cli_allocate(cli *c, size_t count, size_t size)
{
    cli_require_memory(c, (uint64_t)count * size);
    c->memory_used += (uint64_t)count * size;
    void *memory = allocate_or_exit(c, count, size);
    cli_keep(c, free, memory);
    return memory;
}

void cli_finish(cli *c)
{
    clear_progress(c);
    while (c->clean_ups) {
        struct cli_clean_up *newest = c->clean_ups;
        c->clean_ups = newest->older;
        newest->destroy(newest->thing);
        free(newest);
    }
}
