// The stored calibration: little-endian words, the last of them a checksum.
#include "track/calibration.h"

#define MAGIC 0x4C435256u // "VRCL"
#define VERSION 1

enum {
    WORD_MAGIC,
    WORD_VERSION,
    WORD_METHOD,
    WORD_EYE_HEIGHT,
    WORD_ROLE_COUNT,
    WORD_TRACKERS,
    WORD_COUNT = VRRIGI_CALIBRATION_BYTES / 4,
    WORD_CHECKSUM = WORD_COUNT - 1
};

_Static_assert(sizeof(vrrig_tracker) == 32, "a tracker is stored as its eight words");

// FNV-1a of all but the last word.
static uint32_t checksum(const uint8_t *bytes)
{
    uint32_t hash = 2166136261u;
    for (int i = 0; i < 4 * WORD_CHECKSUM; i++)
        hash = (hash ^ bytes[i]) * 16777619u;
    return hash;
}

static void put_word(uint8_t *bytes, int index, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[4 * index + i] = (uint8_t)(word >> 8 * i);
}

static uint32_t get_word(const uint8_t *bytes, int index)
{
    uint32_t word = 0;
    for (int i = 0; i < 4; i++)
        word |= (uint32_t)bytes[4 * index + i] << 8 * i;
    return word;
}

void vrrigi_calibration_encode(const vrrigi_calibration *calibration, uint8_t bytes[VRRIGI_CALIBRATION_BYTES])
{
    uint32_t words[WORD_COUNT] = {MAGIC, VERSION, calibration->method, 0, VRRIG_ROLE_COUNT};
    memcpy(&words[WORD_EYE_HEIGHT], &calibration->eye_height, sizeof(float));
    memcpy(&words[WORD_TRACKERS], calibration->trackers, sizeof calibration->trackers);
    for (int i = 0; i < WORD_CHECKSUM; i++)
        put_word(bytes, i, words[i]);
    put_word(bytes, WORD_CHECKSUM, checksum(bytes));
}

vrrig_result vrrigi_calibration_decode(vrrigi_calibration *calibration, const uint8_t *bytes, uint64_t size,
                                       vrrig_error *error)
{
    if (size < 8 || get_word(bytes, WORD_MAGIC) != MAGIC)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "this is not a stored calibration");
    if (get_word(bytes, WORD_VERSION) != VERSION)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUPPORTED, "the calibration has version %u, and this library reads %d",
                           get_word(bytes, WORD_VERSION), VERSION);
    if (size != VRRIGI_CALIBRATION_BYTES || get_word(bytes, WORD_CHECKSUM) != checksum(bytes) ||
        get_word(bytes, WORD_ROLE_COUNT) != VRRIG_ROLE_COUNT)
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the calibration is damaged or cut short");

    uint32_t words[WORD_COUNT];
    for (int i = 0; i < WORD_COUNT; i++)
        words[i] = get_word(bytes, i);
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    vrrig_calibration_desc desc = {.method = words[WORD_METHOD], .trackers = trackers};
    memcpy(&desc.eye_height, &words[WORD_EYE_HEIGHT], sizeof(float));
    memcpy(trackers, &words[WORD_TRACKERS], sizeof trackers);
    if (vrrigi_calibration_take(calibration, &desc, error) == VRRIG_OK)
        return VRRIG_OK;
    vrrigi_error_prefix(error, "the stored calibration is unusable");
    if (error)
        error->code = VRRIG_ERROR_DATA;
    return VRRIG_ERROR_DATA;
}
