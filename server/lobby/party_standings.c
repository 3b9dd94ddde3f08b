// The evening's standings in a party: everyone who is in the room, and the bots of the last round.
#include "server/lobby/room_party.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const char *const BOT_NAMES[] = {
    "Pixel",  "Rivet", "Sprocket", "Widget", "Anvil",  "Axle",   "Bevel",  "Blip",
    "Bobbin", "Bolt",  "Buzzer",   "Cam",    "Chip",   "Clamp",  "Cog",    "Coil",
    "Crank",  "Dial",  "Diode",    "Dowel",  "Dynamo", "Flange", "Fuse",   "Gadget",
    "Gasket", "Gauge", "Gimbal",   "Gizmo",  "Gyro",   "Hinge",  "Jig",    "Joule",
    "Latch",  "Lathe", "Lever",    "Magnet", "Modem",  "Nozzle", "Ohm",    "Pinion",
    "Piston", "Pivot", "Plug",     "Pulley", "Quartz", "Radar",  "Relay",  "Rotor",
    "Servo",  "Shim",  "Solder",   "Spark",  "Spool",  "Spring", "Switch", "Toggle",
    "Torque", "Turbo", "Valve",    "Volt",   "Washer", "Watt",   "Winch",  "Zinc",
};
static_assert(COUNT_OF(BOT_NAMES) == PARTY_BOARDS, "every board's bot has a name");

const char *party_bot_name(int bot) {
    assert(bot >= 0 && bot < PARTY_BOARDS);
    return BOT_NAMES[bot];
}

// 0 until the board has a place.
static int32_t points_of(const Round *round, int board) {
    const BoardPlace *row = board == NO_BOARD ? NULL : &round->places.rows[board];
    return row && row->place > 0 ? party_points(round->count, row->place, row->knockouts) : 0;
}

static void add_board(Winnings *total, const Round *round, int board) {
    const BoardPlace *row = &round->places.rows[board];
    total->wins = fixed_min(total->wins + (row->place == 1), MAX_WINS);
    total->points = fixed_min(total->points + points_of(round, board), MAX_WINS);
    total->knockouts = fixed_min(total->knockouts + row->knockouts, MAX_WINS);
}

void party_standings_add_round(Room *room) {
    RoomParty *party = room->party;
    const Round *round = &party->round;
    for (int board = 0; board < party->first_bot; board++) {
        Occupant *occupant = room_occupant(room, round->entrants[board].id);
        if (occupant) {
            add_board(&occupant->winnings, round, board);
        }
    }
    for (int board = party->first_bot; board < round->count; board++) {
        add_board(&party->bots[board - party->first_bot], round, board);
    }
}

// The names differ, so the order is the same every time.
static int compare_standings(const void *left, const void *right) {
    const Standing *a = left;
    const Standing *b = right;
    if (a->total.points != b->total.points) {
        return b->total.points - a->total.points;
    }
    return a->total.wins != b->total.wins ? b->total.wins - a->total.wins
                                          : strcmp(a->who.name, b->who.name);
}

static void list_standings(const Room *room, Standings *standings) {
    const RoomParty *party = room->party;
    const Round *round = &party->round;
    bool is_counted = !party->match || room_match_is_decided(room);
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        int board = round_board_of(round, occupant->identity.id);
        if (board != NO_BOARD || occupant->winnings.points > 0) {
            Standing *row = &standings->rows[standings->count++];
            *row = (Standing){.who.id = occupant->identity.id,
                              .total = occupant->winnings,
                              .gained = is_counted ? points_of(round, board) : 0};
            memcpy(row->who.name, occupant->shown_name, sizeof row->who.name);
        }
    }
    for (int board = party->first_bot; board < round->count; board++) {
        standings->rows[standings->count++] =
            (Standing){round->entrants[board], party->bots[board - party->first_bot],
                       is_counted ? points_of(round, board) : 0};
    }
    qsort(standings->rows, standings->count, sizeof *standings->rows, compare_standings);
}

void party_standings_send(Server *server, const Room *room, const User *user) {
    Standings standings = {0};
    if (room->state.stage == ROOM_RESULTS && room->start_at != NEVER) {
        standings.next_round_ms =
            (int32_t)(later_of(room->start_at - server->now, MILLISECONDS(1)) / MILLISECONDS(1));
    }
    list_standings(room, &standings);
    user_send(server, user, MESSAGE_STANDINGS, &standings);
}
