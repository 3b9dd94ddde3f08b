#include "server/lobby/room_upkeep.h"

#include "server/lobby/match.h"

#include <string.h>

// With the handshake and the upkeep interval, this starts a match within three seconds.
#define QUICK_PLAY_WAIT MILLISECONDS(1500)
#define REMATCH_WAIT SECONDS(15)

enum {
    // A guest with this much unacknowledged gets only the latest news, once it has caught up.
    SLOW_GUEST_BACKLOG = 8192,
};

static const char *const BOT_NAMES[MAX_SEATS] = {"Pixel", "Rivet", "Sprocket", "Widget"};

// Bots stay where they are if they can, since moving one would reshuffle a running match's lanes.
static void seat_bots(Room *room) {
    const RoomSettings *settings = &room->state.settings;
    uint32_t humans = room_human_seats(room);
    int missing = settings->mode == MODE_DUEL ? settings->seats : settings->bots;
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
    const Guest *owner = room_guest(room, room->state.owner);
    if (room->quick || (owner && (owner->session || owner->restored))) {
        return;
    }
    for (int i = 0; i < room->guest_count; i++) {
        if (room->guests[i].session) {
            room->state.owner = room->guests[i].person.id;
            return;
        }
    }
}

static void list_members(Room *room) {
    RoomState *state = &room->state;
    state->member_count = 0;
    for (int i = 0; i < room->guest_count; i++) {
        const Guest *guest = &room->guests[i];
        Member *member = &state->members[state->member_count++];
        *member = (Member){
            .id = guest->person.id,
            .kind = guest_is_away(guest) ? MEMBER_AWAY : MEMBER_HUMAN,
            .seat = guest->seat,
            .ready = guest->ready,
            .ping_ms = guest->session ? guest->session->ping_ms : 0,
        };
        memcpy(member->name, guest->shown_name, sizeof member->name);
    }
    for (int seat = 0; seat < state->settings.seats; seat++) {
        if (room->bot_seats >> seat & 1) {
            Member *member = &state->members[state->member_count++];
            *member = (Member){.kind = MEMBER_BOT, .seat = seat, .ready = true};
            room_choose_name(room, BOT_NAMES[seat], member->name);
        }
    }
}

static bool is_dawdling(const Guest *guest) {
    return guest->seat != NO_SEAT && !guest_is_away(guest) && !guest->ready;
}

// Someone who is away keeps their seat, and is not waited for.
static bool is_time_to_start(const Server *server, Room *room) {
    int ready = 0;
    int dawdling = 0;
    for (int i = 0; i < room->guest_count; i++) {
        const Guest *guest = &room->guests[i];
        ready += guest->seat != NO_SEAT && !guest_is_away(guest) && guest->ready;
        dawdling += is_dawdling(guest);
    }
    if (ready == 0 || server->stats.draining) {
        room->start_at = NEVER;
        return false;
    }
    if (!room->quick) {
        return dawdling == 0;
    }
    bool is_rematch = room->state.stage == ROOM_RESULTS;
    if (room->start_at == NEVER) {
        room->start_at = server->now + (is_rematch ? REMATCH_WAIT : QUICK_PLAY_WAIT);
    }
    bool expects_nobody = is_rematch || server->config.solo || room_open_seat(room) == NO_SEAT;
    return server->now >= room->start_at || (dawdling == 0 && expects_nobody);
}

static void start_match(Server *server, Room *room) {
    room->start_at = NEVER;
    for (int i = 0; i < room->guest_count; i++) {
        Guest *guest = &room->guests[i];
        if (is_dawdling(guest)) {
            room_move_guest(server, room, guest, NO_SEAT);
            session_notify(server, guest->session, NOTICE_SAT_OUT, NULL);
        }
    }
    seat_bots(room);
    list_members(room);
    run_start(server, room);
}

// Results go before the stage that announces them, and a stream after the room that it belongs to.
static void tell_guest(Server *server, const Room *room, Guest *guest) {
    Session *session = guest->session;
    if (!session || !guest->news || session_link(server, session).backlog > SLOW_GUEST_BACKLOG) {
        return;
    }
    if (guest->news & NEWS_RESULTS && room->state.stage == ROOM_RESULTS) {
        session_send(server, session, MESSAGE_RESULTS, &room->results);
    }
    if (guest->news & NEWS_ROOM) {
        session_send(server, session, MESSAGE_ROOM, &room->state);
    }
    guest->news &= NEWS_STREAM;
    if (room->run && run_is_waiting(room)) {
        return;
    }
    if (guest->news && room->run) {
        run_open_stream(server, room, guest);
    }
    guest->news = 0;
}

static void settle(Server *server, Room *room) {
    if (room->run && room_human_seats(room) == 0) {
        run_abandon(server, room);
    }
    if (room->guest_count == 0) {
        room_destroy(server, room);
        return;
    }
    if (room->run && run_is_waiting(room)) {
        run_resume_when_ready(server, room);
    }
    if (room->state.paused && room->guest_count > 1) {
        run_set_paused(server, room, false);
    }
    choose_owner(room);
    if (!room->run && is_time_to_start(server, room)) {
        start_match(server, room);
    }
    seat_bots(room);
    list_members(room);
    for (int i = 0; i < room->guest_count; i++) {
        tell_guest(server, room, &room->guests[i]);
    }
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
    for (int i = room->guest_count - 1; i >= 0; i--) {
        Guest *guest = &room->guests[i];
        if (guest->session) {
            due |= guest->news != 0;
        } else if (server->now >= guest->held_until) {
            room_drop_guest(server, room, guest);
        }
    }
    if (room->run && room->state.paused && room->guest_count == 1) {
        run_show_paused(server, room);
    }
    if (due) {
        room_touch(server, room, 0);
    }
}

void rooms_check_timers(Server *server) {
    for (int i = 0; i < server->stats.rooms; i++) {
        check_timers(server, server->rooms[i]);
    }
}
