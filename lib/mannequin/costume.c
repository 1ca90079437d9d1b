// Clothes, hair and eyes, as closed shells on the reference body. Each is a stack of rings, or a ball.
#include "mannequin/loft.h"

#define BOOT_TOP 33.0f // where the paint on the body changes, under a shell's cuff, band or collar
#define WAIST 108.0f
#define NECKLINE 145.5f
#define NECKLINE_RISE 0.35f // towards the shoulders
#define SLEEVE_END 29.0f
#define PLEAT_LENGTH 30.0f // below the top of a shell, over which its pleats open

// A level ring: its centre, its half width and its half depth.
typedef float hoop[5];

typedef struct shell {
    vrrig_mannequin_material material;
    vrrig_bone bone;
    uint32_t sides;
    float pleats; // the share by which every second side stands out
    const hoop *hoops;
    uint32_t hoop_count;
} shell;

typedef struct ball {
    vrrig_mannequin_material material;
    vrrig_bone bone;
    float centre[3], radii[3];
    float yaw, roll; // degrees about Y, after those about Z
} ball;

// clang-format off
// From the top down. The skirt's last rings turn back up inside it.
static const hoop skirt[] = {
    {0, 111, 0.6f, 13.6f, 9.4f}, {0, 104, 0.2f, 17, 12.4f}, {0, 95, -1, 21.5f, 16.5f}, {0, 83, -1, 26, 21}, {0, 70, -1, 30, 25},
    {0, 62, -1, 32, 27}, {0, 61.4f, -1, 31.4f, 26.4f}, {0, 70, -1, 29.2f, 24.2f}, {0, 83, -1, 25.2f, 20.2f},
    {0, 95, -1, 20.7f, 15.7f}, {0, 104, 0.2f, 12, 8},
};
static const hoop sash[] = {
    {0, 114, 0.7f, 13, 9}, {0, 113.5f, 0.7f, 15.2f, 11}, {0, 110, 0.7f, 15.2f, 11}, {0, 106.5f, 0.6f, 16.6f, 12}, {0, 106, 0.6f, 13, 9},
};
static const hoop collar[] = {
    {0, 150.4f, -2.2f, 5, 5}, {0, 150.4f, -2.2f, 7.6f, 7}, {0, 148.2f, -2.2f, 13, 9.6f}, {0, 143, -2, 16.4f, 11.4f}, {0, 142.6f, -2, 10, 7},
};
static const hoop cuff[] = {
    {10, 37, -2.6f, 5, 5}, {10, 37, -2.6f, 7.4f, 7.4f}, {10, 33, -2.6f, 7.2f, 7.2f}, {10, 29, -2.5f, 6.4f, 6.4f}, {10, 29, -2.5f, 4, 4},
};
static const hoop pigtail[] = {
    {7.6f, 174.5f, -4.5f, 0.6f, 0.6f}, {9.4f, 174.6f, -5.2f, 1.7f, 1.9f}, {11.2f, 171.5f, -6.2f, 2.2f, 2.7f},
    {12.0f, 166, -7.2f, 2.3f, 2.9f}, {12.1f, 160, -8.2f, 2.3f, 2.9f}, {11.8f, 154, -9.2f, 2.2f, 2.8f},
    {11.6f, 148, -10.2f, 2.0f, 2.5f}, {11.8f, 142, -11.0f, 1.6f, 2.0f}, {12.5f, 137, -11.4f, 1.0f, 1.2f},
    {13.4f, 132.5f, -11.4f, 0.15f, 0.15f},
};

// What is off the middle is mirrored.
#define HOOPS(array) array, VRRIGI_COUNT_OF(array)
static const shell shells[] = {
    {VRRIG_MANNEQUIN_DRESS,   VRRIG_BONE_HIPS,           24, 0.1f, HOOPS(skirt)},
    {VRRIG_MANNEQUIN_RIBBON,  VRRIG_BONE_SPINE,          12, 0,    HOOPS(sash)},
    {VRRIG_MANNEQUIN_WHITE,   VRRIG_BONE_UPPER_CHEST,    12, 0,    HOOPS(collar)},
    {VRRIG_MANNEQUIN_LEATHER, VRRIG_BONE_LEFT_LOWER_LEG, 8,  0,    HOOPS(cuff)},
    {VRRIG_MANNEQUIN_HAIR,    VRRIG_BONE_HEAD,           8,  0.3f, HOOPS(pigtail)},
};

