// Finds a file's facts as JSON, and prints them as that or for people.
#include "arguments.h"
#include "commands.h"
#include "load.h"

#include <jansson.h>
#include <stdio.h>

#define MAX_INDENT 40

static json_t *vector(const float *v)
{
    return json_pack("[fff]", (double)v[0], (double)v[1], (double)v[2]);
}

static vrrig_result describe_mesh(cli *c, const vrrig_mesh *mesh, json_t *facts)
{
    static const char *const names[VRRIG_ATTRIBUTE_COUNT] = {"positions", "normals", "tangents", "uvs"};
    float low[3], high[3];
    CLI_TRY(vrrig_mesh_get_bounds(mesh, low, high, &c->error));
    json_t *attributes = json_array();
    for (vrrig_attribute attribute = 0; attribute < VRRIG_ATTRIBUTE_COUNT; attribute++)
        if (vrrig_mesh_has_attribute(mesh, attribute))
            json_array_append_new(attributes, json_string(names[attribute]));
    json_object_set_new(facts, "mesh",
                        json_pack("{sIsIsososo}", "vertices", (json_int_t)vrrig_mesh_vertex_count(mesh), "triangles",
                                  (json_int_t)vrrig_mesh_triangle_count(mesh), "attributes", attributes, "low",
                                  vector(low), "high", vector(high)));
    return VRRIG_OK;
}

static vrrig_result describe_skeleton(cli *c, const vrrig_skeleton *skeleton, json_t *facts)
{
    const uint32_t count = vrrig_skeleton_joint_count(skeleton);
    vrrig_matrix *matrices = CLI_ARRAY(c, vrrig_matrix, count);
    CLI_TRY(vrrig_skeleton_get_matrices(skeleton, NULL, matrices, count, &c->error));
    json_t *joints = json_array();
    for (uint32_t j = 0; j < count; j++)
        json_array_append_new(joints, json_pack("{sssisbso}", "name", vrrig_skeleton_joint_name(skeleton, j), "parent",
                                                (int)vrrig_skeleton_joint_parent(skeleton, j), "deforms",
                                                (int)vrrig_skeleton_joint_deforms(skeleton, j), "position",
                                                vector(matrices[j].m + 12)));
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        if (vrrig_skeleton_find_bone(skeleton, bone) >= 0)
            json_object_set_new(json_array_get(joints, (size_t)vrrig_skeleton_find_bone(skeleton, bone)), "bone",
                                json_string(vrrig_bone_name(bone)));
    json_object_set_new(facts, "joints", joints);

    vrrig_error lack;
    const bool is_humanoid = vrrig_skeleton_check_humanoid(skeleton, &lack) == VRRIG_OK;
    json_object_set_new(facts, "humanoid", json_boolean(is_humanoid));
    if (!is_humanoid)
        json_object_set_new(facts, "not_humanoid", json_string(lack.message));
    return VRRIG_OK;
}

static vrrig_result describe_clips(cli *c, const vrrig_model *model, json_t *facts)
{
    json_object_set_new(facts, "clips", json_array());
    for (uint32_t i = 0; i < vrrig_model_clip_count(model); i++) {
        json_t *about = json_pack("{ss}", "name", vrrig_model_clip_name(model, i));
        json_array_append_new(json_object_get(facts, "clips"), about);
        if (!vrrig_model_skeleton(model))
            continue;
        uint32_t frames;
        double seconds;
        CLI_TRY(vrrig_model_measure_clip(model, i, &frames, &seconds, &c->error));
        json_object_set_new(about, "frames", json_integer(frames));
        json_object_set_new(about, "seconds", json_real(seconds));
    }
    return VRRIG_OK;
}

