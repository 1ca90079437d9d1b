// Names disagree between tools ("shoulder" and "leg" each mean two bones), so only the hands, feet and head are taken
// by name. The rest follows from the paths between them, with names as hints.
#include "skeleton/humanoid.h"

#include "skeleton/humanoid_shape.h"

typedef struct finder {
    const vrrig_skeleton *skeleton;
    const vrrigi_joint_name *names;
    int32_t *map;
    int32_t count;
} finder;

// The parts that name a limb's bones, which follow one another in vrrig_bone from `first`.
typedef struct limb {
    vrrig_bone first;
    vrrigi_part any, upper, lower, end;
} limb;

static const limb arm = {VRRIG_BONE_LEFT_UPPER_ARM, VRRIGI_PART_ARM, VRRIGI_PART_UPPER_ARM, VRRIGI_PART_LOWER_ARM,
                         VRRIGI_PART_HAND};
static const limb leg = {VRRIG_BONE_LEFT_UPPER_LEG, VRRIGI_PART_LEG, VRRIGI_PART_UPPER_LEG, VRRIGI_PART_LOWER_LEG,
                         VRRIGI_PART_FOOT};

static bool is_part(const finder *f, int32_t joint, vrrigi_part part)
{
    return f->names[joint].part == part && !f->names[joint].is_helper;
}

static int32_t parent_of(const finder *f, int32_t joint)
{
    return joint == VRRIG_NONE ? VRRIG_NONE : f->skeleton->parents[joint];
}

static float gap(const finder *f, int32_t a, int32_t b)
{
    return v3_distance(f->skeleton->positions[a], f->skeleton->positions[b]);
}

// The first joint of that part and side below `ancestor`, or anywhere for VRRIG_NONE; one that deforms if there is one.
static int32_t find_below(const finder *f, int32_t ancestor, vrrigi_part part, int side)
{
    int32_t found = VRRIG_NONE;
    for (int32_t j = ancestor + 1; j < f->count; j++) {
        if (!is_part(f, j, part) || f->names[j].side != side)
            continue;
        if (ancestor != VRRIG_NONE && !vrrigi_skeleton_is_under(f->skeleton, j, ancestor))
            continue;
        if (f->skeleton->deforms[j])
            return j;
        if (found == VRRIG_NONE)
            found = j;
    }
    return found;
}

// The highest joint of that part strictly between `joint` and its ancestor `stop`.
static int32_t find_above(const finder *f, int32_t joint, int32_t stop, vrrigi_part part)
{
    int32_t found = VRRIG_NONE;
    for (int32_t j = parent_of(f, joint); j > stop; j = parent_of(f, j))
        if (is_part(f, j, part))
            found = j;
    return found;
}

// The same, or else the nearest joint between them that starts a real bone.
static int32_t bone_above(const finder *f, int32_t joint, int32_t stop, vrrigi_part part)
{
    int32_t found = find_above(f, joint, stop, part);
    for (int32_t j = parent_of(f, joint); j > stop && found == VRRIG_NONE; j = parent_of(f, j))
        if (!f->names[j].is_helper && gap(f, j, joint) > 0)
            found = j;
    return found;
}

static int32_t first_child(const finder *f, int32_t joint)
{
    for (int32_t j = joint + 1; j < f->count && joint != VRRIG_NONE; j++)
        if (parent_of(f, j) == joint && !f->names[j].is_helper)
            return j;
    return VRRIG_NONE;
}

// A hand or foot. Controls often share its name, so look for it on a named limb first.
static int32_t find_end(const finder *f, const limb *kind, int side)
{
    const int32_t lower = find_below(f, VRRIG_NONE, kind->lower, side);
    int32_t start = lower;
    if (start == VRRIG_NONE)
        start = find_below(f, VRRIG_NONE, kind->upper, side);
    if (start == VRRIG_NONE)
        start = find_below(f, VRRIG_NONE, kind->any, side);
    const int32_t named = find_below(f, start, kind->end, side);
    if (named != VRRIG_NONE)
        return named;
    return first_child(f, start == lower ? start : first_child(f, start));
}

