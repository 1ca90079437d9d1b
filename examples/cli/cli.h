// What every command gets: a context, an error, its arguments, and clean-up when it returns.
#pragma once

#include <vrrig/vrrig.h>

#include <stdbool.h>
#include <stddef.h>

// Results beside the library's.
enum {
    CLI_WRONG_USAGE = -1,
    CLI_HELP_SHOWN = -2
};

typedef struct cli {
    vrrig_context *context;
    vrrig_error error;
    const char *name, *summary; // of the command
    char **words;               // what follows its name, up to a NULL
    struct cli_clean_up *clean_ups;
    struct cli_watched *watched; // the models whose warnings are to be printed
    const char **outputs;        // up to a NULL
    vrrig_load_flags load_flags;
    uint64_t memory_limit, memory_used; // of the command's own arrays; the context has the same limit
    bool shows_progress;
} cli;

// What --body and --parts take, in place of a file, for the data that the library generates.
#define CLI_MANNEQUINS "mannequins"

#define CLI_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define CLI_TRY(call)                                                                                                  \
    do {                                                                                                               \
        const vrrig_result tried_ = (call);                                                                            \
        if (tried_ != VRRIG_OK)                                                                                        \
            return tried_;                                                                                             \
    } while (0)

// `return CLI_FAIL(c, code, "format", ...)` ends the command with one line; CLI_WRONG_USAGE makes it exit with 2.
#define CLI_FAIL(c, code, ...) (cli_set_error(c, code, __VA_ARGS__), (code))
void cli_set_error(cli *c, vrrig_result code, const char *format, ...) __attribute__((format(printf, 3, 4)));

// Says something on standard error that is not a failure.
void cli_warn(cli *c, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Has a model's warnings printed if the command succeeds. `name` says which model, and may be NULL.
void cli_watch(cli *c, const vrrig_model *model, const char *name);
void cli_print_warnings(cli *c);

// Has a handle destroyed when the command returns, and gives zeroed memory that is freed then. The command exits if
// there is no memory for either.
#define CLI_KEEP(c, destroy, handle)                                                                                   \
    ((void)(0 ? destroy(handle) : (void)0), cli_keep(c, (void (*)(void *))(destroy), handle))
#define CLI_ARRAY(c, type, count) ((type *)cli_allocate(c, count, sizeof(type)))
void cli_keep(cli *c, void (*destroy)(void *), void *thing);
void *cli_allocate(cli *c, size_t count, size_t size);

// Ends the program unless --memory-limit leaves room for that much more, which is about to be taken from the heap.
void cli_require_memory(cli *c, uint64_t size);

// A vrrig_progress_fn whose user is the cli. It draws only on a terminal.
int32_t cli_progress(void *user, const char *stage, float fraction);

// Runs the clean-ups and clears the progress line.
void cli_finish(cli *c);
