// The vrrig command. It uses the public headers alone: whatever it does, a program can do.
#include "commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    EXIT_USAGE = 2
};

typedef struct command {
    const char *name;
    vrrig_result (*run)(cli *c);
    const char *summary;
} command;

static const command commands[] = {
    {"rig", cli_rig, "find a skeleton and weights for a bare mesh"},
    {"bind", cli_bind, "find new weights for a rig's own skeleton"},
    {"twist", cli_twist, "add forearm twist joints to a rig"},
    {"info", cli_info, "say what a model, a motion or a recording holds"},
    {"weights", cli_weights, "export or import a rig's weights as CSV"},
    {"track", cli_track, "drive an avatar from VR trackers"},
    {"convert", cli_convert, "write a model as GLB, glTF, VRM or BVH"},
    {"retarget", cli_retarget, "play a motion on any humanoid"},
    {"simulate", cli_simulate, "record the trackers that a motion would move"},
    {"evaluate", cli_evaluate, "score the rigger on rigged characters, or the solver on an avatar and a motion"},
    {"demo", cli_demo, "rig and drive a generated mannequin; needs no file"},
    {"render", cli_render, "draw a character, its rig or its animation as a PNG"},
    {"edit", cli_edit, "change a rig's joints, and make it ready for an engine"},
    {"paint", cli_paint, "smooth, mirror, prune, limit or quantise weights"},
    {"transfer", cli_transfer, "copy a body's weights to a garment or another mesh"},
    {"parts", cli_parts, "build a database of rigged parts, for \"rig --parts\""},
    {"pose", cli_pose, "animate a character by its handles"},
    {"body", cli_body, "build a morphable body model, or measure a scan"},
    {"reshape", cli_reshape, "give a scan another height, weight, girths or limbs"},
    {"sketch", cli_sketch, "model a rigged character from outlines, cuts and merges"},
    {"lod", cli_lod, "simplify a rigged character"},
    {NULL, NULL, NULL},
};

static void show_commands(FILE *to)
{
    fputs("usage: vrrig COMMAND [arguments]\n\n", to);
    for (const command *each = commands; each->name; each++)
        fprintf(to, "  %-10s%s\n", each->name, each->summary);
    fputs("\n\"vrrig COMMAND --help\" lists a command's arguments.\n", to);
}

// Each stage frees what the next needs. Were that given back to the system, a quarter of a short command's time would
// go on page faults.
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

static int run(const command *chosen, char **words)
{
    cli c = {.name = chosen->name, .summary = chosen->summary, .words = words};
    keep_freed_memory();
    vrrig_result result = chosen->run(&c);
    if (result == VRRIG_OK)
        cli_print_warnings(&c);
    if (result == VRRIG_OK && fflush(stdout) != 0)
        result = CLI_FAIL(&c, VRRIG_ERROR_FILE, "cannot write to standard output");
    cli_finish(&c);
    vrrig_context_destroy(c.context);

    if (result == VRRIG_OK || result == CLI_HELP_SHOWN)
        return EXIT_SUCCESS;
    if (result == CLI_WRONG_USAGE) {
        cli_warn(&c, "%s; see \"vrrig %s --help\"", c.error.message, c.name);
        return EXIT_USAGE;
    }
    cli_warn(&c, "%s%s", c.error.message, strstr(c.error.message, "as trusted") ? " (--trusted)" : "");
    return EXIT_FAILURE;
}

int main(int count, char **words)
{
    if (count < 2) {
        show_commands(stderr);
        return EXIT_USAGE;
    }
    for (const command *each = commands; each->name; each++)
        if (strcmp(words[1], each->name) == 0)
            return run(each, words + 2);

    if (strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0 || strcmp(words[1], "help") == 0) {
        show_commands(stdout);
    } else if (strcmp(words[1], "--version") == 0) {
        const uint32_t version = vrrig_version();
        printf("vrrig %u.%u.%u\n", version / 10000, version / 100 % 100, version % 100);
    } else {
        fprintf(stderr, "vrrig: there is no command \"%s\"; see \"vrrig --help\"\n", words[1]);
        return EXIT_USAGE;
    }
    return EXIT_SUCCESS;
}
