// What a call dropped or guessed, for a caller who listens.
#pragma once

#include "core/job.h"

#define VRRIGI_WARNINGS_SIZE 8192

// Lines, each with its line end. Starts as zeros.
typedef struct vrrigi_warnings {
    size_t length;
    char text[VRRIGI_WARNINGS_SIZE];
} vrrigi_warnings;

// Adds a line to the job's warnings, if it has any place for them.
void vrrigi_warn(vrrigi_job *job, const char *format, ...) VRRIGI_PRINTF(2, 3);

// Adds those of the lines that are not there yet. Once it is full, a last line says so.
void vrrigi_warnings_add(vrrigi_warnings *warnings, const char *lines);
