// A room: its settings, the people in it and their seats.
//
// Whatever changes a room calls room_touch. The consequences follow together, in rooms_settle, so a
// Room pointer stays good until the next update, even if everyone has left.
#pragma once

#include "server/lobby/user.h"
#include "server/match/match.h"

#define SEAT_HOLD_TIME SECONDS(60)

enum {
    REMEMBERED_REMOVALS = 32,
};

// What an occupant has still to be told.
typedef enum PendingUpdates {
    UPDATE_RESULTS = 1 << 0,
    UPDATE_ROOM = 1 << 1,
    UPDATE_STREAM = 1 << 2,
    UPDATE_ALL = UPDATE_RESULTS | UPDATE_ROOM | UPDATE_STREAM,
} PendingUpdates;

// A human in a room. It outlives a lost connection, to hold the seat.
typedef struct Occupant {
    User *user; // NULL while the seat is held
    Micros held_until;
    NetAddress held_for; // the address that the user had
    bool restored;       // from before a restart, and not back yet
    Identity identity;
    char shown_name[SHOWN_NAME_SIZE];
    int seat; // or NO_SEAT
    bool ready;
    bool idle;        // connected, but a bot stands in
    unsigned updates; // PendingUpdates
} Occupant;

struct Room {
    // The room as its occupants see it. `members` is derived from `occupants` and `bot_seats`.
    RoomState state;
    bool quick;      // made by quick play: it has no owner, and starts by itself
    Micros start_at; // when a quick room stops waiting for others, or NEVER
    unsigned removal_count;
    PublicKey removed[REMEMBERED_REMOVALS];

    Results results;
    RunId results_id;
    int32_t match_id;
    bool awaits_players; // the match is from before a restart, and has not resumed
    Micros resume_at;    // meanwhile: NEVER until the first player is back

    // Every tick reads these, so they stand together.
    ScheduleEntry entry;
    Match *match;    // NULL between matches
    void *recording; // what the match_began hook returned
    uint32_t bot_seats;
    int occupant_count;
    Occupant occupants[ROOM_PEOPLE]; // in order of arrival

    bool changed; // touched, and so on the list that begins at Server.changed_rooms
    Room *next_changed;
};

// False, with `error`, if the mode cannot be played with that many seats.
bool room_seats_are_valid(const RoomSettings *settings, char error[CHAT_SIZE]);
// The rule that the settings name, or else the server's.
PaddleRule room_settings_rule(const Server *server, const RoomSettings *settings);
// Checks `settings`, and fills in what they leave to the server. False, with `error`, if they
// cannot be played.
bool room_settings_resolve(const Server *server, RoomSettings *settings, char error[CHAT_SIZE]);

// NULL if no room that has occupants goes by `code`.
Room *room_find(const Server *server, const char *code);
// `settings` are resolved. NULL if there is no space.
Room *room_create(Server *server, const RoomSettings *settings);
void room_configure(Server *server, Room *room, const RoomSettings *settings);
void room_touch(Server *server, Room *room, PendingUpdates updates);
// For each touched room: seats bots, passes ownership on, starts or abandons the match, closes the
// room if it is empty, and tells its occupants.
void rooms_settle(Server *server);
// Touches each room in which a timer has run out, or an update is waiting for a slow occupant.
void rooms_check_timers(Server *server);
// Whether the room has a match that has its results, and is about to end.
bool room_match_is_decided(const Room *room);

// occupants.c

// Leaves any other room first. `room` has space for another occupant, and `seat` is open or
// NO_SEAT.
Occupant *room_enter(Server *server, Room *room, User *user, int seat);
// These two do nothing for a user outside any room.
void room_leave(Server *server, User *user);
void room_hold_seat(Server *server, User *user);
// Holds the place of every occupant, watchers too, as if all had lost their connections.
void room_hold_all(Server *server, Room *room);
// Held seats count toward max_players, so no address may pile up more than max_per_address.
bool room_may_hold_seat(const Server *server, const NetAddress *address);
// Gives a held seat to the user who has come back for it.
void room_return_seat(Server *server, Room *room, Occupant *occupant, User *user);
// Later occupants move up, so pointers to them go stale.
void room_drop_occupant(Server *server, Room *room, Occupant *occupant);
void room_move_occupant(Server *server, Room *room, Occupant *occupant, int seat);

// NULL if there is none.
Occupant *room_occupant(Room *room, int32_t id);
const Occupant *room_occupant_at(const Room *room, int seat);
// A bit for each seat that a human has.
uint32_t room_human_seats(const Room *room);
int room_seated_count(const Room *room);
// The best seat for a newcomer: a free one, or else a bot's, or else NO_SEAT.
int room_open_seat(const Room *room);
// Adds a number to `name` if an occupant already goes by it.
void room_choose_name(const Room *room, const char *name, char shown[SHOWN_NAME_SIZE]);

// Whoever the owner has removed may not come back.
void room_note_removal(Room *room, const PublicKey *key);
bool room_has_removed(const Room *room, const PublicKey *key);

// Disconnected, silent or idle.
bool occupant_is_away(const Occupant *occupant);
