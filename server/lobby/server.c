#include "server/lobby/server.h"

#include "common/base/text.h"
#include "server/lobby/lockstep.h"
#include "server/lobby/requests.h"
#include "server/lobby/results.h"
#include "server/lobby/room_match.h"

#include <assert.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Timers that need not be exact share one sweep, which runs only while someone is there.
#define UPKEEP_INTERVAL MILLISECONDS(250)
#define OVERDUE MILLISECONDS(250)

enum {
    // Connections beyond max_players, so that a full server can still hear who is coming back.
    SPARE_CONNECTIONS = 64,
    LOG_LINE_SIZE = 512,
    HOSTING_BREAK_SECONDS = 600,
    SECONDS_PER_DAY = 24 * 60 * 60,
};

static_assert(MAX_PLAYERS + SPARE_CONNECTIONS <= MAX_PEERS, "the gateway can hold every player");

ServerConfig server_config_default(void) {
    return (ServerConfig){
        .name = "Breakout",
        .max_players = 2000,
        .max_per_address = 128,
        .sure_capacity = 200,
        .paddle_rule = paddle_rule_default(),
        .own_set_memory = USUAL_OWN_SET_MEMORY,
    };
}

static void on_connected(void *context, Micros now, PeerId peer) {
    Server *server = context;
    if (!user_create(server, peer)) {
        gateway_close(server->gateway, now, peer, CLOSE_OVERLOADED, NULL);
    }
}

static void on_message(void *context, Micros now, PeerId peer, Delivery message) {
    (void)now;
    User *user = user_of_peer(context, peer);
    if (user) {
        requests_receive(context, user, message);
    }
}

static void on_disconnected(void *context, Micros now, PeerId peer, CloseReason reason) {
    (void)now;
    Server *server = context;
    User *user = user_of_peer(server, peer);
    if (!user) {
        return;
    }
    if (user->login == LOGIN_DONE) {
        server_log(server, SERVER_LOG_DEBUG, "logout", "%s has gone: %s", user->identity.name,
                   close_reason_name(reason));
    }
    // A host who leaves is about to call server_stop_hosting.
    bool stops_hosting = user->is_host && !server->config.solo && user->room &&
                         user->room->state.owner == user->identity.id;
    user_destroy(server, user, reason != CLOSE_LEFT || stops_hosting);
}

static size_t on_status(void *context, uint8_t *bytes, size_t capacity) {
    const Server *server = context;
    ServerStatus status = server_status(server, server->now);
    Writer writer = writer_make(bytes, capacity);
    message_write(&writer, MESSAGE_STATUS, &status);
    return server_can_send(server, &writer, MESSAGE_STATUS) ? writer.size : 0;
}

static Gateway *create_gateway(Server *server) {
    GatewayConfig config = {
        .keys = server->config.keys,
        .max_peers = server->capacity,
        .max_per_address = server->config.max_per_address,
        .fast_peers = server->config.test.lockstep,
        .sender = server->config.sender,
        .events = {on_connected, on_message, on_disconnected, on_status, server},
    };
    entropy_fill(&server->entropy, config.seed, sizeof config.seed);
    return gateway_create(&config);
}

Server *server_create(const ServerConfig *config, Micros now) {
    assert(config->max_players >= 1 && config->max_players <= MAX_PLAYERS);
    assert(config->admin_count >= 0 && config->admin_count <= MAX_ADMINS);
    Server *server = calloc(1, sizeof *server);
    if (!server || !unpacker_init(&server->unpacker)) {
        free(server);
        return NULL;
    }
    server->config = *config;
    text_copy(server->name, sizeof server->name, config->name);
    text_copy(server->welcome, sizeof server->welcome, config->welcome);
    server->config.name = server->config.welcome = server->config.password = NULL;
    login_set_password(server, config->password);
    server->config.catalog = config->catalog ? catalog_retain(config->catalog) : catalog_create();

    server->now = now;
    server->entropy = entropy_make(config->seed);
    // A random start keeps ids that clients remember from before a restart from matching new ones.
    server->last_id = (int32_t)(entropy_u32(&server->entropy) >> 1);
    for (int i = 0; i < ADDRESS_LIMIT_COUNT; i++) {
        address_buckets_init(&server->address_limits[i], &server->entropy);
    }
    server->transfers.by_address = server->address_limits[0]; // one secret key will do for both
    server->capacity = config->max_players + SPARE_CONNECTIONS;
    server->users = calloc(server->capacity, sizeof(User *));
    server->rooms = calloc(server->capacity, sizeof(Room *));
    server->gateway = create_gateway(server);
    if (!server->config.catalog || !server->users || !server->rooms || !server->gateway) {
        server_destroy(server);
        return NULL;
    }
    return server;
}

