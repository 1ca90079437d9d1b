// The control cage of a body, lofted through tables of cross-sections in the reference body's centimetres. The left
// half is modelled, shaped and then mirrored.
#include "mannequin/loft.h"

enum {
    MAX_VERTICES = 2304, // of the whole cage, and as many faces
    TRUNK_POINTS = 9,
    HEAD_POINTS = 17,
};

// A cross-section of an upright part, given by its profile from the side.
typedef struct section {
    float front_y, front_z, back_y, back_z;
    float x, half_width;
    float squareness, taper;
    vrrig_bone bone;
    float share;
} section;

// clang-format off
static const section trunk[] = {
    { 86.5f,  7.4f,  84.5f,  -9.8f, 0, 17.3f, 0.42f,  0.02f, VRRIG_BONE_HIPS, 1},
    { 93.5f,  8.6f,  93.0f, -11.8f, 0, 16.6f, 0.35f,  0.02f, VRRIG_BONE_HIPS, 1},
    { 99.5f,  9.5f,  99.5f, -10.2f, 0, 15.5f, 0.30f,  0.00f, VRRIG_BONE_SPINE, 0.1f},
    {105.0f, 10.0f, 105.0f,  -8.6f, 0, 14.3f, 0.30f,  0.00f, VRRIG_BONE_SPINE, 0.5f},
    {111.0f, 10.1f, 111.0f,  -8.4f, 0, 13.7f, 0.30f,  0.00f, VRRIG_BONE_SPINE, 1},
    {117.5f, 10.5f, 118.0f,  -9.6f, 0, 14.4f, 0.35f,  0.02f, VRRIG_BONE_CHEST, 0.5f},
    {123.5f, 11.0f, 125.0f, -11.0f, 0, 15.2f, 0.40f,  0.04f, VRRIG_BONE_UPPER_CHEST, 0.1f},
    {129.0f, 11.0f, 131.0f, -11.8f, 0, 15.6f, 0.45f,  0.04f, VRRIG_BONE_UPPER_CHEST, 0.5f}, // armpit
    {134.0f,  9.8f, 136.5f, -12.0f, 0, 15.8f, 0.40f,  0.04f, VRRIG_BONE_UPPER_CHEST, 1},
    {139.0f,  7.6f, 141.5f, -11.2f, 0, 15.4f, 0.25f,  0.04f, VRRIG_BONE_UPPER_CHEST, 1},
    {142.5f,  5.2f, 145.5f,  -9.9f, 0, 14.0f, 0.05f,  0.04f, VRRIG_BONE_UPPER_CHEST, 1}, // top of the shoulder
    {144.5f,  3.6f, 149.5f,  -8.4f, 0,  9.6f, 0.00f,  0.15f, VRRIG_BONE_NECK, 0.1f},
    {146.8f,  3.2f, 152.3f,  -7.3f, 0,  5.8f, 0.00f,  0.05f, VRRIG_BONE_NECK, 0.7f},
    {149.6f,  3.7f, 155.0f,  -6.9f, 0,  5.3f, 0.00f,  0.05f, VRRIG_BONE_HEAD, 0.15f},
};

