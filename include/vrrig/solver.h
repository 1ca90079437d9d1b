/**
 * The body solver: poses a humanoid rig each frame from any subset of the tracker roles.
 *
 * A pose prior or a set of rules proposes what is not tracked, and inverse kinematics then meets the trackers. The
 * solver sees no future frame. One thread uses a solver at a time. Only create and track allocate.
 */
#ifndef VRRIG_SOLVER_H
#define VRRIG_SOLVER_H

#include <vrrig/clip.h>
#include <vrrig/network.h>
#include <vrrig/recording.h>
#include <vrrig/skeleton.h>
#include <vrrig/spring.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One avatar driven by one player: the calibration, and the memory of the last frames. */
typedef struct vrrig_solver vrrig_solver;

/** What proposes the parts of the body that have no tracker. */
typedef uint32_t vrrig_estimator;
enum {
    VRRIG_ESTIMATOR_LEARNED = 0,   /**< A small recurrent network, trained on motion capture. */
    VRRIG_ESTIMATOR_PROCEDURAL = 1 /**< Rules: a wrist-driven elbow, a balance test and footsteps. */
};

/** What meets the trackers. Either way, FABRIK folds a limb that is not two bones, such as a digitigrade leg. */
typedef uint32_t vrrig_solver_ik;
enum {
    VRRIG_SOLVER_IK_PASSES = 0, /**< Least squares for the trunk, and then the limbs in closed form. */
    VRRIG_SOLVER_IK_FABRIK = 1  /**< Spine, collarbones and limbs as one FABRIK tree. */
};

/** How the hands' poses lie in the hands. All but the last two are OpenXR's grip pose. */
typedef uint32_t vrrig_grip;
enum {
    /** Measured by a calibration with both hands. Without one it starts as TOUCH, and is learnt from the wrists. */
    VRRIG_GRIP_AUTO = 0,
    VRRIG_GRIP_HAND = 1,      /**< A tracked bare hand, as from vrrig_hands_find_grip(). */
    VRRIG_GRIP_TOUCH = 2,     /**< Quest and Rift. */
    VRRIG_GRIP_INDEX = 3,     /**< Valve Index. */
    VRRIG_GRIP_PICO = 4,      /**< Pico 4. */
    VRRIG_GRIP_WAND = 5,      /**< Vive wands. */
    VRRIG_GRIP_RAW_TOUCH = 6, /**< Touch, by OpenVR's raw pose. */
    /** Just `grip_offset` and `grip_rotation`. AUTO is taken as this if either is not its default. */
    VRRIG_GRIP_CUSTOM = 7
};

typedef struct vrrig_solver_desc {
    uint32_t size;
    vrrig_estimator estimator; /**< Default LEARNED. */
    /** Who is met when the spine cannot join headset and hip tracker: 0 the head (default), 1 the hips, or between. */
    float hips_priority;
    /** How far an untracked collarbone follows a raised arm, from 0 to 1. Default 0.5. */
    float shoulder_motion;
    /** The headset from between the avatar's eyes, in metres along the head's left, up and forward. Default 0. */
    float view_offset[3];
    /** The left grip from its wrist in the T-pose, in metres; the right mirrors it. Default 0.07, -0.03, 0. */
    float grip_offset[3];
    /** Turns the left grip about its own axes, for another way of holding it; the right mirrors it. Default none. */
    float grip_rotation[4];
    /** A VRRIG_NETWORK_PRIOR for the learned estimator. Default NULL: the built-in one. */
    const vrrig_network *network;
    vrrig_solver_ik ik; /**< Default PASSES. */
    vrrig_grip grip;    /**< Default AUTO. */
    /** The share by which an arm may lengthen for a hand out of reach, up to 0.5. Default 0: the hand falls short. */
    float arm_stretch;
    /** 0 ignores the solver's capsules, so that a hand stays on its controller even inside the body. Default 1. */
    uint32_t self_contact;
    /**
     * 1 keeps the avatar at its own size, with a unit of its model a unit of the world, and sizes the player to it.
     * Draw from the status's `camera` then. Default 0: the avatar is sized to the player.
     */
    uint32_t own_size;
    uint32_t reserved; /**< 0. */
} vrrig_solver_desc;

VRRIG_API void vrrig_solver_desc_init(vrrig_solver_desc *desc, uint32_t size);

/**
 * The skeleton may have any names, joint axes, rest pose, extra joints and uniform scale. Until the solver is
 * calibrated, it keeps a running estimate of the player's eye height.
 *
 * @return VRRIG_ERROR_UNSUITABLE, naming the bone or joint, for a rig that is no humanoid or cannot be posed.
 */
