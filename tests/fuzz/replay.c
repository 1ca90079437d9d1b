// Runs a fuzz target on the files that are named, and on a few cuts of each.
#include "fuzz.h"

#include <stdio.h>

#define MAX_SIZE (1 << 16)
#define CUTS 4

int main(int count, char **paths)
{
    static uint8_t data[MAX_SIZE];
    CHECK(count > 1);
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        CHECK(file);
        const size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        printf("%s\n", paths[i]);
        for (size_t cut = CUTS; cut > 0; cut--)
            LLVMFuzzerTestOneInput(data, size * cut / CUTS);
    }
    return 0;
}
