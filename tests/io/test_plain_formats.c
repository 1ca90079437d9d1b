// OBJ, STL and PLY.
#include "samples.h"

static float area_of(const vrrig_mesh *mesh)
{
    float area = 0;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * mesh->triangle_count; t += 3) {
        const v3 *p = mesh->positions;
        area += v3_length(v3_cross(v3_sub(p[t[1]], p[t[0]]), v3_sub(p[t[2]], p[t[0]]))) / 2;
    }
    return area;
}

static void check_house(vrrigi_slice bytes)
{
    // The roof shares two positions with the wall, but not their UVs.
    const vrrig_mesh *mesh = vrrig_model_mesh(decoded(bytes));
    assert_int_equal(mesh->vertex_count, 7 + 2);
    assert_int_equal(mesh->triangle_count, 2 + 3);
    assert_all_face_z(mesh);
    ASSERT_NEAR(area_of(mesh), 2 + 2.5, 1e-6);
    ASSERT_V3_NEAR(mesh->positions[5], v3_make(1, 1.5f, 0), 1e-9);
    assert_true(mesh->uvs[2] == 1 && mesh->uvs[3] == 1);
}

TEST(obj_keeps_its_vertex_order_and_its_concave_outline)
{
    const char *text = sample_text("house.obj");
    for_each_spelling(text, check_house);
    check_house(bytes_of(all_replaced(text, " ", " \t")));
    check_house(bytes_of(replaced(text, "1.5", "1,5")));
    check_house(bytes_of(replaced(all_replaced(text, "\nv ", "\n\n  V "), "# A", "Plywood house\n# A")));
}

TEST(obj_materials_and_textures_are_taken_in)
{
    const vrrig_model *model = round_trip(sample_model("house.obj"), VRRIG_FORMAT_GLB);
    assert_json(model, "materials/0",
                "{'name': 'brick wall', 'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorFactor': [1.0, 1.0, "
                "1.0, 1.0], 'baseColorTexture': {'index': 0}}}");
    assert_json(model, "materials/1/pbrMetallicRoughness/baseColorFactor", "[0.5, 0.25, 0.0, 0.5]");
    assert_json(model, "materials/1/alphaMode", "'BLEND'");
    assert_json(model, "images/0/mimeType", "'image/png'");
    assert_json(model, "meshes/0/primitives/1/material", "1");
    assert_non_null(json_at(model, "meshes/0/primitives/1/attributes/COLOR_0"));
    assert_string_equal(vrrig_model_warnings(sample_model("house.obj")),
                        "its points, lines and curves were left out\n");
    assert_non_null(
        strstr(vrrig_model_warnings(decoded(sample_bytes("house.obj"))), "\"house.mtl\": the model came from memory"));

    const vrrig_named_file library = {"house.mtl", "newmtl other\n", 13};
    const vrrig_load_desc desc = {sizeof desc, .files = &library, .file_count = 1};
    const vrrigi_slice house = sample_bytes("house.obj");
    vrrig_model *bare;
    ASSERT_OK(vrrig_model_decode(context, house.data, house.size, &desc, &bare, &error));
    assert_non_null(strstr(vrrig_model_warnings(test_keep(bare)), "\"brick wall\" is in no library"));
}

TEST(obj_damage_is_named)
{
    const char *text = sample_text("house.obj");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "v 2 0 0", "v 2 nan 0")), 0), VRRIG_ERROR_DATA, "line 4");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "2/2/1", "20/2/1")), 0), VRRIG_ERROR_DATA, "uses vertex 20 of 7");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "2/2/1", "2/5/1")), 0), VRRIG_ERROR_DATA, "uses UV 5 of 4");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "-3//1", "-8//1")), 0), VRRIG_ERROR_DATA, "-8, is out of range");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "2/2/1", "2.5")), 0), VRRIG_ERROR_DATA, "line 13");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "l 1 2\n", "f 1 2")), 0), VRRIG_ERROR_DATA, "truncated");
    ASSERT_FAILS(try_decode(bytes_of("v 0 0 0\nv 1 0 0\nl 1 2\n"), 0), VRRIG_ERROR_UNSUITABLE, "only points or lines");
    assert_non_null(
        strstr(vrrig_model_warnings(decoded(bytes_of(replaced(text, "l 1 2", "v 1 x 2")))), "no face uses it"));
}

static void check_wedge(vrrigi_slice bytes)
{
    const vrrig_mesh *mesh = vrrig_model_mesh(decoded(bytes));
    assert_int_equal(mesh->vertex_count, 4);
    assert_memory_equal(mesh->indices, ((uint32_t[]){0, 1, 2, 1, 3, 2}), 6 * sizeof(uint32_t));
    ASSERT_V3_NEAR(mesh->positions[3], v3_make(1.5f, 1, 0.25f), 1e-9);
}