void server_end_rooms(Server *server, Micros now) {
    server->now = now;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        while (room->occupant_count > 0) {
            room_drop_occupant(server, room, &room->occupants[0]);
        }
    }
    rooms_settle(server);
}

// 0 if the host is not in the room, or has it to themselves.
static int32_t host_with_company(const Server *server, const Room *room) {
    for (int i = 0; i < room->occupant_count && !room_is_one_connection(room); i++) {
        if (key_equal(&room->occupants[i].identity.key, &server->config.host_key)) {
            return room->occupants[i].first_id;
        }
    }
    return 0;
}

void server_stop_hosting(Server *server, Micros now) {
    assert(server->config.has_host);
    server->now = now;
    for (int r = 0; r < server->room_count; r++) {
        Room *room = server->rooms[r];
        int32_t host = host_with_company(server, room);
        if (room_is_playing(room)) {
            room_match_abandon(server, room);
        }
        room_hold_all(server, room);
        for (int i = room->occupant_count - 1; i >= 0; i--) {
            room->occupants[i].ready = false;
            if (room->occupants[i].identity.id != host) {
                room_drop_occupant(server, room, &room->occupants[i]);
            }
        }
        room->state.stage = ROOM_WAITING;
        room->state.owner = room->quick ? 0 : host;
        room->expires_at = server_utc_seconds(server) + HOSTING_BREAK_SECONDS;
    }
    rooms_settle(server);
}

void server_shut_down(Server *server, Micros now) {
    server->now = now;
    rooms_settle(server);
    server->stopped = true;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        room_hold_all(server, room);
        if (room->match && !match_is_decided(room->match)) {
            results_save_unfinished(server, &room->state.settings, match_ranking(room->match));
        }
    }
    while (server->users_end > 0) {
        user_close(server, server->users[server->users_end - 1], CLOSE_SHUTDOWN);
    }
    server->writes.retry.next_at = now; // this is the last chance
    write_queue_update(server);
}

void server_destroy(Server *server) {
    if (!server) {
        return;
    }
    for (int i = 0; server->rooms && i < server->room_count; i++) {
        if (room_is_playing(server->rooms[i])) {
            room_match_destroy(server, server->rooms[i]);
        }
        room_destroy(server->rooms[i]);
    }
    transfers_destroy(&server->transfers);
    for (int i = 0; server->users && i < server->users_end; i++) {
        free(server->users[i] ? server->users[i]->early : NULL);
        free(server->users[i]);
    }
    gateway_destroy(server->gateway);
    free(server->rooms);
    free(server->users);
    bans_destroy(&server->bans);
    write_queue_destroy(&server->writes);
    state_destroy(&server->saver);
    catalog_release(server->config.catalog);
    unpacker_destroy(&server->unpacker);
    sodium_memzero(server, sizeof *server);
    free(server);
}

void server_receive(Server *server, Micros now, const Route *route, const uint8_t *bytes,
                    size_t size) {
    server->now = now;
    gateway_receive(server->gateway, now, route, bytes, size);
}

void server_close_route(Server *server, Micros now, const Route *route) {
    server->now = now;
    gateway_close_route(server->gateway, now, route);
}

static void do_upkeep(Server *server) {
    server->upkeep_at = server->now + UPKEEP_INTERVAL;
    for (int i = 0; i < server->users_end; i++) {
        User *user = server->users[i];
        if (user && user->login == LOGIN_DONE) {
            user_check_link(server, user);
        } else if (user) {
            login_check(server, user);
        }
    }
    guesses_serve(server);
    rooms_check_timers(server);
    bool overloaded = server_is_overloaded(server);
    if (overloaded && !server->overload_logged) {
        server_log(server, SERVER_LOG_WARNING, "overload",
                   "ticks are running late with %d players, so newcomers are being refused",
                   server->player_count);
    } else if (!overloaded && server->overload_logged) {
        server_log(server, SERVER_LOG_WARNING, "overload", "newcomers are admitted again");
    }
    server->overload_logged = overloaded;
}

Micros server_update(Server *server, Micros now) {
    server->now = now;
    gateway_update(server->gateway, now);
    if (now >= server->upkeep_at) {
        do_upkeep(server);
    }
    rooms_settle(server); // a tick must not meet a room that is half changed
    lockstep_update(server);
    schedule_run(&server->schedule, now, room_match_tick, server);
    rooms_settle(server);

    Micros transfers_due = transfers_update(server); // after the ticks, so that it delays none

    bool idle = server->users_end == 0 && server->room_count == 0;
    Micros next =
        earlier_of(gateway_deadline(server->gateway), schedule_deadline(&server->schedule));
    next = earlier_of(next, transfers_due);
    next = earlier_of(next, write_queue_update(server));
    next = earlier_of(next, ban_loading_update(server));
    next = earlier_of(next, state_update(server));
    return idle ? next : earlier_of(next, server->upkeep_at);
}

