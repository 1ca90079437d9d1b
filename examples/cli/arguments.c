#include "arguments.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_option(const cli_argument *argument)
{
    return argument->form[0] == '-';
}

static bool is_required(const cli_argument *argument)
{
    return is_option(argument) ? argument->required : argument->form[0] != '[';
}

static int name_length(const cli_argument *argument)
{
    return (int)strcspn(argument->form, " ");
}

static void show_help(const cli *c, const cli_argument *arguments, size_t count)
{
    enum {
        FORM_WIDTH = 28
    };
    bool has_more = false;
    printf("usage: vrrig %s", c->name);
    for (size_t i = 0; i < count; i++) {
        if (!is_option(&arguments[i]) || arguments[i].required)
            printf(" %s", arguments[i].form);
        else
            has_more = true;
    }
    printf("%s\n\n%s\n\n", has_more ? " [options]" : "", c->summary);
    for (size_t i = 0; i < count; i++) {
        if (strlen(arguments[i].form) > FORM_WIDTH)
            printf("  %s\n  %*s  %s\n", arguments[i].form, FORM_WIDTH, "", arguments[i].help);
        else
            printf("  %-*s  %s\n", FORM_WIDTH, arguments[i].form, arguments[i].help);
    }
}

bool cli_read_numbers(const char *text, float *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *end;
        out[i] = strtof(text, &end);
        if (end == text || !isfinite(out[i]) || *end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

static bool read_count(const char *text, uint32_t *out)
{
    const size_t digits = strspn(text, "0123456789");
    *out = (uint32_t)strtoul(text, NULL, 10);
    return digits >= 1 && digits <= 9 && text[digits] == '\0';
}

static bool read_choice(const char *text, const char *choices, uint32_t *out)
{
    for (*out = 0; *choices; ++*out) {
        const size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncmp(text, choices, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

static void append(cli *c, cli_list *list, const char *item)
{
    if (!list->items) {
        size_t word_count = 0;
        while (c->words[word_count])
            word_count++;
        list->items = CLI_ARRAY(c, const char *, word_count);
    }
    list->items[list->count++] = item;
}

static vrrig_result store(cli *c, const cli_argument *argument, const char *value)
{
    const char *space = strchr(argument->form, ' ');
    const char *choices = space ? space + 1 : argument->form;
    const char *expected = NULL;
    if (argument->text)
        *argument->text = value;
    else if (argument->list)
        append(c, argument->list, value);
    else if (argument->number && !cli_read_numbers(value, argument->number, 1))
        expected = "a number";
    else if (argument->count && !read_count(value, argument->count))
        expected = "a whole number";
    else if (argument->choice && !read_choice(value, choices, argument->choice))
        expected = choices;
    if (expected)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "%.*s takes %s, not \"%s\"", name_length(argument), argument->form,
                        expected, value);
    return VRRIG_OK;
}

// The option that a word names, or else the first operand that is still free; `count` if there is none.
static size_t match(const char *word, bool as_option, const cli_argument *arguments, const bool *given, size_t count)
{
    const int length = (int)strcspn(word, "=");
    for (size_t i = 0; i < count; i++) {
        const cli_argument *argument = &arguments[i];
        if (as_option ? name_length(argument) == length && strncmp(argument->form, word, (size_t)length) == 0
                      : !is_option(argument) && (!given[i] || argument->list))
            return i;
    }
    return count;
}

// Takes the value after "=" or from the next word.
static vrrig_result read_option(cli *c, const cli_argument *option, char ***word)
{
    const char *equals = strchr(**word, '=');
    if (option->flag) {
        *option->flag = true;
        return equals ? CLI_FAIL(c, CLI_WRONG_USAGE, "%s takes no value", option->form) : VRRIG_OK;
    }
    const char *value = equals ? equals + 1 : *++*word;
    return value ? store(c, option, value) : CLI_FAIL(c, CLI_WRONG_USAGE, "a value is missing: %s", option->form);
}

static vrrig_result read_words(cli *c, const cli_argument *arguments, size_t count)
{
    bool *given = CLI_ARRAY(c, bool, count);
    bool takes_options = true;
    for (char **word = c->words; *word; word++) {
        const bool as_option = takes_options && (*word)[0] == '-' && (*word)[1] != '\0';
        if (as_option && strcmp(*word, "--") == 0) {
            takes_options = false;
            continue;
        }
        if (as_option && (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0)) {
            show_help(c, arguments, count);
            return CLI_HELP_SHOWN;
        }
        const size_t i = match(*word, as_option, arguments, given, count);
        if (i == count)
            return CLI_FAIL(c, CLI_WRONG_USAGE, as_option ? "there is no option %s" : "\"%s\" is one word too many",
                            *word);
        given[i] = true;
        CLI_TRY(as_option ? read_option(c, &arguments[i], &word) : store(c, &arguments[i], *word));
    }
    for (size_t i = 0; i < count; i++)
        if (!given[i] && is_required(&arguments[i]))
            return CLI_FAIL(c, CLI_WRONG_USAGE, "%s is missing", arguments[i].form);
    return VRRIG_OK;
}

bool cli_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    for (; dot && *extension && tolower((unsigned char)*dot) == tolower((unsigned char)*extension); dot++)
        extension++;
    return dot && !*dot && !*extension;
}

static cli_list paths_of(const cli_argument *argument)
{
    return argument->list ? *argument->list : (cli_list){argument->text, argument->text && *argument->text};
}

static vrrig_result check_output(cli *c, const cli_argument *output, const cli_argument *arguments, size_t count)
{
    CLI_TRY(vrrig_file_check_output(c->context, *output->text, NULL, &c->error));
    for (const cli_argument *other = arguments; other < arguments + count; other++) {
        for (uint32_t i = 0; other->file != CLI_NO_FILE && other != output && i < paths_of(other).count; i++) {
            const char *path = paths_of(other).items[i], *extension = strrchr(path, '.');
            if (other->file != CLI_REVISES || !extension || !cli_has_extension(*output->text, extension))
                CLI_TRY(vrrig_file_check_output(c->context, *output->text, path, &c->error));
        }
    }
    return VRRIG_OK;
}

// Megabytes, or a number with the unit KB, MB or GB.
static bool read_size(const char *text, uint64_t *out)
{
    static const struct {
        const char *names[3];
        double bytes;
    } units[] = {{{"KB", "K", "kb"}, 1e3}, {{"MB", "M", "mb"}, 1e6}, {{"GB", "G", "gb"}, 1e9}};
    char *unit;
    const double number = strtod(text, &unit);
    double bytes = *unit ? 0 : number * 1e6;
    for (size_t i = 0; i < 3 * CLI_COUNT_OF(units); i++)
        bytes = strcmp(unit + (*unit == ' '), units[i / 3].names[i % 3]) == 0 ? number * units[i / 3].bytes : bytes;
    *out = bytes >= 1 && bytes < 1e18 ? (uint64_t)bytes : 0;
    return *out > 0;
}

vrrig_result cli_parse(cli *c, const cli_argument *own, size_t own_count)
{
    const char *limit = NULL;
    bool trusted = false;
    const cli_argument common[] = {
        {"--memory-limit SIZE", "fail rather than take more, such as 500MB or 2GB", .text = &limit},
        {"--trusted", "let a file cost far more than its size suggests", .flag = &trusted},
    };
    const size_t count = own_count + CLI_COUNT_OF(common);
    cli_argument *arguments = memcpy(CLI_ARRAY(c, cli_argument, count), own, own_count * sizeof *own);
    memcpy(arguments + own_count, common, sizeof common);
    CLI_TRY(read_words(c, arguments, count));
    if (limit && !read_size(limit, &c->memory_limit))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--memory-limit takes a size such as 500MB or 2GB, not \"%s\"", limit);
    c->load_flags = trusted ? VRRIG_LOAD_TRUSTED : 0;
    const vrrig_context_desc desc = {sizeof desc, .memory_limit = c->memory_limit};
    CLI_TRY(vrrig_context_create(&desc, &c->context, &c->error));

    c->outputs = CLI_ARRAY(c, const char *, count);
    for (size_t i = 0, found = 0; i < count; i++) {
        if (arguments[i].file != CLI_WRITES || !*arguments[i].text)
            continue;
        CLI_TRY(check_output(c, &arguments[i], arguments, count));
        c->outputs[found++] = *arguments[i].text;
    }
    return VRRIG_OK;
}
