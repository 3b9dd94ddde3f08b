#include "server/app/service.h"

#include "common/io/clock.h"
#include "common/io/log.h"

#include <sodium.h>

// With the next deadline this near, datagrams wait for it instead of waking the loop one by one.
#define BATCHING_SPAN MILLISECONDS(2)

static Micros update_core(Service *service) {
    Micros started = clock_now();
    uint64_t ticks_before = service->tick_lateness.count;
    Micros deadline = server_update(service->core, started);
    udp_flush(service->udp);
    if (service->tick_lateness.count != ticks_before) {
        histogram_add(&service->tick_duration, clock_now() - started);
    }
    udp_set_waking(service->udp, deadline > started + BATCHING_SPAN);
    return deadline;
}

void service_update(Service *service) {
    ticker_wake_by(&service->ticker, update_core(service));
}

static Micros on_tick(void *context, Micros now) {
    (void)now;
    Service *service = context;
    udp_drain(service->udp);
    return update_core(service);
}

static void on_datagram(void *context, Micros now, const Route *route, const uint8_t *bytes,
                        size_t size) {
    Service *service = context;
    server_receive(service->core, now, route, bytes, size);
}

static void after_datagrams(void *context) {
    service_update(context);
}

static void on_job_finished(void *context, const Job *job) {
    Service *service = context;
    if (!service->udp) {
        return;
    }
    if (job->kind == JOB_SAVE_RECORD) {
        server_confirm_record(service->core, job->record.ticket, job->succeeded);
    } else if (job->kind == JOB_READ_SCORES) {
        server_answer_scores(service->core, clock_now(), job->ticket, &job->scores);
    }
    service_update(service);
}

static void hook_log(void *context, ServerLogLevel level, const char *event, const char *text) {
    (void)context;
    static const LogLevel levels[] = {[SERVER_LOG_DEBUG] = LOG_DEBUG,
                                      [SERVER_LOG_INFO] = LOG_INFO,
                                      [SERVER_LOG_WARNING] = LOG_WARNING};
    log_write(levels[level], event, "%s", text);
}

static void hook_tick_ran(void *context, Micros lateness) {
    Service *service = context;
    histogram_add(&service->tick_lateness, lateness);
}

static void hook_ban_added(void *context, const Ban *ban) {
    Service *service = context;
    storage_submit(&service->storage, &(Job){.kind = JOB_ADD_BAN, .ban = *ban});
}

static void hook_ban_removed(void *context, const PublicKey *key) {
    Service *service = context;
    storage_submit(&service->storage, &(Job){.kind = JOB_REMOVE_BAN, .ban.key = *key});
}

static void hook_save_record(void *context, const MatchRecord *record) {
    Service *service = context;
    storage_submit(&service->storage, &(Job){.kind = JOB_SAVE_RECORD, .record = *record});
}

static void hook_query_scores(void *context, uint64_t ticket, const ScoreQuery *query) {
    Service *service = context;
    storage_submit(&service->storage,
                   &(Job){.kind = JOB_READ_SCORES, .ticket = ticket, .scores.query = *query});
}

static void *hook_match_began(void *context, const RoomState *room) {
    Service *service = context;
    return service->replays ? recording_start(service->replays, room, TICK_RATE, NO_SEAT) : NULL;
}

static void hook_match_scene(void *context, void *recording, const RoomState *room,
                             const Scene *scene) {
    (void)context;
    recording_add(recording, room, scene);
}

static void hook_match_ended(void *context, void *recording) {
    (void)context;
    recording_finish(recording);
}

int service_listen(Service *service, uv_loop_t *loop, const NetAddress *address) {
    UdpConfig config = {.bind = *address,
                        .serving = true,
                        .receive = on_datagram,
                        .after_receive = after_datagrams,
                        .context = service};
    int error = udp_open(loop, &config, &service->udp);
    if (!error) {
        service->loop = loop;
        ticker_init(&service->ticker, loop, on_tick, service);
    }
    return error;
}

bool service_start(Service *service, ServerConfig config, const char *database_path) {
    storage_init(&service->storage, service->loop, database_path, on_job_finished, service);
    randombytes_buf(config.seed, sizeof config.seed);
    config.sender = udp_sender(service->udp);
    config.hooks = (ServerHooks){.log = hook_log,
                                 .tick_ran = hook_tick_ran,
                                 .ban_added = hook_ban_added,
                                 .ban_removed = hook_ban_removed,
                                 .save_record = hook_save_record,
                                 .query_scores = hook_query_scores,
                                 .match_began = hook_match_began,
                                 .match_scene = hook_match_scene,
                                 .match_ended = hook_match_ended,
                                 .context = service};
    service->core = server_create(&config, clock_now());
    return service->core != NULL;
}

static void restore_ban(void *context, const Ban *ban) {
    if (!server_restore_ban(context, ban)) {
        log_write(LOG_WARNING, "storage", "no room for the ban of %s", ban->name);
    }
}

bool service_open_database(Service *service) {
    Database *database = &service->storage.database;
    bool usable =
        database_read_bans(database, restore_ban, service->core) && database_check(database);
    database_close(database);
    return usable;
}

void service_stop(Service *service) {
    if (!service->udp) {
        return;
    }
    if (service->core) {
        server_shut_down(service->core, clock_now());
    }
    storage_drop_reads(&service->storage);
    udp_close(service->udp);
    service->udp = NULL;
    ticker_close(&service->ticker);
}

void service_destroy(Service *service) {
    if (service->core) {
        server_destroy(service->core);
    }
    replay_store_close(service->replays);
    storage_destroy(&service->storage);
}
