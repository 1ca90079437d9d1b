#include "packet/seam.h"

#include "core/smoothing.h"

#define PELVIS VRRIGI_PACKET_BONES
#define FREQUENCY 20.0f // radians a second
#define SECONDS 0.6f
#define LONGEST_FRAME 0.1f // a speed means little across a longer one

// A turn's offset is in modified Rodrigues parameters, so that none needs a sine.
static v3 offset_between(quat from, quat to)
{
    const quat turn = quat_mul(to, quat_inverse(from));
    return v3_scale(quat_vector(turn), copysignf(1, turn.w) / (1 + fabsf(turn.w)));
}

static quat turn_of(v3 offset)
{
    const float twice = 2 / (1 + v3_length2(offset));
    return quat_make(twice * offset.x, twice * offset.y, twice * offset.z, twice - 1);
}

void vrrigi_seam_cut(vrrigi_seam *seam)
{
    seam->remaining = 0;
    seam->interval = -1;
}

void vrrigi_seam_join(vrrigi_seam *seam, const vrrigi_snapshot *was, const vrrigi_snapshot *is, float elapsed)
{
    const vrrigi_snapshot *shown = &seam->shown, *earlier = &seam->earlier;
    const bool has_speed = f_min(seam->interval, elapsed) > 1e-4f && f_max(seam->interval, elapsed) < LONGEST_FRAME;
    const float ahead = has_speed ? 1 + f_min(elapsed / seam->interval, 4) : 1, rate = has_speed ? 1 / elapsed : 0;
    memset(seam->offsets, 0, sizeof seam->offsets);
    memset(seam->velocities, 0, sizeof seam->velocities);
    for (int i = 0; i < vrrigi_snapshot_count(shown->has_fingers ? earlier : shown); i++) {
        const v3 next = offset_between(is->rotations[i], quat_nlerp(earlier->rotations[i], shown->rotations[i], ahead));
        seam->offsets[i] = offset_between(was->rotations[i], shown->rotations[i]);
        seam->velocities[i] = v3_scale(v3_sub(next, seam->offsets[i]), rate);
    }
    const v3 next = v3_sub(v3_lerp(earlier->pelvis, shown->pelvis, ahead), is->pelvis);
    seam->offsets[PELVIS] = v3_sub(shown->pelvis, was->pelvis);
    seam->velocities[PELVIS] = v3_scale(v3_sub(next, seam->offsets[PELVIS]), rate);
    seam->remaining = SECONDS;
}

const vrrigi_snapshot *vrrigi_seam_show(vrrigi_seam *seam, const vrrigi_snapshot *pose, float elapsed)
{
    if (elapsed > 0 || seam->interval < 0) {
        seam->earlier = seam->interval < 0 ? *pose : seam->shown;
        seam->interval = seam->interval < 0 ? 0 : elapsed;
    }
    vrrigi_snapshot *shown = &seam->shown;
    *shown = *pose;
    seam->remaining = f_max(seam->remaining - elapsed, 0);
    if (seam->remaining == 0)
        return shown;
    const vrrigi_spring spring = vrrigi_spring_make(FREQUENCY, elapsed);
    for (int i = 0; i < vrrigi_snapshot_count(shown); i++) {
        vrrigi_spring_pull_v3(spring, &seam->offsets[i], &seam->velocities[i], V3_ZERO);
        shown->rotations[i] = quat_mul(turn_of(seam->offsets[i]), shown->rotations[i]);
    }
    vrrigi_spring_pull_v3(spring, &seam->offsets[PELVIS], &seam->velocities[PELVIS], V3_ZERO);
    shown->pelvis = v3_add(shown->pelvis, seam->offsets[PELVIS]);
    return shown;
}
