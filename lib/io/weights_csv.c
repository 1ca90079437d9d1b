// Weights CSV: one row for each joint that moves each vertex.
#include <vrrig/files.h>

#include "io/csv.h"
#include "io/file.h"
#include "io/numbering.h"
#include "skin/weights.h"

#include <stdlib.h>

enum {
    VERTEX,
    JOINT,
    WEIGHT,
    COLUMN_COUNT
};

static const char *const columns[COLUMN_COUNT] = {"vertex", "joint", "weight"};

typedef struct row {
    uint32_t vertex, line;
    vrrigi_influence influence;
} row;

typedef struct rig {
    const vrrig_mesh *mesh;
    const vrrig_skeleton *skeleton;
} rig;

// The names as they survive a file: on one line, and each only once.
static vrrig_result make_names(vrrigi_job *job, const vrrig_skeleton *skeleton, vrrigi_numbering *out)
{
    const char **names;
    VRRIGI_SCRATCH(job, names, skeleton->joint_count);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        const char *name = skeleton->names[j];
        vrrigi_text plain;
        VRRIGI_TRY(vrrigi_text_open(job, (vrrigi_slice){(const uint8_t *)name, strlen(name)}, &plain));
        for (char *c = plain.next; *c; c++)
            if ((uint8_t)*c < ' ')
                *c = ' ';
        names[j] = plain.next;
    }
    return vrrigi_number_uniquely(job, names, skeleton->joint_count, out);
}

// Letter case counts only where it tells two joints apart.
static int32_t find_joint(const vrrigi_numbering *names, const char *name)
{
    int32_t joint = vrrigi_number_find(names, name);
    uint32_t matches = 0;
    for (uint32_t j = 0, count = joint < 0 ? names->count : 0; j < count; j++)
        if (vrrigi_word_is(name, names->names[j]))
            joint = matches++ == 0 ? (int32_t)j : VRRIG_NONE;
    return joint;
}

static vrrig_result read_row(vrrigi_csv *csv, const vrrigi_numbering *names, uint32_t vertex_count, row *out)
{
    double weight;
    VRRIGI_TRY(vrrigi_csv_count(csv, VERTEX, &out->vertex));
    VRRIGI_TRY(vrrigi_csv_number(csv, WEIGHT, &weight));
    const int32_t joint = find_joint(names, vrrigi_csv_name(csv, JOINT));
    if (out->vertex >= vertex_count)
        return VRRIGI_TEXT_FAIL(&csv->text, VRRIG_ERROR_DATA,
                                "vertex %u is out of range: the mesh has %u, counted from 0", out->vertex,
                                vertex_count);
    if (joint < 0)
        return VRRIGI_TEXT_FAIL(&csv->text, VRRIG_ERROR_DATA, "the skeleton has no joint \"%.60s\"",
                                vrrigi_csv_name(csv, JOINT));
    if (weight < 0)
        return VRRIGI_TEXT_FAIL(&csv->text, VRRIG_ERROR_DATA, "the weight is negative");
    out->line = csv->text.line;
    out->influence = (vrrigi_influence){(uint32_t)joint, (float)weight};
    return VRRIG_OK;
}

static int compare_rows(const void *a, const void *b)
{
    const row *x = a, *y = b;
    if (x->vertex != y->vertex)
        return x->vertex < y->vertex ? -1 : 1;
    if (x->influence.joint != y->influence.joint)
        return x->influence.joint < y->influence.joint ? -1 : 1;
    return (x->line > y->line) - (x->line < y->line);
}

static vrrig_result read_rows(vrrigi_job *job, vrrigi_slice content, rig r, row **out, size_t *count)
{
    vrrigi_numbering names;
    vrrigi_csv csv;
    VRRIGI_TRY(make_names(job, r.skeleton, &names));
    VRRIGI_TRY(vrrigi_csv_open(job, content, columns, COLUMN_COUNT, &csv));
    for (*out = NULL, *count = 0;; ++*count) {
        bool found;
        VRRIGI_RESERVE(job, *out, *count + 1);
        VRRIGI_TRY(vrrigi_csv_next_row(&csv, &found));
        if (!found)
            break;
        VRRIGI_TRY(read_row(&csv, &names, r.mesh->vertex_count, *out + *count));
    }
    qsort(*out, *count, sizeof **out, compare_rows);
    return VRRIG_OK;
}

// Gathers the influences of a vertex from the rows at `*at`. A row may be repeated, but not contradicted.
static vrrig_result take_vertex(vrrigi_job *job, const row **at, const row *end, uint32_t vertex, vrrigi_influence *out,
                                uint32_t *count)
{
    for (*count = 0; *at < end && (*at)->vertex == vertex; ++*at) {
        const vrrigi_influence next = (*at)->influence;
        if (*count == 0 || out[*count - 1].joint != next.joint)
            out[(*count)++] = next;
        else if (out[*count - 1].weight != next.weight)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA,
                               "line %u: vertex %u already has another weight for this joint", (*at)->line, vertex);
    }
    return VRRIG_OK;
}

