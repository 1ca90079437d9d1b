#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Names from files end up in messages, which must stay one line of whole UTF-8 characters.
static void tidy(char *message, bool was_cut)
{
    size_t length = strlen(message);
    if (was_cut) {
        while (length > 0 && ((unsigned char)message[length - 1] & 0xC0) == 0x80)
            length--;
        if (length > 0 && (unsigned char)message[length - 1] >= 0xC0)
            length--;
        message[length] = '\0';
    }
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)message[i] < ' ')
            message[i] = ' ';
}

void vrrigi_error_set(vrrig_error *error, vrrig_result code, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
    tidy(error->message, length >= (int)sizeof error->message);
}

void vrrigi_error_prefix(vrrig_error *error, const char *format, ...)
{
    if (!error)
        return;
    const vrrig_error cause = *error;
    char prefix[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    tidy(prefix, length >= (int)sizeof prefix);
    vrrigi_error_set(error, cause.code, "%s: %s", prefix, cause.message);
}
