// Reads the input as the material library of an OBJ file, in a folder of its own.
#include "fuzz.h"

#include <stdio.h>
#include <sys/stat.h>

#define FOLDER "fuzz-mtl"

static void put_file(const char *path, const void *data, size_t size)
{
    remove(path);
    CHECK(vrrig_file_save(context, path, data, size, &error) == VRRIG_OK);
}

void fuzz_one(fuzz_input *input)
{
    static const char obj[] = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                              "usemtl brick wall\nf 1/1 2/1 3/1\nusemtl roof\nf 3 2 1\n";
#ifdef _WIN32
    mkdir(FOLDER);
#else
    mkdir(FOLDER, 0777);
#endif
    put_file(FOLDER "/a.mtl", input->data, input->size);
    put_file(FOLDER "/red dot.png", "\x89PNG", 4);

    vrrig_load_desc desc;
    vrrig_load_desc_init(&desc, sizeof desc);
    desc.folder = FOLDER;
    vrrig_model *model;
    uint64_t size;
    // No material library can make its model unreadable.
    CHECK(vrrig_model_decode(context, obj, sizeof obj - 1, &desc, &model, &error) == VRRIG_OK);
    CHECK(vrrig_model_encode(keep(model), NULL, NULL, 0, &size, &error) == VRRIG_OK);
    remove(FOLDER "/a.mtl");
    remove(FOLDER "/red dot.png");
    remove(FOLDER);
}
