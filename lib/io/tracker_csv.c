// Tracker CSV: one row for each tracker in each frame.
#include <vrrig/files.h>

#include "clip/recording.h"
#include "clip/times.h"
#include "core/math.h"
#include "io/csv.h"
#include "io/file.h"

#include <stdlib.h>

enum {
    TIME,
    ROLE,
    POSITION,
    ROTATION = POSITION + 3,
    COLUMN_COUNT = ROTATION + 4
};

static const char *const columns[COLUMN_COUNT] = {"time", "role", "x", "y", "z", "qx", "qy", "qz", "qw"};

// How far from 1 a quaternion's length may be before it is taken for something else, such as angles.
#define LENGTH_TOLERANCE 0.1f

typedef struct row {
    double time;
    uint32_t line;
    vrrig_role role;
    vrrig_tracker tracker;
} row;

// "Left Hand" and "left_hand" are "leftHand".
static vrrig_result read_role(const vrrigi_csv *csv, vrrig_role *out)
{
    char name[32] = {0};
    size_t length = 0;
    for (const char *c = csv->fields[ROLE]; *c && length + 1 < sizeof name; c++)
        if (!strchr(" _-", *c))
            name[length++] = *c;
    for (*out = 0; *out < VRRIG_ROLE_COUNT; ++*out)
        if (vrrigi_word_is(name, vrrig_role_name(*out)))
            return VRRIG_OK;
    return VRRIGI_TEXT_FAIL(&csv->text, VRRIG_ERROR_DATA,
                            "there is no role \"%.40s\"; there are head, hips, chest, and left or right Hand, Foot, "
                            "UpperArm, LowerArm, UpperLeg and LowerLeg",
                            csv->fields[ROLE]);
}

// A position or a rotation whose fields are all empty is not tracked.
static vrrig_result read_vector(vrrigi_csv *csv, uint32_t first, uint32_t count, uint32_t flag, float *out,
                                uint32_t *flags)
{
    bool any = false;
    for (uint32_t c = first; c < first + count; c++)
        any |= *csv->fields[c] != '\0';
    for (uint32_t i = 0; i < count && any; i++) {
        double value;
        VRRIGI_TRY(vrrigi_csv_number(csv, first + i, &value));
        out[i] = (float)value;
    }
    *flags |= any ? flag : 0;
    return VRRIG_OK;
}

static vrrig_result read_row(vrrigi_csv *csv, row *out)
{
    vrrig_tracker *tracker = &out->tracker;
    *out = (row){.line = csv->text.line};
    VRRIGI_TRY(vrrigi_csv_number(csv, TIME, &out->time));
    VRRIGI_TRY(read_role(csv, &out->role));
    VRRIGI_TRY(read_vector(csv, POSITION, 3, VRRIG_TRACKED_POSITION, tracker->position, &tracker->flags));
    VRRIGI_TRY(read_vector(csv, ROTATION, 4, VRRIG_TRACKED_ROTATION, tracker->rotation, &tracker->flags));
    // Runtimes report all zeros for a rotation that they have lost, which the recording takes as that.
    const float length = sqrtf(quat_dot(quat_load(tracker->rotation), quat_load(tracker->rotation)));
    if (length != 0 && !(fabsf(length - 1) <= LENGTH_TOLERANCE))
        return VRRIGI_TEXT_FAIL(&csv->text, VRRIG_ERROR_DATA, "qx, qy, qz and qw are not a unit quaternion");
    return VRRIG_OK;
}

static int compare_rows(const void *a, const void *b)
{
    const row *x = a, *y = b;
    return x->time != y->time ? (x->time > y->time) - (x->time < y->time) : (x->line > y->line) - (x->line < y->line);
}

static vrrig_result read_rows(vrrigi_job *job, vrrigi_slice content, row **out, size_t *count)
{
    vrrigi_csv csv;
    bool found, sorted = true;
    VRRIGI_TRY(vrrigi_csv_open(job, content, columns, COLUMN_COUNT, &csv));
    for (*out = NULL, *count = 0;; ++*count) {
        VRRIGI_TRY(vrrigi_csv_next_row(&csv, &found));
        if (!found)
            break;
        VRRIGI_RESERVE(job, *out, *count + 1);
        VRRIGI_TRY(read_row(&csv, *out + *count));
        sorted &= *count == 0 || (*out)[*count].time >= (*out)[*count - 1].time;
    }
    if (*count == 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "there are no rows under the header");
    if (!sorted)
        qsort(*out, *count, sizeof **out, compare_rows);
    return VRRIG_OK;
}

