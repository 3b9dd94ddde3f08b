#include "server/lobby/room_party.h"

#include "protocol/transport/packet.h"
#include "server/lobby/requests.h"
#include "server/lobby/room_stream.h"

#include <assert.h>
#include <string.h>

static_assert((int)MAX_MINIATURES_SIZE <= SHORT_PAYLOAD, "the miniatures are one short datagram");

static const Party *referee_of(const Room *room) {
    return party_match_referee(room->party->match);
}

static int count_bots(const Server *server, const RoomSettings *settings, int humans) {
    int available = fixed_max(MAX_PARTY_BOTS - server->party_bots, SURE_PARTY_BOTS);
    int bots = fixed_min(fixed_min(settings->bots, settings->seats - humans), available);
    return fixed_max(bots, 2 - humans);
}

static void list_entrants(const Server *server, Room *room) {
    Round *round = &room->party->round;
    *round = (Round){.number = round->number % MAX_WINS + 1};
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        if (occupant->seat != NO_SEAT) {
            Entrant *entrant = &round->entrants[round->count++];
            entrant->id = occupant->identity.id;
            memcpy(entrant->name, occupant->shown_name, sizeof entrant->name);
        }
    }
    int bots = count_bots(server, &room->state.settings, round->count);
    room->party->first_bot = round->count;
    for (int bot = 0; bot < bots; bot++) {
        room_choose_name(room, party_bot_name(bot), round->entrants[round->count++].name);
    }
}

// Brings the round up to date with the referee, and gives the rows that changed.
static void follow_places(Room *room, Places *changed) {
    const Party *referee = referee_of(room);
    Places *places = &room->party->round.places;
    places->count = referee->count;
    changed->count = 0;
    for (int board = 0; board < referee->count; board++) {
        const PartyPlayer *player = &referee->players[board];
        BoardPlace row = {board, player->place, player->knockouts, player->out_at, player->out_by};
        if (memcmp(&row, &places->rows[board], sizeof row) != 0) {
            changed->rows[changed->count++] = places->rows[board] = row;
        }
    }
}

static void follow_miniatures(RoomParty *party) {
    for (int board = 0; board < party->round.count; board++) {
        Miniature miniature = party_match_miniature(party->match, board);
        miniatures_set(&party->miniatures, board, &miniature);
    }
}

void room_party_forget_round(RoomParty *party) {
    party->round.count = party->round.places.count = party->first_bot = 0;
}

void room_party_begin(Server *server, Room *room, const MatchConfig *config,
                      const PartyProgress *progress, Entropy *entropy) {
    RoomParty *party = room->party;
    assert(!party->match);
    if (!progress) {
        list_entrants(server, room);
    }
    party->match = party_match_create(
        &(PartyConfig){*config, party->round.count, party->first_bot, progress}, entropy);
    if (!party->match) {
        room_party_forget_round(party);
        room_touch(server, room, UPDATE_ROUND);
        return;
    }
    server->party_bots += party->round.count - party->first_bot;
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        occupant->board = occupant->watched =
            occupant->seat == NO_SEAT ? NO_BOARD
                                      : round_board_of(&party->round, occupant->identity.id);
    }
    Places changed;
    follow_places(room, &changed);
    party->miniatures_at = referee_of(room)->tick;
    party->miniatures = (MiniatureSender){.count = party->round.count};
    follow_miniatures(party);
    // Everyone is about to be sent them whole.
    memset(party->miniatures.unsent, 0, sizeof party->miniatures.unsent);
    room_touch(server, room, UPDATE_ROUND);
}

void room_party_end(Server *server, Room *room) {
    RoomParty *party = room->party;
    server->party_bots -= party->round.count - party->first_bot;
    if (!party_is_over(referee_of(room))) { // it was abandoned, so it has no podium
        room_party_forget_round(party);
        room_touch(server, room, UPDATE_ROUND);
    }
    party_match_destroy(party->match);
    party->match = NULL;
    for (int i = 0; i < room->occupant_count; i++) {
        room->occupants[i].board = room->occupants[i].watched = NO_BOARD;
    }
}

static bool is_in(const Room *room, int board) {
    return board != NO_BOARD && party_is_in(referee_of(room), board);
}

bool room_party_is_in(const Room *room, const Occupant *occupant) {
    return is_in(room, occupant->board);
}

bool room_party_has_lost(const Room *room, const Occupant *occupant) {
    return occupant->board != NO_BOARD && referee_of(room)->players[occupant->board].place > 1;
}

// The winner, or else the board with the most knock-outs. Humans come first among equals.
static int leading_board(const Party *referee) {
    int best = party_winner(referee);
    for (int board = 0; board < referee->count; board++) {
        if (party_is_in(referee, board) &&
            (best == NO_BOARD ||
             referee->players[board].knockouts > referee->players[best].knockouts)) {
            best = board;
        }
    }
    return best;
}

// After a board that is out comes the one that knocked it out.
static int board_to_watch(const Room *room, int board) {
    if (is_in(room, board)) {
        return board;
    }
    int next = board == NO_BOARD ? NO_BOARD : referee_of(room)->players[board].out_by;
    return is_in(room, next) ? next : leading_board(referee_of(room));
}

StreamStart room_party_open_stream(const Room *room, Occupant *occupant) {
    User *user = occupant->user;
    occupant->watched = board_to_watch(room, occupant->watched);
    StreamStart start = {
        .info = match_open_stream(party_match_board(room->party->match, occupant->watched),
                                  &user->stream, room_party_is_in(room, occupant) ? 0 : NO_SEAT, 0,
                                  user->rules_version),
        .match = room->match_id,
        .board = occupant->watched,
    };
    user->stream.wants_rules = start.info.watcher_has_rules = user->rules_version == RULES_VERSION;
    return start;
}

