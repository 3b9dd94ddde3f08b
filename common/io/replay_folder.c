#include "common/io/replay_folder.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "protocol/replay_reader.h"

void replay_folder_make_name(char name[REPLAY_NAME_SIZE]) {
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    time_t seconds = (time_t)now.tv_sec;
    struct tm utc;
#if defined(_WIN32)
    gmtime_s(&utc, &seconds);
#else
    gmtime_r(&seconds, &utc);
#endif
    size_t used = strftime(name, REPLAY_NAME_SIZE, "%Y%m%d-%H%M%S", &utc);
    snprintf(name + used, REPLAY_NAME_SIZE - used, "-%03d-%08x.replay", (int)(now.tv_usec / 1000),
             (unsigned)randombytes_random());
}

static bool is_our_name(const char *name) {
    for (const char *pattern = "########-######-###-########.replay"; *pattern; pattern++, name++) {
        if (*pattern == '#' ? !isxdigit((unsigned char)*name) : *name != *pattern) {
            return false;
        }
    }
    return *name == '\0';
}

static bool describe(const char *folder, const char *name, ReplayFile *file) {
    char path[MAX_PATH_BYTES];
    if (!is_our_name(name) || file_join(path, folder, name) != 0) {
        return false;
    }
    uv_fs_t request;
    bool is_file = uv_fs_stat(NULL, &request, path, NULL) == 0 &&
                   (request.statbuf.st_mode & S_IFMT) == S_IFREG;
    snprintf(file->name, sizeof file->name, "%s", name);
    file->size = is_file ? request.statbuf.st_size : 0;
    uv_fs_req_cleanup(&request);
    return is_file;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const ReplayFile *)a)->name, ((const ReplayFile *)b)->name);
}

ReplayFiles replay_folder_list(const char *folder) {
    uv_fs_t request;
    int entries = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    ReplayFiles list = {entries > 0 ? calloc(entries, sizeof *list.files) : NULL, 0};
    if (list.files) {
        uv_dirent_t entry;
        while (uv_fs_scandir_next(&request, &entry) == 0) {
            list.count += describe(folder, entry.name, &list.files[list.count]);
        }
        qsort(list.files, list.count, sizeof *list.files, compare_names);
    }
    uv_fs_req_cleanup(&request);
    return list;
}

bool replay_folder_read_header(const char *path, ReplayHeader *header) {
    uv_fs_t request;
    uv_file file = uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL);
    uv_fs_req_cleanup(&request);
    if (file < 0) {
        return false;
    }
    uint8_t bytes[MAX_REPLAY_RECORD];
    uv_buf_t buffer = uv_buf_init((char *)bytes, sizeof bytes);
    int size = uv_fs_read(NULL, &request, file, &buffer, 1, 0, NULL);
    uv_fs_req_cleanup(&request);
    uv_fs_close(NULL, &request, file, NULL);
    uv_fs_req_cleanup(&request);
    char error[REPLAY_ERROR_SIZE];
    return size > 0 && replay_read_header(bytes, (size_t)size, header, error);
}
