// Wavefront OBJ. Points, lines, curves and groups are passed over.
#include "io/plain/mtl.h"
#include "io/plain/plain.h"
#include "io/plain/polygons.h"
#include "io/text.h"

#define MAX_VERTEX_NUMBERS 7

typedef struct obj_reader {
    vrrigi_source *source;
    vrrigi_text text;
    vrrigi_polygons polygons;
    vrrigi_numbering materials, libraries;
    int32_t material;
    bool has_other_shapes;

    // A vertex that cannot be read is an error only if a face uses it.
    uint32_t *bad_lines; // for each position, or 0
    uint32_t bad_line_count;
    vrrig_error first_bad;
} obj_reader;

static char *next_word(vrrigi_text *text)
{
    char *word = vrrigi_text_word(text);
    return word && word[0] != '#' ? word : NULL;
}

static vrrig_result read_numbers(vrrigi_text *text, const char *what, uint32_t needed, float *out, uint32_t *count)
{
    for (*count = 0; *count < MAX_VERTEX_NUMBERS; ++*count) {
        const char *word = next_word(text);
        if (!word && *count >= needed)
            break;
        VRRIGI_TRY(vrrigi_text_float(text, word, what, &out[*count]));
    }
    return VRRIG_OK;
}

static vrrig_result read_position(obj_reader *r)
{
    const uint32_t index = r->polygons.counts[VRRIGI_CORNER_POSITION];
    float numbers[MAX_VERTEX_NUMBERS] = {0, 0, 0, 1, 1, 1, 1};
    uint32_t count;
    vrrig_error *callers = r->text.error;
    r->text.error = r->bad_line_count == 0 ? &r->first_bad : NULL;
    const bool bad = read_numbers(&r->text, "a vertex's coordinate", 3, numbers, &count) != VRRIG_OK;
    r->text.error = callers;
    if (bad) {
        VRRIGI_RESERVE(r->source->job, r->bad_lines, index + 1);
        r->bad_lines[index] = r->text.line;
        r->bad_line_count = index + 1;
        const v3 stand_in = index > 0 ? r->polygons.values[VRRIGI_CORNER_POSITION][0] : V3_ZERO;
        return vrrigi_polygons_add_value(&r->polygons, VRRIGI_CORNER_POSITION, stand_in);
    }
    VRRIGI_TRY(vrrigi_polygons_add_value(&r->polygons, VRRIGI_CORNER_POSITION, v3_load(numbers)));
    if (count < 6)
        return VRRIG_OK;
    if (v3_largest(v3_load(numbers + 3)) > 1.5f)
        v3_store(numbers + 3, v3_scale(v3_load(numbers + 3), 1.0f / 255));
    return vrrigi_polygons_add_colour(&r->polygons, numbers + 3);
}

static vrrig_result read_value(obj_reader *r, int part)
{
    float numbers[MAX_VERTEX_NUMBERS] = {0};
    uint32_t count;
    const bool is_uv = part == VRRIGI_CORNER_UV;
    VRRIGI_TRY(read_numbers(&r->text, is_uv ? "a UV" : "a normal", is_uv ? 1 : 3, numbers, &count));
    return vrrigi_polygons_add_value(&r->polygons, part, v3_load(numbers));
}

// "7", "7/3", "7//2" or "7/3/2", counted from 1, or back from the last where negative.
static vrrig_result read_corner(obj_reader *r, char *word)
{
    vrrigi_triple corner = {{VRRIGI_NO_INDEX, VRRIGI_NO_INDEX, VRRIGI_NO_INDEX}};
    for (int part = 0; part < 3 && word; part++) {
        char *slash = strchr(word, '/');
        if (slash)
            *slash++ = '\0';
        if (*word || part == VRRIGI_CORNER_POSITION) {
            uint32_t number;
            const bool backwards = *word == '-';
            if (!vrrigi_parse_count(word + (backwards || *word == '+'), &number))
                return VRRIGI_TEXT_FAIL(&r->text, VRRIG_ERROR_DATA,
                                        "a face's index is \"%.40s\", which is no whole number", word);
            if (backwards ? number == 0 || number > r->polygons.counts[part]
                          : number == 0 && part == VRRIGI_CORNER_POSITION)
                return VRRIGI_TEXT_FAIL(&r->text, VRRIG_ERROR_DATA, "a face's index, %.40s, is out of range", word);
            corner.part[part] = backwards ? r->polygons.counts[part] - number : number - 1;
        }
        word = slash;
    }
    return vrrigi_polygons_add_corner(&r->polygons, corner);
}

