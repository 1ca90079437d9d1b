#include "core/charge.h"

#include "core/context.h"

static void refund(void *charge)
{
    vrrigi_charge_clear(charge);
}

vrrig_result vrrigi_charge_create(vrrigi_job *job, vrrigi_arena *arena, uint64_t size, vrrigi_charge **out)
{
    VRRIGI_SET(*out, vrrigi_allocate(job, arena, 1, sizeof **out));
    (*out)->context = job->context;
    VRRIGI_TRY(vrrigi_defer(job, arena, refund, *out));
    return vrrigi_charge_add(*out, size, job->error);
}

vrrig_result vrrigi_charge_add(vrrigi_charge *charge, uint64_t size, vrrig_error *error)
{
    if (!vrrigi_context_charge(charge->context, size, error))
        return VRRIG_ERROR_MEMORY;
    charge->size += size;
    return VRRIG_OK;
}

void vrrigi_charge_clear(vrrigi_charge *charge)
{
    vrrigi_context_refund(charge->context, charge->size);
    charge->size = 0;
}
