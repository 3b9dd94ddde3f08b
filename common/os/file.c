#include "common/os/file.h"

#include "common/os/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum {
    FIRST_CAPACITY = 4096,
    FOLDER_PUBLIC = 0755,
    FOLDER_PRIVATE = 0700,
};

// Ends a blocking libuv call, and passes its result on.
static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

static uv_file open_file(const char *path, int flags, int mode) {
    uv_fs_t request;
    return finish(&request, uv_fs_open(NULL, &request, path, flags, mode, NULL));
}

void file_close(uv_file file) {
    uv_fs_t request;
    finish(&request, uv_fs_close(NULL, &request, file, NULL));
}

bool file_exists(const char *path) {
    uv_fs_t request;
    return finish(&request, uv_fs_lstat(NULL, &request, path, NULL)) == 0;
}

// Reads to the end instead of asking for the size, which a pipe does not have.
static int read_all(uv_file file, size_t limit, FileContents *contents) {
    size_t capacity = 0;
    while (contents->size <= limit) {
        if (contents->size == capacity) {
            capacity = capacity ? capacity * 2 : FIRST_CAPACITY;
            uint8_t *grown = realloc(contents->bytes, capacity);
            if (!grown) {
                return UV_ENOMEM;
            }
            contents->bytes = grown;
        }
        uv_fs_t request;
        uv_buf_t room = uv_buf_init((char *)contents->bytes + contents->size,
                                    (unsigned)(capacity - contents->size));
        int count = finish(&request, uv_fs_read(NULL, &request, file, &room, 1, -1, NULL));
        if (count <= 0) {
            contents->bytes[contents->size] = 0;
            return count;
        }
        contents->size += count;
    }
    return UV_EFBIG;
}

int file_read(const char *path, size_t limit, FileContents *contents) {
    *contents = (FileContents){0};
    uv_file file = open_file(path, UV_FS_O_RDONLY, 0);
    if (file < 0) {
        return file;
    }
    int error = read_all(file, limit, contents);
    file_close(file);
    if (error) {
        free(contents->bytes);
        *contents = (FileContents){0};
    }
    return error;
}

int file_read_part(const char *path, int64_t offset, uint8_t *bytes, size_t size) {
    uv_file file = open_file(path, UV_FS_O_RDONLY, 0);
    if (file < 0) {
        return file;
    }
    uv_fs_t request;
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    int count = finish(&request, uv_fs_read(NULL, &request, file, &buffer, 1, offset, NULL));
    file_close(file);
    return count;
}

