// Numbers keys from 0, in the order in which they are first seen.
#pragma once

#include "core/job.h"

typedef struct vrrigi_triple {
    uint32_t part[3];
} vrrigi_triple;

// Starts as zeros, and lives in the job's scratch memory.
typedef struct vrrigi_numbering {
    vrrigi_triple *keys; // by number
    const char **names;  // by number, where the keys are names
    uint32_t count;
    uint32_t *slots; // a number plus 1, or 0
    uint32_t slot_count;
} vrrigi_numbering;

// The key is new if its number is what `count` was before.
VRRIGI_CHECKED vrrig_result vrrigi_number_key(vrrigi_job *job, vrrigi_numbering *numbering, vrrigi_triple key,
                                              uint32_t *out);

// The same for names, which must outlast the numbering. One numbering holds either keys or names.
VRRIGI_CHECKED vrrig_result vrrigi_number_name(vrrigi_job *job, vrrigi_numbering *numbering, const char *name,
                                               uint32_t *out);

// A name's number, or VRRIG_NONE.
int32_t vrrigi_number_find(const vrrigi_numbering *numbering, const char *name);

// Numbers `count` names one to one, by giving those that repeat the endings ".001", ".002" and so on.
VRRIGI_CHECKED vrrig_result vrrigi_number_uniquely(vrrigi_job *job, const char *const *names, uint32_t count,
                                                   vrrigi_numbering *out);

// Remembers an index for each key. Starts as zeros.
typedef struct vrrigi_memo {
    vrrigi_numbering numbering;
    int32_t *indices;
} vrrigi_memo;

// Where a key's index is kept, until the next call. It is VRRIG_NONE for a new key.
VRRIGI_CHECKED vrrig_result vrrigi_memo_find(vrrigi_job *job, vrrigi_memo *memo, vrrigi_triple key, int32_t **out);

static inline vrrigi_triple vrrigi_key_of_address(const void *address)
{
    const uint64_t bits = (uintptr_t)address;
    return (vrrigi_triple){{(uint32_t)bits, (uint32_t)(bits >> 32), 0}};
}
