#include "samples.h"

#include "io/file.h"
#include "io/gltf/accessor.h"

#include <stdio.h>
#include <stdlib.h>

static const char *sample_path(const char *name)
{
    char relative[256];
    snprintf(relative, sizeof relative, "tests/io/samples/%s", name);
    return test_source_path(relative);
}

vrrigi_slice sample_bytes(const char *name)
{
    vrrigi_slice bytes;
    ASSERT_OK(vrrigi_file_read(&job, sample_path(name), &bytes));
    return bytes;
}

const char *sample_text(const char *name)
{
    const vrrigi_slice bytes = sample_bytes(name);
    return memcpy(TEST_ARRAY(char, bytes.size + 1), bytes.data, bytes.size);
}

vrrig_model *sample_model(const char *name)
{
    vrrig_model *model;
    ASSERT_OK(vrrig_model_load(context, sample_path(name), NULL, &model, &error));
    return test_keep(model);
}

vrrigi_slice bytes_of(const char *text)
{
    return (vrrigi_slice){(const uint8_t *)text, strlen(text)};
}

static const char *requoted(const char *text)
{
    char *copy = memcpy(TEST_ARRAY(char, strlen(text) + 1), text, strlen(text) + 1);
    for (char *c = copy; (c = strchr(c, '\'')) != NULL;)
        *c = '"';
    return copy;
}

static const char *replace(const char *text, const char *from, const char *to, size_t most)
{
    from = requoted(from);
    to = requoted(to);
    ASSERT(strstr(text, from), "the sample has no %s", from);
    vrrigi_bytes out = {.job = &job};
    for (const char *found; most-- > 0 && (found = strstr(text, from)) != NULL; text = found + strlen(from)) {
        vrrigi_bytes_put(&out, text, (size_t)(found - text));
        vrrigi_bytes_text(&out, to);
    }
    vrrigi_bytes_text(&out, text);
    return (const char *)out.data;
}

const char *replaced(const char *text, const char *from, const char *to)
{
    return replace(text, from, to, 1);
}

const char *all_replaced(const char *text, const char *from, const char *to)
{
    return replace(text, from, to, SIZE_MAX);
}

vrrig_model *decoded(vrrigi_slice bytes)
{
    vrrig_model *model;
    ASSERT_OK(vrrig_model_decode(context, bytes.data, bytes.size, NULL, &model, &error));
    return test_keep(model);
}

vrrig_result try_decode(vrrigi_slice bytes, vrrig_format format)
{
    const vrrig_load_desc desc = {.size = sizeof desc, .format = format};
    vrrig_model *model = NULL;
    const vrrig_result result = vrrig_model_decode(context, bytes.data, bytes.size, &desc, &model, &error);
    assert_true((result == VRRIG_OK) == (model != NULL));
    vrrig_model_destroy(model);
    return result;
}

vrrigi_slice encoded(const vrrig_model *model, vrrig_format format)
{
    const vrrig_save_desc desc = {.size = sizeof desc, .format = format};
    uint64_t size;
    ASSERT_OK(vrrig_model_encode(model, &desc, NULL, 0, &size, &error));
    uint8_t *bytes = TEST_ARRAY(uint8_t, (size_t)size + 1);
    ASSERT_OK(vrrig_model_encode(model, &desc, bytes, size, &size, &error));
    return (vrrigi_slice){bytes, (size_t)size};
}

vrrig_model *round_trip(const vrrig_model *model, vrrig_format format)
{
    return decoded(encoded(model, format));
}

const json_t *json_at(const vrrig_model *model, const char *path)
{
    const json_t *value = model->document->root;
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
    }
    return value;
}

void assert_json(const vrrig_model *model, const char *path, const char *expected)
{
    json_t *wanted = json_loads(requoted(expected), JSON_DECODE_ANY, NULL);
    const bool equal = json_equal(json_at(model, path), wanted);
    json_decref(wanted);
    char found[256] = {0};
    json_dumpb(json_at(model, path), found, sizeof found - 1, JSON_ENCODE_ANY);
    ASSERT(equal, "%s is %s, not %s", path, found, expected);
}

v3 element_at(const vrrig_model *model, const char *path, uint32_t element)
{
    vrrigi_gltf gltf = vrrigi_document_view(&job, model->document);
    uint32_t count = 0;
    float *values;
    ASSERT_OK(vrrigi_accessor_floats(&gltf, json_at(model, path), 3, &count, &values));
    assert_true(element < count);
    return v3_load(values + 3 * element);
}