static const section head[] = {
    {151.3f,  5.0f, 156.6f, -6.9f, 0, 5.4f, 0.00f, 0.05f, VRRIG_BONE_HEAD, 0.6f},
    {151.5f,  7.6f, 157.6f, -7.1f, 0, 5.8f, 0.00f, 0.16f, VRRIG_BONE_HEAD, 0.9f},
    {152.0f,  9.2f, 158.4f, -7.4f, 0, 6.2f, 0.05f, 0.24f, VRRIG_BONE_HEAD, 1}, // chin
    {153.2f,  9.7f, 159.1f, -7.8f, 0, 6.4f, 0.10f, 0.22f, VRRIG_BONE_HEAD, 1},
    {154.4f,  9.6f, 159.8f, -8.1f, 0, 6.5f, 0.12f, 0.19f, VRRIG_BONE_HEAD, 1},
    {155.4f,  9.8f, 160.4f, -8.4f, 0, 6.6f, 0.14f, 0.16f, VRRIG_BONE_HEAD, 1},
    {156.3f,  9.9f, 161.0f, -8.6f, 0, 6.7f, 0.16f, 0.14f, VRRIG_BONE_HEAD, 1}, // mouth
    {157.2f, 10.0f, 161.6f, -8.8f, 0, 6.8f, 0.18f, 0.12f, VRRIG_BONE_HEAD, 1},
    {158.2f,  9.9f, 162.2f, -9.0f, 0, 6.9f, 0.22f, 0.10f, VRRIG_BONE_HEAD, 1},
    {159.2f,  9.8f, 162.8f, -9.2f, 0, 7.0f, 0.26f, 0.08f, VRRIG_BONE_HEAD, 1},
    {160.4f,  9.7f, 163.5f, -9.3f, 0, 7.1f, 0.30f, 0.07f, VRRIG_BONE_HEAD, 1},
    {161.7f,  9.6f, 164.2f, -9.4f, 0, 7.2f, 0.32f, 0.07f, VRRIG_BONE_HEAD, 1},
    {162.7f,  9.6f, 165.0f, -9.5f, 0, 7.2f, 0.32f, 0.07f, VRRIG_BONE_HEAD, 1},
    {163.5f,  9.6f, 165.7f, -9.5f, 0, 7.2f, 0.32f, 0.08f, VRRIG_BONE_HEAD, 1}, // eyes
    {164.3f,  9.7f, 166.4f, -9.5f, 0, 7.3f, 0.32f, 0.08f, VRRIG_BONE_HEAD, 1},
    {165.4f,  9.9f, 167.2f, -9.4f, 0, 7.3f, 0.30f, 0.09f, VRRIG_BONE_HEAD, 1},
    {167.0f,  9.7f, 168.3f, -9.2f, 0, 7.3f, 0.25f, 0.09f, VRRIG_BONE_HEAD, 1},
    {169.0f,  9.3f, 169.8f, -8.6f, 0, 7.1f, 0.20f, 0.09f, VRRIG_BONE_HEAD, 1},
    {171.0f,  8.3f, 171.5f, -7.6f, 0, 6.4f, 0.15f, 0.08f, VRRIG_BONE_HEAD, 1},
    {172.8f,  6.3f, 173.1f, -5.9f, 0, 5.0f, 0.10f, 0.06f, VRRIG_BONE_HEAD, 1},
    {174.0f,  3.2f, 174.1f, -3.4f, 0, 2.7f, 0.00f, 0.00f, VRRIG_BONE_HEAD, 1},
    {174.3f,  0.7f, 174.3f, -1.1f, 0, 0.7f, 0.00f, 0.00f, VRRIG_BONE_HEAD, 1},
};

