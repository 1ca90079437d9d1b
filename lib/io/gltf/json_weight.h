// How much memory jansson takes for a value. It allocates outside the context, which counts these figures instead.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

// With all that it holds.
uint64_t vrrigi_json_weight(const json_t *value);

// What a character of JSON text adds, at most, to the value that is parsed from it.
uint32_t vrrigi_json_character_weight(char character, bool is_quoted);
