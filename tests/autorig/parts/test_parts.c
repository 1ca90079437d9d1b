#include "support/test.h"

#include "core/stored.h"
#include "skeleton/humanoid.h"
#include "weights/influence/mix.h"

static vrrig_part_source person(const char *name, float build, float arm_angle, float head_size)
{
    vrrig_mannequin_desc desc;
    vrrig_mannequin_desc_init(&desc, sizeof desc);
    desc.detail = 0;
    desc.build = build;
    desc.arm_angle = arm_angle;
    desc.head_size = head_size;
    vrrig_mesh *mesh;
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    ASSERT_OK(vrrig_mannequin_create(context, &desc, &mesh, &skeleton, &weights, &error));
    return (vrrig_part_source){name, test_keep(mesh), test_keep(skeleton), test_keep(weights)};
}

static vrrig_parts *database(const vrrig_part_source *sources, uint32_t count)
{
    vrrig_parts *parts;
    ASSERT_OK(vrrig_parts_create(context, &(vrrig_parts_desc){sizeof(vrrig_parts_desc), count, .sources = sources},
                                 &parts, &error));
    return test_keep(parts);
}

static vrrig_rig_desc without_twist(void)
{
    vrrig_rig_desc desc;
    vrrig_rig_desc_init(&desc, sizeof desc);
    desc.twist_joints = 0;
    return desc;
}

static vrrig_parts_fit *fit_to(const vrrig_parts *parts, const vrrig_mesh *mesh, vrrig_rig_desc desc)
{
    vrrig_parts_fit *fit;
    ASSERT_OK(vrrig_parts_fit_create(context, parts, mesh, &desc, &fit, &error));
    return test_keep(fit);
}

static vrrig_rig *assemble(const vrrig_parts_fit *fit, const vrrig_assembly_desc *desc)
{
    vrrig_rig *rig;
    ASSERT_OK(vrrig_parts_fit_assemble(fit, desc, &rig, &error));
    return test_keep(rig);
}

static v3 bone_at(const vrrig_skeleton *skeleton, vrrig_bone bone)
{
    return skeleton->positions[skeleton->humanoid[bone]];
}

// The mean L1 difference, with joints matched by name.
static float difference(const vrrig_rig *rig, const vrrig_part_source *truth)
{
    const vrrig_skeleton *skeleton = vrrig_rig_skeleton(rig);
    float sum = 0;
    for (uint32_t v = 0; v < truth->weights->vertex_count; v++) {
        const vrrig_weights *weights = vrrig_rig_weights(rig);
        const vrrigi_mix found = vrrigi_mix_load(weights, v), own = vrrigi_mix_load(truth->weights, v);
        float shared = 0;
        for (uint32_t i = 0; i < found.count; i++) {
            const int32_t joint = vrrig_skeleton_find_joint(truth->skeleton, skeleton->names[found.items[i].joint]);
            shared += f_min(found.items[i].weight, vrrigi_mix_weight(&own, (uint32_t)joint));
        }
        sum += 2 * (1 - shared);
    }
    return sum / (float)truth->weights->vertex_count;
}