// Past the ankle the sections fan round the instep: the front becomes the top of the foot, and the back its sole.
static const section leg[] = {
    {79.0f,  8.4f, 78.0f, -8.2f,  9.5f, 8.2f, 0.10f,  0.03f, VRRIG_BONE_LEFT_UPPER_LEG, 0.9f},
    {72.0f,  8.5f, 72.0f, -7.6f,  9.6f, 7.8f, 0.05f,  0.03f, VRRIG_BONE_LEFT_UPPER_LEG, 1},
    {64.0f,  7.5f, 64.0f, -6.6f,  9.6f, 6.8f, 0.05f,  0.03f, VRRIG_BONE_LEFT_UPPER_LEG, 1},
    {56.0f,  5.6f, 56.0f, -5.7f,  9.5f, 5.5f, 0.10f,  0.03f, VRRIG_BONE_LEFT_LOWER_LEG, 0.05f},
    {50.0f,  5.2f, 49.5f, -5.6f,  9.6f, 5.1f, 0.15f,  0.08f, VRRIG_BONE_LEFT_LOWER_LEG, 0.5f}, // knee
    {44.5f,  3.8f, 44.0f, -6.6f,  9.8f, 4.9f, 0.10f,  0.10f, VRRIG_BONE_LEFT_LOWER_LEG, 0.95f},
    {36.5f,  3.3f, 36.5f, -8.8f, 10.0f, 5.9f, 0.05f,  0.14f, VRRIG_BONE_LEFT_LOWER_LEG, 1},
    {28.0f,  2.4f, 28.0f, -7.4f, 10.1f, 4.8f, 0.00f,  0.10f, VRRIG_BONE_LEFT_LOWER_LEG, 1},
    {19.0f,  1.4f, 19.0f, -5.8f, 10.2f, 3.2f, 0.00f,  0.00f, VRRIG_BONE_LEFT_LOWER_LEG, 1},
    {12.5f,  1.1f, 12.0f, -5.5f, 10.2f, 2.7f, 0.00f, -0.12f, VRRIG_BONE_LEFT_FOOT, 0.1f},
    { 9.3f,  1.8f,  6.5f, -6.3f, 10.2f, 3.5f, 0.00f, -0.15f, VRRIG_BONE_LEFT_FOOT, 0.6f}, // ankle
    { 8.2f,  2.7f,  0.6f, -7.6f, 10.2f, 3.1f, 0.40f,  0.00f, VRRIG_BONE_LEFT_FOOT, 1},
    { 7.5f,  3.7f, -0.4f, -3.6f, 10.3f, 3.3f, 0.55f,  0.10f, VRRIG_BONE_LEFT_FOOT, 1},
    { 6.4f,  5.6f, -0.1f,  3.2f, 10.6f, 3.8f, 0.45f,  0.18f, VRRIG_BONE_LEFT_FOOT, 1},
    { 4.7f,  8.8f, -0.2f,  8.2f, 10.9f, 4.5f, 0.45f,  0.14f, VRRIG_BONE_LEFT_TOES, 0.05f},
    { 3.3f, 12.0f, -0.2f, 12.0f, 11.0f, 4.8f, 0.50f,  0.08f, VRRIG_BONE_LEFT_TOES, 0.5f}, // ball
    { 2.5f, 15.8f,  0.0f, 15.8f, 10.8f, 4.4f, 0.50f,  0.05f, VRRIG_BONE_LEFT_TOES, 1},
    { 2.0f, 18.4f,  0.2f, 18.4f, 10.0f, 3.0f, 0.40f,  0.00f, VRRIG_BONE_LEFT_TOES, 1},
};

// A cross-section of the arm, given by its outline from the front. As the arm is lowered, the underside of the first
// few slides down it, out of the trunk's way.
static const struct {
    float top_x, top_y, bottom_x, bottom_y, slide;
    float z, half_depth;
    vrrig_bone bone;
    float share;
} arm[] = {
    {15.5f, 146.0f, 15.2f, 132.4f, 0.0f, -2.2f, 6.2f, VRRIG_BONE_LEFT_SHOULDER, 1}, // the rim of the trunk's hole
    {20.0f, 146.2f, 19.5f, 135.2f, 6.5f, -2.4f, 5.8f, VRRIG_BONE_LEFT_UPPER_ARM, 0.8f},
    {25.0f, 145.9f, 24.0f, 135.6f, 4.5f, -2.5f, 5.2f, VRRIG_BONE_LEFT_UPPER_ARM, 1},
    {30.5f, 144.6f, 30.0f, 135.9f, 2.0f, -2.5f, 4.9f, VRRIG_BONE_LEFT_UPPER_ARM, 1},
    {36.0f, 144.5f, 36.0f, 136.3f, 0.5f, -2.2f, 4.9f, VRRIG_BONE_LEFT_UPPER_ARM, 1},
    {42.0f, 144.0f, 42.0f, 136.9f, 0.0f, -2.5f, 3.9f, VRRIG_BONE_LEFT_LOWER_ARM, 0.05f},
    {46.0f, 144.1f, 46.0f, 136.9f, 0.0f, -2.8f, 3.7f, VRRIG_BONE_LEFT_LOWER_ARM, 0.5f}, // elbow
    {50.0f, 144.5f, 50.0f, 136.6f, 0.0f, -2.5f, 4.2f, VRRIG_BONE_LEFT_LOWER_ARM, 0.95f},
    {54.5f, 144.2f, 54.5f, 136.8f, 0.0f, -2.5f, 4.2f, VRRIG_BONE_LEFT_LOWER_ARM, 1},
    {59.5f, 143.5f, 59.5f, 137.5f, 0.0f, -2.5f, 3.6f, VRRIG_BONE_LEFT_LOWER_ARM, 1},
    {64.0f, 142.8f, 64.0f, 138.2f, 0.0f, -2.5f, 3.1f, VRRIG_BONE_LEFT_LOWER_ARM, 1},
    {68.0f, 142.5f, 68.0f, 138.6f, 0.0f, -2.5f, 2.8f, VRRIG_BONE_LEFT_HAND, 0.08f},
    {70.8f, 142.4f, 70.8f, 138.7f, 0.0f, -2.5f, 2.8f, VRRIG_BONE_LEFT_HAND, 0.5f}, // wrist
    {73.0f, 142.2f, 73.0f, 138.3f, 0.0f, -2.5f, 3.5f, VRRIG_BONE_LEFT_HAND, 0.95f},
    {77.3f, 142.1f, 77.3f, 138.9f, 0.0f, -2.6f, 4.1f, VRRIG_BONE_LEFT_HAND, 1},
    {79.6f, 142.1f, 79.6f, 139.0f, 0.0f, -2.5f, 4.2f, VRRIG_BONE_LEFT_HAND, 1}, // knuckles
    {81.3f, 141.6f, 81.5f, 139.4f, 0.0f, -2.5f, 4.3f, VRRIG_BONE_LEFT_HAND, 1},
};

