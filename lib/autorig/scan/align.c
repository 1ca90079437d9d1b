// Iterated closest points, point to plane and in both directions, from coarse to fine. The pairs count for more as
// they close, so a bare body is followed closely and clothes only loosely.
#include "autorig/scan/align.h"

#include "autorig/scan/step.h"
#include "geometry/proxy.h"

// Neighbouring pairs err alike: together they are worth about this many that do not.
#define INDEPENDENT_PAIRS 600

// The cosine between partners' normals.
#define LEAST_FACING 0.3f

// Hands have small parts, and get this many times their share of the samples.
#define HAND_SAMPLING 4

// Lengths are parts of the height.
typedef struct fitting_stage {
    uint32_t rounds, samples; // a side
    float reach_from, reach_to;
    float joint_doubt; // how far a joint that was found may be from the model's
    bool moves_fingers;
} fitting_stage;

static const fitting_stage joints_alone = {8, 0, 0, 0, 0.015f, false};
static const fitting_stage coarse = {9, 500, 0.1f, 0.05f, 0.025f, false};
static const fitting_stage fine = {12, 2500, 0.05f, 0.03f, 0.03f, true};

#define TIP_LENGTH 0.08f // of a hand or a foot, beyond its joint
#define ASTRAY 0.04f
#define MOST_ROLL RADIANS(110) // of a whole arm, from the model's pose
#define HINT_DOUBT 2e-4f
#define FINGER_DOUBT 4e-3f

// Where a bone's joint is thought to be.
typedef struct landmark {
    v3 position;
    bool is_known, is_hint;
} landmark;

typedef struct fitting {
    vrrigi_alignment *a;
    vrrigi_step step;
    landmark landmarks[VRRIG_BONE_COUNT];
    float *model_masses;
} fitting;

// Rigs agree on the joints of the limbs, and of the fingers if all five were told apart; on the trunk's they do not.
static bool is_landmark(const vrrig_skeleton *found, vrrig_bone bone)
{
    const vrrig_bone left = vrrigi_bone_left(bone);
    if (left > VRRIG_BONE_LEFT_HAND)
        return found->humanoid[vrrigi_bone_on(vrrigi_bone_side(bone), VRRIG_BONE_LEFT_LITTLE_PROXIMAL)] != VRRIG_NONE;
    return left == VRRIG_BONE_HEAD || (left >= VRRIG_BONE_LEFT_UPPER_LEG && left != VRRIG_BONE_LEFT_SHOULDER);
}

// `is_turned` takes the scan to face the other way, where toes and fingers that were found mean nothing.
static void set_landmarks(fitting *f, const vrrig_skeleton *found, const vrrig_rig_desc *desc, bool is_turned)
{
    const vrrigi_surface *scan = &f->a->scan.surface;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const vrrig_bone left = vrrigi_bone_left(bone);
        const bool swaps = is_turned && left >= VRRIG_BONE_LEFT_EYE;
        const int32_t joint = found->humanoid[swaps ? vrrigi_bone_on(!vrrigi_bone_side(bone), left) : bone];
        const bool is_lost = is_turned && (left == VRRIG_BONE_LEFT_TOES || left > VRRIG_BONE_LEFT_HAND);
        f->landmarks[bone] = (landmark){0};
        if (joint != VRRIG_NONE && body_has(f->a->body, bone))
            f->landmarks[bone] = (landmark){surface_from_model(scan, found->positions[joint]),
                                            .is_known = !is_lost && is_landmark(found, bone)};
    }
    for (uint32_t i = 0; i < desc->hint_count; i++) {
        const int32_t bone = vrrig_bone_find(desc->hints[i].joint);
        if (bone != VRRIG_NONE && body_has(f->a->body, (vrrig_bone)bone))
            f->landmarks[bone] = (landmark){surface_from_model(scan, v3_load(desc->hints[i].position)), true, true};
    }
}

static float head_to_ankle(const v3 *head, const v3 *leg)
{
    return v3_distance(*head, leg[0]) + v3_distance(leg[0], leg[1]) + v3_distance(leg[1], leg[2]);
}

