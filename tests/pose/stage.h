// A poser with its handles and pose at hand.
#pragma once

#include "support/disguise.h"

typedef struct stage {
    const vrrig_skeleton *skeleton;
    vrrig_poser *poser;
    uint32_t joint_count, handle_count;
    vrrig_pose_handle *handles;
    vrrig_transform *pose;
} stage;

stage stage_make(const vrrig_skeleton *skeleton, const vrrig_poser_desc *desc);

// The mannequin in an A-pose.
stage stage_person(void);

// A trunk with a neck, a tail and four bent legs of three bones. The feet are "foot0" to "foot3".
vrrig_skeleton *beast_skeleton(void);

// Brings `handles` and `pose` up to date.
void stage_look(stage *s);

uint32_t stage_handle(const stage *s, const char *name);
v3 stage_where(stage *s, const char *name);
vrrigi_frame stage_joint(stage *s, const char *handle_name);

// One whole drag.
void stage_shift(stage *s, const char *name, v3 by);
