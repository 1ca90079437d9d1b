#include "stage.h"

#include <stdio.h>

stage stage_make(const vrrig_skeleton *skeleton, const vrrig_poser_desc *desc)
{
    stage s = {.skeleton = skeleton, .joint_count = vrrig_skeleton_joint_count(skeleton)};
    ASSERT_OK(vrrig_poser_create(context, skeleton, desc, &s.poser, &error));
    test_keep(s.poser);
    s.handle_count = vrrig_poser_handle_count(s.poser);
    s.handles = TEST_ARRAY(vrrig_pose_handle, s.handle_count);
    s.pose = TEST_ARRAY(vrrig_transform, s.joint_count);
    stage_look(&s);
    return s;
}

stage stage_person(void)
{
    vrrig_mannequin_desc body;
    vrrig_mannequin_desc_init(&body, sizeof body);
    body.arm_angle = 0.7f;
    return stage_make(plain_skeleton(&body), NULL);
}

typedef struct sapling {
    int32_t parents[32];
    vrrig_transform rest[32];
    char text[32][12];
    const char *names[32];
    uint32_t count;
} sapling;

static int32_t grow(sapling *tree, int32_t parent, const char *name, int number, v3 offset)
{
    const uint32_t joint = tree->count++;
    snprintf(tree->text[joint], sizeof tree->text[joint], "%s%d", name, number);
    tree->names[joint] = tree->text[joint];
    tree->parents[joint] = parent;
    tree->rest[joint] = transform_make(offset, QUAT_IDENTITY);
    return (int32_t)joint;
}

vrrig_skeleton *beast_skeleton(void)
{
    sapling tree = {0};
    const int32_t rump = grow(&tree, VRRIG_NONE, "rump", 0, v3_make(0, 0.6f, -0.4f));
    int32_t back = rump, tail = rump;
    for (int i = 0; i < 3; i++)
        back = grow(&tree, back, "back", i, v3_make(0, 0, 0.27f));
    for (int32_t i = 0, neck = back; i < 3; i++) {
        tail = grow(&tree, tail, "tail", i, v3_make(0, 0.05f, -0.15f));
        neck = grow(&tree, neck, "neck", i, v3_make(0, 0.12f, 0.1f));
    }
    for (int leg = 0; leg < 4; leg++) {
        const int32_t hip = grow(&tree, leg < 2 ? back : rump, "hip", leg, v3_make(leg % 2 ? -0.12f : 0.12f, 0, 0));
        const int32_t knee = grow(&tree, hip, "knee", leg, v3_make(0, -0.22f, 0.08f));
        grow(&tree, grow(&tree, knee, "hock", leg, v3_make(0, -0.2f, -0.14f)), "foot", leg, v3_make(0, -0.18f, 0.04f));
    }
    vrrig_skeleton_desc desc;
    vrrig_skeleton_desc_init(&desc, sizeof desc);
    desc.joint_count = tree.count;
    desc.parents = tree.parents;
    desc.rest = tree.rest;
    desc.names = tree.names;
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrig_skeleton_create(context, &desc, &skeleton, &error));
    return test_keep(skeleton);
}

void stage_look(stage *s)
{
    ASSERT_OK(vrrig_poser_get_handles(s->poser, s->handles, s->handle_count, &error));
    ASSERT_OK(vrrig_poser_get_pose(s->poser, s->pose, s->joint_count, &error));
}

uint32_t stage_handle(const stage *s, const char *name)
{
    const int32_t handle = vrrig_poser_find_handle(s->poser, name);
    ASSERT(handle != VRRIG_NONE, "there is no handle %s", name);
    return (uint32_t)handle;
}

v3 stage_where(stage *s, const char *name)
{
    stage_look(s);
    return v3_load(s->handles[stage_handle(s, name)].position);
}

vrrigi_frame stage_joint(stage *s, const char *handle_name)
{
    stage_look(s);
    return vrrigi_frame_of(s->skeleton, s->pose, (int32_t)s->handles[stage_handle(s, handle_name)].joint, VRRIG_NONE);
}

void stage_shift(stage *s, const char *name, v3 by)
{
    const v3 target = v3_add(stage_where(s, name), by);
    ASSERT_OK(vrrig_poser_move(s->poser, stage_handle(s, name), target.raw, NULL, &error));
    vrrig_poser_end_drag(s->poser);
    stage_look(s);
}