vrrig_clip *clip_of(const vrrig_model *model, uint32_t index)
{
    vrrig_clip *clip;
    ASSERT_OK(vrrig_model_extract_clip(model, index, &clip, &error));
    return test_keep(clip);
}

const v3 *vertices_at(const vrrig_model *model, uint32_t clip, double time)
{
    const vrrig_skeleton *skeleton = vrrig_model_skeleton(model);
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    const uint32_t count = skeleton->joint_count;
    vrrig_transform *pose = TEST_ARRAY(vrrig_transform, count);
    vrrig_matrix *worlds = TEST_ARRAY(vrrig_matrix, count);
    ASSERT_OK(vrrig_clip_sample(clip_of(model, clip), time, pose, count, &error));
    ASSERT_OK(vrrig_skeleton_get_matrices(skeleton, pose, worlds, count, &error));
    v3 *vertices = TEST_ARRAY(v3, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        vrrigi_influence own[VRRIG_MAX_INFLUENCES];
        for (uint32_t i = vrrigi_weights_get(vrrig_model_weights(model), v, own); i-- > 0;) {
            const v3 local = m4_point(m4_inverse(skeleton->bind[own[i].joint]), mesh->positions[v]);
            vertices[v] = v3_add_scaled(vertices[v], m4_point(m4_load(worlds[own[i].joint].m), local), own[i].weight);
        }
    }
    return vertices;
}

void assert_same_points(const v3 *a, const v3 *b, uint32_t count, float tolerance)
{
    for (uint32_t i = 0; i < count; i++)
        ASSERT(v3_distance(a[i], b[i]) <= tolerance, "point %u is %g off", i, v3_distance(a[i], b[i]));
}

void assert_same_mesh(const vrrig_mesh *a, const vrrig_mesh *b, float tolerance)
{
    assert_int_equal(a->vertex_count, b->vertex_count);
    assert_int_equal(a->triangle_count, b->triangle_count);
    assert_memory_equal(a->indices, b->indices, 3 * a->triangle_count * sizeof *a->indices);
    assert_same_points(a->positions, b->positions, a->vertex_count, tolerance);
    assert_true(!a->normals == !b->normals && !a->uvs == !b->uvs);
    if (a->normals && b->normals)
        assert_same_points(a->normals, b->normals, a->vertex_count, tolerance);
    if (a->uvs)
        assert_memory_equal(a->uvs, b->uvs, 2 * a->vertex_count * sizeof *a->uvs);
}

void assert_all_face_z(const vrrig_mesh *mesh)
{
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3) {
        const v3 *p = mesh->positions;
        ASSERT_ABOVE(v3_cross(v3_sub(p[t[1]], p[t[0]]), v3_sub(p[t[2]], p[t[0]])).z, 0);
    }
}

// The text must be ASCII.
static vrrigi_slice widened(const char *text, size_t unit, bool big_endian, bool with_mark)
{
    const size_t count = strlen(text) + with_mark;
    uint8_t *bytes = TEST_ARRAY(uint8_t, count * unit);
    for (size_t i = 0; i < count; i++) {
        const uint32_t code = with_mark && i == 0 ? 0xFEFF : (uint8_t)text[i - with_mark];
        for (size_t k = 0; k < unit; k++)
            bytes[i * unit + (big_endian ? unit - 1 - k : k)] = (uint8_t)(code >> 8 * k);
    }
    return (vrrigi_slice){bytes, count * unit};
}

void for_each_spelling(const char *text, void (*check)(vrrigi_slice bytes))
{
    const char *windows = all_replaced(text, "\n", "\r\n");
    check(bytes_of(text));
    check(bytes_of(windows));
    check(bytes_of(all_replaced(text, "\n", "\r")));
    check(bytes_of(replaced(text, "", "\xEF\xBB\xBF")));
    check((vrrigi_slice){(const uint8_t *)text, strlen(text) - 1});
    for (int form = 0; form < 8; form++)
        check(widened(windows, form & 1 ? 4 : 2, form & 2, form & 4));
}

draft *draft_of(const vrrig_skeleton *skeleton)
{
    draft *d = TEST_ARRAY(draft, 1);
    d->count = skeleton->joint_count;
    for (uint32_t j = 0; j < d->count; j++) {
        d->parents[j] = skeleton->parents[j];
        d->binds[j] = skeleton->bind[j];
        d->names[j] = vrrigi_string_copy(&job, &job.scratch, skeleton->names[j]);
        d->deforms[j] = skeleton->deforms[j];
    }
    return d;
}