// Out from the skull to the rim, and back into the bowl: centre, half width, half height.
static const float ear[][5] = {
    {7.5f, 161.7f, -1.0f, 1.1f, 2.2f}, {7.8f, 162.0f, -1.4f, 1.6f, 2.8f}, {8.25f, 162.0f, -1.3f, 1.6f, 2.8f},
    {8.25f, 162.2f, -1.2f, 1.15f, 2.1f}, {7.9f, 162.0f, -1.1f, 0.9f, 1.7f}, {7.3f, 161.5f, -0.9f, 0.45f, 0.8f},
};

// A finger's rings: how many bones along it, and the radius as a share of the finger's.
typedef struct station {
    float along, radius;
} station;
static const station finger[] = {{0.45f, 1}, {0.78f, 0.96f}, {1, 1.02f}, {1.4f, 0.9f}, {2, 0.9f}, {2.5f, 0.86f}, {3, 0.7f}};
static const station thumb[] = {{0.75f, 1.45f}, {1.05f, 1.15f}, {1.5f, 0.95f}, {2, 1.02f}, {2.55f, 0.92f}, {3, 0.62f}};
// clang-format on

static const vrrigi_patch arm_hole = {.row = 7, .column = 3, .rows = 3, .columns = 2};
static const vrrigi_patch ear_hole = {.row = 8, .column = 10, .rows = 5, .columns = 1};
static const vrrigi_patch thumb_hole = {.row = 13, .column = 8, .rows = 1, .columns = 2};

// `u` points forwards and `v` to the left.
static vrrigi_ring section_ring(const section *s)
{
    const v3 front = v3_make(s->x, s->front_y, s->front_z),
             centre = v3_lerp(front, v3_make(s->x, s->back_y, s->back_z), 0.5f);
    return (vrrigi_ring){centre,  v3_sub(front, centre), v3_make(s->half_width, 0, 0), s->squareness, s->taper, s->bone,
                         s->share};
}

// `crowding` draws the points towards the front, where a face needs them.
static void add_half_ring(vrrigi_cage *cage, vrrigi_tube *tube, const section *s, uint32_t count, float crowding)
{
    const vrrigi_ring ring = section_ring(s);
    vrrigi_loop *loop = &tube->rows[tube->count++];
    *loop = (vrrigi_loop){.count = count, .open = true};
    for (uint32_t i = 0; i < count; i++) {
        const float t = (float)i / (float)(count - 1);
        v3 point = vrrigi_ring_point(&ring, VRRIGI_PI * f_lerp(t, t * t, crowding), 2 * (count - 1));
        if (i == 0 || i == count - 1)
            point.x = 0;
        loop->vertices[i] = vrrigi_loft_vertex(cage, point, ring.bone, ring.share);
    }
}

