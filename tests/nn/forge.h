// Network files of random weights, in any shape.
#pragma once

#include "support/test.h"

#include "core/stored.h"
#include "nn/network.h"

// A table has no side and no inputs.
typedef struct forged_entry {
    const char *name;
    uint32_t side, inputs, outputs;
} forged_entry;

typedef struct forged_file {
    uint8_t *bytes;
    size_t size;
} forged_file;

// `entries` ends with one that has no name. No number is larger than `largest`.
forged_file forge_file(vrrig_network_kind kind, const forged_entry *entries, float largest);
const vrrig_network *forge_network(vrrig_network_kind kind, const forged_entry *entries, float largest);
