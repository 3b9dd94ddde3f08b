#include "common/os/certificates.h"
#include "common/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    SPARE_FILES = 128,
};

bool system_start(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        // open takes the lowest free number, which is this one.
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) != stream) {
            return false;
        }
    }
    return true;
}

void system_report_failure(const char *program, const char *format, ...) {
    char message[2 * MAX_PATH_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\n", program, message);
}

const char *system_data_folder(void) {
    const char *chosen = getenv("XDG_DATA_HOME");
    return chosen && *chosen ? chosen : "~/.local/share";
}

int system_try_lock(uv_file file) {
    if (flock(file, LOCK_EX | LOCK_NB) == 0) {
        return 0;
    }
    return errno == EWOULDBLOCK ? UV_EBUSY : uv_translate_sys_error(errno);
}

int system_rename(const char *from, const char *to) {
    return rename(from, to) == 0 ? 0 : uv_translate_sys_error(errno);
}

void system_prepare_udp(uv_os_sock_t socket, bool serving) {
    (void)socket, (void)serving;
}

int system_allow_sockets(int wanted) {
    struct rlimit files;
    rlim_t needed = (rlim_t)wanted + SPARE_FILES;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= needed) {
        return wanted;
    }
    files.rlim_cur = needed < files.rlim_max ? needed : files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    return files.rlim_cur > SPARE_FILES ? (int)(files.rlim_cur - SPARE_FILES) : 1;
}

void system_load_certificates(AddCertificates add, void *context) {
    static const char *const BUNDLES[] = {"/etc/ssl/certs/ca-certificates.crt", "/etc/ssl/cert.pem",
                                          "/etc/pki/tls/certs/ca-bundle.crt",
                                          "/etc/ssl/ca-bundle.pem"};
    for (size_t i = 0; i < COUNT_OF(BUNDLES); i++) {
        if (certificates_load_bundle(BUNDLES[i], add, context)) {
            return;
        }
    }
}

void system_block_signals(void) {
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

void system_await_writable(uv_file file) {
    poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
}

struct tm system_utc(time_t seconds) {
    struct tm utc;
    gmtime_r(&seconds, &utc);
    return utc;
}
