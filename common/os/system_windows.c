#include "common/os/system.h"

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <wincrypt.h>

#define RENAME_WAIT MILLISECONDS(500)

static bool errors_are_unseen;
static UINT former_code_page;

static bool is_open(FILE *stream) {
    int file = _fileno(stream);
    intptr_t handle = file < 0 ? -1 : _get_osfhandle(file);
    return handle > 0 && GetFileType((HANDLE)handle) != FILE_TYPE_UNKNOWN;
}

static void restore_code_page(void) {
    SetConsoleOutputCP(former_code_page);
}

// freopen refuses a stream that was never open. The log writes by number, so that is set too.
static void reopen(FILE *stream, int number, const char *device) {
    int file = _open(device, _O_RDWR);
    if (file >= 0 && file != number) {
        _dup2(file, number);
        _close(file);
    }
    stream->_file = number;
}

// A program with a window gets no console, so it borrows the one that it was started from.
static void open_streams(void) {
    FILE *const streams[] = {stdin, stdout, stderr};
    const bool was_open[] = {is_open(stdin), is_open(stdout), is_open(stderr)};
    bool borrowed = !(was_open[1] && was_open[2]) && AttachConsole(ATTACH_PARENT_PROCESS);
    if (borrowed) {
        // The prompt comes back at once, and a Ctrl+C there is not meant for this program.
        SetConsoleCtrlHandler(NULL, TRUE);
    }
    errors_are_unseen = !was_open[2] && !borrowed;
    for (int i = 0; i < 3; i++) {
        if (!was_open[i]) {
            reopen(streams[i], i, borrowed && i > 0 ? "CONOUT$" : "NUL");
        }
        _setmode(i, _O_BINARY); // the same output as on other systems
    }
    setvbuf(stderr, NULL, _IONBF, 0);
    former_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
    }
}

// Waits are otherwise rounded up to 15.6 ms, which is nearly a whole tick.
static void sharpen_timers(void) {
    timeBeginPeriod(1);
    // Windows 11 would ignore that while the window is hidden, although a host's match goes on.
    // This is PROCESS_POWER_THROTTLING_STATE, which MinGW lacks.
    enum {
        POWER_THROTTLING = 4,
        IGNORE_TIMER_RESOLUTION = 4,
    };
    struct {
        ULONG version, controlled, enabled;
    } throttling = {1, IGNORE_TIMER_RESOLUTION, 0};
    SetProcessInformation(GetCurrentProcess(), (PROCESS_INFORMATION_CLASS)POWER_THROTTLING,
                          &throttling, sizeof throttling);
}

bool system_start(void) {
    sharpen_timers();
    open_streams();
    return true;
}

void system_report_failure(const char *program, const char *format, ...) {
    char message[2 * MAX_PATH_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\n", program, message);
    if (errors_are_unseen) {
        MessageBoxA(NULL, message, "Breakout cannot start", MB_ICONERROR | MB_SETFOREGROUND);
    }
}

const char *system_data_folder(void) {
    return getenv("APPDATA");
}

int system_try_lock(uv_file file) {
    if (LockFile(uv_get_osfhandle(file), 0, 0, 1, 0)) {
        return 0;
    }
    DWORD error = GetLastError();
    return error == ERROR_LOCK_VIOLATION ? UV_EBUSY : uv_translate_sys_error((int)error);
}

// Windows refuses while anyone has the old file open, as a virus scanner or another window may.
int system_rename(const char *from, const char *to) {
    for (Micros deadline = platform_now() + RENAME_WAIT;; uv_sleep(5)) {
        uv_fs_t request;
        int error = uv_fs_rename(NULL, &request, from, to, NULL);
        uv_fs_req_cleanup(&request);
        if ((error != UV_EPERM && error != UV_EBUSY) || platform_now() >= deadline) {
            return error;
        }
    }
}

void system_prepare_udp(uv_os_sock_t socket, bool serving) {
    // A datagram sent to a peer that has gone would otherwise fail a later receive.
    BOOL off = FALSE;
    DWORD size;
    WSAIoctl(socket, SIO_UDP_CONNRESET, &off, sizeof off, NULL, 0, &size, NULL, NULL);
    // Another program could otherwise bind one of the addresses, and take its datagrams.
    BOOL exclusive = serving;
    setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, (const char *)&exclusive, sizeof exclusive);
}

int system_allow_sockets(int wanted) {
    return wanted;
}

void system_load_certificates(AddCertificates add, void *context) {
    HCERTSTORE store = CertOpenSystemStoreA(0, "ROOT");
    if (!store) {
        return;
    }
    for (const CERT_CONTEXT *each = NULL; (each = CertEnumCertificatesInStore(store, each));) {
        add(context, each->pbCertEncoded, each->cbCertEncoded);
    }
    CertCloseStore(store, 0);
}

void system_block_signals(void) {
}

void system_await_writable(uv_file file) {
    (void)file;
    uv_sleep(1);
}

struct tm system_utc(time_t seconds) {
    struct tm utc;
    gmtime_s(&utc, &seconds);
    return utc;
}
