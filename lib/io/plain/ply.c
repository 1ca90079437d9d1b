// PLY, as text and as binary of either byte order.
#include "io/plain/plain.h"
#include "io/plain/polygons.h"
#include "io/text.h"

#include <float.h>

#define END_HEADER "end_header"

// What a property means. A vertex's come first, and index its numbers.
enum {
    POSITION = 0,
    NORMAL = 3,
    UV = 6,
    COLOUR = 8,
    VERTEX_NUMBERS = 12,
    CORNERS = VERTEX_NUMBERS,
    CORNER_UVS,
    UNUSED
};

static const struct {
    const char *name;
    uint8_t meaning;
} meanings[] = {{"x", POSITION},
                {"y", POSITION + 1},
                {"z", POSITION + 2},
                {"nx", NORMAL},
                {"ny", NORMAL + 1},
                {"nz", NORMAL + 2},
                {"s", UV},
                {"u", UV},
                {"texture_u", UV},
                {"t", UV + 1},
                {"v", UV + 1},
                {"texture_v", UV + 1},
                {"red", COLOUR},
                {"green", COLOUR + 1},
                {"blue", COLOUR + 2},
                {"diffuse_red", COLOUR},
                {"diffuse_green", COLOUR + 1},
                {"diffuse_blue", COLOUR + 2},
                {"alpha", COLOUR + 3},
                {"vertex_indices", CORNERS},
                {"vertex_index", CORNERS},
                {"texcoord", CORNER_UVS}};

typedef struct number_type {
    const char *name, *sized_name;
    size_t size;
    bool is_signed, is_float;
} number_type;

static const number_type types[] = {{"char", "int8", 1, true, false},    {"uchar", "uint8", 1, false, false},
                                    {"short", "int16", 2, true, false},  {"ushort", "uint16", 2, false, false},
                                    {"int", "int32", 4, true, false},    {"uint", "uint32", 4, false, false},
                                    {"float", "float32", 4, true, true}, {"double", "float64", 8, true, true}};

typedef struct property {
    const number_type *type, *count_type; // the second only for a list
    uint8_t meaning;
} property;

typedef struct element {
    const char *name;
    uint32_t count;
    uint32_t first_property, property_count;
    uint32_t meanings; // a bit for each that a property has
} element;

typedef struct ply_reader {
    vrrigi_job *job;
    vrrigi_text text;
    vrrigi_slice rest; // of a binary body
    bool binary, big_endian;
    element *elements;
    property *properties;
    uint32_t element_count, property_count;
    uint32_t vertex_meanings;
    vrrigi_polygons polygons;
} ply_reader;

static const number_type *find_type(const char *word)
{
    for (size_t i = 0; i < VRRIGI_COUNT_OF(types); i++)
        if (vrrigi_word_is(word, types[i].name) || vrrigi_word_is(word, types[i].sized_name))
            return &types[i];
    return NULL;
}

static vrrig_result declare_element(ply_reader *r)
{
    element e = {.name = vrrigi_text_word(&r->text), .first_property = r->property_count};
    if (!vrrigi_parse_count(vrrigi_text_word(&r->text), &e.count))
        return VRRIGI_TEXT_FAIL(&r->text, VRRIG_ERROR_DATA, "an element needs a name and a count");
    VRRIGI_RESERVE(r->job, r->elements, r->element_count + 1);
    r->elements[r->element_count++] = e;
    return VRRIG_OK;
}

static vrrig_result declare_property(ply_reader *r)
{
    property p = {.meaning = UNUSED};
    const char *word = vrrigi_text_word(&r->text);
    const bool is_list = vrrigi_word_is(word, "list");
    p.count_type = is_list ? find_type(vrrigi_text_word(&r->text)) : NULL;
    p.type = find_type(is_list ? vrrigi_text_word(&r->text) : word);
    if (!p.type || (is_list && !p.count_type) || r->element_count == 0)
        return VRRIGI_TEXT_FAIL(&r->text, VRRIG_ERROR_DATA, "a property needs an element above it, and a known type");

    element *e = &r->elements[r->element_count - 1];
    const bool has_meaning = vrrigi_word_is(e->name, is_list ? "face" : "vertex");
    word = vrrigi_text_word(&r->text);
    for (size_t i = 0; i < VRRIGI_COUNT_OF(meanings) && has_meaning; i++)
        if (vrrigi_word_is(word, meanings[i].name) && is_list == (meanings[i].meaning >= CORNERS) &&
            !(e->meanings >> meanings[i].meaning & 1))
            p.meaning = meanings[i].meaning;
    e->meanings |= 1u << p.meaning;
    e->property_count++;
    r->vertex_meanings |= is_list ? 0 : 1u << p.meaning;
    VRRIGI_RESERVE(r->job, r->properties, r->property_count + 1);
    r->properties[r->property_count++] = p;
    return VRRIG_OK;
}

