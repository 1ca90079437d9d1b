#ifndef _WIN32
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for realpath
#endif

#include "io/file.h"

#include <vrrig/files.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#define CHUNK_SIZE (1u << 20)
#define TEMPORARY_NAME_TRIES 1000

typedef struct file_status {
    bool exists, plain, folder, writable;
    uint64_t size;
    unsigned permissions;
    uint64_t device, number; // tell hard links apart; zeros where the system has none
} file_status;

#ifdef _WIN32

typedef const wchar_t *native_path;

static vrrig_result to_native(vrrigi_job *job, const char *path, native_path *out)
{
    const int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    if (length <= 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "the path is not UTF-8");
    wchar_t *wide;
    VRRIGI_SCRATCH(job, wide, (size_t)length);
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    *out = wide;
    return VRRIG_OK;
}

static file_status status_of(native_path path)
{
    struct _stat64 s;
    if (_wstat64(path, &s) != 0)
        return (file_status){0};
    const bool folder = (s.st_mode & _S_IFMT) == _S_IFDIR;
    return (file_status){.exists = true,
                         .plain = (s.st_mode & _S_IFMT) == _S_IFREG,
                         .folder = folder,
                         .writable = folder || s.st_mode & _S_IWRITE,
                         .size = (uint64_t)s.st_size};
}

static int open_file(native_path path, int flags)
{
    return _wopen(path, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

static bool settle(int file, const file_status *replaced)
{
    (void)replaced;
    return _commit(file) == 0;
}

static bool move_over(native_path from, native_path to)
{
    errno = EACCES;
    return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING) != 0;
}

static void remove_file(native_path path)
{
    _wunlink(path);
}

vrrig_result vrrigi_file_resolve(vrrigi_job *job, const char *path, const char **out)
{
    enum {
        ROOM = 32768
    };
    native_path native;
    wchar_t *wide;
    char *resolved;
    VRRIGI_TRY(to_native(job, path, &native));
    VRRIGI_SCRATCH(job, wide, ROOM);
    VRRIGI_SCRATCH(job, resolved, 3 * ROOM);
    *out = NULL;
    const HANDLE file = CreateFileW(native, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return VRRIG_OK;
    const DWORD length = GetFinalPathNameByHandleW(file, wide, ROOM, 0);
    CloseHandle(file);
    if (length > 0 && length < ROOM && WideCharToMultiByte(CP_UTF8, 0, wide, -1, resolved, 3 * ROOM, NULL, NULL) > 0)
        VRRIGI_SET(*out, vrrigi_string_copy(job, &job->scratch, resolved));
    vrrigi_scratch_free(job, wide);
    vrrigi_scratch_free(job, resolved);
    return VRRIG_OK;
}

#else

typedef const char *native_path;

static vrrig_result to_native(vrrigi_job *job, const char *path, native_path *out)
{
    (void)job;
    *out = path;
    return VRRIG_OK;
}

static file_status status_of(native_path path)
{
    struct stat s;
    if (stat(path, &s) != 0)
        return (file_status){0};
    // The superuser may write anything, but a file that nobody may write was still meant to be kept.
    return (file_status){.exists = true,
                         .plain = S_ISREG(s.st_mode),
                         .folder = S_ISDIR(s.st_mode),
                         .writable = access(path, W_OK) == 0 && (s.st_mode & 0222 || !S_ISREG(s.st_mode)),
                         .size = (uint64_t)s.st_size,
                         .permissions = s.st_mode & 0777,
                         .device = (uint64_t)s.st_dev,
                         .number = (uint64_t)s.st_ino};
}

static int open_file(native_path path, int flags)
{
    return open(path, flags | O_CLOEXEC, 0666);
}

// Before a file takes another's place: the same permissions, and its data on the disk in case the power fails.
static bool settle(int file, const file_status *replaced)
{
    (void)fchmod(file, replaced->permissions);
    return fsync(file) == 0 || errno == EINVAL;
}

static bool move_over(native_path from, native_path to)
{
    return rename(from, to) == 0;
}

static void remove_file(native_path path)
{
    unlink(path);
}

vrrig_result vrrigi_file_resolve(vrrigi_job *job, const char *path, const char **out)
{
    char resolved[PATH_MAX];
    *out = NULL;
    if (realpath(path, resolved))
        VRRIGI_SET(*out, vrrigi_string_copy(job, &job->scratch, resolved));
    return VRRIG_OK;
}

#endif

// strerror is neither safe on threads nor free of the locale.
static const char *cause_of(int number)
{
    switch (number) {
    case ENOENT:
    case ENOTDIR:
        return "no such file or folder";
    case EACCES:
    case EPERM:
        return "permission denied";
    case EISDIR:
        return "it is a folder";
#ifdef EDQUOT
    case EDQUOT:
#endif
    case ENOSPC:
        return "the disk is full";
    case EFBIG:
        return "the file is too large for the system";
    case EROFS:
        return "the disk is read-only";
    case ENAMETOOLONG:
        return "the name is too long";
    default:
        return "the system reports an error";
    }
}

vrrig_result vrrigi_file_blame(vrrig_result result, const char *path, vrrig_error *error)
{
    if (result != VRRIG_OK && path)
        vrrigi_error_prefix(error, "%s", path);
    return result;
}

size_t vrrigi_file_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && !vrrigi_is_separator(path[length - 1]))
        length--;
    return length;
}

