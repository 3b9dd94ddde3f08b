// For a test that lacks a tool. harness.py does the same for the Python tests.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns the exit status: one that ctest reports as skipped, or in CI a failure.
static inline int missing_tool(const char *reason) {
    const char *ci = getenv("CI");
    printf("missing tool: %s\n", reason);
    return ci && strcmp(ci, "true") == 0 ? EXIT_FAILURE : 77;
}