static void stand_up(const fitting *f, v3 up, v3 forward)
{
    vrrigi_alignment *a = f->a;
    const vrrig_skeleton *skeleton = a->body->skeleton;
    v3 ours[VRRIG_BONE_COUNT], theirs[VRRIG_BONE_COUNT];
    a->posture = (vrrigi_posture){.hips = f->landmarks[VRRIG_BONE_HIPS].position};
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        a->posture.turns[bone] = QUAT_IDENTITY;
        ours[bone] = body_has(a->body, bone) ? skeleton->positions[skeleton->humanoid[bone]] : V3_ZERO;
        theirs[bone] = f->landmarks[bone].position;
    }
    a->posture.turns[VRRIG_BONE_HIPS] = quat_from_xy(v3_cross(up, forward), up);
    const float ratio = head_to_ankle(theirs + VRRIG_BONE_HEAD, theirs + VRRIG_BONE_LEFT_UPPER_LEG) /
                        (head_to_ankle(ours + VRRIG_BONE_HEAD, ours + VRRIG_BONE_LEFT_UPPER_LEG) + 1e-6f);
    a->height = a->posture.scale = f_clamp(ratio, 0.2f, 2);
}

// Geman and McClure's weight: a miss of several times `usual` is taken for a mistake.
static float trust(float miss, float usual)
{
    return 1 / f_square(1 + f_square(miss / usual));
}

static void wish_landmarks(fitting *f, const fitting_stage *stage)
{
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        const landmark *mark = &f->landmarks[bone];
        if (!mark->is_known)
            continue;
        const bool is_finger = vrrigi_bone_left(bone) > VRRIG_BONE_LEFT_HAND;
        const v3 miss = v3_sub(mark->position, f->step.frames.posed[bone]);
        const float share = mark->is_hint                       ? HINT_DOUBT
                            : is_finger && stage->moves_fingers ? FINGER_DOUBT
                                                                : stage->joint_doubt;
        const float doubt = share * f->a->height;
        const float weight =
            (stage->samples && !mark->is_hint ? trust(v3_length(miss), 3 * doubt) : 1) / f_square(doubt);
        for (int axis = 0; axis < 3; axis++)
            vrrigi_step_wish(&f->step, body_bone_point(f->a->body, bone), v3_make(axis == 0, axis == 1, axis == 2),
                             miss.raw[axis], weight);
    }
}

static float mean_distance(const vrrigi_alignment *a, float most)
{
    double sum = 0, shares = 1e-9;
    for (const vrrigi_pair *pair = a->pairs; pair < a->pairs + a->model.count + a->scan.count; pair++) {
        sum += pair->share * f_min(pair->distance, most);
        shares += pair->share;
    }
    return (float)(sum / shares);
}

float vrrigi_alignment_error(const vrrigi_alignment *alignment)
{
    return mean_distance(alignment, alignment->height);
}

static void wish_pairs(fitting *f, float reach)
{
    const vrrigi_alignment *a = f->a;
    const float usual = f_max(1.25f * mean_distance(a, reach), 5e-4f * a->height);
    const float weight = INDEPENDENT_PAIRS / 2.0f / f_square(usual);
    for (const vrrigi_pair *pair = a->pairs; pair < a->pairs + a->model.count + a->scan.count; pair++)
        if (pair->distance <= reach && pair->share > 0)
            vrrigi_step_wish(&f->step, pair->vertex, pair->normal, pair->gap,
                             weight * pair->share * trust(pair->distance, f_max(3 * usual, reach / 4)));
}

// The job holds the new tree.
static vrrig_result pose_model(vrrigi_job *job, vrrigi_alignment *a)
{
    vrrigi_surface *surface = &a->model.surface;
    VRRIGI_TRY(vrrigi_posture_place(job, a->body, &a->posture, 0, surface->vertex_count, surface->positions));
    vrrigi_surface_update(surface);
    return vrrigi_tree_create(job, surface, NULL, &a->model.tree);
}

static vrrig_result pick_samples(vrrigi_job *job, const fitting *f, uint32_t count)
{
    vrrigi_alignment *a = f->a;
    const uint32_t most = u32_min(count, 2 * a->model.surface.vertex_count);
    VRRIGI_TRY(pose_model(job, a));
    for (uint32_t v = 0; v < a->model.surface.vertex_count; v++) {
        vrrigi_influence holders[VRRIG_MAX_INFLUENCES];
        vrrigi_body_holders(a->body, v, holders);
        const bool is_hand = vrrigi_bone_region(holders[0].joint) == VRRIGI_HAND;
        f->model_masses[v] = a->model.surface.areas[v] * (is_hand ? HAND_SAMPLING : 1);
    }
    VRRIGI_TRY(vrrigi_samples_pick(job, &a->model, f->model_masses, most));
    VRRIGI_TRY(vrrigi_samples_pick(job, &a->scan, a->scan.surface.areas, most));
    VRRIGI_SCRATCH(job, a->pairs, a->model.count + a->scan.count);
    return VRRIG_OK;
}