static const ball balls[] = {
    {VRRIG_MANNEQUIN_DRESS,  VRRIG_BONE_LEFT_UPPER_ARM, {25, 141, -2.5f},       {8.4f, 7.4f, 7.6f},    0, 0},   // sleeve
    {VRRIG_MANNEQUIN_RIBBON, VRRIG_BONE_UPPER_CHEST,    {3.4f, 139, 9.6f},      {3.8f, 2.3f, 1.4f},    10, -15}, // bow
    {VRRIG_MANNEQUIN_RIBBON, VRRIG_BONE_HEAD,           {7.6f, 173.4f, -4.2f},  {1.0f, 2.6f, 2.6f},    25, 35},
    {VRRIG_MANNEQUIN_HAIR,   VRRIG_BONE_HEAD,           {0, 166.6f, -1.5f},     {9.3f, 10.4f, 10.4f},  0, 0},
    {VRRIG_MANNEQUIN_HAIR,   VRRIG_BONE_HEAD,           {0, 171.2f, 4.2f},      {6.6f, 4.0f, 6.0f},    0, 0},
    {VRRIG_MANNEQUIN_HAIR,   VRRIG_BONE_HEAD,           {0, 168.8f, 9.0f},      {2.2f, 4.2f, 1.8f},    0, 0},   // fringe
    {VRRIG_MANNEQUIN_HAIR,   VRRIG_BONE_HEAD,           {3.4f, 168.9f, 8.2f},   {2.2f, 4.2f, 1.8f},    25, 14},
    {VRRIG_MANNEQUIN_HAIR,   VRRIG_BONE_HEAD,           {5.9f, 167.8f, 6.0f},   {1.9f, 4.8f, 1.8f},    50, 12},
    {VRRIG_MANNEQUIN_HAIR,   VRRIG_BONE_HEAD,           {7.3f, 163.6f, 3.2f},   {1.3f, 7.6f, 2.4f},    0, 0},
    {VRRIG_MANNEQUIN_WHITE,  VRRIG_BONE_HEAD,           {3.3f, 161.6f, 8.55f},  {1.7f, 2.1f, 0.6f},    24, 0},  // eye
    {VRRIG_MANNEQUIN_IRIS,   VRRIG_BONE_HEAD,           {3.15f, 161.6f, 8.9f},  {1.2f, 1.85f, 0.5f},   24, 0},
    {VRRIG_MANNEQUIN_WHITE,  VRRIG_BONE_HEAD,           {3.5f, 162.3f, 9.15f},  {0.36f, 0.46f, 0.25f}, 24, 0},
    {VRRIG_MANNEQUIN_RIBBON, VRRIG_BONE_HEAD,           {0.6f, 156.6f, 9.75f},  {0.95f, 0.24f, 0.35f}, 12, 20}, // smile
};
// clang-format on

enum {
    BALL_SIDES = 8,
    BALL_ROWS = 4,
    MOST_VERTICES = 1600 // of all the shells, and as many faces
};

static void add_vertex(vrrigi_cage *cage, const vrrigi_physique *physique, v3 reference, vrrig_bone bone,
                       vrrig_mannequin_material material)
{
    vrrigi_cage_vertex *vertex = &cage->vertices[vrrigi_loft_vertex(cage, reference, bone, 1)];
    vertex->position = vrrigi_physique_carry(physique, bone, reference);
    vertex->material = (float)material;
}

// Joins the last `rows` rings of vertices, which go downwards and each from +Z towards +X, and closes both ends.
static void add_faces(vrrigi_cage *cage, uint32_t rows, uint32_t sides, bool is_mirrored)
{
    const uint32_t top = cage->vertex_count - rows * sides, step = is_mirrored ? sides - 1 : 1;
    uint32_t *corner = cage->corners + cage->first[cage->face_count];
    for (uint32_t row = top; row + sides < cage->vertex_count; row += sides)
        for (uint32_t i = 0; i < sides; i++) {
            const uint32_t next = (i + step) % sides,
                           quad[] = {row + i, row + sides + i, row + sides + next, row + next};
            corner = (uint32_t *)memcpy(corner, quad, sizeof quad) + VRRIGI_COUNT_OF(quad);
            cage->first[++cage->face_count] = (uint32_t)(corner - cage->corners);
        }
    for (int is_bottom = 0; is_bottom < 2; is_bottom++) {
        for (uint32_t i = 0; i < sides; i++)
            *corner++ = is_bottom ? cage->vertex_count - sides + (sides - i) * step % sides : top + i * step % sides;
        cage->first[++cage->face_count] = (uint32_t)(corner - cage->corners);
    }
}

