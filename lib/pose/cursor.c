#include <vrrig/cursor.h>

#include "core/abi.h"
#include "pose/poser.h"

struct vrrig_cursor {
    vrrigi_handle handle;
    vrrig_poser *poser;
    vrrigi_frame placement;
    vrrig_cursor_buttons buttons; // of the last update

    // A drag, in model space. The handle follows the change in the ball from one update to the next.
    int32_t grabbed;
    bool has_turned;
    vrrigi_frame ball, goal;
};

static vrrig_result create(vrrigi_job *job, vrrig_poser *poser, vrrig_cursor **out)
{
    vrrig_cursor *cursor;
    VRRIGI_REQUIRE(job->error, poser);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_NEW_HANDLE(job, cursor);
    VRRIGI_TRY(vrrigi_hold(job, cursor, poser));
    cursor->poser = poser;
    cursor->placement = FRAME_IDENTITY;
    cursor->grabbed = VRRIG_NONE;
    *out = vrrigi_retain(cursor);
    return VRRIG_OK;
}

vrrig_result vrrig_cursor_create(vrrig_context *context, vrrig_poser *poser, vrrig_cursor **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, create(&job, poser, out));
}

void vrrig_cursor_destroy(vrrig_cursor *cursor)
{
    vrrigi_release(cursor);
}

static void let_go(vrrig_cursor *cursor)
{
    if (cursor->grabbed != VRRIG_NONE)
        vrrig_poser_end_drag(cursor->poser);
    cursor->grabbed = VRRIG_NONE;
}

vrrig_result vrrig_cursor_place(vrrig_cursor *cursor, const float *point, const float *normal, const float *viewer,
                                float scale, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, cursor);
    VRRIGI_REQUIRE(error, point);
    VRRIGI_TRY(vrrigi_range_check("scale", scale, 1e-6f, 1e6f, error));
    const v3 up = normal ? v3_load(normal) : V3_Y, ahead = viewer ? v3_sub(v3_load(viewer), v3_load(point)) : V3_Z;
    if (!isfinite(v3_length2(v3_load(point)) + v3_length2(up) + v3_length2(ahead)))
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the point, the normal or the viewer is not finite");
    if (v3_length2(v3_unit(up)) == 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the plane's normal is zero");

    const vrrigi_puppet *puppet = cursor->poser->puppet;
    const quat tilt = quat_between(V3_Y, up);
    const quat yaw = quat_about(v3_unit(up), v3_angle_about(quat_rotate(tilt, V3_Z), ahead, v3_unit(up)));
    const quat rotation = quat_unit(quat_mul(quat_mul(yaw, tilt), quat_inverse(puppet->facing)));
    const v3 origin = v3_add_scaled(v3_load(point), quat_rotate(rotation, puppet->ground), -scale);
    cursor->placement = (vrrigi_frame){rotation, origin, scale};
    let_go(cursor);
    return VRRIG_OK;
}

vrrig_result vrrig_cursor_get_placement(const vrrig_cursor *cursor, vrrig_transform *out, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, cursor);
    VRRIGI_REQUIRE(error, out);
    *out = transform_make(cursor->placement.position, cursor->placement.rotation);
    v3_store(out->scale, v3_make(cursor->placement.scale, cursor->placement.scale, cursor->placement.scale));
    return VRRIG_OK;
}

// A handle that the ball touches comes before one that only the stick does; of those, the best aimed at wins.
static int32_t find_touched(const vrrig_poser *poser, v3 camera, v3 ball, float radius)
{
    const vrrigi_puppet *puppet = poser->puppet;
    int32_t best = VRRIG_NONE;
    float least = INFINITY;
    for (uint32_t i = 0; i < puppet->grip_count; i++) {
        const v3 centre = vrrigi_grip_frame(puppet, &puppet->grips[i], vrrigi_poser_still(poser)->pose).position;
        const float by_ball = v3_distance(centre, ball) / (puppet->grips[i].radius + radius);
        const float by_stick =
            v3_distance(centre, v3_nearest_on_segment(centre, camera, ball)) / puppet->grips[i].radius;
        const float miss = by_ball <= 1 ? by_ball : by_stick <= 1 ? 1 + by_stick : INFINITY;
        if (miss < least) {
            least = miss;
            best = (int32_t)i;
        }
    }
    return best;
}

