#include "io/numbering.h"

#include "core/random.h"

#include <stdio.h>
#include <string.h>

static vrrigi_triple key_of_name(const char *name)
{
    uint32_t hash = 2166136261u; // FNV-1a
    for (; *name; name++)
        hash = (hash ^ (uint8_t)*name) * 16777619u;
    return (vrrigi_triple){{hash, 0, 0}};
}

// The slot that holds the key, or the empty one where it belongs.
static uint32_t *slot_of(const vrrigi_numbering *numbering, vrrigi_triple key, const char *name)
{
    vrrigi_random mixer = {(uint64_t)key.part[0] << 32 | key.part[1]};
    mixer.state = random_bits(&mixer) ^ key.part[2];
    for (uint32_t at = (uint32_t)random_bits(&mixer);; at++) {
        uint32_t *slot = &numbering->slots[at & (numbering->slot_count - 1)];
        if (*slot == 0 || (memcmp(&numbering->keys[*slot - 1], &key, sizeof key) == 0 &&
                           (!name || strcmp(numbering->names[*slot - 1], name) == 0)))
            return slot;
    }
}

static vrrig_result make_room(vrrigi_job *job, vrrigi_numbering *numbering)
{
    if (numbering->count < numbering->slot_count / 2)
        return VRRIG_OK;
    vrrigi_scratch_free(job, numbering->slots);
    numbering->slot_count = u32_max(64, 2 * numbering->slot_count);
    VRRIGI_SCRATCH(job, numbering->slots, numbering->slot_count);
    for (uint32_t i = 0; i < numbering->count; i++)
        *slot_of(numbering, numbering->keys[i], numbering->names ? numbering->names[i] : NULL) = i + 1;
    return VRRIG_OK;
}

static vrrig_result number(vrrigi_job *job, vrrigi_numbering *numbering, vrrigi_triple key, const char *name,
                           uint32_t *out)
{
    VRRIGI_TRY(make_room(job, numbering));
    uint32_t *slot = slot_of(numbering, key, name);
    if (*slot == 0) {
        VRRIGI_RESERVE(job, numbering->keys, numbering->count + 1);
        numbering->keys[numbering->count] = key;
        if (name) {
            VRRIGI_RESERVE(job, numbering->names, numbering->count + 1);
            numbering->names[numbering->count] = name;
        }
        *slot = ++numbering->count;
    }
    *out = *slot - 1;
    return VRRIG_OK;
}

vrrig_result vrrigi_number_key(vrrigi_job *job, vrrigi_numbering *numbering, vrrigi_triple key, uint32_t *out)
{
    return number(job, numbering, key, NULL, out);
}

vrrig_result vrrigi_number_name(vrrigi_job *job, vrrigi_numbering *numbering, const char *name, uint32_t *out)
{
    return number(job, numbering, key_of_name(name), name, out);
}

int32_t vrrigi_number_find(const vrrigi_numbering *numbering, const char *name)
{
    return numbering->count > 0 ? (int32_t)*slot_of(numbering, key_of_name(name), name) - 1 : VRRIG_NONE;
}

vrrig_result vrrigi_number_uniquely(vrrigi_job *job, const char *const *names, uint32_t count, vrrigi_numbering *out)
{
    uint32_t *repeats;
    VRRIGI_SCRATCH(job, repeats, count);
    *out = (vrrigi_numbering){0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first, found;
        VRRIGI_TRY(vrrigi_number_name(job, out, names[i], &first));
        for (found = first; found != i;) {
            const size_t room = strlen(names[i]) + sizeof ".4294967295";
            char *changed;
            VRRIGI_SCRATCH(job, changed, room);
            snprintf(changed, room, "%s.%03u", names[i], ++repeats[first]);
            VRRIGI_TRY(vrrigi_number_name(job, out, changed, &found));
        }
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_memo_find(vrrigi_job *job, vrrigi_memo *memo, vrrigi_triple key, int32_t **out)
{
    uint32_t found, known = memo->numbering.count;
    VRRIGI_TRY(vrrigi_number_key(job, &memo->numbering, key, &found));
    VRRIGI_RESERVE(job, memo->indices, memo->numbering.count);
    *out = &memo->indices[found];
    if (found == known)
        **out = VRRIG_NONE;
    return VRRIG_OK;
}
