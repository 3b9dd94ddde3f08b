// A full party on a bad network: how soon it fills, what each player is sent, and how true their
// screens stay. The benchmark party-lag and tests/sim/test_party_network.c both run it.
#pragma once

#include "tests/support/rig.h"

typedef struct PartyCase {
    Line line; // of each of the 64 players, who all share one address
    Netcode netcode;
    int round_seconds; // 0 is the usual
    int rounds;
} PartyCase;

// Bytes include the IP and UDP headers, and datagrams that the line then loses.
typedef struct PartyResult {
    Micros join_time;    // until the last player is in the room
    int rounds;          // that every player saw end
    double mean_rate;    // bytes a second to the player who was sent the most
    double peak_rate;    // the same over the worst ten seconds of any player
    size_t largest_size; // of any datagram, without those headers
    StreamStats screens; // totals over all players, as are the next two
    uint64_t disconnects, malformed_messages;
} PartyResult;

PartyResult party_trial_run(const PartyCase *trial, uint64_t seed);
