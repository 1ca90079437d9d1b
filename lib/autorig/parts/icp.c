#include "autorig/parts/icp.h"

#include "geometry/dense.h"

#define LEAST_FACING 0.5f // the cosine of 60 degrees

// The whole skin pulls with a strength of 1.
#define TAG_STRENGTH 3e-4f
#define JOINT_STRENGTH 1e-2f
#define SKIN_SLIP 0.02f
#define FINGER_SHARE 0.15f

// A bone resists a change of shape as if this much skin lay one unit from it, plus a share of the skin that it has.
#define STIFFNESS 1e-6f
#define STIFFNESS_BY_SKIN 1e-3f
#define FIRST_STIFFENING 30 // which fades over the first half of the rounds

// A spot this many mean gaps away pulls a quarter as hard.
#define OUTLIER 2.0f

enum {
    UNKNOWNS = 12
};

typedef struct facing {
    const vrrigi_surface *surface;
    v3 normal;
} facing;

static bool faces_alike(const void *user, uint32_t triangle)
{
    const facing *f = user;
    const v3 normal = surface_area_normal(f->surface, triangle);
    const float dot = v3_dot(normal, f->normal);
    return dot > 0 && dot * dot > f_square(LEAST_FACING) * v3_length2(normal);
}

static void match_skin(const vrrigi_warp *warp, const vrrigi_target *target, vrrigi_tether *springs, uint32_t count)
{
    float mean = 0;
    for (vrrigi_tether *spring = springs; spring < springs + count; spring++) {
        const facing f = {target->surface, vrrigi_warp_normal(warp, &spring->spot)};
        vrrigi_hit hit;
        const bool found = vrrigi_tree_nearest(&target->tree, vrrigi_warp_point(warp, &spring->spot), VRRIGI_ICP_REACH,
                                               &(vrrigi_filter){faces_alike, &f}, &hit);
        spring->gap = found ? hit.distance : VRRIGI_ICP_REACH;
        spring->strength = found ? 1 / (float)count : 0;
        if (found) {
            spring->goal = hit_mix(target->surface, &hit, target->surface->positions);
            spring->normal = v3_unit(surface_area_normal(target->surface, hit.triangle));
        }
        mean += spring->gap / (float)count;
    }
    for (vrrigi_tether *spring = springs; spring < springs + count; spring++)
        spring->strength /= f_square(1 + f_square(spring->gap / (OUTLIER * mean + 1e-4f)));
}

// A tag draws the bones on both sides of it. A joint draws them together: its spot is the difference of their maps.
static uint32_t add_bone_springs(const vrrigi_part_source *source, const vrrigi_pairing *pairing,
                                 vrrigi_tether *springs)
{
    uint32_t count = 0;
    for (vrrig_bone bone = 1; bone < VRRIG_BONE_COUNT; bone++) {
        const int32_t joint = source->skeleton->humanoid[bone];
        if (joint == VRRIG_NONE || source->joint_bones[joint] != bone)
            continue;
        const uint8_t sides[2] = {(uint8_t)bone, (uint8_t)vrrigi_part_source_parent(source, bone)};
        const float share = vrrigi_bone_is_finger(bone) ? FINGER_SHARE : 1;
        const vrrigi_spot hinge = {source->joints[joint], .weights = {1, -1}, .bones = {sides[0], sides[1]}};
        springs[count++] = (vrrigi_tether){hinge, .strength = share * JOINT_STRENGTH, .slip = 1};
        for (int side = 0; side < 2 && pairing->has[bone]; side++) {
            const vrrigi_spot tag = {pairing->from[bone], .weights = {1}, .bones = {sides[side]}};
            springs[count++] = (vrrigi_tether){tag, pairing->to[bone], .strength = share * TAG_STRENGTH, .slip = 1};
        }
    }
    return count;
}

// The normal equations for a change to one bone's map: three columns, and the shift of its pivot.
typedef struct equations {
    double matrix[UNKNOWNS][UNKNOWNS], change[UNKNOWNS];
} equations;

