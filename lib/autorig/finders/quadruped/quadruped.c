#include "autorig/finders/quadruped/quadruped.h"

#include "autorig/finders/embed/settle.h"
#include "autorig/finders/learned/impression.h"
#include "autorig/finders/solid/section.h"

#define WHAT "a quadruped"
#define SURELY_A_THING 0.9f // a chance; a boxy animal should get the benefit of the doubt

// The joints in the order that build_template() adds them: hind legs before front legs, and left before right.
enum {
    LEG_JOINTS = 5,
    TAIL_JOINTS = 5,
    HIPS = 0,
    WITHERS = 3,
    FIRST_LEG = 4,
    HEAD = FIRST_LEG + 4 * LEG_JOINTS + 1,
    FIRST_TAIL = HEAD + 2
};

static const float tail_drops[] = {RADIANS(15), RADIANS(70), RADIANS(-50)};

static void add_legs(vrrigi_template *model, int32_t parent, const char *const names[2][LEG_JOINTS],
                     const float places[LEG_JOINTS][2])
{
    for (int side = 0; side < 2; side++) {
        int32_t joint = parent;
        for (int i = 0; i < LEG_JOINTS; i++) {
            const v3 position = v3_make(side == 0 ? 0.16f : -0.16f, places[i][0], places[i][1]);
            const uint32_t flags = i == LEG_JOINTS - 1 ? VRRIGI_JOINT_FOOT | VRRIGI_JOINT_END : 0;
            joint = vrrigi_template_add(model, names[side][i], joint, position, flags);
        }
    }
}

// The paper's quadruped, with the bends of a real leg, and a tail at some angle below level.
static void build_template(vrrigi_template *model, float tail_drop)
{
    static const char *const hind_names[2][LEG_JOINTS] = {
        {"leftHindUpperLeg", "leftHindLowerLeg", "leftHindFoot", "leftHindToes", "leftHindToesEnd"},
        {"rightHindUpperLeg", "rightHindLowerLeg", "rightHindFoot", "rightHindToes", "rightHindToesEnd"}};
    static const char *const front_names[2][LEG_JOINTS] = {
        {"leftFrontUpperLeg", "leftFrontLowerLeg", "leftFrontFoot", "leftFrontToes", "leftFrontToesEnd"},
        {"rightFrontUpperLeg", "rightFrontLowerLeg", "rightFrontFoot", "rightFrontToes", "rightFrontToesEnd"}};
    static const char *const tail_names[TAIL_JOINTS] = {"tail1", "tail2", "tail3", "tail4", "tailEnd"};
    static const float hind[LEG_JOINTS][2] = {
        {-0.04f, -0.5f}, {-0.28f, -0.45f}, {-0.52f, -0.58f}, {-0.74f, -0.56f}, {-0.8f, -0.52f}};
    static const float front[LEG_JOINTS][2] = {
        {-0.06f, 0.52f}, {-0.3f, 0.48f}, {-0.54f, 0.48f}, {-0.74f, 0.49f}, {-0.8f, 0.53f}};

    const int32_t hips = vrrigi_template_add(model, "hips", VRRIG_NONE, v3_make(0, 0, -0.5f), VRRIGI_JOINT_FAT);
    int32_t joint = vrrigi_template_add(model, "spine", hips, v3_make(0, 0, -0.17f), 0);
    joint = vrrigi_template_add(model, "chest", joint, v3_make(0, 0, 0.17f), 0);
    const int32_t withers = vrrigi_template_add(model, "upperChest", joint, v3_make(0, 0, 0.5f), VRRIGI_JOINT_FAT);
    add_legs(model, hips, hind_names, hind);
    add_legs(model, withers, front_names, front);
    joint = vrrigi_template_add(model, "neck", withers, v3_make(0, 0.08f, 0.66f), 0);
    joint = vrrigi_template_add(model, "head", joint, v3_make(0, 0.26f, 0.9f), 0);
    vrrigi_template_add(model, "headEnd", joint, v3_make(0, 0.2f, 1.15f), VRRIGI_JOINT_END);

    const v3 dock = v3_make(0, 0.06f, -0.66f), way = v3_make(0, -sinf(tail_drop), -cosf(tail_drop));
    joint = hips;
    for (int i = 0; i < TAIL_JOINTS; i++)
        joint = vrrigi_template_add(model, tail_names[i], joint, v3_add_scaled(dock, way, 0.08f * (float)i),
                                    i == TAIL_JOINTS - 1 ? VRRIGI_JOINT_END : 0);
}

// The layout's joints in an upright view, while anatomy is applied to them.
typedef struct beast {
    vrrigi_view view;
    const vrrigi_match *match;
    vrrigi_layout *layout;
    v3 joints[VRRIGI_MAX_TEMPLATE_JOINTS];
} beast;

