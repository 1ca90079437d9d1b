#include "track/sense.h"

#include "clip/recording.h"

#define FARTHEST_TRACKER 1e5f // metres from the stage's origin; floats are a centimetre apart there

#define COASTING_SECONDS 0.04f

// A head that goes further than this in a frame did not walk: the whole body is taken along.
#define JUMP_DISTANCE 0.5f
#define JUMP_SPEED 12.0f

void vrrigi_trackers_to_stage(const vrrig_frame_desc *frame, vrrig_tracker out[VRRIG_ROLE_COUNT])
{
    const vrrigi_frame stage = frame_load(&frame->stage);
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        out[role] = (vrrig_tracker){.rotation = {0, 0, 0, 1}};
        if (!(frame->trackers[role].flags & VRRIG_TRACKED_BOTH))
            continue;
        const vrrig_tracker clean = vrrigi_tracker_clean(&frame->trackers[role]);
        const v3 position = frame_local_point(stage, v3_load(clean.position));
        out[role].flags = clean.flags;
        if (v3_length2(position) < f_square(FARTHEST_TRACKER))
            v3_store(out[role].position, position);
        else
            out[role].flags &= ~(uint32_t)VRRIG_TRACKED_POSITION;
        quat_store(out[role].rotation, quat_mul(quat_inverse(stage.rotation), quat_load(clean.rotation)));
    }
}

v3 vrrigi_senses_from_stage(const vrrigi_senses *senses, const vrrigi_wearer *wearer, v3 point)
{
    return v3_add_scaled(v3_scale(v3_sub(point, senses->anchor), 1 / wearer->unit), V3_Y, wearer->floor);
}

static v3 to_solver(const vrrigi_senses *senses, const vrrigi_wearer *wearer, const float *tracker)
{
    return vrrigi_senses_from_stage(senses, wearer, v3_add_scaled(v3_load(tracker), V3_Y, wearer->lift));
}

v3 vrrigi_senses_to_stage(const vrrigi_senses *senses, const vrrigi_wearer *wearer, v3 point)
{
    return v3_add_scaled(senses->anchor, v3_add_scaled(point, V3_Y, -wearer->floor), wearer->unit);
}

// Solver space starts under the player, and goes along when the player is moved without the stage.
static void follow_jump(vrrigi_senses *senses, const vrrigi_wearer *wearer, const vrrig_tracker *head, float delta_time)
{
    if (!(head->flags & VRRIG_TRACKED_POSITION))
        return;
    const bool was_tracked = senses->head.flags & VRRIG_TRACKED_POSITION;
    const v3 last = was_tracked ? senses->signals[VRRIG_ROLE_HEAD].course.last.position : senses->head_source.position;
    const v3 moved = v3_level(v3_sub(to_solver(senses, wearer, head->position), last));
    if (!senses->started || v3_length(moved) > (was_tracked ? 1 : 4) * JUMP_DISTANCE + JUMP_SPEED * delta_time)
        senses->anchor = v3_add_scaled(senses->anchor, moved, wearer->unit);
}

// `given` has the parts that `flags` name.
static void receive(vrrigi_signal *signal, vrrigi_place given, uint32_t flags, float delta_time)
{
    signal->unplaced = flags & VRRIG_TRACKED_POSITION ? 0 : signal->unplaced + delta_time;
    signal->unturned = flags & VRRIG_TRACKED_ROTATION ? 0 : signal->unturned + delta_time;
    const uint32_t recent = (signal->unplaced < COASTING_SECONDS ? VRRIG_TRACKED_POSITION : 0) |
                            (signal->unturned < COASTING_SECONDS ? VRRIG_TRACKED_ROTATION : 0);
    const uint32_t coasting = signal->flags & recent & ~flags;
    if (coasting) {
        const vrrigi_place expected = vrrigi_course_extend(&signal->course, delta_time);
        given.position = coasting & VRRIG_TRACKED_POSITION ? expected.position : given.position;
        given.rotation = coasting & VRRIG_TRACKED_ROTATION ? expected.rotation : given.rotation;
    }
    if (flags & ~signal->flags)
        signal->course = (vrrigi_course){given, given, 0};
    else
        vrrigi_course_add(&signal->course, given, delta_time);
    signal->flags = flags | coasting;
}