static void add_spring(equations *s, const vrrigi_tether *spring, float weight, v3 arm, v3 miss)
{
    const float lever[4] = {weight * arm.x, weight * arm.y, weight * arm.z, weight};
    const v3 pull = v3_add_scaled(v3_scale(miss, spring->slip), spring->normal, v3_dot(miss, spring->normal));
    float across[UNKNOWNS];
    for (int i = 0; i < UNKNOWNS; i++)
        across[i] = lever[i / 3] * spring->normal.raw[i % 3];
    for (int i = 0; i < UNKNOWNS; i++) {
        s->change[i] += spring->strength * lever[i / 3] * pull.raw[i % 3];
        for (int k = 0; k < UNKNOWNS; k++)
            s->matrix[i][k] += spring->strength * across[i] * across[k];
        for (int k = 0; k < 4; k++)
            s->matrix[i][3 * k + i % 3] += spring->strength * spring->slip * lever[i / 3] * lever[k];
    }
}

// Moves one bone while the others stay. It would like to keep the shape that `stretched` gave it, at any rotation.
static void relax_bone(vrrigi_warp *warp, vrrig_bone bone, v3 pivot, m4 stretched, float stiffening,
                       const vrrigi_tether *springs, uint32_t count)
{
    equations s = {0};
    float skin = 0;
    for (const vrrigi_tether *spring = springs; spring < springs + count; spring++) {
        for (int i = 0; i < VRRIGI_SPOT_BONES; i++) {
            const float weight = spring->spot.weights[i];
            if (spring->spot.bones[i] != bone || weight == 0 || spring->strength == 0)
                continue;
            add_spring(&s, spring, weight, v3_sub(spring->spot.position, pivot),
                       v3_sub(spring->goal, vrrigi_warp_point(warp, &spring->spot)));
            skin += spring->slip < 1 ? weight * spring->strength : 0;
        }
    }
    m4 *map = &warp->maps[bone];
    const quat turn = quat_mul(vrrigi_map_rotation(*map), quat_inverse(vrrigi_map_rotation(stretched)));
    const float stiffness = stiffening * (STIFFNESS * (vrrigi_bone_is_finger(bone) ? f_square(FINGER_SHARE) : 1) +
                                          STIFFNESS_BY_SKIN * skin);
    for (int i = 0; i < UNKNOWNS; i++) {
        s.matrix[i][i] += stiffness;
        if (i < 9)
            s.change[i] +=
                stiffness * (quat_rotate(turn, m4_column(stretched, i / 3)).raw[i % 3] - map->raw[i / 3][i % 3]);
    }
    if (!vrrigi_dense_solve(s.matrix[0], s.change, UNKNOWNS))
        return;
    for (int axis = 0; axis < 3; axis++) {
        map->raw[3][axis] += (float)s.change[9 + axis];
        for (int column = 0; column < 3; column++) {
            map->raw[column][axis] += (float)s.change[3 * column + axis];
            map->raw[3][axis] -= (float)s.change[3 * column + axis] * pivot.raw[column];
        }
    }
}

void vrrigi_icp(const vrrigi_part_source *source, uint32_t spot_count, const vrrigi_target *target,
                const vrrigi_pairing *pairing, int rounds, vrrigi_tether *springs, vrrigi_warp *warp)
{
    vrrigi_warp stretched;
    vrrigi_warp_stretch(&stretched, pairing);
    *warp = stretched;
    for (uint32_t i = 0; i < spot_count; i++)
        springs[i] = (vrrigi_tether){source->spots[i], .slip = SKIN_SLIP};
    const uint32_t count = spot_count + add_bone_springs(source, pairing, springs + spot_count);

    for (int round = 0; round < rounds; round++) {
        const float stiffening = powf(FIRST_STIFFENING, f_ramp((float)round, (float)rounds / 2, 0));
        match_skin(warp, target, springs, spot_count);
        for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
            const int32_t joint = source->skeleton->humanoid[bone];
            if (joint != VRRIG_NONE && source->joint_bones[joint] == bone)
                relax_bone(warp, bone, source->joints[joint], stretched.maps[bone], stiffening, springs, count);
        }
    }
    match_skin(warp, target, springs, spot_count);
}
