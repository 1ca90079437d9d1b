#include "io/gltf/stature.h"

#include "humanoid/t_pose.h"

// In metres: the heights that an avatar may well have, those that make a unit likely, and a person's.
#define SHORTEST 0.3f
#define TALLEST 3.5f
#define SHORTEST_BY_UNIT 0.9f
#define TALLEST_BY_UNIT 2.6f
#define USUAL_HEIGHT 1.7f

#define HEIGHT_PER_EYE_HEIGHT 1.07f

static float likely_height(float height)
{
    static const float units[] = {0.001f, 0.01f, 0.1f, 0.0254f, 0.3048f, 10, 100, 1000};
    if (height >= SHORTEST && height <= TALLEST)
        return height;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(units); i++)
        if (height * units[i] >= SHORTEST_BY_UNIT && height * units[i] <= TALLEST_BY_UNIT)
            return height * units[i];
    return USUAL_HEIGHT;
}

// By the triangles, since a stray vertex is no part of the body.
static float extent_along(const vrrig_mesh *mesh, v3 direction)
{
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        low = f_min(low, v3_dot(mesh->positions[mesh->indices[i]], direction));
        high = f_max(high, v3_dot(mesh->positions[mesh->indices[i]], direction));
    }
    return high - low;
}

vrrig_result vrrigi_stature_measure(vrrigi_job *job, const vrrigi_document *document, vrrig_stature *out,
                                    quat *out_turn)
{
    vrrigi_t_pose *t_pose;
    VRRIGI_SCRATCH(job, t_pose, 1);
    VRRIGI_TRY(vrrigi_t_pose_init(t_pose, document->armature.skeleton, job->error));
    const quat turn = vrrigi_t_pose_rest_turn(t_pose, document->armature.skeleton, VRRIG_BONE_HIPS);
    const v3 up = quat_rotate(turn, V3_Y);
    const float by_mesh = document->mesh ? extent_along(document->mesh, up) : 0;

    // A mesh that is far shorter than its skeleton is only a part, such as a hat.
    const float by_joints = HEIGHT_PER_EYE_HEIGHT * t_pose->eyes.y;
    const float height = by_mesh > by_joints / 2 ? by_mesh : by_joints;
    *out = (vrrig_stature){height, likely_height(height), v3_angle(up, V3_Y) < VRRIGI_SLIGHT_TURN};
    *out_turn = quat_inverse(turn);
    return VRRIG_OK;
}
