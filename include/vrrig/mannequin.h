/**
 * Generated people: a body with its true rig, and a short performance with the trackers that it would move. They let
 * a program, a test or a demo run with no file.
 */
#ifndef VRRIG_MANNEQUIN_H
#define VRRIG_MANNEQUIN_H

#include <vrrig/clip.h>
#include <vrrig/mesh.h>
#include <vrrig/recording.h>
#include <vrrig/skeleton.h>
#include <vrrig/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a spot of a dressed mannequin is made of. It has the UV ((material + 0.5) / VRRIG_MANNEQUIN_MATERIAL_COUNT,
 * 0.5). */
typedef uint32_t vrrig_mannequin_material;
enum {
    VRRIG_MANNEQUIN_SKIN = 0,
    VRRIG_MANNEQUIN_HAIR = 1,
    VRRIG_MANNEQUIN_DRESS = 2,
    VRRIG_MANNEQUIN_WHITE = 3, /**< The collar, the stockings and the whites of the eyes. */
    VRRIG_MANNEQUIN_RIBBON = 4,
    VRRIG_MANNEQUIN_LEATHER = 5,
    VRRIG_MANNEQUIN_IRIS = 6,
    VRRIG_MANNEQUIN_MATERIAL_COUNT = 7
};

/** The five proportions are factors on an average adult's, from 0.75 to 1.3, applied before the height. Default 1. */
typedef struct vrrig_mannequin_desc {
    uint32_t size;
    uint32_t detail; /**< From 0 (2,100 vertices) to 3, with four times as many at each step. Default 1. */
    float height;    /**< Metres from the soles to the crown, from 0.01 to 100. Default 1.75. */
    float build;     /**< From -1, thin, to 1, heavy. Default 0. */
    float feminine;  /**< From 0, a man's figure, to 1, a woman's. Default 0. */
    float leg_length;
    float arm_length;
    float shoulder_width;
    float hip_width;
    float head_size;
    float arm_angle; /**< Below the horizontal, from 0 (a T-pose) to 1.4 (hanging). Default 0. */
    float leg_angle; /**< Outwards from the vertical, from 0 to 0.4. Default 0. */
    float cartoon;   /**< From 0, a person, to 1, a doll with twice the head and a smooth face. Default 0. */
    /**
     * 1 adds a dress, boots, eyes and hair with long pigtails, as closed shells after the body's own, and gives the
     * mesh UVs that tell each vrrig_mannequin_material. Default 0.
     */
    uint32_t dressed;
} vrrig_mannequin_desc;

VRRIG_API void vrrig_mannequin_desc_init(vrrig_mannequin_desc *desc, uint32_t size);

/**
 * Makes a body that stands on y = 0 at the origin, facing +Z. Any of the three outputs may be NULL.
 *
 * The body is one closed surface with normals. The triangles depend on `detail` and `dressed` alone, so a vertex is the
 * same spot on every shape. Hanging arms can touch the trunk.
 *
 * In the skeleton, a vrrig_bone is the index of its joint, which has that bone's name. The jaw and eyes do not deform,
 * nor do the ends of the head, toes and fingers, which follow. With no joint rotated it is in a T-pose, palms down.
 */
VRRIG_API vrrig_result vrrig_mannequin_create(vrrig_context *context, const vrrig_mannequin_desc *desc,
                                              vrrig_mesh **out_mesh, vrrig_skeleton **out_skeleton,
                                              vrrig_weights **out_weights, vrrig_error *error);

typedef struct vrrig_performance_desc {
    uint32_t size;
    uint32_t roles;   /**< The bit 1 << role for each tracker that is worn. Default VRRIG_THREE_TRACKERS. */
    float frame_rate; /**< Frames a second, from 1 to 1000. Default 60. */
    float duration;   /**< Seconds, up to 3600. Default 14, after which the performance repeats. */
} vrrig_performance_desc;

VRRIG_API void vrrig_performance_desc_init(vrrig_performance_desc *desc, uint32_t size);

/**
 * Has a mannequin wave (from 0.5 s), walk four steps (3.5 s), crouch (6.5 s), hold out its arms and roll its wrists
 * (9 s) and step back (12 s). Any of the three outputs may be NULL.
 *
 * @param out_clip        The true motion, for the skeleton that vrrig_mannequin_create() makes of `body`.
 * @param out_recording   The trackers in the same frames.
 * @param out_calibration One frame of the same trackers, with the player in a T-pose.
 */
VRRIG_API vrrig_result vrrig_mannequin_perform(vrrig_context *context, const vrrig_mannequin_desc *body,
                                               const vrrig_performance_desc *desc, vrrig_clip **out_clip,
                                               vrrig_recording **out_recording, vrrig_recording **out_calibration,
                                               vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
