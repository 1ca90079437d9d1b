// All that meshoptimizer needs of a C++ runtime, so that a self-contained library needs none. It stays out of the
// static library, where it would replace the host's own.
#include <stdlib.h>

void *operator new(size_t size)
{
    // meshoptimizer cannot be told of a failure. Callers first check that its working memory is there to be had.
    void *memory = malloc(size ? size : 1);
    if (!memory)
        abort();
    return memory;
}

void operator delete(void *memory) noexcept
{
    free(memory);
}