static vrrig_result describe_model(cli *c, const char *path, json_t *facts)
{
    static const char *const formats[] = {
        [VRRIG_FORMAT_GLB] = "GLB", [VRRIG_FORMAT_GLTF] = "glTF", [VRRIG_FORMAT_VRM] = "VRM",
        [VRRIG_FORMAT_BVH] = "BVH", [VRRIG_FORMAT_OBJ] = "OBJ",   [VRRIG_FORMAT_STL] = "STL",
        [VRRIG_FORMAT_PLY] = "PLY", [VRRIG_FORMAT_FBX] = "FBX",   [VRRIG_FORMAT_COLLADA] = "COLLADA"};
    vrrig_model *model;
    CLI_TRY(cli_load_model(c, path, &model));
    json_object_set_new(facts, "format", json_string(formats[vrrig_model_format(model)]));
    if (vrrig_model_mesh(model))
        CLI_TRY(describe_mesh(c, vrrig_model_mesh(model), facts));
    if (vrrig_model_skeleton(model))
        CLI_TRY(describe_skeleton(c, vrrig_model_skeleton(model), facts));
    if (vrrig_model_weights(model))
        json_object_set_new(facts, "influences", json_integer(vrrig_weights_influences(vrrig_model_weights(model))));
    return describe_clips(c, model, facts);
}

static vrrig_result describe_recording(cli *c, const char *path, json_t *facts)
{
    vrrig_recording *recording;
    CLI_TRY(vrrig_recording_load(c->context, path, &recording, &c->error));
    CLI_KEEP(c, vrrig_recording_destroy, recording);
    const uint32_t frames = vrrig_recording_frame_count(recording);
    uint32_t seen[VRRIG_ROLE_COUNT] = {0};
    double sums[VRRIG_ROLE_COUNT][3] = {{0}};
    for (uint32_t f = 0; f < frames; f++) {
        vrrig_tracker trackers[VRRIG_ROLE_COUNT];
        CLI_TRY(vrrig_recording_get_frame(recording, f, trackers, VRRIG_ROLE_COUNT, &c->error));
        for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++) {
            seen[role] += trackers[role].flags != 0;
            for (int axis = 0; axis < 3; axis++)
                sums[role][axis] += trackers[role].position[axis];
        }
    }
    json_t *roles = json_array();
    for (vrrig_role role = 0; role < VRRIG_ROLE_COUNT; role++)
        if (seen[role] > 0)
            json_array_append_new(roles, json_pack("{sssIs[fff]}", "role", vrrig_role_name(role), "frames",
                                                   (json_int_t)seen[role], "mean", sums[role][0] / seen[role],
                                                   sums[role][1] / seen[role], sums[role][2] / seen[role]));
    json_object_set_new(facts, "format", json_string("tracker CSV"));
    json_object_set_new(facts, "frames", json_integer(frames));
    json_object_set_new(
        facts, "seconds",
        json_real(vrrig_recording_frame_time(recording, frames - 1) - vrrig_recording_frame_time(recording, 0)));
    json_object_set_new(facts, "trackers", roles);
    return VRRIG_OK;
}

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static double element(const json_t *object, const char *key, size_t index)
{
    return json_number_value(json_array_get(json_object_get(object, key), index));
}

// A name from a file may hold what a terminal would obey.
static void print_text(const json_t *string)
{
    for (const char *at = json_string_value(string); at && *at; at++)
        putchar((unsigned char)*at < ' ' || *at == 127 ? '?' : *at);
}

static void print_mesh(const json_t *mesh)
{
    printf("mesh       %.0f vertices, %.0f triangles;", number(mesh, "vertices"), number(mesh, "triangles"));
    for (size_t i = 0; i < json_array_size(json_object_get(mesh, "attributes")); i++)
        printf(" %s", json_string_value(json_array_get(json_object_get(mesh, "attributes"), i)));
    printf("\nsize       %.4g wide, %.4g high, %.4g deep, from y = %.4g\n",
           element(mesh, "high", 0) - element(mesh, "low", 0), element(mesh, "high", 1) - element(mesh, "low", 1),
           element(mesh, "high", 2) - element(mesh, "low", 2), element(mesh, "low", 1));
}

