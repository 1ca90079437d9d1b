#include "io/base64.h"

#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

vrrig_result vrrigi_base64_decode(vrrigi_job *job, const char *text, vrrigi_slice *out)
{
    uint8_t value_plus_one[256] = {0};
    for (uint8_t i = 0; i < 64; i++)
        value_plus_one[(uint8_t)alphabet[i]] = i + 1;

    uint8_t *data;
    VRRIGI_SCRATCH(job, data, strlen(text) / 4 * 3 + 3);
    size_t size = 0;
    uint32_t bits = 0, bit_count = 0;
    for (; *text && *text != '='; text++) {
        const uint32_t value = value_plus_one[(uint8_t)*text];
        if (value == 0 && strchr(" \t\r\n", *text))
            continue;
        if (value == 0)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_DATA, "its base64 data is damaged after %u bytes",
                               (unsigned)size);
        bits = (bits << 6 | (value - 1)) & 0xFFFF;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            data[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    *out = (vrrigi_slice){data, size};
    return VRRIG_OK;
}

void vrrigi_base64_encode(vrrigi_bytes *bytes, vrrigi_slice data)
{
    uint8_t *to = vrrigi_bytes_grow(bytes, (data.size + 2) / 3 * 4);
    for (size_t at = 0; to && at < data.size; at += 3) {
        const size_t count = data.size - at < 3 ? data.size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < count ? data.data[at + i] : 0u);
        for (size_t i = 0; i < 4; i++)
            *to++ = (uint8_t)(i <= count ? alphabet[bits >> (18 - 6 * i) & 63] : '=');
    }
}