static vrrig_mesh *moved(const vrrig_mesh *mesh, v3 (*move)(v3))
{
    vrrig_mesh_desc desc = vrrigi_mesh_describe(mesh);
    v3 *positions = TEST_ARRAY(v3, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        positions[v] = move(mesh->positions[v]);
    desc.positions = positions->raw;
    vrrig_mesh *out;
    ASSERT_OK(vrrigi_mesh_create(&job, &desc, &out));
    return out;
}

static v3 lay_down(v3 p)
{
    return v3_make(100 * p.x + 7, -100 * p.z, 100 * p.y);
}

TEST(a_character_gets_its_own_rig_back_at_any_size_and_turn)
{
    const vrrig_part_source sources[] = {person("thin", -1, 0.5f, 1), person("own", 0.3f, 0.2f, 1)};
    const vrrig_parts *parts = database(sources, 2);
    const vrrig_rig *rig = assemble(fit_to(parts, sources[1].mesh, without_twist()), NULL);
    ASSERT_BELOW(difference(rig, &sources[1]), 0.005);
    ASSERT_ABOVE(vrrig_rig_confidence(rig), 0.9);
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        ASSERT_V3_NEAR(bone_at(vrrig_rig_skeleton(rig), bone), bone_at(sources[1].skeleton, bone), 1e-3);

    rig = assemble(fit_to(parts, moved(sources[1].mesh, lay_down), without_twist()), NULL);
    ASSERT_BELOW(difference(rig, &sources[1]), 0.05);
    ASSERT_V3_NEAR(bone_at(vrrig_rig_skeleton(rig), VRRIG_BONE_LEFT_LOWER_ARM),
                   lay_down(bone_at(sources[1].skeleton, VRRIG_BONE_LEFT_LOWER_ARM)), 0.5);
}

TEST(parts_are_ranked_and_stretched_to_another_shape_and_pose)
{
    const vrrig_part_source sources[] = {person("thin", -1, 0, 1), person("heavy", 1, 0, 1)};
    const vrrig_part_source target = person("target", 0.6f, 0.7f, 1.15f);
    const vrrig_parts_fit *fit = fit_to(database(sources, 2), target.mesh, without_twist());
    for (vrrig_part part = 0; part < VRRIG_PART_COUNT; part++) {
        assert_int_equal(vrrig_parts_fit_source(fit, part, 0), 1);
        assert_int_equal(vrrig_parts_fit_source(fit, part, 2), VRRIG_NONE);
        ASSERT_BELOW(vrrig_parts_fit_error(fit, part, 1), vrrig_parts_fit_error(fit, part, 0));
    }
    const vrrig_rig *rig = assemble(fit, NULL);
    ASSERT_BELOW(difference(rig, &target), 0.25);
    for (vrrig_bone bone = VRRIG_BONE_LEFT_UPPER_LEG; bone <= VRRIG_BONE_LEFT_HAND; bone++)
        ASSERT_V3_NEAR(bone_at(vrrig_rig_skeleton(rig), bone), bone_at(target.skeleton, bone), 0.035);
}

// The same person with Mixamo's names, and twist joints as a mark of where an arm came from.
static vrrig_part_source disguised(vrrig_part_source source)
{
    vrrig_skeleton *skeleton;
    vrrig_weights *weights;
    vrrig_editor *editor;
    ASSERT_OK(
        vrrig_twist_add(context, source.mesh, source.skeleton, source.weights, NULL, &skeleton, &weights, &error));
    ASSERT_OK(vrrig_editor_create(context, test_keep(skeleton), &editor, &error));
    ASSERT_OK(vrrig_editor_set_names(editor, VRRIG_NAMES_MIXAMO, &error));
    ASSERT_OK(vrrig_editor_set_axes(editor, VRRIG_JOINT_AXES_BONE, &error));
    skeleton = vrrig_skeleton_retain(vrrig_editor_skeleton(editor));
    vrrig_editor_destroy(editor);
    return (vrrig_part_source){"mixamo", source.mesh, test_keep(skeleton), test_keep(weights)};
}

TEST(a_picked_part_brings_its_own_joints_and_hints_are_kept)
{
    const vrrig_part_source sources[] = {person("own", 0, 0, 1), disguised(person("", 0.5f, 0.6f, 1))};
    const v3 knee = v3_add(bone_at(sources[0].skeleton, VRRIG_BONE_LEFT_LOWER_LEG), v3_make(0, 0.04f, 0));
    vrrig_rig_desc options = without_twist();
    options.hints = &(vrrig_hint){"leftLowerLeg", .position = {knee.x, knee.y, knee.z}};
    options.hint_count = 1;
    const vrrig_parts_fit *fit = fit_to(database(sources, 2), sources[0].mesh, options);

    vrrig_assembly_desc desc;
    vrrig_assembly_desc_init(&desc, sizeof desc);
    desc.sources[VRRIG_PART_LEFT_ARM] = 1;
    desc.flags = VRRIG_ASSEMBLY_KEEP_NAMES;
    const vrrig_skeleton *skeleton = vrrig_rig_skeleton(assemble(fit, &desc));
    const int32_t arm = skeleton->humanoid[VRRIG_BONE_LEFT_UPPER_ARM];
    assert_string_equal(skeleton->names[arm], "mixamorig:LeftArm");
    assert_string_equal(skeleton->names[skeleton->parents[arm]], "leftShoulder");
    ASSERT_V3_NEAR(m4_column(skeleton->bind[arm], 1), V3_X, 0.2);
    ASSERT_V3_NEAR(bone_at(skeleton, VRRIG_BONE_LEFT_LOWER_LEG), knee, 1e-4);
    vrrig_twister *twister;
    ASSERT_OK(vrrig_twister_create(context, skeleton, &twister, &error));
    assert_int_equal(vrrig_twister_joint_count(test_keep(twister)), 1);

    vrrig_rig *rig;
    desc.sources[VRRIG_PART_TORSO] = 2;
    ASSERT_FAILS(vrrig_parts_fit_assemble(fit, &desc, &rig, &error), VRRIG_ERROR_ARGUMENT, "source 2 of 2");
}

static v3 swell_head(v3 p)
{
    const v3 chin = v3_make(0, 1.52f, 0);
    return v3_lerp(chin, p, 1 + 2.5f * f_ramp(p.y, 1.5f, 1.56f));
}

TEST(a_cartoon_is_refused_unless_forced_and_then_doubted)
{
    const vrrig_part_source source = person("person", 0, 0, 1);
    const vrrig_parts *parts = database(&source, 1);
    const vrrig_mesh *cartoon = moved(source.mesh, swell_head);
    vrrig_rig_desc options = without_twist();
    vrrig_rig *rig;
    ASSERT_FAILS(vrrig_parts_fit_assemble(fit_to(parts, cartoon, options), NULL, &rig, &error), VRRIG_ERROR_UNSUITABLE,
                 "the torso of \"person\" misses");
    options.flags = VRRIG_RIG_FORCE | VRRIG_RIG_NO_WEIGHTS;
    rig = assemble(fit_to(parts, cartoon, options), NULL);
    ASSERT_BELOW(vrrig_rig_confidence(rig), VRRIG_DOUBTFUL);
    assert_non_null(strstr(vrrig_rig_doubt(rig), "torso"));
    assert_null(vrrig_rig_weights(rig));
}

TEST(bad_sources_are_named)
{
    vrrig_part_source sources[] = {person("twin", 0, 0, 1), person("twin", 0, 0, 1)};
    const vrrig_parts_desc desc = {sizeof desc, 2, .sources = sources};
    vrrig_parts *parts;
    ASSERT_FAILS(vrrig_parts_create(context, &desc, &parts, &error), VRRIG_ERROR_ARGUMENT,
                 "two sources are named \"twin\"");
    vrrig_model *post;
    ASSERT_OK(vrrig_model_load(context, test_source_path("tests/io/samples/post.glb"), NULL, &post, &error));
    sources[0] = (vrrig_part_source){"post", vrrig_model_mesh(test_keep(post)), vrrig_model_skeleton(post),
                                     vrrig_model_weights(post)};
    ASSERT_FAILS(vrrig_parts_create(context, &desc, &parts, &error), VRRIG_ERROR_UNSUITABLE,
                 "post: the skeleton is not a humanoid");
}

#define SAMPLE "tests/autorig/parts/version1.parts"

// The sample is a mannequin in few triangles, and never changes.
TEST(version_1_opens_and_damage_is_refused_by_name)
{
    vrrig_parts *parts, *again;
    uint64_t size;
    ASSERT_OK(vrrig_parts_load(context, test_source_path(SAMPLE), &parts, &error));
    assert_string_equal(vrrig_parts_source_name(test_keep(parts), 0), "coarse");
    const vrrig_part_source target = person("", 0, 0, 1);
    vrrig_rig_desc options = without_twist();
    options.flags = VRRIG_RIG_FORCE;
    const vrrig_rig *rig = assemble(fit_to(parts, target.mesh, options), NULL);
    ASSERT_V3_NEAR(bone_at(vrrig_rig_skeleton(rig), VRRIG_BONE_LEFT_LOWER_LEG),
                   bone_at(target.skeleton, VRRIG_BONE_LEFT_LOWER_LEG), 0.05);

    ASSERT_OK(vrrig_parts_encode(parts, NULL, 0, &size, &error));
    uint8_t *bytes = TEST_ARRAY(uint8_t, size), *copy = TEST_ARRAY(uint8_t, size);
    ASSERT_OK(vrrig_parts_encode(parts, bytes, size, &size, &error));
    ASSERT_OK(vrrig_parts_decode(context, bytes, size, &again, &error));
    ASSERT_OK(vrrig_parts_encode(test_keep(again), copy, size, &size, &error));
    assert_memory_equal(bytes, copy, size);
    bytes[size / 2] ^= 1;
    ASSERT_FAILS(vrrig_parts_decode(context, bytes, size, &again, &error), VRRIG_ERROR_DATA,
                 "part database is damaged");
    bytes[4] = 2;
    vrrigi_stored_seal(bytes, size);
    ASSERT_FAILS(vrrig_parts_decode(context, bytes, size, &again, &error), VRRIG_ERROR_UNSUPPORTED, "version 2");
}

typedef struct inputs {
    vrrig_part_source source;
    const char *path;
    const vrrig_parts_fit *fit;
} inputs;

static vrrig_result build(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    const vrrig_parts_desc desc = {sizeof desc, 1, &((inputs *)argument)->source, progress, user};
    vrrig_parts *parts = NULL;
    const vrrig_result result = vrrig_parts_create(own, &desc, &parts, &error);
    vrrig_parts_destroy(parts);
    return result;
}

static vrrig_result join(const vrrig_parts_fit *fit, vrrig_progress_fn progress, void *user)
{
    vrrig_rig *rig = NULL;
    vrrig_assembly_desc desc;
    vrrig_assembly_desc_init(&desc, sizeof desc);
    desc.progress = progress;
    desc.progress_user = user;
    const vrrig_result result = vrrig_parts_fit_assemble(fit, &desc, &rig, &error);
    vrrig_rig_destroy(rig);
    return result;
}

static vrrig_result join_only(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    (void)own;
    return join(((inputs *)argument)->fit, progress, user);
}

static vrrig_result load_fit_and_join(vrrig_context *own, vrrig_progress_fn progress, void *user, void *argument)
{
    const inputs *in = argument;
    vrrig_parts *parts = NULL;
    vrrig_parts_fit *fit = NULL;
    vrrig_rig_desc options;
    vrrig_rig_desc_init(&options, sizeof options);
    options.flags = VRRIG_RIG_FORCE;
    options.progress = progress;
    options.progress_user = user;
    vrrig_result result = vrrig_parts_load(own, in->path, &parts, &error);
    result = result ? result : vrrig_parts_fit_create(own, parts, in->source.mesh, &options, &fit, &error);
    result = result ? result : join(fit, progress, user);
    vrrig_parts_destroy(parts);
    vrrig_parts_fit_destroy(fit);
    return result;
}

TEST(failed_allocations_and_cancelling_leak_nothing)
{
    inputs in = {person("own", 0, 0, 1), .path = test_source_path(SAMPLE)};
    in.fit = fit_to(database(&in.source, 1), in.source.mesh, without_twist());
    test_fail_allocations(load_fit_and_join, &in, test_is_thorough() ? 1 : 97);
    test_cancel_everywhere(join_only, &in);
    if (test_is_thorough()) {
        test_fail_allocations(build, &in, 1);
        test_cancel_everywhere(build, &in);
        test_cancel_everywhere(load_fit_and_join, &in);
    }
}

RUN_TESTS(CASE(a_character_gets_its_own_rig_back_at_any_size_and_turn),
          CASE(parts_are_ranked_and_stretched_to_another_shape_and_pose),
          CASE(a_picked_part_brings_its_own_joints_and_hints_are_kept),
          CASE(a_cartoon_is_refused_unless_forced_and_then_doubted), CASE(bad_sources_are_named),
          CASE(version_1_opens_and_damage_is_refused_by_name), CASE(failed_allocations_and_cancelling_leak_nothing))