TEST(stl_corners_are_joined_in_text_and_binary)
{
    const char *text = sample_text("wedge.stl");
    for_each_spelling(text, check_wedge);
    check_wedge(bytes_of(all_replaced(text, "wedge", "outer shell")));
    check_wedge(bytes_of(all_replaced(all_replaced(text, "vertex", "VERTEX"), ".", ",")));

    const vrrig_mesh *mesh = vrrig_model_mesh(sample_model("wedge.stl"));
    uint8_t binary[84 + 2 * 50] = "solid, though binary";
    binary[80] = 2;
    for (size_t i = 0; i < 6; i++)
        memcpy(binary + 84 + 50 * (i / 3) + 12 * (1 + i % 3), &mesh->positions[mesh->indices[i]], 12);
    check_wedge((vrrigi_slice){binary, sizeof binary});
    ASSERT_FAILS(try_decode((vrrigi_slice){binary, sizeof binary - 1}, VRRIG_FORMAT_STL), VRRIG_ERROR_DATA,
                 "1 of its 2 triangles");
    memset(binary + 100, 0xFF, 4);
    ASSERT_FAILS(try_decode((vrrigi_slice){binary, sizeof binary}, 0), VRRIG_ERROR_DATA, "NaN");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "endsolid", "")), 0), VRRIG_ERROR_DATA, "truncated");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "1.5", "1.5.1")), 0), VRRIG_ERROR_DATA, "line 5");
}

static void check_tile(vrrigi_slice bytes)
{
    const vrrig_model *model = decoded(bytes);
    const vrrig_mesh *mesh = vrrig_model_mesh(model);
    assert_int_equal(mesh->vertex_count, 4);
    assert_all_face_z(mesh);
    ASSERT_NEAR(area_of(mesh), 1.5, 1e-6);
    ASSERT_V3_NEAR(mesh->normals[2], V3_Z, 1e-9);
    assert_true(mesh->uvs[4] == 1 && mesh->uvs[5] == 0);
    assert_non_null(json_at(model, "meshes/0/primitives/0/attributes/COLOR_0"));
}

TEST(ply_text_is_read_with_its_colours_and_uvs)
{
    const char *text = sample_text("tile.ply");
    for_each_spelling(text, check_tile);
    check_tile(bytes_of(replaced(text, "comment ", "")));
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "4 0 1 2 3", "4 0 1 2 4")), 0), VRRIG_ERROR_DATA, "out of range");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "4 0 1 2 3", "4 0 1 2 -3")), 0), VRRIG_ERROR_DATA, "face 1 of 1");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "1.5 0", "nan 0")), 0), VRRIG_ERROR_DATA,
                 "vertex 2 of 4: a coordinate is NaN");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "255", "red")), 0), VRRIG_ERROR_DATA, "not a number");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "edge 1", "edge 2")), 0), VRRIG_ERROR_DATA, "truncated");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "float y", "real y")), 0), VRRIG_ERROR_DATA, "line 6");
    ASSERT_FAILS(try_decode(bytes_of(replaced(text, "float y", "float w")), 0), VRRIG_ERROR_DATA, "lack x, y or z");
}

static void put_number(vrrigi_bytes *bytes, const void *value, size_t size, bool big_endian)
{
    for (size_t i = 0; i < size; i++)
        vrrigi_bytes_put(bytes, (const uint8_t *)value + (big_endian ? size - 1 - i : i), 1);
}

TEST(ply_binary_is_read_in_both_byte_orders)
{
    for (int big = 0; big < 2; big++) {
        vrrigi_bytes bytes = {.job = &job};
        vrrigi_bytes_text(&bytes,
                          big ? "ply\r\nformat binary_big_endian 1.0\r\n" : "ply\nformat binary_little_endian 1.0\n");
        vrrigi_bytes_text(&bytes, "element face 1\nproperty list uchar ushort vertex_index\nelement vertex 3\n"
                                  "property double x\nproperty short y\nproperty float z\nend_header");
        vrrigi_bytes_text(&bytes, big ? "\r\n\3" : "\n\3");
        for (uint16_t v = 0; v < 3; v++)
            put_number(&bytes, &v, 2, big);
        for (int v = 0; v < 3; v++) {
            put_number(&bytes, &(double){v == 1 ? 2.5 : 0}, 8, big);
            put_number(&bytes, &(int16_t){v == 2 ? 0 : -300}, 2, big);
            put_number(&bytes, &(float){0.125f}, 4, big);
        }
        const vrrig_mesh *mesh = vrrig_model_mesh(decoded((vrrigi_slice){bytes.data, bytes.size}));
        ASSERT_V3_NEAR(mesh->positions[1], v3_make(2.5f, -300, 0.125f), 1e-9);
        assert_all_face_z(mesh);
        ASSERT_FAILS(try_decode((vrrigi_slice){bytes.data, bytes.size - 1}, 0), VRRIG_ERROR_DATA, "truncated");
    }
}

RUN_TESTS(CASE(obj_keeps_its_vertex_order_and_its_concave_outline), CASE(obj_materials_and_textures_are_taken_in),
          CASE(obj_damage_is_named), CASE(stl_corners_are_joined_in_text_and_binary),
          CASE(ply_text_is_read_with_its_colours_and_uvs), CASE(ply_binary_is_read_in_both_byte_orders))
