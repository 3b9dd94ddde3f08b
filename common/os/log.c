#include "common/os/log.h"

#include "common/base/text.h"
#include "common/os/log_output.h"
#include "common/platform/platform.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <uv.h>

const char *const LOG_LEVEL_NAMES[] = {"debug", "info", "warning", "error", NULL};
const char *const LOG_FORMAT_NAMES[] = {"text", "json", NULL};

enum {
    MAX_TOPICS = 64, // any more share the last allowance
};

typedef struct Allowance {
    const char *topic;
    LogLevel level;
    Micros window_ends;
    int written, held_back;
} Allowance;

static struct {
    LogLevel lowest;
    LogFormat format;
    uv_mutex_t lock;
    Allowance allowances[MAX_TOPICS];
} logger = {.lowest = LOG_INFO};

void log_configure(LogLevel lowest, LogFormat format) {
    logger.lowest = lowest;
    logger.format = format;
}

void log_make_printable(char *text) {
    size_t size = strlen(text);
    for (size_t at = 0; at < size;) {
        size_t start = at;
        int32_t character = text_next(text, size, &at);
        bool is_bad_byte = character == REPLACEMENT_CHARACTER && at - start == 1;
        if (is_bad_byte || text_forbids(character)) {
            memset(text + start, '?', at - start);
        }
    }
}

static Allowance *find_allowance(LogLevel level, const char *topic) {
    Allowance *it = logger.allowances;
    while (it < &logger.allowances[MAX_TOPICS - 1] && it->topic &&
           (it->level != level || strcmp(it->topic, topic) != 0)) {
        it++;
    }
    it->topic = topic;
    it->level = level;
    return it;
}

static bool spend(Allowance *allowance) {
    Micros now = platform_now();
    if (now >= allowance->window_ends) {
        allowance->window_ends = now + SECONDS(LOG_WINDOW_SECONDS);
        allowance->written = 0;
    }
    if (allowance->written == LOG_BURST && logger.lowest != LOG_DEBUG) {
        allowance->held_back++;
        return false;
    }
    allowance->written++;
    return true;
}

static void create_lock(void) {
    uv_mutex_init(&logger.lock);
}

void log_write(LogLevel level, const char *topic, const char *format, ...) {
    if (level < logger.lowest) {
        return;
    }
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, create_lock);
    uv_mutex_lock(&logger.lock);
    Allowance *allowance = find_allowance(level, topic);
    if (spend(allowance)) {
        LogLine line = {.format = logger.format,
                        .level = level,
                        .topic = topic,
                        .held_back = allowance->held_back};
        time_t now = time(NULL);
        strftime(line.time, sizeof line.time, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line.message, sizeof line.message, format, arguments);
        va_end(arguments);
        log_make_printable(line.message);
        log_output_add(&line);
        allowance->held_back = 0;
    }
    uv_mutex_unlock(&logger.lock);
}