static void model_head(vrrigi_cage *cage, const vrrigi_loop *neck)
{
    vrrigi_tube skull = {.count = 1, .rows = {*neck}};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(head); i++)
        add_half_ring(cage, &skull, &head[i], HEAD_POINTS, i == 0 ? 0.2f : 0.45f);
    vrrigi_loft_skin(cage, &skull, &ear_hole);
    vrrigi_loft_cap(cage, &skull);

    vrrigi_tube tube = vrrigi_loft_branch(&skull, &ear_hole);
    const v3 backwards = v3_make(0.33f, 0, -0.94f), upwards = v3_make(0.1f, 0.98f, -0.17f);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(ear); i++) {
        const vrrigi_ring ring = {v3_load(ear[i]), v3_scale(backwards, ear[i][3]), v3_scale(upwards, ear[i][4]),
                                  .bone = VRRIG_BONE_HEAD, .share = 1};
        vrrigi_loft_ring(cage, &tube, &ring, RADIANS(-105));
    }
    vrrigi_loft_skin(cage, &tube, NULL);
    vrrigi_loft_cap(cage, &tube);
}

// The leg hangs from the trunk's lowest half ring, closed by three points under the crotch.
static void model_leg(vrrigi_cage *cage, const vrrigi_loop *pelvis)
{
    static const float crotch[][3] = {{0, 82.2f, 4.2f}, {0, 81, -0.5f}, {0, 81.8f, -5}};
    vrrigi_tube tube = {.count = 1};
    vrrigi_loop *top = &tube.rows[0];
    for (uint32_t i = pelvis->count; i-- > 0;) {
        vrrigi_cage_vertex *vertex = &cage->vertices[pelvis->vertices[i]];
        vertex->reference.y += 2 * f_ramp(vertex->reference.x, 3, 17);
        vrrigi_loft_lend(vertex, VRRIG_BONE_LEFT_UPPER_LEG, 0.55f * f_ramp(vertex->reference.x, 0, 12));
        top->vertices[top->count++] = pelvis->vertices[i];
    }
    for (size_t i = 0; i < VRRIGI_COUNT_OF(crotch); i++)
        top->vertices[top->count++] = vrrigi_loft_vertex(cage, v3_load(crotch[i]), VRRIG_BONE_HIPS, 1);

    for (size_t i = 0; i < VRRIGI_COUNT_OF(leg); i++) {
        vrrigi_ring ring = section_ring(&leg[i]);
        ring.v = v3_negate(ring.v); // the tube runs downwards
        vrrigi_loft_ring(cage, &tube, &ring, RADIANS(150));
    }
    vrrigi_loft_skin(cage, &tube, NULL);
    vrrigi_loft_cap(cage, &tube);
}

static void model_digit(vrrigi_cage *cage, vrrigi_tube *tube, vrrig_bone first, float radius, float start)
{
    const bool is_thumb = first == VRRIG_BONE_LEFT_THUMB_METACARPAL;
    const station *stations = is_thumb ? thumb : finger;
    const size_t count = is_thumb ? VRRIGI_COUNT_OF(thumb) : VRRIGI_COUNT_OF(finger);
    const v3 joints[4] = {vrrigi_physique_joint(first), vrrigi_physique_joint(first + 1),
                          vrrigi_physique_joint(first + 2), vrrigi_physique_tip(first + 2)};
    for (uint32_t i = 0; i < tube->rows[0].count; i++)
        vrrigi_loft_lend(&cage->vertices[tube->rows[0].vertices[i]], first, is_thumb ? 0.3f : 0.35f);

    for (size_t i = 0; i < count; i++) {
        const uint32_t bone = u32_min((uint32_t)stations[i].along, 2);
        const float t = stations[i].along - (float)bone, size = radius * stations[i].radius;
        const v3 along = v3_unit(v3_sub(joints[bone + 1], joints[bone])), across = v3_unit(v3_cross(V3_Y, along));
        const vrrigi_ring ring = {v3_lerp(joints[bone], joints[bone + 1], t), v3_scale(across, size),
                                  v3_scale(v3_cross(along, across), 0.93f * size), .bone = first + bone,
                                  .share = f_min(0.5f + 1.25f * t, 1)};
        vrrigi_loft_ring(cage, tube, &ring, start);
    }
    vrrigi_loft_skin(cage, tube, NULL);
    vrrigi_loft_cap(cage, tube);
}

