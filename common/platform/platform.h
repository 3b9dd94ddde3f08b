// What portable code needs from the system. Each platform defines these functions: common/os and
// client/desktop do so for the native programs. What a platform may lack altogether, such as
// sockets, is in client/app/services.h instead.
#pragma once

#include "common/base/macros.h"
#include "common/base/time.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A monotonic clock.
Micros platform_now(void);

// Fit for secret keys.
void platform_random(void *bytes, size_t size);

typedef enum LogLevel {
    LOG_DEBUG,
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} LogLevel;

// Adds one line to the log, and never waits. `topic` is a string literal.
void log_write(LogLevel level, const char *topic, const char *format, ...) PRINTF_LIKE(3, 4);

// The user's data. A path is UTF-8 with '/' between its parts, and need not name a real file: in a
// browser it can be a key. These calls block.

enum {
    MAX_PATH_BYTES = 4096,
    LOCK_WAIT_SECONDS = 2,
};

typedef enum PlatformError {
    PLATFORM_OK,
    PLATFORM_NOT_FOUND,
    PLATFORM_TOO_LARGE,
    PLATFORM_BUSY,
    PLATFORM_DENIED,
    PLATFORM_READ_ONLY,
    PLATFORM_FULL,
    PLATFORM_IS_FOLDER,
    PLATFORM_BAD_PATH,
    PLATFORM_NO_MEMORY,
    PLATFORM_IO_ERROR,
    PLATFORM_ERROR_COUNT,
} PlatformError;

// A phrase such as "permission denied". It is the same on every platform.
const char *platform_error_text(PlatformError error);

// A zero byte follows the contents. The caller frees `bytes`.
typedef struct FileContents {
    uint8_t *bytes;
    size_t size;
} FileContents;

// PLATFORM_TOO_LARGE if there are more than `limit` bytes.
PlatformError platform_load(const char *path, size_t limit, FileContents *contents);
// Reads up to `capacity` bytes from the start, and returns how many. A failure gives 0.
size_t platform_peek(const char *path, uint8_t *bytes, size_t capacity);
// Makes any missing folders. Only the user can read the result. After a crash or a failure, the
// path holds the whole of either the old or the new contents.
PlatformError platform_save(const char *path, const void *bytes, size_t size);
bool platform_exists(const char *path);
PlatformError platform_rename(const char *from, const char *to);
PlatformError platform_remove(const char *path);
// Calls `found` with each name in the folder, in any order.
void platform_list(const char *folder, void (*found)(void *context, const char *name),
                   void *context);

// Keeps out other windows that lock the same path. PLATFORM_BUSY if another holder kept it for
// LOCK_WAIT_SECONDS. Unlock only after PLATFORM_OK. A window that ends releases its locks.
PlatformError platform_lock(const char *path, int *lock);
void platform_unlock(int lock);

// Fonts. Only programs with a window have this.

typedef struct FontFile {
    const char *path; // for SDL_ttf
    int index;        // of the face within the file
} FontFile;

// The best font that has the character, or else the usual one. NULL if there are no fonts. A font
// always has the same address, which lasts until the program ends.
const FontFile *platform_find_font(int32_t character, bool bold);
// The script to shape a character in, as its ISO 15924 name with the first letter in the top byte.
// It is Latn for punctuation, and for right-to-left scripts, which client/gfx orders and joins by
// itself. A platform whose SDL_ttf has no HarfBuzz may return 0.
uint32_t platform_script_of(int32_t character);
