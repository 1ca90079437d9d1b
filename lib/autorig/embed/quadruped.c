#include "autorig/embed/quadruped.h"

#include "autorig/embed/settle.h"

#define WHAT "a quadruped"
#define LEG_JOINTS 5
#define TAIL_JOINTS 5

static const float tail_drops[] = {RADIANS(15), RADIANS(70), RADIANS(-50)};

static void add_legs(vrrigi_template *model, int32_t parent, const char *const names[2][LEG_JOINTS],
                     const float places[LEG_JOINTS][2])
{
    for (int side = 0; side < 2; side++) {
        int32_t joint = parent;
        for (int i = 0; i < LEG_JOINTS; i++) {
            const v3 position = v3_make(side == 0 ? 0.16f : -0.16f, places[i][0], places[i][1]);
            const uint32_t flags = i == LEG_JOINTS - 1 ? VRRIGI_JOINT_FOOT | VRRIGI_JOINT_END : 0;
            joint = vrrigi_template_add(model, names[side][i], joint, position, flags);
        }
    }
}

// The paper's quadruped, with the bends of a real leg, and a tail at some angle below level.
static void build_template(vrrigi_template *model, float tail_drop)
{
    static const char *const hind_names[2][LEG_JOINTS] = {
        {"leftHindUpperLeg", "leftHindLowerLeg", "leftHindFoot", "leftHindToes", "leftHindToesEnd"},
        {"rightHindUpperLeg", "rightHindLowerLeg", "rightHindFoot", "rightHindToes", "rightHindToesEnd"}};
    static const char *const front_names[2][LEG_JOINTS] = {
        {"leftFrontUpperLeg", "leftFrontLowerLeg", "leftFrontFoot", "leftFrontToes", "leftFrontToesEnd"},
        {"rightFrontUpperLeg", "rightFrontLowerLeg", "rightFrontFoot", "rightFrontToes", "rightFrontToesEnd"}};
    static const char *const tail_names[TAIL_JOINTS] = {"tail1", "tail2", "tail3", "tail4", "tailEnd"};
    static const float hind[LEG_JOINTS][2] = {
        {-0.04f, -0.5f}, {-0.28f, -0.45f}, {-0.52f, -0.58f}, {-0.74f, -0.56f}, {-0.8f, -0.52f}};
    static const float front[LEG_JOINTS][2] = {
        {-0.06f, 0.52f}, {-0.3f, 0.48f}, {-0.54f, 0.48f}, {-0.74f, 0.49f}, {-0.8f, 0.53f}};

    const int32_t hips = vrrigi_template_add(model, "hips", VRRIG_NONE, v3_make(0, 0, -0.5f), VRRIGI_JOINT_FAT);
    int32_t joint = vrrigi_template_add(model, "spine", hips, v3_make(0, 0, -0.17f), 0);
    joint = vrrigi_template_add(model, "chest", joint, v3_make(0, 0, 0.17f), 0);
    const int32_t withers = vrrigi_template_add(model, "upperChest", joint, v3_make(0, 0, 0.5f), VRRIGI_JOINT_FAT);
    add_legs(model, hips, hind_names, hind);
    add_legs(model, withers, front_names, front);
    joint = vrrigi_template_add(model, "neck", withers, v3_make(0, 0.08f, 0.66f), 0);
    joint = vrrigi_template_add(model, "head", joint, v3_make(0, 0.26f, 0.9f), 0);
    vrrigi_template_add(model, "headEnd", joint, v3_make(0, 0.2f, 1.15f), VRRIGI_JOINT_END);

    const v3 dock = v3_make(0, 0.06f, -0.66f), way = v3_make(0, -sinf(tail_drop), -cosf(tail_drop));
    joint = hips;
    for (int i = 0; i < TAIL_JOINTS; i++)
        joint = vrrigi_template_add(model, tail_names[i], joint, v3_add_scaled(dock, way, 0.08f * (float)i),
                                    i == TAIL_JOINTS - 1 ? VRRIGI_JOINT_END : 0);
}

vrrig_result vrrigi_quadruped_layout(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                     vrrigi_layout **out)
{
    vrrigi_template *models;
    VRRIGI_SCRATCH(job, models, VRRIGI_COUNT_OF(tail_drops));
    for (size_t i = 0; i < VRRIGI_COUNT_OF(tail_drops); i++) {
        build_template(&models[i], tail_drops[i]);
        vrrigi_template_pin(&models[i], shape, desc);
        VRRIGI_TRY(vrrigi_template_finish(&models[i], job->error));
    }
    vrrigi_match match;
    VRRIGI_STAGE(job, 0, 0.6f, vrrigi_embed(job, shape, desc, models, VRRIGI_COUNT_OF(tail_drops), true, WHAT, &match));
    VRRIGI_STAGE(job, 0.6f, 1, vrrigi_settle(job, shape, &match, out));
    return vrrigi_layout_judge(*out, shape, desc, WHAT, job->error);
}
