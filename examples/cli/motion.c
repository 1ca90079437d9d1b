#include "motion.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "load.h"

vrrig_result cli_load_avatar(cli *c, const char *path, vrrig_model **out)
{
    CLI_TRY(cli_load_model(c, path, out));
    if (!vrrig_model_skeleton(*out))
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no skeleton; give it one with \"vrrig rig\"", path);
    vrrig_error cause;
    if (vrrig_skeleton_check_humanoid(vrrig_model_skeleton(*out), &cause) != VRRIG_OK)
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s: %s", path, cause.message);
    return VRRIG_OK;
}

vrrig_result cli_extract_clip(cli *c, const vrrig_model *model, const char *path, const char *clip_name,
                              const vrrig_clip **out)
{
    for (uint32_t i = vrrig_model_clip_count(model); i-- > 0;) {
        if (clip_name && strcmp(clip_name, vrrig_model_clip_name(model, i)) != 0)
            continue;
        vrrig_clip *clip;
        CLI_TRY(vrrig_model_extract_clip(model, i, &clip, &c->error));
        CLI_KEEP(c, vrrig_clip_destroy, clip);
        *out = clip;
        return VRRIG_OK;
    }
    if (clip_name)
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no animation \"%s\"", path, clip_name);
    return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "%s has no animation", path);
}

vrrig_result cli_load_motion(cli *c, const char *path, const char *clip_name, cli_motion *out)
{
    vrrig_model *model;
    CLI_TRY(cli_load_avatar(c, path, &model));
    out->skeleton = vrrig_model_skeleton(model);
    return cli_extract_clip(c, model, path, clip_name, &out->clip);
}

static int32_t find_role(const char *name, size_t length)
{
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        if (strlen(vrrig_role_name(role)) == length && strncmp(vrrig_role_name(role), name, length) == 0)
            return (int32_t)role;
    return VRRIG_NONE;
}

vrrig_result cli_read_roles(cli *c, const char *text, uint32_t *out)
{
    char *end;
    const long count = strtol(text, &end, 10);
    if (isdigit((unsigned char)text[0]) && *end == '\0') {
        if (count < 1 || count > VRRIG_ROLE_COUNT)
            return CLI_FAIL(c, CLI_WRONG_USAGE, "there can be 1 to %d trackers, not %s", VRRIG_ROLE_COUNT, text);
        *out = count == 5 ? 0x3F & ~(1u << VRRIG_ROLE_HIPS) : (1u << count) - 1;
        return VRRIG_OK;
    }
    *out = 0;
    do {
        const size_t length = strcspn(text, ",");
        const int32_t role = find_role(text, length);
        if (role == VRRIG_NONE)
            return CLI_FAIL(c, CLI_WRONG_USAGE, "there is no tracker role \"%.*s\"", (int)length, text);
        *out |= 1u << role;
        text += length;
    } while (*text++ == ',');
    return VRRIG_OK;
}

vrrig_result cli_load_recording(cli *c, const char *path, vrrig_recording **out)
{
    CLI_TRY(vrrig_recording_load(c->context, path, out, &c->error));
    CLI_KEEP(c, vrrig_recording_destroy, *out);
    return VRRIG_OK;
}

vrrig_result cli_calibrate(cli *c, vrrig_solver *solver, const vrrig_recording *pose, float eye_height, bool seated)
{
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_calibration_desc desc;
    vrrig_calibration_desc_init(&desc, sizeof desc);
    desc.method = !pose ? VRRIG_CALIBRATE_HEIGHT : seated ? VRRIG_CALIBRATE_SEATED : VRRIG_CALIBRATE_T_POSE;
    desc.eye_height = eye_height;
    desc.trackers = trackers;
    if (pose)
        CLI_TRY(vrrig_recording_get_frame(pose, 0, trackers, VRRIG_ROLE_COUNT, &c->error));
    vrrig_error error;
    const vrrig_result result = vrrig_solver_calibrate(solver, &desc, &error);
    return result == VRRIG_OK ? result : CLI_FAIL(c, result, "cannot calibrate: %s", error.message);
}
