#include "protocol/io/replay_folder.h"

#include "common/os/system.h"
#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MARKER_FOLDER ".recorded-v1"

enum {
    IN_USE_SECONDS = 60,
    MAX_END_RECORD = 16,
};

void replay_folder_make_name(char name[REPLAY_NAME_SIZE]) {
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    struct tm utc = system_utc((time_t)now.tv_sec);
    size_t used = strftime(name, REPLAY_NAME_SIZE, "%Y%m%d-%H%M%S", &utc);
    snprintf(name + used, REPLAY_NAME_SIZE - used, "-%03d-%08x.replay", (int)(now.tv_usec / 1000),
             (unsigned)randombytes_random());
}

static bool is_replay_name(const char *name) {
    for (const char *pattern = "########-######-###-########.replay"; *pattern; pattern++, name++) {
        if (*pattern == '#' ? !isxdigit((unsigned char)*name) : *name != *pattern) {
            return false;
        }
    }
    return *name == '\0';
}

static int marker_path(char path[MAX_PATH_BYTES], const char *folder, const char *name,
                       uint64_t order) {
    int length =
        snprintf(path, MAX_PATH_BYTES, "%s/" MARKER_FOLDER "/%s.%" PRIu64, folder, name, order);
    return length < MAX_PATH_BYTES ? 0 : UV_ENAMETOOLONG;
}

static void remove_marker(const char *folder, const ReplayFile *file) {
    char path[MAX_PATH_BYTES];
    if (marker_path(path, folder, file->name, file->order) == 0) {
        file_remove(path);
    }
}

static int stat_replay(const char *folder, const char *name, uv_stat_t *status) {
    char path[MAX_PATH_BYTES];
    int error = file_join(path, folder, name);
    if (error) {
        return error;
    }
    uv_fs_t request;
    error = uv_fs_stat(NULL, &request, path, NULL);
    *status = request.statbuf;
    uv_fs_req_cleanup(&request);
    return error || (status->st_mode & S_IFMT) == S_IFREG ? error : UV_EINVAL;
}

static bool describe_replay(const char *folder, const char *name, ReplayFile *file) {
    uv_stat_t status;
    if (!is_replay_name(name) || stat_replay(folder, name, &status) != 0) {
        return false;
    }
    *file = (ReplayFile){.size = status.st_size};
    snprintf(file->name, sizeof file->name, "%s", name);
    return true;
}

static bool describe_marker(const char *folder, const char *marker, ReplayFile *file) {
    snprintf(file->name, sizeof file->name, "%s", marker);
    if (!is_replay_name(file->name) || marker[REPLAY_NAME_SIZE - 1] != '.') {
        return false;
    }
    char *end;
    file->order = strtoull(marker + REPLAY_NAME_SIZE, &end, 10);
    if (*end != '\0' || file->order == 0 || file->order > INT64_MAX) {
        return false;
    }
    uv_stat_t status;
    int error = stat_replay(folder, file->name, &status);
    if (error == UV_ENOENT) {
        remove_marker(folder, file);
    }
    file->size = error ? 0 : status.st_size;
    return !error;
}

static int compare_files(const void *first, const void *second) {
    const ReplayFile *a = first;
    const ReplayFile *b = second;
    return a->order == b->order ? strcmp(a->name, b->name) : a->order < b->order ? -1 : 1;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ReplayFile *)a)->name, ((const ReplayFile *)b)->name);
}

static void sort(ReplayFiles list, int (*compare)(const void *, const void *)) {
    if (list.count > 0) {
        qsort(list.files, list.count, sizeof *list.files, compare);
    }
}

static ReplayFiles scan(const char *folder, const char *subfolder,
                        bool (*describe)(const char *folder, const char *name, ReplayFile *file)) {
    char path[MAX_PATH_BYTES];
    if (file_join(path, folder, subfolder) != 0) {
        return (ReplayFiles){0};
    }
    uv_fs_t request;
    int entries = uv_fs_scandir(NULL, &request, path, 0, NULL);
    ReplayFiles list = {entries > 0 ? calloc(entries, sizeof *list.files) : NULL, 0};
    uv_dirent_t entry;
    while (list.files && uv_fs_scandir_next(&request, &entry) == 0) {
        list.count += describe(folder, entry.name, &list.files[list.count]);
    }
    uv_fs_req_cleanup(&request);
    return list;
}

ReplayFiles replay_folder_list_marked(const char *folder) {
    ReplayFiles list = scan(folder, MARKER_FOLDER, describe_marker);
    sort(list, compare_files);
    return list;
}

ReplayFiles replay_folder_list(const char *folder) {
    ReplayFiles list = scan(folder, ".", describe_replay);
    ReplayFiles marked = scan(folder, MARKER_FOLDER, describe_marker);
    sort(marked, compare_names);
    for (int i = 0; i < list.count && marked.count > 0; i++) {
        const ReplayFile *found =
            bsearch(&list.files[i], marked.files, marked.count, sizeof *found, compare_names);
        list.files[i].order = found ? found->order : 0;
    }
    free(marked.files);
    sort(list, compare_files);
    return list;
}

int replay_folder_mark(const char *folder, const char *name, uint64_t order) {
    assert(order > 0);
    char path[MAX_PATH_BYTES];
    int error = file_join(path, folder, MARKER_FOLDER);
    error = error ? error : file_make_folder(path);
    error = error ? error : marker_path(path, folder, name, order);
    return error ? error : file_append(path, "", 0, true);
}

int replay_folder_delete(const char *folder, const ReplayFile *file) {
    assert(file->order > 0);
    char path[MAX_PATH_BYTES];
    int error = file_join(path, folder, file->name);
    error = error ? error : file_remove(path);
    if (!error) {
        remove_marker(folder, file);
    }
    return error;
}

static bool has_end_record(const char *path, uint64_t size) {
    uint8_t expected[MAX_END_RECORD];
    uint8_t found[MAX_END_RECORD];
    Writer end = writer_make(expected, sizeof expected);
    replay_write_end(&end);
    return size >= end.size &&
           file_read_part(path, (int64_t)(size - end.size), found, end.size) == (int)end.size &&
           memcmp(found, expected, end.size) == 0;
}

bool replay_folder_is_in_use(const char *folder, const char *name) {
    char path[MAX_PATH_BYTES];
    uv_stat_t status;
    return file_join(path, folder, name) == 0 && stat_replay(folder, name, &status) == 0 &&
           llabs((long long)time(NULL) - status.st_mtim.tv_sec) < IN_USE_SECONDS &&
           !has_end_record(path, status.st_size);
}

void replay_folder_touch(const char *folder, const char *name) {
    char path[MAX_PATH_BYTES];
    if (file_join(path, folder, name) == 0) {
        file_touch(path);
    }
}
