// The stored calibration.
#include "track/calibration.h"

#include "core/stored.h"

#define TRACKER_WORDS ((size_t)8 * VRRIG_ROLE_COUNT)
_Static_assert(sizeof(vrrig_tracker) == 32, "a tracker is stored as its eight words");

static const vrrigi_stored_kind stored_kind = {"VRCL", 1, "calibration"};

static void put_calibration(vrrigi_writer *writer, const void *thing)
{
    const vrrigi_calibration *calibration = thing;
    vrrigi_put_u32(writer, calibration->method);
    vrrigi_put_array(writer, &calibration->eye_height, 1, 4);
    vrrigi_put_u32(writer, VRRIG_ROLE_COUNT);
    vrrigi_put_array(writer, calibration->trackers, TRACKER_WORDS, 4);
}

vrrig_result vrrigi_calibration_encode(const vrrigi_calibration *calibration, void *buffer, uint64_t capacity,
                                       uint64_t *out_size, vrrig_error *error)
{
    return vrrigi_stored_encode(&stored_kind, put_calibration, calibration, buffer, capacity, out_size, error);
}

vrrig_result vrrigi_calibration_decode(vrrigi_calibration *calibration, const uint8_t *bytes, uint64_t size,
                                       vrrig_error *error)
{
    vrrigi_reader reader;
    vrrig_tracker trackers[VRRIG_ROLE_COUNT];
    VRRIGI_TRY(vrrigi_stored_open(&stored_kind, bytes, size, &reader, error));
    vrrig_calibration_desc desc = {.method = vrrigi_get_u32(&reader), .trackers = trackers};
    vrrigi_get_array(&reader, &desc.eye_height, 1, 4);
    VRRIGI_TRY(vrrigi_stored_check(&reader, vrrigi_get_u32(&reader) == VRRIG_ROLE_COUNT));
    vrrigi_get_array(&reader, trackers, TRACKER_WORDS, 4);
    VRRIGI_TRY(vrrigi_stored_close(&reader));
    return vrrigi_stored_blame(&reader, vrrigi_calibration_take(calibration, &desc, error));
}
