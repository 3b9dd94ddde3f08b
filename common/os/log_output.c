#include "common/os/log_output.h"

#include "common/os/system.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    STANDARD_ERROR = 2,
    MAX_TEXT = 3 * MAX_LOG_MESSAGE, // below PIPE_BUF, so that a pipe takes a line whole
};

typedef struct QueuedLine {
    struct QueuedLine *next;
    LogLine line;
} QueuedLine;

static struct {
    bool has_thread;
    uv_mutex_t lock; // never held during a write
    uv_cond_t added, emptied;
    QueuedLine *oldest, *newest;
    int count;
    bool writing;
    uint64_t dropped;
    uint64_t reported; // how many of the dropped lines the log has told of
} queue;

static void format_text(const LogLine *line, uint64_t dropped, char text[MAX_TEXT]) {
    char held_note[64] = "";
    char dropped_note[96] = "";
    if (line->held_back) {
        snprintf(held_note, sizeof held_note, " (%d similar lines were left out)", line->held_back);
    }
    if (dropped) {
        snprintf(dropped_note, sizeof dropped_note,
                 " (%" PRIu64 " earlier lines could not be written and were dropped)", dropped);
    }
    snprintf(text, MAX_TEXT, "%s %s %s: %s%s%s\n", line->time, LOG_LEVEL_NAMES[line->level],
             line->topic, line->message, held_note, dropped_note);
}

static bool format_json(const LogLine *line, uint64_t dropped, char text[MAX_TEXT]) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "time", line->time);
    cJSON_AddStringToObject(object, "level", LOG_LEVEL_NAMES[line->level]);
    cJSON_AddStringToObject(object, "topic", line->topic);
    cJSON_AddStringToObject(object, "message", line->message);
    if (line->held_back) {
        cJSON_AddNumberToObject(object, "left_out", line->held_back);
    }
    if (dropped) {
        cJSON_AddNumberToObject(object, "dropped", (double)dropped);
    }
    bool made = cJSON_PrintPreallocated(object, text, MAX_TEXT - 1, false);
    cJSON_Delete(object);
    if (made) {
        memcpy(text + strlen(text), "\n", sizeof "\n");
    }
    return made;
}

// Not through stdio, whose lock a blocked write would hold against the rest of the program.
static bool write_text(char *text) {
    for (size_t left = strlen(text); left > 0;) {
        uv_fs_t request;
        uv_buf_t rest = uv_buf_init(text, (unsigned)left);
        int count = uv_fs_write(NULL, &request, STANDARD_ERROR, &rest, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (count == UV_EAGAIN) {
            system_await_writable(STANDARD_ERROR);
            continue;
        }
        if (count <= 0) {
            return false;
        }
        text += count;
        left -= count;
    }
    return true;
}

static bool write_line(const LogLine *line, uint64_t dropped) {
    char text[MAX_TEXT];
    if (line->format == LOG_TEXT) {
        format_text(line, dropped, text);
    } else if (!format_json(line, dropped, text)) {
        return false;
    }
    return write_text(text);
}

static QueuedLine *take_oldest(void) {
    QueuedLine *entry = queue.oldest;
    queue.oldest = entry->next;
    queue.count--;
    return entry;
}

// Called with the lock held.
static void write_oldest(void) {
    QueuedLine *entry = take_oldest();
    uint64_t unreported = queue.dropped - queue.reported;
    queue.writing = true;
    uv_mutex_unlock(&queue.lock);
    bool written = write_line(&entry->line, unreported);
    free(entry);
    uv_mutex_lock(&queue.lock);
    queue.writing = false;
    if (written) {
        queue.reported += unreported;
    } else {
        queue.dropped++;
    }
}

static void run_thread(void *context) {
    (void)context;
    system_block_signals();
    uv_mutex_lock(&queue.lock);
    for (;;) {
        while (queue.oldest) {
            write_oldest();
        }
        uv_cond_broadcast(&queue.emptied);
        uv_cond_wait(&queue.added, &queue.lock);
    }
}

static void start(void) {
    uv_thread_t thread;
    uv_mutex_init(&queue.lock);
    uv_cond_init(&queue.added);
    uv_cond_init(&queue.emptied);
    queue.has_thread = uv_thread_create(&thread, run_thread, NULL) == 0;
    atexit(log_flush);
}

static void lock_queue(void) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start);
    uv_mutex_lock(&queue.lock);
}

void log_output_add(const LogLine *line) {
    QueuedLine *entry = malloc(sizeof *entry);
    lock_queue();
    if (entry) {
        *entry = (QueuedLine){.line = *line};
        *(queue.oldest ? &queue.newest->next : &queue.oldest) = entry;
        queue.newest = entry;
        queue.count++;
    } else {
        queue.dropped++;
    }
    // The oldest goes, since the last lines are the ones that say why a program ended.
    if (queue.count > MAX_WAITING_LOG_LINES) {
        free(take_oldest());
        queue.dropped++;
    }
    // A program that can start no thread must still be able to say so.
    if (!queue.has_thread && queue.oldest) {
        write_oldest();
    }
    uv_cond_signal(&queue.added);
    uv_mutex_unlock(&queue.lock);
}

void log_flush(void) {
    lock_queue();
    uint64_t due = uv_hrtime() + LOG_FLUSH_SECONDS * UINT64_C(1000000000);
    for (uint64_t now; (queue.oldest || queue.writing) && (now = uv_hrtime()) < due;) {
        uv_cond_timedwait(&queue.emptied, &queue.lock, due - now);
    }
    uv_mutex_unlock(&queue.lock);
}

uint64_t log_dropped_lines(void) {
    lock_queue();
    uint64_t dropped = queue.dropped;
    uv_mutex_unlock(&queue.lock);
    return dropped;
}
