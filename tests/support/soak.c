#include "tests/support/soak.h"
#include "client/core/party.h"
#include "common/base/macros.h"
#include "server/lobby/ban_loading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define ADDRESS_SANITIZER
#endif
#endif

// HEAP_SLACK is how far the count of the heap can be off.
#if defined(ADDRESS_SANITIZER)
#include <sanitizer/allocator_interface.h>
#define HEAP_SLACK 0
#else
#define HEAP_SLACK 31
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    STUCK_SECONDS = 30,
    // Long enough for a connection to time out and its held seat to be given up.
    CLEARING_SECONDS = 315,
    // Longer than any delay before a failed save is tried again.
    RECOVERY_SECONDS = 8,
    MEAN_SECONDS_TO_RESTART = 90,
    MEAN_SECONDS_TO_DISK_FAULT = 60,
};

typedef struct Visitor {
    RigPlayer *player;
    int outage_left; // seconds
    int waited;      // seconds
    Tick last_tick;
    bool was_shut_out; // its last refusal came from a server that had not read its bans
} Visitor;

typedef struct Soak {
    Rig *rig;
    Ledger *ledger;
    SoakReport report;
    int state_fault_left, database_fault_left; // seconds; the first runs on below zero
    Visitor visitors[RIG_MAX_PLAYERS];
    int shut_left; // above 0 while a server that has never read its bans turns newcomers away
} Soak;

