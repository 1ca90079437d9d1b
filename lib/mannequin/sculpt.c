// What is too fine for the cage, as dabs of a soft brush on the reference body. Each is mirrored.
#include "mannequin/cage.h"

typedef struct dab {
    float centre[3], radii[3];
    float push[3];
    float arch; // bends the brush: how far its ends, one radius to each side, lie below its middle
} dab;

// clang-format off
static const dab face[] = {
    {{0, 162.6f, 9.6f},    {0.75f, 1.7f, 3},    {0, 0, 0.75f},      0},      // bridge of the nose
    {{0, 160.6f, 9.8f},    {1.0f, 1.3f, 3},     {0, 0, 1.3f},       0},
    {{0, 159.5f, 9.8f},    {1.05f, 0.8f, 3},    {0, -0.1f, 1.35f},  0},      // its tip
    {{1.3f, 159.1f, 9.7f}, {0.55f, 0.6f, 3},    {0.15f, 0, 0.7f},   0},      // its wings
    {{2.9f, 163.5f, 9.2f}, {1.9f, 1.25f, 3},    {0, 0, -1.05f},     0},      // eye socket
    {{3.2f, 163.5f, 9.2f}, {1.25f, 0.75f, 3},   {0.05f, 0, 0.75f},  0},      // eyeball
    {{3.2f, 164.1f, 9.2f}, {1.3f, 0.22f, 3},    {0, 0, 0.22f},      0.4f},   // eyelids
    {{3.2f, 163.7f, 9.2f}, {1.3f, 0.2f, 3},     {0, 0, -0.2f},      0.3f},
    {{3.2f, 162.9f, 9.2f}, {1.3f, 0.2f, 3},     {0, 0, 0.13f},      -0.3f},
    {{3.2f, 163.5f, 9.2f}, {0.42f, 0.42f, 3},   {0, 0, -0.22f},     0},      // iris
    {{3.0f, 165.4f, 9.3f}, {2.2f, 0.5f, 3},     {0, 0, 0.3f},       0.4f},   // brow
    {{4.6f, 160.8f, 7.8f}, {1.7f, 1.4f, 2.5f},  {0.2f, 0, 0.3f},    0},      // cheekbone
    {{4.8f, 157.3f, 6.0f}, {1.8f, 1.8f, 2.5f},  {-0.25f, 0, -0.1f}, 0},      // hollow of the cheek
    {{0, 156.85f, 10},     {1.8f, 0.45f, 3},    {0, 0, 0.45f},      0.1f} ,  // upper lip
    {{0, 155.75f, 10},     {1.7f, 0.45f, 3},    {0, 0, 0.55f},      -0.25f}, // lower lip
    {{0, 156.3f, 10},      {2.2f, 0.2f, 3},     {0, 0, -0.42f},     -0.2f} , // between them
    {{5.6f, 155.0f, 3},    {2.5f, 2.5f, 4},     {-0.45f, 0.15f, 0}, 0},      // jaw
    {{0, 154.7f, 9.7f},    {1.6f, 0.5f, 3},     {0, 0, -0.2f},      0},
    {{0, 153.1f, 9.6f},    {1.9f, 1.1f, 2},     {0, -0.1f, 0.45f},  0},      // chin
};

static const dab doll_face[] = {
    {{0, 158.8f, 9.8f},    {0.7f, 0.8f, 3},     {0, 0, 1.3f},       0},      // nose
    {{4.6f, 157.5f, 7},    {2.4f, 2.4f, 3.5f},  {1.0f, 0, 0.9f},    0},      // cheek
    {{0, 151.5f, 8},       {4, 2.5f, 4},        {0, 2.2f, -1.0f},   0},      // a short chin
};

static const dab figure[] = {
    {{7.5f, 143.0f, 3.5f}, {5.5f, 0.9f, 4},     {0, 0.2f, 0.55f},   0},      // collarbone
    {{0, 144.5f, 3.8f},    {1.5f, 1.5f, 3},     {0, 0, -0.5f},      0},
    {{0, 116, -10},        {2.2f, 22, 5},       {0, 0, 1.0f},       0},      // furrow of the spine
    {{8.5f, 135, -11},     {4, 6, 4},           {0, 0, -0.8f},      0},      // shoulder blade
    {{7.5f, 87.0f, -10},   {6.5f, 6, 6},        {0, -0.6f, -1.6f},  0},      // buttock
    {{0, 88, -11},         {1.6f, 7, 5},        {0, 0, 1.7f},       0},
    {{0, 105.5f, 10},      {0.9f, 1.1f, 3},     {0, 0, -0.7f},      0},      // navel
    {{9.7f, 50.5f, 5},     {2.4f, 2.8f, 3},     {0, 0, 0.45f},      0},      // kneecap
    {{7.0f, 57.5f, 4},     {2.5f, 4, 3},        {-0.4f, 0, 0.5f},   0},
    {{7.4f, 8.0f, -2},     {1.5f, 1.4f, 1.5f},  {-0.4f, 0, 0},      0},      // ankle bones
    {{13.2f, 7.0f, -2.8f}, {1.5f, 1.4f, 1.5f},  {0.4f, 0, 0},       0},
    {{7.0f, 0.5f, 3.5f},   {2.5f, 2, 4},        {0.4f, 0.9f, 0},    0},      // arch of the foot
};