vrrig_result vrrigi_file_is_plain(vrrigi_job *job, const char *path, bool *out)
{
    native_path native;
    VRRIGI_TRY(to_native(job, path, &native));
    *out = status_of(native).plain;
    return VRRIG_OK;
}

// The size is only a first guess: a pipe has none.
static vrrig_result read_all(vrrigi_job *job, int file, size_t expected, vrrigi_slice *out)
{
    uint8_t *data = NULL;
    size_t size = 0;
    for (size_t room = expected + 1;;) {
        room += size == room ? CHUNK_SIZE : 0;
        VRRIGI_RESERVE(job, data, room);
        const long got = (long)read(file, data + size, (unsigned)(room - size < CHUNK_SIZE ? room - size : CHUNK_SIZE));
        if (got == 0)
            return vrrigi_slice_check(data, size, out, job->error);
        if (got < 0 && errno != EINTR)
            return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE, "cannot read it: %s", cause_of(errno));
        size += got > 0 ? (size_t)got : 0;
        VRRIGI_TRY(vrrigi_file_check_size(size, job->error));
        VRRIGI_TRY(vrrigi_progress_pause(job));
    }
}

vrrig_result vrrigi_file_read(vrrigi_job *job, const char *path, vrrigi_slice *out)
{
    native_path native;
    VRRIGI_REQUIRE(job->error, path);
    VRRIGI_TRY(to_native(job, path, &native));
    const file_status status = status_of(native);
    VRRIGI_TRY(vrrigi_file_check_size(status.size, job->error));
    const int file = status.folder ? -1 : open_file(native, O_RDONLY);
    if (file < 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE, "cannot read it: %s",
                           cause_of(status.folder ? EISDIR : errno));
    const vrrig_result result = read_all(job, file, (size_t)status.size, out);
    close(file);
    return result;
}

// Closes the file, and returns errno or 0.
static int write_all(int file, vrrigi_slice content, const file_status *replaced)
{
    int number = 0;
    for (size_t done = 0; done < content.size && number == 0;) {
        const size_t left = content.size - done;
        const long put = (long)write(file, content.data + done, (unsigned)(left < CHUNK_SIZE ? left : CHUNK_SIZE));
        if (put > 0)
            done += (size_t)put;
        else if (put == 0 || errno != EINTR)
            number = put == 0 ? ENOSPC : errno;
    }
    if (number == 0 && replaced->plain && !settle(file, replaced))
        number = errno;
    if (close(file) != 0 && number == 0)
        number = errno;
    return number;
}

static vrrig_result write_and_rename(vrrigi_job *job, const char *path, const file_status *old, vrrigi_slice content,
                                     int *out_errno)
{
    const size_t room = strlen(path) + sizeof ".1000.part";
    char *name;
    native_path target, temporary = NULL;
    VRRIGI_SCRATCH(job, name, room);
    VRRIGI_TRY(to_native(job, path, &target));

    // Creating exclusively keeps two writers apart, and passes over what a killed one left.
    int file = -1;
    *out_errno = EEXIST;
    for (unsigned attempt = 0; attempt < TEMPORARY_NAME_TRIES && *out_errno == EEXIST; attempt++) {
        snprintf(name, room, "%s.%u.part", path, attempt);
        VRRIGI_TRY(to_native(job, name, &temporary));
        file = open_file(temporary, O_WRONLY | O_CREAT | O_EXCL);
        *out_errno = file < 0 ? errno : 0;
    }
    if (file < 0)
        return VRRIG_OK;
    *out_errno = write_all(file, content, old);
    if (*out_errno == 0 && !move_over(temporary, target))
        *out_errno = errno;
    if (*out_errno != 0)
        remove_file(temporary);
    return VRRIG_OK;
}

// Renaming would replace a read-only file without a word.
static vrrig_result check_replaceable(vrrigi_job *job, const char *path, file_status *out)
{
    native_path native;
    VRRIGI_TRY(to_native(job, path, &native));
    *out = status_of(native);
    if (out->folder || (out->exists && !out->writable))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE, "cannot write %s: %s", path,
                           out->folder ? cause_of(EISDIR) : "it is read-only; give another name");
    return VRRIG_OK;
}

