#include "support/test.h"

typedef struct quad {
    float vertices[4][5]; // a position and a UV
    uint16_t indices[6];
    vrrig_mesh_desc desc;
} quad;

static quad *make_quad(void)
{
    quad *q = TEST_ARRAY(quad, 1);
    *q = (quad){{{0, 0, 0, 0, 0}, {2, 0, 0, 1, 0}, {2, 3, 0, 1, 1}, {0, 3, -1, 0, 1}}, {0, 1, 2, 0, 2, 3}, {0}};
    vrrig_mesh_desc_init(&q->desc, sizeof q->desc);
    q->desc.vertex_count = 4;
    q->desc.triangle_count = 2;
    q->desc.index_size = 2;
    q->desc.indices = q->indices;
    q->desc.positions = q->vertices[0];
    q->desc.uvs = q->vertices[0] + 3;
    q->desc.position_stride = q->desc.uv_stride = sizeof q->vertices[0];
    return q;
}

TEST(interleaved_arrays_come_back_as_they_went_in)
{
    const quad *q = make_quad();
    vrrig_mesh *mesh;
    ASSERT_OK(vrrig_mesh_create(context, &q->desc, &mesh, &error));
    test_keep(mesh);

    float vertices[4][5], low[3], high[3];
    uint32_t indices[6];
    ASSERT_OK(vrrig_mesh_get_attribute(mesh, VRRIG_ATTRIBUTE_POSITION, vertices[0], 4, sizeof vertices[0], &error));
    ASSERT_OK(vrrig_mesh_get_attribute(mesh, VRRIG_ATTRIBUTE_UV, vertices[0] + 3, 4, sizeof vertices[0], &error));
    assert_memory_equal(vertices, q->vertices, sizeof vertices);
    ASSERT_OK(vrrig_mesh_get_triangles(mesh, indices, 2, &error));
    for (int i = 0; i < 6; i++)
        assert_int_equal(indices[i], q->indices[i]);
    ASSERT_OK(vrrig_mesh_get_bounds(mesh, low, high, &error));
    ASSERT_V3_NEAR(v3_load(low), v3_make(0, 0, -1), 0);
    ASSERT_V3_NEAR(v3_load(high), v3_make(2, 3, 0), 0);

    assert_false(vrrig_mesh_has_attribute(mesh, VRRIG_ATTRIBUTE_NORMAL));
    ASSERT_FAILS(vrrig_mesh_get_attribute(mesh, VRRIG_ATTRIBUTE_NORMAL, vertices[0], 4, 0, &error),
                 VRRIG_ERROR_ARGUMENT, "no normals");
    ASSERT_FAILS(vrrig_mesh_get_triangles(mesh, indices, 1, &error), VRRIG_ERROR_CAPACITY, "room for 1 triangles");
}

static void assert_refused(const quad *q, vrrig_result code, const char *words)
{
    vrrig_mesh *mesh = NULL;
    ASSERT_FAILS(vrrig_mesh_create(context, &q->desc, &mesh, &error), code, words);
    assert_null(mesh);
}

TEST(each_fault_is_named)
{
    quad *q = make_quad();
    q->indices[4] = 4;
    assert_refused(q, VRRIG_ERROR_DATA, "triangle 1 uses vertex 4 of 4");
    q->vertices[2][1] = NAN;
    assert_refused(q, VRRIG_ERROR_DATA, "position of vertex 2 is NaN");
    q->desc.position_stride = 8;
    assert_refused(q, VRRIG_ERROR_ARGUMENT, "stride of the positions");
    q->desc.positions = NULL;
    assert_refused(q, VRRIG_ERROR_ARGUMENT, "positions are NULL");
    q->desc.index_size = 1;
    assert_refused(q, VRRIG_ERROR_ARGUMENT, "index_size");
    q->desc.vertex_count = UINT32_MAX;
    assert_refused(q, VRRIG_ERROR_LIMIT, "limits");
    q->desc.triangle_count = 0;
    assert_refused(q, VRRIG_ERROR_DATA, "empty");
}

RUN_TESTS(CASE(interleaved_arrays_come_back_as_they_went_in), CASE(each_fault_is_named))