VRRIG_API vrrig_result vrrig_solver_create(vrrig_context *context, const vrrig_skeleton *skeleton,
                                           const vrrig_solver_desc *desc, vrrig_solver **out, vrrig_error *error);
VRRIG_API void vrrig_solver_destroy(vrrig_solver *solver);

/** Forgets all motion, as after a cut. The calibration stays. */
VRRIG_API void vrrig_solver_reset(vrrig_solver *solver);

/**
 * Goes on where another solver is, with its calibration, its floor and its motion, so that a player can change avatars
 * in mid-stride. Options and capsules stay this solver's; with another estimator or network it starts from rest. Does
 * not allocate.
 */
VRRIG_API vrrig_result vrrig_solver_take_over(vrrig_solver *solver, const vrrig_solver *from, vrrig_error *error);

#define VRRIG_MAX_SOLVER_CAPSULES 32

/**
 * Gives the avatar a body that its hands and elbows stay out of: from vrrig_capsules_fit(), or your own. Only those on
 * the trunk, the head and the thighs count. It starts with none. The array is copied.
 */
VRRIG_API vrrig_result vrrig_solver_set_capsules(vrrig_solver *solver, const vrrig_capsule *capsules, uint32_t count,
                                                 vrrig_error *error);

/**
 * Says that the real floor lies so many metres over the stage's, from -1 to 1, as the status's `floor` may report. The
 * avatar then stands there, and calibrations are measured from there. It starts as 0.
 */
VRRIG_API vrrig_result vrrig_solver_set_floor(vrrig_solver *solver, float height, vrrig_error *error);

typedef uint32_t vrrig_calibration_method;
enum {
    /** Standing with the arms out and the palms down, anywhere and facing any way. Needs the headset. */
    VRRIG_CALIBRATE_T_POSE = 0,
    /** From `eye_height` alone; 0 goes back to the running estimate. */
    VRRIG_CALIBRATE_HEIGHT = 1,
    /** Sitting with the arms out. The avatar stands while the player sits; hip and leg trackers are ignored. */
    VRRIG_CALIBRATE_SEATED = 2
};

typedef struct vrrig_calibration_desc {
    uint32_t size;
    vrrig_calibration_method method; /**< Default T_POSE. */
    const vrrig_tracker *trackers;   /**< VRRIG_ROLE_COUNT, in metres over a floor at y = 0. HEIGHT needs none. */
    float eye_height;                /**< Standing, in metres. SEATED takes 0 (default) to tell it from the arm span. */
    uint32_t reserved;               /**< 0. */
} vrrig_calibration_desc;

VRRIG_API void vrrig_calibration_desc_init(vrrig_calibration_desc *desc, uint32_t size);

/**
 * Measures the player and where each strap sits, and resets the solver. A strap that is not measured here is measured
 * against the estimated pose when it first appears, which is far less exact. A strap may give its rotation alone.
 *
 * @return VRRIG_ERROR_UNSUITABLE, with a message fit to show the player, if the pose is not the one asked for.
 */
VRRIG_API vrrig_result vrrig_solver_calibrate(vrrig_solver *solver, const vrrig_calibration_desc *desc,
                                              vrrig_error *error);

/**
 * Stores the calibration, which describes the player and so suits any avatar, on any platform and in any later
 * version. `out_size` always receives the number of bytes: pass a NULL buffer to ask for it.
 */
VRRIG_API vrrig_result vrrig_solver_encode_calibration(const vrrig_solver *solver, void *buffer, uint64_t capacity,
                                                       uint64_t *out_size, vrrig_error *error);

/** Restores a stored calibration, and resets the solver. */
VRRIG_API vrrig_result vrrig_solver_decode_calibration(vrrig_solver *solver, const void *data, uint64_t size,
                                                       vrrig_error *error);

/** The regions of the body that can be handed to the game's own animation. */
typedef uint32_t vrrig_region;
enum {
    VRRIG_REGION_TRUNK = 0, /**< Hips, spine and chest, and where the hips are. */
    VRRIG_REGION_HEAD = 1,  /**< With the neck. */
    VRRIG_REGION_LEFT_ARM = 2,
    VRRIG_REGION_RIGHT_ARM = 3,
    VRRIG_REGION_LEFT_LEG = 4,
    VRRIG_REGION_RIGHT_LEG = 5,
    VRRIG_REGION_COUNT = 6
};

