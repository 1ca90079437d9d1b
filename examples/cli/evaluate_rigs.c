#include "evaluate_rigs.h"

#include "load.h"

#include <stdio.h>

#define PERCENT 100

static const vrrig_bone marked[] = {VRRIG_BONE_HEAD,           VRRIG_BONE_HIPS,           VRRIG_BONE_LEFT_HAND,
                                    VRRIG_BONE_RIGHT_HAND,     VRRIG_BONE_LEFT_LOWER_ARM, VRRIG_BONE_RIGHT_LOWER_ARM,
                                    VRRIG_BONE_LEFT_LOWER_LEG, VRRIG_BONE_RIGHT_LOWER_LEG};

enum {
    LIMBS,
    WORST,
    FINGERS,
    POSED,
    GOOD,
    CONFIDENCE,
    FIGURE_COUNT
};
static const char *const names[FIGURE_COUNT] = {"limbs", "worst", "fingers", "posed", "good", "confidence"};

static vrrig_result pin_markers(cli *c, const vrrig_skeleton *own, vrrig_rig_desc *desc)
{
    CLI_TRY(vrrig_skeleton_check_humanoid(own, &c->error));
    const uint32_t count = vrrig_skeleton_joint_count(own);
    vrrig_matrix *matrices = CLI_ARRAY(c, vrrig_matrix, count);
    vrrig_hint *hints = CLI_ARRAY(c, vrrig_hint, CLI_COUNT_OF(marked));
    CLI_TRY(vrrig_skeleton_get_matrices(own, NULL, matrices, count, &c->error));
    for (size_t i = 0; i < CLI_COUNT_OF(marked); i++) {
        const float *at = matrices[vrrig_skeleton_find_bone(own, marked[i])].m + 12;
        hints[i] = (vrrig_hint){vrrig_bone_name(marked[i]), {at[0], at[1], at[2]}, 0};
    }
    desc->hints = hints;
    desc->hint_count = CLI_COUNT_OF(marked);
    return VRRIG_OK;
}

static vrrig_result measure(cli *c, const vrrig_model *model, vrrig_rig_desc desc, bool markers, float *figures)
{
    vrrig_rig_errors errors;
    vrrig_rig *rig;
    if (markers && vrrig_model_skeleton(model))
        CLI_TRY(pin_markers(c, vrrig_model_skeleton(model), &desc));
    CLI_TRY(vrrig_model_evaluate_rig(model, &desc, &errors, sizeof errors, &rig, &c->error));
    figures[LIMBS] = PERCENT * errors.limbs;
    figures[WORST] = PERCENT * errors.worst;
    figures[FINGERS] = PERCENT * errors.fingers;
    figures[POSED] = PERCENT * errors.posed;
    figures[GOOD] = (float)errors.good;
    figures[CONFIDENCE] = vrrig_rig_confidence(rig);
    vrrig_rig_destroy(rig);
    return VRRIG_OK;
}

static void print_row(const float *figures, const char *label)
{
    for (int f = 0; f < FIGURE_COUNT; f++)
        printf("%10.2f ", (double)figures[f]);
    printf(" %s\n", label);
}

// In the order of the files, and null for one that failed.
static void print_json(const float *figures, bool first, bool last)
{
    printf("%c%s", first ? '[' : ' ', figures ? "" : "null");
    for (int f = 0; figures && f < FIGURE_COUNT; f++)
        printf("%s\"%s\": %.4f%s", f ? ", " : "{", names[f], (double)figures[f], f + 1 < FIGURE_COUNT ? "" : "}");
    puts(last ? "]" : ",");
}

vrrig_result cli_evaluate_rigs(cli *c, const cli_list *paths, const cli_list *networks, const cli_rig_trial *trial)
{
    vrrig_rig_desc desc;
    vrrig_bind_desc bind;
    vrrig_rig_desc_init(&desc, sizeof desc);
    vrrig_bind_desc_init(&bind, sizeof bind);
    desc.bind = &bind;
    desc.finder = trial->finder;
    CLI_TRY(cli_load_rig_networks(c, networks, &desc, &bind));

    float means[FIGURE_COUNT] = {0};
    uint32_t scored = 0;
    for (int f = 0; !trial->json && f < FIGURE_COUNT; f++)
        printf("%10s %s", names[f], f + 1 < FIGURE_COUNT ? "" : " file\n");
    for (uint32_t i = 0; i < paths->count; i++) {
        // Each model goes before the next comes, so that a whole folder takes no more memory than its largest.
        vrrig_model *model = NULL;
        float figures[FIGURE_COUNT];
        vrrig_result result = vrrig_model_load(c->context, paths->items[i], NULL, &model, &c->error);
        result = result == VRRIG_OK ? measure(c, model, desc, trial->markers, figures) : result;
        vrrig_model_destroy(model);
        if (result != VRRIG_OK && paths->count == 1)
            return result;
        if (result != VRRIG_OK)
            fprintf(stderr, "%s: %s\n", paths->items[i], c->error.message);
        scored += result == VRRIG_OK;
        for (int f = 0; result == VRRIG_OK && f < FIGURE_COUNT; f++)
            means[f] += (figures[f] - means[f]) / (float)scored;
        if (trial->json)
            print_json(result == VRRIG_OK ? figures : NULL, i == 0, i + 1 == paths->count);
        else if (result == VRRIG_OK)
            print_row(figures, paths->items[i]);
    }
    if (scored == 0)
        return CLI_FAIL(c, VRRIG_ERROR_UNSUITABLE, "none of the files could be scored");
    if (!trial->json && paths->count > 1) {
        print_row(means, "mean");
        printf("%u scored, %u failed\n", scored, paths->count - scored);
    }
    return VRRIG_OK;
}