static void grab(vrrig_cursor *cursor, int32_t handle)
{
    const vrrigi_puppet *puppet = cursor->poser->puppet;
    vrrig_poser_end_drag(cursor->poser);
    cursor->grabbed = handle;
    cursor->has_turned = false;
    cursor->goal = vrrigi_grip_frame(puppet, &puppet->grips[handle], vrrigi_poser_still(cursor->poser)->pose);
}

static vrrig_result drag(vrrig_cursor *cursor, vrrigi_frame ball, bool turns, vrrig_error *error)
{
    const quat turn = quat_unit(quat_mul(ball.rotation, quat_inverse(cursor->ball.rotation)));
    if (v3_distance2(ball.position, cursor->ball.position) == 0 && quat_angle(turn) < 1e-6f)
        return VRRIG_OK; // a tap leaves nothing to undo
    vrrigi_frame goal = cursor->goal;
    if (turns)
        goal.rotation = quat_unit(quat_mul(turn, goal.rotation));
    else
        goal.position = v3_add(ball.position, quat_rotate(turn, v3_sub(goal.position, cursor->ball.position)));
    VRRIGI_TRY(vrrig_poser_move(cursor->poser, (uint32_t)cursor->grabbed, goal.position.raw,
                                turns || cursor->has_turned ? goal.rotation.raw : NULL, error));
    cursor->goal = goal;
    cursor->has_turned |= turns;
    return VRRIG_OK;
}

static vrrig_result check_input(const vrrig_cursor_input *input, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, input);
    if (!isfinite(v3_length2(v3_load(input->position))) || !quat_is_usable(quat_load(input->rotation)))
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the camera's pose is not finite, or its rotation is zero");
    VRRIGI_TRY(vrrigi_range_check("distance", input->distance, 0, 1e6f, error));
    return vrrigi_range_check("radius", input->radius, 0, 1e6f, error);
}

vrrig_result vrrig_cursor_update(vrrig_cursor *cursor, const vrrig_cursor_input *input, vrrig_cursor_state *out,
                                 vrrig_error *error)
{
    VRRIGI_REQUIRE(error, cursor);
    VRRIGI_TRY(check_input(input, error));
    const vrrigi_frame room = cursor->placement;
    const quat looking = quat_unit(quat_load(input->rotation));
    const v3 tip = v3_add_scaled(v3_load(input->position), quat_rotate(looking, V3_Z), -input->distance);
    const vrrigi_frame ball = {quat_mul(quat_inverse(room.rotation), looking), frame_local_point(room, tip), 1};
    const bool is_down = input->buttons & VRRIG_CURSOR_GRAB, was_down = cursor->buttons & VRRIG_CURSOR_GRAB;

    vrrig_cursor_state state = {.handle = cursor->grabbed};
    v3_store(state.position, tip);
    if (cursor->grabbed == VRRIG_NONE) {
        const v3 camera = frame_local_point(room, v3_load(input->position));
        state.handle = find_touched(cursor->poser, camera, ball.position, input->radius / room.scale);
        if (state.handle != VRRIG_NONE)
            state.phase = is_down && !was_down ? VRRIG_CURSOR_GRABBED : VRRIG_CURSOR_HOVERING;
        if (state.phase == VRRIG_CURSOR_GRABBED)
            grab(cursor, state.handle);
    } else if (is_down) {
        VRRIGI_TRY(drag(cursor, ball, input->buttons & VRRIG_CURSOR_TURN, error));
        state.phase = VRRIG_CURSOR_DRAGGING;
    } else {
        let_go(cursor);
        state.phase = VRRIG_CURSOR_RELEASED;
    }
    cursor->ball = ball;
    cursor->buttons = input->buttons;
    if (out)
        *out = state;
    return VRRIG_OK;
}