static bool same_tracker(const vrrig_tracker *a, const vrrig_tracker *b)
{
    bool same = a->flags == b->flags;
    for (int i = 0; i < 4; i++)
        same &= a->rotation[i] == b->rotation[i] && a->position[i % 3] == b->position[i % 3];
    return same;
}

static vrrig_result read_recording(vrrigi_job *job, vrrigi_slice content, vrrig_recording **out)
{
    VRRIGI_REQUIRE(job->error, out);
    row *rows;
    size_t row_count;
    VRRIGI_TRY(read_rows(job, content, &rows, &row_count));
    uint32_t frame_count = 1;
    for (size_t i = 1; i < row_count; i++)
        frame_count += rows[i].time != rows[i - 1].time;
    VRRIGI_TRY(vrrigi_times_check_count(frame_count, job->error));

    double *times;
    vrrig_tracker *trackers;
    VRRIGI_SCRATCH(job, times, frame_count);
    VRRIGI_SCRATCH(job, trackers, (size_t)frame_count * VRRIG_ROLE_COUNT);
    for (size_t i = 0, frame = 0; i < row_count; i++) {
        frame += i > 0 && rows[i].time != rows[i - 1].time;
        times[frame] = rows[i].time;
        vrrig_tracker *tracker = &trackers[frame * VRRIG_ROLE_COUNT + rows[i].role];
        if (tracker->flags != 0 && !same_tracker(tracker, &rows[i].tracker))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA,
                               "line %u: %s already has another pose at this time; were the times rounded?",
                               rows[i].line, vrrig_role_name(rows[i].role));
        *tracker = rows[i].tracker;
    }
    const vrrig_recording_desc desc = {sizeof desc, frame_count, times, trackers};
    return vrrigi_recording_create(job, &desc, out);
}

static vrrig_result load(vrrigi_job *job, const char *path, vrrig_recording **out)
{
    vrrigi_slice content;
    VRRIGI_TRY(vrrigi_file_read(job, path, &content));
    return read_recording(job, content, out);
}

static vrrig_result decode(vrrigi_job *job, const void *data, uint64_t size, vrrig_recording **out)
{
    vrrigi_slice content;
    VRRIGI_TRY(vrrigi_slice_check(data, size, &content, job->error));
    return read_recording(job, content, out);
}

vrrig_result vrrig_recording_load(vrrig_context *context, const char *path, vrrig_recording **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return vrrigi_file_blame(VRRIGI_RUN_FOR(&job, out, load(&job, path, out)), path, error);
}

vrrig_result vrrig_recording_decode(vrrig_context *context, const void *data, uint64_t size, vrrig_recording **out,
                                    vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, decode(&job, data, size, out));
}

static void write_row(vrrigi_bytes *out, double time, vrrig_role role, const vrrig_tracker *tracker)
{
    vrrigi_bytes_double(out, time);
    vrrigi_bytes_text(out, ",");
    vrrigi_bytes_text(out, vrrig_role_name(role));
    for (int c = POSITION; c < COLUMN_COUNT; c++) {
        vrrigi_bytes_text(out, ",");
        if (tracker->flags & (c < ROTATION ? VRRIG_TRACKED_POSITION : VRRIG_TRACKED_ROTATION))
            vrrigi_bytes_float(out, c < ROTATION ? tracker->position[c - POSITION] : tracker->rotation[c - ROTATION]);
    }
    vrrigi_bytes_text(out, "\n");
}

static vrrig_result save(vrrigi_job *job, const vrrig_recording *recording, vrrigi_sink sink)
{
    VRRIGI_REQUIRE(job->error, recording);
    vrrigi_bytes out = {.job = job};
    vrrigi_bytes_text(&out, "time,role,x,y,z,qx,qy,qz,qw\n");
    for (size_t f = 0; f < recording->frame_count; f++) {
        const vrrig_tracker *frame = recording->trackers + f * VRRIG_ROLE_COUNT;
        const size_t start = out.size;
        for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
            if (frame[role].flags & VRRIG_TRACKED_BOTH)
                write_row(&out, recording->times[f], role, &frame[role]);
        // A frame in which nothing is tracked still has its time.
        if (out.size == start)
            write_row(&out, recording->times[f], VRRIG_ROLE_HEAD, frame);
    }
    return vrrigi_bytes_deliver(&out, sink);
}

vrrig_result vrrig_recording_save(vrrig_context *context, const vrrig_recording *recording, const char *path,
                                  vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, save(&job, recording, (vrrigi_sink){.path = path}));
}

vrrig_result vrrig_recording_encode(vrrig_context *context, const vrrig_recording *recording, void *buffer,
                                    uint64_t capacity, uint64_t *out_size, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, save(&job, recording, (vrrigi_sink){NULL, buffer, capacity, out_size}));
}