void room_party_send_round(Server *server, const Room *room, const User *user) {
    const RoomParty *party = room->party;
    user_send(server, user, MESSAGE_ROUND, &party->round);
    if (!party->match) {
        return;
    }
    Writer writer = writer_make(server->outgoing, sizeof server->outgoing);
    miniatures_write_whole(&party->miniatures, party->round.number, party->miniatures_at, &writer);
    if (server_can_send(server, &writer, MESSAGE_MINIATURES)) {
        gateway_send_reliable(server->gateway, server->now, user->peer, writer.bytes, writer.size);
    }
}

// NULL unless the occupant is connected and has been told of this round.
static const User *follower(const Occupant *occupant) {
    return occupant->updates & UPDATE_ROUND ? NULL : occupant_listener(occupant);
}

static void publish_miniatures(Server *server, Room *room) {
    RoomParty *party = room->party;
    party->miniatures_at += SNAPSHOT_INTERVAL;
    if (party->miniatures_at % MINIATURE_INTERVAL >= SNAPSHOT_INTERVAL) {
        return;
    }
    follow_miniatures(party);
    Writer writer = writer_make(server->outgoing, MAX_MINIATURES_SIZE);
    miniatures_write_changes(&party->miniatures, party->round.number, party->miniatures_at,
                             &writer);
    for (int i = 0; i < room->occupant_count; i++) {
        const User *user = follower(&room->occupants[i]);
        if (user && server_can_send(server, &writer, MESSAGE_MINIATURES)) {
            gateway_send(server->gateway, user->peer, writer.bytes, writer.size);
        }
    }
}

static void publish_places(Server *server, Room *room) {
    Places changed;
    follow_places(room, &changed);
    if (changed.count == 0) {
        return;
    }
    for (int i = 0; i < room->occupant_count; i++) {
        const User *user = follower(&room->occupants[i]);
        if (user) {
            user_send(server, user, MESSAGE_PLACES, &changed);
        }
    }
    if (party_is_over(referee_of(room))) {
        party_standings_add_round(room);
        server->saver.changed = true;
    }
}

static void publish_boards(Server *server, Room *room, const PartyTurn *turn) {
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        uint64_t bit = occupant->watched == NO_BOARD ? 0 : UINT64_C(1) << occupant->watched;
        if (turn->advanced & bit) {
            room_stream_offer_snapshot(server, room, occupant);
        }
        if (turn->finished & bit && !party_is_over(referee_of(room))) {
            occupant->updates |= UPDATE_STREAM;
            room_touch(server, room, 0);
        }
    }
}

static void record_boards(const Server *server, const Room *room) {
    const ServerHooks *hooks = &server->config.hooks;
    if (!room->recording || !hooks->party_scenes) {
        return;
    }
    const Scene *scenes[PARTY_BOARDS] = {0};
    for (int board = 0; board < room->party->round.count; board++) {
        const Match *match = party_match_board(room->party->match, board);
        scenes[board] = match ? match_scene(match) : NULL;
    }
    hooks->party_scenes(hooks->context, room->recording, &room->party->round, referee_of(room),
                        scenes);
}

// Nobody has to watch bots to the end: those who are out can ask for the next round.
static bool all_ask_for_next_round(const Room *room) {
    int asking = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        bool is_waiting = occupant->seat != NO_SEAT && !occupant_is_away(occupant);
        if (room_party_is_in(room, occupant) || (is_waiting && !occupant->ready)) {
            return false;
        }
        asking += is_waiting;
    }
    return asking > 0;
}

// Rounds start by themselves, so a forgotten window would otherwise keep them going for ever.
static void unseat_still_players(Server *server, Room *room) {
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        const Match *board = occupant->board == NO_BOARD
                                 ? NULL
                                 : party_match_board(room->party->match, occupant->board);
        if (!board) {
            continue;
        }
        bool plays = occupant->bot_plays || match_has_moved(board, occupant->seat);
        occupant->still_rounds = plays ? 0 : occupant->still_rounds + 1;
        if (occupant->still_rounds < MAX_STILL_ROUNDS) {
            continue;
        }
        occupant->still_rounds = 0;
        room_move_occupant(server, room, occupant, NO_SEAT);
        if (occupant->user) {
            user_notify(server, occupant->user, NOTICE_SAT_OUT,
                        "You have not moved for a few rounds. Take a seat to join in again.");
        }
    }
}

bool room_party_take_turn(Server *server, Room *room) {
    MatchPlayer players[PARTY_BOARDS] = {0};
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        if (occupant->board != NO_BOARD) {
            players[occupant->board] = room_stream_player(server, room, occupant);
        }
    }
    if (all_ask_for_next_round(room)) {
        party_match_cut_short(room->party->match);
    }
    PartyTurn turn = party_match_take_turn(room->party->match, players);
    publish_boards(server, room, &turn);
    publish_places(server, room);
    publish_miniatures(server, room);
    record_boards(server, room);
    if (turn.is_finished) {
        unseat_still_players(server, room);
    }
    return turn.is_finished;
}

void request_targeting(const Request *request) {
    const Occupant *occupant = request->occupant;
    if (room_party_is_in(request->room, occupant)) {
        party_match_set_targeting(request->room->party->match, occupant->board,
                                  request->body->number);
    }
}

void request_watch_board(const Request *request) {
    Room *room = request->room;
    Occupant *occupant = request->occupant;
    int board = request->body->number;
    if (room->party && room->party->match && board < room->party->round.count &&
        board != occupant->watched && is_in(room, board) && !room_party_is_in(room, occupant)) {
        occupant->watched = board;
        occupant->updates |= UPDATE_STREAM;
        room_touch(request->server, room, 0);
    }
}
