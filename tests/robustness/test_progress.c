// Calls that are long only on large input still report their progress, and can be cancelled anywhere.
#include "support/test.h"

#include <stdio.h>

typedef struct character {
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_clip *clip;
} character;

typedef struct file {
    char *data;
    uint64_t size;
    uint32_t reports;
} file;

static character make_character(void)
{
    character c;
    ASSERT_OK(vrrig_mannequin_create(context, NULL, &c.mesh, &c.skeleton, &c.weights, &error));
    ASSERT_OK(vrrig_mannequin_perform(context, NULL, NULL, &c.clip, NULL, NULL, &error));
    test_keep(c.mesh), test_keep(c.skeleton), test_keep(c.weights), test_keep(c.clip);
    return c;
}

static vrrig_result decode(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    const file *f = argument;
    vrrig_load_desc desc;
    vrrig_load_desc_init(&desc, sizeof desc);
    desc.progress = progress;
    desc.progress_user = user;
    vrrig_model *model = NULL;
    const vrrig_result result = vrrig_model_decode(own, f->data, f->size, &desc, &model, &error);
    assert_true((result == VRRIG_OK) == (model != NULL));
    vrrig_model_destroy(model);
    return result;
}

static int32_t count_reading(void *user, const char *stage, float fraction)
{
    ((file *)user)->reports += fraction > 0 && strcmp(stage, "reading") == 0;
    return 0;
}

static void assert_reports_while_reading(file f)
{
    ASSERT_OK(decode(context, count_reading, &f, &f));
    assert_true(f.reports >= 2);
    test_cancel_everywhere(decode, &f);
}

static file repeated(const char *head, const char *line, uint32_t count, const char *tail)
{
    file f = {.data = TEST_ARRAY(char, strlen(head) + count * strlen(line) + strlen(tail) + 1)};
    f.size += (uint64_t)sprintf(f.data, "%s", head);
    for (uint32_t i = 0; i < count; i++)
        f.size += (uint64_t)sprintf(f.data + f.size, "%s", line);
    f.size += (uint64_t)sprintf(f.data + f.size, "%s", tail);
    return f;
}

TEST(long_files_report_as_they_are_read)
{
    assert_reports_while_reading(repeated("v 0 0 0\nv 1 0 0\nv 0 1 0\n", "f 1 2 3\n", 20000, ""));
    assert_reports_while_reading(repeated(
        "solid\n", "facet outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet\n", 2000, "endsolid\n"));
    assert_reports_while_reading(repeated("ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                                          "property float y\nproperty float z\nelement face 600\n"
                                          "property list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n",
                                          "3 0 1 2\n", 600, ""));
    assert_reports_while_reading(repeated("HIERARCHY\nROOT hips\n{\nOFFSET 0 1 0\n"
                                          "CHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n"
                                          "MOTION\nFrames: 3000\nFrame Time: 0.01\n",
                                          "10.000000000000 20.000000000000 30.000000000000\n", 3000, ""));
}

static vrrig_result retarget_and_simulate(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    const character *c = argument;
    vrrig_retarget_desc retarget;
    vrrig_retarget_desc_init(&retarget, sizeof retarget);
    vrrig_simulate_desc simulate;
    vrrig_simulate_desc_init(&simulate, sizeof simulate);
    retarget.progress = simulate.progress = progress;
    retarget.progress_user = simulate.progress_user = user;

    vrrig_clip *clip = NULL;
    vrrig_recording *recording = NULL;
    vrrig_result result = vrrig_clip_retarget(own, c->skeleton, c->clip, c->skeleton, &retarget, &clip, &error);
    if (result == VRRIG_OK)
        result = vrrig_clip_simulate(own, c->skeleton, clip, &simulate, &recording, NULL, &error);
    vrrig_clip_destroy(clip);
    vrrig_recording_destroy(recording);
    return result;
}

TEST(retargeting_and_simulating_can_be_cancelled)
{
    character c = make_character();
    test_cancel_everywhere(retarget_and_simulate, &c);
}

static vrrig_result simplify(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    const character *c = argument;
    vrrig_lod_desc desc;
    vrrig_lod_desc_init(&desc, sizeof desc);
    desc.progress = progress;
    desc.progress_user = user;
    vrrig_lod *lod = NULL;
    const vrrig_result result = vrrig_lod_create(own, c->mesh, c->skeleton, c->weights, &desc, &lod, &error);
    vrrig_lod_destroy(lod);
    return result;
}

TEST(simplifying_can_be_cancelled)
{
    character c = make_character();
    test_cancel_everywhere(simplify, &c);
}

RUN_TESTS(CASE(long_files_report_as_they_are_read), CASE(retargeting_and_simulating_can_be_cancelled),
          CASE(simplifying_can_be_cancelled))
