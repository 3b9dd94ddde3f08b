#include "server/lobby/results.h"

#include "common/ai/brain.h"
#include "common/game/modes.h"

#include <string.h>

// A rule with parameters of the room's own choosing could make any score easy.
static bool has_fair_rule(const Server *server, const RoomSettings *settings) {
    PaddleRule rule = room_settings_rule(server, settings);
    PaddleRule standard = paddle_rule_default();
    standard.kind = rule.kind;
    return memcmp(&rule, &standard, sizeof rule) == 0 ||
           memcmp(&rule, &server->config.paddle_rule, sizeof rule) == 0;
}

static Write begin_record(const RoomSettings *settings, const Ranking *ranking) {
    Write write = {
        .kind = WRITE_RECORD,
        .record =
            {
                .id = ranking->id,
                .mode = settings->mode,
                .difficulty = settings->difficulty,
                .rules_version = RULES_VERSION,
                .run_kind = settings->run_kind,
                .day = settings->day,
            },
    };
    memcpy(write.record.set, settings->set, sizeof write.record.set);
    return write;
}

static Saving save_record(Server *server, const RoomSettings *settings, const Write *write) {
    bool is_for_tests = server->config.test.has_seed || server->config.test.lockstep;
    if (!server->config.hooks.store || is_for_tests || !has_fair_rule(server, settings) ||
        room_settings_why_unranked(settings)) {
        return SAVING_NONE;
    }
    return write_queue_add(server, write, (PeerId){0}) ? SAVING_PENDING : SAVING_FAILED;
}

static bool credit_duel(const Server *server, const RoomSettings *settings, Outcome outcome,
                        const Ranking *ranking, MatchRecord *record) {
    DuelResult result = {
        .winners = outcome == OUTCOME_BOTTOM_WINS ? SIDE_BOTTOM : SIDE_TOP,
        .seats_per_side = settings->seats / SIDE_COUNT,
        // A shared table of wins must not go to whoever beats the weakest bot most often.
        .bots_are_weak = settings->bot_strength == STRENGTH_WEAK && !server->config.solo,
    };
    return outcome != OUTCOME_DRAW && ranking_credit_duel(ranking, result, record);
}

// A paddle that is still on the board after its player has left gets no row.
static void name_rows(Results *results, const RoomState *state) {
    int kept = 0;
    for (int i = 0; i < results->count; i++) {
        ResultRow row = results->rows[i];
        const MemberInfo *member = room_state_seated(state, row.seat);
        if (member) {
            row.id = member->id;
            memcpy(row.name, member->name, sizeof row.name);
            results->rows[kept++] = row;
        }
    }
    results->count = kept;
}

static void count_wins(Room *room) {
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        const ResultRow *row = results_row(&room->results, occupant->identity.id);
        int32_t *wins = &occupant->winnings.wins;
        *wins += row && results_row_won(&room->results, row) && *wins < MAX_WINS;
    }
}

void results_decide(Server *server, Room *room) {
    const RoomSettings *settings = &room->state.settings;
    const Ranking *ranking = match_ranking(room->match);
    room->results = match_results(room->match);
    name_rows(&room->results, &room->state);
    room->results.settings = *settings;
    memcpy(room->results.level_title, room->state.level_title, sizeof room->results.level_title);
    if (mode_info(settings->mode)->has_runs) {
        room->results.ranked_score = ranking->score;
        room->results.levels_cleared -=
            fixed_clamp(settings->first_level - 1, 0, room->results.levels_cleared);
    }
    count_wins(room);
    room->results_id = ranking->id;
    Write write = begin_record(settings, ranking);
    bool earned =
        mode_info(settings->mode)->ranking == RANKED_BY_SCORE
            ? ranking_credit_run(ranking, &write.record)
            : credit_duel(server, settings, room->results.outcome, ranking, &write.record);
    room->results.saving = earned ? save_record(server, settings, &write) : SAVING_NONE;
    server->saver.changed = true;
}

void results_save_unfinished(Server *server, const RoomSettings *settings, const Ranking *ranking) {
    Write write = begin_record(settings, ranking);
    if (mode_info(settings->mode)->ranking == RANKED_BY_SCORE && ranking->score > 0 &&
        ranking_credit_run(ranking, &write.record)) {
        save_record(server, settings, &write);
    }
}

// An earlier record of the same run may be ahead of its last one in the queue.
static bool has_later_record(const Server *server, const RunId *id) {
    for (const QueuedWrite *queued = server->writes.first->next; queued; queued = queued->next) {
        if (queued->write.kind == WRITE_RECORD &&
            memcmp(&queued->write.record.id, id, sizeof *id) == 0) {
            return true;
        }
    }
    return false;
}

static void place_rows(Results *results, const MatchRecord *record, const Placing *placing) {
    for (ResultRow *row = results->rows; row < results->rows + results->count; row++) {
        for (int i = 0; i < record->player_count; i++) {
            if (record->players[i].id == row->id) {
                row->rank = placing->ranks[i];
                row->best = placing->bests[i];
            }
        }
    }
}

void server_place_record(Server *server, const MatchRecord *record, const Placing *placing) {
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room->results.saving != SAVING_NONE &&
            memcmp(&room->results_id, &record->id, sizeof record->id) == 0) {
            place_rows(&room->results, record, placing);
        }
    }
}

void results_note_saved(Server *server, const RunId *id) {
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room->results.saving != SAVING_NONE && memcmp(&room->results_id, id, sizeof *id) == 0 &&
            !has_later_record(server, id)) {
            room->results.saving = SAVING_DONE;
            room_touch(server, room, UPDATE_RESULTS);
        }
    }
}

void results_note_failure(Server *server) {
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room->results.saving == SAVING_PENDING) {
            room->results.saving = SAVING_FAILED;
            room_touch(server, room, UPDATE_RESULTS);
        }
    }
}