static uint32_t sphere_of(const beast *body, int32_t joint)
{
    return vrrigi_embedding_sphere(&body->match->embedding, body->match->model, joint);
}

static bool is_pinned(const beast *body, int32_t joint)
{
    return body->match->model->joints[joint].flags & VRRIGI_JOINT_PINNED;
}

// A backbone lies above the middle of the trunk, and the legs hang from either side of it.
static void raise_spine(beast *body)
{
    for (int j = HIPS; j <= WITHERS; j++) {
        const v3 centre = vrrigi_deepest_along(&body->view, body->joints[j], V3_Y, 0.04f);
        const float depth = vrrigi_view_depth(&body->view, centre);
        const float above = vrrigi_clearance(&body->view, centre, V3_Y, 1.5f * depth);
        body->joints[j].y = centre.y + (j == HIPS ? 0.8f : 0.45f) * (above - 0.75f * depth);
    }
    for (int leg = 0; leg < 4; leg++) {
        v3 *top = &body->joints[FIRST_LEG + leg * LEG_JOINTS];
        const v3 spine = body->joints[leg < 2 ? HIPS : WITHERS];
        const float depth = vrrigi_view_depth(&body->view, spine);
        const v3 raised =
            v3_make(f_lerp(top->x, top[1].x, 0.5f), spine.y - (leg < 2 ? 0.35f : 0.65f) * depth, top->z + 0.3f * depth);
        if (vrrigi_view_depth(&body->view, raised) > 0)
            *top = raised;
    }
}

// A head may be carried high or low, so it is measured back from the nose: the foremost point that is not a horn.
static void place_head(beast *body)
{
    const vrrigi_graph *graph = &body->view.shape->graph;
    const uint32_t withers = sphere_of(body, WITHERS);
    uint32_t nose = sphere_of(body, HEAD + 1);
    float best = -INFINITY;
    for (uint32_t s = 0; s < graph->count && !is_pinned(body, HEAD + 1); s++) {
        const v3 centre = vrrigi_view_sphere(&body->view, s);
        const float lead = centre.z + graph->radii[s] - fabsf(centre.x - body->joints[HEAD].x);
        if (lead > best && graph->radii[s] > 0.01f) {
            best = lead;
            nose = s;
        }
    }
    vrrigi_limb_tube tube;
    vrrigi_tube_trace(&body->view, nose, withers, &tube);
    const float length = (float)tube.count * tube.step, skull = f_min(0.55f * length, 0.19f);
    v3 *head = &body->joints[HEAD];
    const v3 base = body->joints[WITHERS];
    head[1] = vrrigi_tube_point(&tube, 0.3f * skull);
    head[0] = vrrigi_tube_point(&tube, skull);
    head[0].y += 0.3f * vrrigi_view_depth(&body->view, head[0]); // the skull turns on the top of the neck
    head[-1] = vrrigi_deepest_along(&body->view, v3_lerp(base, head[0], 0.4f), V3_Y, 0.015f);
}

// The stifle or elbow is where the leg leaves the trunk; the hock or wrist is the bend below it.
static void bend_leg(beast *body, int leg)
{
    const int32_t top = FIRST_LEG + leg * LEG_JOINTS;
    v3 *joints = &body->joints[top];
    vrrigi_limb_tube tube;
    vrrigi_tube_trace(&body->view, sphere_of(body, top + LEG_JOINTS - 1), sphere_of(body, leg < 2 ? HIPS : WITHERS),
                      &tube);
    const float length = (float)vrrigi_tube_root(&tube) * tube.step;
    vrrigi_layout_weigh(body->layout, f_ramp(length / (vrrigi_tube_radius(&tube, 0, length) + 1e-6f), 1, 3),
                        "no four legs stand clear of its trunk");
    vrrigi_layout_weigh(body->layout, f_ramp(joints[LEG_JOINTS - 1].y / (joints[0].y + 1e-6f), 0.6f, 0.25f),
                        "it does not stand on four legs");
    uint32_t toes = 0, knee = 0;
    while (toes + 1 < tube.count && tube.sections[toes].centre.y < 0.09f * joints[0].y)
        toes++;
    while (knee + 1 < tube.count && tube.sections[knee].centre.y < joints[1].y)
        knee++;
    if (knee < toes + 4)
        return;
    if (leg < 2) { // the stifle is at the front of the thigh

        const float depth = vrrigi_view_depth(&body->view, joints[1]);
        joints[1].z += f_clamp(vrrigi_clearance(&body->view, joints[1], V3_Z, 0.2f) - depth, 0, depth);
    }
    joints[3] = tube.sections[toes].centre;
    joints[2] = vrrigi_find_bend(tube.sections + toes, knee - toes, joints[1], joints[3], 0.52f);
}

