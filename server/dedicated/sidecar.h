// One HTTP call to the Agones sidecar, with a deadline for all of it.
#pragma once

#include "common/platform/platform.h"

#include <stdbool.h>

enum {
    SIDECAR_REPLY_BYTES = 320 * 1024, // Kubernetes allows an object 256 KiB of annotations
};

typedef struct SidecarCall {
    const char *method, *path, *body;
    Micros timeout;
} SidecarCall;

// Blocks. Returns the body, which lies in `reply`, or logs the fault and returns NULL.
const char *sidecar_call(int port, SidecarCall call, char reply[SIDECAR_REPLY_BYTES]);

// The body of a reply whose head is whole and whose status is 200, or else NULL.
const char *sidecar_reply_body(const char *reply);
