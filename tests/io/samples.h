// The sample files, ways to change them, and ways to compare what is read. All results last until the test ends.
#pragma once

#include "support/test.h"

#include "clip/clip.h"
#include "io/model/model.h"

vrrigi_slice sample_bytes(const char *name);
const char *sample_text(const char *name);
vrrig_model *sample_model(const char *name);

vrrigi_slice bytes_of(const char *text);

// Replaces the first `from`, which must be there, or every one. In all that follow, ' stands for ".
const char *replaced(const char *text, const char *from, const char *to);
const char *all_replaced(const char *text, const char *from, const char *to);

// The model must be readable.
vrrig_model *decoded(vrrigi_slice bytes);
vrrig_result try_decode(vrrigi_slice bytes, vrrig_format format);

vrrigi_slice encoded(const vrrig_model *model, vrrig_format format);
vrrig_model *round_trip(const vrrig_model *model, vrrig_format format);

// A value of the model's glTF by a path such as "nodes/2/name"; NULL if there is none.
const json_t *json_at(const vrrig_model *model, const char *path);
void assert_json(const vrrig_model *model, const char *path, const char *expected);

// The three floats of one element of the accessor at a path.
v3 element_at(const vrrig_model *model, const char *path, uint32_t element);

vrrig_clip *clip_of(const vrrig_model *model, uint32_t index);

// The vertices, skinned to a moment of an animation.
const v3 *vertices_at(const vrrig_model *model, uint32_t clip, double time);

void assert_same_points(const v3 *a, const v3 *b, uint32_t count, float tolerance);
void assert_same_mesh(const vrrig_mesh *a, const vrrig_mesh *b, float tolerance);
void assert_all_face_z(const vrrig_mesh *mesh);

// The same text in the ways that people save it. Calls `check` on each.
void for_each_spelling(const char *text, void (*check)(vrrigi_slice bytes));

// A skeleton that can be changed before it is made.
typedef struct draft {
    uint32_t count;
    int32_t parents[128];
    m4 binds[128];
    const char *names[128];
    uint8_t deforms[128];
} draft;

draft *draft_of(const vrrig_skeleton *skeleton);
vrrig_skeleton *skeleton_of(const draft *d);

// The same weights on other joints: old joint j becomes joints[j].
vrrig_weights *moved_weights(const vrrig_weights *weights, const uint16_t *joints, uint32_t joint_count);

// The mannequin with its arms lowered, as a rigged model.
vrrig_model *mannequin_model(bool with_twist_joints);

// The mannequin, with a wave and a walk of eight seconds as an animation.
vrrig_model *walking_model(void);

// A model's glTF with its data embedded, to change and then to read again.
json_t *json_of(const vrrig_model *model);
vrrigi_slice text_of_json(const json_t *root);

void assert_warns(const vrrig_model *model, const char *words);
