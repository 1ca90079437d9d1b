#include "geometry/chordal_axis.h"

// Past a node, the axis only closes the shape off if it runs on for less than this many radii. The corners of a square
// end are 1.41 radii from its centre.
#define CAP_RADII 1.6f

// An inner edge through which the axis can leave the triangles that it has reached.
typedef struct doorway {
    uint32_t edge;
    int32_t node;
    float width;
} doorway;

typedef struct tracer {
    const v3 *points;
    const vrrigi_triangulation *mesh;
    vrrigi_chordal_axis axis;
    doorway *doors;
    uint32_t door_count;
    bool *reached;
} tracer;

static float flat_distance(v3 a, v3 b)
{
    return sqrtf(f_square(a.x - b.x) + f_square(a.y - b.y));
}

static v3 corner(const tracer *t, uint32_t edge)
{
    return t->points[t->mesh->corners[edge]];
}

// The centre of the smallest circle round a triangle: the circumcentre, or the middle of an obtuse one's long side.
static vrrigi_chordal_node centre_of(const tracer *t, uint32_t triangle)
{
    v3 corners[3];
    float opposite[3];
    for (uint32_t k = 0; k < 3; k++)
        corners[k] = corner(t, 3 * triangle + k);
    for (int k = 0; k < 3; k++)
        opposite[k] = flat_distance(corners[(k + 1) % 3], corners[(k + 2) % 3]);
    const float longest = v3_largest(v3_load(opposite));

    v3 sum = V3_ZERO;
    float total = 0;
    for (int k = 0; k < 3; k++) {
        const v3 b = corners[(k + 1) % 3], c = corners[(k + 2) % 3];
        const float own = f_square(opposite[k] / longest);
        const float share =
            own * (f_square(opposite[(k + 1) % 3] / longest) + f_square(opposite[(k + 2) % 3] / longest) - own);
        if (opposite[k] == longest && share < 1e-4f)
            return (vrrigi_chordal_node){v3_lerp(b, c, 0.5f), longest / 2, VRRIG_NONE, VRRIGI_CHORDAL_JUNCTION, 0, 0};
        sum = v3_add_scaled(sum, corners[k], share);
        total += share;
    }
    const v3 centre = v3_scale(sum, 1 / total);
    return (vrrigi_chordal_node){centre, flat_distance(centre, corners[0]), VRRIG_NONE, VRRIGI_CHORDAL_JUNCTION, 0, 0};
}

static uint32_t choose_root(const tracer *t, const v3 *anchor)
{
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t triangle = 0; triangle < t->mesh->triangle_count; triangle++) {
        const vrrigi_chordal_node centre = centre_of(t, triangle);
        const float cost = anchor ? flat_distance(centre.position, *anchor) : -centre.radius;
        if (cost < least) {
            least = cost;
            best = triangle;
        }
    }
    return best;
}

static int32_t add_node(tracer *t, vrrigi_chordal_node node, int32_t parent)
{
    node.parent = parent;
    t->axis.nodes[t->axis.count] = node;
    return (int32_t)t->axis.count++;
}

static void open_door(tracer *t, uint32_t edge, int32_t node)
{
    if (t->mesh->twins[edge] != VRRIG_NONE)
        t->doors[t->door_count++] = (doorway){edge, node, flat_distance(corner(t, edge), corner(t, edge_next(edge)))};
}

// Taking the widest door first leaves each loop to be cut where it is narrowest.
static doorway take_widest_door(tracer *t)
{
    uint32_t widest = 0;
    for (uint32_t i = 1; i < t->door_count; i++)
        if (t->doors[i].width > t->doors[widest].width)
            widest = i;
    const doorway door = t->doors[widest];
    t->doors[widest] = t->doors[--t->door_count];
    return door;
}

static void pass_through(tracer *t, doorway door)
{
    const uint32_t entry = (uint32_t)t->mesh->twins[door.edge], triangle = entry / 3;
    const vrrigi_chordal_node chord = {.position = v3_lerp(corner(t, door.edge), corner(t, entry), 0.5f),
                                       .radius = door.width / 2,
                                       .kind = t->reached[triangle] ? VRRIGI_CHORDAL_CUT : VRRIGI_CHORDAL_CHORD,
                                       .left = t->mesh->corners[entry],
                                       .right = t->mesh->corners[door.edge]};
    int32_t node = add_node(t, chord, door.node);
    if (t->reached[triangle])
        return;
    t->reached[triangle] = true;

    const uint32_t right = edge_next(entry), left = edge_previous(entry);
    const int exits = (t->mesh->twins[left] != VRRIG_NONE) + (t->mesh->twins[right] != VRRIG_NONE);
    if (exits == 0)
        add_node(t, (vrrigi_chordal_node){.position = corner(t, left), .kind = VRRIGI_CHORDAL_TIP}, node);
    if (exits == 2)
        node = add_node(t, centre_of(t, triangle), node);
    open_door(t, right, node);
    open_door(t, left, node);
}

