// A room: its settings, the people in it and their seats.
//
// Whatever changes a room calls room_touch. The consequences follow together, in rooms_settle, so a
// Room pointer stays good until the next update, even if everyone has left.
#pragma once

#include "server/lobby/room_set.h"
#include "server/lobby/tally.h"
#include "server/lobby/user.h"
#include "server/match/match.h"

#define SEAT_HOLD_TIME SECONDS(60)
// A phone drops its connection while its owner is in another app, sending the invite.
#define INVITER_HOLD_TIME SECONDS(300)

enum {
    REMEMBERED_REMOVALS = 32,
};

// What an occupant has still to be told.
typedef enum PendingUpdates {
    UPDATE_RESULTS = 1 << 0, // in a party, the standings
    UPDATE_ROOM = 1 << 1,
    UPDATE_STREAM = 1 << 2,
    UPDATE_ROUND = 1 << 3, // of a party
    UPDATE_ALL = UPDATE_RESULTS | UPDATE_ROOM | UPDATE_STREAM | UPDATE_ROUND,
} PendingUpdates;

// A human in a room. It outlives a lost connection, to hold the seat. Those who share a connection
// share a user, and the first of them is told what there is to tell.
typedef struct Occupant {
    User *user; // NULL while the seat is held
    Micros held_until;
    NetAddress held_for;  // the address that the user had
    bool keeps_ownership; // while away: after a restart, or while inviting
    Identity identity;
    int32_t first_id; // of the first local player on its connection, which may be itself
    char shown_name[SHOWN_NAME_SIZE];
    int seat; // or NO_SEAT
    bool ready;
    bool idle;      // connected, but a bot stands in
    bool bot_plays; // as the player has asked
    bool queued;    // for a seat
    int32_t turn;   // when it sat down or joined the queue, by Room.last_turn
    Winnings winnings;
    int board, watched; // in a party's round: its own, and the one in its stream; or NO_BOARD
    int still_rounds;   // of a party, one after another, in which it has not moved
    unsigned updates;   // PendingUpdates
    bool knows_room;    // as it was when the room last settled, so the changes since will do
} Occupant;

typedef struct RoomParty RoomParty;

struct Room {
    // The room as its occupants see it. `members` is derived from `occupants` and `bot_seats`.
    RoomState state;
    uint8_t details_hash[16]; // of all of `state` but the members, when it was last sent
    bool quick;               // made by quick play: it has no owner, and starts by itself
    Micros start_at;          // when a quick room or a party stops waiting for others, or NEVER
    unsigned removal_count;
    PublicKey removed[REMEMBERED_REMOVALS];
    int32_t last_turn;
    Tally tally;
    RoomSet own;
    int64_t expires_at; // in UTC seconds: after that a restart does not bring it back; or 0

    Results results;
    RunId results_id;
    int32_t match_id;
    uint32_t matches_begun;
    bool paused;           // by its players
    bool awaits_players;   // the match is from before a restart, and has not resumed
    Micros resume_at;      // meanwhile: NEVER until the first player is back
    Micros countdown_ends; // while `state.countdown` runs

    // Every tick reads these, so they stand together.
    ScheduleEntry entry;
    Match *match;     // NULL between matches, and in a party
    RoomParty *party; // NULL in the other modes
    void *recording;  // what the match_began hook returned
    uint32_t bot_seats;
    int occupant_count, occupant_capacity;
    Occupant *occupants; // in order of arrival

    bool changed; // touched, and so on the list that begins at Server.changed_rooms
    Room *next_changed;
};

// room_settings.c

// False, with `error`, if the mode cannot be played with that many seats.
bool room_seats_are_valid(const RoomSettings *settings, char error[CHAT_SIZE]);
// The rule that the settings name, or else the server's.
PaddleRule room_settings_rule(const Server *server, const RoomSettings *settings);
// Checks `settings`, and fills in what they leave to the server. False, with `error`, if they
// cannot be played. `own` is what room_set_asked_for gives.
bool room_settings_resolve(const Server *server, RoomSettings *settings, const OwnSet *own,
                           char error[CHAT_SIZE]);

// room.c

