// Disjoint sets over an array in which each element starts as its own parent.
#pragma once

#include <stdint.h>

static inline void sets_init(uint32_t *parents, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
}

// The lowest member of the set.
static inline uint32_t sets_find(uint32_t *parents, uint32_t i)
{
    for (; parents[i] != i; i = parents[i])
        parents[i] = parents[parents[i]];
    return i;
}

static inline void sets_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = sets_find(parents, a);
    b = sets_find(parents, b);
    if (a < b)
        parents[b] = a;
    else
        parents[a] = b;
}

// Replaces each parent by the number of its set, counted in order of lowest members, and returns how many there are.
static inline uint32_t sets_number(uint32_t *parents, uint32_t count)
{
    uint32_t sets = 0;
    for (uint32_t i = 0; i < count; i++)
        parents[i] = parents[i] == i ? sets++ : parents[parents[i]];
    return sets;
}