// The arm's last ring has five vertices above and five below, and each finger grows from two of each.
static void model_fingers(vrrigi_cage *cage, const vrrigi_loop *knuckles)
{
    static const float radii[] = {0.96f, 0.97f, 0.92f, 0.84f};
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t *v = knuckles->vertices;
        vrrigi_tube tube = {.count = 1, .rows = {{4, false, {v[(9 + i) % 10], v[i], v[7 - i], v[8 - i]}}}};
        model_digit(cage, &tube, VRRIG_BONE_LEFT_INDEX_PROXIMAL + 3 * i, radii[i], RADIANS(-135));
    }
}

// Spreads a ring of the palm evenly from side to side, and bows it as the knuckles do.
static void flatten_palm(vrrigi_cage *cage, const vrrigi_loop *loop, const vrrigi_ring *ring)
{
    static const float across[10] = {-0.5f, 0, 0.52f, 1, 1, 0.52f, 0, -0.5f, -1, -1};
    static const float up[10] = {-1, -0.85f, -1, -0.75f, 0.55f, 0.95f, 1.05f, 1, 0.65f, -0.7f};
    for (uint32_t i = 0; i < loop->count; i++) {
        v3 point = v3_add_scaled(v3_add_scaled(ring->centre, ring->u, across[i]), ring->v, up[i]);
        point.x -= 0.9f * f_square(across[i] + 0.3f) * f_ramp(point.x, 74, 80);
        cage->vertices[loop->vertices[i]].reference = point;
    }
}

// Moves the rim of the trunk's hole onto a ring. Its top follows the arm a little, and the armpit stays.
static void fit_shoulder(vrrigi_cage *cage, const vrrigi_loop *rim, const vrrigi_ring *ring, float start)
{
    for (uint32_t i = 0; i < rim->count; i++) {
        const float angle = start + 2 * VRRIGI_PI * (float)i / (float)rim->count;
        vrrigi_cage_vertex *vertex = &cage->vertices[rim->vertices[i]];
        vertex->reference = vrrigi_ring_point(ring, angle, rim->count);
        vrrigi_loft_lend(vertex, VRRIG_BONE_LEFT_UPPER_ARM, 0.15f * f_ramp(sinf(angle), -0.8f, 0));
    }
}

static void model_arm(vrrigi_cage *cage, const vrrigi_tube *body, float lowered)
{
    const float start = RADIANS(-126);
    vrrigi_tube tube = vrrigi_loft_branch(body, &arm_hole);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(arm); i++) {
        const v3 top = v3_make(arm[i].top_x, arm[i].top_y, arm[i].z);
        const v3 centre =
            v3_lerp(top, v3_make(arm[i].bottom_x + arm[i].slide * lowered, arm[i].bottom_y, arm[i].z), 0.5f);
        const vrrigi_ring ring = {centre, v3_make(0, 0, -arm[i].half_depth), v3_sub(top, centre), .bone = arm[i].bone,
                                  .share = arm[i].share};
        if (i == 0) {
            fit_shoulder(cage, &tube.rows[0], &ring, start);
            continue;
        }
        const vrrigi_loop *loop = vrrigi_loft_ring(cage, &tube, &ring, start);
        if (i >= thumb_hole.row)
            flatten_palm(cage, loop, &ring);
    }
    vrrigi_loft_skin(cage, &tube, &thumb_hole);
    model_fingers(cage, &tube.rows[tube.count - 1]);

    tube = vrrigi_loft_branch(&tube, &thumb_hole);
    model_digit(cage, &tube, VRRIG_BONE_LEFT_THUMB_METACARPAL, 1.08f, RADIANS(120));
}