// A tail may curl or hang any way, so it is the longest way back from the hips that keeps off the legs.
static uint32_t find_tail_tip(const beast *body)
{
    const vrrigi_graph *graph = &body->view.shape->graph;
    const uint32_t hips = sphere_of(body, HIPS);
    const int32_t end = FIRST_TAIL + TAIL_JOINTS - 1;
    if (is_pinned(body, end))
        return sphere_of(body, end);
    uint32_t tip = hips;
    for (uint32_t s = 0; s < graph->count; s++) {
        const v3 centre = vrrigi_view_sphere(&body->view, s);
        if (fabsf(centre.x) < 0.4f * fabsf(body->joints[FIRST_LEG + 2].x) && centre.z < body->joints[HIPS].z &&
            vrrigi_graph_length(graph, s, hips) > vrrigi_graph_length(graph, tip, hips))
            tip = s;
    }
    return tip;
}

// False if there is no tail, and no hint asks for one.
static bool lay_tail(beast *body)
{
    vrrigi_limb_tube tube;
    vrrigi_tube_trace(&body->view, find_tail_tip(body), sphere_of(body, HIPS), &tube);
    const float length = (float)vrrigi_tube_root(&tube) * tube.step, whole = (float)tube.count * tube.step;
    const float dock = f_min(length, whole - vrrigi_clearance(&body->view, body->joints[HIPS], V3_X, 0.3f));
    const float sure = f_ramp(dock / (vrrigi_tube_radius(&tube, 0, dock) + 1e-6f), 1.5f, 4);
    bool present = sure > 0;
    for (int i = 0; i < TAIL_JOINTS; i++) {
        present |= is_pinned(body, FIRST_TAIL + i);
        body->layout->joints[FIRST_TAIL + i].confidence = sure;
        if (sure > 0)
            body->joints[FIRST_TAIL + i] = vrrigi_tube_point(&tube, dock * (1 - (float)i / (TAIL_JOINTS - 1)));
    }
    return present;
}

// The thin sphere on one side of the head that stands highest above it, or VRRIG_NONE.
static int32_t find_ear_tip(const beast *body, float side)
{
    const vrrigi_graph *graph = &body->view.shape->graph;
    const v3 head = body->joints[HEAD];
    const float depth = vrrigi_view_depth(&body->view, head);
    int32_t tip = VRRIG_NONE;
    float highest = head.y + 1.25f * depth;
    for (uint32_t s = 0; s < graph->count; s++) {
        const v3 centre = vrrigi_view_sphere(&body->view, s);
        if (centre.y > highest && side * centre.x > graph->radii[s] && graph->radii[s] < 0.4f * depth &&
            fabsf(centre.z - head.z) < 2 * depth) {
            highest = centre.y;
            tip = (int32_t)s;
        }
    }
    return tip;
}

// Ears get joints if both stand up from the head.
static void add_ears(beast *body)
{
    static const char *const names[2][2] = {{"leftEar", "leftEarEnd"}, {"rightEar", "rightEarEnd"}};
    const int32_t tips[2] = {find_ear_tip(body, 1), find_ear_tip(body, -1)};
    const v3 head = body->joints[HEAD];
    vrrigi_layout *layout = body->layout;
    for (int side = 0; side < 2 && tips[0] != VRRIG_NONE && tips[1] != VRRIG_NONE; side++) {
        const v3 tip = vrrigi_view_sphere(&body->view, (uint32_t)tips[side]);
        const float skull = vrrigi_view_depth(&body->view, head) / v3_distance(head, tip);
        body->joints[layout->count] = v3_lerp(head, tip, f_max(skull, 0.6f));
        body->joints[layout->count + 1] = tip;
        layout->joints[layout->count] = (vrrigi_layout_joint){names[side][0], HEAD, V3_ZERO, 0.7f, true};
        layout->joints[layout->count + 1] =
            (vrrigi_layout_joint){names[side][1], (int32_t)layout->count, V3_ZERO, 0.7f, false};
        layout->count += 2;
    }
}

static void apply_anatomy(beast *body)
{
    vrrigi_layout *layout = body->layout;
    for (uint32_t j = 0; j < layout->count; j++)
        body->joints[j] = vrrigi_view_from_shape(&body->view, layout->joints[j].position);
    raise_spine(body);
    place_head(body);
    for (int leg = 0; leg < 4; leg++)
        bend_leg(body, leg);
    if (!lay_tail(body))
        layout->count = FIRST_TAIL;
    vrrigi_even_out(&body->view, body->match, body->joints);
    add_ears(body);
    const float trunk = body->joints[WITHERS].z - body->joints[HIPS].z,
                neck = body->joints[HEAD + 1].z - body->joints[WITHERS].z;
    vrrigi_layout_weigh(layout, f_ramp(neck / (fabsf(trunk) + 1e-6f), 0.05f, 0.3f),
                        "it has no head in front of its legs");
    for (uint32_t j = 0; j < layout->count; j++)
        layout->joints[j].position = vrrigi_view_to_shape(&body->view, body->joints[j]);
}

