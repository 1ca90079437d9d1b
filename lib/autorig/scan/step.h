// One damped Gauss-Newton step of a posture, towards wishes about its points and back towards the usual.
#pragma once

#include "autorig/scan/posture.h"

// The unknowns are the shape, the logarithm of the scale, the hips' place, and a turn for each bone that is free.
typedef struct vrrigi_step {
    const vrrig_body *body;
    vrrigi_posture *posture;
    vrrigi_bone_frames frames;
    int32_t above[VRRIG_BONE_COUNT];
    uint32_t columns[VRRIG_BONE_COUNT]; // of each bone's turn; 0 if it is not free
    uint32_t size;
    float *drifts; // by bone, axis and mode: the move of a point that is fixed in the model's pose
    double *matrix, *right, *row;
} vrrigi_step;

// The job holds the arrays, which serve for any number of steps.
VRRIGI_CHECKED vrrig_result vrrigi_step_create(vrrigi_job *job, const vrrig_body *body, vrrigi_step *out);

void vrrigi_step_begin(vrrigi_step *step, vrrigi_posture *posture, bool moves_fingers);

// Wishes that a point move by `gap` along a unit direction. `weight` is one over the variance of that.
void vrrigi_step_wish(vrrigi_step *step, uint32_t point, v3 direction, float gap, float weight);

// Changes the posture. `stiffness` scales the pull towards the mean shape; 1 is the examples' own.
void vrrigi_step_take(vrrigi_step *step, float stiffness);
