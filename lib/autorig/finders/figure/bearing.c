// What solvers and retargeting need of a rest pose: a body that is upright, and limbs that show which way they fold.
#include "autorig/finders/figure/figure.h"

#define SHORTEST_BONE 0.01f
#define MOST_ASKEW 0.3f      // of the way across: how far one hip or shoulder may be above or ahead of the other
#define MOST_SIDE_LEAN 0.25f // of the trunk, over its height

// Of a limb's length, at its middle joint.
#define LEAST_BEND 0.012f      // under 3 degrees, which a solver can read and an eye cannot
#define PLAINLY_BENT 0.06f     // this far aside, or an elbow this far forward, is a pose;
#define BIRD_LEG 0.17f         // a knee must be this far back to be meant so
#define MOST_MARKER_MISS 0.03f // a hint that is farther the wrong way is meant too
#define ROOM_SHARE 0.7f        // of the way to the skin, that a joint may be moved

static void move(vrrigi_mark *mark, v3 position)
{
    vrrigi_mark_place(mark, position, mark->confidence);
}

// Each side's view is the other's mirror image, so the two are as far apart as the sum of their x.
static void keep_abreast(vrrigi_figure *figure, vrrig_bone left)
{
    for (int side = 0; side < 2; side++) {
        vrrigi_mark *mark = vrrigi_figure_mark(figure, side, left);
        const v3 twin = vrrigi_figure_mark(figure, !side, left)->position, own = mark->position;
        const float apart = f_max(own.x + twin.x, 2 * SHORTEST_BONE), slack = MOST_ASKEW * apart;
        move(mark, v3_make(apart - twin.x, f_clamp(own.y, twin.y - slack, twin.y + slack),
                           f_clamp(own.z, twin.z - slack, twin.z + slack)));
    }
}

static void keep_above(vrrigi_mark *mark, v3 below)
{
    const v3 own = mark->position;
    move(mark,
         v3_make(own.x, f_max(own.y, below.y + f_max(SHORTEST_BONE, fabsf(own.x - below.x) / MOST_SIDE_LEAN)), own.z));
}

static void keep_apart(vrrigi_mark *bone, v3 way)
{
    if (v3_distance(bone[0].position, bone[1].position) >= SHORTEST_BONE)
        return;
    if (bone[1].pinned)
        move(&bone[0], v3_add_scaled(bone[1].position, way, -SHORTEST_BONE));
    move(&bone[1], v3_add_scaled(bone[0].position, way, SHORTEST_BONE));
}

static void keep_human(vrrigi_figure *figure)
{
    keep_abreast(figure, VRRIG_BONE_LEFT_UPPER_LEG);
    keep_abreast(figure, VRRIG_BONE_LEFT_UPPER_ARM);
    const v3 right_hip = v3_mul(figure->marks[VRRIG_BONE_RIGHT_UPPER_LEG].position, v3_make(-1, 1, 1));
    const v3 pelvis = v3_lerp(figure->marks[VRRIG_BONE_LEFT_UPPER_LEG].position, right_hip, 0.5f);
    keep_above(&figure->marks[VRRIG_BONE_NECK], v3_add_scaled(pelvis, V3_Y, 2 * SHORTEST_BONE));
    keep_above(&figure->marks[VRRIG_BONE_HEAD], v3_make(pelvis.x, pelvis.y + 4 * SHORTEST_BONE, 0));
    vrrigi_mark *head = &figure->marks[VRRIG_BONE_HEAD];
    head->end.y = f_max(head->end.y, head->position.y + SHORTEST_BONE);
    for (int side = 0; side < 2; side++) {
        vrrigi_mark *arm = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_ARM);
        vrrigi_mark *leg = vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_LEG);
        move(&arm[0], v3_max(arm[0].position, v3_make(-INFINITY, pelvis.y + 2 * SHORTEST_BONE, -INFINITY)));
        move(&leg[1], v3_min(leg[1].position, v3_make(INFINITY, leg[0].position.y, INFINITY)));
        for (int bone = 0; bone < 2; bone++) {
            keep_apart(&arm[bone], V3_X);
            keep_apart(&leg[bone], v3_negate(V3_Y));
        }
        const v3 ahead = v3_scale(V3_Z, f_max(leg[2].position.z + SHORTEST_BONE / 2 - leg[3].position.z, 0));
        move(&leg[3], v3_add(leg[3].position, ahead));
        leg[3].end = v3_add(leg[3].end, ahead);
    }
}

static float room_for(const vrrigi_view *view, const vrrigi_mark *mark, v3 way)
{
    return mark->pinned ? 0 : ROOM_SHARE * vrrigi_clearance(view, mark->position, way, VRRIGI_ACROSS_TRUNK);
}

// The middle joint moves as far as it has room to. Then the two ends give way, and at last it moves all the same.
static void ensure_bend(const vrrigi_view *view, vrrigi_mark *limb, v3 towards, float most_reversed)
{
    const v3 start = limb[0].position, end = limb[2].position;
    const float length = v3_distance(start, end);
    const v3 offset = v3_sub(limb[1].position, v3_nearest_on_segment(limb[1].position, start, end));
    const v3 way = v3_unit(v3_reject(towards, v3_unit(v3_sub(end, start)))), aside = v3_reject(offset, way);
    const float bend = v3_dot(offset, way), lacking = f_max(LEAST_BEND * length - bend, 0);
    if (v3_length(aside) > PLAINLY_BENT * length ||
        -bend > (limb[1].pinned ? MOST_MARKER_MISS : most_reversed) * length)
        return;
    const float left_over = f_max(lacking - room_for(view, &limb[1], way), 0);
    float given = 0;
    for (int i = 0; i < 3; i += 2) {
        const float step =
            f_min(left_over * (limb[2 - i].pinned ? 2.0f : 1.0f), room_for(view, &limb[i], v3_negate(way)));
        move(&limb[i], v3_add_scaled(limb[i].position, way, -step));
        given += step / 2;
    }
    const float too_far_aside = f_max(v3_length(aside) - (bend + lacking) / 2, 0);
    move(&limb[1],
         v3_add_scaled(v3_add_scaled(limb[1].position, way, lacking - given), v3_unit(aside), -too_far_aside));
}

void vrrigi_figure_complete(vrrigi_figure *figure)
{
    keep_human(figure);
    for (int side = 0; side < 2; side++) {
        const vrrigi_view *view = &figure->views[side];
        ensure_bend(view, vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_ARM), v3_negate(V3_Z), PLAINLY_BENT);
        ensure_bend(view, vrrigi_figure_mark(figure, side, VRRIG_BONE_LEFT_UPPER_LEG), V3_Z, BIRD_LEG);
    }
    vrrigi_place_spine(figure);
}
