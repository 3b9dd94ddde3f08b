// Any text as the sidecar's reply: a body is found only after a status of 200 and a blank line.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "server/dedicated/sidecar.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *reply = calloc(size + 1, 1);
    if (!reply) {
        return 0;
    }
    memcpy(reply, bytes, size);
    const char *body = sidecar_reply_body(reply);
    if (body && (body > reply + size || body[-1] != '\n' || !strstr(reply, "200") ||
                 strstr(reply, "200") >= body)) {
        abort();
    }
    free(reply);
    return 0;
}
