#include "tests/sim/party_scenario.h"

#include <string.h>

RoomSettings party_room(int seats, int bots) {
    RoomSettings settings = private_room(MODE_PARTY);
    settings.seats = seats;
    settings.bots = bots;
    settings.duel_seconds = MIN_PARTY_SECONDS;
    return settings;
}

Pair party_begin(Rig *rig, RoomSettings settings) {
    RigPlayerConfig ann = player_config("Ann", create(settings));
    ann.client.netcode = NETCODE_PREDICT;
    Pair pair = {.rig = rig, .ann = arrive_as(rig, ann)};
    pair.ben = arrive(rig, "Ben", join(pair.ann));
    client_start_match(pair.ann->client);
    AWAIT(rig, SECONDS(1), plays_own_board(pair.ann) && plays_own_board(pair.ben));
    AWAIT(rig, SECONDS(5), scene_of(pair.ben)->status.phase == PHASE_PLAY);
    return pair;
}

const PartyState *party_of(const RigPlayer *player) {
    const PartyState *party = client_party(player->client);
    assert_non_null(party);
    return party;
}

bool plays_own_board(const RigPlayer *player) {
    const View *view = client_view(player->client);
    return view && view->seat == 0 && party_of(player)->watched == party_of(player)->own;
}

bool watches_a_board(const RigPlayer *player) {
    const View *view = client_view(player->client);
    return view && view->seat == NO_SEAT && party_of(player)->watched != NO_BOARD;
}

const Standing *standing_of(const RigPlayer *observer, const char *name) {
    const Standings *standings = &party_of(observer)->standings;
    for (int i = 0; i < standings->count; i++) {
        if (strcmp(standings->rows[i].who.name, name) == 0) {
            return &standings->rows[i];
        }
    }
    return NULL;
}

void lose_round(RigPlayer *player) {
    player->manual = true;
    player->intent = (Input){0};
    const PartyState *party = party_of(player);
    AWAIT(player->rig, SECONDS(90), !party_is_in(&party->party, party->own));
    player->manual = false;
}
