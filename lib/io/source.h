// A file being read: its options, the files that it refers to, and what had to be passed over.
#pragma once

#include "io/bytes.h"

typedef struct vrrigi_source {
    vrrigi_job *job;
    vrrig_load_desc desc;
    vrrigi_slice content;
    vrrigi_bytes warnings;
} vrrigi_source;

VRRIGI_CHECKED vrrig_result vrrigi_source_from_file(vrrigi_job *job, const char *path, const vrrig_load_desc *desc,
                                                    vrrigi_source *out);
VRRIGI_CHECKED vrrig_result vrrigi_source_from_memory(vrrigi_job *job, const void *data, uint64_t size,
                                                      const vrrig_load_desc *desc, vrrigi_source *out);

// Reads a file that the source names by a path. Only what lies in its folder is reached, unless the caller allows more.
VRRIGI_CHECKED vrrig_result vrrigi_source_read_path(vrrigi_source *source, const char *path, vrrigi_slice *out);

// The same for a URI, which has percent escapes, and may hold its data itself.
VRRIGI_CHECKED vrrig_result vrrigi_source_read_uri(vrrigi_source *source, const char *uri, vrrigi_slice *out);

void vrrigi_source_warn(vrrigi_source *source, const char *format, ...) VRRIGI_PRINTF(2, 3);

// Reads a file that the model can do without: if that fails, `out` is empty and a warning says why.
typedef vrrig_result (*vrrigi_source_read_fn)(vrrigi_source *source, const char *name, vrrigi_slice *out);
VRRIGI_CHECKED vrrig_result vrrigi_source_read_optional(vrrigi_source *source, vrrigi_source_read_fn read,
                                                        const char *name, const char *what, vrrigi_slice *out);
