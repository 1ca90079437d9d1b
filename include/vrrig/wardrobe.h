/**
 * What a humanoid wears and what hangs from it: telling that from its body, and giving it joints that swing.
 *
 * These calls need an upright humanoid, and fail with VRRIG_ERROR_UNSUITABLE for any other skeleton.
 */
#ifndef VRRIG_WARDROBE_H
#define VRRIG_WARDROBE_H

#include <vrrig/mesh.h>
#include <vrrig/network.h>
#include <vrrig/spring.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a vertex is part of, and what the default weights make it follow. */
typedef uint32_t vrrig_garb;
enum {
    VRRIG_GARB_BODY = 0,     /**< And all that is worn close to it. */
    VRRIG_GARB_HAIR = 1,     /**< The head, and lower down the back. */
    VRRIG_GARB_HEADGEAR = 2, /**< A hat or horns: the head. */
    VRRIG_GARB_SKIRT = 3,    /**< Or the tails of a coat: the legs beneath it. */
    VRRIG_GARB_CAPE = 4,     /**< The back. */
    VRRIG_GARB_TAIL = 5,     /**< The hips. */
    VRRIG_GARB_WING = 6,     /**< Or a pack, or anything else on the back: the chest. */
    VRRIG_GARB_PROP = 7,     /**< The one hand that holds it. */
    VRRIG_GARB_PEDESTAL = 8, /**< The topmost joint that deforms. */
    VRRIG_GARB_EAR = 9,      /**< A long one: the head. */
    VRRIG_GARB_COUNT = 10
};

/** Gives a vrrig_garb for each vertex, also where all is one shell. `network` is as in vrrig_bind_desc, or NULL. */
VRRIG_API vrrig_result vrrig_mesh_find_garbs(vrrig_context *context, const vrrig_mesh *mesh,
                                             const vrrig_skeleton *skeleton, const vrrig_network *network, uint8_t *out,
                                             uint32_t capacity, vrrig_error *error);

/** The capsules of a body: head, chest, belly and hips, and then upper arms, forearms, thighs and shins, left first. */
#define VRRIG_BODY_CAPSULE_COUNT 12

/**
 * Fits VRRIG_BODY_CAPSULE_COUNT capsules to the body, leaving out what hangs from it.
 *
 * @param garbs From vrrig_mesh_find_garbs(), and perhaps corrected. NULL finds them.
 */
VRRIG_API vrrig_result vrrig_capsules_fit(vrrig_context *context, const vrrig_mesh *mesh,
                                          const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                                          const uint8_t *garbs, vrrig_capsule *out, uint32_t capacity,
                                          vrrig_error *error);

/**
 * Adds chains of joints through long hair and ears, skirts, capes and tails, with weights for them, and springs that
 * the body's capsules push. The old joints keep their indices. What already has joints of its own gets none.
 *
 * @param garbs As for vrrig_capsules_fit().
 */
VRRIG_API vrrig_result vrrig_secondary_add(vrrig_context *context, const vrrig_mesh *mesh,
                                           const vrrig_skeleton *skeleton, const vrrig_weights *weights,
                                           const uint8_t *garbs, vrrig_skeleton **out_skeleton,
                                           vrrig_weights **out_weights, vrrig_springs **out_springs,
                                           vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