static vrrig_result run_stage(vrrigi_job *job, fitting *f, const fitting_stage *stage)
{
    vrrigi_alignment *a = f->a;
    if (stage->samples)
        VRRIGI_TRY(pick_samples(job, f, stage->samples));
    for (uint32_t round = 0; round < stage->rounds; round++) {
        const float done = (float)round / (float)stage->rounds;
        vrrigi_step_begin(&f->step, &a->posture, stage->moves_fingers);
        wish_landmarks(f, stage);
        if (stage->samples) {
            const uint64_t mark = vrrigi_scratch_mark(job);
            const float reach = a->height * f_lerp(stage->reach_from, stage->reach_to, done);
            VRRIGI_TRY(
                vrrigi_progress_step(job, "fitting the body", (uint64_t)64 * round, (uint64_t)64 * stage->rounds));
            VRRIGI_TRY(pose_model(job, a));
            VRRIGI_TRY(vrrigi_pairs_find(job, &a->model, &a->scan, reach, LEAST_FACING, a->pairs));
            wish_pairs(f, reach);
            vrrigi_scratch_rewind(job, mark);
        }
        vrrigi_step_take(&f->step, stage->samples ? 1 : 4);
    }
    return VRRIG_OK;
}

typedef struct attempt {
    vrrigi_posture posture;
    landmark landmarks[VRRIG_BONE_COUNT];
    float error;
    bool has_stray;
    v3 stray; // of the scan's samples that the model does not cover, the farthest from the trunk
} attempt;

static void find_stray(const vrrigi_alignment *a, attempt *best)
{
    float farthest = 0;
    for (uint32_t i = 0; i < a->scan.count; i++) {
        const v3 point = a->scan.surface.positions[a->scan.vertices[i]];
        const float distance =
            v3_distance(point, a->posture.hips) + v3_distance(point, best->landmarks[VRRIG_BONE_HEAD].position);
        if (a->pairs[a->model.count + i].distance > ASTRAY * a->height && distance > farthest) {
            farthest = distance;
            best->has_stray = true;
            best->stray = point;
        }
    }
}

// A hand that has lost its thumb to a hole may have its fingers counted from the wrong side. No arm rolls that far.
static bool forget_flipped_fingers(fitting *f, int side)
{
    vrrigi_posture *posture = &f->a->posture;
    const vrrig_bone arm = vrrigi_bone_on(side, VRRIG_BONE_LEFT_UPPER_ARM);
    const v3 *joints = f->step.frames.unposed + arm;
    float roll = 0;
    for (uint32_t i = 0; i < 3; i++)
        roll += quat_twist(posture->turns[arm + i], v3_unit(v3_sub(joints[i ? 2 : 1], joints[i ? 1 : 0])));
    if (fabsf(roll) < MOST_ROLL)
        return false;
    for (vrrig_bone bone = arm; bone <= vrrigi_bone_on(side, VRRIG_BONE_LEFT_LITTLE_DISTAL); bone++) {
        posture->turns[bone] = QUAT_IDENTITY;
        f->landmarks[bone].is_known &= bone < arm + 3 || f->landmarks[bone].is_hint;
    }
    return true;
}

// Fits coarsely from the landmarks and the posture in hand. Unless that is clearly better, goes back to the best.
static vrrig_result try_start(vrrigi_job *job, fitting *f, attempt *best)
{
    vrrigi_alignment *a = f->a;
    VRRIGI_TRY(run_stage(job, f, &joints_alone));
    for (int side = 0; side < 2; side++)
        if (forget_flipped_fingers(f, side))
            VRRIGI_TRY(run_stage(job, f, &joints_alone));
    VRRIGI_TRY(run_stage(job, f, &coarse));
    const float error = mean_distance(a, coarse.reach_to * a->height);
    if (error < 0.9f * best->error) {
        *best = (attempt){a->posture, .error = error};
        memcpy(best->landmarks, f->landmarks, sizeof f->landmarks);
        find_stray(a, best);
    }
    a->posture = best->posture;
    memcpy(f->landmarks, best->landmarks, sizeof f->landmarks);
    return VRRIG_OK;
}