static int write_all(uv_file file, const char *bytes, size_t size) {
    uv_fs_t request;
    for (size_t done = 0; done < size;) {
        uv_buf_t rest = uv_buf_init((char *)bytes + done, (unsigned)(size - done));
        int count = finish(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
        if (count < 0) {
            return count;
        }
        done += count;
    }
    return 0;
}

int file_append(const char *path, const void *bytes, size_t size, bool create) {
    int flags = UV_FS_O_WRONLY | UV_FS_O_APPEND | (create ? UV_FS_O_CREAT | UV_FS_O_EXCL : 0);
    uv_file file = open_file(path, flags, FILE_PUBLIC);
    if (file < 0) {
        return file;
    }
    int error = write_all(file, bytes, size);
    file_close(file);
    return error;
}

int file_remove(const char *path) {
    uv_fs_t request;
    return finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

int file_rename(const char *from, const char *to) {
    return system_rename(from, to);
}

static int describe(const char *path, uv_stat_t *facts) {
    uv_fs_t request;
    int error = uv_fs_stat(NULL, &request, path, NULL);
    *facts = error ? (uv_stat_t){0} : request.statbuf;
    return finish(&request, error);
}

int file_make_private(const char *path) {
    uv_stat_t facts;
    int error = describe(path, &facts);
    if (error || (facts.st_mode & 077) == 0) {
        return error;
    }
    uv_fs_t request;
    return finish(&request, uv_fs_chmod(NULL, &request, path, (int)(facts.st_mode & 0700), NULL));
}

int file_touch(const char *path) {
    uv_fs_t request;
    double now = (double)time(NULL);
    return finish(&request, uv_fs_utime(NULL, &request, path, now, now, NULL));
}

int file_modified_at(const char *path, int64_t *seconds) {
    uv_stat_t facts;
    int error = describe(path, &facts);
    *seconds = facts.st_mtim.tv_sec;
    return error;
}

bool file_is_at(uv_file file, const char *path) {
    uv_stat_t named;
    uv_fs_t request;
    return describe(path, &named) == 0 &&
           finish(&request, uv_fs_fstat(NULL, &request, file, NULL)) == 0 &&
           request.statbuf.st_dev == named.st_dev && request.statbuf.st_ino == named.st_ino;
}

static int publish(const char *draft, const char *path, bool replace) {
    uv_fs_t request;
    if (!replace) {
        int error = finish(&request, uv_fs_link(NULL, &request, draft, path, NULL));
        // Some file systems, such as FAT, have no links. On Windows, libuv calls that UV_EISDIR.
        if (error != UV_EPERM && error != UV_ENOTSUP && error != UV_EISDIR) {
            return error;
        }
        if (file_exists(path)) {
            return UV_EEXIST;
        }
    }
    return file_rename(draft, path);
}

static int write_by_draft(const char *path, const void *bytes, size_t size, int mode,
                          bool replace) {
    char draft[MAX_PATH_BYTES];
    if (snprintf(draft, sizeof draft, "%s" FILE_DRAFT_ENDING, path) >= (int)sizeof draft) {
        return UV_ENAMETOOLONG;
    }
    uv_fs_t request;
    uv_file file = uv_fs_mkstemp(NULL, &request, draft, NULL);
    if (file < 0) {
        return finish(&request, file);
    }
    snprintf(draft, sizeof draft, "%s", request.path);
    uv_fs_req_cleanup(&request);

    finish(&request, uv_fs_fchmod(NULL, &request, file, mode, NULL));
    int error = write_all(file, bytes, size);
    if (!error) {
        error = finish(&request, uv_fs_fsync(NULL, &request, file, NULL));
    }
    file_close(file);
    if (!error) {
        error = publish(draft, path, replace);
    }
    file_remove(draft);
    return error;
}

int file_write_atomic(const char *path, const void *bytes, size_t size, int mode) {
    return write_by_draft(path, bytes, size, mode, true);
}

int file_create_atomic(const char *path, const void *bytes, size_t size, int mode) {
    return write_by_draft(path, bytes, size, mode, false);
}

static int make_one_folder(const char *path, int mode) {
    uv_fs_t request;
    int error = finish(&request, uv_fs_mkdir(NULL, &request, path, mode, NULL));
    if (error && finish(&request, uv_fs_stat(NULL, &request, path, NULL)) == 0) {
        return (request.statbuf.st_mode & S_IFMT) == S_IFDIR ? 0 : UV_ENOTDIR;
    }
    return error;
}

static int make_folders(const char *path, int mode) {
    char parent[MAX_PATH_BYTES];
    if (snprintf(parent, sizeof parent, "%s", path) >= (int)sizeof parent) {
        return UV_ENAMETOOLONG;
    }
    // A parent may fail harmlessly, as the server's name in a network path does.
    int cause = 0;
    for (size_t end = 1; end < strlen(path); end++) {
        if (strchr(PATH_SEPARATORS, path[end]) && path[end + strspn(path + end, PATH_SEPARATORS)]) {
            parent[end] = '\0';
            int error = make_one_folder(parent, FOLDER_PUBLIC);
            cause = error && cause ? cause : error;
            parent[end] = path[end];
        }
    }
    int error = make_one_folder(path, mode);
    return error && cause ? cause : error;
}

int file_make_folder(const char *path) {
    return make_folders(path, FOLDER_PUBLIC);
}

int file_make_private_folder(const char *path) {
    return make_folders(path, FOLDER_PRIVATE);
}

int file_read_typed_path(char path[MAX_PATH_BYTES], const char *typed) {
    typed += strspn(typed, PATH_PADDING);
    size_t length = strlen(typed);
    while (length > 0 && strchr(PATH_PADDING, typed[length - 1])) {
        length--;
    }
    size_t used = 0;
    if (typed[0] == '~' && (length == 1 || strchr(PATH_SEPARATORS, typed[1]))) {
        used = MAX_PATH_BYTES;
        int error = uv_os_homedir(path, &used);
        if (error) {
            return error;
        }
        typed++, length--;
    }
    if (used + length >= MAX_PATH_BYTES) {
        return UV_ENAMETOOLONG;
    }
    memcpy(path + used, typed, length);
    path[used + length] = '\0';
    return 0;
}

int file_join(char path[MAX_PATH_BYTES], const char *folder, const char *name) {
    int length = snprintf(path, MAX_PATH_BYTES, "%s/%s", folder, name);
    return length < MAX_PATH_BYTES ? 0 : UV_ENAMETOOLONG;
}

uv_file file_try_lock(const char *path) {
    uv_file file = open_file(path, UV_FS_O_RDWR | UV_FS_O_CREAT, FILE_PRIVATE);
    int error = file < 0 ? 0 : system_try_lock(file);
    if (error) {
        file_close(file);
        return error;
    }
    return file;
}