static void read_trackers(vrrigi_senses *senses, const vrrigi_wearer *wearer, const vrrig_tracker *trackers,
                          const vrrigi_place *goals, float delta_time)
{
    senses->unmeasured = 0;
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
        const vrrigi_mount *mount = &wearer->mounts[role];
        const vrrig_tracker *tracker = &trackers[role];
        vrrigi_signal *signal = &senses->signals[role];
        if (!tracker->flags && !signal->flags)
            continue;
        receive(signal, (vrrigi_place){quat_load(tracker->rotation), to_solver(senses, wearer, tracker->position)},
                tracker->flags, delta_time);
        senses->now.flags[role] = signal->flags & mount->known;
        vrrigi_place place = signal->course.last;
        if (!(signal->flags & VRRIG_TRACKED_ROTATION))
            place.rotation = quat_mul(goals[role].rotation, quat_inverse(mount->to_bone));
        if (mount->known)
            senses->now.at[role] = vrrigi_mount_apply(mount, place);
        if (tracker->flags & VRRIG_TRACKED_ROTATION && tracker->flags & ~mount->known)
            senses->unmeasured |= 1u << role;
    }
}

// Without a headset the head rides on the trunk, or else stays as it was and travels with the other trackers.
static vrrigi_place guess_head(const vrrigi_senses *senses, const vrrigi_sensed *before, const vrrigi_body *player)
{
    const vrrigi_sensed *now = &senses->now;
    const vrrig_role trunk = now->flags[VRRIG_ROLE_CHEST] == VRRIG_TRACKED_BOTH ? VRRIG_ROLE_CHEST : VRRIG_ROLE_HIPS;
    if (now->flags[trunk] == VRRIG_TRACKED_BOTH)
        return (vrrigi_place){now->at[trunk].rotation,
                              place_carry(now->at[trunk], player, trunk, player->point[VRRIG_ROLE_HEAD])};

    vrrigi_place head = {QUAT_IDENTITY, v3_make(0, VRRIGI_HEAD_HEIGHT, 0)};
    if (senses->started)
        head = senses->head_source;
    v3 travel = V3_ZERO;
    float count = 0;
    for (vrrig_role role = VRRIG_ROLE_HEAD + 1; role < VRRIG_ROLE_COUNT; role++)
        if (is_placed(now, role) && (is_placed(before, role) || !senses->started)) {
            travel = v3_add(travel, v3_sub(now->at[role].position, before->at[role].position));
            count++;
        }
    head.position = v3_add_scaled(head.position, v3_level(travel), 1 / f_max(count, 1));
    return head;
}

void vrrigi_senses_step(vrrigi_senses *senses, const vrrigi_wearer *wearer, const vrrig_tracker *trackers,
                        const vrrigi_place *goals, float delta_time)
{
    const vrrigi_sensed before = senses->now;
    follow_jump(senses, wearer, &trackers[VRRIG_ROLE_HEAD], delta_time);
    read_trackers(senses, wearer, trackers, goals, delta_time);

    vrrigi_place *head = &senses->now.at[VRRIG_ROLE_HEAD];
    const uint32_t flags = senses->signals[VRRIG_ROLE_HEAD].flags;
    const vrrigi_place guess = flags == VRRIG_TRACKED_BOTH ? *head : guess_head(senses, &before, &wearer->player);
    senses->head_source = (vrrigi_place){flags & VRRIG_TRACKED_ROTATION ? head->rotation : guess.rotation,
                                         flags & VRRIG_TRACKED_POSITION ? head->position : guess.position};
    *head = vrrigi_fade_step(&senses->head, *head, flags, guess, delta_time);
    senses->now.flags[VRRIG_ROLE_HEAD] = VRRIG_TRACKED_BOTH;
    senses->started = true;
}

void vrrigi_senses_adopt_straps(const vrrigi_senses *senses, vrrigi_wearer *wearer, const vrrigi_place *goals)
{
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        if (senses->unmeasured & 1u << role)
            wearer->mounts[role] =
                vrrigi_mount_measure(senses->signals[role].course.last, senses->signals[role].flags, goals[role]);
}
