// A file being read: its options, and the files that it refers to.
#pragma once

#include "core/warnings.h"
#include "io/allowance.h"
#include "io/bytes.h"
#include "io/numbering.h"

typedef struct vrrigi_source {
    vrrigi_job *job;
    vrrig_load_desc desc;
    vrrigi_slice content;
    vrrigi_allowance allowance;

    // The files that it names, by their real paths. Each is read once, however often and however it is named.
    vrrigi_numbering linked;
    vrrigi_slice *linked_contents;
} vrrigi_source;

VRRIGI_CHECKED vrrig_result vrrigi_source_from_file(vrrigi_job *job, const char *path, const vrrig_load_desc *desc,
                                                    vrrigi_source *out);
VRRIGI_CHECKED vrrig_result vrrigi_source_from_memory(vrrigi_job *job, const void *data, uint64_t size,
                                                      const vrrig_load_desc *desc, vrrigi_source *out);

// Reads a file that the source names by a path. Only what lies in its folder is reached, unless the caller allows more.
// One file always gives the same pointer, which lasts until vrrigi_source_close().
VRRIGI_CHECKED vrrig_result vrrigi_source_read_path(vrrigi_source *source, const char *path, vrrigi_slice *out);

// The same for a URI, which has percent escapes, and may hold its data itself.
VRRIGI_CHECKED vrrig_result vrrigi_source_read_uri(vrrigi_source *source, const char *uri, vrrigi_slice *out);

// The same for a texture. Exporters write paths of their own machine, so it is also looked for beside the model.
VRRIGI_CHECKED vrrig_result vrrigi_source_read_image(vrrigi_source *source, const char *path, vrrigi_slice *out);

// What follows the last slash or backslash.
const char *vrrigi_path_file_name(const char *path);

// Frees the linked files' contents.
void vrrigi_source_close(vrrigi_source *source);

// Reads a file that the model can do without: if that fails, `out` is empty and a warning says why.
typedef vrrig_result (*vrrigi_source_read_fn)(vrrigi_source *source, const char *name, vrrigi_slice *out);
VRRIGI_CHECKED vrrig_result vrrigi_source_read_optional(vrrigi_source *source, vrrigi_source_read_fn read,
                                                        const char *name, const char *what, vrrigi_slice *out);