static void model_half(vrrigi_cage *cage, const vrrigi_physique *physique)
{
    vrrigi_tube body = {0};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(trunk); i++)
        add_half_ring(cage, &body, &trunk[i], TRUNK_POINTS, 0);
    for (uint32_t i = 0; i < cage->vertex_count; i++) {
        const v3 p = cage->vertices[i].reference;
        vrrigi_loft_lend(&cage->vertices[i], VRRIG_BONE_LEFT_SHOULDER,
                         0.9f * f_ramp(p.x, 5, 15) * f_ramp(p.y, 127, 141));
    }
    vrrigi_loft_skin(cage, &body, &arm_hole);
    model_head(cage, &body.rows[body.count - 1]);
    model_leg(cage, &body.rows[0]);
    model_arm(cage, &body, physique->shape.arm_angle / VRRIGI_MAX_ARM_ANGLE);

    for (uint32_t i = 0; i < cage->vertex_count; i++) {
        vrrigi_cage_vertex *vertex = &cage->vertices[i];
        for (vrrig_bone bone = 0; bone < VRRIGI_HALF_BONES; bone++)
            if (vertex->weights[bone] > 0)
                vertex->position = v3_add_scaled(
                    vertex->position, vrrigi_physique_carry(physique, bone, vertex->reference), vertex->weights[bone]);
    }
}

// The vertices inside a hole belong to no face. `renumbered` starts as zeros.
static void drop_loose_vertices(vrrigi_cage *cage, uint32_t *renumbered)
{
    const uint32_t corner_count = cage->first[cage->face_count];
    uint32_t kept = 0;
    for (uint32_t corner = 0; corner < corner_count; corner++)
        renumbered[cage->corners[corner]] = 1;
    for (uint32_t i = 0; i < cage->vertex_count; i++) {
        if (renumbered[i]) {
            cage->vertices[kept] = cage->vertices[i];
            renumbered[i] = kept++;
        }
    }
    for (uint32_t corner = 0; corner < corner_count; corner++)
        cage->corners[corner] = renumbered[cage->corners[corner]];
    cage->vertex_count = kept;
}

static void mirror(vrrigi_cage *cage, uint32_t *twins)
{
    const uint32_t vertex_count = cage->vertex_count, face_count = cage->face_count;
    for (uint32_t i = 0; i < vertex_count; i++) {
        vrrigi_cage_vertex vertex = cage->vertices[i];
        twins[i] = vertex.reference.x == 0 ? i : cage->vertex_count++;
        vertex.reference.x = -vertex.reference.x;
        vertex.position.x = -vertex.position.x;
        cage->vertices[twins[i]] = vertex;
    }
    for (uint32_t face = 0; face < face_count; face++) {
        const uint32_t *corners = cage->corners + cage->first[face], count = cage->first[face + 1] - cage->first[face];
        const uint32_t first = cage->first[cage->face_count];
        for (uint32_t c = 0; c < count; c++)
            cage->corners[first + c] = twins[corners[(count - c) % count]];
        cage->first[++cage->face_count] = first + count;
    }
}

vrrig_result vrrigi_cage_model(vrrigi_job *job, const vrrigi_physique *physique, vrrigi_cage *cage)
{
    uint32_t *indices;
    *cage = (vrrigi_cage){0};
    VRRIGI_SCRATCH(job, cage->vertices, MAX_VERTICES);
    VRRIGI_SCRATCH(job, cage->first, MAX_VERTICES + 1);
    VRRIGI_SCRATCH(job, cage->corners, (size_t)5 * MAX_VERTICES);
    VRRIGI_SCRATCH(job, indices, MAX_VERTICES);
    model_half(cage, physique);
    drop_loose_vertices(cage, indices);
    mirror(cage, indices);
    return VRRIG_OK;
}
