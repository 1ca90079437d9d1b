// Paths, what a model may reach, whole-or-nothing writes, and the locale. All in a folder that the test makes.
#include "samples.h"

#include "io/file.h"

#include <locale.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#endif

#define FOLDER "io-files"
#define INNER FOLDER "/inner"

static void make_folders(void)
{
#ifdef _WIN32
    mkdir(FOLDER);
    mkdir(INNER);
#else
    mkdir(FOLDER, 0777);
    mkdir(INNER, 0777);
#endif
}

static void put_file(const char *path, vrrigi_slice bytes)
{
    make_folders();
    ASSERT_OK(vrrig_file_save(context, path, bytes.data, bytes.size, &error));
}

static void assert_holds(const char *path, const char *text)
{
    vrrigi_slice bytes;
    ASSERT_OK(vrrigi_file_read(&job, path, &bytes));
    assert_int_equal(bytes.size, strlen(text));
    assert_memory_equal(bytes.data, text, bytes.size);
}

// Loads one triangle, whose buffer is at the URI.
static vrrig_result load_with_buffer(const char *uri, vrrig_load_flags flags)
{
    const char *text =
        "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'attributes': {'POSITION': "
        "0}}]}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri': 'URI'}]}";
    put_file(INNER "/model.gltf", bytes_of(replaced(replaced("JSON", "JSON", text), "URI", uri)));
    const vrrig_load_desc desc = {.size = sizeof desc, .flags = flags};
    vrrig_model *model = NULL;
    const vrrig_result result = vrrig_model_load(context, INNER "/model.gltf", &desc, &model, &error);
    vrrig_model_destroy(model);
    return result;
}

static const float triangle[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

TEST(a_uri_stays_inside_the_models_folder)
{
    const vrrigi_slice data = {(const uint8_t *)triangle, sizeof triangle};
    put_file(INNER "/donn\xC3\xA9"
                   "es 1.bin",
             data);
    put_file(FOLDER "/outside.bin", data);
    ASSERT_OK(load_with_buffer("donn%C3%A9es%201.bin", 0));
    ASSERT_OK(load_with_buffer(".\\\\donn\xC3\xA9"
                               "es 1.bin",
                               0));
    ASSERT_FAILS(load_with_buffer("missing.bin", 0), VRRIG_ERROR_FILE, "\"missing.bin\": there is no such file");

    static const char *const outside[] = {"../outside.bin", "..\\\\outside.bin", "%2e%2e%2foutside.bin",
                                          "./../outside.bin"};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(outside); i++) {
        ASSERT_FAILS(load_with_buffer(outside[i], 0), VRRIG_ERROR_FILE, "outside the model's folder");
        ASSERT_OK(load_with_buffer(outside[i], VRRIG_LOAD_OUTSIDE_FOLDER));
    }
    // The library has no code for the network; these are told from their spelling, and name nothing that exists.
    ASSERT_FAILS(load_with_buffer("https:outside.bin", VRRIG_LOAD_OUTSIDE_FOLDER), VRRIG_ERROR_UNSUPPORTED, "network");
    ASSERT_FAILS(load_with_buffer("//", VRRIG_LOAD_OUTSIDE_FOLDER), VRRIG_ERROR_UNSUPPORTED, "network");
#ifndef _WIN32
    const char *absolute;
    ASSERT_OK(vrrigi_file_resolve(&job, FOLDER "/outside.bin", &absolute));
    ASSERT_FAILS(load_with_buffer(absolute, 0), VRRIG_ERROR_FILE, "outside the model's folder");
    unlink(INNER "/link.bin");
    assert_int_equal(symlink("../outside.bin", INNER "/link.bin"), 0);
    ASSERT_FAILS(load_with_buffer("link.bin", 0), VRRIG_ERROR_FILE, "outside the model's folder");
    mkfifo(INNER "/pipe.bin", 0600);
    ASSERT_FAILS(load_with_buffer("pipe.bin", 0), VRRIG_ERROR_FILE, "no such file");
#endif
}

TEST(an_image_is_taken_in_or_keeps_its_uri)
{
    put_file(INNER "/dot.png", sample_bytes("red dot.png"));
    put_file(FOLDER "/dot.png", sample_bytes("red dot.png"));
    put_file(INNER "/images.gltf", bytes_of(replaced(sample_text("post.gltf"), "'images': [",
                                                     "'images': [{'uri': 'dot.png'}, {'uri': '../dot.png'}, ")));
    vrrig_model *model;
    ASSERT_OK(vrrig_model_load(context, INNER "/images.gltf", NULL, &model, &error));
    assert_non_null(json_at(test_keep(model), "images/0/bufferView"));
    assert_json(model, "images/1", "{'uri': '../dot.png'}");
    assert_non_null(strstr(vrrig_model_warnings(model), "\"../dot.png\": it lies outside"));
}

