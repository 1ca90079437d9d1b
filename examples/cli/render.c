#include "arguments.h"
#include "commands.h"
#include "draw/sheet.h"
#include "load.h"
#include "motion.h"
#include "replay.h"
#include "skinned.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_PANELS = 256,
    MIN_SIDE = 16,
    MAX_SIDE = 2048,
    MAX_PIXELS = 64000000,
};

enum {
    MODE_SHADED,
    MODE_WIREFRAME,
    MODE_WEIGHTS,
    MODE_SKELETON
};

typedef struct options {
    const char *input, *output, *size, *joint, *zoom, *clip, *trackers, *calibration, *caption;
    cli_list views, turns;
    uint32_t mode, skinning, strip, columns;
    float time, until, span; // the times are NaN unless given
    bool skeleton, solves;
} options;

// With --solve, each moment has a panel for each guide and one for the result.
static const char *const stage_names[] = {"estimate", "goals", "result"};

static uint32_t stage_count(const options *o)
{
    return o->solves ? CLI_COUNT_OF(stage_names) : 1;
}

static vrrig_result read_options(cli *c, options *o)
{
    *o = (options){.strip = 1, .time = NAN, .until = NAN, .span = 0.3f};
    const cli_argument arguments[] = {
        {"FILE", "a character, a skeleton or BVH motion", .text = &o->input, .file = CLI_READS},
        {"-o OUT.png", "where to write the picture", .text = &o->output, .required = true, .file = CLI_WRITES},
        {"--mode shaded|wireframe|weights|skeleton", "how to draw it", .choice = &o->mode},
        {"--skeleton", "show the skeleton through the skin", .flag = &o->skeleton},
        {"--joint JOINT", "colour the skin by one joint's weight, from blue to red", .text = &o->joint},
        {"--view VIEW", "quarter (default), front, back, left, right, top or YAW,PITCH; repeat for more",
         .list = &o->views},
        {"--zoom JOINT", "look closely at a joint", .text = &o->zoom},
        {"--span SHARE", "how much of the character's size a zoom takes in (default 0.3)", .number = &o->span},
        {"--turn JOINT:AXIS=DEGREES", "turn a joint about x, y, z or roll; repeat for more", .list = &o->turns},
        {"--time SECONDS", "a moment of the animation, or where a strip starts (default: at rest)", .number = &o->time},
        {"--strip N", "N moments of the animation, side by side", .count = &o->strip},
        {"--until SECONDS", "where a strip ends", .number = &o->until},
        {"--clip NAME", "which animation (default: the last)", .text = &o->clip},
        {"--trackers FILE.csv", "show these devices too", .text = &o->trackers, .file = CLI_READS},
        {"--solve", "solve those trackers, and show the estimate and the goals beside each result", .flag = &o->solves},
        {"--calibration POSE.csv", "for --solve: one frame of the player in a T-pose", .text = &o->calibration,
         .file = CLI_READS},
        {"--skinning linear|dual", "linear blend or dual quaternions", .choice = &o->skinning},
        {"--size WIDTH,HEIGHT", "pixels of each panel", .text = &o->size},
        {"--columns N", "panels in a row", .count = &o->columns},
        {"--caption TEXT", "written under each panel", .text = &o->caption},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));

    static const char *usual_view = "quarter";
    if (o->views.count == 0)
        o->views = (cli_list){&usual_view, 1};
    if (o->strip < 1 || (uint64_t)o->strip * o->views.count * stage_count(o) > MAX_PANELS)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--strip and --view must make from 1 to %d panels", MAX_PANELS);
    if (o->solves ? !o->trackers || o->clip : o->calibration != NULL)
        return CLI_FAIL(c, CLI_WRONG_USAGE,
                        "--solve needs --trackers and takes no --clip; --calibration needs --solve");
    if (o->span < 0.01f || o->span > 10)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--span must be from 0.01 to 10");
    if (!isnan(o->until) && o->strip < 2)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--until needs --strip");
    return VRRIG_OK;
}

static vrrig_result read_layout(cli *c, const options *o, sheet *layout)
{
    const uint32_t count = o->strip * o->views.count * stage_count(o);
    float size[2] = {count == 1 ? 800 : o->strip == 1 ? 560 : 300, count == 1 ? 800 : o->strip == 1 ? 640 : 440};
    if (o->size && !(cli_read_numbers(o->size, size, 2) && fminf(size[0], size[1]) >= MIN_SIDE &&
                     fmaxf(size[0], size[1]) <= MAX_SIDE))
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--size needs WIDTH,HEIGHT, each from %d to %d", MIN_SIDE, MAX_SIDE);
    const uint32_t row = o->strip > 1 ? o->strip : count, rows = (row + 7) / 8;
    const uint32_t columns = o->columns ? o->columns : (row + rows - 1) / rows;
    *layout = (sheet){NULL, count, columns < count ? columns : count, (uint32_t)size[0], (uint32_t)size[1]};
    if ((uint64_t)count * layout->width * layout->height > MAX_PIXELS)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "the picture would have more than %d million pixels", MAX_PIXELS / 1000000);
    return VRRIG_OK;
}

static vrrig_result read_view(cli *c, const char *text, panel *shown)
{
    static const struct {
        const char *name;
        float angles[2];
    } views[] = {
        {"quarter", {28, 10}}, {"front", {0, 5}},   {"back", {180, 5}},
        {"left", {90, 5}},     {"right", {-90, 5}}, {"top", {0, 90}},
    };
    float given[2];
    const float *angles = cli_read_numbers(text, given, 2) && fabsf(given[1]) <= 90 ? given : NULL;
    for (size_t i = 0; i < CLI_COUNT_OF(views); i++)
        if (strcmp(text, views[i].name) == 0)
            angles = views[i].angles;
    if (!angles)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "\"%s\" is neither a view's name nor YAW,PITCH", text);
    shown->yaw = angles[0];
    shown->pitch = angles[1];
    return VRRIG_OK;
}