/** What holds the player up in the game's world. */
typedef uint32_t vrrig_support;
enum {
    /** The game does not say. The solver guesses at travel from trackers that glide or fall over the stage. */
    VRRIG_SUPPORT_UNKNOWN = 0,
    VRRIG_SUPPORT_GROUND = 1, /**< On foot, and down a stair too. Legs that the game animates are set on the ground. */
    VRRIG_SUPPORT_AIR = 2,    /**< Jumping, falling or flying. */
    VRRIG_SUPPORT_CLIMB = 3,  /**< Hanging by the hands, on a wall or a ladder. */
    VRRIG_SUPPORT_SEAT = 4
};

/** How the game moves the player, which it does by moving the stage and the trackers together. */
typedef struct vrrig_locomotion {
    vrrig_support support; /**< With UNKNOWN, the default, the other two are not read. */
    /**
     * How the stage has moved since the last frame, in world units a second, with its rise on a stair: not what the
     * stick asked for, and without a platform's own motion.
     */
    float velocity[3];
    float turn; /**< Radians a second, to the left, about the vertical through the head. A snap turn is none. */
} vrrig_locomotion;

/** The heel and the toe of the left foot, and of the right. */
#define VRRIG_PROBE_COUNT 4

/** A ray to cast, in world space. */
typedef struct vrrig_probe {
    float origin[3];
    float direction[3]; /**< Of unit length. */
    float length;
} vrrig_probe;

/** Where a ray met the ground, in world space. */
typedef struct vrrig_hit {
    float point[3];
    float normal[3]; /**< Of any length. Zero: the ray missed, or none was cast. */
} vrrig_hit;

/** Holds a hand or a foot at a place in world space. One that is not finite is ignored. */
typedef struct vrrig_pin {
    float position[3]; /**< A hand's grip, as its tracker would give it; or the sole under a foot's ankle. */
    float rotation[4]; /**< The grip's; or the foot's, from level with its toes along +Z. Zero leaves it free. */
    float weight;      /**< From 0, free, to 1, held. The solver eases a change over a seventh of a second. */
} vrrig_pin;

/** The virtual ground under one foot. */
typedef struct vrrig_ground {
    float height;    /**< Over the stage's floor, in the stage's units. */
    float normal[3]; /**< In world space, of any length. Zero is level. */
} vrrig_ground;

/** One frame's input. Set it up once, and change what changes. */
typedef struct vrrig_frame_desc {
    uint32_t size;
    /** Seconds since the last frame. 0 solves again and advances nothing; a second or more is taken as a cut. */
    float delta_time;
    /** VRRIG_ROLE_COUNT, in world space. NaN or a zero quaternion counts as not tracked. */
    const vrrig_tracker *trackers;
    /** The game's own pose, which joints that the solver does not drive keep. May be `out`. Default NULL: at rest. */
    const vrrig_transform *animation;
    /**
     * The floor that the player stands on, in world space: its +Y is up, and its uniform scale is world units a metre.
     * Give the tracking origin. Planted feet go along with it, as on a teleport, a snap turn or a moving platform, but
     * for what `locomotion` says. Default: the identity.
     */
    vrrig_transform stage;
    /** Left and right, at the status's feet, for a game that gives no `hits`. Default: the stage's floor. */
    vrrig_ground ground[2];
    float weights[VRRIG_REGION_COUNT]; /**< For each vrrig_region: from 0, the animation, to 1, the solver (default). */
    /** Left and right: 1 while that hand is a tracked bare hand, whatever the grip. Default 0. */
    uint32_t bare_hands[2];
    vrrig_locomotion locomotion;
    /** The ground at each of the last status's `probes`. One that is missed or absurd is ignored. Default: none. */
    vrrig_hit hits[VRRIG_PROBE_COUNT];
    vrrig_pin hand_pins[2]; /**< Left and right, like the next. The body leans to keep them. Default: none. */
    vrrig_pin foot_pins[2];
    uint32_t reserved; /**< 0. */
} vrrig_frame_desc;

VRRIG_API void vrrig_frame_desc_init(vrrig_frame_desc *desc, uint32_t size);

/**
 * Solves one frame: a parent-relative transform for each joint, twist joints included. Place the avatar's model space
 * at the `root` of vrrig_solver_get_status. Does not allocate or lock. `capacity` counts joints.
 */
VRRIG_API vrrig_result vrrig_solver_step(vrrig_solver *solver, const vrrig_frame_desc *frame, vrrig_transform *out,
                                         uint32_t capacity, vrrig_error *error);

/**
 * Steps `count` different solvers on the context's threads, with the results of stepping each in turn. Every array has
 * `count` entries. If any entry is at fault, no solver is stepped.
 */
