// The native log_write: one line per event on standard error, from any thread. Whatever a message
// holds, it stays one line of valid UTF-8 with no control characters. Logging never waits for
// whoever reads the log.
//
// Lines past a topic's burst are counted, and its next line says how many. Nothing is held back at
// LOG_DEBUG.
#pragma once

#include "common/platform/platform.h"

typedef enum LogFormat {
    LOG_TEXT,
    LOG_JSON,
} LogFormat;

enum {
    MAX_LOG_MESSAGE = 1024, // bytes; the rest is cut
    LOG_BURST = 20,         // lines per topic and level in each window
    LOG_WINDOW_SECONDS = 60,
    MAX_WAITING_LOG_LINES = 2048, // past this, the oldest is dropped
    LOG_FLUSH_SECONDS = 2,
};

// Both end with NULL, as an option's choices do.
extern const char *const LOG_LEVEL_NAMES[];
extern const char *const LOG_FORMAT_NAMES[];

// Call before starting threads. The default is LOG_INFO as text.
void log_configure(LogLevel lowest, LogFormat format);

// Waits until every line is written, or for LOG_FLUSH_SECONDS. It runs by itself at exit.
void log_flush(void);

// Lines lost since the start because standard error was not read or could not be written. The next
// line that is written says how many. Those past a topic's burst are not among them.
uint64_t log_dropped_lines(void);

// Replaces with '?' every byte that could break a line or fool a terminal.
void log_make_printable(char *text);
