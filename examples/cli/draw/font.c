// A small stroke font. Glyphs are pen paths, so captions are smooth at any size and need no font file.
#include "canvas.h"

#include <cglm/struct.h>
#include <math.h>

// A glyph is a list of strokes with spaces between them; a stroke is a run of points, each two hex digits: x, then y.
// Descenders reach y = 0, the baseline is 3, small letters reach 9 and capitals c. A point after '*' is the control
// point of a quadratic curve; between two of those the curve passes through their middle.
// clang-format off
static const char *const glyphs[128] = {
    ['!'] = "0c06 0303",          ['"'] = "0c0a 2c2a",           ['#'] = "133c 436c 0666 1979",
    ['%'] = "138c 1c*3c*39*09*0c1c 76*96*93*63*6676",            ['\''] = "0c0a",
    ['('] = "2d*0a07*0421",       [')'] = "0d*2a27*2401",        ['*'] = "2c28 0b49 094b",
    ['+'] = "0767 3a34",          [','] = "1301",                ['-'] = "0646",
    ['.'] = "0303",               ['/'] = "024c",                [':'] = "0303 0808",
    [';'] = "1301 1818",          ['<'] = "5a0754",              ['='] = "0868 0565",
    ['>'] = "0a5704",             ['?'] = "0b*1c3c*6c*693836 3333",
    ['['] = "2d0d0121",           ['\\'] = "0c42",               [']'] = "0d2d2101",
    ['^'] = "0a2c4a",             ['_'] = "0262",                ['|'] = "0d01",
    ['0'] = "3c*6c*63*03*0c3c",   ['1'] = "0a3c33",              ['2'] = "0a*0c3c*6c*68360363",
    ['3'] = "0b*1c3c*6c*6828*68*6333*1304",                      ['4'] = "535c0575",
    ['5'] = "6c1c08*1939*69*6333*1304",                          ['6'] = "5c*0c06*03*63*69*0906",
    ['7'] = "0c6c23",             ['8'] = "38*08*0c*6c*6838*68*63*03*0838",
    ['9'] = "13*6369*6c*0c*06*6669",
    ['A'] = "034c83 2666",        ['B'] = "030c3c*6c*683808 38*78*733303",
    ['C'] = "7b*6c4c*0c*0343*6374",                              ['D'] = "030c3c*8c*833303",
    ['E'] = "6c0c0363 0858",      ['F'] = "6c0c03 0858",         ['G'] = "7b*6c4c*0c*0343*838757",
    ['H'] = "030c 737c 0878",     ['I'] = "030c",                ['J'] = "5c56*5323*1304",
    ['K'] = "030c 6c06 2873",     ['L'] = "0c0363",              ['M'] = "030c448c83",
    ['N'] = "030c737c",           ['O'] = "4c*8c*83*03*0c4c",    ['P'] = "030c3c*7c*773707",
    ['Q'] = "4c*8c*83*03*0c4c 5582",                             ['R'] = "030c3c*7c*773707 3773",
    ['S'] = "6b*5c3c*0c*08*67*6333*1304",                        ['T'] = "0c8c 4c43",
    ['U'] = "0c07*03*73777c",     ['V'] = "0c438c",              ['W'] = "0c336b93cc",
    ['X'] = "037c 0c73",          ['Y'] = "0c478c 4743",         ['Z'] = "0c7c0373",
    ['a'] = "6963 66*69*09*03*6366",                             ['b'] = "0c03 06*09*69*63*0306",
    ['c'] = "58*4939*09*0333*4354",                              ['d'] = "6c63 66*69*09*03*6366",
    ['e'] = "0666*69*09*0333*5364",                              ['f'] = "232a*2c4c 0949",
    ['g'] = "6963*6030*1001 66*69*09*03*6366",                   ['h'] = "0c03 06*0939*595653",
    ['i'] = "0903 0c0c",          ['j'] = "2922*2000 2c2c",      ['k'] = "0c03 5905 2653",
    ['l'] = "0c03",               ['m'] = "0903 06*09*494643 46*49*898683",
    ['n'] = "0903 06*0939*595653",                               ['o'] = "39*69*63*03*0939",
    ['p'] = "0900 06*09*69*63*0306",                             ['q'] = "6960 66*69*09*03*6366",
    ['r'] = "0903 06*0939",       ['s'] = "58*4929*09*06*56*5333*1304",
    ['t'] = "2b25*2343 0949",     ['u'] = "0906*0323*5356 5953", ['v'] = "093369",
    ['w'] = "0923496389",         ['x'] = "0359 0953",           ['y'] = "0933 6921*2000",
    ['z'] = "09590353",
};
// clang-format on

enum {
    CURVE_STEPS = 5,
    MAX_LINES = 64,
    BASELINE = 3,
    CAPITAL = 9,
};
static const float condensed = 0.82f; // Width of a grid step over its height.
static const float letter_gap = 2.5f;
static const float pen_radius = 0.56f;