VRRIG_API vrrig_result vrrig_solver_step_many(vrrig_context *context, vrrig_solver *const *solvers,
                                              const vrrig_frame_desc *const *frames, vrrig_transform *const *out,
                                              const uint32_t *capacities, uint32_t count, vrrig_error *error);

typedef struct vrrig_track_desc {
    uint32_t size;
    uint32_t reserved;          /**< 0. */
    vrrig_progress_fn progress; /**< Default NULL. */
    void *progress_user;
} vrrig_track_desc;

VRRIG_API void vrrig_track_desc_init(vrrig_track_desc *desc, uint32_t size);

/**
 * Resets the solver and solves a whole recording, to a clip with a frame for each of its frames. A solver that has no
 * eye height is first calibrated to that of the recording's upright frames. Play the clip at the status's `scale`.
 * A cancelled call leaves the solver where it had got to.
 */
VRRIG_API vrrig_result vrrig_solver_track(vrrig_solver *solver, const vrrig_recording *recording,
                                          const vrrig_track_desc *desc, vrrig_clip **out, vrrig_error *error);

typedef uint32_t vrrig_posture;
enum {
    VRRIG_POSTURE_STANDING = 0,
    VRRIG_POSTURE_BENDING = 1,
    VRRIG_POSTURE_SQUATTING = 2,
    VRRIG_POSTURE_SITTING = 3,
    VRRIG_POSTURE_LYING = 4
};

typedef uint32_t vrrig_foot_flags;
enum {
    VRRIG_FOOT_PLANTED = 1, /**< On the ground now. */
    VRRIG_FOOT_LANDED = 2,  /**< Came down in the last frame. */
    VRRIG_FOOT_LIFTED = 4   /**< Left the ground in the last frame. */
};

typedef struct vrrig_foot {
    float position[3]; /**< The sole under the ankle, in world space. It stays while a walking foot rolls. */
    vrrig_foot_flags flags;
} vrrig_foot;

/** What the solver made of the last frame. */
typedef struct vrrig_solver_status {
    vrrig_transform root; /**< Model space in world space: the stage, with a scale of `world_scale` times `scale`. */
    float scale;          /**< Fits the avatar's eye height to the player's. */
    float eye_height;     /**< The player's, in metres: calibrated, or the running estimate. */
    vrrig_posture posture;
    float centre_of_mass[3]; /**< In world space. */
    float balance;           /**< Metres by which that point lies inside the feet's support; negative outside it. */
    vrrig_foot feet[2];      /**< Left and right. */
    /** Metres over the stage's floor at which the real one seems to lie. It is the height that was set, unless the
     * trackers have been clearly too high or too low for some seconds. */
    float floor;
    float grip_tilt; /**< Radians by which the controllers' handles are taken to lean towards the fingertips. */
    /** The support that was given or guessed, with its velocity and turn. */
    vrrig_locomotion locomotion;
    /** Straight down, where the feet stand or will land. Cast them for the next frame's `hits`. */
    vrrig_probe probes[VRRIG_PROBE_COUNT];
    float world_scale; /**< World units in one of the player's metres: the stage's scale, unless `own_size` is set. */
    /** The stage, raised for a seated calibration and at `world_scale`. Devices that hang from it meet the avatar. */
    vrrig_transform origin;
    vrrig_transform camera; /**< The headset's view pose as it hangs from `origin`, in world space. */
    uint32_t teleports;     /**< Counts the jumps, snap turns and cuts so far, for vrrig_packet_desc. */
} vrrig_solver_status;

/** `size` is `sizeof *out`. Before the first frame only the sizes, `root` and `origin` are set. */
VRRIG_API vrrig_result vrrig_solver_get_status(const vrrig_solver *solver, vrrig_solver_status *out, uint32_t size,
                                               vrrig_error *error);

/** The two stages that a frame passes through before inverse kinematics gives the pose. */
typedef uint32_t vrrig_guide;
enum {
    VRRIG_GUIDE_ESTIMATE = 0, /**< What the estimator proposed, on the player's body. */
    VRRIG_GUIDE_GOALS = 1     /**< The trackers merged with that, on the avatar's body: what the pose tries to meet. */
};

/**
 * Gives one stage of the last frame, to draw when a pose looks wrong: for each role, its joint in world space and its
 * bone's turn from the T-pose. The hips are between the hip joints, and the chest between the shoulders. Before the
 * first frame no flags are set. `capacity` counts roles.
 */
VRRIG_API vrrig_result vrrig_solver_get_guide(const vrrig_solver *solver, vrrig_guide guide, vrrig_tracker *out,
                                              uint32_t capacity, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
