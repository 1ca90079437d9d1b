#include "gait/dodge.h"

#include "ik/two_bone.h"

#define CLEARANCE 1.0f // between the bones, over half the hips' width
#define SAMPLES 7      // from the knee to the toes

enum {
    HIP,
    KNEE,
    ANKLE,
    BALL,
    JOINTS
};

static void sketch_leg(const vrrigi_footfall *foot, const vrrigi_walker *walker, const vrrigi_errand *errand, int side,
                       v3 *leg)
{
    const vrrigi_body *avatar = walker->avatar;
    const v3 *rest = &avatar->bone[vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_LEG)];
    const v3 socket = v3_sub(rest[HIP], avatar->point[VRRIG_ROLE_HIPS]);
    leg[HIP] = v3_add_scaled(v3_add(walker->pelvis.position, quat_rotate(quat_about(V3_Y, errand->hips_yaw), socket)),
                             V3_Y, -errand->drop);
    leg[ANKLE] = foot->ankle.position;
    const v3 reach = v3_sub(leg[ANKLE], leg[HIP]);
    const int limb = VRRIGI_LEFT_LEG + side;
    const v3 bulge = v3_cross(reach, yaw_left(errand->heading));
    leg[KNEE] = v3_add(leg[HIP], vrrigi_limb_solve(avatar->upper[limb], avatar->lower[limb], reach, bulge, 0).middle);
    leg[BALL] = v3_add(leg[ANKLE], quat_rotate(foot->ankle.rotation, v3_sub(rest[BALL], rest[ANKLE])));
}

v3 vrrigi_dodge(const vrrigi_footfall feet[2], const vrrigi_walker *walker, const vrrigi_errand *errand, int side)
{
    v3 own[JOINTS], other[JOINTS], push = V3_ZERO;
    sketch_leg(&feet[side], walker, errand, side, own);
    sketch_leg(&feet[!side], walker, errand, !side, other);
    const float clearance = CLEARANCE * v3_distance(own[HIP], other[HIP]) / 2;
    float deepest = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float along = (float)i / (SAMPLES - 2);
        const v3 point = along <= 1 ? v3_lerp(own[KNEE], own[ANKLE], along) : own[BALL];
        for (int bone = HIP; bone < BALL; bone++) {
            const v3 away = v3_sub(point, v3_nearest_on_segment(point, other[bone], other[bone + 1]));
            const float depth =
                (clearance - v3_length(away)) / f_min(0.5f + 0.5f * along, 1); // a knee moves half as far
            if (depth > deepest) {
                deepest = depth;
                push = v3_scale(v3_unit(v3_level(away)), depth);
            }
        }
    }
    return push;
}