vrrig_result vrrigi_chordal_axis_find(vrrigi_job *job, const v3 *points, const vrrigi_triangulation *triangulation,
                                      const v3 *anchor, vrrigi_chordal_axis *out)
{
    tracer t = {.points = points, .mesh = triangulation};
    VRRIGI_SCRATCH(job, t.axis.nodes, 3 * (size_t)triangulation->triangle_count + 1);
    const uint64_t mark = vrrigi_scratch_mark(job);
    VRRIGI_SCRATCH(job, t.doors, (size_t)triangulation->triangle_count + 2);
    VRRIGI_SCRATCH(job, t.reached, triangulation->triangle_count);

    const uint32_t root = choose_root(&t, anchor);
    t.reached[root] = true;
    add_node(&t, centre_of(&t, root), VRRIG_NONE);
    for (uint32_t k = 0; k < 3; k++)
        open_door(&t, 3 * root + k, 0);
    while (t.door_count > 0)
        pass_through(&t, take_widest_door(&t));
    vrrigi_scratch_rewind(job, mark);
    *out = t.axis;
    return VRRIG_OK;
}

// The longest way down from a node.
typedef struct descent {
    float length;
    int32_t next;
    bool is_limb; // more lies ahead than a cap

    int32_t number; // among the nodes that stay, or VRRIG_NONE
} descent;

static void measure_descents(const vrrigi_chordal_axis *axis, descent *ways)
{
    for (uint32_t i = 0; i < axis->count; i++)
        ways[i].next = VRRIG_NONE;
    for (uint32_t i = axis->count - 1; i > 0; i--) {
        const vrrigi_chordal_node *node = &axis->nodes[i];
        descent *above = &ways[node->parent];
        if (node->kind == VRRIGI_CHORDAL_CUT) // the shape goes on there, so it has no cap
            ways[i].length = 2 * CAP_RADII * node->radius;
        ways[i].is_limb = ways[i].length > CAP_RADII * node->radius;
        const float length = ways[i].length + flat_distance(node->position, axis->nodes[node->parent].position);
        if (above->next == VRRIG_NONE || length > above->length) {
            above->length = length;
            above->next = (int32_t)i;
        }
    }
}

// Judged where the branch leaves its junction's circle: inside that, even a hair looks long.
static bool stands_out(const vrrigi_chordal_axis *axis, const descent *ways, int32_t first, float shortest)
{
    const vrrigi_chordal_node *junction = &axis->nodes[axis->nodes[first].parent];
    for (int32_t i = first; i != VRRIG_NONE; i = ways[i].next) {
        const float outside = flat_distance(axis->nodes[i].position, junction->position) - junction->radius;
        if (outside >= 0 && (ways[i].length + outside < shortest || ways[i].is_limb))
            return ways[i].length + outside >= shortest;
    }
    return false;
}

vrrig_result vrrigi_chordal_axis_prune(vrrigi_job *job, vrrigi_chordal_axis *axis, float shortest)
{
    descent *ways;
    VRRIGI_SCRATCH(job, ways, axis->count);
    measure_descents(axis, ways);
    for (uint32_t i = 1; i < axis->count; i++) {
        const descent *above = &ways[axis->nodes[i].parent];
        const bool continues = above->next == (int32_t)i;
        const bool stays =
            above->number != VRRIG_NONE && (continues ? ways[i].is_limb : stands_out(axis, ways, (int32_t)i, shortest));
        ways[i].number = stays ? 0 : VRRIG_NONE;
    }
    uint32_t kept = 1;
    for (uint32_t i = 1; i < axis->count; i++) {
        if (ways[i].number == VRRIG_NONE)
            continue;
        ways[i].number = (int32_t)kept;
        axis->nodes[kept] = axis->nodes[i];
        axis->nodes[kept].parent = ways[axis->nodes[kept].parent].number;
        kept++;
    }
    axis->count = kept;
    vrrigi_scratch_free(job, ways);
    return VRRIG_OK;
}