static vrrig_result read_face(obj_reader *r)
{
    uint32_t count = 0;
    for (char *word; (word = next_word(&r->text)) != NULL; count++)
        VRRIGI_TRY(read_corner(r, word));
    if (count < 3 && !r->text.next)
        return VRRIGI_TEXT_FAIL(&r->text, VRRIG_ERROR_DATA, "the file is truncated inside a face");
    return vrrigi_polygons_close_face(&r->polygons, r->material);
}

// A name may hold spaces, so several are told apart by their endings.
static vrrig_result note_libraries(obj_reader *r, char *names)
{
    for (char *end = names; *names; end++) {
        if (*end != '\0' && !(end - names > 4 && (*end == ' ' || *end == '\t') && vrrigi_word_starts(end - 4, ".mtl")))
            continue;
        char *next = *end ? end + 1 : end;
        *end = '\0';
        uint32_t number;
        VRRIGI_TRY(vrrigi_number_name(r->source->job, &r->libraries, vrrigi_trim(names), &number));
        names = next;
    }
    return VRRIG_OK;
}

static vrrig_result read_line(obj_reader *r)
{
    const char *keyword = vrrigi_text_word(&r->text);
    if (vrrigi_word_is(keyword, "v"))
        return read_position(r);
    if (vrrigi_word_is(keyword, "f"))
        return read_face(r);
    if (vrrigi_word_is(keyword, "vt"))
        return read_value(r, VRRIGI_CORNER_UV);
    if (vrrigi_word_is(keyword, "vn"))
        return read_value(r, VRRIGI_CORNER_NORMAL);
    if (vrrigi_word_is(keyword, "mtllib"))
        return note_libraries(r, vrrigi_text_remainder(&r->text));
    r->has_other_shapes |= vrrigi_word_is(keyword, "l") || vrrigi_word_is(keyword, "p") ||
                           vrrigi_word_is(keyword, "curv") || vrrigi_word_is(keyword, "surf");
    if (vrrigi_word_is(keyword, "usemtl")) {
        uint32_t number;
        VRRIGI_TRY(vrrigi_number_name(r->source->job, &r->materials, vrrigi_text_remainder(&r->text), &number));
        r->material = (int32_t)number;
    }
    return VRRIG_OK;
}

static vrrig_result check_bad_vertices(obj_reader *r)
{
    if (r->bad_line_count == 0)
        return VRRIG_OK;
    for (uint32_t c = 0; c < r->polygons.corner_count; c++) {
        const uint32_t position = r->polygons.corners[c].part[VRRIGI_CORNER_POSITION];
        if (position < r->bad_line_count && r->bad_lines[position] != 0)
            return VRRIGI_FAIL(r->source->job->error, VRRIG_ERROR_DATA,
                               "line %u: a vertex has a coordinate that is missing, NaN or not a number",
                               r->bad_lines[position]);
    }
    vrrigi_warn(r->source->job, "%s; no face uses it", r->first_bad.message);
    return VRRIG_OK;
}

// A backslash at the end of a line continues it, except in a comment, where it may end a Windows path.
static void join_continued_lines(char *text)
{
    for (char *line = text, *end; (end = strchr(line, '\n')) != NULL; line = end + 1)
        if (end > line && end[-1] == '\\' && *line != '#')
            end[-1] = end[0] = ' ';
}

vrrig_result vrrigi_obj_read(vrrigi_source *source, vrrigi_gltf *gltf)
{
    obj_reader r = {.source = source, .polygons = {.job = source->job}, .material = VRRIG_NONE};
    VRRIGI_TRY(vrrigi_text_open(source->job, source->content, &r.text));
    join_continued_lines(r.text.next);
    while (vrrigi_text_next_line(&r.text)) {
        VRRIGI_TRY(vrrigi_text_progress(source->job, &r.text));
        VRRIGI_TRY(read_line(&r));
    }
    VRRIGI_TRY(check_bad_vertices(&r));
    if (r.has_other_shapes)
        vrrigi_warn(source->job, "its points, lines and curves were left out");
    VRRIGI_TRY(vrrigi_mtl_read(source, gltf, &r.libraries, &r.materials, vrrigi_polygons_have_uvs(&r.polygons)));
    return vrrigi_polygons_finish(&r.polygons, gltf);
}