// Maps a pair of limbs, and returns the joint where they fork.
static int32_t map_limbs(finder *f, const limb *kind)
{
    const int32_t ends[2] = {find_end(f, kind, VRRIGI_LEFT), find_end(f, kind, VRRIGI_RIGHT)};
    const int32_t fork = vrrigi_skeleton_common_ancestor(f->skeleton, ends[0], ends[1]);
    for (int side = 0; side < 2; side++) {
        int32_t *bones = f->map + vrrigi_bone_on(side, kind->first);
        bones[2] = ends[side];
        bones[1] = bone_above(f, bones[2], fork, kind->lower);
        bones[0] = bone_above(f, bones[1], fork, kind->upper);
        if (kind == &arm && fork != VRRIG_NONE)
            bones[-1] = bone_above(f, bones[0], fork, VRRIGI_PART_SHOULDER);
        if (kind == &leg && ends[side] != VRRIG_NONE) {
            const int32_t toes = find_below(f, ends[side], VRRIGI_PART_TOES, side);
            bones[3] = toes != VRRIG_NONE ? toes : first_child(f, ends[side]);
        }
    }
    return fork;
}

// Where no joint is named as the head, it is the last of the spine's or neck's beyond the arms.
static int32_t find_head(const finder *f, int32_t arms_fork)
{
    int32_t head = find_below(f, arms_fork, VRRIGI_PART_HEAD, VRRIG_NONE);
    if (head == VRRIG_NONE)
        head = find_below(f, VRRIG_NONE, VRRIGI_PART_HEAD, VRRIG_NONE);
    for (int32_t j = f->count - 1; j > arms_fork && head == VRRIG_NONE; j--)
        if ((is_part(f, j, VRRIGI_PART_NECK) || is_part(f, j, VRRIGI_PART_SPINE)) && f->names[j].side == VRRIG_NONE &&
            vrrigi_skeleton_is_under(f->skeleton, j, arms_fork))
            head = j;
    return head;
}

// The joint named as the hips that is nearest to where legs and trunk part, or else that place.
static int32_t find_hips(const finder *f, int32_t top, int32_t parting)
{
    int32_t named = VRRIG_NONE;
    for (int32_t j = top; j != VRRIG_NONE && (named == VRRIG_NONE || j >= parting); j = parent_of(f, j))
        if (is_part(f, j, VRRIGI_PART_HIPS))
            named = j;
    return named != VRRIG_NONE ? named : parting;
}

// Maps the joints from above `base` up to `top`: the two ends of the row, and its middle.
static void map_spine(finder *f, int32_t base, int32_t top)
{
    int32_t row[32], count = 0;
    for (int32_t j = top; j > base && count < (int32_t)VRRIGI_COUNT_OF(row); j = parent_of(f, j))
        if (gap(f, j, f->map[VRRIG_BONE_HIPS]) > 0 || j == top)
            row[count++] = j;
    if (count >= 1)
        f->map[VRRIG_BONE_SPINE] = row[count - 1];
    if (count >= 2)
        f->map[VRRIG_BONE_CHEST] = row[(count - 1) / 2];
    if (count >= 3)
        f->map[VRRIG_BONE_UPPER_CHEST] = row[0];
}

static void map_trunk(finder *f, int32_t arms_fork, int32_t legs_fork)
{
    const int32_t head = f->map[VRRIG_BONE_HEAD] = find_head(f, arms_fork);
    int32_t top = vrrigi_skeleton_common_ancestor(f->skeleton, head, arms_fork);
    const int32_t parting = vrrigi_skeleton_common_ancestor(f->skeleton, top, legs_fork);
    if (parting == VRRIG_NONE || top == head)
        return;

    // A 3ds Max biped hangs its clavicles from the neck, and its thighs from the first spine joint.
    while (top > parting && is_part(f, top, VRRIGI_PART_NECK))
        top = parent_of(f, top);
    const int32_t hips = f->map[VRRIG_BONE_HIPS] = find_hips(f, top, parting);
    map_spine(f, parting > hips && parting != top ? parting : hips, top);
    for (int32_t j = parent_of(f, head); j > top; j = parent_of(f, j))
        if (gap(f, j, top) > 0 || f->map[VRRIG_BONE_NECK] == VRRIG_NONE)
            f->map[VRRIG_BONE_NECK] = j;

    f->map[VRRIG_BONE_JAW] = find_below(f, head, VRRIGI_PART_JAW, VRRIG_NONE);
    for (int side = 0; side < 2; side++)
        f->map[vrrigi_bone_on(side, VRRIG_BONE_LEFT_EYE)] = find_below(f, head, VRRIGI_PART_EYE, side);
}