static void print_skeleton(const json_t *facts)
{
    const json_t *joints = json_object_get(facts, "joints");
    unsigned deforming = 0, bones = 0;
    for (size_t j = 0; j < json_array_size(joints); j++) {
        deforming += json_is_true(json_object_get(json_array_get(joints, j), "deforms"));
        bones += json_object_get(json_array_get(joints, j), "bone") != NULL;
    }
    printf("skeleton   %u joints, of which %u deform\n", (unsigned)json_array_size(joints), deforming);
    printf("humanoid   %s, with %u of VRM's %d bones", json_is_true(json_object_get(facts, "humanoid")) ? "yes" : "no",
           bones, VRRIG_BONE_COUNT);
    if (bones > 0 && json_object_get(facts, "not_humanoid")) {
        fputs(": ", stdout);
        print_text(json_object_get(facts, "not_humanoid"));
    }
    putchar('\n');
}

// Each joint under its parent.
static void print_tree(const json_t *joints, int parent, int depth)
{
    for (int j = parent + 1; j < (int)json_array_size(joints); j++) {
        const json_t *joint = json_array_get(joints, (size_t)j), *bone = json_object_get(joint, "bone");
        if ((int)number(joint, "parent") != parent)
            continue;
        printf("%*s", 2 + (depth < MAX_INDENT ? depth : MAX_INDENT), "");
        print_text(json_object_get(joint, "name"));
        if (bone && !json_equal(bone, json_object_get(joint, "name")))
            printf("  = %s", json_string_value(bone));
        puts(json_is_true(json_object_get(joint, "deforms")) ? "" : "  (takes no weight)");
        print_tree(joints, j, depth + 1);
    }
}

static void print_facts(const json_t *facts, bool with_joints)
{
    const json_t *clips = json_object_get(facts, "clips"), *trackers = json_object_get(facts, "trackers");
    printf("format     %s\n", json_string_value(json_object_get(facts, "format")));
    if (json_object_get(facts, "mesh"))
        print_mesh(json_object_get(facts, "mesh"));
    if (json_object_get(facts, "joints"))
        print_skeleton(facts);
    if (with_joints)
        print_tree(json_object_get(facts, "joints"), VRRIG_NONE, 0);
    for (size_t i = 0; i < json_array_size(clips); i++) {
        const json_t *clip = json_array_get(clips, i);
        fputs("animation  \"", stdout);
        print_text(json_object_get(clip, "name"));
        if (json_object_get(clip, "frames"))
            printf("\", %.0f frames, %.2f s\n", number(clip, "frames"), number(clip, "seconds"));
        else
            puts("\"");
    }
    if (trackers)
        printf("recording  %.0f frames, %.2f s\n", number(facts, "frames"), number(facts, "seconds"));
    for (size_t i = 0; i < json_array_size(trackers); i++) {
        const json_t *tracker = json_array_get(trackers, i);
        printf("tracker    %s in %.0f frames, %.2f m high on average\n",
               json_string_value(json_object_get(tracker, "role")), number(tracker, "frames"),
               element(tracker, "mean", 1));
    }
}

static void release_json(void *json)
{
    json_decref(json);
}

vrrig_result cli_info(cli *c)
{
    const char *path = NULL;
    bool as_json = false, with_joints = false;
    const cli_argument arguments[] = {
        {"FILE", "a model, a BVH motion or a tracker CSV", .text = &path},
        {"--joints", "list the joints, and the humanoid bone that each serves as", .flag = &with_joints},
        {"--json", "print it all for scripts", .flag = &as_json},
    };
    CLI_TRY(cli_parse(c, arguments, CLI_COUNT_OF(arguments)));
    json_t *facts = json_object();
    cli_keep(c, release_json, facts);
    const bool is_table = cli_has_extension(path, ".csv") || cli_has_extension(path, ".tsv");
    CLI_TRY(is_table ? describe_recording(c, path, facts) : describe_model(c, path, facts));
    if (!as_json) {
        print_facts(facts, with_joints);
        return VRRIG_OK;
    }
    if (json_dumpf(facts, stdout, JSON_REAL_PRECISION(7)) != 0 || putchar('\n') == EOF)
        return CLI_FAIL(c, VRRIG_ERROR_FILE, "cannot write to standard output");
    return VRRIG_OK;
}
