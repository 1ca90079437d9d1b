#include "shapes.h"

#define MAX_TRIANGLES 20000

void soup_add(soup *s, v3 a, v3 b, v3 c)
{
    if (!s->corners)
        s->corners = TEST_ARRAY(v3, 3 * MAX_TRIANGLES);
    assert_true(s->count < MAX_TRIANGLES);
    memcpy(s->corners + 3 * s->count++, (v3[]){a, b, c}, sizeof(v3[3]));
}

void soup_add_ball(soup *s, v3 centre, float radius, uint32_t rings)
{
    for (uint32_t ring = 0; ring < rings; ring++)
        for (uint32_t step = 0; step < 2 * rings; step++) {
            v3 at[4];
            for (uint32_t k = 0; k < 4; k++) {
                const float down = VRRIGI_PI * (float)(ring + (k & 1)) / (float)rings;
                const float round = VRRIGI_PI * (float)(step + (k >> 1)) / (float)rings;
                at[k] = v3_add_scaled(centre, v3_make(sinf(down) * sinf(round), cosf(down), sinf(down) * cosf(round)),
                                      radius);
            }
            soup_add(s, at[0], at[1], at[3]);
            soup_add(s, at[0], at[3], at[2]);
        }
}

void soup_damage(soup *s, float dropped, float turned)
{
    vrrigi_random random = {7};
    const uint32_t count = s->count;
    s->count = 0;
    for (const v3 *t = s->corners; t < s->corners + 3 * count; t += 3) {
        const bool turns = random_between(&random, 0, 1) < turned;
        if (random_between(&random, 0, 1) >= dropped)
            soup_add(s, t[0], t[1 + turns], t[2 - turns]);
    }
}

vrrigi_surface soup_surface(const soup *s)
{
    vrrig_mesh_desc desc;
    vrrig_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = 3 * s->count;
    desc.triangle_count = s->count;
    desc.positions = s->corners->raw;
    vrrig_mesh *mesh;
    vrrigi_surface surface;
    ASSERT_OK(vrrigi_mesh_create(&job, &desc, &mesh));
    ASSERT_OK(vrrigi_surface_create(&job, mesh, &surface));
    return surface;
}
