// Notes the rooms, scores and bans of a simulated server, and finds those that are lost. A crash
// may cost the last moments, so a note binds the server only once it is two seconds old.
#pragma once

#include "tests/support/rig.h"

typedef struct Ledger Ledger;

// Free it with free(). Running out of memory aborts.
Ledger *ledger_create(void);

// Call once a second while the server runs.
void ledger_observe(Ledger *ledger, const Server *server, Micros now);
// Call just before the server stops.
void ledger_note_stop(Ledger *ledger, const Server *server, Micros now, bool politely);

// Each prints what is missing, and returns how much. The first is for a server that has just
// started, and the second for the very end.
int ledger_count_lost_rooms(const Ledger *ledger, const Server *server);
int ledger_count_lost_writes(const Ledger *ledger, const Disk *disk);

// How many rooms, scores and bans have been checked.
typedef struct LedgerTotals {
    int rooms, scores, bans;
} LedgerTotals;

LedgerTotals ledger_totals(const Ledger *ledger);
