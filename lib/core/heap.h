// A binary heap of indices, least key first; of equal keys the lower index comes first.
#pragma once

#include "core/job.h"

typedef struct vrrigi_heap_entry {
    float key;
    uint32_t value;
} vrrigi_heap_entry;

// Starts as zeros, and grows in the job's scratch. Setting the count to 0 empties it.
typedef struct vrrigi_heap {
    vrrigi_heap_entry *entries;
    size_t count, capacity;
} vrrigi_heap;

static inline bool vrrigi_heap_before(vrrigi_heap_entry a, vrrigi_heap_entry b)
{
    return a.key < b.key || (a.key == b.key && a.value < b.value);
}

VRRIGI_CHECKED static inline vrrig_result vrrigi_heap_push(vrrigi_job *job, vrrigi_heap *heap, float key,
                                                           uint32_t value)
{
    if (heap->count == heap->capacity) {
        VRRIGI_RESERVE(job, heap->entries, 2 * heap->count + 256);
        heap->capacity = 2 * heap->count + 256;
    }
    const vrrigi_heap_entry entry = {key, value};
    size_t at = heap->count++;
    for (; at > 0 && vrrigi_heap_before(entry, heap->entries[(at - 1) / 2]); at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
    return VRRIG_OK;
}

// The heap must not be empty.
static inline vrrigi_heap_entry vrrigi_heap_pop(vrrigi_heap *heap)
{
    vrrigi_heap_entry *entries = heap->entries;
    const vrrigi_heap_entry least = entries[0], last = entries[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && vrrigi_heap_before(entries[child + 1], entries[child]);
        if (!vrrigi_heap_before(entries[child], last))
            break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return least;
}
