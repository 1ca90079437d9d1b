#include "io/gltf/json_weight.h"

#include <string.h>

// Bytes on a 64-bit system, with the heap's own overhead and the slack of tables that double.
enum {
    OBJECT = 224,
    ARRAY = 128,
    STRING = 80,
    NUMBER = 32,
    MEMBER = 104,
    ELEMENT = 24
};

// It recurses no deeper than VRRIG_MAX_JSON_DEPTH.
uint64_t vrrigi_json_weight(const json_t *value)
{
    if (json_is_string(value))
        return STRING + json_string_length(value);
    uint64_t weight = json_is_object(value) ? OBJECT : json_is_array(value) ? ARRAY : NUMBER;
    for (size_t i = 0; i < json_array_size(value); i++)
        weight += ELEMENT + vrrigi_json_weight(json_array_get(value, i));
    json_t *object = (json_t *)value;
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member))
        weight += MEMBER + strlen(json_object_iter_key(member)) + vrrigi_json_weight(json_object_iter_value(member));
    return weight;
}

uint32_t vrrigi_json_character_weight(char character, bool is_quoted)
{
    const uint32_t copies_while_parsing = 4;
    if (is_quoted)
        return copies_while_parsing;
    switch (character) {
    case '{':
        return OBJECT + ELEMENT;
    case '[':
        return ARRAY + ELEMENT;
    case ',':
        return ELEMENT + NUMBER;
    case ':':
        return MEMBER - (STRING - NUMBER) - ELEMENT;
    case '"':
        return STRING - NUMBER;
    default:
        return 0;
    }
}