// A glyph as straight lines, in grid steps from the left end of its baseline.
typedef struct outline {
    vec2s lines[MAX_LINES][2];
    int count;
    float width;
} outline;

static vec2s read_point(const char *digits)
{
    int x = digits[0] - (digits[0] > '9' ? 'a' - 10 : '0');
    int y = digits[1] - (digits[1] > '9' ? 'a' - 10 : '0');
    return (vec2s){{(float)x * condensed, (float)(y - BASELINE)}};
}

static void line_to(outline *shape, vec2s *pen, vec2s to)
{
    if (shape->count < MAX_LINES) {
        shape->lines[shape->count][0] = *pen;
        shape->lines[shape->count++][1] = to;
    }
    shape->width = fmaxf(shape->width, fmaxf(pen->x, to.x));
    *pen = to;
}

static void curve_to(outline *shape, vec2s *pen, vec2s control, vec2s to)
{
    vec2s from = *pen;
    for (int step = 1; step <= CURVE_STEPS; step++) {
        float t = (float)step / CURVE_STEPS;
        line_to(shape, pen, glms_vec2_lerp(glms_vec2_lerp(from, control, t), glms_vec2_lerp(control, to, t), t));
    }
}

static void trace_glyph(char letter, outline *shape)
{
    unsigned char code = (unsigned char)letter;
    *shape = (outline){.width = code == ' ' ? 2.4f : 0};
    if (code == ' ')
        return;
    const char *path = code < 128 && glyphs[code] ? glyphs[code] : glyphs['?'];
    vec2s pen = read_point(path);
    for (path += 2; *path;) {
        if (*path == ' ') {
            pen = read_point(path + 1);
            path += 3;
        } else if (*path != '*') {
            line_to(shape, &pen, read_point(path));
            path += 2;
        } else if (path[3] == '*') {
            vec2s control = read_point(path + 1);
            curve_to(shape, &pen, control, glms_vec2_lerp(control, read_point(path + 4), 0.5f));
            path += 3;
        } else {
            curve_to(shape, &pen, read_point(path + 1), read_point(path + 3));
            path += 5;
        }
    }
}

static float distance_to_outline(const outline *shape, vec2s point)
{
    float nearest = INFINITY;
    for (int i = 0; i < shape->count; i++) {
        vec2s from = shape->lines[i][0], to = shape->lines[i][1], along = glms_vec2_sub(to, from);
        float t = glms_vec2_dot(glms_vec2_sub(point, from), along) / fmaxf(glms_vec2_norm2(along), 1e-6f);
        nearest = fminf(nearest, glms_vec2_distance(point, glms_vec2_lerp(from, to, glm_clamp_zo(t))));
    }
    return nearest;
}

// Inks a glyph whose baseline starts at the origin, with grid steps of that many pixels.
static void draw_glyph(canvas *picture, const outline *shape, vec2s origin, float step)
{
    for (int y = (int)(origin.y - 12 * step); y <= (int)(origin.y + 5 * step); y++) {
        for (int x = (int)(origin.x - 2 * step); x <= (int)(origin.x + (shape->width + 2) * step); x++) {
            vec2s point = {{((float)x + 0.5f - origin.x) / step, (origin.y - (float)y - 0.5f) / step}};
            float cover = (pen_radius - distance_to_outline(shape, point)) * step + 0.5f;
            if (cover > 0)
                canvas_blend(picture, x, y, 0x2b3440, fminf(cover, 1));
        }
    }
}

// A pale, soft-edged band that keeps a line of text readable over a figure.
static void draw_plate(canvas *picture, vec2s origin, float width, float step)
{
    const float middle = origin.y - 3.5f * step, radius = 9 * step;
    for (int y = (int)(middle - radius); y <= (int)(middle + radius); y++) {
        for (int x = (int)(origin.x - radius); x <= (int)(origin.x + width + radius); x++) {
            const float distance =
                hypotf((float)x - glm_clamp((float)x, origin.x, origin.x + width), (float)y - middle);
            canvas_blend(picture, x, y, 0xf5f6f8, 0.85f * glm_clamp_zo((radius - distance) / 1.5f));
        }
    }
}

void canvas_caption(canvas *picture, canvas_area area, const char *text)
{
    outline shape;
    float width = -letter_gap;
    for (const char *letter = text; *letter; letter++) {
        trace_glyph(*letter, &shape);
        width += shape.width + letter_gap;
    }
    float step = glm_clamp((float)area.height / 40, 10, 18) / CAPITAL;
    step = fminf(step, (float)area.width / (width + 8));
    vec2s origin = {{(float)area.x + ((float)area.width - width * step) / 2,
                     floorf((float)(area.y + area.height) - 9 * step) + 0.5f}};
    if (*text)
        draw_plate(picture, origin, width * step, step);
    for (const char *letter = text; *letter; letter++) {
        trace_glyph(*letter, &shape);
        draw_glyph(picture, &shape, origin, step);
        origin.x += (shape.width + letter_gap) * step;
    }
}
