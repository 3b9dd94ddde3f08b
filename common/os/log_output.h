// Writes the log's lines to standard error on a thread of its own, since a write blocks for as
// long as nobody reads. Private to log.c.
#pragma once

#include "common/os/log.h"

typedef struct LogLine {
    LogFormat format;
    LogLevel level;
    const char *topic;
    int held_back; // lines of this topic that the rate limit left out before it
    char time[32];
    char message[MAX_LOG_MESSAGE];
} LogLine;

// Copies the line, and does not wait for it to be written.
void log_output_add(const LogLine *line);