static void close_and_mirror(vrrigi_cage *cage, uint32_t rows, uint32_t sides, bool is_paired)
{
    add_faces(cage, rows, sides, false);
    if (!is_paired)
        return;
    for (uint32_t i = 0; i < rows * sides; i++) {
        vrrigi_cage_vertex twin = cage->vertices[cage->vertex_count - rows * sides];
        twin.reference.x = -twin.reference.x;
        twin.position.x = -twin.position.x;
        cage->vertices[cage->vertex_count++] = twin;
    }
    add_faces(cage, rows, sides, true);
}

static void add_shell(vrrigi_cage *cage, const vrrigi_physique *physique, const shell *s)
{
    for (uint32_t row = 0; row < s->hoop_count; row++) {
        const float *h = s->hoops[row];
        const vrrigi_ring ring = {v3_load(h), v3_make(0, 0, h[4]), .v = v3_make(h[3], 0, 0)};
        const float pleat = s->pleats * f_ramp(s->hoops[0][1] - h[1], 0, PLEAT_LENGTH);
        for (uint32_t i = 0; i < s->sides; i++) {
            const v3 point = vrrigi_ring_point(&ring, 2 * VRRIGI_PI * (float)i / (float)s->sides, s->sides);
            add_vertex(cage, physique, v3_lerp(ring.centre, point, i % 2 ? 1 - pleat : 1 + pleat), s->bone,
                       s->material);
        }
    }
    close_and_mirror(cage, s->hoop_count, s->sides, s->hoops[0][0] > 0);
}

static void add_ball(vrrigi_cage *cage, const vrrigi_physique *physique, const ball *b)
{
    const float shrinkage = 0.9f; // of subdivision, with so few rows
    const quat turn = quat_mul(quat_about(V3_Y, RADIANS(b->yaw)), quat_about(V3_Z, RADIANS(b->roll)));
    for (uint32_t row = 0; row < BALL_ROWS; row++) {
        const float polar = VRRIGI_PI * ((float)row + 0.5f) / BALL_ROWS;
        const vrrigi_ring ring = {v3_make(0, cosf(polar), 0), v3_make(0, 0, sinf(polar)),
                                  .v = v3_make(sinf(polar), 0, 0)};
        for (uint32_t i = 0; i < BALL_SIDES; i++) {
            const v3 unit = vrrigi_ring_point(&ring, 2 * VRRIGI_PI * (float)i / BALL_SIDES, BALL_SIDES);
            const v3 offset = quat_rotate(turn, v3_mul(unit, v3_load(b->radii)));
            add_vertex(cage, physique, v3_add_scaled(v3_load(b->centre), offset, 1 / shrinkage), b->bone, b->material);
        }
    }
    close_and_mirror(cage, BALL_ROWS, BALL_SIDES, b->centre[0] > 0);
}

vrrig_result vrrigi_cage_dress(vrrigi_job *job, const vrrigi_physique *physique, vrrigi_cage *cage)
{
    const vrrigi_cage body = *cage;
    const uint32_t corner_count = body.first[body.face_count];
    VRRIGI_SCRATCH(job, cage->vertices, body.vertex_count + MOST_VERTICES);
    VRRIGI_SCRATCH(job, cage->first, body.face_count + MOST_VERTICES + 1);
    VRRIGI_SCRATCH(job, cage->corners, corner_count + 4 * MOST_VERTICES);
    memcpy(cage->vertices, body.vertices, body.vertex_count * sizeof *body.vertices);
    memcpy(cage->first, body.first, (body.face_count + 1) * sizeof *body.first);
    memcpy(cage->corners, body.corners, corner_count * sizeof *body.corners);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(shells); i++)
        add_shell(cage, physique, &shells[i]);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(balls); i++)
        add_ball(cage, physique, &balls[i]);
    return VRRIG_OK;
}

vrrig_mannequin_material vrrigi_cage_material(const vrrigi_cage_vertex *vertex)
{
    const v3 at = vertex->reference;
    if (vertex->material > 0)
        return (vrrig_mannequin_material)lroundf(vertex->material);
    if (at.y < WAIST)
        return at.y < BOOT_TOP ? VRRIG_MANNEQUIN_LEATHER : VRRIG_MANNEQUIN_WHITE;
    const bool is_bare = at.y > NECKLINE + NECKLINE_RISE * f_min(fabsf(at.x), 10) || fabsf(at.x) > SLEEVE_END;
    return is_bare ? VRRIG_MANNEQUIN_SKIN : VRRIG_MANNEQUIN_DRESS;
}
