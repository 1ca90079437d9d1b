// A bone's turn from its parent is stored as modified Rodrigues parameters, which need only the four operations and so
// give the same bits everywhere. It is taken from the parent as that will be decoded, so errors do not add up.
#include "packet/format.h"

#define VERSION 1
#define CHECK_BYTES 3
#define VERSION_BITS 4
#define TELEPORT_BITS 3
#define CLOCK_BITS 24
#define PLACE_BITS 26
#define STEPS_PER_LEG 2048.0

// A leg's length is a float without its sign, the low bits of its mantissa and the far ends of its exponent.
#define LENGTH_BITS 16
#define DROPPED_BITS 12
#define SHORTEST_LEG_BITS ((127u - 16) << 23)

#define SIDE_BONES 8
#define FINGER_REACH 0.55f // of a parameter: 115 degrees

// The bits for the turn about X, Y and Z; and how large the steps are near rest, against even ones.
typedef struct coding {
    uint8_t bits[3];
    float fineness;
} coding;

// A bone that carries more gets more.
static const coding trunk_codings[] = {{{10, 10, 10}, 1},  {{7, 7, 7}, 0.25f}, {{7, 7, 7}, 0.25f},
                                       {{7, 7, 7}, 0.25f}, {{6, 6, 6}, 0.25f}, {{8, 9, 8}, 0.3f}};
static const coding side_codings[SIDE_BONES] = {{{9, 8, 8}, 0.3f}, {{9, 7, 8}, 0.3f},  {{9, 8, 7}, 0.3f},
                                                {{7, 0, 0}, 0.3f}, {{6, 7, 7}, 0.25f}, {{9, 9, 9}, 0.6f},
                                                {{8, 9, 8}, 0.4f}, {{9, 8, 8}, 0.4f}};
static const coding thumb_codings[] = {{{3, 5, 5}, 0.7f}, {{0, 5, 6}, 0.7f}, {{0, 6, 6}, 0.7f}};
static const coding finger_codings[] = {{{0, 5, 6}, 0.5f}, {{0, 0, 6}, 1}, {{0, 0, 6}, 1}};

vrrig_bone vrrigi_packet_bone(int index)
{
    const int finger = index - VRRIGI_BODY_BONE_COUNT, per_hand = VRRIGI_PACKET_FINGER_BONES / 2;
    return finger < 0 ? vrrigi_body_bones[index]
                      : vrrigi_bone_on(finger / per_hand, VRRIG_BONE_LEFT_THUMB_METACARPAL + finger % per_hand);
}

// How one bone is stored.
typedef struct field {
    const coding *coding;
    float reach;
    int parent;  // its index, or -1
    float slant; // 1 for a left thumb and -1 for a right, whose axes are turned 45 degrees to lie along it
} field;

static field field_of(int index)
{
    const int trunk = VRRIGI_COUNT_OF(trunk_codings), upper_chest = 3, shoulder = 4;
    if (index < trunk)
        return (field){&trunk_codings[index], 1, index - 1, 0};
    if (index < VRRIGI_BODY_BONE_COUNT) {
        const int part = (index - trunk) % SIDE_BONES;
        return (field){&side_codings[part], 1, part == 0 ? 0 : part == shoulder ? upper_chest : index - 1, 0};
    }
    const int finger = index - VRRIGI_BODY_BONE_COUNT, per_hand = VRRIGI_PACKET_FINGER_BONES / 2, part = finger % 3;
    const bool is_thumb = finger % per_hand < 3;
    return (field){is_thumb ? &thumb_codings[part] : &finger_codings[part], FINGER_REACH, part == 0 ? -1 : index - 1,
                   is_thumb ? vrrigi_side_sign(finger / per_hand) : 0};
}

static v3 slanted(v3 v, float slant)
{
    const float half = 0.70710678f;
    return slant == 0 ? v : v3_make(half * (v.x + slant * v.z), v.y, half * (v.z - slant * v.x));
}

// Codes count from the most negative turn, and the middle one is exactly none.
static uint32_t middle_code(int bits)
{
    return bits ? (1u << (bits - 1)) - 1 : 0;
}

