#include "common/io/log.h"

#include "common/io/clock.h"
#include "common/text/text.h"

#include <cjson/cJSON.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <utf8proc.h>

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
    for (utf8proc_ssize_t left = (utf8proc_ssize_t)strlen(text); left > 0;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, left, &code);
        if (size < 0 || text_forbids(code)) {
            *text = '?';
            size = 1;
        }
        text += size;
        left -= size;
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
    Micros now = clock_now();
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

static void print_line(LogLevel level, const char *topic, const char *message, int held_back) {
    char stamp[32];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    if (logger.format == LOG_TEXT) {
        char note[64] = "";
        if (held_back) {
            snprintf(note, sizeof note, " (%d similar lines were left out)", held_back);
        }
        fprintf(stderr, "%s %s %s: %s%s\n", stamp, LOG_LEVEL_NAMES[level], topic, message, note);
        return;
    }
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "time", stamp);
    cJSON_AddStringToObject(line, "level", LOG_LEVEL_NAMES[level]);
    cJSON_AddStringToObject(line, "topic", topic);
    cJSON_AddStringToObject(line, "message", message);
    if (held_back) {
        cJSON_AddNumberToObject(line, "left_out", held_back);
    }
    char text[3 * MAX_LOG_MESSAGE];
    if (cJSON_PrintPreallocated(line, text, sizeof text, false)) {
        fprintf(stderr, "%s\n", text);
    }
    cJSON_Delete(line);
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
        char message[MAX_LOG_MESSAGE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        log_make_printable(message);
        print_line(level, topic, message, allowance->held_back);
        allowance->held_back = 0;
    }
    uv_mutex_unlock(&logger.lock);
}
