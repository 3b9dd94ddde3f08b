// What differs between systems where libuv does not hide it. system_posix.c and system_windows.c
// each define all of it. Errors are libuv's codes.
//
// On Windows, arguments, the environment and paths are UTF-8 because each program's manifest says
// so.
#pragma once

#include "common/base/net.h"
#include "common/platform/platform.h"

#include <time.h>
#include <uv.h>

#if defined(_WIN32)
#define PATH_SEPARATORS "/\\"
#define LIST_SEPARATOR ";"
// No file's name can hold a quote, but `set X="D:\Games"` and `--data "D:\Games\"` both leave one.
#define PATH_PADDING " \t\n\v\f\r\""
#define SHARED_DATA_FOLDERS ""
#define HANGUP_MEANS_RELOAD false // libuv raises SIGHUP when the console is closed
#else
#define PATH_SEPARATORS "/"
#define LIST_SEPARATOR ":"
#define PATH_PADDING " \t\n\v\f\r"
#define SHARED_DATA_FOLDERS "/usr/local/share:/usr/share"
#define HANGUP_MEANS_RELOAD true
#endif

// Call first in main. Afterwards timers are good to a millisecond, and the standard streams are
// open, if only to the null device: otherwise the next file or socket would take a stream's number,
// and receive what is printed. False if that fails.
bool system_start(void);

// Says why the program cannot start, on standard error. A Windows program that has none, as after a
// double click, shows a message box and waits for it.
void system_report_failure(const char *program, const char *format, ...) PRINTF_LIKE(2, 3);

// Where programs keep this user's data, as a person would type it. NULL if that is unknown.
const char *system_data_folder(void);

// Locks an open file until it is closed. UV_EBUSY if another has the lock.
int system_try_lock(uv_file file);
// Replaces `to` in one step.
int system_rename(const char *from, const char *to);

// Call before binding. A serving socket shares its port with no other.
void system_prepare_udp(uv_os_sock_t socket, bool serving);
// Raises the process's limit on open files, and returns how many of `wanted` sockets it allows.
int system_allow_sockets(int wanted);

// Gives `add` the root certificates that the system trusts, each time as one in DER or as several
// in PEM with a final zero byte.
typedef void (*AddCertificates)(void *context, const uint8_t *bytes, size_t size);
void system_load_certificates(AddCertificates add, void *context);

// For a thread that writes to a stream: a reader that has gone, or a limit on file size, then fails
// the write and ends no program.
void system_block_signals(void);
// For a write that gave UV_EAGAIN, because another process made the stream non-blocking.
void system_await_writable(uv_file file);

struct tm system_utc(time_t seconds);
