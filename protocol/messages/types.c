#include "protocol/messages/types.h"

#include "common/ai/brain.h"
#include "common/game/modes.h"
#include "common/levels/short_run.h"
#include "protocol/messages/messages.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

const char *run_kind_name(RunKind kind) {
    assert(kind == RUN_SHORT || kind == RUN_DAILY);
    return kind == RUN_DAILY ? "Daily run" : SHORT_RUN_NAME;
}

RoomSettings room_settings_default(Mode mode) {
    return (RoomSettings){
        .mode = mode,
        .seats = mode_info(mode)->default_seats,
        .difficulty = DIFFICULTY_NORMAL,
        .bot_strength = STRENGTH_MEDIUM,
    };
}

bool room_settings_same_game(const RoomSettings *a, const RoomSettings *b) {
    return a->mode == b->mode && strcmp(a->set, b->set) == 0 && a->difficulty == b->difficulty &&
           strcmp(a->paddle_rule, b->paddle_rule) == 0 && a->first_level == b->first_level &&
           a->run_kind == b->run_kind && a->day == b->day && a->goals_to_win == b->goals_to_win &&
           a->duel_seconds == b->duel_seconds && a->handicap == b->handicap &&
           a->own_set == b->own_set;
}

const char *room_settings_why_unranked(const RoomSettings *settings) {
    if (settings->own_set) {
        return "A player's own level set is not ranked.";
    }
    if (settings->mode == MODE_PARTY) {
        return "A party has its own standings, and is not ranked.";
    }
    if (mode_info(settings->mode)->has_runs) {
        return settings->first_level > 1 ? "A run from a later level is not ranked." : NULL;
    }
    if (settings->handicap) {
        return "A duel with a handicap is not ranked.";
    }
    return settings->goals_to_win || settings->duel_seconds
               ? "A duel with its own goals or time limit is not ranked."
               : NULL;
}

int local_players_count(const LocalPlayers *players) {
    int count = 0;
    for (int i = 0; i < MAX_LOCAL_PLAYERS; i++) {
        count += players->list[i].present;
    }
    return count;
}

const MemberInfo *room_state_seated(const RoomState *room, int seat) {
    for (int i = 0; i < room->member_count && seat != NO_SEAT; i++) {
        if (room->members[i].seat == seat) {
            return &room->members[i];
        }
    }
    return NULL;
}

const MemberInfo *room_state_member(const RoomState *room, int32_t id) {
    for (int i = 0; i < room->member_count && id != 0; i++) {
        if (room->members[i].id == id) {
            return &room->members[i];
        }
    }
    return NULL;
}

const MemberInfo *room_state_local_player(const RoomState *room, int32_t id, int local_player) {
    if (local_player == 0) {
        return room_state_member(room, id);
    }
    for (int i = 0; i < room->member_count && id != 0; i++) {
        if (room->members[i].shares_with == id && room->members[i].local_player == local_player) {
            return &room->members[i];
        }
    }
    return NULL;
}

const ResultRow *results_row(const Results *results, int32_t id) {
    for (int i = 0; i < results->count && id != 0; i++) {
        if (results->rows[i].id == id) {
            return &results->rows[i];
        }
    }
    return NULL;
}

bool results_row_won(const Results *results, const ResultRow *row) {
    return results->outcome == (row->side == SIDE_TOP ? OUTCOME_TOP_WINS : OUTCOME_BOTTOM_WINS);
}

int results_winners(const Results *results, char names[TEAM_NAMES_SIZE]) {
    int count = 0;
    int length = 0;
    names[0] = '\0';
    for (const ResultRow *row = results->rows; row < results->rows + results->count; row++) {
        if (results_row_won(results, row)) {
            length += snprintf(names + length, TEAM_NAMES_SIZE - length, "%s%s",
                               count++ ? " and " : "", row->name);
        }
    }
    return count;
}

bool server_status_read(const uint8_t *bytes, size_t size, ServerStatus *status) {
    Unpacker unpacker;
    if (!unpacker_init(&unpacker)) {
        return false;
    }
    Reader fields;
    MessageBody body;
    bool valid = unpack_array(&unpacker, bytes, size, &(size_t){0}, &fields) &&
                 message_read_type(&fields) == MESSAGE_STATUS &&
                 message_read_body(&fields, MESSAGE_STATUS, &body);
    if (valid) {
        *status = body.status;
    }
    unpacker_destroy(&unpacker);
    return valid;
}
