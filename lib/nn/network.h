// Network files: named layers and tables, which are used where they lie. docs/networks.md gives the format.
#pragma once

#include <vrrig/network.h>

#include "nn/layer.h"

// The layers and tables of one network, while whoever runs it picks out those that it needs. After a failure the rest
// come out empty, so check `result` once, at the end.
typedef struct vrrigi_catalogue {
    const uint8_t *file;
    vrrigi_kernel *kernel;
    bool has_avx2;
    vrrig_error *error;
    vrrig_result result;
} vrrigi_catalogue;

// Opens the caller's network, which must be of that kind, or if that is NULL the file that the build has embedded.
// What comes out of it lasts as long as the network.
vrrigi_catalogue vrrigi_catalogue_open(const vrrigi_job *job, const vrrig_network *given, vrrig_network_kind kind,
                                       const uint8_t *built_in);

#define VRRIGI_ANY_WIDTH 0

// The layer must have these sizes, once they are padded. `outputs` may be VRRIGI_ANY_WIDTH.
vrrigi_layer vrrigi_catalogue_layer(vrrigi_catalogue *catalogue, const char *name, uint32_t side, uint32_t inputs,
                                    uint32_t outputs);

// Of any memory size. It is stored as the layers NAME.input and NAME.memory.
vrrigi_gru vrrigi_catalogue_gru(vrrigi_catalogue *catalogue, const char *name, uint32_t inputs);

const float *vrrigi_catalogue_table(vrrigi_catalogue *catalogue, const char *name, uint32_t length);
