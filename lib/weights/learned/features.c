#include "weights/learned/features.h"

#define MIN_LENGTH 1e-3f
#define UPRIGHT 0.75f // a cosine

// A joint with less heat than this is no candidate.
#define MIN_HEAT 2e-4f

// A piece's mean keeps only a few joints, so a smaller share of a whole body depends on the order of its vertices.
#define PIECE_SHARE 0.25f

// Groups of humanoid bones that riggers treat alike.
typedef enum part {
    PART_HIPS,
    PART_SPINE,
    PART_NECK,
    PART_HEAD,
    PART_FACE,
    PART_SHOULDER,
    PART_UPPER_ARM,
    PART_LOWER_ARM,
    PART_HAND,
    PART_UPPER_LEG,
    PART_LOWER_LEG,
    PART_COUNT
} part;

typedef struct vrrigi_joint_traits {
    float area, subtree_area; // as parts of the whole
    float radius;             // the mean distance of its skin
    uint32_t child_count;
    uint32_t entry, size; // its descendants' entries are those less than `size` past its own
    part part;            // PART_COUNT if it has none
} traits;

static part part_of(const vrrigi_bone_shape *shape)
{
    static const part parts[VRRIG_BONE_LEFT_HAND + 1] = {PART_HIPS,      PART_SPINE,     PART_SPINE,     PART_SPINE,
                                                         PART_NECK,      PART_HEAD,      PART_FACE,      PART_FACE,
                                                         PART_UPPER_LEG, PART_LOWER_LEG, PART_LOWER_LEG, PART_LOWER_LEG,
                                                         PART_SHOULDER,  PART_UPPER_ARM, PART_LOWER_ARM, PART_HAND};
    const int32_t kind = vrrigi_bone_kind(shape);
    if (shape->is_face)
        return PART_FACE;
    return kind == VRRIG_NONE ? PART_COUNT : parts[u32_min((uint32_t)kind, VRRIG_BONE_LEFT_HAND)];
}

static void measure_skin(const vrrigi_anatomy *a)
{
    const vrrigi_surface *surface = a->heat->scene->surface;
    for (uint32_t v = 0; v < surface->vertex_count; v++) {
        const vrrigi_mix *mix = &a->heat->binding.field[v];
        if (!heat_is_anchored(a->heat, v))
            continue;
        for (uint32_t i = 0; i < mix->count && mix->items[i].weight > 0.01f; i++) {
            const float area = mix->items[i].weight * surface->areas[v];
            a->joints[mix->items[i].joint].area += area;
            a->joints[mix->items[i].joint].radius += area * a->heat->sights[v].distance;
            vrrigi_mix_add(&a->pieces[surface->pieces[v]], mix->items[i].joint, area);
        }
    }
    for (uint32_t piece = 0; piece < surface->piece_count; piece++)
        vrrigi_mix_normalise(&a->pieces[piece]);
}

static void measure_hierarchy(vrrigi_anatomy *a, uint32_t *next_entries)
{
    const vrrigi_bones *bones = &a->heat->scene->bones;
    float total = 1e-20f;
    for (uint32_t j = 0; j < bones->joint_count; j++)
        total += a->joints[j].area;
    for (uint32_t j = bones->joint_count; j-- > 0;) {
        traits *t = &a->joints[j];
        t->radius = t->radius / (t->area + 1e-20f) + MIN_LENGTH;
        t->area /= total;
        t->subtree_area += t->area;
        t->size++;
        t->part = a->is_humanoid ? part_of(&bones->shapes[j]) : PART_COUNT;
        if (bones->shapes[j].parent != VRRIG_NONE && bones->shapes[j].count) {
            traits *parent = &a->joints[bones->shapes[j].parent];
            parent->subtree_area += t->subtree_area;
            parent->size += t->size;
            parent->child_count++;
        }
    }
    for (uint32_t j = 0, next_root = 0; j < bones->joint_count; j++) {
        const int32_t parent = bones->shapes[j].count ? bones->shapes[j].parent : VRRIG_NONE;
        uint32_t *next = parent == VRRIG_NONE ? &next_root : &next_entries[parent];
        a->joints[j].entry = *next;
        next_entries[j] = *next + 1;
        *next += a->joints[j].size;
    }
}