// From 0 for the thumb to 4, or VRRIG_NONE. `thumb_digit` is the thumb's number where fingers are only numbered.
static int finger_of(const finder *f, int32_t joint, int thumb_digit)
{
    const vrrigi_joint_name *name = &f->names[joint];
    if (name->is_helper || name->part < VRRIGI_PART_FINGER)
        return VRRIG_NONE;
    if (name->part == VRRIGI_PART_FINGER)
        return name->digit == VRRIG_NONE ? 1 : name->digit - thumb_digit;
    return (int)(name->part - VRRIGI_PART_THUMB);
}

static void map_fingers(finder *f, int side)
{
    const int32_t hand = f->map[vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND)];
    int thumb_digit = 1;
    for (int32_t j = hand + 1; j < f->count; j++)
        if (finger_of(f, j, 0) == 0 && vrrigi_skeleton_is_under(f->skeleton, j, hand))
            thumb_digit = 0;

    for (int finger = 0; finger < 5; finger++) {
        int32_t row[4], count = 0;
        for (int32_t j = hand + 1; j < f->count && count < 4; j++)
            if (finger_of(f, j, thumb_digit) == finger &&
                vrrigi_skeleton_is_under(f->skeleton, j, count ? row[count - 1] : hand))
                row[count++] = j;
        // VRM has no bone for a finger's metacarpal, which starts nearer to the wrist than to the knuckle.
        const int32_t skip = finger > 0 && count == 4 && gap(f, hand, row[0]) < gap(f, row[0], row[1]);
        int32_t *bones = f->map + vrrigi_bone_on(side, VRRIG_BONE_LEFT_THUMB_METACARPAL) + 3 * finger;
        for (int32_t k = 0; k < 3 && k + skip < count; k++)
            bones[k] = row[k + skip];
    }
}

static bool map_vrm_names(vrrig_skeleton *skeleton)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        skeleton->humanoid[bone] = vrrig_skeleton_find_joint(skeleton, vrrig_bone_name(bone));
    // VRM 0.x has the same names but for the thumb's, which it shifts by one.
    return vrrig_skeleton_check_humanoid(skeleton, NULL) == VRRIG_OK &&
           vrrig_skeleton_find_joint(skeleton, "leftThumbIntermediate") == VRRIG_NONE;
}

// Odd names can lead two bones to one joint.
static void drop_repeats(int32_t *map)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        for (vrrig_bone earlier = 0; earlier < bone; earlier++)
            if (map[earlier] == map[bone])
                map[bone] = VRRIG_NONE;
}

static void map_named(vrrig_skeleton *skeleton, const vrrigi_joint_name *names)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++)
        skeleton->humanoid[bone] = VRRIG_NONE;
    finder f = {skeleton, names, skeleton->humanoid, (int32_t)skeleton->joint_count};
    const int32_t arms_fork = map_limbs(&f, &arm);
    const int32_t legs_fork = map_limbs(&f, &leg);
    map_trunk(&f, arms_fork, legs_fork);
    for (int side = 0; side < 2; side++)
        if (f.map[vrrigi_bone_on(side, VRRIG_BONE_LEFT_HAND)] != VRRIG_NONE)
            map_fingers(&f, side);
    drop_repeats(f.map);
}

vrrig_result vrrigi_humanoid_find(vrrigi_job *job, vrrig_skeleton *skeleton)
{
    if (map_vrm_names(skeleton))
        return VRRIG_OK;
    vrrigi_joint_name *names;
    VRRIGI_SCRATCH(job, names, skeleton->joint_count);
    bool has_sides = false;
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        names[j] = vrrigi_joint_name_read(skeleton->names[j]);
        has_sides |= names[j].part != VRRIGI_PART_UNKNOWN && names[j].side != VRRIG_NONE;
    }
    // Names that tell of limbs are believed even where they fall short, so that the missing bone can be named.
    if (!has_sides)
        VRRIGI_TRY(vrrigi_humanoid_shape_label(job, skeleton, names));
    map_named(skeleton, names);
    vrrigi_scratch_free(job, names);
    return VRRIG_OK;
}
