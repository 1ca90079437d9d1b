// A solver with a scripted player: tests move the player's bones, step, and look at the avatar's.
#pragma once

#include "humanoid/anatomy.h"
#include "support/disguise.h"

#define FRAME_SECONDS (1 / 90.0f)

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared
#define FOR_EACH_ESTIMATOR(estimator)                                                                                  \
    for (vrrig_estimator estimator = 0; estimator <= VRRIG_ESTIMATOR_PROCEDURAL; estimator++)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct player {
    vrrigi_t_pose body; // the player's: the default mannequin
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];

    const vrrig_skeleton *skeleton; // the avatar's
    vrrigi_t_pose avatar;
    vrrig_solver *solver;
    vrrig_frame_desc frame;
    vrrig_transform *pose;
    vrrig_solver_status status;
    vrrigi_body_pose now, before, earlier; // the avatar in world space, in the last three frames
    uint32_t frames;

    // Since the last player_watch: of any body bone's position, the largest second difference.
    float largest_jolt;
    uint32_t landings;
} player;

// Calibrated with every strap, and standing at the origin with three trackers. NULL gives the mannequin as the avatar.
player *player_make(const vrrig_skeleton *avatar, vrrig_estimator estimator);
player *player_make_with(const vrrig_skeleton *avatar, const vrrig_solver_desc *desc);

// Tracks a role whose joint is at `position`, with this canonical rotation.
void player_put(player *p, vrrig_role role, v3 position, quat rotation);

// Tracks the first `count` roles, in the T-pose on that spot.
void player_t_pose(player *p, uint32_t count, v3 spot, float yaw);

// Tracks the head and the hands of a player who stands on that spot with hanging arms.
void player_stand(player *p, v3 spot, float yaw);

// Moves every tracker by a transform.
void player_carry(player *p, vrrigi_frame by);

void player_step(player *p);
void player_wait(player *p, float seconds);
void player_watch(player *p);

// The largest distance between the same body bone of two poses.
float pose_gap(const vrrigi_body_pose *a, const vrrigi_body_pose *b);

// The angle away from straight of the joint below a limb's upper bone.
float limb_bend(const player *p, vrrig_bone upper);

// The mannequin's performance, with the first `count` roles.
typedef struct performance {
    vrrig_clip *truth;
    vrrig_recording *recording;
    vrrig_tracker t_pose[VRRIG_ROLE_COUNT];
} performance;

performance performance_make(uint32_t count, float frame_rate);
vrrig_result calibrate_t_pose(vrrig_solver *solver, const vrrig_tracker *trackers);
