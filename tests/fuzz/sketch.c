// Any strokes, and any poses, cuts and merges of them. Every shape must be closed, and a failed edit no step.
#include "fuzz.h"

#define MAX_STEPS 8
#define MAX_POINTS 24

static vrrig_result draw(fuzz_input *input, vrrig_sketch *sketch)
{
    float points[2 * MAX_POINTS];
    vrrig_outline_desc desc;
    vrrig_outline_desc_init(&desc, sizeof desc);
    desc.points = points;
    desc.point_count = take_below(input, MAX_POINTS + 1);
    take_floats(input, 1, points, (size_t)2 * desc.point_count);
    desc.edge_length = 0.1f;
    if (take_below(input, 2)) {
        take_floats(input, 1, desc.position, 3);
        take_floats(input, 1, desc.rotation, 4);
        desc.depth = fabsf(take_float(input, 2));
        desc.smoothing = fabsf(take_float(input, 0.05f));
        desc.bone_tolerance = fabsf(take_float(input, 1));
        desc.max_bone_length = fabsf(take_float(input, 1));
    }
    return vrrig_sketch_draw(sketch, &desc, NULL, &error);
}

static vrrig_result cut(fuzz_input *input, vrrig_sketch *sketch, uint32_t shape)
{
    vrrig_cut_desc desc;
    vrrig_cut_desc_init(&desc, sizeof desc);
    desc.shape = shape;
    desc.style = take_below(input, 2);
    take_floats(input, 0.5f, desc.point, 3);
    take_floats(input, 1, desc.normal, 3);
    return vrrig_sketch_cut(sketch, &desc, &error);
}

static uint32_t take_joint(fuzz_input *input, const vrrig_sketch *sketch, uint32_t shape)
{
    return take_below(input, 256) % vrrig_sketch_skeleton(sketch, shape)->joint_count;
}

static vrrig_result merge(fuzz_input *input, vrrig_sketch *sketch, uint32_t shape)
{
    vrrig_merge_desc desc;
    vrrig_merge_desc_init(&desc, sizeof desc);
    desc.kind = take_below(input, 3);
    desc.shape = shape;
    desc.target = (shape + 1) % vrrig_sketch_shape_count(sketch);
    desc.joint = take_joint(input, sketch, shape);
    desc.target_joint = take_joint(input, sketch, desc.target);
    desc.along = fabsf(take_float(input, 1));
    desc.blend = fabsf(take_float(input, 2));
    return vrrig_sketch_merge(sketch, &desc, &error);
}

static vrrig_result pose(fuzz_input *input, vrrig_sketch *sketch, uint32_t shape)
{
    const uint32_t count = vrrig_sketch_skeleton(sketch, shape)->joint_count;
    vrrig_transform *joints = allocate(count, sizeof *joints), *joint = &joints[take_joint(input, sketch, shape)];
    CHECK(vrrig_sketch_get_pose(sketch, shape, joints, count, &error) == VRRIG_OK);
    take_floats(input, 1, joint->rotation, 4);
    if (take_below(input, 2)) {
        take_floats(input, 1, joint->position, 3);
        joint->scale[0] = joint->scale[1] = joint->scale[2] = take_float(input, 3);
    }
    return vrrig_sketch_set_pose(sketch, shape, joints, count, 0, &error);
}

static vrrig_result edit(fuzz_input *input, vrrig_sketch *sketch)
{
    const uint32_t count = vrrig_sketch_shape_count(sketch), shape = count ? take_below(input, count) : 0;
    float mirror[4];
    switch (count ? take_below(input, 6) : 0) {
    case 0:
        return draw(input, sketch);
    case 1:
        return cut(input, sketch, shape);
    case 2:
        return pose(input, sketch, shape);
    case 3:
        take_floats(input, 1, mirror, 4);
        return vrrig_sketch_copy(sketch, shape, take_below(input, 2) ? mirror : NULL, &error);
    default:
        return merge(input, sketch, shape);
    }
}

// Round each vertex of a closed surface, the edges lead to the same vertices as they come from.
static void check_closed(const vrrig_mesh *mesh)
{
    uint32_t *balances = allocate(mesh->vertex_count, sizeof *balances);
    for (uint32_t e = 0; e < 3 * mesh->triangle_count; e++) {
        const uint32_t from = mesh->indices[e], to = mesh->indices[e % 3 == 2 ? e - 2 : e + 1];
        CHECK(from != to);
        balances[from] += to * to;
        balances[to] -= from * from;
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        CHECK(balances[v] == 0);
}

void fuzz_one(fuzz_input *input)
{
    vrrig_sketch *sketch;
    if (!MUST_SUCCEED(vrrig_sketch_create(context, &sketch, &error)))
        return;
    keep(sketch);
    for (uint32_t step = 0, done = 0; step < MAX_STEPS && input->size > 0; step++) {
        done += succeeded(edit(input, sketch));
        CHECK(vrrig_sketch_undo_count(sketch) == done);
        for (uint32_t shape = 0; shape < vrrig_sketch_shape_count(sketch); shape++) {
            const vrrig_mesh *mesh = vrrig_sketch_mesh(sketch, shape);
            check_closed(mesh);
            check_weights(vrrig_sketch_weights(sketch, shape), mesh, vrrig_sketch_skeleton(sketch, shape));
        }
    }
}
