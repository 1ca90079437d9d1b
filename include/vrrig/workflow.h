/**
 * Whole jobs on a model: what the vrrig command does between loading a file and saving it. Each is a short series of
 * other public calls, in the order that gives the right result. A failed job leaves the model as it was.
 */
#ifndef VRRIG_WORKFLOW_H
#define VRRIG_WORKFLOW_H

#include <vrrig/body.h>
#include <vrrig/edit.h>
#include <vrrig/model.h>
#include <vrrig/motion.h>
#include <vrrig/rig.h>
#include <vrrig/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t vrrig_prepare_flags;
enum {
    /** Rests a humanoid in a T-pose, with its soles on the floor and its hips over the origin. Its joints get the
     * model's axes, unless one of the next two flags is set. */
    VRRIG_PREPARE_T_POSE = 1,
    VRRIG_PREPARE_SET_AXES = 2,   /**< Gives the joints the options' `axes`. */
    VRRIG_PREPARE_KEEP_AXES = 4,  /**< Leaves the joints' axes as they are. */
    VRRIG_PREPARE_SET_NAMES = 8,  /**< Gives a humanoid's joints the options' `names`. */
    VRRIG_PREPARE_SECONDARY = 16, /**< Adds joints and springs for what hangs, as vrrig_secondary_add() does. */
    /** vrrig_model_rig() adds those to a model that was read from a VRM, and takes out springs whose joints the new rig
     * lacks, unless this is set. */
    VRRIG_PREPARE_NO_SECONDARY = 32
};

/** What an engine expects of a rig. The defaults change nothing. */
typedef struct vrrig_prepare_desc {
    uint32_t size;
    vrrig_prepare_flags flags; /**< Default 0. */
    vrrig_names names;
    vrrig_joint_axes axes;
    float height;      /**< Scales the model to this many metres, from 0.001 to 10000. Default 0: it keeps its size. */
    uint32_t reserved; /**< 0. */
    vrrig_progress_fn progress; /**< Default NULL. vrrig_model_rig() uses that of its other options. */
    void *progress_user;
} vrrig_prepare_desc;

VRRIG_API void vrrig_prepare_desc_init(vrrig_prepare_desc *desc, uint32_t size);

/**
 * Finds a skeleton and weights for the model's mesh, in place of any that it has, and then prepares the model. If
 * the options give neither up nor forward, both are vrrig_model_get_axes().
 *
 * @param prepare May be NULL.
 * @param out_rig Receives what was found, with its confidence, as it was before preparing. May be NULL.
 */
VRRIG_API vrrig_result vrrig_model_rig(vrrig_model *model, const vrrig_rig_desc *desc,
                                       const vrrig_prepare_desc *prepare, vrrig_rig **out_rig, vrrig_error *error);

/** How far a rig that was found is from a character's own. Lengths are parts of the mesh's longest side. */
typedef struct vrrig_rig_errors {
    float limbs;   /**< The mean over shoulders, elbows, wrists, hips, knees and ankles. */
    float worst;   /**< The largest of those twelve. */
    uint32_t good; /**< 1 if `limbs` is at most 0.03 and `worst` at most 0.07, else 0. */
    float fingers; /**< The mean from each of its own finger joints to the nearest found joint; 0 if it has none. */
    float posed;   /**< The mean between its skin under the two rigs, in eight poses of the limbs; 0 without weights. */
} vrrig_rig_errors;

/**
 * Scores the rigger: rigs the mesh of a rigged humanoid as vrrig_model_rig() would, and compares the result with the
 * model's own rig. The model is not changed.
 *
 * @param size    `sizeof *out`.
 * @param out_rig Receives what was found. May be NULL.
 */
VRRIG_API vrrig_result vrrig_model_evaluate_rig(const vrrig_model *model, const vrrig_rig_desc *desc,
                                                vrrig_rig_errors *out, uint32_t size, vrrig_rig **out_rig,
                                                vrrig_error *error);

/** Makes a rigged model ready for an engine. Its animations play as before. */
VRRIG_API vrrig_result vrrig_model_prepare(vrrig_model *model, const vrrig_prepare_desc *desc, vrrig_error *error);

/**
 * Makes a template of the model's skeleton, for `custom` in vrrig_rig_desc. Files list pole targets and end joints in
 * their skins too; here only the joints that really bend the model's mesh take weight.
 */
VRRIG_API vrrig_result vrrig_model_make_template(const vrrig_model *model, vrrig_skeleton **out, vrrig_error *error);

/**
 * Gives the model the skeleton of an editor that began with the model's own.
 *
 * @param weights For the edited skeleton. NULL carries the model's weights over.
 */
VRRIG_API vrrig_result vrrig_model_apply_editor(vrrig_model *model, const vrrig_editor *editor,
                                                const vrrig_weights *weights, vrrig_error *error);

/**
 * Solves a whole recording as vrrig_solver_track() does, appends it as an animation, and scales the model to the
 * player. The solver must have been made for the model's present skeleton. One that has no capsules gets those of the
 * model's mesh. `name` may be NULL.
 */
VRRIG_API vrrig_result vrrig_model_track(vrrig_model *model, vrrig_solver *solver, const vrrig_recording *recording,
                                         const vrrig_track_desc *desc, const char *name, vrrig_error *error);

/** Writes the swinging of the model's springs into one of its animations, for players that do not run springs. */
VRRIG_API vrrig_result vrrig_model_bake_springs(vrrig_model *model, uint32_t animation, vrrig_error *error);

/** Scales a humanoid until its eyes are that many metres up in a T-pose, as a solver would fit it to such a player. */
VRRIG_API vrrig_result vrrig_model_fit_player(vrrig_model *model, float eye_height, vrrig_error *error);

/**
 * Scores a solver: straps trackers to a clip of its skeleton, calibrates it by them, solves, and compares the result
 * with the clip. Fit the avatar to a player first, so that its lengths are metres.
 *
 * @param size       `sizeof *out`.
 * @param out_solved Receives the solved motion. May be NULL.
 */
VRRIG_API vrrig_result vrrig_solver_evaluate(vrrig_solver *solver, const vrrig_clip *truth,
                                             const vrrig_simulate_desc *desc, vrrig_motion_errors *out, uint32_t size,
                                             vrrig_clip **out_solved, vrrig_error *error);

/**
 * Gives a scan other measures, as vrrig_reshaper_apply() does, and moves its joints with it. The fit must be of the
 * model's mesh. A model with no rig gets the fit's. Of `desc` only the progress callback is read.
 */
VRRIG_API vrrig_result vrrig_model_reshape(vrrig_model *model, const vrrig_body_fit *fit,
                                           const vrrig_reshaper_desc *desc, const float *wanted, uint32_t count,
                                           float *out_measures, vrrig_error *error);

/**
 * Builds a body model from `count` files of one mesh in one pose, however each splits and numbers its vertices. The
 * first gives the rig. Of `desc` only the components, the flags and the progress callback are read.
 */
VRRIG_API vrrig_result vrrig_body_create_from_models(vrrig_context *context, const vrrig_model *const *models,
                                                     uint32_t count, const vrrig_body_desc *desc, vrrig_body **out,
                                                     vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
