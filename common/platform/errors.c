#include "common/platform/platform.h"

#include <assert.h>

const char *platform_error_text(PlatformError error) {
    static const char *const TEXTS[PLATFORM_ERROR_COUNT] = {
        [PLATFORM_OK] = "no error",
        [PLATFORM_NOT_FOUND] = "no such file or directory",
        [PLATFORM_TOO_LARGE] = "file too large",
        [PLATFORM_BUSY] = "another program is using it",
        [PLATFORM_DENIED] = "permission denied",
        [PLATFORM_READ_ONLY] = "read-only file system",
        [PLATFORM_FULL] = "no space left",
        [PLATFORM_IS_FOLDER] = "it is a directory",
        [PLATFORM_BAD_PATH] = "the path is too long, or a part of it is not a directory",
        [PLATFORM_NO_MEMORY] = "not enough memory",
        [PLATFORM_IO_ERROR] = "input/output error",
    };
    assert(error < PLATFORM_ERROR_COUNT);
    return TEXTS[error];
}
