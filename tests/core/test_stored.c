#include "core/stored.h"
#include "support/test.h"

static const vrrigi_stored_kind kind = {"TEST", 1, "sample"};

static void put_sample(vrrigi_writer *writer, const void *number)
{
    const uint16_t shorts[2] = {0x0102, 0x0304};
    vrrigi_put_u32(writer, 2);
    vrrigi_put_array(writer, shorts, 2, 2);
    vrrigi_put_text(writer, "arm");
    vrrigi_put_array(writer, number, 1, 4);
}

static vrrig_result get_sample(const uint8_t *bytes, size_t size)
{
    vrrigi_reader reader;
    float number;
    VRRIGI_TRY(vrrigi_stored_open(&kind, bytes, size, &reader, &error));
    const uint32_t count = vrrigi_get_count(&reader, 2);
    uint16_t *shorts = TEST_ARRAY(uint16_t, count);
    vrrigi_get_array(&reader, shorts, count, 2);
    const char *text = vrrigi_get_text(&reader);
    vrrigi_get_floats(&reader, &number, 1);
    VRRIGI_TRY(vrrigi_stored_close(&reader));
    ASSERT(count == 2 && shorts[1] == 0x0304 && strcmp(text, "arm") == 0 && number == 1, "it reads differently");
    return VRRIG_OK;
}

static size_t encode(float number, uint8_t bytes[32])
{
    uint64_t size;
    ASSERT_OK(vrrigi_stored_encode(&kind, put_sample, &number, bytes, 32, &size, &error));
    return (size_t)size;
}

TEST(numbers_are_stored_little_endian_and_read_back)
{
    uint8_t bytes[32];
    assert_int_equal(encode(1, bytes), 28);
    assert_memory_equal(bytes, "TEST\1\0\0\0\2\0\0\0\2\1\4\3arm\0\0\0\x80\x3f", 24);
    ASSERT_OK(get_sample(bytes, 28));
}

TEST(other_kinds_newer_versions_and_damage_are_refused_by_name)
{
    uint8_t bytes[32];
    const size_t size = encode(1, bytes);
    for (size_t i = 0; i < size; i++) {
        const bool in_version = i / 4 == 1;
        const char *words = in_version ? "the sample has version" : "the sample is damaged";
        bytes[i] ^= 2;
        ASSERT_FAILS(get_sample(bytes, size), in_version ? VRRIG_ERROR_UNSUPPORTED : VRRIG_ERROR_DATA,
                     i < 4 ? "not a stored sample" : words);
        bytes[i] ^= 2;
    }
}

TEST(a_right_checksum_does_not_excuse_wrong_content)
{
    uint8_t bytes[32] = {0};
    for (size_t size = 12; size <= 32; size++) {
        const size_t whole = encode(1, bytes);
        vrrigi_stored_seal(bytes, size);
        if (size != whole)
            ASSERT_FAILS(get_sample(bytes, size), VRRIG_ERROR_DATA, "cut short");
    }
    ASSERT_FAILS(get_sample(bytes, encode(NAN, bytes)), VRRIG_ERROR_DATA, "damaged");
    const size_t size = encode(1, bytes);
    bytes[11] = 0x7F; // two thousand million numbers
    vrrigi_stored_seal(bytes, size);
    ASSERT_FAILS(get_sample(bytes, size), VRRIG_ERROR_DATA, "damaged");
}

RUN_TESTS(CASE(numbers_are_stored_little_endian_and_read_back),
          CASE(other_kinds_newer_versions_and_damage_are_refused_by_name),
          CASE(a_right_checksum_does_not_excuse_wrong_content))
