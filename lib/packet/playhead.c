#include "packet/playhead.h"

#include "core/smoothing.h"

#define FIRST_INTERVAL 0.05f
#define FIRST_JITTER 0.06f
#define LONGEST_INTERVAL 0.5f
#define INTERVALS_AHEAD 2.2f // the next packet but one is there in time, so a single loss is bridged
#define LONGEST_DELAY 1.0f
#define JITTER_SECONDS 8.0f
#define CLOCK_DRIFT 0.003 // by which the least lag creeps up, so that a slower route or clock is followed
#define SLEWING_SECONDS 1.0f
#define FASTEST_SLEW 0.1 // of the pace of play

void vrrigi_playhead_start(vrrigi_playhead *head, double sent, double now)
{
    *head =
        (vrrigi_playhead){.least_lag = now - sent, .heard = now, .jitter = FIRST_JITTER, .interval = FIRST_INTERVAL};
}

void vrrigi_playhead_hear(vrrigi_playhead *head, double sent, double gap, double now)
{
    const float elapsed = (float)fmin(fmax(now - head->heard, 0), JITTER_SECONDS);
    head->least_lag = fmin(head->least_lag + CLOCK_DRIFT * elapsed, now - sent);
    head->jitter =
        f_max(head->jitter * (1 - vrrigi_ease(elapsed, JITTER_SECONDS)), (float)(now - sent - head->least_lag));
    head->heard = now;
    // A long gap is more likely a loss than a change of rate.
    if (gap > 0)
        head->interval =
            f_lerp(head->interval, (float)fmin(gap, LONGEST_INTERVAL), gap < head->interval ? 0.3f : 0.05f);
}

double vrrigi_playhead_move(vrrigi_playhead *head, float delay, double now)
{
    const float needed = f_min(INTERVALS_AHEAD * head->interval + head->jitter, LONGEST_DELAY);
    const double wanted = head->least_lag + (delay > 0 ? delay : needed), elapsed = fmax(now - head->moved, 0);
    const double step = (wanted - head->lag) * fmin(elapsed / SLEWING_SECONDS, 1), most = FASTEST_SLEW * elapsed;
    head->lag = head->is_playing ? head->lag + fmin(fmax(step, -most), most) : wanted;
    head->moved = now;
    head->is_playing = true;
    return now - head->lag;
}