bool server_can_send(const Server *server, const Writer *writer, int type) {
    if (writer->overflowed) {
        server_log(server, SERVER_LOG_WARNING, "send", "a message of type %d is too large to send",
                   type);
    }
    assert(!writer->overflowed);
    return !writer->overflowed;
}

void server_notify_all(Server *server, NoticeKind kind, const char *text) {
    int cursor = 0;
    for (const User *user; (user = user_next_online(server, &cursor));) {
        user_notify(server, user, kind, text);
    }
}

void server_drain(Server *server, Micros now, Micros limit) {
    server->now = now;
    server->draining = true;
    char text[CHAT_SIZE];
    snprintf(text, sizeof text,
             "The server stops within %lld seconds. Matches may finish, but no new ones start.",
             (long long)(limit / SECONDS(1)));
    server_notify_all(server, NOTICE_DRAINING, text);
    for (int i = 0; i < server->room_count; i++) {
        room_touch(server, server->rooms[i], UPDATE_ROOM);
    }
}

void server_set_catalog(Server *server, Catalog *catalog) {
    Catalog *old = server->config.catalog;
    server->config.catalog = catalog_retain(catalog);
    catalog_release(old);
    for (int i = 0; i < server->room_count; i++) {
        if (!room_is_playing(server->rooms[i])) {
            room_match_show_next(server, server->rooms[i]);
        }
    }
}

bool server_is_healthy(const Server *server, Micros now) {
    return schedule_deadline(&server->schedule) > now - OVERDUE;
}

int64_t server_utc_seconds(const Server *server) {
    const ServerHooks *hooks = &server->config.hooks;
    return hooks->utc_seconds ? hooks->utc_seconds(hooks->context) : 0;
}

int32_t server_day(const Server *server) {
    int64_t day = server_utc_seconds(server) / SECONDS_PER_DAY;
    return day > 0 && day <= MAX_DAY ? (int32_t)day : 0;
}

bool server_is_full(const Server *server) {
    return server->player_count + server->held_seats >= server->config.max_players;
}

bool server_is_overloaded(const Server *server) {
    return server->player_count >= server->config.sure_capacity &&
           schedule_is_strained(&server->schedule);
}

ServerStatus server_status(const Server *server, Micros now) {
    ServerStatus status = {
        .version = BREAKOUT_VERSION,
        .players = server->player_count,
        .max_players = server->config.max_players,
        .matches = server->match_count,
        .needs_password = server->password[0] != '\0',
        .accepting = !server->draining && !server_is_full(server) &&
                     !server_is_overloaded(server) &&
                     (bans_are_known(server) || !server->ban_loading.retry.failing),
        .healthy = server_is_healthy(server, now),
    };
    memcpy(status.name, server->name, sizeof status.name);
    return status;
}

ServerStats server_stats(const Server *server) {
    ServerStats stats = server->stats;
    stats.players = server->player_count;
    stats.rooms = server->room_count;
    stats.matches = server->match_count;
    memcpy(stats.matches_by_mode, server->matches_by_mode, sizeof stats.matches_by_mode);
    stats.party_bots = server->party_bots;
    stats.draining = server->draining;
    stats.test = server->config.test;
    stats.overloaded = server_is_overloaded(server);
    const Retry retries[] = {server->writes.retry, server->ban_loading.retry, server->saver.retry};
    for (size_t i = 0; i < COUNT_OF(retries); i++) {
        stats.storage_broken |= retries[i].failing;
        stats.storage_failures += retries[i].failures;
    }
    stats.unsaved_writes = server->writes.count - server->writes.first_is_saved;
    stats.ticks = server->schedule.ticks;
    stats.late_ticks = server->schedule.late_ticks;
    stats.skipped_ticks = server->schedule.skipped_ticks;
    stats.gateway = *gateway_stats(server->gateway);
    return stats;
}

int32_t server_next_id(Server *server) {
    server->last_id = server->last_id % INT32_MAX + 1;
    return server->last_id;
}

void server_log(const Server *server, ServerLogLevel level, const char *event, const char *format,
                ...) {
    const ServerHooks *hooks = &server->config.hooks;
    if (!hooks->log) {
        return;
    }
    char text[LOG_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    hooks->log(hooks->context, level, event, text);
}