// Has a limb reach for a point with its tip, in place of all that was known of it. False if it is not of that length.
static bool reach_for(fitting *f, vrrig_bone limb, v3 tip)
{
    vrrigi_alignment *a = f->a;
    vrrigi_bone_frames frames;
    vrrigi_posture_frames(a->body, &a->posture, &frames);
    const v3 *joints = frames.posed + limb;
    const float length = v3_distance(joints[0], joints[1]) + v3_distance(joints[1], joints[2]);
    const float distance = v3_distance(joints[0], tip) - TIP_LENGTH * a->height;
    if (distance < 0.6f * length || distance > 1.4f * length)
        return false;
    for (vrrig_bone bone = 0; bone < VRRIG_BONE_COUNT; bone++) {
        int32_t above = (int32_t)bone;
        while (above > (int32_t)limb)
            above = vrrigi_bone_parent((vrrig_bone)above);
        const bool is_in_limb = above == (int32_t)limb;
        if (!f->landmarks[bone].is_hint)
            f->landmarks[bone] = (landmark){frames.posed[bone], .is_known = f->landmarks[bone].is_known && !is_in_limb};
        a->posture.turns[bone] = is_in_limb ? QUAT_IDENTITY : a->posture.turns[bone];
    }
    const v3 end = v3_add_scaled(joints[0], v3_unit(v3_sub(tip, joints[0])), f_min(distance, length));
    if (!f->landmarks[limb + 2].is_hint)
        f->landmarks[limb + 2] = (landmark){end, .is_known = true};
    return true;
}

// A hole can hide a limb from the finder. The limb is then what the model has left bare.
static vrrig_result try_limbs(vrrigi_job *job, fitting *f, attempt *best)
{
    static const vrrig_bone limbs[] = {VRRIG_BONE_LEFT_UPPER_ARM, VRRIG_BONE_RIGHT_UPPER_ARM, VRRIG_BONE_LEFT_UPPER_LEG,
                                       VRRIG_BONE_RIGHT_UPPER_LEG};
    float errors[VRRIGI_COUNT_OF(limbs)] = {0}; // of the fit that each was last tried on
    for (uint32_t i = 0; i < 8 && best->has_stray; i++) {
        const bool is_new = errors[i % 4] != best->error;
        errors[i % 4] = best->error;
        if (is_new && reach_for(f, limbs[i % 4], best->stray))
            VRRIGI_STAGE(job, (float)i / 8, (float)(i + 1) / 8, try_start(job, f, best));
    }
    return VRRIG_OK;
}

static vrrig_result fit_coarsely(vrrigi_job *job, fitting *f, const vrrigi_findings *found, const vrrig_rig_desc *desc)
{
    // The finder tells the front by the feet, which may be cut off or turned out. A whole body tells it better.
    const int facings = desc->hint_count || v3_length2(v3_load(desc->forward)) > 0 ? 1 : 2;
    attempt best = {.error = INFINITY};
    for (int is_turned = 0; is_turned < facings; is_turned++) {
        set_landmarks(f, found->skeleton, desc, is_turned);
        stand_up(f, found->up, is_turned ? v3_negate(found->forward) : found->forward);
        VRRIGI_STAGE(job, is_turned ? 0.4f : 0, is_turned ? 0.8f : 0.4f, try_start(job, f, &best));
    }
    VRRIGI_STAGE(job, 0.8f, 1, try_limbs(job, f, &best));
    return VRRIG_OK;
}

vrrig_result vrrigi_align(vrrigi_job *job, const vrrig_body *body, const vrrigi_surface *scan,
                          const vrrigi_findings *found, const vrrig_rig_desc *desc, vrrigi_alignment *out)
{
    vrrigi_proxy proxy;
    fitting f = {.a = out};
    VRRIGI_TRY(vrrigi_proxy_create(job, scan, VRRIGI_PROXY_VERTICES, &proxy));
    *out = (vrrigi_alignment){.body = body, .scan.surface = proxy.surface};
    VRRIGI_TRY(vrrigi_tree_create(job, &out->scan.surface, NULL, &out->scan.tree));
    VRRIGI_TRY(vrrigi_body_surface(job, body, &out->model.surface));
    out->model.surface.centre = scan->centre;
    out->model.surface.size = scan->size;
    VRRIGI_SCRATCH(job, f.model_masses, body->mesh->vertex_count);
    VRRIGI_TRY(vrrigi_step_create(job, body, &f.step));

    VRRIGI_STAGE(job, 0, 0.4f, fit_coarsely(job, &f, found, desc));
    VRRIGI_STAGE(job, 0.4f, 1, run_stage(job, &f, &fine));
    VRRIGI_TRY(pose_model(job, out));
    VRRIGI_TRY(vrrigi_pairs_find(job, &out->model, &out->scan, INFINITY, -2, out->pairs));
    return VRRIG_OK;
}