vrrig_skeleton *skeleton_of(const draft *d)
{
    vrrig_transform *rest = TEST_ARRAY(vrrig_transform, d->count);
    for (uint32_t j = 0; j < d->count; j++)
        rest[j] =
            m4_to_transform(d->parents[j] < 0 ? d->binds[j] : m4_mul(m4_inverse(d->binds[d->parents[j]]), d->binds[j]));
    const vrrig_skeleton_desc desc = {sizeof desc, d->count, d->parents, rest, d->names, d->deforms, NULL};
    vrrig_skeleton *skeleton;
    ASSERT_OK(vrrigi_skeleton_create(&job, &desc, &skeleton));
    return skeleton;
}

vrrig_weights *moved_weights(const vrrig_weights *weights, const uint16_t *joints, uint32_t joint_count)
{
    vrrig_weights *moved;
    ASSERT_OK(vrrigi_weights_allocate(&job, weights->vertex_count, joint_count, weights->influences, &moved));
    for (uint32_t v = 0; v < weights->vertex_count; v++) {
        vrrigi_influence own[VRRIG_MAX_INFLUENCES];
        const uint32_t count = vrrigi_weights_get(weights, v, own);
        for (uint32_t i = 0; i < count; i++)
            own[i].joint = joints[own[i].joint];
        vrrigi_weights_set(moved, v, own, count);
    }
    return moved;
}

vrrig_model *mannequin_model(bool with_twist_joints)
{
    vrrig_mannequin_desc desc;
    vrrig_mannequin_desc_init(&desc, sizeof desc);
    desc.detail = 0;
    desc.arm_angle = RADIANS(40);
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_model *model;
    ASSERT_OK(vrrig_mannequin_create(context, &desc, &mesh, &skeleton, &weights, &error));
    ASSERT_OK(vrrig_model_create(context, test_keep(mesh), &model, &error));

    // With the world's axes, which lie askew to the arms.
    draft *d = draft_of(test_keep(skeleton));
    for (uint32_t j = 0; j < d->count; j++)
        d->binds[j] = m4_from_columns(V3_X, V3_Y, V3_Z, m4_position(d->binds[j]));
    ASSERT_OK(vrrig_model_set_rig(test_keep(model), skeleton_of(d), test_keep(weights), NULL, &error));
    if (with_twist_joints) {
        ASSERT_OK(vrrig_twist_add(context, mesh, skeleton_of(d), weights, NULL, &skeleton, &weights, &error));
        ASSERT_OK(vrrig_model_set_rig(model, test_keep(skeleton), test_keep(weights), NULL, &error));
    }
    return model;
}

vrrig_model *walking_model(void)
{
    vrrig_mannequin_desc body;
    vrrig_performance_desc performance;
    vrrig_mannequin_desc_init(&body, sizeof body);
    vrrig_performance_desc_init(&performance, sizeof performance);
    body.detail = 0;
    performance.frame_rate = 2;
    performance.duration = 8;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_clip *clip;
    vrrig_model *model;
    ASSERT_OK(vrrig_mannequin_create(context, &body, &mesh, &skeleton, &weights, &error));
    ASSERT_OK(vrrig_mannequin_perform(context, &body, &performance, &clip, NULL, NULL, &error));
    ASSERT_OK(vrrig_model_create(context, test_keep(mesh), &model, &error));
    ASSERT_OK(vrrig_model_set_rig(test_keep(model), test_keep(skeleton), test_keep(weights), NULL, &error));
    ASSERT_OK(vrrig_model_add_clip(model, test_keep(clip), "walk", &error));
    return model;
}

json_t *json_of(const vrrig_model *model)
{
    const vrrigi_slice text = encoded(model, VRRIG_FORMAT_GLTF);
    json_t *root = json_loadb((const char *)text.data, text.size, 0, NULL);
    ASSERT_OK(vrrigi_defer(&job, &job.scratch, vrrigi_json_release, root));
    return root;
}

vrrigi_slice text_of_json(const json_t *root)
{
    const size_t size = json_dumpb(root, NULL, 0, JSON_COMPACT);
    char *text = TEST_ARRAY(char, size + 1);
    return (vrrigi_slice){(uint8_t *)text, json_dumpb(root, text, size, JSON_COMPACT)};
}

void assert_warns(const vrrig_model *model, const char *words)
{
    ASSERT(strstr(vrrig_model_warnings(model), words), "no \"%s\" in \"%s\"", words, vrrig_model_warnings(model));
}
