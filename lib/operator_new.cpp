// All that meshoptimizer needs of a C++ runtime, so that a self-contained library needs none. It stays out of the
// static library, where it would replace the host's own.
#include <stdlib.h>

void *operator new(size_t size)
{
    // It only names this as its default: weights/lod/guard.c gives it other hooks before it allocates.
    return malloc(size ? size : 1);
}

void operator delete(void *memory) noexcept
{
    free(memory);
}
