// STL, as text and binary. It repeats each corner, so equal ones become one vertex; its normals are only the facets'.
#include "io/plain/plain.h"
#include "io/plain/polygons.h"
#include "io/text.h"

#define NORMAL_SIZE 12

typedef struct stl_reader {
    vrrigi_polygons polygons;
    vrrigi_numbering places;
} stl_reader;

static vrrig_result add_corner(stl_reader *r, v3 position)
{
    position = v3_add(position, V3_ZERO); // makes -0 into 0
    vrrigi_triple bits;
    memcpy(bits.part, position.raw, sizeof bits.part);
    uint32_t vertex, known = r->places.count;
    VRRIGI_TRY(vrrigi_number_key(r->polygons.job, &r->places, bits, &vertex));
    if (vertex == known)
        VRRIGI_TRY(vrrigi_polygons_add_value(&r->polygons, VRRIGI_CORNER_POSITION, position));
    return vrrigi_polygons_add_corner(&r->polygons, (vrrigi_triple){{vertex, VRRIGI_NO_INDEX, VRRIGI_NO_INDEX}});
}

static vrrig_result read_binary(stl_reader *r, vrrigi_slice content)
{
    vrrig_error *error = r->polygons.job->error;
    if (content.size < VRRIGI_STL_HEADER_SIZE)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the file is truncated inside its STL header");
    const uint32_t count = read_u32(content.data + VRRIGI_STL_HEADER_SIZE - 4);
    const size_t present = (content.size - VRRIGI_STL_HEADER_SIZE) / VRRIGI_STL_FACET_SIZE;
    if (count > present)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the file is truncated: it has %u of its %u triangles",
                           (unsigned)present, count);
    for (size_t t = 0; t < count; t++) {
        VRRIGI_TRY(vrrigi_progress_step(r->polygons.job, "reading", t, count));
        float corners[9];
        memcpy(corners, content.data + VRRIGI_STL_HEADER_SIZE + t * VRRIGI_STL_FACET_SIZE + NORMAL_SIZE,
               sizeof corners);
        if (!f_all_finite(corners, 9))
            return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "triangle %u has a corner that is NaN or infinite",
                               (unsigned)t);
        for (size_t k = 0; k < 3; k++)
            VRRIGI_TRY(add_corner(r, v3_load(corners + 3 * k)));
        VRRIGI_TRY(vrrigi_polygons_close_face(&r->polygons, VRRIG_NONE));
    }
    return VRRIG_OK;
}

static vrrig_result read_text(stl_reader *r, vrrigi_slice content)
{
    vrrigi_text text;
    VRRIGI_TRY(vrrigi_text_open(r->polygons.job, content, &text));
    bool in_loop = false, in_solid = false;
    for (const char *word; (word = vrrigi_text_any_word(&text)) != NULL;) {
        VRRIGI_TRY(vrrigi_text_progress(r->polygons.job, &text));
        if (in_loop && vrrigi_word_is(word, "vertex")) {
            v3 position;
            for (int axis = 0; axis < 3; axis++)
                VRRIGI_TRY(vrrigi_text_float(&text, vrrigi_text_any_word(&text), "a vertex's coordinate",
                                             &position.raw[axis]));
            VRRIGI_TRY(add_corner(r, position));
        } else if (vrrigi_word_is(word, "outer") || vrrigi_word_is(word, "endloop")) {
            in_solid = true;
            in_loop = vrrigi_word_is(word, "outer");
            VRRIGI_TRY(vrrigi_polygons_close_face(&r->polygons, VRRIG_NONE));
        } else if (vrrigi_word_starts(word, "endsolid") || vrrigi_word_is(word, "end")) {
            in_solid = in_solid && in_loop;
            vrrigi_text_remainder(&text); // the name, which may hold keywords
        }
    }
    if (in_solid)
        return VRRIGI_TEXT_FAIL(&text, VRRIG_ERROR_DATA, "the file is truncated before its endsolid");
    return VRRIG_OK;
}

vrrig_result vrrigi_stl_read(vrrigi_source *source, vrrigi_gltf *gltf)
{
    // A binary header may start with "solid" too, so that word tells nothing.
    stl_reader r = {.polygons = {.job = source->job}};
    const bool is_text = !vrrigi_is_binary_stl(source->content) && vrrigi_text_is_whole(source->content);
    VRRIGI_TRY(is_text ? read_text(&r, source->content) : read_binary(&r, source->content));
    return vrrigi_polygons_finish(&r.polygons, gltf);
}
