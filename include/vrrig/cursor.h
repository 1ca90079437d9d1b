/**
 * A 3D cursor that works a poser's handles: a ball on a stick, held out in front of a tracked phone. A VR controller
 * or the ray under a mouse serves as well. All here is in the space of the room, in which the character is placed.
 */
#ifndef VRRIG_CURSOR_H
#define VRRIG_CURSOR_H

#include <vrrig/poser.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Changes its poser, so one thread uses the two at a time. */
typedef struct vrrig_cursor vrrig_cursor;

typedef uint32_t vrrig_cursor_buttons;
enum {
    VRRIG_CURSOR_GRAB = 1, /**< Pressing it takes the hovered handle, which follows the camera until it is let go. */
    VRRIG_CURSOR_TURN = 2  /**< While this is down too, the handle stays in place and turns as the camera turns. */
};

typedef struct vrrig_cursor_input {
    float position[3];            /**< The camera's. */
    float rotation[4];            /**< It looks along its -Z, as in OpenXR and WebXR. */
    float distance;               /**< From the camera to the ball. Changing it in a drag pushes or pulls the handle. */
    float radius;                 /**< The ball's; 0 or more. */
    vrrig_cursor_buttons buttons; /**< Those that are down. */
} vrrig_cursor_input;

typedef uint32_t vrrig_cursor_phase;
enum {
    VRRIG_CURSOR_IDLE = 0,
    VRRIG_CURSOR_HOVERING = 1, /**< The ball or the stick touches a handle. */
    VRRIG_CURSOR_GRABBED = 2,  /**< The first update of a drag. */
    VRRIG_CURSOR_DRAGGING = 3,
    VRRIG_CURSOR_RELEASED = 4 /**< The update in which the handle was let go. */
};

typedef struct vrrig_cursor_state {
    float position[3]; /**< The ball's. */
    vrrig_cursor_phase phase;
    int32_t handle; /**< VRRIG_NONE when idle. */
} vrrig_cursor_state;

/** Until the character is placed, the room is its model space. */
VRRIG_API vrrig_result vrrig_cursor_create(vrrig_context *context, vrrig_poser *poser, vrrig_cursor **out,
                                           vrrig_error *error);
VRRIG_API void vrrig_cursor_destroy(vrrig_cursor *cursor);

/**
 * Stands the character on a plane, and ends any drag. Each vector is three floats.
 *
 * @param point  Where the ground beneath its root comes to lie.
 * @param normal The plane's. NULL: +Y.
 * @param viewer A point for it to face. NULL: it faces +Z, as nearly as the plane allows.
 * @param scale  Metres of the room to a unit of the model: 0.3 makes a person about half a metre tall.
 */
VRRIG_API vrrig_result vrrig_cursor_place(vrrig_cursor *cursor, const float *point, const float *normal,
                                          const float *viewer, float scale, vrrig_error *error);

/** The transform from model space to the room, by which to draw the character and its handles. */
VRRIG_API vrrig_result vrrig_cursor_get_placement(const vrrig_cursor *cursor, vrrig_transform *out, vrrig_error *error);

/** Call it once a frame, and not while the camera is lost. `out` may be NULL. */
VRRIG_API vrrig_result vrrig_cursor_update(vrrig_cursor *cursor, const vrrig_cursor_input *input,
                                           vrrig_cursor_state *out, vrrig_error *error);

#ifdef __cplusplus
}
#endif

#endif