// A raised tail points as a neck does, and the penalties know nothing of thickness.
static bool is_tail_first(const vrrigi_shape *shape, const vrrigi_match *match)
{
    const vrrigi_graph *graph = &shape->graph;
    const v3 forward = quat_rotate(match->stance.turn, V3_Z);
    const uint32_t hips = vrrigi_embedding_sphere(&match->embedding, match->model, HIPS);
    const uint32_t withers = vrrigi_embedding_sphere(&match->embedding, match->model, WITHERS);
    float front = 0, rear = 0;
    for (uint32_t s = 0; s < graph->count; s++) {
        if (v3_dot(v3_sub(graph->centres[s], graph->centres[withers]), forward) > 1.3f * graph->radii[withers])
            front = f_max(front, graph->radii[s]);
        if (v3_dot(v3_sub(graph->centres[hips], graph->centres[s]), forward) > 1.3f * graph->radii[hips])
            rear = f_max(rear, graph->radii[s]);
    }
    return rear > 1.5f * front;
}

static vrrig_result embed_head_first(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc,
                                     const vrrigi_template *models, vrrigi_match *out)
{
    VRRIGI_STAGE(job, 0, 0.8f, vrrigi_embed(job, shape, desc, models, VRRIGI_COUNT_OF(tail_drops), true, WHAT, out));
    if (desc->hint_count > 0 || v3_length2(v3_load(desc->forward)) > 0 || !is_tail_first(shape, out))
        return VRRIG_OK;
    vrrig_rig_desc about_turn = *desc;
    v3_store(about_turn.up, quat_rotate(out->stance.turn, V3_Y));
    v3_store(about_turn.forward, quat_rotate(out->stance.turn, v3_negate(V3_Z)));
    VRRIGI_STAGE(job, 0.8f, 1,
                 vrrigi_embed(job, shape, &about_turn, models, VRRIGI_COUNT_OF(tail_drops), true, WHAT, out));
    return VRRIG_OK;
}

// Four legs under a slab embed as well as any animal's.
static vrrig_result refuse_furniture(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc, quat turn,
                                     vrrigi_layout *layout)
{
    vrrigi_networks networks;
    vrrigi_impression impression;
    VRRIGI_TRY(vrrigi_networks_open(job, desc->network, &networks));
    VRRIGI_TRY(vrrigi_impression_take(job, &networks, shape->surface, turn, &impression));
    if (desc->hint_count == 0 && impression.kinds[VRRIGI_KIND_THING] > SURELY_A_THING)
        vrrigi_layout_weigh(layout, 0, "it looks like a thing, and no animal");
    return VRRIG_OK;
}

static vrrig_result lay_out(vrrigi_job *job, const vrrigi_shape *shape, const vrrig_rig_desc *desc, vrrigi_layout **out)
{
    vrrigi_template *models;
    VRRIGI_SCRATCH(job, models, VRRIGI_COUNT_OF(tail_drops));
    for (size_t i = 0; i < VRRIGI_COUNT_OF(tail_drops); i++) {
        build_template(&models[i], tail_drops[i]);
        vrrigi_template_pin(&models[i], shape, desc);
        VRRIGI_TRY(vrrigi_template_finish(&models[i], job->error));
    }
    vrrigi_match match;
    VRRIGI_STAGE(job, 0, 0.6f, embed_head_first(job, shape, desc, models, &match));
    const int32_t paw = FIRST_LEG + LEG_JOINTS - 1;
    const v3 hind = vrrigi_match_between(&match, &shape->graph, paw, paw + LEG_JOINTS);
    const v3 front = vrrigi_match_between(&match, &shape->graph, paw + 2 * LEG_JOINTS, paw + 3 * LEG_JOINTS);
    vrrigi_match_level(&match, desc, v3_sub(front, hind), V3_Z, RADIANS(10));
    VRRIGI_STAGE(job, 0.6f, 1, vrrigi_settle(job, shape, &match, out));
    beast body = {
        .view = vrrigi_view_make(shape, match.stance.turn, match.stance.middle), .match = &match, .layout = *out};
    apply_anatomy(&body);
    VRRIGI_TRY(refuse_furniture(job, shape, desc, match.stance.turn, *out));
    return vrrigi_layout_judge(*out, shape, desc, WHAT, job->error);
}

vrrig_result vrrigi_quadruped_find(vrrigi_job *job, const vrrigi_surface *surface, const vrrig_rig_desc *desc,
                                   vrrigi_findings *found)
{
    return vrrigi_find_by_layout(job, lay_out, surface, desc, found);
}
