// What a game adds to a frame: walking by stick, and another player's packets. Both against a solver frame.
#include "bench.h"

#include <stdio.h>

enum {
    RATE = 90,
    FRAMES = 9 * RATE,
    MOST_JOINTS = 128
};

typedef struct subject {
    vrrig_recording *recording;
    vrrig_solver *solver;
    vrrig_packer *packer;
    vrrig_remote *remote;
    uint32_t joint_count;
    vrrig_transform poses[FRAMES][MOST_JOINTS], shown[MOST_JOINTS];
    uint8_t packets[FRAMES][VRRIG_MAX_PACKET_SIZE];
    uint64_t packet_size;
    uint32_t fingers, frames_a_packet;
    float speed;
    double now;
    vrrig_error error;
} subject;

static void solve(void *argument)
{
    subject *s = argument;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_frame_desc frame;
    vrrig_frame_desc_init(&frame, sizeof frame);
    frame.trackers = trackers;
    frame.delta_time = 1.0f / RATE;
    frame.locomotion = (vrrig_locomotion){VRRIG_SUPPORT_GROUND, {0, 0, s->speed}, 0};
    for (uint32_t i = 0; i < FRAMES; i++) {
        bench_check(vrrig_recording_get_frame(s->recording, i, trackers, VRRIG_ROLE_COUNT, &s->error), &s->error);
        bench_check(vrrig_solver_step(s->solver, &frame, s->poses[i], s->joint_count, &s->error), &s->error);
    }
}

static void encode(void *argument)
{
    subject *s = argument;
    vrrig_packet_desc desc;
    vrrig_packet_desc_init(&desc, sizeof desc);
    desc.fingers = s->fingers;
    for (uint32_t i = 0; i < FRAMES; i++) {
        desc.time = (double)i / RATE;
        bench_check(vrrig_packer_encode(s->packer, s->poses[i], s->joint_count, &desc, s->packets[i],
                                        sizeof s->packets[i], &s->packet_size, &s->error),
                    &s->error);
    }
}

// Each round starts after a silence, so that the same packets count as new.
static void play(void *argument)
{
    subject *s = argument;
    s->now += 10;
    for (uint32_t i = 0; i < FRAMES; i++) {
        s->now += 1.0 / RATE;
        if (i % s->frames_a_packet == 0)
            bench_check(vrrig_remote_receive(s->remote, s->packets[i], s->packet_size, s->now, &s->error), &s->error);
        bench_check(vrrig_remote_sample(s->remote, s->now, s->shown, s->joint_count, &s->error), &s->error);
    }
}

void bench_game(vrrig_context *context)
{
    static subject s;
    vrrig_skeleton *body;
    vrrig_performance_desc performance;
    vrrig_performance_desc_init(&performance, sizeof performance);
    performance.frame_rate = RATE;
    bench_check(vrrig_mannequin_create(context, NULL, NULL, &body, NULL, &s.error), &s.error);
    bench_check(vrrig_mannequin_perform(context, NULL, &performance, NULL, &s.recording, NULL, &s.error), &s.error);
    bench_check(vrrig_solver_create(context, body, NULL, &s.solver, &s.error), &s.error);
    bench_check(vrrig_packer_create(context, body, &s.packer, &s.error), &s.error);
    bench_check(vrrig_remote_create(context, body, NULL, &s.remote, &s.error), &s.error);
    s.joint_count = vrrig_skeleton_joint_count(body);

    const double frame = bench_time(solve, &s) / FRAMES;
    s.speed = 1.4f;
    bench_report("a solver frame that walks by stick", bench_time(solve, &s) / FRAMES, "one that does not", frame);
    for (s.fingers = 0; s.fingers < 2; s.fingers++) {
        char name[80];
        const char *what = s.fingers ? "with fingers" : "of a body";
        snprintf(name, sizeof name, "encoding a packet %s", what);
        bench_report(name, bench_time(encode, &s) / FRAMES, "a solver frame", frame);
        for (s.frames_a_packet = 4; s.frames_a_packet > 0; s.frames_a_packet /= 4) {
            snprintf(name, sizeof name, "sampling, with a packet %s every %u frames", what, s.frames_a_packet);
            bench_report(name, bench_time(play, &s) / FRAMES, "a solver frame", frame);
        }
    }
    vrrig_remote_destroy(s.remote);
    vrrig_packer_destroy(s.packer);
    vrrig_solver_destroy(s.solver);
    vrrig_recording_destroy(s.recording);
    vrrig_skeleton_destroy(body);
}