static const dab muscles[] = {
    {{7.5f, 131, 10},      {5.5f, 5, 5},        {0, -0.5f, 1.2f},   -1},     // chest
    {{7.5f, 124, 10},      {6, 1.8f, 5},        {0, 0, -0.5f},      -1.5f},
    {{0, 122, 11},         {1.5f, 14, 4},       {0, 0, -0.4f},      0},
    {{8.5f, 110, 8},       {2, 9, 4},           {0, 0, -0.5f},      0},      // edge of the belly's muscles
};

static const dab bust[] = {
    {{7.8f, 129.5f, 10},   {5.8f, 6, 7},        {0.9f, -1.2f, 5.2f}, 0},
    {{7.8f, 129.5f, 10},   {3.4f, 3.6f, 7},     {0, 0, -1.5f},      0},      // rounds the peak
};

static const dab belly[] = {
    {{0, 106, 10},         {12, 11, 8},         {0, -1.2f, 3.8f},   0},
};
// clang-format on

// The sum of the dabs at a point of the left side.
static v3 brush(const dab *dabs, size_t count, v3 point)
{
    v3 push = V3_ZERO;
    for (const dab *d = dabs; d < dabs + count; d++) {
        const float across = (point.x - d->centre[0]) / d->radii[0];
        const float up = (point.y - d->centre[1] + d->arch * across * across) / d->radii[1];
        const float distance2 = across * across + up * up + f_square((point.z - d->centre[2]) / d->radii[2]);
        if (distance2 < 9)
            push = v3_add_scaled(push, v3_load(d->push), expf(-distance2));
    }
    return push;
}

// A cap of short hair, above a line that runs from the forehead round the ear to the nape.
static v3 hair(v3 point)
{
    const float nape_to_ear = 6.5f * f_smoothstep(point.z, -7.5f, -1);
    const float hairline = 159.2f + nape_to_ear + 4.4f * f_smoothstep(point.z, 1.5f, 8.5f);
    const float thickness = f_lerp(0.4f, 0.7f, f_ramp(point.y, 162, 171));
    const v3 outwards = v3_unit(v3_sub(point, v3_make(0, 165, 0)));
    return v3_scale(outwards, thickness * f_smoothstep(point.y - hairline, -0.6f, 0.8f));
}

static v3 relief(const vrrig_mannequin_desc *shape, v3 point)
{
    if (point.y > 149) {
        const float depth = (1 - 0.12f * shape->feminine) * (1 - shape->cartoon);
        const v3 features = v3_add_scaled(v3_scale(brush(face, VRRIGI_COUNT_OF(face), point), depth),
                                          brush(doll_face, VRRIGI_COUNT_OF(doll_face), point), shape->cartoon);
        return v3_scale(v3_add(features, hair(point)), shape->head_size);
    }
    const float fat = f_max(shape->build, 0);
    v3 push = brush(figure, VRRIGI_COUNT_OF(figure), point);
    push = v3_add_scaled(push, brush(muscles, VRRIGI_COUNT_OF(muscles), point), (1 - shape->feminine) * (1 - fat / 2));
    push = v3_add_scaled(push, brush(bust, VRRIGI_COUNT_OF(bust), point), shape->feminine);
    return v3_scale(v3_add_scaled(push, brush(belly, VRRIGI_COUNT_OF(belly), point), fat), 1 - 0.7f * shape->cartoon);
}

void vrrigi_cage_sculpt(vrrigi_cage *cage, const vrrigi_physique *physique)
{
    for (uint32_t i = 0; i < cage->vertex_count; i++) {
        vrrigi_cage_vertex *vertex = &cage->vertices[i];
        if (vertex->material > 0)
            continue;
        const v3 at = vertex->reference;
        v3 push = relief(&physique->shape, v3_make(fabsf(at.x), at.y, at.z));
        push.x *= f_clamp(at.x, -1, 1); // the two sides meet without a step
        vertex->position = v3_add_scaled(vertex->position, push, physique->unit);
        vertex->position.y = f_max(vertex->position.y, 0); // the floor flattens the soles
    }
}
