// A skeleton in a form that is easy to change: joints in model space, and in any order.
#pragma once

#include <vrrig/edit.h>

#include "skeleton/skeleton.h"

typedef struct vrrigi_draft_joint {
    m4 bind;
    const char *name;
    int32_t parent;
    int32_t role; // a vrrig_bone or VRRIG_NONE
    bool deforms, removed;
} vrrigi_draft_joint;

// Starts with the joints of `before`, at their indices.
typedef struct vrrigi_draft {
    vrrigi_job *job;
    const vrrig_skeleton *before;
    vrrigi_draft_joint *joints;
    uint32_t count;
} vrrigi_draft;

// One edit's arguments; each kind reads those that its public call has.
typedef struct vrrigi_edit {
    int32_t joint, parent;
    const char *name;
    const float *numbers;
    uint32_t flags;
} vrrigi_edit;

typedef vrrig_result (*vrrigi_edit_fn)(vrrigi_draft *draft, const vrrigi_edit *edit);

// Drafts the editor's skeleton, lets `change` work on the draft, and keeps the result if all goes well.
vrrig_result vrrigi_editor_apply(vrrig_editor *editor, vrrigi_edit_fn change, vrrigi_edit edit, vrrig_error *error);

// These check an edit's arguments.
VRRIGI_CHECKED vrrig_result vrrigi_draft_check_joint(const vrrigi_draft *draft, int32_t joint);
VRRIGI_CHECKED vrrig_result vrrigi_draft_check_numbers(const vrrigi_draft *draft, const float *numbers, size_t count,
                                                       const char *what);

// The first joint of that name, or VRRIG_NONE.
int32_t vrrigi_draft_find(const vrrigi_draft *draft, const char *name);

// Whether `joint` is `ancestor` or hangs from it.
bool vrrigi_draft_is_under(const vrrigi_draft *draft, int32_t joint, int32_t ancestor);

// Gives a joint that has no role this one, unless it is VRRIG_NONE or taken.
void vrrigi_draft_offer_role(vrrigi_draft *draft, int32_t joint, int32_t role);

// Appends a joint without a role. The array of joints may move.
VRRIGI_CHECKED vrrig_result vrrigi_draft_append(vrrigi_draft *draft, const char *name, int32_t parent, m4 bind,
                                                bool deforms);