TEST(paths_may_have_accents_spaces_and_capitals)
{
    make_folders();
    const char *path = FOLDER "/\xC3\x89t\xC3\xA9 \xE4\xBA\xBA.GLTF";
    vrrig_model *model;
    ASSERT_OK(vrrig_model_save(sample_model("post.glb"), path, NULL, &error));
    ASSERT_OK(vrrig_model_load(context, path, NULL, &model, &error));
    assert_int_equal(vrrig_model_format(test_keep(model)), VRRIG_FORMAT_GLTF);
    ASSERT_FAILS(vrrig_model_load(context, FOLDER "/none.glb", NULL, &model, &error), VRRIG_ERROR_FILE,
                 "none.glb: cannot read it: no such file");
    ASSERT_FAILS(vrrig_model_load(context, FOLDER, NULL, &model, &error), VRRIG_ERROR_FILE, "folder");
    ASSERT_FAILS(vrrig_file_save(context, FOLDER, "x", 1, &error), VRRIG_ERROR_FILE, "folder");
    ASSERT_FAILS(vrrig_file_save(context, FOLDER "/none/a", "x", 1, &error), VRRIG_ERROR_FILE,
                 "no such file or folder");
}

#ifndef _WIN32
// Writes in a child whose files may not pass 4 KB, which stands in for a full disk. Unless it ignores the signal for
// that, it is killed in the middle of the write.
static int write_too_much(const char *path, bool survives)
{
    const pid_t child = fork();
    if (child == 0) {
        static const char large[1 << 16];
        signal(SIGXFSZ, survives ? SIG_IGN : SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, 4096});
        _exit(vrrig_file_save(context, path, large, sizeof large, &error));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}
#endif

TEST(a_full_disk_or_a_kill_leaves_the_old_file_whole)
{
#ifdef _WIN32
    skip();
#else
    unlink(FOLDER "/old.0.part");
    put_file(FOLDER "/old", bytes_of("precious"));
    int status = write_too_much(FOLDER "/old", true);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == VRRIG_ERROR_FILE);
    assert_holds(FOLDER "/old", "precious");
    assert_int_not_equal(access(FOLDER "/old.0.part", F_OK), 0);

    status = write_too_much(FOLDER "/old", false);
    assert_true(WIFSIGNALED(status));
    assert_holds(FOLDER "/old", "precious");
    put_file(FOLDER "/old", bytes_of("new"));
    assert_holds(FOLDER "/old", "new");
#endif
}

TEST(replacing_a_file_keeps_its_links_and_permissions)
{
    put_file(FOLDER "/target", bytes_of("first"));
    put_file(FOLDER "/target", bytes_of("second"));
    assert_holds(FOLDER "/target", "second");
#ifndef _WIN32
    unlink(FOLDER "/link");
    assert_true(chmod(FOLDER "/target", 0640) == 0 && symlink("target", FOLDER "/link") == 0);
    put_file(FOLDER "/link", bytes_of("third"));
    assert_holds(FOLDER "/target", "third");
    struct stat status;
    assert_true(stat(FOLDER "/target", &status) == 0 && (status.st_mode & 0777) == 0640);
#endif
}

static vrrigi_slice all_text_output(void)
{
    vrrigi_bytes all = {.job = &job};
    const vrrigi_slice parts[] = {encoded(sample_model("post.gltf"), VRRIG_FORMAT_GLTF),
                                  encoded(sample_model("house.obj"), VRRIG_FORMAT_GLB),
                                  encoded(sample_model("kick.bvh"), VRRIG_FORMAT_BVH)};
    for (size_t i = 0; i < VRRIGI_COUNT_OF(parts); i++)
        vrrigi_bytes_put(&all, parts[i].data, parts[i].size);
    vrrig_recording *wave;
    ASSERT_OK(vrrig_recording_load(context, test_source_path("tests/io/samples/wave.csv"), &wave, &error));
    ASSERT_OK(
        vrrig_recording_encode(context, test_keep(wave), vrrigi_bytes_grow(&all, 1024), 1024, &(uint64_t){0}, &error));
    return (vrrigi_slice){all.data, all.size};
}

TEST(the_locale_changes_nothing)
{
    // Pashto's decimal mark is two bytes long.
    static const char *const locales[] = {"de_DE.UTF-8", "ps_AF.UTF-8", "ps_AF", "German"};
    const vrrigi_slice plain = all_text_output();
    bool any = false;
    for (size_t i = 0; i < VRRIGI_COUNT_OF(locales); i++) {
        if (!setlocale(LC_NUMERIC, locales[i]))
            continue;
        const vrrigi_slice local = all_text_output();
        assert_string_not_equal(localeconv()->decimal_point, ".");
        setlocale(LC_NUMERIC, "C");
        assert_int_equal(local.size, plain.size);
        assert_memory_equal(local.data, plain.data, plain.size);
        any = true;
    }
    if (!any) {
        print_message("skipped: no locale with a decimal comma is installed (Debian: locales-all)\n");
        skip();
    }
}

RUN_TESTS(CASE(a_uri_stays_inside_the_models_folder), CASE(an_image_is_taken_in_or_keeps_its_uri),
          CASE(paths_may_have_accents_spaces_and_capitals), CASE(a_full_disk_or_a_kill_leaves_the_old_file_whole),
          CASE(replacing_a_file_keeps_its_links_and_permissions), CASE(the_locale_changes_nothing))
