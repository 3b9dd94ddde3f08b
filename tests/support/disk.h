// Storage for a simulated server. It answers a little later, outlives the server, and fails when
// told to. Running out of memory or space aborts.
#pragma once

#include "server/lobby/server.h"

enum {
    DISK_RECORDS = 1 << 15,
    DISK_BANS = 4096,
    DISK_STATE_SIZE = 1 << 20,
    DISK_SETS = 8,
    DISK_SET_SIZE = 1 << 16,
};

typedef struct DiskSet {
    SetKey key;
    size_t size;
    uint8_t text[DISK_SET_SIZE];
} DiskSet;

typedef struct Disk {
    bool database_fails, state_fails;

    int record_count;
    MatchRecord records[DISK_RECORDS]; // one for each id
    int ban_count;
    Ban bans[DISK_BANS];
    size_t state_size;
    uint8_t state[DISK_STATE_SIZE];
    int set_count;
    DiskSet sets[DISK_SETS]; // the first few, if they are small; none is ever removed

    // The requests under way, which a crash loses.
    bool writing, loading, saving;
    Micros answer_at;
    Write write;
    size_t new_state_size;
    uint8_t new_state[DISK_STATE_SIZE];
} Disk;

// Free it with free().
Disk *disk_create(void);
// Sets the storage hooks and the context, and leaves the others.
void disk_connect(Disk *disk, ServerHooks *hooks);

// Gives a new server the bans and the state.
void disk_restore(Disk *disk, Server *server, Micros now);
// Answers what is due, and returns when to call again.
Micros disk_update(Disk *disk, Server *server, Micros now);
// Does what a program does after server_shut_down.
void disk_flush(Disk *disk, Server *server, Micros now);

// NULL if there is none.
const MatchRecord *disk_record(const Disk *disk, const RunId *id);
const Ban *disk_ban(const Disk *disk, const PublicKey *key);
