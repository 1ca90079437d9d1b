// The file system, with UTF-8 paths on every platform.
#pragma once

#include "io/bytes.h"

static inline bool vrrigi_is_separator(char c)
{
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

// How much of a path comes before the file's own name.
size_t vrrigi_file_folder_length(const char *path);

// Reads a whole file into scratch memory. A message leaves it to the caller to name the file.
VRRIGI_CHECKED vrrig_result vrrigi_file_read(vrrigi_job *job, const char *path, vrrigi_slice *out);

// Writes beside the file and then renames, so that the old file stays whole until the new one is.
VRRIGI_CHECKED vrrig_result vrrigi_file_write(vrrigi_job *job, const char *path, vrrigi_slice content);

// Whether a path leads to an ordinary file, as opposed to nothing, a folder, a device or a pipe.
VRRIGI_CHECKED vrrig_result vrrigi_file_is_plain(vrrigi_job *job, const char *path, bool *out);

// The absolute path in scratch memory, with links followed; NULL if it leads nowhere.
VRRIGI_CHECKED vrrig_result vrrigi_file_resolve(vrrigi_job *job, const char *path, const char **out);

// Names the file in the message of a failed load, and passes the result on.
vrrig_result vrrigi_file_blame(vrrig_result result, const char *path, vrrig_error *error);

VRRIGI_CHECKED vrrig_result vrrigi_bytes_deliver(const vrrigi_bytes *bytes, vrrigi_sink sink);
