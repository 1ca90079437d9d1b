#include "autorig/scan/family.h"

#include <vrrig/mannequin.h>

#include "core/random.h"
#include "skin/weights.h"

#define RELATIVES 40

// The shortest are children, with larger heads and shorter legs, and women are shorter than men.
static void vary(vrrigi_random *random, vrrig_mannequin_desc *desc)
{
    const float youth = f_max(0, random_between(random, -3, 1));
    desc->feminine = random_between(random, 0, 1);
    desc->build = random_between(random, -0.9f, 1);
    desc->height = f_lerp(1.8f, 1.63f, desc->feminine) + random_between(random, -0.15f, 0.15f) - 0.45f * youth;
    desc->head_size = random_between(random, 0.93f, 1.07f) + 0.2f * youth;
    desc->leg_length = random_between(random, 0.92f, 1.08f) - 0.08f * youth;
    desc->arm_length = random_between(random, 0.94f, 1.06f);
    desc->shoulder_width = random_between(random, 0.88f, 1.12f);
    desc->hip_width = random_between(random, 0.88f, 1.12f);
}

// Takes the mannequin's weights too, if there is a place for them.
static vrrig_result make_member(vrrigi_job *job, const vrrig_mannequin_desc *desc, vrrig_mesh **mesh,
                                vrrig_skeleton **skeleton, vrrig_weights **weights)
{
    VRRIGI_TRY(vrrig_mannequin_create(job->context, desc, mesh, skeleton, weights, job->error));
    const vrrig_result first = vrrigi_adopt(job, *mesh), second = vrrigi_adopt(job, *skeleton);
    const vrrig_result third = weights ? vrrigi_adopt(job, *weights) : VRRIG_OK;
    return first != VRRIG_OK ? first : second != VRRIG_OK ? second : third;
}

vrrig_result vrrigi_family_create(vrrigi_job *job, vrrig_body_desc *desc)
{
    vrrig_mannequin_desc member;
    vrrig_mannequin_desc_init(&member, sizeof member);
    member.arm_angle = RADIANS(35);
    member.leg_angle = RADIANS(4);
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    VRRIGI_TRY(make_member(job, &member, &mesh, &skeleton, &weights));
    const size_t vertex_count = mesh->vertex_count, joint_count = skeleton->joint_count;
    v3 *positions, *joints;
    VRRIGI_SCRATCH(job, positions, RELATIVES * vertex_count);
    VRRIGI_SCRATCH(job, joints, RELATIVES * joint_count);
    desc->mesh = mesh;
    desc->skeleton = skeleton;
    desc->weights = weights;
    desc->example_count = RELATIVES;
    desc->positions = positions->raw;
    desc->joints = joints->raw;

    vrrigi_random random = {1};
    for (size_t i = 0; i < RELATIVES; i++) {
        const uint64_t mark = vrrigi_scratch_mark(job);
        VRRIGI_TRY(vrrigi_progress(job, "making mannequins", (float)i / RELATIVES));
        vary(&random, &member);
        VRRIGI_TRY(make_member(job, &member, &mesh, &skeleton, NULL));
        memcpy(positions + i * vertex_count, mesh->positions, vertex_count * sizeof *positions);
        memcpy(joints + i * joint_count, skeleton->positions, joint_count * sizeof *joints);
        vrrigi_scratch_rewind(job, mark);
    }
    return VRRIG_OK;
}
