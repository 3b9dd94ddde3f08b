// A room's life: its opening and closing, and what follows each change.
#include "server/lobby/room.h"

#include "common/game/modes.h"
#include "server/lobby/lockstep.h"
#include "server/lobby/room_match.h"
#include "server/lobby/room_party.h"
#include "server/lobby/room_stream.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// With the handshake and the upkeep interval, this starts a match within three seconds.
#define QUICK_PLAY_WAIT MILLISECONDS(1500)
#define REMATCH_WAIT SECONDS(15)

Room *room_find(const Server *server, const char *code) {
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room->occupant_count > 0 && strcmp(room->state.code, code) == 0) {
            return room;
        }
    }
    return NULL;
}

static void choose_code(Server *server, Room *room) {
    char code[ROOM_CODE_SIZE];
    do {
        room_code_generate(&server->entropy, code);
    } while (room_find(server, code));
    memcpy(room->state.code, code, sizeof code);
}

Room *room_create(Server *server, const RoomSettings *settings) {
    Room *room = server->room_count < server->capacity ? calloc(1, sizeof *room) : NULL;
    if (!room) {
        return NULL;
    }
    room->start_at = NEVER;
    if (!room_reserve(room, MAX_LOCAL_PLAYERS) || !room_configure(server, room, settings)) {
        room_destroy(room);
        return NULL;
    }
    server->rooms[server->room_count++] = room;
    return room;
}

void room_destroy(Room *room) {
    assert(!room->match && !(room->party && room->party->match));
    own_set_release(room->own.set);
    tally_clear(&room->tally);
    free(room->party);
    free(room->occupants);
    free(room);
}

static void close_room(Server *server, Room *room) {
    assert(room->occupant_count == 0);
    int kept = 0;
    for (int i = 0; i < server->room_count; i++) {
        if (server->rooms[i] != room) {
            server->rooms[kept++] = server->rooms[i];
        }
    }
    server->room_count = kept;
    room_destroy(room);
}

// A party's seats, results and winnings mean nothing in the other modes. False if memory is short.
static bool switch_party(Room *room, bool is_party) {
    RoomParty *party = is_party ? calloc(1, sizeof *party) : NULL;
    if (is_party && !party) {
        return false;
    }
    free(room->party);
    room->party = party;
    room->state.stage = ROOM_WAITING;
    tally_clear(&room->tally);
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        bool plays = occupant->seat != NO_SEAT || occupant->queued;
        occupant->winnings = (Winnings){0};
        occupant->seat = NO_SEAT;
        occupant->queued = plays;
    }
    return true;
}

// Whoever loses their seat keeps their turn, and so goes ahead of those who came later.
static void fit_seats(Server *server, Room *room) {
    int seats = room->state.settings.seats;
    int seated = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        occupant->ready = false; // they agreed to other settings
        occupant->queued = occupant->queued && queue_admits(server, room, occupant);
        seated += occupant->seat != NO_SEAT;
        if (room->party ? occupant->seat != NO_SEAT && seated > seats : occupant->seat >= seats) {
            occupant->seat = room_open_seat(room);
            occupant->queued = occupant->seat == NO_SEAT;
        }
    }
}

bool room_configure(Server *server, Room *room, const RoomSettings *settings) {
    assert(!room_is_playing(room));
    bool is_party = settings->mode == MODE_PARTY;
    if (is_party != (room->party != NULL) && !switch_party(room, is_party)) {
        return false;
    }
    if (is_party) { // the rounds stop, until everyone agrees to the new settings
        room->state.stage = ROOM_WAITING;
        room->start_at = NEVER;
        room_touch(server, room, UPDATE_ALL);
    }
    // Anyone may have read a public room's code in the list.
    if (!room->state.code[0] || (settings->is_private && !room->state.settings.is_private)) {
        choose_code(server, room);
    }
    room->state.settings = *settings;
    room->state.checkpoint = (Checkpoint){0};
    room->bot_seats = 0;
    if (!settings->paddle_rule[0]) {
        paddle_rule_format(&server->config.paddle_rule, room->state.settings.paddle_rule,
                           RULE_TEXT_SIZE);
    }
    fit_seats(server, room);
    room_match_choose_next(server, room);
    return true;
}

void room_touch(Server *server, Room *room, PendingUpdates updates) {
    for (int i = 0; i < room->occupant_count; i++) {
        room->occupants[i].updates |= updates;
    }
    server->saver.changed = true;
    if (!room->changed) {
        room->changed = true;
        room->next_changed = server->changed_rooms;
        server->changed_rooms = room;
    }
}

bool room_is_playing(const Room *room) {
    return room->match || (room->party && room->party->match);
}

bool room_match_is_decided(const Room *room) {
    if (room->party && room->party->match) {
        return party_is_over(party_match_referee(room->party->match));
    }
    return room->match && match_is_decided(room->match);
}

// Bots stay where they are if they can, since moving one would reshuffle a running match's lanes.
static void seat_bots(Room *room) {
    if (room->party) {
        return; // its bots come with each round
    }
    const RoomSettings *settings = &room->state.settings;
    uint32_t humans = room_human_seats(room);
    int missing = mode_info(settings->mode)->bots_fill_seats ? settings->seats : settings->bots;
    room->bot_seats &= ~humans;
    for (int seat = 0; seat < settings->seats; seat++) {
        missing -= (int)(room->bot_seats >> seat & 1);
    }
    for (int seat = MAX_SEATS - 1; seat >= 0 && missing > 0; seat--) {
        if (seat < settings->seats && !((humans | room->bot_seats) >> seat & 1)) {
            room->bot_seats |= 1U << seat;
            missing--;
        }
    }
}

