// Reads tracker CSV, and reads back what that writes.
#include "fuzz.h"

#include "clip/recording.h"

void fuzz_one(fuzz_input *input)
{
    vrrig_recording *recording, *again;
    if (!succeeded(vrrig_recording_decode(context, input->data, input->size, &recording, &error)))
        return;
    uint64_t size;
    CHECK(vrrig_recording_encode(context, keep(recording), NULL, 0, &size, &error) == VRRIG_OK);
    void *text = allocate((size_t)size, 1);
    CHECK(vrrig_recording_encode(context, recording, text, size, &size, &error) == VRRIG_OK);
    CHECK(vrrig_recording_decode(context, text, size, &again, &error) == VRRIG_OK);
    keep(again);
    CHECK(again->frame_count == recording->frame_count);
    for (size_t i = 0; i < (size_t)recording->frame_count * VRRIG_ROLE_COUNT; i++) {
        CHECK(again->trackers[i].flags == recording->trackers[i].flags);
        CHECK(again->trackers[i].position[0] == recording->trackers[i].position[0]);
    }
}
