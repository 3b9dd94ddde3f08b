#include "tests/support/party_trial.h"

#include "common/base/address.h"
#include "common/game/party.h"

#include <math.h>
#include <string.h>

#define LONGEST_JOIN SECONDS(60)

enum {
    HEADER_SIZE = 28,
    PEAK_SECONDS = 10,
    LONGEST_ROUND_SECONDS = 240, // with its podium
};

typedef struct Meter {
    Rig *rig;
    size_t largest_size;
    uint64_t bytes[PARTY_BOARDS];                 // sent to each player so far
    uint64_t earlier[PEAK_SECONDS][PARTY_BOARDS]; // the same at each of the last seconds
} Meter;

static void see(void *context, const NetAddress *from, const NetAddress *to, const uint8_t *bytes,
                size_t size) {
    (void)from;
    (void)bytes;
    Meter *meter = context;
    meter->largest_size = size > meter->largest_size ? size : meter->largest_size;
    for (int i = 0; i < meter->rig->player_count; i++) {
        if (address_equal(to, &meter->rig->players[i]->host->address)) {
            meter->bytes[i] += size + HEADER_SIZE;
        }
    }
}

static RigPlayer *add_player(Rig *rig, const PartyCase *trial, RoomRequest request) {
    RigPlayerConfig config = {
        .client = {.room_request = request, .netcode = trial->netcode},
        .line = {.loss = 1}, // until it has moved to the shared address
        .strength = rig->player_count % STRENGTH_COUNT,
    };
    RigPlayer *player = rig_add(rig, &config);
    player->host->address = netsim_address(1, (uint16_t)(10 * rig->player_count));
    player->host->line = trial->line;
    rig_launch(player);
    return player;
}

static Micros fill_room(Rig *rig, const PartyCase *trial) {
    RoomRequest request = {.kind = REQUEST_CREATE, .settings = room_settings_default(MODE_PARTY)};
    request.settings.is_private = true;
    request.settings.duel_seconds = trial->round_seconds;
    Micros began = rig_now(rig);
    const ClientState *owner = add_player(rig, trial, request)->state;
    while (!owner->in_room && rig_now(rig) < began + LONGEST_JOIN) {
        rig_run(rig, MILLISECONDS(10));
    }
    request.kind = REQUEST_JOIN;
    memcpy(request.code, owner->room.code, sizeof request.code);
    while (rig->player_count < PARTY_BOARDS) {
        add_player(rig, trial, request);
    }
    for (int i = 0; i < PARTY_BOARDS; i++) {
        while (!rig->players[i]->state->in_room && rig_now(rig) < began + LONGEST_JOIN) {
            rig_run(rig, MILLISECONDS(10));
        }
    }
    return rig_now(rig) - began;
}

static int rounds_seen_by_all(const Rig *rig) {
    int rounds = INT32_MAX;
    for (int i = 0; i < rig->player_count; i++) {
        rounds = fixed_min(rounds, (int)rig->players[i]->state->matches_finished);
    }
    return rounds;
}

PartyResult party_trial_run(const PartyCase *trial, uint64_t seed) {
    Rig *rig = rig_create(seed, NULL);
    Meter meter = {.rig = rig};
    netsim_set_tap(rig->network, (Tap){see, &meter});
    PartyResult result = {.join_time = fill_room(rig, trial)};
    client_start_match(rig->players[0]->client);
    memset(meter.bytes, 0, sizeof meter.bytes);

    int seconds = 0;
    for (; result.rounds < trial->rounds && seconds < trial->rounds * LONGEST_ROUND_SECONDS;
         seconds++) {
        rig_run(rig, SECONDS(1));
        result.rounds = rounds_seen_by_all(rig);
        uint64_t *earlier = meter.earlier[seconds % PEAK_SECONDS];
        for (int i = 0; i < PARTY_BOARDS; i++) {
            result.peak_rate =
                fmax(result.peak_rate, (double)(meter.bytes[i] - earlier[i]) / PEAK_SECONDS);
            earlier[i] = meter.bytes[i];
        }
    }
    for (int i = 0; i < PARTY_BOARDS; i++) {
        ClientStats stats = client_stats(rig->players[i]->client);
        result.mean_rate = fmax(result.mean_rate, (double)meter.bytes[i] / seconds);
        stream_stats_add(&result.screens, &stats.stream);
        result.disconnects += stats.disconnects;
        result.malformed_messages += stats.malformed_messages;
    }
    result.largest_size = meter.largest_size;
    rig_destroy(rig);
    return result;
}
