#include "pose/poser.h"

#include "core/abi.h"

static const vrrig_poser_desc default_desc = {.size = sizeof default_desc};

vrrig_result vrrigi_still_create(vrrigi_job *job, const vrrigi_puppet *puppet, vrrigi_still **out)
{
    const vrrig_skeleton *skeleton = puppet->skeleton;
    vrrigi_still *still;
    VRRIGI_NEW_HANDLE(job, still);
    VRRIGI_OWNED(job, still, still->pose, skeleton->joint_count);
    VRRIGI_OWNED(job, still, still->pinned, puppet->chain_count);
    memcpy(still->pose, skeleton->rest, skeleton->joint_count * sizeof *still->pose);
    *out = still;
    return VRRIG_OK;
}

void vrrigi_poser_show(vrrig_poser *poser, const vrrigi_still *still)
{
    vrrigi_history_push(&poser->history, still);
    poser->dragged = VRRIG_NONE;
}

// Only the step that made it may change it.
static vrrigi_still *present(vrrig_poser *poser)
{
    return poser->history.states[poser->history.now];
}

static vrrig_result copy_present(vrrigi_job *job, vrrig_poser *poser)
{
    const vrrigi_still *now = present(poser);
    vrrigi_still *copy;
    VRRIGI_TRY(vrrigi_still_create(job, poser->puppet, &copy));
    memcpy(copy->pose, now->pose, poser->puppet->skeleton->joint_count * sizeof *now->pose);
    memcpy(copy->pinned, now->pinned, poser->puppet->chain_count);
    vrrigi_poser_show(poser, copy);
    return VRRIG_OK;
}

static vrrig_result begin_step(vrrig_poser *poser, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(poser->handle.context, error);
    return vrrigi_job_end(&job, copy_present(&job, poser));
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_poser_desc *given,
                           vrrig_poser **out)
{
    vrrig_poser_desc desc = default_desc;
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));

    vrrig_poser *poser;
    vrrigi_puppet *puppet;
    vrrigi_still *rest;
    VRRIGI_TRY(vrrigi_puppet_create(job, skeleton, &desc, &puppet));
    VRRIGI_NEW_HANDLE(job, poser);
    VRRIGI_TRY(vrrigi_mover_init(job, &poser->handle, &poser->mover, puppet, &desc));
    VRRIGI_TRY(vrrigi_history_attach(job, poser, &poser->history));
    VRRIGI_TRY(vrrigi_still_create(job, puppet, &rest));
    for (uint32_t i = 0; i < puppet->chain_count; i++)
        rest->pinned[i] = puppet->chains[i].is_grounded;
    poser->puppet = puppet;
    vrrigi_poser_show(poser, rest);
    *out = vrrigi_retain(poser);
    return VRRIG_OK;
}

void vrrig_poser_desc_init(vrrig_poser_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

vrrig_result vrrig_poser_create(vrrig_context *context, const vrrig_skeleton *skeleton, const vrrig_poser_desc *desc,
                                vrrig_poser **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, create(&job, skeleton, desc, out));
}

void vrrig_poser_destroy(vrrig_poser *poser)
{
    vrrigi_release(poser);
}

uint32_t vrrig_poser_handle_count(const vrrig_poser *poser)
{
    return poser ? poser->puppet->grip_count : 0;
}

const char *vrrig_poser_handle_name(const vrrig_poser *poser, uint32_t handle)
{
    return handle < vrrig_poser_handle_count(poser) ? poser->puppet->grips[handle].name : NULL;
}

int32_t vrrig_poser_find_handle(const vrrig_poser *poser, const char *name)
{
    for (uint32_t i = 0; name && i < vrrig_poser_handle_count(poser); i++)
        if (strcmp(poser->puppet->grips[i].name, name) == 0)
            return (int32_t)i;
    return VRRIG_NONE;
}

vrrig_result vrrig_poser_get_handles(const vrrig_poser *poser, vrrig_pose_handle *out, uint32_t capacity,
                                     vrrig_error *error)
{
    VRRIGI_REQUIRE(error, poser);
    VRRIGI_REQUIRE_ROOM(error, out, capacity, poser->puppet->grip_count, "handles");
    const vrrigi_still *still = vrrigi_poser_still(poser);
    for (uint32_t i = 0; i < poser->puppet->grip_count; i++) {
        const vrrigi_grip *grip = &poser->puppet->grips[i];
        const vrrigi_frame frame = vrrigi_grip_frame(poser->puppet, grip, still->pose);
        out[i] = (vrrig_pose_handle){.radius = grip->radius,
                                     .kind = grip->kind,
                                     .joint = (uint32_t)grip->joint,
                                     .pinned = grip->kind == VRRIG_HANDLE_END && still->pinned[grip->chain]};
        v3_store(out[i].position, frame.position);
        quat_store(out[i].rotation, frame.rotation);
    }
    return VRRIG_OK;
}

