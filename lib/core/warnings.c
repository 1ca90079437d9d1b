#include "core/warnings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char overflow[] = "there are more warnings than these\n";

static bool has_line(const vrrigi_warnings *warnings, const char *line, size_t length)
{
    for (const char *at = warnings->text; *at; at = strchr(at, '\n') + 1)
        if (strncmp(at, line, length) == 0)
            return true;
    return false;
}

static void add_line(vrrigi_warnings *warnings, const char *line, size_t length)
{
    if (has_line(warnings, line, length) || has_line(warnings, overflow, strlen(overflow)))
        return;
    if (warnings->length + length + sizeof overflow > sizeof warnings->text) {
        line = overflow;
        length = strlen(overflow);
    }
    memcpy(warnings->text + warnings->length, line, length);
    warnings->length += length;
}

void vrrigi_warnings_add(vrrigi_warnings *warnings, const char *lines)
{
    for (const char *end; (end = strchr(lines, '\n')) != NULL; lines = end + 1)
        add_line(warnings, lines, (size_t)(end + 1 - lines));
}

void vrrigi_warn(vrrigi_job *job, const char *format, ...)
{
    if (!job->warnings)
        return;
    char text[sizeof(vrrig_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    // As a message, it is made one line of whole characters.
    vrrig_error line;
    vrrigi_error_set(&line, VRRIG_OK, "%s", text);
    snprintf(text, sizeof text, "%s\n", line.message);
    vrrigi_warnings_add(job->warnings, text);
}
