#include "stage.h"

typedef struct phone {
    stage stage;
    vrrig_cursor *cursor;
    vrrigi_frame room;
    vrrig_cursor_input input;
} phone;

// A person half a metre tall on a table, turned to a viewer at +X.
static phone phone_at_a_table(void)
{
    phone p = {.stage = stage_person(), .input = {.rotation = {0, 0, 0, 1}, .distance = 0.25f, .radius = 0.01f}};
    vrrig_transform placement;
    ASSERT_OK(vrrig_cursor_create(context, p.stage.poser, &p.cursor, &error));
    test_keep(p.cursor);
    ASSERT_OK(vrrig_cursor_place(p.cursor, (float[]){1, 0.7f, 2}, NULL, (float[]){3, 1.5f, 2}, 0.3f, &error));
    ASSERT_OK(vrrig_cursor_get_placement(p.cursor, &placement, &error));
    p.room = frame_load(&placement);
    return p;
}

static v3 in_room(phone *p, const char *handle)
{
    return frame_point(p->room, stage_where(&p->stage, handle));
}

static vrrig_cursor_state hold_ball_at(phone *p, v3 ball, vrrig_cursor_buttons buttons)
{
    vrrig_cursor_state state;
    v3_store(p->input.position,
             v3_add_scaled(ball, quat_rotate(quat_load(p->input.rotation), V3_Z), p->input.distance));
    p->input.buttons = buttons;
    ASSERT_OK(vrrig_cursor_update(p->cursor, &p->input, &state, &error));
    ASSERT_V3_NEAR(v3_load(state.position), ball, 1e-5);
    return state;
}

TEST(the_character_stands_on_the_plane_and_faces_the_viewer)
{
    phone p = phone_at_a_table();
    ASSERT_V3_NEAR(frame_point(p.room, V3_ZERO), v3_make(1, 0.7f, 2), 0.02);
    ASSERT_V3_NEAR(quat_rotate(p.room.rotation, V3_Z), V3_X, 1e-5);
    ASSERT_NEAR(p.room.scale, 0.3f, 1e-6);

    vrrig_transform wall;
    ASSERT_OK(vrrig_cursor_place(p.cursor, (float[]){0, 0, 0}, (float[]){0, 0, 2}, NULL, 1, &error));
    ASSERT_OK(vrrig_cursor_get_placement(p.cursor, &wall, &error));
    ASSERT_V3_NEAR(quat_rotate(quat_load(wall.rotation), V3_Y), V3_Z, 1e-5);
}

TEST(a_handle_is_hovered_grabbed_dragged_and_released)
{
    phone p = phone_at_a_table();
    const v3 wrist = in_room(&p, "leftWrist"), ball = v3_add(wrist, v3_make(0, 0.012f, 0)),
             by = v3_make(0.08f, 0.05f, 0.08f);
    assert_int_equal(hold_ball_at(&p, v3_add(wrist, V3_Y), 0).phase, VRRIG_CURSOR_IDLE);
    const vrrig_cursor_state hovering = hold_ball_at(&p, ball, 0);
    assert_int_equal(hovering.phase, VRRIG_CURSOR_HOVERING);
    assert_int_equal(hovering.handle, stage_handle(&p.stage, "leftWrist"));
    assert_int_equal(hold_ball_at(&p, ball, VRRIG_CURSOR_GRAB).phase, VRRIG_CURSOR_GRABBED);
    hold_ball_at(&p, v3_add_scaled(ball, by, 0.5f), VRRIG_CURSOR_GRAB);
    p.input.distance = 0.5f;
    assert_int_equal(hold_ball_at(&p, v3_add(ball, by), VRRIG_CURSOR_GRAB).phase, VRRIG_CURSOR_DRAGGING);
    assert_int_equal(hold_ball_at(&p, ball, 0).phase, VRRIG_CURSOR_RELEASED);
    ASSERT_V3_NEAR(in_room(&p, "leftWrist"), v3_add(wrist, by), 1e-4);
    assert_int_equal(vrrig_poser_undo_count(p.stage.poser), 1);
}

TEST(the_stick_touches_too_and_a_held_button_grabs_nothing)
{
    phone p = phone_at_a_table();
    const v3 head = in_room(&p, "head");
    hold_ball_at(&p, v3_add(head, V3_Y), VRRIG_CURSOR_GRAB);
    const vrrig_cursor_state swept = hold_ball_at(&p, v3_add_scaled(head, V3_Z, -0.2f), VRRIG_CURSOR_GRAB);
    assert_int_equal(swept.phase, VRRIG_CURSOR_HOVERING);
    assert_int_equal(swept.handle, stage_handle(&p.stage, "head"));
    assert_int_equal(hold_ball_at(&p, v3_add_scaled(head, V3_Z, 0.2f), 0).phase, VRRIG_CURSOR_IDLE);
}

TEST(turning_leaves_the_handle_in_place)
{
    phone p = phone_at_a_table();
    const v3 wrist = in_room(&p, "leftWrist");
    const quat before = stage_joint(&p.stage, "leftWrist").rotation, turn = quat_about(V3_Y, 0.5f);
    hold_ball_at(&p, wrist, VRRIG_CURSOR_GRAB);
    quat_store(p.input.rotation, turn);
    hold_ball_at(&p, v3_add(wrist, V3_X), VRRIG_CURSOR_GRAB | VRRIG_CURSOR_TURN);
    ASSERT_V3_NEAR(in_room(&p, "leftWrist"), wrist, 1e-4);
    ASSERT_QUAT_NEAR(stage_joint(&p.stage, "leftWrist").rotation, quat_mul(turn, before), 1e-3);
}

TEST(bad_input_is_named)
{
    phone p = phone_at_a_table();
    const float zero[3] = {0};
    ASSERT_FAILS(vrrig_cursor_place(p.cursor, zero, zero, NULL, 1, &error), VRRIG_ERROR_DATA, "normal");
    ASSERT_FAILS(vrrig_cursor_place(p.cursor, zero, NULL, NULL, 0, &error), VRRIG_ERROR_ARGUMENT, "scale");
    p.input.position[0] = NAN;
    ASSERT_FAILS(vrrig_cursor_update(p.cursor, &p.input, NULL, &error), VRRIG_ERROR_DATA, "camera");
}

RUN_TESTS(CASE(the_character_stands_on_the_plane_and_faces_the_viewer),
          CASE(a_handle_is_hovered_grabbed_dragged_and_released),
          CASE(the_stick_touches_too_and_a_held_button_grabs_nothing), CASE(turning_leaves_the_handle_in_place),
          CASE(bad_input_is_named))