static vrrig_result read_turn(cli *c, const vrrig_skeleton *skeleton, const char *text, figure_turn *turn)
{
    static const char *const axes[] = {[TURN_X] = ":x=", [TURN_Y] = ":y=", [TURN_Z] = ":z=", [TURN_ROLL] = ":roll="};
    const char *colon = strrchr(text, ':'); // Mixamo's names have one of their own
    for (turn->axis = TURN_X; colon && turn->axis <= TURN_ROLL; turn->axis++) {
        const size_t length = strlen(axes[turn->axis]), name_length = (size_t)(colon - text);
        if (strncmp(colon, axes[turn->axis], length) == 0 && cli_read_numbers(colon + length, &turn->degrees, 1))
            return cli_find_joint(c, skeleton, memcpy(CLI_ARRAY(c, char, name_length + 1), text, name_length),
                                  &turn->joint);
    }
    return CLI_FAIL(c, CLI_WRONG_USAGE, "\"%s\" is not like leftLowerArm:y=-90 or leftHand:roll=170", text);
}

static vrrig_result choose_style(cli *c, const options *o, const figure *body, figure_style *style)
{
    *style = (figure_style){.wire = o->mode == MODE_WIREFRAME, .skeleton = o->skeleton};
    if ((o->mode == MODE_WEIGHTS || o->joint) && !body->weights)
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no weights to show", o->input);
    if ((o->mode == MODE_SKELETON || o->skeleton) && !body->skeleton)
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no skeleton to show", o->input);
    style->paint = o->mode == MODE_SKELETON  ? PAINT_NOTHING
                   : o->joint                ? PAINT_JOINT
                   : o->mode == MODE_WEIGHTS ? PAINT_WEIGHTS
                                             : PAINT_CLAY;
    return o->joint ? cli_find_joint(c, body->skeleton, o->joint, &style->joint) : VRRIG_OK;
}

// All that the panels have in common.
static vrrig_result describe_panel(cli *c, const options *o, const vrrig_model *model, panel *shown)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    *shown = (panel){.body = CLI_ARRAY(c, figure, 1), .span = o->zoom ? o->span : 0};
    CLI_TRY(figure_init(c, shown->body, vrrig_model_mesh(model), skeleton, vrrig_model_weights(model), o->skinning));
    CLI_TRY(choose_style(c, o, shown->body, &shown->style));
    if (o->zoom)
        CLI_TRY(cli_find_joint(c, skeleton, o->zoom, &shown->focus));

    figure_turn *turns = CLI_ARRAY(c, figure_turn, o->turns.count);
    for (uint32_t i = 0; i < o->turns.count; i++)
        CLI_TRY(read_turn(c, skeleton, o->turns.items[i], &turns[i]));
    shown->pose = (figure_pose){.turns = turns, .turn_count = o->turns.count};
    if (o->solves || o->clip || o->strip > 1 || !isnan(o->time))
        CLI_TRY(cli_extract_clip(c, model, o->input, o->clip, &shown->pose.clip));
    return VRRIG_OK;
}

static void set_moment(const options *o, uint32_t moment, panel *shown)
{
    const vrrig_clip *clip = shown->pose.clip;
    const double first = isnan(o->time) ? vrrig_clip_frame_time(clip, 0) : o->time;
    const double last = isnan(o->until) ? vrrig_clip_frame_time(clip, vrrig_clip_frame_count(clip) - 1) : o->until;
    shown->pose.time = moment ? first + (last - first) * moment / (o->strip - 1) : first;
}

static void write_caption(const options *o, const char *view, panel *shown)
{
    char time[32] = "";
    if (shown->pose.clip)
        snprintf(time, sizeof time, "%.2f s", shown->pose.time);
    if (o->caption)
        snprintf(shown->caption, sizeof shown->caption, "%s", o->caption);
    else if (o->views.count > 1 || o->solves)
        snprintf(shown->caption, sizeof shown->caption, "%s%s%s", view, *time ? ", " : "", time);
    else
        snprintf(shown->caption, sizeof shown->caption, "%s", time);
}

vrrig_result cli_render(cli *c)
{
    options o;
    sheet layout;
    vrrig_model *model;
    panel common;
    CLI_TRY(read_options(c, &o));
    CLI_TRY(read_layout(c, &o, &layout));
    CLI_TRY(cli_load_model(c, o.input, &model));
    vrrig_recording *recording = NULL;
    vrrig_solver *solver = NULL;
    if (o.trackers)
        CLI_TRY(cli_load_recording(c, o.trackers, &recording));
    if (o.solves)
        CLI_TRY(cli_replay(c, model, recording, o.calibration, &solver));
    CLI_TRY(describe_panel(c, &o, model, &common));
    common.trackers = recording;

    panel *panels = CLI_ARRAY(c, panel, layout.count);
    for (uint32_t i = 0; i < layout.count; i++) {
        const uint32_t stage = i / o.strip % stage_count(&o);
        const char *view = o.views.items[i / o.strip / stage_count(&o)];
        panels[i] = common;
        CLI_TRY(read_view(c, view, &panels[i]));
        set_moment(&o, i % o.strip, &panels[i]);
        write_caption(&o, o.solves ? stage_names[stage] : view, &panels[i]);
        if (stage + 1 < stage_count(&o))
            CLI_TRY(cli_replay_guide(c, solver, recording, panels[i].pose.time, stage, &panels[i].guide));
    }
    layout.panels = panels;
    return sheet_save(c, &layout, o.output);
}
