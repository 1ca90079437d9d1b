// An 8-bit sRGB picture in memory, and text on it.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct canvas {
    int width, height;
    uint8_t *pixels; // Red, green and blue, row by row from the top.
} canvas;

// A part of a canvas, in pixels from its top left corner.
typedef struct canvas_area {
    int x, y, width, height;
} canvas_area;

// Lays the colour 0xRRGGBB over one pixel, which may lie outside the canvas.
void canvas_blend(canvas *picture, int x, int y, uint32_t colour, float opacity);

// Parts an area from those to its left and above it with a white line.
void canvas_rule(canvas *picture, canvas_area area);

// Writes one line of ASCII, centred at the foot of the area and small enough to fit it.
void canvas_caption(canvas *picture, canvas_area area, const char *text);
