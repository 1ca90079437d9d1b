// The solver's handle. A frame goes through these passes, each in the file of its name:
//
//   travel, glide     how the game moves the player
//   freeze, sense     trackers to the player's bones
//   prior, footing    a whole pose from the network, or
//   rules, footsteps  one from rules
//   goals             trackers over the estimate; from the player to the avatar
//   ground, walking   the game's ground, and the gait over it
//   pins              hands and feet that the game holds
//   trunk, limbs      inverse kinematics, with lean and contact; and whole_body where FABRIK is asked for
//   output, zigzag    the rig's own joints, over the game's animation
//   status, floor     what the game may want to know
#pragma once

#include <vrrig/twist.h>

#include "gait/gait.h"
#include "track/calibration.h"
#include "track/floor.h"
#include "track/footing.h"
#include "track/freeze.h"
#include "track/glide.h"
#include "track/ground.h"
#include "track/limbs.h"
#include "track/pins.h"
#include "track/rules.h"
#include "track/sense.h"
#include "track/stature.h"
#include "track/trunk.h"
#include "track/walking.h"
#include "track/zigzag.h"

// What a frame leaves for the next. A reset zeroes it.
typedef struct vrrigi_motion {
    vrrigi_freeze freezes[VRRIG_ROLE_COUNT];
    vrrigi_glide glide;
    float rise; // metres by which the game has lifted the trackers, and so the floor, over the stage
    vrrigi_travel travel;
    vrrigi_senses senses;
    vrrigi_grip_study grip;
    vrrigi_floor_watch floor;
    vrrigi_prior prior;
    vrrigi_footing footing;
    vrrigi_rules rules;
    vrrigi_estimate estimate;
    vrrigi_fade fades[VRRIG_ROLE_COUNT];
    vrrigi_goals goals;
    vrrigi_ground ground;
    vrrigi_gait gait;
    bool gait_has_foot[2], grounds_animation[2];
    vrrigi_terrain terrain[2]; // under each foot
    vrrigi_sinking sink;
    float hanging[2]; // from 0 to 1, for an arm that has long been without a tracker
    vrrigi_pinning holds[VRRIGI_LIMB_COUNT];
    vrrigi_limb_memory limbs[VRRIGI_LIMB_COUNT];
    vrrigi_body_pose pose; // the avatar's, in solver space

    vrrig_transform stage; // at the world's scale
    v3 ankles[2], ankle_velocities[2];
    v3 view, view_step; // the headset in world space, and its last move
    uint32_t foot_flags[2], posture;
    bool started;
} vrrigi_motion;

struct vrrig_solver {
    vrrigi_handle handle;
    vrrig_solver_desc desc;
    const vrrig_skeleton *skeleton;
    vrrigi_t_pose avatar;
    vrrigi_trunk trunk;
    vrrigi_zigzag zigzags[VRRIGI_LIMB_COUNT];
    vrrigi_contact contact;
    vrrigi_mind mind;
    vrrig_twister *twister;
    quat arm_unroll[2]; // from the solver's arm bones to the avatar's
    uint8_t *regions;   // a VRRIG_REGION_ for each joint; VRRIG_REGION_COUNT for one that the solver does not drive
    vrrig_transform *solved; // the rig's pose before the animation is mixed in

    vrrigi_calibration calibration;
    vrrigi_stature stature;
    vrrigi_wearer wearer;
    float floor; // the real one, in metres over the stage's
    vrrigi_motion motion;
    uint32_t teleports;
    bool listed; // while a call on many solvers looks for one that is given twice
};

// Poses the solver for a frame that has been checked. Cannot fail.
void vrrigi_solver_solve(vrrig_solver *solver, const vrrig_frame_desc *frame, vrrig_transform *out);
void vrrigi_solver_reset(vrrig_solver *solver);

// As vrrig_solver_track, with a support for every frame.
VRRIGI_CHECKED vrrig_result vrrigi_solver_track(vrrig_solver *solver, const vrrig_recording *recording,
                                                const vrrig_track_desc *desc, vrrig_support support, vrrig_clip **out,
                                                vrrig_error *error);

// Finds which region each joint belongs to, and how the arms are rolled.
void vrrigi_output_init(vrrig_solver *solver);

// Mixes the animation's trunk into the solved one, before the limbs reach from it.
void vrrigi_output_mix_trunk(vrrig_solver *solver, const vrrig_frame_desc *frame);

// Places the trunk's joints, from their rotations and the hips' position.
void vrrigi_output_place_trunk(vrrig_solver *solver);

void vrrigi_output_write(vrrig_solver *solver, const vrrig_frame_desc *frame, vrrig_transform *out);

// From the avatar's model space to solver space.
static inline float vrrigi_solver_scale(const vrrig_solver *solver)
{
    return solver->wearer.scale / solver->wearer.unit;
}

static inline v3 vrrigi_solver_to_world(const vrrig_solver *solver, v3 point)
{
    const vrrigi_motion *motion = &solver->motion;
    return frame_point(frame_load(&motion->stage), vrrigi_senses_to_stage(&motion->senses, &solver->wearer, point));
}

static inline v3 vrrigi_solver_from_world(const vrrig_solver *solver, v3 point)
{
    const vrrigi_motion *motion = &solver->motion;
    return vrrigi_senses_from_stage(&motion->senses, &solver->wearer,
                                    frame_local_point(frame_load(&motion->stage), point));
}

// The headset, in solver space.
static inline vrrigi_place vrrigi_solver_view(const vrrig_solver *solver)
{
    const vrrigi_place head = solver->motion.senses.now.at[VRRIG_ROLE_HEAD];
    const vrrigi_mount *mount = &solver->wearer.mounts[VRRIG_ROLE_HEAD];
    return (vrrigi_place){quat_mul(head.rotation, quat_inverse(mount->to_bone)),
                          v3_add(head.position, quat_rotate(head.rotation, mount->offset))};
}

// The stage that the avatar stands on: the given one, unless the avatar keeps its own size.
static inline vrrig_transform vrrigi_solver_fit_stage(const vrrig_solver *solver, vrrig_transform given)
{
    for (int axis = 0; axis < 3 && solver->desc.own_size; axis++)
        given.scale[axis] = 1 / solver->wearer.scale;
    return given;
}

// Follows the feet, the posture and the teleports. `last_stage` is the last frame's.
void vrrigi_status_update(vrrig_solver *solver, const vrrig_transform *last_stage, float delta_time);
