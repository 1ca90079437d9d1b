// What the fuzz targets share. A target defines fuzz_one(); any failed call is fine, as long as it says why.
#pragma once

#include <vrrig/vrrig.h>

#include "clip/clip.h"
#include "skin/weights.h"

// The bytes that are left of an input.
typedef struct fuzz_input {
    const uint8_t *data;
    size_t size;
} fuzz_input;

void fuzz_one(fuzz_input *input);

// These are fresh for each input, and must hold no memory after it.
extern vrrig_context *context;
extern vrrig_error error;

#define CHECK(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *what, const char *file, int line);

// Whether a call succeeded. One that failed must have left its code and a message.
bool succeeded(vrrig_result result);

// A call that only a limit may stop, such as reading what we wrote.
#define MUST_SUCCEED(call)                                                                                             \
    (succeeded(call) || (CHECK(error.code == VRRIG_ERROR_MEMORY || error.code == VRRIG_ERROR_LIMIT), false))

// Has a handle, or zeroed memory, released after this input.
void *keep(void *handle);
void *allocate(size_t count, size_t size);

// A copy of the input with a stored format's checksum, so that it gets past the frame.
const uint8_t *take_sealed(const fuzz_input *input);

// Past the end of the input these give zeros.
uint32_t take_below(fuzz_input *input, uint32_t bound);

// Mostly within `range` of 0, and at times any float at all.
float take_float(fuzz_input *input, float range);
void take_floats(fuzz_input *input, float range, float *out, size_t count);

// The mannequin's skeleton with some joints changed, or a tree of its own. NULL if the library refuses it.
vrrig_skeleton *take_skeleton(fuzz_input *input);

// A figure of boxes, more or less deformed, and some loose triangles. NULL if the library refuses it.
vrrig_mesh *take_mesh(fuzz_input *input);

// A coarse mannequin to rig from stored data, with options that vary by `choice`. NULL if there is no memory.
vrrig_mesh *make_target(uint8_t choice, vrrig_rig_desc *out_desc);

void check_weights(const vrrig_weights *weights, const vrrig_mesh *mesh, const vrrig_skeleton *skeleton);
void check_pose(const vrrig_transform *pose, size_t count);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