static vrrig_result read_weights(vrrigi_job *job, vrrigi_slice content, rig r, vrrig_weights **out)
{
    VRRIGI_REQUIRE(job->error, r.mesh);
    VRRIGI_REQUIRE(job->error, r.skeleton);
    VRRIGI_REQUIRE(job->error, out);
    row *rows;
    size_t row_count;
    VRRIGI_TRY(read_rows(job, content, r, &rows, &row_count));
    uint32_t influences = 4;
    for (size_t i = 0, run = 0; i < row_count; i++) {
        run = (i > 0 && rows[i].vertex == rows[i - 1].vertex ? run : 0) + (rows[i].influence.weight > 0);
        influences = run > 4 ? VRRIG_MAX_INFLUENCES : influences;
    }

    vrrig_weights *weights;
    vrrigi_influence *own;
    VRRIGI_SCRATCH(job, own, r.skeleton->joint_count);
    VRRIGI_TRY(vrrigi_weights_allocate(job, r.mesh->vertex_count, r.skeleton->joint_count, influences, &weights));
    const row *at = rows;
    for (uint32_t v = 0, count; v < r.mesh->vertex_count; v++) {
        VRRIGI_TRY(take_vertex(job, &at, rows + row_count, v, own, &count));
        if (!vrrigi_weights_set(weights, v, own, count))
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA,
                               "vertex %u of %u has no weight; is the file for this mesh?", v, r.mesh->vertex_count);
    }
    *out = weights;
    return VRRIG_OK;
}

static vrrig_result load(vrrigi_job *job, const char *path, rig r, vrrig_weights **out)
{
    vrrigi_slice content;
    VRRIGI_TRY(vrrigi_file_read(job, path, &content));
    return read_weights(job, content, r, out);
}

static vrrig_result decode(vrrigi_job *job, const void *data, uint64_t size, rig r, vrrig_weights **out)
{
    vrrigi_slice content;
    VRRIGI_TRY(vrrigi_slice_check(data, size, &content, job->error));
    return read_weights(job, content, r, out);
}

vrrig_result vrrig_weights_load(vrrig_context *context, const char *path, const vrrig_mesh *mesh,
                                const vrrig_skeleton *skeleton, vrrig_weights **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return vrrigi_file_blame(VRRIGI_RUN_FOR(&job, out, load(&job, path, (rig){mesh, skeleton}, out)), path, error);
}

vrrig_result vrrig_weights_decode(vrrig_context *context, const void *data, uint64_t size, const vrrig_mesh *mesh,
                                  const vrrig_skeleton *skeleton, vrrig_weights **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, decode(&job, data, size, (rig){mesh, skeleton}, out));
}

static void write_row(vrrigi_bytes *out, uint32_t vertex, const char *joint, float weight, v3 position)
{
    vrrigi_bytes_fixed(out, vertex, 0);
    vrrigi_bytes_text(out, ",");
    vrrigi_csv_put_name(out, joint);
    const float numbers[] = {weight, position.x, position.y, position.z};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(numbers); i++) {
        vrrigi_bytes_text(out, ",");
        vrrigi_bytes_float(out, numbers[i]);
    }
    vrrigi_bytes_text(out, "\n");
}

static vrrig_result save(vrrigi_job *job, const vrrig_weights *weights, rig r, vrrigi_sink sink)
{
    vrrigi_numbering names;
    VRRIGI_TRY(vrrigi_weights_check(weights, r.mesh, r.skeleton, job->error));
    VRRIGI_TRY(make_names(job, r.skeleton, &names));
    vrrigi_bytes out = {.job = job};
    vrrigi_bytes_text(&out, "vertex,joint,weight,x,y,z\n");
    for (uint32_t v = 0; v < weights->vertex_count; v++) {
        vrrigi_influence own[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(weights, v, own);
        for (uint32_t i = 0; i < count; i++)
            write_row(&out, v, names.names[own[i].joint], own[i].weight, r.mesh->positions[v]);
    }
    return vrrigi_bytes_deliver(&out, sink);
}

vrrig_result vrrig_weights_save(vrrig_context *context, const vrrig_weights *weights, const vrrig_mesh *mesh,
                                const vrrig_skeleton *skeleton, const char *path, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, save(&job, weights, (rig){mesh, skeleton}, (vrrigi_sink){.path = path}));
}

vrrig_result vrrig_weights_encode(vrrig_context *context, const vrrig_weights *weights, const vrrig_mesh *mesh,
                                  const vrrig_skeleton *skeleton, void *buffer, uint64_t capacity, uint64_t *out_size,
                                  vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job,
                      save(&job, weights, (rig){mesh, skeleton}, (vrrigi_sink){NULL, buffer, capacity, out_size}));
}