// Names alone can make a humanoid of a horse, so the thighs must also point away from the head.
static void find_body_axes(vrrigi_anatomy *a)
{
    const vrrigi_bones *bones = &a->heat->scene->bones;
    v3 across = V3_ZERO;
    for (uint32_t j = 0, found = 0; j < bones->joint_count && bones->head != VRRIG_NONE; j++) {
        const vrrigi_bone_shape *shape = &bones->shapes[j];
        if (!shape->is_mapped || vrrigi_bone_kind(shape) != VRRIG_BONE_LEFT_UPPER_LEG ||
            v3_dot(shape->direction, bones->up) > -UPRIGHT)
            continue;
        across = v3_add_scaled(across, shape->position, shape->role == VRRIG_BONE_LEFT_UPPER_LEG ? 1 : -1);
        if (++found == 2) {
            a->left = v3_unit(v3_reject(across, bones->up));
            a->forward = v3_cross(a->left, bones->up);
            a->is_humanoid = true;
        }
    }
}

vrrig_result vrrigi_anatomy_create(vrrigi_job *job, const vrrigi_heat *heat, vrrigi_anatomy *out)
{
    uint32_t *next_entries;
    *out = (vrrigi_anatomy){.heat = heat};
    VRRIGI_SCRATCH(job, out->joints, heat->scene->bones.joint_count);
    VRRIGI_SCRATCH(job, out->pieces, heat->scene->surface->piece_count);
    VRRIGI_SCRATCH(job, next_entries, heat->scene->bones.joint_count);
    measure_skin(out);
    find_body_axes(out);
    measure_hierarchy(out, next_entries);
    return VRRIG_OK;
}

// Between -1 and 1.
static float squash(float x)
{
    return x / (1 + fabsf(x));
}

// Like the logarithm of the ratio, but between -2 and 2.
static float contrast(float a, float b)
{
    return 2 * (a - b) / (a + b);
}

static bool is_below(const traits *joint, const traits *ancestor)
{
    return joint->entry - ancestor->entry - 1 < ancestor->size - 1;
}

// How the joint's heat compares with that of its kin and of the other parts of a body.
static float *describe_heat(const vrrigi_anatomy *a, const vrrigi_mix *mix, uint32_t index, float *f)
{
    const traits *own = &a->joints[mix->items[index].joint];
    float below = 0, above = 0, rivals_area = 0, parts[PART_COUNT + 1] = {0};
    for (uint32_t i = 0; i < u32_min(mix->count, VRRIGI_CANDIDATES + 2); i++) {
        const traits *other = &a->joints[mix->items[i].joint];
        const float weight = mix->items[i].weight;
        below += is_below(other, own) ? weight : 0;
        above += is_below(own, other) ? weight : 0;
        rivals_area += weight * other->subtree_area;
        parts[other->part] += weight;
    }
    const float heat = mix->items[index].weight;
    *f++ = heat;
    *f++ = sqrtf(sqrtf(heat));
    *f++ = mix->items[0].weight;
    *f++ = below;
    *f++ = above;
    *f++ = contrast(own->subtree_area + 1e-4f, rivals_area + 1e-4f);
    *f++ = parts[PART_HIPS];
    *f++ = parts[PART_SPINE];
    *f++ = parts[PART_NECK];
    *f++ = parts[PART_HEAD] + parts[PART_FACE];
    *f++ = parts[PART_SHOULDER];
    *f++ = parts[PART_UPPER_ARM];
    *f++ = parts[PART_UPPER_LEG];
    return f;
}

