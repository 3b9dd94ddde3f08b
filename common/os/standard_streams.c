#include "common/os/standard_streams.h"

#if !defined(_WIN32)
#include <fcntl.h>
#include <unistd.h>
#endif

bool standard_streams_open(void) {
#if !defined(_WIN32)
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        // open takes the lowest free number, which is this one.
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) != stream) {
            return false;
        }
    }
#endif
    return true;
}
