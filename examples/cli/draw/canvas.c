#include "canvas.h"

void canvas_blend(canvas *picture, int x, int y, uint32_t colour, float opacity)
{
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return;
    uint8_t *pixel = picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * 3;
    for (int c = 0; c < 3; c++) {
        float ink = (float)(colour >> (16 - 8 * c) & 255);
        pixel[c] = (uint8_t)((float)pixel[c] + (ink - (float)pixel[c]) * opacity + 0.5f);
    }
}

void canvas_rule(canvas *picture, canvas_area area)
{
    for (int y = area.y; area.x > 0 && y < area.y + area.height; y++)
        canvas_blend(picture, area.x, y, 0xffffff, 1);
    for (int x = area.x; area.y > 0 && x < area.x + area.width; x++)
        canvas_blend(picture, x, area.y, 0xffffff, 1);
}
