// vrrig pose: moves handles and saves keys as a JSON file says, and writes the animation or the timeline.
#include "arguments.h"
#include "commands.h"
#include "load.h"
#include "steps.h"

#include <stdio.h>

typedef struct studio {
    vrrig_poser *poser;
    vrrig_timeline *timeline;
    uint32_t slot, handle_count;
    vrrig_pose_handle *handles;
} studio;

static vrrig_result read_handle(const cli_step *s, const char *key, uint32_t *out)
{
    const studio *at = s->subject;
    const char *name;
    CLI_TRY(cli_step_text(s, key, &name));
    const int32_t handle = vrrig_poser_find_handle(at->poser, name);
    if (handle == VRRIG_NONE)
        return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "there is no handle \"%s\"; without -o, the command lists them", name);
    *out = (uint32_t)handle;
    return vrrig_poser_get_handles(at->poser, at->handles, at->handle_count, &s->c->error);
}

static vrrig_result move_handle(const cli_step *s)
{
    const studio *at = s->subject;
    const bool turns = cli_step_has(s, "turn"), shifts = !turns || cli_step_has(s, "to") || cli_step_has(s, "by");
    uint32_t index;
    float position[3];
    CLI_TRY(read_handle(s, "move", &index));
    CLI_TRY(shifts ? cli_step_position(s, "to", "by", position) : VRRIG_OK);
    vrrig_pose_handle *handle = &at->handles[index];
    CLI_TRY(cli_step_turn(s, "turn", handle->rotation));
    for (int axis = 0; axis < 3 && shifts; axis++)
        handle->position[axis] = position[axis] + (cli_step_has(s, "by") ? handle->position[axis] : 0);
    CLI_TRY(vrrig_poser_move(at->poser, index, handle->position, turns ? handle->rotation : NULL, &s->c->error));
    vrrig_poser_end_drag(at->poser);
    return VRRIG_OK;
}

static vrrig_result pin_handle(const cli_step *s)
{
    const bool pins = cli_step_has(s, "pin");
    uint32_t index;
    CLI_TRY(read_handle(s, pins ? "pin" : "free", &index));
    return vrrig_poser_pin(((studio *)s->subject)->poser, index, pins, &s->c->error);
}

static vrrig_result save_key(const cli_step *s)
{
    const studio *at = s->subject;
    const json_t *when = json_object_get(s->json, "key");
    if (!json_is_true(when) && !(json_is_number(when) && json_number_value(when) >= 0))
        return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"key\" must be a time in seconds, or true for the next one");
    const double time = json_is_true(when) ? VRRIG_NEXT_KEY : json_number_value(when);
    return vrrig_timeline_add(at->timeline, at->slot, time, NULL, &s->c->error);
}

static vrrig_result recall_key(const cli_step *s)
{
    const studio *at = s->subject;
    const json_t *key = json_object_get(s->json, "recall");
    if (!json_is_integer(key) || json_integer_value(key) < 0 || json_integer_value(key) > VRRIG_MAX_KEYS)
        return CLI_FAIL(s->c, VRRIG_ERROR_DATA, "\"recall\" must be a key's number, from 0");
    return vrrig_timeline_recall(at->timeline, at->slot, (uint32_t)json_integer_value(key), &s->c->error);
}

static const cli_action actions[] = {
    {move_handle, {"move", "to", "by", "turn"}},
    {pin_handle, {"pin"}},
    {pin_handle, {"free"}},
    {save_key, {"key"}},
    {recall_key, {"recall"}},
};

// A stored timeline goes on from the last key of the slot.
static vrrig_result open_studio(cli *c, const vrrig_skeleton *skeleton, const char *stored, studio *at)
{
    CLI_TRY(vrrig_poser_create(c->context, skeleton, NULL, &at->poser, &c->error));
    CLI_KEEP(c, vrrig_poser_destroy, at->poser);
    CLI_TRY(stored ? vrrig_timeline_load(c->context, stored, at->poser, &at->timeline, &c->error)
                   : vrrig_timeline_create(c->context, at->poser, &at->timeline, &c->error));
    CLI_KEEP(c, vrrig_timeline_destroy, at->timeline);
    at->handle_count = vrrig_poser_handle_count(at->poser);
    at->handles = CLI_ARRAY(c, vrrig_pose_handle, at->handle_count);
    const uint32_t key_count = vrrig_timeline_key_count(at->timeline, at->slot);
    return key_count ? vrrig_timeline_recall(at->timeline, at->slot, key_count - 1, &c->error) : VRRIG_OK;
}

static vrrig_result list_handles(cli *c, const studio *at)
{
    CLI_TRY(vrrig_poser_get_handles(at->poser, at->handles, at->handle_count, &c->error));
    for (uint32_t i = 0; i < at->handle_count; i++) {
        const float *p = at->handles[i].position;
        printf("%-28s %8.3f %8.3f %8.3f%s\n", vrrig_poser_handle_name(at->poser, i), (double)p[0], (double)p[1],
               (double)p[2], at->handles[i].pinned ? "  pinned" : "");
    }
    return VRRIG_OK;
}

vrrig_result cli_pose(cli *c)
{
    const char *input = NULL, *steps = NULL, *output = NULL, *stored = NULL, *name = "posed";
    float frame_rate = 30;
    studio at = {0};
    const cli_argument arguments[] = {
        {"RIGGED", "a rigged character", .text = &input, .file = CLI_REVISES},
        {"[STEPS.json]", "such as [{\"move\": \"hips\", \"by\": [0, -0.3, 0]}, {\"key\": true}]", .text = &steps,
         .file = CLI_READS},
        {"-o OUT.glb|OUT.bvh|OUT.timeline", "where to write it; without this, the handles are listed", .text = &output,
         .file = CLI_WRITES},
        {"--timeline FILE", "stored keys to start from", .text = &stored, .file = CLI_REVISES},
        {"--slot N", "which of the timeline's animations (default 0)", .count = &at.slot},
        {"--fps N", "frames a second (default 30)", .number = &frame_rate},
        {"--name NAME", "what to call the animation (default: posed)", .text = &name},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));

    vrrig_model *model;
    CLI_TRY(cli_load_model(c, input, &model));
    if (!vrrig_model_skeleton(model))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no skeleton to pose; \"vrrig rig\" finds one", input);
    CLI_TRY(open_studio(c, vrrig_model_skeleton(model), stored, &at));
    CLI_TRY(steps ? cli_take_steps(c, steps, actions, CLI_COUNT_OF(actions), &at) : VRRIG_OK);
    if (!output)
        return list_handles(c, &at);

    // Steps that save no key describe one pose.
    if (vrrig_timeline_key_count(at.timeline, at.slot) == 0 && steps)
        CLI_TRY(vrrig_timeline_add(at.timeline, at.slot, 0, NULL, &c->error));
    if (cli_has_extension(output, ".timeline"))
        return vrrig_timeline_save(at.timeline, output, &c->error);
    vrrig_clip *clip;
    CLI_TRY(vrrig_timeline_bake(at.timeline, at.slot, frame_rate, &clip, &c->error));
    CLI_KEEP(c, vrrig_clip_destroy, clip);
    CLI_TRY(vrrig_model_add_clip(model, clip, name, &c->error));
    return vrrig_model_save(model, output, NULL, &c->error);
}
