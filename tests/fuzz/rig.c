// Finds a skeleton in any mesh, with each template.
#include "fuzz.h"

void fuzz_one(fuzz_input *input)
{
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.template_kind = take_below(input, 4);
    desc.flags = VRRIG_RIG_NO_WEIGHTS | (take_below(input, 4) > 0 ? VRRIG_RIG_FORCE : 0);
    desc.finder = take_below(input, 3);
    desc.finger_count = take_below(input, VRRIG_MAX_FINGERS + 1);
    const vrrig_mesh *mesh = take_mesh(input);
    if (desc.template_kind == VRRIG_TEMPLATE_CUSTOM)
        desc.custom = take_skeleton(input);
    vrrig_hint hint = {.joint = "leftHand"};
    desc.hints = &hint;
    desc.hint_count = desc.template_kind == VRRIG_TEMPLATE_HUMANOID && take_below(input, 4) == 3;
    take_floats(input, 1, hint.position, 3);

    vrrig_rig *rig;
    if (!mesh || !succeeded(vrrig_rig_create(context, mesh, &desc, &rig, &error)))
        return;
    const vrrig_skeleton *skeleton = vrrig_rig_skeleton(keep(rig));
    check_pose(skeleton->rest, skeleton->joint_count);
    CHECK(vrrig_rig_confidence(rig) >= 0 && vrrig_rig_confidence(rig) <= 1);
}
