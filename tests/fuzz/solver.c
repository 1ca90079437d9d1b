// Drives any skeleton with any trackers and any saved calibration. Whatever pose comes out must be one.
#include "fuzz.h"

#define MAX_STEPS 24

static void move_trackers(fuzz_input *input, vrrig_tracker *trackers)
{
    for (uint32_t moves = take_below(input, 5); moves > 0; moves--) {
        vrrig_tracker *tracker = &trackers[take_below(input, VRRIG_ROLE_COUNT)];
        tracker->flags = ~take_below(input, 4);
        take_floats(input, 2, tracker->position, 3);
        take_floats(input, 1, tracker->rotation, 4);
    }
}

static void calibrate(fuzz_input *input, vrrig_solver *solver, const vrrig_tracker *trackers)
{
    vrrig_calibration_desc desc;
    vrrig_calibration_desc_init(&desc, sizeof desc);
    desc.method = take_below(input, 3);
    desc.trackers = trackers;
    desc.eye_height = take_float(input, 2.5f);
    succeeded(vrrig_solver_calibrate(solver, &desc, &error));
}

static void damage_calibration(fuzz_input *input, vrrig_solver *solver)
{
    uint8_t saved[4096];
    uint64_t size;
    if (!succeeded(vrrig_solver_encode_calibration(solver, saved, sizeof saved, &size, &error)))
        return;
    for (uint32_t changes = take_below(input, 4); changes > 0; changes--) {
        const uint32_t high = take_below(input, 16), at = 256 * high + take_below(input, 256);
        saved[at % size] = (uint8_t)take_below(input, 256);
    }
    succeeded(vrrig_solver_decode_calibration(solver, saved, size - (take_below(input, 8) == 7), &error));
}

static void change_surroundings(fuzz_input *input, vrrig_frame_desc *frame, const vrrig_skeleton *skeleton)
{
    take_floats(input, 10, frame->stage.position, 3);
    frame->stage.rotation[1] = take_float(input, 1);
    vrrig_ground *ground = &frame->ground[take_below(input, 2)];
    ground->height = take_float(input, 1);
    take_floats(input, 1, ground->normal, 3);
    const uint32_t region = take_below(input, VRRIG_REGION_COUNT);
    frame->weights[region] = take_float(input, 1);
    frame->animation = take_below(input, 2) ? skeleton->rest : NULL;
}

// The hits are near to where the solver asked, so that they are heeded.
static void play_game(fuzz_input *input, vrrig_frame_desc *frame, const vrrig_solver *solver)
{
    vrrig_solver_status status;
    CHECK(succeeded(vrrig_solver_get_status(solver, &status, sizeof status, &error)));
    frame->locomotion.support = take_below(input, VRRIG_SUPPORT_SEAT + 1);
    take_floats(input, 6, frame->locomotion.velocity, 3);
    frame->locomotion.turn = take_float(input, 4);
    for (int probe = 0; probe < VRRIG_PROBE_COUNT; probe++) {
        memcpy(frame->hits[probe].point, status.probes[probe].origin, sizeof(float[3]));
        frame->hits[probe].point[1] = take_float(input, 0.5f);
        take_floats(input, 1, frame->hits[probe].normal, 3);
    }
    const uint32_t limb = take_below(input, 4);
    vrrig_pin *pin = limb < 2 ? &frame->hand_pins[limb] : &frame->foot_pins[limb - 2];
    take_floats(input, 2, pin->position, 3);
    take_floats(input, 1, pin->rotation, 4);
    pin->weight = take_float(input, 1.5f);
}

void fuzz_one(fuzz_input *input)
{
    const vrrig_skeleton *skeleton = take_skeleton(input);
    vrrig_solver_desc desc;
    vrrig_solver_desc_init(&desc, sizeof desc);
    desc.estimator = take_below(input, 2);
    vrrig_solver *solver;
    if (!skeleton || !succeeded(vrrig_solver_create(context, skeleton, &desc, &solver, &error)))
        return;
    keep(solver);

    // A player in a T-pose, so that calibrating can succeed.
    vrrig_tracker trackers[VRRIG_ROLE_COUNT] = {{{0, 1.6f, 0.08f}, {0, 1, 0, 0}, VRRIG_TRACKED_BOTH},
                                                {{0.75f, 1.38f, 0}, {-0.70711f, 0.70711f, 0, 0}, VRRIG_TRACKED_BOTH},
                                                {{-0.75f, 1.38f, 0}, {0.70711f, 0.70711f, 0, 0}, VRRIG_TRACKED_BOTH}};
    vrrig_transform *pose = allocate(skeleton->joint_count, sizeof *pose);
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    for (uint32_t step = 0; step < MAX_STEPS && input->size > 0; step++) {
        const uint32_t event = take_below(input, 8);
        move_trackers(input, trackers);
        if (event == 1)
            calibrate(input, solver, trackers);
        if (event == 2)
            damage_calibration(input, solver);
        if (event == 3)
            change_surroundings(input, &frame, skeleton);
        if (event == 5)
            play_game(input, &frame, solver);
        frame.delta_time = event == 4 ? take_float(input, 2) : 1.0f / 30;
        if (succeeded(vrrig_solver_step(solver, &frame, pose, skeleton->joint_count, &error)))
            check_pose(pose, skeleton->joint_count);
    }
}