static void quantise(field f, quat turn, uint32_t codes[3])
{
    const v3 v = slanted(v3_scale(quat_vector(turn), copysignf(1, turn.w) / (1 + fabsf(turn.w))), f.slant);
    const float k = f.coding->fineness;
    for (int axis = 0; axis < 3; axis++) {
        const float size = f_min(fabsf(v.raw[axis]) / f.reach, 1), middle = (float)middle_code(f.coding->bits[axis]);
        const float even = 2 * size / (k + sqrtf(k * k + 4 * (1 - k) * size));
        codes[axis] = (uint32_t)(middle + copysignf(even, v.raw[axis]) * middle + 0.5f);
    }
}

// Written out, since a vector library may sum in another order on another processor.
static quat turned(quat a, quat b)
{
    return quat_make(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
}

static quat restore(field f, const uint32_t codes[3], const quat *rotations)
{
    v3 v;
    for (int axis = 0; axis < 3; axis++) {
        const float middle = (float)middle_code(f.coding->bits[axis]), k = f.coding->fineness;
        const float even = ((float)codes[axis] - middle) / f_max(middle, 1);
        v.raw[axis] = f.reach * even * (k + (1 - k) * fabsf(even));
    }
    v = slanted(v, -f.slant);
    const float twice = 2 / (1 + v.x * v.x + v.y * v.y + v.z * v.z);
    const quat turn = quat_make(twice * v.x, twice * v.y, twice * v.z, twice - 1);
    return f.parent < 0 ? turn : turned(rotations[f.parent], turn);
}

// Bits go in from the lowest of each byte.
typedef struct bit_stream {
    size_t next;
    uint64_t pending;
    int count;
} bit_stream;

static void put(bit_stream *s, uint8_t *bytes, uint32_t value, int bits)
{
    s->pending |= (uint64_t)(value & ((1u << bits) - 1)) << s->count;
    for (s->count += bits; s->count >= 8; s->count -= 8, s->pending >>= 8)
        bytes[s->next++] = (uint8_t)s->pending;
}

static uint32_t get(bit_stream *s, const uint8_t *bytes, int bits)
{
    for (; s->count < bits; s->count += 8)
        s->pending |= (uint64_t)bytes[s->next++] << s->count;
    const uint32_t value = (uint32_t)s->pending & ((1u << bits) - 1);
    s->pending >>= bits;
    s->count -= bits;
    return value;
}

// CRC-24 with OpenPGP's polynomial and start, four bits at a time.
static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    static const uint32_t remainders[16] = {0x000000, 0x864CFB, 0x8AD50D, 0x0C99F6, 0x93E6E1, 0x15AA1A,
                                            0x1933EC, 0x9F7F17, 0xA18139, 0x27CDC2, 0x2B5434, 0xAD18CF,
                                            0x3267D8, 0xB42B23, 0xB8B2D5, 0x3EFE2E};
    uint32_t sum = 0xB704CE;
    for (size_t i = 0; i < size; i++) {
        sum ^= (uint32_t)bytes[i] << 16;
        sum = sum << 4 ^ remainders[sum >> 20 & 15];
        sum = sum << 4 ^ remainders[sum >> 20 & 15];
    }
    return sum & 0xFFFFFF;
}

void vrrigi_packet_seal(uint8_t *bytes, size_t size)
{
    put(&(bit_stream){.next = size - CHECK_BYTES}, bytes, checksum(bytes, size - CHECK_BYTES), 8 * CHECK_BYTES);
}

static float leg_length_of(uint32_t code)
{
    const uint32_t bits = SHORTEST_LEG_BITS + (code << DROPPED_BITS);
    float length;
    memcpy(&length, &bits, sizeof length);
    return length;
}