// NULL if no room that has occupants goes by `code`.
Room *room_find(const Server *server, const char *code);
// `settings` are resolved. NULL if there is no space.
Room *room_create(Server *server, const RoomSettings *settings);
// Frees the room alone. It has no match.
void room_destroy(Room *room);
// False if memory is short, and then nothing has changed.
bool room_configure(Server *server, Room *room, const RoomSettings *settings);
void room_touch(Server *server, Room *room, PendingUpdates updates);
// For each touched room: seats bots, passes ownership on, starts or abandons the match, closes the
// room if it is empty, and tells its occupants.
void rooms_settle(Server *server);
// Touches each room in which a timer has run out, or an update is waiting for a slow occupant.
void rooms_check_timers(Server *server);
bool room_is_playing(const Room *room);
// Whether the room has a match that has its results, and is about to end.
bool room_match_is_decided(const Room *room);

// room_updates.c

// Sends each occupant what it has still to be told. `before` is the members when the room last
// settled.
void room_tell_occupants(Server *server, Room *room, const MemberInfo *before, int before_count);

// occupants.c

// Whether the user's program can show a room of that mode.
bool user_knows_mode(const User *user, Mode mode);
// Makes space in memory for that many more occupants, who may move. False if there is none.
bool room_reserve(Room *room, int people);
// Whether that many more people fit, to play or to watch.
bool room_has_place(const Room *room, int people, bool watch);
// Leaves any other room first, and brings all the user's local players, for whom space is reserved.
// Unless they `watch`, each takes an open seat or joins the queue.
void room_enter(Server *server, Room *room, User *user, bool watch);
// The same for one more local player of a user that is in the room.
void room_add_local_player(Server *server, Room *room, User *user, int player, bool watch);
// These two do nothing for a user outside any room.
void room_leave(Server *server, User *user);
void room_hold_seat(Server *server, User *user);
// Whether a connection has something in the room that is worth holding for it.
bool room_keeps_place(const Room *room, int32_t first_id);
// Holds the place of every occupant, watchers too, as if all had lost their connections.
void room_hold_all(Server *server, Room *room);
// Held seats count toward max_players, so no address may pile up more than max_per_address.
bool room_may_hold_seat(const Server *server, const NetAddress *address);
// Gives a held seat to the user who has come back for it.
void room_return_seat(Server *server, Room *room, Occupant *occupant, User *user);
// Later occupants move up, so pointers to them go stale.
void room_drop_occupant(Server *server, Room *room, Occupant *occupant);
// Drops everyone on one connection.
void room_drop_connection(Server *server, Room *room, int32_t first_id);
// It also leaves the queue.
void room_move_occupant(Server *server, Room *room, Occupant *occupant, int seat);
void room_rename_occupant(const Room *room, Occupant *occupant, const char *name);
// For those of one connection who have a seat.
void room_set_ready(Server *server, Room *room, int32_t first_id, bool ready);
void room_notify(Server *server, const Room *room, NoticeKind kind, const char *text);

// NULL if there is none.
Occupant *room_occupant(Room *room, int32_t id);
Occupant *room_local_player(Room *room, int32_t first_id, int player);
const Occupant *room_occupant_at(const Room *room, int seat);
// A bit for each seat that a human has.
uint32_t room_human_seats(const Room *room);
int room_seated_count(const Room *room);
bool room_is_one_connection(const Room *room);
// The best seat for a newcomer: a free one, or else a bot's, or else NO_SEAT.
int room_open_seat(const Room *room);
// Adds a number to `name` if an occupant already goes by it.
void room_choose_name(const Room *room, const char *name, char shown[SHOWN_NAME_SIZE]);

// Whoever the owner has removed may not come back.
void room_note_removal(Room *room, const PublicKey *key);
bool room_has_removed(const Room *room, const PublicKey *key);

// Disconnected, silent, idle or handed to a bot.
bool occupant_is_away(const Occupant *occupant);
// Its user if it is connected and the first local player, so that each user is met once; or NULL.
User *occupant_listener(const Occupant *occupant);

// seat_queue.c

// Whether the occupant may have a seat at all. If not, it is told why.
bool queue_admits(Server *server, const Room *room, const Occupant *occupant);
// Gives the occupant, who has no seat, an open one or the last place in the queue.
void queue_join(Server *server, Room *room, Occupant *occupant);
// From 1, or 0 if it is not in the queue.
int queue_place(const Room *room, const Occupant *occupant);
// Gives the open seats to those who have waited longest. Whoever is away is passed over.
void queue_fill_seats(Server *server, Room *room);
// After a match, those who played and did not win make way for the queue, the longest seated first.
void queue_rotate(Server *server, Room *room);