static int64_t heap_in_use(void) {
#if defined(ADDRESS_SANITIZER)
    return (int64_t)__sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
    // glibc counts its cache of freed small blocks as in use. A full cache is always the same size.
    for (size_t size = 24; size <= 1032; size += 16) {
        void *volatile blocks[16];
        for (int i = 0; i < 16; i++) {
            blocks[i] = malloc(size);
        }
        for (int i = 0; i < 16; i++) {
            free(blocks[i]);
        }
    }
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

static int pick(Soak *soak, int choices) {
    return dice_between(&soak->rig->dice, 0, choices - 1);
}

static Line pick_line(Soak *soak) {
    Line line = {.jitter = MILLISECONDS(20), .duplicates = 0.01};
    line.delay = MILLISECONDS(10 + pick(soak, 116));
    line.loss = 0.01 * pick(soak, 11);
    line.burst = 4 * pick(soak, 2);
    return line;
}

static RoomSettings pick_settings(Soak *soak) {
    RoomSettings settings = room_settings_default(pick(soak, MODE_COUNT));
    settings.seats = settings.mode == MODE_COOP ? 1 + pick(soak, MAX_SEATS) : 2 + 2 * pick(soak, 2);
    settings.duel_seconds = settings.mode == MODE_PARTY ? 2 * MIN_PARTY_SECONDS : 0;
    settings.difficulty = pick(soak, DIFFICULTY_COUNT);
    settings.bots = pick(soak, MAX_SEATS);
    settings.is_private = pick(soak, 2);
    return settings;
}

static RoomRequest pick_room_request(Soak *soak) {
    static const RoomRequestKind KINDS[] = {
        REQUEST_QUICK_PLAY, REQUEST_QUICK_PLAY, REQUEST_QUICK_PLAY, REQUEST_CREATE,
        REQUEST_JOIN,       REQUEST_JOIN,       REQUEST_WATCH,      REQUEST_BROWSE};
    RoomRequest room_request = {.kind = KINDS[pick(soak, COUNT_OF(KINDS))]};
    room_request.settings = pick_settings(soak);
    room_request.mode = room_request.settings.mode;
    // A quick party has 63 bots, which cost more than all the rest of the soak.
    if (room_request.kind == REQUEST_QUICK_PLAY && room_request.mode == MODE_PARTY &&
        pick(soak, 10) > 0) {
        room_request.kind = REQUEST_CREATE;
    }
    const RigPlayer *friend = soak->rig->players[pick(soak, soak->rig->player_count)];
    if (friend->client) {
        memcpy(room_request.code, friend->state->room.code, sizeof room_request.code);
    }
    return room_request;
}

static void end_client(Soak *soak, RigPlayer *player) {
    if (player->client) {
        ClientStats stats = client_stats(player->client);
        soak->report.desyncs += stats.stream.desyncs;
        soak->report.malformed_messages += stats.malformed_messages;
        rig_crash(player);
    }
}

static void start_client(Soak *soak, Visitor *visitor) {
    RigPlayer *player = visitor->player;
    player->config.client.room_request = pick_room_request(soak);
    player->config.client.netcode = pick(soak, 4) == 0 ? NETCODE_PREDICT : NETCODE_INTERPOLATE;
    player->config.strength = pick(soak, STRENGTH_COUNT);
    player->config.rematches = pick(soak, 8) > 0;
    player->host->line = pick_line(soak);
    *visitor = (Visitor){.player = player};
    rig_launch(player);
}

static void change_rooms(Soak *soak, Visitor *visitor) {
    RoomRequest room_request = pick_room_request(soak);
    client_enter_room(visitor->player->client, &room_request);
}

static void quit(Soak *soak, Visitor *visitor) {
    client_disconnect(visitor->player->client);
    end_client(soak, visitor->player);
}

static void crash(Soak *soak, Visitor *visitor) {
    soak->report.crashes++;
    end_client(soak, visitor->player);
}

static void suffer_outage(Soak *soak, Visitor *visitor) {
    soak->report.outages++;
    visitor->outage_left = 1 + pick(soak, pick(soak, 2) ? 12 : 100);
    visitor->player->suspended = pick(soak, 2);
    visitor->player->host->line.loss = 1;
}

static void change_port(Soak *soak, Visitor *visitor) {
    visitor->player->host->address.port = (uint16_t)(1024 + pick(soak, 30000));
}

static void change_seats(Soak *soak, Visitor *visitor) {
    client_take_seat(visitor->player->client, NO_SEAT + pick(soak, MAX_SEATS + 1));
}

static void toggle_pause(Soak *soak, Visitor *visitor) {
    client_set_paused(visitor->player->client, pick(soak, 4) == 0);
}

static void pick_boards(Soak *soak, Visitor *visitor) {
    client_party_set_targeting(visitor->player->client, pick(soak, TARGETING_COUNT));
    client_party_watch(visitor->player->client, pick(soak, MAX_SEATS));
}

static void talk(Soak *soak, Visitor *visitor) {
    client_chat(visitor->player->client, "Good one!");
    client_ask_rooms(visitor->player->client, pick(soak, 2));
}

// Those who own no room are refused, which is worth doing too.
static void act_as_owner(Soak *soak, Visitor *visitor) {
    Client *client = visitor->player->client;
    RoomSettings settings = pick_settings(soak);
    client_configure_room(client, &settings);
    client_remove_member(client, visitor->player->state->room.members[pick(soak, 8)].id);
    client_start_match(client);
}

// The first player is the admin, and the others are refused.
static void ban_someone(Soak *soak, Visitor *visitor) {
    const RigPlayer *target = soak->rig->players[pick(soak, soak->rig->player_count)];
    if (target->client) {
        client_ban(visitor->player->client, target->state->welcome.id, false);
    }
}

static const struct {
    void (*act)(Soak *soak, Visitor *visitor);
    int mean_seconds; // between one and the next
} WHIMS[] = {
    {change_rooms, 300}, {quit, 600},         {crash, 400},       {suffer_outage, 300},
    {change_port, 200},  {change_seats, 200}, {toggle_pause, 60}, {talk, 30},
    {act_as_owner, 100}, {ban_someone, 60},   {pick_boards, 10},
};

static bool should_start(const RoomState *room, const MemberInfo *self) {
    bool is_quick = room->owner == 0;
    for (const MemberInfo *other = room->members; other < room->members + room->member_count;
         other++) {
        if (!is_quick && other->kind == MEMBER_HUMAN && other->seat != NO_SEAT && !other->ready) {
            return false;
        }
    }
    return self->ready;
}

static bool has_player_present(const RoomState *room) {
    for (const MemberInfo *other = room->members; other < room->members + room->member_count;
         other++) {
        if (other->kind == MEMBER_HUMAN && other->seat != NO_SEAT) {
            return true;
        }
    }
    return false;
}

// What the player is waiting for that should come promptly, or NULL.
static const char *awaited(Visitor *visitor) {
    const ClientState *state = visitor->player->state;
    const RoomState *room = &state->room;
    if (state->stage != CLIENT_ONLINE || state->entering) {
        return "the server's answer";
    }
    if (!state->in_room) {
        return NULL;
    }
    const MemberInfo *self = client_member(visitor->player->client);
    if (!self || (room->owner != 0 && !room_state_member(room, room->owner))) {
        return "a missing member";
    }
    const PartyState *party = client_party(visitor->player->client);
    if (party && room->stage == ROOM_RESULTS) {
        return has_player_present(room) ? "the next round" : NULL;
    }
    if (room->stage != ROOM_PLAYING) {
        return should_start(room, self) ? "a match to start" : NULL;
    }
    if (state->seat == NO_SEAT && !has_player_present(room)) {
        return NULL; // after a restart, a match waits for a player
    }
    const View *view = client_view(visitor->player->client);
    bool is_out = party && (party->own == NO_BOARD || !party_is_in(&party->party, party->own));
    if (!view || (view->seat != state->seat && !is_out)) {
        return "a stream";
    }
    bool moved = view->scene.tick != visitor->last_tick;
    visitor->last_tick = view->scene.tick;
    bool going_on = moved && view->scene.status.phase != PHASE_OVER;
    return going_on || room->paused ? NULL : "the match to go on";
}

static void print_fault(const Soak *soak, const char *what, const char *detail) {
    fprintf(stderr, "at %lld s: %s %s\n", (long long)(rig_now(soak->rig) / SECONDS(1)), what,
            detail);
}

static void watch_over(Soak *soak, Visitor *visitor) {
    const ClientState *state = visitor->player->state;
    bool shut_out = soak->shut_left > 0 && state->stage != CLIENT_ONLINE;
    if (state->stage == CLIENT_FAILED) {
        if (state->failure == FAILURE_BANNED) {
            visitor->player->config.client.keys = rig_make_keys(soak->rig);
        } else if (state->failure != FAILURE_CONNECTION_LOST &&
                   state->failure != FAILURE_NO_ANSWER && state->failure != FAILURE_SHUTDOWN &&
                   !visitor->was_shut_out) {
            soak->report.wrongly_dropped++;
            print_fault(soak, "dropped:", state->failure_text);
        }
        end_client(soak, visitor->player);
        return;
    }
    soak->report.party_seconds +=
        client_party(visitor->player->client) && client_view(visitor->player->client);
    const char *reason = shut_out ? NULL : awaited(visitor);
    visitor->waited = reason ? visitor->waited + 1 : 0;
    if (visitor->waited == STUCK_SECONDS) {
        soak->report.stuck++;
        print_fault(soak, "stuck waiting for", reason);
    }
}

static void live_one_second(Soak *soak, Visitor *visitor) {
    RigPlayer *player = visitor->player;
    // A client that loses its line after a refusal gives up much later, with that reason.
    visitor->was_shut_out = player->client && player->state->failure == FAILURE_OVERLOADED &&
                            (visitor->was_shut_out || soak->shut_left > 0);
    if (!player->client) {
        if (pick(soak, 30) == 0) {
            start_client(soak, visitor);
        }
    } else if (visitor->outage_left == 0 || player->state->stage == CLIENT_FAILED) {
        watch_over(soak, visitor);
    } else if (--visitor->outage_left == 0) {
        visitor->waited = 0;
        player->suspended = false;
        player->host->line = pick_line(soak);
    }
    for (size_t i = 0; i < COUNT_OF(WHIMS); i++) {
        if (player->client && !player->suspended && pick(soak, WHIMS[i].mean_seconds) == 0) {
            WHIMS[i].act(soak, visitor);
        }
    }
}

static void add_server_totals(Soak *soak) {
    ServerStats stats = server_stats(soak->rig->server);
    soak->report.logins += stats.logins;
    soak->report.seats_reclaimed += stats.seats_reclaimed;
    soak->report.matches_finished += stats.matches_finished;
    soak->report.storage_failures += stats.storage_failures;
    soak->report.malformed_messages += stats.malformed_messages;
}

static void restart_server(Soak *soak) {
    Rig *rig = soak->rig;
    bool politely = pick(soak, 2);
    soak->report.restarts++;
    add_server_totals(soak);
    ledger_note_stop(soak->ledger, rig->server, rig_now(rig), politely);
    rig_stop_server(rig, politely);
    rig_run(rig, MILLISECONDS(pick(soak, 4000)));
    rig_start_server(rig);
    for (int i = 0; i < rig->player_count; i++) {
        soak->visitors[i].waited = 0; // the wait for a rematch or the next round starts again
    }
    soak->report.lost += ledger_count_lost_rooms(soak->ledger, rig->server);
}

// Nothing can outlive a restart while no file at all can be written, so restarts wait for the state
// to be saved. They do not wait for the database.
static void trouble_server(Soak *soak) {
    Rig *rig = soak->rig;
    ledger_observe(soak->ledger, rig->server, rig_now(rig));
    if (pick(soak, MEAN_SECONDS_TO_DISK_FAULT) == 0) {
        soak->database_fault_left = 1 + pick(soak, 60);
        soak->state_fault_left = pick(soak, 2) ? 1 + pick(soak, 30) : soak->state_fault_left;
    }
    rig->disk->database_fails = soak->database_fault_left-- > 0;
    rig->disk->state_fails = soak->state_fault_left-- > 0;
    if (soak->state_fault_left < -RECOVERY_SECONDS && pick(soak, MEAN_SECONDS_TO_RESTART) == 0) {
        restart_server(soak);
    }
    soak->shut_left = bans_are_known(rig->server) ? soak->shut_left - 1 : RECOVERY_SECONDS;
}

// Everyone crashes, which leaves the server the most to clear up.
static void clear_out(Soak *soak) {
    for (int i = 0; i < soak->rig->player_count; i++) {
        end_client(soak, soak->rig->players[i]);
    }
    soak->rig->disk->database_fails = soak->rig->disk->state_fails = false;
    rig_run(soak->rig, SECONDS(CLEARING_SECONDS));
}

SoakReport soak_run(uint64_t seed, int players, Micros span) {
    Soak soak = {.rig = rig_create(seed, NULL), .ledger = ledger_create()};
    Rig *rig = soak.rig;
    KeyPair admin = rig_make_keys(rig);
    rig->server_config.admins[rig->server_config.admin_count++] = admin.public_key;
    rig_add_disk(rig);
    for (int i = 0; i < players; i++) {
        soak.visitors[i].player = rig_add(rig, &(RigPlayerConfig){.client.name = "Visitor"});
    }
    rig->players[0]->config.client.keys = admin;
    clear_out(&soak);
    int64_t heap_at_start = heap_in_use();

    for (Micros end = rig_now(rig) + span; rig_now(rig) < end; rig_run(rig, SECONDS(1))) {
        for (int i = 0; i < players; i++) {
            live_one_second(&soak, &soak.visitors[i]);
        }
        trouble_server(&soak);
    }
    clear_out(&soak);

    add_server_totals(&soak);
    SoakReport report = soak.report;
    report.lost += ledger_count_lost_writes(soak.ledger, rig->disk);
    report.checked = ledger_totals(soak.ledger);
    server_answer_bans(rig->server, rig_now(rig), NULL, 0); // they are no leak
    ServerStats server = server_stats(rig->server);
    report.left_behind = server.players + server.rooms + server.matches + server.gateway.peers +
                         (rig->server_deadline != NEVER);
    // In glibc, a block that was reallocated may have gained a remainder too small to split off.
    int64_t growth = heap_in_use() - heap_at_start;
    report.leaked_bytes = growth > HEAP_SLACK ? growth : 0;
    free(soak.ledger);
    rig_destroy(rig);
    return report;
}

bool soak_passed(const SoakReport *report) {
    return report->lost == 0 && report->desyncs == 0 && report->malformed_messages == 0 &&
           report->wrongly_dropped == 0 && report->stuck == 0 && report->left_behind == 0 &&
           report->leaked_bytes <= 0;
}
