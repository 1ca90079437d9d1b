// Draco's decoder, for C. It is there only where VRRIGI_DRACO is defined.
#pragma once

#include <vrrig/core.h>

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vrrigi_draco_mesh vrrigi_draco_mesh;

// Hears how many bytes the stream is about to make, and how many the decoder needs beside them. It may refuse.
typedef vrrig_result (*vrrigi_draco_claim_fn)(void *user, uint64_t size, uint64_t working_size);

// Gives the claim's refusal, or else VRRIG_ERROR_DATA or VRRIG_ERROR_MEMORY. It writes no message.
vrrig_result vrrigi_draco_mesh_decode(const uint8_t *data, size_t size, vrrigi_draco_claim_fn claim, void *user,
                                      vrrigi_draco_mesh **out);
void vrrigi_draco_mesh_destroy(void *mesh);

uint32_t vrrigi_draco_vertex_count(const vrrigi_draco_mesh *mesh);
uint32_t vrrigi_draco_triangle_count(const vrrigi_draco_mesh *mesh);
void vrrigi_draco_get_indices(const vrrigi_draco_mesh *mesh, uint32_t *out);

// `component` is one of glTF's. False if the mesh has no such attribute, or its values do not fit.
bool vrrigi_draco_get_attribute(const vrrigi_draco_mesh *mesh, uint32_t id, int32_t component, uint32_t width,
                                void *out);

#ifdef __cplusplus
}
#endif