vrrig_result vrrigi_file_write(vrrigi_job *job, const char *path, vrrigi_slice content)
{
    native_path native;
    file_status old;
    VRRIGI_TRY(to_native(job, path, &native));
    VRRIGI_TRY(check_replaceable(job, path, &old));
    int number = 0;
    if (!old.exists || old.plain) {
        // A link stays a link: the file that it leads to is replaced.
        const char *resolved = NULL;
        if (old.exists)
            VRRIGI_TRY(vrrigi_file_resolve(job, path, &resolved));
        VRRIGI_TRY(write_and_rename(job, resolved ? resolved : path, &old, content, &number));
    } else {
        // A pipe or a device is written to, never replaced.
        const int file = open_file(native, O_WRONLY);
        number = file < 0 ? errno : write_all(file, content, &old);
    }
    if (number != 0)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE, "cannot write %s: %s", path, cause_of(number));
    return VRRIG_OK;
}

// Where a file is, or would be once written.
typedef struct file_place {
    file_status status;
    const char *folder, *name; // the folder is resolved, or NULL if there is none
} file_place;

static vrrig_result locate(vrrigi_job *job, const char *path, file_place *out)
{
    native_path native;
    const char *resolved;
    char *folder;
    VRRIGI_TRY(to_native(job, path, &native));
    VRRIGI_TRY(vrrigi_file_resolve(job, path, &resolved));
    out->status = status_of(native);
    path = resolved ? resolved : path;
    const size_t length = vrrigi_file_folder_length(path);
    VRRIGI_SCRATCH(job, folder, length + sizeof ".");
    memcpy(folder, path, length);
    folder[length] = '.';
    out->name = path + length;
    return vrrigi_file_resolve(job, folder, &out->folder);
}

static bool is_same_place(const file_place *a, const file_place *b)
{
    if (a->status.number != 0 && b->status.number != 0)
        return a->status.number == b->status.number && a->status.device == b->status.device;
    return a->folder && b->folder && strcmp(a->folder, b->folder) == 0 && strcmp(a->name, b->name) == 0;
}

static vrrig_result check_output(vrrigi_job *job, const char *path, const char *other)
{
    file_place place, other_place;
    native_path folder;
    VRRIGI_REQUIRE(job->error, path);
    VRRIGI_TRY(locate(job, path, &place));
    VRRIGI_TRY(check_replaceable(job, path, &place.status));
    if (place.status.exists && !place.status.plain)
        return VRRIG_OK; // a pipe or a device is not replaced
    if (place.folder)
        VRRIGI_TRY(to_native(job, place.folder, &folder));
    if (!place.folder || !status_of(folder).writable)
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_FILE, "cannot write %s: %s", path,
                           cause_of(place.folder ? EACCES : ENOENT));
    if (!other)
        return VRRIG_OK;
    VRRIGI_TRY(locate(job, other, &other_place));
    if (is_same_place(&place, &other_place))
        return VRRIGI_FAIL(job->error, VRRIG_ERROR_ARGUMENT, "writing %s would destroy %s; give another name", path,
                           other);
    return VRRIG_OK;
}

vrrig_result vrrig_file_check_output(vrrig_context *context, const char *path, const char *other, vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, check_output(&job, path, other));
}

static vrrig_result save(vrrigi_job *job, const char *path, const void *data, uint64_t size)
{
    VRRIGI_REQUIRE(job->error, path);
    if (size > 0)
        VRRIGI_REQUIRE(job->error, data);
    VRRIGI_TRY(vrrigi_file_check_size(size, job->error));
    return vrrigi_file_write(job, path, (vrrigi_slice){data, (size_t)size});
}

vrrig_result vrrig_file_save(vrrig_context *context, const char *path, const void *data, uint64_t size,
                             vrrig_error *error)
{
    vrrigi_job job = vrrigi_job_begin(context, error);
    return VRRIGI_RUN(&job, save(&job, path, data, size));
}

vrrig_result vrrigi_bytes_deliver(const vrrigi_bytes *bytes, vrrigi_sink sink)
{
    vrrig_error *error = bytes->job->error;
    VRRIGI_TRY(bytes->result);
    if (sink.path)
        return vrrigi_file_write(bytes->job, sink.path, (vrrigi_slice){bytes->data, bytes->size});
    if (!sink.size)
        return VRRIGI_FAIL(error, VRRIG_ERROR_ARGUMENT, "path or out_size is NULL");
    *sink.size = bytes->size;
    if (!sink.buffer)
        return VRRIG_OK;
    VRRIGI_REQUIRE_ROOM(error, sink.buffer, sink.capacity, bytes->size, "bytes");
    memcpy(sink.buffer, bytes->data, bytes->size);
    return VRRIG_OK;
}
