#include "server/dedicated/metrics.h"

#include "common/base/macros.h"
#include "common/game/modes.h"
#include "common/os/log.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct Page {
    char *text;
    size_t length; // METRICS_TEXT_SIZE or more after an overflow
} Page;

typedef struct Series {
    const char *name, *type;
    uint64_t value;
    const char *help;
} Series;

static void PRINTF_LIKE(2, 3) put(Page *page, const char *format, ...) {
    if (page->length < METRICS_TEXT_SIZE) {
        va_list arguments;
        va_start(arguments, format);
        page->length += vsnprintf(page->text + page->length, METRICS_TEXT_SIZE - page->length,
                                  format, arguments);
        va_end(arguments);
    }
}

static void put_heading(Page *page, const char *name, const char *type, const char *help) {
    put(page, "# HELP breakout_%s %s\n# TYPE breakout_%s %s\n", name, help, name, type);
}

static void put_plain_series(Page *page, const Report *report) {
    const ServerStats *stats = &report->stats;
    const Series table[] = {
        {"players", "gauge", stats->players, "Players logged in."},
        {"max_players", "gauge", report->status.max_players, "The most players allowed."},
        {"rooms", "gauge", stats->rooms, "Rooms, public and private."},
        {"matches", "gauge", stats->matches, "Matches running."},
        {"party_bots", "gauge", stats->party_bots, "Boards that bots have in running parties."},
        {"draining", "gauge", stats->draining, "1 while waiting for matches to end, to exit."},
        {"overloaded", "gauge", stats->overloaded, "1 while late ticks keep newcomers out."},
        {"tcp_sockets", "gauge", report->web.http.sockets, "TCP sockets open on the game's port."},
        {"websockets", "gauge", report->web.websockets, "Those of them that are WebSockets."},
        {"tcp_refusals_total", "counter", report->web.http.refusals,
         "Sockets and requests refused on the game's port."},
        {"handshakes_total", "counter", stats->gateway.handshakes, "Handshakes completed."},
        {"logins_total", "counter", stats->logins, "Logins accepted."},
        {"matches_started_total", "counter", stats->matches_started, "Matches started."},
        {"matches_finished_total", "counter", stats->matches_finished, "Matches played out."},
        {"ticks_total", "counter", stats->ticks, "Ticks run, summed over matches."},
        {"late_ticks_total", "counter", stats->late_ticks, "Ticks run over one tick late."},
        {"skipped_ticks_total", "counter", stats->skipped_ticks, "Ticks given up after a stall."},
        {"snapshots_total", "counter", stats->snapshots, "Snapshots sent."},
        {"received_packets_total", "counter", report->datagrams.packets_in, "Datagrams received."},
        {"sent_packets_total", "counter", report->datagrams.packets_out, "Datagrams sent."},
        {"received_bytes_total", "counter", report->datagrams.bytes_in,
         "Bytes of datagrams received."},
        {"sent_bytes_total", "counter", report->datagrams.bytes_out, "Bytes of datagrams sent."},
        {"storage_failures_total", "counter", stats->storage_failures,
         "Attempts to write or read stored data that failed."},
        {"log_dropped_lines_total", "counter", log_dropped_lines(),
         "Lines of the log that nobody read in time."},
        {"storage_broken", "gauge", stats->storage_broken, "1 while data cannot be saved."},
        {"unsaved_writes", "gauge", stats->unsaved_writes,
         "Scores and bans that wait for the database."},
    };
    for (const Series *it = table; it < table + COUNT_OF(table); it++) {
        put_heading(page, it->name, it->type, it->help);
        put(page, "breakout_%s %" PRIu64 "\n", it->name, it->value);
    }
}

static void put_by_mode(Page *page, const char *name, const int *values, const char *help) {
    put_heading(page, name, "gauge", help);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        put(page, "breakout_%s{mode=\"%s\"} %d\n", name, mode_info(mode)->word, values[mode]);
    }
}

static void put_reason(Page *page, const char *name, const char *reason, uint64_t count) {
    put(page, "breakout_%s{reason=\"%s\"} %" PRIu64 "\n", name, reason, count);
}

static void put_drops(Page *page, const Report *report) {
    const char *name = "dropped_packets_total";
    put_heading(page, name, "counter", "Datagrams and messages dropped.");
    for (int reason = 0; reason < DROP_REASON_COUNT; reason++) {
        put_reason(page, name, drop_reason_name(reason), report->stats.gateway.drops[reason]);
    }
    put_reason(page, name, "oversized", report->datagrams.oversized);
    put_reason(page, name, "unsent", report->datagrams.unsent);
    put_reason(page, name, "slow_reader", report->web.datagrams.unsent);
    put_reason(page, name, "malformed_message", report->stats.malformed_messages);
    put_reason(page, name, "message_rate", report->stats.limited_messages);
}

static void put_refusals(Page *page, const Report *report) {
    const char *name = "refused_logins_total";
    put_heading(page, name, "counter", "Logins refused.");
    for (int reason = 0; reason < CLOSE_REASON_COUNT; reason++) {
        put_reason(page, name, close_reason_name(reason), report->stats.refusals[reason]);
    }
}

static void put_histogram(Page *page, const char *name, const Histogram *histogram,
                          const char *help) {
    put_heading(page, name, "histogram", help);
    uint64_t so_far = 0;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        so_far += histogram->buckets[i];
        put(page, "breakout_%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
            (double)HISTOGRAM_UPPER_BOUNDS[i] / 1e6, so_far);
    }
    put(page, "breakout_%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, histogram->count);
    put(page, "breakout_%s_sum %.6f\n", name, (double)histogram->sum / 1e6);
    put(page, "breakout_%s_count %" PRIu64 "\n", name, histogram->count);
}

bool metrics_format(const Report *report, char text[METRICS_TEXT_SIZE]) {
    Page page = {text, 0};
    text[0] = '\0';
    put_heading(&page, "build_info", "gauge", "The release that is running.");
    put(&page, "breakout_build_info{version=\"%s\"} 1\n", BREAKOUT_VERSION);
    put_plain_series(&page, report);
    put_by_mode(&page, "mode_matches", report->stats.matches_by_mode, "Matches running, by mode.");
    put_by_mode(&page, "mode_players", report->rooms[0].lobby.playing,
                "Players seated in a running match, by mode.");
    put_drops(&page, report);
    put_refusals(&page, report);
    put_histogram(&page, "tick_duration_seconds", &report->tick_duration,
                  "Time to step the matches that were due together and send their snapshots.");
    put_histogram(&page, "tick_lateness_seconds", &report->tick_lateness,
                  "How long after its time each tick of each match ran.");
    return page.length < METRICS_TEXT_SIZE;
}
