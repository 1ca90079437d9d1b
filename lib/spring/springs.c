#include "spring/springs.h"

#include "core/abi.h"

#define LARGEST_NUMBER 1e12f // whose square a float still holds

static const vrrig_springs_desc defaults = {.size = sizeof defaults};

void vrrig_springs_desc_init(vrrig_springs_desc *desc, uint32_t size)
{
    vrrigi_desc_init(desc, size, &defaults, sizeof defaults);
}

static bool is_amount(float value)
{
    return value >= 0 && value <= LARGEST_NUMBER;
}

static bool is_joint_or(int32_t joint, int32_t lowest, const vrrig_skeleton *skeleton)
{
    return joint >= lowest && joint < (int32_t)skeleton->joint_count;
}

const char *vrrigi_capsule_fault(const vrrig_capsule *capsule, const vrrig_skeleton *skeleton)
{
    if (!is_joint_or(capsule->joint, VRRIG_NONE, skeleton))
        return "is on no joint of the skeleton";
    if (!is_amount(v3_length(v3_load(capsule->start))) || !is_amount(v3_length(v3_load(capsule->end))))
        return "has an end that is not finite";
    return is_amount(capsule->radius) ? NULL : "has a radius that is negative or not finite";
}

static const char *find_fault(const vrrig_spring *spring, const vrrig_springs *springs)
{
    const vrrig_skeleton *skeleton = springs->skeleton;
    if (!is_joint_or(spring->center, VRRIG_CENTER_MODEL, skeleton))
        return "has a center that is no joint";
    if (!is_amount(v3_length(v3_load(spring->tail))) || !is_amount(v3_length(v3_load(spring->gravity))))
        return "has a tail or a gravity that is not finite";
    if (!is_amount(spring->stiffness) || !is_amount(spring->radius))
        return "has a stiffness or a radius that is negative or not finite";
    if (!(spring->drag >= 0 && spring->drag <= 1))
        return "has a drag that is not from 0 to 1";
    const uint64_t end = (uint64_t)spring->first_contact + spring->contact_count;
    return end <= springs->desc.contact_count ? NULL : "has contacts past the end of the list";
}

static vrrig_result read_spring(const vrrig_springs *springs, vrrig_spring *spring, bool *taken, vrrig_error *error)
{
    const vrrig_skeleton *skeleton = springs->skeleton;
    if (spring->joint >= skeleton->joint_count)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "a spring is on joint %u, and the skeleton has %u",
                           spring->joint, skeleton->joint_count);
    const char *fault = taken[spring->joint] ? "is given twice" : NULL;
    taken[spring->joint] = true;
    if (is_joint_or(spring->tail_joint, 0, skeleton) &&
        vrrigi_skeleton_is_under(skeleton, skeleton->parents[spring->tail_joint], (int32_t)spring->joint))
        v3_store(spring->tail,
                 m4_point(m4_inverse(skeleton->bind[spring->joint]), skeleton->positions[spring->tail_joint]));
    else if (spring->tail_joint != VRRIG_NONE)
        fault = "has a tail joint that is not below it";
    fault = fault ? fault : find_fault(spring, springs);
    return fault ? VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the spring on \"%s\" %s", skeleton->names[spring->joint],
                               fault)
                 : VRRIG_OK;
}

static vrrig_result check(vrrigi_job *job, const vrrig_springs *springs, vrrig_spring *own)
{
    const vrrig_springs_desc *desc = &springs->desc;
    bool *taken;
    uint64_t contacts = 0;
    VRRIGI_SCRATCH(job, taken, springs->skeleton->joint_count);
    for (uint32_t i = 0; i < desc->spring_count; i++) {
        VRRIGI_TRY(read_spring(springs, &own[i], taken, job->error));
        contacts += own[i].contact_count;
    }
    if (contacts > VRRIG_MAX_SPRING_CONTACTS)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT, "the springs meet more than %d colliders in all",
                           VRRIG_MAX_SPRING_CONTACTS);
    for (uint32_t i = 0; i < desc->collider_count; i++) {
        const char *fault = vrrigi_capsule_fault(&desc->colliders[i], springs->skeleton);
        if (fault)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "collider %u %s", i, fault);
    }
    for (uint32_t i = 0; i < desc->contact_count; i++)
        if (desc->contacts[i] >= desc->collider_count)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "contact %u is with collider %u, and there are %u", i,
                               desc->contacts[i], desc->collider_count);
    return VRRIG_OK;
}