// Lines that are none of the header's are taken for comments, which some exporters forget to mark.
static vrrig_result read_header(ply_reader *r)
{
    while (vrrigi_text_next_line(&r->text)) {
        const char *keyword = vrrigi_text_word(&r->text);
        if (vrrigi_word_is(keyword, END_HEADER))
            return VRRIG_OK;
        if (vrrigi_word_is(keyword, "element"))
            VRRIGI_TRY(declare_element(r));
        if (vrrigi_word_is(keyword, "property"))
            VRRIGI_TRY(declare_property(r));
        if (vrrigi_word_is(keyword, "format")) {
            const char *format = vrrigi_text_word(&r->text);
            r->big_endian = vrrigi_word_is(format, "binary_big_endian");
            r->binary = r->big_endian || vrrigi_word_is(format, "binary_little_endian");
        }
    }
    return VRRIGI_FAIL(r->job->error, VRRIG_ERROR_DATA, "the file is truncated: its PLY header has no " END_HEADER);
}

// Where a body of bytes would start, or 0. Only one line end is skipped: the next byte may be data that looks like one.
static size_t find_body(vrrigi_slice content)
{
    const size_t length = strlen(END_HEADER);
    for (size_t at = 1; at + length < content.size; at++) {
        const uint8_t before = content.data[at - 1];
        if ((before != '\n' && before != '\r') || !vrrigi_word_starts((const char *)content.data + at, END_HEADER))
            continue;
        for (at += length; at + 1 < content.size && (content.data[at] == ' ' || content.data[at] == '\t');)
            at++;
        return at + 1 + (at + 1 < content.size && content.data[at] == '\r' && content.data[at + 1] == '\n');
    }
    return 0;
}

static double decode_number(const uint8_t *from, const number_type *type, bool big_endian)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < type->size; i++)
        bits = bits << 8 | from[big_endian ? i : type->size - 1 - i];
    if (type->is_float) {
        const uint32_t narrow_bits = (uint32_t)bits;
        float narrow;
        double wide;
        memcpy(&narrow, &narrow_bits, sizeof narrow);
        memcpy(&wide, &bits, sizeof wide);
        return type->size == sizeof narrow ? narrow : wide;
    }
    const double range = ldexp(1, 8 * (int)type->size);
    return (double)bits - (type->is_signed && (double)bits >= range / 2 ? range : 0);
}

// What is not finite comes out as NaN, which matters only where the value is used.
static vrrig_result read_number(ply_reader *r, const number_type *type, double *out)
{
    const char *word = r->binary ? NULL : vrrigi_text_any_word(&r->text);
    if (r->binary ? r->rest.size < type->size : !word)
        return VRRIGI_FAIL(r->job->error, VRRIG_ERROR_DATA, "the file is truncated");
    if (r->binary) {
        *out = decode_number(r->rest.data, type, r->big_endian);
        r->rest = (vrrigi_slice){r->rest.data + type->size, r->rest.size - type->size};
    } else if (!vrrigi_parse_number(word, out)) {
        if (!vrrigi_word_starts(word + (*word == '-'), "nan") && !vrrigi_word_starts(word + (*word == '-'), "inf"))
            return VRRIGI_FAIL(r->job->error, VRRIG_ERROR_DATA, "\"%.40s\" is not a number", word);
        *out = NAN;
    }
    *out = fabs(*out) <= FLT_MAX ? *out : NAN;
    return VRRIG_OK;
}

static vrrig_result to_index(const ply_reader *r, double value, uint32_t *out)
{
    if (!(value >= 0 && value < UINT32_MAX && value == floor(value)))
        return VRRIGI_FAIL(r->job->error, VRRIG_ERROR_DATA, "a count or an index is out of range or no whole number");
    *out = (uint32_t)value;
    return VRRIG_OK;
}

static bool vertices_have(const ply_reader *r, int meaning)
{
    return r->vertex_meanings >> meaning & 1;
}

static vrrig_result read_list(ply_reader *r, const property *p)
{
    double value, u = 0;
    uint32_t count, vertex;
    VRRIGI_TRY(read_number(r, p->count_type, &value));
    VRRIGI_TRY(to_index(r, value, &count));
    for (uint32_t i = 0; i < count; i++) {
        VRRIGI_TRY(read_number(r, p->type, &value));
        if (p->meaning == CORNERS) {
            VRRIGI_TRY(to_index(r, value, &vertex));
            const vrrigi_triple corner = {{vertex, vertices_have(r, UV) ? vertex : VRRIGI_NO_INDEX,
                                           vertices_have(r, NORMAL) ? vertex : VRRIGI_NO_INDEX}};
            VRRIGI_TRY(vrrigi_polygons_add_corner(&r->polygons, corner));
        } else if (p->meaning == CORNER_UVS && !vertices_have(r, UV)) {
            value = isnan(value) ? 0 : value;
            if (i % 2 == 1)
                VRRIGI_TRY(
                    vrrigi_polygons_add_value(&r->polygons, VRRIGI_CORNER_UV, v3_make((float)u, (float)value, 0)));
            u = value;
        }
    }
    return VRRIG_OK;
}

