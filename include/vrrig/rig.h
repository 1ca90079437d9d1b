/** Automatic rigging: a skeleton and weights for a bare mesh. */
#ifndef VRRIG_RIG_H
#define VRRIG_RIG_H

#include <vrrig/bind.h>
#include <vrrig/network.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What was found in a mesh: its skeleton, its weights, and how far to trust them. Never changes once made. */
typedef struct vrrig_rig vrrig_rig;

/** The skeleton to look for. */
typedef uint32_t vrrig_template;
enum {
    VRRIG_TEMPLATE_HUMANOID = 0,  /**< VRM 1.0's bones, with as many fingers as the hands have. */
    VRRIG_TEMPLATE_QUADRUPED = 1, /**< Spine, neck, head, tail and four legs. */
    VRRIG_TEMPLATE_NONE = 2,      /**< Whatever limbs the shape has. */
    VRRIG_TEMPLATE_CUSTOM = 3     /**< The caller's skeleton, whose joints, names and hierarchy are kept. */
};

typedef uint32_t vrrig_rig_flags;
enum {
    VRRIG_RIG_NO_WEIGHTS = 1, /**< Find the skeleton alone. It then has no twist joints. */
    VRRIG_RIG_NO_FINGERS = 2,
    VRRIG_RIG_NO_EYES = 4,
    VRRIG_RIG_FORCE = 8,        /**< Give the best fit that there is, even to a shape that is unlike the template. */
    VRRIG_RIG_MIRROR_HINTS = 16 /**< A hint on one side of a humanoid pins its twin too, unless that has its own. */
};

/** What finds a humanoid. Other templates are always embedded. */
typedef uint32_t vrrig_finder;
enum {
    VRRIG_FINDER_AUTO = 0,     /**< The learned one, unless `penalty_weights` have been changed. */
    VRRIG_FINDER_LEARNED = 1,  /**< A network, which tells limbs from hair, wings and clothes. */
    VRRIG_FINDER_EMBEDDING = 2 /**< Pinocchio's search, which needs limbs that stand clear. */
};

/** The most fingers on a hand, with the thumb. */
#define VRRIG_MAX_FINGERS 5

/** What the search for a template's place weighs against an embedding (Baran and Popovic 2007). */
typedef uint32_t vrrig_penalty;
enum {
    VRRIG_PENALTY_SHORT_CHAIN = 0,
    VRRIG_PENALTY_JOINT_DIRECTION = 1,
    VRRIG_PENALTY_ASYMMETRY = 2,
    VRRIG_PENALTY_SHARED_PATH = 3,
    VRRIG_PENALTY_RAISED_FOOT = 4,
    VRRIG_PENALTY_COLLAPSED_CHAIN = 5,
    VRRIG_PENALTY_BONE_DIRECTION = 6,
    VRRIG_PENALTY_BLUNT_TIP = 7,
    VRRIG_PENALTY_SHORT_CUT = 8, /**< Two joints are close in the shape and far apart in the skeleton. */
    VRRIG_PENALTY_COUNT = 9
};

/** A joint whose confidence is below this deserves a look, and perhaps a hint. */
#define VRRIG_DOUBTFUL 0.5f

/** Pins one of the template's joints. */
typedef struct vrrig_hint {
    const char *joint; /**< Its name in the result, such as "leftLowerArm". */
    float position[3]; /**< In the mesh's space. */
    uint32_t reserved; /**< 0. */
} vrrig_hint;

typedef struct vrrig_rig_desc {
    uint32_t size;
    vrrig_template template_kind; /**< Default VRRIG_TEMPLATE_HUMANOID. */
    /** For TEMPLATE_CUSTOM: of any size, +Y up and facing +Z. TEMPLATE_NONE lays it, if given, along the limbs. */
    const vrrig_skeleton *custom;
    const vrrig_hint *hints; /**< Default NULL: none. */
    uint32_t hint_count;
    vrrig_rig_flags flags; /**< Default 0. */
    float up[3];           /**< From feet to head in the mesh's space, of any length. Default zero: detected. */
    float forward[3];      /**< The way that the character faces. Default zero: detected. */
    uint32_t twist_joints; /**< On each forearm of TEMPLATE_HUMANOID. Default 1. */
    float penalty_weights[VRRIG_PENALTY_COUNT]; /**< None negative; only their ratios count. Default: the paper's. */
    const vrrig_bind_desc *bind;                /**< How to find the weights; its progress is unused. Default NULL. */
    vrrig_progress_fn progress;                 /**< Default NULL. */
    void *progress_user;
    const vrrig_network *network; /**< Of the kind VRRIG_NETWORK_FINDER. Default NULL: the built-in one. */
    vrrig_finder finder;          /**< Default VRRIG_FINDER_AUTO. */
    /** On each of a humanoid's hands, with the thumb unless it is 1. Default 0: as many as the mesh shows. */
    uint32_t finger_count;
} vrrig_rig_desc;