vrrig_result vrrigi_springs_create(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_springs_desc *desc,
                                   vrrig_springs **out)
{
    if (desc->spring_count > skeleton->joint_count || desc->collider_count > VRRIG_MAX_COLLIDERS ||
        desc->contact_count > VRRIG_MAX_SPRING_CONTACTS)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_LIMIT,
                           "there are %u springs, %u colliders and %u contacts; the limits are one a joint, %d and %d",
                           desc->spring_count, desc->collider_count, desc->contact_count, VRRIG_MAX_COLLIDERS,
                           VRRIG_MAX_SPRING_CONTACTS);
    vrrig_springs *springs;
    vrrig_spring *own;
    vrrig_capsule *colliders;
    uint32_t *contacts;
    VRRIGI_NEW_HANDLE(job, springs);
    VRRIGI_OWNED(job, springs, own, desc->spring_count);
    VRRIGI_OWNED(job, springs, colliders, desc->collider_count);
    VRRIGI_OWNED(job, springs, contacts, desc->contact_count);
    VRRIGI_TRY(vrrigi_array_read(own, desc->springs, 0, desc->spring_count, sizeof *own, "springs", job->error));
    VRRIGI_TRY(vrrigi_array_read(colliders, desc->colliders, 0, desc->collider_count, sizeof *colliders, "colliders",
                                 job->error));
    VRRIGI_TRY(
        vrrigi_array_read(contacts, desc->contacts, 0, desc->contact_count, sizeof *contacts, "contacts", job->error));
    springs->skeleton = skeleton;
    springs->desc = (vrrig_springs_desc){
        sizeof *desc, desc->spring_count, desc->collider_count, desc->contact_count, own, colliders, contacts};
    VRRIGI_TRY(vrrigi_hold(job, springs, skeleton));
    *out = springs;
    return check(job, springs, own);
}

static vrrig_result create(vrrigi_job *job, const vrrig_skeleton *skeleton, const vrrig_springs_desc *given,
                           vrrig_springs **out)
{
    vrrig_springs_desc desc = defaults;
    vrrig_springs *springs;
    VRRIGI_REQUIRE(job->error, skeleton);
    VRRIGI_REQUIRE(job->error, out);
    VRRIGI_TRY(vrrigi_desc_read(&desc, sizeof desc, given, job->error));
    VRRIGI_TRY(vrrigi_springs_create(job, skeleton, &desc, &springs));
    *out = springs;
    return VRRIG_OK;
}

vrrig_result vrrig_springs_create(vrrig_context *context, const vrrig_skeleton *skeleton,
                                  const vrrig_springs_desc *desc, vrrig_springs **out, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN_FOR(&job, out, create(&job, skeleton, desc, out));
}

void vrrig_springs_destroy(vrrig_springs *springs)
{
    vrrigi_release(springs);
}

uint32_t vrrig_springs_count(const vrrig_springs *springs)
{
    return springs ? springs->desc.spring_count : 0;
}

uint32_t vrrig_springs_collider_count(const vrrig_springs *springs)
{
    return springs ? springs->desc.collider_count : 0;
}

uint32_t vrrig_springs_contact_count(const vrrig_springs *springs)
{
    return springs ? springs->desc.contact_count : 0;
}

vrrig_result vrrig_springs_get(const vrrig_springs *springs, vrrig_spring *out, uint32_t capacity, vrrig_error *error)
{
    VRRIGI_REQUIRE(error, springs);
    return vrrigi_array_write(out, capacity, 0, springs->desc.springs, springs->desc.spring_count, sizeof *out,
                              "springs", error);
}

vrrig_result vrrig_springs_get_colliders(const vrrig_springs *springs, vrrig_capsule *out, uint32_t capacity,
                                         vrrig_error *error)
{
    VRRIGI_REQUIRE(error, springs);
    return vrrigi_array_write(out, capacity, 0, springs->desc.colliders, springs->desc.collider_count, sizeof *out,
                              "colliders", error);
}

vrrig_result vrrig_springs_get_contacts(const vrrig_springs *springs, uint32_t *out, uint32_t capacity,
                                        vrrig_error *error)
{
    VRRIGI_REQUIRE(error, springs);
    return vrrigi_array_write(out, capacity, 0, springs->desc.contacts, springs->desc.contact_count, sizeof *out,
                              "contacts", error);
}
