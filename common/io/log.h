// The process's log: one line per event on standard error, from any thread. Whatever a message
// holds, it stays one line of valid UTF-8 with no control characters.
#pragma once

#if defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

#include <stddef.h>

typedef enum LogLevel {
    LOG_DEBUG,
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} LogLevel;

typedef enum LogFormat {
    LOG_TEXT,
    LOG_JSON,
} LogFormat;

enum {
    MAX_LOG_MESSAGE = 1024, // bytes; the rest is cut
    LOG_BURST = 20,         // lines per topic and level in each window
    LOG_WINDOW_SECONDS = 60,
};

// Both end with NULL, as an option's choices do.
extern const char *const LOG_LEVEL_NAMES[];
extern const char *const LOG_FORMAT_NAMES[];

// Call before starting threads. The default is LOG_INFO as text.
void log_configure(LogLevel lowest, LogFormat format);

// `topic` is a string literal. Lines past its burst are counted, and its next line says how many.
// Nothing is held back at LOG_DEBUG.
void log_write(LogLevel level, const char *topic, const char *format, ...) PRINTF_LIKE(3, 4);

// Replaces with '?' every byte that could break a line or fool a terminal.
void log_make_printable(char *text);