vrrig_result vrrigi_packet_write(const vrrigi_snapshot *snapshot, uint8_t *bytes, vrrig_error *error)
{
    if (!(snapshot->leg_length >= leg_length_of(0) && snapshot->leg_length <= leg_length_of((1u << LENGTH_BITS) - 1)))
        return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT, "the avatar's legs are %g units long, which a packet cannot say",
                           (double)snapshot->leg_length);
    uint32_t length_bits;
    memcpy(&length_bits, &snapshot->leg_length, sizeof length_bits);
    const uint32_t length = (length_bits - SHORTEST_LEG_BITS + (1u << (DROPPED_BITS - 1))) >> DROPPED_BITS;
    uint32_t place[3];
    for (int axis = 0; axis < 3; axis++) {
        const double steps = floor((double)snapshot->pelvis.raw[axis] * STEPS_PER_LEG / leg_length_of(length) + 0.5);
        if (!(fabs(steps) <= middle_code(PLACE_BITS)))
            return VRRIGI_FAIL(error, VRRIG_ERROR_LIMIT,
                               "the hips are over 16,000 leg lengths from the origin; give the root from a nearer one");
        place[axis] = (uint32_t)(steps + middle_code(PLACE_BITS));
    }

    bit_stream s = {0};
    put(&s, bytes, VERSION, VERSION_BITS);
    put(&s, bytes, snapshot->has_fingers, 1);
    put(&s, bytes, snapshot->teleports, TELEPORT_BITS);
    put(&s, bytes, snapshot->milliseconds, CLOCK_BITS);
    put(&s, bytes, length, LENGTH_BITS);
    for (int axis = 0; axis < 3; axis++)
        put(&s, bytes, place[axis], PLACE_BITS);
    quat decoded[VRRIGI_PACKET_BONES];
    for (int i = 0; i < vrrigi_snapshot_count(snapshot); i++) {
        const field f = field_of(i);
        uint32_t codes[3];
        quantise(
            f, f.parent < 0 ? snapshot->rotations[i] : turned(quat_inverse(decoded[f.parent]), snapshot->rotations[i]),
            codes);
        decoded[i] = restore(f, codes, decoded);
        for (int axis = 0; axis < 3; axis++)
            put(&s, bytes, codes[axis], f.coding->bits[axis]);
    }
    vrrigi_packet_seal(bytes, s.next + CHECK_BYTES);
    return VRRIG_OK;
}

// Every version starts with its number and ends with this checksum, so that a newer packet is not taken for a damaged
// one.
static vrrig_result check_frame(const uint8_t *bytes, uint64_t size, vrrig_error *error)
{
    const uint64_t largest = 1500; // that a network carries in one piece
    if (size <= CHECK_BYTES || size > largest ||
        get(&(bit_stream){.next = (size_t)size - CHECK_BYTES}, bytes, 8 * CHECK_BYTES) !=
            checksum(bytes, (size_t)size - CHECK_BYTES))
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "the pose packet is damaged or cut short; drop it");
    bit_stream s = {0};
    const uint32_t version = get(&s, bytes, VERSION_BITS);
    if (version > VERSION)
        return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUPPORTED,
                           "the pose packet has version %u, which needs a newer libvrrig", version);
    if (version < VERSION || size != (get(&s, bytes, 1) ? VRRIG_MAX_PACKET_SIZE : VRRIG_BODY_PACKET_SIZE))
        return VRRIGI_FAIL(error, VRRIG_ERROR_DATA, "this is no pose packet; drop it");
    return VRRIG_OK;
}

vrrig_result vrrigi_packet_read(const void *data, uint64_t size, vrrigi_snapshot *out, vrrig_error *error)
{
    const uint8_t *bytes = data;
    if (size > 0)
        VRRIGI_REQUIRE(error, data);
    VRRIGI_TRY(check_frame(bytes, size, error));
    bit_stream s = {0};
    (void)get(&s, bytes, VERSION_BITS);
    out->has_fingers = get(&s, bytes, 1);
    out->teleports = get(&s, bytes, TELEPORT_BITS);
    out->milliseconds = get(&s, bytes, CLOCK_BITS);
    out->leg_length = leg_length_of(get(&s, bytes, LENGTH_BITS));
    for (int axis = 0; axis < 3; axis++)
        out->pelvis.raw[axis] =
            (float)(((double)get(&s, bytes, PLACE_BITS) - middle_code(PLACE_BITS)) * out->leg_length / STEPS_PER_LEG);
    for (int i = 0; i < vrrigi_snapshot_count(out); i++) {
        const field f = field_of(i);
        uint32_t codes[3];
        for (int axis = 0; axis < 3; axis++)
            codes[axis] = get(&s, bytes, f.coding->bits[axis]);
        out->rotations[i] = restore(f, codes, out->rotations);
    }
    return VRRIG_OK;
}
