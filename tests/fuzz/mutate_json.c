// Changes one value of a JSON document at a time. Changed bytes seldom leave it JSON, and so seldom get past the
// parser.
#include "core/random.h"

#include <jansson.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

// A member of an array or an object.
typedef struct place {
    json_t *owner, *value;
    const char *key;
    size_t index;
} place;

// Picks evenly among all members, by reservoir sampling.
static void pick(json_t *owner, vrrigi_random *random, uint32_t *seen, place *out)
{
    void *member = json_object_iter(owner);
    for (size_t i = 0; member || i < json_array_size(owner); i++) {
        json_t *value = member ? json_object_iter_value(member) : json_array_get(owner, i);
        if (random_below(random, ++*seen) == 0)
            *out = (place){owner, value, member ? json_object_iter_key(member) : NULL, i};
        pick(value, random, seen, out);
        member = member ? json_object_iter_next(owner, member) : NULL;
    }
}

static json_t *changed_number(vrrigi_random *random, double old)
{
    static const double odd[] = {-1,  0,          1e-30,        1e30, 3e38, 255,  65535,
                                 1e6, 2147483647, 4294967296.0, 0.5,  5121, 5125, 5126};
    const uint32_t kind = random_below(random, 3);
    const double value = kind == 0   ? odd[random_below(random, sizeof odd / sizeof *odd)]
                         : kind == 1 ? random_below(random, 12)
                                     : old + random_below(random, 5) - 2;
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value) : json_real(value);
}

// The long strings are base64, so this changes the asset's data.
static json_t *changed_data(vrrigi_random *random, const char *old, uint32_t length)
{
    json_t *copy = json_stringn(old, length);
    for (uint32_t i = random_below(random, 4); copy && i < 4; i++)
        ((char *)json_string_value(copy))[random_below(random, length)] = "AB/+f38g"[random_below(random, 8)];
    return copy;
}

static void mutate(json_t *root, vrrigi_random *random)
{
    place at = {0}, other = {0};
    pick(root, random, &(uint32_t){0}, &at);
    pick(root, random, &(uint32_t){0}, &other);
    const uint32_t kind = random_below(random, 10);
    json_t *buffer = json_array_get(json_object_get(root, "buffers"), 0), *uri = json_object_get(buffer, "uri");
    if (kind < 2 && json_string_length(uri) > 0) {
        json_object_set_new(buffer, "uri",
                            changed_data(random, json_string_value(uri), (uint32_t)json_string_length(uri)));
    } else if (!at.owner) {
        return;
    } else if (kind == 2) {
        (void)(at.key ? json_object_del(at.owner, at.key) : json_array_remove(at.owner, at.index));
    } else if (kind == 3 && !at.key) {
        json_array_append_new(at.owner, json_deep_copy(at.value));
    } else if (kind <= 4 && at.key && other.key) {
        json_object_set_new(at.owner, other.key, json_deep_copy(other.value));
    } else {
        json_t *value = json_is_number(at.value) ? changed_number(random, json_number_value(at.value))
                                                 : json_deep_copy(other.value);
        (void)(at.key ? json_object_set_new(at.owner, at.key, value) : json_array_set_new(at.owner, at.index, value));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    vrrigi_random random = {seed};
    json_t *root = random_below(&random, 10) > 0 ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (!root)
        return LLVMFuzzerMutate(data, size, capacity);
    mutate(root, &random);
    const size_t written = json_dumpb(root, (char *)data, capacity, JSON_COMPACT);
    json_decref(root);
    return written < capacity ? written : capacity;
}