vrrig_result vrrig_poser_get_pose(const vrrig_poser *poser, vrrig_transform *out, uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, poser);
    return vrrigi_array_write(out, capacity, 0, vrrigi_poser_still(poser)->pose, poser->puppet->skeleton->joint_count,
                              sizeof *out, "joints", error);
}

vrrig_result vrrig_poser_set_pose(vrrig_poser *poser, const vrrig_transform *pose, uint32_t joint_count,
                                  vrrig_error *error)
{
    VRRIGI_REQUIRE(error, poser);
    const vrrig_skeleton *skeleton = poser->puppet->skeleton;
    if (pose) {
        VRRIGI_TRY(vrrigi_skeleton_check_pose(skeleton, pose, joint_count, error));
        VRRIGI_TRY(vrrigi_puppet_check_pose(poser->puppet, pose, error));
    }
    VRRIGI_TRY(begin_step(poser, error));
    vrrigi_still *still = present(poser);
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        still->pose[joint] = pose ? pose[joint] : skeleton->rest[joint];
        quat_store(still->pose[joint].rotation, quat_settle(quat_load(still->pose[joint].rotation)));
    }
    if (pose)
        vrrigi_mover_drive_twist(&poser->mover, still->pose);
    return VRRIG_OK;
}

static vrrig_result check_handle(const vrrig_poser *poser, uint32_t handle, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, poser);
    if (handle >= poser->puppet->grip_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "there is no handle %u of %u", handle,
                           poser->puppet->grip_count);
    return VRRIG_OK;
}

vrrig_result vrrig_poser_move(vrrig_poser *poser, uint32_t handle, const float *position, const float *rotation,
                              vrrig_error *error)
{
    VRRIGI_TRY(check_handle(poser, handle, error));
    const vrrigi_puppet *puppet = poser->puppet;
    const vrrigi_grip *grip = &puppet->grips[handle];
    if (position && !(v3_distance(v3_load(position), puppet->ground) <= VRRIGI_FARTHEST * puppet->size))
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the position for \"%s\" is not finite, or far away", grip->name);
    if (rotation && !quat_is_usable(quat_load(rotation)))
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the rotation for \"%s\" is zero or not finite", grip->name);

    if (poser->dragged != (int32_t)handle)
        VRRIGI_TRY(begin_step(poser, error));
    poser->dragged = (int32_t)handle;
    const vrrigi_still *start = poser->history.states[poser->history.now - 1];
    const v3 target = position ? v3_load(position) : vrrigi_grip_frame(puppet, grip, start->pose).position;
    const quat unit = rotation ? quat_unit(quat_load(rotation)) : QUAT_IDENTITY;
    vrrigi_mover_drag(&poser->mover, start->pose, start->pinned, grip, target, rotation ? &unit : NULL,
                      present(poser)->pose);
    return VRRIG_OK;
}

void vrrig_poser_end_drag(vrrig_poser *poser)
{
    if (poser)
        poser->dragged = VRRIG_NONE;
}

vrrig_result vrrig_poser_pin(vrrig_poser *poser, uint32_t handle, uint32_t pinned, vrrig_error *error)
{
    VRRIGI_TRY(check_handle(poser, handle, error));
    const vrrigi_grip *grip = &poser->puppet->grips[handle];
    if (grip->kind != VRRIG_HANDLE_END)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "\"%s\" is not the end of a chain, so it cannot be pinned",
                           grip->name);
    VRRIGI_TRY(begin_step(poser, error));
    present(poser)->pinned[grip->chain] = pinned != 0;
    return VRRIG_OK;
}

uint32_t vrrig_poser_undo(vrrig_poser *poser)
{
    vrrig_poser_end_drag(poser);
    return poser && vrrigi_history_undo(&poser->history);
}

uint32_t vrrig_poser_redo(vrrig_poser *poser)
{
    vrrig_poser_end_drag(poser);
    return poser && vrrigi_history_redo(&poser->history);
}

uint32_t vrrig_poser_undo_count(const vrrig_poser *poser)
{
    return poser ? poser->history.now : 0;
}

uint32_t vrrig_poser_redo_count(const vrrig_poser *poser)
{
    return poser ? vrrigi_history_redo_count(&poser->history) : 0;
}
