#include "common/os/file_lock.h"

#include "common/os/file.h"

#if !defined(_WIN32)
#include <errno.h>
#include <sys/file.h>
#endif

uv_file file_try_lock(const char *path) {
    int flags = UV_FS_O_RDWR | UV_FS_O_CREAT;
#if defined(_WIN32)
    flags |= UV_FS_O_EXLOCK;
#endif
    uv_fs_t request;
    uv_file file = uv_fs_open(NULL, &request, path, flags, FILE_PRIVATE, NULL);
    uv_fs_req_cleanup(&request);
#if !defined(_WIN32)
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0) {
        int error = errno == EWOULDBLOCK ? UV_EBUSY : uv_translate_sys_error(errno);
        file_unlock(file);
        return error;
    }
#endif
    return file;
}

void file_unlock(uv_file lock) {
    uv_fs_t request;
    uv_fs_close(NULL, &request, lock, NULL);
    uv_fs_req_cleanup(&request);
}
