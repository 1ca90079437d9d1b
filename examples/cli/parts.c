// vrrig parts: builds a database from rigged bipeds, or lists one.
#include "parts.h"

#include "commands.h"
#include "load.h"

#include <stdio.h>
#include <string.h>

static vrrig_result open_database(cli *c, const char *path, vrrig_parts **out)
{
    CLI_TRY(strcmp(path, CLI_MANNEQUINS) == 0 ? vrrig_parts_create(c->context, NULL, out, &c->error)
                                              : vrrig_parts_load(c->context, path, out, &c->error));
    CLI_KEEP(c, vrrig_parts_destroy, *out);
    return VRRIG_OK;
}

// "arms" and "legs" stand for both.
static bool names_part(const char *word, size_t length, vrrig_part part)
{
    const char *own = vrrig_part_name(part), *pair = part >= VRRIG_PART_LEFT_LEG ? "legs" : part ? "arms" : own;
    return (strlen(own) == length && !strncmp(word, own, length)) ||
           (strlen(pair) == length && !strncmp(word, pair, length));
}

static vrrig_result read_pick(cli *c, const vrrig_parts *parts, const char *word, int32_t *sources)
{
    const size_t length = strcspn(word, "=");
    const char *name = word + length + (word[length] == '=');
    uint32_t source = 0, named = 0;
    while (source < vrrig_parts_source_count(parts) && strcmp(vrrig_parts_source_name(parts, source), name) != 0)
        source++;
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++) {
        named += names_part(word, length, part);
        sources[part] = names_part(word, length, part) ? (int32_t)source : sources[part];
    }
    if (!named)
        return CLI_FAIL(c, CLI_WRONG_USAGE,
                        "--pick takes torso, arms, legs, leftArm and so on, then =SOURCE, not \"%s\"", word);
    if (source == vrrig_parts_source_count(parts))
        return CLI_FAIL(c, VRRIG_ERROR_ARGUMENT, "the database has no source \"%s\"; \"vrrig parts list\" names them",
                        name);
    return VRRIG_OK;
}

static void print_part(const vrrig_parts *parts, const vrrig_parts_fit *fit, vrrig_part part, int32_t picked,
                       bool ranks)
{
    const int32_t taken = picked == VRRIG_NONE ? vrrig_parts_fit_source(fit, part, 0) : picked;
    for (uint32_t rank = 0; rank < vrrig_parts_source_count(parts); rank++) {
        const uint32_t source = (uint32_t)vrrig_parts_fit_source(fit, part, rank);
        if (ranks || (int32_t)source == taken)
            printf("%-9s %5.2f%%  %s\n", (int32_t)source == taken ? vrrig_part_name(part) : "",
                   100 * (double)vrrig_parts_fit_error(fit, part, source), vrrig_parts_source_name(parts, source));
    }
}

vrrig_result cli_rig_by_parts(cli *c, const cli_parts_options *options, const vrrig_mesh *mesh,
                              const vrrig_rig_desc *desc, const vrrig_rig **out)
{
    vrrig_parts *parts;
    vrrig_assembly_desc assembly;
    vrrig_assembly_desc_init(&assembly, sizeof assembly);
    assembly.flags = options->keep_names ? VRRIG_ASSEMBLY_KEEP_NAMES : 0;
    CLI_TRY(open_database(c, options->database, &parts));
    for (uint32_t i = 0; i < options->picks.count; i++)
        CLI_TRY(read_pick(c, parts, options->picks.items[i], assembly.sources));

    vrrig_parts_fit *fit;
    vrrig_rig *rig;
    CLI_TRY(vrrig_parts_fit_create(c->context, parts, mesh, desc, &fit, &c->error));
    CLI_KEEP(c, vrrig_parts_fit_destroy, fit);
    CLI_TRY(vrrig_parts_fit_assemble(fit, &assembly, &rig, &c->error));
    CLI_KEEP(c, vrrig_rig_destroy, rig);
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++)
        print_part(parts, fit, part, assembly.sources[part], options->ranks);
    if (vrrig_rig_confidence(rig) < VRRIG_DOUBTFUL)
        cli_warn(c, "the parts fit poorly; \"vrrig rig\" without --parts, or with --body for a scan, may do better");
    *out = rig;
    return VRRIG_OK;
}

// The file's name without its folder and extension.
static const char *stem_of(cli *c, const char *path)
{
    for (const char *at = path; *at; at++)
        path = *at == '/' || *at == '\\' ? at + 1 : path;
    const char *dot = strrchr(path, '.');
    const size_t length = dot && dot > path ? (size_t)(dot - path) : strlen(path);
    return memcpy(CLI_ARRAY(c, char, length + 1), path, length);
}

static vrrig_result build(cli *c)
{
    const char *output = NULL;
    cli_list files = {0};
    const cli_argument arguments[] = {
        {"[RIGGED...]", "rigged bipeds, each named after its file; by default, generated mannequins", .list = &files,
         .file = CLI_READS},
        {"-o DB", "where to write the database", .text = &output, .required = true, .file = CLI_WRITES},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));

    vrrig_part_source *sources = CLI_ARRAY(c, vrrig_part_source, files.count);
    for (uint32_t i = 0; i < files.count; i++) {
        vrrig_model *model;
        CLI_TRY(cli_load_model(c, files.items[i], &model));
        if (!vrrig_model_weights(model))
            return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no skinned mesh to cut into parts", files.items[i]);
        sources[i] = (vrrig_part_source){stem_of(c, files.items[i]), vrrig_model_mesh(model),
                                         vrrig_model_skeleton(model), vrrig_model_weights(model)};
    }
    vrrig_parts *parts;
    const vrrig_parts_desc desc = {sizeof desc, files.count, sources, cli_progress, c};
    CLI_TRY(vrrig_parts_create(c->context, &desc, &parts, &c->error));
    CLI_KEEP(c, vrrig_parts_destroy, parts);
    CLI_TRY(vrrig_parts_save(parts, output, &c->error));
    printf("%u parts\n", vrrig_parts_source_count(parts) * VRRIG_PART_COUNT);
    return VRRIG_OK;
}

static vrrig_result list(cli *c)
{
    const char *path = NULL;
    vrrig_parts *parts;
    const cli_argument arguments[] = {{"DB", "a database, or " CLI_MANNEQUINS, .text = &path}};
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    CLI_TRY(open_database(c, path, &parts));
    for (uint32_t source = 0; source < vrrig_parts_source_count(parts); source++)
        puts(vrrig_parts_source_name(parts, source));
    return VRRIG_OK;
}

vrrig_result cli_parts(cli *c)
{
    const char *verb = c->words[0] ? c->words[0] : "";
    const bool builds = strcmp(verb, "build") == 0;
    if (builds || strcmp(verb, "list") == 0) {
        c->words++;
        c->name = builds ? "parts build" : "parts list";
        c->summary = builds ? "cut rigged bipeds into a database of parts" : "name a database's sources";
        return builds ? build(c) : list(c);
    }
    uint32_t unused;
    const cli_argument arguments[] = {{"build|list", "what to do; each has its own --help", .choice = &unused}};
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    return CLI_FAIL(c, CLI_WRONG_USAGE, "build or list must come first");
}
