#include "weights/influence/mix.h"

// Of the heaviest weight: less would not move a vertex visibly, nor survive 16 bits.
#define SMALLEST_SHARE 2e-5f

static bool is_heavier(vrrigi_influence a, vrrigi_influence b)
{
    return a.weight > b.weight || (a.weight == b.weight && a.joint < b.joint);
}

static void settle(vrrigi_mix *mix, uint32_t at, vrrigi_influence item)
{
    for (; at && is_heavier(item, mix->items[at - 1]); at--)
        mix->items[at] = mix->items[at - 1];
    mix->items[at] = item;
}

void vrrigi_mix_offer(vrrigi_mix *mix, uint32_t joint, float weight)
{
    const vrrigi_influence item = {joint, weight};
    if (!(weight > 0))
        return;
    if (mix->count < VRRIGI_MIX_SIZE)
        settle(mix, mix->count++, item);
    else if (is_heavier(item, mix->items[VRRIGI_MIX_SIZE - 1]))
        settle(mix, VRRIGI_MIX_SIZE - 1, item);
}

void vrrigi_mix_add(vrrigi_mix *mix, uint32_t joint, float weight)
{
    for (uint32_t i = 0; i < mix->count; i++)
        if (mix->items[i].joint == joint) {
            settle(mix, i, (vrrigi_influence){joint, mix->items[i].weight + f_max(weight, 0)});
            return;
        }
    vrrigi_mix_offer(mix, joint, weight);
}

void vrrigi_mix_add_scaled(vrrigi_mix *mix, const vrrigi_mix *other, float scale)
{
    for (uint32_t i = 0; i < other->count && scale > 0; i++)
        vrrigi_mix_add(mix, other->items[i].joint, other->items[i].weight * scale);
}

float vrrigi_mix_weight(const vrrigi_mix *mix, uint32_t joint)
{
    for (uint32_t i = 0; i < mix->count; i++)
        if (mix->items[i].joint == joint)
            return mix->items[i].weight;
    return 0;
}

float vrrigi_mix_sum(const vrrigi_mix *mix)
{
    float sum = 0;
    for (uint32_t i = 0; i < mix->count; i++)
        sum += mix->items[i].weight;
    return sum;
}

float vrrigi_mix_difference(const vrrigi_mix *a, const vrrigi_mix *b)
{
    float shared = 0;
    for (uint32_t i = 0; i < a->count; i++)
        shared += f_min(a->items[i].weight, vrrigi_mix_weight(b, a->items[i].joint));
    return 1 - shared;
}

void vrrigi_mix_normalise(vrrigi_mix *mix)
{
    const float sum = vrrigi_mix_sum(mix);
    for (uint32_t i = 0; i < mix->count; i++)
        mix->items[i].weight /= sum;
}

vrrigi_mix vrrigi_mix_between(const vrrigi_mix *field, const uint32_t vertices[3], v3 shares)
{
    vrrigi_mix mix = {0};
    for (int k = 0; k < 3; k++)
        vrrigi_mix_add_scaled(&mix, &field[vertices[k]], shares.raw[k]);
    return mix;
}

vrrigi_mix vrrigi_mix_load(const vrrig_weights *weights, uint32_t vertex)
{
    vrrigi_mix mix = {0};
    mix.count = vrrigi_weights_get(weights, vertex, mix.items);
    return mix;
}

void vrrigi_mix_store(const vrrigi_mix *mix, vrrig_weights *weights, uint32_t vertex)
{
    const uint32_t room = weights->influences;
    const float heaviest = mix->items[0].weight;
    float cut = mix->count > room ? mix->items[room].weight : 0;
    if (cut > 0.999f * heaviest)
        cut = 0;

    vrrigi_influence kept[VRRIG_MAX_INFLUENCES];
    uint32_t count = 0;
    for (; count < u32_min(room, mix->count) && mix->items[count].weight > cut + SMALLEST_SHARE * heaviest; count++)
        kept[count] = (vrrigi_influence){mix->items[count].joint, mix->items[count].weight - cut};
    vrrigi_weights_set(weights, vertex, kept, count);
}

vrrig_result vrrigi_influences_check(uint32_t max_influences, vrrig_error *error)
{
    if (max_influences < 1 || max_influences > VRRIG_MAX_INFLUENCES)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "a vertex can have from 1 to %d influences, not %u",
                           VRRIG_MAX_INFLUENCES, max_influences);
    return VRRIG_OK;
}