static vrrig_result add_vertex(ply_reader *r, float *numbers)
{
    if (!f_all_finite(numbers + POSITION, 3))
        return VRRIGI_FAIL(r->job->error, VRRIG_ERROR_DATA, "a coordinate is NaN or infinite");
    for (int i = NORMAL; i < VERTEX_NUMBERS; i++)
        numbers[i] = isnan(numbers[i]) ? 0 : numbers[i];
    VRRIGI_TRY(vrrigi_polygons_add_value(&r->polygons, VRRIGI_CORNER_POSITION, v3_load(numbers + POSITION)));
    if (vertices_have(r, NORMAL))
        VRRIGI_TRY(vrrigi_polygons_add_value(&r->polygons, VRRIGI_CORNER_NORMAL, v3_load(numbers + NORMAL)));
    if (vertices_have(r, UV))
        VRRIGI_TRY(vrrigi_polygons_add_value(&r->polygons, VRRIGI_CORNER_UV, v3_make(numbers[UV], numbers[UV + 1], 0)));
    return vertices_have(r, COLOUR) ? vrrigi_polygons_add_colour(&r->polygons, numbers + COLOUR) : VRRIG_OK;
}

static vrrig_result read_item(ply_reader *r, const element *e)
{
    vrrigi_polygons *polygons = &r->polygons;
    const uint32_t first_corner = polygons->corner_count, first_uv = polygons->counts[VRRIGI_CORNER_UV];
    float numbers[VERTEX_NUMBERS] = {[COLOUR + 3] = 1};
    for (const property *p = r->properties + e->first_property;
         p < r->properties + e->first_property + e->property_count; p++) {
        double value = 0;
        VRRIGI_TRY(p->count_type ? read_list(r, p) : read_number(r, p->type, &value));
        const bool counts_shades = p->meaning >= COLOUR && !p->type->is_float;
        if (p->meaning < VERTEX_NUMBERS)
            numbers[p->meaning] = (float)(value / (!counts_shades ? 1 : p->type->size == 2 ? UINT16_MAX : UINT8_MAX));
    }
    if (vrrigi_word_is(e->name, "vertex"))
        return add_vertex(r, numbers);
    const uint32_t corner_count = polygons->corner_count - first_corner;
    for (uint32_t i = 0; i < corner_count && polygons->counts[VRRIGI_CORNER_UV] - first_uv == corner_count; i++)
        polygons->corners[first_corner + i].part[VRRIGI_CORNER_UV] = first_uv + i;
    return vrrigi_polygons_close_face(polygons, VRRIG_NONE);
}

// Memory grows only with what has been read, so the counts that the header claims cost nothing.
static vrrig_result read_body(ply_reader *r)
{
    uint64_t item_count = 0, items_read = 0;
    for (uint32_t k = 0; k < r->element_count; k++)
        item_count += r->elements[k].count;
    for (uint32_t k = 0; k < r->element_count; k++) {
        const element *e = &r->elements[k];
        if (vrrigi_word_is(e->name, "tristrips"))
            return VRRIGI_FAIL(r->job->error, VRRIG_ERROR_UNSUPPORTED,
                               "PLY's tristrips are not read; save it with faces");
        if (vrrigi_word_is(e->name, "vertex") && (e->meanings >> POSITION & 7) != 7)
            return VRRIGI_FAIL(r->job->error, VRRIG_ERROR_DATA, "its vertices lack x, y or z");
        for (uint32_t i = 0; i < e->count && e->property_count > 0; i++) {
            VRRIGI_TRY(vrrigi_progress_step(r->job, "reading", items_read++, item_count));
            VRRIGI_ABOUT(r->job, read_item(r, e), "%.40s %u of %u", e->name, i + 1, e->count);
        }
    }
    return VRRIG_OK;
}

vrrig_result vrrigi_ply_read(vrrigi_source *source, vrrigi_gltf *gltf)
{
    const vrrigi_slice content = source->content;
    const size_t body = find_body(content);
    ply_reader r = {.job = source->job, .polygons = {.job = source->job}};
    VRRIGI_TRY(vrrigi_text_open(r.job, (vrrigi_slice){content.data, body > 0 ? body : content.size}, &r.text));
    VRRIGI_TRY(read_header(&r));
    if (body > 0)
        r.rest = (vrrigi_slice){content.data + body, content.size - body};
    if (body > 0 && !r.binary)
        VRRIGI_TRY(vrrigi_text_open(r.job, r.rest, &r.text));
    VRRIGI_TRY(read_body(&r));
    return vrrigi_polygons_finish(&r.polygons, gltf);
}