static void choose_owner(Room *room) {
    const Occupant *owner = room_occupant(room, room->state.owner);
    if (room->quick || (owner && (owner->user || owner->keeps_ownership))) {
        return;
    }
    for (int i = 0; i < room->occupant_count; i++) {
        if (occupant_listener(&room->occupants[i])) {
            room->state.owner = room->occupants[i].identity.id;
            return;
        }
    }
}

static void list_members(Room *room) {
    RoomState *state = &room->state;
    state->member_count = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        MemberInfo *member = &state->members[state->member_count++];
        *member = (MemberInfo){
            .id = occupant->identity.id,
            .kind = occupant_is_away(occupant) ? MEMBER_AWAY : MEMBER_HUMAN,
            .seat = occupant->seat,
            .ready = occupant->ready,
            .ping_ms = occupant->user ? occupant->user->ping_ms : 0,
            .local_player = occupant->identity.local_player,
            .shares_with = occupant->identity.local_player ? occupant->first_id : 0,
            .queue_place = queue_place(room, occupant),
            .wins = occupant->winnings.wins,
        };
        memcpy(member->name, occupant->shown_name, sizeof member->name);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (room->bot_seats >> seat & 1) {
            MemberInfo *member = &state->members[state->member_count++];
            *member = (MemberInfo){.kind = MEMBER_BOT, .seat = seat, .ready = true};
            room_choose_name(room, party_bot_name(seat), member->name);
        }
    }
}

static bool is_unready(const Occupant *occupant) {
    return occupant->seat != NO_SEAT && !occupant_is_away(occupant) && !occupant->ready;
}

// After a party's round, the next comes for everyone who is there, ready or not.
static bool is_time_for_next_round(Server *server, Room *room, int ready, int unready) {
    Micros start_at = ready + unready == 0 || server->draining ? NEVER
                      : room->start_at == NEVER                ? server->now + PODIUM_TIME
                                                               : room->start_at;
    if (start_at != room->start_at) {
        room->start_at = start_at;
        room_touch(server, room, UPDATE_RESULTS); // the standings say when
    }
    return start_at != NEVER && (server->now >= start_at || unready == 0);
}

// Someone who is away keeps their seat, and is not waited for.
static bool is_time_to_start(Server *server, Room *room) {
    int ready = 0;
    int unready = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        ready += occupant->seat != NO_SEAT && !occupant_is_away(occupant) && occupant->ready;
        unready += is_unready(occupant);
    }
    if (room->party && room->state.stage == ROOM_RESULTS) {
        return is_time_for_next_round(server, room, ready, unready);
    }
    if (ready == 0 || server->draining) {
        room->start_at = NEVER;
        return false;
    }
    if (!room->quick) {
        return unready == 0;
    }
    bool is_rematch = room->state.stage == ROOM_RESULTS;
    if (room->start_at == NEVER) {
        room->start_at = server->now + (is_rematch ? REMATCH_WAIT : QUICK_PLAY_WAIT);
    }
    bool expects_nobody = is_rematch || server->config.solo || room_open_seat(room) == NO_SEAT;
    return server->now >= room->start_at || (unready == 0 && expects_nobody);
}

static void start_match(Server *server, Room *room) {
    room->start_at = NEVER;
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        if (is_unready(occupant) && !room->party) {
            room_move_occupant(server, room, occupant, NO_SEAT);
            user_notify(server, occupant->user, NOTICE_SAT_OUT, NULL);
        }
    }
    queue_fill_seats(server, room);
    seat_bots(room);
    list_members(room);
    room_match_start(server, room);
}

static void settle(Server *server, Room *room) {
    MemberInfo before[ROOM_MEMBERS];
    int before_count = room->state.member_count;
    memcpy(before, room->state.members, before_count * sizeof *before);
    queue_fill_seats(server, room);
    if (room_is_playing(room) && room_human_seats(room) == 0) {
        room_match_abandon(server, room);
    }
    if (room->occupant_count == 0) {
        close_room(server, room);
        return;
    }
    if (room->awaits_players) {
        room_match_resume_when_ready(server, room);
    }
    if (room->paused && !room_is_one_connection(room)) {
        room_match_set_paused(server, room, false);
    }
    choose_owner(room);
    if (!room_is_playing(room) && is_time_to_start(server, room)) {
        start_match(server, room);
    }
    seat_bots(room);
    list_members(room);
    room->state.draining = server->draining;
    room_tell_occupants(server, room, before, before_count);
    room->changed = false;
}

void rooms_settle(Server *server) {
    while (server->changed_rooms) {
        Room *room = server->changed_rooms;
        server->changed_rooms = room->next_changed;
        settle(server, room);
    }
}

static void check_timers(Server *server, Room *room) {
    bool due = server->now >= room->start_at;
    for (int i = room->occupant_count - 1; i >= 0; i--) {
        Occupant *occupant = &room->occupants[i];
        if (occupant->user) {
            due |= occupant_listener(occupant) && occupant->updates != 0;
        } else if (server->now >= occupant->held_until) {
            room_drop_occupant(server, room, occupant);
        }
    }
    if (room->state.countdown > 0) {
        room_match_count_down(server, room);
    }
    if (room->state.paused || (room_is_playing(room) && lockstep_is_waiting(server, room))) {
        room_stream_show_paused(server, room);
    }
    if (due) {
        room_touch(server, room, 0);
    }
}

void rooms_check_timers(Server *server) {
    for (int i = 0; i < server->room_count; i++) {
        check_timers(server, server->rooms[i]);
    }
}
