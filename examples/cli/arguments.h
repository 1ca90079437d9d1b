// A command lists its arguments once, for both parsing and --help:
//
//     const cli_argument arguments[] = {
//         {"RIGGED", "a rigged character", .text = &input, .file = CLI_REVISES},
//         {"-o OUT.glb", "where to write it", .text = &output, .required = true, .file = CLI_WRITES},
//         {"--weights auto|heat|voxel", "how to bind", .choice = &method},
//     };
//     CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
#pragma once

#include "cli.h"

typedef struct cli_list {
    const char **items;
    uint32_t count;
} cli_list;

// What a command does with the file that an argument names.
typedef enum cli_file_use {
    CLI_NO_FILE,
    CLI_READS,
    CLI_REVISES, // an output with the same extension is a new version of it, and may take its place
    CLI_WRITES
} cli_file_use;

// Set one target. It keeps its value, the default, unless the argument is given.
typedef struct cli_argument {
    const char *form; // an operand, which is required unless in [brackets], or an option and the name of its value
    const char *help;
    const char **text;
    float *number;
    uint32_t *count;
    uint32_t *choice; // the index of the word among those that the form lists between bars
    bool *flag;       // for an option without a value
    cli_list *list;   // for an option that may be repeated, or a last operand
    bool required;
    cli_file_use file;
} cli_argument;

// Also reads the options that every command has, makes the context, and refuses an output that would destroy a file.
vrrig_result cli_parse(cli *c, const cli_argument *own, size_t own_count);

// Whether a path ends in an extension such as ".csv", in any letter case.
bool cli_has_extension(const char *path, const char *extension);

// Reads exactly `count` finite numbers with commas between them.
bool cli_read_numbers(const char *text, float *out, size_t count);
