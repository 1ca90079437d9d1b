// Fingers, eyes and spine need nothing of the finder that placed the limbs.
#include "support/test.h"

#include "autorig/finders/figure/figure.h"

static v3 joint_at(const vrrig_skeleton *skeleton, vrrig_bone bone)
{
    return skeleton->positions[skeleton->humanoid[bone]];
}

static v3 in_view(const vrrigi_figure *figure, vrrig_bone bone, v3 point)
{
    const vrrigi_view *view = &figure->views[vrrigi_bone_side(bone)];
    return vrrigi_view_from_shape(view, surface_from_model(view->shape->surface, point));
}

static void mark(vrrigi_figure *figure, const vrrig_skeleton *truth, vrrig_bone bone)
{
    vrrigi_mark_place(&figure->marks[bone], in_view(figure, bone, joint_at(truth, bone)), 1);
}

TEST(a_figure_is_finished_from_joints_that_no_finder_placed)
{
    vrrig_mesh *mesh;
    vrrig_skeleton *truth;
    vrrigi_surface surface;
    vrrigi_shape *shape;
    ASSERT_OK(vrrig_mannequin_create(context, NULL, &mesh, &truth, NULL, &error));
    test_keep(mesh);
    test_keep(truth);
    ASSERT_OK(vrrigi_surface_create(&job, mesh, &surface));
    ASSERT_OK(vrrigi_shape_create(&job, &surface, &shape));
    const vrrigi_view view = vrrigi_view_make(shape, QUAT_IDENTITY, surface_from_model(&surface, V3_ZERO));
    vrrigi_figure figure = {.views = {view, vrrigi_view_mirrored(view)}, .cell = shape->field.cell};
    mark(&figure, truth, VRRIG_BONE_NECK);
    mark(&figure, truth, VRRIG_BONE_HEAD);
    vrrigi_mark_end(&figure.marks[VRRIG_BONE_HEAD], in_view(&figure, VRRIG_BONE_HEAD, v3_make(0, mesh->high.y, 0)));
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < 3; i++) {
            mark(&figure, truth, vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_ARM + i));
            mark(&figure, truth, vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG + i));
        }
        const vrrig_bone hand = vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND);
        const v3 last = joint_at(truth, vrrigi_bone_on(side, VRRIG_BONE_LEFT_MIDDLE_DISTAL));
        vrrigi_mark_end(&figure.marks[hand], in_view(&figure, hand, last));
    }

    vrrigi_layout *layout = TEST_ARRAY(vrrigi_layout, 1);
    vrrigi_place_spine(&figure);
    ASSERT_OK(vrrigi_figure_finish(&job, &figure, &(vrrig_rig_desc){0}, layout));
    static const vrrig_bone added[] = {VRRIG_BONE_LEFT_EYE, VRRIG_BONE_RIGHT_EYE, VRRIG_BONE_LEFT_THUMB_DISTAL,
                                       VRRIG_BONE_LEFT_INDEX_PROXIMAL, VRRIG_BONE_RIGHT_LITTLE_DISTAL};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(added); i++) {
        const int32_t found = vrrigi_layout_find(layout, vrrig_bone_name(added[i]));
        ASSERT(found != VRRIG_NONE, "there is no %s", vrrig_bone_name(added[i]));
        ASSERT_V3_NEAR(surface_to_model(&surface, layout->joints[found].position), joint_at(truth, added[i]), 0.025f);
    }
    assert_int_not_equal(vrrigi_layout_find(layout, "upperChest"), VRRIG_NONE);
}

RUN_TESTS(CASE(a_figure_is_finished_from_joints_that_no_finder_placed))