// Where the vertex lies about the bone, mostly in its own radii.
static float *describe_place(const vrrigi_anatomy *a, uint32_t vertex, uint32_t joint, v3 offset, float radius,
                             float *f)
{
    const vrrigi_bones *bones = &a->heat->scene->bones;
    const vrrigi_bone_shape *shape = &bones->shapes[joint];
    const vrrigi_segment *shaft = &bones->segments[shape->first];
    const v3 point = a->heat->scene->surface->positions[vertex], from_start = v3_sub(point, shaft->start);
    const v3 before = shape->parent == VRRIG_NONE ? shape->direction : bones->shapes[shape->parent].direction;
    const float distance = v3_length(offset) + MIN_LENGTH, length = v3_distance(shaft->start, shaft->end);
    const float along = v3_dot(from_start, shape->direction);
    const v3 outward = v3_unit(offset);
    *f++ = contrast(distance, radius);
    *f++ = contrast(distance, a->joints[joint].radius);
    *f++ = contrast(v3_distance(point, v3_nearest_on_segment(point, shaft->start, shaft->end)) + MIN_LENGTH, distance);
    *f++ = contrast(v3_length(from_start) + MIN_LENGTH, radius);
    *f++ = v3_dot(outward, a->heat->scene->surface->normals[vertex]);
    *f++ = 2 * squash(along / radius);
    *f++ = 2 * squash((along - length) / radius);
    *f++ = 2 * squash(v3_dot(from_start, before) / radius);
    *f++ = 2 * squash(along / a->joints[joint].radius);
    *f++ = a->is_humanoid;

    const float side = shape->role >= VRRIG_BONE_RIGHT_EYE ? -1 : shape->role >= VRRIG_BONE_LEFT_EYE ? 1 : 0;
    const float across = v3_dot(outward, a->left);
    *f++ = v3_dot(outward, a->forward);
    *f++ = v3_dot(outward, v3_cross(a->forward, a->left));
    *f++ = side != 0 ? side * across : fabsf(across);
    return f;
}

static void describe_joint(const vrrigi_anatomy *a, uint32_t vertex, uint32_t joint, float *f)
{
    const vrrigi_bones *bones = &a->heat->scene->bones;
    const vrrigi_bone_shape *shape = &bones->shapes[joint];
    const vrrigi_segment *shaft = &bones->segments[shape->first];
    const traits *own = &a->joints[joint], *parent = shape->parent == VRRIG_NONE ? own : &a->joints[shape->parent];
    const uint32_t piece = a->heat->scene->surface->pieces[vertex];
    *f++ = contrast(v3_distance(shaft->start, shaft->end), 2 * own->radius);
    *f++ = contrast(own->radius, parent->radius);
    *f++ = contrast(own->area, 0.03f);
    *f++ = sqrtf(own->subtree_area);
    *f++ = contrast(own->subtree_area + 1e-4f, parent->subtree_area + 1e-4f);
    *f++ = own->child_count == 0;
    *f++ = own->child_count > 1;
    *f++ = f_ramp(vrrigi_mix_weight(&a->pieces[piece], joint), PIECE_SHARE, 1);
    *f++ = a->heat->homes[piece].bones[joint] != VRRIGI_HOUSED;
    for (part p = 0; p < PART_COUNT; p++)
        *f++ = own->part == p;
}

void vrrigi_candidates_describe(const vrrigi_anatomy *anatomy, uint32_t vertex, vrrigi_candidates *out)
{
    const vrrigi_scene *scene = anatomy->heat->scene;
    const vrrigi_mix *mix = &anatomy->heat->binding.field[vertex];
    const v3 point = scene->surface->positions[vertex];
    const float left_out = mix->count > VRRIGI_CANDIDATES ? mix->items[VRRIGI_CANDIDATES].weight : 0;
    const float cut = f_min(f_max(left_out, MIN_HEAT), mix->items[0].weight / 2);

    v3 offsets[VRRIGI_CANDIDATES];
    float distances = 0, sum = 0;
    uint32_t count = 0;
    for (; count < u32_min(mix->count, VRRIGI_CANDIDATES) && mix->items[count].weight > cut; count++) {
        out->heats[count] = (vrrigi_influence){mix->items[count].joint, mix->items[count].weight - cut};
        offsets[count] = v3_sub(point, vrrigi_bone_nearest(&scene->bones, mix->items[count].joint, point));
        distances += out->heats[count].weight * v3_length(offsets[count]);
        sum += out->heats[count].weight;
    }
    out->count = count;
    out->radius = distances / sum + MIN_LENGTH;
    for (uint32_t i = 0; i < count; i++) {
        memset(out->features[i] + VRRIGI_FEATURES, 0, sizeof out->features[i] - VRRIGI_FEATURES * sizeof(float));
        float *f = describe_heat(anatomy, mix, i, out->features[i]);
        f = describe_place(anatomy, vertex, mix->items[i].joint, offsets[i], out->radius, f);
        describe_joint(anatomy, vertex, mix->items[i].joint, f);
    }
}
