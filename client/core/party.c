#include "client/core/party.h"

#include "client/core/client_internal.h"
#include "protocol/snapshot/miniatures.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define MINIATURE_TIME (SECONDS(MINIATURE_INTERVAL) / TICK_RATE)

// Half of what the server allows, since it counts other commands too.
static const Rate CHOICE_RATE = {MILLISECONDS(200), 10};

// Made on entering a party's room, so that other modes do not pay for it.
struct ClientParty {
    PartyState state;
    bool targeting_unsent;
    int wanted_board; // to watch, until the server is told; or NO_BOARD
    Bucket choices;
    Micros next_round_at; // or 0

    PackedMiniature packed[PARTY_BOARDS];
    // Paddles and balls move from where they were shown when a message came to where it has them.
    BoardSummary from[PARTY_BOARDS], to[PARTY_BOARDS];
    Micros arrived_at;
};

const PartyState *client_party(const Client *client) {
    return client->party ? &client->party->state : NULL;
}

void party_forget(Client *client) {
    free(client->party);
    client->party = NULL;
}

void party_on_room(Client *client, bool same_room) {
    const RoomState *room = &client->state.room;
    if (!same_room || room->settings.mode != MODE_PARTY) {
        party_forget(client);
    }
    if (room->settings.mode == MODE_PARTY && !client->party) {
        client->party = calloc(1, sizeof *client->party);
        if (client->party) {
            client->party->state.own = client->party->wanted_board = NO_BOARD;
            client->party->state.watched = NO_BOARD;
        }
    }
    if (client->party && room->stage != ROOM_PLAYING) {
        client->party->state.watched = NO_BOARD;
    }
}

void party_on_stream(Client *client, int board) {
    if (client->party) {
        PartyState *state = &client->party->state;
        state->watched = board < state->party.count ? board : NO_BOARD;
    }
}

static void apply_places(Client *client, const Places *places) {
    Party *party = &client->party->state.party;
    for (const BoardPlace *row = places->rows; row < places->rows + places->count; row++) {
        if (row->board >= party->count || row->place > party->count ||
            row->out_by >= party->count || row->knockouts > party->count) {
            client->stats.malformed_messages++;
            continue;
        }
        PartyPlayer *player = &party->players[row->board];
        party->left += (row->place == 0) - (player->place == 0);
        player->place = row->place;
        player->knockouts = row->knockouts;
        player->out_at = row->out_at;
        player->out_by = row->out_by;
        player->target = row->place == 0 ? player->target : NO_BOARD;
    }
}

void party_on_round(Client *client, const MessageBody *body) {
    ClientParty *party = client->party;
    const Round *round = &body->round;
    if (!party) {
        return;
    }
    PartyState *state = &party->state;
    state->round = round->count > 0 ? round->number : 0;
    state->party = (Party){0};
    if (round->count > 0) {
        party_init(&state->party, round->count, 0);
    }
    memcpy(state->entrants, round->entrants, sizeof state->entrants);
    state->own = round_board_of(round, client->state.welcome.id);
    state->watched = state->watched < round->count ? state->watched : NO_BOARD;
    apply_places(client, &round->places);

    memset(state->summaries, 0, sizeof state->summaries);
    memset(party->packed, 0, sizeof party->packed);
    memset(party->to, 0, sizeof party->to);
    party->targeting_unsent = state->own != NO_BOARD;
    party->wanted_board = NO_BOARD;
}

void party_on_places(Client *client, const MessageBody *body) {
    if (client->party) {
        apply_places(client, &body->places);
    }
}

void party_on_standings(Client *client, const MessageBody *body) {
    ClientParty *party = client->party;
    if (party) {
        party->state.standings = body->standings;
        party->state.next_round_in = MILLISECONDS(body->standings.next_round_ms);
        party->next_round_at =
            party->state.next_round_in ? client->now + party->state.next_round_in : 0;
    }
}

static void show_miniature(ClientParty *party, int board, bool is_whole) {
    Miniature miniature = miniature_unpack(&party->packed[board]);
    const Party *referee = &party->state.party;
    PartyPlayer *player = &party->state.party.players[board];
    bool has_target = player->place == 0 && miniature.target < referee->count;
    player->target = has_target ? miniature.target : NO_BOARD;
    // The count only grows, so a smaller one is from a message that was overtaken.
    int more = (uint8_t)(miniature.rows_sent - player->rows_sent);
    player->rows_sent =
        fixed_min(player->rows_sent + (is_whole || more <= INT8_MAX ? more : 0), MATCH_TICK_LIMIT);
    party->from[board] = is_whole ? miniature.summary : party->state.summaries[board];
    party->to[board] = miniature.summary;
}

bool party_receive_miniatures(Client *client, Reader *fields) {
    ClientParty *party = client->party;
    MiniaturesHeader header = miniatures_read_header(fields);
    if (!party || !reader_ok(fields)) {
        return reader_ok(fields);
    }
    Party *referee = &party->state.party;
    if (referee->count == 0 || header.round != party->state.round % STREAM_NUMBERS ||
        (header.tick <= referee->tick && !header.is_whole)) {
        return true;
    }
    if (!miniatures_read_body(fields, party->packed, referee->count)) {
        return false;
    }
    referee->tick = header.tick;
    party->arrived_at = client->now;
    for (int board = 0; board < referee->count; board++) {
        show_miniature(party, board, header.is_whole);
    }
    return true;
}

static void send_choices(Client *client) {
    ClientParty *party = client->party;
    if (client->state.stage != CLIENT_ONLINE) {
        return;
    }
    if (party->targeting_unsent && bucket_take(&party->choices, CHOICE_RATE, client->now)) {
        client_send(client, MESSAGE_TARGETING, &(int32_t){party->state.targeting});
        party->targeting_unsent = false;
    }
    if (party->wanted_board != NO_BOARD && bucket_take(&party->choices, CHOICE_RATE, client->now)) {
        client_send(client, MESSAGE_WATCH_BOARD, &(int32_t){party->wanted_board});
        party->wanted_board = NO_BOARD;
    }
}

void party_update(Client *client) {
    ClientParty *party = client->party;
    if (!party) {
        return;
    }
    PartyState *state = &party->state;
    Micros elapsed = later_of(earlier_of(client->now - party->arrived_at, MINIATURE_TIME), 0);
    for (int board = 0; board < state->party.count; board++) {
        state->summaries[board] = board_summary_blend(
            &party->from[board], &party->to[board], (Fixed)(elapsed * FIXED_ONE / MINIATURE_TIME));
    }
    state->next_round_in =
        party->next_round_at ? later_of(party->next_round_at - client->now, 1) : 0;
    send_choices(client);
}

void client_party_set_targeting(Client *client, Targeting targeting) {
    assert((unsigned)targeting < TARGETING_COUNT);
    ClientParty *party = client->party;
    if (party && party->state.targeting != targeting) {
        party->state.targeting = targeting;
        client->changed = party->targeting_unsent = true;
        send_choices(client);
    }
}

void client_party_watch(Client *client, int board) {
    ClientParty *party = client->party;
    if (party && board >= 0 && board < party->state.party.count) {
        party->wanted_board = board;
        send_choices(client);
    }
}
