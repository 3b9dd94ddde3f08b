#include "tests/support/ledger.h"

#include "server/lobby/room.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BINDING_AGE SECONDS(2)

enum {
    MAX_NOTES = 1 << 16,
    MAX_ROOM_NOTES = RIG_MAX_PLAYERS,
};

// A score, or with `is_ban` a ban. `score` is what the disk must reach; `next_score` will be.
typedef struct Note {
    bool is_ban, binding;
    RunId id;
    PublicKey key;
    int32_t score, next_score;
    Micros next_since;
} Note;

// What makes a room the same room. It is compared as bytes.
typedef struct RoomFacts {
    char code[(ROOM_CODE_SIZE + 3) / 4 * 4]; // so that no padding follows
    int32_t mode, seat_count, difficulty, is_private;
    int32_t owner, level, lives, goals[SIDE_COUNT];
    int32_t ids[ROOM_PEOPLE], seats[ROOM_PEOPLE];
} RoomFacts;

typedef struct RoomNote {
    RoomFacts facts;
    Micros since;
} RoomNote;

struct Ledger {
    int note_count, room_count, rooms_checked;
    Note notes[MAX_NOTES];
    RoomNote rooms[MAX_ROOM_NOTES], earlier_rooms[MAX_ROOM_NOTES];
};

Ledger *ledger_create(void) {
    Ledger *ledger = calloc(1, sizeof *ledger);
    if (!ledger) {
        abort();
    }
    return ledger;
}

static void add_note(Ledger *ledger, Note seen, Micros now) {
    Note *note = ledger->notes + ledger->note_count - 1;
    while (note >= ledger->notes && (memcmp(&note->id, &seen.id, sizeof seen.id) != 0 ||
                                     !key_equal(&note->key, &seen.key))) {
        note--;
    }
    if (note < ledger->notes) {
        if (ledger->note_count == MAX_NOTES) {
            abort();
        }
        note = &ledger->notes[ledger->note_count++];
        *note = seen;
        note->next_since = NEVER;
    }
    if (note->next_since == NEVER) {
        note->next_score = seen.next_score;
        note->next_since = now;
    }
}

static void bind_notes(Ledger *ledger, Micros older_than) {
    for (Note *note = ledger->notes; note < ledger->notes + ledger->note_count; note++) {
        if (note->next_since <= older_than) {
            note->binding = true;
            note->score = fixed_max(note->score, note->next_score);
            note->next_since = NEVER;
        }
    }
}

static void find_facts(const Room *room, RoomFacts *facts) {
    memset(facts, 0, sizeof *facts);
    snprintf(facts->code, sizeof facts->code, "%s", room->state.code);
    const RoomSettings *settings = &room->state.settings;
    facts->mode = settings->mode;
    facts->seat_count = settings->seats;
    facts->difficulty = settings->difficulty;
    facts->is_private = settings->is_private;
    facts->owner = room->state.owner;
    for (int i = 0; i < room->occupant_count; i++) {
        facts->ids[i] = room->occupants[i].identity.id;
        facts->seats[i] = room->occupants[i].seat;
    }
    if (room->match && !match_is_decided(room->match)) {
        Progress progress = match_progress(room->match);
        facts->level = 1 + room->state.level;
        facts->lives = progress.lives;
        memcpy(facts->goals, progress.goals, sizeof facts->goals);
    }
}

static void note_room(Ledger *ledger, const Room *room, int earlier_count, Micros now) {
    RoomNote *note = &ledger->rooms[ledger->room_count++];
    find_facts(room, &note->facts);
    note->since = now;
    for (int i = 0; i < earlier_count; i++) {
        if (memcmp(&ledger->earlier_rooms[i].facts, &note->facts, sizeof note->facts) == 0) {
            note->since = ledger->earlier_rooms[i].since;
        }
    }
}

static void note_score(Ledger *ledger, const Room *room, Micros now) {
    MatchRecord record = {0};
    if (room->results.saving != SAVING_NONE) {
        add_note(ledger, (Note){.id = room->results_id}, now);
    }
    if (room->match && room->state.settings.mode == MODE_COOP &&
        ranking_credit_run(match_ranking(room->match), &record) && record.score > 0) {
        add_note(ledger, (Note){.id = match_ranking(room->match)->id, .next_score = record.score},
                 now);
    }
}

void ledger_observe(Ledger *ledger, const Server *server, Micros now) {
    bind_notes(ledger, now - BINDING_AGE);
    int earlier_count = ledger->room_count;
    memcpy(ledger->earlier_rooms, ledger->rooms, earlier_count * sizeof(RoomNote));
    ledger->room_count = 0;
    for (int i = 0; i < server->room_count; i++) {
        note_room(ledger, server->rooms[i], earlier_count, now);
        note_score(ledger, server->rooms[i], now);
    }
    if (server->bans.count > 0) {
        const Ban *newest = &server->bans.rows[server->bans.count - 1];
        add_note(ledger, (Note){.is_ban = true, .key = newest->key}, now);
    }
}

void ledger_note_stop(Ledger *ledger, const Server *server, Micros now, bool politely) {
    ledger_observe(ledger, server, now);
    Micros older_than = politely ? now : now - BINDING_AGE;
    bind_notes(ledger, older_than);
    for (int i = 0; i < ledger->note_count; i++) {
        ledger->notes[i].next_since = NEVER;
    }
    int kept = 0;
    for (int i = 0; i < ledger->room_count; i++) {
        if (ledger->rooms[i].since <= older_than) {
            ledger->rooms[kept++] = ledger->rooms[i];
        }
    }
    ledger->room_count = kept;
    ledger->rooms_checked += kept;
}

int ledger_count_lost_rooms(const Ledger *ledger, const Server *server) {
    int lost = 0;
    for (int i = 0; i < ledger->room_count; i++) {
        const RoomFacts *wanted = &ledger->rooms[i].facts;
        const Room *room = room_find(server, wanted->code);
        RoomFacts found;
        if (room) {
            find_facts(room, &found);
        }
        if (!room || memcmp(&found, wanted, sizeof found) != 0) {
            fprintf(stderr, "room %s came back %s\n", wanted->code,
                    room ? "changed" : "not at all");
            lost++;
        }
    }
    return lost;
}

int ledger_count_lost_writes(const Ledger *ledger, const Disk *disk) {
    int lost = 0;
    for (const Note *note = ledger->notes; note < ledger->notes + ledger->note_count; note++) {
        const MatchRecord *record = disk_record(disk, &note->id);
        bool kept = note->is_ban ? disk_ban(disk, &note->key) != NULL
                                 : record && record->score >= note->score;
        if (note->binding && !kept) {
            fprintf(stderr, "a %s is lost\n", note->is_ban ? "ban" : "score");
            lost++;
        }
    }
    return lost;
}

LedgerTotals ledger_totals(const Ledger *ledger) {
    LedgerTotals totals = {.rooms = ledger->rooms_checked};
    for (int i = 0; i < ledger->note_count; i++) {
        totals.bans += ledger->notes[i].binding && ledger->notes[i].is_ban;
        totals.scores += ledger->notes[i].binding && !ledger->notes[i].is_ban;
    }
    return totals;
}
