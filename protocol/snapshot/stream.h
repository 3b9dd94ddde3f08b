// A stream is what passes between one client and one match: snapshots down, input up, both
// unreliable.
#pragma once

#include "common/game/scene.h"

enum {
    // Message types of the stream. The reliable messages have other numbers.
    MESSAGE_SNAPSHOT = 0,
    MESSAGE_INPUT = 1,
    MESSAGE_INPUTS = 25, // an input message for each of several seats, the lowest seat first
    // Stream numbers count up to this and start again, so one fits in a byte of msgpack.
    STREAM_NUMBERS = 128,
    // Ticks between snapshots. The server runs that many at once, and a client's input for them
    // travels together. Release 1.0 had 2.
    SNAPSHOT_INTERVAL = 3,
    MAX_SNAPSHOT_SIZE = 12000,
    MAX_TICK_RATE = 1000,
};

// Announced reliably when a client enters a match or changes seat.
typedef struct StreamInfo {
    int number; // tells this stream's packets from late ones of the stream before
    int seat;   // or NO_SEAT to watch
    int rules_version;
    int tick_rate;
    Tick tick; // the match's tick at the time
    Field field;
    int other_seats; // a bit for each further seat that this client plays
    // A watcher is sent the rules part too. In a party, where every brick moves, that is far less
    // than the differences.
    bool watcher_has_rules;
} StreamInfo;

// A bit for each seat that the stream carries input for.
static inline uint32_t stream_seats(const StreamInfo *info) {
    return info->seat == NO_SEAT ? 0 : 1U << info->seat | (uint32_t)info->other_seats;
}

// Ticks travel as their low 16 bits.
enum {
    SHORT_TICKS = 1 << 16,
    // Over six months of play. Refusing more keeps every sum of ticks far from overflow.
    MAX_TICK = 1 << 30,
};

// The tick with these low bits that is nearest to `nearby`.
static inline Tick tick_expand(int64_t low_bits, Tick nearby) {
    return nearby + (int16_t)(uint16_t)(low_bits - nearby);
}
