#include "core/abi.h"

#include <string.h>

// No options struct comes near this, so a larger size was never set.
#define LARGEST_DESC 4096

void vrrigi_desc_init(void *desc, uint32_t size, const void *defaults, size_t defaults_size)
{
    if (!desc || size < sizeof size)
        return;
    memset(desc, 0, size);
    memcpy(desc, defaults, size < defaults_size ? size : defaults_size);
    memcpy(desc, &size, sizeof size);
}

vrrig_result vrrigi_desc_read(void *desc, size_t size, const void *given, vrrig_error *error)
{
    if (!given)
        return VRRIG_OK;
    uint32_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < sizeof given_size || given_size > LARGEST_DESC || given_size % sizeof given_size != 0)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT,
                           "the options give their size as %u; set them up with their _desc_init call", given_size);

    const unsigned char *bytes = given;
    for (size_t i = size; i < given_size; i++)
        if (bytes[i] != 0)
            return VRRIGI_FAIL(error, VRRIG_ERROR_UNSUPPORTED, "an option is set that needs a newer libvrrig");
    const size_t shared = given_size < size ? given_size : size;
    memcpy((char *)desc + sizeof given_size, bytes + sizeof given_size, shared - sizeof given_size);
    return VRRIG_OK;
}

vrrig_result vrrigi_range_check(const char *name, float value, float low, float high, vrrig_error *error)
{
    if (value >= low && value <= high)
        return VRRIG_OK;
    return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "%s is %g, and must be from %g to %g", name, (double)value,
                       (double)low, (double)high);
}

vrrig_result vrrigi_stride_resolve(uint32_t *stride, size_t element_size, const char *what, vrrig_error *error)
{
    if (*stride == 0)
        *stride = (uint32_t)element_size;
    if (*stride < element_size)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the stride of the %s is %u bytes, and each takes %u", what,
                           *stride, (unsigned)element_size);
    return VRRIG_OK;
}

static void copy_strided(char *to, size_t to_stride, const char *from, size_t from_stride, size_t count, size_t size)
{
    if (to_stride == size && from_stride == size) {
        memcpy(to, from, count * size);
        return;
    }
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_stride, from + i * from_stride, size);
}

vrrig_result vrrigi_array_read(void *packed, const void *from, uint32_t stride, size_t count, size_t element_size,
                               const char *what, vrrig_error *error)
{
    if (!from)
        return count == 0 ? VRRIG_OK : VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "the %s are NULL", what);
    VRRIGI_TRY(vrrigi_stride_resolve(&stride, element_size, what, error));
    copy_strided(packed, element_size, from, stride, count, element_size);
    return VRRIG_OK;
}

vrrig_result vrrigi_array_write(void *out, uint32_t capacity, uint32_t stride, const void *packed, uint32_t count,
                                size_t element_size, const char *what, vrrig_error *error)
{
    if (count == 0)
        return VRRIG_OK;
    VRRIGI_REQUIRE_ROOM(error, out, capacity, count, what);
    VRRIGI_TRY(vrrigi_stride_resolve(&stride, element_size, what, error));
    copy_strided(out, stride, packed, element_size, count, element_size);
    return VRRIG_OK;
}
