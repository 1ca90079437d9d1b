// Edits on an animal of 20,000 vertices, and its weights solved round the seam against solved whole.
#include "bench.h"

#include "sketch/edits.h"

#include <stdio.h>

#define POINTS 64
#define EDGE_LENGTH 0.012f

typedef struct subject {
    vrrig_context *context;
    vrrig_sketch *sketch;
    vrrig_error error;
    float points[POINTS][2];
    vrrig_outline_desc outline;
    vrrig_cut_desc cut;
    vrrig_merge_desc merge;
    vrrigi_weighing draft;
    vrrigi_form *animal, *leg;
} subject;

// A sausage from one place to another, of several bones.
static void outline_limb(subject *s, v3 from, v3 to, float radius)
{
    for (int i = 0; i < POINTS; i++) {
        const float angle = 2 * VRRIGI_PI * ((float)i + 0.5f) / POINTS, x = cosf(angle);
        s->points[i][0] = x > 0 ? v3_distance(from, to) + 0.8f * radius * x : radius * x;
        s->points[i][1] = (x > 0 ? 0.8f : 1) * radius * sinf(angle);
    }
    vrrig_outline_desc_init(&s->outline, sizeof s->outline);
    s->outline.points = s->points[0];
    s->outline.point_count = POINTS;
    s->outline.edge_length = EDGE_LENGTH;
    s->outline.max_bone_length = 0.3f;
    v3_store(s->outline.position, from);
    quat_store(s->outline.rotation, quat_between(V3_X, v3_sub(to, from)));
}

static void aim_merge(subject *s, vrrig_merge_kind kind)
{
    vrrig_merge_desc_init(&s->merge, sizeof s->merge);
    s->merge.kind = kind;
    s->merge.shape = 1;
    s->merge.target_joint = (uint32_t)vrrig_sketch_nearest_joint(s->sketch, 0, s->outline.position);
}

// Makes the same shape in the sketch and, with its insides in reach, in the job.
static void draw_leg(vrrigi_job *job, subject *s)
{
    vrrig_outline_repairs repairs;
    bench_check(vrrig_sketch_draw(s->sketch, &s->outline, NULL, &s->error), &s->error);
    bench_check(vrrigi_draw(job, &s->outline, &s->draft, &repairs), &s->error);
    bench_check(vrrigi_form_create(job, &s->draft, &s->leg), &s->error);
}

// All but the last leg is merged.
static void build_animal(vrrigi_job *job, subject *s)
{
    const struct {
        v3 from, to;
        float radius;
    } limbs[] = {
        {{{0, 0.7f, 0.45f}}, {{0, 0.7f, -0.45f}}, 0.18f},       {{{0, 0.8f, 0.5f}}, {{0, 1.2f, 0.75f}}, 0.1f},
        {{{0, 0.75f, -0.55f}}, {{0, 0.9f, -1.1f}}, 0.05f},      {{{0.1f, 0.6f, 0.42f}}, {{0.14f, 0, 0.45f}}, 0.07f},
        {{{-0.1f, 0.6f, 0.42f}}, {{-0.14f, 0, 0.45f}}, 0.07f},  {{{0.1f, 0.6f, -0.42f}}, {{0.14f, 0, -0.45f}}, 0.07f},
        {{{-0.1f, 0.6f, -0.42f}}, {{-0.14f, 0, -0.45f}}, 0.07f}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(limbs); i++) {
        outline_limb(s, limbs[i].from, limbs[i].to, limbs[i].radius);
        draw_leg(job, s);
        if (i == 0) {
            s->animal = s->leg;
        } else if (i + 1 < VRRIGI_COUNT_OF(limbs)) {
            aim_merge(s, VRRIG_MERGE_CONNECT);
            bench_check(vrrig_sketch_merge(s->sketch, &s->merge, &s->error), &s->error);
            bench_check(vrrigi_merge(job, s->leg, s->animal, &s->merge, &s->draft), &s->error);
            bench_check(vrrigi_form_create(job, &s->draft, &s->animal), &s->error);
        }
    }
}

static void weigh(void *argument)
{
    subject *s = argument;
    vrrigi_job job = vrrigi_job_begin(s->context, &s->error);
    vrrigi_mix *field;
    bench_check(vrrigi_job_end(&job, vrrigi_weigh(&job, &s->draft, &field)), &s->error);
}

static void take_back(subject *s, vrrig_result result)
{
    bench_check(result, &s->error);
    vrrig_sketch_undo(s->sketch);
}

static void draw(void *argument)
{
    subject *s = argument;
    take_back(s, vrrig_sketch_draw(s->sketch, &s->outline, NULL, &s->error));
}

static void cut(void *argument)
{
    subject *s = argument;
    take_back(s, vrrig_sketch_cut(s->sketch, &s->cut, &s->error));
}

static void merge(void *argument)
{
    subject *s = argument;
    take_back(s, vrrig_sketch_merge(s->sketch, &s->merge, &s->error));
}

void bench_sketch(vrrig_context *context)
{
    static const char *const kinds[] = {"snap", "split", "connect"}, *const baseline = "all its weights";
    subject s = {.context = context};
    vrrigi_job job = vrrigi_job_begin(context, &s.error);
    bench_check(vrrig_sketch_create(context, &s.sketch, &s.error), &s.error);
    build_animal(&job, &s);

    char work[80];
    double global = 0;
    for (vrrig_merge_kind kind = 0; kind < VRRIGI_COUNT_OF(kinds); kind++) {
        aim_merge(&s, kind);
        bench_check(vrrigi_merge(&job, s.leg, s.animal, &s.merge, &s.draft), &s.error);
        const double local = bench_time(weigh, &s);
        s.draft.legacy_count = 0;
        global = bench_time(weigh, &s);
        snprintf(work, sizeof work, "local weights after a %s merge", kinds[kind]);
        bench_report(work, local, baseline, global);
        snprintf(work, sizeof work, "%s merge of a leg and %u vertices", kinds[kind], s.animal->mesh->vertex_count);
        bench_report(work, bench_time(merge, &s), baseline, global);
    }
    vrrig_cut_desc_init(&s.cut, sizeof s.cut);
    v3_store(s.cut.point, v3_make(0.12f, 0.2f, 0.45f));
    bench_report("smooth cut through a leg of that animal", bench_time(cut, &s), baseline, global);
    s.cut.style = VRRIG_CUT_SHARP;
    bench_report("sharp cut", bench_time(cut, &s), baseline, global);
    s.outline.edge_length = 0;
    bench_report("drawing a leg, with the usual triangles", bench_time(draw, &s), baseline, global);
    vrrig_sketch_destroy(s.sketch);
    vrrigi_job_end(&job, VRRIG_OK);
}
