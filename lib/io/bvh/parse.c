#include "io/bvh/parse.h"

#include "clip/times.h"

#include <vrrig/skeleton.h>

#include <stdio.h>

// Joints without channels cost nothing to state, so a file gets only so many joint poses for its size.
#define FREE_POSES 65536
#define POSES_PER_BYTE 4

#define MAX_END_NAME 128

typedef struct parser {
    vrrigi_job *job;
    vrrigi_text text;
    vrrigi_bvh *bvh;
    int32_t open; // the joint whose braces we are in
} parser;

// A name may hold spaces, so it runs to the end of the line or to the brace.
static vrrig_result read_name(parser *p, const char **out)
{
    char *brace = strchr(p->text.rest, '{');
    if (brace)
        *brace = '\0';
    *out = vrrigi_text_remainder(&p->text);
    if (brace)
        p->text.rest = brace + 1;
    else if (!vrrigi_word_is(vrrigi_text_any_word(&p->text), "{"))
        return VRRIGI_TEXT_FAIL(&p->text, VRRIG_ERROR_DATA, "the { after \"%.60s\" is missing; is the file truncated?",
                                *out);
    return VRRIG_OK;
}

static vrrig_result open_joint(parser *p, bool is_end)
{
    vrrigi_bvh *bvh = p->bvh;
    if (bvh->joint_count == VRRIG_MAX_JOINTS)
        return VRRIGI_TEXT_FAIL(&p->text, VRRIG_ERROR_LIMIT, "there are more joints than the limit of %d",
                                VRRIG_MAX_JOINTS);
    if (p->open < 0 ? is_end : bvh->joints[p->open].is_end)
        return VRRIGI_TEXT_FAIL(&p->text, VRRIG_ERROR_DATA, "an End Site must be inside a joint, and hold none");
    vrrigi_bvh_joint joint = {.parent = p->open, .is_end = is_end};
    VRRIGI_TRY(read_name(p, &joint.name));
    if (is_end) {
        const size_t room = MAX_END_NAME;
        char *name;
        VRRIGI_SCRATCH(p->job, name, room);
        snprintf(name, room, "%.120s_end", bvh->joints[p->open].name);
        joint.name = name;
    }
    VRRIGI_RESERVE(p->job, bvh->joints, bvh->joint_count + 1);
    p->open = (int32_t)bvh->joint_count;
    bvh->joints[bvh->joint_count++] = joint;
    return VRRIG_OK;
}

static vrrig_result read_channels(parser *p, vrrigi_bvh_joint *joint)
{
    static const char *const kinds[] = {"position", "rotation", "scale"};
    uint32_t count;
    if (!vrrigi_parse_count(vrrigi_text_any_word(&p->text), &count) || count > VRRIGI_BVH_MAX_CHANNELS ||
        joint->channel_count > 0)
        return VRRIGI_TEXT_FAIL(&p->text, VRRIG_ERROR_DATA, "a joint has one CHANNELS line, with a count of at most %d",
                                VRRIGI_BVH_MAX_CHANNELS);
    joint->first_channel = p->bvh->channel_count;
    joint->channel_count = count;
    p->bvh->channel_count += count;
    for (uint32_t c = 0; c < count; c++) {
        const char *word = vrrigi_text_any_word(&p->text);
        const int axis = word ? (*word | 32) - 'x' : -1;
        size_t kind = 0;
        while (word && kind < VRRIGI_COUNT_OF(kinds) && !vrrigi_word_is(word + 1, kinds[kind]))
            kind++;
        if (axis < 0 || axis > 2 || kind == VRRIGI_COUNT_OF(kinds))
            return VRRIGI_TEXT_FAIL(&p->text, VRRIG_ERROR_DATA, "\"%.40s\" is not a channel such as Xrotation",
                                    word ? word : "");
        joint->channels[c].kind = (uint8_t)kind;
        joint->channels[c].axis = (uint8_t)axis;
    }
    return VRRIG_OK;
}

static vrrig_result read_statement(parser *p, const char *word)
{
    if (vrrigi_word_is(word, "ROOT") || vrrigi_word_is(word, "JOINT") || vrrigi_word_is(word, "End"))
        return open_joint(p, vrrigi_word_is(word, "End"));
    if (word[0] == '#') {
        vrrigi_text_remainder(&p->text);
        return VRRIG_OK;
    }
    vrrigi_bvh_joint *joint = p->open >= 0 ? &p->bvh->joints[p->open] : NULL;
    if (joint && vrrigi_word_is(word, "CHANNELS"))
        return read_channels(p, joint);
    if (joint && vrrigi_word_is(word, "OFFSET")) {
        for (int axis = 0; axis < 3; axis++)
            VRRIGI_TRY(
                vrrigi_text_float(&p->text, vrrigi_text_any_word(&p->text), "an OFFSET", &joint->offset.raw[axis]));
        return VRRIG_OK;
    }
    if (!joint || strcmp(word, "}") != 0)
        return VRRIGI_TEXT_FAIL(&p->text, VRRIG_ERROR_DATA, "\"%.40s\" does not belong here in the hierarchy", word);
    p->open = joint->parent;
    return VRRIG_OK;
}