VRRIG_API void vrrig_rig_desc_init(vrrig_rig_desc *desc, uint32_t size);

/**
 * Rigs a mesh of any size and place, which may be open, in pieces or a triangle soup. The skeleton is in the mesh's
 * space. The work is bounded, whatever the shape.
 *
 * Retargeting and the solver accept every skeleton that it gives for TEMPLATE_HUMANOID.
 *
 * @return VRRIG_ERROR_UNSUITABLE, with the cause, if the shape is unlike the template.
 */
VRRIG_API vrrig_result vrrig_rig_create(vrrig_context *context, const vrrig_mesh *mesh, const vrrig_rig_desc *desc,
                                        vrrig_rig **out, vrrig_error *error);
VRRIG_API void vrrig_rig_destroy(vrrig_rig *rig);

/** Gives the built-in template that suits a mesh best: HUMANOID, QUADRUPED or NONE. `network` may be NULL. */
VRRIG_API vrrig_result vrrig_template_suggest(vrrig_context *context, const vrrig_mesh *mesh,
                                              const vrrig_network *network, vrrig_template *out, vrrig_error *error);

/** Returns its argument with one more owner, who destroys it. This makes a lent handle outlast its lender. */
VRRIG_API vrrig_rig *vrrig_rig_retain(const vrrig_rig *rig);

/** Lent, like the weights: both last as long as the rig. The weights are NULL after VRRIG_RIG_NO_WEIGHTS. */
VRRIG_API const vrrig_skeleton *vrrig_rig_skeleton(const vrrig_rig *rig);
VRRIG_API const vrrig_weights *vrrig_rig_weights(const vrrig_rig *rig);

/**
 * From 0, a guess, to 1: how well the shape bears out the whole skeleton, and one joint of it. From the learned finder,
 * the first is the chance that the rig is good: that the limbs' joints are within 3 % of the size, on average, of where
 * an artist would put them, and none is more than 7 % off.
 */
VRRIG_API float vrrig_rig_confidence(const vrrig_rig *rig);
VRRIG_API float vrrig_rig_joint_confidence(const vrrig_rig *rig, uint32_t joint);

/** What cost the most confidence, as a static clause such as "it has no neck"; NULL if nothing stands out. */
VRRIG_API const char *vrrig_rig_doubt(const vrrig_rig *rig);

/** Lists such clauses: the doubt first, and then the likes of "it stands on a pedestal". NULL past the last. */
VRRIG_API const char *vrrig_rig_remark(const vrrig_rig *rig, uint32_t index);

/**
 * Gives the character's up and forward in the mesh's space, as unit vectors of three floats. Either may be NULL.
 * TEMPLATE_NONE detects neither: it gives those of the options, or else +Y and +Z as far as they suit.
 */
VRRIG_API void vrrig_rig_get_axes(const vrrig_rig *rig, float *out_up, float *out_forward);

/**
 * One penalty of the embedding that was chosen, before weighting. After the learned finder it is of the embedding that
 * lies nearest to the skeleton. 0 where there was no template.
 */
VRRIG_API float vrrig_rig_penalty(const vrrig_rig *rig, vrrig_penalty penalty);

/** An embedding that somebody has judged. */
typedef struct vrrig_penalty_example {
    float penalties[VRRIG_PENALTY_COUNT]; /**< From vrrig_rig_penalty(). */
    uint32_t character;                   /**< Any number that the examples from one mesh share. */
    uint32_t good;                        /**< 1 if the skeleton was right, else 0. */
} vrrig_penalty_example;

/**
 * Finds the penalty weights under which each character's best good embedding beats its best bad one by the widest
 * margin. Characters that lack either kind are passed over.
 *
 * @param out_weights Receives VRRIG_PENALTY_COUNT weights, none negative, of unit length.
 * @param out_margin  Receives the least of the characters' margins. May be NULL.
 * @return VRRIG_ERROR_UNSUITABLE if no weights were found that tell good from bad.
 */
VRRIG_API vrrig_result vrrig_penalty_fit(vrrig_context *context, const vrrig_penalty_example *examples, uint32_t count,
                                         float *out_weights, float *out_margin, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
