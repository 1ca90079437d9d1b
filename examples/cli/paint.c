#include "arguments.h"
#include "commands.h"
#include "skinned.h"

#include <stdlib.h>

enum {
    MIRROR_NONE,
    MIRROR_LEFT,
    MIRROR_RIGHT,
    MIRROR_AVERAGE
};

// The weights so far. Each tool replaces them.
typedef struct painting {
    const vrrig_mesh *mesh;
    const vrrig_skeleton *skeleton;
    const vrrig_weights *weights;
} painting;

static vrrig_result take(cli *c, painting *p, vrrig_result result, vrrig_weights *const *made)
{
    CLI_TRY(result);
    CLI_KEEP(c, vrrig_weights_destroy, *made);
    p->weights = *made;
    return VRRIG_OK;
}

static vrrig_result smooth(cli *c, painting *p, float radius, const char *vertices)
{
    vrrig_smooth_desc desc;
    vrrig_smooth_desc_init(&desc, sizeof desc);
    desc.radius = radius;
    desc.progress = cli_progress;
    desc.progress_user = c;
    if (vertices)
        CLI_TRY(cli_read_vertices(c, p->mesh, vertices, &desc.selected));
    vrrig_weights *made;
    return take(c, p, vrrig_weights_smooth(c->context, p->mesh, p->weights, &desc, &made, &c->error), &made);
}

// The mirror passes through the hips, or else through the middle of the mesh.
static vrrig_result mirror(cli *c, painting *p, uint32_t side)
{
    vrrig_mirror_desc desc;
    vrrig_mirror_desc_init(&desc, sizeof desc);
    desc.normal[0] = side == MIRROR_RIGHT ? -1 : 1;
    desc.share = side == MIRROR_AVERAGE ? 0.5f : 1;

    const uint32_t joint_count = vrrig_skeleton_joint_count(p->skeleton);
    const int32_t hips = vrrig_skeleton_find_bone(p->skeleton, VRRIG_BONE_HIPS);
    vrrig_matrix *matrices = CLI_ARRAY(c, vrrig_matrix, joint_count);
    float low[3], high[3];
    CLI_TRY(vrrig_skeleton_get_matrices(p->skeleton, NULL, matrices, joint_count, &c->error));
    CLI_TRY(vrrig_mesh_get_bounds(p->mesh, low, high, &c->error));
    desc.point[0] = hips == VRRIG_NONE ? (low[0] + high[0]) / 2 : matrices[hips].m[12];
    vrrig_weights *made;
    return take(c, p, vrrig_weights_mirror(c->context, p->mesh, p->skeleton, p->weights, &desc, &made, &c->error),
                &made);
}

static vrrig_result bind_piece(cli *c, painting *p, const char *text)
{
    char *end;
    const unsigned long vertex = strtoul(text, &end, 10);
    int32_t joint = VRRIG_NONE;
    if (end == text || (*end && *end != ':') || vertex > UINT32_MAX)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--rigid takes VERTEX or VERTEX:JOINT, not \"%s\"", text);
    if (*end)
        CLI_TRY(cli_find_joint(c, p->skeleton, end + 1, &joint));
    if (joint != VRRIG_NONE && !vrrig_skeleton_joint_deforms(p->skeleton, (uint32_t)joint))
        return CLI_FAIL(c, VRRIG_ERROR_ARGUMENT, "the joint \"%s\" is not in the skin", end + 1);
    vrrig_weights *made;
    return take(c, p,
                vrrig_weights_bind_piece(c->context, p->mesh, p->weights, (uint32_t)vertex, joint, &made, &c->error),
                &made);
}

vrrig_result cli_paint(cli *c)
{
    const char *input = NULL, *output = NULL, *vertices = NULL;
    float radius = 0, threshold = 0;
    uint32_t side = MIRROR_NONE, influences = 0, precision = 0;
    cli_list pieces = {0};
    const cli_argument arguments[] = {
        {"RIGGED", "a rigged character; the tools run in the order below", .text = &input, .file = CLI_REVISES},
        {"-o OUT.glb", "where to write it", .text = &output, .required = true, .file = CLI_WRITES},
        {"--smooth METRES", "blur the weights over this distance", .number = &radius},
        {"--vertices RANGES", "smooth only these, as in 0-99,250", .text = &vertices},
        {"--mirror none|left|right|average", "copy the +X or the -X side to the other, or average them",
         .choice = &side},
        {"--rigid VERTEX[:JOINT]", "bind that vertex's piece to one joint; may be repeated", .list = &pieces},
        {"--prune WEIGHT", "drop lighter weights", .number = &threshold},
        {"--influences N", "keep from 1 to 8 weights a vertex, without steps", .count = &influences},
        {"--bits 32|16|8", "round to steps that sum to exactly 1", .choice = &precision},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    if (vertices && radius == 0)
        return CLI_FAIL(c, CLI_WRONG_USAGE, "--vertices needs --smooth");

    vrrig_model *model;
    vrrig_weights *made;
    CLI_TRY(cli_load_skinned(c, input, &model));
    painting p = {vrrig_model_mesh(model), vrrig_model_skeleton(model), vrrig_model_weights(model)};
    if (radius != 0)
        CLI_TRY(smooth(c, &p, radius, vertices));
    if (side != MIRROR_NONE)
        CLI_TRY(mirror(c, &p, side));
    for (uint32_t i = 0; i < pieces.count; i++)
        CLI_TRY(bind_piece(c, &p, pieces.items[i]));
    if (threshold != 0)
        CLI_TRY(take(c, &p, vrrig_weights_prune(c->context, p.weights, threshold, &made, &c->error), &made));
    if (influences)
        CLI_TRY(take(c, &p, vrrig_weights_limit(c->context, p.weights, influences, &made, &c->error), &made));
    if (precision)
        CLI_TRY(
            take(c, &p, vrrig_weights_round(c->context, p.weights, precision == 2 ? 8 : 16, &made, &c->error), &made));
    CLI_TRY(vrrig_model_set_rig(model, p.skeleton, p.weights, NULL, &c->error));
    return vrrig_model_save(model, output, NULL, &c->error);
}
