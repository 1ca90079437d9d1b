#include "sketch/armature.h"

#include <stdio.h>

#define NAME_SIZE 64

vrrig_result vrrigi_linkage_add_knot(vrrigi_job *job, vrrigi_linkage *graph, vrrigi_knot knot)
{
    VRRIGI_RESERVE(job, graph->knots, graph->knot_count + 1);
    graph->knots[graph->knot_count++] = knot;
    return VRRIG_OK;
}

vrrig_result vrrigi_linkage_add_link(vrrigi_job *job, vrrigi_linkage *graph, uint32_t a, uint32_t b)
{
    VRRIGI_RESERVE(job, graph->links, graph->link_count + 1);
    graph->links[graph->link_count++] = (vrrigi_link){{a, b}};
    return VRRIG_OK;
}

vrrig_result vrrigi_linkage_add_armature(vrrigi_job *job, vrrigi_linkage *graph, const vrrigi_armature *armature)
{
    for (uint32_t k = 0, first = graph->knot_count; k < armature->count; k++) {
        VRRIGI_TRY(vrrigi_linkage_add_knot(job, graph, armature->knots[k]));
        VRRIGI_TRY(
            vrrigi_linkage_add_link(job, graph, k ? first + (uint32_t)armature->knots[k].parent : first, first + k));
    }
    return VRRIG_OK;
}

// The far ends of the links that leave the tree so far. End i belongs to link i / 2, whose other end is i ^ 1.
typedef struct frontier {
    const uint32_t *knots; // of all ends
    uint32_t count, *ends;
} frontier;

static uint32_t take_lowest(frontier *f)
{
    uint32_t lowest = 0;
    for (uint32_t i = 1; i < f->count; i++)
        lowest = f->knots[f->ends[i]] < f->knots[f->ends[lowest]] ? i : lowest;
    const uint32_t end = f->ends[lowest];
    f->ends[lowest] = f->ends[--f->count];
    return end;
}

static void reach_out(frontier *f, const vrrigi_groups *by_knot, uint32_t knot)
{
    for (uint32_t i = by_knot->starts[knot]; i < by_knot->starts[knot + 1]; i++)
        f->ends[f->count++] = by_knot->members[i] ^ 1;
}

vrrig_result vrrigi_linkage_span(vrrigi_job *job, const vrrigi_linkage *graph, uint32_t root, vrrigi_armature *out,
                                 uint32_t **bones)
{
    frontier f = {.knots = (const uint32_t *)graph->links};
    vrrigi_groups by_knot;
    uint32_t *numbers, *link_bones; // the numbers count from 1
    VRRIGI_TRY(vrrigi_groups_build(job, f.knots, 2 * graph->link_count, graph->knot_count, &by_knot));
    VRRIGI_SCRATCH(job, f.ends, (size_t)2 * graph->link_count);
    VRRIGI_SCRATCH(job, numbers, graph->knot_count);
    VRRIGI_SCRATCH(job, link_bones, graph->link_count);
    VRRIGI_SCRATCH(job, out->knots, graph->knot_count);

    out->knots[0] = graph->knots[root];
    out->knots[0].parent = VRRIG_NONE;
    numbers[root] = out->count = 1;
    for (reach_out(&f, &by_knot, root); f.count;) {
        const uint32_t end = take_lowest(&f), knot = f.knots[end];
        if (numbers[knot])
            continue;
        link_bones[end / 2] = out->count;
        out->knots[out->count] = graph->knots[knot];
        out->knots[out->count].parent = (int32_t)numbers[f.knots[end ^ 1]] - 1;
        numbers[knot] = ++out->count;
        reach_out(&f, &by_knot, knot);
    }
    if (bones)
        *bones = link_bones;
    return VRRIG_OK;
}

static bool is_taken(const char *const *names, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

static vrrig_result choose_name(vrrigi_job *job, const char **names, uint32_t count, const char *wish)
{
    names[count] = wish;
    if (!is_taken(names, count, wish))
        return VRRIG_OK;
    size_t stem = strlen(wish);
    while (stem && wish[stem - 1] >= '0' && wish[stem - 1] <= '9')
        stem--;
    uint32_t number = 0;
    for (uint32_t i = 0; i < count; i++)
        number += strncmp(names[i], wish, stem) == 0 && names[i][stem] >= '0' && names[i][stem] <= '9';
    char name[NAME_SIZE];
    do {
        snprintf(name, sizeof name, "%.*s%u", (int)stem, wish, number++);
    } while (is_taken(names, count, name));
    VRRIGI_SET(names[count], vrrigi_string_copy(job, &job->scratch, name));
    return VRRIG_OK;
}

vrrig_result vrrigi_armature_to_skeleton(vrrigi_job *job, const vrrigi_armature *armature, vrrig_skeleton **out)
{
    int32_t *parents, humanoid[VRRIG_BONE_COUNT];
    vrrig_transform *rest;
    const char **names;
    VRRIGI_SCRATCH(job, parents, armature->count);
    VRRIGI_SCRATCH(job, rest, armature->count);
    VRRIGI_SCRATCH(job, names, armature->count);
    for (uint32_t k = 0; k < armature->count; k++) {
        const vrrigi_knot *knot = &armature->knots[k];
        parents[k] = knot->parent;
        rest[k] = transform_make(k ? v3_sub(knot->position, armature->knots[knot->parent].position) : knot->position,
                                 QUAT_IDENTITY);
        VRRIGI_TRY(choose_name(job, names, k, knot->name));
    }
    uint8_t *deforms;
    VRRIGI_SCRATCH(job, deforms, armature->count);
    for (uint32_t k = 1; k < armature->count; k++)
        deforms[parents[k]] = 1;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        humanoid[bone] = VRRIG_NONE;
    const vrrig_skeleton_desc desc = {sizeof desc, armature->count, parents, rest, names, deforms, humanoid};
    return vrrigi_skeleton_create(job, &desc, out);
}

uint32_t vrrigi_armature_nearest_bone(const vrrigi_armature *armature, v3 point)
{
    uint32_t nearest = 1;
    float least = INFINITY;
    for (uint32_t bone = 1; bone < armature->count; bone++) {
        const float distance2 = bone_distance2(armature, bone, point);
        if (distance2 < least) {
            least = distance2;
            nearest = bone;
        }
    }
    return nearest;
}