static vrrig_result read_hierarchy(parser *p)
{
    do {
        if (!vrrigi_text_next_line(&p->text))
            return VRRIGI_FAIL(p->job->error, VRRIG_ERROR_DATA, "this is not BVH: no line starts with HIERARCHY");
    } while (!vrrigi_word_is(vrrigi_text_word(&p->text), "HIERARCHY"));
    for (;;) {
        const char *word = vrrigi_text_any_word(&p->text);
        if (!word)
            return VRRIGI_TEXT_FAIL(&p->text, VRRIG_ERROR_DATA, "the file is truncated before its MOTION");
        if (!vrrigi_word_is(word, "MOTION")) {
            VRRIGI_TRY(read_statement(p, word));
        } else if (p->open >= 0) {
            return VRRIGI_TEXT_FAIL(&p->text, VRRIG_ERROR_DATA, "the } of \"%.60s\" is missing",
                                    p->bvh->joints[p->open].name);
        } else {
            return p->bvh->joint_count > 0 ? VRRIG_OK
                                           : VRRIGI_TEXT_FAIL(&p->text, VRRIG_ERROR_DATA, "there is no ROOT");
        }
    }
}

// The word after the colon of a line such as "Frame Time: 0.01".
static const char *read_field(vrrigi_text *text, const char *label)
{
    if (!*vrrigi_trim(text->rest))
        vrrigi_text_next_line(text);
    char *colon = strchr(text->rest, ':');
    if (!colon || !vrrigi_word_starts(text->rest + strspn(text->rest, " \t"), label))
        return NULL;
    text->rest = colon + 1;
    return vrrigi_text_word(text);
}

static vrrig_result read_values(parser *p, uint32_t stated_frames)
{
    vrrigi_bvh *bvh = p->bvh;
    size_t count = 0;
    for (const char *word; (word = vrrigi_text_any_word(&p->text)) != NULL;) {
        if (word[0] == '#') {
            vrrigi_text_remainder(&p->text);
            continue;
        }
        VRRIGI_TRY(vrrigi_text_progress(p->job, &p->text));
        VRRIGI_RESERVE(p->job, bvh->values, count + 1);
        VRRIGI_TRY(vrrigi_text_float(&p->text, word, "a channel's value", &bvh->values[count++]));
    }
    const uint64_t expected = (uint64_t)stated_frames * bvh->channel_count;
    if (count < expected)
        return VRRIGI_FAIL(p->job->error, VRRIG_ERROR_DATA, "the motion is truncated: it has %u of its %u frames",
                           (unsigned)(count / bvh->channel_count), stated_frames);
    if (count > expected)
        return VRRIGI_FAIL(p->job->error, VRRIG_ERROR_DATA,
                           "the motion has %u numbers more than its %u frames of %u channels; correct \"Frames:\"",
                           (unsigned)(count - expected), stated_frames, bvh->channel_count);
    bvh->frame_count = bvh->channel_count > 0 ? stated_frames : 0;
    return VRRIG_OK;
}

vrrig_result vrrigi_bvh_parse(vrrigi_job *job, vrrigi_slice content, vrrigi_bvh *out)
{
    parser p = {.job = job, .bvh = out, .open = VRRIG_NONE};
    *out = (vrrigi_bvh){0};
    VRRIGI_TRY(vrrigi_text_open(job, content, &p.text));
    VRRIGI_TRY(read_hierarchy(&p));

    uint32_t frames;
    if (!vrrigi_parse_count(read_field(&p.text, "Frames"), &frames))
        return VRRIGI_TEXT_FAIL(&p.text, VRRIG_ERROR_DATA, "\"Frames:\" and a whole number must follow MOTION");
    VRRIGI_TRY(vrrigi_times_check_count(u32_max(frames, 1), job->error));
    const char *step = read_field(&p.text, "Frame");
    if (!step || !vrrigi_parse_number(step, &out->frame_time) || (frames > 1 && !(out->frame_time > 1e-9)) ||
        fabs(out->frame_time) > 1e9)
        return VRRIGI_TEXT_FAIL(&p.text, VRRIG_ERROR_DATA,
                                "\"Frame Time:\" and a positive number must follow \"Frames:\"");
    VRRIGI_TRY(read_values(&p, frames));
    if ((uint64_t)out->frame_count * out->joint_count > FREE_POSES + (uint64_t)POSES_PER_BYTE * content.size)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "%u frames of %u joints are far more than the file can hold",
                           out->frame_count, out->joint_count);
    return VRRIG_OK;
}
