// A glTF asset at work: its JSON, and one buffer that holds all of its data.
#pragma once

#include "core/charge.h"
#include "core/math.h"
#include "io/source.h"

#include <jansson.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "glTF's data is used in place, which needs a little-endian processor"
#endif

// What is known of an asset beside its content. Every edit hands it on.
typedef struct vrrigi_provenance {
    vrrigi_allowance allowance;
    bool is_sized;   // a caller has chosen its size
    bool is_reposed; // an edit has moved the nodes of its humanoid bones
} vrrigi_provenance;

typedef struct vrrigi_gltf {
    vrrigi_job *job;
    json_t *root;
    vrrigi_bytes binary; // its `result` also keeps a failure to change the JSON, for vrrigi_gltf_result()
    vrrigi_provenance provenance;
    vrrigi_charge *json_memory; // NULL in an asset that is only read
    vrrigi_memo image_views;
} vrrigi_gltf;

// Takes over `root`, which is NULL if making it failed. The job frees it.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_begin(vrrigi_job *job, json_t *root, vrrigi_gltf *out);

// The same with a copy of another asset's JSON, and its provenance. The buffer starts empty.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_begin_copy(const vrrigi_gltf *from, vrrigi_gltf *out);

// For vrrigi_defer().
void vrrigi_json_release(void *json);

// An asset with one empty scene.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_create(vrrigi_job *job, vrrigi_gltf *out);

// Whether every change so far was made.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_result(const vrrigi_gltf *gltf);

// Passes on a new JSON value, and notes the failure if it is NULL.
json_t *vrrigi_gltf_made(vrrigi_gltf *gltf, json_t *value);

// Notes that `what`, which was to be written, is not finite.
void vrrigi_gltf_refuse(vrrigi_gltf *gltf, const char *what);

// vrrigi_spend() on the asset's allowance. The calls that change the JSON do it themselves.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_spend(vrrigi_gltf *gltf, uint64_t size, const char *what);

// A deep copy, if there is room for it; else NULL, with the failure noted.
json_t *vrrigi_gltf_duplicate(vrrigi_gltf *gltf, const json_t *value);

// Reading. `list` names one of the root's arrays, such as "nodes". All of these take NULL for a missing value.

uint32_t vrrigi_gltf_count(const vrrigi_gltf *gltf, const char *list);
json_t *vrrigi_gltf_item(const vrrigi_gltf *gltf, const char *list, int32_t index);

// A value that is a whole number from 0 to INT32_MAX; else VRRIG_NONE.
int32_t vrrigi_json_index(const json_t *value);
int32_t vrrigi_json_member_index(const json_t *object, const char *key);

// An index into `list`; VRRIG_NONE only if the value is missing.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_reference(const vrrigi_gltf *gltf, const json_t *value, const char *list,
                                                  int32_t *out);

// A string member, or "".
const char *vrrigi_json_text(const json_t *object, const char *key);

// Follows keys that are joined by slashes.
json_t *vrrigi_json_at(const json_t *object, const char *path);

// Changing. These take over `value`.

void vrrigi_gltf_set(vrrigi_gltf *gltf, json_t *object, const char *key, json_t *value);
void vrrigi_gltf_push(vrrigi_gltf *gltf, json_t *array, json_t *value);

// Appends to an array member, which is made if it is missing, and returns the index.
int32_t vrrigi_gltf_append(vrrigi_gltf *gltf, json_t *object, const char *key, json_t *value);
int32_t vrrigi_gltf_add(vrrigi_gltf *gltf, const char *list, json_t *value);

// Sets a member to an array that vrrigi_gltf_push() has filled, or removes it if that is empty, which glTF forbids.
void vrrigi_gltf_set_array(vrrigi_gltf *gltf, json_t *object, const char *key, json_t *array);

// An object member, which is made if it is missing.
json_t *vrrigi_gltf_object(vrrigi_gltf *gltf, json_t *object, const char *key);

json_t *vrrigi_json_floats(const float *values, size_t count);

// A string from a caller's name, which may not be valid UTF-8.
json_t *vrrigi_gltf_name(vrrigi_gltf *gltf, const char *name);

// Adds a name to extensionsUsed, or takes it from there and from extensionsRequired.
void vrrigi_gltf_use_extension(vrrigi_gltf *gltf, const char *name);
void vrrigi_gltf_drop_extension(vrrigi_gltf *gltf, const char *name);

// Takes an extension off one object.
void vrrigi_json_remove_extension(json_t *object, const char *name);

// Appends a buffer view of `size` zeros, and returns them; they move when more is appended. NULL on failure.
uint8_t *vrrigi_gltf_add_view(vrrigi_gltf *gltf, size_t size, int32_t *out_view);

// The bytes of a buffer view.
VRRIGI_CHECKED vrrig_result vrrigi_gltf_view(const vrrigi_gltf *gltf, const json_t *reference, vrrigi_slice *out);

// Passes a failure up, with the part that it is about before its message.
#define VRRIGI_ABOUT(job, call, ...)                                                                                   \
    do {                                                                                                               \
        const vrrig_result about_ = (call);                                                                            \
        if (about_ != VRRIG_OK) {                                                                                      \
            vrrigi_error_prefix((job)->error, __VA_ARGS__);                                                            \
            return about_;                                                                                             \
        }                                                                                                              \
    } while (0)
